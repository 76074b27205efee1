//! A list of outcomes, under a title or none. Whatever is laid out as a table is refused, as its other
//! columns would be counted too.

use std::collections::{BTreeSet, HashMap};
use std::io::BufRead;

use super::columns::heads_counts;
use super::line::{self, Line, is_number, split_label};
use super::outcomes::Outcomes;
use super::table::is_counts;
use super::text;
use crate::error::{Message, Remedy};
use crate::keys::is_digits;
use crate::sheet::{DELIMITERS, SheetError, split};

/// So many rows show a pattern, or the lack of one.
const SAMPLE: usize = 8;
/// They make a line a phrase, and no row of headings.
const PROSE: [&str; 11] = ["of", "the", "by", "my", "our", "with", "for", "from", "on", "in", "and"];

const IS_UNCLEAR: &str = "may be a title or hold outcomes: put a # before it if it is a title, and otherwise leave only outcomes in it";
const IS_NUMBERED: &str = "is a numbered line: remove the numbers, or give the file a header";
const IS_HEADER: &str = "heads a table, whose other columns are no outcomes (a title needs a # before it)";
const IS_DECIMAL: &str = "seems to have a decimal comma, like the rest: save the numbers without decimals. \
     If each comma parts two outcomes, put a space after it";

const HAS_COMMAS: &str = "has a comma within a number, which could mean three things: write decimals with a point, \
    thousands with nothing between them, and a space after a comma that parts two outcomes";

/// Shows `take` each outcome with its line, and returns the note on the titles.
pub(super) fn read(
    head: &str,
    text: impl BufRead,
    outcomes: &Outcomes,
    mut take: impl FnMut(&str, u64) -> Result<(), SheetError>,
) -> Result<Option<String>, SheetError> {
    let top = text::lines(head.as_bytes(), outcomes).map_while(Result::ok);
    let top: Vec<Line> = top.filter_map(|(number, text)| Line::new(number, text, outcomes)).collect();
    refuse_labels(&top, outcomes)?;
    let is_title = |&place: &usize| top[place].is_title(top.get(place + 1));
    let wordy = &top[..(0..top.len()).take_while(is_title).count()];
    let records = first_of_records(wordy, outcomes);
    let (titles, rows) = top.split_at(records.unwrap_or(wordy.len()));
    refuse_table(titles.last(), rows, outcomes)?;
    if let Some(row) = rows.first().filter(|row| row.is_wordy() && records.is_none()) {
        return Err(row.refusal(IS_UNCLEAR));
    }

    // One short word such as `12` is more likely a slip.
    let mut words = rows.iter().flat_map(|row| &row.words);
    let is_unspaced = words.any(|word| word.len() >= SAMPLE / 2 && outcomes.are_run_together(word));
    let last_title = titles.last().map_or(0, |title| title.number);
    for line in text::lines(text, outcomes) {
        let (number, text) = line?;
        if number > last_title {
            let text = outcomes.as_single_words(&text);
            let (label, rest) = split_label(&text);
            if let Some(reason) =
                fault_of_label(label, rest).filter(|_| !is_run_of_labels(rest.trim(), outcomes))
            {
                return Err(SheetError::quoting(number, &text, reason));
            }
            for word in line::words(rest).map(|word| word.strip_suffix('.').unwrap_or(word)) {
                match is_unspaced && outcomes.are_run_together(word) {
                    true => word.matches(|_| true).try_for_each(|one| take(one, number))?,
                    false => take(word, number)?,
                }
            }
        }
    }
    Ok(line::passed_over(titles))
}

/// The place of the first of these lines that is no title, as each of its words comes again in them, or is
/// a label or nearly one.
fn first_of_records(lines: &[Line], outcomes: &Outcomes) -> Option<usize> {
    let mut counts = HashMap::new();
    lines.iter().flat_map(|line| &line.words).for_each(|word| *counts.entry(word).or_insert(0) += 1);
    let is_record = |word: &String| {
        word.contains(char::is_alphabetic) && counts[word] > 1 || outcomes.has_word_near(word)
    };
    let has_labels = |line: &Line| {
        let labels = line
            .words
            .iter()
            .zip(&line.possible)
            .filter(|&(word, &is_outcome)| is_outcome && !is_number(word));
        2 * labels.count() > line.words.len()
            || line.words.iter().any(|word| is_run_of_labels(word, outcomes))
    };
    // A title may repeat the heading below it.
    let is_repeated =
        |line: &Line| line.words.iter().all(is_record) && (lines.len() != 2 || outcomes.has_labels());
    // Above labels, one lone word is a heading, and several are other names for them.
    let lone = lines.iter().rev().take_while(|line| line.words.len() == 1 && outcomes.has_labels()).count();
    lines
        .iter()
        .position(|line| is_repeated(line) || has_labels(line))
        .or((lone > 1).then(|| lines.len() - lone))
}

