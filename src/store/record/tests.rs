use proptest::prelude::*;

use super::*;
use crate::experiment::{Experiment, Plan, Results};
use crate::kinds::dice::Dice;
use crate::language::Expression;
use crate::report;
use crate::stream::Generator;
use crate::testing::{repeatable, rolling as dice};
use crate::wheel::{Roulette, Wheel};

fn wheel() -> Experiment {
    Experiment::from(Roulette::new(Wheel::American))
}

fn plan(experiment: Experiment, size: u64) -> Plan {
    Plan::single("test", None, experiment, "a seed=1 start=0".parse().ok(), vec![size])
}

fn tally_of(spins: &[u8]) -> RouletteTally {
    let mut tally = RouletteTally::empty(&Roulette::new(Wheel::American));
    spins.iter().for_each(|&spin| tally.push(Pocket(spin)));
    tally
}

fn line(trial: &Trial, start: u64, tally: &Tally) -> Vec<u8> {
    let mut line = Vec::new();
    write(trial, start, tally, &mut line).unwrap();
    line
}

/// Stores `tally` with a right checksum, and reads it again.
fn stored(plan: &Plan, tally: &Tally) -> Option<Tally> {
    let trial = plan.trials().next().unwrap();
    Some(Record::parse(&line(&trial, 0, tally)).unwrap().tally(&trial)?.1)
}

fn write_every_report(plan: Plan, tally: Tally) {
    let results = Results::new(plan, vec![tally]).unwrap();
    report::files(&results).iter().for_each(|file| file.write(&mut io::sink()).unwrap());
}

/// From few pockets, so that runs and waits are common.
fn spins() -> impl Strategy<Value = Vec<u8>> {
    prop::collection::vec(prop::sample::select(&[0, 2, 13, 13, 37][..]), 1..12)
}

fn numbers(tally: &mut RouletteTally) -> Vec<&mut u64> {
    let mut numbers =
        vec![&mut tally.doubles, &mut tally.triples, &mut tally.target_doubles, &mut tally.waits];
    numbers.extend([&mut tally.first_wait, &mut tally.waited_spins]);
    numbers.extend([&mut tally.first.length, &mut tally.last.length]);
    for run in &mut tally.streaks {
        numbers.extend([&mut run.leading, &mut run.trailing, &mut run.longest, &mut run.before_longest]);
    }
    numbers
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 1500, ..repeatable(1) })]

    #[test]
    fn every_true_tally_is_read_back_as_it_was(spins in spins()) {
        let tally = Tally::Sequence(tally_of(&spins));
        prop_assert_eq!(stored(&plan(wheel(), spins.len() as u64), &tally), Some(tally));
    }

    #[test]
    fn a_forged_tally_is_refused_or_else_joined_and_reported_without_a_panic(
        spins in spins(),
        edits in prop::collection::vec((any::<prop::sample::Index>(), prop_oneof![9 => 0..12_u64, 1 => Just(u64::MAX)]), 1..3),
    ) {
        let mut forged = tally_of(&spins);
        for (place, value) in edits {
            **place.get_mut(&mut numbers(&mut forged)) = value;
        }
        let plan = plan(wheel(), spins.len() as u64);
        if let Some(accepted) = stored(&plan, &Tally::Sequence(forged)) {
            let mut joined = accepted.clone();
            joined.append(&accepted);
            joined.append(&accepted);
            prop_assert_eq!(joined.plays(), 3 * accepted.plays());
            write_every_report(plan, accepted);
        }
    }
}

#[test]
fn counts_must_add_up_to_the_plays() {
    let plan = plan(dice("d6"), 10);
    let with = |counts: [u64; 6]| {
        stored(
            &plan,
            &Tally::Rounds(Rounds {
                plays: 10,
                counts: vec![Counts::consecutive(1, counts.into())],
                reals: Default::default(),
                joint: None,
                by_turn: Vec::new(),
            }),
        )
    };
    assert!(with([0, 0, 0, 0, 0, 10]).is_some());
    assert_eq!(with([0, 0, 0, 0, 0, 9]), None);
    assert_eq!(with([u64::MAX, 0, 0, 0, 0, 11]), None);
}

#[test]
fn a_count_of_a_total_that_cannot_occur_causes_no_panic() {
    let plan = plan(dice("d{0,0,5}"), 100);
    let accepted = stored(&plan, &crate::testing::tally(&dice("d6"), [3; 100])).unwrap();
    write_every_report(plan, accepted);
}

#[test]
fn a_change_to_any_byte_is_noticed_but_crlf_is_none() {
    let plan = plan(wheel(), 4);
    let line = line(&plan.trials().next().unwrap(), 0, &Tally::Sequence(tally_of(&[13, 13, 2, 37])));
    for place in 0..line.len() - 1 {
        let mut damaged = line.clone();
        damaged[place] ^= 1;
        assert!(Record::parse(&damaged).is_none(), "byte {place}");
    }
    assert!(Record::parse(&[line.trim_ascii_end(), b"\r\n"].concat()).is_some());
}

#[test]
fn identities_differ_wherever_tallies_may() {
    let european = Roulette::new(Wheel::European);
    let mut experiments = ["4d6", "4d6kh3", "4d6kl3", "4d6+1", "4d6>=4", "4d6!", "d6-3d6", "4d{1,2,3,4,6,5}"]
        .map(dice)
        .to_vec();
    experiments.push(Dice::collection(Expression::parse("4d6!", 2).unwrap()).into());
    experiments.push(wheel());
    experiments.push(Experiment::from(Roulette { target: Pocket(0), ..european.clone() }));
    experiments
        .push(Experiment::from(Roulette { longest: european.longest[..1].into(), ..european.clone() }));
    experiments.push(Experiment::from(european));

    let (seed, other_seed) = ("1".parse().unwrap(), "01".parse().unwrap());
    let first = Trial {
        run_name: "",
        experiment: &experiments[0],
        size: 1,
        replicate: 1,
        seed: &seed,
        generator: Generator::ChaCha8,
    };
    let mut trials: Vec<Trial> = experiments.iter().map(|experiment| Trial { experiment, ..first }).collect();
    trials.extend([Trial { size: 2, ..first }, Trial { replicate: 2, ..first }]);
    trials.extend([Trial { seed: &other_seed, ..first }, Trial { generator: Generator::ChaCha12, ..first }]);
    let identities: std::collections::BTreeSet<String> = trials.iter().map(identity).collect();
    assert_eq!(identities.len(), trials.len());
}
