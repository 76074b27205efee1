//! Where the evaluator gets its luck from.

use std::ops::Range;

use crate::real::{Sampler, sampler};
use crate::stream::{Further, Stream};

/// The draws of one roll. Each place is asked at most once, and only if the roll needs it.
pub(crate) trait Draws {
    /// The draw, from 0, of a place that always has these sides.
    fn fixed(&mut self, place: usize, sides: u32) -> u32;

    /// The draw, from 0, of a varying place that has these sides in this roll.
    fn varying(&mut self, place: usize, sides: u32) -> u32;

    /// A draw past the list of dice. None where these draws follow explosions no further.
    fn further(&mut self, place: usize, further: Further, sides: u32) -> Option<u32>;

    /// Whether a varying place says yes, with the chance `part / whole`, which is between 0 and 1.
    fn chance(&mut self, place: usize, part: u64, whole: u64) -> bool;

    /// All 32 bits of a varying place.
    fn word(&mut self, place: usize) -> u32 {
        self.fixed(place, u32::MAX)
    }

    /// As [`Sampler::value`], from this varying place and the next.
    fn sample(&mut self, place: usize, sampler: Sampler, arguments: [i64; 2]) -> Option<i64> {
        sampler.value(arguments, sampler::fraction(self.word(place), self.word(place + 1)))
    }

    /// Is told which draws would have given the same die as the last, for whoever goes through them all.
    fn alike(&mut self, _: &dyn Fn() -> Range<u32>) {}

    /// As [`Self::chance`], for any two numbers.
    fn says_yes(&mut self, place: usize, dividend: i64, divisor: i64) -> bool {
        match (dividend.saturating_mul(divisor.signum()), divisor.unsigned_abs()) {
            (..=0, _) => false,
            (part, whole) => part as u64 >= whole || self.chance(place, part as u64, whole),
        }
    }
}

/// The draws that a stream has for one turn of the play at `position`. Both count from 0.
#[derive(Clone, Copy)]
pub(crate) struct StreamDraws<'a> {
    pub stream: &'a Stream,
    pub turn: usize,
    pub position: u64,
}

impl StreamDraws<'_> {
    fn place(self, place: usize) -> usize {
        self.turn * self.stream.sides().len() + place
    }
}

impl Draws for StreamDraws<'_> {
    fn word(&mut self, place: usize) -> u32 {
        self.stream.word(self.place(place), 0, self.position)
    }

    fn fixed(&mut self, place: usize, _: u32) -> u32 {
        self.stream.draw(self.place(place), self.position)
    }

    fn varying(&mut self, place: usize, sides: u32) -> u32 {
        self.stream.varying_draw(self.place(place), self.position, sides)
    }

    fn further(&mut self, place: usize, further: Further, sides: u32) -> Option<u32> {
        Some(self.stream.further_draw(self.place(place), further, self.position, sides))
    }

    fn chance(&mut self, place: usize, part: u64, whole: u64) -> bool {
        self.stream.chance(self.place(place), self.position, part, whole)
    }
}

impl<D: Draws> Draws for &mut D {
    fn sample(&mut self, place: usize, sampler: Sampler, arguments: [i64; 2]) -> Option<i64> {
        D::sample(self, place, sampler, arguments)
    }

    fn fixed(&mut self, place: usize, sides: u32) -> u32 {
        D::fixed(self, place, sides)
    }

    fn varying(&mut self, place: usize, sides: u32) -> u32 {
        D::varying(self, place, sides)
    }

    fn further(&mut self, place: usize, further: Further, sides: u32) -> Option<u32> {
        D::further(self, place, further, sides)
    }

    fn chance(&mut self, place: usize, part: u64, whole: u64) -> bool {
        D::chance(self, place, part, whole)
    }

    fn alike(&mut self, draws: &dyn Fn() -> Range<u32>) {
        D::alike(self, draws);
    }
}

/// A draw for each place, and none further. That of a `chance` is 1 for yes.
impl<T: AsRef<[u32]> + ?Sized> Draws for &T {
    fn fixed(&mut self, place: usize, _: u32) -> u32 {
        self.as_ref()[place]
    }

    fn varying(&mut self, place: usize, _: u32) -> u32 {
        self.as_ref()[place]
    }

    fn further(&mut self, _: usize, _: Further, _: u32) -> Option<u32> {
        None
    }

    fn chance(&mut self, place: usize, _: u64, _: u64) -> bool {
        self.as_ref()[place] == 1
    }
}
