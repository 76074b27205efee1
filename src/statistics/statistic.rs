//! One named figure of a trial, with the theory beside it.

use std::ops::Deref;

use super::{Measure, Nature};
use crate::amount::Amount;
use crate::theory::{Chance, Curve, Forecast};

/// A number, in the form that decides how it is written. Never NaN or infinite.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Value {
    Whole(i64),
    /// An outcome that is a decimal: its numerator and its denominator.
    Fraction(i64, i64),
    /// A mean of outcomes, or another amount among them.
    Mean(Amount),
    Real(f64),
    Chance(Chance),
}

/// Both ends are included.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Range {
    pub low: Value,
    pub high: Value,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Statistic {
    pub measure: Measure,
    pub figures: Figures,
}

/// What doesn't exist is None.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(crate) struct Figures {
    pub value: Option<Value>,
    pub theory: Option<Value>,
    /// The standard deviation of `value` between fair trials of this size.
    pub std_error: Option<f64>,
    /// Where at least 95% of fair trials land.
    pub range: Option<Range>,
    /// The 95% confidence interval of a share or a mean.
    pub interval: Option<Range>,
    /// Whether they keep a mean from having one.
    pub has_heavy_tails: bool,
    /// How far apart reals typically are, which decides the digits that they need.
    pub scale: Option<f64>,
    /// Of `value` between fair trials, where there is a range.
    pub skew: f64,
    /// Every value is a multiple of this; 0 where any can occur.
    pub step: f64,
    /// The two counts that a ratio divides, so that trials can be pooled.
    pub ratio: Option<(u64, u64)>,
}

/// Takes a trial's statistics in the order of the tables, and works out only those that are wanted.
pub(crate) struct Sheet {
    /// None for all of them.
    pub wanted: Option<Measure>,
    pub statistics: Vec<Statistic>,
}

impl Sheet {
    pub fn add(&mut self, measure: Measure, figures: impl FnOnce() -> Figures) {
        if self.wanted.is_none_or(|wanted| wanted == measure) {
            self.statistics.push(Statistic { measure, figures: figures() });
        }
    }
}

impl Figures {
    /// With no theory.
    pub fn measured(value: Option<Value>) -> Self {
        Self { value, ..Self::default() }
    }

    pub(super) fn divide(&mut self, denominator: i64) {
        let ends = self
            .range
            .iter_mut()
            .chain(&mut self.interval)
            .flat_map(|range| [&mut range.low, &mut range.high]);
        for value in self.value.iter_mut().chain(&mut self.theory).chain(ends) {
            *value = match *value {
                Value::Whole(whole) => Value::Fraction(whole, denominator),
                Value::Mean(mean) => Value::Mean(mean.over(denominator)),
                other => Value::Real(other.to_f64() / denominator as f64),
            };
        }
        let divisor = denominator as f64;
        (self.std_error, self.step) = (self.std_error.map(|error| error / divisor), self.step / divisor);
    }

    /// How `value` spreads over fair trials.
    pub fn curve(&self) -> Option<Curve> {
        Some(Curve {
            mean: self.theory?.to_f64(),
            std_dev: self.std_error?,
            skew: self.skew,
            step: self.step,
        })
    }

    /// With the theory of a whole number, where there is any.
    pub fn beside<'a>(self, forecast: impl Into<Option<&'a Forecast>>) -> Self {
        forecast.into().map_or(self, |forecast| Self {
            theory: Some(Value::Real(forecast.mean)),
            std_error: Some(forecast.std_dev),
            skew: forecast.skew,
            step: 1.0,
            range: Some(Range { low: Value::Whole(forecast.low), high: Value::Whole(forecast.high) }),
            ..self
        })
    }
}

impl Deref for Statistic {
    type Target = Figures;

    fn deref(&self) -> &Figures {
        &self.figures
    }
}

impl Value {
    pub fn at(amount: f64) -> Self {
        Self::Mean(amount.into())
    }

    /// Counts stay below 10^15, so they always fit.
    pub fn count(count: u64) -> Self {
        Self::Whole(count as i64)
    }

    pub fn to_f64(self) -> f64 {
        match self {
            Self::Whole(whole) => whole as f64,
            Self::Fraction(numerator, denominator) => numerator as f64 / denominator as f64,
            Self::Mean(mean) => mean.to_f64(),
            Self::Real(real) => real,
            Self::Chance(chance) => chance.to_f64(),
        }
    }

    pub fn amount(self) -> Amount {
        match self {
            Self::Whole(whole) => Amount::ratio(whole, 1),
            Self::Fraction(numerator, denominator) => Amount::ratio(numerator, denominator),
            Self::Mean(mean) => mean,
            Self::Real(_) | Self::Chance(_) => self.to_f64().into(),
        }
    }
}

impl Range {
    pub fn contains(self, value: Value) -> bool {
        (self.low.amount()..=self.high.amount()).contains(&value.amount())
    }
}

impl Statistic {
    /// Whether the value lies in the range, where there are both.
    pub fn in_range(&self) -> Option<bool> {
        Some(self.range?.contains(self.value?))
    }

    /// Whether reports mark it, as happens to about one fair figure in twenty.
    pub fn is_outside(&self) -> bool {
        self.in_range() == Some(false)
    }

    /// Whether the theory is a long-run value that trials of this size can't be held to.
    pub fn is_too_short(&self) -> bool {
        matches!(self.measure.nature(), Nature::LongRun | Nature::Ratio) && self.range.is_none()
    }
}
