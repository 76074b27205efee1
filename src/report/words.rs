//! Names for generators and trials, as every report says them.

use crate::experiment::Run;
use crate::experiment::{MOST_SHOWN_REPLICATES, Results, RunResults, TrialResults};
use crate::phrases::{counted, grouped, listed, plural};
use crate::statistics::Measure;
use crate::stream::{self, Generator, Seed};

/// The line that names the program and the generator.
pub(crate) fn origin(results: &Results) -> String {
    if results.runs().flat_map(|run| run.trials()).any(|trial| trial.seed.is_none()) {
        let done =
            if results.runs().all(|run| run.has_theory()) { "compared with exact theory" } else { "counted" };
        return format!("Recorded outcomes, {done} by croupier.");
    }
    let is_used = |generator: &Generator| results.plan().runs.iter().any(|run| run.generator == *generator);
    let names: Vec<String> = (Generator::ALL.into_iter().filter(is_used)).map(generator).collect();
    format!(
        "Simulated by croupier with the {} {} (Stream {}).",
        listed(&names, "and"),
        plural(names.len(), "generator"),
        stream::VERSION
    )
}

/// What a figure calls the outcomes of a trial.
pub(crate) fn measured(trial: TrialResults) -> &'static str {
    if trial.seed.is_some() { "Simulated" } else { "Recorded" }
}

pub(crate) fn generator(generator: Generator) -> String {
    format!("ChaCha{}", generator.rounds())
}

/// The seed of all of a run's trials, where they have the same.
pub(crate) fn only_seed(run: RunResults<'_>) -> Option<&Seed> {
    run.trials().next()?.seed.filter(|_| run.run().seeds.len() == 1)
}

/// `600 steps`, or `1 spin`.
pub(crate) fn size(run: &Run, size: u64) -> String {
    counted(size, run.experiment.play_noun())
}

/// The trial's size, and what else sets it apart from the run's others: `600 steps, replicate 2`.
pub(crate) fn trial_label(trial: TrialResults) -> String {
    size(trial.run, trial.size) + &seed_and_replicate(trial)
}

/// `, seed 7, replicate 2`, or as much of it as the run's trials differ in.
pub(crate) fn seed_and_replicate(trial: TrialResults) -> String {
    let mut label = String::new();
    if let Some(seed) = trial.seed.filter(|_| trial.run.seeds.len() > 1) {
        label += &format!(", seed {seed}");
    }
    let shows_replicates = (2..=MOST_SHOWN_REPLICATES).contains(&trial.run.replicates);
    if let Some(replicate) = trial.replicate.filter(|&replicate| replicate > 1 || shows_replicates) {
        label += &format!(", replicate {}", grouped(replicate));
    }
    label
}

/// What a trial's figures are of: `1,000 rolls`, or with `given`, `673 rolls kept of 1,000`.
pub(crate) fn kept(trial: TrialResults) -> String {
    match trial.kept < trial.size {
        true => format!("{} kept of {}", size(trial.run, trial.kept), grouped(trial.size)),
        false => size(trial.run, trial.size),
    }
}

/// What is said of whatever never came: `none in 10,000 rolls`.
pub(crate) fn none_in(trial: TrialResults) -> String {
    format!("none in {}", size(trial.run, trial.kept))
}

/// `roll`, or `kept roll` where some were set aside.
pub(crate) fn kept_play(trial: TrialResults) -> String {
    format!("{}{}", if trial.kept < trial.size { "kept " } else { "" }, trial.run.experiment.play_noun())
}

/// Of a table of one trial: `craps: endings of 1,000 plays`.
pub(crate) fn caption(title: &str, trial: TrialResults, subject: &str) -> String {
    format!("{title}: {subject} of {}{}", kept(trial), seed_and_replicate(trial))
}

/// ` for hits`, where the run has several results.
pub(crate) fn for_result(run: RunResults) -> String {
    if run.has_several_results() { format!(" for {}", run.frequencies().name) } else { String::new() }
}

/// What a table says in place of a value that doesn't exist.
pub(crate) fn missing(measure: Measure) -> &'static str {
    if measure == Measure::STD_DEV { "needs 2 rolls" } else { "not seen" }
}
