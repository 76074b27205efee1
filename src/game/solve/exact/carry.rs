//! Moves the chance of each state along the chain, until the turns run out or nothing is left.

use std::mem;

use super::slips::stuck_state;
use super::spread::{Flow, Spread};
use super::watched::{Watched, Watcher};
use crate::budget::Budget;
use crate::combinations::Combination;
use crate::game::rules::Referee;
use crate::game::rules::Rules;
use crate::game::solve::chain::Chain;
use crate::game::solve::graph::Obstacle;
use crate::theory::Chance;
use crate::totals::{ByTotal, MAX_VALUE};

/// While it has cost less than this, even a chance that can't matter is followed to the last turn.
const CHEAP: u64 = 2_000_000;
/// Without `max_turns` there is no last turn, so it is followed this far.
const LONG: usize = 10_000;
/// Past so many operations or nodes, a node is given up once its own chance can't matter.
const PRUNE_AFTER_OPERATIONS: u64 = 600_000_000;
const MANY_NODES: usize = 500_000;
/// Such a chance, as a share of what is negligible for all nodes together.
const DROPPED_SHARE: f64 = 1e-8;
/// What a turn costs besides its moves.
const TURN_COST: usize = 8;

/// The chances of all that a play can come to.
pub(super) struct Carried {
    pub endings: Vec<Chance>,
    pub turns: ByTotal<Chance>,
    /// What plays can come to, each with a chance. The same may be listed twice.
    pub finals: Vec<(Combination, Chance)>,
    /// For each score, what it lacks on average, unless the chain has its true values.
    pub mean_gains: Vec<Option<f64>>,
    /// Of the plays that weren't followed to their end. With `max_turns`, they count as unfinished.
    pub left: Chance,
    /// How much of the scores, taken without their signs, comes of plays that reach the last tenth of the turns.
    pub late_share: f64,
}

pub(super) struct Carrier<'s, 'a> {
    rules: &'a Rules,
    pub chain: Chain<'s, 'a>,
    now: Spread,
    flows: [Flow; 2],
    /// A bit for each node whose moves the chain knows.
    expanded: Vec<u64>,
    stops: Vec<Chance>,
    /// The chance of ending in each turn so far.
    turns: Vec<Chance>,
    /// For each node, how many turns start there in a play, on average.
    visits: Vec<f64>,
    /// What the counters gained before the strategy last changed, which is where the visits count from.
    earlier_gain: f64,
    /// How many of the graph's states were known after a quarter of `max_turns`.
    pub early_states: u32,
    negligible: Chance,
    /// Nodes with less than this are given up.
    least: Chance,
    dropped: Chance,
    watcher: Watcher,
}

impl<'s, 'a> Carrier<'s, 'a> {
    pub fn new(rules: &'a Rules, chain: Chain<'s, 'a>) -> Self {
        let now = Spread::at_start();
        let (flows, stops, turns, visits, earlier_gain, least, dropped) = Default::default();
        let scores = rules.finals[..rules.scores.len()].iter();
        let widest = scores
            .map(|score| score.bounds.end().min(&MAX_VALUE) - score.bounds.start().max(&-MAX_VALUE))
            .max()
            .unwrap_or(0);
        let negligible = negligible(widest as f64);
        Self {
            rules,
            chain,
            now,
            flows,
            expanded: Vec::new(),
            stops,
            turns,
            visits,
            earlier_gain,
            early_states: 0,
            negligible,
            least,
            dropped,
            watcher: Watcher::new(rules),
        }
    }

