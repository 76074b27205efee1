//! Exact distributions, and the ranges that fair trials land in. Nothing here is random.

mod chance;
mod chi_square;
mod continuous;
mod cumulants;
mod curve;
mod dice;
mod distribution;
mod exact;
mod law;
mod rolls;
mod spread;
mod sums;
#[cfg(test)]
pub(crate) mod testing;
mod wheel;

use std::ops::RangeInclusive;

use crate::amount::Amount;
pub(crate) use chance::Chance;
pub(crate) use chi_square::chi_square_tail;
use cumulants::Cumulants;
pub(crate) use curve::Curve;
pub(crate) use dice::{Cases, FAULT, fault, highest, joint, operations};
pub(crate) use distribution::{Distribution, LEAST_TOLD};
pub(crate) use exact::{Exact, JointDistribution};
pub(crate) use law::Law;
pub(crate) use rolls::{RollsForecast, RollsTheory};
use spread::Spread;
pub(crate) use sums::count_range;
pub(crate) use wheel::{RouletteForecast, RouletteTheory};

/// The share of fair trials that a range may leave out on each side.
const TAIL: f64 = 0.025;

/// What a whole number that trials measure does over fair trials of one size.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Forecast {
    pub mean: f64,
    /// The same, with its decimals even where it is large.
    pub precise_mean: Amount,
    pub std_dev: f64,
    pub skew: f64,
    /// The 2.5% quantile.
    pub low: i64,
    /// The 97.5% quantile.
    pub high: i64,
}

impl Forecast {
    fn new(cumulants: &Cumulants, range: RangeInclusive<i128>) -> Self {
        let (low, high) = range.into_inner();
        Self {
            mean: cumulants.mean(),
            precise_mean: Amount::near(
                cumulants.origin as i64,
                cumulants.offset,
                cumulants.offset.abs() + cumulants.std_dev(),
            ),
            std_dev: cumulants.std_dev(),
            skew: cumulants.skew(),
            low: low as i64,
            high: high as i64,
        }
    }
}
