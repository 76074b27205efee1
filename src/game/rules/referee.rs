//! What one turn does to a state.

use super::{Breakdown, Rule, Rules, Stop};
use crate::combinations::Combination;
use crate::language::tree::Value;
use crate::language::{Draws, Evaluator, Fault, Options};

/// Keep it from turn to turn, as it then allocates nothing.
#[derive(Default)]
pub(crate) struct Referee {
    /// It holds the turn's roll.
    pub evaluator: Evaluator,
    pub options: Options,
    /// What a rule sets: a number, or a bag as a state holds it.
    values: Vec<i64>,
}

impl Referee {
    /// Rolls, chooses and applies the rules. Gives the ending, if there is one. `pick` takes an option.
    pub fn take_turn(
        &mut self,
        rules: &Rules,
        pick: impl FnOnce(&[i64], &Evaluator) -> usize,
        mut draws: impl Draws,
        state: &mut Vec<i64>,
        watch: impl FnMut(usize, &[i64]),
    ) -> Result<Option<usize>, Breakdown> {
        let Self { evaluator, options, .. } = self;
        evaluator.bind(&rules.roll[..rules.seen()], &mut draws, state).map_err(Breakdown::Roll)?;
        if let Some(choosing) = &rules.choosing {
            options.list(&choosing.choice, evaluator, state).map_err(Breakdown::Roll)?;
            let pick = if options.count() > 1 { pick(state, evaluator) } else { 0 };
            evaluator.push_bound(options.get(pick));
            evaluator.bind_rest(&rules.roll, draws, state).map_err(Breakdown::Roll)?;
        }
        self.apply(&rules.list, &rules.bags, state, watch)
    }

    /// Gives the ending, if there is one. `watch` is told of each rule that applies, and the state after it.
    pub fn apply(
        &mut self,
        rules: &[Rule],
        bags: &[usize],
        state: &mut Vec<i64>,
        mut watch: impl FnMut(usize, &[i64]),
    ) -> Result<Option<usize>, Breakdown> {
        for (place, rule) in rules.iter().enumerate() {
            if self.apply_one(rule, bags, state).map_err(|fault| Breakdown::Rule(place, fault))? {
                watch(place, state);
                if rule.end.is_some() {
                    return Ok(rule.end);
                }
            }
        }
        Ok(None)
    }

    /// Says whether it applied.
    #[inline(always)]
    fn apply_one(&mut self, rule: &Rule, bags: &[usize], state: &mut Vec<i64>) -> Result<bool, Fault> {
        let Self { evaluator, values, .. } = self;
        if let Some(when) = &rule.when
            && evaluator.number(when, state)? == 0
        {
            return Ok(false);
        }
        values.clear();
        for (_, value) in &rule.set {
            match value {
                Value::Number(number) => values.push(evaluator.number(number, state)?),
                Value::Pool(pool) => evaluator.bag(pool, state, values)?,
            }
        }
        let mut values = &values[..];
        for (part, value) in &rule.set {
            if let Value::Number(_) = value {
                state[*part] = *values.split_off_first().expect("each has a value");
                continue;
            }
            let (start, bag) = (
                state[*part] as usize,
                values.split_off(..=2 * values[0] as usize).expect("each has a value"),
            );
            let growth = 2 * (bag[0] - state[start]);
            let (end, length) = (start + 1 + 2 * state[start] as usize, state.len());
            state.resize(length + growth.max(0) as usize, 0);
            state.copy_within(end..length, start + bag.len());
            state.truncate(length.wrapping_add_signed(growth as isize));
            state[start..][..bag.len()].copy_from_slice(bag);
            bags.iter().filter(|&later| later > part).for_each(|&later| state[later] += growth);
        }
        Ok(true)
    }

    /// Of a play that stops in this state.
    pub fn stop(&mut self, rules: &Rules, ending: usize, state: &[i64]) -> Result<Stop, Breakdown> {
        if ending == rules.unfinished() && !rules.sets_max_turns {
            return Err(Breakdown::NoEnd);
        }
        Ok(Stop { ending, finals: self.finals(rules, state)? })
    }

    /// The value of each of [`Rules::finals`].
    pub fn finals(&mut self, rules: &Rules, state: &[i64]) -> Result<Combination, Breakdown> {
        rules
            .finals
            .iter()
            .map(|number| self.evaluator.number(number, state).map_err(Breakdown::Score))
            .collect()
    }
}
