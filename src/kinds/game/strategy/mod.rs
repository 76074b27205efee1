//! The best way to make a game's choices. It is part of what a seed gives, so docs/specification.md defines it.

mod advice;
mod decisions;
mod map;
mod table;

pub(super) use decisions::Decisions;

use super::graph::{Counters, Explorer, Graph, Obstacle, bound_values, flattened};
use super::rules::{Breakdown, Choosing, Rules};
use super::solver::{Goal, Solver, Unsolved, Values, components};
use super::texts::{Fault, Part};
use crate::document::number;
use crate::language::{Evaluator, Options};
use crate::phrases::{grouped, shortened};
use crate::theory::Budget;

/// In operations: about a minute.
pub(super) const BUDGET: u64 = 30_000_000_000;
const MOST_STATES: u32 = 5_000_000;
/// An option is as good as the best if it is this close to it, as a share of its worth.
const TOLERANCE: f64 = 1e-9;

#[derive(Debug)]
pub(super) struct Strategy {
    pub graph: Graph,
    /// For each situation, the option that is taken, from 0.
    pub picks: Vec<u16>,
    values: Values,
    /// For each state, whether its chooser wants the highest worth.
    maximises: Vec<bool>,
    needs_order: bool,
    /// Worths are this many times what people are shown, as a score may be a decimal.
    scale: f64,
}

impl Strategy {
    /// The error says why the game can't be played.
    pub fn of(rules: &Rules, choosing: &Choosing, budget: &mut Budget) -> Result<Self, Fault> {
        let mut explorer = Explorer::new(rules, Counters::of(rules), MOST_STATES);
        let (explored, graph) = (explorer.explore_all(budget), explorer.graph);
        let refusal = |obstacle| refusal(obstacle, rules, &graph);
        explored.map_err(refusal)?;

        let mut evaluator = Evaluator::default();
        let maximises = (0..graph.states.len()).map(|state| {
            let is_opponent =
                choosing.opponent.as_ref().map_or(Ok(0), |test| evaluator.number(test, &graph.state(state)));
            Ok(choosing.maximises == (is_opponent.map_err(Breakdown::Opponent)? == 0))
        });
        let maximises = maximises.collect::<Result<Vec<_>, _>>().map_err(refusal)?;
        let mut solver = Solver::new(&graph, choosing.goal, vec![0; graph.situations.len()], budget);
        solver.optimise(&components(&graph), &maximises).map_err(|unsolved| match unsolved {
            Unsolved::PastBudget => refusal(Obstacle::PastBudget),
            Unsolved::Endless { state, situation, option } => {
                let words = graph.in_words(rules, state, Some(graph.situations[situation].seen));
                let choice = shortened(&option_names(rules, &graph, state, situation)[option as usize]);
                Part::Rules.fault(format!(
                    "a game with a choice must end however it is played, but this one can go on for ever, as by \
                     choosing `{choice}` {words}; count its rounds in the state, and end it after the last{}",
                    of_max_turns(rules)
                ))
            }
        })?;

        let scale = if choosing.goal == Goal::Score { rules.outcome_type.denominator() as f64 } else { 1.0 };
        let (values, picks, needs_order) = (solver.values, Vec::new(), rules.needs_order_of_names());
        let mut strategy = Self { graph, picks, values, maximises, needs_order, scale };
        let mut picks = vec![0; strategy.graph.situations.len()];
        for state in 0..strategy.graph.states.len() {
            for situation in strategy.graph.situations_of(state) {
                picks[situation] = strategy.first_best(state, situation, choosing.goal, None) as u16;
            }
        }
        strategy.picks = picks;
        Ok(strategy)
    }

    /// The chance or the mean that best play achieves.
    pub fn value(&self) -> f64 {
        self.values.of_states[0] / self.scale
    }

    /// The option to take, where `evaluator` holds the names before the choice.
    pub fn pick(&self, rules: &Rules, state: &[i64], evaluator: &Evaluator) -> usize {
        let seen = bound_values(evaluator, rules.seen(), self.needs_order);
        let (_, situation) =
            self.find(rules, state.to_vec(), &seen).expect("the graph holds all that a play can reach");
        self.picks[situation].into()
    }

