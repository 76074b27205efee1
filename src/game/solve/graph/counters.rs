//! A counter is a state that rules only add to, and that nothing reads but a `score` that adds a multiple
//! of it. It can't change how a play goes, so the graph leaves it out, and notes what each move adds.

use crate::game::rules::{Rules, state_in};
use crate::language::tree::{Number, NumberForm, Operator, Part, Value};

/// Each place of the state that is one, with what it counts for in the score.
#[derive(Debug, Clone, Default)]
pub(crate) struct Counters(pub Vec<(usize, i64)>);

impl Counters {
    pub fn of(rules: &Rules) -> Self {
        let (mut is_read, mut is_set) = (vec![false; rules.names.len()], vec![false; rules.names.len()]);
        let conditions = rules.list.iter().flat_map(|rule| &rule.when).map(Part::Number);
        let read = rules.parts_of_roll().chain(rules.parts_of_choice()).chain(conditions).flat_map(state_in);
        read.filter(|&place| place < rules.names.len()).for_each(|place| is_read[place] = true);
        for (target, value) in rules.list.iter().flat_map(|rule| &rule.set) {
            state_in(value.part()).for_each(|place| is_read[place] |= place != *target);
            is_read[*target] |= !matches!(value, Value::Number(value) if factor(value, *target) == Some(1));
            is_set[*target] = true;
        }
        let in_score = |place| rules.score.as_ref().map_or(Some(0), |score| factor(score, place));
        let places = (0..rules.names.len()).filter(|&place| is_set[place] && !is_read[place]);
        Self(places.filter_map(|place| Some((place, in_score(place)?))).collect())
    }

    pub fn contains(&self, place: usize) -> bool {
        self.0.iter().any(|&(counter, _)| counter == place)
    }

    pub fn add_to_score(&self) -> bool {
        self.0.iter().any(|&(_, factor)| factor != 0)
    }
}

/// The constant by which `number` grows when that place of the state grows by 1, if there is one.
fn factor(number: &Number, place: usize) -> Option<i64> {
    let reads = |number| state_in(Part::Number(number)).any(|read| read == place);
    let of = |number| factor(number, place);
    if !reads(number) {
        return Some(0);
    }
    match &number.form {
        NumberForm::State(_) => Some(1),
        NumberForm::Negated(inner) => of(inner)?.checked_neg(),
        NumberForm::Binary(Operator::Add, left, right) => of(left)?.checked_add(of(right)?),
        NumberForm::Binary(Operator::Subtract, left, right) => of(left)?.checked_sub(of(right)?),
        NumberForm::Binary(Operator::Multiply, left, right) => {
            let is_constant = |number: &Number| number.bounds.start() == number.bounds.end();
            let (constant, other) = if is_constant(left) { (left, right) } else { (right, left) };
            of(other)
                .filter(|_| is_constant(constant) && !reads(constant))?
                .checked_mul(*constant.bounds.start())
        }
        NumberForm::If { condition, then, otherwise } if !reads(condition) => {
            of(then).filter(|&then| of(otherwise) == Some(then))
        }
        _ => None,
    }
}
