//! Whether a plan that a student wrote has the exact theory of the teacher's, however it is spelled.

use std::collections::{BTreeMap, BTreeSet};

use super::Findings;
use crate::experiment::{Plan, Results, RunResults};
use crate::phrases::{Noun, grouped};
use crate::theory::Chance;

/// Two chances agree to nine digits.
const TOLERANCE: f64 = 1e-9;
/// A game's theory doesn't follow smaller chances to nine digits.
const NEGLIGIBLE: f64 = 1e-12;

/// The theory of each run of a plan.
#[derive(Debug)]
pub(crate) struct Answers(Vec<Answer>);

#[derive(Debug)]
struct Answer {
    name: String,
    size: u64,
    is_game: bool,
    /// Whether the question is about the results, and not just the endings.
    asks_for_results: bool,
    /// In ascending order, by their text in lower case. None without theory.
    results: Option<Chances>,
    endings: Option<Chances>,
}

type Chances = Vec<(String, f64)>;

enum Agreement {
    Yes,
    No(String),
    NoTheory,
}

impl Answers {
    pub fn of(plan: Plan) -> Self {
        Self(Results::theory_only(Plan { theory: true, ..plan }).runs().map(Answer::of).collect())
    }

    /// Each run of this model is paired with the run of its name, or else with one that agrees.
    pub(super) fn check(&self, plan: &Plan, findings: &mut Findings) {
        let (mut left, mut unnamed, mut agreements) = (Self::of(plan.clone()).0, Vec::new(), Vec::new());
        for model in &self.0 {
            match left.iter().position(|own| own.name == model.name) {
                Some(place) => agreements.push(model.compare(&left.remove(place))),
                None => unnamed.push(model),
            }
        }
        unnamed.retain(|model| {
            let agreeing = left.iter().position(|own| matches!(model.compare(own), Agreement::Yes));
            agreeing.map(|place| left.remove(place)).is_none()
        });
        for model in unnamed {
            let likeliest = (0..left.len()).min_by_key(|&place| left[place].is_game != model.is_game);
            let missing = || Agreement::No(format!("no run answers \"{}\"", model.name));
            agreements.push(likeliest.map_or_else(missing, |place| model.compare(&left.remove(place))));
        }
        findings.answers = Some(true);
        for agreement in agreements {
            match agreement {
                Agreement::Yes => {}
                Agreement::No(why) => {
                    findings.fault(why);
                    findings.answers = Some(false);
                }
                Agreement::NoTheory => {
                    findings.remarks.push("a run has no exact theory to compare".to_owned());
                    findings.answers.take_if(|are_right| *are_right);
                }
            }
        }
    }
}

impl Answer {
    fn of(run: RunResults) -> Self {
        let experiment = &run.run().experiment;
        let (of, is_game) = (experiment.outcome_type(), experiment.has_states());
        let text = |total: i64| match of.is_ordered() {
            true => of.amount(total as f64).to_string(),
            false => of.show(total).to_lowercase(),
        };
        let results = run.distribution().map(|exact| {
            exact.by_total().occurring().map(|(total, chance)| (text(total), chance.to_f64())).collect()
        });
        let endings = experiment.exact_means().map(|_| {
            let all = run
                .endings(None)
                .into_iter()
                .map(|ending| (ending.name.to_lowercase(), ending.chance.map_or(0.0, Chance::to_f64)));
            Vec::from_iter(all.filter(|&(_, chance)| chance > NEGLIGIBLE))
        });
        // With one ending and no score, only its length can be the question.
        let asks_for_results =
            experiment.noun() != Noun::TURNS || endings.as_ref().is_some_and(|endings| endings.len() == 1);
        let size = run.run().sizes.iter().copied().max().unwrap_or(0);
        Self { name: run.run().name.clone(), size, is_game, asks_for_results, results, endings }
    }

    fn compare(&self, own: &Self) -> Agreement {
        let differs = |what: String| Agreement::No(format!("the run \"{}\" {what}", own.name));
        if own.size < self.size {
            return differs(format!("has the size {}, and needs {}", grouped(own.size), grouped(self.size)));
        } else if self.is_game && !own.is_game {
            return differs(format!("is no game, as \"{}\" is", self.name));
        }
        let floor = if self.is_game || own.is_game { NEGLIGIBLE } else { 0.0 };
        let endings = self
            .is_game
            .then(|| Some(("ending as", paired_endings(self.endings.as_ref()?, own.endings.as_ref()?))));
        let results = self
            .asks_for_results
            .then(|| Some(("the result", paired(self.results.as_ref()?, own.results.as_ref()?))));
        let mut agreement = Agreement::Yes;
        for figures in endings.into_iter().chain(results) {
            let Some((what, pairs)) = figures else {
                agreement = Agreement::NoTheory;
                continue;
            };
            if let Some((name, [model, own])) =
                pairs.into_iter().find(|(_, [a, b])| (a - b).abs() > TOLERANCE * a.max(*b) + floor)
            {
                return differs(format!(
                    "gives {what} {name} the chance {}, and should give {}",
                    digits(own),
                    digits(model)
                ));
            }
        }
        agreement
    }
}

/// Each name of either, with the model's chance and the student's.
fn paired<'a>(model: &'a Chances, own: &'a Chances) -> Vec<(&'a str, [f64; 2])> {
    let sides = [model, own]
        .map(|side| BTreeMap::from_iter(side.iter().map(|(name, chance)| (name.as_str(), *chance))));
    let names = model.iter().chain(own).map(|(name, _)| name.as_str());
    names.map(|name| (name, sides.each_ref().map(|side| side.get(name).copied().unwrap_or(0.0)))).collect()
}

/// By name where the names agree, and otherwise from the likeliest down.
fn paired_endings<'a>(model: &'a Chances, own: &'a Chances) -> Vec<(&'a str, [f64; 2])> {
    let names = |side: &'a Chances| BTreeSet::from_iter(side.iter().map(|(name, _)| name));
    let (shared, mut pairs) = (&names(model) & &names(own), paired(model, own));
    pairs.retain(|(name, _)| shared.iter().any(|own| own == name));
    let [model, own] = [model, own].map(|side| {
        let mut rest = Vec::from_iter(side.iter().filter(|(name, _)| !shared.contains(name)));
        rest.sort_by(|a, b| b.1.total_cmp(&a.1));
        rest
    });
    pairs.extend((0..model.len().max(own.len())).map(|place| {
        let name = &own.get(place).unwrap_or_else(|| &model[place]).0;
        (name.as_str(), [&model, &own].map(|side| side.get(place).map_or(0.0, |ending| ending.1)))
    }));
    pairs
}

/// Ten significant ones, so that two chances that don't agree never look alike.
fn digits(chance: f64) -> String {
    let rounded: f64 = format!("{chance:.9e}").parse().expect("it is a number");
    if rounded == 0.0 || rounded >= 1e-4 { rounded.to_string() } else { format!("{rounded:e}") }
}
