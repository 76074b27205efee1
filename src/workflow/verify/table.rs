//! Compares a CSV file with what it should be, cell by cell, in whatever order its rows and columns are.

use std::collections::{BTreeMap, VecDeque};
use std::io::{self, Read};

use super::cells::{Nearness, is_whole, nearness, roughly};
use super::expected::search_lines;
use super::layouts::Age;
use crate::phrases::shortened;
use crate::sheet::{self, Row, Sheet, SheetError};
use crate::workflow::contents::Contents;

/// The columns that say which row this is.
const LABELS: [&str; 8] = ["run", "seed", "size", "replicate", "outcome", "statistic", "result", "turn"];
/// The columns that no simulation measures.
const THEORY: [&str; 9] = [
    "expected",
    "probability",
    "at_most",
    "at_least",
    "theory",
    "std_error",
    "low",
    "high",
    "share_in_range",
];
/// After this many rows of one table, the rest are not worth naming.
pub(super) const MAX_NAMED: usize = 1000;
/// The most bytes of rows that wait for their counterparts.
const MAX_WAITING: usize = 48 << 20;

#[derive(Default)]
pub(super) struct TableDifferences {
    /// What is wrong, with its line.
    rows: Vec<(u64, String)>,
    /// Whether a measured cell is changed, lost or made up.
    pub has_wrong_number: bool,
    /// The first cell that is right, but not as croupier writes it.
    pub first_rounded: Option<String>,
}

#[derive(PartialEq, Eq)]
enum Role {
    Label,
    Measured,
    Theory,
}

/// A column that both versions have, and its place in each.
struct SharedColumn {
    name: String,
    role: Role,
    expected: usize,
    found: usize,
}

/// The rows of one version whose counterparts haven't come yet, by their labels.
#[derive(Default)]
struct Unmatched {
    rows: BTreeMap<Vec<String>, VecDeque<Row>>,
    bytes: usize,
}

struct Comparer {
    age: Age,
    columns: Vec<SharedColumn>,
    /// Of the header that was found.
    width: usize,
    missing: Unmatched,
    added: Unmatched,
    differences: TableDifferences,
}

/// Whether no simulation has a part in the table.
pub(super) fn is_all_theory(file: &str) -> bool {
    file.ends_with(".comparison.csv") || file.ends_with(".strategy.csv")
}

impl TableDifferences {
    pub fn of(file: &str, age: Age, expected: Contents, found: impl Read) -> io::Result<Self> {
        let first_line = search_lines(expected, |line| Ok(Some(line.to_vec())))?.unwrap_or_default();
        let separator = if first_line.contains(&b';') { b';' } else { b',' };
        let split = |line: &[u8]| sheet::split(&String::from_utf8_lossy(line), separator).cells;
        let header = split(&first_line);

        let (missing, added, differences) = Default::default();
        let mut comparer = Comparer { age, columns: Vec::new(), width: 0, missing, added, differences };
        let mut sheet =
            match Sheet::open(found, None, |row| row.cells.iter().any(|cell| header.contains(cell))) {
                Err(SheetError::NoHeader(_)) => {
                    comparer.differences.add(1, "the header is missing".to_owned(), !is_all_theory(file));
                    return Ok(comparer.differences);
                }
                sheet => sheet.map_err(io::Error::from)?,
            };
        if !comparer.match_columns(file, &header, &sheet.header) {
            return Ok(comparer.differences);
        }
        let (mut next_found, mut line) = (|| sheet.next().transpose().map_err(io::Error::from), 0);
        let mut has_room = search_lines(expected, |text| {
            line += 1;
            Ok((line > 1 && !comparer.take(Some(Row { line, cells: split(text) }), next_found()?))
                .then_some(()))
        })?
        .is_none();
        while has_room && let found @ Some(_) = next_found()? {
            has_room = comparer.take(None, found);
        }
        Ok(comparer.finish())
    }

    pub fn in_words(mut self) -> Vec<String> {
        self.rows.sort_by_key(|&(line, _)| line);
        if let Some((_, last)) = self.rows.get_mut(MAX_NAMED) {
            *last = "and more from here on".to_owned();
        }
        self.rows.into_iter().map(|(line, what)| format!("line {line}: {what}")).collect()
    }

    fn add(&mut self, line: u64, what: String, is_wrong_number: bool) {
        self.has_wrong_number |= is_wrong_number;
        if self.rows.len() <= MAX_NAMED {
            self.rows.push((line, what));
        }
    }
}

impl Comparer {
    /// Whether the rows can be told apart.
    fn match_columns(&mut self, file: &str, expected: &[String], found: &Row) -> bool {
        if found.line > 1 {
            self.differences.add(1, "this line doesn't belong here".to_owned(), false);
        }
        let found = &found.cells;
        // A curve starts with its parameters, a strategy with its situation, and a joint table with its results.
        let ends_labels = |name: &String| ["figure", "choice"].contains(&name.as_str());
        let leading_labels =
            expected.iter().rposition(ends_labels).filter(|_| !file.ends_with(".comparison.csv"));
        let before_count =
            expected.iter().position(|name| name == "count").filter(|_| file.ends_with(".joint.csv"));
        let leading_labels = before_count.map(|count| count - 1).or(leading_labels);
        let mut has_labels = true;
        for (place, name) in expected.iter().enumerate() {
            let role = match name.as_str() {
                name if LABELS.contains(&name) || Some(place) <= leading_labels => Role::Label,
                name if is_all_theory(file) || THEORY.contains(&name) => Role::Theory,
                _ => Role::Measured,
            };
            let is_free = |found: &usize| self.columns.iter().all(|column| column.found != *found);
            if let Some(found) = (0..found.len()).find(|at| found[*at] == *name && is_free(at)) {
                self.columns.push(SharedColumn { name: name.clone(), role, expected: place, found });
            } else if role != Role::Measured || self.age.had_column(name) {
                has_labels &= role != Role::Label;
                let is_wrong_number = role != Role::Theory && !is_all_theory(file);
                self.differences.add(1, format!("the column {name} is missing"), is_wrong_number);
            }
        }
        let is_added = |place: &usize| self.columns.iter().all(|column| column.found != *place);
        if let Some(added) = (0..found.len()).find(is_added).filter(|_| self.age != Age::Newer) {
            self.differences.add(
                1,
                format!("the column \"{}\" doesn't belong here", shortened(&found[added])),
                false,
            );
        }
        self.width = found.len();
        has_labels
    }

