//! Errors and warnings.

use std::ops::Range;

/// Bytes of a text.
pub(super) type Span = Range<usize>;

/// What is wrong with a part of a text, or may be.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub(crate) struct Remark {
    /// It is empty where the text ends too soon.
    pub span: Span,
    pub message: String,
    /// What was probably meant, the likeliest first: each a part of the text, and what to write there.
    pub fixes: Vec<(Span, String)>,
}

pub(super) type Read<T> = Result<T, Remark>;

impl Remark {
    pub fn new(span: Span, message: impl Into<String>) -> Self {
        Self { span, message: message.into(), fixes: Vec::new() }
    }

    pub(super) fn offering(mut self, span: Span, replacement: impl Into<String>) -> Self {
        self.fixes.push((span, replacement.into()));
        self
    }

    /// The whole `text` with each of the fixes.
    pub fn suggestions(&self, text: &str) -> Vec<String> {
        let fixed =
            |(span, part): &(Span, String)| format!("{}{part}{}", &text[..span.start], &text[span.end..]);
        self.fixes.iter().map(fixed).collect()
    }
}

pub(super) fn refuse<T>(span: Span, message: impl Into<String>) -> Read<T> {
    Err(Remark::new(span, message))
}

/// A part of a text as a message repeats it: on one line, and short.
pub(super) fn excerpt(part: &str) -> String {
    crate::phrases::shortened(&Vec::from_iter(part.split_whitespace()).join(" "))
}
