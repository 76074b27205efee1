//! The named figures of a trial, and what every kind of experiment works them out with.

pub(crate) mod alignment;
mod by_turn;
mod ending;
mod expected;
mod extreme;
mod fit;
pub(crate) mod histogram;
pub(crate) mod interval;
mod joint;
mod measure;
mod pairs;
mod reals;
mod smirnov;
mod statistic;
mod tails;
mod totals;

pub(crate) use by_turn::{TurnRow, by_turn};
pub(crate) use ending::{Ending, count_range};
pub(crate) use expected::Expected;
pub(crate) use extreme::Extreme;
pub(crate) use fit::{Fit, Verdict, size_for_each_outcome};
pub(crate) use histogram::{Frequencies, HistogramRow, Odds};
pub(crate) use joint::{JointRow, JointTable, pairs};
pub use measure::Measure;
pub(crate) use measure::{Nature, Precision};
pub(crate) use pairs::equal_pairs;
pub(crate) use smirnov::Smirnov;
pub(crate) use statistic::{Figures, Range, Sheet, Statistic, Value};
pub(crate) use tails::shared_bins;
pub(crate) use totals::measure_outcomes;
