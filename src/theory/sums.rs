//! Where the sum of many independent plays lands, which gives the range of a mean or a count.

use std::ops::RangeInclusive;

use super::spread::NEGLIGIBLE;
use super::{Cumulants, Spread, TAIL};

/// The widest spread that is added up as it is. Wider ones are first rounded to a coarser grid.
const WIDEST: usize = 2048;
/// A sum is nearly normal from this many plays for each unit of [`Summand::roughness`].
const SMOOTH_FROM: f64 = 100.0;
/// The curve's error in a tail is less than this, over the plays for each unit of roughness.
const CURVE_ERROR: f64 = 0.004;

/// One play.
#[derive(Debug)]
pub(super) struct Summand {
    lowest: i128,
    /// Every value is a multiple of this above the lowest. The other fields count in such strides.
    stride: i128,
    spread: Spread,
    cumulants: Cumulants,
    /// 2 or 3 for ordinary dice, and more for those with rare far values or with gaps.
    roughness: f64,
}

impl Summand {
    pub fn new(play: &Spread) -> Self {
        let possible = play.chances.iter().enumerate().filter(|&(_, &chance)| chance > 0.0);
        let stride = possible
            .fold(0, |stride, (place, _)| greatest_common_divisor(stride, place as u64))
            .max(1) as usize;
        let spread = Spread { start: 0, chances: play.chances.iter().copied().step_by(stride).collect() };
        let cumulants = spread.cumulants();

        let kurtosis = 3.0 + cumulants.fourth / cumulants.variance / cumulants.variance;
        let rises: f64 = spread.chances.windows(2).map(|pair| (pair[1] - pair[0]).max(0.0)).sum();
        let bumpiness = 2.0 * (spread.chances[0] + rises) * cumulants.std_dev();
        let roughness =
            if cumulants.variance > 0.0 { kurtosis.max(bumpiness * bumpiness) } else { f64::INFINITY };
        Self { lowest: play.start, stride: stride as i128, spread, cumulants, roughness }
    }

    /// The 2.5% and 97.5% quantiles of the sum of `plays`, or a little wider.
    pub fn range_of_sum(&self, plays: u64) -> RangeInclusive<i128> {
        let sum = Cumulants::default().plus(plays as i64, &self.cumulants);
        let smoothness = plays as f64 / self.roughness;
        let exact_is_quick = plays <= 1000 && sum.std_dev() <= 150.0;
        let strides = if smoothness >= SMOOTH_FROM && !exact_is_quick {
            sum.whole_quantiles(CURVE_ERROR / smoothness)
        } else {
            self.add_up(plays)
        };
        let plays = i128::from(plays);
        let most = plays * (self.spread.chances.len() as i128 - 1);
        let value = |strides: i128| plays * self.lowest + self.stride * strides.clamp(0, most);
        value(*strides.start())..=value(*strides.end())
    }

    /// Doubles the plays, and adds one where the binary digits of `plays` say so.
    fn add_up(&self, plays: u64) -> RangeInclusive<i128> {
        let spread = self.spread.clone().trimmed(NEGLIGIBLE / plays as f64);
        let mut one = Rounded { spread, step: 1, blur: 0.0 };
        let mut sum = one.clone();
        for digit in (0..plays.ilog2()).rev() {
            while sum.spread.chances.len() > WIDEST {
                (one, sum) = (one.coarser(), sum.coarser());
            }
            sum = sum.plus(&sum);
            if plays >> digit & 1 == 1 {
                sum = sum.plus(&one);
            }
            // The whole sum holds `2^digit` of these, and each may lose as much.
            sum.spread = sum.spread.trimmed(NEGLIGIBLE / (1u64 << digit) as f64).normalised();
        }
        sum.quantiles()
    }
}

/// A number that has been rounded at random to a multiple of `step`.
#[derive(Debug, Clone)]
struct Rounded {
    /// In steps.
    spread: Spread,
    step: i128,
    /// The sum of the squares of all that each rounding may have moved it by.
    blur: f64,
}

impl Rounded {
    fn coarser(&self) -> Self {
        let moved = self.step as f64;
        Self { spread: self.spread.halved(), step: 2 * self.step, blur: self.blur + moved * moved }
    }

    fn plus(&self, other: &Self) -> Self {
        Self { spread: self.spread.plus(&other.spread), step: self.step, blur: self.blur + other.blur }
    }

    /// Of the number before any rounding, erring outwards.
    fn quantiles(&self) -> RangeInclusive<i128> {
        // By Azuma's inequality, rounding moved it by more than this with a chance under 1.2%.
        let slack = (3.0 * self.blur.sqrt()).ceil() as i128;
        let (low, high) = self.spread.quantiles(if slack == 0 { TAIL } else { TAIL * 0.988 }).into_inner();
        low * self.step - slack..=high * self.step + slack
    }
}

pub(crate) fn greatest_common_divisor(a: u64, b: u64) -> u64 {
    if a == 0 { b } else { greatest_common_divisor(b % a, a) }
}

/// Where the count of an outcome with this chance lands in at least 95% of fair trials.
pub(crate) fn count_range(size: u64, chance: f64) -> RangeInclusive<u64> {
    if size == 0 || chance >= 1.0 {
        return size..=size;
    }
    let range = Summand::new(&Spread { start: 0, chances: vec![1.0 - chance, chance] }).range_of_sum(size);
    *range.start() as u64..=*range.end() as u64
}

#[cfg(test)]
mod tests;
