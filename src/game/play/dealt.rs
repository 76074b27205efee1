//! The draws of one turn, for all the groups of a batch.

use std::ops::Range;

use bytemuck::{Pod, cast_slice, cast_slice_mut};

use super::batch::{Batch, SLOT};
use crate::simd::{Aligned, Vector};
use crate::stream::{Dealer, Groups, Stream, draw_bytes, room_for};

/// For each place the bytes of a draw, and a draw for each slot.
pub(super) struct Dealt(Vec<(usize, Aligned<u8>)>);

/// Those of one place.
#[derive(Clone, Copy)]
pub(super) enum Draws<'a> {
    Bytes(&'a [u8]),
    Halves(&'a [u16]),
    Words(&'a [u32]),
}

impl Dealt {
    pub fn new(stream: &Stream, slots: usize) -> Self {
        let buffer = |&sides: &u32| (draw_bytes(sides), Aligned::zeros(draw_bytes(sides) * room_for(slots)));
        Self(stream.sides().iter().map(buffer).collect())
    }

    pub fn deal<V: Vector>(&mut self, dealer: &mut Dealer<V>, turn: u32, groups: &Groups) {
        for (place, (_, draws)) in self.0.iter_mut().enumerate() {
            dealer.deal_groups(turn, place, groups, draws);
        }
    }

    pub fn place(&self, place: usize) -> Draws<'_> {
        match &self.0[place] {
            (1, draws) => Draws::Bytes(draws),
            (2, draws) => Draws::Halves(cast_slice(draws)),
            (_, draws) => Draws::Words(cast_slice(draws)),
        }
    }

    /// Writes the draws of some plays to `out`.
    pub fn pick(&self, place: usize, batch: &Batch, plays: &Range<usize>, out: &mut [u8]) {
        match self.place(place) {
            Draws::Bytes(draws) => pick(draws, batch, plays, out),
            Draws::Halves(draws) => pick(draws, batch, plays, cast_slice_mut(out)),
            Draws::Words(draws) => pick(draws, batch, plays, cast_slice_mut(out)),
        }
    }
}

fn pick<T: Pod>(draws: &[T], batch: &Batch, plays: &Range<usize>, out: &mut [T]) {
    let out = &mut out[..plays.len()];
    if batch.is_untouched {
        return out.copy_from_slice(&draws[plays.clone()]);
    }
    let draw = |play: u32| draws[(play & SLOT) as usize];
    let ((eights, rest), (plays_by_eight, last_plays)) =
        (out.as_chunks_mut::<8>(), batch.plays[plays.clone()].as_chunks());
    eights.iter_mut().zip(plays_by_eight).for_each(|(eight, plays)| {
        eight.iter_mut().zip::<&[u32; 8]>(plays).for_each(|(out, &play)| *out = draw(play))
    });
    rest.iter_mut().zip(last_plays).for_each(|(out, &play)| *out = draw(play));
}

impl Draws<'_> {
    #[inline(always)]
    pub fn get(self, slot: usize) -> u32 {
        match self {
            Self::Bytes(draws) => draws[slot].into(),
            Self::Halves(draws) => draws[slot].into(),
            Self::Words(draws) => draws[slot],
        }
    }
}
