//! The endings and the means of a game that is too long to follow turn by turn.

use super::Exact;
use crate::kinds::game::graph::Source;
use crate::kinds::game::rules::Rules;
use crate::kinds::game::solver::{Goal, Solver, components};
use crate::theory::{Budget, Chance};

/// The most that the turns after `max_turns` may add to the mean.
const NEGLIGIBLE: f64 = 1e-15;

/// They are those of the game with no limit on turns. None where the limit could change a digit.
pub(super) fn of(rules: &Rules, source: &mut Source, budget: &mut Budget) -> Option<Exact> {
    source.complete(budget).ok()?;
    let components = components(source.graph());
    let picks = Vec::from_iter((0..source.graph().situations.len()).map(|situation| source.pick(situation)));
    let mut values = |goal| {
        let mut solver = Solver::new(source.graph(), goal, picks.clone(), budget);
        solver.evaluate_all(&components).ok().map(|()| solver.values.of_states)
    };
    let turns = values(Goal::Turns)?;
    // Each turn takes 1 off the mean turns to come, and so at least the share `1 / longest` of them.
    let longest = turns.iter().copied().fold(1.0, f64::max);
    let left = Chance::new(1.0 - 1.0 / longest).pow(rules.max_turns.into()) * turns[0];
    if left.to_f64() > NEGLIGIBLE {
        return None;
    }
    let mean_score = if rules.score.is_some() { values(Goal::Score)?[0] } else { turns[0] };
    let chances = (0..rules.unfinished()).map(|ending| Some(Chance::new(values(Goal::Ending(ending))?[0])));
    let endings = Exact::endings(chances.chain([Some(left)]).collect::<Option<_>>()?);
    Some(Exact { endings, left, mean_turns: turns[0], mean_score, turns: None, scores: None })
}
