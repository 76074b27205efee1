//! Rules that can hardly mean what they do.

use crate::game::rules::{Breakdown, Rule, Rules, state_in};
use crate::game::solve::graph::{Effect, Graph, Obstacle, Snapshot};
use crate::game::solve::solver::components;
use crate::language::tree::Part;

/// A game with no `max_turns` is refused where more of its plays pass the largest.
pub(super) const MOST_TOO_LONG: f64 = 1e-6;

#[derive(Debug, Clone)]
pub(crate) enum Slip {
    Breaks(Breakdown),
    /// The rule with this index never applies.
    Idle(usize, Idle),
    /// A `later` rule always undoes what a rule sets at this `index` of its `set`.
    Undone {
        rule: usize,
        index: usize,
        later: usize,
        is_plain: bool,
    },
    /// No rule can end a play once it is there. None for the start.
    Stuck(Option<Snapshot>),
    /// At least this share of the plays pass the largest `max_turns`.
    TooLong(f64),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Idle {
    Always,
    WithTheseParameters,
    WithinMaxTurns,
}

/// How far a game was looked into.
pub(super) struct Search<'a> {
    pub graph: &'a Graph,
    /// The states that were known after a quarter of the turns, if every play was followed to its last.
    pub early_states: Option<u32>,
    pub obstacle: Option<&'a Obstacle>,
}

impl Search<'_> {
    pub fn slips(&self, rules: &Rules) -> Vec<Slip> {
        if let Some(&Obstacle::Breaks(breakdown)) = self.obstacle {
            return vec![Slip::Breaks(breakdown)];
        }
        let of_rule = |rule| self.idle(rules, rule).into_iter().chain(self.undone_sets(rules, rule));
        (0..rules.list.len()).flat_map(of_rule).chain(self.long_plays(rules)).collect()
    }

    fn idle(&self, rules: &Rules, rule: usize) -> Option<Slip> {
        let idle = match (self.graph.is_complete(), rules.has_parameters) {
            _ if self.graph.usage.has_applied[rule] || rules.has_endless_rolls() => return None,
            (true, false) => Idle::Always,
            (true, true) => Idle::WithTheseParameters,
            _ => self.early_states.and(Some(Idle::WithinMaxTurns))?,
        };
        Some(Slip::Idle(rule, idle))
    }

    fn undone_sets(&self, rules: &Rules, rule: usize) -> impl Iterator<Item = Slip> {
        self.graph.usage.effects[rule].iter().enumerate().filter_map(move |(index, &(part, effect))| {
            let Effect::Undone(later) = effect else { return None };
            let asks = |rule: &Rule| {
                rule.when.iter().flat_map(|when| state_in(Part::Number(when))).any(|read| read == part)
            };
            let were_alternatives = asks(&rules.list[rule]) && asks(&rules.list[later]);
            // Otherwise the value serves within the turn, or is capped.
            let between = &rules.list[rule + 1..=later];
            let is_unused = !between.iter().flat_map(Rule::parts).flat_map(state_in).any(|read| read == part)
                && between.iter().all(|rule| rule.end.is_none());
            let is_plain = match self.graph.is_complete() {
                true => were_alternatives || is_unused && !rules.has_parameters,
                false => were_alternatives && self.obstacle != Some(&Obstacle::STOPPED),
            };
            Some(Slip::Undone { rule, index, later, is_plain })
        })
    }

    fn long_plays(&self, rules: &Rules) -> Option<Slip> {
        // A state that keeps growing is never done with. It is stuck if most of the turns lead nowhere.
        let (graph, early_states) = (self.graph, self.early_states.filter(|_| rules.choosing.is_none()));
        let overshot =
            || early_states.and_then(|early| stuck_state(graph, false).filter(|&state| state < early));
        match (rules.has_end().then(|| stuck_state(graph, true).or_else(overshot)).flatten(), self.obstacle) {
            (Some(state), _) => Some(Slip::Stuck((state > 0).then(|| graph.snapshot(rules, state, None)))),
            (_, Some(&Obstacle::TooLong(share))) if share > MOST_TOO_LONG => Some(Slip::TooLong(share)),
            _ => None,
        }
    }
}

/// The first state from which no stop can be reached.
pub(super) fn stuck_state(graph: &Graph, unexplored_may_stop: bool) -> Option<u32> {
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
