//! What came of the turns that have been taken: for each state, a tree that branches on each draw.

use std::collections::BTreeMap;
use std::ops::Range;
use std::slice;

use super::dealt::{Dealt, Draws};
use crate::game::solve::graph::ListSet;
use crate::language::{self, StreamDraws};
use crate::stream::Further;

/// A draw with more branches than this isn't worth remembering.
const MOST_BRANCHES: u32 = 1 << 10;

// A link is the place of a fork, or one of these.
const UNKNOWN: u32 = 0;
/// Plus the next state.
pub(super) const STATE: u32 = 1 << 30;
/// Plus the place of the stop.
pub(super) const STOP: u32 = 2 << 30;

/// What the forks of a place ask for.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Ask {
    Fixed,
    /// Its number is the sides.
    Varying,
    /// Its number is the first digit of the chance.
    Chance,
}
/// A fork is stored as its place, its number, and then a link for each draw.
const HEAD: usize = 2;

#[derive(Default)]
pub(super) struct TurnTree {
    pub states: ListSet,
    /// A link for each state.
    roots: Vec<u32>,
    forks: Vec<u32>,
    /// Of each place that has forks. A turn asks for its places in this order.
    asks: BTreeMap<usize, Ask>,
}

/// Gives the referee one play's draws, and notes what it asks for.
pub(super) struct Recorder<'a> {
    pub dealt: &'a Dealt,
    pub slot: usize,
    pub reference: StreamDraws<'a>,
    /// Each fork with its draw. None once a draw has come that can't be remembered.
    pub path: &'a mut Option<Vec<Step>>,
}

/// What a fork asks, its place, its number, and the draws that lead the same way.
pub(super) type Step = (Ask, usize, u32, Range<u32>);

impl TurnTree {
    pub fn words(&self) -> usize {
        self.forks.len() + 4 * self.roots.len() + self.states.bytes() / 4
    }

    /// Keeps the states.
    pub fn forget_turns(&mut self) {
        self.roots.fill(UNKNOWN);
        self.forks.truncate(HEAD);
    }

    /// Sets `links` to where the draws lead from `states`, or to a link below [`STATE`] where that isn't known.
    pub fn follow(&self, states: &[u32], plays: &[u32], dealt: &Dealt, links: &mut [u32]) {
        let (roots, mut asks) = (&self.roots[..], self.asks.iter());
        let root = |state: &u32| roots[(state - STATE) as usize];
        let is_first = |some: &[u32]| some.iter().fold(0, |differ, state| differ | state ^ states[0]) == 0;
        match asks.next() {
            // So they are in a first turn, and while they wait for one card of a deck.
            Some(ask) if states.chunks(256).all(is_first) => {
                self.pass(ask, dealt, plays, Together(root(&states[0]), links))
            }
            Some(ask) => self.pass(ask, dealt, plays, links.iter_mut().zip(states.iter().map(root))),
            None => links.iter_mut().zip(states).for_each(|(link, state)| *link = root(state)),
        }
        for ask in asks {
            self.pass(
                ask,
                dealt,
                plays,
                links.iter_mut().map(|link| (*link, link)).map(|(from, link)| (link, from)),
            );
        }
    }

    /// Takes the plays that stand at a fork of this place past it.
    fn pass(&self, (&place, &ask): (&usize, &Ask), dealt: &Dealt, plays: &[u32], links: impl Links) {
        let forks = &self.forks[..];
        let fork = |link: u32| match forks.get(link as usize..)? {
            [own, number, links @ ..] if *own == place as u32 => Some((*number, links)),
            _ => None,
        };
        match (ask, dealt.place(place)) {
            (Ask::Varying, Draws::Words(words)) => {
                links.branch(plays, fork, |slot, sides| pick(words[slot], sides))
            }
            (Ask::Chance, Draws::Words(words)) => {
                links.branch(plays, fork, |slot, digit| below(words[slot], digit))
            }
            (_, draws) => links.branch(plays, fork, |slot, _| Some(draws.get(slot))),
        }
    }

    pub fn remember(&mut self, state: u32, path: &[Step], end: u32) {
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

    /// The link to it.
    pub fn link_to(&mut self, state: &[i64]) -> u32 {
        let id = self.states.id_of(state);
        self.roots.resize(self.states.len() as usize, UNKNOWN);
        // No fork may stand where an unknown link points.
        self.forks.resize(self.forks.len().max(HEAD), u32::MAX);
        STATE + id
    }
}

/// The links of some plays, with where each stands.
trait Links {
    /// `fork` gives the number and the links of one of the place in hand. `draw` takes a slot and that number.
    fn branch<'f>(
        self,
        plays: &[u32],
        fork: impl Fn(u32) -> Option<(u32, &'f [u32])>,
        draw: impl Fn(usize, u32) -> Option<u32>,
    );
}

/// All stand at the same link.
struct Together<'a>(u32, &'a mut [u32]);

impl<'a, Each: Iterator<Item = (&'a mut u32, u32)>> Links for Each {
    #[inline(never)]
    fn branch<'f>(
        self,
        plays: &[u32],
        fork: impl Fn(u32) -> Option<(u32, &'f [u32])>,
        draw: impl Fn(usize, u32) -> Option<u32>,
    ) {
        for ((link, from), &slot) in self.zip(plays) {
            *link = fork(from)
                .and_then(|(number, links)| Some(links[draw(slot as usize, number)? as usize]))
                .unwrap_or(from);
        }
    }
}

impl Links for Together<'_> {
    #[inline(never)]
    fn branch<'f>(
        self,
        plays: &[u32],
        fork: impl Fn(u32) -> Option<(u32, &'f [u32])>,
        draw: impl Fn(usize, u32) -> Option<u32>,
    ) {
        let Self(from, all) = self;
        let Some((number, links)) = fork(from) else { return all.fill(from) };
        let next = |slot: u32| draw(slot as usize, number).map_or(from, |draw| links[draw as usize]);
        let ((fours, rest), (plays_by_four, last_plays)) = (all.as_chunks_mut::<4>(), plays.as_chunks());
        fours
            .iter_mut()
            .zip(plays_by_four)
            .for_each(|(four, &[a, b, c, d])| *four = [next(a), next(b), next(c), next(d)]);
        rest.iter_mut().zip(last_plays).for_each(|(link, &slot)| *link = next(slot));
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

impl Recorder<'_> {
    fn note(&mut self, ask: Ask, place: usize, number: u32, draw: Option<u32>) -> Option<u32> {
        match (&mut *self.path, draw) {
            (Some(path), Some(draw)) if ask == Ask::Chance || number <= MOST_BRANCHES => {
                path.push((ask, place, number, draw..draw + 1))
            }
            _ => *self.path = None,
        }
        draw
    }
}

impl language::Draws for Recorder<'_> {
    fn word(&mut self, place: usize) -> u32 {
        self.reference.word(place)
    }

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
        *self.path = None;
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
