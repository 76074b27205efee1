//! The theory cells of each statistic, worked out once for each game and size.

use super::{Measure, Statistic};
use crate::games::Game;
use crate::theory::Distribution;

#[derive(Debug)]
pub(super) struct GameTheory {
    /// None for dice that are past the budget.
    pub distribution: Option<Distribution>,
}

impl GameTheory {
    pub fn new(game: &Game, _sizes: Vec<u64>) -> Self {
        Self { distribution: Distribution::of(game) }
    }

    /// A statistic with no value yet.
    pub fn expect(&self, _size: u64, measure: Measure) -> Statistic {
        Statistic::blank(measure)
    }
}
