//! From the two words of a draw to a value of a named distribution. Each inverts its distribution function.
//!
//! The functions without branches are also the inner loops of the vector path.

use std::f64::consts::{FRAC_1_SQRT_2, LN_2};

use super::{CountingLaw, finite, float};

/// Its two arguments are reals. One that isn't named here is 0.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Sampler {
    /// The two ends.
    Uniform,
    /// The mean and the standard deviation.
    Normal,
    /// The mean.
    Exponential,
    /// The mean.
    Poisson,
    /// The number of tries, and the chance of each.
    Binomial,
}

/// No standard value of a continuous distribution is as far from 0.
pub(crate) const FURTHEST: f64 = 37.0;
/// Further from a half than this, a fraction is in a tail of the normal curve.
pub(crate) const MIDDLE: f64 = 0.425;
pub(crate) const FAR_TAIL: f64 = 0.5 - 1.39e-11;

impl Sampler {
    pub fn is_continuous(self) -> bool {
        !matches!(self, Self::Poisson | Self::Binomial)
    }

    pub fn name(self) -> &'static str {
        ["uniform", "normal", "exponential", "poisson", "binomial"][self as usize]
    }

    /// What its arguments must be, to follow its name.
    pub fn rule(self) -> &'static str {
        match self {
            Self::Uniform => "takes the lower end first",
            Self::Normal => "needs a standard deviation of 0 or more",
            Self::Exponential => "needs a mean or a rate above 0",
            Self::Poisson => "needs a mean from 0 to 1,000,000",
            Self::Binomial => "needs 0 to 1,000,000 tries, and a chance from 0 to 1",
        }
    }

    /// A continuous value is the first plus the second times a standard one. None where that is against the rule.
    pub fn shift_and_scale(self, [a, b]: [f64; 2]) -> Option<(f64, f64)> {
        match self {
            Self::Uniform => (b >= a).then_some((a, b - a)),
            Self::Exponential => (a > 0.0).then_some((0.0, a)),
            _ => (b >= 0.0).then_some((a, b)),
        }
    }

    pub fn allows(self, arguments: [i64; 2]) -> bool {
        match self.is_continuous() {
            true => self.shift_and_scale(arguments.map(float)).is_some(),
            false => CountingLaw::new(self, arguments).is_some(),
        }
    }

    /// A key or a whole number. None where the arguments are against the rule, or the value is infinite.
    pub fn value(self, arguments: [i64; 2], fraction: f64) -> Option<i64> {
        let standard = match self {
            Self::Uniform => fraction,
            Self::Normal => normal(fraction),
            Self::Exponential => exponential(fraction),
            Self::Poisson | Self::Binomial => {
                return Some(CountingLaw::new(self, arguments)?.value(fraction));
            }
        };
        let (shift, scale) = self.shift_and_scale(arguments.map(float))?;
        finite(shift + scale * standard)
    }
}

/// The middle of one of 2^52 equal parts of the numbers from 0 to 1.
#[inline(always)]
pub(crate) fn fraction(first: u32, second: u32) -> f64 {
    let bits = u64::from(first) << 20 | u64::from(second) >> 12;
    f64::from_bits(1.0_f64.to_bits() | bits) - (1.0 - f64::EPSILON / 2.0)
}

#[inline(always)]
pub(crate) fn exponential(fraction: f64) -> f64 {
    -ln(1.0 - fraction)
}

pub(crate) fn normal(fraction: f64) -> f64 {
    match (fraction - 0.5).abs() {
        ..=MIDDLE => normal_middle(fraction),
        distance if distance <= FAR_TAIL => normal_tail::<false>(depth(fraction)),
        _ => normal_tail::<true>(depth(fraction)),
    }
}

