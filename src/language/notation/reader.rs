//! What the rules of the grammar share: the state of reading, and integers and their lists.

use super::names::unreserved_functions;
use super::syntax::{Form, Item, Literal, Syntax};
use super::tokens::{Digits, Tokens};
use crate::language::limits::{MAX_LABEL, MAX_NESTING, VALUE_RULE};
use crate::language::remark::{Read, Remark, Span, excerpt, refuse};
use crate::language::tree::MAX_VALUE;
use crate::language::{Context, Fraction, Labels, Parameter};
use crate::totals::greatest_common_divisor;

pub(super) struct Reader<'a> {
    pub text: &'a str,
    pub tokens: Tokens<'a>,
    pub context: &'a Context,
    pub labels: &'a Labels,
    pub parameters: Vec<Span>,
    pub nesting: usize,
    /// Where the sum in hand starts.
    pub sum_start: usize,
    /// The first part that has two readings.
    pub doubt: Option<Remark>,
}

impl Reader<'_> {
    pub fn start(&self) -> usize {
        self.tokens.next_character().start
    }

    pub fn since(&self, start: usize) -> Span {
        start..self.tokens.position().max(start)
    }

    pub fn node(&self, start: usize, form: Form) -> Syntax {
        Syntax { form, span: self.since(start) }
    }

    pub fn quote(&self, span: Span) -> String {
        excerpt(&self.text[span])
    }

    pub fn nested<T>(&mut self, read: impl FnOnce(&mut Self) -> Read<T>) -> Read<T> {
        if self.nesting == MAX_NESTING {
            return refuse(
                self.tokens.next_character(),
                format!("the limit is {MAX_NESTING} levels of nesting"),
            );
        }
        self.nesting += 1;
        let inner = read(self);
        self.nesting -= 1;
        inner
    }

    pub fn expect(&mut self, symbol: char) -> Read<()> {
        if self.tokens.symbol(symbol) { Ok(()) } else { self.unexpected(&format!("`{symbol}`")) }
    }

    pub fn constant(&mut self, digits: &Digits) -> Read<i64> {
        if &self.text[digits.span.clone()] == "00" {
            let remark = Remark::new(digits.span.clone(), "`00` would be 0").offering(
                digits.span.clone(),
                "double_zero",
                "for the pocket, whose value is -1",
            );
            self.doubt.get_or_insert(remark.literally(digits.span.clone(), "0", "for the number"));
        }
        digits.constant()
    }

    /// A decimal, a label, `double_zero` or a parameter that is a number, if one comes next.
    pub fn literal(&mut self) -> Read<Option<Literal>> {
        let (start, mut ahead) = (self.start(), self.tokens);
        if self.tokens.keyword("double_zero") {
            return Ok(Some(Literal::Whole(-1)));
        } else if let Some((decimal, span)) = self.tokens.decimal() {
            let too_long = || Remark::new(span, "a decimal may have 15 digits at most");
            return Ok(Some(Literal::Decimal(Fraction::parse(decimal).ok_or_else(too_long)?)));
        } else if let Some(label) = self.tokens.label() {
            if label.chars().count() > MAX_LABEL || label.contains(char::is_control) {
                return refuse(
                    self.since(start),
                    format!("a label has at most {MAX_LABEL} characters, and no tab"),
                );
            }
            return Ok(Some(Literal::Label(self.labels.number(label).unwrap_or_default())));
        }
        let Some(name) = ahead.word() else { return Ok(None) };
        let is_call = ahead.rest().starts_with('(')
            && unreserved_functions().any(|word| word.eq_ignore_ascii_case(name));
        let literal = match self.context.parameter(name).filter(|_| !is_call) {
            Some(&Parameter::Whole(whole)) => Literal::Whole(whole),
            Some(&Parameter::Decimal(fraction)) => Literal::Decimal(fraction),
            _ => return Ok(None),
        };
        self.tokens = ahead;
        self.parameters.push(self.since(start));
        match literal {
            Literal::Whole(whole) if whole.unsigned_abs() > MAX_VALUE as u64 => {
                refuse(self.since(start), VALUE_RULE)
            }
            literal => Ok(Some(literal)),
        }
    }

    fn signed_literal(&mut self, expected: &str) -> Read<Literal> {
        let sign = self.tokens.sign().map(|is_minus| if is_minus { -1 } else { 1 });
        let literal = match self.literal()? {
            None => {
                self.tokens.digits().map(|digits| self.constant(&digits).map(Literal::Whole)).transpose()?
            }
            literal => literal,
        };
        match (literal, sign) {
            (Some(literal), None) => Ok(literal),
            (Some(Literal::Whole(whole)), Some(sign)) => Ok(Literal::Whole(sign * whole)),
            (Some(Literal::Decimal(size)), Some(sign)) => {
                Ok(Literal::Decimal(Fraction { numerator: sign * size.numerator, ..size }))
            }
            _ => refuse(self.tokens.next_character(), format!("expected {expected}")),
        }
    }

    pub fn integer(&mut self, expected: &str) -> Read<i64> {
        let start = self.start();
        match self.signed_literal(expected)? {
            Literal::Whole(whole) => Ok(whole),
            _ => refuse(self.since(start), format!("expected {expected}")),
        }
    }

    /// What follows a `{`, to its `}`.
    pub fn items(&mut self, expected: &str, example: &str) -> Read<Vec<Item>> {
        let mut items = Vec::new();
        loop {
            let start = self.start();
            let (from, is_label, denominator) = match self.signed_literal(expected) {
                Ok(Literal::Whole(whole)) => (whole, false, None),
                Ok(Literal::Label(label)) => (label, true, None),
                Ok(Literal::Decimal(own)) => (own.numerator, false, Some(own.denominator)),
                Err(error) => return Err(self.unquoted_labels().unwrap_or(error)),
            };
            let is_range = !is_label && denominator.is_none() && self.tokens.literal("..");
            let to = if is_range {
                self.integer("the end of the range, as a number (a die whose sides are rolled is `d(n)`)")?
            } else {
                from
            };
            if to < from {
                let remark = Remark::new(self.since(start), "a range goes upwards");
                return Err(remark.offering(self.since(start), format!("{to}..{from}"), ""));
            } else if items.first().is_some_and(|first: &Item| first.is_label != is_label) {
                return refuse(
                    self.since(start),
                    "labels and numbers can't stand together: put all or none in quotes",
                );
            }
            let after_colon = self.tokens.symbol(':').then(|| self.signed_literal("a number")).transpose()?;
            items.push(Item {
                values: from..=to,
                is_label,
                denominator,
                after_colon,
                span: self.since(start),
            });
            if self.tokens.symbol('}') {
                return with_one_denominator(items);
            }
            if !self.tokens.symbol(',') {
                return refuse(
                    self.tokens.next_character(),
                    format!("expected `,` or `}}`, as in `{example}`"),
                );
            }
        }
    }
}

fn with_one_denominator(mut items: Vec<Item>) -> Read<Vec<Item>> {
    // Each divides a power of 10 that fits 64 bits, and so does this. It may be past the limit for values.
    let multiple = |a: i64, b: i64| a / greatest_common_divisor(a as u64, b as u64) as i64 * b;
    let Some(common) = items.iter().filter_map(|item| item.denominator).reduce(multiple) else {
        return Ok(items);
    };
    for Item { values, denominator, span, .. } in &mut items {
        let scaled = values.start().checked_mul(common / denominator.replace(common).unwrap_or(1));
        match scaled.filter(|scaled| scaled.abs() <= MAX_VALUE) {
            _ if values.start() < values.end() => {
                return refuse(span.clone(), "beside decimals, list each number of a range");
            }
            Some(scaled) => *values = scaled..=scaled,
            None => return refuse(span.clone(), "a decimal may have 15 digits at most"),
        }
    }
    Ok(items)
}
