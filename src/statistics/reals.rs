//! The statistics of outcomes that are reals.

use super::interval::Z;
use super::{Figures, Frequencies, Measure, Range, Sheet, Value};
use crate::real::{Moments, RealCounts};
use crate::theory::Law;

/// From so many plays, and so many for each unit of kurtosis, the mean of reals that come from dice has a smooth curve.
const SMOOTH_FROM: f64 = 30.0;
const PLAYS_PER_KURTOSIS: f64 = 10.0;

pub(super) fn measure_reals(reals: &RealCounts, frequencies: Frequencies, sheet: &mut Sheet) {
    let (law, exact, plays) = (frequencies.law(), frequencies.exact, frequencies.size as f64);
    let (own, has_plays) = (std::cell::LazyCell::new(|| reals.moments()), plays > 0.0);
    let std_dev = || (plays > 1.0).then(|| (own.std_dev * (plays / (plays - 1.0)).sqrt()).min(f64::MAX));
    for (measure, is_highest) in [(Measure::LOWEST, false), (Measure::HIGHEST, true)] {
        sheet.add(measure, || Figures {
            range: law.filter(|_| has_plays).map(|law| range_of_extreme(law, plays, is_highest)),
            ..Figures::measured(reals.span().map(|span| Value::at(span[usize::from(is_highest)])))
        });
    }
    sheet.add(Measure::MEAN, || Figures {
        theory: exact.map(|exact| Value::Mean(exact.precise_mean)),
        std_error: exact.filter(|_| has_plays).map(|exact| exact.std_dev / plays.sqrt()),
        range: law.filter(|_| has_plays).map(|law| range_of_mean(law, plays)),
        skew: exact.filter(|_| has_plays).map_or(0.0, |exact| exact.skew / plays.sqrt()),
        ..match std_dev() {
            Some(std_dev) => Figures::of_mean(own.mean.into(), std_dev, own.kurtosis, frequencies.size),
            None => Figures::measured(has_plays.then(|| Value::at(own.mean))),
        }
    });
    sheet.add(Measure::STD_DEV, || Figures {
        theory: exact.map(|exact| Value::Real(exact.std_dev)),
        std_error: law.filter(|_| plays > 1.0).map(
            |&Law { moments: Moments { std_dev, kurtosis, .. }, .. }| {
                std_dev * (((kurtosis - 1.0).max(0.0) + 2.0 / (plays - 1.0)) / (4.0 * plays)).sqrt().min(1.0)
            },
        ),
        ..Figures::measured(std_dev().map(Value::Real))
    });
    sheet.add(Measure::MEDIAN, || frequencies.percentile(50.0));
}

fn range([low, high]: [f64; 2]) -> Range {
    Range { low: Value::at(low), high: Value::at(high) }
}

fn range_of_extreme(law: &Law, plays: f64, is_highest: bool) -> Range {
    // The chance of one play beyond a value, where none of them all is beyond it this often.
    let [outer, inner] = [0.975, 0.025].map(|never: f64| -libm::expm1(libm::log(never) / plays));
    let [outer, inner] = [outer, inner].map(|tail| law.past_tail(tail, is_highest));
    range(if is_highest { [inner, outer] } else { [outer, inner] })
}

fn range_of_mean(law: &Law, plays: f64) -> Range {
    let Moments { mean, std_dev, skew, kurtosis } = law.moments;
    let is_smooth = law.values().is_none() || plays >= SMOOTH_FROM.max(PLAYS_PER_KURTOSIS * kurtosis);
    let (bend, [lowest, highest]) = (skew / plays.sqrt() / 6.0, law.span());
    let errors = |z: f64| match is_smooth {
        // By Wilson and Hilferty, for a gamma curve with that skew.
        true => (z - bend) * (1.0 + (z - bend) * bend * (1.0 + (z - bend) * bend / 3.0)),
        // By Chebyshev, which holds for any distribution.
        false => 20.0_f64.sqrt().copysign(z),
    };
    range([-Z, Z].map(|z| (mean + errors(z) * std_dev / plays.sqrt()).clamp(lowest, highest)))
}
