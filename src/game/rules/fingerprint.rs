//! What a game's rules mean, apart from how they were written.

use std::hash::{Hash, Hasher};

use super::{Choosing, Rule, Rules};
use crate::language::tree::{Number, Part};

impl Rules {
    pub fn fingerprint(&self, state: &mut impl Hasher) {
        let number = |number: Option<&Number>, state: &mut _| {
            number.is_some().hash(state);
            number.into_iter().for_each(|number| Part::Number(number).fingerprint(state));
        };
        (
            &self.names,
            &self.bags,
            &self.start,
            &self.endings,
            self.max_turns,
            self.sets_max_turns,
            self.roll.len(),
        )
            .hash(state);
        self.roll.iter().for_each(|binding| binding.value.part().fingerprint(state));
        for Rule { when, set, end } in &self.list {
            number(when.as_ref(), state);
            (end, set.len()).hash(state);
            for (place, value) in set {
                place.hash(state);
                value.part().fingerprint(state);
            }
        }
        for (output, number) in self.scores.iter().chain(&self.watched).zip(&self.finals) {
            output.name.hash(state);
            number.fingerprint_of_result(&output.outcome_type, state);
        }
        if let Some(Choosing { choice, goal, maximises, opponent }) = &self.choosing {
            (goal, maximises, choice.binding).hash(state);
            Part::Pool(&choice.pool).fingerprint(state);
            number(choice.least.as_ref(), state);
            number(opponent.as_ref(), state);
        }
    }
}
