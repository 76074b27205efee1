//! Why a piece of work ends early.

use crate::engine;
use crate::error::Message;
use crate::experiment::PlayFault;

#[derive(Debug, thiserror::Error)]
pub(crate) enum Error {
    #[cfg(feature = "cli")]
    #[error(transparent)]
    Store(#[from] crate::store::Error),
    #[error(transparent)]
    Engine(#[from] engine::Error),
    #[cfg(feature = "cli")]
    #[error("{0}")]
    Plan(crate::plan::Diagnostics),
    /// What was asked for can't be done.
    #[error("{}", .0.text)]
    BadInput(Message),
    /// Stored results that are needed are missing or damaged.
    #[error("{0}")]
    Incomplete(String),
    #[error("interrupted")]
    Interrupted,
}

impl From<PlayFault> for Error {
    fn from(fault: PlayFault) -> Self {
        Self::Engine(fault.into())
    }
}

impl Error {
    pub fn bad_input(why: impl Into<Message>) -> Self {
        Self::BadInput(why.into())
    }
}
