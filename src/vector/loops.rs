//! What each operation does to its columns. Most are plain loops, which the compiler vectorizes.

use std::hint::select_unpredictable;

use bytemuck::{cast_slice, cast_slice_mut, pod_read_unaligned};

use super::lane::{Lane, Width};
use super::step::Operation;
use crate::simd::{Aligned, Vector};

/// The most entries of a table of bytes that shuffles look up.
pub(crate) const MAX_SHUFFLED: usize = 128;
/// The columns that one pass counts among.
pub(super) const COUNTED_AT_ONCE: usize = 4;

/// The columns that a step reads.
#[derive(Clone, Copy)]
pub(super) struct Inputs<'a> {
    pub columns: &'a [Aligned<u8>],
    pub numbers: &'a [usize],
}

impl<'a> Inputs<'a> {
    pub fn get<T: Lane>(self, input: usize) -> &'a [T] {
        cast_slice(&self.columns[self.numbers[input]])
    }
}

/// Sets each lane of `$out` to `$lane`, in which each input's name stands for its lane. What the
/// lane held before can be named too.
macro_rules! each_lane {
    ($out:ident, with $before:pat, $($name:ident = $column:expr),* => $lane:expr) => {{
        let (out, $($name),*) = (&mut *$out, $(&$column[..]),*);
        V::vectorize(
            #[inline(always)]
            move || {
                $(let $name = &$name[..out.len()];)*
                for index in 0..out.len() {
                    let ($before, $($name),*) = (out[index], $($name[index]),*);
                    out[index] = $lane;
                }
            },
        )
    }};
    ($out:ident, $($rest:tt)*) => { each_lane!($out, with _, $($rest)*) };
}

pub(super) use each_lane;

pub(super) fn shift<V: Vector, A: Lane, T: Lane>(out: &mut [T], from: &[A], shift: u64) {
    let shift = T::wrap(shift);
    each_lane!(out, a = from => T::wrap(a.into()).plus(shift));
}

/// The operations whose inputs are as wide as their output.
pub(super) fn combine<V: Vector, T: Lane>(operation: Operation, out: &mut [T], inputs: Inputs) {
    let input = |number| inputs.get::<T>(number);
    match operation {
        Operation::Fill(number) => out.fill(T::wrap(number)),
        Operation::Scale { factor, shift } => {
            let [factor, shift] = [factor, shift].map(T::wrap);
            each_lane!(out, a = input(0) => a.times(factor).plus(shift));
        }
        Operation::Add(shift) => {
            each_lane!(out, a = input(0), b = input(1) => a.plus(b).plus(T::wrap(shift)))
        }
        Operation::Subtract(shift) => {
            each_lane!(out, a = input(0), b = input(1) => a.minus(b).plus(T::wrap(shift)));
        }
        Operation::Multiply { offsets, shift } => {
            let [first, second, shift] = [offsets[0], offsets[1], shift].map(T::wrap);
            each_lane!(out, a = input(0), b = input(1) => a.plus(first).times(b.plus(second)).plus(shift));
        }
        Operation::SaturatingMultiply => {
            for ((out, &a), &b) in out.iter_mut().zip(input(0)).zip(input(1)) {
                let product = a.into().cast_signed().saturating_mul(b.into().cast_signed());
                *out = T::wrap(product.abs_diff(i64::MIN));
            }
        }
        Operation::Min => each_lane!(out, a = input(0), b = input(1) => a.min(b)),
        Operation::Max => each_lane!(out, a = input(0), b = input(1) => a.max(b)),
        Operation::Clamp { least, most } => {
            let [least, most] = [least, most].map(T::wrap);
            each_lane!(out, a = input(0) => a.max(least).min(most));
        }
        Operation::Select { when, then, otherwise } => {
            let ([then, otherwise], last) = ([then, otherwise].map(T::wrap), inputs.numbers.len() - 1);
            let conditions = inputs.get::<u8>(last);
            if last == 1 {
                each_lane!(out, a = input(0), is = conditions => select_unpredictable(is == when, a.plus(then), otherwise));
            } else {
                each_lane!(out, a = input(0), b = input(1), is = conditions => {
                    select_unpredictable(is == when, a.plus(then), b.plus(otherwise))
                });
            }
        }
        _ => unreachable!("{operation:?} has a loop of its own"),
    }
}

