//! Verifies what a class handed in.

use std::cell::RefCell;
use std::collections::HashMap;

use tsify::Ts;
use wasm_bindgen::prelude::*;

use super::{Attempt, NamedBytes, Refusal, host, reply, send};
use crate::workflow::screen::{counted, filled, first_few, printable, written};
use crate::workflow::verify::{
    Assignment, Class, Findings, HandIn, Roster, RosterColumns, Verdict, work_of_hand_in,
};
use crate::workflow::{Error, Observer};

/// Roughly, on one core.
const DRAWS_PER_SECOND: f64 = 5e8;
/// A hand-in of more work takes most of a minute by itself.
const LONG: u64 = 20_000_000_000;

shared! {
    pub struct ClassFiles {
        hand_ins: Vec<NamedBytes>,
        plan: Option<NamedBytes>,
        model: Option<NamedBytes>,
        roster: Option<RosterFile>,
    }

    /// An empty heading is the usual one.
    pub struct RosterFile {
        file: NamedBytes,
        seed_column: String,
        name_columns: Vec<String>,
    }

    pub struct Filling {
        roster: RosterFile,
        column: String,
        points: String,
        rows: Vec<usize>,
    }

    pub struct Survey {
        seconds: f64,
        /// How many there are, in words.
        hand_ins: String,
        long_ones: Option<String>,
    }

    pub struct Verdicts {
        summary: String,
        rows: Vec<StudentRow>,
        warnings: Vec<String>,
        csv: String,
        /// The rows of the roster whose students pass.
        passing_rows: Vec<usize>,
    }

    pub struct StudentRow {
        name: String,
        /// Where another student has the same name.
        seed: Option<String>,
        verdict: String,
        standing: Standing,
        reason: String,
        answers: String,
        hand_ins: Vec<HandInFindings>,
    }

    pub enum Standing {
        Bad,
        /// The teacher must look.
        Open,
        Absent,
        Good,
    }

    pub struct HandInFindings {
        facts: Vec<(String, String)>,
        /// Each with the rows that differ.
        reasons: Vec<(String, Vec<String>)>,
    }
}

thread_local! {
    static OPEN: RefCell<Option<Class>> = const { RefCell::new(None) };
}

#[wasm_bindgen(js_name = rosterHeadings)]
pub fn roster_headings(bytes: &[u8]) -> Result<Vec<String>, JsError> {
    Ok(Roster::headings(bytes).map_err(|why| Refusal::from(why.message()))?)
}

/// Refuses a roster or a plan that is at fault, before there is anything to check.
#[wasm_bindgen(js_name = checkAssignment)]
pub fn check_assignment(files: Ts<ClassFiles>) -> Result<(), JsError> {
    Ok(files.to_rust()?.assignment().map(drop)?)
}

#[wasm_bindgen(js_name = openClass)]
pub fn open_class(files: Ts<ClassFiles>) -> Result<Ts<Survey>, JsError> {
    let class = files.to_rust()?.open()?;
    let work = Vec::from_iter(class.hand_ins.iter().map(work_of_hand_in));
    let long = work.iter().filter(|&&work| work > LONG.into()).count();
    OPEN.set(Some(class));
    send(Survey {
        seconds: work.iter().sum::<u128>() as f64 / DRAWS_PER_SECOND,
        hand_ins: counted(work.len(), "hand-in"),
        long_ones: (long > 0).then(|| counted(long, "long one")),
    })
}

#[wasm_bindgen(js_name = verifyClass)]
pub fn verify_class(leaves_out_long_ones: bool) -> Result<Ts<Verdicts>, JsError> {
    let mut class = OPEN.take().expect("the class is opened first");
    class.verifier.max_draws = leaves_out_long_ones.then_some(LONG);
    reply(verdicts(&class))
}

#[wasm_bindgen(js_name = fillRoster)]
pub fn fill_roster(filling: Ts<Filling>) -> Result<Vec<u8>, JsError> {
    let Filling { roster, column, points, rows } = filling.to_rust()?;
    let filled = roster.read()?.filled(&column, points.trim(), &rows);
    Ok(filled.map_err(|why| Refusal::from(format!("can't fill the roster: {why}")))?)
}

impl RosterFile {
    fn read(&self) -> Attempt<Roster> {
        let columns = RosterColumns {
            seed: filled(&self.seed_column).unwrap_or("seed").to_owned(),
            name: self.name_columns.iter().filter(|name| filled(name).is_some()).cloned().collect(),
        };
        Ok(Roster::of_table(&self.file.bytes, &columns)
            .map_err(|why| why.reworded(|why| format!("can't read the roster: {why}")))?)
    }
}

impl ClassFiles {
    fn assignment(&self) -> Attempt<Assignment> {
        let own = [&self.plan, &self.model].map(|file| file.as_ref().map(|file| (&*file.name, &*file.bytes)));
        Ok(Assignment::in_memory(own, self.roster.as_ref().map(RosterFile::read).transpose()?)?)
    }