    /// Takes the next row of each version, and says whether there is room for more.
    fn take(&mut self, expected: Option<Row>, found: Option<Row>) -> bool {
        if let Some(row) = expected {
            let key = self.key(&row, |column| column.expected);
            match self.added.take(&key) {
                Some(found) => self.compare(&row, &found),
                None => self.missing.put(key, row),
            }
        }
        if let Some(row) = found {
            let key = self.key(&row, |column| column.found);
            match self.missing.take(&key) {
                Some(expected) => self.compare(&expected, &row),
                None => self.added.put(key, row),
            }
        }
        self.missing.bytes + self.added.bytes < MAX_WAITING
    }

    fn finish(mut self) -> TableDifferences {
        let is_measured = self.columns.iter().any(|column| column.role == Role::Measured);
        for row in self.missing.in_order() {
            self.differences.add(
                row.line,
                format!("the row for {} is missing", self.name(&row)),
                is_measured,
            );
        }
        let size = self.columns.iter().find(|column| column.name == "size").map(|column| column.found);
        for row in self.added.in_order().into_iter().filter(|_| self.age != Age::Newer) {
            // A sum or a note under the table is no trial's.
            let is_made_up = size.is_some_and(|size| is_whole(row.cell(size)));
            self.differences.add(row.line, "this line doesn't belong here".to_owned(), is_made_up);
        }
        self.differences
    }

    fn labels(&self) -> impl Iterator<Item = &SharedColumn> {
        self.columns.iter().filter(|column| column.role == Role::Label)
    }

    /// The run is the same in all rows, and a spreadsheet may have taken its name for a date.
    fn key(&self, row: &Row, place: fn(&SharedColumn) -> usize) -> Vec<String> {
        let part = |column: &SharedColumn| match column.name.as_str() {
            "run" => String::new(),
            "seed" | "size" => roughly(row.cell(place(column)), 6),
            _ => roughly(row.cell(place(column)), 12),
        };
        self.labels().map(part).collect()
    }

    fn name(&self, expected: &Row) -> String {
        let part =
            |column: &SharedColumn| format!("{} {}", column.name, shown(expected.cell(column.expected)));
        self.labels().map(part).collect::<Vec<_>>().join(", ")
    }

    fn compare(&mut self, expected: &Row, found: &Row) {
        let (mut changes, mut is_wrong_number) = (Vec::new(), false);
        for column in &self.columns {
            let (right, cell) = (expected.cell(column.expected), found.cell(column.found));
            let is_count =
                column.role != Role::Theory && is_whole(right) && (is_whole(cell) || column.name == "count");
            let change = || format!("{} is {}, and should be {}", column.name, shown(cell), shown(right));
            match nearness(right, cell, self.age != Age::Same && !is_count) {
                Nearness::Equal => {}
                // A newer release may know its theory better.
                _ if column.role == Role::Theory && self.age == Age::Newer => {}
                Nearness::Rounded if self.differences.first_rounded.is_some() => {}
                Nearness::Rounded => {
                    let rounded = format!("line {}: {}: {}", found.line, self.name(expected), change());
                    self.differences.first_rounded = Some(rounded);
                }
                Nearness::Different => {
                    is_wrong_number |= column.role != Role::Theory && column.name != "run";
                    changes.push(change());
                }
            }
        }
        if found.cells.iter().skip(self.width).any(|cell| !cell.is_empty()) {
            changes.push("it has more cells than the header".to_owned());
        }
        if !changes.is_empty() {
            let what = format!("{}: {}", self.name(expected), changes.join("; "));
            self.differences.add(found.line, what, is_wrong_number);
        }
    }
}

impl Unmatched {
    fn put(&mut self, key: Vec<String>, row: Row) {
        self.bytes += bytes_of(&row);
        self.rows.entry(key).or_default().push_back(row);
    }

    fn take(&mut self, key: &[String]) -> Option<Row> {
        let rows = self.rows.get_mut(key)?;
        let row = rows.pop_front()?;
        if rows.is_empty() {
            self.rows.remove(key);
        }
        self.bytes -= bytes_of(&row);
        Some(row)
    }

    fn in_order(&mut self) -> Vec<Row> {
        let mut rows: Vec<Row> = std::mem::take(&mut self.rows).into_values().flatten().collect();
        rows.sort_by_key(|row| row.line);
        rows
    }
}

/// About what it takes in memory, with its key.
fn bytes_of(row: &Row) -> usize {
    row.cells.iter().fold(200, |bytes, cell| bytes + 24 + cell.len())
}

fn shown(cell: &str) -> String {
    if cell.is_empty() { "empty".to_owned() } else { shortened(cell) }
}
