//! Best play where `max_turns` can cut a play short, by backward induction over the turns that are left.

use super::{Stage, Strategy, TOLERANCE};
use crate::budget::{Budget, Halt};
use crate::game::rules::Referee;
use crate::game::rules::{Goal, Rules, score_as_float};
use crate::game::solve::graph::{Lists, Obstacle};
use crate::game::solve::solver::{Solver, components};
use crate::theory::Chance;

/// Of all the stages together.
const MOST_BYTES: usize = 500_000_000;
/// One more turn changes nothing once it changes no value by this share.
const SETTLED: f64 = 1e-15;
/// Two ways to work out one value may differ by this share.
const ROUNDING: f64 = 1e-12;
/// Plays are followed until less than this is left.
const NEGLIGIBLE: f64 = 1e-30;
/// The least chance of a state that is reached, so that it never rounds to 0.
const FAINTEST: f64 = 1e-200;

impl Strategy {
    /// Whether the limit changes no option's worth, by as much as the tolerance on average in any turn of
    /// `unlimited`, which is best play with no limit.
    pub(super) fn is_far_off(
        &self,
        rules: &Rules,
        unlimited: &Stage,
        budget: &mut Budget,
    ) -> Result<bool, Halt> {
        let components = components(&self.graph);
        if self.longest_play(&components) <= rules.max_turns {
            return Ok(true);
        }
        let (best, max_turns) = (&unlimited.after, rules.max_turns as usize);
        let bound = TOLERANCE * if best[0] == 0.0 { 1.0 } else { self.size_of(best[0]) };
        let error = |values: &[f64]| {
            let errors = values.iter().zip(best).map(|(value, &best)| ((value - best).abs(), best));
            let real = errors.filter(|&(error, best)| error > ROUNDING * self.size_of(best));
            real.fold(0.0, |most, (error, _)| error.max(most))
        };
        let mut values = self.last_values(rules);
        values.iter_mut().filter(|value| value.is_nan()).for_each(|value| *value = 0.0);
        // A side gains by the limit only in plays that it can draw out so long, against the other's best play.
        let mut is_too_far_for = |sign: f64| -> Result<bool, Halt> {
            let gain = values.iter().zip(best).map(|(last, best)| sign * (last - best)).fold(0.0, f64::max);
            if gain == 0.0 {
                return Ok(true);
            }
            // Each turn takes at least the share `1 / turns` off the mean turns to come.
            Ok(self.most_mean_turns(unlimited, sign, &components, budget)?.is_some_and(|turns| {
                Chance::new(1.0 - 1.0 / turns).pow(max_turns as u64 - 1).to_f64() * turns * turns * gain
                    <= bound
            }))
        };
        if is_too_far_for(1.0)? && is_too_far_for(-1.0)? {
            return Ok(true);
        }
        // By the turns that are left. They never grow.
        let mut errors = vec![error(&values)];
        while errors[errors.len() - 1] > bound {
            if errors.len() == max_turns {
                return Ok(false);
            }
            values = self.step_back(&values, self.graph.states.len(), budget)?;
            errors.push(error(&values));
        }
        let mut now = vec![1.0];
        for later_turns in (0..max_turns).rev() {
            let going: f64 = now.iter().sum();
            if going * errors[0] <= bound {
                break;
            } else if errors.get(later_turns).is_some_and(|error| going * error > bound) {
                return Ok(false);
            }
            now = self.step_forward(unlimited, &now, budget)?;
        }
        Ok(true)
    }

    /// Finds the stages and the value. `unlimited` is best play with no limit, if there is such a thing.
    pub(super) fn heed_limit(
        &mut self,
        rules: &Rules,
        unlimited: Option<&Stage>,
        budget: &mut Budget,
    ) -> Result<(), Obstacle> {
        let (mut after, mut bytes) = (self.last_values(rules), 0);
        for turns_left in 1..=rules.max_turns {
            let states = self.states_with(turns_left);
            let values = self.step_back(&after, states, budget)?;
            let is_settled = self.is_settled(&after, &values);
            let stage = self.stage_before(std::mem::replace(&mut after, values), states);
            bytes += size_of::<Stage>() + 16 * stage.after.len() + 2 * stage.picks.len();
            self.stages.push(stage);
            if bytes > MOST_BYTES {
                return Err(Obstacle::TooManyStates);
            } else if is_settled {
                break;
            }
        }
        self.value = after[0];

        let (mut now, mut changed) = (vec![1.0], 0.0);
        for place in (1..=rules.max_turns).rev().map(|left| left as usize - 1) {
            let place = place.min(self.stages.len() - 1);
            let visits = &mut self.stages[place].visits;
            visits.resize(visits.len().max(now.len()), 0.0);
            visits.iter_mut().zip(&now).for_each(|(visits, chance)| *visits += chance);
            now = self.step_forward(&self.stages[place], &now, budget)?;
            if now.iter().sum::<f64>() < NEGLIGIBLE {
                break;
            }
        }
        for (stage, unlimited) in self.stages.iter().flat_map(|stage| Some((stage, unlimited?))) {
            for (state, visits) in (0..).zip(&stage.visits).filter(|&(_, &visits)| visits > 0.0) {
                let others =
                    self.graph.situations_of(state).filter(|&one| stage.picks[one] != unlimited.picks[one]);
                changed += others.map(|situation| visits * self.chance_of(situation)).sum::<f64>();
            }
        }
        self.depends_on_turns_left = unlimited.is_none() || changed > NEGLIGIBLE;
        Ok(())
    }

