//! Reads the plan that is being written, and helps to write it.

use std::io::Read;

use tsify::Ts;
use wasm_bindgen::prelude::*;

use super::marks::{Mark, Severity};
use super::question::seed_of;
use super::{Attempt, Parameter, Table, filled, send};
use crate::document::{self, Cell};
use crate::experiment::{Plan, Results, Run};
use crate::keys::parse_text;
use crate::phrases::{grouped, shortened};
use crate::plan::{self, Diagnostics, Draft, MAX_BYTES, Overrides};
use crate::report::page::odds;
use crate::sheet;
use crate::workflow::estimate::SEARCH;

shared! {
    pub struct Source {
        pub(super) name: String,
        text: String,
        seed: String,
        author: String,
        /// It decides the seed of a plan that has none.
        luck: f64,
    }

    #[derive(Default)]
    pub struct Checked {
        marks: Vec<Mark>,
        /// One of the fields beside the plan.
        fault: Option<String>,
        /// None for a plan with faults.
        outline: Option<Table>,
        drawn_seed: Option<String>,
        /// Whether a longer search might find more warnings.
        is_cut_short: bool,
        runs: Vec<RunFacts>,
    }

    pub struct RunFacts {
        name: String,
        sizes: Vec<String>,
        seeds: Vec<String>,
        has_replicates: bool,
        /// Such as `spins`.
        plays: String,
        is_game: bool,
        /// What a chooser sees, each with a hint.
        situation: Vec<Parameter>,
    }

    pub struct Example {
        name: String,
        title: String,
        text: String,
    }

    pub struct Completion {
        label: String,
        info: String,
    }
}

impl Source {
    fn draft(&self) -> Attempt<Result<Draft, Diagnostics>> {
        let overrides = Overrides {
            seed: filled(&self.seed).map(str::parse).transpose()?,
            author: filled(&self.author)
                .map(parse_text)
                .transpose()
                .map_err(|why| format!("the author: {why}"))?,
            ..Overrides::default()
        };
        Ok(Draft::read(&format!("{}.toml", self.name), &self.name, self.text.as_bytes(), &overrides))
    }

    pub(super) fn plan(&self) -> Attempt<Plan> {
        Ok(self.draft()??.with_seed(&seed_of(self.luck)))
    }

    fn check(&self, operations: u64) -> Attempt<Checked> {
        let marks = |all: &Diagnostics, severity| {
            Vec::from_iter(all.shown.iter().map(|fault| Mark::of_fault(&self.text, fault, severity)))
        };
        let (examined, draft) = match self.draft()?.and_then(|draft| Ok((draft.examine(operations)?, draft)))
        {
            Ok(sound) => sound,
            Err(faults) => {
                return Ok(Checked { marks: marks(&faults, Severity::Error), ..Checked::default() });
            }
        };
        let drawn_seed = draft.needs_seed().then(|| seed_of(self.luck).to_string());
        let runs = draft.with_seed(&seed_of(self.luck)).runs;
        let mut outline = document::Table::new("The runs".to_owned(), &["Run", "What is played"], ["Trials"]);
        let row = |run: &Run| {
            [run.name.clone(), shortened(&run.experiment.label()), grouped(run.trial_count())]
                .map(Cell::from)
                .into()
        };
        outline.rows = runs.iter().map(row).collect();
        Ok(Checked {
            marks: examined.warnings.map(|warnings| marks(&warnings, Severity::Warning)).unwrap_or_default(),
            fault: None,
            outline: Some(outline.into()),
            drawn_seed,
            is_cut_short: examined.cut_short > 0,
            runs: runs.iter().map(RunFacts::of).collect(),
        })
    }
}

impl RunFacts {
    fn of(run: &Run) -> Self {
        let mut sizes = run.sizes.clone();
        sizes.sort_unstable();
        sizes.dedup();
        let part = |(name, has_start)| Parameter {
            name,
            values: if has_start { "As at the start" } else { "" }.to_owned(),
        };
        Self {
            name: run.name.clone(),
            has_replicates: run.replicates > 1 || sizes.len() < run.sizes.len(),
            sizes: sizes.into_iter().map(grouped).collect(),
            seeds: run.seeds.iter().map(ToString::to_string).collect(),
            plays: format!("{}s", run.experiment.play_noun()),
            is_game: run.experiment.has_turns(),
            situation: run
                .experiment
                .of_kind()
                .into_iter()
                .flat_map(crate::kinds::game::Game::situation)
                .map(part)
                .collect(),
        }
    }
}

/// With `searches`, it also looks for the warnings that only a game's states show.
#[wasm_bindgen(js_name = checkPlan)]
pub fn check_plan(source: Ts<Source>, searches: bool) -> Result<Ts<Checked>, JsError> {
    let checked = source.to_rust()?.check(if searches { SEARCH } else { 0 });
    send(checked.unwrap_or_else(|refusal| Checked { fault: Some(refusal.0), ..Checked::default() }))
}

/// The search of [`check_plan`] may have stopped early.
pub(super) fn check_games(plan: &Plan) -> Attempt<()> {
    plan.runs.iter().find_map(|run| run.experiment.refusal()).map_or(Ok(()), |refusal| Err(refusal.into()))
}

#[wasm_bindgen(js_name = planOdds)]
pub fn plan_odds(source: Ts<Source>) -> Result<String, JsError> {
    let plan = source.to_rust()?.plan()?;
    check_games(&plan)?;
    Ok(odds::html(&Results::theory_only(plan)?)?)
}

#[wasm_bindgen(js_name = planText)]
pub fn plan_text(bytes: &[u8]) -> Result<String, JsError> {
    let mut text = String::new();
    sheet::decode(bytes)?.1.take(MAX_BYTES as u64 + 4).read_to_string(&mut text)?;
    match text.len() > MAX_BYTES || text.contains(['\0', char::REPLACEMENT_CHARACTER]) {
        true => {
            Err(JsError::new("a plan is text of at most 1 MiB: save it as UTF-8, in a plain text editor"))
        }
        false => Ok(text),
    }
}

#[wasm_bindgen]
pub fn examples() -> Result<Vec<Ts<Example>>, JsError> {
    let example = |(file, text): (&str, String)| {
        let name = file.trim_end_matches(".toml").to_owned();
        let title = Draft::read(file, &name, text.as_bytes(), &Overrides::default())?.unseeded().title;
        send(Example { name, title, text })
    };
    plan::examples(&Overrides::default()).map(example).collect()
}

/// The kinds of run in a header, and at the start of a line the keys of its table.
#[wasm_bindgen]
pub fn completions(before: &str) -> Result<Vec<Ts<Completion>>, JsError> {
    let (sections, line) = (plan::sections(), before.rsplit('\n').next().unwrap_or_default().trim_start());
    if line.contains(['=', '#', '{', '"', '\'']) {
        return Ok(Vec::new());
    } else if line.starts_with('[') {
        let kinds = sections[1..].iter();
        return kinds
            .map(|kind| send(Completion { label: kind.name.to_owned(), info: String::new() }))
            .collect();
    }
    let mut headers = before.lines().rev().filter(|line| line.starts_with('['));
    let own = headers.find_map(|header| sections[1..].iter().find(|kind| header.contains(kind.name)));
    let keys = own.unwrap_or(&sections[0]).keys.iter();
    keys.map(|key| {
        send(Completion {
            label: key.name.to_owned(),
            info: key.schema["description"].as_str().unwrap_or(key.example).to_owned(),
        })
    })
    .collect()
}
