//! A game once it has been checked, and what its rules do in one turn.

use super::texts;
use crate::language::tree::{Bindings, Number, Part, Pool, PoolForm};
use crate::language::{self, Evaluator};

/// What a play ends as when its turns run out.
pub(super) const UNFINISHED: &str = "unfinished";

#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) struct Rules {
    /// Of the parts of the state.
    pub names: Vec<String>,
    pub start: Vec<i64>,
    pub roll: Bindings,
    pub list: Vec<Rule>,
    /// None where the score is the number of turns.
    pub score: Option<Number>,
    pub max_turns: u32,
    /// Whether the plan says it.
    pub sets_max_turns: bool,
    /// In the order written, and then [`UNFINISHED`].
    pub endings: Vec<String>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) struct Rule {
    pub when: Option<Number>,
    /// Each value with its place in the state.
    pub set: Vec<(usize, Number)>,
    /// Its place in [`Rules::endings`].
    pub end: Option<usize>,
}

/// What a play comes to.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Stop {
    /// Its place in [`Rules::endings`].
    pub ending: usize,
    /// None where the game has no `score`.
    pub score: Option<i64>,
}

/// A value that can't be worked out. It displays as `rule 2 divides by 0`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub(super) enum Breakdown {
    #[error("`roll` {}", verb(*.0))]
    Roll(language::Fault),
    #[error("rule {} {}", .0 + 1, verb(*.1))]
    Rule(usize, language::Fault),
    #[error("`score` {}", verb(*.0))]
    Score(language::Fault),
}

impl Breakdown {
    pub fn part(self) -> texts::Part {
        match self {
            Self::Roll(_) => texts::Part::Roll,
            Self::Rule(place, _) => texts::Part::Rule(place),
            Self::Score(_) => texts::Part::Score,
        }
    }
}

fn verb(fault: language::Fault) -> &'static str {
    match fault {
        language::Fault::TooLarge => "makes a value past 10^15",
        language::Fault::DivisionByZero => "divides by 0",
        language::Fault::TooManySides => "rolls a die with more than 1,000,000 sides",
    }
}

impl Rules {
    /// The place of [`UNFINISHED`] among the endings.
    pub fn unfinished(&self) -> usize {
        self.endings.len() - 1
    }

    pub fn parts_of_roll(&self) -> impl Iterator<Item = Part<'_>> {
        self.roll.iter().map(|binding| binding.value.part())
    }

    /// With the score.
    pub fn parts_of_rules(&self) -> impl Iterator<Item = Part<'_>> {
        self.list.iter().flat_map(Rule::numbers).chain(&self.score).map(Part::Number)
    }

    /// About how many steps a turn's roll takes.
    pub fn size_of_roll(&self) -> usize {
        self.parts_of_roll().map(steps).sum()
    }

    /// The same for its rules and the score.
    pub fn size_of_rules(&self) -> usize {
        self.list.len() + self.parts_of_rules().map(steps).sum::<usize>()
    }

    pub fn size(&self) -> usize {
        self.size_of_roll() + self.size_of_rules()
    }

    /// Whether any rule has an `end`. Otherwise every play takes `max_turns`.
    pub fn has_end(&self) -> bool {
        self.endings.len() > 1
    }
}

/// The places of the state that `part` reads.
pub(super) fn state_in(part: Part<'_>) -> impl Iterator<Item = usize> {
    part.descendants().filter_map(Part::state)
}

/// One for each part of an expression, and for each die of each pool.
fn steps(part: Part) -> usize {
    let inside: usize = part.parts().into_iter().map(steps).sum();
    match part {
        Part::Pool(Pool { form: PoolForm::Repeat(times, _), .. }) => 1 + times * inside,
        Part::Pool(pool) => 1 + pool.sizes.end() + inside,
        Part::Number(_) => 1 + inside,
    }
}

impl Rule {
    fn numbers(&self) -> impl Iterator<Item = &Number> {
        self.when.iter().chain(self.set.iter().map(|(_, value)| value))
    }
}

/// Applies rules to a state. Keep it from turn to turn, as it then allocates nothing.
#[derive(Default)]
pub(super) struct Referee {
    /// It holds the turn's roll.
    pub evaluator: Evaluator,
    values: Vec<i64>,
}

impl Referee {
    /// Gives the ending, if there is one. `watch` is told of each rule that applies, and the state after it.
    pub fn apply(
        &mut self,
        rules: &[Rule],
        state: &mut [i64],
        mut watch: impl FnMut(usize, &[i64]),
    ) -> Result<Option<usize>, Breakdown> {
        for (place, rule) in rules.iter().enumerate() {
            let mut work_out =
                |number| self.evaluator.number(number, state).map_err(|fault| Breakdown::Rule(place, fault));
            if let Some(when) = &rule.when
                && work_out(when)? == 0
            {
                continue;
            }
            self.values.clear();
            for (_, value) in &rule.set {
                self.values.push(work_out(value)?);
            }
            for (&(part, _), &value) in rule.set.iter().zip(&self.values) {
                state[part] = value;
            }
            watch(place, state);
            if rule.end.is_some() {
                return Ok(rule.end);
            }
        }
        Ok(None)
    }

    /// Of a play that stops in this state. None where the game has no `score`.
    pub fn score(&mut self, rules: &Rules, state: &[i64]) -> Result<Option<i64>, Breakdown> {
        rules
            .score
            .as_ref()
            .map(|score| self.evaluator.number(score, state).map_err(Breakdown::Score))
            .transpose()
    }
}
