//! Tells the user how the work is going, and passes Ctrl-C on to it.

use super::progress::Bar;
use super::{signals, terminal};
use crate::report::number::whole;
use crate::workflow::Observer;

/// About a second's work.
const MANY_DRAWS: u128 = 2_000_000_000;

pub(super) struct Narrator {
    label: String,
    quiet: bool,
    verifies: bool,
    /// With the draws of the simulation that it shows.
    bar: Option<(Bar, u128)>,
}

impl Narrator {
    pub fn new(label: impl ToString, quiet: bool) -> Self {
        Self { label: label.to_string(), quiet, verifies: false, bar: None }
    }

    /// Verifying has no progress to save, and the size of a stranger's plan may come as a surprise.
    pub fn of_verifying(label: impl ToString) -> Self {
        Self { verifies: true, ..Self::new(label, false) }
    }
}

impl Observer for Narrator {
    fn note(&mut self, message: String) {
        if !self.quiet {
            terminal::note(message);
        }
    }

    fn warning(&mut self, message: String) {
        if !self.quiet {
            terminal::warning(message);
        }
    }

    fn simulation_starts(&mut self, draws: u128) {
        if self.verifies && draws >= MANY_DRAWS {
            let draws = whole(draws as i128);
            self.note(format!("{}: simulating {draws} draws (--max-draws sets a bound)", self.label));
        }
        self.bar = (!self.quiet).then(|| (Bar::new(&self.label), draws));
        signals::defer(!self.verifies);
    }

    fn simulation_reaches(&mut self, draws: u128) {
        if let Some((bar, total)) = &self.bar {
            bar.show(draws, *total);
        }
    }

    fn simulation_ends(&mut self) {
        self.bar = None;
        signals::defer(false);
    }

    fn wants_stop(&self) -> bool {
        signals::received()
    }
}
