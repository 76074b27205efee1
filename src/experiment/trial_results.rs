//! The results of one trial.

use std::sync::OnceLock;

use super::{Run, RunResults, Trial};
use crate::keys::MAX_SIZE;
use crate::statistics::{
    Ending, Figures, Fit, Frequencies, HistogramRow, JointTable, Measure, Sheet, Smirnov, Statistic, TurnRow,
    Verdict, by_turn, equal_pairs, measure_outcomes, pairs, size_for_each_outcome,
};
use crate::stream::Seed;
use crate::tally::{Role, Tally};
use crate::theory::Distribution;
use crate::totals::Counts;

#[derive(Debug, Clone, Copy)]
pub(crate) struct TrialResults<'a> {
    /// Among its run's trials.
    pub place: usize,
    pub size: u64,
    /// The plays that its histogram counts: all but those that a `given` sets aside.
    pub kept: u64,
    /// Recorded rolls have none.
    pub seed: Option<&'a Seed>,
    /// Counted from 1. Recorded rolls have none.
    pub replicate: Option<u64>,
    pub tally: &'a Tally,
    pub run: &'a Run,
    /// Of its whole run.
    pub results: RunResults<'a>,
    pub(super) fit: &'a OnceLock<Tests>,
}

/// The tests of fit. A series has one at most.
pub(super) type Tests = (Option<Fit>, Option<Smirnov>);

impl<'a> TrialResults<'a> {
    /// In the order of the tables.
    pub fn statistics(self) -> Vec<Statistic> {
        self.fill_sheet(None)
    }

    /// Those that tell a reader something.
    pub fn shown_statistics(self) -> Vec<Statistic> {
        let mut statistics = self.statistics();
        statistics.retain(|statistic| self.results.shows(statistic.measure, self.size));
        statistics
    }

    /// All its cells are empty where the experiment has no such measure.
    pub fn statistic(self, measure: Measure) -> Statistic {
        self.fill_sheet(Some(measure)).pop().unwrap_or(Statistic { measure, figures: Figures::default() })
    }

    fn fill_sheet(self, wanted: Option<Measure>) -> Vec<Statistic> {
        let mut sheet = Sheet { wanted, statistics: Vec::new() };
        let histogram = self.frequencies();
        // Records hold only the rolls that were kept.
        if histogram.may_skip && self.seed.is_some() {
            let kept =
                Ending { name: "", count: self.kept, chance: histogram.exact.and_then(|exact| exact.kept) };
            sheet.add(Measure::KEPT, || kept.statistic(self.size).figures);
        }
        measure_outcomes(histogram, &mut sheet);
        if let Some(turns) = self.series(Role::Turns) {
            for (measure, wanted) in
                [(Measure::MEAN_TURNS, Measure::MEAN), (Measure::MOST_TURNS, Measure::HIGHEST)]
            {
                sheet.add(measure, || turns.statistic(wanted).figures);
            }
        }
        self.run.experiment.measure(self, &mut sheet);
        if let Some(distribution) = self.distribution().filter(|_| self.is_sparse_record()) {
            sheet.add(Measure::EQUAL_PAIRS, || equal_pairs(self.counts(), self.kept, distribution));
        }
        if !self.is_real_record() {
            Fit::measure(|| self.fit(), &mut sheet);
        } else if wanted.is_none_or(Measure::is_of_fit) {
            self.smirnov().into_iter().for_each(|test| test.measure(&mut sheet));
        }
        // Those of pairs are listed once, after all others.
        if wanted.is_some() || self.results.shows_last_result() {
            let (results, exact) =
                (self.results.results(), self.results.joint().and_then(|joint| joint.exact));
            let joint = self.joint().unwrap_or(JointTable { results, counts: None, size: self.kept, exact });
            for (index, pair) in pairs(results).enumerate() {
                sheet.add(Measure::COVARIANCE.nth(index), || joint.covariance(pair));
                sheet.add(Measure::CORRELATION.nth(index), || joint.correlation(pair));
            }
        }
        sheet.statistics
    }

    /// The same trial, as it shows each of its results.
    pub fn each_result(self) -> impl ExactSizeIterator<Item = Self> + Clone {
        self.results.each_result().map(move |own| own.trial(self.place))
    }

