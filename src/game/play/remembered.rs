//! Plays any game, such as one with a bag or a choice. The referee takes a turn only the first time that
//! a state meets some draws. What came of it is kept in a tree that branches on each draw.

use std::collections::BTreeMap;
use std::ops::Range;
use std::slice;

use super::batch::{Batch, SLOT, remove};
use super::counter::Counter;
use super::dealt::{Dealt, Draws};
use super::plain::{Unplayed, take_turn};
use crate::budget;
use crate::game::rules::Referee;
use crate::game::rules::{Breakdown, Stop, Stops};
use crate::game::solve::Playable;
use crate::game::solve::graph::ListSet;
use crate::language::{self, StreamDraws};
use crate::simd::Vector;
use crate::stream::{Dealer, Further, Stream, blocks, room_for_groups};
use crate::tally::Tally;
use crate::vector::Marked;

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

/// What the forks of a place ask for.
#[derive(Clone, Copy, PartialEq)]
enum Ask {
    Fixed,
    /// Its number is the sides.
    Varying,
    /// Its number is the first digit of the chance.
    Chance,
}
/// A fork is stored as its place, its number, and then a link for each draw.
const HEAD: usize = 2;

#[derive(Default)]
pub(super) struct RememberedTurns {
    states: ListSet,
    /// A link for each state.
    roots: Vec<u32>,
    forks: Vec<u32>,
    /// Of each place that has forks. A turn asks for its places in this order.
    asks: BTreeMap<usize, Ask>,
    stops: Stops,
    referee: Referee,
    /// The state that it works on.
    after: Vec<i64>,
    /// The strategy's stage, for which alone the trees hold.
    stage: usize,
    most_words: usize,
}

/// Gives the referee one play's draws, and notes what it asks for.
struct Recorder<'a> {
    dealt: &'a Dealt,
    slot: usize,
    reference: StreamDraws<'a>,
    /// Each fork with its draw. None once a draw has come that can't be remembered.
    path: Option<Vec<Step>>,
}

/// What a fork asks, its place, its number, and the draws that lead the same way.
type Step = (Ask, usize, u32, Range<u32>);

impl RememberedTurns {
    pub fn new(most_words: usize) -> Self {
        Self { most_words, ..Self::default() }
    }

    /// In batches of at most `most_plays`, a power of two.
    pub fn tally<V: Vector>(
        &mut self,
        game: Playable,
        stream: &Stream,
        stretch: Range<u64>,
        most_plays: usize,
    ) -> Result<Tally, Unplayed> {
        let (rules, mut dealer) = (game.0, Dealer::<V>::new(stream.clone()));
        let (slots, size) = (room_for_groups(&stretch, most_plays), rules.size() as u64);
        let (mut dealt, mut counter, mut marked) =
            (Dealt::new(stream, slots), Counter::default(), Marked::default());
        let (mut marks, mut finished, mut spare) =
            (vec![0; slots.next_multiple_of(64)], Vec::new(), Vec::new());

        for positions in blocks(stretch, most_plays) {
            let mut batch = Batch::new(&dealer, positions);
            let (mut links, mut fault) =
                (vec![STATE + self.state(&rules.start); batch.plays.len()], None::<(u64, Unplayed)>);
            for turn in 1..=rules.max_turns {
                budget::report(size * links.len() as u64 + std::mem::take(&mut self.referee.evaluator.work))?;
                self.make_room(&mut links);
                let turns_left = rules.max_turns - turn + 1;
                let stage = game.1.map_or(0, |strategy| strategy.place_of_stage(turns_left));
                if std::mem::replace(&mut self.stage, stage) != stage {
                    self.roots.fill(UNKNOWN);
                    self.forks.truncate(HEAD);
                }
                dealt.deal(&mut dealer, turn - 1, &batch.groups);
                let is_last = turns_left == 1;
                let states = std::mem::replace(&mut links, spare);
                links.resize(states.len(), UNKNOWN);
                self.follow(&states, &batch.plays, &dealt, &mut links);
                mark::<V>(&mut marks, &links, |link| !(STATE..STOP).contains(&link) | is_last);
                finished.clear();
                for &play in marked.among::<V>(&marks, links.len()) {
                    let (at, link) = (usize::from(play), &mut links[usize::from(play)]);
                    if *link < STOP {
                        // An earlier play of this turn may have found the way.
                        self.follow(&states[at..=at], &batch.plays[at..=at], &dealt, slice::from_mut(link));
                        let (position, slot) = (batch.position(at), (batch.plays[at] & SLOT) as usize);
                        let reference = StreamDraws { stream, turn: turn as usize - 1, position };
                        let recorder = Recorder { dealt: &dealt, slot, reference, path: Some(Vec::new()) };
                        let settled = self.settle(game, (states[at] - STATE, *link), recorder, turns_left);
                        *link = settled.unwrap_or_else(|breakdown| {
                            fault.take_if(|(earlier, _)| position < *earlier);
                            fault.get_or_insert_with(|| (position, breakdown.in_play(turn, position)));
                            STOP + self.stops.insert_full(Stop { ending: 0, score: None }).0 as u32
                        });
                    }
                    if *link >= STOP {
                        counter.add_stop(self.stops[(*link - STOP) as usize], 1);
                        finished.push(play);
                    }
                }
                spare = states;
                counter.add_turns(turn, finished.len() as u64);
                remove(&mut links, &finished);
                batch.remove(&finished);
                if links.is_empty() {
                    break;
                }
            }
            fault.map_or(Ok(()), |(_, fault)| Err(fault))?;
        }
        Ok(counter.into_tally())
    }

