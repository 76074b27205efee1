//! The library's one error, and the messages that each front end finishes in its own words.

use std::fmt;

/// Why the library refused something, in the words that the command line would use.
///
/// The wording may change between versions.
#[derive(Clone)]
pub struct Error {
    message: String,
}

impl Error {
    pub(crate) fn new(cause: impl fmt::Display) -> Self {
        Self { message: cause.to_string() }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

/// The message as it is, since `unwrap` and `main` print this, and a plan's faults take several lines.
impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Error {}

/// What is wrong or worth knowing, in words that name no flag and no button.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(crate) struct Message {
    pub text: String,
    pub remedy: Option<Remedy>,
}

/// The setting that would help.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum Remedy {
    AreCounts,
    Column,
    CountColumn,
    BothColumns,
    Condition,
    /// With the text to try.
    Dice(String),
    ExplodeDepth,
    /// Which series of a game was recorded.
    Series,
    /// Use one that is given, or don't give it.
    Parameter,
    RosterColumns,
    Run,
    Size,
}

impl Remedy {
    pub fn of(self, text: impl Into<String>) -> Message {
        Message { text: text.into(), remedy: Some(self) }
    }
}

impl Message {
    /// `name` says how to make that setting.
    pub fn finished(self, name: fn(Remedy) -> String) -> String {
        self.remedy.map(|remedy| format!("{}; {}", self.text, name(remedy))).unwrap_or(self.text)
    }

    pub fn reworded(self, words: impl FnOnce(String) -> String) -> Self {
        Self { text: words(self.text), ..self }
    }
}

impl<T: Into<String>> From<T> for Message {
    fn from(text: T) -> Self {
        Self { text: text.into(), remedy: None }
    }
}
