//! What a tree gives for some draws. This defines the language: the vector path and theory must agree.

mod bags;
mod choices;
mod draws;
mod pools;

use std::ops::Range;

pub(crate) use self::choices::{MAX_OPTIONS, Options};
pub(crate) use self::draws::{Draws, StreamDraws};
use super::tree::{
    Binding, Local, MAX_VALUE, Number, NumberForm, Operator, Part, Pool, PoolForm, Question, Test, Tree,
    Value, floor_divide, holds,
};
use crate::combinations::Combination;
use crate::real::{RealOperation, Sampler, finite, float};
use crate::stream::Further;
use crate::wheel::Pocket;

/// Only what depends on a game's state, or on a real, can have one.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Fault {
    #[error("a value is past the limit of 10^15")]
    TooLarge,
    #[error("a number is divided by 0")]
    DivisionByZero,
    #[error("a die has more than the limit of 1,000,000 sides")]
    TooManySides,
    #[error("a bag has more than the limit of 1,000,000 dice, or of 10,000 different ones")]
    BagTooLarge,
    #[error("a card is used, but there was none left to draw")]
    NothingDrawn,
    #[error("a value is undefined or infinite")]
    Undefined,
    #[error("`{}` {}", .0.name(), .0.rule())]
    BadArgument(Sampler),
}

/// Holds the values of bindings. Once it has been used, it allocates nothing.
#[derive(Debug, Clone, Default)]
pub(crate) struct Evaluator {
    /// The bound values, and above them the pools that are being worked on.
    stack: Vec<i64>,
    /// Where on the stack each bound value is.
    bound: Vec<Range<usize>>,
    /// The positions that a `draw` has taken so far, in ascending order.
    taken: Vec<usize>,
    /// The bags that are being worked on, and room to join two.
    counts: Vec<[i64; 2]>,
    merged: Vec<[i64; 2]>,
    /// How many dice or counts of bags it has gone through, for its owner to take.
    pub work: u64,
    used: Used,
}

/// What a roll's draws gave.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(crate) struct Used {
    /// For each place. None where it wasn't rolled.
    pub faces: Vec<Option<i64>>,
    /// Each with its place, in the order rolled.
    pub further: Vec<(usize, Further, i64)>,
}

struct Inputs<'a> {
    draws: &'a mut dyn Draws,
    state: &'a [i64],
}

impl Operator {
    #[inline]
    pub fn apply(self, left: i64, right: i64) -> Result<i64, Fault> {
        within_limit(match self {
            Self::Add => left + right,
            Self::Subtract => left - right,
            Self::Multiply => left.saturating_mul(right),
            Self::Divide | Self::Modulo if right == 0 => return Err(Fault::DivisionByZero),
            Self::Divide => floor_divide(left, right),
            Self::Modulo => left - right * floor_divide(left, right),
            Self::Min | Self::And => left.min(right),
            Self::Max | Self::Or => left.max(right),
        })
    }
}

fn within_limit(value: i64) -> Result<i64, Fault> {
    if (-MAX_VALUE..=MAX_VALUE).contains(&value) { Ok(value) } else { Err(Fault::TooLarge) }
}

/// The value of `spin`.
fn pocket_value(draw: u32) -> i64 {
    if draw == u32::from(Pocket::DOUBLE_ZERO.0) { -1 } else { draw.into() }
}

impl Test {
    /// `other` is the value of its number.
    #[inline]
    fn passes(&self, value: i64, other: i64) -> bool {
        match self {
            Self::Compare(relation, _) => relation.holds(value, other),
            Self::Differs(_) => value != other,
            Self::In(set) => holds(set, value),
        }
    }
}

