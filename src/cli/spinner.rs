//! Shows that long work goes on, such as theory or a strategy, whose end can't be foreseen.

use std::io::{self, IsTerminal};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressFinish};

use crate::budget;
use crate::phrases::grouped;

/// Work that is over sooner shows no bar at all.
pub(super) const DELAY: Duration = Duration::from_millis(200);

static SPINNER: Mutex<Spinner> = Mutex::new(Spinner { pauses: 0, since: None, line: None });

struct Spinner {
    pauses: usize,
    /// When work began after the last pause, and how much had been done by then.
    since: Option<(Instant, u64)>,
    line: Option<ProgressBar>,
}

/// Keeps the spinner off the terminal while something else is written there.
pub(super) struct Pause(());

/// Only a terminal gets the spinner.
pub(super) fn during<T>(work: impl FnOnce() -> T) -> T {
    if !io::stderr().is_terminal() {
        return work();
    }
    let go_on = |done| {
        spinner().show(done);
        true
    };
    let result = budget::watch(go_on, work);
    spinner().line = None;
    result
}

pub(super) fn pause() -> Pause {
    let mut spinner = spinner();
    *spinner = Spinner { pauses: spinner.pauses + 1, since: None, line: None };
    Pause(())
}

impl Drop for Pause {
    fn drop(&mut self) {
        spinner().pauses -= 1;
    }
}

fn spinner() -> MutexGuard<'static, Spinner> {
    SPINNER.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Spinner {
    fn show(&mut self, done: u64) {
        if self.pauses > 0 {
            return;
        }
        let (started, before) = *self.since.get_or_insert_with(|| (Instant::now(), done));
        if started.elapsed() >= DELAY {
            let line = self
                .line
                .get_or_insert_with(|| ProgressBar::new_spinner().with_finish(ProgressFinish::AndClear));
            let millions = grouped(done.saturating_sub(before) / 1_000_000);
            line.set_message(format!("Working out theory: {millions} million operations"));
            line.tick();
        }
    }
}
