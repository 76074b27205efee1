//! The runs of a sweep, side by side. All of it is exact theory.

use std::collections::BTreeSet;

use super::{Assessment, RunResults, Sweep};
use crate::amount::{Amount, decimals_of};
use crate::outcome::OutcomeType;
use crate::phrases::Noun;
use crate::statistics::alignment::{Aligned, Bin, aligned, by_label};
use crate::statistics::{Ending, shared_bins};
use crate::tally::Role;
use crate::theory::Chance;

#[derive(Debug, Clone)]
pub(crate) struct Comparison<'a> {
    pub sweep: &'a Sweep,
    pub runs: Vec<RunResults<'a>>,
}

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct ComparisonRow {
    pub total: Amount,
    /// Those that tell it from the other totals.
    pub decimals: u32,
    /// The chance of at least this total, for each run; None for a run without theory.
    pub at_least: Vec<Option<Chance>>,
}

impl<'a> Comparison<'a> {
    /// The same runs, as they show each of their results.
    pub fn each_result(&self) -> impl Iterator<Item = Self> {
        let own = |result| Self {
            sweep: self.sweep,
            runs: self.runs.iter().map(|&run| RunResults { result, ..run }).collect(),
        };
        (0..self.runs[0].results().len()).map(own)
    }

    /// The sweep's name, with that of the result if it has one.
    pub fn title(&self) -> String {
        self.runs[0].frequencies().title(&self.sweep.name)
    }

    /// Such as `mean total`, or `mean of hits`.
    pub fn mean_in_words(&self) -> String {
        match &self.runs[0].frequencies().name {
            name if name.is_empty() => format!("mean {}", self.noun().one),
            name => format!("mean of {name}"),
        }
    }

    /// Where games have no score and several endings, the question is the chance of the first.
    pub fn leading_ending(&self) -> Option<&'a str> {
        let first = self.runs[0];
        let mut endings = first.endings();
        endings.retain(|ending| ending.chance.is_some_and(|chance| chance.to_f64() > 1e-6));
        (first.series(Role::Result).is_none() && endings.len() > 1).then(|| endings[0].name)
    }

    pub fn outcome_types(&self) -> Vec<OutcomeType> {
        self.runs.iter().map(|run| run.frequencies().outcome_type.clone()).collect()
    }

    pub fn is_yes_or_no(&self) -> bool {
        self.runs.iter().all(|run| run.frequencies().outcome_type == OutcomeType::YesOrNo)
    }

    /// Without the sweep's own name, where only parameters set the run apart: `bonus=3`.
    pub fn short_name(&self, run: RunResults<'a>) -> &'a str {
        let name = &run.run().name;
        let setting =
            name.strip_prefix(&self.sweep.name).and_then(|rest| rest.strip_prefix(" (")?.strip_suffix(')'));
        setting.unwrap_or(name)
    }

    pub fn noun(&self) -> Noun {
        Noun::shared(self.runs.iter().map(|run| run.frequencies().noun))
    }

    /// The most that any of its runs needs.
    pub fn extra_places(&self) -> u32 {
        self.runs.iter().map(|run| run.frequencies().extra_places()).max().unwrap_or(0)
    }

    /// Each ending that any of the runs has, with its chance in each; None where theory doesn't give it.
    pub fn endings(&self) -> Vec<(String, Vec<Option<Chance>>)> {
        self.by_name(RunResults::endings)
    }

    /// The same for labels.
    pub fn labels(&self) -> Vec<(String, Vec<Option<Chance>>)> {
        self.by_name(|run| run.frequencies().labels())
    }

    pub fn assessment(&self) -> Assessment {
        Assessment::of_sweep(&self.runs)
    }

    fn by_name(&self, of_run: fn(RunResults<'a>) -> Vec<Ending<'a>>) -> Vec<(String, Vec<Option<Chance>>)> {
        let column = |&run| of_run(run).iter().map(|one| (one.name.to_owned(), one.chance)).collect();
        let lists =
            Vec::from_iter(self.runs.iter().map(|run| run.frequencies().series.outcome_type.labels()));
        let or_never =
            |(own, run): (Option<_>, &RunResults)| own.unwrap_or(run.has_theory().then_some(Chance::ZERO));
        let rows = by_label(self.runs.iter().map(column).collect(), &lists).into_iter();
        rows.map(|(name, chances)| (name, chances.into_iter().zip(&self.runs).map(or_never).collect()))
            .collect()
    }

    /// One for each total that any of the runs can give, in ascending order.
    pub fn rows(&self) -> impl Iterator<Item = ComparisonRow> + use<'a> {
        let has_totals = |run: &&RunResults| run.has_theory() && run.frequencies().outcome_type.is_ordered();
        let all = Vec::from_iter(self.runs.iter().filter(has_totals).map(|run| run.frequencies()));
        let units = Vec::from_iter(all.iter().map(|own| own.outcome_type.denominator()));
        // Fractions of two runs may be as close as 1 over the product of their denominators.
        let closest: i128 =
            BTreeSet::from_iter(&units).into_iter().rev().take(2).map(|&unit| i128::from(unit)).product();
        let is_shown = Vec::from_iter(self.runs.iter().map(|run| has_totals(&run)));
        let (bins, runs) = (shared_bins(&all), self.runs.clone());
        let of_reals = bins.into_iter().flat_map(|bins| bins.inner().map(move |bin| (bins, bin))).map(
            move |(bins, bin)| {
                let at_least = |run: &RunResults| {
                    Some(run.frequencies()).filter(|_| has_totals(&run))?.share_in(bins, bin).odds?.at_least
                };
                let decimals = -libm::log10(bins.width()).floor() as u32;
                ComparisonRow {
                    total: bins.cut(bin).into(),
                    decimals,
                    at_least: runs.iter().map(at_least).collect(),
                }
            },
        );
        let of_totals =
            aligned(if bins.is_some() { &[] } else { &all }, |own, total| Bin::Alone(own.amount(total))).map(
                move |Aligned { ends: [(run, total), _], shares, .. }| {
                    let mut chances = shares.into_iter().map(|share| share.odds?.at_least);
                    ComparisonRow {
                        total: Amount::ratio(total, units[run]),
                        decimals: decimals_of(units[run]).max(closest.ilog10() + 1),
                        at_least: is_shown
                            .iter()
                            .map(|&is_shown| is_shown.then(|| chances.next()?).flatten())
                            .collect(),
                    }
                },
            );
        of_reals.chain(of_totals)
    }
}
