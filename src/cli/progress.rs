//! The progress bar, which only a terminal gets.

use std::sync::LazyLock;
use std::time::Instant;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use super::spinner::{self, DELAY, Pause};
use crate::phrases::rough_time;

const TEMPLATE: &str = "{prefix} {bar:20} {percent:>3}%  {msg}";
/// Draws don't fit in the 64 bits that indicatif counts in, so the bar counts millionths.
const STEPS: u64 = 1_000_000;

/// Seconds since it was first asked.
pub(super) fn clock() -> f64 {
    static STARTED: LazyLock<Instant> = LazyLock::new(Instant::now);
    STARTED.elapsed().as_secs_f64()
}

/// Disappears when it is dropped.
pub(super) struct Bar {
    bar: ProgressBar,
    started: Instant,
    _alone: Pause,
}

impl Bar {
    pub fn new(label: &str) -> Self {
        let style = ProgressStyle::with_template(TEMPLATE).expect("the template is well formed");
        let bar = ProgressBar::new(STEPS).with_style(style).with_finish(ProgressFinish::AndClear);
        Self {
            bar: bar.with_prefix(crate::phrases::printable(label)),
            started: Instant::now(),
            _alone: spinner::pause(),
        }
    }

    /// Shows that `done` of `total` draws have been made since the bar was.
    pub fn show(&self, done: u128, total: u128) {
        let elapsed = self.started.elapsed();
        if elapsed < DELAY || done == 0 || self.bar.is_hidden() {
            return;
        }
        let rate = done as f64 / elapsed.as_secs_f64();
        let left = rough_time((total - done) as f64 / rate);
        self.bar.set_position((done * u128::from(STEPS) / total) as u64);
        self.bar.set_message(format!("{:.0} million draws/s, {left} left", rate / 1e6));
    }
}
