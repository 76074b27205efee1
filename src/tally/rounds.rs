//! Plays that are independent of each other, so that counting their outcomes says all.

use std::collections::BTreeMap;

use crate::combinations::{self, Counted, Joint};
use crate::real::RealCounts;
use crate::totals::Counts;

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Rounds {
    pub plays: u64,
    /// One for each series.
    pub counts: Vec<Counts>,
    /// By the index of the series, which has only the total 0 above until results put it in bins.
    pub reals: BTreeMap<usize, RealCounts>,
    /// Of several results, unless they have too many combinations.
    pub joint: Option<Joint<u64>>,
    /// For each watched state, its sum over all plays after each of the first turns. It stays at the last.
    pub by_turn: Vec<Vec<i128>>,
}

impl Rounds {
    pub fn of_results(plays: u64, Counted { each, reals, joint }: Counted) -> Self {
        Self { plays, counts: each, reals, joint, by_turn: Vec::new() }
    }

    pub fn append(&mut self, next: &Self) {
        self.plays += next.plays;
        self.counts.iter_mut().zip(&next.counts).for_each(|(counts, more)| counts.add(more));
        self.reals.values_mut().zip(next.reals.values()).for_each(|(reals, more)| reals.add(more));
        self.joint = combinations::joined(self.joint.take(), next.joint.as_ref());
        for (sums, more) in self.by_turn.iter_mut().zip(&next.by_turn) {
            let [last, last_of_more] = [&*sums, more].map(|all| all.last().copied().unwrap_or(0));
            sums.resize(sums.len().max(more.len()), last);
            sums.iter_mut()
                .enumerate()
                .for_each(|(turn, sum)| *sum += more.get(turn).unwrap_or(&last_of_more));
        }
    }
}
