//! One simulation, and everything that its result depends on.

use super::{Expression, Roulette, Seed};

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(crate) enum Game {
    Dice(Expression),
    Roulette(Roulette),
}

/// ChaCha, with one of three numbers of rounds.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Generator {
    #[default]
    ChaCha8,
    ChaCha12,
    ChaCha20,
}

/// A game, played `size` times.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Trial<'a> {
    pub game: &'a Game,
    pub size: u64,
    /// Counted from 1.
    pub replicate: u64,
    pub seed: &'a Seed,
    pub generator: Generator,
}

impl Game {
    pub fn dice(&self) -> Option<&Expression> {
        if let Self::Dice(dice) = self { Some(dice) } else { None }
    }

    /// The sides of each die that the stream draws. A wheel is one die.
    pub fn sides(&self) -> Vec<u32> {
        match self {
            Self::Dice(dice) => dice.sides().collect(),
            Self::Roulette(roulette) => vec![roulette.wheel.pocket_count()],
        }
    }

    /// The draws that one roll or spin takes.
    pub fn draws_per_play(&self) -> u64 {
        match self {
            Self::Dice(dice) => dice.groups().iter().map(|group| group.places() as u64).sum(),
            Self::Roulette(_) => 1,
        }
    }

    /// The counters in a tally's histogram.
    pub fn outcome_count(&self) -> u64 {
        match self {
            Self::Dice(dice) => dice.total_count(),
            Self::Roulette(roulette) => roulette.wheel.pocket_count().into(),
        }
    }
}

impl Generator {
    pub const ALL: [Self; 3] = [Self::ChaCha8, Self::ChaCha12, Self::ChaCha20];

    /// As plans spell it.
    pub fn name(self) -> &'static str {
        match self {
            Self::ChaCha8 => "chacha8",
            Self::ChaCha12 => "chacha12",
            Self::ChaCha20 => "chacha20",
        }
    }

    pub fn rounds(self) -> u32 {
        match self {
            Self::ChaCha8 => 8,
            Self::ChaCha12 => 12,
            Self::ChaCha20 => 20,
        }
    }
}

impl Trial<'_> {
    pub fn draws(&self) -> u128 {
        u128::from(self.size) * u128::from(self.game.draws_per_play())
    }
}
