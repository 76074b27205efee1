//! The value of a parameter.

use std::fmt;

use super::tree::MAX_VALUE;
use crate::totals::greatest_common_divisor;

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(crate) enum Parameter {
    Whole(i64),
    /// It is a decimal even if it is whole, as `2.0` is.
    Decimal(Fraction),
    /// It is read wherever it is used.
    Text(String),
}

/// A decimal, in its lowest terms.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Fraction {
    pub numerator: i64,
    /// It divides a power of 10.
    pub denominator: i64,
}

impl Parameter {
    /// None for text.
    pub fn as_f64(&self) -> Option<f64> {
        match self {
            Self::Whole(number) => Some(*number as f64),
            Self::Decimal(fraction) => Some(fraction.numerator as f64 / fraction.denominator as f64),
            Self::Text(_) => None,
        }
    }
}

impl Fraction {
    pub fn whole(numerator: i64) -> Self {
        Self { numerator, denominator: 1 }
    }

    /// The `denominator` is above 0.
    pub fn new(numerator: i64, denominator: i64) -> Self {
        let common = greatest_common_divisor(numerator.unsigned_abs(), denominator as u64) as i64;
        Self { numerator: numerator / common, denominator: denominator / common }
    }

    /// Reads `3`, `-0.45` or `45%`. None for anything else, and past the limit for values.
    pub fn parse(text: &str) -> Option<Self> {
        let (number, shift) = text.strip_suffix('%').map_or((text, 0), |number| (number, 2));
        let (whole, digits) = number.split_once('.').unwrap_or((number, "0"));
        if !whole.ends_with(|last: char| last.is_ascii_digit()) || digits.is_empty() {
            return None;
        }
        let digits = digits.trim_end_matches('0');
        let numerator: i64 = format!("{whole}{digits}").parse().ok()?;
        let denominator = 10_i64.checked_pow(digits.len() as u32 + shift)?;
        Some(Self::new(numerator, denominator))
            .filter(|this| this.numerator.unsigned_abs().max(this.denominator as u64) <= MAX_VALUE as u64)
    }
}

/// With every digit, and at least one after the point.
impl fmt::Display for Fraction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (size, denominator) = (self.numerator.abs(), self.denominator);
        write!(f, "{}{}.", if self.numerator < 0 { "-" } else { "" }, size / denominator)?;
        let mut rest = size % denominator;
        loop {
            write!(f, "{}", rest * 10 / denominator)?;
            rest = rest * 10 % denominator;
            if rest == 0 {
                return Ok(());
            }
        }
    }
}

impl fmt::Display for Parameter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Whole(number) => number.fmt(f),
            Self::Decimal(fraction) => fraction.fmt(f),
            Self::Text(text) => text.fmt(f),
        }
    }
}
