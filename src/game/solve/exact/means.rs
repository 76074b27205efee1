//! The endings and the means of a game that is too long to follow turn by turn.

use super::distributions::Exact;
use super::slips::MOST_TOO_LONG;
use crate::budget::{Budget, Halt};
use crate::game::rules::{Goal, Rules};
use crate::game::solve::chain::Source;
use crate::game::solve::graph::{Lists, Obstacle};
use crate::game::solve::solver::{Solver, Unsolved, components};
use crate::theory::Chance;

/// The most that the turns after `max_turns` may add to the mean.
const NEGLIGIBLE: f64 = 1e-15;
/// Each makes the bound on long plays tighter.
const ROUNDS: usize = 3;

/// The equations of a game with no limit on turns.
pub(crate) struct Unlimited<'s, 'a> {
    source: &'s Source<'a>,
    components: Lists<u32>,
    budget: &'s mut Budget,
}

impl<'s, 'a> Unlimited<'s, 'a> {
    pub fn new(source: &'s mut Source<'a>, budget: &'s mut Budget) -> Result<Self, Obstacle> {
        source.complete(budget)?;
        Ok(Self { components: components(source.graph()), source, budget })
    }

    /// Of each state. Each turn also adds the `bonus` of the state that it starts in, if that has any.
    pub fn values(&mut self, goal: Goal, bonus: &[f64]) -> Result<Vec<f64>, Obstacle> {
        let graph = self.source.graph();
        let picks = (0..graph.situations.len()).map(|situation| self.source.pick(situation)).collect();
        let mut solver = Solver::new(graph, goal, picks, self.budget);
        solver.values.bonus = bonus.to_vec();
        solver.evaluate_all(&self.components).map_err(|unsolved| match unsolved {
            Unsolved::Halt(halt) => halt,
            Unsolved::Endless { .. } => Halt::PastBudget,
        })?;
        Ok(solver.values.of_states)
    }

    /// It fails where `max_turns` could change a digit.
    pub fn exact(mut self, rules: &Rules) -> Result<Exact, Obstacle> {
        let turns = self.values(Goal::Turns, &[])?;
        // Each turn takes 1 off the mean turns to come, and so at least the share `1 / longest` of them.
        let mut left = Chance::new(1.0 - 1.0 / highest(&turns)).pow(rules.max_turns.into()) * turns[0];
        if !rules.sets_max_turns {
            if left.to_f64() > MOST_TOO_LONG {
                self.check_length(rules, turns.clone())?;
            }
            left = Chance::ZERO;
        } else if left.to_f64() > NEGLIGIBLE {
            return Err(Obstacle::PAST_BUDGET);
        }
        let mean_scores = (0..rules.scores.len()).map(|score| Ok(self.values(Goal::Score(score), &[])?[0]));
        let mean_scores = mean_scores.collect::<Result<_, Obstacle>>()?;
        let chances =
            (0..rules.unfinished()).map(|ending| Ok(Chance::new(self.values(Goal::Ending(ending), &[])?[0])));
        let endings = Exact::endings(chances.chain([Ok(left)]).collect::<Result<_, Obstacle>>()?);
        Ok(Exact {
            endings,
            left,
            mean_turns: turns[0],
            mean_scores,
            turns: None,
            scores: vec![None; rules.scores.len()],
            joint: None,
            late_share: 0.0,
        })
    }

    /// A turn takes `1 + bonus` off the values to come, and so at most the largest share that this is of any.
    /// What must be left of them at the limit gives a least chance of the plays that are still going.
    fn check_length(&mut self, rules: &Rules, mut bonus: Vec<f64>) -> Result<(), Obstacle> {
        let mut least: f64 = 0.0;
        for _ in 0..ROUNDS {
            let values = self.values(Goal::Turns, &bonus)?;
            let shares =
                Vec::from_iter(bonus.iter().zip(&values).map(|(bonus, value)| (1.0 + bonus) / value));
            let left = Chance::new((1.0 - highest(&shares)).max(0.0)).pow(rules.max_turns.into()) * values[0];
            least = least.max(left.to_f64() / highest(&values));
            bonus = values;
        }
        if least > MOST_TOO_LONG { Err(Obstacle::TooLong(least)) } else { Ok(()) }
    }
}

fn highest(values: &[f64]) -> f64 {
    values.iter().copied().fold(0.0, f64::max)
}
