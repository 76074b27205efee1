//! How large a plan may be.

use std::ops::Range;

use super::diagnostics::{Fault, Faults};
use crate::games::{Game, grouped};

/// The largest plan file. Reading one byte more is enough to have a larger one refused.
pub(crate) const MAX_BYTES: usize = 1 << 20;
/// The most rolls or spins in a trial.
pub(crate) const MAX_SIZE: u64 = 1_000_000_000_000_000;
pub(crate) const MAX_TRIALS: u64 = 200_000;
/// Over all trials, whether or not the histograms are written.
pub(crate) const MAX_HISTOGRAM_ROWS: u64 = 20_000_000;
/// The most characters in a title, an author or a name.
pub(super) const MAX_TEXT: usize = 300;

/// What the runs so far add up to.
#[derive(Default)]
pub(super) struct Totals {
    trials: u128,
    rows: u128,
}

impl Totals {
    /// Counts `trials` of each game. The first run that passes a limit is the one at fault.
    pub fn add<'a>(
        &mut self,
        games: impl Iterator<Item = &'a Game>,
        trials: u128,
        header: &Range<usize>,
        faults: &mut Faults,
    ) {
        let fitted = self.fit();
        for game in games {
            self.trials += trials;
            self.rows += trials * u128::from(game.outcome_count());
        }
        if fitted && !self.fit() {
            faults.push(self.excess(header.clone()));
        }
    }

    pub fn fit(&self) -> bool {
        self.trials <= MAX_TRIALS.into() && self.rows <= MAX_HISTOGRAM_ROWS.into()
    }

    fn excess(&self, header: Range<usize>) -> Fault {
        let (limit, what, total, help) = if self.trials > MAX_TRIALS.into() {
            (MAX_TRIALS, "trials", self.trials, "a run has one trial for each seed, size and replicate")
        } else {
            let help = "each trial has a row for every total or pocket, even with `histogram = false`";
            (MAX_HISTOGRAM_ROWS, "histogram rows", self.rows, help)
        };
        let (limit, total) = (grouped(limit), grouped(total));
        Fault::new(
            header,
            format!("the limit is {limit} {what} in a plan, and this run brings it to {total}"),
        )
        .help(help)
    }
}
