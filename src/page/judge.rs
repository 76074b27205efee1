//! Compares records with exact theory.

use tsify::Ts;
use wasm_bindgen::prelude::*;

use super::answer::Picture;
use super::plan::Source;
use super::{Attempt, Parameter, Refusal, Table, send};
use crate::workflow::judge::Played;
use crate::workflow::screen::fields::{self, Beside};
use crate::workflow::screen::verdict::Verdict;
use crate::workflow::screen::{Columns, filled, printable};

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
        headline: String,
        looks_fair: Option<bool>,
        reasons: Vec<String>,
        picture: Option<Picture>,
        columns: Option<Table>,
        html: String,
        csv: String,
    }
}

#[wasm_bindgen]
pub fn judge(
    records: &[u8],
    judging: Ts<Judging>,
    source: Option<Ts<Source>>,
    width: f64,
) -> Result<Ts<Judged>, JsError> {
    let (judging, source) = (judging.to_rust()?, source.map(|source| source.to_rust()).transpose()?);
    let mut judged = Judged::default();
    let mut report = || -> Attempt<Report> {
        judged.headings = fields::headings(records, &judging.header_line, &judging.delimiter)?;
        let (played, columns) =
            (judging.played(source.as_ref(), records)?, judging.columns(&judged.headings));
        let verdict = Verdict::of(&played, records, &columns, judging.are_counts)?;
        let (chart, html, csv) = (verdict.chart(), verdict.html()?, verdict.csv()?);
        let Verdict { headline, looks_fair, reasons, columns, notes, .. } = verdict;
        judged.notes = notes.into_iter().map(|note| Refusal::from(note).0).collect();
        Ok(Report {
            headline: headline.to_owned(),
            looks_fair,
            reasons: reasons.iter().map(printable).collect(),
            picture: chart.map(|chart| Picture::of(&chart, width)),
            columns: columns.map(Table::from),
            html,
            csv,
        })
    };
    match report() {
        Ok(report) => judged.report = Some(report),
        Err(refusal) => judged.fault = Some(refusal.0),
    }
    send(judged)
}

impl Judging {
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
            delimiter: self.delimiter.bytes().next(),
        }
    }

    fn played(&self, source: Option<&Source>, records: &[u8]) -> Attempt<Played> {
        let beside = Beside { explode_depth: &self.explode_depth, wheel: &self.wheel, ..Beside::default() };
        Ok(match self.against {
            Against::Dice => beside.played_dice(&self.dice)?,
            Against::Wheel => beside.played_wheel(&self.target, &self.longest)?,
            Against::Plan => fields::played_run(
                &source.ok_or("open a plan in the Plan tab first")?.plan()?,
                &self.run,
                self.of_turns,
                records,
            )?,
        })
    }
}
