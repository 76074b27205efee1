//! A float with its own exponent, as 1000d6 has chances that an `f64` would take for 0.

use std::f64::consts::{LN_2, LOG10_2};
use std::iter::Sum;
use std::ops::{Add, AddAssign, Div, Mul, Sub};

use serde::{Deserialize, Serialize};

/// The bits between one scale and the next.
const STEP_BITS: i64 = 256;
const STEP: f64 = power_of_two(STEP_BITS);
const CEILING: f64 = power_of_two(STEP_BITS / 2);
const FLOOR: f64 = power_of_two(-STEP_BITS / 2);
/// How far below itself an upper bound is kept, in steps: far below any chance that is known.
const BOUND_STEPS: i64 = 1 << 52;
/// The powers of ten that an `f64` holds exactly.
const TENS: [f64; 23] = [
    1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18,
    1e19, 1e20, 1e21, 1e22,
];

/// A chance, or another number that is never negative and may be as small as one.
///
/// Theory gives exactly 0 only for what is impossible, and exactly 1 only for what is certain.
#[derive(Debug, Clone, Copy, PartialEq, PartialOrd, Serialize, Deserialize)]
pub(crate) struct Chance {
    /// The number is `mantissa * STEP ^ scale`. Comparisons rely on this field being the first.
    scale: i64,
    /// From `FLOOR` up to `CEILING`, or 0.
    mantissa: f64,
}

const fn power_of_two(exponent: i64) -> f64 {
    f64::from_bits(((1023 + exponent) as u64) << 52)
}

impl Chance {
    pub const ZERO: Self = Self { scale: i64::MIN / 4, mantissa: 0.0 };
    pub const ONE: Self = Self { scale: 0, mantissa: 1.0 };
    const ALMOST_ONE: Self = Self { scale: 0, mantissa: 1.0f64.next_down() };

    /// `number` must be finite. Below 0 it counts as 0.
    pub fn new(number: f64) -> Self {
        Self::scaled(number, 0)
    }

    /// A chance that theory didn't follow, and only knows to be below `bound`. Beside any known chance it
    /// is nothing, while sums and multiples of such chances have the right bound.
    pub fn less_than(bound: Self) -> Self {
        Self { scale: bound.scale - BOUND_STEPS, ..bound }
    }

    /// That of [`Self::less_than`].
    pub fn bound(self) -> Option<Self> {
        (self.scale < -BOUND_STEPS / 2 && !self.is_zero())
            .then_some(Self { scale: self.scale + BOUND_STEPS, ..self })
    }

    /// `e ^ logarithm`.
    pub fn from_ln(logarithm: f64) -> Self {
        let ln_step = STEP_BITS as f64 * LN_2;
        // Past this, an `f64` logarithm no longer tells one scale from the next.
        let logarithm = logarithm.max(-1e17);
        let scale = (logarithm / ln_step).round();
        Self::scaled(libm::exp(logarithm - scale * ln_step), scale as i64)
    }

    #[inline]
    fn scaled(mantissa: f64, scale: i64) -> Self {
        // Positive floats are ordered as their bits are, which takes one comparison and not two.
        if (FLOOR.to_bits()..CEILING.to_bits()).contains(&mantissa.to_bits()) {
            Self { scale, mantissa }
        } else if mantissa > 0.0 {
            Self::rescaled(mantissa, scale)
        } else {
            Self::ZERO
        }
    }

    #[cold]
    fn rescaled(mantissa: f64, scale: i64) -> Self {
        if mantissa >= CEILING {
            Self::scaled(mantissa.min(f64::MAX) / STEP, scale + 1)
        } else {
            Self::scaled(mantissa * STEP, scale - 1)
        }
    }

    /// The nearest `f64`, which may be 0 for a chance that isn't.
    #[inline]
    pub fn to_f64(self) -> f64 {
        match self.scale {
            0 => self.mantissa,
            ..-5 => 0.0,
            scale => libm::scalbn(self.mantissa, (scale.min(5) * STEP_BITS) as i32),
        }
    }

    pub fn is_zero(self) -> bool {
        self.mantissa == 0.0
    }

    pub fn is_one(self) -> bool {
        self == Self::ONE
    }

    /// For what is known to be uncertain, but may have been rounded up to 1.
    pub fn below_one(self) -> Self {
        if self < Self::ONE { self } else { Self::ALMOST_ONE }
    }

    pub fn pow(self, mut exponent: u64) -> Self {
        let (mut power, mut square) = (Self::ONE, self);
        while exponent > 0 {
            if exponent % 2 == 1 {
                power = power * square;
            }
            square = square * square;
            exponent /= 2;
        }
        power
    }

    /// Rounded half up to `count` significant digits, from 1 to 15: those digits as a whole number,
    /// and the power of ten of the first. 0.012345 to three digits is `(123, -2)`, and 0 is `(0, 0)`.
    pub fn decimal(self, count: usize) -> (u64, i64) {
        if self.is_zero() {
            return (0, 0);
        }
        let bits = self.scale * STEP_BITS + i64::from(libm::ilogb(self.mantissa));
        let mut exponent = (bits as f64 * LOG10_2) as i64;
        let shifted = |exponent: i64| self.times_ten_to(count as i64 - 1 - exponent).to_f64();
        let least = TENS[count - 1];
        let mut digits = shifted(exponent);
        // The estimate may be one off. Only past 10^-10^15 may it be more, and nobody reads those digits.
        exponent += i64::from(digits >= 10.0 * least) - i64::from(digits < least);
        if !(least..10.0 * least).contains(&digits) {
            digits = shifted(exponent).max(least);
        }
        match digits.round() {
            digits if digits < 10.0 * least => (digits as u64, exponent),
            _ => (least as u64, exponent + 1),
        }
    }

