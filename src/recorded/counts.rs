//! How often each outcome came: in pairs, in a row below the outcomes, or bare.

use std::collections::{BTreeMap, BTreeSet};
use std::io::BufRead;

use super::columns::heads_counts;
use super::line::{self, Line, is_number};
use super::outcomes::{Outcomes, plain, whole};
use super::summary::Summary;
use super::text;
use crate::error::{Message, Remedy};
use crate::keys::MAX_SIZE;
use crate::phrases::{counted, first_few, grouped, shortened};
use crate::sheet::SheetError;
use crate::totals::Counts;

/// Without named columns the whole file is held, as its shape says what its numbers are.
const MAX_WORDS: usize = 1_000_000;

pub(super) struct CountsReader<'a> {
    counts: BTreeMap<i64, u64>,
    pub summary: Summary<'a>,
}

/// A line of numbers, and the words before them.
struct Row {
    line: u64,
    label: Vec<String>,
    numbers: Vec<String>,
}

impl<'a> CountsReader<'a> {
    pub fn new(outcomes: &'a Outcomes) -> Self {
        Self { counts: BTreeMap::new(), summary: Summary::new(outcomes) }
    }

    pub fn add(&mut self, outcome: &str, count: &str, line: u64) -> Result<(), SheetError> {
        let refusal = |word, reason: Message| Err(SheetError::quoting(line, word, reason));
        let Some(count) = whole(count).and_then(|count| u64::try_from(count).ok()) else {
            return refusal(count, "is no count: that is a whole number, from 0 up".into());
        };
        let parsed = match self.summary.outcomes.parse(outcome) {
            Ok(parsed) => parsed,
            Err(_) if is_number(outcome) && count == 0 => return Ok(()),
            // A row such as `Total 60`.
            Err(_) if !is_number(outcome) && count > 0 && count == self.summary.plays => return Ok(()),
            Err(why) if is_number(outcome) || self.counts.is_empty() => return refusal(outcome, why),
            Err(why) => {
                let sum = grouped(self.summary.plays);
                return refusal(
                    outcome,
                    why.reworded(|why| format!("{why}, and its count is not the sum of those above, {sum}")),
                );
            }
        };
        if count > MAX_SIZE - self.summary.plays {
            return Err(SheetError::Line(
                line,
                format!("the counts may add up to {}", grouped(MAX_SIZE)).into(),
            ));
        } else if self.counts.insert(parsed, count).is_some() {
            return refusal(outcome, Remedy::Condition.of("has a count already: keep one set of counts"));
        }
        self.summary.add(parsed, count, line);
        Ok(())
    }

    pub fn read(&mut self, text: impl BufRead) -> Result<(), SheetError> {
        let outcomes = self.summary.outcomes;
        let rows = self.rows(text)?;
        let numbers = || rows.iter().flat_map(|row| row.numbers.iter().map(|number| (number, row.line)));
        let is_one_each = numbers().count() as u64 == outcomes.count();
        let is_pair = |row: &Row| match row.numbers.len() {
            2 => row.label == rows[0].label,
            numbers => numbers == 1 && row.label.len() == 1 && rows[0].numbers.len() == 2,
        };
        let are_pairs = rows.iter().all(is_pair) && !(rows.len() == 1 && is_one_each);
        let is_across = |above: &Row, below: &Row| match above.numbers.len() {
            width if width != below.numbers.len() => false,
            2 if are_pairs => outcomes.count() == 2 && !outcomes.allows(&below.numbers[0]),
            width => width > 1 && (!is_one_each || names_outcomes(above, outcomes)),
        };
        let labels = BTreeSet::from_iter(rows.iter().map(|row| &row.label).filter(|label| !label.is_empty()));
        let are_named = labels.len() > 1 && rows.iter().all(|row| row.numbers.len() == 1);
        let are_mostly_pairs =
            !is_one_each && 2 * rows.iter().filter(|row| is_pair(row)).count() > rows.len();
        if let Some(row) = rows.iter().find(|row| !is_pair(row)).filter(|_| are_named || are_mostly_pairs) {
            let text = [&row.label[..], &row.numbers].concat().join(" ");
            return Err(SheetError::quoting(row.line, &text, "is not a possible outcome and its count"));
        }
        match &rows[..] {
            [above, below] if is_across(above, below) => {
                self.summary.reach(above.line);
                let mut pairs = above.numbers.iter().zip(&below.numbers);
                pairs.try_for_each(|(outcome, count)| self.add(outcome, count, below.line))
            }
            _ if are_pairs => rows.iter().try_for_each(|row| {
                let mut words = row.label.iter().chain(&row.numbers).rev();
                let (count, outcome) = (words.next().expect("a pair"), words.next().expect("a pair"));
                self.add(outcome, count, row.line)
            }),
            _ if is_one_each
                && numbers()
                    .enumerate()
                    .all(|(place, (word, _))| outcomes.parse(word) == Ok(outcomes.nth(place))) =>
            {
                Err(SheetError::File("it lists the outcomes, but not their counts".into()))
            }
            _ if is_one_each => numbers().enumerate().try_for_each(|(place, (count, line))| {
                self.add(&outcomes.label(outcomes.nth(place)), count, line)
            }),
            _ => Err(SheetError::File(Remedy::BothColumns.of(format!(
                "it has {} on {}, which is neither an outcome and its count on each line, nor a row of outcomes \
                 above a row of counts, nor one count for each of the {}",
                counted(numbers().count(), "number"),
                counted(rows.len(), "line"),
                counted(outcomes.count(), "possible outcome"),
            )))),
        }
    }

