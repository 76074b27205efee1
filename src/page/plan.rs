//! Reads the plan that is being written, and helps to write it.

use tsify::Ts;
use wasm_bindgen::prelude::*;

use super::marks::{Mark, Severity};
use super::{Attempt, Parameter, Refusal, Table, send};
use crate::workflow::screen::fields::seed_of;
use crate::workflow::screen::{Fault, Plan, editing};

shared! {
    pub struct Source {
        pub(super) name: String,
        text: String,
        /// It decides the seed of a plan that has none.
        luck: f64,
    }

    #[derive(Default)]
    pub struct Checked {
        marks: Vec<Mark>,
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
        about: String,
        text: String,
    }

    pub struct Completion {
        label: String,
        info: String,
    }
}

impl Source {
    fn as_typed(&self) -> editing::Source<'_> {
        let Self { name, text, luck } = self;
        editing::Source { name, text, spare_seed: seed_of(*luck) }
    }

    pub(super) fn plan(&self) -> Attempt<Plan> {
        Ok(self.as_typed().plan()?)
    }

    fn check(&self, searches: bool) -> Checked {
        let marks = |all: &[Fault], severity| {
            all.iter().map(|fault| Mark::of_fault(&self.text, fault, severity)).collect()
        };
        let sound = match self.as_typed().check(searches) {
            Ok(sound) => sound,
            Err(faults) => return Checked { marks: marks(&faults, Severity::Error), ..Checked::default() },
        };
        let part = |(name, has_start)| Parameter {
            name,
            values: if has_start { "As at the start" } else { "" }.to_owned(),
        };
        let runs = sound.runs.iter().map(|run| RunFacts {
            name: run.name.clone(),
            has_replicates: run.replicates > 1 || run.shown_sizes().len() < run.sizes.len(),
            sizes: run.shown_sizes(),
            seeds: run.seeds.iter().map(ToString::to_string).collect(),
            plays: format!("{}s", run.experiment.play_noun()),
            is_game: run.experiment.has_turns(),
            situation: run.situation().into_iter().map(part).collect(),
        });
        Checked {
            marks: marks(&sound.warnings, Severity::Warning),
            runs: runs.collect(),
            outline: Some(sound.outline.into()),
            drawn_seed: sound.needs_seed.then(|| seed_of(self.luck).to_string()),
            is_cut_short: sound.is_cut_short,
        }
    }
}

/// With `searches`, it also looks for the warnings that only a game's states show.
#[wasm_bindgen(js_name = checkPlan)]
pub fn check_plan(source: Ts<Source>, searches: bool) -> Result<Ts<Checked>, JsError> {
    send(source.to_rust()?.check(searches))
}

#[wasm_bindgen(js_name = planOdds)]
pub fn plan_odds(source: Ts<Source>) -> Result<String, JsError> {
    Ok(source.to_rust()?.as_typed().odds().map_err(Refusal::from)?)
}

#[wasm_bindgen(js_name = planText)]
pub fn plan_text(bytes: &[u8]) -> Result<String, JsError> {
    Ok(editing::plan_text(bytes).map_err(Refusal::from)?)
}

#[wasm_bindgen]
pub fn examples() -> Result<Vec<Ts<Example>>, JsError> {
    editing::examples()
        .into_iter()
        .map(|[name, title, about, text]| send(Example { name, title, about, text }))
        .collect()
}

#[wasm_bindgen]
pub fn completions(before: &str) -> Result<Vec<Ts<Completion>>, JsError> {
    editing::completions(before).into_iter().map(|[label, info]| send(Completion { label, info })).collect()
}
