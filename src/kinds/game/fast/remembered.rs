//! Plays any game, such as one with a bag or a choice. The referee takes a turn only the first time that
//! a state meets some draws. What came of it is kept in a tree that branches on each draw.

use std::ops::Range;

use bytemuck::cast_slice;

use super::batch::{Batch, SLOT, remove};
use crate::experiment::PlayFault;
use crate::kinds::game::graph::ListSet;
use crate::kinds::game::numbered::Numbered;
use crate::kinds::game::plain::Playable;
use crate::kinds::game::referee::Referee;
use crate::kinds::game::rules::{Breakdown, Stop};
use crate::kinds::game::tally::Counter;
use crate::language::{Draws, StreamDraws};
use crate::meter;
use crate::simd::{Aligned, Vector};
use crate::stream::{Dealer, Stream, blocks, draw_bytes, room_for, room_for_groups};
use crate::tally::Tally;

/// Past so many words of trees and states, all is forgotten.
pub(super) const MOST_WORDS: usize = 1 << 23;
/// A draw with more branches than this isn't worth remembering.
const MOST_BRANCHES: u32 = 1 << 10;

// A link is the place of a fork, or one of these.
const UNKNOWN: u32 = 0;
/// Plus the next state.
const STATE: u32 = 1 << 30;
/// Plus the place of the stop.
const STOP: u32 = 2 << 30;

/// What a fork asks for. It is stored as this, its place, its number, and then a link for each draw.
#[derive(Clone, Copy, PartialEq)]
enum Ask {
    Fixed,
    /// Its number is the sides.
    Varying,
    /// Its number is the first digit of the chance.
    Chance,
}
const HEAD: usize = 3;

#[derive(Default)]
pub(super) struct RememberedTurns {
    states: ListSet,
    /// A link for each state.
    roots: Vec<u32>,
    forks: Vec<u32>,
    stops: Numbered<Stop>,
    referee: Referee,
}

/// The draws of one turn: for each place the bytes of a draw, and a draw for each slot.
struct Dealt(Vec<(usize, Aligned<u8>)>);

/// Gives the referee one play's draws, and notes what it asks for.
struct Recorder<'a> {
    dealt: &'a Dealt,
    slot: usize,
    reference: StreamDraws<'a>,
    /// Each fork with its draw. None once a draw has come that can't be remembered.
    path: Option<Vec<(Ask, usize, u32, u32)>>,
}

impl RememberedTurns {
    /// In batches of at most `most_plays`, a power of two.
    pub fn tally<V: Vector>(
        &mut self,
        game: Playable,
        stream: &Stream,
        stretch: Range<u64>,
        most_plays: usize,
    ) -> Result<Tally, PlayFault> {
        let (rules, mut dealer, room) =
            (game.0, Dealer::<V>::new(stream.clone()), room_for(room_for_groups(&stretch, most_plays)));
        let buffer = |&sides: &u32| (draw_bytes(sides), Aligned::zeros(draw_bytes(sides) * room));
        let (mut dealt, mut counter) =
            (Dealt(stream.sides().iter().map(buffer).collect()), Counter::default());
        let (mut finished, size) = (vec![0; room + 1], rules.size() as u64);

        for positions in blocks(stretch, most_plays) {
            let mut batch = Batch::new(&dealer, positions);
            let (mut links, mut fault) =
                (vec![STATE + self.state(&rules.start); batch.plays.len()], None::<(u64, PlayFault)>);
            for turn in 1..=rules.max_turns {
                meter::spend(size * links.len() as u64)?;
                self.make_room(&mut links);
                for (place, (_, draws)) in dealt.0.iter_mut().enumerate() {
                    dealer.deal_groups(turn - 1, place, batch.groups_and_plays().0, draws);
                }
                let mut count = 0;
                for (play, link) in links.iter_mut().enumerate() {
                    let (state, slot) = (*link - STATE, (batch.plays[play] & SLOT) as usize);
                    *link = self.follow(state, &dealt, slot);
                    if *link == UNKNOWN || turn == rules.max_turns {
                        let position = batch.position(play);
                        let reference = StreamDraws { stream, turn: turn as usize - 1, position };
                        let recorder = Recorder { dealt: &dealt, slot, reference, path: Some(Vec::new()) };
                        *link = self
                            .settle(game, (state, *link), recorder, turn == rules.max_turns)
                            .unwrap_or_else(|breakdown| {
                                fault.take_if(|(earlier, _)| position < *earlier);
                                fault.get_or_insert_with(|| (position, breakdown.in_play(turn, position)));
                                STOP + self.stops.place_of(&Stop { ending: 0, score: None })
                            });
                    }
                    finished[count] = play as u16;
                    count += usize::from(*link >= STOP);
                }
                for &play in &finished[..count] {
                    counter.add_stop(self.stops[(links[usize::from(play)] - STOP) as usize], 1);
                }
                counter.add_turns(turn, count as u64);
                remove(&mut links, &finished[..count]);
                batch.remove(&finished[..count]);
                if links.is_empty() {
                    break;
                }
            }
            fault.map_or(Ok(()), |(_, fault)| Err(fault))?;
        }
        Ok(counter.into_tally())
    }

