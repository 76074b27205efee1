//! What the rules ask of a roll. Rolls that give the same answers are all one to them.

use super::{Rule, Rules, state_in};
use crate::language::tree::{Number, NumberForm, Part, Test, Value};

pub(crate) struct Questions {
    pub asked: Vec<Number>,
    /// In these, the named value at each place is the answer to the question at that place.
    pub rules: Vec<Rule>,
}

impl Questions {
    /// None where a question about a pool depends on what an earlier rule of the turn has set, and
    /// where the game has a bag or a choice.
    pub fn of(rules: &Rules) -> Option<Self> {
        if !rules.bags.is_empty() || rules.choosing.is_some() {
            return None;
        }
        let (mut asked, mut list) = (Vec::new(), rules.list.clone());
        let mut is_set = vec![false; rules.names.len()];
        for rule in &mut list {
            rule.when.iter_mut().try_for_each(|when| take_out(when, &is_set, &mut asked))?;
            for (_, value) in &mut rule.set {
                let Value::Number(number) = value else { return None };
                take_out(number, &is_set, &mut asked)?;
            }
            // No rule follows one that ends the play.
            if rule.end.is_none() {
                rule.set.iter().for_each(|&(place, _)| is_set[place] = true);
            }
        }
        Some(Self { asked, rules: list })
    }
}

/// Moves the largest parts of `number` that use the roll but not the state to `asked`. A question
/// about a pool can't be split, so it goes there with whatever state it uses.
fn take_out(number: &mut Number, is_set: &[bool], asked: &mut Vec<Number>) -> Option<()> {
    if Part::Number(number).outer_names().next().is_none() {
        return Some(());
    }
    let uses_state = state_in(Part::Number(number)).next().is_some();
    let uses_set_state = state_in(Part::Number(number)).any(|place| is_set[place]);
    let parts = match &mut number.form {
        _ if !uses_state => Vec::new(),
        NumberForm::Negated(only) | NumberForm::Abs(only) | NumberForm::Not(only) => vec![only],
        NumberForm::Passes(only, Test::In(_)) => vec![only],
        NumberForm::Binary(_, left, right)
        | NumberForm::Passes(left, Test::Compare(_, right) | Test::Differs(right))
        | NumberForm::Lookup { key: left, otherwise: right, .. } => vec![left, right],
        NumberForm::If { condition, then, otherwise } => vec![condition, then, otherwise],
        _ if uses_set_state => return None,
        _ => Vec::new(),
    };
    if !parts.is_empty() {
        return parts.into_iter().try_for_each(|part| take_out(part, is_set, asked));
    }
    let place = asked.iter().position(|question| question == number).unwrap_or_else(|| {
        asked.push(number.clone());
        asked.len() - 1
    });
    number.form = NumberForm::Named(place);
    Some(())
}
