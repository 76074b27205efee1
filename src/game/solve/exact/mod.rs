//! A game's exact theory, and the slips that it brings to light.
//!
//! The chance of each state is carried forward a turn at a time. Where that is too much, it is done without
//! the counters, which gives only the mean of the score. Where that is too, only the `means` are solved for.

mod carry;
mod distributions;
mod means;
mod slips;
mod spread;
mod watched;

use carry::Carrier;
pub(crate) use distributions::Exact;
pub(crate) use means::Unlimited;
use slips::Search;
pub(crate) use slips::{Idle, Slip};
pub(crate) use watched::Watched;

use super::chain::{Chain, Detail, Source};
use super::graph::{Counters, GivenUp, Obstacle};
use super::strategy::{Playable, Strategy};
use crate::budget::{Budget, Stopped};
use crate::game::rules::{Goal, Rules};
use crate::theory::Distribution;

/// The operations of each way to work it out.
const BUDGET: u64 = 900_000_000;

/// All that working out a game's theory shows.
#[derive(Debug, Clone, Default)]
pub(crate) struct Analysis {
    pub exact: Option<Exact>,
    /// Why some or all of the theory is missing.
    pub given_up: Option<GivenUp>,
    pub slips: Vec<Slip>,
    pub watched: Vec<Watched>,
    /// As [`visits`] gives them, where the game has a choice and its plays were followed turn by turn.
    pub visits: Option<Vec<f64>>,
}

impl Analysis {
    /// Work that is stopped gives only the slips that it has seen by then.
    pub fn of(game @ (rules, strategy): Playable) -> Result<Self, Vec<Slip>> {
        let (mut analysis, mut source) = (Self::default(), source_of(game));
        if let Source::Growing(explorer) = &mut source {
            let carries = 1 + u64::from(explorer.graph.counters.have_gain());
            explorer.all_operations =
                Some(carries * budget_of_carrying(rules) + u64::from(rules.has_end()) * BUDGET);
        }
        let mut carried = analysis.carry(rules, &mut source, Detail::Scores);
        if carried == Err(Obstacle::CounterTooLarge) {
            source = Source::new(rules, Counters::default());
            carried = analysis.carry(rules, &mut source, Detail::Scores);
        }
        let first_obstacle = carried.clone().err();
        let is_large = |carried: &Result<_, Obstacle>| carried.as_ref().is_err_and(Obstacle::is_of_size);
        if is_large(&carried) && source.graph().counters.have_gain() {
            carried = analysis.carry(rules, &mut source, Detail::States);
        }
        let is_long = matches!(carried, Err(Obstacle::TooLong(share)) if share <= slips::MOST_TOO_LONG);
        if (is_large(&carried) || is_long) && rules.has_end() && !strategy.is_some_and(Strategy::has_stages) {
            match Unlimited::new(&mut source, &mut Budget::new(BUDGET)).and_then(|game| game.exact(rules)) {
                Ok(exact) => analysis.exact = Some(exact),
                Err(obstacle @ (Obstacle::TooLong(_) | Obstacle::STOPPED)) => carried = Err(obstacle),
                Err(_) => {}
            }
        }
        let (graph, early_states) = (source.graph(), carried.as_ref().ok().copied().flatten());
        analysis.slips = Search { graph, early_states, obstacle: carried.as_ref().err() }.slips(rules);
        if carried == Err(Obstacle::STOPPED) {
            return Err(analysis.slips);
        }
        if let Some(exact) = analysis.exact.as_mut().filter(|_| rules.has_endless_rolls()) {
            exact.allow_for_explosions(rules);
        }
        analysis.given_up = first_obstacle.map(|obstacle| match analysis.exact {
            Some(_) => GivenUp { obstacle, states: graph.states.len(), values: Vec::new() },
            None => graph.give_up(rules, obstacle),
        });
        Ok(analysis)
    }

    /// Gives [`Search::early_states`].
    fn carry<'a>(
        &mut self,
        rules: &'a Rules,
        source: &mut Source<'a>,
        detail: Detail,
    ) -> Result<Option<u32>, Obstacle> {
        let mut carrier = Carrier::new(rules, Chain::new(source, detail));
        let carried = carrier.finish(&mut Budget::new(budget_of_carrying(rules)));
        // An attempt that failed may have got further with some means than this one can.
        let mut earlier = std::mem::take(&mut self.watched).into_iter();
        let better = |own: Watched| {
            earlier.next().filter(|earlier| earlier.means.len() > own.means.len()).unwrap_or(own)
        };
        self.watched = carrier
            .watched(carried.as_ref().ok().map(|carried| carried.left))
            .into_iter()
            .map(better)
            .collect();
        let exact = Exact::new(rules, carried?);
        self.visits = rules.choosing.is_some().then(|| carrier.visits());
        Ok(self.exact.insert(exact).left.is_zero().then_some(carrier.early_states))
    }
}

/// Following explosions far multiplies the rolls of a turn.
fn budget_of_carrying(rules: &Rules) -> u64 {
    if rules.has_endless_rolls() { 3 * BUDGET } else { BUDGET }
}

/// Only that. Each of two ways to find it gets half of the budget.
pub(crate) fn mean_turns(game @ (rules, _): Playable, budget: &mut Budget) -> Option<f64> {
    let (mut source, half) = (source_of(game), budget.left() / 2);
    match budget
        .part(half, |half| Carrier::new(rules, Chain::new(&mut source, Detail::States)).finish(half))
        .ok()?
    {
        Ok(carried) => Some(Distribution::from_ways(carried.turns).mean),
        // Listing the components of a large graph is work that no budget counts.
        Err(_) if rules.sets_max_turns || source.graph().moves.item_count() as u64 > half => None,
        Err(_) => {
            let turns = budget.part(half, |half| Unlimited::new(&mut source, half)?.values(Goal::Turns, &[]));
            Some(turns.ok()?.ok()?[0].min(rules.max_turns.into()))
        }
    }
}

/// For each of the graph's states, how many turns start there in a play, on average. It has no budget.
pub(crate) fn visits(game: Playable) -> Result<Vec<f64>, Stopped> {
    let mut source = source_of(game);
    let mut carrier = Carrier::new(game.0, Chain::new(&mut source, Detail::States));
    // Any other obstacle comes of the very last turn.
    match carrier.finish(&mut Budget::new(u64::MAX)) {
        Err(Obstacle::STOPPED) => Err(Stopped),
        _ => Ok(carrier.visits()),
    }
}

fn source_of((rules, strategy): Playable) -> Source {
    strategy.map_or_else(|| Source::new(rules, Counters::of(rules)), |strategy| Source::Solved(strategy, 0))
}
