//! Plays any game, such as one with a bag or a choice. The referee takes a turn only the first time that
//! a state meets some draws. Where states hardly ever come again, it takes them all.

use std::ops::Range;
use std::{mem, slice};

use super::batch::Batch;
use super::counter::Counter;
use super::dealt::Dealt;
use super::plain::{Unplayed, take_turn};
use super::turn_tree::{Recorder, STATE, STOP, Step, TurnTree};
use crate::budget;
use crate::game::rules::{Breakdown, Referee, Stop, Stops};
use crate::game::solve::Playable;
use crate::language::StreamDraws;
use crate::simd::Vector;
use crate::stream::{Dealer, Stream, blocks, room_for_groups};
use crate::tally::Tally;
use crate::vector::Marked;

/// Past so many words of trees and states, all is forgotten.
pub(super) const MOST_WORDS: usize = 1 << 23;

#[derive(Default)]
pub(super) struct RememberedTurns {
    tree: TurnTree,
    stops: Stops,
    /// The strategy's stage, for which alone the tree holds.
    stage: usize,
    most_words: usize,
    /// How many turns were taken since all was last forgotten, and how many of those the referee took.
    turns: [u64; 2],
    /// Whether it has stopped remembering.
    is_in_vain: bool,
    /// For each watched part of the state, what it is in each of the tree's states.
    watched: Vec<Vec<u64>>,
}

/// One batch, as far as it has come.
struct Round<'a> {
    game: Playable<'a>,
    stream: &'a Stream,
    batch: Batch,
    /// Counted from 1.
    turn: u32,
    dealt: Dealt,
    referee: Referee,
    counter: Counter,
    /// The first so far, with the position of its play.
    fault: Option<(u64, Unplayed)>,
}

impl RememberedTurns {
    pub fn new(most_words: usize) -> Self {
        Self { most_words, ..Self::default() }
    }

    /// In batches of at most `most_plays`, a power of two.
    pub fn tally<V: Vector>(
        &mut self,
        game @ (rules, _): Playable,
        stream: &Stream,
        stretch: Range<u64>,
        most_plays: usize,
    ) -> Result<Tally, Unplayed> {
        let (mut dealer, slots) = (Dealer::<V>::new(stream.clone()), room_for_groups(&stretch, most_plays));
        let (batch, dealt) = (Batch::new(&dealer, 0..0), Dealt::new(stream, slots));
        let (referee, counter, size) = (Referee::default(), Counter::new(rules), rules.size() as u64);
        let mut round = Round { game, stream, batch, turn: 0, dealt, referee, counter, fault: None };
        // The tree has no branch for each word of a named distribution.
        self.is_in_vain |= rules.dice_list().draws_from(|_| true);
        let (mut room, mut states) = (Room::new(slots), Vec::new());
        for positions in blocks(stretch, most_plays) {
            (round.batch, round.turn) = (Batch::new(&dealer, positions), 0);
            let mut links = vec![self.tree.link_to(&rules.start); round.batch.plays.len()];
            while !round.batch.plays.is_empty() {
                let going = round.batch.plays.len();
                budget::report(size * going as u64 + mem::take(&mut round.referee.evaluator.work))?;
                round.dealt.deal(&mut dealer, round.turn, &round.batch.groups);
                round.turn += 1;
                self.make_room(&mut links);
                if self.is_in_vain {
                    states.extend(
                        links.drain(..).map(|link| Vec::from_iter(self.tree.states.get(link - STATE))),
                    );
                    round.take_every_turn(&mut states);
                } else {
                    self.follow::<V>(&mut round, &mut links, &mut room);
                }
                round.counter.add_turns(round.turn, (going - round.batch.plays.len()) as u64);
            }
            round.fault.map_or(Ok(()), |(_, fault)| Err(fault))?;
        }
        Ok(round.counter.into_tally())
    }

    /// Takes a turn of each play, whose `links` are to their states.
    fn follow<V: Vector>(&mut self, round: &mut Round, links: &mut Vec<u32>, room: &mut Room) {
        let (Room { marks, marked, states, stopped }, turns_left) = (room, round.turns_left());
        let stage = round.game.1.map_or(0, |strategy| strategy.place_of_stage(turns_left));
        if mem::replace(&mut self.stage, stage) != stage {
            self.tree.forget_turns();
        }
        mem::swap(links, states);
        links.resize(states.len(), 0);
        self.tree.follow(states, &round.batch.plays, &round.dealt, links);
        self.turns[0] += links.len() as u64;
        let known = if turns_left == 1 { STOP } else { STATE };
        if any_below::<V>(links, known) {
            marks.iter_mut().zip(&*links).for_each(|(mark, &link)| *mark = (link < known).into());
            for play in marked.among::<V>(marks, links.len()).iter().map(|&play| usize::from(play)) {
                // An earlier play of this turn may have found the way.
                let (link, own) = (&mut links[play], play..=play);
                self.tree.follow(
                    &states[own.clone()],
                    &round.batch.plays[own],
                    &round.dealt,
                    slice::from_mut(link),
                );
                *link = self.settle(round, play, states[play] - STATE, *link).unwrap_or_else(|breakdown| {
                    let stand_in = round.note(breakdown, play);
                    self.link_to(stand_in)
                });
            }
        }
        for &link in round.batch.split_off_by::<V>(links, stopped) {
            round.counter.add_last_turn(round.turn as usize - 1, &self.stops[(link - STOP) as usize]);
        }
        if round.counter.watch.is_on() {
            self.watch(round, links);
        }
    }

