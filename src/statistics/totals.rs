//! The statistics of outcomes that are numbers. Sums are exact, and divided only once.

use std::cmp::Reverse;

use super::reals::measure_reals;
use super::{Ending, Figures, Frequencies, Measure, Range, Sheet, Statistic, Value};
use crate::amount::Amount;
use crate::outcome::OutcomeType;
use crate::real::Moments;
use crate::theory::Forecast;
use crate::totals::Counts;

/// Those that the outcomes have, as the amounts that they stand for.
pub(crate) fn measure_outcomes(frequencies: Frequencies, sheet: &mut Sheet) {
    let (Some(counts), true) = (frequencies.counts, frequencies.outcome_type.is_ordered()) else { return };
    let first = sheet.statistics.len();
    match frequencies.reals {
        Some(reals) => measure_reals(reals, frequencies, sheet),
        None => measure_totals(counts, frequencies, sheet),
    }
    for statistic in &mut sheet.statistics[first..] {
        if let OutcomeType::Decimal { denominator } = frequencies.outcome_type {
            statistic.figures.divide(denominator);
        }
        if statistic.measure == Measure::MEAN {
            statistic.figures.theory = statistic.theory.or(frequencies.mean().map(Value::Real));
        }
    }
    frequencies.measure_marks(sheet);
    let bins = frequencies.outcome_type.bins();
    let is_share = |own: &Statistic| Measure::TAILS.contains(&own.measure);
    for statistic in sheet.statistics[first..].iter_mut().filter(|own| !is_share(own)) {
        statistic.figures.scale = bins.map(|bins| 5.0 * bins.width());
    }
}

fn measure_totals(
    counts: &Counts,
    Frequencies { series, size: plays, exact, theory, .. }: Frequencies,
    sheet: &mut Sheet,
) {
    let has_plays = plays > 0;
    let (forecast, root) = (theory.and_then(|theory| theory.by_size.get(&plays)), (plays as f64).sqrt());
    let total = |entry: Option<(i64, u64)>| Figures::measured(entry.map(|(total, _)| Value::Whole(total)));
    let extreme = |entry, forecast: Option<&Forecast>| Figures {
        theory: forecast.map(|forecast| Value::Mean(forecast.precise_mean)),
        ..total(entry).beside(forecast)
    };

    sheet.add(Measure::LOWEST, || extreme(counts.occurring().next(), forecast.map(|all| &all.lowest)));
    sheet.add(Measure::HIGHEST, || extreme(counts.occurring().next_back(), forecast.map(|all| &all.highest)));
    sheet.add(Measure::MEAN, || Figures {
        theory: exact.map(|exact| Value::Mean(exact.precise_mean)),
        std_error: exact.filter(|_| has_plays).map(|exact| exact.std_dev / root),
        range: (forecast.and_then(|forecast| forecast.sum.as_ref()))
            .map(|sum| Range { low: mean(*sum.start(), plays), high: mean(*sum.end(), plays) }),
        skew: exact.filter(|_| has_plays).map_or(0.0, |exact| exact.skew / root),
        step: 1.0 / plays.max(1) as f64,
        ..measured_mean(counts, plays, &series.outcome_type)
    });
    sheet.add(Measure::STD_DEV, || Figures {
        theory: exact.map(|exact| Value::Real(exact.std_dev)),
        std_error: forecast.and_then(|forecast| forecast.std_dev_error),
        ..Figures::measured(std_dev(counts, plays).map(Value::Real))
    });
    sheet.add(Measure::MEDIAN, || Figures {
        theory: exact.map(|exact| Value::Whole(exact.median)),
        ..total(half_way(counts, plays))
    });
    sheet.add(Measure::MODE, || Figures {
        theory: exact.map(|exact| Value::Whole(exact.mode)),
        ..total(counts.occurring().min_by_key(|&(_, count)| Reverse(count)))
    });
}

fn measured_mean(counts: &Counts, plays: u64, of: &OutcomeType) -> Figures {
    let plain = Figures::measured((plays > 0).then(|| mean(sum(counts), plays)));
    if *of == OutcomeType::YesOrNo {
        return Figures {
            interval: Ending { name: "", count: counts.get(1), chance: None }.share(plays).interval,
            ..plain
        };
    }
    std_dev(counts, plays).map_or(plain, |std_dev| {
        let shares = counts.occurring().map(|(total, count)| (total as f64, count as f64 / plays as f64));
        Figures::of_mean(Amount::ratio(sum(counts), plays), std_dev, Moments::of(shares).kurtosis, plays)
    })
}

/// Ranges are divided here too, so that a mean on the edge of its range is inside it.
fn mean(sum: i128, plays: u64) -> Value {
    Value::Mean(Amount::ratio(sum, plays))
}

fn sum(counts: &Counts) -> i128 {
    counts.occurring().map(|(total, count)| i128::from(total) * i128::from(count)).sum()
}

fn half_way(counts: &Counts, plays: u64) -> Option<(i64, u64)> {
    let mut so_far = 0;
    counts.occurring().find(|&(_, count)| {
        so_far += count;
        2 * so_far >= plays
    })
}

fn std_dev(counts: &Counts, plays: u64) -> Option<f64> {
    if plays < 2 {
        return None;
    }
    let (sum, plays) = (sum(counts), i128::from(plays));
    // Squares about the nearest whole number to the mean are exact, and nothing large cancels.
    let centre = (2 * sum + plays).div_euclid(2 * plays);
    // A square times a count may not fit in 128 bits, so the square's two halves are added up apart.
    let (mut high, mut low) = (0_u128, 0_u128);
    for (total, count) in counts.occurring() {
        let square = (i128::from(total) - centre).unsigned_abs().pow(2);
        high += (square >> 64) * u128::from(count);
        low += u128::from(square as u64) * u128::from(count);
    }
    let squares = libm::scalbn(high as f64, 64) + low as f64;
    let excess = (sum - centre * plays).pow(2) as f64 / plays as f64;
    Some(((squares - excess) / (plays - 1) as f64).sqrt())
}
