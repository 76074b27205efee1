//! What the operations on reals do to their columns.

use std::hint::select_unpredictable;

use super::Marked;
use super::loops::{Inputs, each_lane};
use crate::real::sampler::{self, FAR_TAIL, MIDDLE, fraction};
use crate::real::{CountingLaw, RealOperation, Sampler};
use crate::simd::Vector;
use crate::totals::MAX_VALUE;

const SIGN: u64 = 1 << 63;

#[inline(always)]
fn float(lane: u64) -> f64 {
    f64::from_bits(select_unpredictable(lane >= SIGN, lane ^ SIGN, lane.wrapping_neg()))
}

#[inline(always)]
fn lane(real: f64) -> u64 {
    select_unpredictable(real.is_sign_negative(), real.to_bits().wrapping_neg(), real.to_bits() ^ SIGN)
}

pub(super) fn calculate<V: Vector>(operation: RealOperation, out: &mut [u64], inputs: Inputs) {
    use RealOperation::*;
    let (first, last) = (inputs.get::<u64>(0), inputs.get::<u64>(inputs.numbers.len() - 1));
    // A loop of its own for each that vectors can do.
    macro_rules! loop_of {
        ($operation:expr) => {
            each_lane!(out, a = first, b = last => lane($operation.of(float(a), float(b))))
        };
    }
    match operation {
        Add => loop_of!(Add),
        Subtract => loop_of!(Subtract),
        Multiply => loop_of!(Multiply),
        Divide => loop_of!(Divide),
        Sqrt => loop_of!(Sqrt),
        Abs => loop_of!(Abs),
        FromWhole => each_lane!(out, a = first => lane((a ^ SIGN) as i64 as f64)),
        Floor => {
            each_lane!(out, a = first => (float(a).floor() as i64).clamp(-MAX_VALUE - 1, MAX_VALUE + 1) as u64 ^ SIGN)
        }
        _ => loop_of!(operation),
    }
}

pub(super) fn sample<V: Vector>(sampler: Sampler, out: &mut [u64], inputs: Inputs) {
    let (first, second) = (inputs.get::<u32>(0), inputs.get::<u32>(1));
    match sampler {
        Sampler::Uniform => each_lane!(out, a = first, b = second => fraction(a, b).to_bits() ^ SIGN),
        Sampler::Exponential => {
            each_lane!(out, a = first, b = second => sampler::exponential(fraction(a, b)).to_bits() ^ SIGN)
        }
        Sampler::Normal => normal::<V>(out, first, second),
        Sampler::Poisson | Sampler::Binomial => {
            // Neighbours mostly have the same arguments.
            let mut known = (None, None);
            for (at, out) in out.iter_mut().enumerate() {
                let arguments = [2, 3].map(|input| (inputs.get::<u64>(input)[at] ^ SIGN) as i64);
                if known.0 != Some(arguments) {
                    known =
                        (Some(arguments), CountingLaw::new(sampler, arguments).map(CountingLaw::cumulative));
                }
                let value =
                    known.1.as_ref().map(|sums| CountingLaw::value_in(sums, fraction(first[at], second[at])));
                *out = value.unwrap_or(-1) as u64 ^ SIGN;
            }
        }
    }
}

/// The lanes whose tails are gathered together.
const PART: usize = 512;
/// No first word of a fraction in the lower tail is as high.
const EDGE: u32 = ((0.5 - MIDDLE) * (1_u64 << 32) as f64) as u32 + 2;

/// The tails take three times as long as the middle, so only the lanes that are in one get them.
fn normal<V: Vector>(out: &mut [u64], first: &[u32], second: &[u32]) {
    let (mut fractions, mut tails, mut marks) = ([0.0; PART], [0.5; PART], [0_u8; PART]);
    let mut marked = Marked::default();
    for (out, (first, second)) in out.chunks_mut(PART).zip(first.chunks(PART).zip(second.chunks(PART))) {
        let (fractions, used) = (&mut fractions[..out.len()], &mut marks[..out.len()]);
        each_lane!(fractions, a = first, b = second => fraction(a, b));
        each_lane!(out, own = fractions => lane(sampler::normal_middle(own)));
        // A few from the very edge of the middle are marked too.
        each_lane!(used, a = first => u8::from(a.wrapping_sub(EDGE) > !EDGE - EDGE));

        let places = marked.among::<V>(&marks, out.len());
        tails.iter_mut().zip(places).for_each(|(tail, &place)| *tail = fractions[usize::from(place)]);
        let (values, tails) = (&mut fractions[..places.len().next_multiple_of(8)], &tails[..]);
        // A CPU overlaps the rounds of two short loops better than those of one long one.
        each_lane!(values, own = tails => sampler::depth(own));
        each_lane!(values, with depth, => sampler::normal_tail::<false>(depth));
        for ((&value, &place), &own) in values.iter().zip(places).zip(tails) {
            let is_near = (MIDDLE.next_up()..=FAR_TAIL).contains(&(own - 0.5).abs());
            out[usize::from(place)] = lane(if is_near { value } else { sampler::normal(own) });
        }
    }
}
