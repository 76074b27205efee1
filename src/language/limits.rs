//! What a text may ask for.

use crate::phrases::grouped;

/// The most sides that a die may have.
pub(crate) const MAX_SIDES: u32 = 1_000_000;
/// The most dice in one group, and in a sum of groups.
pub(crate) const MAX_DICE: u32 = 10_000;
/// The most places of a text, the most dice in a pool, and the most values in all `data`.
pub(crate) const MAX_PLACES: usize = 100_000;
/// The most dice of a constant pool that stands directly in `draw`.
pub(super) const MAX_URN: usize = 1_000_000;
pub(super) const MAX_LABEL: usize = 100;
/// The most different dice in a bag. The limits on a text take it to hold no more than these.
pub(crate) const MAX_BAG: usize = 10_000;
/// The most dice in a bag, with those that are alike.
pub(crate) const MAX_BAG_SIZE: usize = 1_000_000;
/// The most different totals of one roll.
pub(crate) const MAX_TOTALS: u64 = 2_000_000;
/// Each extra roll counts as a die, so even one die can explode no deeper.
pub(crate) const MAX_EXPLODE_DEPTH: u32 = MAX_DICE - 1;
/// The largest listed face, either side of zero, and the largest constant of a sum of groups.
pub(super) const MAX_FACE: i64 = 1_000_000_000;
/// Of any text but a sum of groups.
pub(super) const MAX_CHARACTERS: usize = 10_000;
pub(super) const MAX_NESTING: usize = 100;
/// Of the checked tree, which its readers walk by recursion.
pub(super) const MAX_DEPTH: usize = 500;
/// The most parts of a tree, with each `repeat`, `each` and definition written out.
pub(super) const MAX_STEPS: usize = 1_000_000;

/// Of a loop that is written out.
pub(super) const MAX_ROUNDS: usize = 1000;
pub(super) const MAX_RESULTS: usize = 8;
/// The name of a result is a part of the names of files.
pub(crate) const LONGEST_RESULT_NAME: usize = 40;

pub(super) fn dice_rule(dice: usize) -> String {
    format!("the limit is {} dice in a roll, and this makes {}", grouped(MAX_DICE), grouped(dice))
}

pub(super) fn sides_rule() -> String {
    format!("a die has 1 to {} sides", grouped(MAX_SIDES))
}

pub(super) const VALUE_RULE: &str = "the limit for values is 10^15, either side of 0";
