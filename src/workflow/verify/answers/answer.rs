//! What one run says, as far as grading goes.

use super::chances::{Agreement, Chances};
use super::several::Several;
use crate::experiment::{Results, RunResults};
use crate::phrases::listed;
use crate::tally::{Marks, Role};

#[derive(Debug)]
pub(super) struct Answer {
    pub name: String,
    has_default_name: bool,
    /// The name of the one that it is part of.
    pub sweep: Option<String>,
    /// Those of the parameters that tell it from the rest of its sweep.
    values: Vec<String>,
    pub size: u64,
    /// Whether the question is about the results, and not just the endings.
    pub asks_for_results: bool,
    /// The first of any several.
    results: Chances,
    several: Option<Several>,
    /// Only a game has them.
    endings: Option<Chances>,
    /// Only a wheel has them.
    wheel_settings: Vec<(&'static str, String)>,
    marks: Marks,
}

impl Answer {
    pub fn all(results: &Results) -> Vec<Self> {
        let mut all = Vec::from_iter(results.runs().map(Self::of));
        for sweep in &results.plan().sweeps {
            all[sweep.runs.clone()].iter_mut().for_each(|run| run.sweep = Some(sweep.name.clone()));
        }
        all
    }

    fn of(run: RunResults) -> Self {
        let (name, experiment) = (run.run().name.clone(), &run.run().experiment);
        let endings = run.series(Role::Ending).map(|_| Chances::of_endings(run));
        let is_number = |text: &str| text.parse::<u32>().is_ok();
        let after_kind = name.split(" (").next().and_then(|table| table.strip_prefix(experiment.name()));
        let is_wheel = experiment.wheel().is_some();
        Self {
            has_default_name: after_kind
                .is_some_and(|rest| rest.is_empty() || rest.strip_prefix('-').is_some_and(is_number)),
            name,
            sweep: None,
            values: run.run().setting.0.iter().map(|(_, value)| value.to_string()).collect(),
            size: run.run().sizes.iter().copied().max().unwrap_or(0),
            // With one ending and no score, only its length can be the question.
            asks_for_results: run.series(Role::Result).is_some()
                || endings.as_ref().is_some_and(Chances::is_certain),
            results: Chances::of_results(run),
            several: run.has_several_results().then(|| Several::of(run)),
            endings,
            marks: run.frequencies().marks.clone(),
            wheel_settings: if is_wheel { experiment.identity() } else { Vec::new() },
        }
    }

    pub fn has_theory(&self) -> bool {
        self.endings.iter().chain(self.asks_for_results.then_some(&self.results)).all(Chances::is_exact)
            && self.several.iter().all(Several::is_exact)
    }

    pub fn has_name_of(&self, other: &Self) -> bool {
        self.given_name().is_some_and(|name| other.given_name() == Some(name))
    }

    /// Without the case and the spacing. None where nobody chose it.
    pub fn given_name(&self) -> Option<String> {
        let is_spacing = |at: usize| self.name[at + 1..].starts_with(char::is_alphabetic);
        let kept = self
            .name
            .char_indices()
            .filter(|&(at, mark)| !(" _".contains(mark) || mark == '-' && is_spacing(at)));
        (!self.has_default_name).then(|| kept.flat_map(|(_, letter)| letter.to_lowercase()).collect())
    }

    pub fn has_outcomes_of(&self, other: &Self) -> bool {
        self.main().has_outcomes_of(other.main())
    }

    pub fn accepts(&self, own: &Self) -> bool {
        matches!(self.compare(own), Agreement::Right)
    }

    /// Holds a student's run to this one of the model.
    pub fn compare(&self, own: &Self) -> Agreement {
        let has_values = self.values.len() != own.values.len()
            || self.values.iter().all(|value| own.values.contains(value));
        match self.compare_chances(own) {
            Agreement::Right if !self.marks.are_among(&own.marks) => {
                let keys = self.marks.settings().into_iter().map(|(key, value)| format!("`{key} = {value}`"));
                Agreement::Wrong { why: format!("should have {}", listed(keys, "and")), gap: 0.0 }
            }
            Agreement::Right if !has_values => {
                Agreement::Unchecked(format!("has the chances of \"{}\", but other values", self.name))
            }
            agreement => agreement,
        }
    }

    fn compare_chances(&self, own: &Self) -> Agreement {
        let other_kind =
            |kind| Agreement::Wrong { why: format!("is no {kind}, as \"{}\" is", self.name), gap: 2.0 };
        if !self.wheel_settings.is_empty() {
            let mut settings = self.wheel_settings.iter().zip(&own.wheel_settings);
            return match settings.find(|(model, own)| model != own) {
                _ if own.wheel_settings.is_empty() => other_kind("wheel"),
                Some(((key, model), (_, own))) => Agreement::Wrong {
                    why: format!("has the {key} {own}, and should have {model}"),
                    gap: 0.0,
                },
                None => Agreement::Right,
            };
        }
        let results = || match (&self.several, &own.several) {
            (None, None) => self.results.compare(&own.results),
            (Some(model), Some(own)) => model.compare(own),
            (None, Some(_)) => {
                Agreement::Wrong { why: "has several results, and should have one".to_owned(), gap: 2.0 }
            }
            (Some(_), None) => {
                Agreement::Wrong { why: "has one result, and should have several".to_owned(), gap: 2.0 }
            }
        };
        match (&self.endings, &own.endings) {
            (Some(model), Some(own)) if self.asks_for_results => model.compare(own).and(results()),
            (Some(model), Some(own)) => model.compare(own),
            (Some(model), None) if !self.asks_for_results && !own.results.are_amounts => {
                model.compare(&own.results)
            }
            (Some(_), None) => other_kind("game"),
            (None, _) if self.results.are_amounts || self.several.is_some() || own.several.is_some() => {
                results()
            }
            (None, _) => self.results.compare(own.main()),
        }
    }

    fn main(&self) -> &Chances {
        self.endings.as_ref().filter(|_| !self.asks_for_results).unwrap_or(&self.results)
    }
}