pub(super) fn count<V: Vector, T: Lane>(operation: Operation, out: &mut [u8], inputs: Inputs) {
    let (first, others) = (inputs.get::<T>(0), Inputs { numbers: &inputs.numbers[1..], ..inputs });
    match operation {
        Operation::CountWithin { least, span } => {
            let [least, span] = [least, span].map(T::wrap);
            count_passing::<V, T>(out, inputs, first, move |lane, _| lane.minus(least) <= span);
        }
        Operation::CountAtLeast => count_passing::<V, T>(out, others, first, |lane, first| lane >= first),
        _ => count_passing::<V, T>(out, others, first, |lane, first| lane == first),
    }
}

fn count_passing<V: Vector, T: Lane>(
    out: &mut [u8],
    inputs: Inputs,
    others: &[T],
    passes: impl Fn(T, T) -> bool + Copy,
) {
    let (mut counted, all) = (0, inputs.numbers.len());
    while counted < all {
        // The first pass starts from nothing, whatever the column held.
        let so_far = if counted == 0 { 0 } else { u8::MAX };
        let input = |number| inputs.get::<T>(counted + number);
        let one = move |lane, other| u8::from(passes(lane, other));
        if all - counted >= COUNTED_AT_ONCE {
            each_lane!(out, with before, a = input(0), b = input(1), c = input(2), d = input(3), other = others => {
                (before & so_far).wrapping_add(one(a, other) + one(b, other) + one(c, other) + one(d, other))
            });
            counted += COUNTED_AT_ONCE;
        } else {
            each_lane!(out, with before, a = input(0), other = others => (before & so_far).wrapping_add(one(a, other)));
            counted += 1;
        }
    }
}

/// Vectors divide only floats. Adding a float whose last digit is worth 1 rounds to a whole number,
/// and its bits then count in ones, which converts both ways.
pub(super) fn divide<V: Vector>(width: Width, out: &mut [u8], inputs: Inputs, shift: u64) {
    macro_rules! divide_as {
        ($lane:ty, $float:ty) => {{
            const ROUNDER: $float = (3u64 << (<$float>::MANTISSA_DIGITS - 2)) as $float;
            let float = |lane: $lane| <$float>::from_bits(lane.plus(ROUNDER.to_bits())) - ROUNDER;
            let (out, shift) = (cast_slice_mut::<u8, $lane>(out), <$lane>::wrap(shift).minus(ROUNDER.to_bits()));
            each_lane!(out, a = inputs.get::<$lane>(0), b = inputs.get::<$lane>(1) => {
                let quotient = float(a) / float(b);
                let nearest = quotient + ROUNDER;
                nearest.to_bits().minus((nearest - ROUNDER > quotient).into()).plus(shift)
            })
        }};
    }
    if width == Width::U32 { divide_as!(u32, f32) } else { divide_as!(u64, f64) }
}

pub(super) fn gather<A: Lane, T: Lane>(out: &mut [T], keys: &[A], table: &[u8]) {
    let last = table.len() / size_of::<T>() - 1;
    for (out, &key) in out.iter_mut().zip(keys) {
        let at = (key.into() as usize).min(last) * size_of::<T>();
        *out = pod_read_unaligned(&table[at..at + size_of::<T>()]);
    }
}

/// A table of bytes that vectors can look up.
pub(crate) struct ByteTable {
    /// A shuffle takes 16 entries, and gives 0 for a key below them. So each holds how its entries
    /// differ from the 16 before.
    changes: Vec<[u8; 16]>,
}

impl ByteTable {
    /// Of at most [`MAX_SHUFFLED`] entries.
    pub fn new(entries: &[u8]) -> Self {
        let mut changes = vec![[0; 16]; entries.len().div_ceil(16)];
        for (key, (change, entry)) in changes.as_flattened_mut().iter_mut().zip(entries).enumerate() {
            *change = entry ^ key.checked_sub(16).map_or(0, |before| entries[before]);
        }
        Self { changes }
    }

    /// Two vectors at a time, which share the loop.
    #[inline(always)]
    pub fn look_up<V: Vector>(&self, mut keys: [V; 2]) -> [V; 2] {
        let mut entries = [V::splat8(0); 2];
        for &change in &self.changes {
            for half in 0..2 {
                entries[half] = entries[half].xor(keys[half].lookup8(change));
                keys[half] = keys[half].sub8(V::splat8(16));
            }
        }
        entries
    }
}

pub(super) fn shuffle<V: Vector>(out: &mut [u8], keys: &[u8], table: &ByteTable) {
    V::vectorize(
        #[inline(always)]
        move || {
            for (out, keys) in out.chunks_exact_mut(2 * V::BYTES).zip(keys.chunks_exact(2 * V::BYTES)) {
                let [first, second] = table.look_up([V::load(keys), V::load(&keys[V::BYTES..])]);
                first.store(out);
                second.store(&mut out[V::BYTES..]);
            }
        },
    );
}
