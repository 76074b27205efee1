//! The exact chances of any text of the dice language.
//!
//! A tree is lowered to [`terms`], which the [`solver`] takes apart until only questions about [`pools`]
//! and sums of independent [`totals`] are left. Where that fails, its [`cases`] are counted.
//!
//! Where dice explode without limit, every step leaves out the chances that are negligible.

mod cases;
mod joint;
mod limits;
mod lower;
mod pools;
mod rows;
mod solver;
mod terms;
#[cfg(test)]
mod tests;
mod totals;

pub(crate) use cases::Cases;
use joint::Joint;
use limits::BUDGET;
use solver::Solver;
pub(crate) use terms::FAULT;

use super::Chance;
use crate::budget::{Budget, Budgeted, Halt, Stopped, require};
use crate::language::tree::{Binding, Number, Part, Tree};
use crate::language::{Evaluator, Expression};
use crate::totals::ByTotal;

/// The operations that [`operations`] may itself take: a few milliseconds.
const PROBE: u64 = 2_000_000;
/// The most cases that are counted one by one, and the most operations of that: about half a minute.
const MOST_CASES: u64 = 100_000_000;
const COUNTING_BUDGET: u64 = 15_000_000_000;

/// None where they would take more than the budget.
pub(super) fn ways(dice: &Expression) -> Result<Option<ByTotal<Chance>>, Stopped> {
    let Tree { bindings, result } = dice.tree();
    match chances(bindings, result, (BUDGET, COUNTING_BUDGET), &mut Budget::new(u64::MAX)) {
        Err(Halt::Stopped) => Err(Stopped),
        ways => Ok(ways.ok()),
    }
}

/// [`ways`] takes at least this. Only trying tells more than what is done at once, and what a large
/// sum or keep is then known to need. Work that is known to be past the budget is never started.
pub(crate) fn operations(dice: &Expression) -> u64 {
    let mut probe = Budget::new(PROBE);
    _ = solve(&dice.tree().bindings, &dice.tree().result, &mut probe);
    if probe.needed() <= BUDGET { probe.needed() } else { PROBE }
}

/// The highest value that has any chance, where dice explode only as far as they have places.
pub(crate) fn highest(bindings: &[Binding], number: &Number, budget: &mut Budget) -> Option<i64> {
    budget.stays_in_places = true;
    let chances = chances(bindings, number, (budget.left() / 2, budget.left() / 2), budget).ok()?;
    Some(chances.occurring().next_back()?.0)
}

/// With at most so many operations for solving, and for counting where that fails.
fn chances(
    bindings: &[Binding],
    result: &Number,
    (solving, counting): (u64, u64),
    budget: &mut Budget,
) -> Budgeted<ByTotal<Chance>> {
    let parts = bindings.iter().map(|binding| binding.value.part()).chain([Part::Number(result)]);
    let cases = Cases::new(parts.clone(), parts.clone().any(Part::needs_order));
    let can_count = cases.most <= MOST_CASES && cases.operations() <= counting;
    // Cap the solver at the cost of enumeration.
    let solving = if can_count { solving.min(cases.operations().max(PROBE)) } else { solving };
    budget.part(solving, |budget| solve(bindings, result, budget))?.or_else(|_| {
        require(can_count)?;
        budget.part(counting, |budget| count(bindings, result, cases, budget))?
    })
}

/// Goes through every case with the plain evaluator.
fn count(
    bindings: &[Binding],
    result: &Number,
    mut cases: Cases,
    budget: &mut Budget,
) -> Budgeted<ByTotal<Chance>> {
    let (mut totals, place) =
        (Joint::new(1), bindings.iter().map(|binding| binding.value.part().places()).sum());
    let roll = |evaluator: &mut Evaluator, cases: &mut Cases| {
        evaluator.bind(bindings, &mut *cases, &[]).and_then(|()| evaluator.rolled(result, cases, place, &[]))
    };
    cases.for_each((&mut Evaluator::default(), budget), roll, |_, total, chance, budget| {
        totals.add(&[total.expect("only a game's state can cause a fault")], chance, budget)
    })?;
    Ok(totals.by_total())
}

fn solve(bindings: &[Binding], result: &Number, budget: &mut Budget) -> Budgeted<ByTotal<Chance>> {
    let (terms, result) = lower::lower(bindings, &[result], &[], budget)?;
    Ok(Solver::new(terms, budget).joint(&result)?.by_total())
}

/// Each list of values that `numbers` can have together, in ascending order, with its chance. A value
/// that passes the limit or divides by 0 is [`FAULT`].
pub(crate) fn joint(
    bindings: &[Binding],
    numbers: &[&Number],
    state: &[i64],
    budget: &mut Budget,
) -> Budgeted<Vec<(Vec<i64>, Chance)>> {
    let (terms, asked) = lower::lower(bindings, numbers, state, budget)?;
    let table = Solver::new(terms, budget).joint(&asked)?;
    let mut rows: Vec<_> = table.rows().map(|(values, chance)| (values.to_vec(), chance)).collect();
    rows.sort_unstable_by(|a, b| a.0.cmp(&b.0));
    Ok(rows)
}
