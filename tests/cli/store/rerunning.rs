//! Editing a plan and running it again, and `croupier report`.

use std::fs;

use super::*;

#[track_caller]
fn assert_rerun(old: &str, new: &str, effort: &str) {
    let sandbox = after_running(PLAN);
    sandbox.edit(PLAN_FILE, old, new);
    sandbox.croupier(&["run"]).succeeds().says(effort);
    assert_up_to_date(&sandbox);
}

#[test]
fn edits_that_no_tally_depends_on_simulate_nothing_old() {
    assert_rerun("Homework", "Another title", "0 trials simulated, 5 reused");
    assert_rerun("\"pair\"", "\"two dice\"", "0 trials simulated, 5 reused");
    assert_rerun("rolls = 300", "rolls = 300\nstars = true", "0 trials simulated, 5 reused");
    assert_rerun("seed = 2026", "seed = '2026'\ncsv = 'semicolon'", "0 trials simulated, 5 reused");
    assert_rerun("4d6kh3", "4D6 dl1", "0 trials simulated, 5 reused");
    assert_rerun("spins =", "longest = ['odd', 'even']\nspins =", "0 trials simulated, 5 reused");
    assert_rerun("[50, 600]", "[600, 70, 50]", "1 trial simulated, 5 reused");
    let (first, last) = PLAN.split_at(PLAN.find("[[roulette]]").unwrap());
    let reordered = first.replace("[[dice_pair]]", &format!("{last}[[dice_pair]]"));
    assert_rerun(PLAN, &reordered, "0 trials simulated, 5 reused");
}

#[test]
fn edits_that_a_tally_depends_on_simulate_it_again() {
    assert_rerun("4d6kh3", "4d6", "1 trial simulated, 4 reused");
    assert_rerun("spins =", "target = 7\nspins =", "2 trials simulated, 3 reused");
    assert_rerun("spins =", "longest = 'red'\nspins =", "2 trials simulated, 3 reused");
    assert_rerun("sides = 8", "sides = 8\nrng = 'chacha20'", "2 trials simulated, 3 reused");
}

#[test]
fn force_trusts_no_stored_tally() {
    let sandbox = after_running(PLAN);
    forge(&sandbox, "tallies.txt", "counts=0 0 3 7", "counts=0 0 4 6");
    sandbox.croupier(&["run", "--force"]).succeeds().says("5 trials simulated, 0 reused");
    assert_up_to_date(&sandbox);
}

