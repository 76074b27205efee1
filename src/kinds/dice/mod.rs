//! An expression that is rolled again and again.

pub(super) mod keys;
mod presentation;
mod report;
mod running;
pub(crate) mod sweep;
pub(crate) mod text;
mod trace;

use std::collections::BTreeSet;
use std::hash::DefaultHasher;
use std::io;
use std::ops::Range;
use std::sync::OnceLock;

use once_cell::sync::OnceCell;

use crate::budget::{self, Cost};
use crate::document::csv::Rows;
use crate::experiment::{Model, PlayFault, Theory};
use crate::language::{Expression, Output, RollFault};
use crate::outcome::OutcomeType;
use crate::phrases::Noun;

use crate::combinations::{Counted, MAX_COMBINATIONS};
use crate::simd::{InstructionSet, Vector, VectorWork};
use crate::statistics::Expected;
use crate::stream::Stream;
use crate::tally::{Marks, Rounds, Series, Tally};
use crate::theory::{self, Exact};
use crate::vector;

const STEPS_PER_DRAW: u64 = 30;

#[derive(Debug, Clone)]
pub(crate) struct Dice {
    pub expression: Expression,
    pub layout: Layout,
    marks: Marks,
    cost: OnceLock<Cost>,
    exact: OnceCell<Exact>,
}

/// The assignment whose layout a run is reported in.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Layout {
    Pair,
    Collection { stars: bool },
}

impl Dice {
    pub fn new(expression: Expression, layout: Layout) -> Self {
        Self { expression, layout, marks: Marks::default(), cost: OnceLock::new(), exact: OnceCell::new() }
    }

    pub fn collection(expression: Expression) -> Self {
        Self::new(expression, Layout::Collection { stars: false })
    }

    fn why_no_theory(&self) -> String {
        let dice = &self.expression;
        match dice.has_reals().then(|| theory::fault(dice)).flatten() {
            Some(fault) => format!("There is no exact theory for these dice, as in some rolls {fault}."),
            None if dice.is_continuous() => "There is no exact theory for this text. Of continuous values, croupier has it only for a sum of like ones, and for comparisons of one such sum.".to_owned(),
            None => "There is no exact theory for these dice, as it is past croupier's budget of a few seconds' work.".to_owned(),
        }
    }

    pub fn exact(&self) -> Result<&Exact, PlayFault> {
        Ok(self.exact.get_or_try_init(|| Exact::of(&self.expression))?)
    }
}

impl Model for Dice {
    fn name(&self) -> &'static str {
        match self.layout {
            Layout::Pair => "dice_pair",
            Layout::Collection { .. } => "dice_collection",
        }
    }

    fn label(&self) -> String {
        self.expression.to_string()
    }

    fn play_noun(&self) -> &'static str {
        if self.layout == Layout::Pair { "step" } else { "roll" }
    }

    fn identity(&self) -> Vec<(&'static str, String)> {
        self.expression.identity()
    }

    fn appearance(&self) -> Vec<(&'static str, String)> {
        match self.layout {
            Layout::Pair => Vec::new(),
            Layout::Collection { stars } => {
                [vec![("stars", stars.to_string())], self.marks.settings()].concat()
            }
        }
    }

    fn fingerprint(&self, state: &mut DefaultHasher) {
        self.expression.fingerprint(state);
    }

    fn list_series(&self) -> Vec<Series> {
        let dice = &self.expression;
        let noun = |of: &OutcomeType| match of {
            OutcomeType::YesOrNo => Noun { one: "answer", several: "answers" },
            OutcomeType::Label(_) => Noun { one: "label", several: "labels" },
            OutcomeType::Real => Noun::VALUE,
            _ if dice.is_plain() && dice.places() == 1 => Noun { one: "face", several: "faces" },
            _ => Noun::TOTAL,
        };
        let series = |(result, Output { name, outcome_type: of }): (usize, &Output)| Series {
            name: name.clone(),
            stores_every_count: dice.stores_every_count(),
            may_skip: dice.has_given(),
            ..Series::result(noun(of), of.clone(), dice.possible_totals(result)).marked(&self.marks)
        };
        dice.outputs().iter().enumerate().map(series).collect()
    }

    fn outcome_count(&self) -> u64 {
        let dice = &self.expression;
        dice.total_count()
            + u64::from(dice.outputs().len() > 1) * dice.combination_count().min(MAX_COMBINATIONS as u64)
    }

    fn sides(&self) -> Vec<u32> {
        self.expression.sides().collect()
    }

    fn cost(&self) -> Cost {
        let (dice, draws) = (&self.expression, self.expression.places() as u64);
        *self.cost.get_or_init(|| Cost {
            draws,
            // Most texts take fewer steps than their dice take to draw.
            operations: dice.cost().saturating_sub(STEPS_PER_DRAW * draws),
            work: vector::work_per_roll(dice),
            block: vector::rolls_per_block(dice),
            bytes: vector::bytes_per_thread(dice),
            ..Cost::default()
        })
    }

    fn simulate(&self, set: InstructionSet, stream: Stream, stretch: Range<u64>) -> Result<Tally, PlayFault> {
        let (dice, plays) = (&self.expression, stretch.end - stretch.start);
        budget::report(plays.saturating_mul(dice.places() as u64))?;
        Ok(Tally::Rounds(Rounds::of_results(plays, set.run(Rolling { dice, stream, stretch })?)))
    }

    fn trace(&self, stream: &Stream, stretch: Range<u64>, rows: &mut Rows) -> io::Result<()> {
        trace::write(&self.expression, stream, stretch, rows)
    }

    fn theory(&self, sizes: &BTreeSet<u64>) -> Result<Theory, PlayFault> {
        let Exact { each, joint } = self.exact()?.clone();
        let why_missing = if each.iter().any(Option::is_none) { self.why_no_theory() } else { String::new() };
        Ok(Theory {
            series: each.into_iter().map(|exact| Expected::new(exact, sizes)).collect(),
            joint,
            why_missing,
            ..Theory::default()
        })
    }

    #[cfg(feature = "cli")]
    fn memos(&self, run: &crate::experiment::Run) -> Vec<(String, &dyn crate::experiment::Memo)> {
        vec![(run.experiment.stored_identity().to_owned(), &self.exact)]
    }

    fn theory_operations(&self) -> u64 {
        theory::operations(&self.expression)
    }
}

impl From<RollFault> for PlayFault {
    fn from(fault: RollFault) -> Self {
        Self::Refused(fault.to_string())
    }
}

struct Rolling<'a> {
    dice: &'a Expression,
    stream: Stream,
    stretch: Range<u64>,
}

impl VectorWork for Rolling<'_> {
    type Output = Result<Counted, RollFault>;

    fn run<V: Vector>(self) -> Self::Output {
        vector::count_rolls::<V>(self.dice, self.stream, self.stretch)
    }
}
