//! Common mistakes in typing TOML, and the spelling that was probably meant.

use toml::de::{DeTable, DeValue, Error};

use super::top::{KINDS, sections};
use crate::keys::{Declared, Fault, Holds, is_digits, items, normalised, one_of, parse_size};

/// A hint would repeat all of a longer statement.
const MAX_STATEMENT: usize = 300;
/// Of the places where a slip may be. Each try reads the statement again.
const MOST_TRIES: usize = 40;
const LIST: &str = "a list needs square brackets, and commas between its items";

/// The fault of the broken statement at `start`, where more can be said than that it isn't TOML. `header` is
/// the last one above it.
pub(super) fn hint(statement: &str, start: usize, header: &str) -> Option<Fault> {
    if let Some(at) = statement.trim_end().replace("\r\n", " \n").find('\r') {
        let fault = Fault::new(start + at..start + at + 1, "this line ends in a carriage return alone");
        return Some(fault.help("save the plan with Unix (LF) or Windows (CRLF) line ends"));
    }
    if let Some(fault) = slashes(statement, start) {
        return Some(fault);
    }
    if statement.len() > MAX_STATEMENT {
        return None;
    }
    let lines: Vec<&str> =
        statement.lines().filter_map(|line| line.split(" #").next()?.split(" //").next()).collect();
    let first = lines.first()?.trim_end();
    let (start, end) =
        (start + first.len() - first.trim_start_matches([' ', '\t']).len(), start + first.len());
    if first.trim_start().starts_with('[') {
        let name = normalised(first.trim().trim_matches(['[', ']'])).replace(' ', "_");
        let kind = KINDS.iter().find(|kind| kind.section.name == name)?;
        let fault = Fault::new(start..end, "this header isn't valid here")
            .offering([format!("[[{}]]", kind.section.name)]);
        return Some(fault.help(format!("start every run of this kind with `[[{}]]`", kind.section.name)));
    }

    let (key, value_on_line) = first.split_once(['=', ':'])?;
    let typed = [&[value_on_line], &lines[1..]].concat().join(" ");
    let (key, typed) = (key.trim(), typed.trim());
    let value_span = end - value_on_line.trim_start().len()..end;
    let own = sections()
        .into_iter()
        .find(|section| section.name == normalised(header.trim().trim_matches(['[', ']'])));
    let own = own.and_then(|section| section.key(&normalised(key)));
    let keys = sections().into_iter().flat_map(|section| &section.keys);
    let keys = keys.flat_map(|known| known.inner.keys.iter().chain([known]));
    let known = own.or(keys.filter(|known| known.name == normalised(key)).max_by_key(|known| known.is_list));
    if typed.trim_start_matches(['[', ' ']).starts_with('{') {
        // The parser's own message points into the table.
        return None;
    }
    if normalised(key) == "seeds" && is_range(typed) {
        let help = "list each seed, as in `seeds = [1, 2, 3]`, or repeat one with `replicates = 10`";
        return Some(Fault::new(value_span, "a plan has no ranges").help(help));
    }
    let fits =
        |(_, values): &(_, Vec<String>)| own.is_none_or(|key| key.is_list || !values[0].starts_with('['));
    let Some((reason, values)) = readings(typed, known).filter(fits) else {
        let help = format!("for example, `{}`", known?.example);
        return Some(Fault::new(value_span, format!("expected a value of `{key}`")).help(help));
    };
    let span = if values == [typed] { start..end } else { value_span };
    let mended: Vec<String> = values.iter().map(|value| format!("{key} = {value}")).collect();
    let is_toml = mended.iter().all(|line| DeTable::parse(line).is_ok());
    // It would take the comments between its lines with it.
    let has_comments = statement.contains(" #") || statement.contains(" //");
    let whole = if lines.len() == 1 {
        Some(end)
    } else {
        (!has_comments).then(|| start + statement.trim_start_matches([' ', '\t']).trim_end().len())
    };
    let offers = mended.iter().filter_map(|line| Some((start..whole?, line.clone()))).collect();
    is_toml.then(|| Fault { offers, ..Fault::new(span, reason).help(format!("write {}", one_of(&mended))) })
}

/// A comment as programs have it.
fn slashes(statement: &str, start: usize) -> Option<Fault> {
    let mut places = statement.match_indices("//").map(|(at, _)| at).take(MOST_TRIES);
    let at = places.find(|&at| {
        DeTable::parse(&(statement[..at].to_owned() + &statement[at..].replace("//", "#"))).is_ok()
    })?;
    let fault = Fault::new(start + at..start + at + 2, "a comment starts with `#`, not with `//`");
    Some(fault.offering(["#"]))
}

