//! Reproducible dice and roulette experiments, with exact theory beside every simulated number.

mod cli;

mod engine;

mod games;

mod plan;

mod recorded;

mod report;

mod results;

mod simd;

#[cfg(feature = "stages")]
#[doc(hidden)]
pub mod stages;
mod store;

mod stream;

mod tally;

mod workflow;

mod theory;

pub use cli::command_line;
pub use plan::Plan;
