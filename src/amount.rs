//! A number that keeps its decimals however large it is, and that knows how many of them are right.

use std::cmp::Ordering;

use serde::{Deserialize, Serialize};

use crate::phrases::grouped;

/// The share of a float that sums may have made wrong.
const SUMS: f64 = 1e-13;
/// The same for one division.
const DIVISION: f64 = 4e-16;
const MOST_DECIMALS: u32 = 20;

/// `origin + offset`, as an `f64` alone has no room for the decimals of 10^14 + 1/3.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Amount {
    origin: i64,
    offset: f64,
    /// How far off it may be.
    doubt: f64,
}

impl From<f64> for Amount {
    fn from(number: f64) -> Self {
        Self::near(0, number, number.abs())
    }
}

impl Amount {
    /// The `offset` is a sum of terms whose sizes add up to `terms`.
    pub fn near(origin: i64, offset: f64, terms: f64) -> Self {
        Self { origin, offset, doubt: SUMS * terms }
    }

    pub fn ratio(numerator: impl Into<i128>, denominator: impl Into<i128>) -> Self {
        let (numerator, denominator) = (numerator.into(), denominator.into());
        let offset = (numerator % denominator) as f64 / denominator as f64;
        Self { origin: (numerator / denominator) as i64, offset, doubt: DIVISION * offset.abs() }
    }

    pub fn plus(self, number: f64) -> Self {
        Self { offset: self.offset + number, doubt: self.doubt + SUMS * number.abs(), ..self }
    }

    pub fn minus(self, other: Self) -> f64 {
        self.origin.saturating_sub(other.origin) as f64 + (self.offset - other.offset)
    }

    /// How far apart they are; 0 where rounding may be all of that.
    pub fn gap(self, other: Self) -> f64 {
        Some(self.minus(other).abs()).filter(|&gap| gap > self.doubt + other.doubt).unwrap_or(0.0)
    }

    pub fn over(self, divisor: i64) -> Self {
        let Self { origin, offset, doubt } = Self::ratio(self.origin, divisor);
        let divisor = divisor as f64;
        Self { origin, offset: offset + self.offset / divisor, doubt: doubt + self.doubt / divisor }
    }

    pub fn to_f64(self) -> f64 {
        self.origin as f64 + self.offset
    }

    /// Whether it is surely more than what rounding leaves of 0.
    pub fn is_clear_of_zero(self) -> bool {
        self.to_f64().abs() > 1e4 * self.doubt
    }

    /// Rounded half away from zero to `decimals` places, or to as many as are right: `1,406.50`. What
    /// is far too large or too small for that takes an exponent.
    pub fn fixed(self, decimals: u32) -> String {
        let size = self.to_f64().abs();
        if size >= 1e16 || decimals >= MOST_DECIMALS && size < 1e-16 && self.is_clear_of_zero() {
            return crate::real::shown(self.to_f64(), 4);
        }
        let decimals = decimals.min(MOST_DECIMALS).min(-libm::log10(self.doubt) as u32);
        let unit = 10_i128.pow(decimals);
        let (scaled, is_negative) = (self.offset * unit as f64, self.to_f64() < 0.0);
        // Floats miss most halves of a decimal place by a little.
        let is_half = (scaled.fract().abs() - 0.5).abs() <= (self.doubt * unit as f64).min(1e-6);
        let rounded = match (is_half, is_negative) {
            (true, true) => scaled.floor(),
            (true, false) => scaled.ceil(),
            (false, _) => scaled.round(),
        };
        let units = i128::from(self.origin) * unit + rounded as i128;
        let sign = if units < 0 { "-" } else { "" };
        let (before, after) = (grouped(units.abs() / unit), units.abs() % unit);
        match decimals as usize {
            0 => format!("{sign}{before}"),
            width => format!("{sign}{before}.{after:0width$}"),
        }
    }

    /// As [`Self::fixed`], without the zeros that would end the decimals: `1,406.5`, `37`.
    pub fn trimmed(self, decimals: u32) -> String {
        let text = self.fixed(decimals);
        if text.contains('.') && !text.contains('e') {
            text.trim_end_matches('0').trim_end_matches('.').to_owned()
        } else {
            text
        }
    }
}

impl PartialEq for Amount {
    fn eq(&self, other: &Self) -> bool {
        self.minus(*other) == 0.0
    }
}

impl PartialOrd for Amount {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        self.minus(*other).partial_cmp(&0.0)
    }
}

/// Enough places to tell a fraction from its neighbours, and all of them where they end.
pub(crate) fn decimals_of(denominator: i64) -> u32 {
    (0..=15).find(|&places| 10_i64.pow(places) % denominator == 0).unwrap_or(denominator.ilog10() + 3)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_large_amount_keeps_its_decimals_and_a_float_shows_only_those_that_it_has() {
        let third = Amount::ratio(300_000_000_000_001_i64, 3);
        assert_eq!(third.fixed(6), "100,000,000,000,000.333333");
        assert_eq!(third.over(7).fixed(4), "14,285,714,285,714.3333");
        assert_eq!(Amount::from(third.to_f64()).fixed(6), "100,000,000,000,000");
        assert_eq!(Amount::from(1e9 / 3.0).fixed(9), "333,333,333.3333");
    }

    #[test]
    fn a_half_rounds_away_from_zero_on_either_side_of_its_origin() {
        let halves = [(3, -0.5), (2, 0.5), (-3, 0.5), (-2, -0.5)];
        let texts = halves.map(|(origin, offset)| Amount::near(origin, offset, 1.0).fixed(0));
        assert_eq!(texts, ["3", "3", "-3", "-3"]);
        assert_eq!(Amount::ratio(11, 1).plus(0.3 - 0.285).fixed(2), "11.02");
        assert_eq!(Amount::ratio(1_145, 1_000).fixed(2), "1.15");
    }
}
