//! The line under a figure's title, which says where its numbers come from.

use crate::document::plot::shorten;
use crate::experiment::Run;
use crate::experiment::{Comparison, TrialResults};
use crate::phrases::grouped;

/// Of a name, an expression or a seed, so that each leaves room for the rest.
const LONGEST_PART: usize = 32;

/// The game, and the seed where there is only one.
pub(crate) fn of_run(run: &Run) -> String {
    match &run.seeds[..] {
        [seed] => format!("{}, seed {}", experiment(run), shorten(seed.as_str(), LONGEST_PART)),
        seeds => format!("{}, {} seeds", experiment(run), grouped(seeds.len())),
    }
}

pub(crate) fn of_trial(trial: TrialResults<'_>) -> String {
    let seed = trial.seed.map(|seed| format!(", seed {}", shorten(seed.as_str(), LONGEST_PART)));
    let replicate = trial.replicate.filter(|&replicate| replicate > 1 || trial.run.replicates > 1);
    let replicate = replicate.map(|replicate| format!(", replicate {replicate}"));
    experiment(trial.run) + &seed.unwrap_or_default() + &replicate.unwrap_or_default()
}

pub(crate) fn of_sweep(comparison: &Comparison<'_>) -> String {
    let depth = comparison.runs.iter().find_map(|run| explode_depth(run.run()));
    shorten(&comparison.sweep.name, LONGEST_PART) + &depth.unwrap_or_default()
}

fn experiment(run: &Run) -> String {
    // A game's roll says less than its name.
    shorten(&if run.experiment.has_turns() { run.name.clone() } else { run.experiment.label() }, LONGEST_PART)
        + &explode_depth(run).unwrap_or_default()
}

fn explode_depth(run: &Run) -> Option<String> {
    let (_, depth) = run.experiment.identity().into_iter().find(|&(key, _)| key == "explode_depth")?;
    Some(format!(", explode depth {depth}"))
}
