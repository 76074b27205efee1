//! Something of a game's plays that somebody else made: their endings, their scores or their turns.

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
    /// One, unless they are several scores.
    pub series: Vec<Series>,
}

impl Presentation for Records {
    fn in_words(&self) -> String {
        format!("These are the {} of {}.", self.series[0].noun.several, self.game)
    }

    fn heading(&self, _: &Series, measure: Measure) -> String {
        measure.heading().to_owned()
    }

    fn shows(&self, result: &Series, measure: Measure, _: u64) -> bool {
        result.outcome_type.is_amount() || measure.is_of_fit()
    }

    fn caveat(&self, trial: TrialResults) -> Option<String> {
        notes::missing_range(trial)
    }

    fn answer(&self, trial: TrialResults) -> Vec<String> {
        let of_result = |(own, series): (TrialResults, &Series)| {
            let (within, result) = (words::trial_label(own), words::for_result(own.results));
            if !series.outcome_type.is_amount() {
                return [vec![format!("In {within}{result}:")], notes::of_labels(own, "were")].concat();
            }
            let mean = Rounded::in_trial(&own.statistic(Measure::MEAN), own);
            vec![format!(
                "In {within}, the mean {}{result} was {}{}.",
                series.noun.one,
                mean.value,
                notes::beside(&mean)
            )]
        };
        trial.each_result().zip(&self.series).flat_map(of_result).collect()
    }

    fn report_trial(&self, trial: TrialResults, document: &mut dyn Document) -> io::Result<()> {
        document.table(&table::of_counts(trial, &trial.frequencies()))?;
        table::of_statistics(trial).iter().try_for_each(|table| document.table(table))
    }

    fn figures<'a>(&'a self, run: RunResults<'a>) -> Vec<Figure<'a>> {
        run.trials().filter_map(|trial| of_outcomes(trial, "recorded")).collect()
    }
}
