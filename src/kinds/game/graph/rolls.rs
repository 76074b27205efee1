//! All the rolls that a turn can bring in a state, as far as the rules can tell them apart.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::{ListSet, Obstacle};
use crate::kinds::game::questions::Questions;
use crate::kinds::game::rules::{Breakdown, Rule, Rules, state_in};
use crate::language::tree::{Number, Part, Pool, PoolForm};
use crate::language::{DiceList, Evaluator};
use crate::theory::{self, Budget, Chance, FAULT};

/// The most values that are remembered for other states, and that the rolls of one state may hold.
const MOST_VALUES: usize = 2_000_000;
/// What it costs to try one roll, for each of its dice and parts.
const TRY_COST: usize = 12;

pub(super) struct Rolls<'a> {
    rules: &'a Rules,
    questions: Option<Questions>,
    /// All that the outcomes depend on. Mostly there is nothing.
    inputs: Vec<Input>,
    /// The values of the inputs for which the outcomes are `known`.
    keys: ListSet,
    known: Vec<Rc<Outcomes>>,
    values_known: usize,
    key: Vec<i64>,
}

/// A part of the roll that the state settles. States in which all of these agree share their rolls.
struct Input {
    number: Number,
    /// Higher values are all one to the roll, as in `first(3d6, armies)`.
    cap: i64,
}

pub(super) struct Outcomes {
    /// The named values of each, and its chance.
    pub rows: Vec<(Vec<Vec<i64>>, Chance)>,
    /// Whether the values answer the [`Questions`], or are the roll's own.
    are_answers: bool,
}

impl<'a> Rolls<'a> {
    pub fn new(rules: &'a Rules) -> Self {
        let (questions, mut inputs) = (Questions::of(rules), Vec::new());
        let asked = questions.iter().flat_map(|questions| &questions.asked).map(Part::Number);
        rules.parts_of_roll().chain(asked).for_each(|part| find_inputs(part, i64::MAX, &mut inputs));
        let (keys, known, values_known, key) = Default::default();
        Self { rules, questions, inputs, keys, known, values_known, key }
    }

    pub fn outcomes(
        &mut self,
        evaluator: &mut Evaluator,
        state: &[i64],
        budget: &mut Budget,
    ) -> Result<Rc<Outcomes>, Obstacle> {
        self.key.clear();
        for Input { number, cap } in &self.inputs {
            self.key.push(evaluator.number(number, state).map_or(FAULT, |value| value.min(*cap)));
        }
        if let Some(known) = self.keys.find(&self.key) {
            return Ok(Rc::clone(&self.known[known as usize]));
        }
        let outcomes = Rc::new(match self.answers(state, budget)? {
            Some(outcomes) => outcomes,
            None => self.try_every_roll(state, budget)?,
        });
        if self.values_known > MOST_VALUES {
            (self.keys, self.known, self.values_known) = Default::default();
        }
        self.values_known += outcomes.rows.iter().map(|(values, _)| 1 + values.len()).sum::<usize>();
        self.keys.id_of(&self.key);
        self.known.push(Rc::clone(&outcomes));
        Ok(outcomes)
    }

    /// In the terms of these outcomes' values.
    pub fn rules_for(&self, outcomes: &Outcomes) -> &[Rule] {
        self.questions
            .as_ref()
            .filter(|_| outcomes.are_answers)
            .map_or(&self.rules.list, |asked| &asked.rules)
    }

    /// None where an answer can't be worked out, as only the rules can tell whether they need it.
    fn answers(&self, state: &[i64], budget: &mut Budget) -> Result<Option<Outcomes>, Obstacle> {
        let Some(questions) = &self.questions else { return Ok(None) };
        let rows = theory::joint(&self.rules.roll, &Vec::from_iter(&questions.asked), state, budget)?;
        if rows.len() * questions.asked.len() > MOST_VALUES {
            return Err(Obstacle::PastBudget);
        }
        let has_fault = rows.iter().any(|(answers, _)| answers.contains(&FAULT));
        let rows = rows
            .into_iter()
            .map(|(answers, chance)| (answers.into_iter().map(|one| vec![one]).collect(), chance));
        Ok((!has_fault).then(|| Outcomes { rows: rows.collect(), are_answers: true }))
    }

    fn try_every_roll(&self, state: &[i64], budget: &mut Budget) -> Result<Outcomes, Obstacle> {
        let roll = &self.rules.roll;
        let dice = DiceList::of(roll);
        let rolls = dice.every_roll(MOST_VALUES / roll.len()).ok_or(Obstacle::PastBudget)?;
        let count = rolls.len();
        budget.spend(count * (dice.sides().len() + self.rules.size_of_roll()) * TRY_COST)?;

        let (mut ways, mut evaluator) = (BTreeMap::<_, u32>::new(), Evaluator::default());
        for draws in rolls {
            evaluator.bind(roll, &draws, state).map_err(Breakdown::Roll)?;
            *ways
                .entry(Vec::from_iter((0..roll.len()).map(|place| evaluator.bound(place).to_vec())))
                .or_default() += 1;
        }
        let rows =
            ways.into_iter().map(|(values, ways)| (values, Chance::new(f64::from(ways) / count as f64)));
        Ok(Outcomes { rows: rows.collect(), are_answers: false })
    }
}

/// Adds the largest parts that read the state and nothing else.
fn find_inputs(part: Part, cap: i64, inputs: &mut Vec<Input>) {
    let is_settled = part.places() == 0 && part.descendants().all(|inner| inner.named().is_none());
    match part {
        _ if state_in(part).next().is_none() => {}
        Part::Number(number) if is_settled => inputs.push(Input { number: number.clone(), cap }),
        Part::Pool(Pool {
            form: PoolForm::First(pool, count) | PoolForm::Highest(pool, count) | PoolForm::Lowest(pool, count),
            ..
        }) => {
            find_inputs(Part::Pool(pool), i64::MAX, inputs);
            find_inputs(Part::Number(count), *pool.sizes.end() as i64, inputs);
        }
        _ => part.parts().into_iter().for_each(|inner| find_inputs(inner, i64::MAX, inputs)),
    }
}