/// Of labels of one letter, with perhaps a slip among them.
fn is_run_of_labels(word: &str, outcomes: &Outcomes) -> bool {
    let labels = || word.matches(|_| true).filter(|letter| outcomes.allows(letter)).count();
    outcomes.has_labels() && word.len() >= SAMPLE / 2 && 4 * labels() >= 3 * word.len()
}

/// A file of just a few different words, or letters, is a record of labels.
fn refuse_labels(lines: &[Line], outcomes: &Outcomes) -> Result<(), SheetError> {
    if outcomes.has_labels() || lines.iter().any(|line| line.possible.contains(&true)) {
        return Ok(());
    }
    let words = Vec::from_iter(lines.iter().flat_map(|line| line::words(&line.text)));
    let letters = Vec::from_iter(words.iter().flat_map(|word| word.matches(|_| true)));
    for all in [words, letters] {
        let different = BTreeSet::from_iter(&all);
        if all.len() >= SAMPLE.max(3 * different.len())
            && different.len() <= 6
            && all.iter().all(|word| word.chars().all(char::is_alphabetic))
        {
            let labels = Vec::from_iter(different.iter().map(|label| format!("\"{label}\""))).join(",");
            return Err(SheetError::File(
                Remedy::Dice(format!("d{{{labels}}}")).of("it holds labels, and no numbers"),
            ));
        }
    }
    Ok(())
}

/// One number after a label may as well be a count or a sum, as in `Total: 12`.
fn fault_of_label(label: &str, rest: &str) -> Option<Message> {
    let mut words = line::words(rest);
    let (first, has_second) = (words.next()?, words.next().is_some());
    let is_marked = first.strip_suffix(['.', ')', ':']).is_some_and(is_number);
    match label.trim() {
        "" if is_marked && has_second && first.ends_with(':') && words.all(|word| !is_number(word)) => {
            Some(is_counts())
        }
        "" if is_marked && has_second => Some(IS_NUMBERED.into()),
        label if label.contains(char::is_alphabetic) && !label.ends_with('[') && !has_second => {
            Some(IS_UNCLEAR.into())
        }
        _ => None,
    }
}

fn refuse_table(title: Option<&Line>, rows: &[Line], outcomes: &Outcomes) -> Result<(), SheetError> {
    let Some(first) = rows.first() else { return Ok(()) };
    if let Some(header) = title.filter(|title| heads_cells(title, rows) || heads_words(title, rows)) {
        let has_counts = header.words.iter().any(|word| heads_counts(word));
        return Err(header.refusal(if has_counts { is_counts() } else { Remedy::Column.of(IS_HEADER) }));
    }
    if let Some(row) = rows.iter().find(|row| has_thousands(row, outcomes)) {
        return Err(row.refusal(HAS_COMMAS));
    }
    // A tally sheet may end in a row such as `Total 30`.
    let labelled = &rows[..rows.iter().take_while(|row| is_number(&row.words[0])).count()];
    let reason = if count_up(labelled) {
        let are_pairs =
            !outcomes.are_real() && labelled.iter().all(|row| row.possible[0] && row.words.len() == 2);
        if are_pairs { is_counts() } else { fault_of_label("", &first.text).unwrap_or(IS_NUMBERED.into()) }
    } else if are_sorted_pairs(labelled) || is_above_its_counts(rows, outcomes) {
        is_counts()
    } else if outcomes.are_real()
        && rows.iter().all(|row| !row.text.contains('.'))
        && rows.iter().any(has_comma_in_number)
    {
        HAS_COMMAS.into()
    } else if have_decimal_commas(rows) {
        IS_DECIMAL.into()
    } else {
        return Ok(());
    };
    Err(first.refusal(reason))
}

