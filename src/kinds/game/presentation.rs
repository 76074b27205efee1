//! How the results of a game are shown.

use std::io;

use super::{Game, report};
use crate::document::plot::Figure;
use crate::document::{Document, TheoryIs};
use crate::experiment::{Presentation, RunResults, TrialResults};
use crate::language::DiceList;
use crate::phrases::Noun;
use crate::report::notes;
use crate::statistics::Measure;

impl Presentation for Game {
    fn noun(&self) -> Noun {
        if self.rules.score.is_some() { report::SCORE } else { report::TURNS }
    }

    fn why_no_theory(&self) -> String {
        let reason = self.analysis().exact.as_ref().err().map(ToString::to_string).unwrap_or_default();
        format!("This game has no exact theory, as {reason}.")
    }

    fn play_noun(&self) -> &'static str {
        "play"
    }

    fn outcome_noun(&self) -> &'static str {
        self.noun().one
    }

    fn label(&self) -> String {
        self.spelling.roll.clone()
    }

    fn explode_depth(&self) -> Option<u32> {
        DiceList::of(&self.rules.roll).explode_depth()
    }

    fn in_words(&self) -> String {
        report::in_words(&self.rules, &self.spelling)
    }

    fn heading(&self, measure: Measure) -> String {
        report::heading(&self.rules, measure).to_owned()
    }

    /// The turns say nothing new where they are the score, or always the same.
    fn shows(&self, measure: Measure, size: u64) -> bool {
        let is_of_turns = [Measure::MEAN_TURNS, Measure::MOST_TURNS].contains(&measure);
        size > 1 && (!is_of_turns || (self.rules.score.is_some() && self.rules.has_end()))
    }

    fn caveat(&self, trial: TrialResults) -> Option<String> {
        notes::missing_range(trial)
    }

    fn answer(&self, trial: TrialResults, theory: TheoryIs) -> Vec<String> {
        report::answer(&self.rules, trial, theory)
    }

    fn report_trial(
        &self,
        trial: TrialResults,
        theory: TheoryIs,
        document: &mut dyn Document,
    ) -> io::Result<()> {
        report::trial(&self.rules, trial, theory, document)
    }

    fn figures<'a>(&'a self, run: RunResults<'a>) -> Vec<Figure<'a>> {
        report::figures(&self.rules, run)
    }
}
