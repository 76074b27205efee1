//! Reads a file while it is being made, so that it is never held whole.

use std::io::{self, Write};

use crate::workflow::contents::Contents;

/// Shows `visit` each line of the file, until that finds something.
pub(super) fn search_lines<T>(
    contents: Contents,
    visit: impl FnMut(&[u8]) -> io::Result<Option<T>>,
) -> io::Result<Option<T>> {
    let mut search = LineSearch { visit, line: Vec::new(), found: Ok(None) };
    let written = contents(&mut search);
    match search.found? {
        None if written.is_ok() && !search.line.is_empty() => (search.visit)(&search.line),
        None => written.map(|()| None),
        found => Ok(found),
    }
}

struct LineSearch<F, T> {
    visit: F,
    line: Vec<u8>,
    found: io::Result<Option<T>>,
}

impl<F: FnMut(&[u8]) -> io::Result<Option<T>>, T> Write for LineSearch<F, T> {
    fn write(&mut self, mut bytes: &[u8]) -> io::Result<usize> {
        if !matches!(self.found, Ok(None)) {
            return Err(io::ErrorKind::BrokenPipe.into());
        }
        let length = io::BufRead::read_until(&mut bytes, b'\n', &mut self.line)?;
        if self.line.ends_with(b"\n") {
            self.found = (self.visit)(&self.line);
            self.line.clear();
        }
        Ok(length)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
