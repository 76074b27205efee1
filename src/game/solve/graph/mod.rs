//! The states that a game can reach, and where one turn leads from each.
//!
//! In a turn, chance leads from a *state* to one of its *situations*, a player picks one of that
//! situation's *options*, and chance picks one of that option's *moves*. A game with no choice has one
//! situation in each state, with one option. The strategy, the theory, the warnings and the table for
//! fast play all read this graph.

mod counters;
mod explorer;
mod lists;
mod rolls;
mod scout;
mod usage;

use std::ops::{Index, Range};

pub(crate) use counters::Counters;
pub(crate) use explorer::Explorer;
pub(crate) use lists::{ListSet, Lists};
pub(crate) use rolls::{bound_values, flattened};
use rustc_hash::FxHashMap;
pub(crate) use usage::{Effect, Usage};

use crate::budget::Halt;
use crate::game::rules::{Breakdown, Rules, Stops};
use crate::language::Type;
use crate::theory::Chance;

#[derive(Debug)]
pub(crate) struct Graph {
    /// The start is the first. Counters have their starting values in all of them.
    pub states: ListSet,
    pub stops: Stops,
    /// For each score.
    pub are_real: Vec<bool>,
    pub weights: Weights,
    pub situations: Vec<Situation>,
    /// What choosers see besides the state: for each name, how many dice it has, and then those.
    pub seen: ListSet,
    /// Of each option, in the order of the rolls. None are merged in a game that can have a table.
    pub moves: Lists<Move>,
    pub counters: Counters,
    pub usage: Usage,
    /// The situations of each state, and the items of their moves. One that has none is still to be explored.
    spans: Vec<[Range<u32>; 2]>,
    explored: u32,
}

#[derive(Debug)]
pub(crate) struct Situation {
    /// Its place in [`Graph::weights`].
    pub weight: u32,
    /// Its place in [`Graph::seen`].
    pub seen: u32,
    /// Places in [`Graph::moves`].
    pub options: Range<u32>,
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct Move {
    /// A state, or [`Self::STOP`] plus a stop.
    target: u32,
    /// Its place in the [`Weights`].
    pub weight: u32,
}

/// A place among the states or among the stops.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Next {
    State(u32),
    Stop(u32),
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Weight {
    pub chance: Chance,
    /// What the counters add to the score. That of a stop is in its score already.
    pub gain: i64,
}

/// Most moves share their weight with many others, so each is kept once.
#[derive(Debug, Default)]
pub(crate) struct Weights {
    pub list: Vec<Weight>,
    places: FxHashMap<(u64, i64), u32>,
    /// The last that were looked up, as the moves of a state mostly share a few.
    recent: [u32; 3],
}

/// The names of a situation, each with its type and its dice.
pub(crate) type Snapshot = Vec<(String, Type, Vec<i64>)>;

/// Why a game can't be worked through.
#[derive(Debug, Clone, PartialEq)]
pub(crate) enum Obstacle {
    Halt(Halt),
    TooManyStates,
    Breaks(Breakdown),
    CounterTooLarge,
    /// Some plays never end, in a game with no `max_turns`.
    Endless,
    /// The same, if this option is taken in this situation.
    EndlessChoice(Snapshot, Vec<i64>),
    /// With at least the chance of passing the largest `max_turns`.
    TooLong(f64),
    NoOption(Snapshot),
    TooManyOptions(Snapshot),
    /// The score of a play that reaches `max_turns` breaks down, and a choice needs it.
    NoLastScore,
}

/// An obstacle, and how far the graph had come.
#[derive(Debug, Clone)]
pub(crate) struct GivenUp {
    pub obstacle: Obstacle,
    pub states: u32,
    /// Where the game is too large: how many values each part of the state has taken.
    pub values: Vec<u32>,
}

impl Obstacle {
    pub const PAST_BUDGET: Self = Self::Halt(Halt::PastBudget);
    pub const STOPPED: Self = Self::Halt(Halt::Stopped);

    pub fn is_of_size(&self) -> bool {
        [Self::PAST_BUDGET, Self::TooManyStates].contains(self)
    }
}

impl From<Halt> for Obstacle {
    fn from(halt: Halt) -> Self {
        Self::Halt(halt)
    }
}

impl From<Breakdown> for Obstacle {
    fn from(breakdown: Breakdown) -> Self {
        Self::Breaks(breakdown)
    }
}

impl Graph {
    pub fn state(&self, state: u32) -> Vec<i64> {
        self.states.get(state).collect()
    }

