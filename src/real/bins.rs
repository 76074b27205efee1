//! Bins with round edges.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::digits::{self, ten_to};
use super::{float, key};

const MOST_BINS: f64 = 50.0;
/// A tail that holds less than this is one bin, and so is one that starts so many quartile ranges out.
const FAINT: f64 = 2e-4;
const FAR: f64 = 7.0;

/// Equally wide bins, and one more at each end for all that lies beyond. A bin's number is its lower edge over
/// the width, and it holds that edge.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct RoundBins {
    /// The width is this times that power of ten.
    factor: i64,
    power: i64,
    inner: [i64; 2],
    /// The keys of the outer edges of the two other bins.
    ends: [i64; 2],
}

impl RoundBins {
    /// From what to what bins are worth drawing, for a distribution with these quantiles.
    pub fn bulk(quantile: impl Fn(f64) -> f64) -> [f64; 2] {
        let [low, lower, upper, high] = [FAINT, 0.25, 0.75, 1.0 - FAINT].map(quantile);
        let reach = if upper > lower { FAR * (upper - lower) } else { f64::INFINITY };
        [low.max(lower - reach), high.min(upper + reach)]
    }

    pub fn new([low, high]: [f64; 2]) -> Self {
        let size = low.abs().max(high.abs());
        let least =
            if high > low { (high / MOST_BINS - low / MOST_BINS).max(size * 1e-12) } else { size / 10.0 };
        let least = if least > 1e-280 { least } else { 1.0 };
        let power = libm::log10(least).floor() as i64;
        let widths = [(1, power), (2, power), (5, power), (1, power + 1)].into_iter();
        let mut all = widths.map(|(factor, power)| Self { factor, power, inner: [0; 2], ends: [0; 2] });
        let own = all.clone().next_back().expect("there are four");
        let own = all.find(|own| own.width() >= least).unwrap_or(own);
        let own = Self { inner: [low, high].map(|end| own.unbounded(end)), ..own };
        Self { ends: [own.inner[0] - 1, own.inner[1] + 2].map(|bin| key(own.multiple(bin))), ..own }
    }

    /// With outer bins that hold these too.
    pub fn reaching(self, [low, high]: [f64; 2]) -> Self {
        let round = |real: f64, up: f64| {
            let distance = (real / 2.0 - self.multiple(self.inner[0]) / 2.0).abs();
            let unit = ten_to(libm::log10(distance).floor() as i64 - 2).max(self.width());
            key(digits::value(digits::of(((real / unit).floor() + up) * unit)))
        };
        let [first, last] = self.ends;
        let first = if key(low) < first { round(low, 0.0) } else { first };
        Self { ends: [first, if key(high) >= last { round(high, 1.0) } else { last }], ..self }
    }

    pub fn width(self) -> f64 {
        self.multiple(1)
    }

    /// With the outer two.
    pub fn all(self) -> RangeInclusive<i64> {
        self.inner[0] - 1..=self.inner[1] + 1
    }

    pub fn inner(self) -> RangeInclusive<i64> {
        self.inner[0]..=self.inner[1]
    }

    /// Between this bin and the one below. Those of the outer two are infinite.
    pub fn cut(self, bin: i64) -> f64 {
        match bin {
            _ if bin < self.inner[0] => f64::NEG_INFINITY,
            _ if bin > self.inner[1] + 1 => f64::INFINITY,
            _ => self.multiple(bin),
        }
    }

    pub fn edges(self, bin: i64) -> [f64; 2] {
        [self.cut(bin).max(float(self.ends[0])), self.cut(bin + 1).min(float(self.ends[1]))]
    }

    fn multiple(self, times: i64) -> f64 {
        let (whole, ten) = ((times * self.factor) as f64, ten_to(self.power.abs()));
        (if self.power < 0 { whole / ten } else { whole * ten }).clamp(f64::MIN, f64::MAX)
    }

    fn unbounded(self, real: f64) -> i64 {
        let near = (real / self.width()).round() as i64;
        near - i64::from(digits::of(real) < digits::of(self.multiple(near)))
    }
}
