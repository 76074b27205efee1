//! One of the things that each play gives.

use std::ops::RangeInclusive;

use crate::outcome::OutcomeType;
use crate::phrases::Noun;

/// An experiment has a list of these, and its tallies and its theory have an entry for each. The first is
/// its histogram.
#[derive(Debug, Clone)]
pub(crate) struct Series {
    /// In stored records, and in the names of files.
    pub key: &'static str,
    pub noun: Noun,
    pub role: Role,
    pub outcome_type: OutcomeType,
    pub bounds: RangeInclusive<i64>,
    /// Whether records hold a count for every number within the bounds, or pair each count with its
    /// number. The first makes the bounds a part of the stored format.
    pub stores_every_count: bool,
    /// Whether some plays may give none, as under `given`.
    pub may_skip: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Role {
    /// What the plan asks for: a total, a pocket or a score.
    Result,
    /// How long a play took.
    Turns,
    /// The named way in which it ended.
    Ending,
}

impl Series {
    pub fn result(noun: Noun, outcome_type: OutcomeType, bounds: RangeInclusive<i64>) -> Self {
        Self {
            key: "counts",
            noun,
            role: Role::Result,
            outcome_type,
            bounds,
            stores_every_count: false,
            may_skip: false,
        }
    }
}
