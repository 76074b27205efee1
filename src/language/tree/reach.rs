//! Dice that explode without limit: how far their values reach, and where their draws are.

use std::ops::{Deref, RangeInclusive};

use super::{Dice, Explosion, holds};
use crate::language::Faces;
use crate::real::INFINITY;
use crate::stream::Further;

/// The chance of what lies outside the likely [`Bounds`] of one group of dice.
pub(crate) const NEGLIGIBLE: f64 = 1e-30;
/// Stands for the size of a pool that has no largest one.
pub(super) const ENDLESS: usize = 1 << 30;

/// It reads as the likely range, which is for limits and for making room. Whatever says that a value
/// can't occur must ask [`Self::possible`]. The two differ only where dice explode without limit, and for the size of a bag.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(crate) struct Bounds<T = i64> {
    likely: RangeInclusive<T>,
    possible: RangeInclusive<T>,
}

/// One of the two ranges of [`Bounds`].
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Reach {
    Likely,
    Possible,
}

impl Reach {
    pub fn of<T>(self, bounds: &Bounds<T>) -> &RangeInclusive<T> {
        if self == Self::Likely { &bounds.likely } else { &bounds.possible }
    }
}

impl<T: Copy + Ord> Bounds<T> {
    pub fn by(rule: impl Fn(Reach) -> RangeInclusive<T>) -> Self {
        Self { likely: rule(Reach::Likely), possible: rule(Reach::Possible) }
    }

    /// No value is outside these. An end that doesn't exist is at the limit of values.
    pub fn possible(&self) -> &RangeInclusive<T> {
        &self.possible
    }

    /// With each end moved into this range.
    pub fn clamped(&self, low: T, high: T) -> Self {
        let clamp = |end: &T| (*end).clamp(low, high);
        Self::by(|reach| clamp(reach.of(self).start())..=clamp(reach.of(self).end()))
    }

    pub fn into_inner(self) -> (T, T) {
        self.likely.into_inner()
    }
}

impl Bounds {
    pub const REAL: Self = Self { likely: -INFINITY..=INFINITY, possible: -INFINITY..=INFINITY };

    pub fn are_real(&self) -> bool {
        *self.likely.end() == INFINITY
    }
}

impl<T> Deref for Bounds<T> {
    type Target = RangeInclusive<T>;

    fn deref(&self) -> &Self::Target {
        &self.likely
    }
}

impl<T: Clone> From<RangeInclusive<T>> for Bounds<T> {
    fn from(range: RangeInclusive<T>) -> Self {
        Self { likely: range.clone(), possible: range }
    }
}

/// The first place of each die of a group, whose `count` dice from `first` on have `stride` places each. Where
/// explosions make more dice than those, they take the same places again.
pub(crate) fn laps(first: usize, count: usize, stride: usize) -> impl Iterator<Item = (usize, Further)> {
    let (mut die, mut lap) = (0, 0);
    std::iter::from_fn(move || {
        if die == count {
            (die, lap) = (0, lap + 1);
        }
        die += 1;
        (count > 0).then_some((first + (die - 1) * stride, Further { lap, extra: 0 }))
    })
}

impl Explosion {
    /// How many extra rolls of a die have places in the list of dice.
    pub fn places(&self) -> u32 {
        Self::places_at(self.depth)
    }

    pub fn places_at(depth: Option<u32>) -> u32 {
        depth.unwrap_or(3)
    }
}

impl Dice {
    pub fn explodes_without_limit(&self) -> bool {
        self.explosion.as_ref().is_some_and(|explosion| explosion.depth.is_none())
    }

    /// The draw of each extra roll of the die that starts at this place.
    pub fn extra_draws(&self, first: usize, lap: Further) -> impl Iterator<Item = (usize, Further)> + use<> {
        let (before, explosion) = (first + usize::from(self.reroll_once.is_some()), self.explosion.as_ref());
        let places = explosion.map_or(0, Explosion::places);
        (0..explosion.map_or(0, |explosion| explosion.depth.unwrap_or(u32::MAX))).map(move |earlier| {
            let own = places.min(earlier + 1);
            (before + own as usize, Further { extra: earlier + 1 - own, ..lap })
        })
    }

    /// That an extra roll brings another.
    pub fn chance_of_exploding(&self) -> f64 {
        let Some(Explosion { on, .. }) = &self.explosion else { return 0.0 };
        let exploding = match &self.faces {
            Faces::Listed(faces) => faces.iter().filter(|&&face| holds(on, face)).count() as i64,
            _ => on.iter().map(|range| range.end() - range.start() + 1).sum(),
        };
        exploding as f64 / f64::from(self.faces.sides())
    }

    /// The most extra rolls that so many of the dice have together, or all but negligibly often.
    pub fn extra_rolls(&self, count: usize) -> u64 {
        let Some(explosion) = &self.explosion else { return 0 };
        if let Some(depth) = explosion.depth {
            return count as u64 * u64::from(depth);
        }
        let chance = self.chance_of_exploding();
        let of_one = libm::log(NEGLIGIBLE) / libm::log(chance);
        // Chernoff's bound, as many dice don't all go far at once.
        let together = 2.0 * (of_one - count as f64 * libm::log(1.0 + chance.sqrt()) / libm::log(chance));
        (count as u64 * (of_one as u64 + 1)).min(together as u64 + 1)
    }
}