    /// Follows the plays to `max_turns`.
    pub fn finish(&mut self, budget: &mut Budget) -> Result<Carried, Obstacle> {
        let (rules, max_turns) = (self.rules, self.rules.max_turns as usize);
        let (is_open, mut early_stops) = (!rules.sets_max_turns, None);
        while self.turns.len() < max_turns && !self.now.is_empty() {
            if self.turns.len() == max_turns - max_turns.div_ceil(10) {
                early_stops = Some(self.stops.clone());
            }
            let is_time_to_look = is_open && rules.choosing.is_none() && self.turns.len().is_power_of_two();
            if is_time_to_look
                && self.turns.len() >= 256
                && stuck_state(self.chain.source.graph(), true).is_some()
            {
                return Err(Obstacle::Endless);
            }
            if self.chain.changes_with((max_turns - self.turns.len()) as u32) {
                budget.spend(self.chain.nodes.len())?;
                self.earlier_gain = self.mean_gain();
                self.visits.clear();
                self.expanded.clear();
                self.chain.forget_moves();
            }
            if self.turns.len() <= max_turns / 4 {
                self.early_states = self.chain.source.graph().states.len();
            }
            if self.least.is_zero()
                && (budget.spent() > PRUNE_AFTER_OPERATIONS || self.chain.nodes.len() > MANY_NODES)
            {
                self.start_dropping();
            }
            // Adding up what is left costs as much as a turn.
            if self.turns.len().is_multiple_of(16)
                && (budget.spent() > CHEAP || is_open && self.turns.len() >= LONG)
                && self.now.total() < self.negligible
            {
                break;
            }
            match self.take_turn(budget) {
                Err(obstacle) if obstacle != Obstacle::STOPPED && self.now.total() < self.negligible => break,
                taken => taken?,
            }
        }

        let (going, mut turns) = (self.now.total(), self.turns.clone());
        if is_open && going >= self.negligible {
            return Err(Obstacle::TooLong(going.to_f64()));
        }
        let (mut endings, mut scores) = (vec![Chance::ZERO; rules.endings.len()], Vec::new());
        for (stop, &chance) in self.chain.stops.iter().zip(&self.stops) {
            endings[stop.ending] += chance;
            scores.extend(rules.has_score().then(|| (stop.finals.clone(), chance)));
        }
        // What is left has its own place, unless it can only come to the one ending.
        let is_settled = is_open && rules.unfinished() == 1;
        endings[rules.unfinished()] = if is_settled { Chance::ZERO } else { going + self.dropped };
        let is_at_limit = !is_open && turns.len() == max_turns;
        let left = if is_at_limit { self.dropped } else { going + self.dropped };
        if is_at_limit {
            turns[max_turns - 1] += going;
            let mut referee = Referee::default();
            for node in self.now.nodes_but(&[]) {
                let finals = self.chain.last_stop(node, rules, &mut referee)?.finals;
                scores.extend(rules.has_score().then(|| (finals, self.now.get(node))));
            }
        }
        let turns = (1..).zip(turns).filter(|(_, chance)| !chance.is_zero()).collect();
        let amount = rules.scores.iter().position(|score| score.outcome_type.is_amount());
        let size = |finals: &[i64], chance: Chance| {
            amount.map_or(0.0, |score| {
                rules.scores[score].outcome_type.value(finals[score]).abs() * chance.to_f64()
            })
        };
        let all: f64 = scores.iter().map(|(finals, chance)| size(finals, *chance)).sum();
        let early = early_stops.map_or(all, |early| {
            self.chain.stops.iter().zip(early).map(|(stop, chance)| size(&stop.finals, chance)).sum()
        });
        let late_share = if is_at_limit && !going.is_zero() && all > 0.0 { 1.0 - early / all } else { 0.0 };
        let mean_gains = (0..rules.scores.len())
            .map(|score| (!self.chain.tells(score)).then(|| self.mean_gain()))
            .collect();
        Ok(Carried { endings, turns, finals: scores, mean_gains, left, late_share })
    }

    /// As far as it has come. `left` is [`Carried::left`], if it has finished.
    pub fn watched(&self, left: Option<Chance>) -> Vec<Watched> {
        self.watcher.finish(&self.chain, self.rules, &self.stops, left)
    }

    fn mean_gain(&self) -> f64 {
        let gains = self.chain.nodes.iter().zip(&self.visits).map(|(node, visits)| node.mean_gain * visits);
        self.earlier_gain + gains.sum::<f64>()
    }

    /// For each of the graph's states, so far.
    pub fn visits(&self) -> Vec<f64> {
        let mut visits = vec![0.0; self.chain.source.graph().states.len() as usize];
        self.chain.nodes.iter().zip(&self.visits).for_each(|(node, own)| visits[node.state as usize] += own);
        visits
    }

    /// A complete graph knows how wide the scores really are, and so how little can be left out.
    fn start_dropping(&mut self) {
        let (rules, graph, mut referee) = (self.rules, self.chain.source.graph(), Referee::default());
        if graph.is_complete() && rules.has_score() {
            let unfinished =
                (0..graph.states.len()).flat_map(|state| referee.finals(rules, &graph.state(state)));
            let scores = graph.stops.iter().map(|stop| stop.finals.clone()).chain(unfinished).flatten();
            let gain = graph.weights.list.iter().map(|weight| weight.gain.abs()).max().unwrap_or(0);
            let furthest = scores.map(i64::abs).max().unwrap_or(0).min(MAX_VALUE) as f64
                + gain as f64 * f64::from(rules.max_turns);
            self.negligible = negligible(2.0 * furthest);
        }
        self.least = self.negligible * DROPPED_SHARE;
    }

    /// If it fails, the chances are still those of the turns that were taken.
    fn take_turn(&mut self, budget: &mut Budget) -> Result<(), Obstacle> {
        let Self { chain, now, flows, stops, visits, least, expanded, watcher, rules, .. } = self;
        expanded.resize(chain.nodes.len().div_ceil(64), 0);
        for node in Vec::from_iter(now.nodes_but(expanded).filter(|&node| now.get(node) >= *least)) {
            chain.expand(node, budget)?;
            expanded[node / 64] |= 1 << (node % 64);
        }
        visits.resize(chain.nodes.len(), 0.0);
        stops.resize(chain.stops.len(), Chance::ZERO);

        let (mut ended, mut operations) = (Chance::ZERO, TURN_COST + now.words());
        now.move_on(chain.moves(), *least, visits, flows);
        for flow in flows {
            for (stop, chance) in flow.stops.drain(..) {
                stops[stop as usize] += chance;
                ended += chance;
                watcher.note_stop(&chain.stops[stop as usize].finals, chance);
            }
            self.dropped += mem::take(&mut flow.dropped);
            operations += mem::take(&mut flow.moves);
        }
        if !rules.watched.is_empty() {
            watcher.note_turn(now, chain, rules);
        }
        self.turns.push(ended);
        Ok(budget.spend(operations)?)
    }
}

/// A chance that changes no digit of a row that is listed, nor of the variance of scores that are so wide.
fn negligible(widest: f64) -> Chance {
    Chance::new(1e-24_f64.min(1e-10 / (1.0 + widest * widest)))
}
