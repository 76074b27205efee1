//! Policy iteration: values the picks, lets each player take what is then best, and goes on until neither
//! can gain. Each strategy on the way is valued exactly, so the last one is proved to be the best.

use super::{Solver, Unsolved};
use crate::kinds::game::graph::Lists;
use crate::theory::PastBudget;

/// A smaller gain, as a share of the worth, is rounding.
const LEAST_GAIN: f64 = 1e-14;
/// Both players change their picks at once in so many rounds. That is quickest, but may go in circles.
const JOINT_ROUNDS: usize = 12;

impl Solver<'_> {
    /// `maximises` says for each state whether its chooser wants the highest worth.
    pub fn optimise(&mut self, components: &Lists<u32>, maximises: &[bool]) -> Result<(), Unsolved> {
        self.each_component(components, |solver, states| {
            for round in 0.. {
                solver.evaluate(states)?;
                // After that, one player moves only once the other has found the best reply, which must end.
                let has_changed = match round {
                    ..JOINT_ROUNDS => solver.improve(states, maximises, None)?,
                    _ => {
                        solver.improve(states, maximises, Some(false))?
                            || solver.improve(states, maximises, Some(true))?
                    }
                };
                if !has_changed {
                    break;
                }
            }
            Ok(())
        })
    }

    /// Of `only` the maximiser or the minimiser, or else of both. Says whether any pick changed.
    fn improve(
        &mut self,
        states: &[u32],
        maximises: &[bool],
        only: Option<bool>,
    ) -> Result<bool, PastBudget> {
        let Self { graph, budget, picks, values, .. } = self;
        let mut has_changed = false;
        for &state in
            states.iter().filter(|&&state| only.is_none_or(|only| only == maximises[state as usize]))
        {
            let (sign, mut value) = (if maximises[state as usize] { 1.0 } else { -1.0 }, 0.0);
            budget.spend(2 * graph.moves_from(state).len())?;
            for place in graph.situations_of(state) {
                let (situation, taken) = (&graph.situations[place], picks[place]);
                let worth = |pick: u16| values.worth(&graph.moves[situation.options.start + u32::from(pick)]);
                let mut best = worth(taken);
                for pick in (0..situation.options.len() as u16).filter(|&pick| pick != taken) {
                    let other = worth(pick);
                    if sign * (other - best) > LEAST_GAIN * best.abs().max(values.unit) {
                        (best, picks[place], has_changed) = (other, pick, true);
                    }
                }
                value += values.weights[situation.weight as usize].0 * best;
            }
            // The states that lead here then see the gain in this very round.
            if only.is_none() && has_changed {
                values.of_states[state as usize] = value;
            }
        }
        Ok(has_changed)
    }
}
