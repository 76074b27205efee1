//! One verdict for a whole run, which allows for how many figures it has.
//!
//! Each statistic is pooled over the trials of each size, and then gets a p-value. The
//! least of them is then corrected for their number, by Šidák's method for discrete tests.

use std::collections::BTreeMap;
use std::iter::repeat_n;

use super::{RunResults, Summary, SummaryRow, TrialResults};
use crate::statistics::{Extreme, Measure, Nature};
use crate::tally::Role;
use crate::theory::{Curve, chi_square_tail};

/// The share of fair runs that are called unusual, and the most fair figures that a range leaves out.
const LEVEL: f64 = 0.05;
pub(crate) const VERY_UNUSUAL: f64 = 0.001;

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(crate) struct Assessment {
    /// Those that have a value and a range.
    pub figures: u64,
    pub outside: u64,
    /// How many are outside in a fair run, on average.
    pub outside_by_chance: f64,
    /// The share of fair runs with a figure or a fit that is as far off as this run's furthest. None
    /// where nothing can be tested.
    pub p_value: Option<f64>,
    /// What is furthest off.
    pub furthest: Option<Measure>,
    /// The index of the result that this is of.
    pub result: usize,
}

struct Test {
    measure: Measure,
    p_value: f64,
    spread: Spread,
}

/// How a test's figure varies between fair runs.
enum Spread {
    /// Every p-value can occur.
    Smooth,
    /// With the figure's distance from the mean, in standard deviations.
    Curve(Curve, f64),
    Extreme(Extreme),
}

impl Assessment {
    /// `summaries` are of each result and size of one run, each with its trials, and hold only the statistics that reports show.
    pub(super) fn of<'a>(summaries: impl Iterator<Item = (Summary, Vec<TrialResults<'a>>)>) -> Self {
        let (mut assessment, mut tests, mut results) = (Self::default(), Vec::new(), Vec::new());
        for (Summary { rows, .. }, trials) in summaries {
            rows.iter().for_each(|row| assessment.count(row));
            // Its other figures make no allowance for rounding.
            if let Some(own) = trials[0].smirnov() {
                results.push(trials[0].results.result);
                tests.push(Test {
                    measure: Measure::KS_DISTANCE,
                    p_value: own.p_value.to_f64(),
                    spread: Spread::Smooth,
                });
                continue;
            }
            let mut of_figures: Vec<Test> = Vec::new();
            // Endings come last, and are the plainest way to say what a score may only repeat.
            for test in rows
                .iter()
                .rev()
                .filter_map(|row| test_of_extreme(row, &trials).or_else(|| test_of_figure(row)))
            {
                of_figures.extend(of_figures.iter().all(|other| !test.repeats(other)).then_some(test));
            }
            let fit = rows.iter().find(|row| row.measure == Measure::CHI_SQUARE);
            // With two classes, the fit only repeats the test of the mean.
            let has_mean = of_figures.iter().any(|test| !test.measure.is_of_fit());
            let says_more = |row: &&SummaryRow| !has_mean || row.curve.is_some_and(|curve| curve.mean > 1.0);
            let (result, of_fit) = (trials[0].results.result, fit.filter(says_more).and_then(test_of_fit));
            let of_joint = (result == 0).then(|| test_of_joint(&trials)).flatten();
            for test in of_fit.into_iter().chain(of_figures.into_iter().rev()).chain(of_joint) {
                results.push(result);
                tests.push(test);
            }
        }
        let (furthest, result) =
            tests.iter().zip(results).min_by(|a, b| a.0.p_value.total_cmp(&b.0.p_value)).unzip();
        assessment.result = result.unwrap_or(0);
        assessment.furthest = furthest.map(|test| test.measure);
        assessment.p_value = furthest.map(|&Test { p_value: least, .. }| {
            any_of(tests.iter().map(|test| match &test.spread {
                Spread::Smooth => least,
                Spread::Curve(curve, _) => curve.chance_of_p_value(least),
                Spread::Extreme(extreme) => extreme.chance_of_p_value(least),
            }))
        });
        assessment
    }

    /// Of a whole sweep. Runs that meet the same dice stray together, so the middle one of them speaks for all,
    /// unless another is so far off that no number of runs explains it.
    pub(super) fn of_sweep(runs: &[RunResults]) -> Self {
        let tested = Vec::from_iter(runs.iter().filter(|run| run.assessment().p_value.is_some()));
        let mut by_dice = BTreeMap::<_, Vec<_>>::new();
        tested
            .iter()
            .for_each(|run| by_dice.entry(run.run().experiment.sides()).or_default().push(run.assessment()));
        let least = |all: &mut dyn Iterator<Item = Self>| {
            all.filter_map(|own| Some((own.p_value?, (own.furthest, own.result))))
                .min_by(|a, b| a.0.total_cmp(&b.0))
        };
        let of_all = least(&mut tested.iter().map(|run| run.assessment()))
            .map(|(p_value, what)| (p_value * tested.len() as f64, what));
        let of_speakers = least(&mut by_dice.values().map(|same| same[same.len() / 2]));
        let of_speakers = of_speakers.map(|(p_value, what)| (any_of(repeat_n(p_value, by_dice.len())), what));
        let (p_value, furthest) =
            of_all.filter(|&(p_value, _)| p_value < VERY_UNUSUAL).or(of_speakers).unzip();
        let all = || runs.iter().map(|run| run.assessment());
        Self {
            figures: all().map(|own| own.figures).sum(),
            outside: all().map(|own| own.outside).sum(),
            outside_by_chance: all().map(|own| own.outside_by_chance).sum(),
            p_value,
            furthest: furthest.and_then(|(measure, _)| measure),
            result: furthest.map_or(0, |(_, result)| result),
        }
    }

    fn count(&mut self, row: &SummaryRow) {
        let Some(range) = row.range else { return };
        let beyond = |curve: Curve| {
            curve.at_most(range.low.to_f64() - curve.step) + curve.at_least(range.high.to_f64() + curve.step)
        };
        self.figures += row.trials;
        self.outside += row.outside;
        self.outside_by_chance += row.trials as f64 * row.curve.map_or(LEVEL, beyond).min(LEVEL);
    }

    pub fn is_unusual(&self) -> bool {
        self.p_value.is_some_and(|p_value| p_value < LEVEL)
    }
}