impl Question {
    /// `dice` come with their counts, and ascend where the question needs that. `other` is the value of its number.
    #[inline(always)]
    fn of(&self, mut dice: impl DoubleEndedIterator<Item = [i64; 2]>, other: i64) -> Result<i64, Fault> {
        let mut passed = 0;
        let is_reached = |&[_, count]: &[i64; 2]| {
            passed += count;
            (1..=passed).contains(&other)
        };
        Ok(match self {
            Self::Total => {
                let total: i128 = dice.map(|[die, count]| i128::from(die) * i128::from(count)).sum();
                within_limit(total.try_into().or(Err(Fault::TooLarge))?)?
            }
            Self::RealTotal => {
                finite(dice.fold(0.0, |sum, [die, _]| sum + float(die))).ok_or(Fault::Undefined)?
            }
            Self::Drawn => dice.next().ok_or(Fault::NothingDrawn)?[0],
            Self::Size => dice.map(|[_, count]| count).sum(),
            Self::At(_) => dice.find(is_reached).map_or(0, |[die, _]| die),
            Self::Nth(_) => dice.rfind(is_reached).map_or(0, |[die, _]| die),
            Self::Count(test) => {
                dice.filter(|&[die, _]| test.passes(die, other)).map(|[_, count]| count).sum()
            }
            Self::Matches => dice.map(|[_, count]| count).max().unwrap_or(0),
            Self::Distinct => dice.count() as i64,
            Self::Straight => {
                let runs = dice.scan((0, i64::MIN), |(run, last), [die, _]| {
                    (*run, *last) = (if die == last.saturating_add(1) { *run + 1 } else { 1 }, die);
                    Some(*run)
                });
                runs.max().unwrap_or(0)
            }
        })
    }
}

impl Evaluator {
    /// One that notes what each of so many places gives.
    pub fn watching(places: usize) -> Self {
        Self { used: Used { faces: vec![None; places], further: Vec::new() }, ..Self::default() }
    }

    /// Since the last [`Self::bind`].
    pub fn used(&self) -> &Used {
        &self.used
    }

    /// Makes the values of `bindings` afresh. None of them is a choice.
    pub fn bind(&mut self, bindings: &[Binding], draws: impl Draws, state: &[i64]) -> Result<(), Fault> {
        self.keep_bound(0);
        self.used.faces.fill(None);
        self.used.further.clear();
        self.bind_rest(bindings, draws, state)
    }

    /// Makes the values of those `bindings` that have none yet, as after a choice.
    pub fn bind_rest(
        &mut self,
        bindings: &[Binding],
        mut draws: impl Draws,
        state: &[i64],
    ) -> Result<(), Fault> {
        let (done, rest) = bindings.split_at(self.bound.len());
        let mut place = done.iter().map(|binding| binding.value.part().places()).sum();
        self.push_values(
            rest.iter().map(|binding| &binding.value),
            &mut Inputs { draws: &mut draws, state },
            &mut place,
        )
    }

    /// The results of a whole text.
    pub fn tree(&mut self, tree: &Tree, mut draws: impl Draws) -> Result<Combination, Fault> {
        let (inputs, place) = (&mut Inputs { draws: &mut draws, state: &[] }, &mut 0);
        self.keep_bound(0);
        self.push_values(tree.bindings.iter().map(|binding| &binding.value), inputs, place)?;
        tree.results.iter().map(|result| self.value(result, inputs, place)).collect()
    }

