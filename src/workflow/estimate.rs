//! What a plan takes: its work, counted alike on every machine, and the time of simulating on this one.

use std::collections::{HashMap, HashSet};
use std::fmt;

use crate::budget;
use crate::engine::{Engine, Task};
use crate::experiment::{Experiment, Run, Trial};
use crate::parallel::{self, cores};
use crate::phrases::{counted, listed};
use crate::stream::{Generator, Seed};

/// So many draws or operations take a second or more, and are worth a word beforehand.
pub(crate) const MUCH_WORK: u128 = 2_000_000_000;
/// The operations that the search for warnings may take: about two seconds.
pub(crate) const SEARCH: u64 = 500_000_000;
/// About a millisecond's worth.
const SAMPLE_DRAWS: u64 = 2_000_000;
/// About what a unit of a footprint's work takes.
const SECONDS_PER_WORK: f64 = 5e-10;
/// A long play that has no neighbours pays for whole vectors of them.
const SECONDS_PER_LONE_DRAW: f64 = 5e-7;
/// Once sampling has taken so many seconds, further games get the speed of the last one sampled.
const BUDGET: f64 = 0.5;

// What the rest costs, in operations of about half a nanosecond. These are rounded from measurements.
const PER_RUN: u128 = 500_000;
const PER_TRIAL: u128 = 30_000;
const PER_DIE_OF_TRIAL: u128 = 500;
const PER_ROW: u128 = 600;
/// Of an experiment's text, which each trial hashes, stores and prepares.
const PER_STORED_BYTE: u128 = 100;
const PER_REPEATED_BYTE: u128 = 4;
/// The ranges of the statistics are worked out for each size.
const PER_SIZE: u128 = 2_000_000;
/// So much upkeep is cheap and isn't counted, and so is as much of rules and theory.
pub(crate) const ALLOWANCE: u128 = 1_000_000_000;

/// All that running or verifying a plan takes.
pub(crate) struct Work {
    pub draws: u128,
    /// Of following games' rules.
    pub rules: u128,
    pub theory: u128,
    /// Setting up trials and writing their rows and records, beyond what is cheap.
    pub upkeep: u128,
    /// Whether it may well be far more.
    pub is_lower_bound: bool,
}

impl Work {
    pub fn of(runs: &[Run], draws: u128) -> Self {
        // Theory is worked out once for each experiment.
        let experiments: HashMap<_, _> =
            runs.iter().map(|run| (run.experiment.stored_identity(), &run.experiment)).collect();
        let theory =
            experiments.into_values().map(|experiment| u128::from(experiment.theory_operations())).sum();
        Self {
            draws,
            rules: runs.iter().map(|run| plays(run) * u128::from(run.experiment.cost().operations)).sum(),
            theory,
            upkeep: runs.iter().map(upkeep).sum::<u128>().saturating_sub(ALLOWANCE),
            is_lower_bound: runs.iter().any(|run| run.experiment.cost().is_lower_bound),
        }
    }

    /// Counting each operation as a draw.
    pub fn total(&self) -> u128 {
        self.draws + (self.rules + self.theory).saturating_sub(ALLOWANCE) + self.upkeep
    }
}

fn plays(run: &Run) -> u128 {
    let sizes: u128 = run.sizes.iter().map(|&size| u128::from(size)).sum();
    sizes * u128::from(run.trial_count() / run.sizes.len().max(1) as u64)
}

fn upkeep(run: &Run) -> u128 {
    let rows = PER_ROW * u128::from(run.experiment.outcome_count());
    let dice = PER_DIE_OF_TRIAL * run.experiment.sides().len() as u128;
    let text = PER_STORED_BYTE * run.experiment.stored_identity().len() as u128;
    let sizes = run.sizes.iter().collect::<HashSet<_>>().len() as u128;
    PER_RUN
        + u128::from(run.trial_count()) * (PER_TRIAL + rows + dice + text)
        + sizes * (PER_SIZE + rows)
        + PER_REPEATED_BYTE * run.repeated_bytes()
}

/// The parts that take anything.
impl fmt::Display for Work {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let parts = [
            (self.draws, "draw", ""),
            (self.rules, "operation", " of rules"),
            (self.theory, "operation", " of theory"),
            (self.upkeep, "operation", " for its trials and files"),
        ];
        let parts = parts.into_iter().filter(|&(count, ..)| count > 0);
        f.write_str(if self.is_lower_bound { "at least " } else { "" })?;
        f.write_str(&listed(parts.map(|(count, unit, purpose)| counted(count, unit) + purpose), "and"))
    }
}

/// On one thread.
#[derive(Debug, Clone, Copy, Default)]
struct Seconds {
    per_trial: f64,
    per_draw: f64,
}

/// The seconds that simulating each of `runs` will take. A run without a seed counts as having one.
/// The `clock` gives seconds.
pub(crate) fn seconds(runs: &[&Run], engine: Engine, clock: &dyn Fn() -> f64) -> Vec<f64> {
    let started = clock();
    let threads = engine.threads.min(cores()).get() as f64;
    // The first count of a game's draws takes some milliseconds.
    parallel::map(runs, |run| run.draws());
    let mut largest_first = runs.to_vec();
    largest_first.sort_by_cached_key(|run| std::cmp::Reverse(run.draws()));

    let (mut times, mut last) = (HashMap::new(), Seconds::default());
    for run in largest_first {
        times.entry((&run.experiment, run.generator)).or_insert_with(|| {
            if last.per_draw == 0.0 || clock() - started < BUDGET {
                last = sample(&run.experiment, run.generator, engine, clock);
            }
            last
        });
    }
    let seconds = |run: &&Run| {
        let time = times[&(&run.experiment, run.generator)];
        (run.trial_count() as f64 * time.per_trial + run.draws() as f64 * time.per_draw) / threads
    };
    runs.iter().map(seconds).collect()
}

fn sample(experiment: &Experiment, generator: Generator, engine: Engine, clock: &dyn Fn() -> f64) -> Seconds {
    let work_per_play = (experiment.cost().draws + experiment.cost().operations).max(1);
    // One play may take longer than all the sampling should.
    if work_per_play > SAMPLE_DRAWS / 100 || experiment.cost().needs_strategy {
        let draws = experiment.cost().draws as f64;
        let work_per_draw = experiment.cost().work as f64 / draws;
        return Seconds {
            per_trial: draws * SECONDS_PER_LONE_DRAW,
            per_draw: work_per_draw * SECONDS_PER_WORK,
        };
    }
    let seed: Seed = "sample".parse().expect("it is a seed");
    let time = |size| {
        let task =
            Task::whole(Trial { run_name: "", experiment, size, replicate: 1, seed: &seed, generator });
        let once = |_| {
            let started = clock();
            // A rare, long play must not hold up the estimate.
            _ = std::hint::black_box(budget::watch(
                |done| done < 50 * SAMPLE_DRAWS,
                || engine.kernel.tally(&task),
            ));
            clock() - started
        };
        // Cold caches and other programs only ever add time.
        (0..3).map(once).fold(f64::INFINITY, f64::min)
    };
    let plays = SAMPLE_DRAWS / work_per_play;
    let draws = (plays * experiment.cost().draws.max(1)) as f64;
    let (per_trial, whole) = (time(1), time(plays));
    Seconds { per_trial, per_draw: (whole - per_trial).max(whole / 10.0) / draws }
}
