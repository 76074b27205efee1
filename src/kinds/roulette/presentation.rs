//! How the results of roulette are shown.

use std::io;

use super::{plot, report, trace_command, words};
use crate::document::Document;
use crate::document::plot::Figure;
use crate::experiment::{Presentation, RunResults, TrialResults};
use crate::statistics::Measure;
use crate::tally::Series;
use crate::wheel::{Roulette, Wheel};

impl Presentation for Roulette {
    fn in_words(&self) -> String {
        let pockets = match self.wheel {
            Wheel::European => "37 pockets, 0 to 36",
            Wheel::American => "38 pockets, 0 to 36 and 00",
        };
        format!("The {} has {pockets}, all equally likely.", words::wheel(self.wheel))
    }

    fn heading(&self, _: &Series, measure: Measure) -> String {
        measure.heading().replace("{target}", &self.target.to_string())
    }

    fn caveat(&self, trial: TrialResults) -> Option<String> {
        trial.tally.sequence().and(trial.distribution()).and_then(|_| words::short_trial(self.wheel, trial))
    }

    fn answer(&self, trial: TrialResults) -> Vec<String> {
        report::answer(self, trial)
    }

    fn report_trial(&self, trial: TrialResults, document: &mut dyn Document) -> io::Result<()> {
        report::answers(self, trial, document)?;
        let out = document.plain_text().filter(|_| trial.results.has_theory());
        out.map_or(Ok(()), |out| trace_command::write(trial, out))
    }

    /// How the figures are counted, and why the answers differ.
    fn close_report(&self, run: RunResults, _: Option<&str>, document: &mut dyn Document) -> io::Result<()> {
        let Some(trial) = run.trials().next().filter(|trial| trial.tally.sequence().is_some()) else {
            return Ok(());
        };
        document.paragraph(&words::counting(self))?;
        words::three_answers(self.target, trial).iter().try_for_each(|note| document.paragraph(note))
    }

    fn figures<'a>(&'a self, run: RunResults<'a>) -> Vec<Figure<'a>> {
        plot::figures(self, run)
    }
}
