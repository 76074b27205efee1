//! Sums, products, quotients and extremes.

use super::{Frame, Graph, Value};
use crate::vector::lane::Width;
use crate::vector::loops::MAX_SHUFFLED;
use crate::vector::step::{MAX_NARROW_DIVISION, Operation};

impl Graph {
    pub fn add(&mut self, a: Value, b: Value) -> Value {
        match (a.as_constant(), b.as_constant()) {
            (Some(a), _) => b.plus(a),
            (_, Some(b)) => a.plus(b),
            _ => {
                let bounds = (a.low + b.low, a.high + b.high);
                let shift = a.frame.offset + b.frame.offset - bounds.0;
                self.wrapping(Operation::Add(shift as u64), &[a, b], bounds)
            }
        }
    }

    /// Adds in narrow lanes for as long as they hold the sum, and only then widens it.
    pub fn sum(&mut self, values: impl IntoIterator<Item = Value>) -> Value {
        let mut sums = [Value::constant(0); Width::ALL.len()];
        for mut value in values {
            for width in Width::ALL.into_iter().skip(value.frame.width as usize) {
                let sum = &mut sums[width as usize];
                if Width::holding(sum.span() + value.span()) <= width {
                    *sum = self.add(*sum, value);
                    break;
                }
                std::mem::swap(sum, &mut value);
            }
        }
        sums.into_iter().fold(Value::constant(0), |total, sum| self.add(total, sum))
    }

    pub fn subtract(&mut self, a: Value, b: Value) -> Value {
        if a.as_constant().is_some() || b.as_constant().is_some() {
            let negated = self.scale(b, -1);
            return self.add(a, negated);
        }
        let bounds = (a.low - b.high, a.high - b.low);
        let shift = a.frame.offset - b.frame.offset - bounds.0;
        self.wrapping(Operation::Subtract(shift as u64), &[a, b], bounds)
    }

    pub fn scale(&mut self, value: Value, factor: i128) -> Value {
        let bounds = value.product_bounds(Value::constant(factor));
        if factor == 1 {
            return value;
        }
        let shift = value.frame.offset.wrapping_mul(factor).wrapping_sub(bounds.0);
        let operation = Operation::Scale { factor: factor as u64, shift: shift as u64 };
        let scaled = self.wrapping(operation, &[value], bounds);
        self.scalings.insert(scaled.step, (value, factor));
        scaled
    }

    /// `value` as a multiple of something and a constant, where that is how it was made.
    pub fn unscaled(&self, value: Value) -> Option<(Value, i128, i128)> {
        let &(inner, factor) = self.scalings.get(&value.step).filter(|_| value.as_constant().is_none())?;
        Some((inner, factor, value.frame.offset - inner.product_bounds(Value::constant(factor)).0))
    }

    /// A product that may not fit a lane must be [`Self::bounded`] before it is compared.
    pub fn multiply(&mut self, a: Value, b: Value) -> Value {
        match (a.as_constant(), b.as_constant()) {
            (Some(a), _) => self.scale(b, a),
            (_, Some(b)) => self.scale(a, b),
            _ => {
                let (bounds, offsets) = (a.product_bounds(b), [a, b].map(|value| value.frame.offset as u64));
                self.wrapping(Operation::Multiply { offsets, shift: -bounds.0 as u64 }, &[a, b], bounds)
            }
        }
    }

    /// Stops at the ends of `i64`, so that a product that is too large can be told.
    pub fn saturating_multiply(&mut self, a: Value, b: Value) -> Value {
        let ((low, high), (least, most)) = (a.product_bounds(b), (i64::MIN.into(), i64::MAX.into()));
        if least <= low && high <= most {
            return self.multiply(a, b);
        }
        let inputs = self.signed([a, b], Width::U64);
        self.record(Operation::SaturatingMultiply, inputs, Width::U64, (least, most))
    }

