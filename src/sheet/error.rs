//! Why somebody's file is refused.

use std::io;

use crate::error::Message;
use crate::phrases::shortened;

#[derive(Debug)]
pub(crate) enum SheetError {
    Line(u64, Message),
    File(Message),
    /// With the cells of the row that looks most like one.
    NoHeader(Vec<String>),
    Io(io::Error),
}

impl SheetError {
    pub fn quoting(line: u64, text: &str, reason: impl Into<Message>) -> Self {
        Self::Line(line, reason.into().reworded(|reason| format!("`{}` {reason}", shortened(text.trim()))))
    }

    pub fn message(self) -> Message {
        let message = match self {
            Self::Line(line, why) => why.reworded(|why| format!("line {line}: {why}")),
            Self::File(why) => why,
            Self::NoHeader(_) => "it has no header".into(),
            Self::Io(error) => error.to_string().into(),
        };
        // Bytes of another encoding do no harm in a title, so they are blamed only where a fault quotes them.
        let advice = "\nThis file isn't UTF-8: save it as UTF-8, which Excel calls \"CSV UTF-8\".";
        if message.text.contains(char::REPLACEMENT_CHARACTER) {
            (message.text + advice).into()
        } else {
            message
        }
    }
}

impl From<io::Error> for SheetError {
    fn from(error: io::Error) -> Self {
        Self::Io(error)
    }
}

impl From<SheetError> for io::Error {
    fn from(error: SheetError) -> Self {
        Self::other(error.message().text)
    }
}