    /// Works out one stage of a game whose limit was too far off for them to be kept.
    pub fn stage_with(&self, rules: &Rules, turns_left: u32) -> Result<Stage, Halt> {
        let (mut after, states) = (self.last_values(rules), self.graph.states.len());
        let mut budget = Budget::new(super::BUDGET);
        for _ in 1..turns_left {
            let values = self.step_back(&after, states, &mut budget)?;
            if self.is_settled(&std::mem::replace(&mut after, values), &after) {
                break;
            }
        }
        Ok(self.stage_before(after, states))
    }

    /// How many of the states, from the first, have been worked out for so many turns left.
    pub fn states_with(&self, turns_left: u32) -> u32 {
        if self.graph.is_complete() {
            self.graph.states.len()
        } else {
            self.within[self.within.len() - turns_left as usize]
        }
    }

    /// Of each state, to a play whose turns run out there. NaN where its score breaks down.
    fn last_values(&self, rules: &Rules) -> Vec<f64> {
        let mut referee = Referee::default();
        let value = |state| match self.goal {
            Goal::Score(score) => referee
                .finals(rules, &self.graph.state(state))
                .map_or(f64::NAN, |finals| score_as_float(finals[score], self.graph.are_real[score])),
            Goal::Ending(_) | Goal::Turns => 0.0,
        };
        (0..self.graph.states.len()).map(value).collect()
    }

    /// The values of the first so many `states`, with one more turn left than `after` has.
    fn step_back(&self, after: &[f64], states: u32, budget: &mut Budget) -> Result<Vec<f64>, Halt> {
        let value = |state| {
            budget.spend(2 * self.graph.moves_from(state).len())?;
            let sign = self.sign(state);
            let better = |best: f64, other: f64| {
                if sign * other > sign * best || other.is_nan() { other } else { best }
            };
            let best = |situation| self.worths(after, situation).reduce(better).unwrap_or_default();
            Ok(self
                .graph
                .situations_of(state)
                .map(|situation| self.chance_of(situation) * best(situation))
                .sum::<f64>())
        };
        (0..states).map(value).collect()
    }

    /// The chance of each state after one more turn.
    fn step_forward(&self, stage: &Stage, now: &[f64], budget: &mut Budget) -> Result<Vec<f64>, Halt> {
        let (mut next, mut operations) = (vec![0.0; stage.after.len()], stage.after.len());
        for (state, here) in (0..).zip(now).filter(|&(_, &here)| here > 0.0) {
            for situation in self.graph.situations_of(state) {
                let (moves, here) = (
                    self.graph.moves_of(situation, stage.picks[situation]),
                    here * self.chance_of(situation),
                );
                operations += 2 * moves.len();
                for (to, one) in moves.iter().filter_map(|one| Some((one.state()?, one))) {
                    next[to as usize] += (here * self.values.chance(one.weight)).max(FAINTEST);
                }
            }
        }
        budget.spend(operations).map(|()| next)
    }

    fn is_settled(&self, before: &[f64], values: &[f64]) -> bool {
        before
            .iter()
            .zip(values)
            .all(|(before, &value)| (value - before).abs() <= SETTLED * self.size_of(value))
    }

    fn size_of(&self, value: f64) -> f64 {
        value.abs().max(self.values.unit)
    }

    fn chance_of(&self, situation: usize) -> f64 {
        self.values.chance(self.graph.situations[situation].weight)
    }

    /// From any state, where only the side with this `sign` may leave `stage`. None where that is much work to find.
    fn most_mean_turns(
        &self,
        stage: &Stage,
        sign: f64,
        components: &Lists<u32>,
        budget: &mut Budget,
    ) -> Result<Option<f64>, Halt> {
        budget.part(2 * budget.spent(), |own| {
            let states = self.graph.states.len();
            let mut solver = Solver::new(&self.graph, Goal::Turns, stage.picks.clone(), own);
            solver.is_fixed = (0..states).map(|state| self.sign(state) != sign).collect();
            solver.optimise(components, &vec![true; states as usize]).ok()?;
            Some(solver.values.of_states.into_iter().fold(1.0, f64::max))
        })
    }

    /// In turns, whatever is chosen. `u32::MAX` where a state can come twice.
    fn longest_play(&self, components: &Lists<u32>) -> u32 {
        let mut longest = vec![u32::MAX; self.graph.states.len() as usize];
        for &state in (0..components.len()).flat_map(|component| &components[component]) {
            let next = self.graph.moves_from(state).iter().filter_map(|one| one.state());
            longest[state as usize] =
                next.map(|next| longest[next as usize]).max().unwrap_or(0).saturating_add(1);
        }
        longest[0]
    }
}
