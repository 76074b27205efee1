use std::ops::Range;

use serde::Deserialize;

use super::digits::GROUP_BYTES;
use super::reference::Packing;
use super::{Dealer, Generator, Stream, blocks, draw_bytes, room_for};
use crate::simd::{Aligned, InstructionSet, Vector, VectorWork};

#[derive(Deserialize)]
struct KnownDraws {
    sides: Vec<u32>,
    size: u64,
    replicate: u64,
    seed: String,
    rounds: u32,
    key: String,
    die: usize,
    start: u64,
    draws: Vec<u32>,
}

fn stream(sides: &[u32], size: u64, replicate: u64, seed: &str, generator: Generator) -> Stream {
    Stream::new(sides.to_vec(), size, replicate, &seed.parse().unwrap(), generator)
}

struct Deal<'a>(&'a Stream, usize, Range<u64>);

impl VectorWork for Deal<'_> {
    type Output = Vec<u32>;

    fn run<V: Vector>(self) -> Vec<u32> {
        let Deal(stream, die, positions) = self;
        let (mut dealer, width) = (Dealer::<V>::new(stream.clone()), draw_bytes(stream.sides[die]));
        let deal = |block: Range<u64>| {
            let len = block.clone().count();
            let mut bytes = vec![u8::MAX; room_for(len) * width];
            dealer.deal(die, block, None, &mut bytes);
            let draw = |bytes: &[u8]| bytes.iter().rfold(0, |draw, &byte| draw << 8 | u32::from(byte));
            Vec::from_iter(bytes.chunks(width).take(len).map(draw))
        };
        blocks(positions, 16384).flat_map(deal).collect()
    }
}

#[test]
fn the_reference_and_every_kernel_give_the_known_draws() {
    let known: Vec<KnownDraws> =
        serde_json::from_str(include_str!("../../tests/reference/draws.json")).unwrap();
    assert!(known.len() > 10);
    for known in known {
        let generator =
            Generator::ALL.into_iter().find(|generator| generator.rounds() == known.rounds).unwrap();
        let stream = stream(&known.sides, known.size, known.replicate, &known.seed, generator);
        assert_eq!(hex::encode(stream.key), known.key);

        let positions = known.start..known.start + known.draws.len() as u64;
        let draws: Vec<u32> = positions.clone().map(|position| stream.draw(known.die, position)).collect();
        assert_eq!(draws, known.draws, "{:?} from {}", known.sides, known.start);
        for set in InstructionSet::under_test() {
            assert_eq!(set.run(Deal(&stream, known.die, positions.clone())), draws, "{}", set.name());
        }
    }
}

#[test]
fn every_kernel_equals_the_reference_for_each_packing_and_across_the_counters_carry() {
    for sides in [1, 2, 6, 7, 37, 43, 45, 46, 2047, 2048, 2049, 999_999, 1_000_000] {
        let stream = stream(&[3, sides], 1 << 45, 1, "carry", Generator::ChaCha8);
        let carry = (16 << 32) * u64::from(Packing::of(sides).draws);
        let positions = carry - 9001..carry + 9001;
        let expected: Vec<u32> = positions.clone().map(|position| stream.draw(1, position)).collect();
        for set in InstructionSet::under_test() {
            assert!(set.run(Deal(&stream, 1, positions.clone())) == expected, "d{sides} on {}", set.name());
        }
    }
}

/// Every third draw of every other group, in the second turn.
struct SomeDraws<'a>(&'a Stream);

impl VectorWork for SomeDraws<'_> {
    type Output = ();

    fn run<V: Vector>(self) {
        let (stream, mut dealer) = (self.0, Dealer::<V>::new(self.0.clone()));
        let mut groups = dealer.groups(1 << 16..1 << 17);
        groups.numbers.retain(|number| number % 2 == 1);
        let draws = Vec::from_iter((0..1 << 15).step_by(3));
        for (place, &sides) in stream.sides().iter().enumerate() {
            let mut out = Aligned::zeros(4 * draws.len());
            dealer.deal_some(1, place, &groups, &draws, &mut out);
            for (&draw, bytes) in draws.iter().zip(out.chunks(draw_bytes(sides))) {
                let expected = stream.draw(stream.sides().len() + place, groups.position(draw as usize));
                assert_eq!(bytes, &expected.to_le_bytes()[..bytes.len()], "draw {draw} of d{sides}");
            }
        }
    }
}

#[test]
fn single_draws_of_groups_are_those_of_the_reference() {
    // About one word in a thousand or in a few thousand is unfair to each.
    let stream = stream(&[6, 45, 2047, 999_999], 1 << 20, 1, "some", Generator::ChaCha8);
    InstructionSet::under_test().for_each(|set| set.run(SomeDraws(&stream)));
}

/// Converts words as though each redraw gave `u32::MAX`.
struct Convert<'a>(Packing, &'a [u32]);

impl VectorWork for Convert<'_> {
    type Output = Vec<u8>;

    fn run<V: Vector>(self) -> Vec<u8> {
        let Convert(packing, words) = self;
        let mut draws = vec![0; words.len() * packing.bytes()];
        packing.convert::<V>(bytemuck::cast_slice_mut(&mut words.to_vec()), &mut draws, &|_| u32::MAX);
        draws
    }
}

#[test]
fn every_pair_of_digits_is_split_rightly_and_exactly_the_unfair_words_are_redrawn() {
    for sides in 1..=45 {
        let packing = Packing::of(sides);
        // The words on both sides of each point where the first half of the digits changes.
        let pairs = u64::from(sides.pow(packing.draws / 2));
        let around =
            |pair: u64| [0, 1, 2].map(|step| ((pair << 32).div_ceil(pairs) + step).wrapping_sub(1) as u32);
        let mut words: Vec<u32> = (0..pairs).flat_map(around).collect();
        words.resize(words.len().next_multiple_of(GROUP_BYTES / 4), 0);

        let digits = |&word: &u32| {
            let fair = if packing.is_fair(word) { word } else { u32::MAX };
            (0..packing.draws).map(move |place| packing.draw(fair, place) as u8)
        };
        let expected: Vec<u8> = words.iter().flat_map(digits).collect();
        for set in InstructionSet::under_test() {
            assert!(set.run(Convert(packing, &words)) == expected, "d{sides} on {}", set.name());
        }
    }
}
