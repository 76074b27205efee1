use std::num::NonZeroUsize;
use std::ops::ControlFlow;

use serde_json::{Value, json};

use super::kernel::KernelError;
use super::pieces::PIECE_WORK;
use super::{Engine, Kernel, KernelChoice, Task, known_answer};
use crate::experiment::{Experiment, PlayFault, Trial};
use crate::kinds::dice::Dice;
use crate::language::Expression;
use crate::simd::InstructionSet;
use crate::stream::{Generator, Seed};
use crate::tally::Tally;
use crate::testing::tally;
use crate::wheel::{Bet, Pocket, Roulette, Wheel};

/// One play at a time, from the reference stream.
fn reference(task: &Task) -> Result<Tally, PlayFault> {
    let (stream, experiment) = (task.trial.stream(), task.trial.experiment);
    let outcome = |draws: Vec<u32>| {
        experiment
            .of_kind::<Dice>()
            .map_or(draws[0].into(), |dice| dice.expression.roll(&draws).unwrap().totals[0])
    };
    Ok(tally(experiment, task.stretch.clone().map(|position| outcome(stream.draws_at(position)))))
}

fn rolling(dice: Expression) -> Experiment {
    Dice::collection(dice).into()
}

fn kernels() -> impl Iterator<Item = Kernel> {
    InstructionSet::under_test().map(Kernel)
}

fn engine(threads: usize) -> Engine {
    Engine::new(Kernel::choose(KernelChoice::Auto).unwrap(), NonZeroUsize::new(threads))
}

fn seed(text: &str) -> Seed {
    text.parse().unwrap()
}

fn trial<'a>(experiment: &'a Experiment, size: u64, seed: &'a Seed) -> Trial<'a> {
    Trial { run_name: "", experiment, size, replicate: 1, seed, generator: Generator::ChaCha8 }
}

fn assert_kernels_equal_the_reference(task: &Task) {
    let expected = reference(task);
    for kernel in kernels() {
        assert!(kernel.tally(task) == expected, "{} differs on {task:?}", kernel.name());
    }
}

/// Checks the entries of `tallies.json` whose size is wanted, and says how many those were.
fn check_known_tallies(wanted: impl Fn(u64) -> bool, engines: &[Engine]) -> usize {
    let mut known: Vec<Value> =
        serde_json::from_str(include_str!("../../tests/reference/tallies.json")).unwrap();
    known.retain(|known| wanted(known["size"].as_u64().unwrap()));
    for known in &known {
        let sides: Vec<u32> = serde_json::from_value(known["sides"].clone()).unwrap();
        let experiment = match known.get("pockets") {
            Some(_) => Experiment::from(Roulette::new(Wheel::European)),
            None => rolling(Expression::sum_of(&sides)),
        };
        let (size, seed) = (known["size"].as_u64().unwrap(), seed(known["seed"].as_str().unwrap()));
        for engine in engines {
            let mut found = as_json(&engine.tally_all([trial(&experiment, size, &seed)]).unwrap()[0]);
            for key in ["sides", "size", "seed"] {
                found[key] = known[key].clone();
            }
            assert_eq!(&found, known, "{}", engine.kernel.name());
        }
    }
    known.len()
}

fn as_json(tally: &Tally) -> Value {
    let Tally::Sequence(tally) = tally else {
        return json!({ "counts_from_lowest": tally.counts().values() });
    };
    let [even, odd] = [Bet::Even, Bet::Odd].map(|kind| tally.streaks_of(kind).unwrap());
    json!({
        "pockets": tally.counts.values(),
        "doubles": tally.doubles,
        "triples": tally.triples,
        "target_doubles": tally.target_doubles,
        "waits": tally.waits,
        "first_wait": (tally.waits > 0).then_some(tally.first_wait),
        "waited_spins": tally.waited_spins,
        "longest_even": even.longest,
        "longest_even_start": even.longest_start(),
        "longest_odd": odd.longest,
        "longest_odd_start": odd.longest_start(),
    })
}

#[test]
fn every_kernel_gives_the_known_tallies() {
    let engines: Vec<Engine> = kernels().map(|kernel| Engine::new(kernel, None)).collect();
    assert_eq!(check_known_tallies(|size| size <= 1_000_000, &engines), 7);
}

#[test]
fn ten_billion_spins_give_the_known_tally() {
    assert_eq!(check_known_tallies(|size| size > 1_000_000, &[engine(0)]), 1);
}

#[test]
fn every_kernel_equals_the_reference_on_both_sides_of_every_boundary() {
    let wheel = Roulette { longest: Bet::ALL.to_vec(), target: Pocket::DOUBLE_ZERO, wheel: Wheel::American };
    let lists: [&[u32]; 4] = [&[1, 1, 1], &[3, 5], &[20, 100, 3], &[70_000]];
    let seed = seed("18446744073709551615");
    for experiment in
        lists.map(|sides| rolling(Expression::sum_of(sides))).into_iter().chain([Experiment::from(wheel)])
    {
        let trial = trial(&experiment, 1 << 20, &seed);
        // Words, vectors, ChaCha's blocks, passes and buffers all end at powers of two.
        for edge in (1..=15).map(|power| 1 << power) {
            for stretch in [0..edge - 1, 0..edge, 0..edge + 1, edge - 1..edge + 70, edge + 1..edge + 2] {
                assert_kernels_equal_the_reference(&Task { trial, stretch });
            }
        }
    }
}

