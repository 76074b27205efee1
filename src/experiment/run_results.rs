//! The results of one run: its trials, and its theory.

use std::collections::HashMap;
use std::sync::OnceLock;

use super::trial_results::Tests;
use super::{Assessment, Presentation, Run, Summary, Theory, TrialResults};
use crate::real::{self, RealCounts, RoundBins};
use crate::statistics::{Ending, Frequencies, JointTable, Measure, pairs};
use crate::tally::{Role, Series, Tally};
use crate::theory::Distribution;

/// With more replicates than this, reports show only the first of each seed and size.
pub(crate) const MOST_SHOWN_REPLICATES: u64 = 10;

/// It shows one of the run's results at a time, and at first the first.
#[derive(Debug, Clone, Copy)]
pub(crate) struct RunResults<'a> {
    pub(super) run: &'a Run,
    /// None in a report that leaves theory out.
    pub theory: Option<&'a Theory>,
    pub presentation: &'a dyn Presentation,
    pub(super) series: &'a [Series],
    pub(super) trials: &'a [TrialData],
    /// For each result, without theory and with it.
    pub(super) overall: &'a [[Overall; 2]],
    /// The index of the one that it shows.
    pub result: usize,
}

/// What takes a pass over all of a run's trials, and is asked for by every format.
#[derive(Debug, Default)]
pub(super) struct Overall {
    summaries: OnceLock<Vec<Summary>>,
    assessment: OnceLock<Assessment>,
}

#[derive(Debug)]
pub(super) struct TrialData {
    /// The seed's place among the run's seeds, and the replicate. Recorded rolls have neither.
    origin: Option<(usize, u64)>,
    tally: Tally,
    pub kept: u64,
    /// Of each series. It takes a pass over all outcomes, and is asked for again and again.
    fits: Vec<OnceLock<Tests>>,
}

impl Overall {
    pub fn of_each(series: &[Series]) -> Vec<[Self; 2]> {
        Series::results(series).iter().map(|_| Default::default()).collect()
    }
}

impl TrialData {
    pub fn new(origin: Option<(usize, u64)>, tally: Tally) -> Self {
        let fits = vec![OnceLock::new(); tally.all_counts().len()];
        Self { origin, kept: tally.counts().values().iter().sum(), tally, fits }
    }

    pub fn reals(&self, series: usize) -> &RealCounts {
        &self.tally.rounds().expect("a wheel gives no reals").reals[&series]
    }

    pub fn put_in_bins(&mut self, series: usize, bins: RoundBins) {
        if let Tally::Rounds(rounds) = &mut self.tally {
            rounds.counts[series] = rounds.reals[&series].in_bins(bins);
        }
    }
}

