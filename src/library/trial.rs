//! One trial's results, as plain numbers.

use std::fmt;
use std::ops::RangeInclusive;

use crate::experiment::TrialResults;
use crate::outcome::OutcomeType;
use crate::statistics::{self, Frequencies, Measure, Value};
use crate::stream::Seed;
use crate::tally::Role;
use crate::wheel::Pocket;

/// One simulation: a run's dice or wheel, played [`size`](Self::size) times.
#[derive(Clone, Copy)]
pub struct Trial<'a>(pub(super) TrialResults<'a>);

/// One figure of a trial, with the theory beside it: a row of the statistics CSV.
///
/// What doesn't exist is `None`, such as the first wait of a trial that completed none. Whole
/// numbers are exact.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Statistic {
    /// What it measures.
    pub measure: Measure,
    /// What the trial measured.
    pub value: Option<f64>,
    /// What theory expects.
    pub theory: Option<f64>,
    /// The standard deviation of `value` between fair trials of this size.
    pub std_error: Option<f64>,
    /// Where `value` lands in at least 95% of fair trials.
    pub range: Option<RangeInclusive<f64>>,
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
}

impl<'a> Trial<'a> {
    /// The name of its run.
    pub fn run_name(&self) -> &'a str {
        &self.0.run.name
    }

    /// Its seed, as text.
    pub fn seed(&self) -> &'a str {
        self.0.seed.map(Seed::as_str).expect("a plan's trials are seeded")
    }

    /// How many rolls or spins it has.
    pub fn size(&self) -> u64 {
        self.0.size
    }

    /// Which of the trials of this seed and size it is, counted from 1.
    pub fn replicate(&self) -> u64 {
        self.0.replicate.expect("a plan's trials are numbered")
    }

    /// One statistic. All its figures are `None` where this trial doesn't measure it.
    pub fn statistic(&self, measure: Measure) -> Statistic {
        Statistic::new(self.0.statistic(measure))
    }

    /// Every statistic that it measures, in the order of the CSV file.
    pub fn statistics(&self) -> impl Iterator<Item = Statistic> + use<'a> {
        self.0.statistics().into_iter().map(Statistic::new)
    }

    /// Every possible outcome in ascending order or, for dice without theory, those that came.
    pub fn histogram(&self) -> impl Iterator<Item = HistogramRow> + use<'a> {
        HistogramRow::all(self.0.frequencies())
    }

    /// How a game's plays ended, in the order of the CSV file. Dice and wheels have no endings.
    pub fn endings(&self) -> impl Iterator<Item = Ending<'a>> + use<'a> {
        self.0.endings().into_iter().map(|ending| Ending {
            name: ending.name,
            count: ending.count,
            probability: ending.chance.map(|chance| chance.to_f64()),
        })
    }

    /// The histogram of the turns of a game with a `score`. Without one, that is [`histogram`](Self::histogram).
    pub fn turns(&self) -> impl Iterator<Item = HistogramRow> + use<'a> {
        self.0.all_series().skip(1).filter(|series| series.role == Role::Turns).flat_map(HistogramRow::all)
    }
}

impl HistogramRow {
    fn all(frequencies: Frequencies<'_>) -> impl Iterator<Item = Self> {
        frequencies.rows().map(move |row| Self {
            outcome: match frequencies.outcome_type {
                OutcomeType::Pocket if Pocket(row.outcome as u8) == Pocket::DOUBLE_ZERO => {
                    Outcome::DoubleZero
                }
                OutcomeType::Pocket => Outcome::Pocket(row.outcome as u8),
                OutcomeType::Decimal { denominator } => {
                    Outcome::Decimal { numerator: row.outcome, denominator }
                }
                OutcomeType::Label(_) => Outcome::Label(row.outcome as usize),
                OutcomeType::Whole | OutcomeType::YesOrNo => Outcome::Total(row.outcome),
            },
            label: matches!(frequencies.outcome_type, OutcomeType::Label(_))
                .then(|| frequencies.outcome_type.show(row.outcome)),
            count: row.count,
            probability: row.odds.map(|odds| odds.probability.to_f64()),
        })
    }
}

impl Statistic {
    fn new(statistic: statistics::Statistic) -> Self {
        Self {
            measure: statistic.measure,
            value: statistic.value.map(Value::to_f64),
            theory: statistic.theory.map(Value::to_f64),
            std_error: statistic.std_error,
            range: statistic.range.map(|range| range.low.to_f64()..=range.high.to_f64()),
        }
    }

    /// Whether the value lies in the range, where there are both.
    pub fn in_range(&self) -> Option<bool> {
        Some(self.range.as_ref()?.contains(&self.value?))
    }
}

impl fmt::Debug for Trial<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (f.debug_struct("Trial"))
            .field("run_name", &self.run_name())
            .field("seed", &self.seed())
            .field("size", &self.size())
            .field("replicate", &self.replicate())
            .finish_non_exhaustive()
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
        }
    }
}
