//! Why a piece of work ends early.

use crate::engine;

#[derive(Debug, thiserror::Error)]
pub(crate) enum Error {
    #[cfg(feature = "cli")]
    #[error(transparent)]
    Store(#[from] crate::store::Error),
    #[error(transparent)]
    Engine(#[from] engine::Error),
    /// What was asked for can't be done.
    #[error("{0}")]
    BadInput(String),
    /// Stored results that are needed are missing or damaged.
    #[error("{0}")]
    Incomplete(String),
    #[error("interrupted")]
    Interrupted,
}
