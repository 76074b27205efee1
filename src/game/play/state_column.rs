//! One part of the state of every play of a batch, in the lanes that the compiled rules take it in.

use std::ops::{Range, RangeInclusive};

use bytemuck::{cast_slice, cast_slice_mut};

use super::batch::fill_gaps;
use crate::simd::Aligned;
use crate::vector::{Frame, Lane, Width, with_lane};

pub(super) struct StateColumn {
    frame: Frame,
    lanes: Aligned<u8>,
}

impl StateColumn {
    /// The values of plays that are still going are within `bounds`.
    pub fn new(bounds: &RangeInclusive<i64>, plays: usize, value_of: impl Fn(usize) -> i64) -> Self {
        let frame = Frame::narrowest((*bounds.start()).into(), (*bounds.end()).into());
        let mut lanes = Aligned::zeros(plays * frame.width.bytes());
        with_lane!(frame.width, T => for (play, lane) in cast_slice_mut(&mut lanes).iter_mut().enumerate() {
            *lane = T::wrap(value_of(play).wrapping_sub(*bounds.start()) as u64);
        });
        Self { frame, lanes }
    }

    pub fn get(&self, play: usize) -> i64 {
        let lane = with_lane!(self.frame.width, T => i128::from(cast_slice::<u8, T>(&self.lanes)[play]));
        (self.frame.offset + lane) as i64
    }

    pub fn set(&mut self, play: usize, value: i64) {
        let lane = (i128::from(value) - self.frame.offset) as u64;
        with_lane!(self.frame.width, T => cast_slice_mut(&mut self.lanes)[play] = T::wrap(lane));
    }

    pub fn bytes(&mut self, plays: &Range<usize>) -> &mut [u8] {
        let width = self.frame.width.bytes();
        &mut self.lanes[width * plays.start..width * plays.end]
    }

    /// Takes some of so many `plays` out, as [`fill_gaps`] does.
    pub fn remove(&mut self, plays: usize, finished: &[u16]) {
        with_lane!(self.frame.width, T => fill_gaps::<T>(&mut cast_slice_mut(&mut self.lanes)[..plays], finished));
    }
}
