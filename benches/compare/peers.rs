//! Times the other simulators. Only their loops are timed, and not starting up or compiling.

use std::hint::black_box;
use std::path::Path;
use std::process::Command;
use std::time::Instant;

use rand::Rng;

use crate::plain::{self, Statistics};

pub const ROULETTE: &str = "roulette";
pub const WORK: [&str; 12] = [
    ROULETTE,
    "2d6",
    "3d4+d6",
    "2d8",
    "2d20",
    "2d100",
    "2d1000",
    "100d6",
    "d20+d100+d3",
    "4d6kh3",
    "2d20kh1",
    "8d10>=7",
];

pub fn rust(mut rng: impl Rng, work: &str, size: u64) -> f64 {
    let (rng, start) = (&mut rng, Instant::now());
    let statistics = black_box(match work {
        ROULETTE => plain::roulette(rng, size),
        "2d6" => plain::sum(rng, size, [6, 6]),
        "3d4+d6" => plain::sum(rng, size, [4, 4, 4, 6]),
        "2d8" => plain::sum(rng, size, [8, 8]),
        "2d20" => plain::sum(rng, size, [20, 20]),
        "2d100" => plain::sum(rng, size, [100, 100]),
        "2d1000" => plain::sum(rng, size, [1000, 1000]),
        "100d6" => plain::sum(rng, size, [6; 100]),
        "d20+d100+d3" => plain::sum(rng, size, [20, 100, 3]),
        "4d6kh3" => plain::best_three_of_4d6(rng, size),
        "2d20kh1" => plain::best_of_2d20(rng, size),
        "8d10>=7" => plain::sevens_or_more_in_8d10(rng, size),
        _ => unreachable!("no plain loop for {work}"),
    });
    let seconds = start.elapsed().as_secs_f64();
    check(&statistics, work, size);
    seconds
}

pub fn python_has(python: &Path, module: &str) -> bool {
    Command::new(python)
        .args(["-c", &format!("import {module}")])
        .output()
        .is_ok_and(|output| output.status.success())
}

pub fn python(python: &Path, module: &str, work: &str, size: u64) -> f64 {
    let script = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("benches/compare/with_{module}.py"));
    let output =
        Command::new(python).arg(script).args([work, &size.to_string()]).output().expect("Python runs");
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let (seconds, counts, patterns) = serde_json::from_slice(&output.stdout).expect("a peer prints JSON");
    check(&Statistics { counts, patterns }, work, size);
    seconds
}

/// A peer that skipped work would flatter itself, so its figures must be those of fair plays.
fn check(Statistics { counts, patterns }: &Statistics, work: &str, size: u64) {
    assert_eq!(counts.iter().sum::<u64>(), size, "{work}");
    if work == ROULETTE {
        // Doubles, triples, target doubles and waits.
        for (&count, spins_for_each) in patterns.iter().zip([37.0, 1369.0, 1369.0, 1406.0]) {
            let expected = size as f64 / spins_for_each;
            assert!((count as f64 - expected).abs() < 6.0 * expected.sqrt(), "{patterns:?} in {size} spins");
        }
        assert!(patterns.len() == 10 && !patterns.contains(&0), "{patterns:?}");
    }
}
