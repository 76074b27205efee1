//! What joins the engine, the reports and the store. Nothing here touches the terminal.

#[cfg(feature = "cli")]
mod contents;
mod error;
pub(crate) mod estimate;
pub(crate) mod judge;
#[cfg(feature = "cli")]
mod observer;
pub(crate) mod quick;
#[cfg(feature = "cli")]
mod run;
#[cfg(feature = "cli")]
mod seeds;
#[cfg(feature = "cli")]
mod shards;
#[cfg(feature = "cli")]
mod simulate;
#[cfg(feature = "cli")]
mod stored;
#[cfg(feature = "cli")]
pub(crate) mod trace;
#[cfg(feature = "cli")]
pub(crate) mod verify;

pub(crate) use error::Error;
#[cfg(feature = "cli")]
pub(crate) use observer::Observer;
#[cfg(feature = "cli")]
pub(crate) use run::{Job, report};
#[cfg(feature = "cli")]
pub(crate) use simulate::Effort;
#[cfg(feature = "cli")]
pub(crate) use stored::stored_plan;
