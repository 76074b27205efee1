//! A histogram of small bytes, without a memory update for each.
//!
//! Each value becomes one bit in a byte, eight values to a plane. Carry-save adders then count in
//! every bit of a vector at once, with the counters' binary digits in separate vectors.

use crate::simd::Vector;

/// With more outcomes, the planes take longer than plain increments.
const MAX_OUTCOMES: usize = 96;
const OWN_BIT: [[u8; 16]; 2] = [
    [1, 2, 4, 8, 16, 32, 64, 128, 0, 0, 0, 0, 0, 0, 0, 0],
    [0, 0, 0, 0, 0, 0, 0, 0, 1, 2, 4, 8, 16, 32, 64, 128],
];

pub(crate) struct Counter<V> {
    /// The eight binary digits of the counters, for each pair of planes.
    digits: Vec<[[V; 8]; 2]>,
    counts: Vec<u64>,
}

impl<V: Vector> Counter<V> {
    pub fn new(outcomes: usize) -> Self {
        Self { digits: Vec::new(), counts: vec![0; outcomes] }
    }

    pub fn add(&mut self, values: &[u8]) {
        let vectors_pay = V::FAST_LOOKUP && self.counts.len() <= MAX_OUTCOMES;
        let in_vectors = if vectors_pay { values.len() / (16 * V::BYTES) * (16 * V::BYTES) } else { 0 };
        let (in_vectors, singly) = values.split_at(in_vectors);
        for values in in_vectors.chunks(256 * V::BYTES) {
            self.add_vectors(values);
        }
        self.add_singly(singly);
    }

    pub fn add_singly<T: Copy + Into<u64>>(&mut self, values: &[T]) {
        let counts = &mut self.counts[..];
        let (fours, rest) = values.as_chunks::<4>();
        for &value in fours.iter().flatten().chain(rest) {
            counts[value.into() as usize] += 1;
        }
    }

    /// Counts up to 16 rounds of 16 vectors.
    fn add_vectors(&mut self, values: &[u8]) {
        V::vectorize(
            #[inline(always)]
            || {
                self.digits.resize(self.counts.len().div_ceil(16), [[V::splat8(0); 8]; 2]);
                for (plane, (digits, counts)) in
                    self.digits.as_flattened_mut().iter_mut().zip(self.counts.chunks_mut(8)).enumerate()
                {
                    let first = V::splat8(8 * plane as u8);
                    let [mut low, mut high] = [
                        [digits[0], digits[1], digits[2], digits[3]],
                        [digits[4], digits[5], digits[6], digits[7]],
                    ];
                    let mut sixteens = [V::splat8(0); 16];
                    for (carry, values) in sixteens.iter_mut().zip(values.chunks_exact(16 * V::BYTES)) {
                        *carry = add_sixteen(
                            &mut low,
                            #[inline(always)]
                            |index| V::load(&values[index * V::BYTES..]).sub8(first).lookup8(OWN_BIT[0]),
                        );
                    }
                    count_bits(
                        add_sixteen(
                            &mut high,
                            #[inline(always)]
                            |index| sixteens[index],
                        ),
                        256,
                        counts,
                    );
                    digits[..4].copy_from_slice(&low);
                    digits[4..].copy_from_slice(&high);
                }
            },
        );
    }

    pub fn finish(mut self) -> Vec<u64> {
        V::vectorize(
            #[inline(always)]
            || {
                for (digits, counts) in self.digits.as_flattened().iter().zip(self.counts.chunks_mut(8)) {
                    for (place, &digit) in digits.iter().enumerate() {
                        count_bits(digit, 1 << place, counts);
                    }
                }
            },
        );
        self.counts
    }
}

/// Adds 16 inputs to counters of four binary digits, and gives what they carry out.
#[inline(always)]
fn add_sixteen<V: Vector>([ones, twos, fours, eights]: &mut [V; 4], input: impl Fn(usize) -> V) -> V {
    #[inline(always)]
    fn add<V: Vector>(digit: &mut V, a: V, b: V) -> V {
        let carry;
        (carry, *digit) = digit.add_bits(a, b);
        carry
    }
    macro_rules! four {
        ($i:expr) => {{
            let a = add(ones, input($i), input($i + 1));
            let b = add(ones, input($i + 2), input($i + 3));
            add(twos, a, b)
        }};
    }
    let (a, b) = (four!(0), four!(4));
    let first = add(fours, a, b);
    let (a, b) = (four!(8), four!(12));
    let second = add(fours, a, b);
    add(eights, first, second)
}

/// Adds `weight` to `counts[b]` for each byte of `bits` that has bit `b`.
#[inline(always)]
fn count_bits<V: Vector>(bits: V, weight: u64, counts: &mut [u64]) {
    for (bit, count) in (0..8).zip(counts) {
        let bit = V::splat8(1 << bit);
        *count += weight * u64::from(bits.and(bit).equal8(bit).count_ones());
    }
}
