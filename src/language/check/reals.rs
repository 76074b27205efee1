//! Reals: the named distributions, the functions, and powers.

use super::Checker;
use super::decimals::refuse_rounding;
use crate::language::notation::syntax::{Form, Syntax};
use crate::language::remark::{Cause, Read, Remark, Span, refuse};
use crate::language::tree::{Bounds, MAX_VALUE, Number, NumberForm, Operator, Part, Reach, Value};
use crate::language::typed::{Type, Typed};
use crate::real::{CountingLaw, MAX_COUNTED, RealOperation, Sampler, float};

/// A higher power is never multiplied out.
const MOST_FACTORS: i64 = 64;

pub(super) fn as_real(typed: Typed<Number>) -> Read<Number> {
    refuse_rounding(&typed)?;
    if typed.of == Type::Real {
        return Ok(typed.value);
    }
    let whole = Number::of_reals(RealOperation::FromWhole, [typed.value]);
    Ok(match typed.of.denominator() {
        1 => whole,
        denominator => Number::of_reals(RealOperation::Divide, [whole, Number::real(denominator as f64)]),
    })
}

pub(super) fn real<const N: usize>(operation: RealOperation, operands: [Number; N]) -> Typed<Number> {
    Typed::new(Number::of_reals(operation, operands), Type::Real)
}

/// Of two numbers, which need not be reals.
pub(super) fn real_arithmetic(
    operator: Operator,
    left: Typed<Number>,
    right: Typed<Number>,
) -> Read<Typed<Number>> {
    let operation = match operator {
        Operator::Add => RealOperation::Add,
        Operator::Subtract => RealOperation::Subtract,
        Operator::Multiply => RealOperation::Multiply,
        Operator::Divide => RealOperation::Divide,
        Operator::Min => RealOperation::Min,
        Operator::Max => RealOperation::Max,
        Operator::Modulo | Operator::And | Operator::Or => unreachable!("these take only whole numbers"),
    };
    Ok(real(operation, [as_real(left)?, as_real(right)?]))
}

