//! What the checker knows of a value, and the tree doesn't.

use std::rc::Rc;

use serde::{Deserialize, Serialize};

use super::remark::Remark;
use super::tree::{Face, MAX_VALUE, Number, NumberForm, Pool, PoolForm, Value};
use crate::real;
use crate::totals::greatest_common_divisor;

/// Of a number, or of each die of a pool.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Type {
    Whole,
    /// A whole number from the pack.
    Card,
    /// That of a card, whose ace is high or low.
    Rank,
    /// The tree has the numerator, and this is the denominator.
    Decimal(i64),
    /// The tree has its key.
    Real,
    Label,
    /// Of `{}`, which goes with any other.
    Any,
}

#[derive(Clone)]
pub(super) struct Typed<T> {
    pub value: T,
    pub of: Type,
    /// The error for a `/` in it that rounds down, should it meet a decimal.
    pub rounding: Option<Rc<Remark>>,
}

impl Type {
    pub fn denominator(self) -> i64 {
        if let Self::Decimal(denominator) = self { denominator } else { 1 }
    }

    pub fn has_fractions(self) -> bool {
        matches!(self, Self::Decimal(_) | Self::Real)
    }

    /// The type of numbers that holds both. None where its denominator would be past the limit.
    pub fn holding(self, other: Self) -> Option<Self> {
        if [self, other].contains(&Self::Real) {
            return Some(Self::Real);
        }
        common_denominator(self.denominator(), other.denominator()).map(Self::Decimal)
    }

    /// A number of this type as one of a type that holds it. None past the limit.
    pub fn converted(self, number: i64, to: Self) -> Option<i64> {
        match to {
            _ if self == to || !to.has_fractions() => Some(number),
            Self::Real => Some(real::key(self.amount(number))),
            _ => number.checked_mul(to.denominator() / self.denominator()).filter(|it| it.abs() <= MAX_VALUE),
        }
    }

    /// What a number of this type stands for.
    pub fn amount(self, number: i64) -> f64 {
        if self == Self::Real { real::float(number) } else { number as f64 / self.denominator() as f64 }
    }

    /// As people are shown it.
    pub fn shown(self) -> Self {
        if self == Self::Rank { Self::Whole } else { self }
    }

    pub fn face(self) -> Face {
        match self {
            Self::Card => Face::Card,
            Self::Label => Face::Label,
            Self::Decimal(denominator) => Face::Decimal(denominator),
            Self::Real => Face::Real,
            _ => Face::Number,
        }
    }
}

impl<T> Typed<T> {
    pub fn new(value: T, of: Type) -> Self {
        Self { value, of, rounding: None }
    }

    pub fn map<U>(self, change: impl FnOnce(T) -> U) -> Typed<U> {
        let Self { value, of, rounding } = self;
        Typed { value: change(value), of, rounding }
    }
}

impl Value {
    /// A number or a label is a pool of one die.
    pub(super) fn into_dice(self) -> Pool {
        match self {
            Self::Pool(pool) => pool,
            Self::Number(number) => Pool::new(PoolForm::Single(Box::new(number))),
        }
    }
}

impl From<Number> for Value {
    fn from(number: Number) -> Self {
        Self::Number(number)
    }
}

impl From<Pool> for Value {
    fn from(pool: Pool) -> Self {
        Self::Pool(pool)
    }
}

impl From<NumberForm> for Typed<Value> {
    fn from(form: NumberForm) -> Self {
        Self::new(Number::new(form).into(), Type::Whole)
    }
}

/// The least. None where it would be past the limit.
pub(super) fn common_denominator(a: i64, b: i64) -> Option<i64> {
    (a / greatest_common_divisor(a as u64, b as u64) as i64).checked_mul(b).filter(|&it| it <= MAX_VALUE)
}
