//! Compares records with exact theory.

use tsify::Ts;
use wasm_bindgen::prelude::*;

use super::plan::Source;
use super::question::Question;
use super::{Attempt, Parameter, filled, send, written};
use crate::document::csv::CsvStyle;
use crate::kinds::dice::Dice;
use crate::language::Expression;
use crate::recorded::Columns;
use crate::report::{self, csv};
use crate::sheet;
use crate::wheel::Bet;
use crate::workflow::judge::{self, Played};

shared! {
    /// The fields of the screen.
    pub struct Judging {
        against: Against,
        dice: String,
        explode_depth: String,
        wheel: String,
        target: String,
        longest: String,
        run: String,
        of_turns: bool,
        are_counts: bool,
        columns: Vec<String>,
        count_column: String,
        conditions: Vec<Parameter>,
        header_line: String,
        delimiter: String,
    }

    pub enum Against {
        Dice,
        Wheel,
        Plan,
    }

    #[derive(Default)]
    pub struct Judged {
        /// Where the records seem to be a table.
        headings: Vec<String>,
        notes: Vec<String>,
        fault: Option<String>,
        report: Option<Report>,
    }

    pub struct Report {
        html: String,
        csv: String,
    }
}

#[wasm_bindgen]
pub fn judge(
    records: &[u8],
    judging: Ts<Judging>,
    source: Option<Ts<Source>>,
) -> Result<Ts<Judged>, JsError> {
    let (judging, source) = (judging.to_rust()?, source.map(|source| source.to_rust()).transpose()?);
    let (head, _) = sheet::decode(records)?;
    let headings = judging.headings(&head);
    let columns = judging.columns(headings.as_deref().unwrap_or_default());
    let report = || -> Attempt<_> {
        headings.as_ref().map_err(String::clone)?;
        let are_counts = judging.are_counts || columns.count.is_some();
        if are_counts && columns.outcomes.len() > 1 {
            return Err("beside counts, tick only one heading of outcomes".into());
        }
        let (results, notes) = judge::judge(judging.played(source, &head)?, records, &columns, are_counts)?;
        let html = written(|out| report::page::write(&results, out))?;
        Ok((
            notes,
            Report { html, csv: written(|out| csv::statistics(results.run(0), CsvStyle::Comma, out))? },
        ))
    };
    let (report, headings) = (report(), headings.unwrap_or_default());
    send(match report {
        Ok((notes, report)) => {
            let notes = notes.into_iter().map(|note| super::Refusal::from(note).0).collect();
            Judged { headings, notes, fault: None, report: Some(report) }
        }
        Err(refusal) => Judged { headings, fault: Some(refusal.0), ..Judged::default() },
    })
}

impl Judging {
    /// None where the records are a list.
    fn headings(&self, head: &str) -> Result<Vec<String>, String> {
        if self.delimiter.len() > 1 {
            return Err("one ASCII character separates the cells, such as /".to_owned());
        } else if let Some(line) = filled(&self.header_line) {
            let line = line.parse().map_err(|_| "the line of the headings is a whole number, such as 2")?;
            return Ok(sheet::header_at(head, line, self.delimiter()));
        }
        let headings = sheet::likely_header(head, self.delimiter());
        let has_words = headings.iter().any(|heading| heading.contains(char::is_alphabetic));
        Ok(if headings.len() < 2 || !has_words || headings[0].starts_with("# ") {
            Vec::new()
        } else {
            headings
        })
    }

    fn delimiter(&self) -> Option<u8> {
        self.delimiter.bytes().next()
    }

    /// Choices that were made for other records don't count.
    fn columns(&self, headings: &[String]) -> Columns {
        let conditions = self
            .conditions
            .iter()
            .filter(|one| headings.contains(&one.name) && filled(&one.values).is_some());
        Columns {
            outcomes: self.columns.iter().filter(|name| headings.contains(name)).cloned().collect(),
            count: Some(self.count_column.clone()).filter(|name| headings.contains(name)),
            conditions: conditions.map(|one| (one.name.clone(), one.values.trim().to_owned())).collect(),
            delimiter: self.delimiter(),
        }
    }

    fn played(&self, source: Option<Source>, head: &str) -> Attempt<Played> {
        let (explode_depth, wheel) = (self.explode_depth.clone(), self.wheel.clone());
        let context =
            Question { texts: Vec::new(), parameters: Vec::new(), explode_depth, wheel }.context()?;
        match self.against {
            Against::Dice => {
                let text = filled(&self.dice).ok_or("say which dice were rolled")?;
                Ok(Played::Dice(Dice::collection(Expression::read(text, &context)?)))
            }
            Against::Wheel => {
                let bet = |name: &str| {
                    let known = Bet::ALL.into_iter().find(|bet| bet.name().eq_ignore_ascii_case(name));
                    known.ok_or("runs are of even, odd, red, black, low or high")
                };
                let longest = self
                    .longest
                    .split([',', ' '])
                    .filter_map(filled)
                    .map(bet)
                    .collect::<Result<Vec<_>, _>>()?;
                Ok(Played::of_wheel(context.wheel, filled(&self.target), &longest)?)
            }
            Against::Plan => {
                let plan = source.ok_or("write a plan first")?.plan()?;
                let run = crate::workflow::trace::find_run(&Vec::from_iter(&plan.runs), Some(&self.run))?;
                let recorded =
                    (self.of_turns && run.experiment.has_turns()).then_some(crate::tally::Role::Turns);
                Ok(Played::of_run(run, recorded, head)?)
            }
        }
    }
}
