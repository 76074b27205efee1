//! How finely to round a statistic, so that a reader can tell it from its theory and its range.

use super::words;
use crate::amount::decimals_of;
use crate::document::{Cell, number};
use crate::experiment::TrialResults;
use crate::outcome::OutcomeType;
use crate::phrases::{grouped, listed};
use crate::statistics::{Ending, Measure, Precision, Range, Statistic, Value, interval};
use crate::theory::Chance;

/// The decimal places that a statistic's value, theory and range share.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Rounding(u32);

impl Rounding {
    /// Four significant digits, and more for an average that varies less than that between trials.
    pub fn of(statistic: &Statistic) -> Self {
        let quarter = |range: Range| range.high.amount().minus(range.low.amount()) / 4.0;
        let spread =
            statistic.std_error.or(statistic.range.or(statistic.interval).map(quarter)).unwrap_or(0.0);
        // A short trial's ratio can be far below its theory. Theory can be 0, as for Fudge dice, and
        // then only the spread tells the scale.
        let fraction = statistic
            .value
            .filter(|value| matches!(value, Value::Real(_) | Value::Mean(_)) && value.to_f64() != 0.0);
        let sizes = statistic.theory.into_iter().chain(fraction).map(|value| value.to_f64().abs());
        let size = sizes.reduce(f64::min).unwrap_or(0.0).max(spread);
        let decimals = number::decimals_for(size, 4);
        let finer = match statistic.measure.precision() {
            Precision::Plain | Precision::Extreme => {
                match statistic.range.map(|range| range.low).or(statistic.theory) {
                    Some(Value::Fraction(_, denominator)) => decimals_of(denominator),
                    _ => 0,
                }
            }
            Precision::Rate => number::decimals_for(spread, 2),
            Precision::Average => number::decimals_for(spread, 2).max(2),
        };
        Self(decimals.max(finer).max(statistic.scale.map_or(0, |scale| number::decimals_for(scale, 4))))
    }

    pub fn value(self, value: Value) -> String {
        match value {
            Value::Whole(whole) => grouped(whole),
            Value::Fraction(_, denominator) => value.amount().trimmed(self.0.max(decimals_of(denominator))),
            Value::Mean(mean) => number::trimmed(mean, self.0),
            Value::Real(real) => number::trimmed(real, self.0),
            Value::Chance(chance) => number::chance(chance),
        }
    }

    /// As [`Self::value`], but a mean or an expected count that is small beside its error keeps its digits.
    pub fn theory(self, measure: Measure, theory: Value) -> String {
        match theory {
            Value::Mean(mean) if measure.precision() != Precision::Extreme => number::mean(mean, self.0),
            Value::Real(count) if [Measure::KEPT, Measure::ENDING].contains(&measure) => {
                number::mean(count.into(), self.0)
            }
            other => self.value(other),
        }
    }

    /// `239 to 302`.
    pub fn range(self, range: Range) -> String {
        span(self.value(range.low), self.value(range.high))
    }
}

/// A standard deviation or an error of `measure`.
pub(crate) fn spread(measure: Measure, spread: f64) -> String {
    let is_negligible = measure.precision() == Precision::Extreme && 0.0 < spread && spread < 0.001;
    if is_negligible { "<0.001".to_owned() } else { number::significant(spread, 3) }
}

/// A statistic's figures as text. What doesn't exist is empty, but for the value, which says why.
#[derive(Debug)]
pub(crate) struct Rounded {
    pub value: Cell,
    pub theory: String,
    pub range: String,
    /// Of a share or a mean.
    pub interval: Option<Interval>,
}

/// What can be said of the true figure, with 95% confidence.
#[derive(Debug)]
pub(crate) enum Interval {
    Between(String),
    /// Of the chance of what never came.
    Below(String),
    HeavyTails,
}

impl Rounded {
    pub fn of(statistic: &Statistic) -> Self {
        let rounding = Rounding::of(statistic);
        let missing = words::missing(statistic.measure);
        let text = statistic.value.map_or_else(|| missing.to_owned(), |value| rounding.value(value));
        Self {
            value: Cell { text, marked: statistic.is_outside() },
            theory: statistic
                .theory
                .map(|theory| rounding.theory(statistic.measure, theory))
                .unwrap_or_default(),
            range: statistic.range.map(|range| rounding.range(range)).unwrap_or_default(),
            interval: statistic
                .interval
                .map(|ends| Interval::Between(rounding.range(ends)))
                .or(statistic.has_heavy_tails.then_some(Interval::HeavyTails)),
        }
    }

    /// To follow the value in a sentence: ` (95% confidence interval 62.83% to 63.43%)`.
    pub fn confidence(&self) -> String {
        match &self.interval {
            Some(Interval::Between(ends)) => format!(" (95% confidence interval {ends})"),
            Some(Interval::Below(bound)) => format!(" (with 95% confidence, the chance is below {bound})"),
            Some(Interval::HeavyTails) => " (heavy tails make a confidence interval unreliable)".to_owned(),
            None => String::new(),
        }
    }

