//! The graph as it is played, where only chance decides. It grows as far as it is asked about, as a game
//! may have no end of states that are all but never reached.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::graph::{Counters, Explorer, Graph, Move, Next, Obstacle, Weight, Weights};
use crate::budget::Budget;
use crate::game::rules::Referee;
use crate::game::rules::{Breakdown, Rules, Stop, Stops};
use crate::game::solve::strategy::Strategy;
use crate::language::Evaluator;
use crate::language::tree::Operator;
use crate::theory::Chance;

/// Of a game with no choice.
const MOST_STATES: u32 = 2_000_000;
const MOST_NODES: usize = 5_000_000;
const MOST_MOVES: usize = 50_000_000;
/// What it costs to make one move.
const MOVE_COST: usize = 8;

/// Where a chain gets its graph from.
pub(crate) enum Source<'a> {
    Growing(Box<Explorer<'a>>),
    /// With the place of the stage in hand.
    Solved(&'a Strategy, usize),
}

impl<'a> Source<'a> {
    pub fn new(rules: &'a Rules, counters: Counters) -> Self {
        Self::Growing(Box::new(Explorer::new(rules, counters, MOST_STATES)))
    }

    pub fn graph(&self) -> &Graph {
        match self {
            Self::Growing(explorer) => &explorer.graph,
            Self::Solved(strategy, _) => &strategy.graph,
        }
    }

    /// The option that is taken in a situation, from 0.
    pub fn pick(&self, situation: usize) -> u16 {
        if let Self::Solved(strategy, stage) = self { strategy.stages[*stage].picks[situation] } else { 0 }
    }

    pub fn complete(&mut self, budget: &mut Budget) -> Result<(), Obstacle> {
        if let Self::Growing(explorer) = self { explorer.explore_all(budget) } else { Ok(()) }
    }

    /// Each move that a play can make from a state, with its whole chance.
    fn moves(
        &mut self,
        state: u32,
        budget: &mut Budget,
    ) -> Result<impl Iterator<Item = (Next, Weight)> + use<'_, 'a>, Obstacle> {
        if let Self::Growing(explorer) = self {
            explorer.explore(state, budget)?;
        }
        let (source, graph) = (&*self, self.graph());
        Ok(graph.situations_of(state).flat_map(move |place| {
            let situation = &graph.situations[place];
            graph.moves_of(place, source.pick(place)).iter().map(move |one| {
                let Weight { chance, gain } = graph.weights[one.weight];
                (one.to(), Weight { chance: graph.weights[situation.weight].chance * chance, gain })
            })
        }))
    }
}

/// What a chain tells apart.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Detail {
    /// Only the graph's states. Its scores lack what the counters gained before the last turn.
    States,
    /// Also what the counters have gained.
    Scores,
    /// Also rolls that lead to the same place.
    Rolls,
}

pub(crate) struct Chain<'s, 'a> {
    pub source: &'s mut Source<'a>,
    detail: Detail,
    /// Moves lead to these, and not to the graph's states. The start is the first.
    pub nodes: Vec<Node>,
    pub stops: Stops,
    weights: Weights,
    /// The same as floats.
    factors: Vec<f64>,
    moves: Vec<Move>,
    /// Each node's stretch of them.
    spans: Vec<Range<u32>>,
    /// The node of each state with no gain, which saves most games a hash for each move.
    without_gain: Vec<Option<u32>>,
    with_gain: FxHashMap<(u32, i64), u32>,
}

pub(crate) struct Node {
    pub state: u32,
    /// So far in the play.
    gain: i64,
    /// Of the next turn, where the chain leaves gains out.
    pub mean_gain: f64,
}

/// The moves of a chain's nodes, as threads can share them.
#[derive(Clone, Copy)]
pub(crate) struct Moves<'c> {
    all: &'c [Move],
    spans: &'c [Range<u32>],
    weights: &'c [Weight],
    factors: &'c [f64],
}

impl<'c> Moves<'c> {
    pub fn nodes(self) -> usize {
        self.spans.len()
    }

    /// Empty until the node has been expanded.
    #[inline]
    pub fn of(self, node: usize) -> &'c [Move] {
        &self.all[self.spans[node].start as usize..self.spans[node].end as usize]
    }

    #[inline]
    pub fn chance(self, one: &Move) -> Chance {
        self.weights[one.weight as usize].chance
    }

    /// The same as a float.
    #[inline]
    pub fn factor(self, one: &Move) -> f64 {
        self.factors[one.weight as usize]
    }
}

impl<'s, 'a> Chain<'s, 'a> {
    pub fn new(source: &'s mut Source<'a>, detail: Detail) -> Self {
        let (nodes, stops, weights, factors, moves, spans, without_gain, with_gain) = Default::default();
        let mut chain =
            Self { source, detail, nodes, stops, weights, factors, moves, spans, without_gain, with_gain };
        chain.node_of(0, 0);
        chain
    }

    /// Says whether the strategy plays otherwise from this turn on, so that the moves are out of date.
    pub fn changes_with(&mut self, turns_left: u32) -> bool {
        let Source::Solved(strategy, stage) = self.source else { return false };
        std::mem::replace(stage, strategy.place_of_stage(turns_left)) != *stage
    }

    pub fn forget_moves(&mut self) {
        self.moves.clear();
        self.spans.fill(0..0);
        self.nodes.iter_mut().for_each(|node| node.mean_gain = 0.0);
    }