    /// Rounds down. Where the divisor is 0, the quotient may be anything.
    pub fn divide(&mut self, a: Value, b: Value) -> Value {
        if let Some(quotient) = self.shuffled(a, b, quotient) {
            return quotient;
        }
        let divisors = [b.low, b.high, (-1).clamp(b.low, b.high), 1.clamp(b.low, b.high)];
        let corners = divisors.map(|b| [a.low, a.high].map(|a| Value::constant(quotient(a, b))));
        let bounds = Value::hull(corners.as_flattened());

        let is_narrow = |value: Value| value.is_within(&(-MAX_NARROW_DIVISION..=MAX_NARROW_DIVISION));
        let width = if is_narrow(a) && is_narrow(b) { Width::U32 } else { Width::U64 };
        let inputs = self.signed([a, b], width);
        self.record(Operation::Divide(-bounds.0 as u64), inputs, width, bounds)
    }

    /// Has the sign of the divisor.
    pub fn modulo(&mut self, a: Value, b: Value) -> Value {
        if let Some(rest) = self.shuffled(a, b, |a, b| a - b * quotient(a, b)) {
            return rest;
        }
        let quotient = self.divide(a, b);
        let whole = self.multiply(quotient, b);
        let rest = self.subtract(a, whole);
        self.bounded(rest, ((b.low + 1).min(0), (b.high - 1).max(0)))
    }

    pub fn min(&mut self, a: Value, b: Value) -> Value {
        match (a, b) {
            _ if a.high <= b.low => a,
            _ if b.high <= a.low => b,
            _ => self.extreme(Operation::Min, a, b, (a.low.min(b.low), a.high.min(b.high))),
        }
    }

    pub fn max(&mut self, a: Value, b: Value) -> Value {
        match (a, b) {
            _ if a.low >= b.high => a,
            _ if b.low >= a.high => b,
            _ => self.extreme(Operation::Max, a, b, (a.low.max(b.low), a.high.max(b.high))),
        }
    }

    /// `function`, where a table that shuffles can look up holds all its results.
    fn shuffled(&mut self, a: Value, b: Value, function: impl Fn(i128, i128) -> i128) -> Option<Value> {
        let b = b.as_constant().filter(|_| a.span() < MAX_SHUFFLED as i128)?;
        self.tabulated(a, |a| function(a, b))
    }

    fn extreme(&mut self, operation: Operation, a: Value, b: Value, (low, high): (i128, i128)) -> Value {
        if let Some(value) = a.as_constant().and(Some(b)).or(b.as_constant().and(Some(a))) {
            let [least, most] = [low, high].map(|bound| (bound - value.frame.offset) as u64);
            let step = self.step(Operation::Clamp { least, most }, vec![value.step], value.frame.width);
            return Value { low, high, step, ..value };
        }
        let frame = Frame::common(&[a, b], Value::shared_width(&[a, b], 0));
        let inputs = vec![self.column(a, frame), self.column(b, frame)];
        Value { low, high, frame, step: self.step(operation, inputs, frame.width) }
    }

    /// An operation whose result needs only as many bits of its inputs as it has itself.
    fn wrapping(&mut self, operation: Operation, values: &[Value], bounds: (i128, i128)) -> Value {
        if bounds.0 == bounds.1 {
            return Value::constant(bounds.0);
        }
        let width = Value::shared_width(values, bounds.1 - bounds.0);
        let inputs = values.iter().map(|&value| self.resized(value, width)).collect();
        self.record(operation, inputs, width, bounds)
    }

    /// Columns of the numbers themselves, in two's complement.
    pub(super) fn signed(&mut self, values: [Value; 2], width: Width) -> Vec<usize> {
        values.map(|value| self.column(value, Frame { offset: 0, width })).into()
    }
}

/// Rounded down. A divisor of 0 counts as 1.
fn quotient(a: i128, b: i128) -> i128 {
    if b < 0 { (-a).div_euclid(-b) } else { a.div_euclid(b.max(1)) }
}
