//! Text that isn't TOML: one fault for each broken statement, and none for what follows from it.
//!
//! The parser's own recovery skips good lines after some errors, and blames them after others.

use std::borrow::Cow;
use std::ops::Range;

use toml::de::{DeTable, Error};

use super::hints::{hint, missing_comma};
use crate::keys::{Fault, MAX_SHOWN};

/// `source` with spaces in place of its broken statements, and the fault of each.
pub(super) fn sound_part(source: &str) -> (Cow<'_, str>, Vec<Fault>) {
    if DeTable::parse(source).is_ok() {
        return (source.into(), Vec::new());
    }
    let (mut sound, mut faults) = (String::new(), Vec::new());
    // Below a broken header, nobody knows which table a key is in.
    let (mut lost, mut header) = (false, "");
    for span in statements(source) {
        let statement = &source[span.clone()];
        let error = DeTable::parse(statement).err();
        header = if is_header(statement) { statement } else { header };
        lost |= error.is_some() && is_header(statement);
        sound += &if lost || error.is_some() { " ".repeat(span.len()) } else { statement.to_owned() };
        if let Some(error) = error {
            let hint =
                hint(statement, span.start, header).or_else(|| missing_comma(statement, span.start, &error));
            faults.push(hint.unwrap_or_else(|| as_fault(&error, span.start)));
        }
        if faults.len() > MAX_SHOWN {
            break;
        }
    }
    (sound.into(), faults)
}

/// Each line, but that a long text runs on to its end, and so does a list or a table unless a header or
/// the next key shows that it was left open.
fn statements(source: &str) -> Vec<Range<usize>> {
    let (mut statements, mut open, mut previous) = (Vec::<Range<usize>>::new(), Vec::new(), "");
    for line in source.split_inclusive('\n') {
        let is_key = line.split_once('=').is_some_and(|(key, _)| !key.contains(['"', '\'', '{', '#']));
        let runs_on = match open.last() {
            None => false,
            Some(&"]") => !is_key && !is_header(line),
            Some(&"}") => !is_header(line) && (!is_key || previous.trim_end().ends_with(['{', ','])),
            Some(_) => true,
        };
        match statements.last_mut() {
            Some(last) if runs_on => last.end += line.len(),
            last => {
                let start = last.map_or(0, |last| last.end);
                statements.push(start..start + line.len());
                open.clear();
            }
        }
        if runs_on || is_key {
            follow(line, &mut open);
        }
        previous = line;
    }
    statements
}

/// Keeps in `open` what would close each bracket and quote that is open after `line`.
fn follow(line: &str, open: &mut Vec<&'static str>) {
    const PAIRS: [(&str, &str); 6] =
        [("\"\"\"", "\"\"\""), ("'''", "'''"), ("\"", "\""), ("'", "'"), ("[", "]"), ("{", "}")];
    let mut rest = line;
    while let Some(character) = rest.chars().next() {
        let closing = open.last().copied().unwrap_or("\n");
        let is_in_text = closing.starts_with(['"', '\'']);
        let taken = if rest.starts_with(closing) {
            open.pop();
            closing.len()
        } else if closing.starts_with('"') && (rest.starts_with("\\\"") || rest.starts_with("\\\\")) {
            2
        } else if let Some((opening, closing)) =
            PAIRS.iter().find(|pair| !is_in_text && rest.starts_with(pair.0))
        {
            open.push(closing);
            opening.len()
        } else if character == '#' && !is_in_text {
            rest.len()
        } else {
            character.len_utf8()
        };
        rest = &rest[taken..];
    }
    // Only a long text outlasts its line.
    open.pop_if(|closing| matches!(*closing, "\"" | "'"));
}

fn is_header(line: &str) -> bool {
    line.trim_start().starts_with('[')
}

fn as_fault(error: &Error, offset: usize) -> Fault {
    let span = error.span().unwrap_or_default();
    let fault = Fault::new(offset + span.start..offset + span.end, error.message());
    match error.message() {
        "duplicate key" => Fault { message: "this key is given twice".to_owned(), ..fault }
            .help("keep one of the two, or start another run between them"),
        _ => fault,
    }
}

/// All of a plan's faults: its `broken` statements, the `clashes` between sound ones, such as a key
/// that comes twice, and those `others` that can't be mere consequences.
pub(super) fn join(
    source: &str,
    mut broken: Vec<Fault>,
    clashes: &[Error],
    mut others: Vec<Fault>,
) -> Vec<Fault> {
    for fault in clashes.iter().take(MAX_SHOWN + 1).map(|clash| as_fault(clash, 0)) {
        let start = source.get(..fault.start()).and_then(|above| above.rfind('\n')).map_or(0, |end| end + 1);
        let line = source[start..].lines().next().unwrap_or_default();
        if is_header(line) {
            others.retain(|other| other.start() < start);
            broken.push(hint(line, start, "").unwrap_or(fault));
        } else {
            broken.push(fault);
        }
    }
    others.retain(|other| broken.is_empty() || !other.is_absence);
    broken.extend(others);
    broken
}
