//! What has been read, in a few lines for the user, who alone can tell whether it is what was meant.

use super::outcomes::Outcomes;
use crate::error::{Message, Remedy};
use crate::phrases::{counted, grouped, times};
use crate::sheet::SheetError;

/// Enough to show a list of every pocket.
const KEPT: usize = 64;

pub(super) struct Summary<'a> {
    pub outcomes: &'a Outcomes,
    pub plays: u64,
    /// The first outcomes, each with its count.
    pub first: Vec<(i64, u64)>,
    lines: Option<(u64, u64)>,
    /// The headings of those that were read, in words.
    pub columns: Option<String>,
    /// What was passed over.
    pub notes: Vec<Message>,
}

impl<'a> Summary<'a> {
    pub fn new(outcomes: &'a Outcomes) -> Self {
        Self { outcomes, plays: 0, first: Vec::new(), lines: None, columns: None, notes: Vec::new() }
    }

    pub fn add(&mut self, outcome: i64, count: u64, line: u64) {
        self.plays += count;
        self.reach(line);
        if self.first.len() < KEPT {
            self.first.push((outcome, count));
        }
    }

    pub fn reach(&mut self, line: u64) {
        self.lines.get_or_insert((line, line)).1 = line;
    }

    pub fn of_outcomes(mut self) -> Result<Vec<Message>, SheetError> {
        if self.plays > 2 && self.plays == self.outcomes.count() && !self.outcomes.has_labels() {
            self.notes.push(Remedy::AreCounts.of("that is one number for each possible outcome"));
        }
        let first = Vec::from_iter(self.first.iter().map(|&(outcome, _)| self.outcomes.label(outcome)));
        self.told(&first, 8)
    }

    pub fn of_counts(self) -> Result<Vec<Message>, SheetError> {
        let word = |&(outcome, count): &(i64, u64)| {
            format!("{} came {}", self.outcomes.label(outcome), times(count))
        };
        let first = Vec::from_iter(self.first.iter().map(word));
        self.told(&first, 3)
    }

    /// With so many of the `first` things that were read.
    pub fn told(mut self, first: &[String], shown: usize) -> Result<Vec<Message>, SheetError> {
        let play = self.outcomes.play();
        let Some((from, to)) = self.lines.filter(|_| self.plays > 0) else {
            let notes = self.notes.iter().map(|note| format!("; {}", note.text));
            return Err(SheetError::File(
                format!("there are no {play}s here{}", String::from_iter(notes)).into(),
            ));
        };
        let more = (first.len() > shown).then(|| "...".into());
        let first = Vec::from_iter(first.iter().take(shown).cloned().chain(more)).join(", ");
        let under = self.columns.map(|columns| format!(", under {columns}")).unwrap_or_default();
        self.notes.insert(
            0,
            format!("read {} from {}{under}: {first}", counted(self.plays, play), lines(from, to)).into(),
        );
        Ok(self.notes)
    }
}

fn lines(from: u64, to: u64) -> String {
    match from == to {
        true => format!("line {}", grouped(from)),
        false => format!("lines {} to {}", grouped(from), grouped(to)),
    }
}
