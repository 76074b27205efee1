//! An expression in a sentence.

use super::meaning::{Meaning, Output};
use super::names::pockets;
use super::simple_sum::{self, Terms};
use super::tree::{
    Dice, Number, NumberForm, Operator, Part, Pool, PoolForm, Question, Set, Test, Tree, Value,
};
use super::{DiceList, Faces, Keep, Relation, spelling};
use crate::outcome::OutcomeType;
use crate::phrases::{counted, grouped, listed, plural, times};
use crate::wheel::Bet;

/// A sentence with more operations than this is harder to follow than the text.
const MOST_PARTS: usize = 40;
/// A die with more listed faces than this has them counted.
pub(super) const MOST_SPELLED_FACES: usize = 12;

/// Whether its words say more than what type of value it gives.
#[cfg(feature = "screen")]
pub(super) fn are_telling(Meaning { tree, is_plain, .. }: &Meaning) -> bool {
    let parts = Vec::from_iter(tree.parts().flat_map(Part::descendants));
    *is_plain
        && parts.iter().copied().all(has_words)
        && (parts.len() <= MOST_PARTS || simple_sum::shown_terms(tree).is_some())
}

/// A sum of groups is said at any length.
pub(super) fn of(meaning: &Meaning, explode_depth: Option<u32>) -> String {
    let Meaning { tree, spelling, .. } = meaning;
    let parts = Vec::from_iter(tree.parts().flat_map(Part::descendants));
    if !meaning.is_plain || !parts.iter().copied().all(has_words) {
        return in_brief(meaning, explode_depth);
    }
    let meaning = match (simple_sum::shown_terms(tree), tree.results[0].bounds.clone().into_inner()) {
        (Some(terms), _) => Speaker(tree).terms(&terms),
        _ if parts.len() <= MOST_PARTS => Speaker(tree).sentence(tree),
        _ if tree.results[0].is_yes_or_no => "a yes or no".to_owned(),
        (_, (low, high)) => {
            format!("a whole number, never below {} or above {}", grouped(low), grouped(high))
        }
    };
    let explosions = Vec::from_iter(parts.iter().filter_map(|part| match part {
        Part::Pool(Pool { form: PoolForm::Dice(dice), .. }) => dice.explosion.as_ref(),
        _ => None,
    }));
    let depth =
        |joins_pool| Some(explosions.iter().find(|explosion| explosion.joins_pool == joins_pool)?.depth);
    let adding = depth(false).map(|depth| {
        let most = depth.map(|depth| format!("at most {} (explode depth {depth})", times(depth.into())));
        let most = most.unwrap_or("as often as that happens".to_owned());
        format!(" An exploding die that shows its highest face is rolled again and added, {most}.")
    });
    let joining = depth(true).map(|depth| {
        let most =
            depth.map(|depth| format!("each first die leads to at most {depth} (explode depth {depth})"));
        format!(" Extra dice count by themselves, and {}.", most.unwrap_or("can bring more".to_owned()))
    });
    format!("{spelling} is {meaning}.{}", String::from_iter(adding.into_iter().chain(joining)))
}

fn has_words(part: Part) -> bool {
    match part {
        Part::Number(number) => !matches!(
            number.form,
            NumberForm::Let(_) | NumberForm::Chance(..) | NumberForm::Of(_, Question::Size | Question::At(_))
        ),
        Part::Pool(Pool { form, .. }) => {
            use PoolForm::*;
            matches!(
                form,
                Dice(_)
                    | Named(_)
                    | Single(_)
                    | Joined(_)
                    | Highest(..)
                    | Lowest(..)
                    | First(..)
                    | Without(..)
                    | Repeat(..)
                    | If { .. }
            )
        }
    }
}

