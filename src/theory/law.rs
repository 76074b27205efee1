//! The exact distribution of a real.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};

use serde::{Deserialize, Serialize};

use super::Chance;
use super::chance::RunningSum;
use super::chi_square::gamma_tails;
use crate::real::{Moments, Sampler, digits, float, key};
use crate::totals::ByTotal;

/// The work on a sum of uniforms grows with the square of their number.
const MOST_UNIFORMS: usize = 1000;
/// Chances within this share of each other are tied.
const TIE: f64 = 1e-12;

/// That of `shift` plus `scale` times a value of its shape.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Law {
    shape: Shape,
    shift: f64,
    scale: f64,
    pub moments: Moments,
    /// Those that have been asked for, as every trial asks for the same.
    #[serde(skip)]
    quantiles: Arc<Mutex<BTreeMap<(u64, bool), f64>>>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
enum Shape {
    Normal,
    /// The sum of so many, each with a mean of 1.
    Exponentials(usize),
    /// The sum of so many, each from 0 to 1.
    Uniforms(usize),
    /// Of a real that comes from dice. They ascend, and are neither shifted nor scaled.
    Values(Arc<[Value]>),
}

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
struct Value {
    digits: i64,
    chance: Chance,
    /// Of at most it, and of at least it.
    tails: [Chance; 2],
}

impl Law {
    /// With the sum of so many standard values of a continuous distribution, where a normal is always one.
    pub(super) fn of_sum(sampler: Sampler, count: usize, shift: f64, scale: f64) -> Option<Self> {
        let n = count as f64;
        let (shape, [mean, variance, skew, excess]) = match sampler {
            Sampler::Normal => (Shape::Normal, [0.0, 1.0, 0.0, 0.0]),
            Sampler::Exponential => (Shape::Exponentials(count), [n, n, 2.0 / n.sqrt(), 6.0 / n]),
            _ if count <= MOST_UNIFORMS => (Shape::Uniforms(count), [n / 2.0, n / 12.0, 0.0, -1.2 / n]),
            _ => return None,
        };
        let moments = Moments {
            mean: shift + scale * mean,
            std_dev: scale.abs() * variance.sqrt(),
            skew: skew * scale.signum(),
            kurtosis: 3.0 + excess,
        };
        let is_in_reach = (moments.mean.abs() + 100.0 * moments.std_dev).is_finite();
        is_in_reach.then(|| Self { shape, shift, scale, moments, quantiles: Arc::default() })
    }

    /// Of the reals with these keys.
    pub(super) fn of_values(chances: &ByTotal<Chance>) -> Self {
        let rounded =
            ByTotal::from_iter(chances.occurring().map(|(key, chance)| (digits::of(float(key)), chance)));
        let mut values = Vec::from_iter(rounded.occurring().map(|(digits, chance)| Value {
            digits,
            chance,
            tails: [Chance::ONE; 2],
        }));
        let [mut below, mut above] = [RunningSum::EMPTY; 2];
        values
            .iter_mut()
            .rev()
            .skip(1)
            .rev()
            .for_each(|own| own.tails[0] = below.push(own.chance).below_one());
        values.iter_mut().skip(1).rev().for_each(|own| own.tails[1] = above.push(own.chance).below_one());
        let moments = Moments::of(values.iter().map(|own| (digits::value(own.digits), own.chance.to_f64())));
        Self {
            shape: Shape::Values(values.into()),
            shift: 0.0,
            scale: 1.0,
            moments,
            quantiles: Arc::default(),
        }
    }

    /// Each with its chance. None where it is continuous.
    pub fn values(&self) -> Option<impl Iterator<Item = (f64, Chance)>> {
        let Shape::Values(all) = &self.shape else { return None };
        Some(all.iter().map(|own| (digits::value(own.digits), own.chance)))
    }

    /// No value is outside these, which may be infinite.
    pub fn span(&self) -> [f64; 2] {
        let [a, b] = match &self.shape {
            Shape::Normal => [f64::NEG_INFINITY, f64::INFINITY],
            Shape::Exponentials(_) => [0.0, f64::INFINITY],
            Shape::Uniforms(count) => [0.0, *count as f64],
            Shape::Values(all) => [all[0], all[all.len() - 1]].map(|own| digits::value(own.digits)),
        }
        .map(|end| self.shift + self.scale * end);
        [a.min(b), a.max(b)]
    }

    /// The chances of at most this, and of at least this.
    pub fn tails(&self, real: f64) -> [Chance; 2] {
        [self.sides(real, true)[0], self.sides(real, false)[1]]
    }

