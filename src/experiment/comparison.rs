//! The runs of a sweep, side by side. All of it is exact theory.

use std::iter;

use super::{RunResults, Sweep};
use crate::outcome::OutcomeType;
use crate::phrases::Noun;
use crate::theory::Chance;

/// Each run's mean and spread are those of its [`RunResults::distribution`].
#[derive(Debug, Clone)]
pub(crate) struct Comparison<'a> {
    pub sweep: &'a Sweep,
    pub runs: Vec<RunResults<'a>>,
}

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct ComparisonRow {
    pub total: i64,
    /// The chance of at least this total, for each run; None for a run without theory.
    pub at_least: Vec<Option<Chance>>,
}

impl<'a> Comparison<'a> {
    pub fn is_yes_or_no(&self) -> bool {
        self.runs.iter().all(|run| run.run().experiment.outcome_type() == OutcomeType::YesOrNo)
    }

    /// Without the sweep's own name, where only parameters set the run apart: `bonus=3`.
    pub fn short_name(&self, run: RunResults<'a>) -> &'a str {
        let name = &run.run().name;
        let setting =
            name.strip_prefix(&self.sweep.name).and_then(|rest| rest.strip_prefix(" (")?.strip_suffix(')'));
        setting.unwrap_or(name)
    }

    pub fn noun(&self) -> Noun {
        let mut nouns = self.runs.iter().map(|run| run.run().experiment.noun());
        nouns.next().filter(|&first| nouns.all(|noun| noun == first)).unwrap_or(Noun::TOTAL)
    }

    /// Each ending that any of the runs has, with its chance in each; None where theory doesn't give it.
    pub fn endings(&self) -> Vec<(&'a str, Vec<Option<Chance>>)> {
        let mut rows: Vec<(&str, Vec<Option<Chance>>)> = Vec::new();
        let never = Vec::from_iter(self.runs.iter().map(|run| run.has_theory().then_some(Chance::ZERO)));
        for (column, run) in self.runs.iter().enumerate() {
            for ending in run.endings(None) {
                let place = rows.iter().position(|&(name, _)| name == ending.name).unwrap_or(rows.len());
                if place == rows.len() {
                    rows.push((ending.name, never.clone()));
                }
                rows[place].1[column] = ending.chance;
            }
        }
        rows
    }

    /// One for each total that any of the runs can give, in ascending order.
    pub fn rows(&self) -> impl Iterator<Item = ComparisonRow> + use<'a> {
        let mut columns: Vec<_> = (self.runs.iter())
            .map(|run| run.distribution().map(|distribution| distribution.at_least_each_total().peekable()))
            .collect();
        let listed = self.runs.iter().filter_map(|run| Some(run.distribution()?.listed.clone()));
        let listed = listed.reduce(|a, b| *a.start().min(b.start())..=*a.end().max(b.end()));
        iter::from_fn(move || {
            let total = columns.iter_mut().flatten().filter_map(|column| Some(column.peek()?.0)).min()?;
            let at_least = columns.iter_mut().map(|column| {
                let column = column.as_mut()?;
                let chance = column.peek().map_or(Chance::ZERO, |&(_, chance)| chance);
                column.next_if(|&(next, _)| next == total);
                Some(chance)
            });
            Some(ComparisonRow { total, at_least: at_least.collect() })
        })
        .filter(move |row| listed.as_ref().is_some_and(|listed| listed.contains(&row.total)))
    }
}
