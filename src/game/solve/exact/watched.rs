//! The theory of the states that a game watches: where turns end, and the mean after each.

use serde::{Deserialize, Serialize};

use super::spread::Spread;
use crate::game::rules::{Rules, WATCHED_TURNS};
use crate::game::solve::chain::Chain;
use crate::language::Evaluator;
use crate::theory::{Chance, Distribution};

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub(crate) struct Watched {
    /// The mean turns that end at each value, over the mean of all turns.
    pub visits: Option<Distribution>,
    /// After each of the first turns, as far as they were followed.
    pub means: Vec<f64>,
}

#[derive(Default)]
pub(super) struct Watcher {
    /// A row for each node.
    values: Vec<i64>,
    /// For each node, how many turns end there in a play, on average.
    visits: Vec<f64>,
    /// For each watched state, what the plays that have stopped add to its mean.
    of_stopped: Vec<f64>,
    /// A row for each turn.
    means: Vec<f64>,
}

impl Watcher {
    pub fn new(rules: &Rules) -> Self {
        Self { of_stopped: vec![0.0; rules.watched.len()], ..Self::default() }
    }

    pub fn note_stop(&mut self, finals: &[i64], chance: Chance) {
        let watched = &finals[finals.len() - self.of_stopped.len()..];
        self.of_stopped
            .iter_mut()
            .zip(watched)
            .for_each(|(sum, &value)| *sum += value as f64 * chance.to_f64());
    }

    /// `now` is where the plays are that go on.
    pub fn note_turn(&mut self, now: &Spread, chain: &Chain, rules: &Rules) {
        let (width, mut evaluator) = (rules.watched.len(), Evaluator::default());
        for node in self.visits.len()..chain.nodes.len() {
            self.values.extend(chain.watched(node, rules, &mut evaluator));
        }
        self.visits.resize(chain.nodes.len(), 0.0);
        let mut means = self.of_stopped.clone();
        for node in now.nodes_but(&[]) {
            let chance = now.get(node).to_f64();
            self.visits[node] += chance;
            means
                .iter_mut()
                .zip(&self.values[width * node..])
                .for_each(|(mean, &value)| *mean += value as f64 * chance);
        }
        if self.means.len() < width * WATCHED_TURNS {
            self.means.extend(means);
        }
    }

    /// `left` is the chance of the plays that weren't followed, where the others were followed to their end.
    pub fn finish(
        &self,
        chain: &Chain,
        rules: &Rules,
        stops: &[Chance],
        left: Option<Chance>,
    ) -> Vec<Watched> {
        let width = rules.watched.len();
        let of_state = |(own, index): (usize, usize)| {
            if !chain.tells(index) {
                return Watched::default();
            }
            let mut means = Vec::from_iter(self.means.iter().copied().skip(own).step_by(width));
            let Some(left) = left else { return Watched { visits: None, means } };
            means.resize(WATCHED_TURNS, means.last().copied().unwrap_or_default());
            let going = self
                .values
                .chunks(width)
                .zip(&self.visits)
                .map(|(values, &visits)| (values[own], Chance::new(visits)));
            let stopped = chain.stops.iter().zip(stops).map(|(stop, &chance)| (stop.finals[index], chance));
            let mut visits = Distribution::from_ways(going.chain(stopped).collect());
            visits.listed = visits.all_but_tails();
            if !left.is_zero() || rules.has_endless_rolls() {
                visits.open_faint_tails();
            }
            Watched { visits: Some(visits), means }
        };
        (0..width).zip(rules.scores.len()..).map(of_state).collect()
    }
}