/// Of a text that says itself more clearly than a sentence could.
fn in_brief(meaning: &Meaning, explode_depth: Option<u32>) -> String {
    let what = |output: &Output| match output.outcome_type {
        OutcomeType::YesOrNo => "a yes or no",
        OutcomeType::Label(_) => "a label",
        OutcomeType::Decimal { .. } => "a decimal",
        OutcomeType::Real => "a real number",
        _ => "a whole number",
    };
    let what = match &meaning.outputs[..] {
        [only] => format!("is {}", what(only)),
        all => {
            format!("gives {}", listed(all.iter().map(|own| format!("{} ({})", own.name, what(own))), "and"))
        }
    };
    let given =
        meaning.set_aside.first().map(|_| " Only the rolls that pass the condition after `given` are kept.");
    let depth = explode_depth
        .map(|depth| format!(" A die explodes at most {} (explode depth {depth}).", times(depth.into())));
    format!("{} {what}.{}{}", meaning.spelling, given.unwrap_or_default(), depth.unwrap_or_default())
}

struct Speaker<'a>(&'a Tree);

impl Speaker<'_> {
    fn terms(&self, terms: &Terms) -> String {
        let say = |(sign, term): &(Operator, Number)| {
            format!("{} {}", if *sign == Operator::Add { "plus" } else { "minus" }, self.number(term))
        };
        Vec::from_iter(terms.iter().map(say)).join(", ").trim_start_matches("plus ").to_owned()
    }

    fn sentence(&self, tree: &Tree) -> String {
        let bindings = Vec::from_iter(tree.bindings.iter().map(|binding| match &binding.value {
            Value::Number(number) => format!("{} is {}", binding.name, self.number(number)),
            Value::Pool(pool) => format!("{} is {}", binding.name, self.pool(pool)),
        }));
        let result = self.number(&tree.results[0]);
        if bindings.is_empty() { result } else { format!("{result}, where {}", bindings.join("; ")) }
    }

    /// In brackets where it could run into the words around it.
    fn operand(&self, number: &Number) -> String {
        match &number.form {
            NumberForm::Binary(..)
            | NumberForm::Passes(..)
            | NumberForm::Not(_)
            | NumberForm::If { .. }
            | NumberForm::Lookup { .. } => {
                format!("({})", self.number(number))
            }
            _ => self.number(number),
        }
    }

    /// What a verb or an `if` follows.
    fn phrase(&self, number: &Number) -> String {
        match is_sum(number) {
            true if is_formula(number) => self.number(number),
            true => self.number(number) + ",",
            false => self.operand(number),
        }
    }

    fn number(&self, number: &Number) -> String {
        match &number.form {
            NumberForm::Constant(value) => grouped(*value),
            NumberForm::Binary(operator, left, right) if is_formula(number) => {
                format!(
                    "{}{}{}",
                    self.number(left),
                    if *operator == Operator::Add { '+' } else { '-' },
                    self.number(right)
                )
            }
            NumberForm::Named(index) => self.0.bindings[*index].name.clone(),
            NumberForm::Spin(wheel) => format!("a spin of the {} wheel", capitalised(wheel.name())),
            NumberForm::Negated(inner) => format!("minus {}", self.operand(inner)),
            NumberForm::Abs(inner) => format!("the absolute value of {}", self.operand(inner)),
            NumberForm::Of(_, Question::Count(_)) if number.is_yes_or_no => {
                format!("whether {}", self.clause(number))
            }
            NumberForm::Not(_)
            | NumberForm::Passes(..)
            | NumberForm::Binary(Operator::And | Operator::Or, ..) => {
                format!("whether {}", self.clause(number))
            }
            NumberForm::Binary(operator, left, right) => self.arithmetic(*operator, left, right),
            NumberForm::If { condition, then, otherwise } => {
                let then = self.phrase(then);
                format!("{then} if {}, and otherwise {}", self.clause(condition), self.number(otherwise))
            }
            NumberForm::Lookup { key, otherwise, .. } => {
                format!(
                    "the value that is listed for {}, or else {}",
                    self.operand(key),
                    self.operand(otherwise)
                )
            }
            NumberForm::Of(pool, question) => self.answer(pool, question),
            _ => unreachable!("`has_words` has ruled it out"),
        }
    }

    fn arithmetic(&self, operator: Operator, left: &Number, right: &Number) -> String {
        let (first, second) = (|| self.operand(left), self.operand(right));
        match operator {
            Operator::Add | Operator::Subtract => {
                let (first, sign) =
                    (if is_sum(left) { self.number(left) } else { first() }, operator == Operator::Add);
                format!("{first}, {} {second}", if sign { "plus" } else { "minus" })
            }
            Operator::Multiply => format!("{}, times {second}", first()),
            Operator::Divide => format!("{}, divided by {second} and rounded down", first()),
            Operator::Modulo => format!("the remainder of {}, divided by {second}", first()),
            Operator::Min | Operator::And => format!("the lower of {} and {second}", first()),
            Operator::Max | Operator::Or => format!("the higher of {} and {second}", first()),
        }
    }

    /// A yes or no as a statement.
    fn clause(&self, number: &Number) -> String {
        let inner = |inner: &Number| match &inner.form {
            NumberForm::Binary(..) | NumberForm::Not(_) => format!("({})", self.clause(inner)),
            _ => self.clause(inner),
        };
        match &number.form {
            NumberForm::Not(negated) => format!("it isn't so that {}", inner(negated)),
            NumberForm::Binary(Operator::And, left, right) => format!("{} and {}", inner(left), inner(right)),
            NumberForm::Binary(_, left, right) => format!("{} or {}", inner(left), inner(right)),
            NumberForm::Passes(left, test) => {
                let subject = self.phrase(left);
                format!("{subject} is {}", self.test(test))
            }
            NumberForm::Of(pool, Question::Count(test)) => {
                format!("{} is {}", self.pool(pool), self.test(test))
            }
            _ => format!("{} is yes", self.operand(number)),
        }
    }

    fn has_spins(&self) -> bool {
        DiceList::of_parts(self.0.parts()).wheel().is_some()
    }

    fn test(&self, test: &Test) -> String {
        match test {
            Test::Compare(relation, number) => comparison(Some(*relation), &self.operand(number)),
            Test::Differs(number) => comparison(None, &self.operand(number)),
            Test::In(set) => match Bet::ALL.into_iter().find(|&bet| pockets(bet) == *set) {
                Some(bet) if self.has_spins() => bet.name().to_owned(),
                _ => format!("one of {}", spelling::set(set)),
            },
        }
    }

    fn answer(&self, pool: &Pool, question: &Question) -> String {
        let dice = self.pool(pool);
        match question {
            Question::Total if *pool.sizes.end() == 1 => dice,
            Question::Total => format!("the sum of {dice}"),
            Question::Count(test) => {
                format!("the number of successes ({}) from {dice}", self.test(test))
            }
            Question::Nth(rank) => format!("die number {} from the top of {dice}", self.operand(rank)),
            Question::Matches => format!("the most dice alike in {dice}"),
            Question::Distinct => format!("the number of different values in {dice}"),
            Question::Straight => format!("the length of the longest straight in {dice}"),
            _ => unreachable!("`has_words` has ruled it out"),
        }
    }

    fn pool(&self, pool: &Pool) -> String {
        let some = |end, pool, count: &Number| {
            let count =
                if count.places > 0 { format!("({})", self.number(count)) } else { self.operand(count) };
            some_of(end, &count, &self.pool(pool))
        };
        match &pool.form {
            PoolForm::Dice(dice) => self.group(dice),
            PoolForm::Named(index) => self.0.bindings[*index].name.clone(),
            PoolForm::If { condition, then, otherwise } => {
                format!(
                    "({} if {}, and otherwise {})",
                    self.pool(then),
                    self.clause(condition),
                    self.pool(otherwise)
                )
            }
            PoolForm::Single(number) => self.operand(number),
            PoolForm::Joined(pools) => {
                format!("({})", listed(pools.iter().map(|pool| self.pool(pool)), "and"))
            }
            PoolForm::Highest(pool, count) => some("highest", pool, count),
            PoolForm::Lowest(pool, count) => some("lowest", pool, count),
            PoolForm::First(pool, count) => some("first", pool, count),
            PoolForm::Without(pool, removed) => {
                format!("({} without {})", self.pool(pool), self.pool(removed))
            }
            PoolForm::Repeat(times, value) => {
                format!("{} of {}", counted(*times, "roll"), self.operand(value))
            }
            _ => unreachable!("`has_words` has ruled it out"),
        }
    }

    fn group(&self, dice: &Dice) -> String {
        let (adding, joining) = match &dice.explosion {
            Some(explosion) if explosion.joins_pool => ("", Some(&explosion.on)),
            Some(_) => (" exploding", None),
            None => ("", None),
        };
        let count = dice
            .rolled_count
            .as_ref()
            .map_or(grouped(dice.count), |count| format!("({})", self.number(count)));
        let noun = if count == "1" { "die" } else { "dice" };
        let mut all = format!("{count}{adding} {noun} with {}", faces(&dice.faces));

        let on = |passing: &Set| match as_comparison(passing, &dice.faces) {
            (Some(Relation::Equal), face) => grouped(face),
            (relation, face) => comparison(relation, &grouped(face)),
        };
        all.extend(dice.reroll_once.iter().map(|replaced| format!(" (rerolled once on {})", on(replaced))));
        all.extend(joining.map(|exploding| format!(" (and an extra die on {})", on(exploding))));
        match (dice.keep, dice.drops) {
            (Keep::All, _) => all,
            (Keep::Highest(count), false) => some_of("highest", &grouped(count), &all),
            (Keep::Lowest(count), false) => some_of("lowest", &grouped(count), &all),
            (Keep::Highest(count), true) => format!("all but {}", some_of("lowest", &grouped(count), &all)),
            (Keep::Lowest(count), true) => format!("all but {}", some_of("highest", &grouped(count), &all)),
        }
    }
}

