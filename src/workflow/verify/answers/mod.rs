//! Whether a plan that a student wrote has the exact theory of the teacher's, however it is spelled.

mod answer;
mod chances;
mod several;

use std::cmp::Reverse;

use super::Findings;
use crate::experiment::{Plan, Results};
use crate::phrases::{counted, grouped, nearest};
use answer::Answer;
use chances::Agreement;

/// The theory of each run of the model.
#[derive(Debug)]
pub(crate) struct Answers(Vec<Answer>);

impl Answers {
    /// Refuses a model that can show no answer to be right.
    pub fn of(plan: Plan) -> Result<Self, String> {
        let mut runs =
            Answer::all(&Results::theory_only(plan).map_err(|why| format!("in the model, {why}"))?);
        if let Some(run) = runs.iter().find(|run| !run.has_theory()) {
            return Err(format!(
                "the model's run \"{}\" has no exact theory to hold answers to; make it smaller, or leave it out",
                run.name
            ));
        }
        // Those that ask for most choose first.
        runs.sort_by_key(|run| Reverse((run.asks_for_results, run.size)));
        Ok(Self(runs))
    }

    pub(super) fn check(&self, results: &Results, findings: &mut Findings) {
        let mut spare = Answer::all(results);
        let pairs = self.paired(&mut spare);
        findings.answer_is_right();
        for (model, own) in pairs {
            let Some(own) = own else {
                findings.answer_is_wrong(format!("no run answers \"{}\"", model.name));
                continue;
            };
            let about = |what: &str| format!("the run \"{}\" {what}", own.name);
            match model.compare(&own) {
                Agreement::Wrong { why, .. } => findings.answer_is_wrong(about(&why)),
                Agreement::Unchecked(why) => findings.answer_is_unchecked(about(&why)),
                Agreement::Right if model.has_name_of(&own) => {}
                Agreement::Right => {
                    let doubt = self.other_meaning(&own).or_else(|| self.rival(model, &own, &spare));
                    let doubt =
                        doubt.map(|doubt| about(&format!("is right for \"{}\", but {doubt}", model.name)));
                    doubt.into_iter().for_each(|doubt| findings.answer_is_unchecked(doubt));
                }
            }
            if own.size < model.size {
                let (size, least) = (grouped(own.size), grouped(model.size));
                findings.fault(about(&format!("has the size {size}, and needs {least}")));
            }
            let guesses = spare.iter().filter(|other| other.sweep == own.sweep && !model.accepts(other));
            if let (None, Some(sweep)) = (&model.sweep, &own.sweep)
                && let guesses @ 1.. = guesses.count()
            {
                let runs = counted(guesses + 1, "run");
                findings.answer_is_wrong(format!(
                    "the sweep \"{sweep}\" has {runs} where \"{}\" asks for one",
                    model.name
                ));
            }
        }
    }

    /// Says so where the name of `own` is most like that of a run which it is wrong for.
    fn other_meaning(&self, own: &Answer) -> Option<String> {
        let named = Vec::from_iter(
            self.0
                .iter()
                .filter(|model| model.sweep.is_none())
                .filter_map(|model| Some((model.given_name()?, model))),
        );
        let near = nearest(&own.given_name()?, named.iter().map(|(name, _)| name.as_str()))?;
        let (_, model) = named.iter().find(|(name, model)| name == near && !model.accepts(own))?;
        Some(format!("its name is more like \"{}\"", model.name))
    }

    /// Whoever tries every answer has the right one among them. `spare` are the runs that answer nothing.
    fn rival(&self, model: &Answer, own: &Answer, spare: &[Answer]) -> Option<String> {
        let others = || spare.iter().filter(|other| own.sweep.is_none() || other.sweep != own.sweep);
        let are_many = others().count() > 2 * self.0.len();
        let rival =
            others().find(|other| (are_many || other.has_outcomes_of(own)) && !model.accepts(other))?;
        Some(format!("\"{}\" is not, and may be the one that is meant", rival.name))
    }

    /// Gives each run of the model one of the `spare` ones: by name, then by agreement, then the nearest.
    fn paired(&self, spare: &mut Vec<Answer>) -> Vec<(&Answer, Option<Answer>)> {
        let fits: [fn(&Answer, &Answer) -> bool; 5] = [
            Answer::has_name_of,
            |model, own| {
                own.size >= model.size && own.sweep.is_some() == model.sweep.is_some() && model.accepts(own)
            },
            |model, own| own.size >= model.size && model.accepts(own),
            Answer::accepts,
            |model, own| matches!(model.compare(own), Agreement::Unchecked(_)),
        ];
        let mut pairs = Vec::from_iter(self.0.iter().map(|model| (model, None)));
        for fits in fits {
            for (model, own) in pairs.iter_mut().filter(|(_, own)| own.is_none()) {
                *own = spare.iter().position(|own| fits(model, own)).map(|place| spare.remove(place));
            }
        }
        let mut gaps = Vec::new();
        for (pair, (model, _)) in pairs.iter().enumerate().filter(|(_, (_, own))| own.is_none()) {
            gaps.extend(spare.iter().enumerate().map(|(place, own)| (model.compare(own).gap(), pair, place)));
        }
        gaps.sort_by(|a, b| a.0.total_cmp(&b.0));
        let mut left = Vec::from_iter(spare.drain(..).map(Some));
        for (_, pair, place) in gaps {
            pairs[pair].1 = pairs[pair].1.take().or_else(|| left[place].take());
        }
        spare.extend(left.into_iter().flatten());
        pairs
    }
}
