//! The ways in which a command can fail, and the exit status of each.

use std::fmt::Display;

use crate::error::{Message, Remedy};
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

impl From<Message> for Failure {
    fn from(message: Message) -> Self {
        Self::BadInput(with_flag(message))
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
            workflow::Error::Plan(faults) => faults.into(),
            workflow::Error::BadInput(message) => message.into(),
            workflow::Error::Engine(error) => error.into(),
            workflow::Error::Incomplete(_) => Self::working(error),
            workflow::Error::Interrupted => Self::Interrupted,
        }
    }
}

/// With the flag that would help.
pub(super) fn with_flag(message: Message) -> String {
    message.finished(|remedy| {
        match remedy {
            Remedy::AreCounts => "if they are counts, add --counts",
            Remedy::Column => "name the column of outcomes with --column",
            Remedy::CountColumn => "name the column of counts with --count-column",
            Remedy::BothColumns => "if it has more columns, choose with --column and --count-column",
            Remedy::Condition => "or pick its rows with --where",
            Remedy::Dice(text) => return format!("try --dice '{text}'"),
            Remedy::ExplodeDepth => "--explode-depth sets that",
            Remedy::Parameter => "write it where its value belongs, or leave out its --set",
            Remedy::Series => "--of says what they are",
            Remedy::RosterColumns => "choose others with --seed-column or --name-column",
            Remedy::Run => "choose one with --run",
            Remedy::Size => "choose one with --size",
        }
        .to_owned()
    })
}
