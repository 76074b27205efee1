//! Compares a text with what it should be: its lines, and the numbers in it.

use std::io::{self, Read};

use super::expected::search_lines;
use crate::phrases::shortened;
use crate::store::Lines;
use crate::workflow::contents::Contents;

/// How many characters are shown before the first that differs.
const CONTEXT: usize = 30;
const BOM: &[u8] = "\u{feff}".as_bytes();
/// Reports spell these counts out.
const NUMBER_WORDS: [&str; 3] = ["never", "once", "twice"];

/// The first line that differs, in words.
pub(super) fn first_difference(expected: Contents, found: impl Read) -> io::Result<Option<String>> {
    let (mut found, mut number) = (Lines::of(found), 0_u64);
    let difference = search_lines(expected, |expected| {
        number += 1;
        Ok(Some(match found.next_line()? {
            Some(found) if found == expected => return Ok(None),
            None => format!("the file ends before {}", quoted(expected)),
            Some(found) if found.starts_with(BOM) && !expected.starts_with(BOM) => {
                "it starts with a byte order mark, as when a spreadsheet saves it".to_owned()
            }
            Some(found) if expected.strip_suffix(b"\n") == Some(found) => {
                "its line end is missing".to_owned()
            }
            Some(found) => {
                let [expected, found] = where_they_differ([&as_text(expected), &as_text(found)]);
                format!("it has \"{found}\", and should have \"{expected}\"")
            }
        }))
    })?;
    if let Some(difference) = difference {
        return Ok(Some(format!("line {number}: {difference}")));
    }
    let end = number;
    while let Some(line) = found.next_line()? {
        number += 1;
        if !line.trim_ascii().is_empty() {
            return Ok(Some(format!("line {number}: {} comes after the end", quoted(line))));
        }
    }
    Ok((number > end).then(|| format!("line {}: blank lines come after the end", end + 1)))
}

/// A short piece of each text, around the first character that differs.
pub(super) fn where_they_differ(texts: [&str; 2]) -> [String; 2] {
    let same = texts[0].chars().zip(texts[1].chars()).take_while(|(a, b)| a == b).count();
    let start = same.saturating_sub(CONTEXT);
    texts.map(|text| {
        let rest = &text[text.char_indices().nth(start).map_or(text.len(), |(place, _)| place)..];
        format!("{}{}", if start > 0 { "..." } else { "" }, shortened(rest))
    })
}

/// A byte order mark would not be seen.
fn as_text(line: &[u8]) -> String {
    String::from_utf8_lossy(line.strip_suffix(b"\n").unwrap_or(line)).replace('\u{feff}', r"\u{feff}")
}

fn quoted(line: &[u8]) -> String {
    format!("\"{}\"", shortened(&as_text(line)))
}

/// Whether all the numbers of `expected` are still there, in their order, whatever came between them.
pub(super) fn keeps_numbers(expected: Contents, found: impl Read) -> io::Result<bool> {
    let (mut found, mut line, mut start) = (Lines::of(found), Vec::new(), 0);
    let lost = search_lines(expected, |expected| {
        for number in words(expected).map(bare).filter(|word| is_number(word)) {
            while !words(&line[start..]).inspect(|word| start += word.len()).any(|word| bare(word) == number)
            {
                let Some(next) = found.next_line()? else { return Ok(Some(())) };
                (line, start) = (next.to_vec(), 0);
            }
        }
        Ok(None)
    });
    Ok(lost?.is_none())
}

/// Each with the byte that ends it. A number keeps its sign, separators and exponent, and `2d6` is one word.
fn words(line: &[u8]) -> impl Iterator<Item = &[u8]> {
    line.split_inclusive(|byte| !byte.is_ascii_alphanumeric() && !b".,-".contains(byte))
}

fn bare(word: &[u8]) -> &[u8] {
    &word[..word.iter().rposition(u8::is_ascii_alphanumeric).map_or(0, |last| last + 1)]
}

fn is_number(word: &[u8]) -> bool {
    word.iter().any(u8::is_ascii_digit) || NUMBER_WORDS.iter().any(|number| number.as_bytes() == word)
}

#[cfg(test)]
mod tests {
    use super::*;

    const REPORT: &str = "Doubles came twice in 1,000 spins.\nMean -4.25* (p = 1e-5), 3 to 5.\n";

    fn made(text: &str) -> impl Fn(&mut dyn io::Write) -> io::Result<()> {
        |out| out.write_all(text.as_bytes())
    }

    #[test]
    fn words_may_come_and_go_but_no_number() {
        let keeps = |old, new| keeps_numbers(&made(REPORT), REPORT.replace(old, new).as_bytes()).unwrap();
        for (old, new) in [("\n", "\nI ran 2 more.\n"), ("Mean", "Average"), ("\n", " "), (" in ", "\r\nin ")]
        {
            assert!(keeps(old, new), "{new}");
        }
        for (old, new) in [
            ("twice", "once"),
            ("1,000", "1,000,000"),
            ("-4", "4"),
            ("25", "2"),
            ("e-5", "e-6"),
            ("3 to 5", "5 to 3"),
        ] {
            assert!(!keeps(old, new), "{new}");
        }
    }

    #[test]
    fn what_can_not_be_seen_is_put_into_words() {
        let said = |found: &str| first_difference(&made("a\n"), found.as_bytes()).unwrap().unwrap();
        assert_eq!(said("a\n\nmine\n"), "line 3: \"mine\" comes after the end");
        assert_eq!(said("a\n\n \n"), "line 2: blank lines come after the end");
        assert!(said("\u{feff}a\n").contains("byte order mark"));
    }

    #[test]
    fn a_difference_is_found_far_into_a_file_that_is_made_in_small_pieces() {
        let text = "some words\n".repeat(20_000);
        let make =
            |out: &mut dyn io::Write| text.as_bytes().chunks(7).try_for_each(|piece| out.write_all(piece));
        assert_eq!(first_difference(&make, text.as_bytes()).unwrap(), None);
        let shorter = first_difference(&make, &text.as_bytes()[..11 * 15_000]).unwrap();
        assert_eq!(shorter.unwrap(), "line 15001: the file ends before \"some words\"");
    }

    #[test]
    fn a_long_line_is_shown_where_it_differs() {
        let line = |middle| format!("{0}{middle}{0}\n", "é".repeat(100));
        let shown = |middle| format!("\"...{}{middle}{}...\"", "é".repeat(30), "é".repeat(29));
        assert_eq!(
            first_difference(&made(&line(1)), line(2).as_bytes()).unwrap(),
            Some(format!("line 1: it has {}, and should have {}", shown(2), shown(1)))
        );
    }
}