    /// Of the plays that go on.
    fn watch(&mut self, round: &mut Round, links: &[u32]) {
        self.watched.resize(round.game.0.watched.len(), Vec::new());
        for state in self.watched[0].len() as u32..self.tree.states.len() {
            let values = round
                .game
                .0
                .watched_in(&Vec::from_iter(self.tree.states.get(state)), &mut round.referee.evaluator);
            self.watched.iter_mut().zip(values).for_each(|(own, value)| own.push(value as u64));
        }
        for (state, values) in self.watched.iter().enumerate().filter(|_| !links.is_empty()) {
            let lanes = Vec::from_iter(links.iter().map(|link| values[(link - STATE) as usize]));
            round.counter.watch.add_lanes(state, round.turn as usize - 1, 0, &lanes);
        }
    }

    /// Takes a turn that isn't known, or that is a play's last.
    #[cold]
    fn settle(
        &mut self,
        round: &mut Round,
        play: usize,
        state: u32,
        mut link: u32,
    ) -> Result<u32, Breakdown> {
        if link < STATE {
            let (mut after, mut path) = (Vec::from_iter(self.tree.states.get(state)), Some(Vec::new()));
            link = match round.take_turn(play, &mut after, &mut path)? {
                Some(stop) => self.link_to(stop),
                None => self.tree.link_to(&after),
            };
            path.iter().for_each(|path| self.tree.remember(state, path, link));
            self.turns[1] += 1;
        }
        if round.turns_left() == 1 && link < STOP {
            link = self.link_to(round.last_stop(&Vec::from_iter(self.tree.states.get(link - STATE)))?);
        }
        Ok(link)
    }

    fn link_to(&mut self, stop: Stop) -> u32 {
        STOP + self.stops.insert_full(stop).0 as u32
    }

    /// Forgets all but the states of these plays, once too much is remembered.
    fn make_room(&mut self, links: &mut [u32]) {
        if self.tree.words() + 8 * self.stops.len() > self.most_words && !self.is_in_vain {
            let old = mem::replace(self, Self::new(self.most_words));
            self.is_in_vain = 2 * old.turns[1] > old.turns[0];
            links.iter_mut().for_each(|link| {
                *link = self.tree.link_to(&Vec::from_iter(old.tree.states.get(*link - STATE)))
            });
        }
    }
}

impl Round<'_> {
    /// With this one.
    fn turns_left(&self) -> u32 {
        self.game.0.max_turns - self.turn + 1
    }

    fn take_every_turn(&mut self, states: &mut Vec<Vec<i64>>) {
        let mut finished = Vec::new();
        for (play, state) in states.iter_mut().enumerate() {
            let stop = self.take_turn(play, state, &mut None).transpose();
            if let Some(stop) = stop.or_else(|| (self.turns_left() == 1).then(|| self.last_stop(state))) {
                let stop = stop.unwrap_or_else(|breakdown| self.note(breakdown, play));
                self.counter.add_last_turn(self.turn as usize - 1, &stop);
                finished.push(play as u16);
            } else {
                let values = self.game.0.watched_in(state, &mut self.referee.evaluator);
                self.counter.watch.add(self.turn as usize - 1, &values, 1);
            }
        }
        finished.iter().rev().for_each(|&play| _ = states.swap_remove(play.into()));
        self.batch.remove(&finished);
    }

    /// Gives the stop, if a rule ends the play. The draws that it asks for are added to any `path`.
    fn take_turn(
        &mut self,
        play: usize,
        state: &mut Vec<i64>,
        path: &mut Option<Vec<Step>>,
    ) -> Result<Option<Stop>, Breakdown> {
        let reference = StreamDraws {
            stream: self.stream,
            turn: self.turn as usize - 1,
            position: self.batch.position(play),
        };
        let (slot, turns_left) = (self.batch.plays[play] as usize, self.turns_left());
        let recorder = Recorder { dealt: &self.dealt, slot, reference, path };
        self.referee.evaluator.work += state.len() as u64;
        let ending = take_turn(self.game, &mut self.referee, turns_left, recorder, state, |_, _| ())?;
        ending.map(|ending| self.referee.stop(self.game.0, ending, state)).transpose()
    }

    /// Of a play whose turns run out in this state.
    fn last_stop(&mut self, state: &[i64]) -> Result<Stop, Breakdown> {
        self.referee.stop(self.game.0, self.game.0.unfinished(), state)
    }

    /// Gives a stop that takes the play out.
    fn note(&mut self, breakdown: Breakdown, play: usize) -> Stop {
        let position = self.batch.position(play);
        self.fault.take_if(|(earlier, _)| position < *earlier);
        self.fault.get_or_insert((position, breakdown.in_play(self.turn, position)));
        Stop { ending: 0, finals: self.game.0.finals.iter().map(|_| 0).collect() }
    }
}

/// What a turn needs for itself.
struct Room {
    marks: Vec<u8>,
    marked: Marked,
    states: Vec<u32>,
    stopped: Vec<u32>,
}

impl Room {
    fn new(slots: usize) -> Self {
        Self {
            marks: vec![0; slots.next_multiple_of(64)],
            marked: Marked::default(),
            states: Vec::new(),
            stopped: vec![0; slots + 64],
        }
    }
}

fn any_below<V: Vector>(links: &[u32], bound: u32) -> bool {
    V::vectorize(
        #[inline(always)]
        move || links.iter().fold(u32::MAX, |least, &link| least.min(link)) < bound,
    )
}
