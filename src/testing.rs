//! What the unit tests of several modules share.

use proptest::test_runner::{Config, RngSeed};

use crate::combinations::Counted;
use crate::engine::{Engine, Kernel, KernelChoice};
use crate::experiment::{Experiment, Plan, Results};
use crate::kinds::dice::Dice;
use crate::language::Expression;
use crate::plan::{Draft, Overrides};
use crate::tally::{RouletteTally, Tally};
use crate::wheel::Pocket;

/// A property test that tries the same cases every time, and writes no file.
pub(crate) fn repeatable(seed: u64) -> Config {
    Config { rng_seed: RngSeed::Fixed(seed), failure_persistence: None, ..Config::default() }
}

/// With an explosion depth of 3.
pub(crate) fn dice(text: &str) -> Expression {
    Expression::parse(text, 3).unwrap_or_else(|error| panic!("{text}: {error}"))
}

pub(crate) fn rolling(text: &str) -> Experiment {
    Dice::collection(dice(text)).into()
}

/// Its seed is 2026 unless it has its own.
pub(crate) fn plan(runs: &str) -> Plan {
    let draft = Draft::read("plan.toml", "plan", runs.as_bytes(), &Overrides::default());
    draft.unwrap_or_else(|faults| panic!("{faults}")).with_seed(&"2026".parse().unwrap())
}

pub(crate) fn simulate(runs: &str) -> Results {
    let plan = plan(runs);
    let engine = Engine::new(Kernel::choose(KernelChoice::Auto).unwrap(), None);
    let tallies = engine.tally_all(plan.trials()).unwrap();
    Results::new(plan, tallies).unwrap()
}

/// Chosen totals or pockets.
pub(crate) fn tally(experiment: &Experiment, outcomes: impl IntoIterator<Item = i64>) -> Tally {
    match experiment.wheel() {
        None => Tally::of_results(Counted::of_one(outcomes.into_iter().map(|total| (total, 1)).collect())),
        Some(roulette) => {
            let mut tally = RouletteTally::empty(roulette);
            outcomes.into_iter().for_each(|draw| tally.push(Pocket(draw as u8)));
            Tally::Sequence(tally)
        }
    }
}

pub(crate) fn recorded(run: &str, outcomes: impl IntoIterator<Item = i64>) -> Results {
    let plan = plan(run);
    let tally = tally(&plan.runs[0].experiment, outcomes);
    Results::recorded(plan, tally).unwrap()
}
