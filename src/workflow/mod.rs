//! What joins the engine, the reports and the store. Nothing here touches the terminal.

mod contents;
pub(crate) mod estimate;
pub(crate) mod judge;
mod run;
mod seeds;
mod shards;
mod simulate;
mod stored;
pub(crate) mod trace;
pub(crate) mod verify;

use std::io;

pub(crate) use run::{Job, report};
pub(crate) use simulate::Effort;
pub(crate) use stored::stored_plan;

use crate::store;

#[derive(Debug, thiserror::Error)]
pub(crate) enum Error {
    #[error(transparent)]
    Store(#[from] store::Error),
    #[error("can't start a thread: {0}; try fewer with --threads")]
    Thread(io::Error),
    /// What was asked for can't be done.
    #[error("{0}")]
    BadInput(String),
    /// Stored results that are needed are missing or damaged.
    #[error("{0}")]
    Incomplete(String),
    #[error("interrupted")]
    Interrupted,
}

/// Whoever is watching the work.
pub(crate) trait Observer {
    fn note(&mut self, message: String);

    fn warning(&mut self, message: String);

    /// From now until the simulation ends, there is progress that is saved only if the observer asks
    /// for a stop instead of ending the process.
    fn simulation_starts(&mut self, draws: u128);

    /// That many of its draws have been made.
    fn simulation_reaches(&mut self, draws: u128);

    fn simulation_ends(&mut self);

    fn wants_stop(&self) -> bool;
}
