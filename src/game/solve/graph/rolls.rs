//! All the rolls that a turn can bring in a state, as far as the rules can tell them apart.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::{ListSet, Obstacle};
use crate::budget::Budget;
use crate::game::rules::Questions;
use crate::game::rules::{Breakdown, Rule, Rules, state_in};
use crate::language::Evaluator;
use crate::language::tree::{Number, Part, Pool, PoolForm, bag};
use crate::theory::{self, Cases, Chance, FAULT};

/// The most values that are remembered for other states, and that the rolls of one state may hold.
const MOST_VALUES: usize = 2_000_000;
/// What it costs to keep one way for the dice to fall.
const KEEP_COST: usize = 150;
/// The most that the solver may take for one state, before the cases are counted instead.
const SOLVER_SHARE: u64 = 300_000_000;

pub(super) struct Rolls<'a> {
    rules: &'a Rules,
    /// What is asked, and the rules in terms of the answers.
    questions: Option<(Vec<Number>, Rc<[Rule]>)>,
    cases: Cases,
    needs_order: bool,
    /// All that the outcomes depend on. Mostly there is nothing.
    inputs: Vec<Input>,
    /// The values of the inputs for which the outcomes are `known`.
    keys: ListSet,
    known: Vec<Rc<Outcomes>>,
    values_known: usize,
    key: Vec<i64>,
}

/// A part of the roll that the state settles. States in which all of these agree share their rolls.
enum Input {
    /// Values above the cap are all one to the roll, as in `first(3d6, armies)`.
    Number(Number, i64),
    Bag(usize),
}

/// Of the names before the choice, if there is one.
pub(super) struct Outcomes {
    /// The named values of each, and its chance.
    pub rows: Vec<(Vec<Vec<i64>>, Chance)>,
    /// With a choice, each row's place among all that choosers see.
    pub seen: Vec<u32>,
    /// Where the values answer the [`Questions`], the rules in those terms.
    pub rules: Option<Rc<[Rule]>>,
}

/// As [`super::Graph::seen`] holds them.
pub(crate) fn flattened(values: &[Vec<i64>]) -> Vec<i64> {
    values.iter().flat_map(|dice| [dice.len() as i64].into_iter().chain(dice.iter().copied())).collect()
}

/// The values of the names before any choice, each in ascending order unless that is needed.
pub(crate) fn bound_values(evaluator: &Evaluator, rules: &Rules, needs_order: bool) -> Vec<Vec<i64>> {
    let mut values = vec![Vec::new(); rules.seen()];
    rules.named(rules.seen()).for_each(|binding| values[binding] = evaluator.bound(binding).to_vec());
    values.iter_mut().filter(|_| !needs_order).for_each(|dice| dice.sort_unstable());
    values
}

impl<'a> Rolls<'a> {
    pub fn new(rules: &'a Rules) -> Self {
        let questions = Questions::of(rules).map(|Questions { asked, rules }| (asked, rules.into()));
        let (parts, mut inputs) = (rules.parts_of_roll().take(rules.seen()), Vec::new());
        let asked = questions.iter().flat_map(|(asked, _)| asked).map(Part::Number);
        parts.clone().chain(asked).for_each(|part| find_inputs(part, i64::MAX, &mut inputs));
        let (keys, known, values_known, key) = Default::default();
        Self {
            rules,
            cases: Cases::new(parts, rules.needs_order()),
            needs_order: rules.needs_order_of_names(),
            questions,
            inputs,
            keys,
            known,
            values_known,
            key,
        }
    }

