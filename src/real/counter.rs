//! Counts reals quickly. Most have a slot that is found by arithmetic, and the rest are sorted from time to time.

use super::counts::{Bucket, MAX_BUCKETS};
use super::digits::Rounder;
use super::{RealCounts, float};

/// Of each window. It reaches as far from its middle as there can be buckets.
const SLOTS: usize = 2 * MAX_BUCKETS;
const MOST_LOOSE: usize = 3 * MAX_BUCKETS / 2;
const PART: usize = 1024;

#[derive(Debug, Clone, Default)]
pub(crate) struct RealCounter {
    counts: RealCounts,
    /// A count and an excess for each bucket of the two windows, once they have been placed.
    slots: Vec<[u64; 2]>,
    /// Where the windows start: that of the reals from 0 up, and that of the others.
    firsts: [i64; 2],
    /// How many more reals the slots can take before an excess could overflow.
    room: u64,
    /// The digits of those that have no slot, with their counts.
    loose: Vec<(i64, u64)>,
}

impl RealCounter {
    pub fn add(&mut self, key: i64, times: u64) {
        if times == 1 {
            self.add_part(&[Rounder::new().digits(float(key))]);
        } else if times > 0 {
            self.loose.push((Rounder::new().digits(float(key)), times));
            self.add_part(&[]);
        }
    }

    /// It is inlined, to be compiled for the vectors of its caller.
    #[inline(always)]
    pub fn add_all(&mut self, keys: &[i64]) {
        let (rounder, mut digits) = (Rounder::new(), [0; PART]);
        for keys in keys.chunks(PART) {
            digits.iter_mut().zip(keys).for_each(|(own, &key)| *own = rounder.digits(float(key)));
            self.add_part(&digits[..keys.len()]);
        }
    }

    #[inline(always)]
    fn add_part(&mut self, all: &[i64]) {
        if self.loose.len() >= MOST_LOOSE || !self.slots.is_empty() && self.room < all.len() as u64 {
            self.settle();
            self.place_windows();
        }
        self.room = self.room.saturating_sub(all.len() as u64);
        let [lowest, highest] = self.counts.ends;
        self.counts.ends = [
            all.iter().fold(lowest, |end, &own| end.min(own)),
            all.iter().fold(highest, |end, &own| end.max(own)),
        ];
        let Ok(slots) = <&mut [_; 2 * SLOTS]>::try_from(&mut self.slots[..]) else {
            return self.loose.extend(all.iter().map(|&digits| (digits, 1)));
        };
        let (unit, firsts) = (self.counts.unit as u64, self.firsts);
        let inverse = u64::MAX / unit;
        for &digits in all {
            let window = usize::from(digits < 0);
            let offset = digits.wrapping_sub(firsts[window]) as u64;
            // This falls short of the quotient by 1 at most, and is far quicker.
            let short = ((u128::from(offset) * u128::from(inverse)) >> 64) as u64;
            let slot = short + u64::from(offset - short * unit >= unit);
            if slot < SLOTS as u64 {
                let [count, excess] = &mut slots[window * SLOTS + slot as usize];
                (*count, *excess) = (*count + 1, *excess + (offset - slot * unit));
            } else {
                self.loose.push((digits, 1));
            }
        }
    }

    #[inline(never)]
    fn settle(&mut self) {
        self.loose.sort_unstable_by_key(|&(digits, _)| digits);
        let (unit, firsts, [lowest, highest]) = (self.counts.unit, self.firsts, &mut self.counts.ends);
        for &(digits, _) in self.loose.first().into_iter().chain(self.loose.last()) {
            (*lowest, *highest) = (digits.min(*lowest), digits.max(*highest));
        }
        let slots =
            self.slots.iter_mut().enumerate().filter(|(_, [count, _])| *count > 0).map(|(slot, own)| {
                let [count, excess] = std::mem::take(own);
                Bucket {
                    first: firsts[slot / SLOTS] + (slot % SLOTS) as i64 * unit,
                    count,
                    excess: excess.into(),
                }
            });
        let loose = self.loose.chunk_by(|a, b| a.0 == b.0);
        let loose = loose.map(|same| Bucket {
            first: same[0].0,
            count: same.iter().map(|own| own.1).sum(),
            excess: 0,
        });
        self.counts.take_in(slots.chain(loose));
        self.loose.clear();
    }

    fn place_windows(&mut self) {
        let RealCounts { unit, ref buckets, .. } = self.counts;
        let (below, rest) = buckets.split_at(buckets.partition_point(|own| own.first < 0));
        self.firsts = [rest, below]
            .map(|side| side.get(side.len() / 2).map_or(0, |own| own.first) - unit * SLOTS as i64 / 2);
        self.room = u64::MAX / unit as u64;
        self.slots.resize(2 * SLOTS, [0; 2]);
    }

    pub fn finish(mut self) -> RealCounts {
        self.settle();
        self.counts.buckets.shrink_to_fit();
        self.counts
    }
}
