//! Plays that are independent of each other, so that counting their outcomes says all.

use crate::totals::Counts;

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Rounds {
    pub plays: u64,
    /// One for each series, each adding up to `plays` at most.
    pub counts: Vec<Counts>,
}

impl Rounds {
    pub fn append(&mut self, next: &Self) {
        self.plays += next.plays;
        self.counts.iter_mut().zip(&next.counts).for_each(|(counts, more)| counts.add(more));
    }
}
