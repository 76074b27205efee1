//! Builds the graph, a state at a time.

use super::rolls::Rolls;
use super::{Counters, Graph, Move, Next, Obstacle, Situation, Usage};
use crate::kinds::game::rules::{Referee, Rules, Stop};
use crate::language::tree::MAX_VALUE;
use crate::theory::{Budget, Chance};

const MOST_MOVES: usize = 100_000_000;
/// Of all the states together, which only large bags and many names come near.
const MOST_BYTES: usize = 500_000_000;
/// What it costs to look a state up, and to work out one part of an expression.
const LOOKUP_COST: usize = 25;
const PART_COST: usize = 2;

pub(in crate::kinds::game) struct Explorer<'a> {
    pub graph: Graph,
    rules: &'a Rules,
    most_states: u32,
    rolls: Rolls<'a>,
    referee: Referee,
    /// Of applying the rules once.
    cost: usize,
    /// The state in hand, and what a turn makes of it.
    before: Vec<i64>,
    after: Vec<i64>,
    moves: Vec<Move>,
}

impl<'a> Explorer<'a> {
    /// Its graph holds only the start.
    pub fn new(rules: &'a Rules, counters: Counters, most_states: u32) -> Self {
        let (states, stops, weights, situations, moves, spans) = Default::default();
        let usage = Usage::new(rules);
        let mut graph = Graph { states, stops, weights, situations, moves, counters, usage, spans, explored: 0 };
        graph.states.id_of(&rules.start);
        let (referee, before, after, moves) = Default::default();
        let cost = LOOKUP_COST + PART_COST * (rules.size_of_rules() + rules.start.len());
        Self { graph, rules, most_states, rolls: Rolls::new(rules), referee, cost, before, after, moves }
    }

    pub fn explore_all(&mut self, budget: &mut Budget) -> Result<(), Obstacle> {
        let mut state = 0;
        while state < self.graph.states.len() {
            self.explore(state, budget)?;
            state += 1;
        }
        Ok(())
    }

    /// Finds the moves of a state, unless they are known.
    pub fn explore(&mut self, state: u32, budget: &mut Budget) -> Result<(), Obstacle> {
        if self.graph.is_explored(state) {
            return Ok(());
        }
        self.before.clear();
        self.before.extend(self.graph.states.get(state));
        let (first, option) = (self.graph.situations.len() as u32, self.graph.moves.len());
        self.add_option(budget)?;
        let graph = &mut self.graph;
        let weight = graph.weights.place_of(Chance::ONE, 0);
        graph.situations.push(Situation { weight, options: option..option + 1 });

        graph.spans.resize(graph.states.len() as usize, 0..0);
        graph.spans[state as usize] = first..graph.situations.len() as u32;
        graph.explored += 1;
        Ok(())
    }

    /// Adds the move of each roll.
    fn add_option(&mut self, budget: &mut Budget) -> Result<(), Obstacle> {
        let outcomes = self.rolls.outcomes(&mut self.referee.evaluator, &self.before, budget)?;
        budget.spend(outcomes.rows.len() * self.cost)?;
        self.moves.clear();
        for (values, chance) in &outcomes.rows {
            self.referee.evaluator.set_bound(values.iter().map(Vec::as_slice));
            self.after.clone_from(&self.before);
            let (list, usage) = (self.rolls.rules_for(&outcomes), &mut self.graph.usage);
            usage.start_turn(&self.before);
            let ending = self.referee.apply(list, &mut self.after, |rule, state| usage.note(rule, state))?;
            let (to, gain) = self.next(ending)?;
            self.moves.push(Move::new(to, self.graph.weights.place_of(*chance, gain)));
        }
        let Graph { states, stops, moves, .. } = &mut self.graph;
        moves.push(self.moves.iter().copied());
        if states.len().max(stops.len() as u32) > self.most_states || states.bytes() > MOST_BYTES {
            return Err(Obstacle::TooManyStates);
        }
        if moves.item_count() > MOST_MOVES { Err(Obstacle::PastBudget) } else { Ok(()) }
    }

    /// Where the turn has led, and what the counters gained on the way to a state.
    fn next(&mut self, ending: Option<usize>) -> Result<(Next, i64), Obstacle> {
        let Self { graph, rules, referee, before, after, .. } = self;
        if let Some(ending) = ending {
            let stop = Stop { ending, score: referee.score(rules, after)? };
            return Ok((Next::Stop(graph.stops.place_of(&stop)), 0));
        }
        graph.usage.end_turn();
        let mut gain = 0;
        for &(place, factor) in &graph.counters.0 {
            let step = std::mem::replace(&mut after[place], before[place]) - before[place];
            let furthest = step.abs().saturating_mul(rules.max_turns.into()).saturating_add(before[place].abs());
            if furthest.saturating_mul(factor.abs().max(1)) > MAX_VALUE {
                return Err(Obstacle::CounterTooLarge);
            }
            gain += step * factor;
        }
        Ok((Next::State(graph.states.id_of(after)), gain))
    }
}
