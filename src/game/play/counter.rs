//! What is counted of a game's plays: their scores, their endings and their turns.

use rustc_hash::FxHashMap;

use crate::game::rules::Stop;
use crate::tally::{Rounds, Tally};
use crate::totals::Counts;

const SMALL_SCORES: i64 = 1 << 12;

#[derive(Debug, Default)]
pub(crate) struct Counter {
    /// From 0 up. Most scores are such, and a hash costs more than the turn that led to it.
    small_scores: Vec<u64>,
    scores: FxHashMap<i64, u64>,
    endings: Vec<u64>,
    turns: FxHashMap<u32, u64>,
}

impl Counter {
    #[inline(always)]
    pub fn add_stop(&mut self, Stop { ending, score }: Stop, plays: u64) {
        add_at(&mut self.endings, ending, plays);
        match score.filter(|_| plays > 0) {
            None => {}
            Some(score @ 0..SMALL_SCORES) => add_at(&mut self.small_scores, score as usize, plays),
            // Far faster than `entry`, which isn't inlined.
            Some(score) => match self.scores.get_mut(&score) {
                Some(count) => *count += plays,
                None => _ = self.scores.insert(score, plays),
            },
        }
    }

    /// So many plays finished in that turn.
    pub fn add_turns(&mut self, turns: u32, plays: u64) {
        if plays > 0 {
            *self.turns.entry(turns).or_default() += plays;
        }
    }

    /// Of the scores if there are any, the turns, and the endings.
    pub fn into_tally(self) -> Tally {
        let scores = Counts::from_iter(occurring(self.small_scores).chain(self.scores));
        let endings = occurring(self.endings).collect();
        let turns = self.turns.iter().map(|(&turns, &plays)| (turns.into(), plays)).collect();
        let counts = scores.span().map(|_| scores).into_iter().chain([turns, endings]).collect();
        Tally::Rounds(Rounds { plays: self.turns.values().sum(), counts })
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
