//! The small pieces of English that messages and reports share: counts, lists and quotations.

use std::fmt::Display;

use itoa::Integer;

/// What the numbers of a histogram are.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Noun {
    pub one: &'static str,
    pub several: &'static str,
}

impl Noun {
    pub const TOTAL: Self = Self { one: "total", several: "totals" };
    pub const VALUE: Self = Self { one: "value", several: "values" };
    pub const TURNS: Self = Self { one: "number of turns", several: "numbers of turns" };

    pub fn heading(self) -> String {
        capitalised(self.one)
    }

    /// The one that they all have, or else that of totals.
    pub fn shared(mut nouns: impl Iterator<Item = Self>) -> Self {
        nouns.next().filter(|&first| nouns.all(|noun| noun == first)).unwrap_or(Self::TOTAL)
    }
}

pub(crate) fn capitalised(text: &str) -> String {
    let mut characters = text.chars();
    characters.next().into_iter().flat_map(char::to_uppercase).chain(characters).collect()
}

/// A whole number with thousands separators: `-1,000,000`.
pub(crate) fn grouped(number: impl Integer) -> String {
    let mut text = itoa::Buffer::new().format(number).to_owned();
    let first_digit = usize::from(text.starts_with('-'));
    for place in (first_digit + 1..text.len()).rev().skip(2).step_by(3) {
        text.insert(place, ',');
    }
    text
}

/// `spin` for 1, and otherwise `spins`.
pub(crate) fn plural(count: impl Integer, noun: &str) -> String {
    if grouped(count) == "1" { noun.to_owned() } else { format!("{noun}s") }
}

/// `1 spin`, or `10,000 spins`.
pub(crate) fn counted(count: impl Integer, noun: &str) -> String {
    format!("{} {}", grouped(count), plural(count, noun))
}

/// `once`, or `263 times`.
pub(crate) fn times(count: u64) -> String {
    match count {
        1 => "once".to_owned(),
        2 => "twice".to_owned(),
        _ => counted(count, "time"),
    }
}

/// A length of time, to two or three digits.
pub(crate) fn rough_time(seconds: f64) -> String {
    const MINUTE: f64 = 60.0;
    const HOUR: f64 = 60.0 * MINUTE;
    const DAY: f64 = 24.0 * HOUR;
    const YEAR: f64 = 365.25 * DAY;
    match seconds {
        ..1.0 => format!("{:.0} ms", (seconds * 1000.0).ceil()),
        ..100.0 => format!("{seconds:.1} s"),
        ..HOUR => format!("{:.1} min", seconds / MINUTE),
        ..DAY => format!("{:.1} hours", seconds / HOUR),
        ..YEAR => format!("{:.1} days", seconds / DAY),
        _ => format!("{:.1} years", seconds / YEAR),
    }
}

/// `a`, `a or b`, or `a, b or c`, where the `conjunction` is "or".
pub(crate) fn listed(items: impl IntoIterator<Item = impl Display>, conjunction: &str) -> String {
    let mut items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    let last = items.pop().unwrap_or_default();
    if items.is_empty() { last } else { format!("{} {conjunction} {last}", items.join(", ")) }
}

/// `a, b, c and 5 more`, for a message that must stay short.
pub(crate) fn first_few(items: &[String]) -> String {
    const SHOWN: usize = 3;
    match items.split_at(items.len().min(SHOWN)) {
        (all, []) => all.join(", "),
        (shown, rest) => format!("{} and {} more", shown.join(", "), rest.len()),
    }
}

/// `a and b`, or the first few of many.
pub(crate) fn some_of(names: &[String], conjunction: &str) -> String {
    if names.len() > 3 { first_few(names) } else { listed(names, conjunction) }
}

/// The start of a user's text, for quoting in a message.
pub(crate) fn shortened(text: &str) -> String {
    const MOST_CHARACTERS: usize = 60;
    match text.char_indices().nth(MOST_CHARACTERS) {
        Some((cut, _)) => format!("{}...", &text[..cut]),
        None => text.to_owned(),
    }
}

/// Whether `character` steers a display: a control character, a line separator, or a mark of direction.
pub(crate) fn is_control(character: char) -> bool {
    let is_of_layout = matches!(
        character,
        '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{206f}'
    );
    is_of_layout || character.is_control()
}

/// Spells out controls but line breaks, so that no user's text can steer the terminal.
pub(crate) fn printable(text: impl Display) -> String {
    let mut shown = String::new();
    for character in text.to_string().chars() {
        if is_control(character) && character != '\n' {
            shown.extend(character.escape_default());
        } else {
            shown.push(character);
        }
    }
    shown
}

/// The known word that `word` is most likely a slip for.
pub(crate) fn nearest<'a>(word: &str, known: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    let word: String = word.chars().take(20).collect();
    let likeness = known.map(|known| (strsim::jaro_winkler(&word, known), known));
    likeness
        .filter(|&(likeness, _)| likeness > 0.75)
        .max_by(|a, b| a.0.total_cmp(&b.0))
        .map(|(_, known)| known)
}

/// `text` as one argument of a POSIX shell.
pub(crate) fn shell_word(text: &str) -> String {
    if text.chars().all(|character| character.is_ascii_alphanumeric() || "-_./".contains(character)) {
        text.to_owned()
    } else {
        format!("'{}'", text.replace('\'', r"'\''"))
    }
}

/// A flag with its value, as a POSIX shell must be given it.
pub(crate) fn shell_flag(name: &str, value: &str) -> String {
    // After a space, a value that starts with a hyphen would be taken for another flag.
    let joint = if value.starts_with('-') { '=' } else { ' ' };
    format!("--{name}{joint}{}", shell_word(value))
}

pub(crate) fn as_one_line(text: &str) -> String {
    printable(text).replace('\n', "\\n")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn commas_come_between_threes_and_never_after_the_sign() {
        let numbers = [0, 999, 1000, -100, -1000, -100_000, -1_234_567, 10_000_000_000_i64];
        let texts = ["0", "999", "1,000", "-100", "-1,000", "-100,000", "-1,234,567", "10,000,000,000"];
        assert_eq!(numbers.map(grouped), texts);
    }

    #[test]
    fn only_one_is_singular() {
        assert_eq!([0, 1, 1000].map(|count| counted(count, "spin")), ["0 spins", "1 spin", "1,000 spins"]);
    }

    #[test]
    fn the_conjunction_comes_before_the_last_of_several() {
        assert_eq!([0, 1, 2, 3].map(|last| listed(1..=last, "or")), ["", "1", "1 or 2", "1, 2 or 3"]);
    }
}