    /// Sets `links` to where the draws lead from `states`, or to a link below [`STATE`] where that isn't known.
    fn follow(&self, states: &[u32], plays: &[u32], dealt: &Dealt, links: &mut [u32]) {
        let roots = &self.roots[..];
        links.iter_mut().zip(states).for_each(|(link, state)| *link = roots[(state - STATE) as usize]);
        for (&place, &ask) in &self.asks {
            match (ask, dealt.place(place)) {
                (Ask::Varying, Draws::Words(words)) => {
                    self.branch(place, links, plays, |slot, sides| pick(words[slot], sides))
                }
                (Ask::Chance, Draws::Words(words)) => {
                    self.branch(place, links, plays, |slot, digit| below(words[slot], digit))
                }
                (_, draws) => self.branch(place, links, plays, |slot, _| Some(draws.get(slot))),
            }
        }
    }

    /// Takes the plays that stand at a fork of this place past it. `draw` takes a slot and the fork's number.
    #[inline(never)]
    fn branch(
        &self,
        place: usize,
        links: &mut [u32],
        plays: &[u32],
        draw: impl Fn(usize, u32) -> Option<u32>,
    ) {
        let forks = &self.forks[..];
        for (link, play) in links.iter_mut().zip(plays) {
            let fork = *link as usize;
            if let Some(&[own, number]) = forks.get(fork..fork + HEAD)
                && own == place as u32
                && let Some(draw) = draw((play & SLOT) as usize, number)
            {
                *link = forks[fork + HEAD + draw as usize];
            }
        }
    }

    /// Takes a turn that isn't known, or that is a play's last.
    #[cold]
    fn settle(
        &mut self,
        game: Playable,
        (state, mut link): (u32, u32),
        mut recorder: Recorder,
        turns_left: u32,
    ) -> Result<u32, Breakdown> {
        let rules = game.0;
        if link < STATE {
            let mut after = std::mem::take(&mut self.after);
            after.clear();
            after.extend(self.states.get(state));
            self.referee.evaluator.work += after.len() as u64;
            link = match take_turn(game, &mut self.referee, turns_left, &mut recorder, &mut after, |_, _| ())?
            {
                Some(ending) => {
                    STOP + self.stops.insert_full(self.referee.stop(rules, ending, &after)?).0 as u32
                }
                None => STATE + self.state(&after),
            };
            recorder.path.iter().for_each(|path| self.remember(state, path, link));
            self.after = after;
        }
        if turns_left == 1 && link < STOP {
            let state = Vec::from_iter(self.states.get(link - STATE));
            link =
                STOP + self.stops.insert_full(self.referee.stop(rules, rules.unfinished(), &state)?).0 as u32;
        }
        Ok(link)
    }