    /// Of its result.
    pub fn counts(self) -> &'a Counts {
        &self.tally.all_counts()[self.results.result]
    }

    /// Of several results, unless they had too many combinations.
    pub fn joint(self) -> Option<JointTable<'a>> {
        let (counts, exact) =
            (self.tally.rounds()?.joint.as_ref()?, self.results.joint().and_then(|joint| joint.exact));
        Some(JointTable { results: self.results.results(), counts: Some(counts), size: self.kept, exact })
    }

    /// Each watched state: its visits, and its course over the first turns.
    pub fn watched(self) -> impl Iterator<Item = (Frequencies<'a>, Vec<TurnRow>)> {
        let sums = self.tally.rounds().into_iter().flat_map(|rounds| &rounds.by_turn);
        let all = self.all_series().filter(|series| series.role == Role::Visits).zip(sums);
        all.filter_map(move |(visits, sums)| Some((visits, by_turn(visits, sums, self.series(Role::Turns)?))))
    }

    pub fn distribution(self) -> Option<&'a Distribution> {
        self.results.distribution()
    }

    pub fn all_series(self) -> impl Iterator<Item = Frequencies<'a>> + Clone {
        self.results.all_series().zip(self.tally.all_counts()).enumerate().map(
            move |(index, (series, counts))| Frequencies {
                counts: Some(counts),
                reals: self.tally.rounds().and_then(|rounds| rounds.reals.get(&index)),
                size: match series.role {
                    Role::Visits => counts.values().iter().sum(),
                    _ if series.may_skip => self.kept,
                    _ => self.size,
                },
                ..series
            },
        )
    }

    /// That of its result.
    pub fn frequencies(self) -> Frequencies<'a> {
        self.all_series().nth(self.results.result).expect("a play gives something")
    }

    pub fn series(self, role: Role) -> Option<Frequencies<'a>> {
        self.all_series().skip(self.results.result).find(|series| series.role == role)
    }

    /// Every possible outcome in ascending order or, without theory, those that were seen.
    pub fn histogram(self) -> impl Iterator<Item = HistogramRow> + 'a {
        self.frequencies().rows()
    }

    pub fn endings(self) -> Vec<Ending<'a>> {
        self.series(Role::Ending).map(|endings| endings.labels()).unwrap_or_default()
    }

    /// Pearson's test of the histogram, where there is theory and at least two classes remain.
    pub fn fit(self) -> Option<Fit> {
        self.tests().0
    }

    fn tests(self) -> Tests {
        let Some(exact) = self.distribution() else { return (None, None) };
        *self.fit.get_or_init(|| match self.is_real_record() {
            true => {
                (None, self.frequencies().reals.zip(exact.law()).map(|(reals, law)| Smirnov::of(reals, law)))
            }
            false => (Fit::of(self.counts(), self.kept, exact), None),
        })
    }

    pub fn is_real_record(self) -> bool {
        self.seed.is_none() && self.frequencies().reals.is_some()
    }

    /// What such a record gets in the place of that test, where there is theory.
    pub fn smirnov(self) -> Option<Smirnov> {
        self.tests().1
    }

    /// None without theory.
    pub fn verdict(self) -> Option<Verdict> {
        let distribution = self.distribution()?;
        Some(match self.fit() {
            Some(fit) => fit.verdict(),
            None if self.is_real_record() => Verdict::of(self.smirnov()?.p_value),
            None if distribution.chances().len() == 1 => Verdict::OneOutcome,
            None => Verdict::TooFew,
        })
    }

    /// Where the trial is too small for the test to take each common outcome by itself: what would do.
    pub fn size_needed(self) -> Option<u64> {
        size_for_each_outcome(self.distribution().filter(|own| own.law().is_none())?)
            .filter(|&needed| self.kept < needed && needed <= MAX_SIZE)
    }

    /// Whether these are recorded outcomes, and the test of fit has to pool common ones.
    pub fn is_sparse_record(self) -> bool {
        self.seed.is_none() && self.kept > 1 && self.size_needed().is_some()
    }

    /// What was simulated. None for recorded outcomes.
    pub fn simulated(self) -> Option<Trial<'a>> {
        let Run { experiment, generator, .. } = self.run;
        Some(Trial {
            run_name: &self.run.name,
            experiment,
            size: self.size,
            replicate: self.replicate?,
            seed: self.seed?,
            generator: *generator,
        })
    }
}
