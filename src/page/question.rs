//! Reads what is asked, rolls it, and turns it into a plan.

use tsify::Ts;
use wasm_bindgen::prelude::*;

use super::marks::{Mark, Severity};
use super::{Attempt, Parameter, Refusal, send};
use crate::workflow::ask;
use crate::workflow::screen::fields::{Beside, seed_of};
use crate::workflow::screen::{anydice, filled, printable};

/// More would not be read.
const MOST_ROLLS: usize = 12;

shared! {
    pub struct Question {
        texts: Vec<String>,
        parameters: Vec<Parameter>,
        explode_depth: String,
        wheel: String,
    }

    pub struct Roll {
        name: String,
        groups: Vec<Group>,
        results: Vec<RollResult>,
    }

    pub struct RollResult {
        label: String,
        result: String,
    }

    pub struct Group {
        dice: Vec<Die>,
        /// None where it would say nothing new.
        total: Option<String>,
    }

    pub struct Die {
        die: String,
        face: String,
        note: String,
        is_dropped: bool,
    }
}

impl Question {
    /// The marks of each text, and what is asked unless one has a fault.
    pub(super) fn read(&self) -> Attempt<(Vec<Vec<Mark>>, Option<ask::Question>)> {
        let (boxes, texts): (Vec<_>, Vec<_>) = self.filled_texts().unzip();
        let (mut marks, constants) = (vec![Vec::new(); self.texts.len()], self.beside().constants()?);
        let read = constants.read(texts.clone());
        for (index, fault) in read.as_ref().err().into_iter().flatten() {
            marks[boxes[*index]].push(Mark::of_remark(texts[*index], fault, Severity::Error));
        }
        for (&place, text) in boxes.iter().zip(texts).filter(|_| read.is_ok()) {
            let advice = constants.advice(text);
            marks[place].extend(advice.map(|advice| Mark::of_remark(text, &advice, Severity::Note)));
        }
        Ok((marks, read.ok()))
    }

    pub(super) fn sound(&self) -> Attempt<ask::Question> {
        Ok(self.read()?.1.ok_or("mend the dice first")?)
    }

    /// Each with the index of its box.
    fn filled_texts(&self) -> impl Iterator<Item = (usize, &str)> {
        self.texts.iter().map(String::as_str).enumerate().filter(|(_, text)| filled(text).is_some())
    }

    fn beside(&self) -> Beside<'_> {
        let parameters = self.parameters.iter().map(|one| (one.name.as_str(), one.values.as_str())).collect();
        Beside { parameters, explode_depth: &self.explode_depth, wheel: &self.wheel }
    }
}

#[wasm_bindgen]
pub fn roll(question: Ts<Question>, luck: f64) -> Result<Vec<Ts<Roll>>, JsError> {
    let mut question = question.to_rust()?.sound()?;
    question.0.truncate(MOST_ROLLS);
    let rolls =
        question.rolls(seed_of(luck)).map_err(Refusal::from)?.into_iter().map(|(name, dice, roll)| {
            let mut groups = dice.shown_groups(&roll);
            groups.retain(|group| !group.is_empty());
            let is_only = groups.len() == 1;
            let groups = groups.into_iter().map(|group| {
                let total = group.iter().map(|die| die.adds).sum::<Option<i64>>();
                let total =
                    total.filter(|&total| group.len() > 1 && !(is_only && roll.totals[..] == [total]));
                let dice = group.into_iter().map(|die| Die {
                    is_dropped: die.is_dropped(),
                    face: printable(&die.face),
                    note: die.marks.join(","),
                    die: die.name,
                });
                Group { dice: dice.collect(), total: total.map(|total| total.to_string()) }
            });
            let results = dice.outputs().iter().zip(&roll.totals).map(|(output, &total)| RollResult {
                label: output.heading().to_owned(),
                result: printable(output.outcome_type.show(total)),
            });
            send(Roll { name: printable(name), groups: groups.collect(), results: results.collect() })
        });
    rolls.collect()
}

#[wasm_bindgen(js_name = planOf)]
pub fn plan_of(question: Ts<Question>) -> Result<String, JsError> {
    let question = question.to_rust()?;
    let texts = Vec::from_iter(question.filled_texts().map(|(_, text)| text));
    Ok(question.beside().plan_of(&texts).map_err(Refusal::from)?)
}

/// None unless all that was pasted is AnyDice's `output` lines.
#[wasm_bindgen(js_name = fromAnyDice)]
pub fn from_anydice(pasted: &str) -> Option<Vec<String>> {
    anydice::texts(pasted)
}
