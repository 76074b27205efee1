//! Numbers, words and text as people type them, in a plan, a flag or a dialogue.

use std::ops::RangeInclusive;

use crate::phrases::grouped;

/// The most rolls or spins in a trial.
pub(crate) const MAX_SIZE: u64 = 1_000_000_000_000_000;
/// The most characters in a title, an author or a name.
pub(crate) const MAX_TEXT: usize = 300;
/// What people put between groups of three digits.
const SEPARATORS: [char; 8] = [',', '_', ' ', '\u{a0}', '\u{202f}', '\u{2009}', '\'', '’'];

/// Why some text is not the number that was wanted.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub(crate) enum BadNumber {
    #[error("expected a whole number, such as 600, 10_000 or 1e6")]
    Unreadable,
    #[error("expected a whole number, not a fraction")]
    Fraction,
    #[error("a point before three digits may mark thousands or decimals: write {0} for thousands")]
    AmbiguousPoint(String),
    #[error("expected a whole number: write this power as 1e{0}")]
    Power(u8),
    #[error("the limit is {} to {}", grouped(*.0.start()), grouped(*.0.end()))]
    Outside(RangeInclusive<u64>),
    #[error("the limit is -10^15 to 10^15")]
    FarFromZero,
}

/// Why some text can't be a title, an author or a name.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub(crate) enum BadText {
    #[error("it can't be empty")]
    Empty,
    #[error("it can't hold control characters, such as a tab or a line break")]
    Control,
    #[error("the limit is {MAX_TEXT} characters")]
    TooLong,
}

/// A title, an author or a name, without the spaces around it.
pub(crate) fn parse_text(text: &str) -> Result<String, BadText> {
    match text.trim() {
        "" => Err(BadText::Empty),
        text if text.contains(char::is_control) => Err(BadText::Control),
        text if text.chars().count() > MAX_TEXT => Err(BadText::TooLong),
        text => Ok(text.to_owned()),
    }
}

/// The size of a trial: `10000`, `10_000`, `10,000`, `10 000`, `1e4` or `10000.0`.
pub(crate) fn parse_size(text: &str) -> Result<u64, BadNumber> {
    parse_whole(text, 1..=MAX_SIZE)
}

/// Any whole number, spelt as a size may be. It is read in decimal, so nothing is rounded.
pub(crate) fn parse_whole(text: &str, allowed: RangeInclusive<u64>) -> Result<u64, BadNumber> {
    let text = text.trim();
    if let Some(power) = text.strip_prefix("10^").and_then(|power| power.parse().ok()) {
        return Err(BadNumber::Power(power));
    }
    let unsigned = text.strip_prefix(['+', '-']).unwrap_or(text);
    let value = magnitude(unsigned)?.filter(|&value| value == 0 || !text.starts_with('-'));
    value.filter(|value| allowed.contains(value)).ok_or(BadNumber::Outside(allowed))
}

/// A parameter's value, which may be below 0.
pub(crate) fn parse_integer(text: &str) -> Result<i64, BadNumber> {
    let unsigned = text.trim().strip_prefix(['-', '−']).filter(|rest| !rest.starts_with(['+', '-']));
    match parse_whole(unsigned.unwrap_or(text), 0..=MAX_SIZE) {
        Ok(size) => Ok(if unsigned.is_some() { -(size as i64) } else { size as i64 }),
        Err(BadNumber::Outside(_)) => Err(BadNumber::FarFromZero),
        Err(bad) => Err(bad),
    }
}

/// Any number in plain digits, exactly: `1e3` is `1000`, and `-2.50e-1` is `-0.25`.
pub(crate) fn plain_number(text: &str) -> Result<String, BadNumber> {
    let text = text.trim();
    let unsigned = text.strip_prefix(['+', '-', '−']).unwrap_or(text);
    let (digits, zeros) = scientific(unsigned)?;
    refuse_thousands(unsigned, |last| last == "000")?;
    let sign = if text.starts_with(['-', '−']) && digits != "0" { "-" } else { "" };
    let places = zeros.unsigned_abs() as usize;
    match zeros {
        0..=18 => Ok(format!("{sign}{digits}{}", "0".repeat(places))),
        -18..0 => {
            let padded = format!("{digits:0>width$}", width = places + 1);
            let (whole, fraction) = padded.split_at(padded.len() - places);
            Ok(format!("{sign}{whole}.{fraction}"))
        }
        _ => Err(BadNumber::FarFromZero),
    }
}

