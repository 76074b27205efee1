//! Builds the graph, a state at a time.

use super::rolls::{Outcomes, Rolls};
use super::{Counters, Graph, ListSet, Move, Next, Obstacle, Situation, Usage, scout};
use crate::budget::{self, Budget, Halt};
use crate::game::rules::Referee;
use crate::game::rules::{Breakdown, Rule, Rules};
use crate::language::tree::{Choice, MAX_VALUE};
use crate::language::{Evaluator, MAX_OPTIONS};
use crate::theory::{Cases, Chance};

const MOST_MOVES: usize = 100_000_000;
/// Of all the states together, which only large bags and many names come near.
const MOST_BYTES: usize = 500_000_000;
/// What it costs to look a state up, and to work out one part of an expression.
const LOOKUP_COST: usize = 25;
const PART_COST: usize = 2;
/// Smaller graphs aren't worth a scout.
const SCOUT_AFTER: u64 = 20_000_000;

pub(crate) struct Explorer<'a> {
    pub graph: Graph,
    rules: &'a Rules,
    most_states: u32,
    /// All the operations that it will ever get, where it is to give up once a scout shows those to be too few.
    pub all_operations: Option<u64>,
    spent: u64,
    is_hopeless: bool,
    rolls: Rolls<'a>,
    /// The ways for the dice after the choice to fall.
    later_dice: Cases,
    /// Whether dice explode without limit. Most of their rolls then lead to the same few places.
    has_many_rolls: bool,
    referee: Referee,
    /// Of applying the rules once.
    cost: usize,
    /// The state in hand, and what a turn makes of it.
    before: Vec<i64>,
    after: Vec<i64>,
    /// Of the option in hand, each with what the counters gain.
    moves: Vec<(Next, i64, Chance)>,
}

impl<'a> Explorer<'a> {
    /// Its graph holds only the start.
    pub fn new(rules: &'a Rules, counters: Counters, most_states: u32) -> Self {
        let (states, stops, weights, situations, seen, moves, spans) = Default::default();
        let usage = Usage::new(rules);
        let mut graph = Graph {
            states,
            stops,
            are_real: rules.are_real(),
            weights,
            situations,
            seen,
            moves,
            counters,
            usage,
            spans,
            explored: 0,
        };
        graph.states.id_of(&rules.start);
        let (referee, before, after, moves) = Default::default();
        let later_dice = Cases::new(rules.parts_of_roll(), rules.needs_order());
        let in_bags: usize = rules.bags.iter().map(|&bag| 1 + rules.words(&rules.start, bag).len() / 2).sum();
        let cost = LOOKUP_COST + PART_COST * (rules.size_of_rules() + rules.names.len() + in_bags);
        Self {
            graph,
            rules,
            most_states,
            all_operations: None,
            spent: 0,
            is_hopeless: false,
            rolls: Rolls::new(rules),
            later_dice,
            has_many_rolls: rules.has_endless_rolls(),
            referee,
            cost,
            before,
            after,
            moves,
        }
    }

    pub fn explore_all(&mut self, budget: &mut Budget) -> Result<(), Obstacle> {
        let mut state = 0;
        while state < self.graph.states.len() {
            self.explore(state, budget)?;
            state += 1;
        }
        Ok(())
    }

    /// Only the states in which one of the first so many `turns` can start. Gives how many it has after each turn.
    pub fn explore_within(&mut self, turns: u32, budget: &mut Budget) -> Result<Vec<u32>, Obstacle> {
        let mut within = Vec::new();
        while within.len() < turns as usize && !self.graph.is_complete() {
            let states = self.graph.explored..self.graph.states.len();
            within.push(states.end);
            states.into_iter().try_for_each(|state| self.explore(state, budget))?;
        }
        Ok(within)
    }

    /// Finds the moves of a state, unless they are known.
    pub fn explore(&mut self, state: u32, budget: &mut Budget) -> Result<(), Obstacle> {
        if self.graph.is_explored(state) {
            return Ok(());
        }
        if let Some(operations) = self.all_operations.take_if(|_| self.spent > SCOUT_AFTER) {
            let (Self { rolls, graph, rules, cost, most_states, .. }, mut seen) =
                (&mut *self, ListSet::default());
            let price = |state: &[i64]| {
                let outcomes = rolls.outcomes(
                    &mut Evaluator::default(),
                    state,
                    &mut seen,
                    &mut Budget::new(SCOUT_AFTER),
                );
                (outcomes.map_or(1, |outcomes| outcomes.rows.len()) * *cost) as u64
            };
            self.is_hopeless =
                scout::finds_too_many((*most_states, operations), price, rules, graph).map_err(Halt::from)?;
        }
        if self.is_hopeless {
            return Err(Obstacle::TooManyStates);
        }
        let spent_before = budget.spent();
        self.moves.clear();
        self.before.clear();
        self.before.extend(self.graph.states.get(state));
        let (first, first_move) = (self.graph.situations.len() as u32, self.graph.moves.item_count() as u32);
        let rules = self.rules;
        let outcomes =
            self.rolls.outcomes(&mut self.referee.evaluator, &self.before, &mut self.graph.seen, budget)?;
        match &rules.choosing {
            Some(choosing) => self.add_situations(state, &choosing.choice, &outcomes, budget)?,
            None => {
                budget.spend(outcomes.rows.len() * self.cost)?;
                for (values, chance) in &outcomes.rows {
                    self.referee.evaluator.set_bound(values.iter().map(Vec::as_slice));
                    self.add_move(outcomes.rules.as_deref().unwrap_or(&rules.list), *chance)?;
                }
                if self.has_many_rolls {
                    self.merge_moves();
                }
                self.end_option()?;
                self.add_situation(Chance::ONE, 0, 1);
            }
        }
        self.spent += budget.spent() - spent_before;
        // The budget takes every bag for a pack of cards, but whoever waits is told what it took.
        if self.referee.evaluator.work > 1 << 16 {
            budget::report(std::mem::take(&mut self.referee.evaluator.work)).map_err(Halt::from)?;
        }
        let graph = &mut self.graph;
        graph.spans.resize(graph.states.len() as usize, [0..0, 0..0]);
        graph.spans[state as usize] =
            [first..graph.situations.len() as u32, first_move..graph.moves.item_count() as u32];
        graph.explored += 1;
        Ok(())
    }

