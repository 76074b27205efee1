//! Reproducible dice and roulette experiments, with exact theory beside every simulated number.
//!
//! The same seed gives the same results on every machine. There are two ways in.
//!
//! # Run a plan
//! A [`Plan`] is the TOML that the command line takes, and its [`Results`] hold the same numbers.
//!
//! ```
//! use croupier::{Measure, Plan};
//!
//! let plan = Plan::parse("seed = 2026\n[[roulette]]\nspins = 10_000")?;
//! for trial in plan.run()?.trials() {
//!     let doubles = trial.statistic(Measure::DOUBLES);
//!     assert_eq!(doubles.value, Some(274.0));
//!     assert_eq!(doubles.range, Some(239.0..=302.0));
//! }
//! # Ok::<(), croupier::Error>(())
//! ```
//!
//! # Roll dice one at a time
//! A [`Die`] or a [`DiceCollection`] is rolled from a seeded [`Source`].
//!
//! ```
//! use croupier::{DiceCollection, Source};
//!
//! let mut source = Source::new("2026")?;
//! let mut dice = DiceCollection::new(&[4, 4, 4, 6], &mut source)?;
//! dice.roll(&mut source);
//! assert_eq!(dice.current_sum(), 11);
//! # Ok::<(), croupier::Error>(())
//! ```

// Each front end calls its own part of the core. CI looks for dead code with all of them on.
#![cfg_attr(
    any(not(feature = "cli"), all(feature = "screen", not(all(feature = "page", feature = "python")))),
    allow(dead_code, unused_imports)
)]

mod amount;
mod budget;
#[cfg(feature = "cli")]
mod cli;
mod combinations;
mod document;
mod engine;
mod error;
mod experiment;
mod game;
#[cfg(feature = "cli")]
mod installation;
mod keys;
mod kinds;
mod language;
mod library;
mod outcome;
#[cfg(feature = "page")]
mod page;
mod parallel;
mod phrases;
mod plan;
#[cfg(feature = "python")]
mod python;
mod real;
mod recorded;
mod report;
mod sheet;
mod simd;
#[cfg(feature = "stages")]
#[doc(hidden)]
pub mod stages;
mod statistics;
mod store;
mod stream;
mod tally;
#[cfg(test)]
mod testing;
mod theory;
mod totals;
mod vector;
mod wheel;
mod workflow;

#[cfg(feature = "cli")]
pub use cli::command_line;
pub use error::Error;
pub use experiment::Plan;
pub use library::{
    DiceCollection, Die, Ending, HistogramRow, JointRow, Odds, Outcome, Results, Source, Statistic, Trial,
    TurnRow,
};
pub use statistics::Measure;
pub use workflow::Control;