    fn open(self) -> Attempt<Class> {
        let (assignment, Self { hand_ins, plan, model, roster }) = (self.assignment()?, self);
        let own = Vec::from_iter(plan.iter().chain(&model).chain(roster.iter().map(|roster| &roster.file)));
        let is_own = |file: &NamedBytes| {
            own.iter().any(|own| file.name.ends_with(&own.name) && own.bytes == file.bytes)
        };
        let files = hand_ins.into_iter().filter(|file| !is_own(file)).map(|file| (file.name, file.bytes));
        Ok(Class::in_memory(files.collect(), assignment)?)
    }
}

fn verdicts(class: &Class) -> Attempt<Verdicts> {
    let mut places = 0..;
    let watcher = |_: &HandIn| {
        let place = places.next().expect("they don't end");
        let mut watcher = Watcher { place, count: class.hand_ins.len(), draws: 1, shown_at: 0.0 };
        watcher.simulation_reaches(0);
        watcher
    };
    let gradebook = class.grade(false, watcher, |_, _| Ok::<_, Error>(())).map_err(|why| why.to_string())?;
    let mut namesakes = HashMap::new();
    gradebook.grades.iter().for_each(|grade| *namesakes.entry(&grade.student).or_insert(0) += 1);
    let rows = gradebook.grades.iter().map(|grade| StudentRow {
        name: printable(filled(&grade.student).map_or_else(|| gradebook.folder(grade), str::to_owned)),
        seed: (!grade.student.is_empty() && namesakes[&grade.student] > 1).then(|| printable(&grade.seed)),
        verdict: grade.verdict.name().to_owned(),
        standing: match grade.verdict {
            Verdict::Failed => Standing::Bad,
            Verdict::Missing => Standing::Absent,
            verdict if verdict.passes() => Standing::Good,
            _ => Standing::Open,
        },
        reason: Refusal::from(&grade.reason).0,
        answers: grade
            .hand_ins
            .first()
            .map_or("", |&best| gradebook.findings[best].answers_cell())
            .to_owned(),
        hand_ins: grade
            .hand_ins
            .iter()
            .map(|&place| details(&class.hand_ins[place], &gradebook.findings[place]))
            .collect(),
    });
    let passed = gradebook.grades.iter().filter(|grade| grade.verdict.passes()).count();
    let notes = class.verifier.assignment.roster.notes.iter();
    Ok(Verdicts {
        summary: format!("{passed} of {} pass", gradebook.grades.len()),
        rows: rows.collect(),
        warnings: notes.map(|note| printable(format!("in the roster, {note}"))).collect(),
        csv: written(|out| gradebook.write_csv(out))?,
        passing_rows: gradebook.passing_rows(),
    })
}

fn details(HandIn { path, author, seeds, .. }: &HandIn, findings: &Findings) -> HandInFindings {
    let facts = [
        ("Folder", path.display().to_string()),
        ("Author", author.clone().unwrap_or_default()),
        (
            "Seed",
            if seeds.is_empty() {
                String::new()
            } else {
                first_few(&Vec::from_iter(seeds.iter().map(ToString::to_string)))
            },
        ),
        ("Verdict", findings.verdict().name().to_owned()),
        ("Numbers", findings.numbers_cell().to_owned()),
        ("Answers", findings.answers_cell().to_owned()),
    ];
    let reasons = findings.reasons().into_iter().map(|reason| (reason.summary, reason.rows));
    let reasons = reasons.chain(findings.remarks.iter().map(|remark| (remark.clone(), Vec::new())));
    HandInFindings {
        facts: facts
            .into_iter()
            .filter(|(_, value)| !value.is_empty())
            .map(|(name, value)| (name.to_owned(), printable(value)))
            .collect(),
        reasons: reasons
            .map(|(summary, rows)| (Refusal::from(summary).0, rows.iter().map(printable).collect()))
            .collect(),
    }
}

/// Shows how far the class has come. The screen stops the work by ending its worker.
struct Watcher {
    place: usize,
    count: usize,
    draws: u128,
    shown_at: f64,
}

impl Observer for Watcher {
    fn note(&mut self, _: String) {}

    fn warning(&mut self, _: String) {}

    fn simulation_starts(&mut self, draws: u128) {
        self.draws = draws.max(1);
    }

    fn simulation_reaches(&mut self, draws: u128) {
        if host::clock() - self.shown_at > 0.1 {
            self.shown_at = host::clock();
            let share = (self.place as f64 + draws as f64 / self.draws as f64) / self.count as f64;
            host::show_progress(&format!("Checking hand-in {} of {}…", self.place + 1, self.count), share);
        }
    }

    fn simulation_ends(&mut self) {}

    fn wants_stop(&self) -> bool {
        false
    }
}
