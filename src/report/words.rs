//! Names for games, trials and statistics, as every report says them.

use crate::games::{Comparison, Expression, Faces, Game, Generator, Group, Keep, Kind, Success, Wheel};
use crate::phrases::{counted, grouped, listed, plural};
use crate::plan::{Layout, Run};
use crate::results::{MOST_SHOWN_REPLICATES, Measure, Results, TrialResults};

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
        "Simulated by croupier with the {} {} (Stream 1).",
        listed(&names, "and"),
        plural(names.len(), "generator")
    )
}

pub(crate) fn generator(generator: Generator) -> String {
    format!("ChaCha{}", generator.rounds())
}

/// What one play of the run is called.
pub(crate) fn play(run: &Run) -> &'static str {
    match run.layout {
        Layout::Pair => "step",
        Layout::Collection { .. } => "roll",
        Layout::Roulette => "spin",
    }
}

/// `600 steps`, or `1 spin`.
pub(crate) fn size(run: &Run, size: u64) -> String {
    counted(size, play(run))
}

/// The trial's size, and what else sets it apart from the run's others: `600 steps, replicate 2`.
pub(crate) fn trial_label(trial: TrialResults) -> String {
    let mut label = size(trial.run, trial.size);
    if let Some(seed) = trial.seed.filter(|_| trial.run.seeds.len() > 1) {
        label += &format!(", seed {seed}");
    }
    let shows_replicates = (2..=MOST_SHOWN_REPLICATES).contains(&trial.run.replicates);
    if let Some(replicate) = trial.replicate.filter(|&replicate| replicate > 1 || shows_replicates) {
        label += &format!(", replicate {}", grouped(replicate));
    }
    label
}

/// What a table calls the statistic.
pub(crate) fn heading(measure: Measure, game: &Game) -> String {
    let target = match game {
        Game::Roulette(roulette) => roulette.target.to_string(),
        Game::Dice(_) => String::new(),
    };
    match measure {
        Measure::Lowest => "Lowest".into(),
        Measure::Highest => "Highest".into(),
        Measure::Mean => "Mean".into(),
        Measure::StdDev => "Standard deviation".into(),
        Measure::Median => "Median".into(),
        Measure::Mode => "Mode".into(),
        Measure::Doubles => "Doubles".into(),
        Measure::Triples => "Triples".into(),
        Measure::TargetDoubles => format!("Doubles of {target}"),
        Measure::SpinsPerDouble => "Spins per double".into(),
        Measure::SpinsPerTriple => "Spins per triple".into(),
        Measure::SpinsPerTargetDouble => format!("Spins per double of {target}"),
        Measure::Waits => "Waits completed".into(),
        Measure::FirstWait => format!("First wait for {target} twice"),
        Measure::WaitedSpins => "Spins in all waits".into(),
        Measure::MeanWait => format!("Mean wait for {target} twice"),
        Measure::Longest(kind) => format!("Longest {} run", kind.name()),
        Measure::LongestStart(kind) => format!("Start of that {} run", kind.name()),
        Measure::ChiSquare => "Chi-square".into(),
        Measure::DegreesOfFreedom => "Degrees of freedom".into(),
        Measure::PValue => "p-value".into(),
    }
}

/// The pockets of a kind, as in "a run of evens".
pub(crate) fn pockets(kind: Kind) -> &'static str {
    match kind {
        Kind::Even => "evens",
        Kind::Odd => "odds",
        Kind::Red => "reds",
        Kind::Black => "blacks",
        Kind::Low => "low numbers (1 to 18)",
        Kind::High => "high numbers (19 to 36)",
    }
}

pub(crate) fn wheel(wheel: Wheel) -> &'static str {
    match wheel {
        Wheel::European => "European wheel",
        Wheel::American => "American wheel",
    }
}

/// What is played, in a sentence or two.
pub(crate) fn game(game: &Game) -> String {
    match game {
        Game::Dice(dice) => expression(dice),
        Game::Roulette(roulette) => {
            let pockets = match roulette.wheel {
                Wheel::European => "37 pockets, 0 to 36",
                Wheel::American => "38 pockets, 0 to 36 and 00",
            };
            format!("The {} has {pockets}, all equally likely.", wheel(roulette.wheel))
        }
    }
}

fn expression(dice: &Expression) -> String {
    let mut text = format!("{dice} is");
    for (place, group) in dice.groups().iter().enumerate() {
        text += match (place, group.subtracted) {
            (0, false) => " ",
            (0, true) => " minus ",
            (_, false) => ", plus ",
            (_, true) => ", minus ",
        };
        text += &score(group);
    }
    text += &match dice.constant() {
        0 => ".".to_owned(),
        constant @ 1.. => format!(", plus {}.", grouped(constant)),
        constant => format!(", minus {}.", grouped(-constant)),
    };
    if let Some(depth) = dice.explode_depth() {
        text += &format!(
            " An exploding die that shows its highest face is rolled again and added, at most {} \
             (explode depth {depth}).",
            times(depth.into())
        );
    }
    text
}

/// `once`, or `263 times`.
pub(crate) fn times(count: u64) -> String {
    match count {
        1 => "once".to_owned(),
        2 => "twice".to_owned(),
        _ => counted(count, "time"),
    }
}

/// What a group adds to the total: `the sum of the highest 3 of 4 dice with 6 sides`.
fn score(group: &Group) -> String {
    let dice = dice(group);
    let kept = match group.keep {
        Keep::All => dice,
        Keep::Highest(1) => format!("the highest of {dice}"),
        Keep::Lowest(1) => format!("the lowest of {dice}"),
        Keep::Highest(kept) => format!("the highest {} of {dice}", grouped(kept)),
        Keep::Lowest(kept) => format!("the lowest {} of {dice}", grouped(kept)),
    };
    match group.success {
        Some(success) => format!("the number of successes ({}) from {kept}", succeeding(success)),
        None if group.kept() == 1 => kept,
        None => format!("the sum of {kept}"),
    }
}

fn dice(group: &Group) -> String {
    let exploding = if group.explode_depth > 0 { " exploding" } else { "" };
    let noun = if group.count == 1 { "die" } else { "dice" };
    let faces = match &group.faces {
        Faces::Numbered(sides) => counted(*sides, "side"),
        Faces::Listed(faces) if faces.len() > MOST_SPELLED_FACES => counted(faces.len(), "listed face"),
        Faces::Listed(faces) => {
            format!("the {} {}", plural(faces.len(), "face"), listed(faces, "and"))
        }
    };
    format!("{}{exploding} {noun} with {faces}", grouped(group.count))
}

/// A die with more listed faces than this is described by their number.
pub(super) const MOST_SPELLED_FACES: usize = 12;

fn succeeding(Success { comparison, number }: Success) -> String {
    let number = grouped(number);
    match comparison {
        Comparison::AtLeast => format!("{number} or more"),
        Comparison::Above => format!("more than {number}"),
        Comparison::AtMost => format!("{number} or less"),
        Comparison::Below => format!("less than {number}"),
        Comparison::Equal => format!("exactly {number}"),
    }
}

/// What a table says in place of a value that doesn't exist.
pub(crate) fn missing(measure: Measure) -> &'static str {
    if measure == Measure::StdDev { "needs 2 rolls" } else { "not seen" }
}
