//! ChaCha on vectors: each lane works on a block of its own.

use bytemuck::cast_slice;

use super::Stream;
use crate::simd::Vector;

pub(super) const BLOCK_WORDS: usize = 16;
pub(super) const BLOCK_BYTES: usize = 4 * BLOCK_WORDS;
const CONSTANT: &[u8; 16] = b"expand 32-byte k";

/// The bytes that one pass makes: a block for each lane.
const fn pass_bytes<V: Vector>() -> usize {
    V::WORDS * BLOCK_BYTES
}

impl Stream {
    /// Fills `out`, a whole number of passes, with blocks of a place's first attempts: those that come
    /// `offsets` after block `first`. All must share the high half of their counter.
    pub(crate) fn keystream<V: Vector>(&self, place: usize, first: u64, offsets: &[u32], out: &mut [u8]) {
        let mut words = [0; BLOCK_WORDS];
        bytemuck::cast_slice_mut(&mut words[..4]).copy_from_slice(CONSTANT);
        bytemuck::cast_slice_mut(&mut words[4..12]).copy_from_slice(&self.key);
        words[12..].copy_from_slice(&[first as u32, (first >> 32) as u32, 0, place as u32]);
        let double_rounds = self.generator.rounds() / 2;
        V::vectorize(
            #[inline(always)]
            move || passes::<V>(words, double_rounds, offsets, out),
        );
    }
}

/// One pass leaves the CPU waiting for its own results, so two take turns.
#[inline(always)]
fn passes<V: Vector>(words: [u32; BLOCK_WORDS], double_rounds: u32, offsets: &[u32], out: &mut [u8]) {
    let mut input = [V::splat32(0); BLOCK_WORDS];
    for (row, word) in input.iter_mut().zip(words) {
        *row = V::splat32(word);
    }
    let mut pairs = out.chunks_exact_mut(2 * pass_bytes::<V>());
    let paired = 2 * V::WORDS * pairs.len();
    for (blocks, offsets) in pairs.by_ref().zip(offsets.chunks_exact(2 * V::WORDS)) {
        side_by_side::<V, 2>(&input, double_rounds, offsets, blocks);
    }
    let last = pairs.into_remainder();
    if !last.is_empty() {
        side_by_side::<V, 1>(&input, double_rounds, &offsets[paired..], last);
    }
}

#[inline(always)]
fn side_by_side<V: Vector, const PASSES: usize>(
    input: &[V; BLOCK_WORDS],
    double_rounds: u32,
    offsets: &[u32],
    blocks: &mut [u8],
) {
    let mut inputs = [*input; PASSES];
    for (pass, input) in inputs.iter_mut().enumerate() {
        input[12] = input[12].add32(V::load(cast_slice(&offsets[pass * V::WORDS..])));
    }
    let mut passes = inputs;
    // Set apart, as three of its columns don't see the counter and can be worked out only once.
    double_round(&mut passes);
    for _ in 1..double_rounds {
        double_round(&mut passes);
    }
    finish(passes[0], &inputs[0], blocks);
    if PASSES == 2 {
        finish(passes[1], &inputs[1], &mut blocks[pass_bytes::<V>()..]);
    }
}

#[inline(always)]
fn double_round<V: Vector>(passes: &mut [[V; BLOCK_WORDS]]) {
    round_of_each(passes, [[0, 4, 8, 12], [1, 5, 9, 13], [2, 6, 10, 14], [3, 7, 11, 15]]);
    round_of_each(passes, [[0, 5, 10, 15], [1, 6, 11, 12], [2, 7, 8, 13], [3, 4, 9, 14]]);
}

/// Of one or two passes. A loop would keep their rows in memory.
#[inline(always)]
fn round_of_each<V: Vector>(passes: &mut [[V; BLOCK_WORDS]], quarters: [[usize; 4]; 4]) {
    round(&mut passes[0], quarters);
    if let Some(second) = passes.get_mut(1) {
        round(second, quarters);
    }
}

#[inline(always)]
fn round<V: Vector>(rows: &mut [V; BLOCK_WORDS], quarters: [[usize; 4]; 4]) {
    quarter_round(rows, quarters[0]);
    quarter_round(rows, quarters[1]);
    quarter_round(rows, quarters[2]);
    quarter_round(rows, quarters[3]);
}

#[inline(always)]
fn quarter_round<V: Vector>(rows: &mut [V; BLOCK_WORDS], [a, b, c, d]: [usize; 4]) {
    rows[a] = rows[a].add32(rows[b]);
    rows[d] = rows[d].xor(rows[a]).rotate_left32(16);
    rows[c] = rows[c].add32(rows[d]);
    rows[b] = rows[b].xor(rows[c]).rotate_left32(12);
    rows[a] = rows[a].add32(rows[b]);
    rows[d] = rows[d].xor(rows[a]).rotate_left32(8);
    rows[c] = rows[c].add32(rows[d]);
    rows[b] = rows[b].xor(rows[c]).rotate_left32(7);
}

/// Row `r` holds word `r` of every block; `blocks` gets one block after the other.
#[inline(always)]
fn finish<V: Vector>(mut rows: [V; BLOCK_WORDS], input: &[V; BLOCK_WORDS], blocks: &mut [u8]) {
    for (row, &input) in rows.iter_mut().zip(input) {
        *row = row.add32(input);
    }
    for part in 0..BLOCK_WORDS / V::WORDS {
        let square = &mut rows[part * V::WORDS..][..V::WORDS];
        V::transpose32(square);
        for (block, words) in square.iter().enumerate() {
            words.store(&mut blocks[block * BLOCK_BYTES + part * V::BYTES..]);
        }
    }
}
