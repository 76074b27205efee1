//! Decimals and chances, as whole numbers over a denominator that is known beforehand.

use super::Checker;
use super::cards::mapped;
use super::reals::{as_real, real_arithmetic};
use crate::language::limits::VALUE_RULE;
use crate::language::notation::syntax::{Form, Function, Syntax};
use crate::language::remark::{Cause, Read, Remark, Span, refuse};
use crate::language::tree::{MAX_VALUE, Number, NumberForm, Operator, Pool, PoolForm, Value};
use crate::language::typed::{Type, Typed};
use crate::real::RealOperation;
use crate::totals::greatest_common_divisor;

/// A chance that is a real is rounded to a multiple of 1 over this.
const REAL_PARTS: i64 = 1 << 49;

fn common_divisor(a: i64, b: i64) -> i64 {
    greatest_common_divisor(a.unsigned_abs(), b.unsigned_abs()) as i64
}

pub(super) fn product(a: i64, b: i64, span: &Span) -> Read<i64> {
    let product = a.checked_mul(b).filter(|product| product.abs() <= MAX_VALUE);
    product.ok_or_else(|| too_fine(span))
}

pub(super) fn too_fine(span: &Span) -> Remark {
    Remark::new(span.clone(), format!("this has too many decimal places: {VALUE_RULE}"))
}

pub(super) fn refuse_rounding<T>(typed: &Typed<T>) -> Read<()> {
    typed.rounding.as_deref().cloned().map_or(Ok(()), Err)
}

/// The type that holds the values of both.
pub(super) fn common_type(a: Type, b: Type, span: &Span) -> Read<Type> {
    Ok(match (a, b) {
        (Type::Any, other) | (other, Type::Any) => other,
        _ if a == b => a,
        (Type::Label, _) | (_, Type::Label) => {
            return refuse(
                span.clone(),
                "labels and numbers can't stand together: put all or none in quotes",
            );
        }
        _ if a.has_fractions() || b.has_fractions() => a.holding(b).ok_or_else(|| too_fine(span))?,
        _ => Type::Whole,
    })
}

