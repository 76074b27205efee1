//! The best way to make a game's choices. It is part of what a seed gives, so docs/specification.md defines it.

mod horizon;

use super::graph::{Counters, Explorer, GivenUp, Graph, Obstacle, bound_values, flattened};
use super::solver::{Solver, Unsolved, Values, components};
use crate::budget::{Budget, Halt};
use crate::game::rules::{Breakdown, Choosing, Goal, Rules};
use crate::language::{Evaluator, Options};
use crate::parallel;

/// A game's rules, with its strategy if it has a choice.
pub(crate) type Playable<'a> = (&'a Rules, Option<&'a Strategy>);

/// In operations: about a minute.
const BUDGET: u64 = 30_000_000_000;
pub(crate) const MOST_STATES: u32 = 5_000_000;
/// An option is as good as the best if it is this close to it, as a share of its worth.
const TOLERANCE: f64 = 1e-9;

#[derive(Debug)]
pub(crate) struct Strategy {
    pub graph: Graph,
    /// By the turns that are left, from 1. The last is for any more too, and the only one where the limit is far off.
    pub stages: Vec<Stage>,
    /// Whether it plays otherwise than best play with no limit on turns.
    pub depends_on_turns_left: bool,
    /// Where the graph stops at `max_turns`, how many states a play can come to within no turn, one, and so on.
    within: Vec<u32>,
    pub goal: Goal,
    /// Of the stops and the moves.
    values: Values,
    /// Of the start.
    value: f64,
    /// For each state, whether its chooser wants the highest worth.
    pub maximises: Vec<bool>,
    pub needs_order: bool,
    /// Worths are this many times what people are shown, as a score may be a decimal.
    pub scale: f64,
}

/// How to play with some number of turns left.
#[derive(Debug)]
pub(crate) struct Stage {
    /// For each situation, the option that is taken, from 0.
    pub picks: Vec<u16>,
    /// The value of each state once this turn is over.
    pub after: Vec<f64>,
    /// For each state, the mean number of turns that start there. It is empty where the limit is far off.
    pub visits: Vec<f64>,
}

impl Strategy {
    pub fn of(rules: &Rules, choosing: &Choosing) -> Result<Self, GivenUp> {
        let (budget, goal) = (&mut Budget::new(BUDGET), choosing.goal);
        let (graph, within) = explore(rules, budget)?;
        let mut strategy = Self {
            values: Values::new(&graph, goal),
            graph,
            stages: Vec::new(),
            depends_on_turns_left: false,
            within,
            goal,
            value: 0.0,
            maximises: Vec::new(),
            needs_order: rules.needs_order_of_names(),
            scale: if let Goal::Score(score) = goal {
                rules.scores[score].outcome_type.denominator() as f64
            } else {
                1.0
            },
        };
        strategy
            .solve(rules, choosing, budget)
            .map_err(|obstacle| strategy.graph.give_up(rules, obstacle))?;
        Ok(strategy)
    }

    fn solve(&mut self, rules: &Rules, choosing: &Choosing, budget: &mut Budget) -> Result<(), Obstacle> {
        let (graph, mut evaluator) = (&self.graph, Evaluator::default());
        for state in (0..graph.states.len()).take_while(|&state| graph.is_explored(state)) {
            let is_opponent =
                choosing.opponent.as_ref().map_or(Ok(0), |test| evaluator.number(test, &graph.state(state)));
            self.maximises.push(choosing.maximises == (is_opponent.map_err(Breakdown::Opponent)? == 0));
        }
        match self.without_limit(rules, budget)? {
            Some(only) if !rules.sets_max_turns || self.is_far_off(rules, &only, budget)? => {
                (self.value, self.stages) = (only.after[0], vec![only]);
            }
            unlimited => self.heed_limit(rules, unlimited.as_ref(), budget)?,
        }
        if self.value.is_nan() { Err(Obstacle::NoLastScore) } else { Ok(()) }
    }

    /// Best play with no limit on turns. None where the game needs its `max_turns`.
    fn without_limit(&self, rules: &Rules, budget: &mut Budget) -> Result<Option<Stage>, Obstacle> {
        let graph = &self.graph;
        if !graph.is_complete() {
            return Ok(None);
        }
        let mut solver = Solver::new(graph, self.goal, vec![0; graph.situations.len()], budget);
        match solver.optimise(&components(graph), &self.maximises) {
            Ok(()) => Ok(Some(self.stage_before(solver.values.of_states, graph.states.len()))),
            Err(Unsolved::Halt(halt)) if halt == Halt::Stopped || !rules.sets_max_turns => Err(halt.into()),
            Err(Unsolved::Endless { state, situation, option }) if !rules.sets_max_turns => {
                Err(Obstacle::EndlessChoice(
                    graph.snapshot(rules, state, Some(graph.situations[situation].seen)),
                    self.options(rules, state, situation).get(option as usize).to_vec(),
                ))
            }
            Err(_) => Ok(None),
        }
    }

