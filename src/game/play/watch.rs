//! What is counted of the states that a game watches: where turns end, and the sum after each.

use rustc_hash::FxHashMap;

use crate::game::rules::{Rules, WATCHED_TURNS};
use crate::game::solve::chain::Transitions;
use crate::game::solve::graph::Next;
use crate::language::Evaluator;
use crate::totals::Counts;
use crate::vector::{Lane, add_counts};

/// So many values round the start have a counter each.
const NEAR: usize = 1 << 16;

/// Turns are counted from 0 here.
pub(crate) struct Watch(Vec<Watched>);

struct Watched {
    lowest: i64,
    near: Vec<u64>,
    far: FxHashMap<i64, u64>,
    /// For each turn, the sum over the plays that took it, and over those that stopped in it.
    sums: Vec<[i128; 2]>,
}

impl Watch {
    pub fn new(rules: &Rules) -> Self {
        let watched = |start: i64| Watched {
            lowest: start - NEAR as i64 / 2,
            near: vec![0; NEAR],
            far: FxHashMap::default(),
            sums: Vec::new(),
        };
        Self(rules.watched_in(&rules.start, &mut Evaluator::default()).into_iter().map(watched).collect())
    }

    pub fn is_on(&self) -> bool {
        !self.0.is_empty()
    }

    /// Each watched state, with its value among the last of `values`.
    fn with(&mut self, values: &[i64]) -> impl Iterator<Item = (&mut Watched, i64)> {
        let own = &values[values.len() - self.0.len()..];
        self.0.iter_mut().zip(own.iter().copied())
    }

    /// So many plays have taken this turn, and come to these values. A negative number takes them back.
    #[inline]
    pub fn add(&mut self, turn: usize, values: &[i64], plays: i64) {
        for (watched, value) in self.with(values) {
            watched.count(value, plays as u64);
            watched.add_sum(turn, 0, i128::from(value) * i128::from(plays));
        }
    }

    /// Those plays stop there, and keep their values.
    #[inline]
    pub fn keep(&mut self, turn: usize, values: &[i64], plays: i64) {
        self.with(values)
            .for_each(|(watched, value)| watched.add_sum(turn, 1, i128::from(value) * i128::from(plays)));
    }

    /// As [`Self::add`] for one of the states, with a play in each lane.
    pub fn add_lanes<T: Lane>(&mut self, state: usize, turn: usize, offset: i64, lanes: &[T]) {
        let (watched, mut sum) = (&mut self.0[state], 0);
        for value in lanes.iter().map(|&lane| offset.wrapping_add(lane.into() as i64)) {
            watched.count(value, 1);
            sum += i128::from(value);
        }
        watched.add_sum(turn, 0, sum);
    }

    /// The same for the `turns` from this one on. `made` has the plays for each state and each column of each of them.
    pub fn add_moves(&mut self, table: &Transitions, (first, turns): (usize, u32), mut made: Vec<u64>) {
        for (turn, later) in (first..).zip((0..turns).rev()) {
            let mut count = |stop: u32, plays: &[u64], has_stopped| {
                let (finals, plays) = (&table.stops[stop as usize].finals, plays.iter().sum::<u64>() as i64);
                if plays > 0 {
                    self.add(turn, finals, plays);
                    self.keep(turn, finals, if has_stopped { plays } else { 0 });
                }
            };
            let ways = table.width.pow(later);
            let mut going = vec![0; table.last_stops.len() * ways];
            for (&next, plays) in table.moves.iter().zip(made.chunks(ways)) {
                match next {
                    Next::State(state) => add_counts(&mut going[state as usize * ways..], plays),
                    Next::Stop(stop) => count(stop, plays, true),
                }
            }
            table
                .last_stops
                .iter()
                .zip(going.chunks(ways))
                .for_each(|(&stop, plays)| count(stop, plays, false));
            made = going;
        }
    }

    /// For each state, its visits, and its sum over all plays after each of the first turns.
    pub fn finish(self) -> (Vec<Counts>, Vec<Vec<i128>>) {
        let finish = |Watched { lowest, near, far, sums }| {
            let visits = (lowest..).zip(near).chain(far).filter(|&(_, turns)| turns > 0).collect();
            let with_stopped = |stopped: &mut i128, [taking, stopping]: [i128; 2]| {
                *stopped += stopping;
                Some(*stopped + taking - stopping)
            };
            (visits, sums.into_iter().scan(0, with_stopped).collect())
        };
        self.0.into_iter().map(finish).unzip()
    }
}

impl Watched {
    #[inline(always)]
    fn count(&mut self, value: i64, turns: u64) {
        let count = match self.near.get_mut(usize::try_from(value.wrapping_sub(self.lowest)).unwrap_or(NEAR))
        {
            Some(count) => count,
            None => self.far.entry(value).or_default(),
        };
        *count = count.wrapping_add(turns);
    }

    #[inline(always)]
    fn add_sum(&mut self, turn: usize, which: usize, sum: i128) {
        if turn < WATCHED_TURNS {
            if self.sums.len() <= turn {
                self.sums.resize(turn + 1, [0; 2]);
            }
            self.sums[turn][which] += sum;
        }
    }
}
