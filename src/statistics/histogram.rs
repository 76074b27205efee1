//! How often each outcome came, beside how often it should.

use std::iter;
use std::ops::{Deref, RangeInclusive};

use super::{Ending, Expected, Measure, Sheet, Statistic, measure_outcomes};
use crate::amount::Amount;
use crate::outcome::OutcomeType;
use crate::outcome::shown_label;
use crate::real::RealCounts;
use crate::tally::{Role, Series};
use crate::theory::{Chance, Distribution, Law};
use crate::totals::{Counts, union};

/// One series in one trial, or in theory alone: what statistics, tables and plots are made from.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Frequencies<'a> {
    pub series: &'a Series,
    /// None for theory alone.
    pub counts: Option<&'a Counts>,
    /// What those were made from, where they are of bins.
    pub reals: Option<&'a RealCounts>,
    /// The sum of the counts.
    pub size: u64,
    pub theory: Option<&'a Expected>,
    /// The distribution in that theory.
    pub exact: Option<&'a Distribution>,
}

impl Deref for Frequencies<'_> {
    type Target = Series;

    fn deref(&self) -> &Series {
        self.series
    }
}

/// The exact chances of one outcome.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Odds {
    pub probability: Chance,
    /// None where outcomes have no order.
    pub at_most: Option<Chance>,
    /// None where outcomes have no order.
    pub at_least: Option<Chance>,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct HistogramRow {
    /// Its series says what it stands for.
    pub outcome: i64,
    pub count: u64,
    /// The size of the trial.
    pub size: u64,
    /// None without theory.
    pub odds: Option<Odds>,
}

impl HistogramRow {
    pub fn frequency(&self) -> f64 {
        self.count as f64 / self.size.max(1) as f64
    }

    /// The mean count of fair trials. It may be tiny, but it is no chance: it may round to 1.
    pub fn expected(&self) -> Option<Chance> {
        Some(self.odds?.probability * self.size as f64)
    }
}

impl<'a> Frequencies<'a> {
    /// Where the outcomes are labels, each with its count and its chance. An ending is listed even if it can't come.
    pub fn labels(&self) -> Vec<Ending<'a>> {
        let names = self.series.outcome_type.labels();
        let of_row = |row: HistogramRow| Ending {
            name: shown_label(&names[row.outcome as usize]),
            count: row.count,
            chance: row.odds.map(|odds| odds.probability),
        };
        let is_told = |chance: &Chance| self.theory.is_some_and(|theory| *chance >= theory.least_told);
        let of_ending = |(ending, name): (i64, &'a String)| Ending {
            name,
            count: self.counts.map_or(0, |counts| counts.get(ending)),
            chance: self.exact.map(|exact| exact.by_total().get(ending)).filter(is_told),
        };
        let is_listed = |(ending, _): &_| self.exact.is_none_or(|exact| exact.listed.contains(ending));
        match self.role {
            Role::Ending => (0..).zip(names).filter(is_listed).map(of_ending).collect(),
            _ => self.rows().take_while(|_| !names.is_empty()).map(of_row).collect(),
        }
    }

    pub fn law(&self) -> Option<&'a Law> {
        self.exact?.law()
    }

    /// One that any ordered series has.
    pub fn statistic(self, measure: Measure) -> Statistic {
        let mut only = Sheet { wanted: Some(measure), statistics: Vec::new() };
        measure_outcomes(self, &mut only);
        only.statistics[0]
    }

    /// The exact mean of a game, which may be known where its distribution isn't.
    pub fn mean(&self) -> Option<f64> {
        self.theory?.mean
    }

    /// The mean and the standard deviation of an amount, and the chance of a yes.
    pub fn exact_figures(&self) -> [Option<f64>; 3] {
        let (mean, spread) = self.mean_and_spread().map(|(mean, spread)| (mean.to_f64(), spread)).unzip();
        match self.outcome_type {
            OutcomeType::YesOrNo => [None, None, self.exact.map(|exact| exact.by_total().get(1).to_f64())],
            _ => [mean.or_else(|| self.mean()).filter(|_| self.outcome_type.is_amount()), spread, None],
        }
    }

    /// The exact mean and standard deviation of the amounts that the outcomes stand for.
    pub fn mean_and_spread(&self) -> Option<(Amount, f64)> {
        let exact = self.exact.filter(|_| self.outcome_type.is_ordered())?;
        Some((
            exact.precise_mean.over(self.outcome_type.denominator()),
            self.outcome_type.amount(exact.std_dev),
        ))
    }

    /// The decimal places that a mean needs beyond the usual, where the amounts are small or nearly always the same.
    pub fn extra_places(&self) -> u32 {
        let spread = self.mean_and_spread().map(|(_, spread)| spread).filter(|&spread| spread > 0.0);
        let scale = spread
            .unwrap_or(self.outcome_type.bins().map_or(self.outcome_type.amount(1.0), |bins| bins.width()));
        (-1.0 - libm::log10(scale).floor()).clamp(0.0, if self.outcome_type.is_real() { 20.0 } else { 12.0 })
            as u32
    }

    pub fn amount(&self, outcome: i64) -> Amount {
        if self.outcome_type.is_real() {
            self.outcome_type.value(outcome).into()
        } else {
            Amount::ratio(outcome, self.outcome_type.denominator())
        }
    }

    /// All but the faint tails where nothing came.
    pub fn listed(&self) -> RangeInclusive<i64> {
        union(
            self.exact
                .map(|exact| exact.listed.clone())
                .into_iter()
                .chain(self.counts.and_then(Counts::span)),
        )
    }

    /// Every outcome that came, and each listed one that can occur, in ascending order.
    pub fn rows(&self) -> impl Iterator<Item = HistogramRow> + use<'a> {
        self.rows_within(self.listed())
    }

    pub(super) fn rows_within(
        &self,
        listed: RangeInclusive<i64>,
    ) -> impl Iterator<Item = HistogramRow> + use<'a> {
        let (size, is_ordered) = (self.size, self.outcome_type.is_ordered());
        let possible = self.exact.into_iter().flat_map(move |exact| {
            let listed = listed.clone();
            odds(exact, is_ordered).filter(move |(number, _)| listed.contains(number))
        });
        let exact = self.exact;
        merged(self.counts.into_iter().flat_map(Counts::occurring), possible).map(
            move |(outcome, count, odds)| HistogramRow {
                outcome,
                count,
                size,
                odds: odds.or_else(|| unfollowed(exact?, outcome)),
            },
        )
    }
}

