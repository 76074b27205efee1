//! The chances of a game's endings, turns and scores.

use serde::{Deserialize, Serialize};

use super::carry::Carried;
use crate::game::rules::Rules;
use crate::game::solve::chain::Detail;
use crate::theory::{Chance, Distribution, LEAST_TOLD};
use crate::totals::ByTotal;

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Exact {
    /// By their places in [`Rules::endings`].
    pub endings: Distribution,
    /// The chance of the plays that weren't followed to their end, which is too small to matter.
    pub left: Chance,
    pub mean_turns: f64,
    /// That of the turns, where the game has no `score`.
    pub mean_score: f64,
    pub turns: Option<Distribution>,
    /// None too where the game has no `score`.
    pub scores: Option<Distribution>,
    /// As [`Carried::late_share`].
    pub late_share: f64,
}

impl Exact {
    pub(super) fn new(
        rules: &Rules,
        Carried { endings, turns, scores, mean_gain, left, late_share }: Carried,
        detail: Detail,
    ) -> Self {
        let mut turns = Distribution::from_ways(turns);
        turns.listed = 1..=*turns.all_but_tails().end();
        let mut scores = rules.score.is_some().then(|| Distribution::from_ways(scores));
        if let Some(scores) = &mut scores {
            scores.keeps_loose_ranges = false;
            // Such a game could go on for ever but for `max_turns`, and so could its scores.
            let is_endless = rules.has_end() && !endings[rules.unfinished()].is_zero();
            if is_endless || !left.is_zero() {
                scores.listed = scores.all_but_tails();
            }
        }
        if !left.is_zero() {
            scores.iter_mut().chain([&mut turns]).for_each(Distribution::open_faint_tails);
        }
        Self {
            endings: Self::endings(endings),
            left,
            late_share,
            mean_turns: turns.mean,
            mean_score: scores.as_ref().unwrap_or(&turns).mean + mean_gain,
            turns: Some(turns),
            scores: scores.filter(|_| detail == Detail::Scores),
        }
    }

    /// Those that weren't followed may lead to any rule's ending, and further along a tail.
    pub(super) fn allow_for_explosions(&mut self, rules: &Rules) {
        let least = Chance::new(LEAST_TOLD);
        let told = |(ending, &chance): (usize, &Chance)| match chance < least && ending != rules.unfinished()
        {
            true => Chance::less_than(least),
            false => chance,
        };
        self.endings = Self::endings(self.endings.chances().iter().enumerate().map(told).collect());
        self.turns.iter_mut().chain(&mut self.scores).for_each(Distribution::open_faint_tails);
    }

    pub(super) fn endings(chances: Vec<Chance>) -> Distribution {
        Distribution::from_ways(ByTotal::consecutive(0, chances))
    }
}