    /// Gives the state and the situation.
    fn find(&self, rules: &Rules, mut state: Vec<i64>, seen: &[Vec<i64>]) -> Option<(u32, usize)> {
        let graph = &self.graph;
        graph.counters.0.iter().for_each(|&(place, _)| state[place] = rules.start[place]);
        let (state, seen) = (graph.states.find(&state)?, graph.seen.find(&flattened(seen))?);
        Some((state, graph.situations_of(state).find(|&situation| graph.situations[situation].seen == seen)?))
    }

    /// Of each option of a situation.
    fn worths(&self, situation: usize) -> impl Iterator<Item = f64> + Clone {
        self.graph.situations[situation]
            .options
            .clone()
            .map(|option| self.values.worth(&self.graph.moves[option]) / self.scale)
    }

    /// The first option that is as good as the best, of all but the one `left_out`.
    fn first_best(&self, state: u32, situation: usize, goal: Goal, left_out: Option<usize>) -> usize {
        if self.graph.situations[situation].options.len() == 1 {
            return 0;
        }
        let sign = if self.maximises[state as usize] { 1.0 } else { -1.0 };
        let mut worths = self
            .worths(situation)
            .map(|worth| sign * worth)
            .enumerate()
            .filter(|&(option, _)| Some(option) != left_out);
        let best = worths.clone().map(|(_, worth)| worth).fold(f64::NEG_INFINITY, f64::max);
        let tolerance = TOLERANCE * if let Goal::Ending(_) = goal { best.abs() } else { best.abs().max(1.0) };
        worths.find(|&(_, worth)| worth >= best - tolerance).map_or(0, |(option, _)| option)
    }
}

/// As people read them.
fn option_names(rules: &Rules, graph: &Graph, state: u32, situation: usize) -> Vec<String> {
    let choice = &rules.choosing.as_ref().expect("only such games have a strategy").choice;
    let (values, mut evaluator, mut options) = (
        graph.values(rules, state, Some(graph.situations[situation].seen)),
        Evaluator::default(),
        Options::default(),
    );
    evaluator.set_bound(values[values.len() - choice.binding..].iter().map(Vec::as_slice));
    options.list(choice, &mut evaluator, &graph.state(state)).expect("they have been listed before");
    (0..options.count())
        .map(|option| rules.show(rules.roll_types[choice.binding], options.get(option)))
        .collect()
}

fn refusal(obstacle: Obstacle, rules: &Rules, graph: &Graph) -> Fault {
    let cause = "the best strategy can't be found, as";
    match obstacle {
        Obstacle::Breaks(breakdown) => {
            breakdown.part().fault(format!("{cause} {obstacle}; guard it with `if` or `when`"))
        }
        Obstacle::TooManyStates | Obstacle::PastBudget => {
            let (reached, most) = (grouped(graph.states.len()), grouped(MOST_STATES));
            let limit = format!(
                "{reached} states were reached; the limits are {most} states and about a minute's work"
            );
            Part::Rules.fault(format!("{cause} the game is too large ({limit}){}", graph.widest(rules)))
        }
        Obstacle::NoOption(_) => Part::Roll.fault(format!("{cause} {obstacle}{}", of_max_turns(rules))),
        _ => Part::Roll.fault(format!("{cause} {obstacle}")),
    }
}

/// For a plan that counts on it to end the game.
fn of_max_turns(rules: &Rules) -> &'static str {
    if rules.sets_max_turns {
        "; a strategy takes no account of `max_turns`, so a rule must end the game"
    } else {
        ""
    }
}

impl Choosing {
    /// Such as `the chance of win`.
    pub fn goal_in_words(&self, rules: &Rules) -> String {
        match self.goal {
            Goal::Ending(ending) => format!("the chance of {}", rules.endings[ending]),
            Goal::Score => "the mean score".to_owned(),
            Goal::Turns => "the mean number of turns".to_owned(),
        }
    }

    pub fn show_worth(&self, worth: f64) -> String {
        match self.goal {
            Goal::Ending(_) => {
                format!("{}%", number::trimmed(100.0 * worth, number::decimals_for(100.0 * worth, 8)))
            }
            _ => number::trimmed(worth, number::decimals_for(worth.abs().max(1.0), 8)),
        }
    }
}