    /// Where the draws at `slot` lead from `state`.
    #[inline(always)]
    fn follow(&self, state: u32, dealt: &Dealt, slot: usize) -> u32 {
        let mut link = self.roots[state as usize];
        while (1..STATE).contains(&link) {
            let fork = &self.forks[link as usize..];
            let (ask, number) = (fork[0], fork[2]);
            let word = dealt.get(fork[1] as usize, slot);
            let draw = if ask == Ask::Fixed as u32 {
                Some(word)
            } else if ask == Ask::Varying as u32 {
                pick(word, number)
            } else {
                below(word, number)
            };
            link = draw.map_or(UNKNOWN, |draw| fork[HEAD + draw as usize]);
        }
        link
    }

    /// Takes a turn whose `link` isn't known, or that is a play's last.
    #[cold]
    fn settle(
        &mut self,
        game: Playable,
        (state, mut link): (u32, u32),
        mut recorder: Recorder,
        is_last: bool,
    ) -> Result<u32, Breakdown> {
        let rules = game.0;
        if link == UNKNOWN {
            let mut after = Vec::from_iter(self.states.get(state));
            link = match self.referee.take_turn(game, &mut recorder, &mut after, |_, _| ())? {
                Some(ending) => STOP + self.stops.place_of(&self.referee.stop(rules, ending, &after)?),
                None => STATE + self.state(&after),
            };
            recorder.path.iter().for_each(|path| self.remember(state, path, link));
        }
        if is_last && link < STOP {
            let state = Vec::from_iter(self.states.get(link - STATE));
            link = STOP + self.stops.place_of(&self.referee.stop(rules, rules.unfinished(), &state)?);
        }
        Ok(link)
    }

    fn remember(&mut self, state: u32, path: &[(Ask, usize, u32, u32)], end: u32) {
        // The place in `forks` of the link in hand, unless that is the root.
        let mut at = None;
        for &(ask, place, number, draw) in path {
            let (new, link) = (self.forks.len() as u32, self.link(state, at));
            let fork = if *link == UNKNOWN { new } else { *link } as usize;
            *link = fork as u32;
            if fork == self.forks.len() {
                self.forks.extend([ask as u32, place as u32, number]);
                self.forks
                    .resize(fork + HEAD + if ask == Ask::Chance { 2 } else { number as usize }, UNKNOWN);
            }
            at = Some(fork + HEAD + draw as usize);
        }
        *self.link(state, at) = end;
    }

    fn link(&mut self, state: u32, at: Option<usize>) -> &mut u32 {
        at.map_or(&mut self.roots[state as usize], |at| &mut self.forks[at])
    }

    fn state(&mut self, state: &[i64]) -> u32 {
        let id = self.states.id_of(state);
        self.roots.resize(self.states.len() as usize, UNKNOWN);
        // No fork may stand where an unknown link points.
        self.forks.resize(self.forks.len().max(1), UNKNOWN);
        id
    }

    /// Forgets all but the states of these plays, once too much is remembered.
    fn make_room(&mut self, links: &mut [u32]) {
        if self.forks.len() + 4 * self.roots.len() + self.states.bytes() / 4 + 8 * self.stops.len()
            > MOST_WORDS
        {
            let old = std::mem::take(self);
            links
                .iter_mut()
                .for_each(|link| *link = STATE + self.state(&Vec::from_iter(old.states.get(*link - STATE))));
        }
    }
}

/// None where the word may have to be drawn again.
#[inline(always)]
fn pick(word: u32, sides: u32) -> Option<u32> {
    let product = u64::from(word) * u64::from(sides);
    (product as u32 >= sides).then_some((product >> 32) as u32)
}

/// None where the next digit decides.
#[inline(always)]
fn below(word: u32, digit: u32) -> Option<u32> {
    (word != digit).then_some((word < digit).into())
}

impl Dealt {
    #[inline(always)]
    fn get(&self, place: usize, slot: usize) -> u32 {
        match &self.0[place] {
            (1, draws) => draws[slot].into(),
            (2, draws) => cast_slice::<u8, u16>(draws)[slot].into(),
            (_, draws) => cast_slice::<u8, u32>(draws)[slot],
        }
    }
}

impl Recorder<'_> {
    fn note(&mut self, ask: Ask, place: usize, number: u32, draw: Option<u32>) -> Option<u32> {
        match (&mut self.path, draw) {
            (Some(path), Some(draw)) if ask == Ask::Chance || number <= MOST_BRANCHES => {
                path.push((ask, place, number, draw))
            }
            _ => self.path = None,
        }
        draw
    }
}

impl Draws for Recorder<'_> {
    fn fixed(&mut self, place: usize, sides: u32) -> u32 {
        let draw = self.dealt.get(place, self.slot);
        self.note(Ask::Fixed, place, sides, Some(draw));
        draw
    }

    fn varying(&mut self, place: usize, sides: u32) -> u32 {
        let draw = pick(self.dealt.get(place, self.slot), sides);
        self.note(Ask::Varying, place, sides, draw).unwrap_or_else(|| self.reference.varying(place, sides))
    }

    fn chance(&mut self, place: usize, part: u64, whole: u64) -> bool {
        let digit = ((u128::from(part) << 32) / u128::from(whole)) as u32;
        let draw = self.note(Ask::Chance, place, digit, below(self.dealt.get(place, self.slot), digit));
        draw.map_or_else(|| self.reference.chance(place, part, whole), |draw| draw == 1)
    }
}
