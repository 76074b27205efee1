//! An expression that is rolled again and again.

pub(super) mod keys;
mod presentation;
mod report;
pub(crate) mod sweep;
pub(crate) mod text;

use std::collections::BTreeSet;
use std::io;
use std::ops::Range;

use crate::document::csv::Rows;
use crate::experiment::{Footprint, Model, PlayFault, Theory, TrialResults};
use crate::language::Expression;
use crate::outcome::OutcomeType;
use crate::simd::{InstructionSet, Vector, VectorWork};
use crate::statistics::{Sheet, TotalsTheory, measure_totals};
use crate::stream::Stream;
use crate::tally::{Counted, Shape, Tally};
use crate::theory::{self, Distribution};
use crate::totals::Counts;
use crate::vector;

#[derive(Debug, Clone)]
pub(crate) struct Dice {
    pub expression: Expression,
    pub layout: Layout,
}

/// The assignment whose layout a run is reported in.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Layout {
    Pair,
    Collection { stars: bool },
}

impl Dice {
    pub fn collection(expression: Expression) -> Self {
        Self { expression, layout: Layout::Collection { stars: false } }
    }
}

impl Model for Dice {
    fn name(&self) -> &'static str {
        match self.layout {
            Layout::Pair => "dice_pair",
            Layout::Collection { .. } => "dice_collection",
        }
    }

    fn identity(&self) -> Vec<(&'static str, String)> {
        self.expression.identity()
    }

    fn presentation(&self) -> Vec<(&'static str, String)> {
        match self.layout {
            Layout::Pair => Vec::new(),
            Layout::Collection { stars } => vec![("stars", stars.to_string())],
        }
    }

    fn sides(&self) -> Vec<u32> {
        self.expression.sides().collect()
    }

    fn draws_per_play(&self) -> u64 {
        self.expression.places() as u64
    }

    fn outcome_count(&self) -> u64 {
        self.expression.total_count()
    }

    fn footprint(&self) -> Footprint {
        Footprint {
            work_per_play: vector::work_per_roll(&self.expression),
            block: vector::rolls_per_block(&self.expression),
            bytes: vector::bytes_per_thread(&self.expression),
        }
    }

    fn shape(&self) -> Shape<'_> {
        let stores_every_count = self.expression.stores_every_count();
        Shape::Rounds(vec![Counted { key: "counts", bounds: self.expression.totals(), stores_every_count }])
    }

    fn simulate(&self, set: InstructionSet, stream: Stream, stretch: Range<u64>) -> Result<Tally, PlayFault> {
        Ok(Tally::of_counts(set.run(Rolling { dice: &self.expression, stream, stretch })))
    }

    fn trace(&self, stream: &Stream, stretch: Range<u64>, rows: &mut Rows) -> io::Result<()> {
        rows.text("position").text("outcome").header(self.expression.trace_headings())?;
        for position in stretch {
            let roll = self.expression.roll(&stream.draws_at(position));
            let faces = self.expression.trace_cells(&roll).into_iter();
            faces
                .fold(rows.whole(position + 1).whole(roll.total), |rows, face| {
                    rows.optional(face, Rows::whole)
                })
                .end()?;
        }
        Ok(())
    }

    fn theory(&self, sizes: &BTreeSet<u64>) -> Box<dyn Theory> {
        Box::new(Forecasts(Distribution::of(&self.expression).map(|exact| TotalsTheory::new(exact, sizes))))
    }

    fn outcome_type(&self) -> OutcomeType {
        if self.expression.is_yes_or_no() { OutcomeType::YesOrNo } else { OutcomeType::Whole }
    }

    fn theory_operations(&self) -> u64 {
        theory::operations(&self.expression)
    }

    fn measure(&self, trial: TrialResults, sheet: &mut Sheet) {
        measure_totals(trial.tally.counts(), trial.size, trial.theory::<Forecasts>().0.as_ref(), sheet);
    }
}

/// None past the budget.
#[derive(Debug)]
struct Forecasts(Option<TotalsTheory>);

impl Theory for Forecasts {
    fn distribution(&self) -> Option<&Distribution> {
        self.0.as_ref().map(|theory| &theory.distribution)
    }
}

struct Rolling<'a> {
    dice: &'a Expression,
    stream: Stream,
    stretch: Range<u64>,
}

impl VectorWork for Rolling<'_> {
    type Output = Counts;

    fn run<V: Vector>(self) -> Counts {
        vector::count_rolls::<V>(self.dice, self.stream, self.stretch)
    }
}
