use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};

use super::RouletteTally;
use crate::kinds::roulette::vector::RouletteScanner;
use crate::simd::{InstructionSet, Vector, VectorWork};
use crate::testing::repeatable;
use crate::wheel::{Bet, Pocket, Roulette, Wheel};

fn roulette() -> Roulette {
    Roulette { longest: Bet::ALL.to_vec(), ..Roulette::new(Wheel::American) }
}

fn tally(spins: &[u8]) -> RouletteTally {
    let mut tally = RouletteTally::empty(&roulette());
    spins.iter().for_each(|&draw| tally.push(Pocket(draw)));
    tally
}

fn longest(tally: &RouletteTally, bet: Bet) -> (u64, Option<u64>) {
    let streaks = tally.streaks_of(bet).unwrap();
    (streaks.longest, streaks.longest_start())
}

#[test]
fn doubles_and_triples_overlap() {
    let tally = tally(&[7, 7, 7, 7, 7, 2]);
    assert_eq!((tally.doubles, tally.triples), (4, 3));
}

#[test]
fn a_zero_ends_every_run() {
    let tally = tally(&[2, 4, 0, 6, 8, 10, 0, 0, 1, 37, 3]);
    assert_eq!(longest(&tally, Bet::Even), (3, Some(4)));
    assert_eq!(longest(&tally, Bet::Odd), (1, Some(9)));
    assert_eq!(longest(&tally, Bet::High), (0, None));
}

#[test]
fn each_wait_starts_afresh() {
    let tally = tally(&[5, 13, 13, 13, 13]);
    assert_eq!((tally.waits, tally.first_wait, tally.waited_spins), (2, 3, 3 + 2));
    assert_eq!(tally.target_doubles, 3);
}

#[test]
fn repeats_and_runs_cross_a_join() {
    let mut joined = tally(&[1, 8]);
    joined.append(&tally(&[8, 8]));
    assert_eq!((joined.doubles, joined.triples), (2, 1));
    assert_eq!(longest(&joined, Bet::Even), (3, Some(2)));
}

#[test]
fn every_split_of_every_short_sequence_joins_to_the_whole() {
    for number in 0..3u32.pow(8) {
        let spins: Vec<u8> =
            (0..8).map(|place| [0, 13, 14][(number / 3u32.pow(place) % 3) as usize]).collect();
        for cut in 0..=spins.len() {
            let mut joined = tally(&spins[..cut]);
            joined.append(&tally(&spins[cut..]));
            assert_eq!(joined, tally(&spins), "{spins:?} cut at {cut}");
        }
    }
}

struct Scan<'a>(&'a [&'a [u8]]);

impl VectorWork for Scan<'_> {
    type Output = RouletteTally;

    fn run<V: Vector>(self) -> RouletteTally {
        let mut scanner = RouletteScanner::<V>::new(&roulette());
        self.0.iter().for_each(|spins| scanner.add(spins));
        scanner.finish()
    }
}

#[test]
fn a_record_is_found_wherever_it_starts() {
    for record in [17, 18, 19, 63, 64] {
        for before in 0..=192 - (record + 1) {
            let mut spins = vec![0; 128 + 192];
            spins[..record].fill(2);
            spins[128 + before..][..=record].fill(2);
            for set in InstructionSet::under_test() {
                let tally = set.run(Scan(&[&spins[..128], &spins[128..]]));
                assert_eq!(longest(&tally, Bet::Even), (record as u64 + 1, Some(129 + before as u64)));
            }
        }
    }
}

/// Stretches from a few pockets each, so that long runs and waits are common.
fn streaky_spins() -> impl Strategy<Value = Vec<u8>> {
    let pockets = vec(prop_oneof![0..38u8, select(&[0, 13, 37][..])], 1..4);
    let stretch = (pockets, prop_oneof![4 => 1..30usize, 1 => 1..300usize])
        .prop_flat_map(|(pockets, length)| vec(select(pockets), length));
    vec(stretch, 0..60).prop_map(|stretches| stretches.concat())
}

fn split<'a>(spins: &'a [u8], cuts: &[Index]) -> Vec<&'a [u8]> {
    let mut cuts: Vec<usize> =
        cuts.iter().map(|cut| cut.index(spins.len() + 1)).chain([0, spins.len()]).collect();
    cuts.sort_unstable();
    cuts.windows(2).map(|ends| &spins[ends[0]..ends[1]]).collect()
}

proptest! {
    #![proptest_config(repeatable(1))]

    #[test]
    fn joining_any_split_in_any_order_gives_the_whole(spins in streaky_spins(), cuts in vec(any::<Index>(), 0..12), order in vec(any::<Index>(), 12)) {
        let mut parts: Vec<RouletteTally> = split(&spins, &cuts).into_iter().map(tally).collect();
        for join in &order[..cuts.len()] {
            let left = join.index(parts.len() - 1);
            let right = parts.remove(left + 1);
            parts[left].append(&right);
        }
        prop_assert_eq!(parts, [tally(&spins)]);
    }

    #[test]
    fn every_kernel_scans_as_the_reference_counts(spins in streaky_spins(), cuts in vec(any::<Index>(), 0..6)) {
        for set in InstructionSet::under_test() {
            prop_assert_eq!(set.run(Scan(&split(&spins, &cuts))), tally(&spins), "{}", set.name());
        }
    }
}
