//! A counter is a state that rules only add to, and that nothing reads but scores that add a multiple
//! of it. It can't change how a play goes, so the graph leaves it out, and notes what each move adds.

use crate::game::rules::{Goal, Rules, state_in};
use crate::language::tree::{Number, NumberForm, Operator, Part, Value};

#[derive(Debug, Clone, Default)]
pub(crate) struct Counters {
    /// Each place of the state that is one, with what it counts for in the gain.
    pub places: Vec<(usize, i64)>,
    /// For each of [`Rules::finals`], whether the gain adds to it. No counter counts for the others.
    gaining: Vec<bool>,
}

impl Counters {
    pub fn of(rules: &Rules) -> Self {
        let (mut is_read, mut is_set) = (vec![false; rules.names.len()], vec![false; rules.names.len()]);
        let conditions = rules.list.iter().flat_map(|rule| &rule.when).map(Part::Number);
        let read = rules.parts_of_roll().chain(rules.parts_of_choice()).chain(conditions).flat_map(state_in);
        read.filter(|&place| place < rules.names.len()).for_each(|place| is_read[place] = true);
        for (target, value) in rules.list.iter().flat_map(|rule| &rule.set) {
            state_in(value.part()).for_each(|place| is_read[place] |= place != *target);
            is_read[*target] |= value.part().is_real()
                || !matches!(value, Value::Number(value) if factor(value, *target) == Some(1));
            is_set[*target] = true;
        }
        let factors = |place| {
            Some((place, rules.finals.iter().map(|own| factor(own, place)).collect::<Option<Vec<_>>>()?))
        };
        let mut all = Vec::from_iter(
            (0..rules.names.len()).filter(|&place| is_set[place] && !is_read[place]).filter_map(factors),
        );
        let goal = rules
            .choosing
            .iter()
            .filter_map(|own| if let Goal::Score(score) = own.goal { Some(score) } else { None });
        loop {
            let gains =
                |own: usize| all.iter().any(|(_, factors)| factors.get(own).is_some_and(|&it| it != 0));
            let leading = goal.clone().chain(0..rules.finals.len()).find(|&own| gains(own));
            let in_gain = |factors: &[i64]| leading.map_or(0, |leading| factors[leading]);
            // A move has one gain, so what counts in another way is part of the state.
            let differs =
                |&own: &usize| gains(own) && all.iter().any(|(_, factors)| factors[own] != in_gain(factors));
            let Some(other) = (0..rules.finals.len()).find(differs) else {
                let places = all.iter().map(|(place, factors)| (*place, in_gain(factors))).collect();
                return Self { places, gaining: (0..rules.finals.len()).map(gains).collect() };
            };
            all.retain(|(_, factors)| factors[other] == 0);
        }
    }

    pub fn contains(&self, place: usize) -> bool {
        self.places.iter().any(|&(counter, _)| counter == place)
    }

    pub fn have_gain(&self) -> bool {
        self.gaining.contains(&true)
    }

    /// Whether the gain adds to this one of [`Rules::finals`].
    pub fn add_to(&self, index: usize) -> bool {
        self.gaining.get(index) == Some(&true)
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
