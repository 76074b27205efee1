//! One series of a game's plays that somebody else made: their endings, their scores or their turns.

use std::io;

use super::plot::of_outcomes;
use super::rounding::Rounded;
use super::{notes, table, words};
use crate::document::Document;
use crate::document::plot::Figure;
use crate::experiment::{Presentation, RunResults, TrialResults};
use crate::statistics::Measure;
use crate::tally::Series;

#[derive(Debug, Clone)]
pub(crate) struct Records {
    pub game: String,
    pub series: Series,
}

impl Presentation for Records {
    fn in_words(&self) -> String {
        format!("These are the {} of {}.", self.series.noun.several, self.game)
    }

    fn heading(&self, measure: Measure) -> String {
        measure.heading().to_owned()
    }

    fn shows(&self, measure: Measure, _: u64) -> bool {
        self.series.outcome_type.is_amount() || measure.is_of_fit()
    }

    fn caveat(&self, trial: TrialResults) -> Option<String> {
        notes::missing_range(trial)
    }

    fn answer(&self, trial: TrialResults) -> Vec<String> {
        let within = words::trial_label(trial);
        if !self.series.outcome_type.is_amount() {
            return [vec![format!("In {within}:")], notes::of_labels(trial, "were")].concat();
        }
        let mean = Rounded::in_trial(&trial.statistic(Measure::MEAN), trial);
        vec![format!(
            "In {within}, the mean {} was {}{}.",
            self.series.noun.one,
            mean.value,
            notes::beside(&mean)
        )]
    }

    fn report_trial(&self, trial: TrialResults, document: &mut dyn Document) -> io::Result<()> {
        document.table(&table::of_counts(trial, &trial.frequencies()))?;
        table::of_statistics(trial).iter().try_for_each(|table| document.table(table))
    }

    fn figures<'a>(&'a self, run: RunResults<'a>) -> Vec<Figure<'a>> {
        run.trials().filter_map(|trial| of_outcomes(trial, "recorded")).collect()
    }
}
