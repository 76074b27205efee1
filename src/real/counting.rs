//! The Poisson and the binomial distribution.

use std::ops::RangeInclusive;

use super::{Sampler, float};

/// The highest mean of the first, and the most tries of the second.
pub(crate) const MAX_COUNTED: f64 = 1e6;
/// Values that are less likely than this, beside the likeliest, are never drawn.
const FAINT: f64 = 1e-24;

/// The chances are worked out from the likeliest value outwards, each from its neighbour.
#[derive(Debug, Clone, Copy)]
pub(crate) struct CountingLaw {
    /// None for Poisson's.
    tries: Option<f64>,
    /// Its mean, or else the odds of one try.
    factor: f64,
    pub mode: i64,
}

impl CountingLaw {
    /// None where the arguments are against the rule.
    pub fn new(sampler: Sampler, arguments: [i64; 2]) -> Option<Self> {
        let [count, chance] = arguments.map(float);
        ((0.0..=MAX_COUNTED).contains(&count) && (0.0..=1.0).contains(&chance)).then(|| match sampler {
            Sampler::Poisson => Self { tries: None, factor: count, mode: count as i64 },
            _ => Self {
                tries: Some(count),
                factor: chance / (1.0 - chance),
                mode: ((count + 1.0) * chance).min(count) as i64,
            },
        })
    }

    /// Less than 10^-30 of Poisson's chance is above this.
    pub fn highest_poisson(mean: f64) -> i64 {
        (mean + 12.0 * mean.sqrt() + 40.0) as i64
    }

    pub fn values(self) -> RangeInclusive<i64> {
        0..=self.tries.map_or_else(|| Self::highest_poisson(self.factor), |tries| tries as i64)
    }

    /// The chance of one more than `value`, over that of `value`.
    pub fn rise(self, value: i64) -> f64 {
        self.factor * self.tries.map_or(1.0, |tries| tries - value as f64) / (value + 1) as f64
    }

    /// For each value that can be drawn, the chance of at most that, times that of them all. It gives the first too.
    pub fn cumulative(self) -> (i64, Vec<f64>) {
        let step = |weight: &mut f64, factor: f64| {
            *weight *= factor;
            (*weight > FAINT).then_some(*weight)
        };
        let mut weights =
            Vec::from_iter((0..self.mode).rev().map(|value| 1.0 / self.rise(value)).scan(1.0, step));
        let first = self.mode - weights.len() as i64;
        weights.reverse();
        weights.push(1.0);
        weights.extend((self.mode..*self.values().end()).map(|value| self.rise(value)).scan(1.0, step));
        (1..weights.len()).for_each(|place| weights[place] += weights[place - 1]);
        (first, weights)
    }

    pub fn value(self, fraction: f64) -> i64 {
        Self::value_in(&self.cumulative(), fraction)
    }

    pub fn value_in((first, sums): &(i64, Vec<f64>), fraction: f64) -> i64 {
        let wanted = fraction * sums[sums.len() - 1];
        first + sums.partition_point(|&sum| sum < wanted) as i64
    }
}
