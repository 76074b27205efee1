//! Outcomes with white space or commas between them, under a title or none.

use std::io::BufRead;

use super::counter::Counter;
use super::{Column, Numbered, RecordError};
use crate::phrases::shortened;

/// Quotes are among them because spreadsheets put those around cells.
const SEPARATORS: &[u8] = b" \t\n\x0c,;\"";
/// No outcome is longer, so no more of a word is held.
const MAX_WORD: usize = 256;
const DELIMITERS: [u8; 3] = [b',', b';', b'\t'];

/// What a file turns out to be.
pub(super) enum Start {
    /// The outcomes come after this many lines.
    List {
        titles: u64,
    },
    Table(Column),
}

impl Start {
    /// Tells titles from outcomes, and refuses a table: its other columns would be counted too.
    pub fn of(head: &str) -> Result<Self, RecordError> {
        let head = head.replace("\r\n", "\n");
        let lines: Vec<(&str, u64)> =
            head.split(['\n', '\r']).zip(1..).filter(|(line, _)| words(line).next().is_some()).collect();
        let (titles, rows) = lines.split_at(lines.iter().take_while(|(line, _)| is_title(line)).count());
        if let Some(delimiter) = titles.iter().find_map(|(line, _)| trace_delimiter(line)) {
            return Ok(Self::Table(Column { name: "outcome".into(), delimiter }));
        }
        match (titles.last(), rows.first()) {
            (Some(&(header, line)), Some((row, _))) if heads_columns(header, row) => {
                let advice = "name the column of outcomes with --column";
                Err(RecordError::Line(line, format!("`{}` heads a table: {advice}", shortened(header))))
            }
            (_, Some(&(_, line))) if are_numbered(rows) => {
                let advice = "remove the numbers, or give the file a header and name a --column";
                Err(RecordError::Line(line, format!("these lines are numbered 1, 2, 3 and so on: {advice}")))
            }
            (title, _) => Ok(Self::List { titles: title.map_or(0, |&(_, line)| line) }),
        }
    }
}

/// Whether the first rows start with their own numbers, which real dice would hardly ever do.
fn are_numbered(rows: &[(&str, u64)]) -> bool {
    const ENOUGH: usize = 8;
    let starts_with = |(&(row, _), number): (&(&str, u64), usize)| {
        let mut words = words(row);
        words.next().is_some_and(|first| first.trim_end_matches('.').parse() == Ok(number))
            && words.next().is_some()
    };
    rows.len() >= ENOUGH && rows.iter().zip(1..=ENOUGH).all(starts_with)
}

fn words(line: &str) -> impl Iterator<Item = &str> {
    let separates =
        |c: char| c.is_whitespace() || u8::try_from(c).is_ok_and(|byte| SEPARATORS.contains(&byte));
    line.split(separates).filter(|word| !word.is_empty())
}

/// A line that is at least half words. One that is mostly numbers holds outcomes, and a slip.
fn is_title(line: &str) -> bool {
    let line = line.to_ascii_lowercase().replace("double zero", "00").replace('−', "-");
    let is_number = |word: &&str| word.trim_start_matches('\'').parse::<f64>().is_ok();
    2 * words(&line).filter(is_number).count() <= words(&line).count()
}

fn cells(line: &str, delimiter: u8) -> impl Iterator<Item = &str> {
    line.split(char::from(delimiter)).map(|cell| cell.trim().trim_matches('"'))
}

fn trace_delimiter(line: &str) -> Option<u8> {
    let has = |delimiter, name: &str| cells(line, delimiter).any(|cell| cell.eq_ignore_ascii_case(name));
    DELIMITERS.into_iter().find(|&delimiter| has(delimiter, "position") && has(delimiter, "outcome"))
}

/// Whether `title` has a cell above each of several in `row`. A title's cell, if any, is the first.
fn heads_columns(title: &str, row: &str) -> bool {
    DELIMITERS.into_iter().any(|delimiter| {
        let names_more = cells(title, delimiter).skip(1).any(|cell| !cell.is_empty());
        names_more && cells(title, delimiter).count() == cells(row, delimiter).count()
    })
}

/// Counts every outcome below the titles, and says if there were any of those.
pub(super) fn read(
    mut bytes: Numbered<impl BufRead>,
    titles: u64,
    counter: &mut Counter,
) -> Result<Option<String>, RecordError> {
    let mut word = Vec::new();
    while let Some((byte, line)) = bytes.next()? {
        if line <= titles {
            continue;
        }
        let inside_double_zero = byte == b' ' && word.eq_ignore_ascii_case(b"double");
        if word.len() == MAX_WORD {
            let start = shortened(&String::from_utf8_lossy(&word));
            return Err(RecordError::Line(
                line,
                format!("`{start}` is too long: put spaces between outcomes"),
            ));
        } else if inside_double_zero || !SEPARATORS.contains(&byte) {
            word.push(byte);
        } else if !word.is_empty() {
            // Spaces beyond ASCII, such as the one that doesn't break, take several bytes.
            let text = String::from_utf8_lossy(&word);
            let mut outcomes =
                text.split(|c: char| c.is_whitespace() && c != ' ').filter(|part| !part.is_empty());
            outcomes.try_for_each(|outcome| counter.count(outcome, line))?;
            word.clear();
        }
    }
    Ok(match titles {
        0 => None,
        1 => Some("line 1 was taken for a title".to_owned()),
        _ => Some(format!("lines 1 to {titles} were taken for a title")),
    })
}
