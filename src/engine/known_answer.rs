//! The self-check that a kernel passes before it is used: a few microseconds of every kind of work.

use super::Task;
use crate::experiment::{Experiment, PlayFault, Trial};
use crate::kinds::dice::Dice;
use crate::language::{Context, Expression};
use crate::stream::{Generator, Seed};
use crate::tally::Tally;
use crate::wheel::{Bet, Roulette, Wheel};

/// The fingerprint of what the reference gives. A test holds it to that.
const FINGERPRINT: u64 = 0x3BEA_F0EC_8E37_E7B3;
/// Enough to fill the widest vectors' counters once.
const SIZE: u64 = 2048;

pub(super) fn is_given_by(tally: impl Fn(&Task) -> Result<Tally, PlayFault>) -> bool {
    fingerprint(tally) == FINGERPRINT
}

pub(super) fn fingerprint(tally: impl Fn(&Task) -> Result<Tally, PlayFault>) -> u64 {
    let wheel = Roulette { longest: vec![Bet::Even, Bet::Red, Bet::High], ..Roulette::new(Wheel::American) };
    // One die for each number of draws to a word; the wheel has the fourth.
    let dice = Expression::read("2d6kh1+d100+d2049", &Context::default()).expect("these are dice");
    let seed: Seed = "self-check".parse().expect("this is a seed");

    let mut fingerprint = 0u64;
    let mut mix = |number: u64| fingerprint = fingerprint.wrapping_mul(0x0100_0000_01B3).wrapping_add(number);
    for (experiment, lowest) in [(Experiment::from(wheel), 0), (Dice::collection(dice).into(), 3)] {
        let trial = Trial {
            run_name: "",
            experiment: &experiment,
            size: SIZE,
            replicate: 1,
            seed: &seed,
            generator: Generator::ChaCha8,
        };
        let tally = tally(&Task::whole(trial)).expect("neither has a rule that can fail");
        (0..experiment.outcome_count() as i64).for_each(|place| mix(tally.counts().get(lowest + place)));
        if let Tally::Sequence(tally) = tally {
            [tally.doubles, tally.triples, tally.target_doubles, tally.waited_spins]
                .into_iter()
                .for_each(&mut mix);
            tally
                .streaks
                .iter()
                .flat_map(|streaks| [streaks.longest, streaks.before_longest])
                .for_each(&mut mix);
        }
    }
    fingerprint
}
