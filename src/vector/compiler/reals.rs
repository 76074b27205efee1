//! Reals, and the named distributions.

use super::{Compiler, Pool, TooLong};
use crate::language::tree::{Number, NumberForm};
use crate::real::{INFINITY, RealOperation, Sampler};
use crate::vector::graph::Value;

impl Compiler {
    pub(super) fn real(&mut self, operation: RealOperation, operands: &[Number]) -> Result<Value, TooLong> {
        use RealOperation::*;
        let mut values = [Value::NO; 2];
        for (place, operand) in operands.iter().enumerate() {
            // What is undefined stays so through these, and is found at their end.
            let stays =
                matches!((operation, place), (Add | Subtract | Multiply, _) | (Divide | Sqrt | Abs, 0));
            values[place] = match &operand.form {
                NumberForm::Real(inner, operands) if stays => self.real(*inner, operands)?,
                _ => self.number(operand)?,
            };
        }
        let value = self.graph.real(operation, values);
        Ok(if operation == Floor { self.graph.narrowed(value, value.low) } else { value })
    }

    pub(super) fn real_total(&mut self, pool: Pool) -> Value {
        pool.into_dice(&mut self.graph).into_iter().fold(Value::NO, |sum, die| {
            let addend = self.graph.select(die.is_present, die.value, Value::NO);
            self.graph.real(RealOperation::Add, [sum, addend])
        })
    }

    /// As [`Sampler::value`].
    pub(super) fn sample(
        &mut self,
        sampler: Sampler,
        arguments: &[Number; 2],
        highest: i64,
    ) -> Result<Value, TooLong> {
        let ([a, b], place) =
            ([self.number(&arguments[0])?, self.number(&arguments[1])?], self.take_places(2));
        let (shift, scale, least) = match sampler {
            Sampler::Uniform => (a, self.graph.real(RealOperation::Subtract, [b, a]), 0),
            Sampler::Normal => (a, b, 0),
            Sampler::Exponential => (Value::NO, a, 1),
            Sampler::Poisson | Sampler::Binomial => {
                let value = self.graph.sample(sampler, place, &[a, b], self.needed);
                let is_allowed = self.graph.within(value, 0..=highest.into());
                self.require(is_allowed);
                let value = self.graph.max(value, Value::NO);
                let value = self.graph.min(value, Value::constant(highest.into()));
                return Ok(self.graph.narrowed(value, value.low));
            }
        };
        let is_allowed = self.graph.within(scale, least..=i128::from(INFINITY) - 1);
        self.require(is_allowed);
        let standard = self.graph.sample(sampler, place, &[], self.needed);
        let scaled = self.graph.real(RealOperation::Multiply, [scale, standard]);
        Ok(self.graph.real(RealOperation::Add, [shift, scaled]))
    }
}
