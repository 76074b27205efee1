//! Decimals and chances, as whole numbers over a denominator that is known beforehand.

use super::Checker;
use crate::language::limits::VALUE_RULE;
use crate::language::notation::syntax::{Form, Function, Syntax};
use crate::language::remark::{Cause, Read, Remark, Span, refuse};
use crate::language::tree::{MAX_VALUE, Number, NumberForm, Operator, Value};
use crate::language::typed::{Type, Typed};
use crate::totals::greatest_common_divisor;

pub(super) fn common_divisor(a: i64, b: i64) -> i64 {
    greatest_common_divisor(a.unsigned_abs(), b.unsigned_abs()) as i64
}

pub(super) fn product(a: i64, b: i64, span: &Span) -> Read<i64> {
    let product = a.checked_mul(b).filter(|product| product.abs() <= MAX_VALUE);
    product
        .ok_or_else(|| Remark::new(span.clone(), format!("this has too many decimal places: {VALUE_RULE}")))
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
        (Type::Decimal(_), _) | (_, Type::Decimal(_)) => {
            let (a, b) = (a.denominator(), b.denominator());
            Type::Decimal(product(a / common_divisor(a, b), b, span)?)
        }
        _ => Type::Whole,
    })
}

impl Checker<'_> {
    pub fn refuse_decimal(&self, of: Type, span: &Span) -> Read<()> {
        let Type::Decimal(_) = of else { return Ok(()) };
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
    pub(super) fn converted(&self, typed: Typed<Number>, to: Type, span: &Span) -> Read<Number> {
        let Type::Decimal(denominator) = to else { return Ok(typed.value) };
        refuse_rounding(&typed)?;
        let number = self.times(typed.value, denominator / typed.of.denominator(), span)?;
        Ok(Number { is_yes_or_no: false, ..number })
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
            (_, None) => {
                let message = "a decimal can only be divided by a constant: multiply the other side of a comparison \
                               instead, or divide whole numbers as in `100 * a / b`";
                return Err(Remark::new(span.clone(), message).caused_by(Cause::WrongType));
            }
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

    pub(super) fn average(&mut self, syntax: &Syntax) -> Read<Typed<Value>> {
        let pool = self.ordered_pool(syntax)?;
        refuse_rounding(&pool)?;
        if pool.of == Type::Card {
            return Err(self.cards_as_numbers(&syntax.span, true, "cards have no average", Some(14)));
        }
        match self.fixed_size(&pool.value) {
            Some(size @ 1..) => Ok(Typed::new(pool.value.total().into(), Type::Decimal(size as i64))),
            _ => refuse(
                syntax.span.clone(),
                "`average` needs a pool that always has the same number of dice, above 0",
            ),
        }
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
        let [dividend, divisor] = self.aligned(dividend, divisor, span)?.value;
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
