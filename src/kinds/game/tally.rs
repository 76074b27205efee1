//! What is counted of a game's plays: their scores, their endings and their turns.

use rustc_hash::FxHashMap;

use super::rules::{Rules, Stop};
use crate::language::tree::MAX_VALUE;
use crate::tally::{Counted, Rounds, Tally};
use crate::totals::Counts;

#[derive(Debug, Default)]
pub(super) struct Counter {
    scores: FxHashMap<i64, u64>,
    endings: Vec<u64>,
    turns: FxHashMap<u32, u64>,
}

impl Counter {
    #[inline(always)]
    pub fn add_stop(&mut self, Stop { ending, score }: Stop, plays: u64) {
        if self.endings.len() <= ending {
            self.endings.resize(ending + 1, 0);
        }
        self.endings[ending] += plays;
        let Some(score) = score.filter(|_| plays > 0) else { return };
        // Far faster than `entry`, which isn't inlined.
        match self.scores.get_mut(&score) {
            Some(count) => *count += plays,
            None => _ = self.scores.insert(score, plays),
        }
    }

    /// So many plays finished in that turn.
    pub fn add_turns(&mut self, turns: u32, plays: u64) {
        if plays > 0 {
            *self.turns.entry(turns).or_default() += plays;
        }
    }

    /// The histogram comes first. Without a `score`, that is of the turns.
    pub fn into_tally(self) -> Tally {
        let scores = Counts::from_iter(self.scores);
        let endings = (0..).zip(self.endings).filter(|&(_, plays)| plays > 0).collect();
        let turns = self.turns.iter().map(|(&turns, &plays)| (turns.into(), plays)).collect();
        let counts = scores.span().map(|_| scores).into_iter().chain([turns, endings]).collect();
        Tally::Rounds(Rounds { plays: self.turns.values().sum(), counts })
    }
}

/// In the order of [`Counter::into_tally`].
pub(super) fn counted(rules: &Rules) -> Vec<Counted> {
    let scores = rules.score.is_some().then_some(("scores", -MAX_VALUE..=MAX_VALUE));
    let all = scores
        .into_iter()
        .chain([("turns", 1..=rules.max_turns.into()), ("endings", 0..=rules.unfinished() as i64)]);
    all.map(|(key, bounds)| Counted { key, bounds, stores_every_count: false, may_skip: false }).collect()
}

pub(super) fn turns(tally: &Tally) -> &Counts {
    &tally.all_counts()[tally.all_counts().len() - 2]
}

/// By their places in [`Rules::endings`].
pub(super) fn endings(tally: &Tally) -> &Counts {
    &tally.all_counts()[tally.all_counts().len() - 1]
}