/// Every outcome that can occur, in ascending order.
fn odds(distribution: &Distribution, is_ordered: bool) -> impl Iterator<Item = (i64, Odds)> {
    let tails = distribution.tails();
    let possible = distribution.by_total().entries().enumerate().filter(|(_, (_, chance))| !chance.is_zero());
    possible.map(move |(place, (number, probability))| {
        let [probability, at_most, at_least] = [probability, tails.at_most(place), tails.at_least(place)]
            .map(|chance| distribution.told(chance));
        let (at_most, at_least) = is_ordered.then_some((at_most, at_least)).unzip();
        (number, Odds { probability, at_most, at_least })
    })
}

/// Of an outcome that came, though it is further out than theory followed the explosions.
fn unfollowed(distribution: &Distribution, outcome: i64) -> Option<Odds> {
    let probability = Some(distribution.told(Chance::ZERO)).filter(|chance| !chance.is_zero())?;
    let (rest, is_high) = (Chance::ONE.below_one(), outcome > distribution.median);
    let (at_most, at_least) = if is_high { (rest, probability) } else { (probability, rest) };
    Some(Odds { probability, at_most: Some(at_most), at_least: Some(at_least) })
}

/// Of every outcome that can occur or that came.
pub(super) fn counts_and_chances(
    counts: &Counts,
    distribution: &Distribution,
) -> impl Iterator<Item = (u64, Chance)> {
    merged(counts.occurring(), distribution.by_total().occurring())
        .map(|(_, count, chance)| (count, chance.unwrap_or_default()))
}

/// Each number that came or that `possible` lists, with its count and what is listed for it.
fn merged<T>(
    mut seen: impl Iterator<Item = (i64, u64)>,
    mut possible: impl Iterator<Item = (i64, T)>,
) -> impl Iterator<Item = (i64, u64, Option<T>)> {
    let (mut next_seen, mut next_possible) = (seen.next(), possible.next());
    iter::from_fn(
        #[inline(always)]
        move || {
            let number = match (&next_seen, &next_possible) {
                (Some((one, _)), Some((other, _))) => *one.min(other),
                (Some((only, _)), None) | (None, Some((only, _))) => *only,
                (None, None) => return None,
            };
            let count = next_seen.take_if(|entry| entry.0 == number).inspect(|_| next_seen = seen.next());
            let listed =
                next_possible.take_if(|entry| entry.0 == number).inspect(|_| next_possible = possible.next());
            Some((number, count.map_or(0, |(_, count)| count), listed.map(|(_, listed)| listed)))
        },
    )
}

/// The root mean square of an outcome's share less its chance, over all outcomes of these trials of
/// one size: as measured, and as theory expects it.
pub(crate) fn share_errors(trials: &[&Counts], distribution: &Distribution) -> (f64, f64) {
    let size_of = |counts: &Counts| counts.values().iter().sum::<u64>().max(1) as f64;
    let size = trials.iter().map(|counts| size_of(counts)).sum::<f64>() / trials.len() as f64;
    let chances = distribution.by_total().occurring().map(|(_, chance)| chance.to_f64());
    let outcomes = chances.clone().count() as f64;
    let variance = chances.map(|chance| chance * (1.0 - chance)).sum::<f64>() / outcomes;
    let gaps = trials.iter().flat_map(|counts| {
        let size = size_of(counts);
        counts_and_chances(counts, distribution)
            .map(move |(count, chance)| count as f64 / size - chance.to_f64())
    });
    let squares: f64 = gaps.map(|gap| gap * gap).sum();
    ((squares / outcomes / trials.len() as f64).sqrt(), (variance / size).sqrt())
}
