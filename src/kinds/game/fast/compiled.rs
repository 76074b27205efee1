//! A turn as steps over columns, with a lane for each play.
//!
//! A state may be as large as 10^15, but most stay small, and narrow lanes are faster. So the rules are
//! compiled for the states seen so far, and again when a play leaves those.

use std::ops::{Range, RangeInclusive};
use std::rc::Rc;

use super::batch::{Batch, Marked, remove};
use super::turn::{self, ANY_STATE, ENDING, HAS_FINISHED, IS_INVALID, SCORE, STATE};
use crate::experiment::PlayFault;
use crate::kinds::game::plain::Play;
use crate::kinds::game::rules::{Rules, Stop};
use crate::kinds::game::tally::Counter;
use crate::language::StreamDraws;
use crate::language::tree::MAX_VALUE;
use crate::meter;
use crate::simd::{Aligned, Vector};
use crate::stream::{Dealer, Stream, blocks, room_for, room_for_groups};
use crate::tally::Tally;
use crate::vector::{Machine, Program, TooLong};

/// After so many programs, the next takes any state.
const MOST_PROGRAMS: usize = 40;

pub(super) struct CompiledRules {
    /// Of each part of the state.
    bounds: Vec<RangeInclusive<i64>>,
    programs_made: usize,
    /// For those bounds.
    program: Option<Rc<Program>>,
}

/// The plays of one block that are still going.
struct Block {
    batch: Batch,
    /// A column for each part of the state.
    states: Vec<Vec<i64>>,
    /// How many have been taken.
    turns: u32,
}

/// What takes the turns of block after block.
struct Player<'a, V> {
    rules: &'a Rules,
    stream: &'a Stream,
    dealer: Dealer<V>,
    /// The draws of one place, for whole groups.
    dealt: Aligned<u8>,
    marked: Marked,
    /// Of the plays that finish in one turn.
    endings: Vec<i64>,
    scores: Vec<i64>,
    counter: Counter,
}

impl CompiledRules {
    pub fn new(rules: &Rules) -> Self {
        let bounds = rules.start.iter().map(|&start| start..=start).collect();
        Self { bounds, programs_made: 0, program: None }
    }

    /// In batches of at most `most_plays`, a power of two.
    pub fn tally<V: Vector>(
        &mut self,
        rules: &Rules,
        stream: &Stream,
        stretch: Range<u64>,
        most_plays: usize,
    ) -> Result<Result<Tally, PlayFault>, TooLong> {
        let dealer = Dealer::<V>::new(stream.clone());
        let room = room_for_groups(&stretch, most_plays);
        let (dealt, (marked, endings, scores, counter)) =
            (Aligned::zeros(4 * room_for(room)), Default::default());
        let mut player = Player { rules, stream, dealer, dealt, marked, endings, scores, counter };
        let (mut machine, size) = (Machine::new(self.program(rules)?, room), rules.size() as u64);

        for positions in blocks(stretch, most_plays) {
            let (mut block, mut fault) = (Block::new(rules, Batch::new(&player.dealer, positions)), None);
            while !block.batch.plays.is_empty() {
                if let Err(halted) = meter::spend(size * block.batch.plays.len() as u64) {
                    return Ok(Err(halted.into()));
                }
                let Some(invalid) = player.take_turn(&mut machine, &mut block) else { continue };
                let position = block.batch.position(invalid);
                let mut play = Play::new((rules, None), stream, position);
                (play.state, play.turns) =
                    (block.states.iter().map(|part| part[invalid]).collect(), block.turns);
                match play.turn() {
                    Ok(_) => {
                        self.widen(&play.state);
                        machine = Machine::new(self.program(rules)?, room);
                    }
                    // Only the fault of an earlier play can still come before it.
                    Err(found) => {
                        block.keep_before(position);
                        fault = Some(found);
                    }
                }
            }
            if let Some(fault) = fault {
                return Ok(Err(fault));
            }
        }
        Ok(Ok(player.counter.into_tally()))
    }

    fn program(&mut self, rules: &Rules) -> Result<Rc<Program>, TooLong> {
        let program =
            self.program.take().map_or_else(|| turn::compile(rules, &self.bounds).map(Rc::new), Ok)?;
        Ok(Rc::clone(self.program.insert(program)))
    }

    /// Leaves room beyond `state`, so that a number that keeps growing needs few programs.
    fn widen(&mut self, state: &[i64]) {
        let before = self.bounds.clone();
        self.programs_made += 1;
        for (bounds, &value) in self.bounds.iter_mut().zip(state) {
            let (low, high) = (value.min(*bounds.start()), value.max(*bounds.end()));
            let room = 2 * (high - low) + 8;
            if self.programs_made >= MOST_PROGRAMS || room > 1 << 32 {
                *bounds = ANY_STATE;
            } else if value < *bounds.start() {
                *bounds = (low - room).max(-MAX_VALUE)..=high;
            } else if value > *bounds.end() {
                *bounds = low..=(high + room).min(MAX_VALUE);
            }
        }
        assert_ne!(self.bounds, before, "a play is invalid only if it breaks down or leaves the bounds");
        self.program = None;
    }
}

impl<V: Vector> Player<'_, V> {
    /// Where a play is invalid, it gives that play's number and leaves all as they were.
    fn take_turn(&mut self, machine: &mut Machine, block: &mut Block) -> Option<usize> {
        let Self { rules, stream, dealer, dealt, marked, endings, scores, counter } = self;
        let Block { batch, states, turns } = block;
        let plays = batch.plays.len();
        for (input, part) in states.iter().enumerate() {
            machine.write::<V>(input, part);
        }
        machine.fill(states.len(), plays, (*turns + 1 == rules.max_turns).into());
        let reference =
            |play| Some(StreamDraws { stream, turn: *turns as usize, position: batch.position(play) });
        machine.run::<V>(
            plays,
            &mut |place, _, out| batch.deal(dealer, *turns, place, dealt, out),
            &reference,
        );
        if let Some(&invalid) = marked.among::<V>(machine.output(IS_INVALID), plays).first() {
            return Some(invalid.into());
        }

        *turns += 1;
        for (output, part) in (STATE..).zip(states) {
            machine.read::<V>(output, part);
        }
        let finished = marked.among::<V>(machine.output(HAS_FINISHED), plays);
        machine.pick(ENDING, finished, endings);
        machine.pick(SCORE, finished, scores);
        for (&ending, &score) in endings.iter().zip(&*scores) {
            counter
                .add_stop(Stop { ending: ending as usize, score: rules.score.is_some().then_some(score) }, 1);
        }
        counter.add_turns(*turns, finished.len() as u64);
        block.remove(finished);
        None
    }
}

impl Block {
    fn new(rules: &Rules, batch: Batch) -> Self {
        let states = rules.start.iter().map(|&start| vec![start; batch.plays.len()]).collect();
        Self { batch, states, turns: 0 }
    }

    fn remove(&mut self, plays: &[u16]) {
        self.states.iter_mut().for_each(|part| remove(part, plays));
        self.batch.remove(plays);
    }

    fn keep_before(&mut self, position: u64) {
        let plays = 0..self.batch.plays.len() as u16;
        self.remove(&Vec::from_iter(plays.filter(|&play| self.batch.position(play.into()) >= position)));
    }
}
