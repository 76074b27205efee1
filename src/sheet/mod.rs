//! Reads tables as people save them: records, rosters, and the CSV files of a hand-in.

mod edit;
mod error;
mod rows;
#[cfg(test)]
mod tests;
mod text;

use std::io::{BufRead, Read};

pub(crate) use edit::with_cells;
pub(crate) use error::SheetError;
pub(crate) use rows::Row;
pub(crate) use text::decode;

use rows::{Rows, Separator};

/// What spreadsheets put between cells.
pub(crate) const DELIMITERS: [u8; 3] = [b',', b';', b'\t'];
/// The most rows of titles above the header.
pub(crate) const MAX_TITLES: usize = 100;

/// A header, and an iterator over the rows below it that aren't blank.
pub(crate) struct Sheet<'a> {
    pub titles: Vec<Row>,
    pub header: Row,
    rows: Rows<Box<dyn BufRead + 'a>>,
}

impl<'a> Sheet<'a> {
    /// Rows above the first that `is_header` are titles. Without a `delimiter`, cells are separated by
    /// whichever of the [`DELIMITERS`] gives the widest header, or else by spaces.
    pub fn open(
        input: impl Read + 'a,
        delimiter: Option<u8>,
        is_header: impl Fn(&Row) -> bool,
    ) -> Result<Self, SheetError> {
        let (head, text) = decode(input)?;
        Self::of_text(&head, text, delimiter, is_header)
    }

    /// The same, of what [`decode`] gives.
    pub fn of_text(
        head: &str,
        text: Box<dyn BufRead + 'a>,
        delimiter: Option<u8>,
        is_header: impl Fn(&Row) -> bool,
    ) -> Result<Self, SheetError> {
        let marks = DELIMITERS.map(|usual| Separator::Mark(delimiter.unwrap_or(usual).into()));
        let widest_header = |&mark: &Separator| {
            Some((top_rows(head, mark).iter().filter(|row| is_header(row)).map(Row::width).max()?, mark))
        };
        // Two spaces let a cell hold several words, but only where every row keeps to that.
        let is_aligned = |&spaces: &Separator| {
            let table = Vec::from_iter(top_rows(head, spaces).into_iter().skip_while(|row| !is_header(row)));
            let is_grid = table.iter().all(|row| row.width() == table[0].width());
            delimiter.is_none() && table.len() > 1 && (is_grid || spaces == Separator::Spaces(1))
        };
        let separator = (marks.iter().rev().filter_map(widest_header).max_by_key(|&(width, _)| width))
            .map(|(_, mark)| mark)
            .or_else(|| [2, 1].map(Separator::Spaces).into_iter().find(is_aligned));
        let (mut rows, mut titles) = (Rows::new(text, separator.unwrap_or(marks[0])), Vec::new());
        for row in rows.by_ref().take(MAX_TITLES + 1) {
            let header = row?;
            if is_header(&header) {
                return Ok(Self { titles, header, rows });
            }
            titles.push(header);
        }
        Err(SheetError::NoHeader(likely_header(head, delimiter)))
    }

    /// None where only spaces separate the cells, so that an empty one would shift those after it.
    pub fn delimiter(&self) -> Option<u8> {
        if let Separator::Mark(mark) = self.rows.separator { mark.try_into().ok() } else { None }
    }
}

impl Iterator for Sheet<'_> {
    type Item = Result<Row, SheetError>;

    fn next(&mut self) -> Option<Self::Item> {
        self.rows.next()
    }
}

/// The cells of one line.
pub(crate) fn split(line: &str, delimiter: u8) -> Row {
    top_rows(line, Separator::Mark(delimiter.into())).pop().unwrap_or_default()
}

/// The headings of the row that stands above numbers, or else of that with the most words in it.
pub(crate) fn likely_header(head: &str, delimiter: Option<u8>) -> Vec<String> {
    let marks = DELIMITERS.map(|usual| Separator::Mark(delimiter.unwrap_or(usual).into()));
    let mut tables = Vec::from(marks.map(|mark| top_rows(head, mark)));
    if tables.iter().filter_map(|rows| rows.last()).all(|last| last.cells.len() == 1) {
        for mut rows in [2, 1].map(|least| top_rows(head, Separator::Spaces(least))) {
            let width = rows.last().map_or(0, Row::width);
            rows.retain(|row| row.width() == width);
            tables.push(rows);
        }
    }
    let has_number = |row: &Row| row.cells.iter().any(|cell| cell.parse::<i64>().is_ok());
    let likeness = |rows: &&[Row]| {
        let (row, next) = (&rows[0], rows.get(1));
        let heads_numbers =
            next.is_some_and(|next| has_number(next) && (2..=row.cells.len()).contains(&next.cells.len()));
        let words = row.cells.iter().filter(|cell| cell.contains(char::is_alphabetic)).count();
        (heads_numbers && row.width() > 1 && !has_number(row), words, row.width())
    };
    let starts = tables.iter().flat_map(|rows| (0..rows.len()).map(|place| &rows[place..]));
    starts.rev().max_by_key(likeness).map(|rows| rows[0].headings()).unwrap_or_default()
}

/// The headings in this `line`.
#[cfg(feature = "screen")]
pub(crate) fn header_at(head: &str, line: u64, delimiter: Option<u8>) -> Vec<String> {
    let at = |separator| top_rows(head, separator).into_iter().find(|row| row.line == line);
    let marks =
        DELIMITERS.into_iter().filter_map(|usual| at(Separator::Mark(delimiter.unwrap_or(usual).into())));
    let mut rows = marks
        .max_by_key(Row::width)
        .into_iter()
        .chain([2, 1].into_iter().filter_map(|least| at(Separator::Spaces(least))));
    rows.find(|row| row.width() > 1 || delimiter.is_some()).map(|row| row.headings()).unwrap_or_default()
}

fn top_rows(head: &str, separator: Separator) -> Vec<Row> {
    Rows::new(head.as_bytes(), separator).map_while(Result::ok).take(MAX_TITLES + 1).collect()
}
