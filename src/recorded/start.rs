//! What the top of a file says about it: where its titles end, and whether a list follows at all.

use super::counter::Counter;
use super::{Column, RecordError, list};
use crate::phrases::{first_few, shortened};

const DELIMITERS: [u8; 3] = [b',', b';', b'\t'];
/// So many rows show a pattern, or the lack of one.
const SAMPLE: usize = 8;
/// They make a line a phrase, and no row of headings.
const PROSE: [&str; 11] = ["of", "the", "by", "my", "our", "with", "for", "from", "on", "in", "and"];
const HEADINGS_OF_COUNTS: [&str; 6] = ["count", "counts", "frequency", "freq", "tally", "times"];

/// What a file turns out to be.
pub(super) enum Start {
    /// The outcomes come after `titles` lines, which the note quotes.
    List {
        titles: u64,
        note: Option<String>,
    },
    Table(Column),
}

/// A line that isn't blank.
struct Line<'a> {
    number: u64,
    text: &'a str,
    /// In lower case, and without the mark that ends a label such as `3:`.
    words: Vec<String>,
    /// For each word, whether the game can give it.
    possible: Vec<bool>,
}

impl Start {
    /// Tells titles from outcomes. Refuses a line that may be either, and a table, whose other
    /// columns would be counted too.
    pub fn of(head: &str, counter: &Counter) -> Result<Self, RecordError> {
        let head = head.replace("\r\n", "\n");
        let lines = head.split(['\n', '\r']).zip(1..).map(|(text, number)| Line::new(text, number, counter));
        let lines: Vec<Line> = lines.filter(|line| !line.words.is_empty()).collect();
        if let Some(delimiter) = lines.iter().take_while(|line| line.has_text()).find_map(trace_delimiter) {
            return Ok(Self::Table(Column { name: "outcome".into(), delimiter }));
        }

        let is_title = |&place: &usize| lines[place].is_title(lines.get(place + 1));
        let (titles, rows) = lines.split_at((0..lines.len()).take_while(is_title).count());
        refuse_table(titles.last(), rows)?;
        match rows.first() {
            Some(row) if row.is_wordy() || !is_number(&row.words[0]) => Err(row.refusal(
                "may be a title or hold outcomes: remove the line if it is a title, \
                 and otherwise leave only outcomes in it",
            )),
            _ => Ok(Self::List { titles: titles.last().map_or(0, |line| line.number), note: note(titles) }),
        }
    }
}

impl<'a> Line<'a> {
    fn new(text: &'a str, number: u64, counter: &Counter) -> Self {
        let plain = text.to_ascii_lowercase().replace("double zero", "00").replace('−', "-");
        let words: Vec<String> =
            list::words(&plain).map(|word| word.trim_end_matches(['.', ':', ')']).to_owned()).collect();
        let possible = words.iter().map(|word| is_number(word) && counter.allows(word)).collect();
        Self { number, text, words, possible }
    }

    fn has_text(&self) -> bool {
        !self.words.iter().all(|word| is_number(word))
    }

    /// At least half words, or years. A line that is mostly numbers holds outcomes, and a slip.
    fn is_wordy(&self) -> bool {
        let is_year = |word: &str| word.parse().is_ok_and(|year: u32| (1900..2100).contains(&year));
        let numbers = self.words.iter().filter(|word| is_number(word) && !is_year(word)).count();
        self.has_text() && 2 * numbers <= self.words.len()
    }

    /// Wordy, but not as `3 x` is, or `1O`, or `Ann 3` above `Bob 4`.
    fn is_title(&self, next: Option<&Self>) -> bool {
        let outcomes = self.possible.iter().filter(|&&possible| possible).count();
        let starts_as_outcomes = self.possible[0] && 2 * outcomes >= self.words.len();
        let is_mistyped = self.words.iter().all(|word| is_number(word) || is_nearly_a_number(word));
        let is_like = |next: &Self| {
            let both_end_in_one = [self, next].iter().all(|line| line.possible.ends_with(&[true]));
            next.has_text() && (both_end_in_one || outcomes > 0 && next.possible == self.possible)
        };
        self.is_wordy() && !starts_as_outcomes && !is_mistyped && !next.is_some_and(is_like)
    }

    fn cells(&self, delimiter: u8) -> impl Iterator<Item = &str> {
        self.text.split(char::from(delimiter)).map(|cell| cell.trim().trim_matches('"'))
    }

    /// Its cells up to the last that isn't empty.
    fn width(&self, delimiter: u8) -> usize {
        let filled = self.cells(delimiter).zip(1..).filter(|(cell, _)| !cell.is_empty());
        filled.last().map_or(0, |(_, place)| place)
    }

    fn has_any(&self, words: &[&str]) -> bool {
        self.words.iter().any(|word| words.contains(&word.as_str()))
    }

