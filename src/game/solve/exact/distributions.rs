//! The chances of a game's endings, turns and scores.

use serde::{Deserialize, Serialize};

use super::carry::Carried;
use crate::combinations::Joint;
use crate::game::rules::Rules;
use crate::theory::{Chance, Distribution, JointDistribution, LEAST_TOLD};
use crate::totals::ByTotal;

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Exact {
    /// By their places in [`Rules::endings`].
    pub endings: Distribution,
    /// The chance of the plays that weren't followed to their end, which is too small to matter.
    pub left: Chance,
    pub mean_turns: f64,
    pub mean_scores: Vec<f64>,
    pub turns: Option<Distribution>,
    pub scores: Vec<Option<Distribution>>,
    /// Of several scores.
    pub joint: Option<JointDistribution>,
    /// As [`Carried::late_share`].
    pub late_share: f64,
}

impl Exact {
    pub(super) fn new(
        rules: &Rules,
        Carried { endings, turns, finals, mean_gains, left, late_share }: Carried,
    ) -> Self {
        let mut turns = Distribution::from_ways(turns);
        turns.listed = 1..=*turns.all_but_tails().end();
        // Such a game could go on for ever but for `max_turns`, and so could its scores.
        let is_endless = rules.has_end() && !endings[rules.unfinished()].is_zero() || !left.is_zero();
        let of_score = |(score, gain): (usize, &Option<f64>)| {
            let mut own =
                Distribution::from_ways(finals.iter().map(|(all, chance)| (all[score], *chance)).collect());
            if rules.scores[score].outcome_type.is_real() {
                let own = own.into_real();
                return (own.mean, gain.is_none().then_some(own));
            }
            own.keeps_loose_ranges = false;
            if is_endless {
                own.listed = own.all_but_tails();
            }
            (own.mean + gain.unwrap_or(0.0), gain.is_none().then_some(own))
        };
        let (mean_scores, mut scores): (Vec<_>, Vec<_>) = mean_gains.iter().enumerate().map(of_score).unzip();
        if !left.is_zero() {
            scores.iter_mut().flatten().chain([&mut turns]).for_each(Distribution::open_faint_tails);
        }
        let joint =
            (scores.len() > 1 && !rules.are_real().contains(&true) && scores.iter().all(Option::is_some))
                .then(|| {
                    let mut ways = Joint::<Chance>::new();
                    finals.iter().for_each(|(all, chance)| {
                        *ways.entry(all[..scores.len()].into()).or_default() += *chance
                    });
                    JointDistribution::from_ways(ways, is_endless || rules.has_endless_rolls())
                });
        let (endings, joint) = (Self::endings(endings), joint.flatten());
        Self {
            endings,
            left,
            late_share,
            mean_turns: turns.mean,
            mean_scores,
            turns: Some(turns),
            scores,
            joint,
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
        self.turns
            .iter_mut()
            .chain(self.scores.iter_mut().flatten())
            .for_each(Distribution::open_faint_tails);
    }

    pub(super) fn endings(chances: Vec<Chance>) -> Distribution {
        Distribution::from_ways(ByTotal::consecutive(0, chances))
    }
}
