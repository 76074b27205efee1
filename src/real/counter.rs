//! Counts reals quickly. Most have a slot that vectors can find, and the rest are sorted from time to time.

use std::hint::select_unpredictable as select;

use super::counts::{Bucket, MAX_BUCKETS};
use super::digits::{self, DECADE, Decade, ROUNDER};
use super::{RealCounts, float};

/// Of each window. It reaches as far from its middle as there can be buckets.
const SLOTS: usize = 2 * MAX_BUCKETS;
/// Only the reals of so many neighbouring decades have slots.
const DECADES: usize = 5;
const MOST_LOOSE: usize = 3 * MAX_BUCKETS / 2;
const PART: usize = 512;

#[derive(Debug, Clone, Default)]
pub(crate) struct RealCounter {
    counts: RealCounts,
    windows: Windows,
    /// A count and an excess for each bucket of the two windows, once they have been placed, and one for no bucket.
    slots: Vec<[u64; 2]>,
    /// How many more reals the slots take before they are emptied.
    room: u64,
    /// The digits of those that have no slot, with their counts.
    loose: Vec<(i64, u64)>,
    /// The keys that came one by one, and wait for others.
    waiting: Vec<i64>,
    /// The slots and then the excesses of a part.
    found: Vec<u64>,
    /// The lowest and the highest key since there have been slots.
    reached: [i64; 2],
}

/// Each pair is of the reals above 0, and then of those below.
#[derive(Debug, Clone, Copy, Default)]
struct Windows {
    /// The digits at which they start.
    firsts: [i64; 2],
    decades: [Decade; DECADES + 1],
    /// The slot of a real of the first decade, if its 15 digits were all 0.
    origins: [f64; 2],
    unit: f64,
}

impl Windows {
    /// The slot and the excess. This is [`digits::of`] and a division, in floats that all hold whole numbers exactly.
    #[inline(always)]
    fn find(&self, key: i64) -> (u64, u64) {
        let (size, is_negative) = (f64::from_bits(key.unsigned_abs()), key < 0);
        let (mut factor, mut skipped) = (self.decades[0].factor, 0.0);
        for (later, own) in (1..DECADES).zip(&self.decades[1..]) {
            factor = select(size >= own.least, own.factor, factor);
            skipped = select(size >= own.least, later as f64 * (DECADE as f64 / self.unit), skipped);
        }
        let signed = |size: f64| select(is_negative, -size, size);
        let digits = signed(size * factor + ROUNDER - ROUNDER);
        let buckets = (digits - (self.unit - 1.0) / 2.0) * (1.0 / self.unit) + ROUNDER - ROUNDER;
        let slot = select(is_negative, self.origins[1], self.origins[0]) + signed(skipped) + buckets;
        let has_slot = (size >= self.decades[0].least)
            & (size < self.decades[DECADES].least)
            & (slot >= 0.0)
            & (slot < SLOTS as f64);
        let slot = select(has_slot, slot + select(is_negative, SLOTS as f64, 0.0), 2.0 * SLOTS as f64);
        let whole = |number: f64| (number + ROUNDER).to_bits().wrapping_sub(ROUNDER.to_bits());
        (whole(slot), whole(digits - buckets * self.unit))
    }

    fn round(RealCounts { unit, buckets, .. }: &RealCounts) -> Self {
        let (below, above) = buckets.split_at(buckets.partition_point(|own| own.first < 0));
        let firsts = [above, below]
            .map(|side| side.get(side.len() / 2).map_or(0, |own| own.first) - unit * SLOTS as i64 / 2);
        // The rarest of the largest may lie far out.
        let largest = [buckets[buckets.len() / 1000], buckets[buckets.len() - 1 - buckets.len() / 1000]];
        let [low, high] = largest.map(|own| digits::value(own.first).abs());
        let top = digits::power_of(low.max(high).max(1e-280)).expect("it is large enough");
        let decades = std::array::from_fn(|place| Decade::new(top + 1 + place as i64 - DECADES as i64));
        let origins = [decades[0].addend - firsts[0], -decades[0].addend - firsts[1]]
            .map(|digits| (digits / unit) as f64);
        Self { firsts, decades, origins, unit: *unit as f64 }
    }
}

impl RealCounter {
    pub fn add(&mut self, key: i64, times: u64) {
        match times {
            0 => {}
            1 => self.waiting.push(key),
            _ => self.loose.push((digits::of(float(key)), times)),
        }
        if self.waiting.len() >= PART || self.loose.len() >= MOST_LOOSE {
            self.add_waiting();
        }
    }

    fn add_waiting(&mut self) {
        let mut waiting = std::mem::take(&mut self.waiting);
        self.add_part(&waiting);
        waiting.clear();
        self.waiting = waiting;
    }

    /// It is inlined, to be compiled for the vectors of its caller.
    #[inline(always)]
    pub fn add_all(&mut self, keys: &[i64]) {
        for keys in keys.chunks(PART) {
            self.add_part(keys);
        }
    }

    #[inline(always)]
    fn add_part(&mut self, keys: &[i64]) {
        if self.loose.len() >= MOST_LOOSE || !self.slots.is_empty() && self.room < keys.len() as u64 {
            self.settle();
            self.place_windows();
        }
        self.room = self.room.saturating_sub(keys.len() as u64);
        let Ok(slots) = <&mut [_; 2 * SLOTS + 1]>::try_from(&mut self.slots[..]) else {
            return self.loose.extend(keys.iter().map(|&key| (digits::of(float(key)), 1)));
        };
        let (windows, (places, excesses)) = (self.windows, self.found.split_at_mut(PART));
        let ([low, high], mut is_beyond) = (self.reached, false);
        for ((place, excess), &key) in places.iter_mut().zip(&mut *excesses).zip(keys) {
            (*place, *excess) = windows.find(key);
            is_beyond |= (key < low) | (key > high);
        }
        for (&place, &excess) in places.iter().zip(&*excesses).take(keys.len()) {
            let [count, sum] = &mut slots[place as usize];
            (*count, *sum) = (*count + 1, sum.wrapping_add(excess));
        }
        if std::mem::take(&mut slots[2 * SLOTS])[0] > 0 {
            let loose = keys.iter().zip(places).filter(|(_, place)| **place == 2 * SLOTS as u64);
            self.loose.extend(loose.map(|(&key, _)| (digits::of(float(key)), 1)));
        }
        if is_beyond {
            self.reached = keys.iter().fold([low, high], |[low, high], &key| [low.min(key), high.max(key)]);
            self.counts.reach(self.reached.map(|key| digits::of(float(key))));
        }
    }

    #[inline(never)]
    fn settle(&mut self) {
        self.loose.sort_unstable_by_key(|&(digits, _)| digits);
        if let (Some(&(lowest, _)), Some(&(highest, _))) = (self.loose.first(), self.loose.last()) {
            self.counts.reach([lowest, highest]);
        }
        let (unit, firsts) = (self.counts.unit, self.windows.firsts);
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

    #[inline(never)]
    fn place_windows(&mut self) {
        self.windows = Windows::round(&self.counts);
        // No excess may overflow. And wider buckets take less of the cache, so they are soon looked for again.
        self.room = (u64::MAX / self.counts.unit as u64).min(32 * self.counts.size());
        if self.slots.is_empty() {
            (self.slots, self.found, self.reached) =
                (vec![[0; 2]; 2 * SLOTS + 1], vec![0; 2 * PART], [i64::MAX, i64::MIN]);
        }
    }

    pub fn finish(mut self) -> RealCounts {
        self.add_waiting();
        self.settle();
        self.counts.buckets.shrink_to_fit();
        self.counts
    }
}