impl<'a> RunResults<'a> {
    pub fn run(self) -> &'a Run {
        self.run
    }

    fn overall(self) -> &'a Overall {
        &self.overall[self.result][usize::from(self.theory.is_some())]
    }

    /// The same run, as it shows each of its results.
    pub fn each_result(self) -> impl ExactSizeIterator<Item = Self> + DoubleEndedIterator + Clone {
        (0..self.overall.len()).map(move |result| Self { result, ..self })
    }

    pub fn results(self) -> &'a [Series] {
        Series::results(self.series)
    }

    pub fn has_several_results(self) -> bool {
        self.results().len() > 1
    }

    pub fn shows_last_result(self) -> bool {
        self.result + 1 == self.results().len()
    }

    pub fn has_reals(self) -> bool {
        self.results().iter().any(|result| result.outcome_type.is_real())
    }

    /// The run's name, with that of the result if it has one.
    pub fn title(self) -> String {
        self.series[self.result].title(&self.run.name)
    }

    pub fn heading(self, measure: Measure) -> String {
        let (series, marks) = (&self.series[self.result], &self.series[self.result].marks);
        let observed = marks.observed.filter(|_| Measure::TAILS.contains(&measure));
        let mark = measure.percentile().map(|index| marks.percentiles[index]).or(observed);
        self.presentation.heading(series, measure)
            + &mark.map(|mark| format!(" {}", real::shown(mark, 10))).unwrap_or_default()
    }

    /// As the CSV files spell it.
    pub fn name_of(self, measure: Measure) -> String {
        if let Some(percent) =
            measure.percentile().and_then(|index| self.series[self.result].marks.percentiles.get(index))
        {
            return format!("{measure}:{percent}");
        }
        let pair = measure.pair().and_then(|pair| pairs(self.results()).nth(pair)).into_iter().flatten();
        pair.fold(measure.name().to_owned(), |name, result| format!("{name}:{}", self.series[result].name))
    }

    /// Whether the tables of its result have this statistic, for a trial of this size.
    pub fn shows(self, measure: Measure, size: u64) -> bool {
        measure.pair().is_none()
            && (self.result == 0 || !measure.is_of_whole_play())
            && (measure == Measure::ENDING
                || self.presentation.shows(&self.series[self.result], measure, size))
    }

    /// The exact chances of several results together, where theory has them.
    pub fn joint(self) -> Option<JointTable<'a>> {
        Some(JointTable {
            results: self.results(),
            counts: None,
            size: 0,
            exact: Some(self.theory?.joint.as_ref()?),
        })
    }

    /// By seed, then size, then replicate.
    pub fn trials(self) -> impl ExactSizeIterator<Item = TrialResults<'a>> + Clone {
        (0..self.trials.len()).map(move |place| self.trial(place))
    }

    pub(super) fn trial(self, place: usize) -> TrialResults<'a> {
        let trial = &self.trials[place];
        TrialResults {
            place,
            size: trial.tally.plays(),
            kept: trial.kept,
            seed: trial.origin.map(|(seed, _)| &self.run.seeds[seed]),
            replicate: trial.origin.map(|(_, replicate)| replicate),
            tally: &trial.tally,
            run: self.run,
            results: self,
            fit: &trial.fits[self.result],
        }
    }

    /// Whether [`Self::shown_trials`] leaves some out, which reports must say.
    pub fn hides_replicates(self) -> bool {
        self.run.replicates > MOST_SHOWN_REPLICATES
    }

    /// The trials that reports show in full: at least one for each seed and size that is listed.
    pub fn shown_trials(self) -> impl Iterator<Item = TrialResults<'a>> + Clone {
        self.trials().step_by(if self.hides_replicates() { self.run.replicates as usize } else { 1 })
    }

    /// The trials of each different size, in the order that the sizes are first listed.
    pub fn trials_by_size(self) -> Vec<Vec<TrialResults<'a>>> {
        let mut places = HashMap::new();
        let mut sizes: Vec<Vec<TrialResults>> = Vec::new();
        for trial in self.trials() {
            let place = *places.entry(trial.size).or_insert(sizes.len());
            sizes.resize_with(sizes.len().max(place + 1), Vec::new);
            sizes[place].push(trial);
        }
        sizes
    }

    /// Whether any size has several trials.
    pub fn has_summaries(self) -> bool {
        self.trials_by_size().len() < self.trials.len()
    }

    /// One for each size that has several trials.
    pub fn summaries(self) -> impl Iterator<Item = Summary> {
        let sizes = || self.trials_by_size().into_iter().filter(|trials| trials.len() > 1);
        self.overall()
            .summaries
            .get_or_init(|| sizes().map(|trials| Summary::of(&trials)).collect())
            .iter()
            .cloned()
    }

    /// Of the figures that reports show, over all of its results and trials.
    pub fn assessment(self) -> Assessment {
        *Self { result: 0, ..self }.overall().assessment.get_or_init(|| {
            Assessment::of(self.each_result().flat_map(|own| {
                let mut several = own.summaries();
                own.trials_by_size().into_iter().map(move |trials| {
                    let known = (trials.len() > 1).then(|| several.next()).flatten();
                    let mut summary = known.unwrap_or_else(|| Summary::of(&trials));
                    summary.rows.retain(|row| own.shows(row.measure, summary.size));
                    (summary, trials)
                })
            }))
        })
    }

    /// The one that a report answers with: the first of the largest size.
    pub fn leading_trial(self) -> Option<TrialResults<'a>> {
        self.trials().min_by_key(|trial| std::cmp::Reverse(trial.size))
    }

    pub fn has_theory(self) -> bool {
        self.distribution().is_some()
    }

    /// Whether any series has some, as a game's endings may where its scores have none.
    pub fn has_any_theory(self) -> bool {
        self.all_series().any(|series| series.exact.is_some())
    }

    /// What a report must say where theory is past the budget.
    pub fn why_no_theory(self) -> Option<&'a str> {
        self.theory.filter(|_| !self.has_theory()).map(|theory| theory.why_missing.as_str())
    }

    /// Of its result.
    pub fn distribution(self) -> Option<&'a Distribution> {
        self.frequencies().exact
    }

    /// The theory of each series.
    pub fn all_series(self) -> impl Iterator<Item = Frequencies<'a>> + Clone {
        self.series.iter().enumerate().map(move |(index, series)| {
            let theory = self.theory.map(|theory| &theory.series[index]);
            let exact = theory.and_then(|theory| theory.distribution.as_deref());
            Frequencies { series, counts: None, reals: None, size: 0, theory, exact }
        })
    }

    /// That of its result.
    pub fn frequencies(self) -> Frequencies<'a> {
        self.all_series().nth(self.result).expect("a play gives something")
    }

    pub fn series(self, role: Role) -> Option<Frequencies<'a>> {
        self.all_series().skip(self.result).find(|series| series.role == role)
    }

    pub fn endings(self) -> Vec<Ending<'a>> {
        self.series(Role::Ending).map(|endings| endings.labels()).unwrap_or_default()
    }
}
