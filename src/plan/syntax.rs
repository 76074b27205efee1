//! Text that isn't TOML: one fault for each such line, with the spelling that was probably meant.

use std::collections::BTreeMap;

use toml::de::{DeTable, DeValue, Error};

use super::diagnostics::{Fault, MAX_SHOWN};
use super::keys::{Holds, KEYS, Place, normalised};
use super::typed::{is_digits, parse_size};

/// Longer lines weren't typed, and a hint would repeat all of one.
const MAX_HINTED_LINE: usize = 200;

/// The syntax errors, and those of the `others` that are not merely their consequences.
pub(super) fn join(source: &str, errors: &[Error], others: Vec<Fault>) -> Vec<Fault> {
    if errors.is_empty() {
        return others;
    }
    let lines: Vec<&str> = source.split('\n').collect();
    let ends: Vec<usize> = source.match_indices('\n').map(|(end, _)| end).collect();
    let line_of = |offset: usize| ends.partition_point(|&end| end < offset);

    let mut broken = BTreeMap::new();
    for error in errors {
        broken.entry(line_of(error.span().unwrap_or_default().start)).or_insert(error);
    }
    // Below a broken header, nobody knows which table a key is in.
    let lost_from = broken.keys().copied().find(|&line| lines[line].trim_start().starts_with('['));
    let stands_alone = |fault: &Fault| {
        let line = line_of(fault.start());
        !fault.is_absence && !broken.contains_key(&line) && lost_from.is_none_or(|lost| line < lost)
    };

    let mut faults: Vec<Fault> = others.into_iter().filter(stands_alone).collect();
    for (index, (&line, error)) in broken.iter().enumerate() {
        let start = line.checked_sub(1).map_or(0, |above| ends[above] + 1);
        let hinted = index < MAX_SHOWN && lines[line].len() <= MAX_HINTED_LINE;
        let hint = hinted.then(|| hint(lines[line], start)).flatten();
        faults.push(hint.unwrap_or_else(|| Fault::new(error.span().unwrap_or_default(), error.message())));
    }
    faults
}

/// The fault of the line at `start`, if it is a common slip whose mending is valid TOML.
fn hint(line: &str, start: usize) -> Option<Fault> {
    let indent = line.len() - line.trim_start_matches([' ', '\t']).len();
    let code = line[indent..].split(" #").next()?.trim_end_matches([' ', '\t', '\r']);
    let (start, end) = (start + indent, start + indent + code.len());
    if code.starts_with('[') {
        let name = normalised(code.trim_matches(['[', ']'])).replace(' ', "_");
        let kind = Place::KINDS.into_iter().find(|kind| kind.name() == name)?;
        let fault = Fault::new(start..end, "this header isn't valid here");
        return Some(fault.help(format!("start every run of this kind with `[[{}]]`", kind.name())));
    }
    if DeTable::parse(code).is_ok() {
        return None;
    }
    let (key, typed) = code.split_once(['=', ':'])?;
    let (key, typed) = (key.trim(), typed.trim());
    let holds = KEYS.iter().rfind(|known| known.name == normalised(key)).map(|known| known.holds);
    let (reason, value) = mend(typed, holds)?;
    let mended = format!("{key} = {value}");
    let start = if value == typed { start } else { end.saturating_sub(typed.len()) };
    DeTable::parse(&mended).is_ok().then(|| Fault::new(start..end, reason).help(format!("write `{mended}`")))
}

/// What is wrong with a value, and its right spelling.
fn mend(typed: &str, holds: Option<Holds>) -> Option<(&'static str, String)> {
    if DeValue::parse(typed).is_ok() {
        return Some(("a line is a key, `=` and a value, with only plain spaces between", typed.to_owned()));
    }
    if typed.contains(['“', '”', '„', '‘', '«']) && !typed.starts_with(['"', '\'']) || typed.ends_with('”')
    {
        let straight = typed.replace(['“', '”', '„', '«', '»'], "\"");
        let straight = if straight == typed { typed.replace(['‘', '’'], "\"") } else { straight };
        return Some(("text needs straight quotes, not curly ones", straight));
    }
    match holds {
        Some(Holds::Flag) => {
            let yes = ["true", "yes", "on"].contains(&normalised(typed).as_str());
            let no = ["false", "no", "off"].contains(&normalised(typed).as_str());
            (yes || no).then(|| ("expected `true` or `false`, in lower case", yes.to_string()))
        }
        Some(Holds::Sizes | Holds::Sides | Holds::SidesOfEach | Holds::Replicates | Holds::ExplodeDepth) => {
            mend_numbers(typed)
        }
        Some(Holds::Seeds | Holds::Kinds) => mend_texts(typed, typed.contains(',')),
        _ => mend_texts(typed, holds != Some(Holds::Text) && typed.starts_with('[')),
    }
}

fn mend_texts(typed: &str, is_list: bool) -> Option<(&'static str, String)> {
    let quoted = |text: &str| match text.trim() {
        valid if DeValue::parse(valid).is_ok() => valid.to_owned(),
        text => toml::Value::from(text.trim_matches('"')).to_string(),
    };
    let inner = typed.trim_start_matches('[').trim_end_matches(']');
    if typed.is_empty() || typed.starts_with('[') && !typed.ends_with(']') {
        None
    } else if is_list || typed.starts_with('[') {
        let items: Vec<String> = inner.split(',').map(quoted).collect();
        Some(("a list needs square brackets, and quotes around each text", format!("[{}]", items.join(", "))))
    } else if is_digits(typed) {
        Some(("a number can't start with 0, but text in quotes can", quoted(typed)))
    } else {
        Some(("text needs a quote at each end", quoted(typed)))
    }
}

fn mend_numbers(typed: &str) -> Option<(&'static str, String)> {
    let inner = typed.trim_start_matches('[').trim_end_matches(']');
    let inner = inner.replace("10^", "1e").replace("10**", "1e");
    let mut numbers: Vec<String> = Vec::new();
    for part in inner.split(", ").map(str::trim) {
        let as_thousands = part.replace([',', '.', ' ', '\u{a0}', '\u{202f}', '\''], "_");
        if parse_size(&as_thousands).is_ok() {
            numbers.push(as_thousands);
        } else {
            numbers
                .extend(part.split([',', ' ', ';']).filter(|number| !number.is_empty()).map(str::to_owned));
        }
    }
    if numbers.is_empty() || numbers.iter().any(|number| parse_size(number).is_err()) {
        return None;
    }
    let joined = numbers.iter().map(|number| number.trim_start_matches('0')).collect::<Vec<_>>().join(", ");
    let reason = if typed.contains(['^', '*']) {
        "a power of ten is written with `e`"
    } else if joined.matches('_').count() > typed.matches('_').count() {
        "only `_` may separate the thousands of a number"
    } else if typed.starts_with('0') {
        "a number can't start with 0"
    } else {
        "a list needs square brackets, and commas between its numbers"
    };
    Some((reason, if typed.starts_with('[') || numbers.len() > 1 { format!("[{joined}]") } else { joined }))
}
