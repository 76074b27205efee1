//! Integer summaries of a stretch of plays.
//!
//! A tally keeps just enough about its two ends to be joined exactly with its neighbour, and
//! joining is associative. Threads, checkpoints and shards all rest on that one operation.

mod roulette;
mod rounds;
mod series;
mod streaks;
#[cfg(test)]
mod tests;

pub(crate) use roulette::{Edge, RouletteTally};
pub(crate) use rounds::Rounds;
pub(crate) use series::{Marks, Role, Series};
pub(crate) use streaks::Streaks;

use crate::combinations::Counted;
use crate::totals::Counts;

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum Tally {
    Rounds(Rounds),
    /// Spins, whose order matters.
    Sequence(RouletteTally),
}

impl Tally {
    /// Of plays that all gave results.
    pub fn of_results(counted: Counted) -> Self {
        Self::Rounds(Rounds::of_results(counted.each[0].values().iter().sum(), counted))
    }

    /// About how many numbers it holds.
    pub fn len(&self) -> usize {
        let reals = self.rounds().into_iter().flat_map(|rounds| rounds.reals.values());
        self.counts().values().len() + reals.map(|own| 3 * own.buckets.len()).sum::<usize>()
    }

    pub fn plays(&self) -> u64 {
        match self {
            Self::Rounds(tally) => tally.plays,
            Self::Sequence(tally) => tally.spins,
        }
    }

    /// Those of the first series: of totals, or of pockets by their draw.
    pub fn counts(&self) -> &Counts {
        &self.all_counts()[0]
    }

    /// One for each series.
    pub fn all_counts(&self) -> &[Counts] {
        match self {
            Self::Rounds(tally) => &tally.counts,
            Self::Sequence(tally) => std::slice::from_ref(&tally.counts),
        }
    }

    pub fn rounds(&self) -> Option<&Rounds> {
        if let Self::Rounds(tally) = self { Some(tally) } else { None }
    }

    pub fn sequence(&self) -> Option<&RouletteTally> {
        match self {
            Self::Rounds(_) => None,
            Self::Sequence(tally) => Some(tally),
        }
    }

    /// Joins the stretch that follows this one, in the same experiment.
    pub fn append(&mut self, next: &Self) {
        match (self, next) {
            (Self::Rounds(tally), Self::Rounds(next)) => tally.append(next),
            (Self::Sequence(tally), Self::Sequence(next)) => tally.append(next),
            _ => unreachable!("neighbouring stretches belong to one experiment"),
        }
    }
}
