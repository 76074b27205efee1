//! Turns vectors of words into draws.
//!
//! Multiplying a word by `n^j` pushes its next `j` digits in base `n` into the product's high half,
//! and leaves the rest in the low half. What is left after the last digit decides on a redraw.

use super::reference::Batch;
use crate::simd::Vector;

/// The words whose remainders are tested together.
const GROUP_WORDS: usize = 64;
pub(super) const GROUP_BYTES: usize = 4 * GROUP_WORDS;

impl Batch {
    /// The bytes that a draw takes in a buffer.
    pub(super) fn draw_bytes(self) -> usize {
        (4 / self.draws as usize).max(1)
    }

    /// The bytes that the draws of one word take.
    pub(super) fn bytes(self) -> usize {
        self.draws as usize * self.draw_bytes()
    }

    /// Writes the draws of `words`, a whole number of groups, to `out`. `redraw` gives the value
    /// that replaces a rejected word, by its index.
    pub(super) fn convert<V: Vector>(self, words: &[u8], out: &mut [u8], redraw: &dyn Fn(usize) -> u32) {
        match self.draws {
            1 => self.convert_each::<V, 1, 4>(words, out, redraw),
            2 => self.convert_each::<V, 2, 4>(words, out, redraw),
            4 => self.convert_each::<V, 4, 4>(words, out, redraw),
            _ => self.convert_each::<V, 8, 8>(words, out, redraw),
        }
    }

    /// For batches of `DRAWS` draws that take `BYTES` bytes.
    fn convert_each<V: Vector, const DRAWS: usize, const BYTES: usize>(
        self,
        words: &[u8],
        out: &mut [u8],
        redraw: &dyn Fn(usize) -> u32,
    ) {
        let least_fair = self.least_remainder();
        V::vectorize(
            #[inline(always)]
            || {
                let groups =
                    words.as_chunks::<GROUP_BYTES>().0.iter().zip(out.chunks_exact_mut(GROUP_WORDS * BYTES));
                for (group, (words, out)) in groups.enumerate() {
                    let mut least = V::splat32(least_fair);
                    for vector in 0..GROUP_WORDS / V::WORDS {
                        let words = V::load(&words[vector * V::BYTES..]);
                        least = least.min32(digits::<V, DRAWS>(
                            words,
                            self.sides,
                            &mut out[vector * V::WORDS * BYTES..],
                        ));
                    }
                    if least.equal8(V::splat32(least_fair)).count_ones() as usize != V::BYTES {
                        self.patch::<V>(group * GROUP_WORDS, words, out, redraw);
                    }
                }
            },
        );
    }

    /// Replaces the draws of the rejected words in a group that starts at word `first`.
    #[cold]
    fn patch<V: Vector>(
        self,
        first: usize,
        words: &[u8; GROUP_BYTES],
        out: &mut [u8],
        redraw: &dyn Fn(usize) -> u32,
    ) {
        let least_fair = self.least_remainder();
        let mut rejected = V::vectorize(
            #[inline(always)]
            || {
                let mut rejected = 0u64;
                for (index, &word) in words.as_chunks().0.iter().enumerate() {
                    rejected |=
                        u64::from(u32::from_le_bytes(word).wrapping_mul(self.values) < least_fair) << index;
                }
                rejected
            },
        );
        while rejected != 0 {
            let index = rejected.trailing_zeros() as usize;
            rejected &= rejected - 1;
            let value = redraw(first + index);
            let draws = out[index * self.bytes()..].chunks_exact_mut(self.draw_bytes());
            for (place, draw) in (0..self.draws).zip(draws) {
                draw.copy_from_slice(&self.digit(value, place).to_le_bytes()[..draw.len()]);
            }
        }
    }
}

/// Stores the `DRAWS` digits of each word, and gives the words' remainders.
#[inline(always)]
fn digits<V: Vector, const DRAWS: usize>(words: V, base: u32, out: &mut [u8]) -> V {
    let (digits, rest) = match DRAWS {
        1 => words.mul_wide32(base),
        2 => two_digits(words, base),
        _ => four_digits(words, base),
    };
    if DRAWS < 8 {
        digits.store(out);
        return rest;
    }
    let (more_digits, rest) = four_digits(rest, base);
    let (first, second) = digits.zip32(more_digits);
    first.store(out);
    second.store(&mut out[V::BYTES..]);
    rest
}

/// Two digits of 16 bits in the place of each word, and what is left of the words.
#[inline(always)]
fn two_digits<V: Vector>(words: V, base: u32) -> (V, V) {
    let (first, rest) = words.mul_wide32(base);
    let (second, rest) = rest.mul_wide32(base);
    (first.or(second.rotate_left32(16)), rest)
}

/// Four digits of 8 bits in the place of each word, and what is left of the words.
#[inline(always)]
fn four_digits<V: Vector>(words: V, base: u32) -> (V, V) {
    let (pairs, rest) = two_digits(words, base * base);
    let base = base as u16;
    // This divides exactly for every base up to 45. The usual reciprocal, rounded up, fails for 43.
    let first = pairs.add16(V::splat16(1)).mul_high16(V::splat16(u16::MAX / base));
    // `first + 256 * (pair - first * base)`, with the two products of `first` gathered into one.
    let digits =
        pairs.mul_low16(V::splat16(256)).add16(first.mul_low16(V::splat16(1u16.wrapping_sub(256 * base))));
    (digits, rest)
}
