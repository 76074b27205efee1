//! Reproducible dice and roulette experiments, with exact theory beside every simulated number.

mod engine;

mod games;

mod plan;

mod report;

mod stream;

mod tally;

pub use plan::Plan;
