//! What a term can be.

use std::ops::RangeInclusive;
use std::rc::Rc;

use crate::language::tree::{Operator, Set};
use crate::real::{RealOperation, Sampler};
use crate::wheel::Wheel;

/// In place of a value that passed the limit or is undefined, and of one that terms can't hold, such as a pool of reals.
pub(crate) const FAULT: i64 = i64::MIN;
/// More dice than any pool has.
pub(crate) const ALL: i64 = 1 << 40;

/// A number or a pool. As a pool, a known value is one die.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Term {
    Known(i64),
    Node(usize),
}

/// Ranges of keys that ascend, each with its value.
pub(crate) type Entries = Rc<[(RangeInclusive<i64>, i64)]>;

/// The operands of each are in square brackets.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(crate) enum Form {
    /// Each operand times its factor.
    Sum(Rc<[i64]>),
    /// `[left, right]`
    Binary(Operator),
    /// With as many operands as it takes.
    Real(RealOperation),
    /// `[number]`, or a fault where it is past the limit. A sum doesn't open one that is inside this.
    Checked,
    /// `[number]`
    Abs,
    /// `[number]`
    In(Rc<Set>),
    /// `[condition, then, otherwise]`
    If,
    /// `[key, otherwise]`
    Lookup(Entries),

    /// `[pool]`
    Total,
    /// `[pool, offset]`: how many dice, less the offset, are in the set.
    Count(Rc<Set>),
    /// `[pool, n]`, until `n` is known.
    Nth,
    /// `[pool]`
    Matches,
    /// `[pool]`
    Distinct,
    /// `[pool]`
    Straight,
    /// `[pool, n]`
    At,

    /// `[count, die]`: the first dice of the roll with this number. The die is any number, or one of
    /// the last forms below. The rolls in it that have higher numbers are fresh for each die.
    Rolled(usize),
    /// Any number of pools.
    Joined,
    /// `[pool, skipped, taken]`: some of its dice, sorted from this end.
    Ranked(End),
    /// `[pool, n]`
    First,
    /// `[pool, pool]`
    Without,
    /// `[pool, offset]`: the dice that, less the offset, are in the set.
    Kept(Rc<Set>),
    /// `[pool]`, with each die replaced by its entry.
    Mapped(Entries),
    /// `[number, count]`: so many dice that all show that number. The count is never negative.
    Copies,

    /// One die of the group at this place.
    Die(usize),
    /// One die of the group at this place, and the extra dice that it brings into the pool.
    Chain(usize),
    Spin(Wheel),
    /// One die with the chances at this place.
    Table(usize),
    /// `[dividend, divisor]`: a yes with that chance. The number is that of a roll of its own, as are the next two.
    Coin(usize),
    /// `[sides]`
    Uniform(usize),
    /// `[argument, argument]`: a whole number from a named distribution.
    Sample(usize, Sampler),
    /// Each different die with how many there are, in ascending order. A roll of these doesn't put them back.
    Urn(Rc<[(i64, u64)]>),
    /// An answer that a walk has yet to find. It counts as the roll with this number.
    Pending(usize),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum End {
    Top,
    Bottom,
}

impl Term {
    pub fn known(self) -> Option<i64> {
        match self {
            Self::Known(value) => Some(value),
            Self::Node(_) => None,
        }
    }
}

impl Form {
    /// Whether it makes a number of numbers.
    pub fn is_arithmetic(&self) -> bool {
        self.is_choice()
            || matches!(
                self,
                Self::Sum(_) | Self::Binary(_) | Self::Real(_) | Self::Checked | Self::Abs | Self::In(_)
            )
    }

    /// Whether its first operand decides which of the others is needed.
    pub fn is_choice(&self) -> bool {
        matches!(self, Self::If | Self::Lookup(_))
    }

    /// Whether it makes a number of a pool.
    pub fn is_question(&self) -> bool {
        self.only_grows() || matches!(self, Self::Total | Self::Nth | Self::At)
    }

    /// Whether it is a question whose answer never falls as more of the pool is seen.
    pub fn only_grows(&self) -> bool {
        matches!(self, Self::Count(_) | Self::Matches | Self::Distinct | Self::Straight)
    }

    pub fn is_pool(&self) -> bool {
        matches!(
            self,
            Self::Rolled(_)
                | Self::Joined
                | Self::Ranked(_)
                | Self::First
                | Self::Without
                | Self::Kept(_)
                | Self::Mapped(_)
                | Self::Copies
        )
    }
}

impl End {
    pub fn opposite(self) -> Self {
        match self {
            Self::Top => Self::Bottom,
            Self::Bottom => Self::Top,
        }
    }
}

/// The numbers of some rolls, in ascending order. Terms that have none in common are independent.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(crate) struct Rolls(Vec<usize>);

impl Rolls {
    pub fn iter(&self) -> impl Iterator<Item = usize> {
        self.0.iter().copied()
    }

    pub fn contains(&self, roll: usize) -> bool {
        self.0.binary_search(&roll).is_ok()
    }

    pub fn meets(&self, other: &Self) -> bool {
        self.iter().any(|roll| other.contains(roll))
    }

    /// Whether there are any, and all are among `other`.
    pub fn are_among(&self, other: &Self) -> bool {
        !self.0.is_empty() && self.iter().all(|roll| other.contains(roll))
    }
}

impl FromIterator<usize> for Rolls {
    fn from_iter<I: IntoIterator<Item = usize>>(rolls: I) -> Self {
        let mut rolls = Vec::from_iter(rolls);
        rolls.sort();
        rolls.dedup();
        Self(rolls)
    }
}
