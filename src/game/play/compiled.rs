//! A turn as steps over columns, with a lane for each play.
//!
//! A state may be as large as 10^15, but most stay small, and narrow lanes are faster. So the rules are
//! compiled for the states seen so far, and again when a play leaves those.

use std::ops::{Range, RangeInclusive};
use std::rc::Rc;

use super::batch::Batch;
use super::counter::Counter;
use super::dealt::Dealt;
use super::plain::Play;
use super::plain::Unplayed;
use super::state_column::StateColumn;
use super::turn::{self, ANY_STATE, ENDING, HAS_FINISHED, IS_INVALID, STATE};
use crate::budget;
use crate::game::rules::{Rules, Stop};
use crate::language::tree::MAX_VALUE;
use crate::language::{Evaluator, StreamDraws};
use crate::simd::Vector;
use crate::stream::{Dealer, Stream, blocks, room_for_groups};
use crate::tally::Tally;
use crate::vector::{Frame, Machine, Marked, Program, TooLong, Width, with_lane};

/// So many programs get tight bounds, so many more get generous ones, and the next takes any state.
const PROGRAMS: usize = 40;
/// The plays that go through the steps together, so that their columns stay in the first-level cache.
const PART: usize = 2048;

pub(super) struct CompiledRules {
    /// Of each part of the state.
    bounds: Vec<RangeInclusive<i64>>,
    programs_made: usize,
    /// For those bounds.
    program: Option<Rc<Program>>,
}

/// What takes the turns of batch after batch.
struct Player<'a> {
    rules: &'a Rules,
    stream: &'a Stream,
    compiled: &'a mut CompiledRules,
    machine: Machine,
    dealt: Dealt,
    states: Vec<StateColumn>,
    marked: Marked,
    /// The plays that finish in this turn, and the endings and each of the finals of those of one part.
    finished: Vec<u16>,
    endings: Vec<i64>,
    finals: Vec<Vec<i64>>,
    /// The lanes of one part that exploded past their places, with the state and any stop that they came to.
    exploded: Vec<(usize, Vec<i64>, Option<Stop>)>,
    counter: Counter,
    /// The first so far, with the position of its play.
    fault: Option<(u64, Unplayed)>,
}

impl CompiledRules {
    pub fn new(rules: &Rules) -> Self {
        let bounds = turn::bounds_of(rules, |place| rules.start[place]..=rules.start[place]);
        Self { bounds, programs_made: 0, program: None }
    }

    /// In batches of at most `most_plays`, a power of two.
    pub fn tally<V: Vector>(
        &mut self,
        rules: &Rules,
        stream: &Stream,
        stretch: Range<u64>,
        most_plays: usize,
    ) -> Result<Result<Tally, Unplayed>, TooLong> {
        let (machine, mut dealer) = (self.machine(rules)?, Dealer::<V>::new(stream.clone()));
        let dealt = Dealt::new(stream, room_for_groups(&stretch, most_plays));
        let (states, marked, finished, endings, fault) = Default::default();
        let (finals, counter) = (vec![Vec::new(); rules.finals.len()], Counter::new(rules));
        let mut player = Player {
            rules,
            stream,
            compiled: self,
            machine,
            dealt,
            states,
            marked,
            finished,
            endings,
            finals,
            exploded: Vec::new(),
            counter,
            fault,
        };
        let size = rules.size() as u64;

        for positions in blocks(stretch, most_plays) {
            let (mut batch, mut turn) = (Batch::new(&dealer, positions), 0);
            let start = |(bounds, &start)| StateColumn::new(bounds, batch.plays.len(), move |_| start);
            player.states = player.compiled.bounds.iter().zip(&rules.start).map(start).collect();
            while !batch.plays.is_empty() {
                if let Err(stopped) = budget::report(size * batch.plays.len() as u64) {
                    return Ok(Err(stopped.into()));
                }
                player.dealt.deal(&mut dealer, turn, &batch.groups);
                player.take_turn::<V>(&mut batch, turn)?;
                turn += 1;
            }
            if let Some((_, fault)) = player.fault {
                return Ok(Err(fault));
            }
        }
        Ok(Ok(player.counter.into_tally()))
    }

    fn machine(&mut self, rules: &Rules) -> Result<Machine, TooLong> {
        let program =
            self.program.take().map_or_else(|| turn::compile(rules, &self.bounds).map(Rc::new), Ok)?;
        Ok(Machine::new(Rc::clone(self.program.insert(program)), PART))
    }

