//! What a call found. Its words, its picture and its tables are made only when they are asked for.

use std::io;
use std::path::PathBuf;

use super::{Attempt, Column, columns, with_argument};
use crate::document::csv::CsvStyle;
use crate::document::text::{PlainText, write_indented};
use crate::document::{Cell, Document, Table};
use crate::experiment::Results;
use crate::kinds::game::Advice;
use crate::phrases::{as_one_line, grouped};
use crate::report::page::inline;
use crate::report::{self, csv, quick};
use crate::store::{Folder, Ledger, Workspace};
use crate::workflow::ask::{Answer, Question};
use crate::workflow::run::{publish, tell_if_refused};
use crate::workflow::screen::verdict::Verdict;
use crate::workflow::screen::written;
use crate::workflow::verify::Gradebook;
use crate::workflow::{Error, Observer};

pub(crate) enum Found {
    Odds(Question, Answer),
    /// Of a plan.
    Theory(Results),
    /// With its stored tallies.
    Run(Results, Vec<u8>),
    Verdict(Verdict),
    Advice(Advice),
    Gradebook {
        headline: String,
        passes: bool,
        table: Table,
        csv: Vec<u8>,
    },
}

/// The few figures that stand for it. Each is None where it doesn't apply.
#[derive(Default)]
pub(crate) struct Gist {
    /// A mean, a standard deviation and a chance.
    pub figures: [Option<f64>; 3],
    pub word: Option<String>,
    pub is_good: Option<bool>,
}

impl Found {
    pub(super) fn of_gradebook(gradebook: &Gradebook) -> Self {
        let (mut table, mut csv) =
            (Table::new(String::new(), &["Student", "Verdict", "Folder", "Reason"], [""; 0]), Vec::new());
        table.rows.extend(gradebook.grades.iter().map(|grade| {
            let cells = [&grade.student, grade.verdict.name(), &gradebook.folder(grade), &grade.reason];
            cells.map(|cell| Cell::from(as_one_line(cell))).into()
        }));
        gradebook.write_csv(&mut csv).expect("writing to memory can't fail");
        let passing = gradebook.grades.iter().filter(|grade| grade.verdict.passes()).count();
        let headline = format!("{} of {} pass.", grouped(passing), grouped(table.rows.len()));
        Self::Gradebook { headline, passes: gradebook.passes(), table, csv }
    }

    pub(super) fn results(&self) -> Option<&Results> {
        match self {
            Self::Odds(_, Answer { results, .. }) | Self::Theory(results) | Self::Run(results, _) => {
                Some(results)
            }
            _ => None,
        }
    }

    pub fn gist(&self) -> Gist {
        match (self, self.results()) {
            (Self::Verdict(verdict), _) => Gist {
                figures: [None, None, verdict.p_value],
                word: Some(verdict.headline.to_owned()),
                is_good: verdict.looks_fair,
            },
            (Self::Advice(advice), _) => Gist { word: Some(advice.options[0].0.clone()), ..Gist::default() },
            (Self::Gradebook { passes, .. }, _) => Gist { is_good: Some(*passes), ..Gist::default() },
            (_, Some(results)) if results.runs().len() == 1 && !results.run(0).has_several_results() => {
                Gist { figures: results.run(0).frequencies().exact_figures(), ..Gist::default() }
            }
            _ => Gist::default(),
        }
    }

    pub fn text(&self) -> Attempt<String> {
        let text = written(|out| {
            self.opening().iter().try_for_each(|line| write_indented("", line, out))?;
            match self {
                Self::Odds(_, answer) if answer.simulated.iter().any(Option::is_some) => {
                    answer.simulated.iter().flatten().try_for_each(|own| quick::write_histograms(own, out))
                }
                Self::Odds(_, answer) => quick::write_odds(&answer.results, out),
                Self::Theory(results) => quick::write_odds_of_plan(results, out),
                Self::Run(results, _) => report::write_text(results, out),
                Self::Verdict(verdict) => {
                    writeln!(out).and_then(|()| report::write_text(&verdict.results, out))
                }
                Self::Advice(advice) => PlainText(out).table(&advice.table()),
                Self::Gradebook { table, .. } => PlainText(out).table(table),
            }
        });
        text.map_err(Error::bad_input)
    }

    pub fn html(&self) -> Attempt<String> {
        let html = match self {
            Self::Odds(question, answer) => {
                let first = answer.summary(question, None, 0);
                let others = (1..first.results.len()).map(|result| answer.summary(question, None, result));
                Ok(inline::answer(&Vec::from_iter([first].into_iter().chain(others))))
            }
            Self::Theory(results) => inline::theory(results),
            Self::Run(results, _) | Self::Verdict(Verdict { results, .. }) => {
                inline::report(&self.opening(), results)
            }
            Self::Advice(advice) => Ok(inline::table_after(&self.opening(), &advice.table())),
            Self::Gradebook { table, .. } => Ok(inline::table_after(&self.opening(), table)),
        };
        html.map_err(failed)
    }

    fn opening(&self) -> Vec<String> {
        match self {
            Self::Verdict(Verdict { headline, reasons, notes, .. }) => {
                let notes = notes.iter().map(|note| format!("({})", with_argument(note.clone())));
                [format!("{headline}."), reasons.join(" ")].into_iter().chain(notes).collect()
            }
            Self::Advice(Advice { sentence: headline, .. }) | Self::Gradebook { headline, .. } => {
                vec![headline.clone()]
            }
            _ => Vec::new(),
        }
    }

    /// Those of a run's CSV files. All else has one table, which needs no name.
    pub fn table_names(&self) -> Vec<String> {
        let files = self.results().into_iter().flat_map(report::csv_files);
        files.filter_map(|file| Some(file.name.strip_suffix(".csv")?.to_owned())).collect()
    }

    pub fn table(&self, name: &str) -> Attempt<Vec<(String, Column)>> {
        let mut bytes = Vec::new();
        let written = match self {
            Self::Odds(_, Answer { results, .. }) | Self::Theory(results) => csv::odds(results, &mut bytes),
            Self::Run(results, _) => {
                let mut files = report::csv_files(results).into_iter();
                files.find(|file| file.name == format!("{name}.csv")).expect("it is listed").write(&mut bytes)
            }
            Self::Verdict(verdict) => verdict.write_csv(&mut bytes),
            Self::Advice(advice) => advice.write_csv(&mut bytes),
            Self::Gradebook { csv, .. } => return Ok(columns::of_csv(csv, CsvStyle::Comma)),
        };
        written.map_err(failed)?;
        Ok(columns::of_csv(&bytes, self.results().map_or(CsvStyle::Comma, |results| results.plan().csv)))
    }

    /// Writes the output folder of a run, with all the care that the command takes of what is there.
    pub fn save(&self, folder: PathBuf, observer: &mut dyn Observer) -> Attempt<()> {
        let Self::Run(results, tallies) = self else { unreachable!("only a run is saved") };
        let workspace = Workspace::open(Folder::at(folder))?;
        let (workspace, mut ledger) = (workspace.lock()?, Ledger::of(results.plan()));
        tell_if_refused(&workspace.lock, observer);
        ledger.read_records(&tallies[..]).map_err(failed)?;
        publish(&workspace, results.plan(), ledger, observer)
    }
}

fn failed(why: io::Error) -> Error {
    Error::bad_input(why.to_string())
}
