//! How the results of dice are shown.

use std::io;

use super::{Dice, Layout, report, text};
use crate::document::Document;
use crate::document::plot::Figure;
use crate::experiment::{Model, Presentation, RunResults, TrialResults};
use crate::outcome::OutcomeType;
use crate::phrases::Noun;
use crate::report::plot::{Histogram, NumberLines, RunFigures, source};
use crate::report::{notes, table, words};
use crate::statistics::Measure;

impl Presentation for Dice {
    fn play_noun(&self) -> &'static str {
        match self.layout {
            Layout::Pair => "step",
            Layout::Collection { .. } => "roll",
        }
    }

    fn noun(&self) -> Noun {
        match self.outcome_type() {
            OutcomeType::YesOrNo => Noun { one: "answer", several: "answers" },
            _ if self.expression.is_plain() && self.expression.places() == 1 => {
                Noun { one: "face", several: "faces" }
            }
            _ => Noun::TOTAL,
        }
    }

    fn label(&self) -> String {
        self.expression.to_string()
    }

    fn in_words(&self) -> String {
        self.expression.in_words()
    }

    fn advice(&self) -> Option<&str> {
        self.expression.advice()
    }

    fn heading(&self, measure: Measure) -> String {
        if measure == Measure::MEAN && self.outcome_type() == OutcomeType::YesOrNo {
            "Share of yes"
        } else {
            measure.heading()
        }
        .to_owned()
    }

    /// A single roll is its own lowest, highest and mean, and the share of yes says all of a yes or no.
    fn shows(&self, measure: Measure, size: u64) -> bool {
        size > 1 && (measure == Measure::MEAN || self.outcome_type().is_amount())
    }

    fn caveat(&self, trial: TrialResults) -> Option<String> {
        notes::missing_range(trial)
    }

    fn answer(&self, trial: TrialResults) -> Vec<String> {
        report::answer(self, trial)
    }

    fn report_trial(&self, trial: TrialResults, document: &mut dyn Document) -> io::Result<()> {
        // The assignments are about plain dice. Anything else is better served by a table.
        let has_own_lines = self.expression.is_plain()
            || self.layout == Layout::Collection { stars: true }
            || trial.size == 1;
        if let Some(out) = document.plain_text().filter(|_| has_own_lines) {
            writeln!(out)?;
            return text::write_block(self, trial, out);
        }
        if trial.size > 1 {
            document.table(&table::of_counts(trial, &trial.frequencies()))?;
        }
        if document.plain_text().is_some() {
            return Ok(());
        }
        table::of_statistics(trial).iter().try_for_each(|table| document.table(table))
    }

    /// In plain text nothing may come between an assignment's own lines, so the statistics follow them.
    fn close_report(
        &self,
        run: RunResults,
        author: Option<&str>,
        document: &mut dyn Document,
    ) -> io::Result<()> {
        let Some(out) = document.plain_text() else { return Ok(()) };
        if self.layout == Layout::Pair {
            writeln!(out)?;
            text::write_closing(author, out)?;
        }
        let mut trials =
            run.shown_trials().filter(|trial| run.shows_theory && (trial.size > 1 || trial.seed.is_none()));
        if trials.clone().nth(1).is_none()
            && let Some(table) = trials.clone().find_map(table::of_statistics)
        {
            return document.table(&table);
        }
        trials.try_for_each(|trial| {
            let fit = notes::fit(&format!("The counts of {}", words::trial_label(trial)), trial);
            fit.iter().try_for_each(|fit| document.paragraph(fit))
        })
    }

    fn figures<'a>(&'a self, run: RunResults<'a>) -> Vec<Figure<'a>> {
        let of_trial = |trial: TrialResults<'a>, label: &str| {
            let (stem, topic, source) =
                (&trial.run.file_stem, format!("histogram-{label}"), source::of_trial(trial));
            vec![match self.outcome_type() {
                OutcomeType::YesOrNo => {
                    Figure::new(stem, &topic, source, move || NumberLines::of_yes([("Yes", trial)]))
                }
                _ => Figure::new(stem, &topic, source, move || Histogram::new(trial, &trial.frequencies())),
            }]
        };
        RunFigures { of_trial, of_run: Vec::new(), spreads: vec![(Measure::MEAN, "Mean total".to_owned())] }
            .arrange(run)
    }
}
