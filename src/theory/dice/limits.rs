//! How far the theory of dice goes. Other limits give other reports.

use crate::budget::Budget;
use crate::language::tree::Dice;

/// The most operations that the theory of one text may take. Every plain sum within the limits takes less.
pub(super) const BUDGET: u64 = 1_200_000_000;
/// The most words of 8 bytes that one table, the remembered tables or the terms may each take.
pub(super) const MAX_WORDS: usize = 16_000_000;

/// How many extra rolls of a die are followed, and whether the last of them ends it whatever it shows.
pub(super) fn following(dice: &Dice, budget: &Budget) -> (usize, bool) {
    match &dice.explosion {
        Some(explosion) if budget.stays_in_places => (explosion.places() as usize, true),
        _ => (dice.extra_rolls(1) as usize, !dice.explodes_without_limit()),
    }
}
