//! How the results of dice are shown.

use std::io;

use super::{Dice, Layout, report, running, text};
use crate::document::Document;
use crate::document::plot::Figure;
use crate::experiment::{Presentation, RunResults, TrialResults};
use crate::outcome::OutcomeType;
use crate::report::plot::{RunFigures, of_outcomes, source};
use crate::report::{notes, table, words};
use crate::statistics::Measure;
use crate::tally::Series;

impl Presentation for Dice {
    fn in_words(&self) -> String {
        self.expression.in_words()
    }

    fn advice(&self) -> Option<&str> {
        self.expression.advice().map(|advice| advice.message.as_str())
    }

    fn text_of_dice(&self) -> Option<String> {
        (!self.expression.is_plain()).then(|| self.expression.to_string())
    }

    fn heading(&self, result: &Series, measure: Measure) -> String {
        if measure == Measure::MEAN && result.outcome_type == OutcomeType::YesOrNo {
            "Share of yes"
        } else {
            measure.heading()
        }
        .to_owned()
    }

    /// A single roll is its own lowest, highest and mean, and the share of yes says all of a yes or no.
    fn shows(&self, result: &Series, measure: Measure, size: u64) -> bool {
        let is_of_labels = !result.outcome_type.is_ordered() && measure.is_of_fit();
        size > 1
            && ([Measure::MEAN, Measure::KEPT].contains(&measure)
                || result.outcome_type.is_amount()
                || is_of_labels)
    }

    fn caveat(&self, trial: TrialResults) -> Option<String> {
        notes::missing_range(trial)
    }

    fn answer(&self, trial: TrialResults) -> Vec<String> {
        report::answer(self, trial)
    }

    fn own_lines(&self, run: RunResults, author: Option<&str>) -> io::Result<Vec<u8>> {
        const MOST_LINES: u64 = 120;
        let (dice, mut lines) = (&self.expression, Vec::new());
        let all = dice.total_count() * run.shown_trials().count() as u64;
        if dice.is_plain() && all <= MOST_LINES && run.trials().all(|trial| trial.seed.is_some()) {
            for trial in run.shown_trials() {
                text::write_block(self, trial, &mut lines)?;
                lines.push(b'\n');
            }
            if self.layout == Layout::Pair {
                text::write_closing(author, &mut lines)?;
            }
        }
        Ok(lines)
    }

    fn report_trial(&self, trial: TrialResults, document: &mut dyn Document) -> io::Result<()> {
        // The assignments are about plain dice. Anything else is better served by a table.
        let has_own_lines = self.expression.is_plain()
            || self.layout == Layout::Collection { stars: true }
            || trial.size == 1;
        let is_whole = matches!(self.expression.outcome_type(), OutcomeType::Whole | OutcomeType::YesOrNo)
            && !self.expression.has_given()
            && !trial.results.has_several_results();
        if let Some(out) = document.plain_text().filter(|_| has_own_lines && is_whole) {
            writeln!(out)?;
            return text::write_block(self, trial, out);
        }
        if trial.size > 1 && trial.kept > 0 {
            document.table(&table::of_counts(trial, &trial.frequencies()))?;
        }
        table::in_place_of_counts(trial).iter().try_for_each(|table| document.table(table))?;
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
        let mut trials = run
            .shown_trials()
            .filter(|trial| run.theory.is_some() && (trial.size > 1 || trial.seed.is_none()));
        if trials.clone().nth(1).is_none()
            && let Some(table) = trials.clone().find_map(table::of_statistics)
        {
            return document.table(&table);
        }
        trials.try_for_each(|trial| {
            let fit = notes::fit(
                &format!(
                    "The counts{} of {}{}",
                    words::for_result(run),
                    words::kept(trial),
                    words::seed_and_replicate(trial)
                ),
                trial,
            );
            fit.iter().try_for_each(|fit| document.paragraph(fit))
        })
    }

    fn figures<'a>(&'a self, run: RunResults<'a>) -> Vec<Figure<'a>> {
        let of_trial = |trial, label: &str| Vec::from_iter(of_outcomes(trial, label));
        let is_ordered = run.frequencies().outcome_type.is_ordered();
        let leading = run.leading_trial().filter(|trial| {
            is_ordered && trial.seed.is_some() && running::is_worth_drawing(&self.expression, *trial)
        });
        let mut of_run = Vec::from_iter(leading.map(|trial| {
            Figure::new(&trial.run.file_stem, "running", source::of_trial(trial), move || {
                running::plot(self, trial)
            })
            .of_result(&run.frequencies().name)
        }));
        let reals =
            Vec::from_iter((0..run.results().len()).filter(|&own| run.results()[own].outcome_type.is_real()));
        if let (Some(trial), &[x, y, ..]) =
            (leading.filter(|_| reals.first() == Some(&run.result)), &reals[..])
        {
            let plot = move || running::scatter(&self.expression, trial, [x, y]);
            of_run.insert(0, Figure::new(&trial.run.file_stem, "joint", source::of_trial(trial), plot));
        }
        let spreads = Vec::from_iter(is_ordered.then(|| {
            (
                Measure::MEAN,
                format!("Mean {}", if run.frequencies().outcome_type.is_real() { "value" } else { "total" }),
            )
        }));
        RunFigures { of_trial, of_run, spreads }.arrange(run)
    }
}
