//! Finding the best strategy: the whole croupier process, against Storm's calculation alone.

use std::path::Path;
use std::process::Command;
use std::time::Instant;

use crate::peers::{self, output_of, python_has};
use crate::{print_heading, print_row, product};

const GOAL: u32 = 1000;

pub fn print(python: &Path, rounds: usize) {
    print_heading(&["Work", "croupier, seconds", "Peak MiB", "Storm, seconds"].map(String::from));
    let pig = product::best(rounds, &[include_str!("pig-for-two.toml")]);
    print_row(&[
        "Pig for two: the strategy, its theory and 100,000 plays".to_owned(),
        format!("{:.1}", pig.seconds),
        format!("{:.0}", pig.peak_mib),
        String::new(),
    ]);

    let has_storm = python_has(python, "stormpy");
    let (mut ours, mut theirs) = (f64::INFINITY, f64::INFINITY);
    for _ in 0..rounds {
        let (seconds, goes) = advise();
        ours = ours.min(seconds);
        if has_storm {
            let (seconds, expected): (f64, f64) = peers::python_prints(python, "storm", &[&GOAL.to_string()]);
            assert!(
                (goes - expected).abs() < 1e-7 * goes,
                "croupier finds {goes} goes, and Storm {expected}"
            );
            theirs = theirs.min(seconds);
        }
    }
    let theirs = if has_storm { format!("{theirs:.2}") } else { String::new() };
    print_row(&["`advise` on Pig alone, to 1,000".to_owned(), format!("{ours:.2}"), String::new(), theirs]);
    if !has_storm {
        println!("\nStorm is left out: {} can't import stormpy.", python.display());
    }
}

/// The seconds, and the mean number of goes from the start.
fn advise() -> (f64, f64) {
    let plan = Path::new(env!("CARGO_MANIFEST_DIR")).join("benches/compare/pig-alone.toml");
    let mut command = Command::new(env!("CARGO_BIN_EXE_croupier"));
    command.arg("advise").arg(plan).args(["--csv", "--set", &format!("goal={GOAL}"), "--at", "face=1"]);
    let start = Instant::now();
    let csv = output_of(&mut command);
    let seconds = start.elapsed().as_secs_f64();
    let row = csv::Reader::from_reader(&csv[..]).into_deserialize().next().expect("there is an option");
    let (_, worth): (String, f64) = row.expect("advise prints CSV");
    // A 1 at the start wastes one go.
    (seconds, worth - 1.0)
}
