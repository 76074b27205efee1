//! What the checker knows of a value, and the tree doesn't.

use std::rc::Rc;

use serde::{Deserialize, Serialize};

use super::remark::Remark;
use super::tree::{Face, Number, NumberForm, Pool, Value};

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

    /// As people are shown it.
    pub fn shown(self) -> Self {
        if self == Self::Rank { Self::Whole } else { self }
    }

    pub fn face(self) -> Face {
        match self {
            Self::Card => Face::Card,
            Self::Label => Face::Label,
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
