//! `croupier judge`.

use crate::support::Sandbox;

/// The rows of a statistics CSV from `statistic` on, with their sizes.
fn figures(statistics: &str) -> Vec<Vec<&str>> {
    let cells = statistics.lines().map(|row| row.split(',').enumerate());
    cells
        .map(|row| row.filter(|&(place, _)| place == 2 || place >= 4).map(|(_, cell)| cell).collect())
        .collect()
}

#[test]
fn judging_a_whole_traced_trial_gives_its_own_statistics() {
    let games: [(&str, &[&str]); 3] = [
        (
            "[dice_collection]\ndice = '3d6!kh2-d4'\nexplode_depth = 1\nrolls",
            &["--dice", "3d6!kh2-d4", "--explode-depth", "1"],
        ),
        ("[roulette]\nspins", &["--wheel", "european", "--column", "outcome"]),
        (
            "[roulette]\nwheel = 'american'\ntarget = '00'\nlongest = ['low', 'red']\nspins",
            &["--wheel", "American", "--target", "00", "--longest", "low,red"],
        ),
    ];
    for (run, flags) in games {
        let sandbox = Sandbox::with_plan("p", &format!("seed = 1\n{run} = 20_000\nname = 'r'"));
        sandbox.croupier(&["run", "--quiet"]).succeeds();
        let trace = sandbox.croupier(&["trace", "output/p"]).succeeds().stdout;
        let judged =
            sandbox.croupier_with_input(&[&["judge", "-", "--csv"], flags].concat(), trace).succeeds();
        assert_eq!(figures(&judged.stdout), figures(&sandbox.read("output/p/r.statistics.csv")), "{run}");
    }
}

/// The report on a d6, without its line breaks.
fn report(rolls: &str) -> String {
    let judged = Sandbox::new().croupier_with_input(&["judge", "-", "--dice", "d6"], rolls).succeeds();
    judged.stdout.replace('\n', " ")
}

#[test]
fn a_loaded_die_is_caught_and_an_even_one_is_never_called_proven_fair() {
    let loaded = report(&"1 2 3 4 5 6 6 6 ".repeat(100));
    assert!(loaded.contains("a poor fit"), "{loaded}");
    let even = report(&("1 2 3 4 5 6 ".repeat(20) + "1 1 1 1 1 1 1 2 2 2 2 3"));
    assert!(even.contains("consistent with fair play") && even.contains("prove"), "{even}");
}

#[test]
fn too_few_rolls_are_said_to_be_too_few() {
    assert!(report("6 6 6").to_lowercase().contains("too few"));
}

#[test]
fn a_spreadsheets_column_is_read_with_its_delimiter() {
    let sandbox = Sandbox::new();
    sandbox.write("class.csv", "\u{feff}Class 4b;\r\n\r\nName;Wurf\r\nZoë;3\r\nAl;4\r\n");
    let arguments = ["judge", "class.csv", "--dice", "d6", "--csv", "--column", "wurf", "--delimiter", ";"];
    sandbox.croupier(&arguments).succeeds().prints(",2,,mean,3.5");
    sandbox.croupier(&arguments[..7]).exits(2).says("--delimiter ';'");
}

#[test]
fn bad_input_is_refused_with_its_cause() {
    let sandbox = Sandbox::new();
    sandbox.write("rolls.txt", "7 8\n13");
    let judge = |flags: &[&str]| sandbox.croupier(&[&["judge", "rolls.txt"], flags].concat());
    assert_eq!(judge(&["--dice", "2d6"]).exits(2).says("rolls.txt: line 2: `13` is impossible").stdout, "");
    judge(&["--dice", "2d6r1"]).exits(2).says("rerolling");
    judge(&[]).exits(2).says("--wheel");
    judge(&["--dice", "d20", "--wheel", "european"]).exits(2);
    judge(&["--dice", "d20", "--delimiter", ";"]).exits(2).says("--column");
    judge(&["--wheel", "european", "--target", "00"]).exits(2).says("no pocket `00`");
    judge(&["--wheel", "european", "--longest", "red,red"]).exits(2).says("twice");
    sandbox.croupier(&["judge", "none.txt", "--dice", "d6"]).exits(2).says("can't read none.txt");
}
