//! A wheel that is spun again and again.

pub(super) mod keys;
mod plot;
mod presentation;
pub(crate) mod report;
mod statistics;
mod trace_command;
pub(crate) mod vector;
mod words;

use std::collections::BTreeSet;
use std::io;
use std::ops::Range;

use crate::budget::{self, Cost};
use crate::document::csv::Rows;
use crate::experiment::{Model, PlayFault, Theory, TrialResults};
use crate::outcome::OutcomeType;
use crate::phrases::Noun;
use crate::report::csv::ResultCells;
use crate::simd::{InstructionSet, Vector, VectorWork};
use crate::statistics::Sheet;
use crate::stream::Stream;
use crate::tally::{RouletteTally, Series, Tally};
use crate::wheel::Roulette;

impl Model for Roulette {
    fn name(&self) -> &'static str {
        "roulette"
    }

    fn label(&self) -> String {
        words::wheel(self.wheel).to_owned()
    }

    fn play_noun(&self) -> &'static str {
        "spin"
    }

    fn identity(&self) -> Vec<(&'static str, String)> {
        let bets: Vec<&str> = self.sorted_bets().into_iter().map(|bet| bet.name()).collect();
        vec![
            ("wheel", self.wheel.name().to_owned()),
            ("target", self.target.to_string()),
            ("longest", bets.join(",")),
        ]
    }

    fn list_series(&self) -> Vec<Series> {
        let (noun, last) = (Noun { one: "pocket", several: "pockets" }, self.outcome_count() as i64 - 1);
        vec![Series { stores_every_count: true, ..Series::result(noun, OutcomeType::Pocket, 0..=last) }]
    }

    fn outcome_count(&self) -> u64 {
        self.wheel.pocket_count().into()
    }

    fn sides(&self) -> Vec<u32> {
        vec![self.wheel.pocket_count()]
    }

    fn cost(&self) -> Cost {
        Cost { draws: 1, work: 1, block: 4096, bytes: 1 << 16, ..Cost::default() }
    }

    fn simulate(&self, set: InstructionSet, stream: Stream, stretch: Range<u64>) -> Result<Tally, PlayFault> {
        budget::report(stretch.end - stretch.start)?;
        Ok(Tally::Sequence(set.run(Spinning { roulette: self, stream, stretch })))
    }

    fn trace(&self, stream: &Stream, mut stretch: Range<u64>, rows: &mut Rows) -> io::Result<()> {
        rows.header(["position", "outcome"])?;
        stretch.try_for_each(|position| {
            rows.whole(position + 1).outcome(&OutcomeType::Pocket, stream.draw(0, position).into()).end()
        })
    }

    fn theory(&self, sizes: &BTreeSet<u64>) -> Result<Theory, PlayFault> {
        Ok(statistics::theory(self.wheel, sizes))
    }

    fn theory_operations(&self) -> u64 {
        0
    }

    /// Counts of pockets alone hold no doubles or runs.
    fn measure(&self, trial: TrialResults, sheet: &mut Sheet) {
        if let Some(tally) = trial.tally.sequence() {
            statistics::measure(
                self,
                tally,
                trial.results.theory.map(|theory| &theory.sequences[&tally.spins]),
                sheet,
            );
        }
    }
}

struct Spinning<'a> {
    roulette: &'a Roulette,
    stream: Stream,
    stretch: Range<u64>,
}

impl VectorWork for Spinning<'_> {
    type Output = RouletteTally;

    fn run<V: Vector>(self) -> RouletteTally {
        vector::simulate::<V>(self.roulette, self.stream, self.stretch)
    }
}
