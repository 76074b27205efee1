//! Counts reals quickly. Most have a slot that vectors can find, and the rest are sorted from time to time.

use super::counts::{Bucket, MAX_BUCKETS};
use super::window::{NO_SLOT, SLOTS, Window};
use super::{RealCounts, digits, float};

const MOST_LOOSE: usize = 3 * MAX_BUCKETS / 2;
const PART: usize = 512;

#[derive(Debug, Clone, Default)]
pub(crate) struct RealCounter {
    counts: RealCounts,
    window: Window,
    /// A count and a sum for each slot of the window, once it has been placed.
    slots: Vec<[u64; 2]>,
    /// How many more reals the slots take before they are emptied.
    room: u64,
    /// The digits of those that have no slot, with their counts.
    loose: Vec<(i64, u64)>,
    /// The keys that came one by one, and wait for others.
    waiting: Vec<i64>,
    /// The slots of a part, and then what it adds to their sums.
    found: Vec<u64>,
    /// The lowest and the highest key since there have been slots.
    reached: [i64; 2],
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
            self.place_window();
        }
        self.room = self.room.saturating_sub(keys.len() as u64);
        let Ok(slots) = <&mut [_; SLOTS]>::try_from(&mut self.slots[..]) else {
            return self.loose.extend(keys.iter().map(|&key| (digits::of(float(key)), 1)));
        };
        let (window, (places, addends)) = (self.window, self.found.split_at_mut(PART));
        let ([low, high], mut signs) = (self.reached, 0);
        for ((place, addend), &key) in places.iter_mut().zip(&mut *addends).zip(keys) {
            (*place, *addend) = window.find(key);
            signs |= key.wrapping_sub(low) | high.wrapping_sub(key);
        }
        for (&place, &addend) in places[..keys.len()].iter().zip(&*addends) {
            let [count, sum] = &mut slots[place as usize % SLOTS];
            (*count, *sum) = (*count + 1, sum.wrapping_add(addend));
        }
        if std::mem::take(&mut slots[NO_SLOT])[0] > 0 {
            let loose = keys.iter().zip(places).filter(|(_, place)| **place == NO_SLOT as u64);
            self.loose.extend(loose.map(|(&key, _)| (digits::of(float(key)), 1)));
        }
        // Any key beyond those reached leaves a minus sign.
        if signs < 0 {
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
        let slots = self.slots.iter_mut().enumerate().filter(|(_, [count, _])| *count > 0);
        let slots = slots.map(|(slot, own)| self.window.bucket(slot, std::mem::take(own)));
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
    fn place_window(&mut self) {
        self.window = Window::round(&self.counts);
        // No excess may overflow. And wider buckets take less of the cache, so they are soon looked for again.
        self.room = (u64::MAX / self.counts.unit as u64).min(32 * self.counts.size());
        if self.slots.is_empty() {
            (self.slots, self.found, self.reached) =
                (vec![[0; 2]; SLOTS], vec![0; 2 * PART], [i64::MAX, i64::MIN]);
        }
    }

    pub fn finish(mut self) -> RealCounts {
        self.add_waiting();
        self.settle();
        self.counts.buckets.shrink_to_fit();
        self.counts
    }
}
