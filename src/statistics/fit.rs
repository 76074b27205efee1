//! Pearson's chi-square test of a histogram against theory.

use std::cell::LazyCell;
use std::f64::consts::TAU;
use std::fmt;

use super::{Figures, Measure, Sheet, Value, histogram};
use crate::theory::{self, Chance, Distribution};
use crate::totals::Counts;

/// A class closes once it expects this many, rounding aside.
const LEAST_EXPECTED: f64 = 5.0 - 1e-9;

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Fit {
    pub chi_square: f64,
    /// The standard deviation of `chi_square` between fair trials of this size.
    pub std_error: f64,
    pub degrees_of_freedom: u64,
    pub p_value: Chance,
    /// About how likely the counts are to come as near to theory as whole numbers can.
    best_match: f64,
}

/// What the test says. It displays as a clause in plain words, with no full stop.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Verdict {
    /// Fewer than two classes remain.
    TooFew,
    /// The dice always give the same total.
    OneOutcome,
    /// The p-value is above 0.999.
    TooGood,
    /// The same, in a trial so small that the best match is a common one.
    LuckyMatch,
    /// It is from 0.05 to 0.999.
    Fits,
    /// It is below 0.05: one fair trial in so many is as far off.
    FarOff(u64),
    /// It is below 0.001.
    DoesNotFit,
}

/// Neighbouring outcomes that are counted together.
#[derive(Debug, Clone, Copy, Default)]
struct Class {
    count: u64,
    expected: f64,
}

impl Fit {
    pub fn of(counts: &Counts, plays: u64, distribution: &Distribution) -> Option<Self> {
        Self::of_rows(histogram::counts_and_chances(counts, distribution), plays)
    }

    /// Of the count and the chance of each outcome.
    pub fn of_rows(rows: impl Iterator<Item = (u64, Chance)>, plays: u64) -> Option<Self> {
        let classes = pool(rows, plays);
        if classes.len() < 2 {
            return None;
        }
        let misfit = |class: &Class| {
            let gap = class.count as f64 - class.expected;
            // What is left of an exact match is the rounding of `expected`.
            if gap.abs() < 1e-13 * class.expected { 0.0 } else { gap * gap / class.expected }
        };
        let chi_square = classes.iter().map(misfit).sum();
        let degrees_of_freedom = classes.len() as u64 - 1;

        // The exact variance for a trial of this size, which tends to twice the degrees of freedom.
        let k = classes.len() as f64;
        let rarity: f64 = classes.iter().map(|class| 1.0 / class.expected).sum();
        let variance = 2.0 * (k - 1.0) + rarity - (k * k + 2.0 * k - 2.0) / plays as f64;

        let p_value = theory::chi_square_tail(chi_square, degrees_of_freedom);
        // By Stirling's formula. Past a few classes it is all but 0.
        let few = classes.iter().take(20).map(|class| TAU * class.expected);
        let best_match = (TAU * plays as f64 / few.product::<f64>()).sqrt();
        Some(Self { chi_square, std_error: variance.sqrt(), degrees_of_freedom, p_value, best_match })
    }

    pub fn verdict(&self) -> Verdict {
        match Verdict::of(self.p_value) {
            Verdict::Fits if self.p_value.to_f64() > 0.999 && self.best_match > 0.005 => Verdict::LuckyMatch,
            Verdict::Fits if self.p_value.to_f64() > 0.999 => Verdict::TooGood,
            verdict => verdict,
        }
    }

    /// Adds the three statistics of the test, which are empty where `fit` gives none.
    pub fn measure(fit: impl FnOnce() -> Option<Self>, sheet: &mut Sheet) {
        let fit = LazyCell::new(fit);
        let degrees = || fit.map(|fit| Value::count(fit.degrees_of_freedom));
        sheet.add(Measure::CHI_SQUARE, || Figures {
            theory: degrees(),
            std_error: fit.map(|fit| fit.std_error),
            skew: fit.map_or(0.0, |fit| (8.0 / fit.degrees_of_freedom as f64).sqrt()),
            ..Figures::measured(fit.map(|fit| Value::Real(fit.chi_square)))
        });
        sheet.add(Measure::DEGREES_OF_FREEDOM, || Figures::measured(degrees()));
        sheet.add(Measure::P_VALUE, || Figures::measured(fit.map(|fit| Value::Chance(fit.p_value))));
    }
}

/// The size from which the test pools only thin tails: outcomes under a quarter as likely as the
/// likeliest, but never the runner-up. None where only one can occur.
pub(crate) fn size_for_each_outcome(distribution: &Distribution) -> Option<u64> {
    let mut chances: Vec<f64> = distribution.chances().iter().map(|chance| chance.to_f64()).collect();
    chances.sort_by(|a, b| b.total_cmp(a));
    let common = chances.iter().take_while(|&&chance| 4.0 * chance >= chances[0]).count();
    let size = (LEAST_EXPECTED / chances.get(common.max(2) - 1)?).ceil();
    Some(size as u64)
}

/// Goes up the histogram, closing each class as soon as it expects enough.
fn pool(rows: impl Iterator<Item = (u64, Chance)>, plays: u64) -> Vec<Class> {
    let mut classes = Vec::new();
    let mut open = Class::default();
    for (count, chance) in rows {
        open.count += count;
        open.expected += plays as f64 * chance.to_f64();
        if open.expected >= LEAST_EXPECTED {
            classes.push(std::mem::take(&mut open));
        }
    }
    if let Some(last) = classes.last_mut() {
        last.count += open.count;
        last.expected += open.expected;
    }
    classes
}

impl Verdict {
    /// Of a test that can't tell what is too good.
    pub fn of(p_value: Chance) -> Self {
        match p_value.to_f64() {
            ..0.001 => Self::DoesNotFit,
            p_value @ ..0.05 => Self::FarOff((1.0 / p_value).round() as u64),
            _ => Self::Fits,
        }
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::TooFew => "too few to judge",
            Self::OneOutcome => "nothing to judge, as only one outcome is possible",
            Self::Fits => "consistent with fair play",
            Self::FarOff(trials) => return write!(f, "on the far side, as 1 fair trial in {trials} is"),
 Self::TooGood => "too good a fit: under one fair trial in a thousand is this close, though made-up counts often are",
 Self::LuckyMatch => "as close a fit as can be, which is no wonder in so small a trial",
            Self::DoesNotFit => "a poor fit: under one fair trial in a thousand is this far off",
        })
    }
}
