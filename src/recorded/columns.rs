//! Outcomes in one column of a CSV file.

use std::io::BufRead;

use csv_core::{ReadRecordResult, ReaderBuilder};

use super::counter::Counter;
use super::{Column, Numbered, RecordError};
use crate::phrases::{grouped, shortened};

/// The most bytes in a row, and so the most cells.
const MAX_ROW: usize = 256 * 1024;
/// The most rows of titles above the header.
const MAX_TITLES: usize = 100;

/// Counts every outcome below the header, and says if some rows had none.
pub(super) fn read(
    bytes: Numbered<impl BufRead>,
    head: &[u8],
    column: &Column,
    counter: &mut Counter,
) -> Result<Option<String>, RecordError> {
    let mut rows = Rows::new(bytes, column.delimiter);
    let (place, width) = find_header(&mut rows, column, header_line(head, column, counter))?;
    let mut without_outcome = 0_u64;
    while let Some(row) = rows.next()? {
        if row.cells().skip(width).any(|cell| !cell.is_empty()) {
            return Err(RecordError::Line(row.line, "this row has more cells than the header".into()));
        }
        match row.cells().nth(place).filter(|cell| !cell.is_empty()) {
            Some(outcome) => counter.count(outcome, row.line)?,
            None => without_outcome += u64::from(row.cells().any(|cell| !cell.is_empty())),
        }
    }
    let note = || format!("rows left out for an empty `{}`: {}", column.name, grouped(without_outcome));
    Ok((without_outcome > 0).then(note))
}

/// The line of the last row that names the column above its first outcome, as a title may name it
/// too. It is 0 where `head` has none. Faults are left for the reading proper.
fn header_line(head: &[u8], column: &Column, counter: &Counter) -> u64 {
    let mut rows = Rows::new(Numbered::new(head), column.delimiter);
    let (mut line, mut place) = (0, None);
    while let Ok(Some(row)) = rows.next() {
        if let Some(named) = row.places_of(column).next() {
            (line, place) = (row.line, Some(named));
        } else if place.and_then(|place| row.cells().nth(place)).is_some_and(|cell| counter.allows(cell)) {
            break;
        }
    }
    line
}

/// The column's place in the first row from `line` on that names it, and how many cells that row has.
fn find_header(
    rows: &mut Rows<impl BufRead>,
    column: &Column,
    line: u64,
) -> Result<(usize, usize), RecordError> {
    let mut seen: Vec<Vec<String>> = Vec::new();
    while let Some(row) = rows.next()?.filter(|_| seen.len() <= MAX_TITLES) {
        let mut places = row.places_of(column).filter(|_| row.line >= line);
        match (places.next(), places.next()) {
            (Some(place), None) => return Ok((place, row.cells().count())),
            (Some(_), Some(_)) => {
                return Err(RecordError::Line(row.line, format!("two columns are named `{}`", column.name)));
            }
            _ => seen.push(row.cells().filter(|cell| !cell.is_empty()).take(12).map(shortened).collect()),
        }
    }
    Err(RecordError::File(format!("no column is named `{}`{}", column.name, advice(&seen, column.delimiter))))
}

/// What to try where none of these rows names the column.
fn advice(rows: &[Vec<String>], delimiter: u8) -> String {
    // Titles are narrower than the header.
    let Some(header) = rows.iter().rev().max_by_key(|row| row.len()) else { return String::new() };
    let is_in_a_cell = |&(other, _): &(u8, &str)| {
        other != delimiter && rows.iter().flatten().any(|cell| cell.contains(char::from(other)))
    };
    let other = [(b';', "';'"), (b'\t', "tab"), (b',', "','")].into_iter().find(is_in_a_cell);
    let retry = other.map(|(_, flag)| format!("; try --delimiter {flag}")).unwrap_or_default();
    format!(": the header seems to have `{}`{retry}", header.join("`, `"))
}

/// Unlike `csv::Reader`, it never holds more than [`MAX_ROW`], and counts blank lines too.
struct Rows<R> {
    bytes: Numbered<R>,
    parser: csv_core::Reader,
    text: Vec<u8>,
    ends: Vec<usize>,
}

struct Row<'a> {
    /// The line that it starts on.
    line: u64,
    text: &'a [u8],
    ends: &'a [usize],
}

impl<R: BufRead> Rows<R> {
    fn new(bytes: Numbered<R>, delimiter: u8) -> Self {
        let parser = ReaderBuilder::new().delimiter(delimiter).build();
        Self { bytes, parser, text: vec![0; MAX_ROW], ends: vec![0; MAX_ROW] }
    }

    fn next(&mut self) -> Result<Option<Row<'_>>, RecordError> {
        let (mut length, mut cells, mut first_line) = (0, 0, None);
        while let Some((byte, line)) = self.bytes.next()? {
            if byte == b'\n' && first_line.is_none() {
                continue;
            }
            let line = *first_line.get_or_insert(line);
            let (result, _, written, ended) =
                self.parser.read_record(&[byte], &mut self.text[length..], &mut self.ends[cells..]);
            (length, cells) = (length + written, cells + ended);
            match result {
                ReadRecordResult::InputEmpty => {}
                ReadRecordResult::Record => {
                    return Ok(Some(Row { line, text: &self.text, ends: &self.ends[..cells] }));
                }
                _ => return Err(RecordError::Line(line, "the limit for a row is 256 KiB".into())),
            }
        }
        first_line.map_or(Ok(None), |line| Err(RecordError::Line(line, "a quote is never closed".into())))
    }
}

impl Row<'_> {
    fn places_of(&self, column: &Column) -> impl Iterator<Item = usize> {
        let wanted = column.name.trim().to_lowercase();
        self.cells()
            .enumerate()
            .filter(move |(_, cell)| cell.to_lowercase() == wanted)
            .map(|(place, _)| place)
    }

    fn cells(&self) -> impl Iterator<Item = &str> {
        let starts = [0].iter().chain(self.ends);
        // The text has been decoded, and an ASCII delimiter splits no character.
        starts
            .zip(self.ends)
            .map(|(&start, &end)| str::from_utf8(&self.text[start..end]).unwrap_or("?").trim())
    }
}