/// The coefficients of the normal quantile are those of Wichura's AS 241, which is right to 16 digits.
#[inline(always)]
pub(crate) fn normal_middle(fraction: f64) -> f64 {
    const ABOVE: [f64; 8] = [
        3.387_132_872_796_366_5,
        133.141_667_891_784_38,
        1_971.590_950_306_551_3,
        13_731.693_765_509_46,
        45_921.953_931_549_87,
        67_265.770_927_008_7,
        33_430.575_583_588_13,
        2_509.080_928_730_122_7,
    ];
    const BELOW: [f64; 8] = [
        1.0,
        42.313_330_701_600_91,
        687.187_007_492_057_9,
        5_394.196_021_424_751,
        21_213.794_301_586_597,
        39_307.895_800_092_71,
        28_729.085_735_721_943,
        5_226.495_278_852_545,
    ];
    let distance = fraction - 0.5;
    let x = MIDDLE * MIDDLE - distance * distance;
    distance * polynomial(ABOVE, x) / polynomial(BELOW, x)
}

/// How far into a tail a fraction is, with the sign of that tail.
#[inline(always)]
pub(crate) fn depth(fraction: f64) -> f64 {
    (-ln(if fraction < 0.5 { fraction } else { 1.0 - fraction })).sqrt().copysign(fraction - 0.5)
}

/// It is right only for the depth of a fraction that is past [`FAR_TAIL`], or isn't, as `IS_FAR` says.
#[inline(always)]
pub(crate) fn normal_tail<const IS_FAR: bool>(depth: f64) -> f64 {
    const NEAR: [[f64; 8]; 2] = [
        [
            1.423_437_110_749_683_5,
            4.630_337_846_156_546,
            5.769_497_221_460_691,
            3.647_848_324_763_204_5,
            1.270_458_252_452_368_4,
            0.241_780_725_177_450_6,
            0.022_723_844_989_269_184,
            7.745_450_142_783_414e-4,
        ],
        [
            1.0,
            2.053_191_626_637_759,
            1.676_384_830_183_803_8,
            0.689_767_334_985_1,
            0.148_103_976_427_480_08,
            0.015_198_666_563_616_457,
            5.475_938_084_995_345e-4,
            1.050_750_071_644_416_9e-9,
        ],
    ];
    const FAR: [[f64; 8]; 2] = [
        [
            6.657_904_643_501_103,
            5.463_784_911_164_114,
            1.784_826_539_917_291_3,
            0.296_560_571_828_504_87,
            0.026_532_189_526_576_124,
            1.242_660_947_388_078_4e-3,
            2.711_555_568_743_487_6e-5,
            2.010_334_399_292_288e-7,
        ],
        [
            1.0,
            0.599_832_206_555_888,
            0.136_929_880_922_735_8,
            0.014_875_361_290_850_615,
            7.868_691_311_456_133e-4,
            1.846_318_317_510_054_8e-5,
            1.421_511_758_316_446e-7,
            2.044_263_103_389_939_7e-15,
        ],
    ];
    let ([above, below], x) = if IS_FAR { (FAR, depth.abs() - 5.0) } else { (NEAR, depth.abs() - 1.6) };
    (polynomial(above, x) / polynomial(below, x)).copysign(depth)
}

/// By Estrin's scheme, whose short chains keep a CPU busy.
#[inline(always)]
fn polynomial(c: [f64; 8], x: f64) -> f64 {
    let square = x * x;
    (c[0] + c[1] * x + square * (c[2] + c[3] * x))
        + square * square * (c[4] + c[5] * x + square * (c[6] + c[7] * x))
}

/// Of a fraction. Unlike that of `libm`, it has no branch.
#[inline(always)]
fn ln(x: f64) -> f64 {
    const SERIES: [f64; 8] = [2. / 3., 2. / 5., 2. / 7., 2. / 9., 2. / 11., 2. / 13., 2. / 15., 2. / 17.];
    const WHOLE: f64 = (1_u64 << 52) as f64;
    // It is a power of 2 times a number near 1, whose logarithm is twice the inverse tanh of `ratio`.
    let raised = x.to_bits().wrapping_add(1.0_f64.to_bits() - FRAC_1_SQRT_2.to_bits());
    let power = f64::from_bits(raised >> 52 | WHOLE.to_bits()) - (WHOLE + 1023.0);
    let near_one = f64::from_bits((raised & ((1 << 52) - 1)) + FRAC_1_SQRT_2.to_bits());
    let ratio = (near_one - 1.0) / (near_one + 1.0);
    let square = ratio * ratio;
    power * LN_2 + ratio * (2.0 + square * polynomial(SERIES, square))
}