#[test]
fn threads_and_pieces_change_nothing() {
    let (wheel, dice) =
        (Experiment::from(Roulette::new(Wheel::European)), rolling(Expression::sum_of(&[6, 6])));
    let seed = seed("pieces");
    let large = [PIECE_WORK - 1, PIECE_WORK, PIECE_WORK + 1].map(|size| trial(&wheel, size, &seed));
    let small = (1..5000).map(|size| trial(&dice, size, &seed));
    let trials: Vec<Trial> =
        large.into_iter().chain(small).chain([trial(&dice, PIECE_WORK + 1, &seed)]).collect();

    let uncut: Vec<Tally> =
        trials.iter().map(|&trial| engine(1).kernel.tally(&Task::whole(trial)).unwrap()).collect();
    for threads in [1, 2, 7] {
        assert!(engine(threads).tally_all(trials.iter().copied()).unwrap() == uncut, "{threads} threads");
    }
}

#[test]
fn stopping_keeps_a_start_that_can_be_continued() {
    let (experiment, seed) = (Experiment::from(Roulette::new(Wheel::European)), seed("stop"));
    let endless = trial(&experiment, 1_000_000_000_000_000, &seed);
    let stop_once_started = |progress: &super::Progress| match progress.draws {
        0 => ControlFlow::Continue(()),
        _ => ControlFlow::Break(()),
    };
    let progress = engine(3).run(&[Task::whole(endless)], stop_once_started).unwrap();

    let done = progress.tallies[0].plays();
    assert_eq!(u128::from(done), progress.draws);
    assert_eq!(
        progress.tallies,
        [engine(1).kernel.tally(&Task { trial: endless, stretch: 0..done }).unwrap()]
    );
}

#[test]
fn the_self_check_expects_what_the_reference_gives() {
    assert!(known_answer::is_given_by(reference), "{:#x}", known_answer::fingerprint(reference));
    assert!(kernels().all(|kernel| known_answer::is_given_by(|task| kernel.tally(task))));
    assert!(!known_answer::is_given_by(|task| reference(&Task {
        stretch: 1..task.stretch.end + 1,
        ..*task
    })));
}

#[test]
fn a_kernel_that_fails_its_self_check_is_never_picked() {
    let choose = |choice| {
        Kernel::choose_among(InstructionSet::under_test(), choice, |kernel| kernel.name() == "512-bit arrays")
            .map(Kernel::name)
    };
    assert_eq!(choose(KernelChoice::Auto), Ok("512-bit arrays"));
    assert_eq!(choose(KernelChoice::Portable), Err(KernelError::Wrong("portable")));
    let foreign = if cfg!(target_arch = "aarch64") { KernelChoice::Avx2 } else { KernelChoice::Neon };
    assert_eq!(choose(foreign), Err(KernelError::Missing(foreign.name())));
}

#[test]
fn the_kernels_that_failed_before_the_chosen_one_are_told() {
    let (sets, auto) = (InstructionSet::under_test, KernelChoice::Auto);
    let first = sets().next().unwrap().name();
    let told = |choice, is_right: &dyn Fn(Kernel) -> bool| {
        Kernel::choose_among(sets(), choice, is_right).unwrap().passed_over_among(sets(), choice)
    };
    assert_eq!(told(auto, &|kernel| kernel.name() != first), [KernelError::Wrong(first)]);
    assert_eq!(told(auto, &|_| true), []);
    assert_eq!(told(KernelChoice::Portable, &|_| true), []);
}

#[test]
fn only_large_tallies_hold_threads_back() {
    let seed = seed("room");
    let most = |sides, size| {
        super::most_threads(&[Task::whole(trial(&rolling(Expression::sum_of(sides)), size, &seed))])
    };
    assert!(most(&[6, 6], 1 << 40) >= 256);
    assert!((2..=8).contains(&most(&[1_000_000; 2], 1 << 40)));
}

#[test]
fn stopping_does_not_wait_for_plays_that_would_take_hours() {
    let plan = crate::testing::plan(
        "[[game]]\nplays = 2000\nmax_turns = 1e6\nstate = { x = 0 }\nroll = 'p = 900d1000'\n\
         rules = [{ set = { x = 'nth(p, mod(x, 800) + 1)' } }]",
    );
    let tasks = Vec::from_iter(plan.trials().map(Task::whole));
    assert_eq!(engine(2).run(&tasks, |_| ControlFlow::Break(())).unwrap().tallies, []);
}
