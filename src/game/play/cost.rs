//! How much work a game's plays take. It is cheap to find.

use super::batch::MOST_PLAYS;
use super::plain::Play;
use super::{remembered, turn};
use crate::budget::{Budget, Cost, Watchers};
use crate::game::solve::{Playable, exact};
use crate::stream::{Generator, Stream};
use crate::vector::TooLong;

/// The operations of theory that are tried first: a few milliseconds.
const PROBE: u64 = 6_000_000;
/// The most operations of the plays that stand in for theory.
const SAMPLE_WORK: u64 = 300_000;
/// Fewer plays take as long as these, as they share their vectors and their ChaCha blocks.
const FEWEST_PLAYS: u64 = 1024;
/// About the most work of a batch, so that threads can share a trial of long plays, unless the fewest plays take more.
const MOST_WORK_AT_ONCE: u64 = 1 << 29;
/// The most draws of one turn of a batch, unless the fewest plays take more.
const MOST_DEALT: u64 = 1 << 20;
/// A table while it is made.
const TABLE_BYTES: u64 = 24 << 20;

/// With the operations that theory takes at least. Without its strategy, only a game's first turn is sure.
pub(crate) fn cost(game @ (rules, strategy): Playable) -> (Cost, u64) {
    let (mut probe, needs_strategy) = (Budget::new(PROBE), rules.choosing.is_some() && strategy.is_none());
    // Nobody may stop this, as shards are cut by it.
    let (turns, sample) = Watchers::default().count(|| {
        let exact = || (!needs_strategy).then(|| exact::mean_turns(game, &mut probe)).flatten();
        let turns = (!rules.has_end()).then_some(rules.max_turns.into()).or_else(exact);
        (turns, (!needs_strategy && (turns.is_none() || !rules.bags.is_empty())).then(|| sample(game)))
    });
    let is_lower_bound =
        turns.is_none() || sample.is_some_and(|(_, for_bags)| for_bags > rules.size() as u64);
    let (sampled_turns, for_bags) = sample.unwrap_or((1.0, 0));
    let (turns, size) = (turns.unwrap_or(sampled_turns), rules.size() as u64 + for_bags);
    let (work_per_turn, fewest, bytes) =
        match turn::compile(rules, &turn::bounds_of(rules, |_| turn::ANY_STATE)) {
            Ok(program) => (program.work_per_roll(), FEWEST_PLAYS, TABLE_BYTES + 4 * program.bytes()),
            Err(TooLong) => (size, FEWEST_PLAYS / 8, 8 * remembered::MOST_WORDS as u64),
        };
    let (dice, in_all_turns) = (rules.dice_list().sides().len() as u64, |each: u64| turns * each as f64);
    let work = in_all_turns(work_per_turn).ceil() as u64;
    let block = (MOST_WORK_AT_ONCE / work).min(MOST_DEALT / dice).clamp(fewest, MOST_PLAYS as u64);
    let cost = Cost {
        draws: in_all_turns(dice).round() as u64,
        operations: in_all_turns(size).round() as u64,
        is_lower_bound,
        needs_strategy,
        work,
        block: 1 << block.ilog2(),
        bytes: bytes + 8 * MOST_DEALT,
    };
    (cost, probe.spent())
}

/// Of some plays of a fixed seed: their mean turns, and what their bags add to the operations of a turn.
fn sample(game @ (rules, _): Playable) -> (f64, u64) {
    let seed = "sample".parse().expect("it is a seed");
    let stream = Stream::new(rules.dice_list().sides(), 1, 1, &seed, Generator::default());
    let (mut play, mut plays, mut turns, mut for_bags) = (Play::new(game, &stream, 0), 1, 1, 0);
    while let Some(Ok(stop)) = (turns * rules.size() as u64 + for_bags < SAMPLE_WORK).then(|| play.turn()) {
        turns += 1;
        for_bags +=
            std::mem::take(&mut play.referee.evaluator.work) + (play.state.len() - rules.names.len()) as u64;
        if stop.is_some() {
            play = Play::new(game, &stream, plays);
            plays += 1;
        }
    }
    (turns as f64 / plays as f64, for_bags / (turns - 1).max(1))
}
