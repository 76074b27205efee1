//! How much work a game's plays take. It is cheap to find.

use super::batch::MOST_PLAYS;
use super::plain::Play;
use super::{remembered, turn};
use crate::budget::{Budget, Cost, Watchers};
use crate::game::solve::{Playable, exact};
use crate::language::DiceList;
use crate::stream::{Generator, Stream};
use crate::vector::TooLong;

/// The operations of theory that are tried first: a few milliseconds.
const PROBE: u64 = 6_000_000;
/// The most operations of the plays that stand in for theory.
const SAMPLE_WORK: usize = 300_000;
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
    let (turns, is_lower_bound) = Watchers::default().count(|| match rules.has_end() {
        false => (rules.max_turns.into(), false),
        true if needs_strategy => (1.0, true),
        true => exact::mean_turns(game, &mut probe)
            .map_or_else(|| (sampled_turns(game), true), |turns| (turns, false)),
    });
    let (work_per_turn, fewest, bytes) = match turn::compile(rules, &vec![turn::ANY_STATE; rules.names.len()])
    {
        Ok(program) => (program.work_per_roll(), FEWEST_PLAYS, TABLE_BYTES + 4 * program.bytes()),
        Err(TooLong) => (rules.size() as u64, FEWEST_PLAYS / 8, 8 * remembered::MOST_WORDS as u64),
    };
    let (dice, in_all_turns) =
        (DiceList::of(&rules.roll).sides().len() as u64, |each: u64| turns * each as f64);
    let work = in_all_turns(work_per_turn).ceil() as u64;
    let block = (MOST_WORK_AT_ONCE / work).min(MOST_DEALT / dice).clamp(fewest, MOST_PLAYS as u64);
    let cost = Cost {
        draws: in_all_turns(dice).round() as u64,
        operations: in_all_turns(rules.size() as u64).round() as u64,
        is_lower_bound,
        needs_strategy,
        work,
        block: 1 << block.ilog2(),
        bytes: bytes + 8 * MOST_DEALT,
    };
    (cost, probe.spent())
}

/// The mean of some plays of a fixed seed.
fn sampled_turns(game @ (rules, _): Playable) -> f64 {
    let seed = "sample".parse().expect("it is a seed");
    let stream = Stream::new(DiceList::of(&rules.roll).sides(), 1, 1, &seed, Generator::default());
    let (mut play, mut plays, mut turns) = (Play::new(game, &stream, 0), 1, 1);
    while let Some(Ok(stop)) = (turns < SAMPLE_WORK / rules.size()).then(|| play.turn()) {
        turns += 1;
        if stop.is_some() {
            play = Play::new(game, &stream, plays);
            plays += 1;
        }
    }
    turns as f64 / plays as f64
}
