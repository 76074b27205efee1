//! Numbers, and the faults that a game's state can cause in them.

use std::ops::RangeInclusive;

use super::{Compiler, Pool, TooLong, widened};
use crate::language::tree::{self, MAX_VALUE, Number, NumberForm, Operator, PoolForm, Question};
use crate::real::INFINITY;
use crate::vector::graph::Value;
use crate::wheel::Pocket;

impl Compiler {
    pub fn number(&mut self, number: &Number) -> Result<Value, TooLong> {
        let value = self.unchecked(number)?;
        if number.bounds.are_real() {
            // All else only passes on what has been checked.
            let is_new = matches!(
                number.form,
                NumberForm::Real(..) | NumberForm::Sample(..) | NumberForm::Of(_, Question::RealTotal)
            );
            let finite = widened(&(1 - INFINITY..=INFINITY - 1));
            let is_finite = if is_new { self.graph.within(value, finite.clone()) } else { Value::YES };
            self.require(is_finite);
            return self
                .spend(0)
                .map(|()| if is_new { self.graph.bounded(value, finite.into_inner()) } else { value });
        }
        let is_allowed = self.graph.within(value, widened(&(-MAX_VALUE..=MAX_VALUE)));
        self.require(is_allowed);
        self.spend(0)?;
        let value = self.graph.bounded(value, widened(&number.bounds).into_inner());
        Ok(if value.low > MAX_VALUE.into() || value.high < (-MAX_VALUE).into() { Value::NO } else { value })
    }

    fn unchecked(&mut self, number: &Number) -> Result<Value, TooLong> {
        Ok(match &number.form {
            NumberForm::Real(operation, operands) => self.real(*operation, operands)?,
            NumberForm::Sample(sampler, arguments) => {
                self.sample(*sampler, arguments, *number.bounds.end())?
            }
            NumberForm::Constant(number) => Value::constant((*number).into()),
            NumberForm::Named(place) => self.named[*place].dice[0].value,
            NumberForm::State(place) => self.state[*place],
            NumberForm::Spin(wheel) => {
                let place = self.take_places(1);
                let draw = self.graph.draw(place, wheel.pocket_count(), self.needed);
                let is_numbered = self.graph.within(draw, 0..=i128::from(Pocket::DOUBLE_ZERO.0) - 1);
                let pocket = self.graph.select(is_numbered, draw, Value::constant(-1));
                self.graph.bounded(pocket, (-1, 36))
            }
            NumberForm::Negated(number) => {
                let value = self.number(number)?;
                self.graph.scale(value, -1)
            }
            NumberForm::Abs(number) => {
                let value = self.number(number)?;
                let negated = self.graph.scale(value, -1);
                self.graph.max(value, negated)
            }
            NumberForm::Not(number) => {
                let value = self.number(number)?;
                self.graph.not(value)
            }
            NumberForm::Binary(operator, left, right) => self.binary(*operator, left, right)?,
            NumberForm::Passes(number, test) => {
                let pool = Pool::of([self.number(number)?]);
                self.count(pool, test)?
            }
            NumberForm::If { condition, then, otherwise } => self.choice(condition, then, otherwise)?,
            NumberForm::Lookup { key, table, otherwise } => self.lookup(key, table, otherwise)?,
            NumberForm::Of(pool, Question::At(position)) if is_in_list(pool, position) => {
                let (PoolForm::Constant(list), position) = (&pool.form, self.number(position)?) else {
                    unreachable!("it is listed")
                };
                let position = self.graph.narrowed(position.plus(-1), 0);
                self.listed(list, position)
            }
            NumberForm::Of(pool, question) => {
                let pool = self.pool(pool)?;
                self.answer(pool, question)?
            }
            NumberForm::Let(local) => self.with_locals(local.index, |compiler| {
                compiler.push_values(&local.values).and_then(|()| compiler.number(&local.body))
            })?,
            NumberForm::Chance(dividend, divisor) => {
                let (parts, place) = ([self.number(dividend)?, self.number(divisor)?], self.take_places(1));
                self.graph.chance(place, parts, self.needed)
            }
        })
    }

    fn binary(&mut self, operator: Operator, left: &Number, right: &Number) -> Result<Value, TooLong> {
        let a = self.number(left)?;
        let needs_right = match operator {
            Operator::And => a,
            Operator::Or => self.graph.not(a),
            _ => Value::YES,
        };
        let b = self.only_if(needs_right, |compiler| compiler.number(right))?;
        if matches!(operator, Operator::Divide | Operator::Modulo) {
            let can_divide = self.graph.count_in(&[b], &[i128::MIN..=-1, 1..=i128::MAX]);
            self.require(can_divide);
        }
        let graph = &mut self.graph;
        Ok(match operator {
            Operator::Add => graph.add(a, b),
            Operator::Subtract => graph.subtract(a, b),
            Operator::Multiply => graph.saturating_multiply(a, b),
            Operator::Divide => graph.divide(a, b),
            Operator::Modulo => graph.modulo(a, b),
            Operator::Min | Operator::And => graph.min(a, b),
            Operator::Max | Operator::Or => graph.max(a, b),
        })
    }

    fn choice(&mut self, condition: &Number, then: &Number, otherwise: &Number) -> Result<Value, TooLong> {
        let holds = self.number(condition)?;
        let fails = self.graph.not(holds);
        let then = self.only_if(holds, |compiler| compiler.number(then))?;
        let otherwise = self.only_if(fails, |compiler| compiler.number(otherwise))?;
        Ok(self.graph.select(holds, then, otherwise))
    }

    fn lookup(
        &mut self,
        key: &Number,
        table: &[(RangeInclusive<i64>, i64)],
        otherwise: &Number,
    ) -> Result<Value, TooLong> {
        let key = self.number(key)?;
        let keys = Vec::from_iter(table.iter().map(|(keys, _)| widened(keys)));
        let is_listed = self.graph.count_in(&[key], &keys);
        let is_missing = self.graph.not(is_listed);
        let otherwise = self.only_if(is_missing, |compiler| compiler.number(otherwise))?;

        let entry = |key| keys.iter().position(|keys| keys.contains(&key)).map(|row| table[row].1.into());
        Ok(match self.graph.tabulated(key, |key| entry(key).unwrap_or(otherwise.low)) {
            Some(listed) if otherwise.as_constant().is_some() => listed,
            Some(listed) => self.graph.select(is_listed, listed, otherwise),
            None => table.iter().fold(otherwise, |rest, (keys, entry)| {
                let matches = self.graph.within(key, widened(keys));
                self.graph.select(matches, Value::constant((*entry).into()), rest)
            }),
        })
    }

    pub(super) fn require(&mut self, condition: Value) {
        let is_broken = self.graph.not(condition);
        let fails = self.graph.and(self.needed, is_broken);
        self.has_failed = self.graph.or(self.has_failed, fails);
    }
}

/// Whether it is sure to pick one of the dice of a constant pool, as in a `resample`.
fn is_in_list(pool: &tree::Pool, position: &Number) -> bool {
    let (first, last) = position.bounds.possible().clone().into_inner();
    matches!(&pool.form, PoolForm::Constant(list) if first >= 1 && last <= list.len() as i64)
}
