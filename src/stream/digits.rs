//! Turns vectors of words into draws.
//!
//! A word is a fraction of 2^32, and its draws are its first digits. Two multiplications give two
//! digits in the die's sides, or in their square or fourth power, and 16-bit divisions split those.

use bytemuck::cast_slice_mut;

use super::reference::{Packing, VARYING};
use crate::simd::Vector;

/// The words whose remainders are tested together.
const GROUP_WORDS: usize = 64;
pub(super) const GROUP_BYTES: usize = 4 * GROUP_WORDS;
/// The one base up to 45 whose reciprocal divides wrongly when it is rounded up. It is rounded down,
/// and the dividend is raised by 1.
const AWKWARD_BASE: u32 = 43;

impl Packing {
    /// The bytes that a draw takes in a buffer.
    pub(super) fn draw_bytes(self) -> usize {
        (4 >> self.draws.ilog2()).max(1)
    }

    /// The bytes that the draws of one word take.
    pub(super) fn bytes(self) -> usize {
        self.draws as usize * self.draw_bytes()
    }

    /// Writes the draws of `words`, a whole number of groups, to `out`, and uses `words` up.
    /// `redraw` gives a fair word in the place of a rejected one, by its index.
    pub(super) fn convert<V: Vector>(self, words: &mut [u8], out: &mut [u8], redraw: &dyn Fn(usize) -> u32) {
        let sides = self.sides;
        if self.least_remainder > 0 {
            self.replace_unfair::<V>(words, redraw);
        }
        match self.draws {
            1 => map_vectors(
                words,
                out,
                #[inline(always)]
                move |words: V| words.mul_high32(V::splat32(sides)),
            ),
            2 => map_vectors(
                words,
                out,
                #[inline(always)]
                move |words: V| words.two_digits32(sides),
            ),
            4 if sides == AWKWARD_BASE => four_digits::<V, true>(words, out, sides),
            4 => four_digits::<V, false>(words, out, sides),
            _ => {
                four_digits::<V, false>(words, out, sides * sides);
                words.copy_from_slice(&out[..words.len()]);
                split_bytes::<V>(words, out, sides);
            }
        }
    }

    /// Writes one draw of each of `words`, a whole number of groups. The low bits of `digits` say which.
    pub(super) fn convert_one_each<V: Vector>(
        self,
        words: &mut [u32],
        digits: &[u32],
        out: &mut [u8],
        redraw: &dyn Fn(usize) -> u32,
    ) {
        if self.least_remainder > 0 {
            self.replace_unfair::<V>(cast_slice_mut(words), redraw);
        }
        // A multiplication by the sides drops a digit.
        let [one, two, four] = [1, 2, 4].map(|dropped| self.sides.pow(dropped % self.draws));
        let sides = if self.sides == VARYING { 1 << 32 } else { u64::from(self.sides) };
        V::vectorize(
            #[inline(always)]
            move || {
                let draws = words.iter().zip(digits).map(|(word, digit)| {
                    let factor = |bit: u32, power: u32| if digit & bit == 0 { 1 } else { power };
                    let rest = word.wrapping_mul(factor(1, one) * factor(2, two) * factor(4, four));
                    ((u64::from(rest) * sides) >> 32) as u32
                });
                match self.draw_bytes() {
                    1 => out.iter_mut().zip(draws).for_each(|(out, draw)| *out = draw as u8),
                    2 => cast_slice_mut(out).iter_mut().zip(draws).for_each(|(out, draw)| *out = draw as u16),
                    _ => cast_slice_mut(out).iter_mut().zip(draws).for_each(|(out, draw)| *out = draw),
                }
            },
        );
    }

    fn replace_unfair<V: Vector>(self, words: &mut [u8], redraw: &dyn Fn(usize) -> u32) {
        V::vectorize(
            #[inline(always)]
            move || {
                // Only the remainders' high halves are compared, and `patch` looks closer.
                let surely_fair = V::splat32(self.least_remainder.next_multiple_of(1 << 16));
                let values = V::splat32(self.values);
                for (group, words) in words.as_chunks_mut::<GROUP_BYTES>().0.iter_mut().enumerate() {
                    let mut least = surely_fair;
                    for words in words.chunks_exact(V::BYTES) {
                        least = least.min16(V::load(words).mul_low32(values));
                    }
                    if least.equal8(surely_fair).count_ones() as usize != V::BYTES {
                        self.patch(group * GROUP_WORDS, words, redraw);
                    }
                }
            },
        );
    }

    /// Replaces the rejected words in a group that starts at word `first`.
    #[cold]
    fn patch(self, first: usize, words: &mut [u8; GROUP_BYTES], redraw: &dyn Fn(usize) -> u32) {
        for (index, word) in (first..).zip(words.as_chunks_mut().0) {
            if !self.is_fair(u32::from_le_bytes(*word)) {
                *word = redraw(index).to_le_bytes();
            }
        }
    }
}

fn map_vectors<V: Vector>(input: &[u8], out: &mut [u8], map: impl Fn(V) -> V) {
    V::vectorize(
        #[inline(always)]
        move || {
            for (input, out) in
                input.as_chunks::<GROUP_BYTES>().0.iter().zip(out.as_chunks_mut::<GROUP_BYTES>().0)
            {
                for at in (0..GROUP_BYTES).step_by(V::BYTES) {
                    map(V::load(&input[at..])).store(&mut out[at..]);
                }
            }
        },
    );
}

/// Gives each word's first four digits, a byte each.
fn four_digits<V: Vector, const IS_AWKWARD: bool>(words: &[u8], out: &mut [u8], base: u32) {
    let reciprocal = (0xFFFF / base + u32::from(!IS_AWKWARD)) as u16;
    map_vectors(
        words,
        out,
        #[inline(always)]
        move |words: V| {
            let pairs = words.two_digits32(base * base);
            split(pairs, pairs.add16(V::splat16(IS_AWKWARD.into())).mul_high16(V::splat16(reciprocal)), base)
        },
    );
}

/// Gives the two digits of each byte, a byte each.
fn split_bytes<V: Vector>(pairs: &[u8], out: &mut [u8], base: u32) {
    V::vectorize(
        #[inline(always)]
        move || {
            for (pairs, out) in
                pairs.as_chunks::<{ GROUP_BYTES / 2 }>().0.iter().zip(out.as_chunks_mut::<GROUP_BYTES>().0)
            {
                for at in (0..GROUP_BYTES).step_by(V::BYTES) {
                    let pairs = V::load_widened(&pairs[at / 2..]);
                    split(pairs, pairs.first_digit16(base.max(2) as u16), base).store(&mut out[at..]);
                }
            }
        },
    );
}

/// Splits 16-bit numbers of two digits into a byte for each, given their `first`.
#[inline(always)]
fn split<V: Vector>(numbers: V, first: V, base: u32) -> V {
    // It adds a first digit to the low byte, and takes its worth out of the high byte.
    let spread = V::splat16(1u32.wrapping_sub(base << 8) as u16);
    numbers.mul_low16(V::splat16(256)).add16(first.mul_low16(spread))
}
