//! How the results of dice are shown.

use std::io;

use super::{Dice, Layout, report};
use crate::document::plot::Figure;
use crate::document::{Document, TheoryIs};
use crate::experiment::{Presentation, RunResults, TrialResults};
use crate::report::notes;
use crate::report::plot::{Histogram, NumberLines, RunFigures, source};
use crate::statistics::Measure;

impl Presentation for Dice {
    fn play_noun(&self) -> &'static str {
        match self.layout {
            Layout::Pair => "step",
            Layout::Collection { .. } => "roll",
        }
    }

    fn is_yes_or_no(&self) -> bool {
        self.expression.is_yes_or_no()
    }

    fn outcome_noun(&self) -> &'static str {
        if self.expression.is_plain() && self.expression.places() == 1 { "face" } else { "total" }
    }

    fn label(&self) -> String {
        self.expression.to_string()
    }

    fn explode_depth(&self) -> Option<u32> {
        self.expression.explode_depth()
    }

    fn in_words(&self) -> String {
        self.expression.in_words()
    }

    fn advice(&self) -> Option<&str> {
        self.expression.advice()
    }

    fn heading(&self, measure: Measure) -> String {
        if measure == Measure::MEAN && self.is_yes_or_no() { "Share of yes" } else { measure.heading() }
            .to_owned()
    }

    /// A single roll is its own lowest, highest and mean, and the share of yes says all of a yes or no.
    fn shows(&self, measure: Measure, size: u64) -> bool {
        size > 1 && (measure == Measure::MEAN || !self.is_yes_or_no())
    }

    fn caveat(&self, trial: TrialResults) -> Option<String> {
        notes::missing_range(trial)
    }

    fn answer(&self, trial: TrialResults, theory: TheoryIs) -> Vec<String> {
        report::answer(self, trial, theory)
    }

    fn report_trial(
        &self,
        trial: TrialResults,
        theory: TheoryIs,
        document: &mut dyn Document,
    ) -> io::Result<()> {
        report::trial(self, trial, theory, document)
    }

    fn close_report(
        &self,
        run: RunResults,
        author: Option<&str>,
        theory: TheoryIs,
        document: &mut dyn Document,
    ) -> io::Result<()> {
        report::close(self, run, author, theory, document)
    }

    fn figures<'a>(&'a self, run: RunResults<'a>) -> Vec<Figure<'a>> {
        let of_trial = |trial: TrialResults<'a>, label: &str| {
            let (stem, topic, source) =
                (&trial.run.file_stem, format!("histogram-{label}"), source::of_trial(trial));
            vec![match self.is_yes_or_no() {
                true => Figure::new(stem, &topic, source, move || NumberLines::of_yes([("Yes", trial)])),
                false => Figure::new(stem, &topic, source, move || {
                    Histogram::new(trial, trial.tally.counts(), trial.distribution())
                }),
            }]
        };
        RunFigures { of_trial, of_run: Vec::new(), spreads: vec![(Measure::MEAN, "Mean total".to_owned())] }
            .arrange(run)
    }
}
