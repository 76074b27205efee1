//! What is wrong with a plan, and where.

use std::cell::RefCell;
use std::collections::HashMap;
use std::fmt::Display;
use std::hash::Hash;
use std::ops::Range;

use crate::language::{Offer, Rewrite};
use crate::phrases::listed;

/// The search ends once there are more. Nobody reads further, and a megabyte of faults takes long.
pub(crate) const MAX_SHOWN: usize = 100;

#[derive(Debug, Clone, Default, thiserror::Error)]
#[error("{message}")]
pub(crate) struct Fault {
    /// Bytes of the plan's text; `None` where the whole file is at fault.
    pub span: Option<Range<usize>>,
    pub message: String,
    pub help: Option<Box<str>>,
    /// Each way that the help gives to mend it: bytes of the plan, and what to write there.
    pub offers: Box<[(Range<usize>, String)]>,
    /// The other half of a clash.
    pub earlier: Option<Range<usize>>,
    /// Whether it says that something is missing, which a syntax error may have hidden.
    pub is_absence: bool,
    /// Of a text that has two readings.
    pub literal: Option<Box<Rewrite>>,
}

impl Fault {
    pub fn new(span: Range<usize>, message: impl Into<String>) -> Self {
        Self { span: Some(span), ..Self::of_file(message) }
    }

    pub fn of_file(message: impl Into<String>) -> Self {
        Self { message: message.into(), ..Self::default() }
    }

    /// Of the value of `key`.
    pub fn bad(key: &str, span: Range<usize>, reason: impl Display) -> Self {
        Self::new(span, format!("bad `{key}`: {reason}"))
    }

    pub fn help(self, help: impl Into<String>) -> Self {
        Self { help: Some(help.into().into_boxed_str()), ..self }
    }

    /// Each of `texts` would take the place of what it marks.
    pub fn offering(self, texts: impl IntoIterator<Item = impl Into<String>>) -> Self {
        let offers = texts.into_iter().filter_map(|text| Some((self.span.clone()?, text.into())));
        Self { offers: offers.collect(), ..self }
    }

    pub fn clashing_with(self, earlier: Range<usize>) -> Self {
        Self { earlier: Some(earlier), ..self }
    }

    pub fn absence(self) -> Self {
        Self { is_absence: true, ..self }
    }

    pub fn start(&self) -> usize {
        self.span.as_ref().map_or(usize::MAX, |span| span.start)
    }
}

/// Collects the faults of `source`, so that reading can go on and all are shown together.
pub(crate) struct Faults<'a> {
    pub source: &'a str,
    /// Whether a run may leave out its sizes, as only its theory is wanted.
    pub is_for_theory: bool,
    /// As in [`crate::language::Context`].
    pub is_literal: bool,
    found: RefCell<Vec<Fault>>,
    warnings: RefCell<Vec<Fault>>,
}

impl<'a> Faults<'a> {
    pub fn new(source: &'a str) -> Self {
        Self {
            source,
            is_for_theory: false,
            is_literal: false,
            found: RefCell::default(),
            warnings: RefCell::default(),
        }
    }

    pub fn push(&self, fault: Fault) {
        if !self.are_plenty() {
            self.found.borrow_mut().push(fault);
        }
    }

    /// Of something that is valid, but probably not what was meant. A place gets only one warning.
    pub fn warn(&self, warning: Fault) {
        let mut warnings = self.warnings.borrow_mut();
        if warnings.len() <= MAX_SHOWN && warnings.iter().all(|other| other.span != warning.span) {
            warnings.push(warning);
        }
    }

    /// Whether there are more than can be shown, so that looking for others is a waste.
    pub fn are_plenty(&self) -> bool {
        self.found.borrow().len() > MAX_SHOWN
    }

    pub fn note<T>(&self, result: Result<T, Fault>) -> Option<T> {
        result.map_err(|fault| self.push(fault)).ok()
    }

    /// Refuses each of the `items` of `key` that has come before.
    pub fn refuse_repeats<T: Eq + Hash>(&self, key: &str, items: impl Iterator<Item = (Range<usize>, T)>) {
        let mut seen = HashMap::new();
        for (span, item) in items {
            if let Some(earlier) = seen.insert(item, span.clone()) {
                self.push(Fault::bad(key, span, "this is listed twice").clashing_with(earlier));
            }
        }
    }

    /// Where `bytes` of a string's text were typed. The string is at `span`, with its quotes and escapes.
    pub fn inside(&self, span: Range<usize>, bytes: Range<usize>) -> Range<usize> {
        let typed = self.source.get(span.clone()).unwrap_or_default();
        if !typed.starts_with(['"', '\'']) {
            return span;
        }
        span.start + place_of(typed, bytes.start, true)
            ..span.start + place_of(typed, bytes.end, bytes.is_empty())
    }

    /// The `offers` for the text of the string at `span`, as they are to be typed there.
    pub fn offers_inside(&self, span: Range<usize>, offers: &[Offer]) -> Box<[(Range<usize>, String)]> {
        let typed = self.source.get(span.clone()).unwrap_or_default();
        let as_typed = |offer: &Offer| match typed.chars().next()? {
            '"' => Some(offer.text.replace('\\', "\\\\").replace('"', "\\\"").replace('\n', "\\n")),
            '\'' if !offer.text.contains(['\'', '\n']) => Some(offer.text.clone()),
            _ => None,
        };
        let placed = |offer: &Offer| Some((self.inside(span.clone(), offer.span.clone()), as_typed(offer)?));
        offers.iter().filter_map(placed).collect()
    }

    pub fn into_faults_and_warnings(self) -> (Vec<Fault>, Vec<Fault>) {
        (self.found.into_inner(), self.warnings.into_inner())
    }
}

/// How much of a TOML string is `typed` for the first `length` bytes of its text. Where a mark `starts`,
/// it does so after any line breaks that the text leaves out.
fn place_of(typed: &str, length: usize, starts: bool) -> usize {
    let is_long = typed.starts_with("\"\"\"") || typed.starts_with("'''");
    let mut rest = typed.get(if is_long { 3 } else { 1 }..).unwrap_or_default();
    rest = rest.strip_prefix("\r\n").or(rest.strip_prefix('\n')).unwrap_or(rest);
    let mut read = 0;
    while let Some(character) = rest.chars().next() {
        let escape = rest.strip_prefix('\\').filter(|_| typed.starts_with('"'));
        let code = |digits: usize| {
            let code = rest.get(2..2 + digits).and_then(|hex| u32::from_str_radix(hex, 16).ok());
            (2 + digits, code.and_then(char::from_u32).map_or(1, char::len_utf8))
        };
        let (taken, given) = match escape.and_then(|escape| escape.chars().next()) {
            None => (character.len_utf8(), character.len_utf8()),
            Some('x') => code(2),
            Some('u') => code(4),
            Some('U') => code(8),
            Some(' ' | '\t' | '\r' | '\n') => {
                (rest.len() - rest[1..].trim_start_matches([' ', '\t', '\r', '\n']).len(), 0)
            }
            Some(_) => (2, 1),
        };
        if read >= length && (given > 0 || !starts) {
            break;
        }
        (rest, read) = (rest.get(taken..).unwrap_or_default(), read + given);
    }
    typed.len() - rest.len()
}

/// "`a`, `b` or `c`".
pub(crate) fn one_of(words: impl IntoIterator<Item = impl Display>) -> String {
    listed(words.into_iter().map(|word| format!("`{word}`")), "or")
}
