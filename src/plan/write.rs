//! Writes a plan as the `plan.toml` that reads back as an equal plan.
//!
//! Defaults are left out and shared settings are written once, to keep a large plan within the limit of a file.

use std::collections::BTreeMap;

use super::names::Numbering;
use super::top::Settings;
use crate::experiment::Run;
use crate::keys::quoted;

/// All of `plan.toml` but the settings, among which are the seeds that may be drawn later.
#[derive(Debug, Clone)]
pub(super) struct Outline {
    top: Vec<String>,
    /// The lines of each table, and the place of its first run.
    tables: Vec<(Vec<String>, usize)>,
    numbering: Numbering,
}

impl Outline {
    pub fn new(top: Vec<String>) -> Self {
        Self { top, tables: Vec::new(), numbering: Numbering::default() }
    }

    pub fn add_table(&mut self, kind: &'static str, name: &str, keys: Vec<String>, first_run: usize) {
        let mut lines = vec![format!("\n[[{kind}]]")];
        if name == self.numbering.peek(kind) {
            self.numbering.advance(kind);
        } else {
            lines.push(format!("name = {}", quoted(name)));
        }
        self.tables.push(([lines, keys].concat(), first_run));
    }

    pub fn to_toml(&self, runs: &[Run]) -> String {
        let defaults = Settings::of_run(None);
        let own = Vec::from_iter(self.tables.iter().map(|&(_, first)| Settings::of_run(Some(&runs[first]))));
        let shared =
            Vec::from_iter((0..defaults.len()).map(|key| most_repeated(own.iter().map(|own| &own[key]))));
        let mut lines =
            Vec::from_iter(self.top.iter().chain(differing(&shared, &defaults)).map(String::as_str));
        for ((keys, _), own) in self.tables.iter().zip(&own) {
            lines.extend(keys.iter().chain(differing(own, &shared)).map(String::as_str));
        }
        lines.join("\n") + "\n"
    }
}

/// The line that saves most by being written once; of equals, the first.
fn most_repeated<'a>(lines: impl DoubleEndedIterator<Item = &'a String> + Clone) -> String {
    let mut repeats = BTreeMap::new();
    for line in lines.clone() {
        repeats.entry(line).and_modify(|saved| *saved += line.len()).or_insert(0);
    }
    lines.rev().max_by_key(|line| repeats[line]).cloned().unwrap_or_default()
}

fn differing<'a>(lines: &'a [String], inherited: &'a [String]) -> impl Iterator<Item = &'a String> {
    lines.iter().filter(|line| !inherited.contains(line))
}
