//! One figure of a game's plays that somebody else made: their endings, their scores or their turns.

use std::collections::BTreeSet;
use std::io;
use std::ops::Range;

use crate::document::Document;
use crate::document::csv::Rows;
use crate::document::plot::Figure;
use crate::experiment::{Footprint, Model, PlayFault, Presentation, RunResults, Theory, TrialResults};
use crate::outcome::OutcomeType;
use crate::phrases::Noun;
use crate::report::rounding::Rounded;
use crate::report::{notes, table, words};
use crate::simd::InstructionSet;
use crate::statistics::{Measure, Sheet, TotalsTheory, measure_outcomes};
use crate::stream::Stream;
use crate::tally::{Shape, Tally};
use crate::theory::Distribution;

const NOT_PLAYED: &str = "records are only judged";

#[derive(Debug)]
pub(crate) struct RecordedPlays {
    pub game: String,
    pub noun: Noun,
    pub outcome_type: OutcomeType,
    pub exact: Distribution,
}

impl Model for RecordedPlays {
    fn name(&self) -> &'static str {
        "game"
    }

    fn identity(&self) -> Vec<(&'static str, String)> {
        Vec::new()
    }

    fn sides(&self) -> Vec<u32> {
        Vec::new()
    }

    fn draws_per_play(&self) -> u64 {
        0
    }

    fn outcome_count(&self) -> u64 {
        self.exact.chances().len() as u64
    }

    fn footprint(&self) -> Footprint {
        unreachable!("{NOT_PLAYED}")
    }

    fn shape(&self) -> Shape<'_> {
        Shape::Rounds(Vec::new())
    }

    fn simulate(&self, _: InstructionSet, _: Stream, _: Range<u64>) -> Result<Tally, PlayFault> {
        unreachable!("{NOT_PLAYED}")
    }

    fn trace(&self, _: &Stream, _: Range<u64>, _: &mut Rows) -> io::Result<()> {
        unreachable!("{NOT_PLAYED}")
    }

    fn theory(&self, sizes: &BTreeSet<u64>) -> Box<dyn Theory> {
        Box::new(TotalsTheory::new(self.exact.clone(), sizes))
    }

    fn theory_operations(&self) -> u64 {
        0
    }

    fn measure(&self, trial: TrialResults, sheet: &mut Sheet) {
        measure_outcomes(&trial.frequencies(), Some(trial.theory()), sheet);
    }

    fn outcome_type(&self) -> OutcomeType {
        self.outcome_type.clone()
    }
}

impl Theory for TotalsTheory {
    fn distribution(&self) -> Option<&Distribution> {
        Some(&self.distribution)
    }
}

impl Presentation for RecordedPlays {
    fn play_noun(&self) -> &'static str {
        "play"
    }

    fn noun(&self) -> Noun {
        self.noun
    }

    fn label(&self) -> String {
        self.game.clone()
    }

    fn in_words(&self) -> String {
        format!("These are the {} of {}.", self.noun.several, self.game)
    }

    fn heading(&self, measure: Measure) -> String {
        measure.heading().to_owned()
    }

    fn shows(&self, measure: Measure, _: u64) -> bool {
        self.outcome_type.is_amount() || measure.is_of_fit()
    }

    fn caveat(&self, trial: TrialResults) -> Option<String> {
        notes::missing_range(trial)
    }

    fn answer(&self, trial: TrialResults) -> Vec<String> {
        let within = words::trial_label(trial);
        if !self.outcome_type.is_amount() {
            return [vec![format!("In {within}:")], notes::of_labels(trial, "were")].concat();
        }
        let mean = Rounded::in_trial(&trial.statistic(Measure::MEAN), trial);
        vec![format!("In {within}, the mean {} was {}{}.", self.noun.one, mean.value, notes::beside(&mean))]
    }

    fn report_trial(&self, trial: TrialResults, document: &mut dyn Document) -> io::Result<()> {
        document.table(&table::of_counts(trial, &trial.frequencies()))?;
        table::of_statistics(trial).iter().try_for_each(|table| document.table(table))
    }

    fn figures<'a>(&'a self, _: RunResults<'a>) -> Vec<Figure<'a>> {
        Vec::new()
    }
}
