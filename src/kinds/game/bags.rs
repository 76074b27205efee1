//! Bags as people read and type them. A deck is best known by the few cards that it lacks.

use super::rules::Rules;
use crate::language::Type;
use crate::phrases::shortened;

/// What stands before the dice that a bag lacks of those that it started with.
const ALL_BUT: &str = "all but ";
/// A bag that starts with more dice, or has come to more, is shown in the shortest of three ways.
const MOST_LISTED: usize = 10;
/// With no more kinds of dice than this, their counts say more than what is lacking.
const MOST_COUNTED: usize = 3;

impl Rules {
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
            without(start, dice).filter(|_| has_many_kinds).map(|lacking| match lacking.is_empty() {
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
                without(start, &lacking)
            }
            None => read(text).or_else(|| (text.trim() == "all").then(|| start.to_vec())),
        }
    }
}

/// Both ascend. None where `some` has a die that `all` doesn't.
fn without(all: &[i64], some: &[i64]) -> Option<Vec<i64>> {
    let mut some = some.iter().peekable();
    let rest = all.iter().filter(|die| some.next_if_eq(die).is_none()).copied().collect();
    some.next().is_none().then_some(rest)
}
