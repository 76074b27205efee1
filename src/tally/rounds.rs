//! Plays that are independent of each other, so that counting their outcomes says all.

use std::ops::RangeInclusive;

use crate::totals::Counts;

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Rounds {
    pub plays: u64,
    /// One for each thing that is [`Counted`], each adding up to `plays` at most. The first is the histogram.
    pub counts: Vec<Counts>,
}

/// A number that every play gives, such as its total.
#[derive(Debug, Clone)]
pub(crate) struct Counted {
    /// Its key in stored records.
    pub key: &'static str,
    pub bounds: RangeInclusive<i64>,
    /// Whether records hold a count for every number within the bounds, or pair each count with its
    /// number. The first makes the bounds a part of the stored format.
    pub stores_every_count: bool,
    /// Whether some plays may give none, as under `given`.
    pub may_skip: bool,
}

impl Rounds {
    pub fn append(&mut self, next: &Self) {
        self.plays += next.plays;
        self.counts.iter_mut().zip(&next.counts).for_each(|(counts, more)| counts.add(more));
    }
}
