//! The runs of a sweep, side by side. All of it is exact theory.

use std::collections::BTreeSet;
use std::iter;

use super::{Assessment, RunResults, Sweep};
use crate::amount::{Amount, decimals_of};
use crate::outcome::{OutcomeType, is_same_label};
use crate::phrases::Noun;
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
        let mut nouns = self.runs.iter().map(|run| run.frequencies().noun);
        nouns.next().filter(|&first| nouns.all(|noun| noun == first)).unwrap_or(Noun::TOTAL)
    }

    /// The most that any of its runs needs.
    pub fn extra_places(&self) -> u32 {
        self.runs.iter().map(|run| run.frequencies().extra_places()).max().unwrap_or(0)
    }

    /// Each ending that any of the runs has, with its chance in each; None where theory doesn't give it.
    pub fn endings(&self) -> Vec<(String, Vec<Option<Chance>>)> {
        self.by_name(|run| {
            run.endings().iter().map(|ending| (ending.name.to_owned(), ending.chance)).collect()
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
        let (mut rows, types) = (Vec::<(String, Vec<Option<Chance>>)>::new(), self.outcome_types());
        let never = Vec::from_iter(self.runs.iter().map(|run| run.has_theory().then_some(Chance::ZERO)));
        for (column, &run) in self.runs.iter().enumerate() {
            for (name, chance) in of_run(run) {
                let place = rows
                    .iter()
                    .position(|(known, _)| is_same_label(known, &name, types.iter().map(OutcomeType::labels)))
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
            let all = Some(run.frequencies()).filter(|all| all.outcome_type.is_ordered())?;
            Some((all.exact?, all.outcome_type.denominator()))
        };
        let all = Vec::from_iter(self.runs.iter().map(ordered));
        let ends = all.iter().flatten().map(|&(exact, unit)| {
            (Amount::ratio(*exact.listed.start(), unit), Amount::ratio(*exact.listed.end(), unit))
        });
        let listed = ends
            .reduce(|(low, high), (a, b)| (if a < low { a } else { low }, if b > high { b } else { high }));
        // Fractions of two runs may be as close as 1 over the product of their denominators.
        let denominators = BTreeSet::from_iter(all.iter().flatten().map(|&(_, denominator)| denominator));
        let closest: i128 = denominators.into_iter().rev().take(2).map(i128::from).product();
        let mut columns = Vec::from_iter(all.into_iter().map(|own| {
            let (exact, denominator) = own?;
            let amounts = exact
                .at_least_each_total()
                .map(move |(total, chance)| (Amount::ratio(total, denominator), chance));
            Some((amounts.peekable(), decimals_of(denominator).max(closest.ilog10() + 1), exact.beyond()[1]))
        }));
        iter::from_fn(move || {
            let next = columns
                .iter_mut()
                .flatten()
                .filter_map(|(column, decimals, _)| Some((column.peek()?.0, *decimals)));
            let (total, decimals) = next.reduce(|least, next| if next.0 < least.0 { next } else { least })?;
            let at_least = columns.iter_mut().map(|column| {
                let (column, _, beyond) = column.as_mut()?;
                let chance = column.peek().map_or(*beyond, |&(_, chance)| chance);
                column.next_if(|&(next, _)| next == total);
                Some(chance)
            });
            Some(ComparisonRow { total, decimals, at_least: at_least.collect() })
        })
        .filter(move |row| listed.is_some_and(|(lowest, highest)| (lowest..=highest).contains(&row.total)))
    }
}
