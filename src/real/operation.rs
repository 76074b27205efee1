//! Arithmetic on reals.

use super::{digits, finite, float};
use crate::totals::MAX_VALUE;

/// Its operands and its result are reals, unless it says otherwise.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum RealOperation {
    /// The real with this key. It has no operand.
    Constant(i64),
    /// Its operand is a whole number.
    FromWhole,
    /// Its result is a whole number.
    Floor,
    /// To the 15 digits that tallies have.
    Tidy,
    Add,
    Subtract,
    Multiply,
    Divide,
    Power,
    Min,
    Max,
    Abs,
    Sqrt,
    Exp,
    Ln,
    Sin,
    Cos,
}

impl RealOperation {
    pub fn takes_two(self) -> bool {
        matches!(
            self,
            Self::Add | Self::Subtract | Self::Multiply | Self::Divide | Self::Power | Self::Min | Self::Max
        )
    }

    /// Of keys and whole numbers. None where the result is undefined, or past its limit.
    pub fn apply(self, [a, b]: [i64; 2]) -> Option<i64> {
        match self {
            Self::FromWhole => finite(a as f64),
            Self::Floor => Some(float(a).floor())
                .filter(|whole| whole.abs() <= MAX_VALUE as f64)
                .map(|whole| whole as i64),
            _ => finite(self.of(float(a), float(b))),
        }
    }

    #[inline(always)]
    pub fn of(self, a: f64, b: f64) -> f64 {
        match self {
            Self::Constant(key) => float(key),
            Self::FromWhole => a,
            Self::Floor => a.floor(),
            Self::Tidy => digits::value(digits::of(a)),
            Self::Add => a + b,
            Self::Subtract => a - b,
            Self::Multiply => a * b,
            Self::Divide => a / b,
            Self::Power => libm::pow(a, b),
            Self::Min => a.min(b),
            Self::Max => a.max(b),
            Self::Abs => a.abs(),
            Self::Sqrt => a.sqrt(),
            Self::Exp => libm::exp(a),
            Self::Ln => libm::log(a),
            Self::Sin => libm::sin(a),
            Self::Cos => libm::cos(a),
        }
    }
}
