//! The states that a walk can be in. Those that differ only in how many dice of the largest class are
//! left lie side by side, so that one step moves them all.

use crate::budget::{Budget, Budgeted, require};
use crate::theory::Chance;
use crate::theory::dice::limits::MAX_WORDS;
use crate::theory::dice::rows::{ROW_COST, Rows};

pub(super) struct States {
    rows: Rows,
    weights: Vec<ByDiceLeft>,
    words: usize,
}

/// A weight for each number of dice, from `fewest` up.
pub(super) struct ByDiceLeft {
    pub fewest: usize,
    pub weights: Vec<Chance>,
}

impl ByDiceLeft {
    pub fn most(&self) -> usize {
        self.fewest + self.weights.len() - 1
    }
}

impl States {
    pub fn new(width: usize) -> Self {
        Self { rows: Rows::new(width), weights: Vec::new(), words: 0 }
    }

    pub fn width(&self) -> usize {
        self.rows.width
    }

    pub fn iter(&self) -> impl Iterator<Item = (&[i64], &ByDiceLeft)> {
        self.weights.iter().enumerate().map(|(number, weights)| (self.rows.get(number), weights))
    }

    /// Adds `weights` times `factor`, for `fewest` dice left and up.
    #[inline]
    pub fn add(
        &mut self,
        state: &[i64],
        (fewest, weights): (usize, &[Chance]),
        factor: Chance,
        budget: &mut Budget,
    ) -> Budgeted<()> {
        budget.spend(self.rows.cost() + ROW_COST + weights.len())?;
        let number = self.rows.number(state);
        if number == self.weights.len() {
            budget.spend(4 * ROW_COST)?;
            self.weights.push(ByDiceLeft { fewest, weights: Vec::new() });
            self.words += 12;
        }
        let sums = &mut self.weights[number];
        let length = sums.weights.len();
        if fewest < sums.fewest {
            sums.weights.splice(..0, (fewest..sums.fewest).map(|_| Chance::ZERO));
            sums.fewest = fewest;
        }
        let start = fewest - sums.fewest;
        if sums.weights.len() < start + weights.len() {
            sums.weights.resize(start + weights.len(), Chance::ZERO);
        }
        for (sum, &weight) in sums.weights[start..].iter_mut().zip(weights) {
            *sum += weight * factor;
        }
        self.words += 2 * (sums.weights.len() - length);
        require(self.words + self.rows.words() <= MAX_WORDS)
    }
}