    /// Binds each to the next name.
    fn push_values<'a>(
        &mut self,
        values: impl IntoIterator<Item = &'a Value>,
        inputs: &mut Inputs,
        place: &mut usize,
    ) -> Result<(), Fault> {
        for value in values {
            let start = self.stack.len();
            match value {
                Value::Number(number) => self.push_number(number, inputs, place)?,
                Value::Pool(pool) => _ = self.push_pool(pool, inputs, place)?,
            }
            self.bound.push(start..self.stack.len());
        }
        Ok(())
    }

    pub fn set_bound<'a>(&mut self, values: impl IntoIterator<Item = &'a [i64]>) {
        self.keep_bound(0);
        values.into_iter().for_each(|value| self.push_bound(value));
    }

    /// Gives the next binding these dice.
    pub fn push_bound(&mut self, dice: &[i64]) {
        self.bound.push(self.stack.len()..self.stack.len() + dice.len());
        self.stack.extend(dice);
    }

    /// Forgets all values but those of the first bindings.
    pub fn keep_bound(&mut self, count: usize) {
        self.bound.truncate(count);
        self.counts.clear();
        self.stack.truncate(self.bound.last().map_or(0, |dice| dice.end));
    }

    /// The dice of a binding. A number is one.
    pub fn bound(&self, binding: usize) -> &[i64] {
        &self.stack[self.bound[binding].clone()]
    }

    /// A number that has no dice of its own.
    #[inline(always)]
    pub fn number(&mut self, number: &Number, state: &[i64]) -> Result<i64, Fault> {
        self.rolled(number, &[], 0, state)
    }

    /// A number whose dice have their places from `place` on.
    #[inline(always)]
    pub fn rolled(
        &mut self,
        number: &Number,
        mut draws: impl Draws,
        mut place: usize,
        state: &[i64],
    ) -> Result<i64, Fault> {
        self.value(number, &mut Inputs { draws: &mut draws, state }, &mut place)
    }

    /// Adds to `dice` those of a pool that has no places.
    pub fn pool(&mut self, pool: &Pool, state: &[i64], dice: &mut Vec<i64>) -> Result<(), Fault> {
        let start = self.push_pool(pool, &mut Inputs { draws: &mut &[], state }, &mut 0)?;
        dice.extend(self.stack.drain(start..));
        Ok(())
    }

    /// Moves `place` past the number's dice, whichever of them are rolled.
    #[inline(always)]
    fn value(&mut self, number: &Number, inputs: &mut Inputs, place: &mut usize) -> Result<i64, Fault> {
        // Most parts are these, and a call would cost more than they do.
        match &number.form {
            NumberForm::Constant(value) => return Ok(*value),
            NumberForm::Named(binding) => return Ok(self.stack[self.bound[*binding].start]),
            NumberForm::State(part) => return Ok(inputs.state[*part]),
            NumberForm::Of(pool, Question::Total | Question::Drawn) => {
                if let PoolForm::Named(binding) = pool.form
                    && let &[die] = self.bound(binding)
                {
                    return Ok(die);
                }
            }
            _ => {}
        }
        self.work_out(number, inputs, place)
    }

    fn work_out(&mut self, number: &Number, inputs: &mut Inputs, place: &mut usize) -> Result<i64, Fault> {
        let end = *place + number.places;
        let value = match &number.form {
            NumberForm::Constant(_) | NumberForm::Named(_) | NumberForm::State(_) => {
                unreachable!("`value` reads them")
            }
            NumberForm::Spin(wheel) => {
                self.note(*place, pocket_value(inputs.draws.fixed(*place, wheel.pocket_count())))
            }
            NumberForm::Negated(inner) => -self.value(inner, inputs, place)?,
            NumberForm::Abs(inner) => self.value(inner, inputs, place)?.abs(),
            NumberForm::Not(inner) => 1 - self.value(inner, inputs, place)?,
            NumberForm::Binary(operator, left, right) => match (operator, self.value(left, inputs, place)?) {
                (Operator::And, left @ 0) | (Operator::Or, left @ 1) => left,
                (_, left) => operator.apply(left, self.value(right, inputs, place)?)?,
            },
            NumberForm::Passes(left, test) => {
                test.passes(self.value(left, inputs, place)?, self.compared(test, inputs, place)?).into()
            }
            NumberForm::If { condition, then, otherwise } => match self.value(condition, inputs, place)? {
                0 => self.value(otherwise, inputs, &mut (*place + then.places))?,
                _ => self.value(then, inputs, place)?,
            },
            NumberForm::Lookup { key, table, otherwise } => {
                let key = self.value(key, inputs, place)?;
                match table.get(table.partition_point(|(keys, _)| *keys.end() < key)) {
                    Some((keys, value)) if keys.contains(&key) => *value,
                    _ => self.value(otherwise, inputs, place)?,
                }
            }
            NumberForm::Of(pool, question) => self.answer(pool, question, inputs, place)?,
            NumberForm::Let(local) => self.local(local, inputs, place)?,
            NumberForm::Real(..) | NumberForm::Sample(..) => self.real(&number.form, inputs, place)?,
            NumberForm::Chance(dividend, divisor) => {
                let (dividend, divisor) =
                    (self.value(dividend, inputs, place)?, self.value(divisor, inputs, place)?);
                let is_yes = inputs.draws.says_yes(*place, dividend, divisor);
                self.note(*place, is_yes.into())
            }
        };
        *place = end;
        Ok(value)
    }

    #[inline(always)]
    fn compared(&mut self, test: &Test, inputs: &mut Inputs, place: &mut usize) -> Result<i64, Fault> {
        match test.number() {
            Some(number) => self.value(number, inputs, place),
            None => Ok(0),
        }
    }

    #[inline(never)]
    fn real(&mut self, form: &NumberForm, inputs: &mut Inputs, place: &mut usize) -> Result<i64, Fault> {
        let mut values = |operands: &[Number]| {
            let mut values = [0; 2];
            for (value, operand) in values.iter_mut().zip(operands) {
                *value = self.value(operand, inputs, place)?;
            }
            Ok(values)
        };
        match form {
            NumberForm::Real(RealOperation::Floor, own) => {
                RealOperation::Floor.apply(values(own)?).ok_or(Fault::TooLarge)
            }
            NumberForm::Real(operation, operands) => {
                operation.apply(values(operands)?).ok_or(Fault::Undefined)
            }
            NumberForm::Sample(sampler, arguments) => {
                let arguments = values(&**arguments)?;
                let fault =
                    if sampler.allows(arguments) { Fault::Undefined } else { Fault::BadArgument(*sampler) };
                inputs
                    .draws
                    .sample(*place, *sampler, arguments)
                    .map(|value| self.note(*place, value))
                    .ok_or(fault)
            }
            _ => unreachable!("`work_out` knows the rest"),
        }
    }

    #[inline(never)]
    fn local(&mut self, local: &Local<Number>, inputs: &mut Inputs, place: &mut usize) -> Result<i64, Fault> {
        let start = self.stack.len();
        let value = self.with_locals(local.index, |this| {
            this.push_values(&local.values, inputs, place)?;
            this.value(&local.body, inputs, place)
        });
        self.stack.truncate(start);
        value
    }

    #[inline(never)]
    fn answer(
        &mut self,
        pool: &Pool,
        question: &Question,
        inputs: &mut Inputs,
        place: &mut usize,
    ) -> Result<i64, Fault> {
        // A `resample` picks die after die from a long list.
        if let (Question::At(position), PoolForm::Constant(_) | PoolForm::Named(_)) = (question, &pool.form) {
            let position = usize::try_from(self.value(position, inputs, place)? - 1).unwrap_or(usize::MAX);
            let dice = match &pool.form {
                PoolForm::Constant(dice) => dice,
                _ => self.bound(Part::Pool(pool).named().expect("it is a name")),
            };
            return Ok(dice.get(position).copied().unwrap_or(0));
        }
        let (start, first_count) = (self.stack.len(), self.counts.len());
        let is_counted = match question {
            Question::Matches | Question::Distinct | Question::Straight | Question::Nth(_) => true,
            Question::Drawn | Question::At(_) => pool.is_sorted_bag(),
            Question::RealTotal => false,
            Question::Total | Question::Size | Question::Count(_) => pool.may_be_bag(),
        };
        let pushed = if is_counted { Self::push_counts } else { Self::push_pool }(self, pool, inputs, place);
        let other = pushed.and_then(|_| match question {
            Question::Count(test) => self.compared(test, inputs, place),
            Question::At(position) | Question::Nth(position) => self.value(position, inputs, place),
            _ => Ok(0),
        });
        let answer = other.and_then(|other| match is_counted {
            true => question.of(self.counts[first_count..].iter().copied(), other),
            false => question.of(self.stack[start..].iter().map(|&die| [die, 1]), other),
        });
        self.stack.truncate(start);
        self.counts.truncate(first_count);
        answer
    }

    fn push_number(&mut self, number: &Number, inputs: &mut Inputs, place: &mut usize) -> Result<(), Fault> {
        self.value(number, inputs, place).map(|value| self.stack.push(value))
    }

    /// The names that `work` binds get the indices from this one on, and are forgotten after it.
    fn with_locals<T>(&mut self, index: usize, work: impl FnOnce(&mut Self) -> T) -> T {
        // A caller need not bind names that aren't used, and may have bound later ones.
        let count = self.bound.len();
        let hidden = self.bound.split_off(index.min(count));
        self.bound.resize(index, 0..0);
        let result = work(self);
        self.bound.truncate(index.min(count));
        self.bound.extend(hidden);
        result
    }

    fn note(&mut self, place: usize, face: i64) -> i64 {
        self.note_any(place, Further::default(), face)
    }

    #[inline]
    fn note_any(&mut self, place: usize, further: Further, face: i64) -> i64 {
        match self.used.faces.get_mut(place) {
            Some(noted) if further == Further::default() => *noted = Some(face),
            Some(_) => self.used.further.push((place, further, face)),
            None => {}
        }
        face
    }
}
