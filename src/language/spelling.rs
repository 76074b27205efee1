//! The standard spelling of a text that the first releases could read, made from its tree. Stored tallies are found by it,
//! so it is part of the stored format.

use std::ops::RangeInclusive;

use super::names::{Names, pockets};
use super::tree::{
    Binding, Dice, Number, NumberForm, Operator, Part, Pool, PoolForm, Question, Set, Test, Value,
};
use super::{Faces, Keep, Relation};
use crate::wheel::Bet;

/// How tightly a spelling holds together, loosest first.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Level {
    If,
    Or,
    And,
    Not,
    Comparison,
    Sum,
    Product,
    Signed,
}

/// A die with more listed faces than this has them shortened.
pub(super) const MOST_SPELLED_FACES: usize = 12;

impl Names {
    pub fn spell_bindings(&self, bindings: &[Binding]) -> Vec<String> {
        let spell = |Binding { name, value }: &Binding| match value {
            Value::Number(number) => format!("{name} = {}", self.not_a_pool(number)),
            Value::Pool(pool) => format!("{name} = {}", self.spell_pool(pool)),
        };
        bindings.iter().map(spell).collect()
    }

    pub fn spell(&self, number: &Number) -> String {
        self.spelled(number).0
    }

    /// In brackets, unless it holds together at `level`.
    fn within(&self, level: Level, number: &Number) -> String {
        let (text, own) = self.spelled(number);
        if own < level { format!("({text})") } else { text }
    }

    /// Where a pool could stand, a total needs brackets.
    fn not_a_pool(&self, number: &Number) -> String {
        match number.form {
            NumberForm::Of(_, Question::Total) => format!("({})", self.spell(number)),
            _ => self.spell(number),
        }
    }

    fn spelled(&self, number: &Number) -> (String, Level) {
        let atom = match &number.form {
            NumberForm::Constant(value) => value.to_string(),
            NumberForm::Named(place) => self.bound[*place].binding.name.clone(),
            NumberForm::State(place) => self.state[*place].0.clone(),
            NumberForm::Spin(_) => "spin".to_owned(),
            NumberForm::Negated(inner) => format!("-{}", self.within(Level::Signed, inner)),
            NumberForm::Abs(inner) => format!("abs({})", self.spell(inner)),
            NumberForm::Not(inner) => return (format!("not {}", self.within(Level::Not, inner)), Level::Not),
            NumberForm::Binary(operator, left, right) => return self.binary(*operator, left, right),
            NumberForm::Passes(left, test) => return (self.comparison(left, test), Level::Comparison),
            NumberForm::If { condition, then, otherwise } => {
                let [condition, then] = [condition, then].map(|part| self.within(Level::Or, part));
                return (format!("if {condition} then {then} else {}", self.spell(otherwise)), Level::If);
            }
            NumberForm::Lookup { key, table, otherwise } => {
                let table =
                    Vec::from_iter(table.iter().map(|(keys, value)| format!("{}: {value}", range(keys))));
                format!("lookup({}, {{{}}}, {})", self.spell(key), table.join(", "), self.spell(otherwise))
            }
            NumberForm::Of(pool, question) => return self.answer(pool, question, number.is_yes_or_no),
            _ => unreachable!("texts with later forms are spelled from their words"),
        };
        (atom, Level::Signed)
    }

