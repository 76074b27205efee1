//! The ways in which a command can fail, and the exit status of each.

use std::fmt::Display;

use super::terminal;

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

    /// Says what happened, on standard error.
    pub fn show(&self) {
        match self {
            Self::Working(cause) | Self::BadInput(cause) => terminal::error(cause),
            Self::Diagnosed(diagnostic) => terminal::styled_note(diagnostic.trim_end()),
            Self::Reported => {}
            Self::Interrupted => terminal::note("Interrupted. The same command goes on from here."),
        }
    }
}