    /// Leaves room beyond `state`, so that a number that keeps growing needs few programs.
    fn widen(&mut self, state: &[i64]) {
        let before = self.bounds.clone();
        self.programs_made += 1;
        for (bounds, &value) in
            self.bounds.iter_mut().zip(state).filter(|(bounds, _)| *bounds.end() <= MAX_VALUE)
        {
            let (low, high) = (value.min(*bounds.start()), value.max(*bounds.end()));
            let is_tight = self.programs_made < PROGRAMS && high - low < 1 << 8;
            let room = 4 + if is_tight { (high - low) / 4 } else { 2 * (high - low) };
            if self.programs_made >= 2 * PROGRAMS || room > 1 << 32 {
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

impl Player<'_> {
    /// The `turn` is counted from 0.
    fn take_turn<V: Vector>(&mut self, batch: &mut Batch, turn: u32) -> Result<(), TooLong> {
        let all = batch.plays.len();
        self.finished.clear();
        for plays in (0..all).step_by(PART).map(|first| first..all.min(first + PART)) {
            while let Some(state) = self.run::<V>(batch, &plays, turn) {
                self.compiled.widen(&state);
                self.machine = self.compiled.machine(self.rules)?;
                for (part, bounds) in self.states.iter_mut().zip(&self.compiled.bounds) {
                    *part = StateColumn::new(bounds, all, |play| part.get(play));
                }
            }
            self.keep_results::<V>(&plays, turn as usize);
        }
        self.counter.add_turns(turn + 1, self.finished.len() as u64);
        if let Some((first, _)) = self.fault {
            // Only the fault of an earlier play can still come before it.
            self.finished.extend((0..all as u16).filter(|&play| batch.position(play.into()) >= first));
            self.finished.sort_unstable();
            self.finished.dedup();
        }
        if self.finished.len() < all {
            self.states.iter_mut().for_each(|part| part.remove(all, &self.finished));
        }
        batch.remove(&self.finished);
        Ok(())
    }

    /// Notes any fault, and the turns that only the plain evaluator can take. Gives a state that one of the plays comes to, if that is outside the bounds.
    fn run<V: Vector>(&mut self, batch: &Batch, plays: &Range<usize>, turn: u32) -> Option<Vec<i64>> {
        let Self { rules, stream, machine, compiled, dealt, states, marked, exploded, fault, .. } = self;
        exploded.clear();
        for (input, part) in states.iter_mut().map(|part| part.bytes(plays)).enumerate() {
            machine.input(input)[..part.len()].copy_from_slice(part);
        }
        machine.input(states.len())[..plays.len()].fill((turn + 1 == rules.max_turns).into());
        let position = |lane| batch.position(plays.start + lane);
        let reference = |lane| Some(StreamDraws { stream, turn: turn as usize, position: position(lane) });
        machine.run::<V>(plays.len(), &mut |place, _, out| dealt.pick(place, batch, plays, out), &reference);

        for lane in marked.among::<V>(machine.output(IS_INVALID), plays.len()).iter().map(|&lane| lane.into())
        {
            if fault.as_ref().is_none_or(|&(first, _)| position(lane) < first) {
                let mut play = Play::new((rules, None), stream, position(lane));
                (play.state, play.turns) =
                    (states.iter().map(|part| part.get(plays.start + lane)).collect(), turn);
                let turn = play.turn();
                let fits =
                    compiled.bounds.iter().zip(&play.state).all(|(bounds, value)| bounds.contains(value));
                match turn {
                    Ok(None) if !fits => return Some(play.state),
                    Ok(stop) => exploded.push((lane, play.state, stop)),
                    Err(found) => *fault = Some((position(lane), found)),
                }
            }
        }
        None
    }

    fn keep_results<V: Vector>(&mut self, plays: &Range<usize>, turn: usize) {
        let Self { rules, machine, states, marked, endings, finals, exploded, counter, .. } = self;
        for (output, part) in (STATE..).zip(states.iter_mut().map(|part| part.bytes(plays))) {
            part.copy_from_slice(&machine.output(output)[..part.len()]);
        }
        let finished = marked.among::<V>(machine.output(HAS_FINISHED), plays.len());
        machine.pick(ENDING, finished, endings);
        let first_final = STATE + states.len();
        (first_final..).zip(&mut *finals).for_each(|(output, own)| machine.pick(output, finished, own));
        for (state, output) in (first_final + rules.scores.len()..).take(rules.watched.len()).enumerate() {
            let Frame { offset, width } = machine.frame(output);
            with_lane!(width, T => counter.watch.add_lanes(state, turn, offset as i64, &machine.output::<T>(output)[..plays.len()]));
        }
        let (mut exploded, mut row) = (exploded.iter().peekable(), vec![0; finals.len()]);
        for (number, (&lane, &ending)) in finished.iter().zip(&*endings).enumerate() {
            row.iter_mut().zip(&*finals).for_each(|(value, own)| *value = own[number]);
            let mut stop = Some((ending as usize, &row[..]));
            if let Some((lane, state, own)) = exploded.next_if(|exploded| exploded.0 == usize::from(lane)) {
                states.iter_mut().zip(state).for_each(|(part, &value)| part.set(plays.start + lane, value));
                counter.watch.add(turn, &row, -1);
                counter.watch.add(turn, &rules.watched_in(state, &mut Evaluator::default()), 1);
                stop = own.as_ref().map(|own| (own.ending, &own.finals[..]));
            }
            let Some((ending, finals)) = stop else { continue };
            self.finished.push(plays.start as u16 + lane);
            if self.fault.is_none() {
                counter.add_end(ending, finals, 1);
                counter.watch.keep(turn, finals, 1);
            }
        }
    }
}