    fn binary(&self, operator: Operator, left: &Number, right: &Number) -> (String, Level) {
        let (symbol, level, tighter) = match operator {
            Operator::Add => ("+", Level::Sum, Level::Product),
            Operator::Subtract => ("-", Level::Sum, Level::Product),
            Operator::Multiply => ("*", Level::Product, Level::Signed),
            Operator::Divide => ("/", Level::Product, Level::Signed),
            Operator::And => (" and ", Level::And, Level::Not),
            Operator::Or => (" or ", Level::Or, Level::And),
            Operator::Modulo => {
                return (format!("mod({}, {})", self.spell(left), self.spell(right)), Level::Signed);
            }
            Operator::Min | Operator::Max => {
                let mut call = match &left.form {
                    NumberForm::Binary(inner, ..) if *inner == operator => self.spell(left),
                    _ => format!(
                        "{}({})",
                        if operator == Operator::Min { "min" } else { "max" },
                        self.spell(left)
                    ),
                };
                call.insert_str(call.len() - 1, &format!(", {}", self.spell(right)));
                return (call, Level::Signed);
            }
        };
        (format!("{}{symbol}{}", self.within(level, left), self.within(tighter, right)), level)
    }

    fn comparison(&self, left: &Number, test: &Test) -> String {
        let (text, level) = self.spelled(left);
        let test_text = self.test(test, Part::Number(left));
        let is_a_single_die_in_a_set = matches!(test, Test::In(_))
            && matches!(&left.form, NumberForm::Of(pool, _) if *pool.sizes.end() == 1);
        if level < Level::Sum || ends_in_group(left) && !is_a_single_die_in_a_set {
            format!("({text}) {test_text}")
        } else {
            format!("{text} {test_text}")
        }
    }

    fn test(&self, test: &Test, tested: Part) -> String {
        match test {
            Test::Compare(relation, right) => {
                format!("{} {}", relation.symbol(), self.within(Level::Sum, right))
            }
            Test::Differs(right) => format!("!= {}", self.within(Level::Sum, right)),
            Test::In(set) => format!("in {}", self.spell_set(set, tested)),
        }
    }

    pub fn spell_set(&self, set: &Set, tested: Part) -> String {
        match Bet::ALL.into_iter().find(|&bet| pockets(bet) == *set) {
            Some(bet) if self.is_pocket(tested) => bet.name().to_owned(),
            _ => {
                let members = set.iter().map(|values| match values.end() - values.start() {
                    1 => format!("{}, {}", values.start(), values.end()),
                    _ => range(values),
                });
                format!("{{{}}}", Vec::from_iter(members).join(", "))
            }
        }
    }

    fn answer(&self, pool: &Pool, question: &Question, is_yes_or_no: bool) -> (String, Level) {
        let dice = self.spell_pool(pool);
        let atom = match question {
            Question::Total => dice,
            Question::Count(test) => match (&pool.form, test, test.number().map(|number| &number.form)) {
                (PoolForm::Dice(group), _, Some(NumberForm::Constant(number)))
                    if group.is_single_die() == is_yes_or_no =>
                {
                    let symbol = if let Test::Compare(relation, _) = test { relation.symbol() } else { "!=" };
                    return (format!("{dice}{symbol}{number}"), Level::Comparison);
                }
                _ => format!("count({dice} {})", self.test(test, Part::Pool(pool))),
            },
            Question::Nth(rank) => format!("nth({dice}, {})", self.spell(rank)),
            Question::Matches => format!("matches({dice})"),
            Question::Distinct => format!("distinct({dice})"),
            Question::Straight => format!("straight({dice})"),
            _ => unreachable!("texts with later forms are spelled from their words"),
        };
        (atom, Level::Signed)
    }

    pub fn spell_pool(&self, pool: &Pool) -> String {
        let call = |name: &str, pool: &Pool, count: &Number| match count.form {
            NumberForm::Constant(1) if name != "first" => format!("{name}({})", self.spell_pool(pool)),
            _ => format!("{name}({}, {})", self.spell_pool(pool), self.spell(count)),
        };
        match &pool.form {
            PoolForm::Dice(dice) => self.group(dice),
            PoolForm::Named(place) => self.bound[*place].binding.name.clone(),
            PoolForm::Single(number) => self.not_a_pool(number),
            PoolForm::Joined(pools) => {
                format!("[{}]", Vec::from_iter(pools.iter().map(|pool| self.spell_pool(pool))).join(", "))
            }
            PoolForm::Highest(pool, count) => call("highest", pool, count),
            PoolForm::Lowest(pool, count) => call("lowest", pool, count),
            PoolForm::First(pool, count) => call("first", pool, count),
            PoolForm::Without(pool, removed) => {
                format!("without({}, {})", self.spell_pool(pool), self.spell_pool(removed))
            }
            PoolForm::Repeat(times, value) => format!("repeat({times}, {})", self.spell(value)),
            _ => unreachable!("texts with later forms are spelled from their words"),
        }
    }

