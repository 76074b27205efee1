//! What several results are together: their joint table.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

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
    pub each: Vec<Counts>,
    /// None for an only result, and where it is too large.
    pub joint: Option<Joint<u64>>,
}

/// Makes a [`Counted`] of plays in any order.
#[derive(Debug)]
pub(crate) struct ResultCounter {
    /// While there is a joint table, they follow from that.
    each: Vec<FxHashMap<i64, u64>>,
    joint: Option<FxHashMap<Combination, u64>>,
}

impl ResultCounter {
    pub fn new(results: usize) -> Self {
        Self { each: vec![FxHashMap::default(); results], joint: (results > 1).then(FxHashMap::default) }
    }

    #[inline]
    pub fn add(&mut self, totals: &[i64], plays: u64) {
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
        let each =
            self.each.into_iter().map(|counts| counts.into_iter().filter(|&(_, plays)| plays > 0).collect());
        Counted { each: each.collect(), joint: self.joint.map(Joint::from_iter) }
    }
}

#[inline]
fn add_to_each(each: &mut [FxHashMap<i64, u64>], totals: &[i64], plays: u64) {
    for (counts, total) in each.iter_mut().zip(totals) {
        // Far faster than `entry`, which isn't inlined.
        match counts.get_mut(total) {
            Some(count) => *count += plays,
            None => _ = counts.insert(*total, plays),
        }
    }
}

/// That of two stretches. It is too large whenever the table of the whole would be, however that was cut.
pub(crate) fn joined(own: Option<Joint<u64>>, more: Option<&Joint<u64>>) -> Option<Joint<u64>> {
    let mut own = own?;
    more?.iter().for_each(|(totals, count)| *own.entry(totals.clone()).or_default() += count);
    (own.len() <= MAX_COMBINATIONS).then_some(own)
}
