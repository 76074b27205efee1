//! Whole files, made from plans or from chosen outcomes.

mod csv;
mod dice;
mod roulette;
mod tables;

use crate::engine::{Engine, Kernel, KernelChoice};
use crate::games::{Game, Pocket};
use crate::plan::{Draft, Overrides, Plan};
use crate::results::Results;
use crate::tally::Tally;

/// Its seed is 2026 unless it has its own.
fn plan(text: &str) -> Plan {
    let draft = Draft::read("test.toml", "Test", text.as_bytes(), &Overrides::default());
    draft.unwrap_or_else(|faults| panic!("{faults}")).with_seed(&"2026".parse().unwrap())
}

fn simulated(text: &str) -> Results {
    let plan = plan(text);
    let engine = Engine::new(Kernel::choose(KernelChoice::Auto).unwrap(), None);
    let tallies = engine.tally_all(plan.trials()).unwrap();
    Results::new(plan, tallies)
}

fn tally_of(game: &Game, outcomes: impl IntoIterator<Item = i64>) -> Tally {
    let mut tally = Tally::empty(game);
    for outcome in outcomes {
        match &mut tally {
            Tally::Dice(tally) => tally.push(outcome),
            Tally::Wheel(tally) => tally.push(Pocket(outcome as u8)),
        }
    }
    tally
}

/// As though the plan's only trial had given these outcomes.
fn chosen(text: &str, outcomes: impl IntoIterator<Item = i64>) -> Results {
    let plan = plan(text);
    let tally = tally_of(&plan.runs[0].game, outcomes);
    Results::new(plan, vec![tally])
}

fn recorded(text: &str, outcomes: impl IntoIterator<Item = i64>) -> Results {
    let plan = plan(text);
    let tally = tally_of(&plan.runs[0].game, outcomes);
    Results::recorded(plan, tally)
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
    let results = simulated(AWKWARD);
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
    let text = report(&simulated(&format!("author = 'Zoë'\n{runs}")));
    assert!(text.starts_with("Test\nZoë\nSimulated by croupier with the ChaCha8 and ChaCha20 generators"));
    assert_holds(&text, "\ndice_pair-2, seed 2026, ChaCha20\n");
}

#[test]
fn without_theory_the_report_holds_only_what_was_measured() {
    let text = report(&simulated(&format!("theory = false\n{AWKWARD}"))).to_lowercase();
    for part in ["theory", "range", "chi-square", "fair", "croupier trace", "at least"] {
        assert_lacks(&text, part);
    }
    assert_holds(&text, "summary of 2 trials of 100 spins");
}