    pub fn options(&self, rules: &Rules, state: u32, situation: usize) -> Options {
        let choice = &rules.choosing.as_ref().expect("only such games have a strategy").choice;
        let values = self.graph.values(rules, state, Some(self.graph.situations[situation].seen));
        let (mut evaluator, mut options) = (Evaluator::default(), Options::default());
        let named = &values[values.len() - rules.named(choice.binding).count()..];
        evaluator.set_bound(rules.with_unnamed(named).iter().map(Vec::as_slice));
        options.list(choice, &mut evaluator, &self.graph.state(state)).expect("they have been listed before");
        options
    }

    /// The chance or the mean that best play achieves.
    pub fn value(&self) -> f64 {
        self.value / self.scale
    }

    /// Whether the limit is near enough for the turns that are left to be part of a situation.
    pub fn has_stages(&self) -> bool {
        self.stages.iter().any(|stage| !stage.visits.is_empty())
    }

    pub fn place_of_stage(&self, turns_left: u32) -> usize {
        self.stages.len().min(turns_left as usize) - 1
    }

    /// The option to take, where `evaluator` holds the names before the choice.
    pub fn pick(&self, rules: &Rules, turns_left: u32, state: &[i64], evaluator: &Evaluator) -> usize {
        let seen = bound_values(evaluator, rules, self.needs_order);
        let (_, situation) =
            self.find(rules, state.to_vec(), &seen).expect("the graph holds all that a play can reach");
        self.stages[self.place_of_stage(turns_left)].picks[situation].into()
    }

    /// For the first so many `states`, of a turn after which the states have these values.
    fn stage_before(&self, after: Vec<f64>, states: u32) -> Stage {
        const PART: u32 = 1 << 14;
        let picks = parallel::map(&Vec::from_iter((0..states).step_by(PART as usize)), |&first| {
            let own = first..states.min(first + PART);
            let situations =
                own.flat_map(|state| self.graph.situations_of(state).map(move |one| (state, one)));
            Vec::from_iter(
                situations.map(|(state, situation)| self.first_best(&after, state, situation, None) as u16),
            )
        });
        Stage { picks: picks.concat(), after, visits: Vec::new() }
    }

    /// Gives the state and the situation.
    pub fn find(&self, rules: &Rules, mut state: Vec<i64>, seen: &[Vec<i64>]) -> Option<(u32, usize)> {
        let graph = &self.graph;
        graph.counters.places.iter().for_each(|&(place, _)| state[place] = rules.start[place]);
        let (state, seen) = (graph.states.find(&state)?, graph.seen.find(&flattened(seen))?);
        Some((state, graph.situations_of(state).find(|&situation| graph.situations[situation].seen == seen)?))
    }

    /// Of each option of a situation, before they are scaled.
    #[inline]
    pub fn worths(&self, after: &[f64], situation: usize) -> impl Iterator<Item = f64> + Clone {
        let options = self.graph.situations[situation].options.clone();
        options.map(move |option| self.values.worth(&self.graph.moves[option], after))
    }

    /// The same, as people are shown them.
    pub fn shown_worths(&self, after: &[f64], situation: usize) -> impl Iterator<Item = f64> + Clone {
        self.worths(after, situation).map(|worth| worth / self.scale)
    }

    /// What makes the worths such that the state's chooser wants the highest.
    pub fn sign(&self, state: u32) -> f64 {
        if self.maximises[state as usize] { 1.0 } else { -1.0 }
    }

    /// The first option that is as good as the best, of all but the one `left_out`.
    pub fn first_best(&self, after: &[f64], state: u32, situation: usize, left_out: Option<usize>) -> usize {
        if self.graph.situations[situation].options.len() == 1 {
            return 0;
        }
        let sign = self.sign(state);
        let mut worths = self
            .shown_worths(after, situation)
            .map(|worth| sign * worth)
            .enumerate()
            .filter(|&(option, _)| Some(option) != left_out);
        let best = worths.clone().map(|(_, worth)| worth).fold(f64::NEG_INFINITY, f64::max);
        let tolerance =
            TOLERANCE * if let Goal::Ending(_) = self.goal { best.abs() } else { best.abs().max(1.0) };
        worths.find(|&(_, worth)| worth >= best - tolerance).map_or(0, |(option, _)| option)
    }
}

/// With [`Strategy::within`].
fn explore(rules: &Rules, budget: &mut Budget) -> Result<(Graph, Vec<u32>), GivenUp> {
    let mut explorer = Explorer::new(rules, Counters::of(rules), MOST_STATES);
    let turns = if rules.sets_max_turns { rules.max_turns } else { u32::MAX };
    let within =
        explorer.explore_within(turns, budget).map_err(|obstacle| explorer.graph.give_up(rules, obstacle))?;
    if !explorer.graph.is_complete() {
        // Only the whole game can show that the limit is far off, but it may have no end of states.
        let most_states = (4 * explorer.graph.states.len() + 10_000).min(MOST_STATES);
        let mut whole = Explorer::new(rules, Counters::of(rules), most_states);
        let explored = budget.part(4 * budget.spent() + 50_000_000, |own| whole.explore_all(own));
        if explored.map_err(|halt| explorer.graph.give_up(rules, halt.into()))?.is_ok() {
            explorer = whole;
        }
    }
    Ok((explorer.graph, within))
}