    /// Lines of words may stand above and below the counts, as they do in a dialogue.
    fn rows(&mut self, text: impl BufRead) -> Result<Vec<Row>, SheetError> {
        let (mut rows, mut wordy, mut held) = (Vec::new(), Vec::new(), 0);
        for line in text::lines(text, self.summary.outcomes) {
            let (number, text) = line?;
            let Some(line) = Line::new(number, cells_of(&text), self.summary.outcomes) else { continue };
            held += line.words.len();
            if held > MAX_WORDS {
                let limit = format!("without named columns, the limit is {}", counted(MAX_WORDS, "word"));
                return Err(SheetError::Line(number, Remedy::BothColumns.of(limit)));
            }
            let has_cells = text.trim_matches(line::separates).contains([',', ';', '\t']);
            let ends_a_pair = line.words.len() == 2 && is_number(&line.words[1]);
            let may_be_counted = match rows.is_empty() {
                true => ends_a_pair && has_cells,
                false => ends_a_pair || is_number(&line.words[0]),
            };
            if line.is_title(None) && !may_be_counted {
                if rows.is_empty() && has_cells && line.words.len() > 1 && heads_counts(&line.words[0]) {
                    return Err(SheetError::quoting(
                        number,
                        &text,
                        Remedy::CountColumn.of("has the counts first"),
                    ));
                }
                wordy.push(format!("`{}`", shortened(text.trim())));
            } else {
                let mut label = line.words;
                let first = label
                    .iter()
                    .zip(line.possible)
                    .position(|(word, is_outcome)| is_outcome || is_number(word));
                let numbers = label.split_off(first.unwrap_or(0));
                rows.push(Row { line: number, label, numbers });
            }
        }
        self.summary
            .notes
            .extend((!wordy.is_empty()).then(|| format!("passed over {}", first_few(&wordy)).into()));
        Ok(rows)
    }

    pub fn finish(self) -> Result<(Counts, Vec<Message>), SheetError> {
        Ok((self.counts.into_iter().collect(), self.summary.of_counts()?))
    }
}

/// Each of them once.
fn names_outcomes(row: &Row, outcomes: &Outcomes) -> bool {
    let named = row.numbers.iter().filter_map(|number| outcomes.parse(number).ok());
    BTreeSet::from_iter(named).len() == row.numbers.len()
}

/// The line with spaces between its cells, and without the bar of a histogram. Where something else
/// parts the cells, a comma before three digits marks thousands.
fn cells_of(text: &str) -> String {
    let text = plain(text.trim().trim_end_matches(['*', ' ']));
    let parts = |c| c == ':' || c != ',' && line::separates(c);
    if !text.contains(parts) {
        return text;
    }
    let ungrouped = |cell: &str| {
        let is_grouped = cell.contains(',') && cell.split(',').skip(1).all(|group| group.len() == 3);
        whole(cell).filter(|_| is_grouped).map_or_else(|| cell.to_owned(), |number| number.to_string())
    };
    Vec::from_iter(text.split(parts).map(|cell| ungrouped(cell.trim_matches(',')))).join(" ")
}
