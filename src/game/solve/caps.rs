//! The highest that a count of dice is in any state that can be reached.

use std::collections::BTreeMap;

use super::graph::{Counters, Explorer, Obstacle};
use crate::budget::Budget;
use crate::game::rules::Rules;
use crate::language::{CountKey, Draws, Evaluator, OpenCount, Options};
use crate::theory::Cases;

const MOST_STATES: u32 = 1_000_000;
/// Stands for the choice among the places of a case.
const NO_PLACE: usize = usize::MAX - 2;

pub(crate) type Highest = BTreeMap<CountKey, i64>;

/// Raises `highest` state by state, until `is_enough`. Says whether it has been through all states.
pub(crate) fn find_highest(
    rules: &Rules,
    counts: &[OpenCount],
    highest: &mut Highest,
    is_enough: impl Fn(&Highest) -> bool,
    budget: &mut Budget,
) -> Result<bool, Obstacle> {
    // What is watched or scored changes no count.
    let rules = &Rules { scores: Vec::new(), watched: Vec::new(), finals: Vec::new(), ..rules.clone() };
    let (mut explorer, mut tools) =
        (Explorer::new(rules, Counters::of(rules), MOST_STATES), Default::default());
    let mut all_cases = Vec::from_iter(counts.iter().map(|count| {
        let parts = count.bindings.iter().map(|binding| binding.value.part());
        Cases::new(parts.clone(), parts.clone().any(|part| part.needs_order()))
    }));
    let mut states = 0..1;
    for _ in 0..rules.max_turns {
        for state in states.clone().map(|state| explorer.graph.state(state)) {
            for (count, cases) in counts.iter().zip(&mut all_cases) {
                let most = highest.entry(count.key.clone()).or_default();
                let roll = |tools: &mut _, cases: &mut Cases| value(count, tools, cases, &state);
                cases.for_each((&mut tools, budget), roll, |_, value, _, _| {
                    *most = value.unwrap_or(0).max(*most);
                    Ok::<_, Obstacle>(())
                })?;
            }
            if is_enough(highest) {
                return Ok(false);
            }
        }
        states.clone().try_for_each(|state| explorer.explore(state, budget))?;
        states = states.end..explorer.graph.states.len();
        if states.is_empty() {
            break;
        }
    }
    Ok(true)
}

/// In one case, of which any choice is a part. None where no play gets so far.
fn value(
    OpenCount { bindings, choice, .. }: &OpenCount,
    (evaluator, options): &mut (Evaluator, Options),
    cases: &mut Cases,
    state: &[i64],
) -> Option<i64> {
    evaluator
        .bind(&bindings[..choice.as_ref().map_or(0, |choice| choice.binding)], &mut *cases, state)
        .ok()?;
    if let Some(choice) = choice {
        options.list(choice, evaluator, state).ok().filter(|()| options.count() > 0)?;
        evaluator.push_bound(options.get(cases.fixed(NO_PLACE, options.count() as u32) as usize));
    }
    evaluator.bind_rest(bindings, cases, state).ok()?;
    Some(evaluator.bound(bindings.len() - 1)[0])
}
