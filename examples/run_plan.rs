//! Runs a plan, and prints each statistic beside its theory:
//! `cargo run --example run_plan experiments/two-dice.toml`.

use std::io::{self, Write};
use std::{env, fs};

use croupier::Plan;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let path = env::args_os().nth(1).ok_or("name a plan, such as experiments/two-dice.toml")?;
    let results = Plan::parse(&fs::read_to_string(path)?)?.run()?;

    let mut out = io::stdout().lock();
    for trial in results.trials() {
        writeln!(out, "{}, size {}", trial.run_name(), trial.size())?;
        for statistic in trial.statistics() {
            let (Some(value), Some(theory)) = (statistic.value, statistic.theory) else { continue };
            let mark = if statistic.in_range() == Some(false) { "  outside its range" } else { "" };
            writeln!(out, "  {:<24}{value:>16.3}{theory:>16.3}{mark}", statistic.measure)?;
        }
    }
    Ok(())
}
