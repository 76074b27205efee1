//! The plays of one block that are still going, and where their draws are.

use std::ops::Range;

use bytemuck::cast_slice_mut;

use crate::simd::Vector;
use crate::stream::{Dealer, Groups};

/// With more plays than this for each group, too few groups are empty to be worth dropping.
const THIN: usize = 3;
/// A play is a word. So many of its low bits are its slot: its place among the draws that are dealt.
/// The others are for whoever plays it, and start as 0.
pub(super) const SLOT_BITS: u32 = 14;
pub(super) const SLOT: u32 = (1 << SLOT_BITS) - 1;
/// The most plays of a batch. Its last few are slow, and a large batch shares that among many.
pub(super) const MOST_PLAYS: usize = 1 << SLOT_BITS;

pub(super) struct Batch {
    /// The groups that are dealt draws. Some may have no play left.
    pub groups: Groups,
    /// In the order of their slots, until [`Self::remove`] mixes them up.
    pub plays: Vec<u32>,
    /// Whether each play is at the slot of its own number.
    pub is_untouched: bool,
    /// For each group, its number once the empty ones are gone.
    renumbered: Vec<u16>,
}

impl Batch {
    /// `positions` is one of [`crate::stream::blocks`].
    pub fn new<V: Vector>(dealer: &Dealer<V>, positions: Range<u64>) -> Self {
        let groups = dealer.groups(positions.clone());
        let slots = (positions.start - groups.first) as u32..(positions.end - groups.first) as u32;
        Self { is_untouched: slots.start == 0, plays: slots.collect(), groups, renumbered: Vec::new() }
    }

    pub fn position(&self, play: usize) -> u64 {
        self.groups.position((self.plays[play] & SLOT) as usize)
    }

    /// Takes out the plays with these numbers, as [`remove`] does.
    pub fn remove(&mut self, plays: &[u16]) {
        if !plays.is_empty() {
            remove(&mut self.plays, plays);
            self.after_leaving();
        }
    }

    /// Moves the plays that have their top bit to the start of `room`, which holds 64 more than all.
    pub fn split_off<'a, V: Vector>(&mut self, room: &'a mut [u32]) -> &'a [u32] {
        // Loads may have to wait until it is known where earlier stores go, so several come first.
        const AT_ONCE: usize = 4;
        let before = self.plays.len();
        self.plays.resize(before.next_multiple_of(AT_ONCE * V::WORDS), 0);
        let (plays, out) = (cast_slice_mut::<_, u8>(&mut self.plays), cast_slice_mut(room));
        let taken = V::vectorize(
            #[inline(always)]
            move || {
                let mut taken = 0;
                for start in (0..plays.len()).step_by(AT_ONCE * V::BYTES) {
                    let mut vectors = [V::splat32(0); AT_ONCE];
                    for (vector, bytes) in
                        vectors.iter_mut().zip(plays[start..][..AT_ONCE * V::BYTES].chunks_exact(V::BYTES))
                    {
                        *vector = V::load(bytes);
                    }
                    for (at, vector) in (start..).step_by(V::BYTES).zip(vectors) {
                        let marked = vector.top_bits32();
                        vector.compress32(!marked).store(&mut plays[at - 4 * taken..]);
                        vector.compress32(marked).store(&mut out[4 * taken..]);
                        taken += marked.count_ones() as usize;
                    }
                }
                taken
            },
        );
        self.plays.truncate(before - taken);
        if taken > 0 {
            self.after_leaving();
        }
        &room[..taken]
    }

    /// Takes out the plays whose `links` have their top bit, and moves those links to the start of `room`.
    pub fn split_off_by<'a, V: Vector>(&mut self, links: &mut Vec<u32>, room: &'a mut [u32]) -> &'a [u32] {
        let before = links.len();
        [&mut *links, &mut self.plays]
            .into_iter()
            .for_each(|all| all.resize(before.next_multiple_of(2 * V::WORDS), 0));
        let [own, plays, out] = [&mut **links, &mut self.plays, &mut *room].map(cast_slice_mut::<u32, u8>);
        let taken = V::vectorize(
            #[inline(always)]
            move || {
                let mut taken = 0;
                for start in (0..own.len()).step_by(2 * V::BYTES) {
                    let next = start + V::BYTES;
                    let both = [
                        (start, V::load(&own[start..]), V::load(&plays[start..])),
                        (next, V::load(&own[next..]), V::load(&plays[next..])),
                    ];
                    for (at, link, play) in both {
                        let marked = link.top_bits32();
                        link.compress32(!marked).store(&mut own[at - 4 * taken..]);
                        play.compress32(!marked).store(&mut plays[at - 4 * taken..]);
                        link.compress32(marked).store(&mut out[4 * taken..]);
                        taken += marked.count_ones() as usize;
                    }
                }
                taken
            },
        );
        [links, &mut self.plays].into_iter().for_each(|all| all.truncate(before - taken));
        if taken > 0 {
            self.after_leaving();
        }
        &room[..taken]
    }

    fn after_leaving(&mut self) {
        self.is_untouched = false;
        if self.plays.len() < THIN * self.groups.numbers.len() {
            self.drop_empty_groups();
        }
    }

    fn drop_empty_groups(&mut self) {
        let Self { groups: Groups { numbers, len, .. }, plays, renumbered, .. } = self;
        let shift = len.ilog2();
        renumbered.clear();
        renumbered.resize(numbers.len(), 0);
        let group_of = |play: u32| ((play & SLOT) >> shift) as usize;
        for &play in &*plays {
            renumbered[group_of(play)] = 1;
        }
        let mut kept = 0;
        for (group, mark) in renumbered.iter_mut().enumerate() {
            numbers[usize::from(kept)] = numbers[group];
            (*mark, kept) = (kept, kept + *mark);
        }
        numbers.truncate(kept.into());
        for play in plays {
            *play = *play & !(SLOT >> shift << shift) | u32::from(renumbered[group_of(*play)]) << shift;
        }
    }
}

/// Takes out the values at `places`, as [`fill_gaps`] does.
pub(super) fn remove<T: Copy>(values: &mut Vec<T>, places: &[u16]) {
    if places.len() < values.len() {
        fill_gaps(values, places);
    }
    values.truncate(values.len() - places.len());
}

/// Replaces the values at `places`, which ascend, by others from the end.
pub(super) fn fill_gaps<T: Copy>(values: &mut [T], places: &[u16]) {
    for (&place, last) in places.iter().rev().zip((0..values.len()).rev()) {
        values[usize::from(place)] = values[last];
    }
}
