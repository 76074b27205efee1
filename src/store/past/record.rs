//! Matches experiments by what their texts mean. Each identity is turned into a plan, and that is read.

use std::cell::{OnceCell, RefCell};
use std::collections::HashMap;
use std::hash::{BuildHasher, Hash, Hasher, RandomState};
use std::sync::LazyLock;

use super::plan::written_out;
use crate::experiment::Experiment;
use crate::keys::quoted;
use crate::language::split_at;

/// Its keys are drawn, so that nobody can make two meanings collide.
static HASHER: LazyLock<RandomState> = LazyLock::new(RandomState::new);

/// A hash of what an experiment means. It is never stored.
type Meaning = u64;

/// Finds the trials that a record of format 1 is of.
#[derive(Default)]
pub(in crate::store) struct Matcher {
    /// The experiments of the wanted trials with their places, by the rest of their identities.
    wanted: OnceCell<HashMap<String, Vec<(String, usize)>>>,
    /// Of each identity, and whether it is to be taken to the letter.
    meanings: RefCell<HashMap<(String, bool), Option<Meaning>>>,
}

/// Whether they give the same rolls and results, however they are spelled.
pub(crate) fn mean_the_same(first: &Experiment, second: &Experiment) -> bool {
    let [first, second] = [first, second].map(|experiment| meaning(experiment.stored_identity(), false));
    first.is_some() && first == second
}

impl Matcher {
    /// The places among the `wanted` identities, which are the same at each call.
    pub fn places(&self, identity: &str, wanted: impl Iterator<Item = String>) -> Vec<usize> {
        let wanted = self.wanted.get_or_init(|| {
            let mut by_trial: HashMap<_, Vec<_>> = HashMap::new();
            for (place, identity) in wanted.enumerate() {
                let (trial, experiment) = split(&identity).expect("croupier has just written it");
                by_trial.entry(trial).or_default().push((experiment.to_owned(), place));
            }
            by_trial
        });
        let found = split(identity).and_then(|(trial, experiment)| {
            let (candidates, own) = (wanted.get(&trial)?, self.meaning(experiment, true)?);
            Some(
                candidates
                    .iter()
                    .filter(|(other, _)| self.meaning(other, false) == Some(own))
                    .map(|(_, place)| *place)
                    .collect(),
            )
        });
        found.unwrap_or_default()
    }

    fn meaning(&self, experiment: &str, is_literal: bool) -> Option<Meaning> {
        let mut known = self.meanings.borrow_mut();
        *known.entry((experiment.to_owned(), is_literal)).or_insert_with(|| meaning(experiment, is_literal))
    }
}

/// The fields of the trial, and those of its experiment.
fn split(identity: &str) -> Option<(String, &str)> {
    let (start, end) = (identity.match_indices('\t').nth(1)?.0, identity.find("\tsize=")?);
    Some((format!("{}{}", &identity[..start], &identity[end..]), identity.get(start + 1..end)?))
}

fn meaning(identity: &str, is_literal: bool) -> Option<Meaning> {
    let fields = identity.split('\t').map(|field| field.split_once('=')).collect::<Option<Vec<_>>>()?;
    if !matches!(fields[0].0, "dice" | "roll") {
        return Some(HASHER.hash_one(identity));
    }
    let read = |peels_all| written_out(plan_of(&fields, is_literal, peels_all)?, is_literal).ok();
    let (_, draft) = read(false).or_else(|| read(true))?;
    let mut state = HASHER.build_hasher();
    draft.runs().first()?.experiment.fingerprint(&mut state);
    // Tallies count labels in this order.
    fields
        .iter()
        .find(|(key, _)| *key == "labels")
        .map(|(_, labels)| labels.to_ascii_lowercase())
        .hash(&mut state);
    Some(state.finish())
}

