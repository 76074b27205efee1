use std::io::{self, Write};

use bytemuck::cast_slice;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::arrays::Array;
use super::{InstructionSet, Vector, VectorWork};

/// Applies every method to the vectors in two inputs, and gathers what works lane by lane.
struct EveryMethod<'a>(&'a [u8], &'a [u8]);

impl VectorWork for EveryMethod<'_> {
    type Output = Vec<Vec<u8>>;

    fn run<V: Vector>(self) -> Vec<Vec<u8>> {
        let mut outputs = vec![Vec::new(); 26];
        for (a, b) in self.0.chunks(V::BYTES).zip(self.1.chunks(V::BYTES)) {
            outputs[22]
                .extend([bytes(V::load_widened(a)), bytes(V::load_widened(&a[V::BYTES / 2..]))].concat());
            let (a, b) = (V::load(a), V::load(b));
            let (high, low) = (a.mul_high32(b), a.mul_low32(b));
            let (carries, sums) = a.add_bits(b, high);
            let (first, second) = a.zip32(b);
            let looked_up = |indices: V| indices.lookup8(*b"0123456789abcdef");
            let results = [
                a.and(b),
                a.or(b),
                a.xor(b),
                a.add32(b),
                a.min16(b),
                high,
                low,
                a.add16(b),
                a.mul_low16(b),
                a.mul_high16(b),
                a.sub8(b),
                a.min8(b),
                looked_up(a),
                a.two_digits32(2025),
                carries,
                sums,
                a.rotate_left32(7),
                a.rotate_left32(8),
                a.rotate_left32(12),
                a.rotate_left32(16),
            ];
            for (output, result) in outputs.iter_mut().zip(results) {
                output.extend(bytes(result));
            }
            outputs[24].extend(bytes(a.below32(b)));
            let narrowed = bytes(V::narrow32([a, b, high, low].map(|words| words.and(V::splat32(255)))));
            outputs[25].extend((0..V::BYTES).map(|byte| narrowed[byte % 4 * V::WORDS + byte / 4]));
            outputs[20].extend([bytes(first), bytes(second)].concat());
            outputs[23]
                .extend(&bytes(a.compress32(b.top_bits32()))[..4 * b.top_bits32().count_ones() as usize]);
            outputs[21].extend(&a.min8(b).equal8(a).to_le_bytes()[..V::BYTES / 8]);
        }
        outputs
    }
}

fn bytes<V: Vector>(vector: V) -> Vec<u8> {
    let mut bytes = vec![0; V::BYTES];
    vector.store(&mut bytes);
    bytes
}

#[test]
fn every_instruction_set_does_what_plain_arrays_do() {
    let mut inputs = [0; 8192];
    ChaCha8Rng::seed_from_u64(1).fill_bytes(&mut inputs);
    let (a, b) = inputs.split_at(4096);
    let expected = EveryMethod(a, b).run::<Array<2>>();
    for set in InstructionSet::under_test() {
        for (method, (output, expected)) in set.run(EveryMethod(a, b)).iter().zip(&expected).enumerate() {
            assert!(output == expected, "method {method} of {}", set.name());
        }
    }

    // Written past the test harness, which would hide it.
    let names: Vec<&str> = InstructionSet::detect().map(InstructionSet::name).collect();
    for missing in ["avx512", "avx2", "neon"].into_iter().filter(|name| !names.contains(name)) {
        writeln!(io::stderr(), "NOT RUN: this CPU lacks {missing}; only plain arrays of its width stand in")
            .unwrap();
    }
}

#[test]
fn transposing_mirrors_a_square() {
    struct Transpose;
    impl VectorWork for Transpose {
        type Output = ();

        fn run<V: Vector>(self) {
            let square = |word: fn(u32, u32) -> u32| -> Vec<V> {
                let row = |row| (0..V::WORDS as u32).map(|column| word(row, column)).collect::<Vec<u32>>();
                (0..V::WORDS as u32).map(|index| V::load(cast_slice(&row(index)))).collect()
            };
            let mut rows = square(|row, column| 100 * row + column);
            V::transpose32(&mut rows);
            let mirrored = square(|row, column| 100 * column + row);
            assert!(rows.into_iter().map(bytes).eq(mirrored.into_iter().map(bytes)));
        }
    }
    InstructionSet::under_test().for_each(|set| set.run(Transpose));
}
