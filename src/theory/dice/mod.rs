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

use std::rc::Rc;

pub(crate) use cases::Cases;
use joint::Joint;
use limits::BUDGET;
use solver::Solver;
pub(crate) use terms::FAULT;

use super::Chance;
use crate::budget::{Budget, Budgeted, Halt, Stopped, require};
use crate::combinations::{self, Combination, MAX_COMBINATIONS};
use crate::language::tree::{Binding, Number, Part};
use crate::language::{Evaluator, Expression, Fault};
use crate::totals::ByTotal;

/// The operations that [`operations`] may itself take: a few milliseconds.
const PROBE: u64 = 2_000_000;
/// The most operations of counting cases one by one: about half a minute.
const COUNTING_BUDGET: u64 = 15_000_000_000;

/// In proportion to the chances. What would take more than the budget is None.
pub(super) struct Ways {
    pub each: Vec<Option<ByTotal<Chance>>>,
    /// Of several results, unless they have too many combinations.
    pub joint: Option<combinations::Joint<Chance>>,
}

pub(super) fn ways(dice: &Expression) -> Result<Ways, Stopped> {
    let (bindings, results) = (&dice.tree().bindings, Vec::from_iter(&dice.tree().results));
    let table = |numbers: &[&Number], share: u64| match chances(
        bindings,
        numbers,
        (BUDGET / share, COUNTING_BUDGET / share),
        &mut Budget::new(u64::MAX),
    ) {
        Err(Halt::Stopped) => Err(Stopped),
        table => Ok(table.ok()),
    };
    // A joint table that may well be too large isn't worth a long wait.
    let most = dice.total_counts().iter().fold(1_u64, |product, &count| product.saturating_mul(count));
    let is_small = results.len() == 1 || most <= 10 * MAX_COMBINATIONS as u64;
    let Some(all) = table(&results, if is_small { 1 } else { 10 })? else {
        let alone = |&result| {
            Ok(if results.len() > 1 { table(&[result], 1)?.map(|own| own.by_total()) } else { None })
        };
        return Ok(Ways { each: results.iter().map(alone).collect::<Result<_, _>>()?, joint: None });
    };
    if results.len() == 1 {
        return Ok(Ways { each: vec![Some(all.by_total())], joint: None });
    }
    let alone = |result: usize| Some(all.rows().map(|(row, chance)| (row[result], chance)).collect());
    let kept = || all.rows().filter(|(row, _)| dice.keeps(row)).map(|(row, chance)| (row.into(), chance));
    let joint = kept().nth(MAX_COMBINATIONS).is_none().then(|| kept().collect());
    Ok(Ways { each: (0..results.len()).map(alone).collect(), joint })
}

/// [`ways`] takes at least this. Only trying tells more than what is done at once, and what a large
/// sum or keep is then known to need. Work that is known to be past the budget is never started.
pub(crate) fn operations(dice: &Expression) -> u64 {
    let mut probe = Budget::new(PROBE);
    _ = solve(&dice.tree().bindings, &[&dice.tree().results[0]], &mut probe);
    if probe.needed() <= BUDGET { probe.needed() } else { PROBE }
}

/// One that some roll has, if that is quick to find.
pub(crate) fn fault(dice: &Expression) -> Option<Fault> {
    let (mut cases, mut found) = (Cases::new(dice.tree().parts(), true), None);
    let roll = |_: &mut (), cases: &mut Cases| dice.results(cases).err();
    _ = cases.for_each((&mut (), &mut Budget::new(10 * PROBE)), roll, |_, fault, _, _| {
        found = fault;
        require(fault.is_none())
    });
    found
}

/// The highest value that has any chance, where dice explode only as far as they have places.
pub(crate) fn highest(bindings: &[Binding], number: &Number, budget: &mut Budget) -> Option<i64> {
    budget.stays_in_places = true;
    let chances =
        chances(bindings, &[number], (budget.left() / 2, budget.left() / 2), budget).ok()?.by_total();
    Some(chances.occurring().next_back()?.0)
}

/// With at most so many operations for solving, and for counting where that fails.
fn chances(
    bindings: &[Binding],
    results: &[&Number],
    (solving, counting): (u64, u64),
    budget: &mut Budget,
) -> Budgeted<Joint> {
    let parts = bindings
        .iter()
        .map(|binding| binding.value.part())
        .chain(results.iter().map(|result| Part::Number(result)));
    let cases = Cases::new(parts.clone(), parts.clone().any(Part::needs_order));
    let can_count = cases.can_be_counted(counting);
    // Cap the solver at the cost of enumeration.
    let solving = if can_count { solving.min(cases.operations().max(PROBE)) } else { solving };
    budget.part(solving, |budget| solve(bindings, results, budget))?.or_else(|_| {
        require(can_count)?;
        budget.part(counting, |budget| count(bindings, results, cases, budget))?
    })
}

/// Goes through every case with the plain evaluator. Of several results, none has places.
fn count(
    bindings: &[Binding],
    results: &[&Number],
    mut cases: Cases,
    budget: &mut Budget,
) -> Budgeted<Joint> {
    let (mut table, place) =
        (Joint::new(results.len()), bindings.iter().map(|binding| binding.value.part().places()).sum());
    let roll = |evaluator: &mut Evaluator, cases: &mut Cases| {
        evaluator.bind(bindings, &mut *cases, &[])?;
        results
            .iter()
            .map(|result| evaluator.rolled(result, &mut *cases, place, &[]))
            .collect::<Result<Combination, _>>()
    };
    cases.for_each((&mut Evaluator::default(), budget), roll, |_, totals, chance, budget| {
        table.add(&totals.or(Err(Halt::PastBudget))?, chance, budget)
    })?;
    Ok(table)
}

fn solve(bindings: &[Binding], results: &[&Number], budget: &mut Budget) -> Budgeted<Joint> {
    let (terms, results) = lower::lower(bindings, results, &[], budget)?;
    let table = Solver::new(terms, budget).joint(&results)?;
    // Terms also work out the rounds of a loop that no roll takes, and leave some reals to counting.
    require(table.rows().all(|(row, _)| !row.contains(&FAULT)))?;
    Ok(Rc::unwrap_or_clone(table))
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
