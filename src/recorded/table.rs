//! Outcomes, and perhaps their counts, in the columns of a CSV file.

use std::collections::BTreeSet;
use std::io::BufRead;

use super::columns::{Columns, heads_counts, is_same, no_header};
use super::line::is_number;
use super::outcomes::Outcomes;
use super::summary::Summary;
use super::text::comment_start;
use crate::error::{Message, Remedy};
use crate::phrases::{counted, listed, shortened};
use crate::sheet::{self, MAX_TITLES, Sheet, SheetError};

pub(super) fn is_counts() -> Message {
    Remedy::AreCounts.of("seems to start a table of counts (single rolls or spins go alone, on one line)")
}

const IS_ABOVE: &str = "looks like a record, but stands above the header: move it, or put a # before it";

/// A sum of dice is impossible as one roll, but a sum of reals would pass for one more.
const SUMMARIES: [&str; 7] = ["total", "sum", "mean", "average", "median", "sd", "std"];

pub(super) struct Row<'a> {
    pub line: u64,
    /// Which of the columns of outcomes it is in.
    pub column: usize,
    pub outcome: &'a str,
    /// Where there is no column of counts, the outcome again.
    pub count: &'a str,
}

/// Shows `take` the rows below the header, which is the last row to name the columns above the first one taken.
pub(super) fn read(
    head: &str,
    text: Box<dyn BufRead + '_>,
    (outcomes, columns): (&Outcomes, &Columns),
    has_counts: bool,
    mut take: impl FnMut(Row) -> Result<(), SheetError>,
) -> Result<Body, SheetError> {
    let sheet = Sheet::of_text(head, text, columns.delimiter, |row| columns.are_in(row));
    let sheet = sheet.map_err(|error| match error {
        SheetError::NoHeader(likely) => SheetError::File(no_header(&likely, columns).into()),
        error => error,
    })?;
    let mut table =
        Body::below(sheet.header.line, &sheet.header.cells, columns, has_counts)?.expect("a header");
    let is_record = |title: &&sheet::Row| {
        let is_outcome = |cell: &str| outcomes.allows(cell);
        let has_one = table.read_places(columns).any(|place| is_outcome(title.cell(place)));
        !title.cell(0).starts_with('#') && (has_one || title.headings().iter().all(|cell| is_outcome(cell)))
    };
    if let Some(title) = sheet.titles.iter().find(is_record) {
        return Err(SheetError::quoting(title.line, &title.cells.join(","), IS_ABOVE));
    }
    let is_aligned = sheet.delimiter().is_none();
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
        if !cells[0].starts_with('#')
            && (is_aligned && cells.len() < table.headings.len()
                || table.has_shifted(&cells, columns, outcomes))
        {
            let (own, all) = (counted(cells.len(), "cell"), table.headings.len());
            return Err(SheetError::Line(line, format!("this row has {own}, and the header {all}").into()));
        }
        if outcomes.are_real() && SUMMARIES.iter().any(|word| is_same(word, cells[0].trim_end_matches(':'))) {
            return Err(SheetError::quoting(
                line,
                &cells.join(","),
                "sums up other rows, and is no record: remove it",
            ));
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
    /// The places of the columns that have empty cells.
    with_empty: BTreeSet<usize>,
    unwanted: u64,
    /// For each column, the most words that it has had in a whole row.
    most_words: Vec<usize>,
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
        // A row such as `#1,4` is no comment.
        if comment_start(cells[0].as_bytes()) == Some(0) && !is_number(cell(0)) {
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
        let others = (2 + columns.conditions.len()..self.places.len()).map(|which| [which; 2]);
        for (column, pair) in [[0, 1]].into_iter().chain(others).enumerate() {
            if let Some(which) = pair.into_iter().find(|&which| cell(which).is_empty()) {
                self.empty += 1;
                self.with_empty.insert(self.places[which]);
                continue;
            }
            let [outcome, count] = pair.map(cell);
            take(Row { line, column, outcome, count })?;
            self.taken += 1;
            self.has_other_numbers |= self.taken == 1
                && cells.iter().filter(|cell| is_number(cell)).count() > columns.outcomes.len().max(1);
        }
        Ok(())
    }

    /// Empty cells at the end of a row may be left off. But cells may also have run together, or the first be lacking.
    fn has_shifted(&mut self, cells: &[String], columns: &Columns, outcomes: &Outcomes) -> bool {
        let words = |cell: &String| {
            cell.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).count()
        };
        self.most_words.resize(self.headings.len(), 1);
        if cells.len() >= self.headings.len() {
            self.most_words.iter_mut().zip(cells).for_each(|(most, cell)| *most = words(cell).max(*most));
            return false;
        }
        let have_merged = cells.iter().zip(&self.most_words).any(|(cell, &most)| words(cell) > most);
        let lacks_all = self.read_places(columns).all(|place| place >= cells.len());
        self.places.iter().any(|&place| place >= cells.len()) && have_merged
            || lacks_all && cells.last().is_some_and(|cell| outcomes.allows(cell))
    }

    /// Of the outcomes and their counts.
    fn read_places(&self, columns: &Columns) -> impl Iterator<Item = usize> {
        self.places[..2].iter().chain(&self.places[2 + columns.conditions.len()..]).copied()
    }

    /// Tells which columns were read, and what was left out.
    pub fn tell(&self, columns: &Columns, summary: &mut Summary) {
        let named = |places: &BTreeSet<usize>| {
            listed(places.iter().map(|&place| format!("`{}`", shortened(&self.headings[place]))), "and")
        };
        summary.columns = Some(named(&self.read_places(columns).collect()));
        if self.empty > 0 {
            summary.notes.push(
                format!("{} left out, under {}", counted(self.empty, "empty cell"), named(&self.with_empty))
                    .into(),
            );
        }
        if self.unwanted > 0 {
            let (rows, others) = (counted(self.unwanted, "row"), self.others.join(", "));
            summary
                .notes
                .push(format!("{rows} left out by the conditions, such as those with {others}").into());
        }
    }

    /// A column that names the outcomes beside their counts is no record of rolls.
    pub fn refuse_counts(&self, summary: &Summary) -> Result<(), SheetError> {
        let first = Vec::from_iter(summary.first.iter().map(|&(outcome, _)| outcome));
        let start = &first[..first.len().min(summary.outcomes.count() as usize)];
        let all_differ = start.len() as u64 >= summary.outcomes.count().min(3)
            && BTreeSet::from_iter(start).len() == start.len();
        let has_counts = all_differ && self.headings.iter().any(|heading| heads_counts(heading));
        if self.has_other_numbers && (has_counts || summary.outcomes.are_listed_by(&first)) {
            return Err(SheetError::quoting(self.line, &self.headings.join(","), is_counts()));
        }
        Ok(())
    }
}
