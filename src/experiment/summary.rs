//! Each statistic across all of a run's seeds and replicates at one size.

use std::cmp::Ordering;

use super::TrialResults;
use crate::amount::Amount;
use crate::statistics::{Ending, Figures, Measure, Range, Statistic, Value};
use crate::theory::{Chance, Curve};

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Summary {
    pub size: u64,
    /// All the trials of this size.
    pub trials: u64,
    /// In the order of the tables.
    pub rows: Vec<SummaryRow>,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct SummaryRow {
    pub measure: Measure,
    /// Where it counts an ending, that one's place.
    pub ending: Option<usize>,
    /// The trials that have a value.
    pub trials: u64,
    /// The trials that have none.
    pub missing: u64,
    /// None where no trial has a value.
    pub across: Option<Across>,
    /// For a ratio: all the trials' spins over all their counts, which reports show in place of the mean.
    pub pooled: Option<f64>,
    pub theory: Option<Value>,
    /// Of one trial.
    pub std_error: Option<f64>,
    /// Of one trial.
    pub range: Option<Range>,
    /// Of one trial.
    pub curve: Option<Curve>,
    /// The trials whose value is outside the range.
    pub outside: u64,
    /// Among the trials that have a value.
    pub share_in_range: Option<f64>,
    /// How far a value typically is from theory: the root of the mean squared difference.
    pub error: Option<f64>,
    /// As [`Figures::scale`].
    pub scale: Option<f64>,
}

/// Of the trials that have a value.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Across {
    pub mean: Value,
    /// Divides by one less than the trials, so it needs two.
    pub std_dev: Option<f64>,
    pub lowest: Value,
    /// The lower of two in the middle.
    pub median: Value,
    pub highest: Value,
}

impl Summary {
    /// `trials` are of one run and size, and at least one.
    pub(super) fn of(trials: &[TrialResults]) -> Self {
        // Under `given`, theory differs a little from trial to trial.
        let kept = trials.iter().map(|trial| u128::from(trial.kept)).sum::<u128>() / trials.len() as u128;
        let typical =
            trials.iter().min_by_key(|trial| u128::from(trial.kept).abs_diff(kept)).expect("there is one");
        let expected = typical.statistics();
        let mut values = vec![Vec::new(); expected.len()];
        let mut pools = vec![(0, 0); expected.len()];
        for trial in trials {
            for ((values, pool), statistic) in values.iter_mut().zip(&mut pools).zip(trial.statistics()) {
                values.extend(statistic.value.map(|value| (value, statistic.is_outside())));
                let (above, below) = statistic.ratio.unwrap_or_default();
                *pool = (pool.0 + u128::from(above), pool.1 + u128::from(below));
            }
        }
        let rows = expected.iter().zip(values).zip(pools).map(|((expected, values), (above, below))| {
            let pooled = (below > 0).then(|| above as f64 / below as f64);
            SummaryRow::of(expected, values, pooled, trials.len())
        });
        let rows = rows.chain(SummaryRow::of_endings(trials)).collect();
        Self { size: trials[0].size, trials: trials.len() as u64, rows }
    }

    #[cfg(test)]
    pub fn row(&self, measure: Measure) -> Option<&SummaryRow> {
        self.rows.iter().find(|row| row.measure == measure)
    }
}

impl SummaryRow {
    /// Each value comes with whether it is outside its range.
    fn of(expected: &Statistic, values: Vec<(Value, bool)>, pooled: Option<f64>, trials: usize) -> Self {
        let Figures { theory, std_error, range, scale, .. } = expected.figures;
        let outside = values.iter().filter(|(_, is_outside)| *is_outside).count();
        let values = Vec::from_iter(values.into_iter().map(|(value, _)| value));
        let share = |sum: f64| (!values.is_empty()).then(|| sum / values.len() as f64);
        Self {
            measure: expected.measure,
            ending: None,
            trials: values.len() as u64,
            missing: (trials - values.len()) as u64,
            pooled,
            theory,
            std_error,
            range,
            curve: expected.curve(),
            outside: outside as u64,
            share_in_range: range.and_then(|_| share((values.len() - outside) as f64)),
            error: theory.and_then(|theory| share(squares_about(theory, &values))).map(f64::sqrt),
            across: Across::of(values),
            scale,
        }
    }

    /// Of the count of each ending that is left to chance.
    fn of_endings(trials: &[TrialResults]) -> Vec<Self> {
        let (size, endings) = (trials[0].size, Vec::from_iter(trials.iter().map(|trial| trial.endings())));
        let is_open =
            |chance| Ending::is_likely_enough(chance) && Ending::is_likely_enough(Chance::ONE - chance);
        let is_left_to_chance = |ending: &Ending| endings[0].len() > 1 && ending.chance.is_none_or(is_open);
        let row = |(place, ending): (usize, &Ending)| {
            let expected = ending.statistic(size);
            let counts = endings.iter().map(|endings| Value::count(endings[place].count));
            let counts =
                counts.map(|count| (count, expected.range.is_some_and(|range| !range.contains(count))));
            Self { ending: Some(place), ..Self::of(&expected, counts.collect(), None, trials.len()) }
        };
        endings[0].iter().enumerate().filter(|(_, ending)| is_left_to_chance(ending)).map(row).collect()
    }

    /// What reports show as the average: the pooled ratio, or else the mean.
    pub fn average(&self) -> Option<Value> {
        self.pooled.map(Value::Real).or(self.across.map(|across| across.mean))
    }
}

impl Across {
    fn of(mut values: Vec<Value>) -> Option<Self> {
        values.sort_by(ascending);
        let (&lowest, &highest) = (values.first()?, values.last()?);
        let count = values.len() as f64;
        let median = values[(values.len() - 1) / 2];
        let mean = if let Value::Chance(_) = median {
            let chances = values.iter().filter_map(|value| match value {
                Value::Chance(chance) => Some(*chance),
                _ => None,
            });
            let mean = chances.sum::<Chance>() / Chance::new(count);
            Value::Chance(if lowest == highest { mean } else { mean.below_one() })
        } else {
            // Taken about the median, so that equal values give exactly that value.
            let centre = median.amount();
            Value::Mean(
                centre.plus(values.iter().map(|value| value.amount().minus(centre)).sum::<f64>() / count),
            )
        };
        let std_dev = (values.len() > 1).then(|| (squares_about(mean, &values) / (count - 1.0)).sqrt());
        Some(Self { mean, std_dev, lowest, median, highest })
    }
}

fn ascending(a: &Value, b: &Value) -> Ordering {
    match (a, b) {
        (Value::Chance(a), Value::Chance(b)) => a.partial_cmp(b).unwrap_or(Ordering::Equal),
        _ => a.amount().partial_cmp(&b.amount()).unwrap_or(Ordering::Equal),
    }
}

fn squares_about(centre: Value, values: &[Value]) -> f64 {
    let gaps = values.iter().map(|value| Amount::gap(value.amount(), centre.amount()));
    gaps.map(|gap| gap * gap).sum::<f64>().min(f64::MAX)
}
