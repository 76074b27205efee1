mod calibration;
mod cells;
mod summaries;

use super::*;
use crate::engine::{Engine, Kernel, KernelChoice};
use crate::games::{Game, Pocket};
use crate::plan::{Draft, Overrides};

/// Its seed is 2026 unless it has its own.
pub(crate) fn plan(runs: &str) -> Plan {
    let draft = Draft::read("plan.toml", "plan", runs.as_bytes(), &Overrides::default()).unwrap();
    draft.with_seed(&"2026".parse().unwrap())
}

pub(crate) fn simulate(runs: &str) -> Results {
    let plan = plan(runs);
    let engine = Engine::new(Kernel::choose(KernelChoice::Auto).unwrap(), None);
    let tallies = engine.tally_all(plan.trials()).unwrap();
    Results::new(plan, tallies)
}

/// Chosen totals or pockets.
pub(crate) fn tally(game: &Game, outcomes: impl IntoIterator<Item = i64>) -> Tally {
    let mut tally = Tally::empty(game);
    for outcome in outcomes {
        match &mut tally {
            Tally::Dice(tally) => tally.push(outcome),
            Tally::Wheel(tally) => tally.push(Pocket(outcome as u8)),
        }
    }
    tally
}

pub(crate) fn recorded(run: &str, outcomes: impl IntoIterator<Item = i64>) -> Results {
    let plan = plan(run);
    let tally = tally(&plan.runs[0].game, outcomes);
    Results::recorded(plan, tally)
}

fn first_trial(results: &Results) -> TrialResults<'_> {
    results.run(0).trials().next().unwrap()
}

fn dice(notation: &str, rolls: u64) -> String {
    format!("[[dice_collection]]\ndice = '{notation}'\nrolls = {rolls}\n")
}

fn wheel(spins: u64) -> String {
    format!("[[roulette]]\nspins = {spins}\n")
}
