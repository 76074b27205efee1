//! `croupier run --watch`

use std::fs;
use std::io::{BufRead, BufReader};
use std::process::Stdio;
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::Duration;

use crate::support::{Running, Sandbox};

/// Only a broken watcher is silent for so long.
const PATIENCE: Duration = Duration::from_secs(60);

fn plan(steps: &str) -> String {
    format!("seed = 1\n[dice_pair]\nsides = 6\nsteps = {steps}\n")
}

struct Watcher {
    #[cfg_attr(not(unix), expect(dead_code, reason = "it is only kept to be killed"))]
    process: Running,
    lines: Receiver<String>,
}

impl Watcher {
    fn start(sandbox: &Sandbox, plans: &[&str]) -> Self {
        let mut command = sandbox.command(&["run", "--watch", "--threads", "1"]);
        let mut process = command.args(plans).stdout(Stdio::null()).spawn().unwrap();
        let (stderr, (sender, lines)) = (BufReader::new(process.stderr.take().unwrap()), mpsc::channel());
        thread::spawn(move || stderr.lines().try_for_each(|line| sender.send(line.unwrap())));
        Self { process: Running(process), lines }
    }

    /// All that it says until it has said `text`, and is watching again.
    #[track_caller]
    fn says(&self, text: &str) -> String {
        let mut said = String::new();
        while !(said.contains(text) && said.ends_with("Ctrl-C stops.\n")) {
            let line = self.lines.recv_timeout(PATIENCE);
            said += &line.unwrap_or_else(|_| panic!("no {text:?} in:\n{said}"));
            said.push('\n');
        }
        said
    }
}

#[test]
fn a_named_plan_runs_again_whether_it_is_saved_in_place_or_by_renaming() {
    let sandbox = Sandbox::with_plan("a", &plan("5"));
    let watcher = Watcher::start(&sandbox, &["experiments/a.toml"]);
    watcher.says("10 draws");

    sandbox.write("experiments/a.toml", plan("60"));
    watcher.says("120 draws");
    for (steps, draws) in [("700", "1,400 draws"), ("8000", "16,000 draws")] {
        sandbox.write("experiments/a.toml~", plan(steps));
        fs::remove_file(sandbox.path("experiments/a.toml")).unwrap();
        fs::rename(sandbox.path("experiments/a.toml~"), sandbox.path("experiments/a.toml")).unwrap();
        watcher.says(draws);
    }
    assert!(sandbox.read("output/a/report.txt").contains("a 8000-step simulation"));
}

#[test]
fn a_new_plan_in_a_watched_folder_runs_and_the_others_do_not() {
    let sandbox = Sandbox::with_plan("a", &plan("5"));
    let watcher = Watcher::start(&sandbox, &[]);
    watcher.says("10 draws");

    sandbox.write("experiments/.#b.toml", "an editor's lock");
    sandbox.write("experiments/b.toml", plan("60"));
    let said = watcher.says("120 draws");
    assert_eq!(said.lines().count(), 2, "{said}");
}

#[test]
fn a_plan_with_errors_holds_up_no_other_and_runs_once_it_is_mended() {
    let sandbox = Sandbox::with_plan("a", &plan("0"));
    sandbox.write("experiments/b.toml", plan("5"));
    let watcher = Watcher::start(&sandbox, &[]);
    assert!(watcher.says("10 draws").contains("a.toml:4:9"));

    sandbox.write("experiments/a.toml", plan("60"));
    watcher.says("120 draws");
    let before = sandbox.files("output/a");
    sandbox.write("experiments/a.toml", plan("'sixty'"));
    watcher.says("a.toml:4:9");
    assert_eq!(sandbox.files("output/a"), before);
}

#[test]
fn a_save_stops_the_simulation_that_it_outdates() {
    let sandbox = Sandbox::with_plan("a", &plan("1e15"));
    let watcher = Watcher::start(&sandbox, &[]);
    while !sandbox.path("output/.croupier/a/lock").exists() {
        thread::sleep(Duration::from_millis(10));
    }
    sandbox.write("experiments/a.toml", plan("15"));
    watcher.says("30 draws");
}

#[test]
fn with_nothing_to_watch_it_ends_at_once() {
    let sandbox = Sandbox::new();
    sandbox.croupier(&["run", "--watch"]).exits(2).says("croupier init");
    sandbox.croupier(&["run", "--watch", "typo.toml"]).exits(2).says("can't read typo.toml");
}

#[test]
#[cfg(unix)]
fn ctrl_c_stops_it() {
    let sandbox = Sandbox::with_plan("a", &plan("5"));
    let watcher = Watcher::start(&sandbox, &[]);
    watcher.says("10 draws");
    assert_eq!(watcher.process.stop("INT"), Some(130));
}
