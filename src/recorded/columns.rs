//! The columns that the user names, and where a header has them.

use crate::error::{Message, Remedy};
use crate::phrases::shortened;
use crate::sheet::{DELIMITERS, MAX_TITLES, Row, likely_header, split};

/// The headings that the user has named, in any letter case.
#[derive(Debug, Clone, Default)]
pub(crate) struct Columns {
    /// There are several where each die has its own.
    pub outcomes: Vec<String>,
    pub count: Option<String>,
    /// A row is read only if it has, under each of these headings, one of the values given for it.
    pub conditions: Vec<(String, String)>,
    /// Found from the header, if none is given.
    pub delimiter: Option<u8>,
}

impl Columns {
    pub(super) fn any_named(&self) -> bool {
        self.names().next().is_some()
    }

    /// The output of `croupier trace` is known by its header.
    pub(super) fn of_trace(head: &str) -> Option<Self> {
        let top = head.lines().take(MAX_TITLES).filter(|line| line.to_ascii_lowercase().contains("position"));
        let mut rows = top.flat_map(|line| DELIMITERS.map(|delimiter| split(line, delimiter)));
        rows.any(|row| row.place_of("position").and(row.place_of("outcome")).is_some())
            .then(|| Self { outcomes: vec!["outcome".into()], ..Self::default() })
    }

    /// Counts that stand before their outcomes are known by their heading.
    pub(super) fn of_counts_first(head: &str) -> Option<Self> {
        let header = likely_header(head, None);
        (header.len() == 2 && heads_counts(&header[0]))
            .then(|| Self { count: Some(header[0].clone()), ..Self::default() })
    }

    pub(super) fn are_in(&self, row: &Row) -> bool {
        self.names().all(|name| row.place_of(name).is_some())
    }

    fn names(&self) -> impl Iterator<Item = &String> {
        let (outcomes, conditions) = (self.outcomes.iter(), self.conditions.iter().map(|(name, _)| name));
        outcomes.clone().take(1).chain(&self.count).chain(conditions).chain(outcomes.skip(1))
    }

    /// The places of the outcome, its count, each condition and each other outcome, if `cells` has every name.
    /// The outcomes beside counts are in the first column not named, and whatever else is in the last one left.
    pub(super) fn places_in(
        &self,
        cells: &[String],
        has_counts: bool,
    ) -> Option<Result<Vec<usize>, Message>> {
        let named: Vec<usize> = self.names().map(|name| place(cells, name)).collect::<Option<_>>()?;
        if let Some(&twice) = named.iter().find(|&&at| place(&cells[at + 1..], &cells[at]).is_some()) {
            return Some(Err(format!("two columns are named `{}`", cells[twice]).into()));
        }
        let mut others = (0..cells.len()).filter(|at| !named.contains(at) && !cells[*at].is_empty());
        let mut named = named.iter().copied();
        let mut choose = |name: Option<&String>, remedy: Remedy, must_be_last: bool| match name {
            Some(_) => Ok(named.next().expect("it was found")),
            None => (others.next().filter(|_| !must_be_last || others.next().is_none()))
                .ok_or_else(|| remedy.of(format!("the header has {}", quoted(cells)))),
        };
        let first_two = choose(self.outcomes.first(), Remedy::Column, !has_counts).and_then(|outcome| {
            Ok([
                outcome,
                if has_counts { choose(self.count.as_ref(), Remedy::CountColumn, true)? } else { outcome },
            ])
        });
        Some(first_two.map(|first_two| first_two.into_iter().chain(named).collect()))
    }
}

pub(super) fn heads_counts(heading: &str) -> bool {
    ["count", "counts", "frequency", "freq", "tally", "times"].iter().any(|word| is_same(word, heading))
}

pub(super) fn is_same(one: &str, other: &str) -> bool {
    one.trim().to_lowercase() == other.to_lowercase()
}

fn place(cells: &[String], name: &str) -> Option<usize> {
    cells.iter().position(|cell| is_same(name, cell))
}

fn quoted(cells: &[String]) -> String {
    Vec::from_iter(cells.iter().take(12).map(|cell| format!("`{}`", shortened(cell)))).join(", ")
}

pub(super) fn no_header(header: &[String], columns: &Columns) -> String {
    match columns.names().find(|name| place(header, name).is_none()) {
        _ if header.is_empty() => "it is empty".into(),
        Some(missing) => {
            format!("no column is named `{missing}`: the header seems to have {}", quoted(header))
        }
        None => "its header has no rows below it".into(),
    }
}
