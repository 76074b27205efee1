//! The 95% confidence intervals of a share and of a mean.

use super::{Figures, Range, Value};
use crate::amount::Amount;

/// The 97.5% quantile of the normal curve.
pub(super) const Z: f64 = 1.959_963_984_540_054;
/// The same of Student's, from 1 degree of freedom on.
const STUDENT: [f64; 30] = [
    12.706_204_736_174_7,
    4.302_652_729_749_46,
    3.182_446_305_283_71,
    2.776_445_105_197_79,
    2.570_581_835_636_31,
    2.446_911_851_144_98,
    2.364_624_251_592_78,
    2.306_004_135_204_17,
    2.262_157_162_798_2,
    2.228_138_851_986_27,
    2.200_985_160_091_64,
    2.178_812_829_667_23,
    2.160_368_656_462_79,
    2.144_786_687_917_8,
    2.131_449_545_559_78,
    2.119_905_299_221_25,
    2.109_815_577_833_32,
    2.100_922_040_241_04,
    2.093_024_054_408_31,
    2.085_963_447_265_86,
    2.079_613_844_727_68,
    2.073_873_067_904_03,
    2.068_657_610_419_05,
    2.063_898_561_628_02,
    2.059_538_552_753_3,
    2.055_529_438_642_87,
    2.051_830_516_480_28,
    2.048_407_141_795_25,
    2.045_229_642_132_7,
    2.042_272_456_301_24,
];
/// The means of Poisson's distribution at which 1, 2 and 3 or more come one time in twenty.
const RARE: [f64; 3] = [0.051_293_294_387_550_5, 0.355_361_510_698_662, 0.817_691_447_163_953];
/// Tails are heavy from this kurtosis on. A mean's interval then needs so many plays for each unit of it.
const HEAVY: f64 = 15.0;
const PLAYS_PER_KURTOSIS: f64 = 10.0;

/// Wilson's. For a count of 1 to 3 it would cover too seldom, so the end near 0 is then Poisson's, as Brown, Cai
/// and DasGupta advise.
pub(crate) fn of_share(count: u64, size: u64) -> [f64; 2] {
    let n = size as f64;
    let ends = |count: u64| {
        let own = count as f64;
        let upper = own + Z * Z / 2.0 + Z * (own * (n - own) / n + Z * Z / 4.0).sqrt();
        let rare = count.checked_sub(1).and_then(|place| RARE.get(place.min(3) as usize));
        // The product of the two ends gives the lower one, with nothing to cancel.
        let lower = own * own / n / upper;
        [rare.map_or(lower, |mean| lower.min(mean / n)), upper / (n + Z * Z)]
    };
    let [lower, upper] = ends(count);
    [lower, if size - count > 3 { upper } else { 1.0 - ends(size - count)[0] }]
}

fn student(degrees: u64) -> f64 {
    // Fisher's expansion, as in Abramowitz and Stegun, 26.7.5, with one more term.
    const TERMS: [(&[f64], f64); 5] = [
        (&[1.0, 1.0], 4.0),
        (&[5.0, 16.0, 3.0], 96.0),
        (&[3.0, 19.0, 17.0, -15.0], 384.0),
        (&[79.0, 776.0, 1482.0, -1920.0, -945.0], 92_160.0),
        (&[27.0, 339.0, 930.0, -1782.0, -765.0, 17_955.0], 368_640.0),
    ];
    if degrees <= STUDENT.len() as u64 {
        return STUDENT[degrees as usize - 1];
    }
    let terms =
        TERMS.map(|(factors, divisor)| Z * factors.iter().fold(0.0, |sum, own| sum * Z * Z + own) / divisor);
    Z + terms.iter().rev().fold(0.0, |sum, term| (sum + term) / degrees as f64)
}

impl Figures {
    /// Of a mean with Student's interval, where its plays differ and their tails allow one. They are two at least.
    pub(super) fn of_mean(mean: Amount, std_dev: f64, kurtosis: f64, plays: u64) -> Self {
        let has_heavy_tails = kurtosis > HEAVY && (plays as f64) < PLAYS_PER_KURTOSIS * kurtosis;
        let reach = student(plays - 1) * (std_dev / (plays as f64).sqrt());
        let [low, high] = [-reach, reach].map(|reach| Value::Mean(mean.plus(reach)));
        let is_sound = std_dev > 0.0 && !has_heavy_tails && (mean.to_f64().abs() + reach).is_finite();
        Self {
            interval: is_sound.then_some(Range { low, high }),
            has_heavy_tails,
            ..Self::measured(Some(Value::Mean(mean)))
        }
    }
}

#[cfg(test)]
mod tests;
