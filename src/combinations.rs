//! What several results are together: their joint table.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::real::{RealCounter, RealCounts};
use crate::totals::Counts;

/// A joint table with more rows is too large to keep.
pub(crate) const MAX_COMBINATIONS: usize = 100_000;

/// The total of each result.
pub(crate) type Combination = SmallVec<[i64; 2]>;

/// A count or a chance for each combination that has one.
pub(crate) type Joint<T> = BTreeMap<Combination, T>;

/// How often the totals of each result came, and their combinations.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Counted {
    /// A real result has only the total 0 here.
    pub each: Vec<Counts>,
    /// By the index of the result.
    pub reals: BTreeMap<usize, RealCounts>,
    /// None for an only result, beside reals, and where it is too large.
    pub joint: Option<Joint<u64>>,
}

impl Counted {
    pub fn of_one(counts: Counts) -> Self {
        Self { each: vec![counts], reals: BTreeMap::new(), joint: None }
    }
}

/// Makes a [`Counted`] of plays in any order.
#[derive(Debug)]
pub(crate) struct ResultCounter {
    /// While there is a joint table, they follow from that.
    each: Vec<FxHashMap<i64, u64>>,
    /// One for each result, unless none is a real.
    reals: Vec<Option<RealCounter>>,
    joint: Option<FxHashMap<Combination, u64>>,
}

impl ResultCounter {
    pub fn new(are_real: &[bool]) -> Self {
        let has_reals = are_real.contains(&true);
        Self {
            each: vec![FxHashMap::default(); are_real.len()],
            reals: are_real
                .iter()
                .filter(|_| has_reals)
                .map(|is_real| is_real.then(RealCounter::default))
                .collect(),
            joint: (are_real.len() > 1 && !has_reals).then(FxHashMap::default),
        }
    }

    /// The totals of each result in some plays.
    #[inline(always)]
    pub fn add_columns(&mut self, columns: &[Vec<i64>]) {
        if self.reals.is_empty() {
            let play = |play: usize| Combination::from_iter(columns.iter().map(|column| column[play]));
            return (0..columns[0].len()).for_each(|own| self.add(&play(own), 1));
        }
        for ((counts, reals), column) in self.each.iter_mut().zip(&mut self.reals).zip(columns) {
            match reals {
                Some(reals) => reals.add_all(column),
                None => column.iter().for_each(|&total| add_to(counts, total, 1)),
            }
        }
    }

    #[inline(never)]
    fn add_with_reals(&mut self, totals: &[i64], plays: u64) {
        for ((counts, reals), &total) in self.each.iter_mut().zip(&mut self.reals).zip(totals) {
            match reals {
                Some(reals) => reals.add(total, plays),
                None => add_to(counts, total, plays),
            }
        }
    }

    #[inline]
    pub fn add(&mut self, totals: &[i64], plays: u64) {
        if !self.reals.is_empty() {
            return self.add_with_reals(totals, plays);
        }
        let Some(joint) = &mut self.joint else { return add_to_each(&mut self.each, totals, plays) };
        match joint.get_mut(totals) {
            Some(count) => *count += plays,
            None if plays == 0 => {}
            None => {
                joint.insert(totals.into(), plays);
                let too_large = self.joint.take_if(|joint| joint.len() > MAX_COMBINATIONS);
                too_large
                    .iter()
                    .flatten()
                    .for_each(|(totals, &plays)| add_to_each(&mut self.each, totals, plays));
            }
        }
    }

    pub fn finish(mut self) -> Counted {
        self.joint.iter().flatten().for_each(|(totals, &plays)| add_to_each(&mut self.each, totals, plays));
        let reals =
            self.reals.into_iter().enumerate().filter_map(|(result, own)| Some((result, own?.finish())));
        let reals = BTreeMap::from_iter(reals);
        reals.iter().for_each(|(&result, own)| add_to(&mut self.each[result], 0, own.size()));
        let each =
            self.each.into_iter().map(|counts| counts.into_iter().filter(|&(_, plays)| plays > 0).collect());
        Counted { each: each.collect(), reals, joint: self.joint.map(Joint::from_iter) }
    }
}

#[inline]
fn add_to_each(each: &mut [FxHashMap<i64, u64>], totals: &[i64], plays: u64) {
    each.iter_mut().zip(totals).for_each(|(counts, &total)| add_to(counts, total, plays));
}

#[inline]
fn add_to(counts: &mut FxHashMap<i64, u64>, total: i64, plays: u64) {
    // Far faster than `entry`, which isn't inlined.
    match counts.get_mut(&total) {
        Some(count) => *count += plays,
        None => _ = counts.insert(total, plays),
    }
}

/// That of two stretches. It is too large whenever the table of the whole would be, however that was cut.
pub(crate) fn joined(own: Option<Joint<u64>>, more: Option<&Joint<u64>>) -> Option<Joint<u64>> {
    let mut own = own?;
    more?.iter().for_each(|(totals, count)| *own.entry(totals.clone()).or_default() += count);
    (own.len() <= MAX_COMBINATIONS).then_some(own)
}