    /// The chances of the values on each side of this. It goes with the lower ones, or else with the others.
    pub fn sides(&self, real: f64, goes_low: bool) -> [Chance; 2] {
        if let Shape::Values(all) = &self.shape {
            let first_above = digits::of(real) + i64::from(goes_low);
            let (lower, upper) = all.split_at(all.partition_point(|own| own.digits < first_above));
            return [lower.last().map(|own| own.tails[0]), upper.first().map(|own| own.tails[1])]
                .map(Option::unwrap_or_default);
        }
        let [lowest, highest] = self.span();
        // An end that is a round number may have been missed by a little.
        let slack = 1e-14 * self.shift.abs();
        match () {
            () if real <= lowest + slack => [Chance::ZERO, Chance::ONE],
            () if real >= highest - slack - 1e-14 * highest.abs().min(real.abs()).min(f64::MAX) => {
                [Chance::ONE, Chance::ZERO]
            }
            () => {
                let [lower, upper] = self.standard_sides((real - self.shift) / self.scale);
                if self.scale > 0.0 { [lower, upper] } else { [upper, lower] }
            }
        }
    }

    /// The chance of `low` or more, but less than `high`.
    pub fn between(&self, low: f64, high: f64) -> Chance {
        let ([below, from_low], [to_high, above]) = (self.sides(low, false), self.sides(high, false));
        match &self.shape {
            Shape::Values(all) if !(below + above).is_zero() => {
                let [from, to] =
                    [low, high].map(digits::of).map(|end| all.partition_point(|own| own.digits < end));
                all[from..to].iter().map(|own| own.chance).sum()
            }
            // Only the lesser tails have all their digits.
            _ if to_high < from_low => to_high - below,
            _ => from_low - above,
        }
    }

    /// The lowest value that at least this share of all don't exceed.
    pub fn quantile(&self, share: f64) -> f64 {
        self.past_tail(share.min(1.0 - share), share > 0.5)
    }

    /// The same, by the chance that is left beyond it at one end.
    pub fn past_tail(&self, tail: f64, is_upper: bool) -> f64 {
        if let Shape::Values(all) = &self.shape {
            let place = match is_upper {
                true => all.partition_point(|own| own.tails[1] > Chance::new(tail * (1.0 + TIE))) - 1,
                false => all.partition_point(|own| own.tails[0] < Chance::new(tail * (1.0 - TIE))),
            };
            return digits::value(all[place].digits);
        }
        let mut known = self.quantiles.lock().expect("nothing panics while it holds them");
        *known.entry((tail.to_bits(), is_upper)).or_insert_with(|| {
            let is_upper = is_upper == (self.scale > 0.0);
            let (mut low, mut high) = (key(-1e9), key(1e9));
            while low + 1 < high {
                let middle = low.midpoint(high);
                let is_past = (self.standard_sides(float(middle))[usize::from(is_upper)] > Chance::new(tail))
                    != is_upper;
                *(if is_past { &mut high } else { &mut low }) = middle;
            }
            let value = self.shift + self.scale * float(high);
            // What rounding leaves of 0.
            if value.abs() < 1e-14 * (self.shift.abs() + self.scale.abs() * tail) { 0.0 } else { value }
        })
    }

    fn standard_sides(&self, value: f64) -> [Chance; 2] {
        let by_symmetry = |lesser: Chance, is_lower| {
            let greater = if lesser.is_zero() { Chance::ONE } else { (Chance::ONE - lesser).below_one() };
            if is_lower { [lesser, greater] } else { [greater, lesser] }
        };
        match self.shape {
            Shape::Normal => {
                by_symmetry(gamma_tails(0.5, (value * value / 2.0).min(1e15))[1] * 0.5, value < 0.0)
            }
            Shape::Exponentials(count) => gamma_tails(count as f64, value.min(1e15)),
            Shape::Uniforms(count) => by_symmetry(
                uniforms_below(count, value.min(count as f64 - value)),
                2.0 * value < count as f64,
            ),
            Shape::Values(_) => unreachable!("they are looked up"),
        }
    }
}

/// Each further uniform mixes two chances of the sum before it, so nothing cancels as in the textbook's formula.
fn uniforms_below(count: usize, value: f64) -> Chance {
    const LEAST: f64 = 1e-290;
    if value <= 0.0 {
        return Chance::ZERO;
    }
    // Of less than `value`, less than `value - 1`, and so on.
    let mut below = vec![1.0; value.ceil() as usize];
    below.push(0.0);
    for so_far in (1..=count).map(|so_far| so_far as f64) {
        for place in (value - so_far).max(0.0) as usize..below.len() - 1 {
            let own = (value - place as f64).min(so_far);
            below[place] = (own * below[place] + (so_far - own) * below[place + 1]) / so_far;
        }
    }
    if below[0] < LEAST { Chance::less_than(Chance::new(LEAST)) } else { Chance::new(below[0]) }
}
