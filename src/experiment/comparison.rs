//! The runs of a sweep, side by side. All of it is exact theory.

use std::iter;

use super::{Assessment, RunResults, Sweep};
use crate::outcome::OutcomeType;
use crate::phrases::Noun;
use crate::theory::Chance;

#[derive(Debug, Clone)]
pub(crate) struct Comparison<'a> {
    pub sweep: &'a Sweep,
    pub runs: Vec<RunResults<'a>>,
}

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct ComparisonRow {
    /// The amount, and that as people read it.
    pub total: f64,
    pub shown: String,
    /// The chance of at least this total, for each run; None for a run without theory.
    pub at_least: Vec<Option<Chance>>,
}

impl<'a> Comparison<'a> {
    /// Where games have no score and several endings, the question is the chance of the first.
    pub fn leading_ending(&self) -> Option<&'a str> {
        let first = self.runs[0];
        let mut endings = first.endings(None);
        endings.retain(|ending| ending.chance.is_some_and(|chance| chance.to_f64() > 1e-6));
        (first.run().experiment.noun() == Noun::TURNS && endings.len() > 1).then(|| endings[0].name)
    }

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

    /// The most that any of its runs needs.
    pub fn extra_places(&self) -> u32 {
        self.runs.iter().map(|run| run.frequencies().extra_places()).max().unwrap_or(0)
    }

    /// Each ending that any of the runs has, with its chance in each; None where theory doesn't give it.
    pub fn endings(&self) -> Vec<(String, Vec<Option<Chance>>)> {
        self.by_name(|run| {
            run.endings(None).iter().map(|ending| (ending.name.to_owned(), ending.chance)).collect()
        })
    }

    /// The same for labels.
    pub fn labels(&self) -> Vec<(String, Vec<Option<Chance>>)> {
        self.by_name(|run| {
            run.frequencies().labels().iter().map(|label| (label.name.to_owned(), label.chance)).collect()
        })
    }

    pub fn assessment(&self) -> Assessment {
        Assessment::of_sweep(&self.runs)
    }

    fn by_name(
        &self,
        of_run: impl Fn(RunResults) -> Vec<(String, Option<Chance>)>,
    ) -> Vec<(String, Vec<Option<Chance>>)> {
        let mut rows: Vec<(String, Vec<Option<Chance>>)> = Vec::new();
        let never = Vec::from_iter(self.runs.iter().map(|run| run.has_theory().then_some(Chance::ZERO)));
        for (column, &run) in self.runs.iter().enumerate() {
            for (name, chance) in of_run(run) {
                let place = rows
                    .iter()
                    .position(|(known, _)| known.eq_ignore_ascii_case(&name))
                    .unwrap_or(rows.len());
                if place == rows.len() {
                    rows.push((name, never.clone()));
                }
                rows[place].1[column] = chance;
            }
        }
        rows
    }

    /// One for each total that any of the runs can give, in ascending order.
    pub fn rows(&self) -> impl Iterator<Item = ComparisonRow> + use<'a> {
        let ordered = |run: &RunResults<'a>| {
            Some(run.frequencies())
                .filter(|all| all.outcome_type.is_ordered())
                .and_then(|all| Some((all.exact?, all.outcome_type)))
        };
        let amount = |total: i64, of: &OutcomeType| of.amount(total as f64);
        let ends = self
            .runs
            .iter()
            .filter_map(ordered)
            .map(|(exact, of)| (amount(*exact.listed.start(), &of), amount(*exact.listed.end(), &of)));
        let (lowest, highest) =
            ends.fold((f64::INFINITY, f64::NEG_INFINITY), |(low, high), (a, b)| (low.min(a), high.max(b)));
        let mut columns = Vec::from_iter(
            self.runs
                .iter()
                .map(|run| ordered(run).map(|(exact, of)| (exact.at_least_each_total().peekable(), of))),
        );
        iter::from_fn(move || {
            let next = columns
                .iter_mut()
                .flatten()
                .filter_map(|(column, of)| Some((amount(column.peek()?.0, of), column.peek()?.0, &*of)));
            let (total, number, of) = next.min_by(|a, b| a.0.total_cmp(&b.0))?;
            let shown = if of.is_amount() { of } else { &OutcomeType::Whole }.show(number);
            let at_least = columns.iter_mut().map(|column| {
                let (column, of) = column.as_mut()?;
                let chance = column.peek().map_or(Chance::ZERO, |&(_, chance)| chance);
                column.next_if(|&(next, _)| amount(next, of) == total);
                Some(chance)
            });
            Some(ComparisonRow { total, shown, at_least: at_least.collect() })
        })
        .filter(move |row| (lowest..=highest).contains(&row.total))
    }
}
