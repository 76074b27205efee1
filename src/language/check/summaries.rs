//! What statistics asks of a pool. Each is as exact as its dice, where their number is always the same.

use super::Checker;
use super::cards::mapped;
use super::decimals::refuse_rounding;
use super::reals::{as_real, real, real_arithmetic};
use crate::language::notation::syntax::{Form, Function, Syntax};
use crate::language::remark::{Read, Remark, Span, refuse};
use crate::language::tree::{Dice, MAX_VALUE, Number, NumberForm, Operator, Pool, PoolForm, Question, Value};
use crate::language::typed::{Type, Typed};
use crate::language::{Faces, Fraction};
use crate::real::RealOperation;

fn whole(number: Number) -> Typed<Number> {
    Typed::new(number, Type::Whole)
}

/// A pool that has no places, and how many dice it has.
struct Sample {
    pool: Typed<Pool>,
    size: Number,
}

impl Checker<'_> {
    pub(super) fn summary(
        &mut self,
        function: Function,
        syntax: &Syntax,
        rest: &[Syntax],
    ) -> Read<Typed<Value>> {
        let mut pool = self.ordered_pool(syntax)?;
        refuse_rounding(&pool)?;
        if pool.of == Type::Card {
            return Err(self.cards_as_numbers(&syntax.span, true, "cards have no average", Some(14)));
        }
        pool.of = if pool.of.has_fractions() { pool.of } else { Type::Whole };
        let size = self.fixed_size(&pool.value);
        let least = if matches!(function, Function::Variance | Function::StandardDeviation) { 2 } else { 1 };
        if size.is_some_and(|size| size < least) {
            return refuse(syntax.span.clone(), format!("this needs a pool of at least {least}"));
        }
        self.with_locals(|checker| {
            if let (Function::Average, Some(size)) = (function, size) {
                return Ok(quotient(pool.map(Pool::total), Number::constant(size as i64))?.map(Value::Number));
            }
            let sample = checker.sample_of(pool);
            let number = match function {
                Function::Average => quotient(sample.pool.map(Pool::total), sample.size)?,
                Function::Variance => checker.variance(sample)?,
                Function::StandardDeviation => {
                    real(RealOperation::Sqrt, [as_real(checker.variance(sample)?)?])
                }
                _ => checker.percentile(sample, syntax, rest.first())?,
            };
            Ok(number.map(Value::Number))
        })
    }

    fn sample_of(&mut self, pool: Typed<Pool>) -> Sample {
        let (size, pool) = (self.fixed_size(&pool.value), self.hold_pool(pool));
        let size = size
            .map_or_else(|| pool.value.clone().asked(Question::Size), |size| Number::constant(size as i64));
        Sample { pool, size: self.held_number(size) }
    }

    fn variance(&mut self, Sample { pool, size }: Sample) -> Read<Typed<Number>> {
        let (fewer, unit) = (less(size.clone(), 1), pool.of.denominator());
        let largest = pool.value.die_bounds.start().abs().max(*pool.value.die_bounds.end()).max(unit);
        let largest_total = largest.saturating_mul(*pool.value.sizes.end() as i64);
        if largest_total.saturating_mul(largest_total) > MAX_VALUE {
            let pool = Typed::new(self.converted_pool(pool, Type::Real, &(0..0))?, Type::Real);
            let pool = self.hold_pool(pool);
            let mean = self.held_number(quotient(pool.clone().map(Pool::total), size)?.value);
            let squares = mapped(pool.value, self.names.bound.len(), |die| {
                let distance = Number::of_reals(RealOperation::Subtract, [die, mean]);
                Number::of_reals(RealOperation::Multiply, [distance.clone(), distance])
            });
            return quotient(Typed::new(squares.total(), Type::Real), fewer);
        }
        let total = self.held_number(pool.value.clone().total());
        let squares =
            mapped(pool.value, self.names.bound.len(), |die| die.clone().combined(Operator::Multiply, die));
        let mut spread = (size.clone().combined(Operator::Multiply, squares.total()))
            .combined(Operator::Subtract, total.clone().combined(Operator::Multiply, total));
        spread.bounds = spread.bounds.clamped(0, MAX_VALUE);
        let pairs = match size.as_constant() {
            Some(size) => Number::constant(size * (size - 1)),
            None => size.combined(Operator::Multiply, fewer),
        };
        quotient(Typed::new(spread, Type::Decimal(unit * unit)), pairs)
    }

    /// Between the two dice that its position falls between. With no `percent`, it is the median.
    fn percentile(
        &mut self,
        Sample { pool, size }: Sample,
        syntax: &Syntax,
        percent: Option<&Syntax>,
    ) -> Read<Typed<Number>> {
        let share = percent.map_or(Ok(Fraction::new(1, 2)), |percent| self.share_of(percent))?;
        let (steps, parts) = (less(size.clone(), 1), Number::constant(share.denominator));
        let position = steps.combined(Operator::Multiply, Number::constant(share.numerator));
        let [below, rest] =
            [Operator::Divide, Operator::Modulo].map(|by| position.clone().combined(by, parts.clone()));
        let rank = self.settled(whole(size.clone().combined(Operator::Subtract, below)))?.value;
        let next = less(rank.clone(), 1).combined(Operator::Max, Number::constant(1));
        let (next, rest) = (self.settled(whole(next))?.value, self.settled(whole(rest))?.value);
        let [low, high] =
            [rank, next].map(|rank| pool.clone().map(|pool| pool.asked(Question::Nth(Box::new(rank)))));
        let (low, start) = (low.map(|low| self.held_number(low)), syntax.span.start);
        let mut value = low.clone();
        if rest.as_constant() != Some(0) {
            let gap = self.arithmetic(Operator::Subtract, high, low.clone(), syntax, start)?;
            let part = Typed::new(rest, Type::Decimal(share.denominator));
            let rise = self.arithmetic(Operator::Multiply, gap, part, syntax, start)?;
            value = self.arithmetic(Operator::Add, low, rise, syntax, start)?;
        }
        if *size.bounds.possible().start() > 0 {
            return Ok(value);
        }
        // An empty pool has none.
        real_arithmetic(
            Operator::Multiply,
            value,
            real_arithmetic(Operator::Divide, whole(size.clone()), whole(size))?,
        )
    }

    fn share_of(&mut self, percent: &Syntax) -> Read<Fraction> {
        const RULE: &str = "a percentile is a number from 0 to 100 with at most six decimals, and has no `%`";
        let typed = self.amount(percent)?;
        let (number, unit) =
            (self.needed_constant(&typed.value, &percent.span, "the percentile")?, typed.of.denominator());
        if typed.of == Type::Real
            || unit > 1_000_000
            || !(0..=100 * unit).contains(&number)
            || self.written(percent).contains('%')
        {
            return refuse(percent.span.clone(), RULE);
        }
        if matches!(percent.form, Form::Decimal(_)) && (1..unit).contains(&number) {
            let (span, written) = (&percent.span, self.written(percent));
            return Err(Remark::new(span.clone(), "this could be a share or a percentage")
                .offering(span.clone(), format!("100 * {written}"), "for the share, as in R")
                .offering(span.clone(), format!("1 * {written}"), "for the percentage"));
        }
        Ok(Fraction::new(number, 100 * unit))
    }

    /// As many dice as the pool has, each with a place of its own.
    pub(super) fn resample(&mut self, syntax: &Syntax, span: &Span) -> Read<Typed<Value>> {
        let pool = self.pool(syntax)?;
        let most = *pool.value.sizes.end();
        if most == 0 {
            return Ok(pool.map(Value::Pool));
        }
        let most = self.most_dice(&pool.value, &syntax.span)?;
        self.add_places(most, span)?;
        let (dice, of) = (Dice::plain(most as u32, most as u32), pool.of);
        self.with_locals(|checker| {
            let (source, positions) = match checker.resolved(&pool.value).clone() {
                Pool { form: PoolForm::Constant(all), places: 0, .. } if of != Type::Real => {
                    let dice = Dice { faces: Faces::Listed(all.to_vec()), face: of.face(), ..dice };
                    return Ok(pool.map(|_| Pool::new(PoolForm::Dice(dice)).into()));
                }
                listed @ Pool { form: PoolForm::Constant(_), .. } => (listed, PoolForm::Dice(dice)),
                _ => {
                    let Sample { pool, mut size } = checker.sample_of(pool.clone());
                    size.bounds = size.bounds.clamped(0, most as i64);
                    let varying = Dice { rolled_count: Some(Box::new(size.clone())), ..dice.clone() };
                    let is_fixed = size.as_constant() == Some(most as i64);
                    (
                        pool.value,
                        if is_fixed {
                            PoolForm::Dice(dice)
                        } else {
                            PoolForm::Varying { dice: varying, sides: Box::new(size) }
                        },
                    )
                }
            };
            let bounds = source.die_bounds.clone();
            let picked = mapped(Pool::new(positions), checker.names.bound.len(), |position| Number {
                bounds,
                ..Number::new(NumberForm::Of(Box::new(source), Question::At(Box::new(position))))
            });
            Ok(pool.map(|_| picked.into()))
        })
    }
}

fn less(number: Number, taken: i64) -> Number {
    number.as_constant().map_or_else(
        || number.combined(Operator::Subtract, Number::constant(taken)),
        |own| Number::constant(own - taken),
    )
}

/// Exact where the divisor is known, and the denominator fits.
fn quotient(dividend: Typed<Number>, divisor: Number) -> Read<Typed<Number>> {
    let denominator =
        divisor.as_constant().and_then(|divisor| divisor.checked_mul(dividend.of.denominator()));
    match denominator.filter(|&it| it <= MAX_VALUE && dividend.of != Type::Real) {
        Some(denominator) => Ok(Typed::new(dividend.value, Type::Decimal(denominator))),
        None => real_arithmetic(Operator::Divide, dividend, whole(divisor)),
    }
}
