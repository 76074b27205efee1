//! Asks a question of many replicates: how often do 200 spins hold 8 evens in a row? Theory says
//! 27.148%. `cargo run --example longest_runs`

use croupier::{Error, Measure, Plan};

fn main() -> Result<(), Error> {
    let results = Plan::parse("seed = 2026\n[[roulette]]\nspins = 200\nreplicates = 10_000")?.run()?;
    let longest = results.trials().filter_map(|trial| trial.statistic(Measure::LONGEST_EVEN).value);
    println!("{} of 10,000 trials", longest.filter(|&length| length >= 8.0).count());
    Ok(())
}
