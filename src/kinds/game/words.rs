//! A game's values as people read and type them. A deck is best known by the few cards that it lacks.

use crate::document::number;
use crate::game::rules::{Choosing, Goal, Rules};
use crate::game::solve::graph::Snapshot;
use crate::game::solve::strategy::Strategy;
use crate::language::Type;

use crate::phrases::{listed, shortened};

/// What stands before the dice that a bag lacks of those that it started with.
const ALL_BUT: &str = "all but ";
/// A bag that starts with more dice, or has come to more, is shown in the shortest of three ways.
const MOST_LISTED: usize = 10;
/// With no more kinds of dice than this, their counts say more than what is lacking.
const MOST_COUNTED: usize = 3;

impl Rules {
    /// What a situation calls the turns that are left, this one included. None where they are no part of it.
    pub fn name_of_turns_left(&self) -> Option<&'static str> {
        let mut names = self.names.iter().chain(self.roll.iter().map(|binding| &binding.name));
        // No name has a dot.
        let name = if names.any(|name| name == "turns_left") { "turns.left" } else { "turns_left" };
        self.sets_max_turns.then_some(name)
    }

    /// As people read the dice of a name.
    pub fn show(&self, of: Type, dice: &[i64]) -> String {
        self.labels.show_all(of.face(), dice)
    }

    /// Such as `at cash = 4 and face = 6`.
    pub fn situation_in_words(&self, situation: &Snapshot) -> String {
        let words = situation
            .iter()
            .map(|(name, of, dice)| format!("{name} = {}", self.show_briefly((name, *of), dice)));
        if situation.is_empty() { "at the start".to_owned() } else { format!("at {}", listed(words, "and")) }
    }

    pub fn option_names(&self, strategy: &Strategy, state: u32, situation: usize) -> Vec<String> {
        let options = strategy.options(self, state, situation);
        (0..options.count())
            .map(|option| self.show(self.roll_types[self.seen()], options.get(option)))
            .collect()
    }

    /// The dice of one name of a situation, in few words.
    pub fn show_briefly(&self, (name, of): (&str, Type), dice: &[i64]) -> String {
        let listed = if dice.is_empty() { "{}".to_owned() } else { self.show(of, dice) };
        let bag = self.bags.iter().find(|&&place| self.names[place] == name);
        let start = bag.map(|&place| self.dice(&self.start, place));
        let Some(start) = start.filter(|start| start.len().max(dice.len()) > MOST_LISTED) else {
            return shortened(&listed);
        };
        let counts =
            dice.chunk_by(i64::eq).map(|same| format!("{}: {}", self.show(of, &same[..1]), same.len()));
        let counted = format!("{{{}}}", Vec::from_iter(counts).join(", "));
        let has_many_kinds = start.chunk_by(i64::eq).count() > MOST_COUNTED;
        let lacking =
            without(&start, dice).filter(|_| has_many_kinds).map(|lacking| match lacking.is_empty() {
                true => "all".to_owned(),
                false => format!("{ALL_BUT}{}", self.show(of, &lacking)),
            });
        let ways = [listed, counted].into_iter().chain(lacking);
        shortened(&ways.min_by_key(|way| way.chars().count()).unwrap_or_default())
    }

    /// Reads what [`Self::show_briefly`] writes, or a constant pool.
    pub fn read_bag(&self, place: usize, text: &str) -> Option<Vec<i64>> {
        let (start, read) =
            (self.dice(&self.start, place), |text| self.labels.read_dice(self.types[place].face(), text));
        match text.trim().strip_prefix(ALL_BUT) {
            Some(lacking) => {
                let mut lacking = read(lacking)?;
                lacking.sort_unstable();
                without(&start, &lacking)
            }
            None => read(text).or_else(|| (text.trim() == "all").then(|| start.clone())),
        }
    }
}

impl Choosing {
    /// Such as `the chance of win`.
    pub fn goal_in_words(&self, rules: &Rules) -> String {
        match self.goal {
            Goal::Ending(ending) => format!("the chance of {}", rules.endings[ending]),
            Goal::Score(_) if rules.scores.len() == 1 => "the mean score".to_owned(),
            Goal::Score(score) => format!("the mean of {}", rules.scores[score].name),
            Goal::Turns => "the mean number of turns".to_owned(),
        }
    }

    pub fn show_worth(&self, worth: f64) -> String {
        match self.goal {
            Goal::Ending(_) => {
                format!("{}%", number::trimmed(100.0 * worth, number::decimals_for(100.0 * worth, 8)))
            }
            _ => number::trimmed(worth, number::decimals_for(worth.abs().max(1.0), 8)),
        }
    }
}

/// Both ascend. None where `some` has a die that `all` doesn't.
fn without(all: &[i64], some: &[i64]) -> Option<Vec<i64>> {
    let mut some = some.iter().peekable();
    let rest = all.iter().filter(|die| some.next_if_eq(die).is_none()).copied().collect();
    some.next().is_none().then_some(rest)
}
