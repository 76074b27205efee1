//! Whole files, made from plans or from chosen outcomes.

mod csv;
mod dice;
mod roulette;
mod tables;

use insta::assert_snapshot;

use crate::experiment::Results;
use crate::testing::{plan, recorded, simulate, tally};

/// As though the plan's only trial had given these outcomes.
fn chosen(text: &str, outcomes: impl IntoIterator<Item = i64>) -> Results {
    let plan = plan(text);
    let tally = tally(&plan.runs[0].experiment, outcomes);
    Results::new(plan, vec![tally]).unwrap()
}

fn file(results: &Results, name: &str) -> String {
    let mut bytes = Vec::new();
    let files = super::files(results);
    files.iter().find(|file| file.name == name).expect(name).write(&mut bytes).unwrap();
    String::from_utf8(bytes).unwrap()
}

fn report(results: &Results) -> String {
    file(results, "report.txt")
}

#[track_caller]
fn assert_holds(text: &str, part: &str) {
    assert!(text.contains(part), "no {part:?} in:\n{text}");
}

/// As [`assert_holds`], wherever lines are wrapped and however columns are padded.
#[track_caller]
fn assert_says(text: &str, words: &str) {
    let squeezed = text.split_whitespace().collect::<Vec<_>>().join(" ");
    assert!(squeezed.contains(words), "no {words:?} in:\n{text}");
}

#[track_caller]
fn assert_lacks(text: &str, part: &str) {
    assert!(!text.contains(part), "{part:?} in:\n{text}");
}

/// Every kind of run, at the sizes where values go missing.
const AWKWARD: &str = r#"
replicates = 2
dice_pair = [{ sides = 1, steps = [1, 2] }, { sides = 6, steps = [1, 2, 50] }]
dice_collection = [
    { sides = [1, 1, 1], rolls = [1, 5], stars = true },
    { dice = ["d8-d6", "4dF", "2d6!", "3d6>=7", "100d6"], rolls = [1, 30], stars = true },
]
roulette = [{ spins = [1, 2, 3, 100] }, { spins = 2000, wheel = "american", target = "00" }]
"#;

#[test]
fn no_text_file_holds_nan_or_infinity_or_a_line_that_ends_in_a_space() {
    let results = simulate(AWKWARD);
    let is_ours = |name: &&str| !name.ends_with(".html") && !name.ends_with(".svg");
    for name in super::files(&results).iter().map(|file| file.name.as_str()).filter(is_ours) {
        let text = file(&results, name);
        assert!(text.ends_with('\n'), "{name}");
        for part in ["NaN", "inf ", "inf,", " \n", "\r", "  .", "Theory: ."] {
            assert_lacks(&text, part);
        }
    }
}

#[test]
fn the_report_opens_with_title_author_and_generators() {
    let runs = "dice_pair = [{ sides = 2, steps = 1 }, { sides = 2, steps = 1, rng = 'chacha20' }]";
    let text = report(&simulate(&format!("title = 'Test'\nauthor = 'Zoë'\n{runs}")));
    assert!(text.starts_with("Test\nZoë\nSimulated by croupier with the ChaCha8 and ChaCha20 generators"));
    assert_holds(&text, "\ndice_pair-2, seed 2026, ChaCha20\n");
}

#[test]
fn without_theory_the_report_holds_only_what_was_measured() {
    let text = report(&simulate(&format!("theory = false\n{AWKWARD}"))).to_lowercase();
    for part in ["theory", "range", "chi-square", "fair", "croupier trace", "at least"] {
        assert_lacks(&text, part);
    }
    assert_holds(&text, "summary of 2 trials of 100 spins");
}