    fn ends_in_its_sum(&self) -> bool {
        let numbers: Vec<i32> = self.words.iter().filter_map(|word| word.parse().ok()).collect();
        let is_sum = |(&last, others): (&i32, &[i32])| {
            others.iter().copied().map(i64::from).sum::<i64>() == i64::from(last)
        };
        numbers.split_last().is_some_and(is_sum)
    }

    fn quoted(&self) -> String {
        format!("`{}`", shortened(self.text.trim()))
    }

    fn refusal(&self, reason: &str) -> RecordError {
        RecordError::Line(self.number, format!("{} {reason}", self.quoted()))
    }
}

fn is_number(word: &str) -> bool {
    word.trim_start_matches('\'').parse::<f64>().is_ok()
}

/// Such as `1o`, `l2` or `4?`, but not `2d6`.
fn is_nearly_a_number(word: &str) -> bool {
    let starts_as_one = word.starts_with(|c: char| c.is_ascii_digit()) && !word.contains('d');
    word.len() <= 3 && (starts_as_one || is_number(&word.replace(['o', 'l'], "1")))
}

fn note(titles: &[Line]) -> Option<String> {
    let quoted = first_few(&titles.iter().map(Line::quoted).collect::<Vec<_>>());
    Some(match titles {
        [] => return None,
        [only] => format!("line {} was taken for a title: {quoted}", only.number),
        [first, .., last] => {
            format!("lines {} to {} were taken for a title: {quoted}", first.number, last.number)
        }
    })
}

fn trace_delimiter(line: &Line) -> Option<u8> {
    let has = |delimiter, name: &str| line.cells(delimiter).any(|cell| cell.eq_ignore_ascii_case(name));
    DELIMITERS.into_iter().find(|&delimiter| has(delimiter, "position") && has(delimiter, "outcome"))
}

fn refuse_table(title: Option<&Line>, rows: &[Line]) -> Result<(), RecordError> {
    let header = title.filter(|title| heads_cells(title, rows) || heads_words(title, rows));
    // A tally sheet may end in a row such as `Total 30`.
    let labelled = &rows[..rows.iter().take_while(|row| is_number(&row.words[0])).count()];
    let counts_up = count_up(labelled);
    let is_tally = header.is_some_and(|header| header.has_any(&HEADINGS_OF_COUNTS))
        || counts_up && labelled.iter().all(|row| row.possible[0]);
    match header {
        _ if is_tally => Err(header.unwrap_or(&rows[0]).refusal(
            "seems to start a table of counts, which is no list of rolls or spins: write each outcome \
             as often as it came. If each row is one roll or spin, name the --column of outcomes",
        )),
        Some(header) => Err(header.refusal(
            "heads a table, whose other columns are no outcomes: name the column of outcomes with \
             --column (and --delimiter, unless it is a comma). If the line is a title, remove it",
        )),
        None if counts_up => Err(RecordError::Line(
            rows[0].number,
            "these lines are numbered: remove the numbers, or give the file a header and name a --column"
                .into(),
        )),
        None => Ok(()),
    }
}

/// Whether `title` has a cell above each of several in a row. A title's cell, if any, is the first.
fn heads_cells(title: &Line, rows: &[Line]) -> bool {
    DELIMITERS.into_iter().filter(|&delimiter| title.width(delimiter) > 1).any(|delimiter| {
        let width = rows.iter().map(|row| row.width(delimiter)).find(|&width| width > 1);
        width.is_some_and(|width| width <= title.cells(delimiter).count())
    })
}

/// Whether only spaces part the columns, and `title` has a heading for each.
fn heads_words(title: &Line, rows: &[Line]) -> bool {
    let [first, _, ..] = rows else { return false };
    let (width, headings) = (first.words.len(), title.words.len());
    let sample = || rows.iter().take(SAMPLE);
    let is_grid = width > 1 && sample().all(|row| row.words.len() == width && !row.text.contains([',', ';']));
    // Headings such as `Die A` have several words, and then a column of totals gives the table away.
    let are_names = !title.words.iter().any(|word| is_number(word));
    let fits = headings == width && are_names || headings > width && sample().all(Line::ends_in_its_sum);
    is_grid && fits && !title.has_any(&PROSE)
}

/// Whether each row starts with one more than the last, which real dice would hardly ever do.
fn count_up(rows: &[Line]) -> bool {
    let label = |row: &Line| row.words[0].parse::<i32>().ok().filter(|_| row.words.len() > 1).map(i64::from);
    let follows = |pair: &[Line]| label(&pair[0]).is_some_and(|number| label(&pair[1]) == Some(number + 1));
    rows.len() >= SAMPLE / 2 && rows.windows(2).take(SAMPLE - 1).all(follows)
}
