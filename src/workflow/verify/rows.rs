//! Tells the rows of a table apart, and says how two versions of one differ.

use std::borrow::Cow;

use crate::plan::CsvStyle;

/// The columns that say which row this is.
const KEY_COLUMNS: [&str; 6] = ["run", "seed", "size", "replicate", "outcome", "statistic"];
/// The columns that no simulation measures.
const THEORY_COLUMNS: [&str; 9] = [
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
/// A cell from a stranger may be of any length.
const MAX_SHOWN: usize = 60;

pub(super) enum Table {
    Tallies,
    Csv { delimiter: u8, columns: Vec<Column>, same_layout: bool },
}

/// A column that is compared, and its place in each version of the table.
pub(super) struct Column {
    name: String,
    is_key: bool,
    expected: usize,
    found: usize,
}

impl Table {
    /// None where the header that was found lacks what must be compared.
    pub fn csv(style: CsvStyle, expected: &[u8], found: &[u8], same_layout: bool) -> Option<Self> {
        if same_layout && expected != found {
            return None;
        }
        let delimiter = if style == CsvStyle::Semicolon { b';' } else { b',' };
        let headings = cells(found, delimiter);
        let mut columns = Vec::new();
        for (expected, heading) in cells(expected, delimiter).into_iter().enumerate() {
            let name = shown(heading).into_owned();
            if same_layout || !THEORY_COLUMNS.contains(&name.as_str()) {
                let found = headings.iter().position(|&found| found == heading)?;
                columns.push(Column { is_key: KEY_COLUMNS.contains(&name.as_str()), name, expected, found });
            }
        }
        Some(Self::Csv { delimiter, columns, same_layout })
    }

    pub fn is_same_row(&self, expected: &[u8], found: &[u8]) -> bool {
        match self {
            Self::Tallies => identity(expected).eq(identity(found)),
            Self::Csv { delimiter, columns, .. } => {
                let (expected, found) = (cells(expected, *delimiter), cells(found, *delimiter));
                let mut keys = columns.iter().filter(|column| column.is_key);
                keys.all(|key| expected.get(key.expected) == found.get(key.found))
            }
        }
    }

    pub fn row_name(&self, expected: &[u8]) -> String {
        let parts: Vec<String> = match self {
            // The versions and the generator tell no two rows apart that a reader would confuse.
            Self::Tallies => {
                identity(expected).skip(3).map(|field| shown(field).replacen('=', " ", 1)).collect()
            }
            Self::Csv { delimiter, columns, .. } => {
                let cells = cells(expected, *delimiter);
                let keys = columns.iter().filter(|column| column.is_key);
                keys.map(|key| format!("{} {}", key.name, shown(cell(&cells, key.expected)))).collect()
            }
        };
        parts.join(", ")
    }

    /// How two lines that are the same row, but not the same bytes, differ in what is compared.
    pub fn changes(&self, expected: &[u8], found: &[u8]) -> Option<String> {
        let Self::Csv { delimiter, columns, same_layout } = self else {
            return (expected != found).then(|| "the stored tally is not what simulating gives".to_owned());
        };
        let (expected_cells, found_cells) = (cells(expected, *delimiter), cells(found, *delimiter));
        let change = |column: &Column| {
            let (right, found) = (cell(&expected_cells, column.expected), cell(&found_cells, column.found));
            (right != found)
                .then(|| format!("{} is {}, and should be {}", column.name, shown(found), shown(right)))
        };
        let changes: Vec<String> = columns.iter().filter_map(change).collect();
        if changes.is_empty() {
            (*same_layout && expected != found).then(|| "the end of the row differs".to_owned())
        } else {
            Some(changes.join("; "))
        }
    }
}

/// The fields of a stored record up to its stretch.
fn identity(record: &[u8]) -> impl Iterator<Item = &[u8]> {
    record.split(|&byte| byte == b'\t').take_while(|field| !field.starts_with(b"start="))
}

/// The cells as they are written, quotes and all.
fn cells(line: &[u8], delimiter: u8) -> Vec<&[u8]> {
    let mut quoted = false;
    let ends_cell = |&byte: &u8| {
        quoted ^= byte == b'"';
        byte == delimiter && !quoted
    };
    line.strip_suffix(b"\n").unwrap_or(line).split(ends_cell).collect()
}

fn cell<'a>(cells: &[&'a [u8]], place: usize) -> &'a [u8] {
    cells.get(place).copied().unwrap_or_default()
}

fn shown(cell: &[u8]) -> Cow<'_, str> {
    match cell.len() {
        0 => "empty".into(),
        1..=MAX_SHOWN => String::from_utf8_lossy(cell),
        _ => String::from_utf8_lossy(&cell[..MAX_SHOWN]) + "...",
    }
}
