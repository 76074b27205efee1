//! Warnings of rules that can hardly mean what they do.

use super::Exact;
use super::carry::Carrier;
use crate::kinds::game::allowance::Allowance;
use crate::kinds::game::graph::{Effect, Graph};
use crate::kinds::game::rules::{Breakdown, Rules};
use crate::kinds::game::solver::components;
use crate::kinds::game::texts::{Fault, MAX_TURNS, Part};
use crate::phrases::grouped;

/// A default `max_turns` that cuts more of the plays short gets a warning.
const MOST_CUT_SHORT: f64 = 1e-6;
/// Of the search for one that would do.
const SEARCH_BUDGET: u64 = 200_000_000;

pub(super) fn after_carrying(
    rules: &Rules,
    exact: &Exact,
    carrier: &mut Carrier,
    allowance: &mut Allowance,
) -> Vec<Fault> {
    let early_states = exact.left.is_zero().then_some(carrier.early_states);
    let mut warnings = of(rules, carrier.chain.source.graph(), early_states);
    let cut_short = exact.chance_of(rules.unfinished()).map_or(0.0, |chance| chance.to_f64());
    // No limit would do for plays that are stuck.
    let is_stuck = warnings.iter().any(|warning| warning.part == Part::Rules);
    if !rules.sets_max_turns && cut_short > MOST_CUT_SHORT && !is_stuck {
        let enough =
            allowance.spend(SEARCH_BUDGET, |budget| carrier.turns_for(MOST_CUT_SHORT, MAX_TURNS, budget));
        warnings.push(of_max_turns(rules, cut_short, enough.ok()));
    }
    warnings
}

/// `early_states` is there if every play was followed to its last turn.
pub(super) fn of(rules: &Rules, graph: &Graph, early_states: Option<u32>) -> Vec<Fault> {
    let mut warnings = Vec::new();
    for (place, effects) in graph.usage.effects.iter().enumerate() {
        if (early_states.is_some() || graph.is_complete()) && !graph.usage.has_applied[place] {
            warnings.push(Part::Rule(place).fault(format!("rule {} can never apply", place + 1)));
        }
        for (index, &(part, effect)) in effects.iter().enumerate() {
            if let Effect::Undone(later) = effect {
                warnings.push(Part::SetName(place, index).fault(format!(
                    "rule {} undoes this change to `{}` every time, as later rules see the new state; \
                     to choose between values, use one rule with `if`",
                    later + 1,
                    rules.names[part]
                )));
            }
        }
    }
    // A state that keeps growing is never done with. It is stuck if most of the turns lead nowhere.
    let overshot = || early_states.and_then(|early| stuck_state(graph, false).filter(|&state| state < early));
    if let Some(state) = rules.has_end().then(|| stuck_state(graph, true).or_else(overshot)).flatten() {
        let since = match state {
            0 => "from its start".to_owned(),
            _ => graph.in_words(rules, state, None).replacen("at", "once", 1),
        };
        warnings
            .push(Part::Rules.fault(format!("no rule can end a play {since}, so it runs on to `max_turns`")));
    }
    warnings
}

pub(super) fn of_breakdown(breakdown: Breakdown) -> Fault {
    breakdown.part().fault(format!(
        "in some plays {breakdown}, so the game has no exact theory, and a run stops if one of them comes; \
         guard it with `if` or `when`, or lower `max_turns`"
    ))
}

/// `enough` is the result of the search, if that came to one.
fn of_max_turns(rules: &Rules, share: f64, enough: Option<Option<u32>>) -> Fault {
    let plays = match share {
        0.01.. => format!("{:.0}% of the plays are", 100.0 * share),
        _ => format!("1 play in {} is", grouped((1.0 / share).round() as u64)),
    };
    let mut round_numbers = [20_000, 50_000, 100_000, 200_000, 500_000, MAX_TURNS].into_iter();
    let advice = match enough.map(|turns| turns.and_then(|turns| round_numbers.find(|&round| round >= turns)))
    {
        Some(Some(turns)) => format!("`max_turns = {}` would do", grouped(turns).replace(',', "_")),
        Some(None) => {
            format!("even {} would cut some short, so set it to the limit that you mean", grouped(MAX_TURNS))
        }
        None => format!("raise it, up to {}, or set it to the limit that you mean", grouped(MAX_TURNS)),
    };
    Part::Game.fault(format!(
        "{plays} cut short at the default `max_turns` of {}, which changes the chances and the means; {advice}",
        grouped(rules.max_turns)
    ))
}

/// The first state from which no stop can be reached.
fn stuck_state(graph: &Graph, unexplored_may_stop: bool) -> Option<u32> {
    let (components, mut can_stop) = (components(graph), vec![false; graph.states.len() as usize]);
    let mut stuck = Vec::new();
    for states in (0..components.len()).map(|component| &components[component]) {
        let leads_out = |&state: &u32| {
            let mut moves = graph.moves_from(state).iter();
            unexplored_may_stop && !graph.is_explored(state)
                || moves.any(|one| one.state().is_none_or(|next| can_stop[next as usize]))
        };
        if states.iter().any(leads_out) {
            states.iter().for_each(|&state| can_stop[state as usize] = true);
        } else {
            stuck.extend(states.last());
        }
    }
    stuck.into_iter().min()
}
