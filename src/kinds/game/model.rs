//! What a game draws, tallies and expects.

use std::collections::BTreeSet;
use std::io;
use std::ops::Range;

use super::fast::Plays;
use super::pace::Pace;
use super::statistics::{self, Forecasts};
use super::{Game, tally, trace};
use crate::document::csv::Rows;
use crate::experiment::{Footprint, Model, PlayFault, Theory, TrialResults};
use crate::language::DiceList;
use crate::outcome::OutcomeType;
use crate::simd::InstructionSet;
use crate::statistics::{Ending, Sheet};
use crate::stream::Stream;
use crate::tally::{Shape, Tally};
use crate::theory::Distribution;
use crate::totals::Counts;

impl Model for Game {
    fn name(&self) -> &'static str {
        "game"
    }

    fn identity(&self) -> Vec<(&'static str, String)> {
        let (spelling, dice) = (&self.spelling, DiceList::of(&self.rules.roll));
        let fields = [
            ("roll", Some(spelling.roll.clone())),
            ("wheel", dice.wheel().map(|wheel| wheel.name().to_owned())),
            ("explode_depth", dice.explode_depth().map(|depth| depth.to_string())),
            ("state", Some(spelling.start.clone())),
            ("rules", Some(spelling.rules.join("; "))),
            ("score", spelling.score.clone()),
            ("max_turns", Some(self.rules.max_turns.to_string())),
        ];
        fields.into_iter().filter_map(|(key, value)| Some((key, value?))).collect()
    }

    fn sides(&self) -> Vec<u32> {
        DiceList::of(&self.rules.roll).sides()
    }

    fn draws_per_play(&self) -> u64 {
        self.pace().draws
    }

    fn outcome_count(&self) -> u64 {
        self.pace().rows
    }

    fn footprint(&self) -> Footprint {
        self.pace().footprint
    }

    fn shape(&self) -> Shape<'_> {
        Shape::Rounds(tally::counted(&self.rules))
    }

    fn simulate(&self, set: InstructionSet, stream: Stream, stretch: Range<u64>) -> Result<Tally, PlayFault> {
        let &Pace { draws, footprint, .. } = self.pace();
        set.run(Plays { rules: &self.rules, stream, stretch, draws_per_play: draws, footprint })
    }

    fn trace(&self, stream: &Stream, stretch: Range<u64>, rows: &mut Rows) -> io::Result<()> {
        trace::write(&self.rules, stream, stretch, rows)
    }

    fn theory(&self, sizes: &BTreeSet<u64>) -> Box<dyn Theory> {
        Box::new(Forecasts::new(self.exact(), sizes))
    }

    fn outcome_type(&self) -> OutcomeType {
        OutcomeType::Whole
    }

    fn theory_operations(&self) -> u64 {
        self.analysis().operations
    }

    fn measure(&self, trial: TrialResults, sheet: &mut Sheet) {
        statistics::measure(trial, sheet);
    }

    fn endings(&self, tally: Option<&Tally>) -> Vec<Ending<'_>> {
        statistics::endings(&self.rules, self.exact(), tally)
    }

    fn turns<'a>(&self, tally: &'a Tally) -> Option<&'a Counts> {
        self.rules.score.is_some().then(|| tally::turns(tally))
    }

    fn exact_turns(&self) -> Option<&Distribution> {
        self.rules.score.as_ref().and(self.exact()).map(|exact| &exact.turns)
    }
}
