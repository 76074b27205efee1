//! Why somebody's file is refused.

use std::io;

use crate::phrases::shortened;

#[derive(Debug, thiserror::Error)]
pub(crate) enum SheetError {
    #[error("line {0}: {1}{advice}", advice = encoding_advice(.1))]
    Line(u64, String),
    #[error("{0}{advice}", advice = encoding_advice(.0))]
    File(String),
    /// With the cells of the row that looks most like one.
    #[error("it has no header")]
    NoHeader(Vec<String>),
    #[error(transparent)]
    Io(#[from] io::Error),
}

impl SheetError {
    pub fn quoting(line: u64, text: &str, reason: &str) -> Self {
        Self::Line(line, format!("`{}` {reason}", shortened(text.trim())))
    }
}

/// Bytes of another encoding do no harm in a title, so they are blamed only where a fault quotes them.
fn encoding_advice(fault: &str) -> &'static str {
    match fault.contains(char::REPLACEMENT_CHARACTER) {
        true => "\nThis file isn't UTF-8: save it as UTF-8, which Excel calls \"CSV UTF-8\".",
        false => "",
    }
}
