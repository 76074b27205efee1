//! `croupier trace`

use super::*;
use crate::support::repository;

fn trace(sandbox: &Sandbox, arguments: &str) -> crate::support::Finished {
    sandbox.croupier(&[&["trace"], &arguments.split(' ').collect::<Vec<_>>()[..]].concat())
}

fn column(csv: &str, place: usize) -> Vec<&str> {
    csv.lines().skip(1).map(|row| row.split(',').nth(place).unwrap()).collect()
}

#[test]
fn spins_are_the_known_draws_at_any_position() {
    let known = std::fs::read_to_string(repository("tests/reference/draws.json")).unwrap();
    let known: Vec<serde_json::Value> = serde_json::from_str(&known).unwrap();
    let wheels: Vec<_> = known.iter().filter(|case| case["sides"] == serde_json::json!([37])).collect();
    assert!(wheels.iter().any(|case| case["start"].as_u64() > Some(1 << 32)));
    for case in wheels {
        let plan = format!(
            "[[roulette]]\nspins = {}\nreplicates = 2\nrng = 'chacha{}'",
            case["size"], case["rounds"]
        );
        let (from, replicate) =
            ((case["start"].as_u64().unwrap() + 1).to_string(), case["replicate"].to_string());
        let seed = case["seed"].as_str().unwrap();
        let flags =
            ["trace", PLAN_FILE, "--seed", seed, "--replicate", &replicate, "--from", &from, "--count", "24"];
        let csv = Sandbox::with_plan("hw", &plan).croupier(&flags).succeeds().stdout;
        let draws: Vec<String> = case["draws"].as_array().unwrap().iter().map(ToString::to_string).collect();
        assert!(csv.starts_with(&format!("position,outcome\n{from},")));
        assert_eq!(column(&csv, 1), draws);
    }
}

#[test]
fn a_whole_traced_trial_has_the_counts_of_its_histogram() {
    let sandbox = after_running(&PLAN.replace("spins = [200, 5000]", "wheel = 'american'\nspins = 500"));
    for run in ["stats", "wheel"] {
        let csv = trace(&sandbox, &format!("{FOLDER} --run {run}")).succeeds().stdout;
        let histogram = sandbox.read(&format!("{FOLDER}/{run}.histogram.csv"));
        let outcomes = column(&csv, 1);
        let counted: usize = column(&histogram, 5).iter().map(|count| count.parse::<usize>().unwrap()).sum();
        assert_eq!(counted, outcomes.len());
        for (outcome, count) in column(&histogram, 4).into_iter().zip(column(&histogram, 5)) {
            assert_eq!(
                outcomes.iter().filter(|&&seen| seen == outcome).count().to_string(),
                count,
                "{outcome}"
            );
        }
    }
}

#[test]
fn each_face_has_a_column_and_an_explosion_that_did_not_happen_is_empty() {
    let plan = "seed = 1\n[[dice_collection]]\ndice = 'd2!-d4'\nexplode_depth = 1\nrolls = 40";
    let csv = trace(&Sandbox::with_plan("hw", plan), PLAN_FILE).succeeds().stdout;
    assert!(csv.starts_with("position,outcome,die_1,die_1_extra_1,die_2\n1,"));
    assert_eq!(csv.lines().count(), 41);
    for row in csv.lines().skip(1) {
        let cells: Vec<Option<i64>> = row.split(',').map(|cell| cell.parse().ok()).collect();
        let [_, Some(total), Some(first), extra, Some(taken)] = cells[..] else { panic!("{row}") };
        assert_eq!(extra.is_some(), first == 2);
        assert_eq!(total, first + extra.unwrap_or(0) - taken);
    }
}

#[test]
fn the_command_in_the_roulette_report_shows_the_record_run() {
    let sandbox = after_running("seed = 3\n[[roulette]]\nspins = 5000\nlongest = 'high'");
    let report = sandbox.read("output/hw/report.txt");
    let arguments = report.lines().find_map(|line| line.trim().strip_prefix("croupier trace . ")).unwrap();
    let csv = trace(&sandbox, &format!("{FOLDER} {arguments}")).succeeds().stdout;
    let spins = column(&csv, 1);
    assert!(spins.iter().all(|spin| spin.parse::<u8>().unwrap() > 18));
    assert!(
        sandbox.read("output/hw/roulette.statistics.csv").contains(&format!("longest_high,{},", spins.len()))
    );
}

#[test]
fn a_trial_or_a_position_that_does_not_exist_is_bad_input() {
    let sandbox = after_running(PLAN);
    for (arguments, reason) in [
        ("--size 50", "choose one with --run"),
        ("--run dice", r#"the plan has "pair", "stats", "wheel""#),
        ("--run pair", "choose one with --size"),
        ("--run pair --size 51", "it has 50, 600"),
        ("--run stats --seed 7", r#"no seed "7""#),
        ("--run stats --replicate 2", "its last is 1"),
        ("--run stats --from 0", "--from"),
        ("--run stats --from 301", "past the end"),
        ("--run stats --from 300 --count 2", "at most 1"),
    ] {
        trace(&sandbox, &format!("{FOLDER} {arguments}")).exits(2).says(reason);
    }
    sandbox.edit(PLAN_FILE, "seed = 2026", "");
    trace(&sandbox, PLAN_FILE).exits(2).says("has no seed");
}

#[test]
fn a_closed_pipe_ends_a_trace_that_would_take_years() {
    let sandbox = Sandbox::with_plan("hw", "seed = 1\n[[roulette]]\nspins = 1e15");
    let status = sandbox.command(&["trace", PLAN_FILE]).stdout(closed_pipe()).status().unwrap();
    assert_eq!(status.code(), Some(0));
}
