//! Stream 1: every draw is a pure function of its trial, its die and its position.
//!
//! `reference` is the definition, written to be read. `dealer` gives the same draws on vectors.

mod dealer;
mod digits;
mod fresh;
mod generator;
mod keystream;
mod reference;
mod seed;
#[cfg(test)]
mod tests;

pub(crate) use dealer::{Dealer, Groups, blocks, draw_bytes, room_for, room_for_groups};
#[cfg(feature = "screen")]
pub(crate) use fresh::drawn_seed;
#[cfg(feature = "cli")]
pub(crate) use fresh::fresh_seed;
pub(crate) use generator::Generator;
pub(crate) use reference::{Further, Stream, VARYING};
pub(crate) use seed::Seed;

/// The version of the stream that this release draws.
pub(crate) const VERSION: u32 = 1;