/// Where a comma before the place of the `error` would mend its line.
pub(super) fn missing_comma(statement: &str, start: usize, error: &Error) -> Option<Fault> {
    let line_end = |at: usize| statement[at..].find('\n').map_or(statement.len(), |length| at + length);
    let stop = line_end(error.span()?.start);
    let is_mended = |&at: &usize| match DeTable::parse(&format!("{},{}", &statement[..at], &statement[at..]))
    {
        Ok(_) => true,
        Err(later) => later.span().is_some_and(|later| later.start > stop + 1),
    };
    let gaps = statement[..stop].rmatch_indices([' ', '\n', '\r']).map(|(at, _)| at);
    let gaps = gaps.filter(|&at| !statement[..at].ends_with(char::is_whitespace));
    let at = start + gaps.take(MOST_TRIES).find(is_mended)?;
    Some(
        Fault::new(at..at, "a comma is missing here")
            .help("it separates the items of a list or a table")
            .offering([","]),
    )
}

/// Such as `1..10`, `[1-10]` or `1 to 10`.
fn is_range(typed: &str) -> bool {
    let between = typed.trim_matches(['[', ']']).trim_matches(|c: char| c.is_ascii_digit()).trim();
    ["..", "...", "..=", "-", "–", ":", "to"].contains(&between)
}

/// What is wrong with a value, and what it may have meant, the likeliest first.
fn readings(typed: &str, key: Option<&Declared>) -> Option<(&'static str, Vec<String>)> {
    if let Some(bare) = typed.strip_suffix([';', ',']) {
        return Some(("a line can't end in `;` or `,`", readings(bare.trim_end(), key)?.1));
    }
    let (reason, value) = mend(typed, key)?;
    let (items, is_toml) = (items(typed), |text: &str| DeValue::parse(text).is_ok());
    let list = format!("[{}]", items.join(", "));
    let may_be_list = items.len() > 1 && list != value && !is_toml(typed) && is_toml(&list);
    Some(match key.filter(|key| may_be_list && key.is_list).map(Declared::holds_numbers) {
        // `50 600` is two numbers or one.
        Some(true) if typed.starts_with('[') => (LIST, vec![list, value]),
        Some(true) => (reason, vec![value, list]),
        Some(false) => (LIST, vec![list]),
        None => (reason, vec![value]),
    })
}

/// What is wrong with a value, and its right spelling.
fn mend(typed: &str, key: Option<&Declared>) -> Option<(&'static str, String)> {
    if DeValue::parse(typed).is_ok() {
        return Some(("a line is a key, `=` and a value, with only plain spaces between", typed.to_owned()));
    }
    if typed.contains(['“', '”', '„', '‘', '«']) && !typed.starts_with(['"', '\'']) || typed.ends_with('”')
    {
        let straight = typed.replace(['“', '”', '„', '«', '»'], "\"");
        let straight = if straight == typed { typed.replace(['‘', '’'], "\"") } else { straight };
        return Some(("text needs straight quotes, not curly ones", straight));
    }
    match key.map(|key| (key.holds, key.is_list)) {
        Some((Holds::Flag, _)) => {
            let yes = ["true", "yes", "on"].contains(&normalised(typed).as_str());
            let no = ["false", "no", "off"].contains(&normalised(typed).as_str());
            (yes || no).then(|| ("expected `true` or `false`, in lower case", yes.to_string()))
        }
        Some((Holds::Size | Holds::Number, _)) => mend_numbers(typed),
        Some((Holds::Table, _)) => None,
        _ if typed.is_empty() => None,
        Some((Holds::Text, false)) => Some(mend_texts(typed, false)),
        Some((Holds::Label, true)) => Some(mend_texts(typed, typed.contains([',', '[']))),
        Some((Holds::Choice, true)) => {
            Some(mend_texts(&typed.replace(' ', ","), typed.contains([',', '[', ' '])))
        }
        // Under a misspelt key, only the value can say what it is.
        None => mend_numbers(typed).or_else(|| Some(mend_texts(typed, typed.starts_with('[')))),
        _ => Some(mend_texts(typed, typed.starts_with('['))),
    }
}

fn mend_texts(typed: &str, is_list: bool) -> (&'static str, String) {
    let quoted = |text: &str| match text.trim() {
        valid if DeValue::parse(valid).is_ok() => valid.to_owned(),
        text => toml::Value::from(text.trim_matches('"')).to_string(),
    };
    let inner = typed.trim_start_matches('[').trim_end_matches(']');
    if is_list {
        let items: Vec<String> =
            inner.split(',').filter(|item| !item.trim().is_empty()).map(quoted).collect();
        ("a list needs square brackets, and quotes around each text", format!("[{}]", items.join(", ")))
    } else if is_digits(typed) {
        ("a number can't start with 0, but text in quotes can", quoted(typed))
    } else {
        ("text needs a quote at each end", quoted(typed))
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
        LIST
    };
    Some((reason, if typed.starts_with('[') || numbers.len() > 1 { format!("[{joined}]") } else { joined }))
}
