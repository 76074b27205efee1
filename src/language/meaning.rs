//! What an expression means, apart from how it was typed.

use std::ops::RangeInclusive;

use super::limits::MAX_TOTALS;
use super::names::Names;
use super::notation::syntax::Text;
use super::notation::{self, Shape};
use super::remark::{Read, refuse};
use super::simple_sum::{self, Terms};
use super::tree::Tree;
use super::{Context, DiceList, variety};
use crate::phrases::grouped;

#[derive(Debug, PartialEq, Eq)]
pub(super) struct Meaning {
    pub spelling: String,
    pub tree: Tree,
    pub sides: Vec<u32>,
    /// The lowest and highest total, where the tree is a simple sum.
    pub sum_totals: Option<RangeInclusive<i64>>,
}

impl Meaning {
    /// A text whose spelling is that of a simple sum is that sum, however it was typed.
    pub fn new(tree: Tree, names: &Names, written: &Text, text: &str) -> Read<Self> {
        let terms = match simple_sum::terms(&tree) {
            Some(terms) if written.is_simple => return Ok(Self::of_sum(terms)),
            terms => terms,
        };
        notation::check_length(text)?;
        let spelling =
            [names.spell_bindings(&tree.bindings), vec![names.spell(&tree.result)]].concat().join("; ");
        // Stored plans hold the spelling, so it has to be within the limits too.
        let respelled = notation::parse(&spelling, &Context::default(), Shape::Whole)
            .or_else(|error| refuse(0..text.len(), format!("as this is spelled in reports, {error}")))?;
        let sum_totals = match terms {
            Some(terms) if respelled.is_simple => return Ok(Self::of_sum(terms)),
            terms => terms.map(|terms| simple_sum::added_up(terms).bounds),
        };
        Ok(Self { spelling, sides: DiceList::of_parts(tree.parts()).sides(), tree, sum_totals })
    }

    pub fn of_sum(terms: Terms) -> Self {
        let spelling = simple_sum::spell(&terms);
        let tree = Tree { bindings: Vec::new(), result: simple_sum::added_up(terms) };
        let (sides, sum_totals) =
            (DiceList::of_parts(tree.parts()).sides(), Some(tree.result.bounds.clone()));
        Self { spelling, tree, sides, sum_totals }
    }

    /// No more different totals than this can occur.
    pub fn total_count(&self) -> u64 {
        let span = |totals: &RangeInclusive<i64>| totals.end().abs_diff(*totals.start()) + 1;
        self.sum_totals.as_ref().map_or_else(|| variety::total_count(&self.tree), span)
    }
}

pub(super) fn check_totals(count: u64) -> Result<(), String> {
    if count <= MAX_TOTALS {
        return Ok(());
    }
    let count = if count > 1_000_000_000_000 { "far more".to_owned() } else { grouped(count) };
    Err(format!("the limit is {} different totals, and these dice may have {count}", grouped(MAX_TOTALS)))
}
