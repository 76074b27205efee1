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
    match operation {
        Operation::Pick { place } => {
            let sides = inputs.get::<u32>(1);
            if pick::<V>(out, inputs.get(0), inputs.get(1)) {
                for (lane, draw) in cast_slice_mut::<u8, u32>(out).iter_mut().enumerate() {
                    if let Some(mut draws) = (words[lane].wrapping_mul(sides[lane]) < sides[lane])
                        .then(|| reference(lane))
                        .flatten()
                    {
                        *draw = draws.varying(place, sides[lane]);
                    }
                }
            }
        }
        Operation::Chance { place, part, whole } => {
            let digit = ((u128::from(part) << 32) / u128::from(whole)) as u32;
            let exactly = |lane| reference(lane).map(|mut draws| draws.chance(place, part, whole));
            let words = &words[..out.len()];
            compare::<V>(
                out,
                #[inline(always)]
                move |lane| (words[lane] < digit, words[lane] == digit),
                exactly,
            );
        }
        Operation::VaryingChance { place } => {
            // Adding this float's bits to a small number, and taking the float off, converts it in a vector.
            const ROUNDER: f64 = (3_u64 << 51) as f64;
            let (words, [parts, wholes]) =
                (&words[..out.len()], [1, 2].map(|input| &inputs.get::<u64>(input)[..out.len()]));
            let float = |lane: u64| f64::from_bits(lane.wrapping_add(ROUNDER.to_bits())) - ROUNDER;
            let exactly = |lane| {
                reference(lane)
                    .map(|mut draws| draws.says_yes(place, parts[lane] as i64, wholes[lane] as i64))
            };
            compare::<V>(
                out,
                #[inline(always)]
                move |lane| {
                    let above = float(parts[lane]) / float(wholes[lane]) * 4_294_967_296.0
                        - float(words[lane].into());
                    ((above > 0.5) & (wholes[lane] != 0), (above > -0.001) & (above < 1.001))
                },
                exactly,
            );
        }
        _ => unreachable!("{operation:?} needs no varying place"),
    }
}

/// Says whether any word may have to be drawn again.
fn pick<V: Vector>(out: &mut [u8], words: &[u8], sides: &[u8]) -> bool {
    V::vectorize(
        #[inline(always)]
        move || {
            let inputs = words.chunks_exact(V::BYTES).zip(sides.chunks_exact(V::BYTES));
            for (out, (words, sides)) in out.chunks_exact_mut(V::BYTES).zip(inputs) {
                V::load(words).mul_high32(V::load(sides)).store(out);
            }
            let [words, sides] =
                [words, sides].map(|lanes| bytemuck::cast_slice::<u8, u32>(&lanes[..out.len()]));
            words
                .iter()
                .zip(sides)
                .fold(false, |any, (word, &sides)| any | (word.wrapping_mul(sides) < sides))
        },
    )
}

/// `roughly` gives a lane's answer, and whether that is in doubt.
fn compare<V: Vector>(
    out: &mut [u8],
    roughly: impl Fn(usize) -> (bool, bool) + Copy,
    exactly: impl Fn(usize) -> Option<bool>,
) {
    let answers = &mut *out;
    let any_doubt = V::vectorize(
        #[inline(always)]
        move || {
            let mut any_doubt = 0;
            for (lane, answer) in answers.iter_mut().enumerate() {
                let (is_yes, is_in_doubt) = roughly(lane);
                (*answer, any_doubt) = (is_yes.into(), any_doubt | u8::from(is_in_doubt));
            }
            any_doubt
        },
    );
    if any_doubt > 0 {
        for (lane, answer) in out.iter_mut().enumerate().filter(|&(lane, _)| roughly(lane).1) {
            *answer = exactly(lane).unwrap_or_default().into();
        }
    }
}
