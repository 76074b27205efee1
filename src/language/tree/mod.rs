//! A text once it has been checked. Names are resolved, parameters are constants, and nothing here
//! can be invalid. The plain evaluator, the vector path and theory each read it.
//!
//! It holds only whole numbers and pools of them: the checker has numbered the labels, scaled the
//! decimals, and written out the definitions and the loops. A real is its key, and has [`Bounds::REAL`].
//!
//! A *varying place* has 0 sides in the list of dice. Each roll says what it needs from it.

mod bounds;
mod parts;
mod reach;

use std::ops::RangeInclusive;
use std::sync::Arc;

pub(crate) use self::bounds::floor_divide;
pub(crate) use self::parts::Part;
pub(crate) use self::reach::{Bounds, NEGLIGIBLE, Reach, laps};
use super::{Faces, Relation};
use crate::real::{RealOperation, Sampler};
pub(crate) use crate::totals::MAX_VALUE;
use crate::wheel::Wheel;

/// Named values, each of which may use those before it. Their dice come first in the list of dice.
pub(crate) type Bindings = Vec<Binding>;

/// `a = d20; if a = 20 then 4d6 else 0`
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(crate) struct Tree {
    pub bindings: Bindings,
    /// Where there are several, their dice are all in the bindings.
    pub results: Vec<Number>,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(crate) struct Binding {
    /// Empty for a step that the checker has made, such as a round of a loop.
    pub name: String,
    pub value: Value,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(crate) enum Value {
    Number(Number),
    Pool(Pool),
}

/// What a player picks in a game's roll. The game fills in that binding, whose value in the tree is only
/// a stand-in: one more part of the state.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(crate) struct Choice {
    pub binding: usize,
    /// It has no places, and nor has `least`.
    pub pool: Pool,
    /// For `choose_some`, the fewest dice. Otherwise one die is picked.
    pub least: Option<Number>,
}

/// Names that only `body` and the later of them know. The places are those of `values`, then those of `body`.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(crate) struct Local<T> {
    /// How many names are bound around it, and so the index of the first.
    pub index: usize,
    pub values: Vec<Value>,
    pub body: T,
}

/// A whole number, or a yes (1) or no (0). Its parts' dice take their places in the order of the fields.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(crate) struct Number {
    pub form: NumberForm,
    /// A game's state has no bounds but [`MAX_VALUE`], and where they are
    /// passed or a divisor can be 0, that is checked in play.
    pub bounds: Bounds,
    pub is_yes_or_no: bool,
    /// How many places its dice take.
    pub places: usize,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(crate) enum NumberForm {
    Constant(i64),
    /// The binding at this index, which is a number. Local names follow those of the whole text.
    Named(usize),
    /// The part of a game's state at this place.
    State(usize),
    /// A pocket, where `00` is -1.
    Spin(Wheel),
    Negated(Box<Number>),
    Abs(Box<Number>),
    Not(Box<Number>),
    Binary(Operator, Box<Number>, Box<Number>),
    Passes(Box<Number>, Test),
    If {
        condition: Box<Number>,
        then: Box<Number>,
        otherwise: Box<Number>,
    },
    /// The keys of `table` ascend, and don't overlap.
    Lookup {
        key: Box<Number>,
        table: Vec<(RangeInclusive<i64>, i64)>,
        otherwise: Box<Number>,
    },
    /// What is asked of a pool.
    Of(Box<Pool>, Question),
    Let(Box<Local<Number>>),
    /// Yes with the chance of the first divided by the second: never if that is 0 or less or the
    /// divisor is 0, and always if it is 1 or more. After their places comes one varying place.
    Chance(Box<Number>, Box<Number>),
    /// With as many operands as it takes.
    Real(RealOperation, Vec<Number>),
    /// With its two arguments. After their places come two varying places, whose words make one draw.
    Sample(Sampler, Box<[Number; 2]>),
}

/// `And` and `Or` work out their right side only where they need it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Operator {
    Add,
    Subtract,
    Multiply,
    /// Rounds down.
    Divide,
    /// Has the sign of the divisor.
    Modulo,
    Min,
    Max,
    And,
    Or,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(crate) enum Test {
    /// Its number is rolled once, however many dice are tested.
    Compare(Relation, Box<Number>),
    /// `!=`
    Differs(Box<Number>),
    In(Set),
}

/// Ranges that ascend, and neither overlap nor touch.
pub(crate) type Set = Vec<RangeInclusive<i64>>;

pub(crate) fn set_of(ranges: impl IntoIterator<Item = RangeInclusive<i64>>) -> Set {
    let mut set: Set = ranges.into_iter().filter(|range| !range.is_empty()).collect();
    set.sort_by_key(|range| *range.start());
    set.dedup_by(|next, range| {
        let touches = *next.start() <= range.end() + 1;
        if touches {
            *range = *range.start()..=*range.end().max(next.end());
        }
        touches
    });
    set
}

/// The values that aren't in `set`.
pub(crate) fn outside(set: &Set) -> Set {
    let starts = [-MAX_VALUE].into_iter().chain(set.iter().map(|range| range.end() + 1));
    set_of(
        starts.zip(set.iter().map(|range| range.start() - 1).chain([MAX_VALUE])).map(|(from, to)| from..=to),
    )
}

