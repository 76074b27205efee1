//! What joins the engine, the reports and the store. Nothing here touches the terminal.

pub(crate) mod ask;
mod contents;
mod control;
mod error;
pub(crate) mod estimate;
#[cfg(feature = "cli")]
pub(crate) mod inputs;
pub(crate) mod judge;
#[cfg(feature = "python")]
pub(crate) mod notebook;
mod observer;
#[cfg(feature = "cli")]
mod run;
#[cfg(feature = "screen")]
pub(crate) mod screen;
#[cfg(feature = "cli")]
mod seeding;
mod seeds;
#[cfg(feature = "cli")]
mod shards;
#[cfg(feature = "cli")]
mod simulate;
mod stored;
pub(crate) mod trace;
pub(crate) mod verify;

#[cfg(any(test, feature = "screen"))]
pub(crate) use contents::folder_files;
pub use control::Control;
pub(crate) use error::Error;
pub(crate) use observer::Observer;
#[cfg(feature = "cli")]
pub(crate) use run::{Job, report};
#[cfg(feature = "cli")]
pub(crate) use simulate::Effort;
#[cfg(feature = "cli")]
pub(crate) use stored::stored_plan;
