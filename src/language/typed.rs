//! What the checker knows of a value, and the tree doesn't.

use std::rc::Rc;

use super::remark::Remark;
use super::tree::{Face, Number, NumberForm, Pool, Value};

/// Of a number, or of each die of a pool.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Type {
    Whole,
    /// A whole number from the pack.
    Card,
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
    /// Whether it is an `if` between pools, which the first releases made its total.
    pub is_pool_if: bool,
    /// Whether those releases couldn't read it.
    pub is_later: bool,
}

impl Type {
    pub fn denominator(self) -> i64 {
        if let Self::Decimal(denominator) = self { denominator } else { 1 }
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
        Self { value, of, rounding: None, is_pool_if: false, is_later: false }
    }

    pub fn map<U>(self, change: impl FnOnce(T) -> U) -> Typed<U> {
        let Self { value, of, rounding, is_pool_if, is_later } = self;
        Typed { value: change(value), of, rounding, is_pool_if, is_later }
    }

    /// The same type and rounding, for something that is made from it.
    pub fn then<U>(self, change: impl FnOnce(T) -> U) -> Typed<U> {
        Typed { is_pool_if: false, ..self.map(change) }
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