    fn times_ten_to(self, exponent: i64) -> Self {
        let most = TENS.len() as u64 - 1;
        let (whole, rest) = (exponent.unsigned_abs() / most, exponent.unsigned_abs() % most);
        let power = Self::new(TENS[most as usize]).pow(whole) * TENS[rest as usize];
        if exponent < 0 { self / power } else { self * power }
    }

    /// The two mantissas at a common scale.
    #[inline]
    fn aligned(self, other: Self) -> (f64, f64, i64) {
        if self.scale == other.scale {
            return (self.mantissa, other.mantissa, self.scale);
        }
        let scale = self.scale.max(other.scale);
        let at_scale = |number: Self| match scale - number.scale {
            0 => number.mantissa,
            1 => number.mantissa / STEP,
            _ => 0.0,
        };
        (at_scale(self), at_scale(other), scale)
    }
}

impl Default for Chance {
    fn default() -> Self {
        Self::ZERO
    }
}

impl Add for Chance {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        let (a, b, scale) = self.aligned(other);
        Self::scaled(a + b, scale)
    }
}

impl AddAssign for Chance {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

/// Stops at 0.
impl Sub for Chance {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        let (a, b, scale) = self.aligned(other);
        Self::scaled(a - b, scale)
    }
}

impl Mul for Chance {
    type Output = Self;

    #[inline]
    fn mul(self, other: Self) -> Self {
        Self::scaled(self.mantissa * other.mantissa, self.scale + other.scale)
    }
}

impl Mul<f64> for Chance {
    type Output = Self;

    #[inline]
    fn mul(self, factor: f64) -> Self {
        self * Self::new(factor)
    }
}

impl Div for Chance {
    type Output = Self;

    #[inline]
    fn div(self, other: Self) -> Self {
        Self::scaled(self.mantissa / other.mantissa, self.scale - other.scale)
    }
}

impl Sum for Chance {
    fn sum<I: Iterator<Item = Self>>(chances: I) -> Self {
        let mut sum = RunningSum::EMPTY;
        chances.fold(Self::ZERO, |_, chance| sum.push(chance))
    }
}

/// A sum taken in batches, so that a million terms gather the rounding errors of two thousand.
#[derive(Debug)]
pub(super) struct RunningSum {
    earlier: Chance,
    batch: Chance,
    terms: u32,
}

impl RunningSum {
    pub const EMPTY: Self = Self { earlier: Chance::ZERO, batch: Chance::ZERO, terms: 0 };
    const BATCH: u32 = 1024;

    /// Gives the sum so far.
    #[inline]
    pub fn push(&mut self, term: Chance) -> Chance {
        self.batch += term;
        self.terms += 1;
        let sum = self.earlier + self.batch;
        if self.terms == Self::BATCH {
            *self = Self { earlier: sum, ..Self::EMPTY };
        }
        sum
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_chance_below_any_double_keeps_its_digits() {
        assert_eq!(Chance::new(1.0 / 2000.0).pow(1000).decimal(10), (9_332_636_185, -3302));
        assert_eq!(Chance::from_ln(-10_000.0).decimal(10), (1_135_483_865, -4343));
    }

    #[test]
    fn digits_are_rounded_half_up_and_carry() {
        assert_eq!(Chance::new(0.125).decimal(2), (13, -1));
        assert_eq!(Chance::new(0.099_999_999_999).decimal(10), (1_000_000_000, -1));
        assert_eq!(Chance::new(1e15).decimal(3), (100, 15));
        assert_eq!(Chance::ONE.decimal(1), (1, 0));
        assert_eq!(Chance::ZERO.decimal(10), (0, 0));
    }

    #[test]
    fn digits_agree_with_the_standard_library_across_the_range_of_doubles() {
        let mut number = 1.234_567_890_123e-305;
        while number < 1e300 {
            let (digits, exponent) = Chance::new(number).decimal(10);
            assert_eq!(format!("{digits}e{exponent}"), format!("{number:.9e}").replace('.', ""));
            number *= 1.7;
        }
    }

    #[test]
    fn arithmetic_and_order_are_those_of_doubles_across_scales() {
        let numbers = [0.0, 1e-150, 3e-116, 2e-39, 4e-39, 0.25, 1.0, 3e38, 4e38, 1e150];
        for (a, b) in numbers.into_iter().flat_map(|a| numbers.map(|b| (a, b))) {
            let (x, y) = (Chance::new(a), Chance::new(b));
            assert_eq!((x + y).to_f64(), a + b);
            assert_eq!((x - y).to_f64(), (a - b).max(0.0));
            assert_eq!((x * y).to_f64(), a * b);
            assert_eq!(x.partial_cmp(&y), a.partial_cmp(&b));
        }
    }

    #[test]
    fn the_smallest_logarithm_is_still_not_zero() {
        let (digits, exponent) = Chance::from_ln(-1e30).decimal(10);
        assert!((1_000_000_000..10_000_000_000).contains(&digits) && exponent < -1_000_000_000_000_000);
    }
}