    pub fn outcomes(
        &mut self,
        evaluator: &mut Evaluator,
        state: &[i64],
        seen: &mut ListSet,
        budget: &mut Budget,
    ) -> Result<Rc<Outcomes>, Obstacle> {
        self.key.clear();
        for input in &self.inputs {
            match input {
                Input::Number(number, cap) => {
                    self.key.push(evaluator.number(number, state).map_or(FAULT, |value| value.min(*cap)))
                }
                Input::Bag(place) => {
                    self.key.extend(bag(state, *place).as_flattened().iter().chain([&FAULT]))
                }
            }
        }
        if let Some(known) = self.keys.find(&self.key) {
            return Ok(Rc::clone(&self.known[known as usize]));
        }
        let mut outcomes = match self.answers(state, budget)? {
            Some(outcomes) => outcomes,
            None => self.count_cases(evaluator, state, budget)?,
        };
        if self.rules.choosing.is_some() {
            outcomes.seen = outcomes.rows.iter().map(|(values, _)| seen.id_of(&flattened(values))).collect();
        }
        if self.values_known > MOST_VALUES {
            (self.keys, self.known, self.values_known) = Default::default();
        }
        self.values_known +=
            self.key.len() + outcomes.rows.iter().map(|(values, _)| 1 + values.len()).sum::<usize>();
        self.keys.id_of(&self.key);
        let outcomes = Rc::new(outcomes);
        self.known.push(Rc::clone(&outcomes));
        Ok(outcomes)
    }

    /// None where the solver gives up, or an answer can't be worked out, as only the rules can tell whether they need it.
    fn answers(&mut self, state: &[i64], budget: &mut Budget) -> Result<Option<Outcomes>, Obstacle> {
        let Some((asked, rules)) = &self.questions else { return Ok(None) };
        let share = if self.cases.most <= MOST_VALUES as u64 { SOLVER_SHARE } else { u64::MAX };
        let solve = |own: &mut Budget| theory::joint(&self.rules.roll, &Vec::from_iter(asked), state, own);
        let rows = budget.part(share, solve)?;
        let is_sound = |rows: &Vec<(Vec<i64>, _)>| {
            rows.len() * asked.len() <= MOST_VALUES
                && rows.iter().all(|(answers, _)| !answers.contains(&FAULT))
        };
        let Some(rows) = rows.ok().filter(is_sound) else { return Ok(None) };
        let rows = rows
            .into_iter()
            .map(|(answers, chance)| (answers.into_iter().map(|one| vec![one]).collect(), chance));
        Ok(Some(Outcomes { rows: rows.collect(), seen: Vec::new(), rules: Some(Rc::clone(rules)) }))
    }

    fn count_cases(
        &mut self,
        evaluator: &mut Evaluator,
        state: &[i64],
        budget: &mut Budget,
    ) -> Result<Outcomes, Obstacle> {
        budget.check(self.cases.least_operations())?;
        let (roll, mut rows) = (&self.rules.roll[..self.rules.seen()], BTreeMap::<_, Chance>::new());
        let (least, work_before) = (self.cases.least, evaluator.work);
        let bind = |evaluator: &mut Evaluator, cases: &mut Cases| evaluator.bind(roll, cases, state);
        self.cases.for_each((evaluator, budget), bind, |evaluator, bound, chance, budget| {
            bound.map_err(Breakdown::Roll)?;
            if rows.is_empty() {
                // Each case goes through the same bags.
                budget.check(least.saturating_mul(evaluator.work - work_before))?;
            }
            budget.spend(KEEP_COST * self.rules.named(roll.len()).count())?;
            *rows.entry(bound_values(evaluator, self.rules, self.needs_order)).or_default() += chance;
            if rows.len() * roll.len() > MOST_VALUES { Err(Obstacle::PAST_BUDGET) } else { Ok(()) }
        })?;
        Ok(Outcomes { rows: rows.into_iter().collect(), seen: Vec::new(), rules: None })
    }
}

/// Adds the largest parts that read the state and nothing else.
fn find_inputs(part: Part, cap: i64, inputs: &mut Vec<Input>) {
    let is_settled = part.places() == 0 && part.outer_names().next().is_none();
    match part {
        _ if state_in(part).next().is_none() => {}
        Part::Number(number) if is_settled => inputs.push(Input::Number(number.clone(), cap)),
        Part::Pool(&Pool { form: PoolForm::State(place), .. }) => inputs.push(Input::Bag(place)),
        Part::Pool(Pool {
            form:
                PoolForm::First(pool, count) | PoolForm::Highest(pool, count) | PoolForm::Lowest(pool, count),
            ..
        }) => {
            find_inputs(Part::Pool(pool), i64::MAX, inputs);
            find_inputs(Part::Number(count), *pool.sizes.end() as i64, inputs);
        }
        _ => part.parts().into_iter().for_each(|inner| find_inputs(inner, i64::MAX, inputs)),
    }
}
