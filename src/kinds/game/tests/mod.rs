mod calibration;
mod faults;
mod reference;
mod strategy;
mod theory;

use super::*;
use crate::experiment::Plan;
use crate::testing::plan;

fn reference_games() -> Plan {
    plan(include_str!("../../../../tests/reference/games.toml"))
}

/// A plan of one game with these keys.
fn game_plan(keys: &str) -> Plan {
    plan(&format!("[[game]]\nplays = 1000\n{keys}"))
}

fn game(plan: &Plan) -> &Game {
    plan.runs[0].experiment.of_kind().unwrap()
}