/// Such as `a+5`, which is clearer than its words.
fn is_formula(number: &Number) -> bool {
    let NumberForm::Binary(Operator::Add | Operator::Subtract, left, right) = &number.form else {
        return false;
    };
    let is_word = |side: &Number| match &side.form {
        NumberForm::Of(pool, Question::Total) => *pool.sizes.end() == 1 && Part::Pool(pool).named().is_some(),
        form => matches!(form, NumberForm::Constant(_) | NumberForm::Named(_)),
    };
    is_word(left) && is_word(right)
}

fn is_sum(number: &Number) -> bool {
    matches!(number.form, NumberForm::Binary(Operator::Add | Operator::Subtract, ..))
}

fn capitalised(word: &str) -> String {
    word[..1].to_ascii_uppercase() + &word[1..]
}

fn some_of(end: &str, count: &str, dice: &str) -> String {
    if count == "1" { format!("the {end} of {dice}") } else { format!("the {end} {count} of {dice}") }
}

fn faces(faces: &Faces) -> String {
    match faces {
        Faces::Numbered(sides) => counted(*sides, "side"),
        Faces::Listed(faces) if faces.len() > MOST_SPELLED_FACES => counted(faces.len(), "listed face"),
        Faces::Listed(faces) => format!("the {} {}", plural(faces.len(), "face"), listed(faces, "and")),
    }
}

/// The comparison that picks `passing` from the faces.
fn as_comparison(passing: &Set, faces: &Faces) -> (Option<Relation>, i64) {
    let (low, high) = passing[0].clone().into_inner();
    match passing.len() {
        1 if low == high => (Some(Relation::Equal), low),
        1 if low == *faces.range().start() => (Some(Relation::AtMost), high),
        1 => (Some(Relation::AtLeast), low),
        _ => (None, high + 1),
    }
}

/// None stands for `!=`.
fn comparison(relation: Option<Relation>, number: &str) -> String {
    match relation {
        Some(Relation::AtLeast) => format!("{number} or more"),
        Some(Relation::Above) => format!("more than {number}"),
        Some(Relation::AtMost) => format!("{number} or less"),
        Some(Relation::Below) => format!("less than {number}"),
        Some(Relation::Equal) => format!("exactly {number}"),
        None => format!("anything but {number}"),
    }
}
