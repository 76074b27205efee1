//! Policy iteration: values the picks, lets each player take what is then best, and goes on until neither
//! can gain. Each strategy on the way is valued exactly, so the last one is proved to be the best.

use super::{Situation, Solver, Unsolved};
use crate::budget::Halt;
use crate::game::solve::graph::Lists;

/// A smaller gain, as a share of the worth, is rounding.
const LEAST_GAIN: f64 = 1e-14;
/// Both players change their picks at once in so many rounds. That is quickest, but may go in circles.
const JOINT_ROUNDS: usize = 12;

impl Solver<'_> {
    /// `maximises` says for each state whether its chooser wants the highest worth.
    pub fn optimise(&mut self, components: &Lists<u32>, maximises: &[bool]) -> Result<(), Unsolved> {
        self.each_component(components, |solver, states| {
            let is_free = |state: usize| solver.is_fixed.get(state) != Some(&true);
            let aim = |&state: &u32| is_free(state as usize).then(|| maximises[state as usize]);
            let (maximises, mut rounds) = (Vec::from_iter(states.iter().map(aim)), 0);
            loop {
                let mut values = solver.evaluate()?;
                let mut improve = |only| solver.improve(&mut values, &maximises, only);
                // After that, one player moves only once the other has found the best reply, which must end.
                let has_changed = match rounds {
                    ..JOINT_ROUNDS => improve(None)?,
                    _ => improve(Some(false))? || improve(Some(true))?,
                };
                if !has_changed {
                    return Ok(values);
                }
                rounds += 1;
            }
        })
    }

    /// Of `only` the maximiser or the minimiser, or else of both. Says whether any pick changed.
    fn improve(
        &mut self,
        values: &mut [f64],
        maximises: &[Option<bool>],
        only: Option<bool>,
    ) -> Result<bool, Halt> {
        let (component, mut has_changed) = (&self.component, false);
        self.budget.spend(2 * component.size())?;
        let free = (0..).zip(maximises).filter_map(|(state, own)| Some((state, (*own)?)));
        for (state, maximises) in free.filter(|&(_, own)| only.is_none_or(|only| only == own)) {
            let (sign, mut value) = (if maximises { 1.0 } else { -1.0 }, 0.0);
            for Situation { place, chance, options } in &component.situations[state] {
                let pick = &mut self.picks[*place as usize];
                let taken = options.start + u32::from(*pick);
                let mut best = component.worth(taken, values);
                for option in options.clone().filter(|&option| option != taken) {
                    let other = component.worth(option, values);
                    if sign * (other - best) > LEAST_GAIN * best.abs().max(self.values.unit) {
                        (best, *pick, has_changed) = (other, (option - options.start) as u16, true);
                    }
                }
                value += chance * best;
            }
            // The states that lead here then see the gain in this very round.
            if only.is_none() && has_changed {
                values[state as usize] = value;
            }
        }
        Ok(has_changed)
    }
}
