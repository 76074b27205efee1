//! Reals, whose columns hold their keys. Bounds on those spare most of the checks for what is undefined.

use super::{Frame, Graph, Value};
use crate::real::sampler::FURTHEST;
use crate::real::{INFINITY, RealOperation, Sampler, float, key};
use crate::stream::VARYING;
use crate::totals::MAX_VALUE;
use crate::vector::lane::Width;
use crate::vector::step::Operation;

/// That of every column that an operation on reals reads or fills.
const FRAME: Frame = Frame { offset: i64::MIN as i128, width: Width::U64 };
/// Of what may be undefined.
const ANY: [i64; 2] = [-i64::MAX, i64::MAX];

impl Graph {
    /// The result may be undefined or infinite, and so may a first operand that is only added, multiplied or divided.
    pub fn real(&mut self, operation: RealOperation, [a, b]: [Value; 2]) -> Value {
        use RealOperation::*;
        let is = |value: Value, real: f64| value.as_constant() == Some(key(real).into());
        let known = a.as_constant().zip(b.as_constant()).filter(|_| is_finite(a) && is_finite(b));
        if let Some(result) = known.and_then(|(a, b)| operation.apply([a as i64, b as i64])) {
            return Value::constant(result.into());
        }
        let bounds = match operation {
            Min => return self.min(a, b),
            Max => return self.max(a, b),
            Add | Subtract if is(b, 0.0) => return a,
            Multiply | Divide if is(b, 1.0) => return a,
            Add if is(a, 0.0) => return b,
            Multiply if is(a, 1.0) => return b,
            FromWhole => [a.low, a.high].map(|end| key(end as f64)),
            Floor => [-MAX_VALUE - 1, MAX_VALUE + 1],
            _ if !is_finite(a) || !is_finite(b) => ANY,
            Add | Subtract | Multiply => corners(operation, a, b),
            Divide if b.low > 0 || b.high < 0 => corners(operation, a, b),
            Sqrt if a.low >= 0 => corners(operation, a, b),
            Abs => [0, a.high.max(-a.low) as i64],
            Sin | Cos => [-1.0, 1.0].map(key),
            _ => ANY,
        };
        let operands = [a, b].into_iter().take(1 + usize::from(operation.takes_two()));
        let inputs = operands.map(|value| self.column(value, FRAME)).collect();
        self.real_step(Operation::Real(operation), inputs, bounds)
    }

    /// The value that this varying place and the next give. It is below 0 where a whole one has wrong arguments.
    pub fn sample(&mut self, sampler: Sampler, place: usize, arguments: &[Value], needed: Value) -> Value {
        let mut inputs = Vec::from([place, place + 1].map(|place| self.deal(place, VARYING, needed).0));
        inputs.extend(arguments.iter().map(|&value| self.column(value, FRAME)));
        let bounds = match sampler {
            Sampler::Uniform => [0.0, 1.0].map(key),
            Sampler::Normal => [-FURTHEST, FURTHEST].map(key),
            Sampler::Exponential => [0.0, FURTHEST].map(key),
            Sampler::Poisson | Sampler::Binomial => [-1, MAX_VALUE],
        };
        self.real_step(Operation::Sample(sampler), inputs, bounds)
    }

    fn real_step(&mut self, operation: Operation, inputs: Vec<usize>, [low, high]: [i64; 2]) -> Value {
        Value {
            low: low.into(),
            high: high.into(),
            frame: FRAME,
            step: self.step(operation, inputs, Width::U64),
        }
    }
}

fn is_finite(value: Value) -> bool {
    value.is_within(&(1 - i128::from(INFINITY)..=i128::from(INFINITY) - 1))
}

/// Rounding keeps the order of results, so none is outside those of the ends.
fn corners(operation: RealOperation, a: Value, b: Value) -> [i64; 2] {
    let ends = |value: Value| [value.low, value.high].map(|end| float(end as i64));
    let all = ends(a).map(|a| ends(b).map(|b| operation.of(a, b)));
    let keys = all.as_flattened().iter().map(|&corner| key(corner));
    let [low, high] = keys.fold([i64::MAX, i64::MIN], |[low, high], own| [low.min(own), high.max(own)]);
    if -INFINITY < low && high < INFINITY { [low, high] } else { ANY }
}
