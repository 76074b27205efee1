//! Times the whole croupier process, from an empty folder to its exit.

use std::fs;
use std::process::{Command, Stdio};
use std::time::Instant;

use wait4::Wait4;

#[derive(Clone, Copy)]
pub struct Cost {
    pub seconds: f64,
    pub peak_mib: f64,
}

/// The least time, and the most memory.
pub fn best(rounds: usize, plans: &[&str]) -> Cost {
    let costs = (0..rounds).map(|_| run(plans, &[]));
    costs
        .reduce(|a, b| Cost { seconds: a.seconds.min(b.seconds), peak_mib: a.peak_mib.max(b.peak_mib) })
        .expect("some rounds")
}

/// Runs the plans with these texts, in one process.
pub fn run(plans: &[&str], flags: &[&str]) -> Cost {
    let folder = tempfile::tempdir().expect("a scratch folder");
    for (index, plan) in plans.iter().enumerate() {
        fs::write(folder.path().join(format!("plan-{index}.toml")), plan).expect("a plan is written");
    }
    let mut command = Command::new(env!("CARGO_BIN_EXE_croupier"));
    command
        .current_dir(&folder)
        .args(["run", ".", "--quiet", "--seed", "2026"])
        .args(flags)
        .stdin(Stdio::null());

    let start = Instant::now();
    let ended = command.spawn().and_then(|mut child| child.wait4()).expect("croupier runs");
    let seconds = start.elapsed().as_secs_f64();
    assert!(ended.status.success(), "croupier failed on {plans:?}");
    Cost { seconds, peak_mib: ended.rusage.maxrss as f64 / f64::from(1 << 20) }
}
