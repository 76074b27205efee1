//! Chooses the instruction set that tallies a task.

use super::Task;
use crate::games::{Game, Pocket};
use crate::stream::Stream;
use crate::tally::{DiceTally, Tally, WheelTally};

/// What the user asks for.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum KernelChoice {
    #[default]
    Auto,
    Avx512,
    Avx2,
    Neon,
    Portable,
}

/// An instruction set that this CPU has.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Kernel;

#[derive(Debug, thiserror::Error)]
pub(crate) enum KernelError {
    #[error("this CPU has no {0} kernel; `--kernel auto` picks the best that it has")]
    Missing(&'static str),
}

impl KernelChoice {
    pub const ALL: [Self; 5] = [Self::Auto, Self::Avx512, Self::Avx2, Self::Neon, Self::Portable];

    /// As the command line spells it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Auto => "auto",
            Self::Avx512 => "avx512",
            Self::Avx2 => "avx2",
            Self::Neon => "neon",
            Self::Portable => "portable",
        }
    }
}

impl Kernel {
    pub fn choose(choice: KernelChoice) -> Result<Self, KernelError> {
        match choice {
            KernelChoice::Auto | KernelChoice::Portable => Ok(Self),
            _ => Err(KernelError::Missing(choice.name())),
        }
    }

    pub fn name(self) -> &'static str {
        "portable"
    }

    pub fn tally(self, task: &Task) -> Tally {
        let stream = Stream::of(&task.trial);
        let positions = task.stretch.clone();
        match task.trial.game {
            Game::Dice(dice) => {
                let mut tally = DiceTally::empty(dice);
                positions.for_each(|position| tally.push(dice.roll(&stream.draws_at(position)).total));
                Tally::Dice(tally)
            }
            Game::Roulette(roulette) => {
                let mut tally = WheelTally::empty(roulette);
                positions.for_each(|position| tally.push(Pocket(stream.draw(0, position) as u8)));
                Tally::Wheel(tally)
            }
        }
    }
}
