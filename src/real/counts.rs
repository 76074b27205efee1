//! How often reals came, in bounded memory. Any split of the same reals joins to the same counts.

use super::digits::{self, LARGEST};
use super::{Moments, RoundBins};
use crate::totals::Counts;

pub(crate) const MAX_BUCKETS: usize = 1 << 15;

/// 1, 2, 10, 20 and so on. Each divides the next, and the last leaves few enough buckets of all reals.
const UNITS: [i64; 29] = {
    let (mut units, mut place) = ([1; 29], 1);
    while place < units.len() {
        units[place] = units[place - 1] * [5, 2][place % 2];
        place += 1;
    }
    units
};

/// All is in [`digits`]. Few different reals are each counted by themselves.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct RealCounts {
    /// The width of a bucket: the least that leaves no more than [`MAX_BUCKETS`].
    pub unit: i64,
    /// Those that hold any, in ascending order.
    pub buckets: Vec<Bucket>,
    /// The lowest and the highest.
    pub ends: [i64; 2],
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Bucket {
    /// A multiple of the unit.
    pub first: i64,
    pub count: u64,
    /// How far above that its reals are, all together.
    pub excess: u128,
}

impl Default for RealCounts {
    fn default() -> Self {
        Self { unit: 1, buckets: Vec::new(), ends: [LARGEST, -LARGEST] }
    }
}

impl Bucket {
    fn centre(self) -> i64 {
        self.first + ((self.excess + u128::from(self.count / 2)) / u128::from(self.count)) as i64
    }

    /// How far from the centre its reals are taken to be spread, evenly.
    fn reach(self, unit: i64) -> i64 {
        if self.count == 1 {
            0
        } else {
            (self.centre() - self.first).min(self.first + unit - 1 - self.centre())
        }
    }
}

impl RealCounts {
    pub fn add(&mut self, other: &Self) {
        self.unit = self.unit.max(other.unit);
        self.reach(other.ends);
        self.take_in(other.buckets.iter().copied());
    }

    pub(super) fn reach(&mut self, [lowest, highest]: [i64; 2]) {
        self.ends = [self.ends[0].min(lowest), self.ends[1].max(highest)];
    }

    /// These are no wider than its own, and within its ends.
    pub(super) fn take_in(&mut self, more: impl Iterator<Item = Bucket>) {
        self.buckets.extend(more);
        // This sort merges the runs that it finds.
        self.buckets.sort_by_key(|bucket| bucket.first);
        let are_too_many = |&unit: &i64| {
            let mut end = i64::MIN;
            let starts = |bucket: &&Bucket| {
                (bucket.first >= end).then(|| end = (bucket.first.div_euclid(unit) + 1) * unit).is_some()
            };
            unit < self.unit || self.buckets.iter().filter(starts).nth(MAX_BUCKETS).is_some()
        };
        if are_too_many(&self.unit) {
            self.unit = UNITS[UNITS.partition_point(are_too_many)];
        }
        for bucket in &mut self.buckets {
            let rest = bucket.first.rem_euclid(self.unit);
            (bucket.first, bucket.excess) =
                (bucket.first - rest, bucket.excess + rest as u128 * u128::from(bucket.count));
        }
        self.buckets.dedup_by(|next, own| {
            (next.first == own.first)
                .then(|| (own.count, own.excess) = (own.count + next.count, own.excess + next.excess))
                .is_some()
        });
    }

    /// Whether so many reals could have given these numbers, which may come from anywhere.
    pub fn could_be_of(&self, size: u64) -> bool {
        let Self { unit, ref buckets, ends } = *self;
        let is_sound = |own: &Bucket| {
            own.first.unsigned_abs() <= LARGEST as u64
                && (1..=size).contains(&own.count)
                && own.excess <= u128::from(own.count) * (unit - 1) as u128
        };
        let holds_end = |bucket: Option<&Bucket>, end: i64| {
            bucket.is_none_or(|own| (own.first..own.first + unit).contains(&end))
        };
        UNITS.contains(&unit)
            && buckets.len() <= MAX_BUCKETS
            && buckets.iter().all(is_sound)
            && buckets.is_sorted_by(|a, b| a.first < b.first)
            && buckets.iter().map(|own| u128::from(own.count)).sum::<u128>() == u128::from(size)
            && holds_end(buckets.first(), ends[0])
            && holds_end(buckets.last(), ends[1])
            && if size == 0 { *self == Self::default() } else { ends[0] <= ends[1] }
    }

