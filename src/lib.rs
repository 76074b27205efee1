//! Reproducible dice and roulette experiments, with exact theory beside every simulated number.

mod cli;

mod engine;

mod games;

mod plan;

mod report;

mod results;

mod simd;

mod stream;

mod tally;

mod theory;

pub use cli::command_line;
pub use plan::Plan;
