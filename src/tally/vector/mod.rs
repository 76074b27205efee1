//! Tallies a block of draws at a time. The results equal those of `push`, play by play.

mod counter;
mod lane;
mod marks;
mod rolls;
mod rules;
mod scorer;
mod spins;

use std::ops::Range;

pub(crate) use counter::Counter;
pub(crate) use rolls::BLOCK_ROLLS;
#[cfg(any(test, feature = "stages"))]
pub(crate) use spins::SpinScanner;

use super::Tally;
use crate::games::{Game, Trial};
use crate::simd::Vector;
use crate::stream::Stream;

impl Tally {
    /// Draws and counts the plays of `trial` at the positions in `stretch`.
    pub fn simulate<V: Vector>(trial: &Trial, stretch: Range<u64>) -> Self {
        let stream = Stream::of(trial);
        match trial.game {
            Game::Dice(dice) => Self::Dice(rolls::simulate::<V>(dice, stream, stretch)),
            Game::Roulette(roulette) => Self::Wheel(spins::simulate::<V>(roulette, stream, stretch)),
        }
    }
}

/// The length of a buffer that holds any block of `stretch`. Tiny trials get tiny buffers.
fn buffer_len(stretch: &Range<u64>, block: usize) -> usize {
    (stretch.end - stretch.start).min(block as u64) as usize
}