    /// The names that make a situation: the state but for its counters, and then the first `seen` of the roll.
    pub fn names<'a>(&self, rules: &'a Rules, seen: usize) -> Vec<(&'a str, Type)> {
        let state = self.followed(rules).map(|place| (rules.names[place].as_str(), rules.types[place]));
        let roll =
            rules.named(seen).map(|binding| (rules.roll[binding].name.as_str(), rules.roll_types[binding]));
        state.chain(roll).collect()
    }

    /// The dice of each of those names.
    pub fn values(&self, rules: &Rules, state: u32, seen: Option<u32>) -> Vec<Vec<i64>> {
        let state = self.state(state);
        let mut values = Vec::from_iter(self.followed(rules).map(|place| rules.dice(&state, place)));
        let mut seen = seen.into_iter().flat_map(|seen| self.seen.get(seen));
        for binding in &rules.roll {
            let Some(count) = seen.next() else { break };
            let dice = seen.by_ref().take(count as usize).collect();
            values.extend((!binding.name.is_empty()).then_some(dice));
        }
        values
    }

    pub fn followed(&self, rules: &Rules) -> impl Iterator<Item = usize> {
        (0..rules.names.len()).filter(|&place| !self.counters.contains(place))
    }

    pub fn snapshot(&self, rules: &Rules, state: u32, seen: Option<u32>) -> Snapshot {
        let values = self.names(rules, rules.seen()).into_iter().zip(self.values(rules, state, seen));
        values.map(|((name, of), dice)| (name.to_owned(), of, dice)).collect()
    }

    /// Whether every state that can be reached has been explored.
    pub fn is_complete(&self) -> bool {
        self.explored == self.states.len()
    }

    pub fn is_explored(&self, state: u32) -> bool {
        !self.situations_of(state).is_empty()
    }

    /// Places in [`Self::situations`].
    #[inline]
    pub fn situations_of(&self, state: u32) -> Range<usize> {
        self.spans.get(state as usize).map_or(0..0, |[span, _]| span.start as usize..span.end as usize)
    }

    /// Of all the options in all of a state's situations.
    #[inline]
    pub fn moves_from(&self, state: u32) -> &[Move] {
        self.spans.get(state as usize).map_or(&[], |[_, moves]| self.moves.items(moves))
    }

    /// Of one option, from 0, of a situation.
    #[inline]
    pub fn moves_of(&self, situation: usize, option: u16) -> &[Move] {
        &self.moves[self.situations[situation].options.start + u32::from(option)]
    }

    pub fn give_up(&self, rules: &Rules, obstacle: Obstacle) -> GivenUp {
        let names = rules.names.iter().filter(|_| obstacle.is_of_size());
        let (mut values, mut state) = (Vec::from_iter(names.map(|_| ListSet::default())), Vec::new());
        for id in (0..self.states.len()).take_while(|_| obstacle.is_of_size()) {
            state.clear();
            state.extend(self.states.get(id));
            values
                .iter_mut()
                .enumerate()
                .for_each(|(place, values)| _ = values.id_of(rules.words(&state, place)));
        }
        GivenUp { obstacle, states: self.states.len(), values: values.iter().map(ListSet::len).collect() }
    }
}

impl Move {
    const STOP: u32 = 1 << 31;

    pub fn new(to: Next, weight: u32) -> Self {
        let target = match to {
            Next::State(state) => state,
            Next::Stop(stop) => Self::STOP + stop,
        };
        Self { target, weight }
    }

    #[inline]
    pub fn to(self) -> Next {
        self.target.checked_sub(Self::STOP).map_or(Next::State(self.target), Next::Stop)
    }

    /// None for a stop.
    #[inline]
    pub fn state(self) -> Option<u32> {
        (self.target < Self::STOP).then_some(self.target)
    }
}

impl Weights {
    #[inline]
    pub fn place_of(&mut self, chance: Chance, gain: i64) -> u32 {
        let weight = Weight { chance, gain };
        let known = self.recent.into_iter().find(|&place| self.list.get(place as usize) == Some(&weight));
        known.unwrap_or_else(|| {
            self.recent = [self.find_or_add(weight), self.recent[0], self.recent[1]];
            self.recent[0]
        })
    }

    fn find_or_add(&mut self, weight: Weight) -> u32 {
        let key = (weight.chance.to_f64().to_bits(), weight.gain);
        // Chances that are too small for a float share a key.
        self.places.get(&key).copied().filter(|&place| self[place] == weight).unwrap_or_else(|| {
            self.places.insert(key, self.list.len() as u32);
            self.list.push(weight);
            self.list.len() as u32 - 1
        })
    }
}

impl Index<u32> for Weights {
    type Output = Weight;

    #[inline]
    fn index(&self, place: u32) -> &Weight {
        &self.list[place as usize]
    }
}