    pub fn size(&self) -> u64 {
        self.buckets.iter().map(|bucket| bucket.count).sum()
    }

    pub fn span(&self) -> Option<[f64; 2]> {
        (!self.buckets.is_empty()).then(|| self.ends.map(digits::value))
    }

    /// There must be some.
    pub fn moments(&self) -> Moments {
        let size = self.size() as f64;
        let between = Moments::of(
            self.buckets.iter().map(|own| (digits::value(own.centre()), own.count as f64 / size)),
        );
        let within = self.buckets.iter().filter(|_| between.std_dev > 0.0).map(|own| {
            let [low, centre, high] = [own.first, own.centre(), own.first + self.unit - 1].map(digits::value);
            (own.count - 1) as f64 / size
                * ((centre - low) / between.std_dev)
                * ((high - centre) / between.std_dev)
                / 3.0
        });
        Moments { std_dev: (between.std_dev * (1.0 + within.sum::<f64>()).sqrt()).min(f64::MAX), ..between }
    }

    /// The one that has so many below it.
    pub fn ranked(&self, mut rank: u64) -> f64 {
        let Some(own) =
            self.buckets.iter().find(|own| rank.checked_sub(own.count).map(|rest| rank = rest).is_none())
        else {
            return digits::value(self.ends[1]);
        };
        let offset = own.reach(self.unit) as f64 * ((2 * rank + 1) as f64 / own.count as f64 - 1.0);
        digits::value((own.centre() + offset as i64).clamp(self.ends[0], self.ends[1]))
    }

    /// How many are at most this, and how many at least.
    pub fn tails(&self, real: f64) -> [u64; 2] {
        let mark = digits::of(real);
        let place = self.buckets.partition_point(|own| own.first + self.unit <= mark);
        let (below, size) = (self.buckets[..place].iter().map(|own| own.count).sum::<u64>(), self.size());
        let Some(own) = self.buckets.get(place).filter(|own| own.first <= mark) else {
            return [below, size - below];
        };
        // A bucket that stands out so far holds one value many times, and a tie belongs to both tails.
        let neighbours = [place.wrapping_sub(1), place + 1]
            .map(|place| self.buckets.get(place).map_or(0, |own| own.count));
        if own.reach(self.unit) == 0 && own.centre() == mark
            || own.count > 20 * (1 + neighbours[0].max(neighbours[1]))
        {
            return [below + own.count, size - below];
        }
        let share = 0.5 + (mark - own.centre()) as f64 / (2 * own.reach(self.unit)).max(1) as f64;
        let lower = below + (own.count as f64 * share.clamp(0.0, 1.0)).round() as u64;
        [lower, size - lower]
    }

    pub fn in_bin(&self, bins: RoundBins, bin: i64) -> u64 {
        let below = |cut: f64| {
            let end = if cut == f64::INFINITY { i64::MAX } else { digits::of(cut) };
            self.buckets.partition_point(|own| own.centre() < end)
        };
        self.buckets[below(bins.cut(bin))..below(bins.cut(bin + 1))].iter().map(|own| own.count).sum()
    }

    pub fn in_bins(&self, bins: RoundBins) -> Counts {
        bins.all().map(|bin| (bin, self.in_bin(bins, bin))).filter(|&(_, count)| count > 0).collect()
    }

    /// The highest power of ten that all are multiples of, as they are where somebody has rounded them. Otherwise 0.
    pub fn step(&self) -> f64 {
        let places =
            self.buckets.iter().filter(|own| own.first != 0).map(|own| digits::last_place(own.first));
        places.reduce(f64::min).filter(|_| self.unit == 1).unwrap_or(0.0)
    }
}
