//! What a tree means, apart from how it was written. Trees with the same fingerprint give the same rolls.

use std::hash::{Hash, Hasher};
use std::mem::discriminant;

use super::tree::{Dice, Face, Number, NumberForm, Operator, Part, PoolForm, Question, Test};
use crate::outcome::OutcomeType;

impl Number {
    /// That of a text's result or a game's score. The order in which labels were written is left out.
    pub fn fingerprint_of_result(&self, of: &OutcomeType, state: &mut impl Hasher) {
        (discriminant(of), of.denominator()).hash(state);
        match (&self.form, of) {
            (NumberForm::Lookup { key, .. }, OutcomeType::Label(_)) => Part::Number(key).fingerprint(state),
            _ => Part::Number(self).fingerprint(state),
        }
    }
}

impl Part<'_> {
    /// Names are hashed by their indices. A pool and its total count as the same: where a total is a die of
    /// a pool, that shows as [`PoolForm::Single`].
    pub fn fingerprint(self, state: &mut impl Hasher) {
        let mut parts = self.parts();
        match self {
            _ if self.named().is_some() => ("name", self.named()).hash(state),
            Self::Number(Number { bounds, places: 0, .. })
                if bounds.possible().start() == bounds.possible().end() =>
            {
                return ("constant", bounds.start()).hash(state);
            }
            Self::Number(number) => match &number.form {
                NumberForm::Passes(_, test) => ("passes", test_fields(test)).hash(state),
                NumberForm::Of(pool, Question::Count(test)) if *pool.sizes.possible() == (1..=1) => {
                    ("passes", test_fields(test)).hash(state)
                }
                NumberForm::Binary(operator @ (Operator::Add | Operator::Multiply), left, _) => {
                    parts.rotate_left(left.as_constant().is_some().into());
                    operator.hash(state);
                }
                NumberForm::Of(_, Question::Total) => return parts[0].fingerprint(state),
                NumberForm::If { .. } => "if".hash(state),
                NumberForm::Let(local) => ("let", local.index).hash(state),
                form => {
                    ("number", discriminant(form)).hash(state);
                    number_fields(form, state);
                }
            },
            Self::Pool(pool) => match &pool.form {
                PoolForm::If { .. } => "if".hash(state),
                PoolForm::Let(local) => ("let", local.index).hash(state),
                form => {
                    ("pool", discriminant(form)).hash(state);
                    pool_fields(form, state);
                }
            },
        }
        parts.len().hash(state);
        parts.into_iter().for_each(|part| part.fingerprint(state));
    }
}

/// All but its parts.
fn number_fields(form: &NumberForm, state: &mut impl Hasher) {
    match form {
        NumberForm::State(place) => place.hash(state),
        NumberForm::Spin(wheel) => wheel.hash(state),
        NumberForm::Real(operation, _) => operation.hash(state),
        NumberForm::Sample(sampler, _) => sampler.hash(state),
        NumberForm::Binary(operator, ..) => operator.hash(state),
        NumberForm::Lookup { table, .. } => table.hash(state),
        NumberForm::Of(_, question) => {
            discriminant(question).hash(state);
            if let Question::Count(test) = question {
                test_fields(test).hash(state);
            }
        }
        NumberForm::Constant(_)
        | NumberForm::Passes(..)
        | NumberForm::Named(_)
        | NumberForm::Negated(_)
        | NumberForm::Abs(_)
        | NumberForm::Not(_)
        | NumberForm::If { .. }
        | NumberForm::Let(_)
        | NumberForm::Chance(..) => {}
    }
}

fn pool_fields(form: &PoolForm, state: &mut impl Hasher) {
    match form {
        PoolForm::Dice(dice) | PoolForm::Varying { dice, .. } => {
            Dice { rolled_count: None, face: Face::Number, ..dice.clone() }.hash(state)
        }
        PoolForm::Constant(dice) => dice.hash(state),
        PoolForm::Repeat(number, _) | PoolForm::State(number) | PoolForm::Draw { cap: number, .. } => {
            number.hash(state)
        }
        PoolForm::Each { index, is_filter, .. } => (index, is_filter).hash(state),
        PoolForm::Passing(_, test) => test_fields(test).hash(state),
        PoolForm::Named(_)
        | PoolForm::Single(_)
        | PoolForm::Joined(_)
        | PoolForm::Highest(..)
        | PoolForm::Lowest(..)
        | PoolForm::First(..)
        | PoolForm::Without(..)
        | PoolForm::Sets(_)
        | PoolForm::If { .. }
        | PoolForm::Let(_) => {}
    }
}

fn test_fields(test: &Test) -> impl Hash {
    match test {
        Test::Compare(relation, _) => (Some(relation), None),
        Test::In(set) => (None, Some(set)),
        Test::Differs(_) => (None, None),
    }
}
