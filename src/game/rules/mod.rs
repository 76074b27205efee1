//! A game once it has been checked, and what its rules do in one turn.

mod fingerprint;
mod questions;
mod referee;

use std::sync::Arc;

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

pub(crate) use self::questions::Questions;
pub(crate) use self::referee::Referee;
use crate::combinations::Combination;
use crate::language::tree::{Bindings, Choice, Number, Part, Value, as_bag, bag, each_die};
use crate::language::{self, DiceList, Evaluator, Labels, Output, Type};

/// The turns whose means are listed, where a state is watched.
pub(crate) const WATCHED_TURNS: usize = 1000;

/// What a play ends as when its turns run out.
pub(crate) const UNFINISHED: &str = "unfinished";

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Rules {
    /// Of the parts of the state.
    pub names: Vec<String>,
    pub types: Vec<Type>,
    /// The places of those that are bags.
    pub bags: Vec<usize>,
    /// Laid out as [`bag`] reads it.
    pub start: Vec<i64>,
    pub labels: Arc<Labels>,
    pub roll: Bindings,
    pub roll_types: Vec<Type>,
    pub choosing: Option<Choosing>,
    pub list: Vec<Rule>,
    /// None where the score is the number of turns.
    pub scores: Vec<Output>,
    /// The parts of the state that are looked at after every turn.
    pub watched: Vec<Output>,
    /// What each score is, and then each of those.
    pub finals: Vec<Number>,
    /// Where the plan has none, the largest that it could have.
    pub max_turns: u32,
    /// Otherwise no play is cut short, and one that gets so far stops the run.
    pub sets_max_turns: bool,
    pub has_parameters: bool,
    /// In the order written, and then [`UNFINISHED`].
    pub endings: Vec<String>,
}

/// A game's choice, and what it is made for.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Choosing {
    pub choice: Choice,
    pub goal: Goal,
    pub maximises: bool,
    /// Where it holds, the choice is made for the opposite.
    pub opponent: Option<Number>,
}

/// What is measured of a play.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Goal {
    /// The chance of the ending with this index.
    Ending(usize),
    /// The mean of the score with this index.
    Score(usize),
    Turns,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Rule {
    pub when: Option<Number>,
    /// Each value with its place in the state.
    pub set: Vec<(usize, Value)>,
    /// Its place in [`Rules::endings`].
    pub end: Option<usize>,
}

/// What a play comes to.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(crate) struct Stop {
    /// Its place in [`Rules::endings`].
    pub ending: usize,
    /// The value of each of [`Rules::finals`].
    pub finals: Combination,
}

/// A value that can't be worked out.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Breakdown {
    Roll(language::Fault),
    Rule(usize, language::Fault),
    Score(language::Fault),
    Opponent(language::Fault),
    /// The turns ran out, in a game with no `max_turns`.
    NoEnd,
}