impl Test {
    /// Whether one figure follows from the other, as the counts of two endings do.
    fn repeats(&self, other: &Self) -> bool {
        let (Spread::Curve(a, from_a), Spread::Curve(b, from_b)) = (&self.spread, &other.spread) else {
            return false;
        };
        [(a.skew, b.skew), (*from_a, *from_b)].iter().all(|(a, b)| (a.abs() - b.abs()).abs() < 1e-6)
    }
}

/// The chance that any of some independent things happens.
fn any_of(chances: impl Iterator<Item = f64>) -> f64 {
    -libm::expm1(chances.map(|chance| libm::log1p(-chance.min(1.0))).sum())
}

/// Of the extreme of all the `trials` together.
fn test_of_extreme(row: &SummaryRow, trials: &[TrialResults]) -> Option<Test> {
    let all = trials.iter().map(|trial| match row.measure {
        Measure::MOST_TURNS => trial.series(Role::Turns),
        Measure::LOWEST | Measure::HIGHEST => Some(trial.frequencies()),
        _ => None,
    });
    let all = all.collect::<Option<Vec<_>>>()?;
    let (spans, is_highest) =
        (all.iter().filter_map(|frequencies| frequencies.counts?.span()), row.measure != Measure::LOWEST);
    let total =
        if is_highest { spans.map(|span| *span.end()).max() } else { spans.map(|span| *span.start()).min() }?;
    let extreme =
        Extreme::new(all[0].exact?, all.iter().map(|frequencies| frequencies.size as f64).sum(), is_highest);
    Some(Test { measure: row.measure, p_value: extreme.p_value(total), spread: Spread::Extreme(extreme) })
}

/// Ratios only repeat their counts, and a trial may end before a long wait does.
fn test_of_figure(row: &SummaryRow) -> Option<Test> {
    let curve = row.curve.filter(|_| row.measure.nature() == Nature::Figure && row.range.is_some())?;
    let curve = curve.averaged(row.trials);
    let mean = row.across?.mean.to_f64();
    // Where rare, huge values make the skew, the curve ends well inside the range, which is known to hold.
    let least = if row.trials == 1 && row.outside == 0 { LEVEL } else { 0.0 };
    Some(Test {
        measure: row.measure,
        p_value: curve.p_value(mean).max(least),
        spread: Spread::Curve(curve, (mean - curve.mean) / curve.std_dev),
    })
}

fn test_of_fit(row: &SummaryRow) -> Option<Test> {
    Some(Test {
        measure: row.measure,
        p_value: row.curve?.averaged(row.trials).at_least(row.across?.mean.to_f64()),
        spread: Spread::Smooth,
    })
}

/// Each result may fit by itself, and yet not go with the others as it should.
fn test_of_joint(trials: &[TrialResults]) -> Option<Test> {
    let fits = trials
        .iter()
        .filter_map(|trial| trial.joint()?.fit())
        .map(|fit| (fit.chi_square, fit.degrees_of_freedom));
    let (chi_square, degrees) = fits.reduce(|all, own| (all.0 + own.0, all.1 + own.1))?;
    Some(Test {
        measure: Measure::JOINT_FIT,
        p_value: chi_square_tail(chi_square, degrees).to_f64(),
        spread: Spread::Smooth,
    })
}