#[test]
fn replacing_the_seed_or_the_author_is_told_and_going_back_costs_nothing() {
    let sandbox = after_running(PLAN);
    (sandbox.croupier(&["run", "--seed", "slip", "--author", "Other", "--force"]).succeeds())
        .says(r#"the seed "slip" replaces the seed "2026""#)
        .says(r#"the author "Other" replaces the author "Zoë Example""#);
    sandbox.croupier(&["run"]).succeeds().says("0 trials simulated, 5 reused");
    assert_up_to_date(&sandbox);
}

#[test]
fn a_plan_without_a_seed_is_told_the_way_back_to_its_old_one() {
    let sandbox = Sandbox::with_plan("hw", &PLAN.replace("seed = 2026", ""));
    sandbox.croupier(&["run", "--seed=-o'd one"]).succeeds();
    sandbox.croupier(&["run", "--seed", "slip"]).succeeds().says(r"run with --seed='-o'\''d one'");
    sandbox.croupier(&["run", "--seed=-o'd one"]).succeeds().says("5 reused").says("run with --seed slip");
    assert_eq!(sandbox.croupier(&["run", "--seed", "slip", "--quiet"]).succeeds().stderr, "");
}

#[cfg(unix)]
#[test]
fn the_command_that_report_gives_for_a_damaged_tally_repairs_the_folder() {
    let (sandbox, files) = (Sandbox::new(), first_run(PLAN));
    files.iter().for_each(|(name, text)| sandbox.write(&format!("it's mine/g.1/{name}"), text));
    sandbox.edit("it's mine/g.1/tallies.txt", "counts=0 0 3 7", "counts=0 0 4 6");
    let report = sandbox.croupier(&["report", "it's mine/g.1"]).exits(1);
    let recipe = report.stderr.lines().last().unwrap().replacen("croupier", "\"$0\"", 1);
    let mut shell = std::process::Command::new("sh");
    shell.args(["-c", &recipe, crate::support::BINARY]).current_dir(sandbox.path("."));
    crate::support::Finished::from(shell.output().unwrap()).succeeds().says("1 trial simulated, 4 reused");
    assert_eq!(sandbox.files("it's mine/g.1"), files);
}

#[test]
fn a_plan_without_a_seed_keeps_the_one_that_its_folder_recorded() {
    let sandbox = Sandbox::with_plan("hw", &PLAN.replace("seed = 2026", ""));
    let first = sandbox.croupier(&["run"]).succeeds();
    let line = first.stderr.lines().find(|line| line.starts_with("seed = ")).unwrap();
    assert_eq!(sandbox.files(FOLDER), first_run(&PLAN.replace("seed = 2026", line)));

    fs::remove_dir_all(sandbox.path("output/.croupier")).unwrap();
    sandbox.croupier(&["run", "--force"]).succeeds().says(line);
    sandbox.write("output/hw/plan.toml", "damaged");
    sandbox.croupier(&["run"]).succeeds().says(line).says("5 reused");
    fs::remove_dir_all(sandbox.path(FOLDER)).unwrap();
    assert!(!sandbox.croupier(&["run"]).succeeds().stderr.contains(line));
}

#[test]
fn a_renamed_run_without_a_seed_keeps_its_own_and_not_its_neighbours() {
    let sandbox = after_running(&PLAN.replace("seed = 2026", "").replace("sides = 8", "sides = 8\nseed = 1"));
    sandbox.edit(PLAN_FILE, "\"stats\"", "\"scores\"");
    sandbox.edit(PLAN_FILE, "\"wheel\"", "\"casino\"");
    sandbox.croupier(&["run"]).succeeds().says("0 trials simulated, 5 reused");
}

#[test]
fn a_damaged_tally_is_noticed_and_only_it_is_simulated_again() {
    let sandbox = after_running(PLAN);
    sandbox.edit("output/hw/tallies.txt", "counts=0 0 3 7", "counts=0 0 4 6");
    sandbox.croupier(&["report", FOLDER]).exits(1).says("1 trial is damaged");
    sandbox.croupier(&["run"]).succeeds().says("1 damaged record").says("1 trial simulated, 4 reused");
    assert_up_to_date(&sandbox);
}

#[test]
fn numbers_that_contradict_each_other_are_damage_despite_a_right_checksum() {
    let sandbox = after_running(PLAN);
    forge(&sandbox, "tallies.txt", "counts=0 0 3 7", "counts=0 0 3 8");
    sandbox.croupier(&["report", FOLDER]).exits(1).says("damaged");
}

#[test]
fn crlf_is_no_damage() {
    let sandbox = after_running(PLAN);
    convert_to_crlf(&sandbox);
    sandbox.edit(PLAN_FILE, "\"pair\"", "\"renamed\"");
    let run = sandbox.croupier(&["run"]).succeeds().says("5 reused");
    assert!(!run.stderr.contains("warning"), "{}", run.stderr);
    assert_up_to_date(&sandbox);
}

#[test]
fn report_needs_only_the_plan_and_the_tallies() {
    let sandbox = Sandbox::with_plan("hw", PLAN);
    let files = first_run(PLAN);
    for name in ["plan.toml", "tallies.txt"] {
        sandbox.write(&in_folder(name), &files[name]);
    }
    let inside = sandbox.command(&["report", "."]).current_dir(sandbox.path(FOLDER)).output().unwrap();
    crate::support::Finished::from(inside).succeeds();
    assert_up_to_date(&sandbox);
}

#[test]
fn report_simulates_nothing_and_makes_no_folder() {
    let sandbox = after_running(PLAN);
    sandbox.edit("output/hw/plan.toml", "rolls = 300", "rolls = 301");
    sandbox.croupier(&["report", FOLDER]).exits(1).says("1 trial is missing");
    sandbox.croupier(&["report", "absent/folder"]).exits(2).says("no such folder");
    assert!(!sandbox.path("absent").exists());
}
