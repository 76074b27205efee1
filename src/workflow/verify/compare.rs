//! Compares a file with what it should be, line by line as that is made, and holds neither.

use std::collections::VecDeque;
use std::io::{self, Write};

use super::rows::Table;
use crate::plan::CsvStyle;
use crate::report::FileKind;
use crate::store::{Folder, Lines, TALLIES};
use crate::workflow::contents::Contents;

/// After this many rows of one table, the rest are not worth naming.
const MAX_ROWS: usize = 1000;
/// How far ahead a row is looked for before it counts as missing.
const LOOKAHEAD_ROWS: usize = 256;
const LOOKAHEAD_BYTES: usize = 1 << 20;

/// How a file is compared.
#[derive(Debug, Clone, Copy)]
pub(super) enum Rigour {
    /// Text, which another layout may word differently.
    Text {
        same_layout: bool,
    },
    Tallies,
    /// A table, whose theory another layout may work out differently.
    Csv {
        style: CsvStyle,
        same_layout: bool,
    },
}

impl Rigour {
    pub fn of(name: &str, kind: FileKind, style: CsvStyle, same_layout: bool) -> Self {
        match kind {
            FileKind::Document if name == TALLIES => Self::Tallies,
            FileKind::Document => Self::Text { same_layout },
            // It holds nothing but theory.
            FileKind::Comparison if !same_layout => Self::Text { same_layout },
            FileKind::Histogram | FileKind::Statistics | FileKind::Summary | FileKind::Comparison => {
                Self::Csv { style, same_layout }
            }
        }
    }

    pub fn may_differ(self) -> bool {
        matches!(self, Self::Text { same_layout: false })
    }
}

pub(super) struct Comparison {
    /// Each row that differs, or the first line of a text.
    pub differences: Vec<String>,
    /// False where cells that weren't compared differ.
    pub exact: bool,
}

impl Comparison {
    pub fn of(folder: &Folder, name: &str, expected: Contents, rigour: Rigour) -> io::Result<Self> {
        let found = Found { lines: folder.lines(name)?, ahead: VecDeque::new(), passed: 0 };
        let table = matches!(rigour, Rigour::Tallies).then_some(Table::Tallies);
        let comparison = Self { differences: Vec::new(), exact: true };
        let mut comparer = Comparer { rigour, table, found, unfinished: Vec::new(), comparison };
        let compared = expected(&mut comparer);
        match compared.and_then(|()| comparer.finish()) {
            // The comparer stops the writing with an error once it has seen enough.
            Err(error) if !comparer.has_seen_enough() => Err(error),
            _ => Ok(comparer.comparison),
        }
    }
}

/// The lines of the file that haven't been matched yet.
struct Found {
    lines: Lines,
    ahead: VecDeque<Vec<u8>>,
    passed: u64,
}

impl Found {
    fn look_ahead(&mut self, rows: usize) -> io::Result<&VecDeque<Vec<u8>>> {
        while self.ahead.len() < rows
            && self.ahead.iter().map(Vec::len).sum::<usize>() < LOOKAHEAD_BYTES
            && let Some(line) = self.lines.next_line()?
        {
            self.ahead.push_back(line.to_vec());
        }
        Ok(&self.ahead)
    }

    fn peek(&mut self) -> io::Result<Option<&[u8]>> {
        Ok(self.look_ahead(1)?.front().map(Vec::as_slice))
    }

    fn pass(&mut self) -> Vec<u8> {
        self.passed += 1;
        self.ahead.pop_front().unwrap_or_default()
    }
}

/// Takes the expected bytes as its input.
struct Comparer {
    rigour: Rigour,
    /// A CSV file has none until its header has been seen.
    table: Option<Table>,
    found: Found,
    /// The start of an expected line whose end is still to come.
    unfinished: Vec<u8>,
    comparison: Comparison,
}

impl Comparer {
    fn expect(&mut self, line: &[u8]) -> io::Result<()> {
        let is_same = self.found.peek()? == Some(line);
        if let (Rigour::Csv { style, same_layout }, None) = (self.rigour, &self.table) {
            let header = self.found.pass();
            self.table = Table::csv(style, line, &header, same_layout);
            self.comparison.exact &= is_same;
            return if self.table.is_some() { Ok(()) } else { self.report(1, "the header differs") };
        }
        if is_same {
            self.found.pass();
            Ok(())
        } else {
            self.explain(line)
        }
    }

    /// Finds out what became of a line that isn't next in the file.
    fn explain(&mut self, expected: &[u8]) -> io::Result<()> {
        let number = self.found.passed + 1;
        let Some(table) = &self.table else { return self.report(number, "the first difference") };
        let ahead = self.found.look_ahead(LOOKAHEAD_ROWS)?;
        let name = table.row_name(expected);
        let Some(extra_rows) = ahead.iter().position(|found| table.is_same_row(expected, found)) else {
            return self.report(number, &format!("the row for {name} is missing"));
        };
        let changes = table.changes(expected, &ahead[extra_rows]);
        (0..extra_rows).try_for_each(|_| self.pass_extra_line())?;
        self.found.pass();
        self.comparison.exact = false;
        changes.map_or(Ok(()), |changes| self.report(self.found.passed, &format!("{name}: {changes}")))
    }

    fn pass_extra_line(&mut self) -> io::Result<()> {
        self.found.pass();
        self.report(self.found.passed, "this line doesn't belong here")
    }

    fn finish(&mut self) -> io::Result<()> {
        if !self.unfinished.is_empty() {
            let line = std::mem::take(&mut self.unfinished);
            self.expect(&line)?;
        }
        while self.found.peek()?.is_some() {
            self.pass_extra_line()?;
        }
        Ok(())
    }

    fn report(&mut self, line: u64, difference: &str) -> io::Result<()> {
        let differences = &mut self.comparison.differences;
        let difference = if differences.len() < MAX_ROWS { difference } else { "and more from here on" };
        differences.push(format!("line {line}: {difference}"));
        if self.has_seen_enough() { Err(io::ErrorKind::InvalidData.into()) } else { Ok(()) }
    }

    fn has_seen_enough(&self) -> bool {
        self.comparison.differences.len() > if self.table.is_some() { MAX_ROWS } else { 0 }
    }
}

impl Write for Comparer {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        // A writer that is dropped after an error may still flush.
        if self.has_seen_enough() {
            return Err(io::ErrorKind::InvalidData.into());
        }
        let mut line = std::mem::take(&mut self.unfinished);
        for part in bytes.split_inclusive(|&byte| byte == b'\n') {
            line.extend_from_slice(part);
            if line.ends_with(b"\n") {
                self.expect(&line)?;
                line.clear();
            }
        }
        self.unfinished = line;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
