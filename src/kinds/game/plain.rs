//! The definition of a play: one at a time, turn by turn, on the reference stream.

use std::ops::Range;

use super::rules::{Breakdown, Referee, Rules, Stop};
use super::tally::Counter;
use crate::experiment::PlayFault;
use crate::meter;
use crate::phrases::grouped;
use crate::stream::Stream;
use crate::tally::Tally;

/// One play, as far as it has come.
pub(super) struct Play<'a> {
    rules: &'a Rules,
    stream: &'a Stream,
    /// Counted from 0.
    position: u64,
    pub referee: Referee,
    pub state: Vec<i64>,
    /// How many have been taken.
    pub turns: u32,
    /// Of the last turn.
    pub draws: Vec<u32>,
    /// The places of the rules that applied in the last turn.
    pub applied: Vec<usize>,
}

impl<'a> Play<'a> {
    pub fn new(rules: &'a Rules, stream: &'a Stream, position: u64) -> Self {
        let (referee, draws, applied) = Default::default();
        Self { rules, stream, position, referee, state: rules.start.clone(), turns: 0, draws, applied }
    }

    /// Gives what the play came to, if that was its last turn.
    pub fn turn(&mut self) -> Result<Option<Stop>, PlayFault> {
        meter::spend(1)?;
        self.draws = self.stream.draws_in_turn(self.turns as _, self.position);
        self.turns += 1;
        self.follow_rules().map_err(|breakdown| {
            let (turn, play) = (grouped(self.turns), grouped(self.position + 1));
            PlayFault(format!("{breakdown} in turn {turn} of play {play}"))
        })
    }

    fn follow_rules(&mut self) -> Result<Option<Stop>, Breakdown> {
        let Self { rules, referee, state, turns, draws, applied, .. } = self;
        referee.evaluator.bind(&rules.roll, &*draws, state).map_err(Breakdown::Roll)?;
        applied.clear();
        let ending = referee.apply(&rules.list, state, |rule, _| applied.push(rule))?;
        let Some(ending) = ending.or((*turns == rules.max_turns).then(|| rules.unfinished())) else {
            return Ok(None);
        };
        Ok(Some(Stop { ending, score: referee.score(rules, state)? }))
    }

    pub fn finish(&mut self) -> Result<Stop, PlayFault> {
        loop {
            if let Some(stop) = self.turn()? {
                return Ok(stop);
            }
        }
    }
}

/// Of the plays at these positions, or the fault of the first that has one.
pub(super) fn tally(rules: &Rules, stream: &Stream, stretch: Range<u64>) -> Result<Tally, PlayFault> {
    let mut counter = Counter::default();
    for position in stretch {
        let mut play = Play::new(rules, stream, position);
        counter.add_stop(play.finish()?, 1);
        counter.add_turns(play.turns, 1);
    }
    Ok(counter.into_tally())
}
