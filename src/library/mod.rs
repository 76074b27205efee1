//! The public face of plans and results: thin views, so that what is behind them stays free to change.

mod die;
mod odds;
mod rows;
mod source;
#[cfg(test)]
mod tests;
mod trial;

use std::io::{self, Write};

pub use die::{DiceCollection, Die};
pub use odds::Odds;
pub use rows::{Ending, HistogramRow, JointRow, Outcome, Statistic, TurnRow};
pub use source::Source;
pub use trial::Trial;

use crate::engine::{Engine, Kernel, KernelChoice};
use crate::plan::{Draft, Overrides};
use crate::{Error, Plan, budget, experiment, report};

impl Plan {
    /// Reads and checks the text of a plan, which must give every run a seed.
    ///
    /// # Errors
    /// With all of the plan's faults, each with its line and column.
    ///
    /// ```
    /// let error = croupier::Plan::parse("seed = 1\n[[roulette]]\nspinz = 100").unwrap_err();
    /// assert!(error.to_string().contains("`spins`"));
    /// ```
    pub fn parse(text: &str) -> Result<Self, Error> {
        Self::parse_with(text, &Overrides::default())
    }

    /// The same, with `seed` in place of all of the plan's seeds, as `--seed` puts it.
    ///
    /// # Errors
    /// As [`parse`](Self::parse) and [`Source::new`](crate::Source::new) give them.
    pub fn parse_with_seed(text: &str, seed: &str) -> Result<Self, Error> {
        let seed = Some(seed.parse().map_err(Error::new)?);
        Self::parse_with(text, &Overrides { seed, ..Overrides::default() })
    }

    /// What `croupier check` warns of in the text of a plan, such as a rule that never applies.
    ///
    /// # Errors
    /// With the plan's faults, those that only its games' states show too.
    pub fn warnings(text: &str) -> Result<Vec<String>, Error> {
        let draft = Draft::read("plan", "plan", text.as_bytes(), &Overrides::default());
        let examined = draft.and_then(|draft| draft.examine(u64::MAX)).map_err(Error::new)?;
        budget::report(0).map_err(Error::new)?;
        Ok(examined.warnings.map_or_else(Vec::new, |all| all.each(false)))
    }

    fn parse_with(text: &str, overrides: &Overrides) -> Result<Self, Error> {
        let draft = Draft::read("plan", "plan", text.as_bytes(), overrides).map_err(Error::new)?;
        let advice =
            "a run has no seed: add a line such as `seed = 2026` at the top, or use `Plan::parse_with_seed`";
        draft.seeded().ok_or_else(|| Error::new(advice))
    }

    /// Simulates every trial, on all cores unless a [`Control`](crate::Control) says otherwise, and works out the theory. It touches no file.
    ///
    /// # Errors
    /// Where a game is refused or a play breaks down, the system refuses to start a thread, or this CPU gets a known answer wrong.
    pub fn run(&self) -> Result<Results, Error> {
        if let Some(refusal) = self.refusal() {
            return Err(Error::new(refusal));
        }
        let engine = Engine::new(Kernel::choose(KernelChoice::Auto).map_err(Error::new)?, None);
        let tallies = engine.tally_all(self.trials()).map_err(Error::new)?;
        Ok(Results(experiment::Results::new(self.clone(), tallies).map_err(Error::new)?))
    }
}

/// What [`Plan::run`] found: the same numbers as `croupier run` writes.
#[derive(Debug)]
pub struct Results(experiment::Results);

impl Results {
    /// By run, then seed, then size, then replicate.
    pub fn trials(&self) -> impl Iterator<Item = Trial<'_>> {
        self.0.runs().flat_map(|run| run.trials()).map(Trial)
    }

    /// Writes the text of `report.txt`.
    ///
    /// # Errors
    /// Those of `out`.
    pub fn write_report(&self, out: impl Write) -> io::Result<()> {
        let mut out = io::BufWriter::new(out);
        report::write_text(&self.0, &mut out)?;
        out.flush()
    }
}

/// Runs the manual's programs as tests.
#[cfg(doctest)]
#[doc = include_str!("../../docs/library.md")]
struct Manual;
