//! The exact chances of any text of the dice language, without going through its rolls.
//!
//! A tree is lowered to [`terms`], which the [`solver`] takes apart until only questions about [`pools`]
//! and sums of independent [`totals`] are left.

mod budget;
mod joint;
mod lower;
mod pools;
mod rows;
mod solver;
mod terms;
#[cfg(test)]
mod tests;
mod totals;

use budget::BUDGET;
pub(crate) use budget::{Budget, PastBudget};
use solver::Solver;
pub(crate) use terms::FAULT;

use super::Chance;
use crate::language::Expression;
use crate::language::tree::{Binding, Number, Tree};
use crate::totals::ByTotal;

/// The operations that [`operations`] may itself take: a few milliseconds.
const PROBE: u64 = 2_000_000;

/// None where they would take more than the budget.
pub(super) fn ways(dice: &Expression) -> Option<ByTotal<Chance>> {
    chances(dice.tree(), &mut Budget::full()).ok()
}

/// [`ways`] takes at least this. Only trying tells more than what is done at once, and what a large
/// sum or keep is then known to need. Work that is known to be past the budget is never started.
pub(crate) fn operations(dice: &Expression) -> u64 {
    let mut probe = Budget::new(PROBE);
    _ = chances(dice.tree(), &mut probe);
    if probe.needed() <= BUDGET { probe.needed() } else { PROBE }
}

fn chances(tree: &Tree, budget: &mut Budget) -> Result<ByTotal<Chance>, PastBudget> {
    let (terms, result) = lower::lower(&tree.bindings, &[&tree.result], &[], budget)?;
    Ok(Solver::new(terms, budget).joint(&result)?.by_total())
}

/// Each list of values that `numbers` can have together, in ascending order, with its chance. A value
/// that passes the limit or divides by 0 is [`FAULT`].
pub(crate) fn joint(
    bindings: &[Binding],
    numbers: &[&Number],
    state: &[i64],
    budget: &mut Budget,
) -> Result<Vec<(Vec<i64>, Chance)>, PastBudget> {
    let (terms, asked) = lower::lower(bindings, numbers, state, budget)?;
    let table = Solver::new(terms, budget).joint(&asked)?;
    let mut rows: Vec<_> = table.rows().map(|(values, chance)| (values.to_vec(), chance)).collect();
    rows.sort_unstable_by(|a, b| a.0.cmp(&b.0));
    Ok(rows)
}
