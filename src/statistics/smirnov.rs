//! The test of recorded reals against theory, by Kolmogorov and Smirnov.

use std::f64::consts::{PI, TAU};

use super::{Figures, Measure, Sheet, Value};
use crate::real::{RealCounts, digits};
use crate::theory::{Chance, Law};

#[derive(Debug, Clone, Copy)]
pub(crate) struct Smirnov {
    /// The most by which the share below any value differs from its chance.
    pub distance: f64,
    pub p_value: Chance,
}

impl Smirnov {
    /// A real that was rounded may have been any that rounds to it, so only what that can't explain counts.
    pub fn of(reals: &RealCounts, law: &Law) -> Self {
        let (size, slack, mut below, mut distance) = (reals.size() as f64, reals.step() / 2.0, 0.0, 0.0_f64);
        for bucket in &reals.buckets {
            let [low, high] = [bucket.first - 1, bucket.first + reals.unit].map(digits::value);
            distance = distance.max(law.sides(low - slack, false)[0].to_f64() - below / size);
            below += bucket.count as f64;
            distance = distance.max(below / size - law.sides(high + slack, true)[0].to_f64());
        }
        // Stephens's factor makes the limit right for small sizes too.
        Self { distance, p_value: kolmogorov_tail(distance * (size.sqrt() + 0.12 + 0.11 / size.sqrt())) }
    }

    pub fn measure(self, sheet: &mut Sheet) {
        sheet.add(Measure::KS_DISTANCE, || Figures::measured(Some(Value::Real(self.distance))));
        sheet.add(Measure::P_VALUE, || Figures::measured(Some(Value::Chance(self.p_value))));
    }
}

/// Each of the two series is right to 15 digits on its side.
fn kolmogorov_tail(x: f64) -> Chance {
    if x < 1.0 {
        let x = x.max(0.1);
        let terms = [1.0, 9.0, 25.0].map(|square| libm::exp(-square * PI * PI / (8.0 * x * x)));
        return Chance::new(1.0 - TAU.sqrt() / x * terms.iter().sum::<f64>()).below_one();
    }
    let later = |rise: f64| libm::exp(-2.0 * rise * x * x);
    Chance::from_ln(-2.0 * x * x) * (2.0 * (1.0 - later(3.0) + later(8.0) - later(15.0)))
}
