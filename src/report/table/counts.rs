//! Tables with a row for each outcome, or for each group of neighbours.

use crate::document::{Cell, Column, Table, number};
use crate::experiment::TrialResults;
use crate::outcome::OutcomeType;
use crate::phrases::grouped;
use crate::report::groups::groups;
use crate::report::words;
use crate::statistics::Frequencies;
use crate::statistics::alignment::Share;
use crate::theory::Chance;

/// The length of the tallest bar.
const BAR: f64 = 40.0;

fn rows(frequencies: &Frequencies) -> impl Iterator<Item = (String, Share)> {
    groups(&[*frequencies]).0.into_iter().map(|group| (group.label, group.shares[0].unwrap_or_default()))
}

/// How often each outcome came, beside how often it should.
pub(crate) fn of_counts(trial: TrialResults, frequencies: &Frequencies) -> Table {
    let (noun, size) = (frequencies.noun, frequencies.size.max(1) as f64);
    let caption = words::caption(&frequencies.title(&trial.run.name), trial, noun.several);
    let mut table = Table::new(caption, &[&frequencies.heading()], ["Count", "Expected", "Share", "Chance"]);
    for (label, Share { count, odds }) in rows(frequencies) {
        let chance = odds.map(|odds| odds.probability);
        let expected = chance.map(|chance| number::expected(chance * size)).unwrap_or_default();
        let share = number::percent(Chance::new(count as f64 / size));
        let chance = chance.map(number::percent).unwrap_or_default();
        table.rows.push([label, grouped(count), expected, share, chance].map(Cell::from).into());
    }
    table.drop_empty_columns();
    table
}

/// The exact chance of each outcome, of at least it and of at most it.
pub(crate) fn of_chances(frequencies: &Frequencies) -> Table {
    let mut table = Table::new(String::new(), &[&frequencies.heading()], ["Chance", "At least", "At most"]);
    for (label, Share { odds, .. }) in rows(frequencies) {
        let chances = odds.map_or([None; 3], |odds| [Some(odds.probability), odds.at_least, odds.at_most]);
        let chances = chances.map(|chance| chance.map(number::percent).unwrap_or_default());
        table.rows.push([label].into_iter().chain(chances).map(Cell::from).collect());
    }
    table.drop_empty_columns();
    table
}

/// The exact chances, where `given` kept no roll to count.
pub(crate) fn in_place_of_counts(trial: TrialResults) -> Option<Table> {
    let frequencies = trial.results.frequencies();
    let has_rows = frequencies.exact.is_some() && frequencies.outcome_type != OutcomeType::YesOrNo;
    let caption = format!("{}: the exact chances of a roll that is kept", trial.results.title());
    (trial.kept == 0 && has_rows).then(|| Table { caption, ..of_chances(&frequencies) })
}

/// Either table of `frequencies` for a terminal: with a bar at the end of each row, and no caption.
pub(crate) fn with_bars(mut table: Table, frequencies: &Frequencies) -> Table {
    let height = |(_, share): (_, Share)| match (frequencies.counts, share.odds) {
        (None, Some(odds)) => odds.probability.to_f64(),
        _ => share.count as f64,
    };
    let heights = Vec::from_iter(rows(frequencies).map(height));
    let tallest = heights.iter().copied().fold(0.0, f64::max);
    for (row, height) in table.rows.iter_mut().zip(heights) {
        row.push("#".repeat((BAR * height / tallest).round() as usize).into());
    }
    table.columns.push(Column::left(""));
    Table { caption: String::new(), ..table }
}
