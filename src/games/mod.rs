//! The vocabulary: dice, wheels, and the trials that are made of them.

mod die;
mod expression;
mod group;
mod notation;
mod seed;
mod trial;
mod wheel;

pub use die::{DiceCollection, Die};
pub(crate) use expression::{Expression, Roll};
pub(crate) use group::{Comparison, Faces, Group, Keep, RolledDie, Success};
pub(crate) use notation::{DEFAULT_EXPLODE_DEPTH, MAX_EXPLODE_DEPTH};
pub(crate) use seed::Seed;
pub(crate) use trial::{Game, Generator, Trial};
pub(crate) use wheel::{Kind, Pocket, Roulette, Wheel};

/// The most sides that a die may have.
pub(crate) const MAX_SIDES: u32 = 1_000_000;
/// The most dice in one roll. Each place of an exploding die counts as a die.
pub(crate) const MAX_DICE: u32 = 1_000;
/// The most totals of one roll, from its lowest to its highest.
pub(crate) const MAX_TOTALS: u64 = 2_000_000;
