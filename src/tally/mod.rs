//! Integer summaries of a stretch of plays.
//!
//! A tally keeps just enough about its two ends to be joined exactly with its neighbour, and
//! joining is associative. Threads, checkpoints and shards all rest on that one operation.

mod dice;
mod streaks;
#[cfg(test)]
mod tests;
pub(crate) mod vector;
mod wheel;

pub(crate) use dice::DiceTally;
pub(crate) use streaks::Streaks;
pub(crate) use wheel::{Edge, WheelTally};

use crate::games::Game;

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum Tally {
    Dice(DiceTally),
    Wheel(WheelTally),
}

impl Tally {
    /// The tally of no plays.
    pub fn empty(game: &Game) -> Self {
        match game {
            Game::Dice(dice) => Self::Dice(DiceTally::empty(dice)),
            Game::Roulette(roulette) => Self::Wheel(WheelTally::empty(roulette)),
        }
    }

    /// How many rolls or spins it covers.
    pub fn plays(&self) -> u64 {
        match self {
            Self::Dice(tally) => tally.rolls,
            Self::Wheel(tally) => tally.spins,
        }
    }

    /// How often each outcome came: totals from the lowest up, or pockets by their draw.
    pub fn counts(&self) -> &[u64] {
        match self {
            Self::Dice(tally) => &tally.counts,
            Self::Wheel(tally) => &tally.counts,
        }
    }

    /// Joins the stretch that follows this one, in the same game.
    pub fn append(&mut self, next: &Self) {
        match (self, next) {
            (Self::Dice(tally), Self::Dice(next)) => tally.append(next),
            (Self::Wheel(tally), Self::Wheel(next)) => tally.append(next),
            _ => unreachable!("neighbouring stretches belong to one game"),
        }
    }
}

fn add_counts(counts: &mut [u64], more: &[u64]) {
    for (count, more) in counts.iter_mut().zip(more) {
        *count += more;
    }
}
