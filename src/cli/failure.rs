//! The ways in which a command can fail, and the exit status of each.

use std::fmt::Display;

use crate::experiment::PlayFault;
use crate::plan::Diagnostics;
use crate::{engine, store, workflow};

/// The status of a process that Ctrl-C or SIGTERM stopped.
pub(super) const INTERRUPTED: u8 = 130;

#[derive(Debug)]
pub(super) enum Failure {
    /// Something went wrong while working.
    Working(String),
    /// The user asked for something that can't be done.
    BadInput(String),
    /// Bad input, as a finished diagnostic with its own heading and colours.
    Diagnosed(String),
    /// The command has printed what is wrong, as its answer.
    Reported,
    Interrupted,
}

impl Failure {
    pub fn working(cause: impl Display) -> Self {
        Self::Working(cause.to_string())
    }

    pub fn bad_input(cause: impl Display) -> Self {
        Self::BadInput(cause.to_string())
    }

    pub fn status(&self) -> u8 {
        match self {
            Self::Working(_) | Self::Reported => 1,
            Self::BadInput(_) | Self::Diagnosed(_) => 2,
            Self::Interrupted => INTERRUPTED,
        }
    }
}

impl From<Diagnostics> for Failure {
    fn from(diagnostics: Diagnostics) -> Self {
        Self::Diagnosed(diagnostics.render(true))
    }
}

impl From<store::Error> for Failure {
    fn from(error: store::Error) -> Self {
        match error {
            store::Error::Unwritable { .. } | store::Error::Newer { .. } => Self::bad_input(error),
            store::Error::Io { .. }
            | store::Error::Held { .. }
            | store::Error::Busy(_)
            | store::Error::InTheWay(_)
            | store::Error::Unaccounted(_) => Self::working(error),
        }
    }
}

impl From<PlayFault> for Failure {
    fn from(fault: PlayFault) -> Self {
        Self::bad_input(fault)
    }
}

impl From<engine::Error> for Failure {
    fn from(error: engine::Error) -> Self {
        match error {
            engine::Error::Thread(_) => Self::working(error),
            engine::Error::Play(_) => Self::bad_input(error),
        }
    }
}

impl From<workflow::Error> for Failure {
    fn from(error: workflow::Error) -> Self {
        match error {
            workflow::Error::Store(error) => error.into(),
            workflow::Error::BadInput(_) => Self::bad_input(error),
            workflow::Error::Engine(error) => error.into(),
            workflow::Error::Incomplete(_) => Self::working(error),
            workflow::Error::Interrupted => Self::Interrupted,
        }
    }
}
