//! Faults and warnings at their places in a text, which the screen counts in UTF-16 units.

use std::ops::Range;

use super::Refusal;
use crate::workflow::screen::{Cause, Fault, Message, Remark};

shared! {
    pub struct Mark {
        from: usize,
        to: usize,
        severity: Severity,
        message: String,
        fixes: Vec<Fix>,
        unknown_name: Option<String>,
    }

    #[derive(Copy)]
    pub enum Severity {
        Error,
        Warning,
        /// The text is sound, but could be taken for another.
        Note,
    }

    pub struct Fix {
        from: usize,
        to: usize,
        replacement: String,
    }
}

impl Mark {
    pub(super) fn of_remark(text: &str, remark: &Remark, severity: Severity) -> Self {
        let name = text.get(remark.span.clone()).filter(|_| remark.cause == Cause::UnknownName);
        Self {
            fixes: remark.offers.iter().map(|offer| Fix::new(text, &offer.span, &offer.text)).collect(),
            unknown_name: name.map(str::to_owned),
            ..Self::new(text, &remark.span, remark.to_message(), severity)
        }
    }

    /// One of the whole plan stands at its start.
    pub(super) fn of_fault(text: &str, fault: &Fault, severity: Severity) -> Self {
        let help = fault.help.as_ref().map(|help| format!("; {help}")).unwrap_or_default();
        Self {
            fixes: fault.offers.iter().map(|(span, replacement)| Fix::new(text, span, replacement)).collect(),
            ..Self::new(
                text,
                &fault.span.clone().unwrap_or(0..0),
                (fault.message.clone() + &help).into(),
                severity,
            )
        }
    }

    fn new(text: &str, span: &Range<usize>, message: Message, severity: Severity) -> Self {
        let [from, to] = units(text, span);
        Self { from, to, severity, message: Refusal::from(message).0, fixes: Vec::new(), unknown_name: None }
    }
}

impl Fix {
    fn new(text: &str, span: &Range<usize>, replacement: &str) -> Self {
        let [from, to] = units(text, span);
        Self { from, to, replacement: replacement.to_owned() }
    }
}

fn units(text: &str, span: &Range<usize>) -> [usize; 2] {
    let before = |end| text.char_indices().take_while(move |&(at, _)| at < end);
    [span.start, span.end].map(|end| before(end).map(|(_, character)| character.len_utf16()).sum())
}
