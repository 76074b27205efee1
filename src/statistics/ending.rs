//! One of the named ways in which a play can end.

use super::{Figures, Measure, Range, Statistic, Value, interval};
use crate::theory::{self, Chance};

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Ending<'a> {
    pub name: &'a str,
    /// 0 where nothing was played.
    pub count: u64,
    /// None where theory doesn't give it.
    pub chance: Option<Chance>,
}

impl Ending<'_> {
    /// Whether theory lists an ending with this chance.
    pub fn is_likely_enough(chance: Chance) -> bool {
        chance.to_f64() >= 1e-12
    }

    /// Whether it came among `size` plays, or well might have.
    pub fn is_worth_a_mention(&self, size: u64) -> bool {
        self.count > 0 || self.chance.is_some_and(|chance| chance.to_f64() * size as f64 >= 0.01)
    }

    /// As [`Self::statistic`], but as a share of the plays.
    pub fn share(&self, size: u64) -> Figures {
        let mut figures = if size > 0 { self.statistic(size).figures } else { Figures::default() };
        figures.divide(size.max(1) as i64);
        Figures { theory: self.chance.map(Value::Chance), ..figures }
    }

    /// Its count among `size` plays, beside the binomial's.
    pub fn statistic(&self, size: u64) -> Statistic {
        let [low, high] = interval::of_share(self.count, size).map(|end| Value::Real(end * size as f64));
        let measured = Figures {
            interval: (size > 0).then_some(Range { low, high }),
            ..Figures::measured(Some(Value::count(self.count)))
        };
        let figures = self.chance.map(Chance::to_f64).map_or(measured, |chance| {
            let std_error = (size as f64 * chance * (1.0 - chance)).sqrt();
            let [low, high] = count_range(size, chance).map(Value::count);
            Figures {
                theory: Some(Value::Real(size as f64 * chance)),
                std_error: Some(std_error),
                range: Some(Range { low, high }),
                skew: if std_error > 0.0 { (1.0 - 2.0 * chance) / std_error } else { 0.0 },
                step: 1.0,
                ..measured
            }
        });
        Statistic { measure: Measure::ENDING, figures }
    }
}

/// Where the count of an outcome with this chance lands in at least 95% of fair trials.
pub(crate) fn count_range(size: u64, chance: f64) -> [u64; 2] {
    theory::count_range(size, chance.min(1.0)).into_inner().into()
}
