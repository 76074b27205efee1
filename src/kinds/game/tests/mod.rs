mod calibration;
mod caps;
mod faults;
mod length;
mod reference;
mod size;
mod slips;
mod strategy;
mod theory;
mod watching;

use super::*;
use crate::experiment::{Model, Plan};
use crate::game::play::plain;
use crate::statistics::{Ending, Frequencies};
use crate::tally::Tally;
use crate::testing::plan;

fn reference_games() -> Plan {
    plan(include_str!("../../../../tests/reference/games.toml"))
}

/// A plan of one game with these keys.
fn game_plan(keys: &str) -> Plan {
    plan(&format!("[[game]]\nplays = 1000\n{keys}"))
}

/// A line for each fault and each warning.
fn slips(game: &Game) -> String {
    let line =
        |one: &Finding| format!("{}: {}\n", if one.is_fault { "fault" } else { "warning" }, one.message);
    let (faults, warnings): (Vec<_>, _) =
        game.solution().ok().unwrap().findings.iter().partition(|one| one.is_fault);
    [faults, warnings].concat().into_iter().map(line).collect()
}

fn game(plan: &Plan) -> &Game {
    plan.runs[0].experiment.of_kind().unwrap()
}

impl Game {
    fn exact(&self) -> Option<&Exact> {
        self.solution().ok().unwrap().exact.as_ref()
    }

    fn why_no_theory(&self) -> String {
        self.theory(&Default::default()).unwrap().why_missing
    }

    fn endings(&self, tally: Option<&Tally>) -> Vec<Ending<'_>> {
        let (theory, series) = (self.theory(&Default::default()).unwrap(), self.list_series());
        let (series, theory) = (series.last().unwrap(), theory.series.last());
        let counts = tally.and_then(|tally| tally.all_counts().last());
        let endings = Frequencies {
            series,
            counts,
            reals: None,
            size: 0,
            theory,
            exact: theory.unwrap().distribution.as_deref(),
        };
        endings
            .labels()
            .into_iter()
            .zip(&self.rules.endings)
            .map(|(ending, name)| Ending { name, ..ending })
            .collect()
    }
}

fn turns(tally: &Tally) -> &crate::totals::Counts {
    tally.all_counts().iter().nth_back(1).unwrap()
}
