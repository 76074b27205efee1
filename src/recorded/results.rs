//! Records of several results, each in a column of its own.

use std::io::Read;

use super::columns::{heads_counts, is_same};
use super::outcomes::whole;
use super::summary::Summary;
use super::{Columns, Outcomes, table};
use crate::combinations::{Combination, Counted, ResultCounter};
use crate::error::Message;
use crate::keys::MAX_SIZE;
use crate::phrases::listed;
use crate::sheet::{self, SheetError};

const SHOWN: usize = 4;
const INCOMPLETE: &str = "this row has only some of the results: fill it in, or take it out";

/// Each of the `results` comes with its name. With `are_counts`, each row says how often it came.
pub(crate) fn read_results(
    input: impl Read,
    results: &[(&str, Outcomes)],
    (columns, are_counts): (&Columns, bool),
    is_possible: impl Fn(&[i64]) -> bool,
) -> Result<(Counted, Vec<Message>), SheetError> {
    let (head, text) = sheet::decode(input)?;
    let header = sheet::likely_header(&head, columns.delimiter);
    let outcomes =
        headings(&Vec::from_iter(results.iter().map(|(name, _)| *name)), &columns.outcomes, &header)?;
    let of_counts =
        header.iter().find(|own| heads_counts(own) && !outcomes.iter().any(|name| is_same(own, name)));
    let count = columns.count.clone().or(of_counts.filter(|_| are_counts).cloned());
    let columns = Columns { outcomes, count, ..columns.clone() };

    let (mut counter, mut summary, mut first) = (
        ResultCounter::new(&Vec::from_iter(results.iter().map(|(_, own)| own.are_real()))),
        Summary::new(&results[0].1),
        Vec::new(),
    );
    let (mut totals, mut line, mut count) = (Combination::new(), 0, 1);
    let body = table::read(&head, text, (&results[0].1, &columns), are_counts, |row| {
        if row.column != totals.len() || row.column > 0 && row.line != line {
            return Err(SheetError::Line(if totals.is_empty() { row.line } else { line }, INCOMPLETE.into()));
        }
        line = row.line;
        if are_counts && row.column == 0 {
            let read = whole(row.count).and_then(|count| u64::try_from(count).ok());
            count = read
                .filter(|count| *count <= MAX_SIZE - summary.plays)
                .ok_or_else(|| SheetError::quoting(line, row.count, "is no count, or is too large"))?;
        }
        totals.push(
            results[row.column]
                .1
                .parse(row.outcome)
                .map_err(|why| SheetError::quoting(line, row.outcome, why))?,
        );
        if totals.len() == results.len() {
            let shown = || {
                format!(
                    "({})",
                    Vec::from_iter(results.iter().zip(&totals).map(|((_, own), &total)| own.label(total)))
                        .join(", ")
                )
            };
            if count > 0 && !is_possible(&totals) {
                return Err(SheetError::quoting(
                    line,
                    &shown(),
                    "is impossible: these results never come together",
                ));
            }
            first.extend((first.len() <= SHOWN).then(shown));
            summary.add(totals[0], count, line);
            counter.add(&std::mem::take(&mut totals), count);
        }
        Ok(())
    })?;
    if !totals.is_empty() {
        return Err(SheetError::Line(line, INCOMPLETE.into()));
    }
    let counted = counter.finish();
    let all_differ = counted.joint.as_ref().is_some_and(|joint| joint.len() as u64 == summary.plays);
    if !are_counts && of_counts.is_some() && all_differ {
        return Err(SheetError::quoting(1, &header.join(","), table::is_counts()));
    }
    body.tell(&columns, &mut summary);
    Ok((counted, summary.told(&first, SHOWN)?))
}

/// For each of the `names`, the heading of its column. Those that were `given` are in the order of the
/// results, unless they are their names.
fn headings(names: &[&str], given: &[String], header: &[String]) -> Result<Vec<String>, SheetError> {
    // As croupier's own tables have them.
    let find = |name: &str, among: &[String]| {
        let spellings = [format!("score.{name}"), format!("result.{name}"), name.to_owned()];
        spellings.into_iter().find(|own| among.iter().any(|heading| is_same(heading, own)))
    };
    if given.is_empty() {
        Ok(names.iter().map(|&name| find(name, header).unwrap_or(name.to_owned())).collect())
    } else if given.len() == names.len() {
        Ok(names.iter().map(|name| find(name, given)).collect::<Option<_>>().unwrap_or(given.to_vec()))
    } else {
        let names = listed(names.iter().map(|name| format!("`{name}`")), "and");
        Err(SheetError::File(
            format!("name one column for each of the results {names}, in that order").into(),
        ))
    }
}
