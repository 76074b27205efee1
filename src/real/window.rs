//! A stretch of neighbouring buckets, whose slots vectors can find. It covers the same sizes above 0 and below.

use std::hint::select_unpredictable as select;

use super::RealCounts;
use super::counts::{Bucket, MAX_BUCKETS};
use super::digits::{self, DECADE, Decade, FIRST, ROUNDER};

/// Of each sign. A window reaches as far from its middle as there can be buckets.
const SIDE: usize = 2 * MAX_BUCKETS;
pub(super) const SLOTS: usize = 2 * SIDE;
/// That of every real outside the window.
pub(super) const NO_SLOT: usize = SLOTS - 1;
/// A float holds the digits of so many decades with a bit to spare.
const DECADES: usize = 5;
/// Adding this to a whole number from 0 leaves it in the lowest bits.
const WHOLE: f64 = (1_u64 << 52) as f64;

#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Window {
    /// The digits at which it starts, and the width of its buckets.
    start: i64,
    unit: i64,
    /// How many buckets of each sign it has.
    length: i64,
    decades: [Decade; DECADES],
    /// For each decade, what to take from 15 rounded digits to have their distance from the start.
    origins: [f64; DECADES],
}

impl Window {
    /// Round the middle of these counts, which must have some.
    pub fn round(&RealCounts { unit, ref buckets, .. }: &RealCounts) -> Self {
        let mut sizes = Vec::from_iter(buckets.iter().map(|own| own.first.abs()));
        // The rarest of the largest may lie far out.
        let [largest, middle] = [sizes.len() - 1 - sizes.len() / 1000, sizes.len() / 2]
            .map(|rank| *sizes.select_nth_unstable(rank).1);
        let top = digits::power_of(digits::value(largest).max(1e-280)).expect("it is large enough");
        let decades = std::array::from_fn(|place| Decade::new(top + 1 + place as i64 - DECADES as i64));
        // Reals just outside the decades round to their edges, so the buckets there are left out.
        let bottom = decades[0].addend + FIRST;
        let first = (middle / unit - SIDE as i64 / 2).max(bottom / unit + 1);
        let length = ((bottom + DECADES as i64 * DECADE) / unit - 1 - first).clamp(0, SIDE as i64 - 1);
        let start = first * unit;
        let origins = decades.map(|own| ROUNDER + (start - own.addend) as f64);
        Self { start, unit, length, decades, origins }
    }

    /// The slot, and what to add to its sum. This is [`digits::of`] and a division, in floats that hold them exactly.
    #[inline(always)]
    pub fn find(&self, key: i64) -> (u64, u64) {
        let (size, is_negative) = (f64::from_bits(key.unsigned_abs()), key < 0);
        let (mut factor, mut origin) = (self.decades[0].factor, self.origins[0]);
        for later in 1..DECADES {
            let is_reached = size >= self.decades[later].least;
            factor = select(is_reached, self.decades[later].factor, factor);
            origin = select(is_reached, self.origins[later], origin);
        }
        let distance = size * factor + ROUNDER - origin;
        // A bucket holds its lower edge, which below 0 is the one of the greater size.
        let unit = self.unit as f64;
        let centre = unit / 2.0 + select(is_negative, 0.5, -0.5);
        let place = ((distance - centre) / unit + ROUNDER).to_bits().wrapping_sub(ROUNDER.to_bits());
        let slot = place | select(is_negative, SIDE as u64, 0);
        (select(place < self.length as u64, slot, NO_SLOT as u64), (distance + WHOLE).to_bits())
    }

    pub fn bucket(&self, slot: usize, [count, sum]: [u64; 2]) -> Bucket {
        let is_negative = slot >= SIDE;
        let edge = ((slot % SIDE) as i64 + i64::from(is_negative)) * self.unit;
        let beyond = sum.wrapping_sub(count.wrapping_mul(WHOLE.to_bits() + edge as u64));
        let (first, excess) = match is_negative {
            true => (-self.start - edge, beyond.wrapping_neg()),
            false => (self.start + edge, beyond),
        };
        Bucket { first, count, excess: excess.into() }
    }
}
