//! One of the things that each play gives.

use std::ops::RangeInclusive;

use crate::outcome::OutcomeType;
use crate::phrases::Noun;

/// An experiment has a list of these, and its tallies and its theory have an entry for each. Its results
/// come first.
#[derive(Debug, Clone)]
pub(crate) struct Series {
    /// In stored records.
    pub key: &'static str,
    /// That of one of several results, or of a watched state. Others have none.
    pub name: String,
    pub noun: Noun,
    pub role: Role,
    pub outcome_type: OutcomeType,
    pub bounds: RangeInclusive<i64>,
    /// Whether records hold a count for every number within the bounds, or pair each count with its
    /// number. The first makes the bounds a part of the stored format.
    pub stores_every_count: bool,
    /// Whether some plays may give none, as under `given`.
    pub may_skip: bool,
    pub marks: Marks,
}

/// What a plan wants to know of its results, besides the usual statistics.
#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct Marks {
    /// From 0 to 100.
    pub percentiles: Vec<f64>,
    pub observed: Option<f64>,
}

impl Marks {
    pub fn are_among(&self, others: &Self) -> bool {
        let is_observed =
            |own: f64| others.observed.is_some_and(|other| (own - other).abs() <= 1e-9 * own.abs());
        self.observed.is_none_or(is_observed)
            && self.percentiles.iter().all(|own| others.percentiles.contains(own))
    }

    /// As a part of what an assignment fixes.
    pub fn settings(&self) -> Vec<(&'static str, String)> {
        let percentiles =
            (!self.percentiles.is_empty()).then(|| ("percentiles", format!("{:?}", self.percentiles)));
        percentiles
            .into_iter()
            .chain(self.observed.map(|observed| ("observed", observed.to_string())))
            .collect()
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Role {
    /// What the plan asks for: a total, a pocket or a score.
    Result,
    /// How long a play took.
    Turns,
    /// The named way in which it ended.
    Ending,
    /// Where a watched state is after a turn. It counts turns, and not plays.
    Visits,
}

impl Series {
    pub fn result(noun: Noun, outcome_type: OutcomeType, bounds: RangeInclusive<i64>) -> Self {
        Self {
            key: "counts",
            name: String::new(),
            noun,
            role: Role::Result,
            bounds: if outcome_type.is_real() { 0..=0 } else { bounds },
            outcome_type,
            stores_every_count: false,
            may_skip: false,
            marks: Marks::default(),
        }
    }

    /// Only amounts have them.
    pub fn marked(self, marks: &Marks) -> Self {
        if self.outcome_type.is_amount() { Self { marks: marks.clone(), ..self } } else { self }
    }

    /// Of a column of its outcomes.
    pub fn heading(&self) -> String {
        if self.name.is_empty() { self.noun.heading() } else { self.name.clone() }
    }

    /// The same for several that are compared, which have the same name.
    pub fn shared_heading<'a>(mut all: impl Iterator<Item = &'a Self> + Clone) -> String {
        let noun = Noun::shared(all.clone().map(|own| own.noun));
        all.find(|own| !own.name.is_empty()).map_or(noun.heading(), Self::heading)
    }

    /// The name of its run or its sweep, with any of its own.
    pub fn title(&self, whole: &str) -> String {
        if self.name.is_empty() { whole.to_owned() } else { format!("{whole}, {}", self.name) }
    }

    /// The results among all of an experiment's series. Without a `score`, a game's turns are its result.
    pub fn results(all: &[Self]) -> &[Self] {
        &all[..all.iter().filter(|series| series.role == Role::Result).count().max(1)]
    }
}
