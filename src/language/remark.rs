//! Why a text is refused, and what to write instead.

use std::ops::Range;
use std::sync::Arc;

use crate::error::{Message, Remedy};

/// Bytes of a text.
pub(super) type Span = Range<usize>;

/// What is wrong with a part of a text.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub(crate) struct Remark {
    /// It is empty where the text ends too soon.
    pub span: Span,
    pub message: String,
    pub cause: Cause,
    pub remedy: Option<Remedy>,
    /// What was probably meant, the likeliest first.
    pub offers: Vec<Offer>,
    /// Where the text has two readings, the one that takes it at its word, with the very same rolls.
    pub literal: Option<Box<Rewrite>>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Cause {
    /// A parameter of that name would mend it.
    UnknownName,
    /// A decimal where a whole number is needed, or the like. Its offers change the value.
    WrongType,
    /// Dice stand where none may be rolled.
    DiceRefused,
    Other,
}

/// What to write in the place of a part of a text.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Offer {
    pub span: Span,
    pub text: String,
    /// Such as `to compare the total`. A mere slip needs none.
    pub purpose: String,
}

/// An offer for a text, which may be that of a parameter or of a game's `roll`.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Rewrite {
    pub offer: Offer,
    /// Without its comments. None for the text that was refused.
    pub source: Option<Arc<str>>,
}

pub(super) type Read<T> = Result<T, Remark>;

impl Remark {
    pub fn new(span: Span, message: impl Into<String>) -> Self {
        Self {
            span,
            message: message.into(),
            cause: Cause::Other,
            remedy: None,
            offers: Vec::new(),
            literal: None,
        }
    }

    pub fn to_message(&self) -> Message {
        Message { text: self.message.clone(), remedy: self.remedy.clone() }
    }

    pub(super) fn caused_by(self, cause: Cause) -> Self {
        Self { cause, ..self }
    }

    pub(super) fn offering(
        mut self,
        span: Span,
        text: impl Into<String>,
        purpose: impl Into<String>,
    ) -> Self {
        self.offers.push(Offer { span, text: text.into(), purpose: purpose.into() });
        self
    }

    /// The literal reading is offered last, unless it has no purpose or another offer has the same.
    pub(super) fn literally(self, span: Span, text: impl Into<String>, purpose: &str) -> Self {
        let offer = Offer { span, text: text.into(), purpose: purpose.to_owned() };
        Self { literal: Some(Box::new(Rewrite { offer, source: None })), ..self }
    }
}

impl Offer {
    /// The whole text that it makes of `text`.
    pub fn applied(&self, text: &str) -> String {
        format!("{}{}{}", &text[..self.span.start], self.text, &text[self.span.end..])
    }
}

pub(super) fn refuse<T>(span: Span, message: impl Into<String>) -> Read<T> {
    Err(Remark::new(span, message))
}

/// A part of a text as a message repeats it: on one line, and short.
pub(super) fn excerpt(part: &str) -> String {
    crate::phrases::shortened(&Vec::from_iter(part.split_whitespace()).join(" "))
}
