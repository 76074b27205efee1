//! From the words of varying places to their draws. The rare lane that one word doesn't settle is left to
//! the reference stream.

use bytemuck::cast_slice_mut;

use super::loops::Inputs;
use super::step::Operation;
use crate::language::{Draws, StreamDraws};
use crate::simd::Vector;

/// Gives a lane's draws, unless it is past the block's end.
pub(crate) type Reference<'a, 's> = dyn Fn(usize) -> Option<StreamDraws<'s>> + 'a;

pub(super) fn settle<V: Vector>(operation: Operation, out: &mut [u8], inputs: Inputs, reference: &Reference) {
    let words = inputs.get::<u32>(0);
    let in_doubt = |lanes: usize, is_in_doubt: &dyn Fn(usize) -> bool| {
        let lanes = (0..lanes).filter(|&lane| is_in_doubt(lane));
        Vec::from_iter(lanes.filter_map(|lane| Some((lane, reference(lane)?))))
    };
    match operation {
        Operation::Pick { place } if pick::<V>(out, inputs.get(0), inputs.get(1)) => {
            let (out, sides) = (cast_slice_mut::<u8, u32>(out), inputs.get::<u32>(1));
            for (lane, mut draws) in in_doubt(out.len(), &|lane| may_be_unfair(words[lane], sides[lane])) {
                out[lane] = draws.varying(place, sides[lane]);
            }
        }
        Operation::PickByte { place, sides } if pick_bytes::<V>(out, inputs.get(0), sides) => {
            for (lane, mut draws) in in_doubt(out.len(), &|lane| may_be_unfair(words[lane], sides)) {
                out[lane] = draws.varying(place, sides) as u8;
            }
        }
        Operation::Chance { place, part, whole } => {
            let digit = ((u128::from(part) << 32) / u128::from(whole)) as u32;
            if compare::<V>(out, inputs.get(0), digit) {
                for (lane, mut draws) in in_doubt(out.len(), &|lane| words[lane] == digit) {
                    out[lane] = draws.chance(place, part, whole).into();
                }
            }
        }
        Operation::VaryingChance { place } => {
            let [parts, wholes] = [1, 2].map(|input| inputs.get::<u64>(input));
            if compare_with_fractions::<V>(out, words, parts, wholes) {
                let is_close = |lane: usize| is_close(margin(words[lane], parts[lane], wholes[lane]));
                for (lane, mut draws) in in_doubt(out.len(), &is_close) {
                    out[lane] = draws.says_yes(place, parts[lane] as i64, wholes[lane] as i64).into();
                }
            }
        }
        _ => {}
    }
}

#[inline(always)]
fn may_be_unfair(word: u32, sides: u32) -> bool {
    word.wrapping_mul(sides) < sides
}

// Each of these fills `out`, and says whether any lane is in doubt.

fn pick<V: Vector>(out: &mut [u8], words: &[u8], sides: &[u8]) -> bool {
    V::vectorize(
        #[inline(always)]
        move || {
            let (inputs, mut doubts) =
                (words.chunks_exact(V::BYTES).zip(sides.chunks_exact(V::BYTES)), V::splat8(0));
            for (out, (words, sides)) in out.chunks_exact_mut(V::BYTES).zip(inputs) {
                let (words, sides) = (V::load(words), V::load(sides));
                words.mul_high32(sides).store(out);
                doubts = doubts.or(words.mul_low32(sides).below32(sides));
            }
            !doubts.is_zero()
        },
    )
}

fn pick_bytes<V: Vector>(out: &mut [u8], words: &[u8], sides: u32) -> bool {
    to_bytes(
        out,
        words,
        #[inline(always)]
        move |words: V| {
            let sides = V::splat32(sides);
            (words.mul_high32(sides), words.mul_low32(sides).below32(sides))
        },
    )
}

fn compare<V: Vector>(out: &mut [u8], words: &[u8], digit: u32) -> bool {
    to_bytes(
        out,
        words,
        #[inline(always)]
        move |words: V| {
            (words.below32(V::splat32(digit)), words.xor(V::splat32(digit)).below32(V::splat32(1)))
        },
    )
}

/// `roughly` gives the draws of some words, and which of them are in doubt.
fn to_bytes<V: Vector>(out: &mut [u8], words: &[u8], roughly: impl Fn(V) -> (V, V)) -> bool {
    V::vectorize(
        #[inline(always)]
        move || {
            let mut doubts = V::splat8(0);
            for (out, words) in out.chunks_exact_mut(V::BYTES).zip(words.chunks_exact(4 * V::BYTES)) {
                let mut draws = [doubts; 4];
                for (draws, words) in draws.iter_mut().zip(words.chunks_exact(V::BYTES)) {
                    let (rough, doubt) = roughly(V::load(words));
                    (*draws, doubts) = (rough, doubts.or(doubt));
                }
                V::narrow32(draws).store(out);
            }
            !doubts.is_zero()
        },
    )
}

fn compare_with_fractions<V: Vector>(out: &mut [u8], words: &[u32], parts: &[u64], wholes: &[u64]) -> bool {
    V::vectorize(
        #[inline(always)]
        move || {
            let mut doubts = 0;
            for (answer, ((&word, &part), &whole)) in out.iter_mut().zip(words.iter().zip(parts).zip(wholes))
            {
                let margin = margin(word, part, whole);
                (*answer, doubts) =
                    (((margin > 0.5) & (whole != 0)).into(), doubts | u8::from(is_close(margin)));
            }
            doubts > 0
        },
    )
}

/// By about how much the first digit of `part / whole` is above `word`.
#[inline(always)]
fn margin(word: u32, part: u64, whole: u64) -> f64 {
    // Adding this float's bits to a small number, and taking the float off, converts it in a vector.
    const ROUNDER: f64 = (3_u64 << 51) as f64;
    let float = |lane: u64| f64::from_bits(lane.wrapping_add(ROUNDER.to_bits())) - ROUNDER;
    float(part) / float(whole) * 4_294_967_296.0 - float(word.into())
}

#[inline(always)]
fn is_close(margin: f64) -> bool {
    (margin > -0.001) & (margin < 1.001)
}