impl Rules {
    pub fn dice_list(&self) -> DiceList<'_> {
        DiceList::of(&self.roll)
    }

    /// Whether a turn can give values further out than theory follows.
    pub fn has_endless_rolls(&self) -> bool {
        self.dice_list().is_endless()
    }

    /// For each score.
    pub fn are_real(&self) -> Vec<bool> {
        self.scores.iter().map(|score| score.outcome_type.is_real()).collect()
    }

    /// The place of [`UNFINISHED`] among the endings.
    pub fn unfinished(&self) -> usize {
        self.endings.len() - 1
    }

    pub fn parts_of_roll(&self) -> impl Iterator<Item = Part<'_>> + Clone {
        self.roll.iter().map(|binding| binding.value.part())
    }

    pub fn parts_of_choice(&self) -> impl Iterator<Item = Part<'_>> {
        self.choosing.iter().flat_map(|Choosing { choice, opponent, .. }| {
            opponent.iter().map(Part::Number).chain(choice.parts())
        })
    }

    /// With the score.
    pub fn parts_of_rules(&self) -> impl Iterator<Item = Part<'_>> {
        self.list.iter().flat_map(Rule::parts).chain(self.finals.iter().map(Part::Number))
    }

    /// The names that are bound before the choice. Without one, all of them.
    pub fn seen(&self) -> usize {
        self.choosing.as_ref().map_or(self.roll.len(), |choosing| choosing.choice.binding)
    }

    /// Of the first so many bindings of the roll, those that have a name.
    pub fn named(&self, bindings: usize) -> impl Iterator<Item = usize> {
        (0..bindings).filter(|&binding| !self.roll[binding].name.is_empty())
    }

    /// The dice of each binding before the choice, from those of its names. Nothing later needs the others.
    pub fn with_unnamed(&self, named: &[Vec<i64>]) -> Vec<Vec<i64>> {
        let mut all = vec![Vec::new(); self.seen()];
        self.named(self.seen()).zip(named).for_each(|(binding, dice)| all[binding].clone_from(dice));
        all
    }

    pub fn has_score(&self) -> bool {
        !self.scores.is_empty()
    }

    /// What each watched part of this state is counted as.
    pub fn watched_in(&self, state: &[i64], evaluator: &mut Evaluator) -> Combination {
        let watched = self.finals[self.scores.len()..].iter();
        watched.map(|number| evaluator.number(number, state).expect("it only reads the state")).collect()
    }

    /// Whether anything tells two orders of the same dice apart.
    pub fn needs_order(&self) -> bool {
        self.parts().any(Part::needs_order)
    }

    /// Whether the pools that `roll` names have to be kept in their order.
    pub fn needs_order_of_names(&self) -> bool {
        self.parts().any(Part::needs_order_of_names)
    }

    fn parts(&self) -> impl Iterator<Item = Part<'_>> {
        self.parts_of_roll().chain(self.parts_of_choice()).chain(self.parts_of_rules())
    }

    /// About how many steps a turn's rules and the score take.
    pub fn size_of_rules(&self) -> usize {
        self.list.len() + self.parts_of_rules().map(Part::cost).sum::<u64>() as usize
    }

    /// The same for the whole turn.
    pub fn size(&self) -> usize {
        self.parts_of_roll().chain(self.parts_of_choice()).map(Part::cost).sum::<u64>() as usize
            + self.size_of_rules()
    }

    /// Whether any rule has an `end`. Otherwise every play takes `max_turns`.
    pub fn has_end(&self) -> bool {
        self.endings.len() > 1
    }

    /// Whether the watched states are all that tells one play from another.
    pub fn is_only_watched(&self) -> bool {
        !self.watched.is_empty() && !self.has_score() && !self.has_end()
    }

    /// The dice of one part of a state.
    pub fn dice(&self, state: &[i64], place: usize) -> Vec<i64> {
        if self.bags.contains(&place) { each_die(bag(state, place)).collect() } else { vec![state[place]] }
    }

    /// The same as the state holds them.
    pub fn words<'a>(&self, state: &'a [i64], place: usize) -> &'a [i64] {
        if self.bags.contains(&place) { bag(state, place).as_flattened() } else { &state[place..=place] }
    }

    /// The state whose parts have these dice, which are sorted.
    pub fn state_of(bags: &[usize], parts: &[Vec<i64>]) -> Vec<i64> {
        let mut state = Vec::from_iter(parts.iter().map(|dice| dice.first().copied().unwrap_or(0)));
        for &place in bags {
            state[place] = state.len() as i64;
            state.push(as_bag(&parts[place]).count() as i64);
            state.extend(as_bag(&parts[place]).flatten());
        }
        state
    }
}

/// The places of the state that `part` reads.
pub(crate) fn state_in(part: Part<'_>) -> impl Iterator<Item = usize> {
    part.descendants().filter_map(Part::state)
}

impl Rule {
    pub fn parts(&self) -> impl Iterator<Item = Part<'_>> {
        self.when.iter().map(Part::Number).chain(self.set.iter().map(|(_, value)| value.part()))
    }
}

/// Different stops, numbered in the order that they were met.
pub(crate) type Stops = IndexSet<Stop, FxBuildHasher>;

/// A score as means are taken of it: a whole number as it is, and a real in the place of its key.
pub(crate) fn score_as_float(score: i64, is_real: bool) -> f64 {
    if is_real { crate::real::float(score) } else { score as f64 }
}
