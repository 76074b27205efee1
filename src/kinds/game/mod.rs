//! A game of many turns, whose rules the plan declares.

mod exact;
mod fast;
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
mod statistics;
mod tally;
#[cfg(test)]
mod tests;
mod texts;
mod trace;

use std::sync::OnceLock;

use exact::{Analysis, Exact};
use pace::Pace;
use read::{Reading, Spelling};
use rules::Rules;
pub(crate) use texts::{Fault, MAX_TURNS, Part, RuleTexts, Texts};

#[derive(Debug)]
pub(crate) struct Game {
    rules: Rules,
    spelling: Spelling,
    /// Those that the texts show by themselves.
    warnings: Vec<Fault>,
    used_parameters: Vec<String>,
    analysis: OnceLock<Analysis>,
    pace: OnceLock<Pace>,
}

impl Game {
    pub fn new(texts: &Texts) -> Result<Self, Vec<Fault>> {
        let Reading { rules, spelling, warnings, used } = read::read(texts)?;
        let (analysis, pace) = Default::default();
        Ok(Self { rules, spelling, warnings, used_parameters: used, analysis, pace })
    }

    pub fn uses(&self, parameter: &str) -> bool {
        self.used_parameters.iter().any(|used| used.eq_ignore_ascii_case(parameter))
    }

    /// Some of them take the game's theory.
    pub fn warnings(&self) -> Vec<Fault> {
        [&self.warnings[..], &self.analysis().slips].concat()
    }

    fn analysis(&self) -> &Analysis {
        self.analysis.get_or_init(|| Analysis::of(&self.rules))
    }

    fn exact(&self) -> Option<&Exact> {
        self.analysis().exact.as_ref().ok()
    }

    fn pace(&self) -> &Pace {
        self.pace.get_or_init(|| Pace::of(&self.rules, self.exact()))
    }
}