/// Whether `title` has a cell above each of several in a row. A title's cell, if any, is the first.
fn heads_cells(title: &Line, rows: &[Line]) -> bool {
    DELIMITERS.into_iter().any(|delimiter| {
        let headings = split(&title.text, delimiter);
        let rows = rows.iter().filter(|row| row.text.contains(char::from(delimiter)));
        let mut widths = rows.map(|row| split(&row.text, delimiter).width());
        headings.width() > 1
            && widths.find(|&width| width > 1).is_some_and(|width| width <= headings.cells.len())
    })
}

/// Whether only spaces part the columns, and `title` has a word for each.
fn heads_words(title: &Line, rows: &[Line]) -> bool {
    let [first, _, ..] = rows else { return false };
    let (width, sample) = (first.words.len(), &rows[..rows.len().min(SAMPLE)]);
    let is_grid = sample.iter().all(|row| row.words.len() == width && !row.text.contains([',', ';', ':']));
    let is_phrase = title.words.iter().any(|word| PROSE.contains(&word.as_str()));
    // A number is part of a title such as `Lab 3`, but the sums give `Die 1 Die 2 Total` away.
    let are_names = !title.words.iter().any(|word| is_number(word)) || sample.iter().all(ends_in_its_sum);
    is_grid && (2..=title.words.len()).contains(&width) && are_names && !is_phrase
}

fn ends_in_its_sum(row: &Line) -> bool {
    let mut numbers = row.words.iter().rev().filter_map(|word| word.parse::<i32>().ok()).map(i64::from);
    row.words.len() > 2 && numbers.next() == Some(numbers.sum())
}

/// Whether each row starts with one more than the last, which real dice would hardly ever do.
fn count_up(rows: &[Line]) -> bool {
    let label = |row: &Line| row.words[0].parse::<i32>().ok().filter(|_| row.words.len() > 1).map(i64::from);
    let follows = |pair: &[Line]| label(&pair[0]).is_some_and(|number| label(&pair[1]) == Some(number + 1));
    rows.len() >= SAMPLE / 2 && rows.windows(2).take(SAMPLE - 1).all(follows)
}

/// Whether the first of each pair only rises or only falls, for longer than real dice would.
fn are_sorted_pairs(rows: &[Line]) -> bool {
    let first =
        |row: &Line| row.words[0].parse::<i64>().ok().filter(|_| row.words.len() == 2 && row.possible[0]);
    rows.iter().map(first).collect::<Option<Vec<_>>>().is_some_and(|firsts| {
        firsts.len() >= 6 && (firsts.is_sorted_by(|a, b| a < b) || firsts.is_sorted_by(|a, b| a > b))
    })
}

fn is_above_its_counts(rows: &[Line], outcomes: &Outcomes) -> bool {
    let [above, below] = rows else { return false };
    let listed: Vec<i64> = above.words.iter().filter_map(|word| outcomes.parse(word).ok()).collect();
    above.words.len() == below.words.len() && above.words != below.words && outcomes.are_listed_by(&listed)
}

fn have_decimal_commas(rows: &[Line]) -> bool {
    let cells = rows.iter().flat_map(|row| row.text.split(|c| c != ',' && line::separates(c)));
    let mut cells = cells.map(|cell| cell.trim_matches(',')).filter(|cell| cell.contains(','));
    let is_decimal = |cell: &str| matches!(cell.split_once(','), Some((_, "0" | "00" | "000")));
    cells.clone().count() > 1 && cells.all(is_decimal)
}

fn has_comma_in_number(row: &Line) -> bool {
    row.text.as_bytes().windows(3).any(|three| matches!(three, [b'0'..=b'9', b',', b'0'..=b'9']))
}

/// Whether it has a number such as `1,250.5`, or among reals `1,250`.
fn has_thousands(row: &Line, outcomes: &Outcomes) -> bool {
    row.text.split(|mark: char| mark.is_whitespace() || ";[]()\"".contains(mark)).any(|cell| {
        let cell = cell.trim_start_matches('-').trim_end_matches([',', '.']);
        let (whole, decimals) = cell.split_once('.').unwrap_or((cell, ""));
        let is_grouped = whole.split_once(',').is_some_and(|(first, rest)| {
            is_digits(first)
                && first.len() <= 3
                && rest.split(',').all(|group| group.len() == 3 && is_digits(group))
        });
        is_grouped && (is_digits(decimals) || decimals.is_empty() && outcomes.are_real())
    })
}
