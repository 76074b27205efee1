//! The lines of a list, of which none is ever held whole.

use std::io::{BufRead, Read};
use std::{iter, mem};

use crate::sheet::SheetError;

/// How much of a line is held.
const PIECE: u64 = 64 * 1024;

/// Each line with its number, and without its comment. A long one comes in pieces, cut between words.
pub(super) fn lines(mut text: impl BufRead) -> impl Iterator<Item = Result<(u64, String), SheetError>> {
    let (mut next_number, mut rest) = (1, Vec::new());
    let mut next = move || {
        let (number, mut line) = (next_number, mem::take(&mut rest));
        let length = text.by_ref().take(PIECE).read_until(b'\n', &mut line)?;
        if line.is_empty() {
            return Ok(None);
        }
        let goes_on = length as u64 == PIECE && !line.ends_with(b"\n");
        if let Some(start) = comment_start(&line) {
            line.truncate(start);
            if goes_on {
                text.skip_until(b'\n')?;
            }
        } else if goes_on {
            let is_gap = |&at: &usize| b" \t,;".contains(&line[at]) && !line[at - 1].is_ascii_alphabetic();
            let Some(gap) = (1..line.len()).rfind(is_gap) else {
                let start = String::from_utf8_lossy(&line);
                return Err(SheetError::quoting(number, &start, "is too long: put spaces between outcomes"));
            };
            rest = line.split_off(gap);
        }
        next_number += u64::from(rest.is_empty());
        Ok(Some((number, String::from_utf8_lossy(&line).into_owned())))
    };
    iter::from_fn(move || next().transpose())
}

/// In `#,roll` the `#` is a heading, and a spreadsheet's `#N/A` stands where a number is missing.
pub(super) fn comment_start(line: &[u8]) -> Option<usize> {
    const ERRORS: [&[u8]; 6] = [b"#N/A", b"#DIV/0!", b"#VALUE!", b"#REF!", b"#NAME?", b"#NUM!"];
    let is_heading = matches!(line, [b'#', b',' | b';' | b'\t', next, ..] if next.is_ascii_alphabetic());
    let start = line.iter().position(|&byte| byte == b'#');
    start.filter(|&at| !is_heading && !ERRORS.iter().any(|error| line[at..].starts_with(error)))
}
