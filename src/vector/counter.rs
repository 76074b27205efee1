//! A histogram of small bytes, without a memory update for each.
//!
//! A plane watches for eight values, and turns each into one bit of a byte. Carry-save adders then
//! count in every bit of a vector at once, with the counters' binary digits in separate vectors.

use super::add_counts;
use super::lane::Lane;
use crate::simd::Vector;

/// With more outcomes, the planes take longer than plain increments.
pub(super) const MAX_OUTCOMES: usize = 96;
const OWN_BIT: [[u8; 16]; 2] = [
    [1, 2, 4, 8, 16, 32, 64, 128, 0, 0, 0, 0, 0, 0, 0, 0],
    [0, 0, 0, 0, 0, 0, 0, 0, 1, 2, 4, 8, 16, 32, 64, 128],
];

pub(crate) struct Counter<V> {
    planes: Vec<Plane<V>>,
    /// The values that were counted singly.
    counts: Vec<u64>,
}

/// A lookup sees only the low four bits of a value, so a plane's count for `v` takes in `v + 16`,
/// `v + 32` and so on. Taking those out at the end is cheaper than keeping them out.
#[derive(Clone)]
struct Plane<V> {
    /// The counters' digits from the ones to the eights, and from the 16s to the 128s.
    digits: [[V; 4]; 2],
    /// What has been carried out of those.
    counts: [u64; 8],
}

impl<V: Vector> Counter<V> {
    pub fn new(outcomes: usize) -> Self {
        Self { planes: Vec::new(), counts: vec![0; outcomes] }
    }

    pub fn add<T: Lane>(&mut self, values: &[T]) {
        let planes_pay = size_of::<T>() == 1 && V::FAST_LOOKUP && self.counts.len() <= MAX_OUTCOMES;
        let singly = if planes_pay { values.len() % (16 * V::BYTES) } else { values.len() };
        let (in_vectors, singly) = values.split_at(values.len() - singly);
        if planes_pay {
            bytemuck::cast_slice(in_vectors)
                .chunks(256 * V::BYTES)
                .for_each(|values| self.add_to_planes(values));
        }
        self.add_singly(singly);
    }

    fn add_to_planes(&mut self, values: &[u8]) {
        V::vectorize(
            #[inline(always)]
            || {
                let empty = Plane { digits: [[V::splat8(0); 4]; 2], counts: [0; 8] };
                self.planes.resize(self.counts.len().div_ceil(8), empty);
                for (number, plane) in self.planes.iter_mut().enumerate() {
                    plane.add(number, values);
                }
            },
        );
    }

    fn add_singly<T: Lane>(&mut self, values: &[T]) {
        let counts = &mut self.counts[..];
        let mut count = |value: &T| counts[(*value).into() as usize] += 1;
        let (eights, rest) = values.as_chunks::<8>();
        eights.iter().for_each(|eight| eight.iter().for_each(&mut count));
        rest.iter().for_each(count);
    }

    pub fn finish(mut self) -> Vec<u64> {
        let mut counts: Vec<u64> = self.planes.into_iter().flat_map(Plane::finish).collect();
        for value in 16..counts.len() {
            counts[value - 16] -= counts[value];
        }
        add_counts(&mut self.counts, &counts);
        self.counts
    }
}

impl<V: Vector> Plane<V> {
    /// Counts up to 16 rounds of 16 vectors.
    #[inline(always)]
    fn add(&mut self, number: usize, values: &[u8]) {
        let (least, own_bit) = (V::splat8(16 * (number / 2) as u8), OWN_BIT[number % 2]);
        let [mut low, mut high] = self.digits;
        let mut sixteens = [V::splat8(0); 16];
        for (carry, values) in sixteens.iter_mut().zip(values.chunks_exact(16 * V::BYTES)) {
            *carry = add_sixteen(
                &mut low,
                #[inline(always)]
                |index| V::load(&values[index * V::BYTES..]).sub8(least).lookup8(own_bit),
            );
        }
        let carry = add_sixteen(
            &mut high,
            #[inline(always)]
            |index| sixteens[index],
        );
        self.count_bits(carry, 256);
        self.digits = [low, high];
    }

    fn finish(mut self) -> [u64; 8] {
        V::vectorize(
            #[inline(always)]
            move || {
                for place in 0..8 {
                    self.count_bits(self.digits.as_flattened()[place], 1 << place);
                }
                self.counts
            },
        )
    }

    #[inline(always)]
    fn count_bits(&mut self, bits: V, weight: u64) {
        for (bit, count) in self.counts.iter_mut().enumerate() {
            let bit = V::splat8(1 << bit);
            *count += weight * u64::from(bits.and(bit).equal8(bit).count_ones());
        }
    }
}

/// Adds 16 inputs to counters of four binary digits, and gives what they carry out.
#[inline(always)]
fn add_sixteen<V: Vector>(digits: &mut [V; 4], input: impl Fn(usize) -> V) -> V {
    let (a, b) = (add_four(digits, &input, 0), add_four(digits, &input, 4));
    let first = add_two(&mut digits[2], a, b);
    let (a, b) = (add_four(digits, &input, 8), add_four(digits, &input, 12));
    let second = add_two(&mut digits[2], a, b);
    add_two(&mut digits[3], first, second)
}

#[inline(always)]
fn add_four<V: Vector>(digits: &mut [V; 4], input: &impl Fn(usize) -> V, from: usize) -> V {
    let first = add_two(&mut digits[0], input(from), input(from + 1));
    let second = add_two(&mut digits[0], input(from + 2), input(from + 3));
    add_two(&mut digits[1], first, second)
}

#[inline(always)]
fn add_two<V: Vector>(digit: &mut V, a: V, b: V) -> V {
    let (carry, sum) = digit.add_bits(a, b);
    *digit = sum;
    carry
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::simd::{InstructionSet, VectorWork};

    struct Count<'a>(usize, &'a [u8]);

    impl VectorWork for Count<'_> {
        type Output = Vec<u64>;

        fn run<V: Vector>(self) -> Vec<u64> {
            let mut counter = Counter::<V>::new(self.0);
            self.1.chunks(20_001).for_each(|values| counter.add(values));
            counter.finish()
        }
    }

    #[test]
    fn counters_carry_when_one_value_fills_every_lane() {
        for outcomes in [1, 8, 9, 16, 17, 37, 96, 97, 256] {
            let mut values = vec![(outcomes - 1) as u8; 100_000];
            values.extend((0..5 * outcomes).map(|index| (index % outcomes) as u8));
            values.rotate_right(3 * outcomes);
            let mut expected = vec![5; outcomes];
            expected[outcomes - 1] += 100_000;
            for set in InstructionSet::under_test() {
                assert_eq!(set.run(Count(outcomes, &values)), expected, "{}", set.name());
            }
        }
    }
}
