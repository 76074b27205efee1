//! A value for each of some totals, such as its count or its chance. Totals that are far apart take
//! no room for those between them.

use std::ops::{AddAssign, RangeInclusive};

use serde::{Deserialize, Serialize};

/// No whole value may be further from 0.
pub(crate) const MAX_VALUE: i64 = 1_000_000_000_000_000;

/// A total that has no entry has the default value, which is zero.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub(crate) struct ByTotal<T> {
    totals: Totals,
    values: Vec<T>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
enum Totals {
    /// Going up by one from this.
    From(i64),
    /// In ascending order.
    Listed(Vec<i64>),
}

/// How often each total came.
pub(crate) type Counts = ByTotal<u64>;

impl Default for Totals {
    fn default() -> Self {
        Self::From(0)
    }
}

impl<T: Copy + Default + PartialEq + AddAssign> ByTotal<T> {
    /// `values` are of `lowest` and the totals that follow it.
    pub fn consecutive(lowest: i64, values: Vec<T>) -> Self {
        Self { totals: Totals::From(lowest), values }
    }

    /// Every entry from the lowest total up. Some may be zero.
    pub fn entries(&self) -> impl DoubleEndedIterator<Item = (i64, T)> + ExactSizeIterator + Clone {
        self.values.iter().enumerate().map(|(place, &value)| (self.total_at(place), value))
    }

    /// The entries that aren't zero.
    pub fn occurring(&self) -> impl DoubleEndedIterator<Item = (i64, T)> + Clone {
        self.entries().filter(|&(_, value)| value != T::default())
    }

    /// One for each of [`Self::entries`].
    pub fn values(&self) -> &[T] {
        &self.values
    }

    pub fn values_mut(&mut self) -> &mut [T] {
        &mut self.values
    }

    pub fn total_at(&self, place: usize) -> i64 {
        match &self.totals {
            Totals::From(lowest) => lowest + place as i64,
            Totals::Listed(totals) => totals[place],
        }
    }

    pub fn get(&self, total: i64) -> T {
        let place = match &self.totals {
            Totals::From(lowest) => usize::try_from(total.saturating_sub(*lowest)).ok(),
            Totals::Listed(totals) => totals.binary_search(&total).ok(),
        };
        place.and_then(|place| self.values.get(place)).copied().unwrap_or_default()
    }

    /// From the lowest total that occurs to the highest.
    pub fn span(&self) -> Option<RangeInclusive<i64>> {
        Some(self.occurring().next()?.0..=self.occurring().next_back()?.0)
    }

    /// The same entries, with `convert` applied to their values.
    pub fn map<U>(&self, convert: impl Fn(T) -> U) -> ByTotal<U> {
        ByTotal { totals: self.totals.clone(), values: self.values.iter().copied().map(convert).collect() }
    }

    /// Adds each value of `other` to that of the same total.
    pub fn add(&mut self, other: &Self) {
        let Some(span) = other.span() else { return };
        match self.totals {
            Totals::From(lowest)
                if lowest <= *span.start() && span.end().abs_diff(lowest) < self.values.len() as u64 =>
            {
                other.occurring().for_each(|(total, more)| self.values[(total - lowest) as usize] += more);
            }
            _ => *self = self.occurring().chain(other.occurring()).collect(),
        }
    }
}

/// In any order. The values of a total that comes again are added up in the order given.
impl<T: Copy + Default + AddAssign> FromIterator<(i64, T)> for ByTotal<T> {
    fn from_iter<I: IntoIterator<Item = (i64, T)>>(entries: I) -> Self {
        let mut entries = Vec::from_iter(entries);
        entries.sort_by_key(|&(total, _)| total);
        entries.dedup_by(|next, entry| {
            let is_same = next.0 == entry.0;
            if is_same {
                entry.1 += next.1;
            }
            is_same
        });
        match (entries.first(), entries.last()) {
            (Some(&(lowest, _)), Some(&(highest, _)))
                if highest.abs_diff(lowest) < 2 * entries.len() as u64 =>
            {
                let mut values = vec![T::default(); (highest - lowest + 1) as usize];
                entries.into_iter().for_each(|(total, value)| values[(total - lowest) as usize] = value);
                Self { totals: Totals::From(lowest), values }
            }
            _ => {
                let (totals, values) = entries.into_iter().unzip();
                Self { totals: Totals::Listed(totals), values }
            }
        }
    }
}

impl<T: Copy + Default + PartialEq + AddAssign> PartialEq for ByTotal<T> {
    fn eq(&self, other: &Self) -> bool {
        self.occurring().eq(other.occurring())
    }
}

impl Eq for Counts {}

/// The shortest span that holds all of `spans`.
pub(crate) fn union(spans: impl IntoIterator<Item = RangeInclusive<i64>>) -> RangeInclusive<i64> {
    let ends = spans.into_iter().map(RangeInclusive::into_inner);
    let (low, high) = ends.fold((i64::MAX, i64::MIN), |(low, high), (a, b)| (low.min(a), high.max(b)));
    low..=high
}

pub(crate) fn greatest_common_divisor(a: u64, b: u64) -> u64 {
    if a == 0 { b } else { greatest_common_divisor(b % a, a) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn totals_that_are_far_apart_take_no_room_between_them() {
        let mut counts: Counts = [(1 << 50, 2), (-7, 1), (1 << 50, 3)].into_iter().collect();
        counts.add(&Counts::consecutive(-8, vec![0, 4, 6]));
        assert_eq!(Vec::from_iter(counts.entries()), [(-7, 5), (-6, 6), (1 << 50, 5)]);
        assert_eq!([-6, 0].map(|total| counts.get(total)), [6, 0]);
    }

    #[test]
    fn zeros_make_no_difference() {
        let padded = Counts::consecutive(0, vec![0, 3, 0, 0, 0, 0, 1, 0]);
        assert_eq!(padded, [(1, 3), (6, 1)].into_iter().collect());
        assert_eq!(padded.span(), Some(1..=6));
    }
}
