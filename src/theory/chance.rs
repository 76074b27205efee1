//! A float with its own exponent, as 1000d6 has chances that an `f64` would take for 0.

use std::iter::Sum;
use std::ops::{Add, AddAssign, Div, Mul, Sub};

/// The bits between one scale and the next.
const STEP_BITS: i64 = 256;
const STEP: f64 = power_of_two(STEP_BITS);
const CEILING: f64 = power_of_two(STEP_BITS / 2);
const FLOOR: f64 = power_of_two(-STEP_BITS / 2);

/// A chance, or another number that is never negative and may be as small as one.
///
/// Theory gives exactly 0 only for what is impossible, and exactly 1 only for what is certain.
#[derive(Debug, Clone, Copy, PartialEq, PartialOrd)]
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

    /// `e ^ logarithm`.
    pub fn from_ln(logarithm: f64) -> Self {
        let ln_step = STEP_BITS as f64 * std::f64::consts::LN_2;
        // Past this, an `f64` logarithm no longer tells one scale from the next.
        let logarithm = logarithm.max(-1e17);
        let scale = (logarithm / ln_step).round();
        Self::scaled(libm::exp(logarithm - scale * ln_step), scale as i64)
    }

    #[inline]
    fn scaled(mantissa: f64, scale: i64) -> Self {
        if (FLOOR..CEILING).contains(&mantissa) {
            Self { scale, mantissa }
        } else {
            Self::rescaled(mantissa, scale)
        }
    }

    fn rescaled(mantissa: f64, scale: i64) -> Self {
        debug_assert!(mantissa.is_finite());
        if mantissa >= CEILING {
            Self::scaled(mantissa.min(f64::MAX) / STEP, scale + 1)
        } else if mantissa > 0.0 {
            Self::scaled(mantissa * STEP, scale - 1)
        } else {
            Self::ZERO
        }
    }

    /// The nearest `f64`, which may be 0 for a chance that isn't.
    #[inline]
    pub fn to_f64(self) -> f64 {
        self.at_scale(0)
    }

    #[inline]
    fn at_scale(self, scale: i64) -> f64 {
        match self.scale - scale {
            0 => self.mantissa,
            -1 => self.mantissa / STEP,
            ..-5 => 0.0,
            steps => libm::scalbn(self.mantissa, (steps.min(5) * STEP_BITS) as i32),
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

    /// Rounded to `count` significant digits, from 1 to 17: those digits as a whole number, and the
    /// power of ten of the first. 0.012345 to three digits is `(123, -2)`, and 0 is `(0, 0)`.
    pub fn decimal(self, count: usize) -> (u64, i64) {
        // 10^22 is the largest power of ten that an `f64` holds exactly.
        const TENS: i64 = 22;
        let (mut number, mut shift) = (self, 0);
        while !number.is_zero() && number.scale < -3 {
            let factors = -number.scale * 3;
            number = number * Self::new(1e22).pow(factors as u64);
            shift += factors * TENS;
        }
        let text = format!("{:.*e}", count - 1, number.to_f64());
        let (digits, exponent) = text.split_once('e').expect("the format has an exponent");
        let digits = digits.replace('.', "").parse().expect("17 digits fit");
        (digits, exponent.parse::<i64>().expect("an exponent is a whole number") - shift)
    }
}

impl Add for Chance {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        let scale = self.scale.max(other.scale);
        Self::scaled(self.at_scale(scale) + other.at_scale(scale), scale)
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
        let scale = self.scale.max(other.scale);
        Self::scaled(self.at_scale(scale) - other.at_scale(scale), scale)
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
        chances.fold(Self::ZERO, Add::add)
    }
}
