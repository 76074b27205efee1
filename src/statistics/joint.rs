//! Several results together: how often each combination came, and how two numbers go with each other.

use std::collections::BTreeSet;

use super::{Figures, Fit, Value};
use crate::amount::Amount;
use crate::combinations::Joint;
use crate::tally::Series;
use crate::theory::{Chance, JointDistribution};

/// Of one trial, or of theory alone.
#[derive(Debug, Clone, Copy)]
pub(crate) struct JointTable<'a> {
    pub results: &'a [Series],
    pub counts: Option<&'a Joint<u64>>,
    /// The sum of the counts.
    pub size: u64,
    pub exact: Option<&'a JointDistribution>,
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct JointRow<'a> {
    pub totals: &'a [i64],
    pub count: u64,
    /// None without theory.
    pub chance: Option<Chance>,
}

/// The indices of each two results that are numbers. A yes is 1. Beside reals there is no joint table to tell of any.
pub(crate) fn pairs(results: &[Series]) -> impl Iterator<Item = [usize; 2]> {
    let has_table = results.iter().all(|result| !result.outcome_type.is_real());
    let numbers = move || {
        (0..results.len()).filter(move |&result| has_table && results[result].outcome_type.is_ordered())
    };
    numbers().flat_map(move |x| numbers().filter(move |&y| y > x).map(move |y| [x, y]))
}

/// Means of products of two numbers' distances from their own means.
struct Moments {
    variances: [f64; 2],
    covariance: f64,
    /// Of the product of both squares.
    fourth: f64,
}

impl<'a> JointTable<'a> {
    /// Every combination that came or that theory lists, in ascending order.
    pub fn rows(self) -> impl Iterator<Item = JointRow<'a>> {
        let possible = self.exact.into_iter().flat_map(|exact| exact.chances.keys());
        BTreeSet::from_iter(possible.chain(self.counts.into_iter().flat_map(Joint::keys))).into_iter().map(
            move |totals| JointRow {
                totals,
                count: self.counts.and_then(|counts| counts.get(totals)).copied().unwrap_or(0),
                chance: self.exact.map(|exact| exact.chances.get(totals).copied().unwrap_or(exact.of_others)),
            },
        )
    }

    /// Exact where there is theory, and otherwise as counted.
    pub fn share(self, row: JointRow) -> f64 {
        row.chance.map_or(row.count as f64 / self.size as f64, Chance::to_f64)
    }

    pub fn fit(self) -> Option<Fit> {
        self.exact.and(self.counts)?;
        Fit::of_rows(self.rows().map(|row| (row.count, row.chance.unwrap_or_default())), self.size)
    }

    pub fn covariance(self, pair: [usize; 2]) -> Figures {
        let ([measured, exact], size) = (self.moments(pair), self.size as f64);
        let value = |moments: &Moments, factor: f64| {
            let scale = (moments.variances[0] * moments.variances[1]).sqrt();
            Value::Mean(Amount::near(0, factor * moments.covariance, scale))
        };
        let std_error = |Moments { variances: [x, y], covariance, fourth }: &Moments| {
            ((fourth + (x * y - (size - 2.0) * covariance * covariance) / (size - 1.0)) / size)
                .max(0.0)
                .sqrt()
        };
        Figures {
            theory: exact.as_ref().map(|exact| value(exact, 1.0)),
            std_error: exact.as_ref().filter(|_| self.size > 1).map(std_error),
            ..Figures::measured(measured.map(|measured| value(&measured, size / (size - 1.0))))
        }
    }

    /// There is none where a result never varies.
    pub fn correlation(self, pair: [usize; 2]) -> Figures {
        let [value, theory] = self.moments(pair).map(|moments| {
            let Moments { variances: [x, y], covariance, .. } = moments?;
            (x * y > 0.0)
                .then(|| Value::Mean(Amount::near(0, (covariance / (x * y).sqrt()).clamp(-1.0, 1.0), 1.0)))
        });
        Figures { theory, ..Figures::measured(value) }
    }

    /// As measured, which takes two plays, and in theory.
    fn moments(self, pair: [usize; 2]) -> [Option<Moments>; 2] {
        let counts = self.counts.filter(|_| self.size > 1);
        [
            counts.map(|counts| self.moments_of(counts, pair, |count| count as f64 / self.size as f64)),
            self.exact.map(|exact| self.moments_of(&exact.chances, pair, Chance::to_f64)),
        ]
    }

    fn moments_of<T: Copy>(self, rows: &Joint<T>, pair: [usize; 2], share: impl Fn(T) -> f64) -> Moments {
        // From a combination that occurs, so that large totals lose no digits.
        let origin =
            rows.iter().max_by(|a, b| share(*a.1).total_cmp(&share(*b.1))).expect("there is a row").0;
        let points = rows.iter().map(|(totals, &weight)| {
            (
                pair.map(|own| self.results[own].outcome_type.amount((totals[own] - origin[own]) as f64)),
                share(weight),
            )
        });
        let mean = |of: &dyn Fn([f64; 2]) -> f64| {
            points.clone().map(|(point, share)| share * of(point)).sum::<f64>()
        };
        let centre = [0, 1].map(|own| mean(&|point| point[own]));
        let about = |of: &dyn Fn(f64, f64) -> f64| mean(&|[x, y]| of(x - centre[0], y - centre[1]));
        let (variances, covariance) = ([about(&|x, _| x * x), about(&|_, y| y * y)], about(&|x, y| x * y));
        // What rounding leaves of no covariance.
        let is_none = covariance.abs() < 1e-13 * (variances[0] * variances[1]).sqrt();
        Moments {
            variances,
            covariance: if is_none { 0.0 } else { covariance },
            fourth: about(&|x, y| x * x * y * y),
        }
    }
}
