//! What is counted of a game's plays: their scores, their endings and their turns.

use rustc_hash::FxHashMap;

use super::watch::Watch;
use crate::combinations::{Counted, ResultCounter};
use crate::game::rules::{Rules, Stop};
use crate::tally::{Rounds, Tally};

const SMALL_SCORES: i64 = 1 << 12;

pub(crate) struct Counter {
    score_count: usize,
    /// Of an only score, from 0 up. Most are such, and a hash costs more than the turn that led to it.
    small_scores: Vec<u64>,
    scores: ResultCounter,
    endings: Vec<u64>,
    turns: FxHashMap<u32, u64>,
    pub watch: Watch,
}

impl Counter {
    pub fn new(rules: &Rules) -> Self {
        let ((small_scores, endings, turns), score_count) = (Default::default(), rules.scores.len());
        Self {
            score_count,
            small_scores,
            scores: ResultCounter::new(&rules.are_real()),
            endings,
            turns,
            watch: Watch::new(rules),
        }
    }

    #[inline(always)]
    pub fn add_stop(&mut self, stop: &Stop, plays: u64) {
        self.add_end(stop.ending, &stop.finals, plays);
    }

    #[inline(always)]
    pub fn add_end(&mut self, ending: usize, finals: &[i64], plays: u64) {
        add_at(&mut self.endings, ending, plays);
        match finals[..self.score_count] {
            [] => {}
            [score @ 0..SMALL_SCORES] => add_at(&mut self.small_scores, score as usize, plays),
            ref scores => self.scores.add(scores, plays),
        }
    }

    /// One play has stopped in this turn, from 0, and the watch hasn't been told of it.
    #[inline(always)]
    pub fn add_last_turn(&mut self, turn: usize, stop: &Stop) {
        self.add_stop(stop, 1);
        if self.watch.is_on() {
            self.watch.add(turn, &stop.finals, 1);
            self.watch.keep(turn, &stop.finals, 1);
        }
    }

    /// So many plays finished in that turn.
    pub fn add_turns(&mut self, turns: u32, plays: u64) {
        if plays > 0 {
            *self.turns.entry(turns).or_default() += plays;
        }
    }

    /// Of any scores, the turns, the endings, and any visits.
    pub fn into_tally(mut self) -> Tally {
        occurring(self.small_scores).for_each(|(score, plays)| self.scores.add(&[score], plays));
        let (Counted { each, reals, joint }, (visits, by_turn)) = (self.scores.finish(), self.watch.finish());
        let turns = self.turns.iter().map(|(&turns, &plays)| (turns.into(), plays)).collect();
        let counts = [each, vec![turns, occurring(self.endings).collect()], visits].concat();
        Tally::Rounds(Rounds { plays: self.turns.values().sum(), counts, reals, joint, by_turn })
    }
}

#[inline(always)]
fn add_at(counts: &mut Vec<u64>, place: usize, plays: u64) {
    if counts.len() <= place {
        counts.resize(place + 1, 0);
    }
    counts[place] += plays;
}

fn occurring(counts: Vec<u64>) -> impl Iterator<Item = (i64, u64)> {
    (0..).zip(counts).filter(|&(_, plays)| plays > 0)
}