    /// The same for a table, which has it only in the place of theory.
    pub fn interval_cell(&self) -> String {
        match self.interval.as_ref().filter(|_| self.theory.is_empty()) {
            Some(Interval::Between(ends)) => ends.clone(),
            Some(Interval::Below(bound)) => format!("below {bound}"),
            Some(Interval::HeavyTails) => "unreliable: heavy tails".to_owned(),
            None => String::new(),
        }
    }

    /// The same, with a tie for the mode as a tie, and the mean of a yes or no as a chance.
    pub fn in_trial(statistic: &Statistic, trial: TrialResults) -> Self {
        let (mut rounded, outcome_type) = (Self::of(statistic), trial.frequencies().outcome_type.clone());
        let (counts, exact) = (trial.counts(), trial.distribution());
        let is_share = statistic.measure == Measure::MEAN && outcome_type == OutcomeType::YesOrNo;
        let yes = exact.map(|exact| exact.by_total().get(1));
        if let Some(tail) = trial.frequencies().tail(statistic.measure).filter(|_| trial.kept > 0) {
            rounded = Self::share(&tail, trial.kept);
        } else if statistic.measure == Measure::MODE {
            let most = counts.values().iter().max().copied();
            let commonest =
                counts.occurring().filter(|&(_, count)| Some(count) == most).map(|(total, _)| total);
            if statistic.value.is_some() {
                rounded.value.text = modes(&outcome_type, commonest);
            }
            rounded.theory = exact.map(|exact| modes(&outcome_type, exact.modes())).unwrap_or_default();
        } else if is_share && statistic.value.is_some() {
            rounded = Self::share(&Ending { name: "yes", count: counts.get(1), chance: yes }, trial.kept);
        } else if is_share {
            rounded.theory = yes.map(number::percent).unwrap_or_default();
        }
        rounded
    }

    /// An ending's count as a share of the plays.
    pub fn share(ending: &Ending, size: u64) -> Self {
        let count = ending.statistic(size);
        let of_all = |count: f64| count / size as f64;
        let ends = interval::of_share(ending.count, size);
        let decimals =
            number::decimals_for(100.0 * count.std_error.map_or((ends[1] - ends[0]) / 4.0, of_all), 2)
                .clamp(2, 12);
        // A chance keeps three digits however small it is, and is 0% or 100% only when it is exactly that.
        let chance = |chance: Chance| {
            let percent = 100.0 * chance.to_f64();
            match number::trimmed(percent, decimals.max(number::decimals_for(percent, 3))) {
                rounded if percent < number::TINY || rounded == "100" => number::percent(chance),
                rounded => rounded + "%",
            }
        };
        let range = count
            .range
            .map(|range| [range.low, range.high].map(|end| chance(Chance::new(of_all(end.to_f64())))));
        Self {
            value: Cell {
                text: if ending.count == 0 {
                    "none".to_owned()
                } else {
                    chance(Chance::new(of_all(ending.count as f64)))
                },
                marked: count.is_outside(),
            },
            interval: Some(match ends.map(|end| chance(Chance::new(end))) {
                [_, bound] if ending.count == 0 => Interval::Below(bound),
                ends => Interval::Between(ends.join(" to ")),
            }),
            theory: ending.chance.map(chance).unwrap_or_default(),
            range: range
                .filter(|[low, high]| size > 1 && low != high)
                .map(|ends| ends.join(" to "))
                .unwrap_or_default(),
        }
    }
}

/// `7`, `10 and 11 (tie)`, or `20-way tie`.
pub(crate) fn modes(outcome_type: &OutcomeType, totals: impl Iterator<Item = i64> + Clone) -> String {
    let shown = totals.map(|total| outcome_type.show(total));
    match shown.clone().count() {
        1 => listed(shown, "and"),
        2 | 3 => format!("{} (tie)", listed(shown, "and")),
        tied => format!("{}-way tie", grouped(tied)),
    }
}

/// One number, where the ends meet.
fn span(low: String, high: String) -> String {
    if low == high { low } else { format!("{low} to {high}") }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn mean(value: f64, theory: f64, std_error: f64) -> [String; 3] {
        let range =
            Range { low: Value::Real(theory - 2.0 * std_error), high: Value::Real(theory + 2.0 * std_error) };
        let rounded = Rounded::of(&Statistic {
            measure: Measure::MEAN,
            figures: crate::statistics::Figures {
                theory: Some(Value::Real(theory)),
                std_error: Some(std_error),
                range: Some(range),
                value: Some(Value::Real(value)),
                ..Default::default()
            },
        });
        [rounded.value.to_string(), rounded.theory, rounded.range]
    }

    #[test]
    fn a_precise_mean_gets_the_digits_that_set_it_apart_from_theory() {
        assert_eq!(mean(7.000_061_23, 7.0, 0.000_024), ["7.000061*", "7", "6.999952 to 7.000048"]);
    }

    #[test]
    fn rounding_noise_about_zero_is_not_shown() {
        assert_eq!(mean(0.123_456, -3e-17, 0.25), ["0.1235", "0", "-0.5 to 0.5"]);
    }
}
