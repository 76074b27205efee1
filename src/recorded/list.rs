//! Outcomes with white space or commas between them, under a title or none.

use std::io::BufRead;

use super::counter::Counter;
use super::{Numbered, RecordError};
use crate::phrases::shortened;

/// Quotes are among them because spreadsheets put those around cells.
const SEPARATORS: &[u8] = b" \t\n\x0c,;\"";
/// No outcome is longer, so no more of a word is held.
const MAX_WORD: usize = 256;

pub(super) fn words(line: &str) -> impl Iterator<Item = &str> {
    let separates =
        |c: char| c.is_whitespace() || u8::try_from(c).is_ok_and(|byte| SEPARATORS.contains(&byte));
    line.split(separates).filter(|word| !word.is_empty())
}

/// Counts every outcome below the titles.
pub(super) fn read(
    mut bytes: Numbered<impl BufRead>,
    titles: u64,
    counter: &mut Counter,
) -> Result<(), RecordError> {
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
    Ok(())
}