pub(crate) fn holds(set: &Set, value: i64) -> bool {
    set.iter().any(|range| range.contains(&value))
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(crate) enum Question {
    Total,
    /// Of reals, added up in the pool's order.
    RealTotal,
    /// The total of one card that a game draws. It is a fault if there was none left.
    Drawn,
    Count(Test),
    /// The highest die is the first.
    Nth(Box<Number>),
    Matches,
    Distinct,
    Straight,
    Size,
    /// In the pool's order, from 1. Outside the pool it is 0.
    At(Box<Number>),
}

/// A list of numbers, called its dice.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(crate) struct Pool {
    pub form: PoolForm,
    pub die_bounds: Bounds,
    /// The fewest and the most dice that it may hold.
    pub sizes: Bounds<usize>,
    pub places: usize,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(crate) enum PoolForm {
    Dice(Dice),
    /// The binding at this index, which is a pool.
    Named(usize),
    Single(Box<Number>),
    Joined(Vec<Pool>),
    /// Sorted, with the best first.
    Highest(Box<Pool>, Box<Number>),
    Lowest(Box<Pool>, Box<Number>),
    First(Box<Pool>, Box<Number>),
    Without(Box<Pool>, Box<Pool>),
    /// Each of its values has fresh dice, and so places of its own.
    Repeat(usize, Box<Number>),
    /// These dice, in this order. Directly in a `Draw` there may be a million.
    Constant(Arc<[i64]>),
    /// The part of a game's state at this place, which is a [`bag`].
    State(usize),
    /// Dice with as many sides as `sides` gives, or no dice if that is below 1. They are numbered up to
    /// its upper bound, and neither reroll nor explode. The places are those of their rolled count,
    /// those of `sides`, and a varying place for each die.
    Varying {
        dice: Dice,
        sides: Box<Number>,
    },
    /// Up to `count` dice of `pool`, in the order drawn. With `m` dice left, draw `v` of `m` takes the
    /// one at position `v` among those left. After their places come `cap` varying places, used in [`laps`].
    Draw {
        count: Box<Number>,
        pool: Box<Pool>,
        cap: usize,
        face: Face,
    },
    /// `body` for each die of `pool`, which it names by `index` as in a [`Local`]. It has no places.
    Each {
        pool: Box<Pool>,
        index: usize,
        body: Box<Number>,
        /// Whether `body` is a condition, and the pool holds the dice for which it is yes.
        is_filter: bool,
    },
    /// How many dice show each different number, the largest count first.
    Sets(Box<Pool>),
    /// The dice that pass, in order.
    Passing(Box<Pool>, Test),
    If {
        condition: Box<Number>,
        then: Box<Pool>,
        otherwise: Box<Pool>,
    },
    Let(Box<Local<Pool>>),
}

/// The different dice of the bag at this place of a game's state, in ascending order, each with its count.
///
/// A state starts with one number for each of its parts. That of a bag is a position later in the state,
/// which has the number of these pairs, and then the pairs.
pub(crate) fn bag(state: &[i64], place: usize) -> &[[i64; 2]] {
    let start = state[place] as usize;
    &state[start + 1..].as_chunks().0[..state[start] as usize]
}

pub(crate) fn each_die(bag: &[[i64; 2]]) -> impl Iterator<Item = i64> {
    bag.iter().flat_map(|&[die, count]| std::iter::repeat_n(die, count as usize))
}

/// Of dice that are sorted.
pub(crate) fn as_bag(dice: &[i64]) -> impl Iterator<Item = [i64; 2]> {
    dice.chunk_by(i64::eq).map(|same| [same[0], same.len() as i64])
}

/// A group of like dice. Its comparison, if it has one, is a [`Question::Count`] of this pool.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(crate) struct Dice {
    /// How many dice have places.
    pub count: u32,
    /// The `d4` of `(d4)d6`, whose places come first: so many dice are rolled, in [`laps`] if need be.
    pub rolled_count: Option<Box<Number>>,
    /// Without those that `rr` takes off.
    pub faces: Faces,
    /// The first rolls that `ro` replaces.
    pub reroll_once: Option<Set>,
    pub explosion: Option<Explosion>,
    /// Anything but all leaves the dice sorted, with the best first.
    pub keep: Keep,
    /// Whether the number in `keep` is of the dice that are left out, as in `4d6e6dl1`. Only where
    /// that doesn't settle how many are kept.
    pub drops: bool,
    pub face: Face,
}

/// How people are shown a die. No result depends on it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Face {
    Number,
    /// With its denominator.
    Decimal(i64),
    Real,
    Card,
    Label,
}

/// Which dice count. Dropping is keeping the others.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Keep {
    All,
    Highest(u32),
    Lowest(u32),
}

impl Dice {
    /// Numbered dice with no rules.
    pub fn plain(count: u32, sides: u32) -> Self {
        let faces = Faces::Numbered(sides);
        Self {
            count,
            rolled_count: None,
            faces,
            reroll_once: None,
            explosion: None,
            keep: Keep::All,
            drops: false,
            face: Face::Number,
        }
    }

    /// How many dice are kept, if so many came.
    pub fn kept(&self, came: usize) -> usize {
        match self.keep {
            Keep::All => came,
            Keep::Highest(count) | Keep::Lowest(count) if self.drops => came.saturating_sub(count as usize),
            Keep::Highest(count) | Keep::Lowest(count) => came.min(count as usize),
        }
    }

    pub fn has_fixed_size(&self) -> bool {
        self.rolled_count.is_none() && !self.explosion.as_ref().is_some_and(|explosion| explosion.joins_pool)
    }

    /// Its first roll, its reroll and its extra rolls.
    pub fn places_per_die(&self) -> usize {
        1 + usize::from(self.reroll_once.is_some())
            + self.explosion.as_ref().map_or(0, Explosion::places) as usize
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(crate) struct Explosion {
    /// The rolls that bring another.
    pub on: Set,
    /// The most extra rolls of each die; at least 1. None where there is no limit.
    pub depth: Option<u32>,
    /// Whether an extra roll joins the pool by itself (`e`), or adds to its die (`!`).
    pub joins_pool: bool,
}