impl Checker<'_> {
    pub fn refuse_decimal(&self, of: Type, span: &Span) -> Read<()> {
        if !of.has_fractions() {
            return Ok(());
        }
        let remark = Remark::new(span.clone(), "a whole number is needed here").caused_by(Cause::WrongType);
        let offer = |remark: Remark, (function, purpose)| {
            remark.offering(span.clone(), format!("{function}({})", &self.text[span.clone()]), purpose)
        };
        Err([("floor", "to round down"), ("ceil", "to round up"), ("round", "for the nearest")]
            .into_iter()
            .fold(remark, offer))
    }

    fn times(&self, number: Number, factor: i64, span: &Span) -> Read<Number> {
        match number.as_constant() {
            _ if factor == 1 => Ok(number),
            Some(value) => product(value, factor, span).map(Number::constant),
            None => self.bounded(number.combined(Operator::Multiply, Number::constant(factor)), span),
        }
    }

    /// Its number as one of a type that holds it.
    pub fn converted(&self, typed: Typed<Number>, to: Type, span: &Span) -> Read<Number> {
        if to == Type::Real {
            return as_real(typed);
        }
        let Type::Decimal(denominator) = to else { return Ok(typed.value) };
        refuse_rounding(&typed)?;
        let number = self.times(typed.value, denominator / typed.of.denominator(), span)?;
        Ok(Number { is_yes_or_no: false, ..number })
    }

    /// The same for each of its dice.
    pub(super) fn converted_pool(&self, typed: Typed<Pool>, to: Type, span: &Span) -> Read<Pool> {
        if typed.of == to || !to.has_fractions() {
            return Ok(typed.value);
        }
        refuse_rounding(&typed)?;
        let Typed { value: pool, of, .. } = typed;
        match pool.form {
            PoolForm::Constant(dice) => {
                let dice = dice
                    .iter()
                    .map(|&die| of.converted(die, to))
                    .collect::<Option<_>>()
                    .ok_or_else(|| too_fine(span))?;
                Ok(if to == Type::Real { Pool::of_reals(dice) } else { Pool::new(PoolForm::Constant(dice)) })
            }
            PoolForm::Single(die) => {
                Ok(Value::from(self.converted(Typed::new(*die, of), to, span)?).into_dice())
            }
            _ if to.denominator() == of.denominator() && to != Type::Real => Ok(pool),
            _ => Ok(mapped(pool, self.names.bound.len(), |die| match to {
                Type::Real => as_real(Typed::new(die, of)).expect("a die hasn't been rounded"),
                _ => die.combined(Operator::Multiply, Number::constant(to.denominator() / of.denominator())),
            })),
        }
    }

    pub fn converted_value(
        &self,
        Typed { value, of, rounding }: Typed<Value>,
        to: Type,
        span: &Span,
    ) -> Read<Value> {
        match value {
            Value::Number(value) => {
                self.converted(Typed { value, of, rounding }, to, span).map(Value::Number)
            }
            Value::Pool(value) => {
                self.converted_pool(Typed { value, of, rounding }, to, span).map(Value::Pool)
            }
        }
    }

    /// Both in their common type.
    pub(super) fn aligned_pools(
        &self,
        a: Typed<Pool>,
        b: Typed<Pool>,
        span: &Span,
    ) -> Read<Typed<[Pool; 2]>> {
        let (of, rounding) = (common_type(a.of, b.of, span)?, a.rounding.clone().or(b.rounding.clone()));
        Ok(Typed {
            rounding,
            ..Typed::new([self.converted_pool(a, of, span)?, self.converted_pool(b, of, span)?], of)
        })
    }

    /// Both in their common type.
    pub(super) fn aligned(
        &self,
        a: Typed<Number>,
        b: Typed<Number>,
        span: &Span,
    ) -> Read<Typed<[Number; 2]>> {
        let (of, rounding) = (common_type(a.of, b.of, span)?, a.rounding.clone().or(b.rounding.clone()));
        Ok(Typed { rounding, ..Typed::new([self.converted(a, of, span)?, self.converted(b, of, span)?], of) })
    }

    /// A product or a quotient with a decimal on either side. `span` is that of the right one.
    pub(super) fn exact(
        &mut self,
        operator: Operator,
        left: Typed<Number>,
        right: Typed<Number>,
        span: &Span,
    ) -> Read<Typed<Number>> {
        refuse_rounding(&left).and(refuse_rounding(&right))?;
        let (own, other) = (left.of.denominator(), right.of.denominator());
        let (factor, denominator) = match (operator, self.as_constant(&right.value, span)?) {
            (Operator::Multiply, Some(factor)) => (factor, other),
            (Operator::Multiply, None) => {
                let number = self.bounded(left.value.combined(operator, right.value), span)?;
                return Ok(Typed::new(number, Type::Decimal(product(own, other, span)?)));
            }
            (_, Some(0)) => return refuse(span.clone(), "nothing can be divided by 0"),
            (_, Some(divisor)) => (other * divisor.signum(), divisor.abs()),
            (_, None) => return real_arithmetic(operator, left, right),
        };
        let denominator = product(own, denominator, span)?;
        let common = common_divisor(factor, denominator);
        let number = Number { is_yes_or_no: false, ..self.times(left.value, factor / common, span)? };
        Ok(Typed::new(number, Type::Decimal(denominator / common)))
    }

    /// `floor`, `ceil` or `round`.
    pub(super) fn rounded(&mut self, function: Function, syntax: &Syntax) -> Read<Number> {
        let typed = match &syntax.unbracketed().form {
            Form::Chain(first, rest) if function == Function::Floor => self.chain(first, rest, true),
            _ => self.amount(syntax),
        }?;
        if function != Function::Floor {
            refuse_rounding(&typed)?;
        }
        if typed.of == Type::Real {
            let floor = |real| Number::of_reals(RealOperation::Floor, [real]);
            return Ok(match function {
                Function::Floor => floor(typed.value),
                Function::Ceil => floor(typed.value.negated()).negated(),
                _ => floor(Number::of_reals(RealOperation::Add, [typed.value, Number::real(0.5)])),
            });
        }
        let denominator = typed.of.denominator();
        let raised = match function {
            _ if denominator == 1 => return Ok(typed.value),
            Function::Floor => 0,
            Function::Ceil => denominator - 1,
            _ => denominator / 2,
        };
        let number =
            self.bounded(typed.value.combined(Operator::Add, Number::constant(raised)), &syntax.span)?;
        Ok(number.combined(Operator::Divide, Number::constant(denominator)))
    }

    pub(super) fn chance(&mut self, syntax: &Syntax, span: &Span) -> Read<Typed<Value>> {
        let syntax = syntax.unbracketed();
        let (dividend, divisor) = match &syntax.form {
            Form::Chain(first, rest) if rest[rest.len() - 1].0 == Operator::Divide => {
                let ((_, last), earlier) = rest.split_last().expect("a chain has an operator");
                (
                    if earlier.is_empty() { self.amount(first) } else { self.chain(first, earlier, false) }?,
                    self.amount(last)?,
                )
            }
            _ => (self.amount(syntax)?, Typed::new(Number::constant(1), Type::Whole)),
        };
        refuse_rounding(&dividend).and(refuse_rounding(&divisor))?;
        let [dividend, divisor] = if [dividend.of, divisor.of].contains(&Type::Real) {
            // In so many parts. What is far outside 0 to 1 means the same as what is just outside.
            let share = real_arithmetic(Operator::Divide, dividend, divisor)?.value;
            let steps = [
                (RealOperation::Max, -1.0),
                (RealOperation::Min, 1.0 + 1e-9),
                (RealOperation::Multiply, REAL_PARTS as f64),
                (RealOperation::Add, 0.5),
            ];
            let parts = steps
                .into_iter()
                .fold(share, |own, (step, other)| Number::of_reals(step, [own, Number::real(other)]));
            [Number::of_reals(RealOperation::Floor, [parts]), Number::constant(REAL_PARTS)]
        } else {
            self.aligned(dividend, divisor, span)?.value
        };
        if let (Some(part), Some(whole)) =
            (self.as_constant(&dividend, span)?, self.as_constant(&divisor, span)?)
            && !(0..=whole.abs()).contains(&(part * whole.signum()))
        {
            return refuse(
                syntax.span.clone(),
                "a chance is from 0 to 1, as in `chance(0.3)` or `chance(30%)`",
            );
        }
        self.add_places(1, span)?;
        Ok(NumberForm::Chance(Box::new(dividend), Box::new(divisor)).into())
    }
}
