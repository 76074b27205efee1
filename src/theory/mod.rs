//! Exact distributions, and the ranges that fair trials land in. Nothing here is random.

mod chance;
mod distribution;

use std::ops::RangeInclusive;

pub(crate) use chance::Chance;
pub(crate) use distribution::Distribution;

use crate::games::Wheel;

/// What a whole number that trials measure does over fair trials of one size.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Forecast {
    pub mean: f64,
    pub std_dev: f64,
    /// The 2.5% quantile.
    pub low: i64,
    /// The 97.5% quantile.
    pub high: i64,
}

/// What becomes of the first wait in a trial that may well end before it does.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct ShortTrial {
    /// The chance that the trial completes a wait: 13% for 200 spins.
    pub completes_a_wait: Chance,
    /// The mean first wait of the trials that do: 99 for 200 spins. None for a single spin.
    pub mean_first_wait: Option<f64>,
}

// What follows gives the signatures only, until the next commit.

/// The longest run of any one kind, such as evens, in `spins` spins.
pub(crate) fn longest_run(_wheel: Wheel, _spins: u64) -> Forecast {
    Forecast { mean: 0.0, std_dev: 0.0, low: 0, high: 0 }
}

/// Where the count of an outcome with this chance lands in at least 95% of fair trials.
pub(crate) fn count_range(size: u64, _chance: f64) -> RangeInclusive<u64> {
    0..=size
}

pub(crate) fn short_trial(_wheel: Wheel, _spins: u64) -> Option<ShortTrial> {
    None
}

pub(crate) fn chi_square_tail(_chi_square: f64, _degrees: u64) -> Chance {
    Chance::ONE
}
