//! Tells the user how the work is going, and passes Ctrl-C on to it.

use super::progress::Bar;
use super::save::Save;
use super::{signals, terminal};
use crate::workflow::Observer;

pub(super) struct Narrator {
    label: String,
    quiet: bool,
    verifies: bool,
    /// With the draws of the simulation that it shows.
    bar: Option<(Bar, u128)>,
    /// Under `--watch`, the work stops once the plan has been saved anew.
    pub watched: Option<Save>,
    is_outdated: bool,
}

impl Narrator {
    pub fn new(label: impl ToString, quiet: bool) -> Self {
        Self {
            label: label.to_string(),
            quiet,
            verifies: false,
            bar: None,
            watched: None,
            is_outdated: false,
        }
    }

    /// Verifying has no progress to save.
    pub fn of_verifying(label: impl ToString) -> Self {
        Self { verifies: true, ..Self::new(label, false) }
    }
}

impl Observer for Narrator {
    fn note(&mut self, message: String) {
        if self.verifies {
            terminal::note(format_args!("{}: {message} (--max-draws sets a bound)", self.label));
        } else if !self.quiet {
            terminal::note(message);
        }
    }

    fn warning(&mut self, message: String) {
        if !self.quiet {
            terminal::warning(message);
        }
    }

    fn simulation_starts(&mut self, draws: u128) {
        self.bar = (!self.quiet).then(|| (Bar::new(&self.label), draws));
        signals::defer(!self.verifies);
    }

    fn simulation_reaches(&mut self, draws: u128) {
        self.is_outdated |= self.watched.as_ref().is_some_and(|save| !save.is_latest());
        if let Some((bar, total)) = &self.bar {
            bar.show(draws, *total);
        }
    }

    fn simulation_ends(&mut self) {
        self.bar = None;
        signals::defer(false);
    }

    fn wants_stop(&self) -> bool {
        signals::received() || self.is_outdated
    }
}