    pub fn moves(&self) -> Moves<'_> {
        Moves { all: &self.moves, spans: &self.spans, weights: &self.weights.list, factors: &self.factors }
    }

    pub fn expand(&mut self, node: usize, budget: &mut Budget) -> Result<(), Obstacle> {
        let Node { state, gain: so_far, .. } = self.nodes[node];
        let mut moves = Vec::from_iter(self.source.moves(state, budget)?);
        budget.spend(MOVE_COST * moves.len())?;
        for (to, Weight { chance, gain }) in &mut moves {
            if self.detail == Detail::States {
                self.nodes[node].mean_gain += chance.to_f64() * std::mem::take(gain) as f64;
            }
            *to = match *to {
                Next::State(state) => Next::State(self.node_of(state, so_far + *gain)),
                Next::Stop(stop) => {
                    let stop = self.with_gain(self.source.graph().stops[stop as usize].clone(), so_far)?;
                    Next::Stop(self.stops.insert_full(stop).0 as u32)
                }
            };
        }
        let merges = self.detail != Detail::Rolls;
        if merges {
            moves.sort_by_key(|&(to, _)| to);
        }
        let first = self.moves.len() as u32;
        for same in moves.chunk_by(|a, b| merges && a.0 == b.0) {
            let chance: Chance = same.iter().map(|(_, weight)| weight.chance).sum();
            self.moves.push(Move::new(same[0].0, self.weights.place_of(chance, 0)));
        }
        self.factors.extend(self.weights.list[self.factors.len()..].iter().map(|one| one.chance.to_f64()));
        self.spans[node] = first..self.moves.len() as u32;
        let fits = self.nodes.len().max(self.stops.len()) <= MOST_NODES && self.moves.len() <= MOST_MOVES;
        // A chain of states is no larger than its graph, which has limits of its own.
        if fits || self.detail == Detail::States { Ok(()) } else { Err(Obstacle::TooManyStates) }
    }

    /// Of a play whose turns run out at this node.
    pub fn last_stop(&self, node: usize, rules: &Rules, referee: &mut Referee) -> Result<Stop, Breakdown> {
        let Node { state, gain, .. } = self.nodes[node];
        let finals = referee.finals(rules, &self.source.graph().state(state))?;
        self.with_gain(Stop { ending: rules.unfinished(), finals }, gain)
    }

    /// What each watched part of the state is at this node.
    pub fn watched(
        &self,
        node: usize,
        rules: &Rules,
        evaluator: &mut Evaluator,
    ) -> impl Iterator<Item = i64> {
        let (Node { state, gain, .. }, graph) = (&self.nodes[node], self.source.graph());
        let values = (rules.scores.len()..).zip(rules.watched_in(&graph.state(*state), evaluator));
        values.map(move |(index, value)| value + gain * i64::from(graph.counters.add_to(index)))
    }

    /// Whether it has the true value of this one of [`Rules::finals`].
    pub fn tells(&self, index: usize) -> bool {
        self.detail != Detail::States || !self.source.graph().counters.add_to(index)
    }

    fn with_gain(&self, mut stop: Stop, gain: i64) -> Result<Stop, Breakdown> {
        let counters = &self.source.graph().counters;
        for (_, value) in stop.finals.iter_mut().enumerate().filter(|&(index, _)| counters.add_to(index)) {
            *value = Operator::Add.apply(*value, gain).map_err(Breakdown::Score)?;
        }
        Ok(stop)
    }

    fn node_of(&mut self, state: u32, gain: i64) -> u32 {
        let add = || {
            self.nodes.push(Node { state, gain, mean_gain: 0.0 });
            self.spans.push(0..0);
            self.nodes.len() as u32 - 1
        };
        if gain != 0 {
            return *self.with_gain.entry((state, gain)).or_insert_with(add);
        }
        if self.without_gain.len() <= state as usize {
            self.without_gain.resize(state as usize + 1, None);
        }
        *self.without_gain[state as usize].get_or_insert_with(add)
    }
}

/// The whole chain as a table, for a game whose rolls don't depend on its state.
#[derive(Clone)]
pub(crate) struct Transitions {
    pub width: usize,
    /// A row for each state, the start first, with a column for each outcome of the roll in ascending order.
    pub moves: Vec<Next>,
    pub stops: Vec<Stop>,
    /// For each state, the place of the stop of a play whose turns run out there.
    pub last_stops: Vec<u32>,
}

impl Transitions {
    /// None where it would be too large, or a play could break down.
    pub fn of(rules: &Rules, most_moves: usize, budget: &mut Budget) -> Option<Self> {
        let mut source = Source::new(rules, Counters::of(rules));
        let (mut chain, mut expanded) = (Chain::new(&mut source, Detail::Rolls), 0);
        for _ in 0..rules.max_turns {
            if expanded == chain.nodes.len() {
                break;
            }
            for node in std::mem::replace(&mut expanded, chain.nodes.len())..expanded {
                chain.expand(node, budget).ok()?;
                if chain.nodes.len() * chain.moves().of(0).len() > most_moves {
                    return None;
                }
            }
        }
        let (width, mut referee) = (chain.moves().of(0).len(), Referee::default());
        let mut moves = Vec::from_iter(chain.moves.iter().map(|one| one.to()));
        // No play takes a turn from the states that only the last one reaches.
        moves.resize(chain.nodes.len() * width, Next::State(0));
        let last_stops = (0..chain.nodes.len()).map(|node| {
            let stop = chain.last_stop(node, rules, &mut referee).ok()?;
            Some(chain.stops.insert_full(stop).0 as u32)
        });
        let last_stops = last_stops.collect::<Option<_>>()?;
        Some(Self { width, moves, stops: chain.stops.into_iter().collect(), last_stops })
    }
}
