//! Times the other simulators. Only their loops are timed, and not starting up or compiling.

use std::hint::black_box;
use std::path::Path;
use std::process::Command;
use std::time::Instant;

use rand::SeedableRng;
use serde::de::DeserializeOwned;

use crate::plain::ROULETTE;
use crate::work::Statistics;

pub fn rust<R: SeedableRng>(plain_loop: fn(&mut R, u64) -> Statistics, work: &str, size: u64) -> f64 {
    let (mut rng, start) = (R::seed_from_u64(2026), Instant::now());
    let statistics = black_box(plain_loop(&mut rng, size));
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
    let (seconds, counts, patterns) = python_prints(python, module, &[work, &size.to_string()]);
    check(&Statistics { counts, patterns }, work, size);
    seconds
}

/// What the script of a peer prints.
pub fn python_prints<T: DeserializeOwned>(python: &Path, peer: &str, arguments: &[&str]) -> T {
    let script = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("benches/compare/with_{peer}.py"));
    serde_json::from_slice(&output_of(Command::new(python).arg(script).args(arguments)))
        .expect("a peer prints JSON")
}

pub fn output_of(command: &mut Command) -> Vec<u8> {
    let output = command.output().expect("the program runs");
    assert!(output.status.success(), "{command:?}: {}", String::from_utf8_lossy(&output.stderr));
    output.stdout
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
