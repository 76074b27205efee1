//! One line of a list: its label, its words, and whether it is a title.

use super::outcomes::Outcomes;
use crate::error::Message;
use crate::phrases::{first_few, shortened};
use crate::sheet::SheetError;

const OPENING: [char; 3] = ['[', '(', '{'];
const CLOSING: [char; 3] = [']', ')', '}'];

/// Quotes are among the separators because spreadsheets put those around cells.
pub(super) fn separates(character: char) -> bool {
    character.is_whitespace() || matches!(character, ',' | ';' | '"')
}

pub(super) fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(separates).filter(|word| !word.is_empty())
}

pub(super) fn is_number(word: &str) -> bool {
    word.trim_matches('\'').replace('−', "-").parse::<f64>().is_ok()
}

/// Parts a label, such as `Rolls:` or `rolls = c(`, from the rest, and drops the brackets around that.
pub(super) fn split_label(text: &str) -> (&str, &str) {
    let is_named = text.chars().find(|c| c.is_alphanumeric()).is_some_and(char::is_alphabetic);
    let is_time =
        |at: usize| text[..at].ends_with(|c: char| c.is_ascii_digit()) && starts_with_digit(&text[at + 1..]);
    let mark = text.find([':', '=']).filter(|&at| is_named && !is_time(at));
    let after_mark = mark.map_or(0, |at| at + 1);
    let before_numbers = text[after_mark..].split(|c: char| c.is_ascii_digit()).next().unwrap_or_default();
    let (label, rest) = text.split_at(after_mark + before_numbers.rfind(OPENING).map_or(0, |at| at + 1));
    // R starts each line with a place in the list, as in `[26] 4 1`.
    let after_place = rest.split_once("] ").filter(|(place, _)| label.trim() == "[" && is_number(place));
    let rest = after_place.map_or(rest, |(_, rest)| rest);
    (label, rest.trim_end_matches(|c| separates(c) || CLOSING.contains(&c) || c == '.'))
}

fn starts_with_digit(text: &str) -> bool {
    text.starts_with(|c: char| c.is_ascii_digit())
}

/// A line that isn't blank, taken apart.
pub(super) struct Line {
    pub number: u64,
    pub text: String,
    /// In lower case but for labels, and without brackets or the mark that ends a label such as `3:`.
    pub words: Vec<String>,
    /// For each word, whether it is an outcome.
    pub possible: Vec<bool>,
}

impl Line {
    pub fn new(number: u64, text: String, outcomes: &Outcomes) -> Option<Self> {
        let joined = outcomes.as_single_words(&text);
        let bare = |word| str::trim_start_matches(word, OPENING).trim_end_matches(['.', ':', ']', ')', '}']);
        let is_possible =
            |word: &str| outcomes.allows(word) || (outcomes.has_labels() && outcomes.are_run_together(word));
        // Labels may differ in case alone.
        let spelt = |word: &str| match word.to_lowercase() {
            lower if outcomes.has_labels() && (is_possible(word) || is_possible(&lower)) => word.to_owned(),
            lower => lower,
        };
        let words: Vec<String> = words(&joined).map(bare).map(spelt).collect();
        let possible = words.iter().map(|word| is_possible(word)).collect();
        (!words.is_empty()).then_some(Self { number, text, words, possible })
    }

    fn has_text(&self) -> bool {
        !self.words.iter().zip(&self.possible).all(|(word, &is_outcome)| is_outcome || is_number(word))
    }

    /// At least half words, or years. A line that is mostly numbers holds outcomes, and a slip.
    pub fn is_wordy(&self) -> bool {
        let is_year = |word: &str| word.parse().is_ok_and(|year: u32| (1900..2100).contains(&year));
        let numbers = self.words.iter().filter(|word| is_number(word) && !is_year(word)).count();
        let (label, rest) = split_label(&self.text);
        let is_pasted = label.ends_with(OPENING) && (label.contains(['=', '<']) || label.ends_with("(["));
        let holds_a_list = is_pasted && words(rest).next().is_some_and(is_number);
        self.has_text() && 2 * numbers <= self.words.len() && !holds_a_list
    }

    /// Wordy, but not as `3 x` is, or `1O`, or `Ann 3` above `Bob 4`.
    pub fn is_title(&self, next: Option<&Self>) -> bool {
        let outcomes = self.possible.iter().filter(|&&possible| possible).count();
        let starts_as_outcomes = self.possible[0] && 2 * outcomes >= self.words.len();
        let is_mistyped = self.words.iter().all(|word| is_number(word) || is_nearly_a_number(word));
        let is_like = |next: &Self| {
            let both_end_in_one = [self, next].iter().all(|line| line.possible.ends_with(&[true]));
            next.is_wordy() && both_end_in_one
                || next.has_text() && outcomes > 0 && next.possible == self.possible
        };
        self.is_wordy() && !starts_as_outcomes && !is_mistyped && !next.is_some_and(is_like)
    }

    pub fn refusal(&self, reason: impl Into<Message>) -> SheetError {
        SheetError::quoting(self.number, &self.text, reason)
    }
}

/// Such as `1o`, `l2` or `4?`, but not `2d6`.
fn is_nearly_a_number(word: &str) -> bool {
    let starts_as_one = starts_with_digit(word) && !word.contains('d');
    word.len() <= 3 && (starts_as_one || is_number(&word.replace(['o', 'l'], "1")))
}

/// The note on lines of words that were passed over.
pub(super) fn passed_over(lines: &[Line]) -> Option<String> {
    let quoted = Vec::from_iter(lines.iter().map(|line| format!("`{}`", shortened(line.text.trim()))));
    Some(match lines {
        [] => return None,
        [only] => format!("line {} was taken for a title: {}", only.number, quoted[0]),
        [first, .., last] => {
            format!(
                "lines {} to {} were taken for a title: {}",
                first.number,
                last.number,
                first_few(&quoted)
            )
        }
    })
}
