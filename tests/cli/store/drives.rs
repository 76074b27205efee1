//! Network drives, and files that another program holds open. `drive.c` plays both.

use std::path::Path;
use std::process::Command;
use std::sync::LazyLock;

use super::*;
use crate::support::{Finished, repository};

fn on_drive(sandbox: &Sandbox, arguments: &[&str], setting: &str, value: impl ToString) -> Finished {
    const DRIVE: &str = concat!(env!("CARGO_TARGET_TMPDIR"), "/drive.so");
    static BUILT: LazyLock<bool> = LazyLock::new(|| {
        let mut compiler = Command::new("cc");
        compiler.args(["-shared", "-fPIC", "-o", DRIVE]).arg(repository("tests/cli/store/drive.c"));
        compiler.status().unwrap().success()
    });
    assert!(*BUILT && Path::new(DRIVE).exists());
    let mut command = sandbox.command(arguments);
    command.env("LD_PRELOAD", DRIVE).env(setting, value.to_string()).output().unwrap().into()
}

#[test]
fn without_locks_every_command_goes_on_and_says_so_once() {
    let sandbox = Sandbox::with_plan("hw", PLAN);
    sandbox.write("experiments/second.toml", PLAN);
    for (command, code) in [
        (&["run", "--shard", "1/1"][..], libc::ENOLCK),
        (&["merge"], libc::ENOTSUP),
        (&["run", "--force"], libc::ENOLCK),
        (&["report", FOLDER], libc::ENOSYS),
    ] {
        let said = on_drive(&sandbox, command, "LOCK", code).succeeds().stderr;
        assert_eq!(said.matches("gives no lock").count(), 1, "{said}");
    }
    assert_up_to_date(&sandbox);
}

#[test]
fn a_drive_need_not_offer_syncing_but_a_sync_that_fails_counts() {
    let sandbox = Sandbox::with_plan("hw", PLAN);
    on_drive(&sandbox, &["run"], "SYNC", libc::ENOSPC).exits(1).says("No space left");
    on_drive(&sandbox, &["run", "--shard", "1/2"], "SYNC", libc::ENOTSUP).succeeds();
    on_drive(&sandbox, &["run"], "SYNC", libc::EINVAL).succeeds();
    sandbox.write("output/hw/report.txt", "edited");
    sandbox.edit(PLAN_FILE, "sides = 8", "sides = 9");
    on_drive(&sandbox, &["run"], "SYNC", libc::ENOSYS).succeeds();
    assert_up_to_date(&sandbox);
}

#[test]
fn an_open_file_that_does_not_change_is_no_obstacle() {
    let sandbox = after_running(PLAN);
    on_drive(&sandbox, &["run", "--force"], "HELD", ".csv").succeeds();
    on_drive(&sandbox, &["run"], "HELD", "output/hw/manifest.toml").succeeds();
    sandbox.edit(PLAN_FILE, "sides = 8", "sides = 9");
    on_drive(&sandbox, &["run"], "HELD", "wheel.statistics.csv").succeeds();
    assert_up_to_date(&sandbox);
}

#[test]
fn an_open_file_that_must_change_or_go_is_named_and_nothing_is_lost() {
    for (old, new) in [("sides = 8", "sides = 9"), ("\"pair\"\nsides = 8", "\"other\"\nsides = 9")] {
        let sandbox = after_running(PLAN);
        sandbox.write("output/hw/report.txt", "edited");
        sandbox.edit(PLAN_FILE, old, new);
        let refused = on_drive(&sandbox, &["run"], "HELD", "pair.histogram.csv").exits(1);
        refused.says("can't replace output/hw/pair.histogram.csv").says("Close").says("a copy is in");
        sandbox.croupier(&["run"]).succeeds().says("0 trials simulated");
        assert_up_to_date(&sandbox);
    }
}

/// Long enough for a checkpoint to be made.
const LONG_PLAN: &str = "seed = 1\n[[roulette]]\nspins = [9, 9]\n[[dice_pair]]\nsides = 6\nsteps = 9\n\
    [[dice_collection]]\ndice = '1000d6kh3'\nrolls = 1\nreplicates = 25_000\nhistogram = false";

#[test]
fn every_file_is_closed_before_it_is_renamed_or_removed() {
    let sandbox = Sandbox::with_plan("hw", LONG_PLAN);
    let quietly = |command: &[&str]| {
        let said = on_drive(&sandbox, command, "HELD", "nothing").succeeds().stderr;
        assert!(!said.contains("can't"), "{said}");
    };
    quietly(&["run"]);
    assert!(!sandbox.path("output/.croupier/hw/progress").exists());
    // This draws a seed, displaces tallies and copies an edited file.
    sandbox.write(PLAN_FILE, PLAN);
    sandbox.write("experiments/unseeded.toml", PLAN.replace("seed = 2026", ""));
    sandbox.write("output/hw/report.txt", "edited");
    for command in [&["run"][..], &["run", PLAN_FILE, "--force", "--shard", "1/1"], &["merge", PLAN_FILE]] {
        quietly(command);
    }
    assert_up_to_date(&sandbox);
}

#[test]
fn a_tidy_up_that_fails_is_a_warning_and_the_later_plans_still_run() {
    let sandbox = Sandbox::with_plan("a", PLAN);
    sandbox.write(PLAN_FILE, PLAN);
    for journal in ["progress", "forced"] {
        sandbox.write(&format!("output/.croupier/a/{journal}/000001-finished.txt"), "");
    }
    let run = on_drive(&sandbox, &["run"], "HELD", "finished.txt").succeeds();
    assert_eq!(run.stderr.matches("warning: can't remove").count(), 2, "{}", run.stderr);
    assert_up_to_date(&sandbox);
}
