//! Reads a plan that is being written, and helps to write it.

use std::io::Read;

use super::{Fault, Plan, Table};
use crate::document::Cell;
use crate::experiment::{Results, Run};
use crate::kinds::game::Game;
use crate::phrases::{grouped, shortened};
use crate::plan::{self, Diagnostics, Draft, MAX_BYTES, Overrides};
use crate::stream::Seed;
use crate::workflow::ask::name_of;
use crate::workflow::estimate::SEARCH;
use crate::{report, sheet};

pub(crate) struct Source<'a> {
    pub name: &'a str,
    pub text: &'a str,
    /// For a plan that has none.
    pub spare_seed: Seed,
}

/// A plan without faults.
pub(crate) struct Sound {
    pub warnings: Vec<Fault>,
    pub outline: Table,
    pub needs_seed: bool,
    /// Whether a longer search might find more warnings.
    pub is_cut_short: bool,
    pub runs: Vec<Run>,
}

impl Source<'_> {
    fn draft(&self) -> Result<Draft, Diagnostics> {
        Draft::read(&format!("{}.toml", self.name), self.name, self.text.as_bytes(), &Overrides::default())
    }

    pub fn plan(&self) -> Result<Plan, String> {
        Ok(self.draft().map_err(|faults| faults.to_string())?.with_seed(&self.spare_seed))
    }

    /// With `searches`, it also looks for the warnings that only a game's states show.
    pub fn check(&self, searches: bool) -> Result<Sound, Vec<Fault>> {
        let sound = |draft: Draft| {
            let (examined, needs_seed) =
                (draft.examine(if searches { SEARCH } else { 0 })?, draft.needs_seed());
            let runs = draft.with_seed(&self.spare_seed).runs;
            let mut outline = Table::new("The runs".to_owned(), &["Run", "What is played"], ["Trials"]);
            let row = |run: &Run| {
                [run.name.clone(), shortened(&run.experiment.label()), grouped(run.trial_count())]
            };
            outline.rows = runs.iter().map(|run| row(run).map(Cell::from).into()).collect();
            let warnings = examined.warnings.map(|warnings| warnings.shown).unwrap_or_default();
            Ok(Sound { warnings, outline, needs_seed, is_cut_short: examined.cut_short > 0, runs })
        };
        self.draft().and_then(sound).map_err(|faults| faults.shown)
    }

    /// As HTML.
    pub fn odds(&self) -> Result<String, String> {
        let plan = self.plan()?;
        plan.refusal().map_or(Ok(()), Err)?;
        let results = Results::theory_only(plan).map_err(|fault| fault.to_string())?;
        report::page::of_theory(&results).map_err(|why| why.to_string())
    }
}

impl Run {
    /// Each different one, from the smallest up.
    pub(crate) fn shown_sizes(&self) -> Vec<String> {
        std::collections::BTreeSet::from_iter(&self.sizes).into_iter().map(|&size| grouped(size)).collect()
    }

    /// What a chooser sees, each with whether it has a starting value.
    pub(crate) fn situation(&self) -> Vec<(String, bool)> {
        self.experiment.of_kind().map(Game::situation).unwrap_or_default()
    }
}

pub(crate) fn plan_text(bytes: &[u8]) -> Result<String, String> {
    let (mut text, (_, decoded)) = (String::new(), sheet::decode(bytes).map_err(|why| why.message().text)?);
    decoded.take(MAX_BYTES as u64 + 4).read_to_string(&mut text).map_err(|why| why.to_string())?;
    match text.len() > MAX_BYTES || text.contains(['\0', char::REPLACEMENT_CHARACTER]) {
        true => Err("a plan is text of at most 4 MiB: save it as UTF-8, in a plain text editor".to_owned()),
        false => Ok(text),
    }
}

/// The name, the title, the first comment and the text of each. The assignments come first.
pub(crate) fn examples() -> Vec<[String; 4]> {
    let example = |(file, text): (&str, String)| {
        let name = file.trim_end_matches(".toml").to_owned();
        let draft =
            Draft::read(file, &name, text.as_bytes(), &Overrides::default()).expect("the examples are sound");
        [name, draft.unseeded().title, name_of(&text).unwrap_or_default().to_owned(), text]
    };
    plan::examples(&Overrides::default()).map(example).collect()
}

/// The kinds of run in a header, and at the start of a line the keys of its table, each with what it is.
pub(crate) fn completions(before: &str) -> Vec<[String; 2]> {
    let (sections, line) = (plan::sections(), before.rsplit('\n').next().unwrap_or_default().trim_start());
    if line.contains(['=', '#', '{', '"', '\'']) {
        return Vec::new();
    } else if line.starts_with('[') {
        return sections[1..].iter().map(|kind| [kind.name.to_owned(), String::new()]).collect();
    }
    let mut headers = before.lines().rev().filter(|line| line.starts_with('['));
    let own = headers.find_map(|header| sections[1..].iter().find(|kind| header.contains(kind.name)));
    let keys = own.unwrap_or(&sections[0]).keys.iter();
    keys.map(|key| [key.name, key.schema["description"].as_str().unwrap_or(key.example)].map(str::to_owned))
        .collect()
}
