//! A game of many turns, whose rules the plan declares.

mod allowance;
mod exact;
mod fast;
mod graph;
pub(super) mod keys;
mod model;
mod numbered;
mod pace;
mod plain;
mod presentation;
mod questions;
mod read;
mod report;
mod rules;
mod solver;
mod statistics;
mod tally;
#[cfg(test)]
mod tests;
mod texts;
mod trace;

use std::borrow::Cow;
use std::sync::OnceLock;

use allowance::{Allowance, Memo};
use exact::{Analysis, Exact};
use pace::Pace;
use read::{CheckedGame, Spelling};
use rules::Rules;
use texts::{Fault, Locations, Texts};

/// Making one is cheap. What takes work is done when it is first asked for.
#[derive(Debug)]
pub(crate) struct Game {
    rules: Rules,
    spelling: Spelling,
    /// Those that the texts show by themselves.
    warnings: Vec<Fault>,
    used_parameters: Vec<String>,
    locations: Locations,
    analysis: Memo<Analysis>,
    pace: OnceLock<Pace>,
}

impl Game {
    fn new(texts: &Texts, locations: Locations) -> Result<Self, Vec<Fault>> {
        let CheckedGame { rules, spelling, warnings, used } = read::read(texts)?;
        let (analysis, pace) = Default::default();
        Ok(Self { rules, spelling, warnings, used_parameters: used, locations, analysis, pace })
    }

    fn uses(&self, parameter: &str) -> bool {
        self.used_parameters.iter().any(|used| used.eq_ignore_ascii_case(parameter))
    }

    /// It is owned where it was cut short.
    fn analysis_within(&self, allowance: &mut Allowance) -> Cow<'_, Analysis> {
        let analysis = self.analysis.get_or_work(allowance, |allowance| Analysis::of(&self.rules, allowance));
        analysis.map_or_else(Cow::Owned, Cow::Borrowed)
    }

    /// None only where the meter has stopped the work.
    fn analysis(&self) -> Option<&Analysis> {
        self.analysis_within(&mut Allowance::unlimited());
        self.analysis.get()
    }

    fn exact(&self) -> Option<&Exact> {
        self.analysis()?.exact.as_ref()
    }

    fn pace(&self) -> &Pace {
        self.pace.get_or_init(|| Pace::of(&self.rules))
    }
}
