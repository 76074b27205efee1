//! How the results of a game are shown.

use std::io;

use super::{Game, report};
use crate::document::Document;
use crate::document::plot::Figure;
use crate::experiment::{Presentation, RunResults, TrialResults, WriteRows};
use crate::report::{notes, table};
use crate::statistics::Measure;
use crate::tally::{Role, Series};

impl Presentation for Game {
    fn in_words(&self) -> String {
        report::in_words(&self.rules, &self.spelling)
    }

    fn heading(&self, result: &Series, measure: Measure) -> String {
        match (measure, self.rules.has_score()) {
            _ if !result.name.is_empty() => measure.heading(),
            (Measure::LOWEST, true) => "Lowest score",
            (Measure::LOWEST, false) => "Fewest turns",
            (Measure::HIGHEST, true) => "Highest score",
            (Measure::HIGHEST, false) => "Most turns",
            (Measure::MEAN, true) => "Mean score",
            (Measure::MEAN, false) => "Mean turns",
            _ => measure.heading(),
        }
        .to_owned()
    }

    /// The turns say nothing new where they are the score, or always the same.
    fn shows(&self, result: &Series, measure: Measure, size: u64) -> bool {
        let is_of_turns = [Measure::MEAN_TURNS, Measure::MOST_TURNS].contains(&measure);
        let is_of_labels = !is_of_turns && !result.outcome_type.is_amount() && !measure.is_of_fit();
        size > 1
            && !self.rules.is_only_watched()
            && !is_of_labels
            && (!is_of_turns || (self.rules.has_score() && self.rules.has_end()))
    }

    fn caveat(&self, trial: TrialResults) -> Option<String> {
        notes::missing_range(trial)
    }

    fn answer(&self, trial: TrialResults) -> Vec<String> {
        report::answer(&self.rules, trial)
    }

    fn proviso(&self, run: RunResults) -> Option<String> {
        report::cut_short(self, run)
    }

    fn describe(&self, run: RunResults, document: &mut dyn Document) -> io::Result<()> {
        document.paragraph(&report::statement(self))?;
        let decisions = run.theory.and(self.decisions.get());
        let table = decisions
            .map(|decisions| decisions.table(&self.rules, format!("{}: the best strategy", run.run().name)));
        table.iter().filter(|table| !table.rows.is_empty()).try_for_each(|table| document.table(table))
    }

    fn own_table(&self) -> Option<(&'static str, WriteRows<'_>)> {
        let decisions = self.decisions.get()?;
        Some(("strategy", Box::new(|rows| decisions.write_csv(&self.rules, rows))))
    }

    fn report_trial(&self, trial: TrialResults, document: &mut dyn Document) -> io::Result<()> {
        if self.rules.has_end() && trial.results.result == 0 {
            document.table(&report::endings_table(&self.rules, trial))?;
        }
        table::of_statistics(trial).iter().try_for_each(|table| document.table(table))?;
        // Plain text is read in a terminal, where a second long table would push the answer out of sight.
        let has_turns =
            self.rules.has_end() && document.plain_text().is_none() && trial.results.shows_last_result();
        let others = trial.all_series().skip(1).filter(|series| has_turns && series.role == Role::Turns);
        let mut all = [trial.frequencies()]
            .into_iter()
            .chain(others)
            .filter(|_| trial.size > 1 && !self.rules.is_only_watched());
        all.try_for_each(|series| document.table(&table::of_counts(trial, &series)))
    }

    fn figures<'a>(&'a self, run: RunResults<'a>) -> Vec<Figure<'a>> {
        report::figures(self, run)
    }
}
