//! Gives real rolls and spins the results of a simulated trial.

use crate::games::{Game, Roulette};
use crate::plan::{Layout, Plan};
use crate::results::Results;
use crate::tally::Tally;

/// `tally` is of at least one recorded outcome of `game`.
pub(crate) fn results(game: Game, tally: Tally) -> Results {
    let (title, layout, name) = match &game {
        Game::Dice(dice) => ("Recorded rolls", Layout::Collection { stars: true }, dice.to_string()),
        Game::Roulette(Roulette { wheel, .. }) => {
            ("Recorded spins", Layout::Roulette, format!("{} wheel", wheel.name()))
        }
    };
    let unused_seed = "none".parse().expect("it is a seed");
    let mut plan = Plan::single(title, None, layout, game, unused_seed, vec![tally.plays()]);
    plan.runs[0].name = name;
    Results::recorded(plan, tally)
}
