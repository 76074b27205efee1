//! The definition of a play: one at a time, turn by turn, on the reference stream.

use crate::budget::{self, Stopped};
use crate::game::rules::{Breakdown, Referee, Rules, Stop};
use crate::game::solve::Playable;
use crate::language::{Draws, StreamDraws};
use crate::stream::Stream;

/// Why plays weren't finished.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Unplayed {
    /// The `turn` is counted from 1, and the `position` from 0.
    Broke {
        breakdown: Breakdown,
        turn: u32,
        position: u64,
    },
    Stopped,
}

impl From<Stopped> for Unplayed {
    fn from(_: Stopped) -> Self {
        Self::Stopped
    }
}

/// One play, as far as it has come.
pub(crate) struct Play<'a> {
    game: Playable<'a>,
    stream: &'a Stream,
    /// Counted from 0.
    position: u64,
    pub referee: Referee,
    pub state: Vec<i64>,
    /// How many have been taken.
    pub turns: u32,
    /// The places of the rules that applied in the last turn.
    pub applied: Vec<usize>,
}

impl<'a> Play<'a> {
    pub fn new(game: Playable<'a>, stream: &'a Stream, position: u64) -> Self {
        let (referee, applied) = Default::default();
        Self { game, stream, position, referee, state: game.0.start.clone(), turns: 0, applied }
    }

    /// Gives what the play came to, if that was its last turn.
    pub fn turn(&mut self) -> Result<Option<Stop>, Unplayed> {
        budget::report(1)?;
        self.turns += 1;
        self.follow_rules().map_err(|breakdown| breakdown.in_play(self.turns, self.position))
    }

    fn follow_rules(&mut self) -> Result<Option<Stop>, Breakdown> {
        let (rules, draws) = (
            self.game.0,
            StreamDraws { stream: self.stream, turn: self.turns as usize - 1, position: self.position },
        );
        self.applied.clear();
        let turns_left = rules.max_turns - self.turns + 1;
        let watch = |rule, _: &[i64]| self.applied.push(rule);
        let ending = take_turn(self.game, &mut self.referee, turns_left, draws, &mut self.state, watch)?;
        let ending = ending.or((turns_left == 1).then(|| rules.unfinished()));
        ending.map(|ending| self.referee.stop(rules, ending, &self.state)).transpose()
    }
}

/// As [`Referee::take_turn`], with the choice that the strategy makes.
pub(super) fn take_turn(
    (rules, strategy): Playable,
    referee: &mut Referee,
    turns_left: u32,
    draws: impl Draws,
    state: &mut Vec<i64>,
    watch: impl FnMut(usize, &[i64]),
) -> Result<Option<usize>, Breakdown> {
    let pick = |state: &[i64], seen: &_| strategy.map_or(0, |best| best.pick(rules, turns_left, state, seen));
    referee.take_turn(rules, pick, draws, state, watch)
}

impl Breakdown {
    pub(super) fn in_play(self, turn: u32, position: u64) -> Unplayed {
        Unplayed::Broke { breakdown: self, turn, position }
    }
}

/// Of the plays at these positions, or the fault of the first that has one.
#[cfg(test)]
pub(crate) fn tally(
    game: Playable,
    stream: &Stream,
    stretch: std::ops::Range<u64>,
) -> Result<crate::tally::Tally, Unplayed> {
    let mut counter = super::counter::Counter::new(game.0);
    for position in stretch {
        let mut play = Play::new(game, stream, position);
        let stop = loop {
            let Some(stop) = play.turn()? else {
                let values = game.0.watched_in(&play.state, &mut play.referee.evaluator);
                counter.watch.add(play.turns as usize - 1, &values, 1);
                continue;
            };
            break stop;
        };
        counter.add_last_turn(play.turns as usize - 1, &stop);
        counter.add_turns(play.turns, 1);
    }
    Ok(counter.into_tally())
}

/// `going` has the positions of the plays whose turns have run out.
pub(super) fn check_ends(rules: &Rules, going: impl Iterator<Item = u64>) -> Result<(), Unplayed> {
    let first = (!rules.sets_max_turns).then(|| going.min()).flatten();
    first.map_or(Ok(()), |position| Err(Breakdown::NoEnd.in_play(rules.max_turns, position)))
}
