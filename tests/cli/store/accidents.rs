//! What `croupier verify` says of the numbers in a folder that fails.

use std::fs;

use super::*;

const STATISTICS: &str = "pair.statistics.csv";
const HISTOGRAM: &str = "pair.histogram.csv";

/// The verdict, `numbers` and the reason, with these files changed. None stands for a deleted file.
fn verdict_with(sandbox: &Sandbox, changes: &[(&str, Option<String>)]) -> [String; 3] {
    let before = sandbox.files(FOLDER);
    for (name, text) in changes {
        assert_ne!(before.get(*name), text.as_ref());
        match text {
            Some(text) => sandbox.write(&in_folder(name), text),
            None => fs::remove_file(sandbox.path(&in_folder(name))).unwrap(),
        }
    }
    let table = sandbox.croupier(&["verify", FOLDER, "--csv"]).exits(1).stdout;
    before.iter().for_each(|(name, text)| sandbox.write(&in_folder(name), text));
    let row = csv::Reader::from_reader(table.as_bytes()).into_records().next().unwrap().unwrap();
    [3, 5, 4].map(|column| row[column].to_owned())
}

/// As a German spreadsheet saves a table that was sorted backwards.
fn saved_again(table: &str) -> String {
    let cell = |cell: &str| match cell.parse::<f64>() {
        Ok(number) if number.fract() != 0.0 && number < 1e-4 => format!("{number:.2E}").replace('.', ","),
        Ok(number) if number.fract() != 0.0 => format!("{number:.7}").replace('.', ","),
        _ => cell.to_owned(),
    };
    let mut lines: Vec<String> =
        table.lines().map(|line| Vec::from_iter(line.split(',').map(cell)).join(";")).collect();
    lines[1..].reverse();
    format!("\u{feff}{}\r\n;;\r\n", lines.join("\r\n"))
}

#[test]
fn accidents_fail_with_right_numbers() {
    let sandbox = after_running(PLAN);
    let files = sandbox.files(FOLDER);
    let plots = files.keys().filter(|name| name.ends_with(".svg"));
    let reasons = [
        vec![(STATISTICS, Some(saved_again(&files[STATISTICS])))],
        vec![(HISTOGRAM, Some(format!("{}Total,,,,,650\n", files[HISTOGRAM])))],
        vec![("report.txt", Some(format!("I ran it 2 times.\n{}", files["report.txt"])))],
        vec![("tallies.txt", Some(files["tallies.txt"].trim_end().to_owned()))],
        vec![("plan.toml", Some(format!("# mine\n{}", files["plan.toml"])))],
        vec![("manifest.toml", None)],
    ]
    .map(|changes| {
        let [verdict, numbers, reason] = verdict_with(&sandbox, &changes);
        assert_eq!([verdict, numbers], ["failed", "right"], "{reason}");
        reason
    });
    insta::assert_snapshot!(reasons.join("\n"));
    let without_plots: Vec<_> = plots.map(|name| (name.as_str(), None)).collect();
    assert_eq!(verdict_with(&sandbox, &without_plots)[1], "right");
}

#[test]
fn a_changed_or_lost_number_is_wrong_and_comes_before_any_accident() {
    let sandbox = after_running(PLAN);
    let files = sandbox.files(FOLDER);
    let replaced = |name: &str, old, new| Some(files[name].replacen(old, new, 1));
    let forged = files[HISTOGRAM].replace(",50,1,4,3,", ",50,1,4,4,");
    for (name, text) in [
        (HISTOGRAM, Some(saved_again(&forged))),
        (HISTOGRAM, Some(format!("{}pair,2026,50,1,17,1,0.02,,,,\n", files[HISTOGRAM]))),
        (HISTOGRAM, replaced(HISTOGRAM, ",count,", ",times,")),
        (STATISTICS, None),
        ("tallies.txt", replaced("tallies.txt", "=0 0 3 7", "=0 0 4 6")),
        ("report.txt", replaced("report.txt", "(6%)", "(5%)")),
        ("report.txt", Some(files["report.txt"].lines().take(20).collect())),
        ("tables.md", replaced("tables.md", "600", "6000")),
    ] {
        let accident = ("plan.toml", Some(format!("{}\n", files["plan.toml"])));
        let [_, numbers, reason] = verdict_with(&sandbox, &[accident, (name, text)]);
        assert_eq!(numbers, "wrong", "{reason}");
        assert!(reason.starts_with(&format!("numbers are wrong or missing; {name} ")), "{reason}");
    }
}

#[test]
fn nothing_is_said_of_numbers_that_were_not_simulated() {
    let sandbox = after_running(PLAN);
    sandbox.croupier(&["verify", FOLDER, "--csv", "--strict"]).succeeds().prints(",verified,,right\n");
    sandbox.croupier(&["verify", FOLDER, "--csv", "--quick"]).succeeds().prints(",hashes match,,\n");
    sandbox
        .croupier(&["verify", FOLDER, "--csv", "--max-draws", "1"])
        .exits(1)
        .prints("limit of 1 draw\",\n");
    assert_eq!(verdict_with(&sandbox, &[("plan.toml", None)])[1], "");
}
