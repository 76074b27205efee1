//! `run --shard` and `merge`.

use std::fs;

use super::*;
use crate::support::Finished;

fn run_shards(sandbox: &Sandbox, shards: &[&str]) {
    let start = |shard: &&str| sandbox.command(&["run", "--shard", shard]).spawn().unwrap();
    for child in shards.iter().map(start).collect::<Vec<_>>() {
        Finished::from(child.wait_with_output().unwrap()).succeeds();
    }
}

fn shard_file(sandbox: &Sandbox, start: &str) -> String {
    let names = sandbox.files("output/.croupier/hw/shards").into_keys();
    let name = names.filter(|name| name.starts_with(start)).find(|name| name.ends_with(".txt")).unwrap();
    format!("output/.croupier/hw/shards/{name}")
}

#[test]
fn shards_run_at_once_and_repeated_merge_into_the_bytes_of_a_plain_run() {
    let sandbox = Sandbox::with_plan("hw", PLAN);
    run_shards(&sandbox, &["3/7", "1/7", "2/7", "4/7", "5/7", "3/7", "7/7", "6/7", "1/2"]);
    assert!(!sandbox.path(FOLDER).exists());
    sandbox.edit(PLAN_FILE, "Homework", "A title is no part of a shard");
    let merge = sandbox.croupier(&["merge", PLAN_FILE]).succeeds().says("merged from 7 shards");
    assert_eq!(merge.stdout, sandbox.read("output/hw/report.txt"));
    assert_up_to_date(&sandbox);
}

#[test]
fn a_shard_is_an_even_share_and_is_simulated_only_once() {
    let sandbox = Sandbox::with_plan("hw", PLAN);
    sandbox.croupier(&["run", "--shard", "7/7"]).succeeds().says("1,100 draws");
    sandbox.croupier(&["run", "--shard", "7/7"]).succeeds().says(": 0 draws");
    sandbox.croupier(&["run", "--shard", "7/7", "--force"]).succeeds().says("1,100 draws");
}

#[test]
fn there_may_be_more_shards_than_spins() {
    let sandbox = Sandbox::with_plan("hw", "seed = 1\n[[roulette]]\nspins = 2");
    run_shards(&sandbox, &["1/3", "2/3", "3/3"]);
    sandbox.croupier(&["merge"]).succeeds();
    assert_up_to_date(&sandbox);
}

#[test]
fn merge_names_each_shard_that_is_missing_damaged_or_from_another_plan() {
    let sandbox = Sandbox::with_plan("hw", PLAN);
    sandbox.croupier(&["merge"]).exits(1).says("no shard has finished");
    run_shards(&sandbox, &["1/5", "3/5", "5/5"]);
    sandbox.croupier(&["run", "--shard", "4/5", "--seed", "other"]).succeeds();
    sandbox.edit(&shard_file(&sandbox, "3-of-5"), "counts=", "counts=1");
    fs::write(sandbox.path(&shard_file(&sandbox, "5-of-5")), "").unwrap();

    let merge = sandbox.croupier(&["merge"]).exits(1).says("2/5 is missing").says("4/5 is from another plan");
    assert!(!merge.says("3/5 is damaged").says("5/5 is damaged").stderr.contains("1/5"));
    assert!(!sandbox.path(FOLDER).exists());

    run_shards(&sandbox, &["2/5", "3/5", "4/5", "5/5"]);
    sandbox.croupier(&["merge"]).succeeds();
    assert_up_to_date(&sandbox);
}

#[test]
fn a_plain_run_simulates_only_what_the_shards_left() {
    let sandbox = Sandbox::with_plan("hw", PLAN);
    run_shards(&sandbox, &["1/7", "2/7", "3/7", "5/7", "7/7"]);
    sandbox.croupier(&["run"]).succeeds().says(": 2,200 draws");
    assert_up_to_date(&sandbox);
}

#[test]
fn a_plain_run_takes_the_checkpoints_of_stopped_shards() {
    let sandbox = Sandbox::with_plan("hw", PLAN);
    run_shards(&sandbox, &["1/7", "2/7", "7/7"]);
    for (shard, journal) in [("2-of-7", "progress"), ("7-of-7", "forced")] {
        let finished = shard_file(&sandbox, shard);
        let checkpoint = finished.replace(".txt", &format!(".{journal}/000001-finished.txt"));
        sandbox.write(&checkpoint, sandbox.read(&finished));
        fs::remove_file(sandbox.path(&finished)).unwrap();
    }
    sandbox.croupier(&["run"]).succeeds().says(": 4,400 draws");
    assert_up_to_date(&sandbox);
}

#[test]
fn a_shard_takes_the_stored_trials_that_lie_wholly_in_its_share() {
    let sandbox = after_running(PLAN);
    sandbox.croupier(&["run", "--seed", "displaces the first"]).succeeds();
    sandbox
        .croupier(&["run", "--shard", "1/1", "--seed", "displaces the first"])
        .succeeds()
        .says(": 0 draws");
    // Its half of the 7,700 draws has four whole trials with 2,700 of them.
    sandbox.croupier(&["run", "--shard", "1/2"]).succeeds().says(": 1,150 draws").says("4 reused");
    sandbox.croupier(&["run", "--shard", "2/2"]).succeeds().says(": 3,850 draws");
    sandbox.croupier(&["merge"]).succeeds();
    assert_up_to_date(&sandbox);
    sandbox.croupier(&["run", "--shard", "1/2", "--force"]).succeeds().says(": 3,850 draws");
}

#[test]
fn a_plan_without_a_seed_and_a_shard_that_is_none_are_refused() {
    let sandbox = Sandbox::with_plan("hw", &PLAN.replace("seed = 2026", ""));
    sandbox.croupier(&["run", "--shard", "1/2"]).exits(2).says("has no seed");
    sandbox.croupier(&["merge"]).exits(2).says("has no seed");
    for shard in ["0/2", "3/2", "1/0", "1", "a/b", "1/100001"] {
        sandbox.croupier(&["run", "--seed", "1", "--shard", shard]).exits(2).says("I/N");
    }
}