    fn group(&self, dice: &Dice) -> String {
        let mut text = match (&dice.rolled_count, dice.count) {
            (Some(count), _) => format!("({})", self.spell(count)),
            // A literal count must leave a die.
            (None, count) if count == 0 || dice.drops && dice.has_fixed_size() => format!("({count})"),
            (None, 1) => String::new(),
            (None, count) => count.to_string(),
        };
        text += &die(&dice.faces);
        if let Some(replaced) = &dice.reroll_once {
            text += &format!("ro{}", face_test(replaced, &dice.faces));
        }
        match &dice.explosion {
            Some(explosion) if explosion.joins_pool => {
                text += &format!("e{}", face_test(&explosion.on, &dice.faces))
            }
            Some(_) => text += "!",
            None => {}
        }
        match (dice.keep, dice.drops) {
            (Keep::All, _) => text,
            (Keep::Highest(count), false) => format!("{text}kh{count}"),
            (Keep::Lowest(count), false) => format!("{text}kl{count}"),
            (Keep::Highest(count), true) => format!("{text}dl{count}"),
            (Keep::Lowest(count), true) => format!("{text}dh{count}"),
        }
    }
}

/// Whether a comparison after it could be taken for that group's count.
fn ends_in_group(number: &Number) -> bool {
    match &number.form {
        NumberForm::Negated(last)
        | NumberForm::Binary(
            Operator::Add | Operator::Subtract | Operator::Multiply | Operator::Divide,
            _,
            last,
        ) => ends_in_group(last),
        NumberForm::Of(pool, Question::Total) => matches!(pool.form, PoolForm::Dice(_)),
        _ => false,
    }
}

fn range(values: &RangeInclusive<i64>) -> String {
    match values.end() - values.start() {
        0 => values.start().to_string(),
        _ => format!("{}..{}", values.start(), values.end()),
    }
}

fn die(faces: &Faces) -> String {
    let listed = match faces {
        Faces::Listed(listed) if listed.len() > MOST_SPELLED_FACES => listed,
        _ => return faces.to_string(),
    };
    let weighted = Vec::from_iter(listed.chunk_by(i64::eq).map(|equal| (equal[0], equal.len())));
    let items = weighted.chunk_by(|last, next| (last.0 + 1, last.1) == *next).map(|run| {
        match (range(&(run[0].0..=run[run.len() - 1].0)), run[0].1) {
            (values, 1) => values,
            (values, weight) => format!("{values}:{weight}"),
        }
    });
    format!("d{{{}}}", Vec::from_iter(items).join(","))
}

/// The comparison that picks `passing` from the faces. None stands for `!=`.
pub(super) fn as_comparison(passing: &Set, faces: &Faces) -> (Option<Relation>, i64) {
    let (low, high) = passing[0].clone().into_inner();
    match passing.len() {
        1 if low == high => (Some(Relation::Equal), low),
        1 if low == *faces.range().start() => (Some(Relation::AtMost), high),
        1 => (Some(Relation::AtLeast), low),
        _ => (None, high + 1),
    }
}

fn face_test(passing: &Set, faces: &Faces) -> String {
    match as_comparison(passing, faces) {
        (Some(Relation::Equal), face @ 0..) => face.to_string(),
        (relation, face) => format!("{}{face}", relation.map_or("!=", Relation::symbol)),
    }
}
