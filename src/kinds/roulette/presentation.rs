//! How the results of roulette are shown.

use std::io;

use super::{plot, report, words};
use crate::document::plot::Figure;
use crate::document::{Document, TheoryIs};
use crate::experiment::{Presentation, RunResults, TrialResults};
use crate::statistics::Measure;
use crate::wheel::{Roulette, Wheel};

impl Presentation for Roulette {
    fn play_noun(&self) -> &'static str {
        "spin"
    }

    fn outcome_noun(&self) -> &'static str {
        "pocket"
    }

    fn label(&self) -> String {
        words::wheel(self.wheel).to_owned()
    }

    fn in_words(&self) -> String {
        let pockets = match self.wheel {
            Wheel::European => "37 pockets, 0 to 36",
            Wheel::American => "38 pockets, 0 to 36 and 00",
        };
        format!("The {} has {pockets}, all equally likely.", self.label())
    }

    fn heading(&self, measure: Measure) -> String {
        measure.heading().replace("{target}", &self.target.to_string())
    }

    fn caveat(&self, trial: TrialResults) -> Option<String> {
        trial.tally.sequence().and_then(|_| words::short_trial(self.wheel, trial))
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
        _: Option<&str>,
        theory: TheoryIs,
        document: &mut dyn Document,
    ) -> io::Result<()> {
        report::close(self, run, theory, document)
    }

    fn figures<'a>(&'a self, run: RunResults<'a>) -> Vec<Figure<'a>> {
        plot::figures(self, run)
    }
}
