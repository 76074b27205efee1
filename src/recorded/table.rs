//! Outcomes, and perhaps their counts, in the columns of a CSV file.

use std::collections::BTreeSet;
use std::io::BufRead;

use super::columns::{Columns, heads_counts, is_same, no_header};
use super::line::is_number;
use super::summary::Summary;
use super::text::comment_start;
use crate::phrases::{counted, shortened};
use crate::sheet::{self, MAX_TITLES, Sheet, SheetError};

pub(super) const IS_COUNTS: &str = "seems to start a table of counts: add --counts. If these are single \
     rolls or spins, list the outcomes alone, on one line";

pub(super) struct Row<'a> {
    pub line: u64,
    pub outcome: &'a str,
    /// Where there is no column of counts, the outcome again.
    pub count: &'a str,
}

/// Shows `take` the rows below the header, which is the last row to name the columns above the first one taken.
pub(super) fn read(
    head: &str,
    text: Box<dyn BufRead + '_>,
    columns: &Columns,
    has_counts: bool,
    mut take: impl FnMut(Row) -> Result<(), SheetError>,
) -> Result<Body, SheetError> {
    let sheet = Sheet::of_text(head, text, columns.delimiter, |row| columns.are_in(row));
    let sheet = sheet.map_err(|error| match error {
        SheetError::NoHeader(likely) => SheetError::File(no_header(&likely, columns)),
        error => error,
    })?;
    let mut table =
        Body::below(sheet.header.line, &sheet.header.cells, columns, has_counts)?.expect("a header");
    let is_aligned = sheet.is_aligned();
    // A title may name the column too, so a fault counts only once no later header can follow.
    let mut faults = Vec::new();
    for row in sheet {
        let sheet::Row { line, cells } = row?;
        if table.taken == 0
            && let Some(later) = Body::below(line, &cells, columns, has_counts)?
        {
            (table, faults) = (later, Vec::new());
            continue;
        }
        if is_aligned && cells.len() < table.headings.len() && !cells[0].starts_with('#') {
            return Err(SheetError::Line(line, "this row has fewer cells than the header".into()));
        }
        faults.extend(table.visit(line, &cells, columns, &mut take).err());
        if !faults.is_empty() && table.taken > 0 || faults.len() > MAX_TITLES {
            break;
        }
    }
    match faults.into_iter().next() {
        Some(fault) => Err(fault),
        None if table.taken + table.empty + table.unwanted == 0 => {
            Err(SheetError::Line(table.line, "this header has no rows below it".into()))
        }
        None => Ok(table),
    }
}

/// The rows below a header.
#[derive(Default)]
pub(super) struct Body {
    line: u64,
    headings: Vec<String>,
    places: Vec<usize>,
    taken: u64,
    has_other_numbers: bool,
    empty: u64,
    unwanted: u64,
    /// What the first few unwanted rows have in place of what was wanted.
    others: Vec<String>,
}

impl Body {
    fn below(
        line: u64,
        cells: &[String],
        columns: &Columns,
        has_counts: bool,
    ) -> Result<Option<Self>, SheetError> {
        let places = columns.places_in(cells, has_counts).transpose();
        let places = places.map_err(|why| SheetError::Line(line, why))?;
        Ok(places.map(|places| Self { line, headings: cells.to_vec(), places, ..Self::default() }))
    }

    fn visit(
        &mut self,
        line: u64,
        cells: &[String],
        columns: &Columns,
        take: &mut impl FnMut(Row) -> Result<(), SheetError>,
    ) -> Result<(), SheetError> {
        let cell = |which: usize| cells.get(self.places[which]).map_or("", String::as_str);
        let (outcome, count) = (cell(0), cell(1));
        // A row such as `#1,4` is no comment.
        if comment_start(cells[0].as_bytes()) == Some(0) && !is_number(outcome) {
            return Ok(());
        } else if cells.iter().skip(self.headings.len()).any(|cell| !cell.is_empty()) {
            return Err(SheetError::Line(line, "this row has more cells than the header".into()));
        }
        let is_wanted = |name: &str, found: &str| {
            columns.conditions.iter().any(|(own, value)| is_same(own, name) && is_same(value, found))
        };
        let mut conditions = columns.conditions.iter().zip((2..).map(cell));
        if let Some(((name, _), found)) = conditions.find(|((name, _), found)| !is_wanted(name, found)) {
            self.unwanted += 1;
            let other = format!("`{name}={}`", shortened(found));
            if self.others.len() < 3 && !self.others.contains(&other) {
                self.others.push(other);
            }
            return Ok(());
        }
        let others =
            (2 + columns.conditions.len()..self.places.len()).map(|which| (cell(which), cell(which)));
        for (outcome, count) in Vec::from_iter([(outcome, count)].into_iter().chain(others)) {
            if outcome.is_empty() || count.is_empty() {
                self.empty += 1;
                continue;
            }
            take(Row { line, outcome, count })?;
            self.taken += 1;
            self.has_other_numbers |= self.taken == 1
                && cells.iter().filter(|cell| is_number(cell)).count() > columns.outcomes.len().max(1);
        }
        Ok(())
    }

    /// On the rows that were left out.
    pub fn notes(&self) -> impl Iterator<Item = String> {
        let empty = (self.empty, format!("an empty `{}`", self.headings[self.places[1]]));
        let reasons =
            [empty, (self.unwanted, format!("--where, such as those with {}", self.others.join(", ")))];
        let reasons = reasons.into_iter().filter(|&(rows, _)| rows > 0);
        reasons.map(|(rows, why)| format!("{} left out for {why}", counted(rows, "row")))
    }

    /// A column that names the outcomes beside their counts is no record of rolls.
    pub fn refuse_counts(&self, summary: &Summary) -> Result<(), SheetError> {
        let first = Vec::from_iter(summary.first.iter().map(|&(outcome, _)| outcome));
        let start = &first[..first.len().min(summary.outcomes.count() as usize)];
        let all_differ = start.len() as u64 >= summary.outcomes.count().min(3)
            && BTreeSet::from_iter(start).len() == start.len();
        let has_counts = all_differ && self.headings.iter().any(|heading| heads_counts(heading));
        if self.has_other_numbers && (has_counts || summary.outcomes.are_listed_by(&first)) {
            return Err(SheetError::quoting(self.line, &self.headings.join(","), IS_COUNTS));
        }
        Ok(())
    }
}
