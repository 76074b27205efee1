//! How an experiment's results are put into words, tables and plots.

use std::io;

use super::{RunResults, TrialResults};
use crate::document::plot::Figure;
use crate::document::{Document, TheoryIs};
use crate::phrases::Noun;
use crate::statistics::Measure;

pub(crate) trait Presentation {
    /// What plots and tables call the numbers of its histogram.
    fn noun(&self) -> Noun {
        Noun::TOTAL
    }

    /// For a report to say, where there is no distribution.
    fn why_no_theory(&self) -> String {
        "Exact theory for these dice is past croupier's budget of a few seconds' work, so it is left out, and \
         only the totals that came are listed."
            .to_owned()
    }

    /// What one play is called, such as `roll`.
    fn play_noun(&self) -> &'static str;

    /// Whether its outcomes, 0 and 1, stand for no and yes.
    fn is_yes_or_no(&self) -> bool {
        false
    }

    /// What one row of its histogram is called, such as `total`.
    fn outcome_noun(&self) -> &'static str;

    /// A few words that stand for it, such as `4d6kh3`. They may be long.
    fn label(&self) -> String;

    /// The most extra rolls of a die, where any dice explode.
    fn explode_depth(&self) -> Option<u32> {
        None
    }

    /// What is played, in a sentence or two.
    fn in_words(&self) -> String;

    /// What quick answers add to those words, where the text could be taken for another.
    fn advice(&self) -> Option<&str> {
        None
    }

    fn heading(&self, measure: Measure) -> String {
        measure.heading().to_owned()
    }

    /// Whether a statistic of a trial of this size tells a reader anything. CSV files have them all.
    fn shows(&self, _: Measure, _size: u64) -> bool {
        true
    }

    /// What a reader must know to make sense of a trial's statistics.
    fn caveat(&self, _: TrialResults) -> Option<String> {
        None
    }

    /// The sentences that open the run's report. With none, it opens with its first trial.
    fn answer(&self, trial: TrialResults, theory: TheoryIs) -> Vec<String>;

    /// Everything about one trial, such as its answers in full and its tables.
    fn report_trial(
        &self,
        trial: TrialResults,
        theory: TheoryIs,
        document: &mut dyn Document,
    ) -> io::Result<()>;

    /// What follows the run's last trial.
    fn close_report(
        &self,
        _: RunResults,
        _author: Option<&str>,
        _: TheoryIs,
        _: &mut dyn Document,
    ) -> io::Result<()> {
        Ok(())
    }

    /// Those that matter most come first.
    fn figures<'a>(&'a self, run: RunResults<'a>) -> Vec<Figure<'a>>;
}
