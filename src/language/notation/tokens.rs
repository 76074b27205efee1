//! The smallest parts of a text. Spaces may come before each, but never inside a number or a word.

use std::ops::RangeInclusive;

use winnow::ascii::digit1;
use winnow::combinator::{alt, opt, preceded};
use winnow::error::EmptyError;
use winnow::stream::{Location, Stream};
use winnow::token::{one_of, take_while};
use winnow::{LocatingSlice, Parser};

use super::pieces::{Piece, is_quote, pieces};
use super::syntax::Comparison;
use crate::language::Relation;
use crate::language::limits::VALUE_RULE;
use crate::language::remark::{Read, Span, refuse};
use crate::language::tree::MAX_VALUE;

/// What is left of a text. A copy of it looks ahead.
#[derive(Clone, Copy)]
pub(super) struct Tokens<'a>(Input<'a>);

type Input<'a> = LocatingSlice<&'a str>;

/// Too many of them give the largest value, which no limit admits.
pub(super) struct Digits {
    pub value: u64,
    pub span: Span,
}

impl Digits {
    pub fn within(&self, allowed: RangeInclusive<u32>, rule: impl FnOnce() -> String) -> Read<u32> {
        match u32::try_from(self.value) {
            Ok(value) if allowed.contains(&value) => Ok(value),
            _ => refuse(self.span.clone(), rule()),
        }
    }

    pub fn constant(&self) -> Read<i64> {
        if self.value > MAX_VALUE as u64 {
            refuse(self.span.clone(), VALUE_RULE)
        } else {
            Ok(self.value as i64)
        }
    }
}

fn spaces(input: &mut Input) -> Result<(), EmptyError> {
    take_while(0.., char::is_whitespace).void().parse_next(input)
}

impl<'a> Tokens<'a> {
    pub fn new(text: &'a str) -> Self {
        Self(LocatingSlice::new(text))
    }

    /// What `parser` makes of the next token, and where that is. If it fails, nothing is consumed.
    fn take<T>(&mut self, parser: impl Parser<Input<'a>, T, EmptyError>) -> Option<(T, Span)> {
        opt(preceded(spaces, parser.with_span())).parse_next(&mut self.0).ok().flatten()
    }

    /// Takes `wanted`, in either letter case, if it comes next.
    pub fn symbol(&mut self, wanted: char) -> bool {
        self.take(one_of(|found: char| found.eq_ignore_ascii_case(&wanted))).is_some()
    }

    /// Takes `wanted` if it comes next, with no space inside it.
    pub fn literal(&mut self, wanted: &'static str) -> bool {
        self.take(winnow::ascii::Caseless(wanted)).is_some()
    }

    pub fn word(&mut self) -> Option<&'a str> {
        let letters = take_while(1.., |found: char| found.is_ascii_alphanumeric() || found == '_');
        let word = letters.verify(|word: &str| !word.as_bytes()[0].is_ascii_digit());
        self.take(word).map(|(word, _)| word)
    }

    pub fn keyword(&mut self, wanted: &str) -> bool {
        let mut ahead = *self;
        let is_next = ahead.word().is_some_and(|word| word.eq_ignore_ascii_case(wanted));
        if is_next {
            *self = ahead;
        }
        is_next
    }

    /// Whether a sign that comes next is a minus. Rule books print those as dashes.
    pub fn sign(&mut self) -> Option<bool> {
        self.take(one_of(['+', '-', '−', '–'])).map(|(sign, _)| sign != '+')
    }

    pub fn digits(&mut self) -> Option<Digits> {
        let (digits, span) = self.take(digit1)?;
        Some(Digits { value: digits.parse().unwrap_or(u64::MAX), span })
    }

    /// Such as `0.45` or `45%`, as it is written.
    pub fn decimal(&mut self) -> Option<(&'a str, Span)> {
        self.take((digit1, alt((('.', digit1, opt('%')).void(), '%'.void()))).take())
    }

    /// Such as `1e6` or `2.5e-3`, as it is written.
    pub fn scientific(&mut self) -> Option<(&'a str, Span)> {
        self.take((digit1, opt(('.', digit1)), alt(('e', 'E')), opt(alt(('+', '-'))), digit1).take())
    }

    /// Without its quotes.
    pub fn label(&mut self) -> Option<&'a str> {
        let rest = Some(self.rest()).filter(|rest| rest.starts_with(is_quote))?;
        let (Piece::Label(label), span) = pieces(rest).next()? else { return None };
        self.take(&rest[span]).map(|_| label)
    }

    pub fn comparison(&mut self) -> Option<Comparison> {
        let relation = alt((
            alt((('>', spaces, '=').void(), '≥'.void())).value(Relation::AtLeast),
            alt((('<', spaces, '=').void(), '≤'.void())).value(Relation::AtMost),
            '>'.value(Relation::Above),
            '<'.value(Relation::Below),
            alt(("==", "=")).value(Relation::Equal),
        ));
        let symbols = alt((relation.map(Comparison::Is), "!=".value(Comparison::Differs)));
        self.take(symbols).map(|(comparison, _)| comparison)
    }

    /// Whether a `d` and its sides come next.
    pub fn at_die(mut self) -> bool {
        self.symbol('d')
            && self.rest().starts_with(|next: char| next.is_ascii_digit() || "%fF{(".contains(next))
    }

    pub fn at_arithmetic(mut self) -> bool {
        self.sign().is_some() || self.rest().starts_with(['*', '×', '/', '^'])
    }

    pub fn skip(&mut self, bytes: usize) {
        self.0.next_slice(bytes);
    }

    /// From the next character that isn't a space.
    pub fn rest(&self) -> &'a str {
        let rest: &'a str = *self.0;
        rest.trim_start()
    }

    /// Where the last token ended.
    pub fn position(&self) -> usize {
        self.0.current_token_start()
    }

    /// Where the next character that isn't a space is; at the end of the text, an empty span.
    pub fn next_character(&self) -> Span {
        let start = self.position() + self.0.len() - self.rest().len();
        start..start + self.rest().chars().next().map_or(0, char::len_utf8)
    }
}