    fn add_situations(
        &mut self,
        state: u32,
        choice: &Choice,
        outcomes: &Outcomes,
        budget: &mut Budget,
    ) -> Result<(), Obstacle> {
        let (rules, mut later_dice) = (self.rules, std::mem::take(&mut self.later_dice));
        for ((values, chance), &seen) in outcomes.rows.iter().zip(&outcomes.seen) {
            let Referee { evaluator, options, .. } = &mut self.referee;
            evaluator.set_bound(values.iter().map(Vec::as_slice));
            options.list(choice, evaluator, &self.before).map_err(Breakdown::Roll)?;
            let count = match options.count() {
                0 => return Err(Obstacle::NoOption(self.graph.snapshot(rules, state, Some(seen)))),
                count @ 1..=MAX_OPTIONS => count,
                _ => return Err(Obstacle::TooManyOptions(self.graph.snapshot(rules, state, Some(seen)))),
            };
            for option in 0..count {
                let choose = |explorer: &mut Self| {
                    let Referee { evaluator, options, .. } = &mut explorer.referee;
                    evaluator.keep_bound(choice.binding);
                    evaluator.push_bound(options.get(option));
                };
                if choice.binding + 1 == rules.roll.len() {
                    budget.spend(self.cost)?;
                    choose(self);
                    self.add_move(&rules.list, Chance::ONE)?;
                    self.end_option()?;
                    continue;
                }
                let roll = |explorer: &mut Self, cases: &mut Cases| {
                    choose(explorer);
                    explorer
                        .referee
                        .evaluator
                        .bind_rest(&rules.roll, cases, &explorer.before)
                        .map_err(Breakdown::Roll)
                };
                later_dice.for_each((self, budget), roll, |explorer, rolled, chance, budget| {
                    budget.spend(explorer.cost)?;
                    rolled.map_err(Obstacle::from).and_then(|()| explorer.add_move(&rules.list, chance))
                })?;
                self.merge_moves();
                self.end_option()?;
            }
            self.add_situation(*chance, seen, count as u32);
        }
        self.later_dice = later_dice;
        Ok(())
    }

    /// Leaves one move to each target with each gain.
    fn merge_moves(&mut self) {
        let merge = |next: &mut (Next, i64, Chance), same: &mut (Next, i64, Chance)| {
            ((next.0, next.1) == (same.0, same.1)).then(|| same.2 += next.2).is_some()
        };
        self.moves.dedup_by(merge);
        self.moves.sort_by_key(|&(to, gain, _)| (to, gain));
        self.moves.dedup_by(merge);
    }

    /// Of the last so many options.
    fn add_situation(&mut self, chance: Chance, seen: u32, options: u32) {
        let Graph { situations, weights, moves, .. } = &mut self.graph;
        situations.push(Situation {
            weight: weights.place_of(chance, 0),
            seen,
            options: moves.len() - options..moves.len(),
        });
    }

    /// That of the roll which the referee holds.
    fn add_move(&mut self, list: &[Rule], chance: Chance) -> Result<(), Obstacle> {
        self.after.clone_from(&self.before);
        let usage = &mut self.graph.usage;
        usage.start_turn(&self.before);
        let ending = self
            .referee
            .apply(list, &self.rules.bags, &mut self.after, |rule, state| usage.note(rule, state))?;
        self.next(ending).map(|(to, gain)| self.moves.push((to, gain, chance)))
    }

    fn end_option(&mut self) -> Result<(), Obstacle> {
        let Graph { states, stops, weights, moves, .. } = &mut self.graph;
        moves.push(
            self.moves.drain(..).map(|(to, gain, chance)| Move::new(to, weights.place_of(chance, gain))),
        );
        if states.len().max(stops.len() as u32) > self.most_states || states.bytes() > MOST_BYTES {
            return Err(Obstacle::TooManyStates);
        }
        if moves.item_count() > MOST_MOVES { Err(Obstacle::PAST_BUDGET) } else { Ok(()) }
    }

    /// Where the turn has led, and what the counters gained on the way to a state.
    fn next(&mut self, ending: Option<usize>) -> Result<(Next, i64), Obstacle> {
        let Self { graph, rules, referee, before, after, .. } = self;
        if let Some(ending) = ending {
            let stop = referee.stop(rules, ending, after)?;
            return Ok((Next::Stop(graph.stops.insert_full(stop).0 as u32), 0));
        }
        graph.usage.end_turn();
        let mut gain = 0;
        for &(place, factor) in &graph.counters.places {
            let step = std::mem::replace(&mut after[place], before[place]) - before[place];
            let furthest =
                step.abs().saturating_mul(rules.max_turns.into()).saturating_add(before[place].abs());
            if furthest.saturating_mul(factor.abs().max(1)) > MAX_VALUE {
                return Err(Obstacle::CounterTooLarge);
            }
            gain += step * factor;
        }
        Ok((Next::State(graph.states.id_of(after)), gain))
    }
}