impl Checker<'_> {
    /// One that is constant is worked out at once, so that its value is known.
    pub(super) fn real(&mut self, syntax: &Syntax) -> Read<Number> {
        let typed = self.amount(syntax)?;
        self.settled(typed).and_then(as_real)
    }

    pub(super) fn settled(&mut self, typed: Typed<Number>) -> Read<Typed<Number>> {
        let known = (typed.value.as_constant().is_none())
            .then(|| self.as_constant(&typed.value, &(0..0)).ok().flatten());
        Ok(match known.flatten() {
            Some(key) if typed.of == Type::Real => typed.map(|_| Number::real(float(key))),
            Some(number) => typed.map(|_| Number::constant(number)),
            None => typed,
        })
    }

    pub(super) fn sample(
        &mut self,
        sampler: Sampler,
        arguments: &[Syntax],
        span: &Span,
    ) -> Read<Typed<Value>> {
        let (mut highest, zero) = (MAX_COUNTED, Number::real(0.0));
        let [first, second] = match (sampler, arguments) {
            (Sampler::Exponential, [only]) => [self.mean_of_exponential(only)?, zero],
            (Sampler::Normal, [mean, sd]) => {
                [self.real(unkeyed(mean, "mean"))?, self.real(unkeyed(sd, "sd"))?]
            }
            (Sampler::Uniform, [low, high]) => [self.real(low)?, self.real(high)?],
            _ => {
                let first = match sampler {
                    Sampler::Poisson => self.amount(unkeyed(&arguments[0], "mean")),
                    _ => self.whole(&arguments[0]),
                };
                let first = self.settled(first?)?;
                highest = match first.value.as_real() {
                    Some(key) => float(key),
                    None if first.of == Type::Real => highest,
                    None => *first.value.bounds.possible().end() as f64 / first.of.denominator() as f64,
                }
                .clamp(0.0, MAX_COUNTED);
                [as_real(first)?, arguments.get(1).map_or(Ok(zero), |chance| self.real(chance))?]
            }
        };
        if first.as_real().zip(second.as_real()).is_some_and(|both| !sampler.allows(both.into())) {
            return refuse(span.clone(), format!("`{}` {}", sampler.name(), sampler.rule()));
        }
        self.add_places(2, span)?;
        let mut number = Number::new(NumberForm::Sample(sampler, Box::new([first, second])));
        match sampler {
            Sampler::Poisson => {
                let likely = CountingLaw::highest_poisson(highest);
                number.bounds =
                    Bounds::by(|reach| 0..=if reach == Reach::Likely { likely } else { MAX_VALUE })
            }
            Sampler::Binomial => number.bounds = (0..=highest as i64).into(),
            _ => return Ok(Typed::new(number.into(), Type::Real)),
        }
        Ok(Typed::new(number.into(), Type::Whole))
    }

    fn mean_of_exponential(&mut self, argument: &Syntax) -> Read<Number> {
        let value = match &argument.form {
            Form::Keyed(key, mean) if key == "mean" || key == "scale" => return self.real(mean),
            Form::Keyed(key, rate) if key == "rate" => {
                let rate = self.real(rate)?;
                let is_zero = rate.as_real() == Some(0);
                return Ok(if is_zero {
                    rate
                } else {
                    Number::of_reals(RealOperation::Divide, [Number::real(1.0), rate])
                });
            }
            Form::Keyed(_, value) => value,
            _ => argument,
        };
        let (span, value) = (&argument.span, self.written(value));
        Err(Remark::new(span.clone(), "this could be the mean or the rate")
            .offering(span.clone(), format!("mean: {value}"), "for the mean, as in NumPy")
            .offering(span.clone(), format!("rate: {value}"), "for the rate, as in R"))
    }

    /// With a whole exponent from 0 it is as exact as its base, as long as the limit for values allows.
    pub(super) fn power(&mut self, [base, exponent]: &[Syntax; 2]) -> Read<Typed<Value>> {
        self.is_plain = false;
        self.with_locals(|checker| {
            let (own, times) = (checker.amount(base)?, checker.amount(exponent)?);
            let (own, times) = (checker.settled(own)?, checker.settled(times)?);
            let factors = times
                .value
                .as_constant()
                .filter(|it| times.of == Type::Whole && (0..=MOST_FACTORS).contains(it));
            let Some(factors) = factors else {
                return Ok(real(RealOperation::Power, [as_real(own)?, as_real(times)?]).map(Value::Number));
            };
            let largest = own.value.bounds.start().abs().max(*own.value.bounds.end());
            let is_unbounded = checker.names.is_unbounded(Part::Number(&own.value));
            let fits = |size: i64| size.checked_pow(factors as u32).is_some_and(|power| power <= MAX_VALUE);
            let is_exact =
                own.of != Type::Real && fits(own.of.denominator()) && (is_unbounded || fits(largest));
            let own = if is_exact { own } else { Typed::new(as_real(own)?, Type::Real) };
            let (own, start) = (own.map(|number| checker.held_number(number)), base.span.start);
            let mut product = Typed::new(Number::constant(1), Type::Whole);
            for earlier in 0..factors {
                product = match earlier {
                    0 => own.clone().map(|number| Number { is_yes_or_no: false, ..number }),
                    _ => checker.arithmetic(Operator::Multiply, product, own.clone(), exponent, start)?,
                };
            }
            Ok(product.map(Value::Number))
        })
    }

    /// No two continuous values are ever equal.
    pub(super) fn refuse_continuous(&self, sides: [Part; 2], span: &Span) -> Read<()> {
        if !sides.into_iter().any(|side| self.names.is_continuous(side)) {
            return Ok(());
        }
        let message =
            "a continuous value never equals another: compare it with `<` or `>`, or `round` it first";
        Err(Remark::new(span.clone(), message).caused_by(Cause::WrongType))
    }
}

/// An argument, which may have this name before it.
fn unkeyed<'a>(argument: &'a Syntax, name: &str) -> &'a Syntax {
    match &argument.form {
        Form::Keyed(key, value) if key == name => value,
        _ => argument,
    }
}
