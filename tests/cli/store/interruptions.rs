//! Real signals, sent to real runs.

use std::fs;
use std::io::{BufRead, BufReader};
use std::process::{Child, Command};
use std::thread::sleep;
use std::time::Duration;

use super::*;
use crate::support::Finished;

const ENDLESS: &str = "[[roulette]]\nspins = [100, 1e15]";

/// Killed when it is dropped, so that a failing test leaves nothing spinning.
struct Running(Child);

impl Running {
    /// Returns once the plan `hw` is under way, or just about. A tiny plan goes first, to tell when.
    fn start(sandbox: &Sandbox, flags: &[&str]) -> Self {
        sandbox.write("experiments/a.toml", "seed = 1\n[[roulette]]\nspins = 1");
        let mut child = sandbox.command(&["run", "--threads", "1"]).args(flags).spawn().unwrap();
        BufReader::new(child.stderr.as_mut().unwrap()).read_line(&mut String::new()).unwrap();
        sleep(Duration::from_millis(100));
        Self(child)
    }

    fn signal(&self, name: &str) {
        let command = format!("kill -s {name} {}", self.0.id());
        assert!(Command::new("sh").args(["-c", &command]).status().unwrap().success());
    }

    fn stop(mut self, signal: &str) -> Option<i32> {
        self.signal(signal);
        self.0.wait().unwrap().code()
    }

    /// Lets the time between checkpoints pass without any work, and waits for a checkpoint or the end.
    fn await_checkpoint(&mut self, sandbox: &Sandbox) {
        while !has_checkpoint(sandbox) && self.0.try_wait().unwrap().is_none() {
            self.signal("STOP");
            sleep(Duration::from_secs(1));
            self.signal("CONT");
            sleep(Duration::from_millis(50));
        }
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

fn has_checkpoint(sandbox: &Sandbox) -> bool {
    let saved =
        |journal| sandbox.path(&format!("output/.croupier/hw/{journal}/000001-under-way.txt")).exists();
    saved("progress") || saved("forced")
}

/// Interrupts a run in the middle of a trial, runs the same command again, and checks its bytes.
///
/// How large that trial must be depends on the machine, so it grows until the interruption hits.
fn assert_resumes(flags: &[&str], interrupt: impl Fn(Running, &Sandbox) -> Option<i32>, status: Option<i32>) {
    for spins in (0..10).map(|doublings| 100_000_000_u64 << doublings) {
        let sandbox = Sandbox::with_plan("hw", &format!("seed = 1\n[[roulette]]\nspins = [100, {spins}]"));
        let ended = interrupt(Running::start(&sandbox, flags), &sandbox);
        if !has_checkpoint(&sandbox) || sandbox.path(FOLDER).exists() {
            continue;
        }
        let resumed = Finished::from(sandbox.command(&["run"]).args(flags).output().unwrap()).succeeds();
        if resumed.stderr.contains("1 trial simulated, 1 reused, resumed after") {
            assert_eq!(ended, status);
            return assert_up_to_date(&sandbox);
        }
        resumed.says("0 trials simulated, 2 reused");
    }
    panic!("no interrupted run kept its progress");
}

#[test]
fn ctrl_c_keeps_the_progress_and_the_same_command_ends_with_the_same_bytes() {
    assert_resumes(&[], |running, _| running.stop("INT"), Some(130));
}

#[test]
fn so_does_sigterm_even_in_a_forced_run() {
    assert_resumes(&["--force"], |running, _| running.stop("TERM"), Some(130));
}

#[test]
fn after_kill_9_the_run_goes_on_from_a_checkpoint() {
    let kill = |mut running: Running, sandbox: &Sandbox| {
        running.await_checkpoint(sandbox);
        running.0.kill().and_then(|()| running.0.wait()).unwrap().code()
    };
    assert_resumes(&[], kill, None);
}

#[test]
fn a_second_process_is_turned_away_and_the_drawn_seed_outlives_the_first() {
    let sandbox = Sandbox::with_plan("hw", ENDLESS);
    let mut running = Running::start(&sandbox, &[]);
    running.await_checkpoint(&sandbox);
    sandbox.croupier(&["run", PLAN_FILE]).exits(1).says("another croupier is writing to output/hw");
    drop(running);

    sandbox.edit(PLAN_FILE, ", 1e15", "");
    sandbox.croupier(&["run", PLAN_FILE]).succeeds().says("0 trials simulated, 1 reused");
    let displaced = sandbox.files("output/.croupier/hw/displaced");
    assert!(
        displaced.values().any(|kept| kept.contains("size=1000000000000000")),
        "the long trial is kept too"
    );
    assert!(!fs::exists(sandbox.path("output/.croupier/hw/progress")).unwrap());
}
