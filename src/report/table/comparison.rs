//! The table that compares the runs of a sweep.

use crate::amount::Amount;
use crate::document::{Cell, Table, number};
use crate::experiment::{Comparison, ComparisonRow};
use crate::phrases::{grouped, listed};
use crate::statistics::Ending;
use crate::tally::Series;
use crate::theory::Chance;

/// With more totals than this, the table picks some.
const MOST_TOTALS: usize = 120;
/// The same where a curve has given the answer.
const BESIDE_CURVE: usize = 12;
/// The totals that it picks from are neither this unlikely to be reached, nor to be missed.
const NEGLIGIBLE: f64 = 1e-4;

/// A column for each run: its mean, its spread, and the chance of at least each total.
pub(crate) fn of_comparison(comparison: &Comparison) -> Table {
    let caption = format!("{}: exact theory side by side", comparison.title());
    let heading = Series::shared_heading(comparison.runs.iter().map(|run| run.frequencies().series));
    let mut table =
        Table::new(caption, &[&heading], comparison.runs.iter().map(|run| comparison.short_name(*run)));

    if comparison.is_yes_or_no() {
        let chances: Vec<_> =
            comparison.runs.iter().map(|run| Some(run.distribution()?.by_total().get(1))).collect();
        let one_in = |chance: &Option<Chance>| chance.map_or("no theory".to_owned(), number::one_in).into();
        let row = ["That is".into()].into_iter().chain(chances.iter().map(one_in)).collect();
        add_chances(&mut table, "Chance of yes".to_owned(), chances);
        table.rows.push(row);
        table.columns[0].heading.clear();
        return table;
    }

    let figures = Vec::from_iter(comparison.runs.iter().map(|run| run.frequencies().mean_and_spread()));
    let (labels, places) = (comparison.labels(), 2 + comparison.extra_places());
    // Cells have equally many places, unless those would hide a mean.
    let mean = |(mean, _): (Amount, f64)| match number::mean(mean, places) {
        longer if longer != mean.trimmed(places) => longer,
        _ => mean.fixed(places),
    };
    let spread = |(_, spread): (Amount, f64)| number::fixed(spread, places);
    let figures = Vec::from_iter(figures.into_iter().map(|own| own.map(|own| [mean(own), spread(own)])));
    for (place, label) in ["Mean", "Standard deviation"].into_iter().enumerate().filter(|_| labels.is_empty())
    {
        let cells =
            figures.iter().map(|own| own.as_ref().map_or("no theory".to_owned(), |own| own[place].clone()));
        table.rows.push([label.to_owned()].into_iter().chain(cells).map(Cell::from).collect());
    }
    labels.into_iter().for_each(|(name, chances)| add_chances(&mut table, name, chances));

    let mut endings = comparison.endings();
    endings.retain(|(_, chances)| chances.iter().flatten().copied().any(Ending::is_likely_enough));
    // An only ending tells nothing.
    if endings.len() > 1 && comparison.runs[0].result == 0 {
        endings
            .into_iter()
            .for_each(|(name, chances)| add_chances(&mut table, format!("Ends as {name}"), chances));
    }

    let totals = comparison.rows().count();
    let (most, picked) = if comparison.curve().is_some() || comparison.leading_ending().is_some() {
        (BESIDE_CURVE, BESIDE_CURVE)
    } else {
        (MOST_TOTALS, MOST_TOTALS / 2)
    };
    let rows = if totals <= most { comparison.rows().collect() } else { pick(comparison, picked) };
    if rows.len() < totals {
        let (shown, totals, noun) = (rows.len(), grouped(totals), comparison.noun().several);
        table.notes.push(format!("This table shows {shown} of the {totals} {noun}; the CSV has them all."));
    }
    for row in rows {
        add_chances(&mut table, format!("At least {}", row.total.trimmed(row.decimals)), row.at_least);
    }

    let without: Vec<String> =
        comparison.runs.iter().filter(|run| !run.has_theory()).map(|run| run.run().name.clone()).collect();
    if !without.is_empty() {
        table.notes.push(format!("There is no exact theory for {}.", listed(&without, "and")));
    }
    table
}

fn add_chances(table: &mut Table, label: String, chances: Vec<Option<Chance>>) {
    let chances = chances.into_iter().map(|chance| chance.map(number::percent).unwrap_or_default());
    table.rows.push([label].into_iter().chain(chances).map(Cell::from).collect());
}

/// Evenly spaced totals from where the runs' chances change.
fn pick(comparison: &Comparison, most: usize) -> Vec<ComparisonRow> {
    let is_open = |chance: &Chance| (NEGLIGIBLE..1.0 - NEGLIGIBLE).contains(&chance.to_f64());
    let telling = || comparison.rows().filter(|row| row.at_least.iter().flatten().any(is_open));
    telling().step_by(telling().count().div_ceil(most).max(1)).collect()
}