    fn remember(&mut self, state: u32, path: &[Step], end: u32) {
        // The places in `forks` of the links in hand, unless that is the root.
        let mut at = None;
        for (ask, place, number, draws) in path {
            let mut fork = self.links(state, &at)[0] as usize;
            if fork == UNKNOWN as usize {
                fork = self.forks.len();
                self.links(state, &at).fill(fork as u32);
                self.asks.insert(*place, *ask);
                self.forks.extend([*place as u32, *number]);
                self.forks
                    .resize(fork + HEAD + if *ask == Ask::Chance { 2 } else { *number as usize }, UNKNOWN);
            }
            at = Some(fork + HEAD + draws.start as usize..fork + HEAD + draws.end as usize);
        }
        self.links(state, &at).fill(end);
    }

    fn links(&mut self, state: u32, at: &Option<Range<usize>>) -> &mut [u32] {
        at.clone().map_or(slice::from_mut(&mut self.roots[state as usize]), |at| &mut self.forks[at])
    }

    fn state(&mut self, state: &[i64]) -> u32 {
        let id = self.states.id_of(state);
        self.roots.resize(self.states.len() as usize, UNKNOWN);
        // No fork may stand where an unknown link points.
        self.forks.resize(self.forks.len().max(HEAD), u32::MAX);
        id
    }

    /// Forgets all but the states of these plays, once too much is remembered.
    fn make_room(&mut self, links: &mut [u32]) {
        if self.forks.len() + 4 * self.roots.len() + self.states.bytes() / 4 + 8 * self.stops.len()
            > self.most_words
        {
            let old = std::mem::replace(self, Self::new(self.most_words));
            links
                .iter_mut()
                .for_each(|link| *link = STATE + self.state(&Vec::from_iter(old.states.get(*link - STATE))));
        }
    }
}

fn mark<V: Vector>(marks: &mut [u8], links: &[u32], is_marked: impl Fn(u32) -> bool) {
    V::vectorize(
        #[inline(always)]
        move || marks.iter_mut().zip(links).for_each(|(mark, &link)| *mark = is_marked(link).into()),
    );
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

impl Recorder<'_> {
    fn note(&mut self, ask: Ask, place: usize, number: u32, draw: Option<u32>) -> Option<u32> {
        match (&mut self.path, draw) {
            (Some(path), Some(draw)) if ask == Ask::Chance || number <= MOST_BRANCHES => {
                path.push((ask, place, number, draw..draw + 1))
            }
            _ => self.path = None,
        }
        draw
    }
}

impl language::Draws for Recorder<'_> {
    fn fixed(&mut self, place: usize, sides: u32) -> u32 {
        let draw = self.dealt.place(place).get(self.slot);
        self.note(Ask::Fixed, place, sides, Some(draw));
        draw
    }

    fn varying(&mut self, place: usize, sides: u32) -> u32 {
        let draw = pick(self.dealt.place(place).get(self.slot), sides);
        self.note(Ask::Varying, place, sides, draw).unwrap_or_else(|| self.reference.varying(place, sides))
    }

    fn further(&mut self, place: usize, further: Further, sides: u32) -> Option<u32> {
        self.path = None;
        self.reference.further(place, further, sides)
    }

    fn alike(&mut self, draws: &dyn Fn() -> Range<u32>) {
        self.path.iter_mut().flat_map(|path| path.last_mut()).for_each(|step| step.3 = draws());
    }

    fn chance(&mut self, place: usize, part: u64, whole: u64) -> bool {
        let digit = ((u128::from(part) << 32) / u128::from(whole)) as u32;
        let draw = self.note(Ask::Chance, place, digit, below(self.dealt.place(place).get(self.slot), digit));
        draw.map_or_else(|| self.reference.chance(place, part, whole), |draw| draw == 1)
    }
}