/// Format 1 put each parameter that is text before the texts that use it, as a definition. A rule can have
/// no other, but `dice` and `roll` can, so theirs are taken for parameters only with `peels_all`.
fn plan_of(fields: &[(&str, &str)], is_literal: bool, peels_all: bool) -> Option<String> {
    let mut parameters = Vec::new();
    let mut text = |mut text: &str, peels: bool| {
        while let [first, _, ..] = split_at(';', text)[..]
            && let Some((name, body)) =
                first.trim_start().strip_prefix("def ").and_then(|rest| rest.split_once(" = "))
            && peels
            && !name.contains('(')
        {
            let block = body.strip_prefix('(').and_then(|inner| inner.strip_suffix(')'));
            let body = block.filter(|inner| split_at(';', inner).len() > 1).unwrap_or(body);
            parameters.push(format!("{name} = {}", quoted(body)));
            text = &text[first.len() + 1..];
        }
        quoted(text.trim_start())
    };
    let mut lines = vec![
        if fields[0].0 == "dice" { "[[dice_collection]]\nrolls = 1" } else { "[[game]]\nplays = 1" }
            .to_owned(),
    ];
    // Format 1 spelled dice that couldn't explode as they were typed, and gave no depth.
    if is_literal && fields.iter().all(|(key, _)| *key != "explode_depth") {
        lines.push("explode_depth = 0".to_owned());
    }
    for &(key, value) in fields {
        let value = match key {
            "dice" | "roll" => text(value, peels_all),
            "score" | "opponent" => text(value, true),
            "state" => assignments(value, &mut text)?,
            "rules" => format!("[{}]", rules(value, &mut text)?.join(", ")),
            "wheel" | "explode_depth" | "max_turns" => quoted(value),
            "maximise" | "minimise" => quoted(goal(value)),
            "watch" => format!("[{}]", Vec::from_iter(value.split(", ").map(quoted)).join(", ")),
            _ => continue,
        };
        lines.push(format!("{key} = {value}"));
    }
    parameters.sort();
    parameters.dedup();
    lines.extend((!parameters.is_empty()).then(|| format!("parameters = {{ {} }}", parameters.join(", "))));
    Some(lines.join("\n"))
}

fn goal(in_words: &str) -> &str {
    let named = in_words.strip_prefix("the chance of ").or(in_words.strip_prefix("the mean of "));
    named.unwrap_or(if in_words == "the mean score" { "score" } else { "turns" })
}

/// `a = 1, b = a+1` as a table.
fn assignments(list: &str, text: &mut impl FnMut(&str, bool) -> String) -> Option<String> {
    let pairs = split_at(',', list).into_iter().filter(|pair| !pair.is_empty());
    let pairs = pairs.map(|pair| {
        pair.split_once(" = ").map(|(name, value)| format!("{} = {}", name.trim(), text(value, true)))
    });
    Some(format!("{{ {} }}", pairs.collect::<Option<Vec<_>>>()?.join(", ")))
}

/// `when a > 1: set a = 0, and end as "win"; always: set a = a+1` as tables.
fn rules(mut rest: &str, text: &mut impl FnMut(&str, bool) -> String) -> Option<Vec<String>> {
    let mut rules = Vec::new();
    while !rest.is_empty() {
        let (condition, mut keys) = (split_at(':', rest)[0], Vec::new());
        keys.extend(condition.strip_prefix("when ").map(|when| format!("when = {}", text(when, true))));
        rest = rest.get(condition.len() + 2..)?;
        if let Some(list) = rest.strip_prefix("set ") {
            let end_of = |separator, starts: &[&str]| {
                let parts = split_at(separator, list);
                let count = 1 + parts[1..]
                    .iter()
                    .take_while(|part| !starts.iter().any(|start| part.starts_with(start)))
                    .count();
                parts[..count].iter().map(|part| part.len() + 1).sum::<usize>() - 1
            };
            let end = end_of(',', &[" and end as "]).min(end_of(';', &[" when ", " always:"]));
            keys.push(format!("set = {}", assignments(&list[..end], text)?));
            rest = list[end..].trim_start_matches(", and ");
        }
        if let Some(name) = rest.strip_prefix("end as \"") {
            let mut is_escaped = false;
            let end = name.find(|mark| {
                !std::mem::replace(&mut is_escaped, false)
                    && (mark == '"' || {
                        is_escaped = mark == '\\';
                        false
                    })
            })?;
            keys.push(format!("end = {}", quoted(&name[..end].replace("\\\"", "\"").replace("\\\\", "\\"))));
            rest = &name[end + 1..];
        }
        rest = if rest.is_empty() { rest } else { rest.strip_prefix("; ")? };
        rules.push(format!("{{ {} }}", keys.join(", ")));
    }
    Some(rules)
}
