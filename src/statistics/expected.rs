//! What theory expects of one series.

use std::cell::LazyCell;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use crate::theory::{Chance, Distribution, RollsForecast, RollsTheory};

#[derive(Debug, Default)]
pub(crate) struct Expected {
    /// None past the budget.
    pub distribution: Option<Arc<Distribution>>,
    /// That of a game may be known where its distribution isn't.
    pub mean: Option<f64>,
    /// The chance of an ending isn't told below this, as plays that weren't followed could change its digits.
    pub least_told: Chance,
    /// What fair trials of each size measure, unless they are of reals.
    pub by_size: BTreeMap<u64, RollsForecast>,
    /// Of a watched state, its mean after each of the first turns, as far as that is known.
    pub by_turn: Vec<f64>,
}

impl Expected {
    pub fn new(distribution: Option<Arc<Distribution>>, sizes: &BTreeSet<u64>) -> Self {
        let forecasts = |distribution: &Distribution| {
            let theory = LazyCell::new(|| RollsTheory::new(distribution));
            sizes.range(1..).map(|&size| (size, theory.forecast(size))).collect()
        };
        Self {
            by_size: distribution
                .as_deref()
                .filter(|own| own.law().is_none())
                .map(forecasts)
                .unwrap_or_default(),
            distribution,
            ..Self::default()
        }
    }
}
