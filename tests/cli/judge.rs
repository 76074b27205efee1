//! `croupier judge`.

use crate::support::{Sandbox, repository};

/// The rows of a statistics CSV from `statistic` on, with their sizes.
fn figures(statistics: &str) -> Vec<Vec<&str>> {
    let cells = statistics.lines().map(|row| row.split(',').enumerate());
    cells
        .map(|row| row.filter(|&(place, _)| place == 2 || place >= 4).map(|(_, cell)| cell).collect())
        .collect()
}

#[test]
fn judging_a_whole_traced_trial_gives_its_own_statistics() {
    let games: [(&str, &[&str]); 6] = [
        ("[dice_collection]\ndice = 'd20 + 5 >= 15'\nrolls", &["--dice", "d20 + 5 >= 15"]),
        ("[dice_collection]\ndice = '3d6*1000000'\nrolls", &["--dice", "3d6*1000000"]),
        (
            "[dice_collection]\nwheel = 'american'\ndice = 'if spin in red then 1 else -1'\nrolls",
            &["--dice", "if spin in red then 1 else -1", "--wheel", "american"],
        ),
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
fn a_spreadsheets_column_is_read_with_or_without_its_delimiter() {
    let sandbox = Sandbox::new();
    sandbox.write("class.csv", "\u{feff}Class 4b;\r\n\r\nName;Wurf\r\nZoë;3\r\nAl;4\r\n");
    let arguments = ["judge", "class.csv", "--dice", "d6", "--csv", "--column", "wurf", "--delimiter", ";"];
    sandbox.croupier(&arguments).succeeds().prints(",2,,mean,3.5");
    sandbox.croupier(&arguments[..7]).succeeds().prints(",2,,mean,3.5");
}

#[test]
fn bad_input_is_refused_with_its_cause() {
    let sandbox = Sandbox::new();
    sandbox.write("rolls.txt", "7 8\n13");
    let judge = |flags: &[&str]| sandbox.croupier(&[&["judge", "rolls.txt"], flags].concat());
    assert_eq!(judge(&["--dice", "2d6"]).exits(2).says("rolls.txt: line 2: `13` is impossible").stdout, "");
    judge(&["--dice", "2d"]).exits(2).says("^");
    judge(&["--dice", "d20", "--where", "d4"]).exits(2).says("die=d4");
    judge(&["--wheel", "european", "--counts", "--target", "7"]).exits(2);
    judge(&["--dice", "d6 >= 5"]).exits(2).says("go from 0 to 1");
    judge(&["--dice", "7 * d2"]).exits(2).says("`8` is impossible: no roll");
    judge(&["--dice", "2d12 > 8"]).exits(2).says("(2d12) > 8");
    judge(&["--wheel", "european", "--explode-depth", "2"]).exits(2);
    judge(&[]).exits(2).says("--wheel");
    judge(&["--dice", "d20", "--wheel", "european"]).exits(2);
    judge(&["--dice", "d20", "--delimiter", ";"]).exits(2).says("--column");
    judge(&["--wheel", "european", "--target", "00"]).exits(2).says("no pocket `00`");
    judge(&["--wheel", "european", "--longest", "red,red"]).exits(2).says("twice");
    sandbox.croupier(&["judge", "none.txt", "--dice", "d6"]).exits(2).says("can't read none.txt");
}

#[test]
fn records_as_they_are_published_are_read_rightly_or_refused_with_the_cause() {
    let sandbox = Sandbox::new();
    let mut told = String::new();
    for command in [
        "comments.txt --dice d4",
        "label.txt --dice d6",
        "long-form.csv --dice d4 --column result --where die=d4",
        "counts-down.csv --dice d6 --counts",
        "counts-down.csv --dice d6 --count-column count",
        "counts-down.csv --dice d6 --column face",
        "counts-across.txt --dice d12 --counts",
        "counts-across.txt --dice d12",
        "counts-bare.txt --dice d20 --counts",
        "counts-bare.txt --dice d20",
        "sessions.txt --dice d20",
        "header-only.csv --wheel european --column number",
    ] {
        let arguments = Vec::from_iter(command.split(' '));
        sandbox.write(
            arguments[0],
            std::fs::read(repository("tests/reference/records").join(arguments[0])).unwrap(),
        );
        let judged = sandbox.croupier(&[&["judge", "--csv"], &arguments[..]].concat());
        told += &format!("$ {command}\n{}", judged.stderr);
        for row in figures(&judged.stdout).iter().filter(|row| ["chi_square", "p_value"].contains(&row[1])) {
            told += &format!("{} of {}: {}\n", row[1], row[0], row[2]);
        }
        told += &format!("status {}\n\n", judged.status.unwrap());
    }
    insta::assert_snapshot!(told);
}

#[test]
fn the_counts_that_a_dialogue_prints_have_the_statistics_of_its_plan() {
    let sandbox = Sandbox::new();
    let play = ["play", "collection", "--stars", "--seed", "1", "--save", "p.toml"];
    let transcript = sandbox.croupier_with_input(&play, "2 4 6 2 3").succeeds().stdout;
    let judge = ["judge", "-", "--dice", "d4+d6", "--counts", "--csv"];
    let judged = sandbox.croupier_with_input(&judge, transcript).succeeds().stdout;
    sandbox.croupier(&["run", "p.toml"]).succeeds();
    let (_, simulated) =
        sandbox.files("output/p").into_iter().find(|(name, _)| name.ends_with(".statistics.csv")).unwrap();
    let mut simulated = figures(&simulated);
    simulated.retain(|row| row[0] != "1");
    assert_eq!(figures(&judged), simulated);
}

#[test]
fn counts_of_pockets_give_the_test_of_fit_and_nothing_that_needs_their_order() {
    // Each of 38 pockets is expected 10 times: (20² + 10² + 10²) / 10 = 60.
    let counts = String::from_iter((3..=36).map(|pocket| format!("{pocket},10\n"))) + "00,30\n0,10\n";
    let judge = |flags: &[&str]| {
        let arguments = [&["judge", "-", "--wheel", "american", "--counts"], flags].concat();
        Sandbox::new().croupier_with_input(&arguments, &counts).succeeds()
    };
    let table = judge(&["--csv"]).prints("american wheel,,380,,chi_square,60,").stdout;
    let statistics = Vec::from_iter(figures(&table).iter().skip(1).map(|row| row[1]));
    assert_eq!(statistics, ["chi_square", "degrees_of_freedom", "p_value"]);
    assert!(!judge(&[]).prints("380 spins").stdout.contains("in a row"));
}

fn judged(record: &str, flags: &[&str]) -> crate::support::Finished {
    let sandbox = Sandbox::with_plan("a", include_str!("../../experiments/craps.toml"));
    sandbox.croupier_with_input(&[&["judge", "-"], flags].concat(), record)
}

#[test]
fn records_as_people_keep_them_give_what_the_clean_list_gives() {
    let coin = ["--dice", "d{'H','T'}"];
    let cases: [(&str, &str, &[&str], &[&str]); 7] = [
        ("0 1 1 0 1 1 1", "01101\n11\n", &["--dice", "d{0,1}"], &[]),
        ("H T H H T", "hthht", &coin, &[]),
        (
            "4 1 6",
            " throw  red blue\n 1  4  6\n 2  1  3\n 10  6  2\n",
            &["--dice", "d6"],
            &["--column", "red"],
        ),
        ("4 6 1 3 2", "a;b\n4;6\n1;3\n2;\n", &["--dice", "d6"], &["--column", "a", "--column", "b"]),
        ("4 1", "die,face\nA,4\nB,1\nC,2\n", &["--dice", "d4"], &["--where", "die=A", "--where", "die=B"]),
        ("1 1 2", "count\tface\n2\t1\n1\t2\n", &["--dice", "d2"], &["--counts"]),
        ("1.333333 2 1", "1.33\n2.0\n1\n", &["--dice", "average(3d2)"], &[]),
    ];
    for (clean, kept, dice, flags) in cases {
        let expected = judged(clean, dice).succeeds().stdout;
        assert_eq!(judged(kept, &[dice, flags].concat()).succeeds().stdout, expected, "{kept}");
    }
    judged("H T H H T H T T H H H T H H T H H T H H", &coin).prints("Chi-square 1.8 ");
    judged("H T H H T H T T", &["--dice", "d2"]).exits(2).says(r#"--dice 'd{"H","T"}'"#);
    judged("1 12 3", &["--dice", "d6"]).exits(2).says("`12`");
    judged("17", &["--dice", "d4!", "--explode-depth", "3"]).exits(2).says("--explode-depth");
    judged("big hit, miss, Big Hit", &["--dice", "d{'big hit', 'miss'}"]).succeeds().says("read 3 rolls");
}

#[test]
fn sparse_records_with_too_many_equal_pairs_are_very_unusual() {
    judged(&"10 20 30 40 50 60 70 80 90 100 ".repeat(3), &["--dice", "d100"]).prints("very unusual");
}

#[test]
fn a_games_records_are_its_endings_or_its_turns() {
    let plan = ["--plan", "experiments/a.toml"];
    judged(&"win lose lose\n".repeat(100), &plan).succeeds().prints("theory 49.").prints("very unusual");
    judged("1 3 1 2 7 2", &[&plan[..], &["--of", "turns"]].concat()).succeeds().prints("theory 3.");
    judged("win lose 3", &plan).exits(2).says("--of");
}
