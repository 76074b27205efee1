//! What a trial of the wheel measures, beside what fair trials do.

use std::collections::BTreeSet;

use crate::experiment::Theory;
use crate::statistics::{Expected, Figures, Measure, Range, Sheet, Value};
use crate::tally::RouletteTally;
use crate::theory::{Chance, Distribution, Forecast, RouletteForecast, RouletteTheory};
use crate::totals::ByTotal;
use crate::wheel::{Bet, Roulette, Wheel};

pub(super) fn theory(wheel: Wheel, sizes: &BTreeSet<u64>) -> Theory {
    let pockets =
        Distribution::from_ways(ByTotal::consecutive(0, vec![Chance::ONE; wheel.pocket_count() as usize]));
    Theory {
        series: vec![Expected { distribution: Some(pockets.into()), ..Expected::default() }],
        sequences: sizes.iter().map(|&size| (size, RouletteTheory::of(wheel).forecast(size))).collect(),
        ..Theory::default()
    }
}

impl Measure {
    pub(super) fn longest(bet: Bet) -> Self {
        Self::of_runs(bet).0
    }

    pub(super) fn longest_start(bet: Bet) -> Self {
        Self::of_runs(bet).1
    }

    fn of_runs(bet: Bet) -> (Self, Self) {
        match bet {
            Bet::Even => (Self::LONGEST_EVEN, Self::LONGEST_EVEN_START),
            Bet::Odd => (Self::LONGEST_ODD, Self::LONGEST_ODD_START),
            Bet::Red => (Self::LONGEST_RED, Self::LONGEST_RED_START),
            Bet::Black => (Self::LONGEST_BLACK, Self::LONGEST_BLACK_START),
            Bet::Low => (Self::LONGEST_LOW, Self::LONGEST_LOW_START),
            Bet::High => (Self::LONGEST_HIGH, Self::LONGEST_HIGH_START),
        }
    }
}

pub(super) fn measure(
    roulette: &Roulette,
    tally: &RouletteTally,
    forecast: Option<&RouletteForecast>,
    sheet: &mut Sheet,
) {
    let wait = forecast.map(|_| &RouletteTheory::of(roulette.wheel).first_wait);
    let [doubles, triples, target_doubles, waits, longest] = forecast.map_or([None; 5], |all| {
        [&all.doubles, &all.triples, &all.target_doubles, &all.waits, &all.longest].map(Some)
    });
    let mean_wait = forecast.and_then(|all| all.mean_wait);
    let pockets = f64::from(roulette.wheel.pocket_count());
    let count = |count: u64| Figures::measured(Some(Value::count(count)));
    // Neither a double can end at the first spin, nor a triple at the second.
    let [could_double, could_triple] = [1, 2].map(|first| tally.spins.saturating_sub(first));

    sheet.add(Measure::DOUBLES, || count(tally.doubles).beside(doubles));
    sheet.add(Measure::TRIPLES, || count(tally.triples).beside(triples));
    sheet.add(Measure::TARGET_DOUBLES, || count(tally.target_doubles).beside(target_doubles));
    sheet.add(Measure::SPINS_PER_DOUBLE, || rate(could_double, tally.doubles, pockets, doubles));
    sheet.add(Measure::SPINS_PER_TRIPLE, || rate(could_triple, tally.triples, pockets * pockets, triples));
    sheet.add(Measure::SPINS_PER_TARGET_DOUBLE, || {
        rate(could_double, tally.target_doubles, pockets * pockets, target_doubles)
    });
    sheet.add(Measure::WAITS, || count(tally.waits).beside(waits));
    sheet.add(Measure::FIRST_WAIT, || {
        let figures =
            Figures::measured((tally.waits > 0).then(|| Value::count(tally.first_wait))).beside(wait);
        Figures {
            range: figures.range.filter(|_| wait.is_some_and(|wait| tally.spins >= wait.high as u64)),
            ..figures
        }
    });
    sheet.add(Measure::WAITED_SPINS, || count(tally.waited_spins));
    sheet.add(Measure::MEAN_WAIT, || Figures {
        std_error: mean_wait.map(|mean| mean.std_error),
        range: mean_wait.map(|mean| Range { low: Value::Real(mean.low), high: Value::Real(mean.high) }),
        ..ratio(tally.waited_spins, tally.waits, wait.map(|wait| wait.mean))
    });
    for runs in roulette.longest.iter().filter_map(|&bet| tally.streaks_of(bet)) {
        sheet.add(Measure::longest(runs.bet), || count(runs.longest).beside(longest));
        sheet.add(Measure::longest_start(runs.bet), || {
            Figures::measured(runs.longest_start().map(Value::count))
        });
    }
}

fn ratio(spins: u64, events: u64, in_the_long_run: Option<f64>) -> Figures {
    Figures {
        theory: in_the_long_run.map(Value::Real),
        ratio: Some((spins, events)),
        ..Figures::measured((events > 0).then(|| Value::Real(spins as f64 / events as f64)))
    }
}

/// A count that may well be 0 puts no upper limit on the spins for each.
fn rate(spins: u64, events: u64, in_the_long_run: f64, count: Option<&Forecast>) -> Figures {
    let per = |count: i64| Value::Real(spins as f64 / count as f64);
    let range =
        count.filter(|count| count.low > 0).map(|count| Range { low: per(count.high), high: per(count.low) });
    Figures { range, ..ratio(spins, events, count.and(Some(in_the_long_run))) }
}
