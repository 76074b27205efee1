//! What an expression means, apart from how it was typed.

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::limits::MAX_TOTALS;
use super::simple_sum::{self, Terms};
use super::tree::{Number, Part, Tree};
use super::{DiceList, Labels, value_set};
use crate::outcome::OutcomeType;
use crate::phrases::grouped;

/// The most bins of a real result, and about as many totals as rounded reals have.
const ROWS_OF_REALS: u64 = 54;
const ROWS_OF_ROUNDED: u64 = 1000;

/// One of the results of a text, or of the scores of a game.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Output {
    /// Empty for an only one.
    pub name: String,
    pub outcome_type: OutcomeType,
}

#[derive(Debug, PartialEq, Eq)]
pub(super) struct Meaning {
    pub spelling: String,
    pub tree: Tree,
    pub sides: Vec<u32>,
    /// The lowest and highest total, where the tree is a simple sum.
    pub sum_totals: Option<RangeInclusive<i64>>,
    /// One for each of the tree's results.
    pub outputs: Vec<Output>,
    pub labels: Arc<Labels>,
    /// Stands for the pools of `data` that it uses.
    pub data: Option<(&'static str, String)>,
    /// With `given`, what each result is in a roll that is set aside: one more than in any other.
    pub set_aside: Vec<i64>,
    /// Whether the tree says all that the text does, as it has one result and no label, card, decimal or loop.
    pub is_plain: bool,
}

impl Meaning {
    /// Of a whole number or a yes or no.
    pub fn new(spelling: String, tree: Tree) -> Self {
        let outcome_type =
            if tree.results[0].is_yes_or_no { OutcomeType::YesOrNo } else { OutcomeType::Whole };
        Self {
            spelling,
            sides: DiceList::of_parts(tree.parts()).sides(),
            sum_totals: None,
            outputs: vec![Output { name: String::new(), outcome_type }],
            labels: Arc::default(),
            data: None,
            set_aside: Vec::new(),
            is_plain: true,
            tree,
        }
    }

    /// A sum of groups is the same in any order of its numbers. Those that count or list faces keep their `spelling`.
    pub fn of_sum(terms: Terms, spelling: String) -> Self {
        let spelling = simple_sum::spell(&terms).unwrap_or(spelling);
        let tree = Tree { bindings: Vec::new(), results: vec![simple_sum::added_up(terms)] };
        Self { sum_totals: Some((*tree.results[0].bounds).clone()), ..Self::new(spelling, tree) }
    }

    /// For each result, the most rows that its histogram is expected to have.
    pub fn total_counts(&self) -> Vec<u64> {
        let span = |totals: &RangeInclusive<i64>| vec![totals.end().abs_diff(*totals.start()) + 1];
        let counts = self.sum_totals.as_ref().map_or_else(|| value_set::total_counts(&self.tree), span);
        // Nothing bounds what is rounded from a real, so the limit is checked as it is counted.
        let expected = |(count, result): (u64, &Number)| match result.bounds.are_real() {
            true => ROWS_OF_REALS,
            false if count > MAX_TOTALS && self.tree.parts().any(Part::has_reals) => ROWS_OF_ROUNDED,
            false => count,
        };
        counts.into_iter().zip(&self.tree.results).map(expected).collect()
    }
}

pub(super) fn check_totals(count: u64) -> Result<(), String> {
    if count <= MAX_TOTALS {
        return Ok(());
    }
    let count = if count > 1_000_000_000_000 { "far more".to_owned() } else { grouped(count) };
    Err(format!("the limit is {} different totals, and these dice may have {count}", grouped(MAX_TOTALS)))
}

impl Output {
    /// What stands before it in one roll.
    pub fn heading(&self) -> &str {
        if self.name.is_empty() { self.outcome_type.heading() } else { &self.name }
    }
}