/// `None` for a number that is too large.
fn magnitude(text: &str) -> Result<Option<u64>, BadNumber> {
    let (digits, zeros) = scientific(text)?;
    refuse_thousands(text, is_digits)?;
    let zeros = u32::try_from(zeros).or(Err(BadNumber::Fraction))?;
    Ok(digits.parse::<u64>().ok().and_then(|digits| digits.checked_mul(10u64.checked_pow(zeros)?)))
}

/// The significant digits, and the power of ten that they are multiplied by.
fn scientific(text: &str) -> Result<(String, i64), BadNumber> {
    let (mantissa, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, "0"));
    let exponent: i32 = exponent.parse().or(Err(BadNumber::Unreadable))?;
    if !is_grouped(whole) || !is_digits(fraction) {
        return Err(BadNumber::Unreadable);
    }
    let digits = whole.replace(SEPARATORS, "") + fraction;
    let zeros = digits.len() - digits.trim_end_matches('0').len();
    Ok(match digits.trim_matches('0') {
        "" => ("0".to_owned(), 0),
        significant => (significant.to_owned(), i64::from(exponent) + zeros as i64 - fraction.len() as i64),
    })
}

/// Much of the world writes ten thousand as `10.000`.
fn refuse_thousands(text: &str, is_doubtful: fn(&str) -> bool) -> Result<(), BadNumber> {
    match text.split_once('.') {
        Some((whole, last))
            if last.len() == 3 && is_doubtful(last) && whole.len() <= 3 && !whole.starts_with('0') =>
        {
            Err(BadNumber::AmbiguousPoint(format!("{whole}{last}")))
        }
        _ => Ok(()),
    }
}

pub(crate) fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// Whether these are digits, with separators only between threes: `1,5` and `4 4 6` are no number.
fn is_grouped(text: &str) -> bool {
    let Some((first, rest)) = text.split_once(SEPARATORS) else { return is_digits(text) };
    let leads = is_digits(first) && first.len() <= 3 && !first.starts_with('0');
    leads && rest.split(SEPARATORS).all(|group| is_digits(group) && group.len() == 3)
}

/// The items of a list, whatever stands between them.
pub(crate) fn items(list: &str) -> Vec<&str> {
    list.trim_matches(['[', ']']).split([',', ' ', ';']).filter(|item| !item.is_empty()).collect()
}

/// A key or a named choice, whatever its letter case, its dashes and the spaces around it.
pub(crate) fn normalised(word: &str) -> String {
    word.trim().to_ascii_lowercase().replace('-', "_")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_spelling_of_ten_thousand_is_ten_thousand() {
        let spellings = [
            "10000",
            "10_000",
            "10,000",
            "10 000",
            "10\u{202f}000",
            "1e4",
            "1E+4",
            "0.1e5",
            "10000.0",
            " +10000 ",
        ];
        for text in spellings {
            assert_eq!(parse_size(text), Ok(10_000), "{text}");
        }
    }

    #[test]
    fn nothing_is_rounded_on_the_way() {
        assert_eq!(parse_size("999999999999999.0"), Ok(MAX_SIZE - 1));
        assert_eq!(parse_size("100000000000000.001"), Err(BadNumber::Fraction));
        assert_eq!(parse_size("1e-400"), Err(BadNumber::Fraction));
    }

    #[test]
    fn any_number_has_one_plain_spelling() {
        let typed = ["1e3", "-2.50e-1", "+0.450", "-0.0", "1.125", "12.0"];
        assert_eq!(
            typed.map(|text| plain_number(text).unwrap()),
            ["1000", "-0.25", "0.45", "0", "1.125", "12"]
        );
        assert!(["10.000", "1e400", "1e-400", "nan", "--1"].iter().all(|text| plain_number(text).is_err()));
    }

    #[test]
    fn sizes_past_either_end_name_the_limit() {
        for text in ["0", "-5", "1000000000000001", "1e400", "18446744073709551617"] {
            assert_eq!(parse_size(text).unwrap_err().to_string(), "the limit is 1 to 1,000,000,000,000,000");
        }
    }

    #[test]
    fn separators_that_may_mean_something_else_are_refused() {
        assert_eq!(parse_size("10.000"), Err(BadNumber::AmbiguousPoint("10000".into())));
        for text in ["1,5", "0,500", "4 4 6", "1.000.000", "10,", "", "inf", "1e", "--1"] {
            assert_eq!(parse_size(text), Err(BadNumber::Unreadable), "{text}");
        }
    }
}
