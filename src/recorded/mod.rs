//! Reads a file of real rolls or spins, or of their counts, and says what it has read.

mod columns;
mod counts;
mod line;
mod list;
mod outcomes;
mod results;
mod summary;
mod table;
#[cfg(test)]
mod tests;
mod text;

use std::io::Read;

use crate::error::Message;
use crate::sheet::{self, SheetError};
pub(crate) use columns::Columns;
pub(crate) use outcomes::Outcomes;
pub(crate) use results::read_results;

use crate::totals::Counts;
use counts::CountsReader;
use summary::Summary;

/// Shows `each` the outcomes in order, in constant memory. There is at least one. Returns what to tell the user.
pub(crate) fn read_outcomes(
    input: impl Read,
    outcomes: &Outcomes,
    columns: &Columns,
    mut each: impl FnMut(i64),
) -> Result<Vec<Message>, SheetError> {
    let (head, text) = sheet::decode(input)?;
    let mut summary = Summary::new(outcomes);
    let mut take = |summary: &mut Summary, word: &str, line| {
        let outcome = outcomes.parse(word).map_err(|why| SheetError::quoting(line, word, why))?;
        summary.add(outcome, 1, line);
        each(outcome);
        Ok(())
    };
    match columns.any_named().then(|| columns.clone()).or_else(|| Columns::of_trace(&head)) {
        Some(columns) => {
            let table = table::read(&head, text, (outcomes, &columns), false, |row| {
                take(&mut summary, row.outcome, row.line)
            })?;
            table.refuse_counts(&summary)?;
            table.tell(&columns, &mut summary);
        }
        None => {
            let titles = list::read(&head, text, outcomes, |word, line| take(&mut summary, word, line))?;
            summary.notes.extend(titles.map(Message::from));
        }
    }
    summary.of_outcomes()
}

/// How often each outcome came, which is once at least in all, and what to tell the user.
pub(crate) fn read_counts(
    input: impl Read,
    outcomes: &Outcomes,
    columns: &Columns,
) -> Result<(Counts, Vec<Message>), SheetError> {
    let (head, text) = sheet::decode(input)?;
    let mut counts = CountsReader::new(outcomes);
    if let Some(columns) =
        columns.any_named().then(|| columns.clone()).or_else(|| Columns::of_counts_first(&head))
    {
        let table = table::read(&head, text, (outcomes, &columns), true, |row| {
            counts.add(row.outcome, row.count, row.line)
        })?;
        table.tell(&columns, &mut counts.summary);
    } else {
        counts.read(text)?;
    }
    counts.finish()
}
