//! The rows of a trial's tables, as plain numbers.

use std::fmt;
use std::ops::{Range, RangeInclusive};

use crate::experiment::RunResults;
use crate::outcome::OutcomeType;
use crate::statistics::{self, Frequencies, Measure, Value};
use crate::wheel::Pocket;

/// One figure of a trial, with the theory beside it: a row of the statistics CSV.
///
/// What doesn't exist is `None`, such as the first wait of a trial that completed none. Whole
/// numbers are exact.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Statistic {
    /// What it measures.
    pub measure: Measure,
    /// As the CSV file spells it, such as `mean` or `covariance:hits:ones`.
    pub name: String,
    /// What the trial measured.
    pub value: Option<f64>,
    /// What theory expects.
    pub theory: Option<f64>,
    /// The standard deviation of `value` between fair trials of this size.
    pub std_error: Option<f64>,
    /// Where `value` lands in at least 95% of fair trials.
    pub range: Option<RangeInclusive<f64>>,
    /// The 95% confidence interval of a share or a mean. A mean has none where its tails are too heavy.
    pub interval: Option<RangeInclusive<f64>>,
}

/// How often one outcome came.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct HistogramRow {
    /// The total or the pocket.
    pub outcome: Outcome,
    /// How often it came.
    pub count: u64,
    /// Its chance in one play, unless the dice are too costly for theory. A chance below about
    /// 10^-308 is too small for an `f64`, and only the CSV files hold it.
    pub probability: Option<f64>,
    /// The text of an [`Outcome::Label`].
    pub label: Option<String>,
    /// Those of an [`Outcome::Bin`], which holds the lower one.
    pub edges: Option<Range<f64>>,
}

/// How often several results came together in one way.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct JointRow {
    /// One for each result.
    pub outcomes: Vec<Outcome>,
    /// How often they came.
    pub count: u64,
    /// Their chance in one play, where theory has it.
    pub probability: Option<f64>,
}

/// A watched state after one turn.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct TurnRow {
    /// Counted from 1.
    pub turn: u64,
    /// The share of the plays that take this turn.
    pub playing: f64,
    /// Over all plays, of which those that have ended keep their last value. Labels have none.
    pub mean: Option<f64>,
    /// The exact mean.
    pub theory: Option<f64>,
}

/// How often a game ended in one way.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Ending<'a> {
    /// As a rule's `end` gives it, or `unfinished`.
    pub name: &'a str,
    /// How many plays ended so.
    pub count: u64,
    /// Its chance in one play, unless the game is too costly for theory.
    pub probability: Option<f64>,
    /// The 95% confidence interval of that chance.
    pub interval: RangeInclusive<f64>,
}

/// The result of one roll or spin.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Outcome {
    /// Of dice, or a game's score or turns.
    Total(i64),
    /// Of a wheel, from 0 to 36.
    Pocket(u8),
    /// The pocket `00` of an American wheel.
    DoubleZero,
    /// An exact fraction.
    Decimal {
        /// What is divided.
        numerator: i64,
        /// It is the same for all outcomes of a run.
        denominator: i64,
    },
    /// A label, by its place among its run's in the order first written. [`HistogramRow::label`] has its text.
    Label(usize),
    /// A bin of reals. Neighbours have neighbouring numbers, and [`HistogramRow::edges`] says what it holds.
    Bin(i64),
}

impl HistogramRow {
    pub(super) fn all(frequencies: Frequencies<'_>) -> impl Iterator<Item = Self> {
        frequencies.rows().map(move |row| Self {
            outcome: Outcome::new(&frequencies.outcome_type, row.outcome),
            label: matches!(frequencies.outcome_type, OutcomeType::Label(_))
                .then(|| frequencies.outcome_type.show(row.outcome)),
            edges: frequencies
                .outcome_type
                .bins()
                .map(|bins| bins.edges(row.outcome))
                .map(|[low, high]| low..high),
            count: row.count,
            probability: row.odds.map(|odds| odds.probability.to_f64()),
        })
    }
}

impl Outcome {
    pub(super) fn new(of: &OutcomeType, total: i64) -> Self {
        match *of {
            OutcomeType::Pocket if Pocket(total as u8) == Pocket::DOUBLE_ZERO => Self::DoubleZero,
            OutcomeType::Pocket => Self::Pocket(total as u8),
            OutcomeType::Decimal { denominator } => Self::Decimal { numerator: total, denominator },
            OutcomeType::Label(_) => Self::Label(total as usize),
            OutcomeType::Real | OutcomeType::Binned(_) => Self::Bin(total),
            OutcomeType::Whole | OutcomeType::YesOrNo => Self::Total(total),
        }
    }
}

impl Statistic {
    pub(super) fn new(statistic: statistics::Statistic, run: RunResults) -> Self {
        Self {
            name: run.name_of(statistic.measure),
            measure: statistic.measure,
            value: statistic.value.map(Value::to_f64),
            theory: statistic.theory.map(Value::to_f64),
            std_error: statistic.std_error,
            range: statistic.range.map(|range| range.low.to_f64()..=range.high.to_f64()),
            interval: statistic.interval.map(|ends| ends.low.to_f64()..=ends.high.to_f64()),
        }
    }

    /// Whether the value lies in the range, where there are both.
    pub fn in_range(&self) -> Option<bool> {
        Some(self.range.as_ref()?.contains(&self.value?))
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Total(total) => total.fmt(f),
            Self::Pocket(number) => number.fmt(f),
            Self::DoubleZero => Pocket::DOUBLE_ZERO.fmt(f),
            Self::Decimal { numerator, denominator } => (*numerator as f64 / *denominator as f64).fmt(f),
            Self::Label(place) => write!(f, "label {place}"),
            Self::Bin(number) => write!(f, "bin {number}"),
        }
    }
}
