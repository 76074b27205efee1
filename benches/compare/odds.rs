//! Exact chances: the whole `croupier odds` process, against icepool's calculation alone.

use std::collections::BTreeMap;
use std::path::Path;
use std::process::Command;
use std::time::Instant;

use crate::peers::{output_of, python_has, python_prints};
use crate::{print_heading, print_row};

/// The seconds that icepool gets for a text.
const LIMIT: u32 = 15;
/// A calculation that takes longer is timed only once.
const SLOW: f64 = 0.2;

/// The seconds, and the chance of each outcome. Several results have spaces between them.
type Timed = (f64, Vec<(String, f64)>);

pub fn print(python: &Path, rounds: usize) {
    if !python_has(python, "icepool") {
        return println!("icepool is left out: {} can't import it.", python.display());
    }
    print_heading(&["Text", "croupier, ms", "icepool, ms", "Times as fast"].map(String::from));
    for text in python_prints::<Vec<String>>(python, "icepool", &[]) {
        let (mut ours, mut theirs) = (f64::INFINITY, f64::INFINITY);
        for round in 0..rounds {
            let (seconds, chances) = croupier(&text);
            ours = ours.min(seconds);
            if (round == 0 || theirs < SLOW)
                && let Some::<Timed>((seconds, expected)) =
                    python_prints(python, "icepool", &[&text, &LIMIT.to_string()])
            {
                theirs = theirs.min(seconds);
                check(&chances, &expected, &text);
            }
        }
        let (over, theirs) = if theirs.is_finite() { ("", theirs) } else { ("over ", LIMIT.into()) };
        print_row(&[
            format!("`{text}`"),
            format!("{:.1}", 1e3 * ours),
            format!("{over}{:.1}", 1e3 * theirs),
            format!("{over}{:.2}", theirs / ours),
        ]);
    }
}

fn croupier(text: &str) -> (f64, BTreeMap<String, f64>) {
    let start = Instant::now();
    let csv = output_of(Command::new(env!("CARGO_BIN_EXE_croupier")).args([
        "odds",
        "--csv",
        "--explode-depth",
        "3",
        text,
    ]));
    let seconds = start.elapsed().as_secs_f64();
    let mut reader = csv::Reader::from_reader(&csv[..]);
    let count = reader
        .headers()
        .expect("odds prints CSV")
        .iter()
        .position(|heading| heading == "count")
        .expect("it has counts");
    let rows = reader.into_records().flatten().map(|row| {
        let cells = Vec::from_iter(&row);
        (cells[4..count].join(" "), cells[count + 3].parse().expect("it is a chance"))
    });
    (seconds, rows.collect())
}

/// To the ten digits that croupier prints, where a double holds as many.
fn check(chances: &BTreeMap<String, f64>, expected: &[(String, f64)], text: &str) {
    for (total, expected) in expected {
        let chance = chances.get(total).copied().unwrap_or(0.0);
        let tolerance = 1e-9 * expected + f64::MIN_POSITIVE;
        assert!((chance - expected).abs() <= tolerance, "{text} gives {total} with {chance}, not {expected}");
    }
}
