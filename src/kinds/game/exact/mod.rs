//! A game's exact theory, and the warnings that it brings to light.
//!
//! The chance of each state is carried forward a turn at a time. Where that is too much, it is done without
//! the counters, which gives only the mean of the score. Where that is too, only the `means` are solved for.

mod carry;
mod means;
mod warnings;

use carry::{Carried, Carrier};

use super::allowance::Allowance;
use super::graph::{Chain, Counters, Detail, Obstacle, Source};
use super::plain::Playable;
use super::rules::Rules;
use super::texts::Fault;
use crate::theory::{Budget, Chance, Distribution};
use crate::totals::ByTotal;

/// Of each way to work it out, in operations that are about a multiplication and an addition of chances.
pub(super) const BUDGET: u64 = 900_000_000;

#[derive(Debug, Clone)]
pub(super) struct Exact {
    /// By their places in [`Rules::endings`].
    endings: Distribution,
    /// The chance of the plays that weren't followed to their end, which is too small to matter.
    left: Chance,
    pub mean_turns: f64,
    /// That of the turns, where the game has no `score`.
    pub mean_score: f64,
    pub turns: Option<Distribution>,
    /// None too where the game has no `score`.
    pub scores: Option<Distribution>,
}

/// All that working out a game's theory shows.
#[derive(Debug, Clone)]
pub(super) struct Analysis {
    pub exact: Option<Exact>,
    /// Why some or all of the theory is missing, as a clause.
    pub why_not: Option<String>,
    pub warnings: Vec<Fault>,
    /// As [`visits`] gives them, where the game has a choice and its plays were followed turn by turn.
    pub visits: Option<Vec<f64>>,
}

impl Analysis {
    pub fn of(game @ (rules, _): Playable, allowance: &mut Allowance) -> Self {
        let mut analysis = Self { exact: None, why_not: None, warnings: Vec::new(), visits: None };
        let mut source = source_of(game);
        let mut carried = analysis.carry(rules, &mut source, Detail::Scores, allowance);
        if carried == Err(Obstacle::CounterTooLarge) {
            source = Source::new(rules, Counters::default());
            carried = analysis.carry(rules, &mut source, Detail::Scores, allowance);
        }
        let Err(obstacle) = carried else { return analysis };
        if let Obstacle::Breaks(breakdown) = obstacle {
            analysis.warnings.push(warnings::of_breakdown(breakdown));
            return Self { why_not: Some(obstacle.to_string()), ..analysis };
        }

        let has_gains = source.graph().counters.add_to_score();
        let is_carried = has_gains && analysis.carry(rules, &mut source, Detail::States, allowance).is_ok();
        if !is_carried && rules.has_end() {
            analysis.exact =
                allowance.spend(BUDGET, |budget| means::of(rules, &mut source, budget).ok_or(())).ok();
        }
        if analysis.warnings.is_empty() {
            analysis.warnings = warnings::of(rules, source.graph(), None);
        }
        let widest = analysis.exact.is_none().then(|| source.graph().widest(rules));
        Self { why_not: Some(obstacle.to_string() + &widest.unwrap_or_default()), ..analysis }
    }

    /// Only that, and only if the plays can be followed turn by turn.
    pub fn mean_turns(game: Playable, allowance: &mut Allowance) -> Option<f64> {
        let mut source = source_of(game);
        let carried = allowance.spend(BUDGET, |budget| {
            Carrier::new(game.0, Chain::new(&mut source, Detail::States)).finish(budget)
        });
        Some(Distribution::from_ways(carried.ok()?.turns).mean)
    }

    fn carry<'a>(
        &mut self,
        rules: &'a Rules,
        source: &mut Source<'a>,
        detail: Detail,
        allowance: &mut Allowance,
    ) -> Result<(), Obstacle> {
        let mut carrier = Carrier::new(rules, Chain::new(source, detail));
        let carried = allowance.spend(BUDGET, |budget| carrier.finish(budget))?;
        let exact = Exact::new(rules, carried, detail);
        self.visits = rules.choosing.is_some().then(|| carrier.visits());
        self.warnings = warnings::after_carrying(rules, &exact, &mut carrier, allowance);
        self.exact = Some(exact);
        Ok(())
    }
}

/// For each of the graph's states, how many turns start there in a play, on average. It has no budget.
pub(super) fn visits(game: Playable) -> Vec<f64> {
    let mut source = source_of(game);
    let mut carrier = Carrier::new(game.0, Chain::new(&mut source, Detail::States));
    // Only the meter, or a score that breaks down in the very last turn, can make it fail.
    _ = carrier.finish(&mut Budget::new(u64::MAX));
    carrier.visits()
}

fn source_of((rules, strategy): Playable) -> Source {
    strategy.map_or_else(|| Source::new(rules, Counters::of(rules)), Source::Solved)
}

impl Exact {
    fn new(
        rules: &Rules,
        Carried { endings, turns, scores, mean_gain, left }: Carried,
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
        Self {
            endings: Self::endings(endings),
            left,
            mean_turns: turns.mean,
            mean_score: scores.as_ref().unwrap_or(&turns).mean + mean_gain,
            turns: Some(turns),
            scores: scores.filter(|_| detail == Detail::Scores),
        }
    }

    fn endings(chances: Vec<Chance>) -> Distribution {
        Distribution::from_ways(ByTotal::consecutive(0, chances))
    }

    /// None where it is so tiny that the plays which weren't followed could change its digits.
    pub fn chance_of(&self, ending: usize) -> Option<Chance> {
        Some(self.endings.chances()[ending]).filter(|&chance| chance >= self.left * 1e11)
    }
}
