//! The standard spelling of a text, which reads back with the same meaning. It has parameters as their
//! values, and no needless brackets or spaces.

use std::ops::RangeInclusive;

use super::notation::counting::operands;
use super::notation::names::name_of;
use super::notation::pieces::quoted;
use super::notation::syntax::{
    Binding, Comparison, Count, Explode, Form, Function, Group, Item, KeepRule, Literal, Loop, Member, Name,
    Reroll, Sides, Syntax, Test, Text,
};
use super::tree::{Operator, Set, set_of};
use super::{Fraction, Keep, Relation, Scope};

/// How tightly a spelling holds together, loosest first.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Level {
    Block,
    If,
    Or,
    And,
    Not,
    Comparison,
    Sum,
    Product,
    Signed,
}

/// What a place in a text takes.
#[derive(Clone, Copy, PartialEq)]
enum Wanted {
    Number,
    /// The argument of `floor` or `chance`, which say themselves how a last `/` divides.
    Quotient,
    /// Round brackets matter here, as they make a pool its total.
    NumberOrPool,
}

struct Speller<'a> {
    scope: &'a Scope,
    written: &'a Text,
}

pub(super) fn of(written: &Text, scope: &Scope) -> String {
    let speller = Speller { scope, written };
    let result = written.result.iter().map(|result| speller.number(Level::If, result));
    let given = written.given.as_ref().map(|given| format!(" given {}", speller.number(Level::If, given)));
    Vec::from_iter(speller.bindings(&written.bindings).chain(result)).join("; ") + &given.unwrap_or_default()
}

/// Such as `{1, 3..5}`.
pub(super) fn set(members: &Set) -> String {
    let members = members.iter().map(|values| match values.end() - values.start() {
        1 => format!("{}, {}", values.start(), values.end()),
        _ => range(values),
    });
    format!("{{{}}}", Vec::from_iter(members).join(", "))
}

fn range(values: &RangeInclusive<i64>) -> String {
    match values.end() - values.start() {
        0 => values.start().to_string(),
        _ => format!("{}..{}", values.start(), values.end()),
    }
}

fn may_be_pool(syntax: &Syntax) -> bool {
    match &syntax.form {
        Form::Group(group) => group.success.is_none(),
        Form::Call(function, _) => function.may_give_pool(),
        Form::If(parts) => parts[1..].iter().all(|branch| may_be_pool(branch.unbracketed())),
        Form::Block(_, result) => may_be_pool(result),
        form => matches!(
            form,
            Form::Name(_)
                | Form::Use(..)
                | Form::List(_)
                | Form::Listed(_)
                | Form::Keep(..)
                | Form::Each(_)
                | Form::Filter(_)
                | Form::Fold(_)
                | Form::Range(_)
        ),
    }
}

impl Speller<'_> {
    fn bindings(&self, bindings: &[Binding]) -> impl Iterator<Item = String> {
        let listed = |names: &[Name]| Vec::from_iter(names.iter().map(|(name, _)| &**name)).join(", ");
        bindings.iter().map(move |Binding { names, value, arguments }| {
            let (name, value) = (listed(names), self.within(Level::If, Wanted::NumberOrPool, value));
            match arguments.as_deref() {
                None if names.len() > 1 => format!("({name}) = {value}"),
                None => format!("{name} = {value}"),
                Some([]) => format!("def {name} = {value}"),
                Some(all) => format!("def {name}({}) = {value}", listed(all)),
            }
        })
    }

    /// In brackets, unless it holds together at `level`.
    fn within(&self, level: Level, wanted: Wanted, syntax: &Syntax) -> String {
        let (text, own) = self.spelled(wanted, syntax);
        if own < level { format!("({text})") } else { text }
    }

    fn number(&self, level: Level, syntax: &Syntax) -> String {
        self.within(level, Wanted::Number, syntax)
    }

    fn list(&self, wanted: impl Fn(usize) -> Wanted, members: &[Syntax]) -> String {
        let spell = |(place, member)| self.within(Level::Block, wanted(place), member);
        Vec::from_iter(members.iter().enumerate().map(spell)).join(", ")
    }

    fn spelled(&self, wanted: Wanted, syntax: &Syntax) -> (String, Level) {
        let inner = if wanted == Wanted::Quotient { Wanted::Number } else { wanted };
        let atom = match &syntax.form {
            &Form::Constant(value) => self.literal(Literal::Whole(value)),
            &Form::Decimal(value) => self.literal(Literal::Decimal(value)),
            &Form::Label(label) => self.literal(Literal::Label(label)),
            Form::Listed(items) => format!("{{{}}}", self.items(items, ", ", ": ")),
            Form::Name(name) => match self.scope.parameter(name) {
                Some(Ok((written, body))) => {
                    return Speller { written: &written, ..*self }.spelled(inner, &body);
                }
                _ => name.clone(),
            },
            Form::Spin => "spin".to_owned(),
            Form::Block(bindings, result) => {
                let result = self.within(Level::If, inner, result);
                return (Vec::from_iter(self.bindings(bindings).chain([result])).join("; "), Level::Block);
            }
            Form::Use(name, arguments) if arguments.is_empty() => name.clone(),
            Form::Use(name, arguments) => {
                format!("{name}({})", self.list(|_| Wanted::NumberOrPool, arguments))
            }
            Form::Call(function, arguments) => self.call(*function, arguments),
            Form::List(members) => format!("[{}]", self.list(|_| Wanted::NumberOrPool, members)),
            Form::Group(group) => {
                let Some(test) = &group.success else { return (self.group(group), Level::Signed) };
                return self.count(group, test.comparison, test.number, group.is_single_die());
            }
            Form::Brackets(own) => {
                let is_list = matches!(own.form, Form::List(_) | Form::Listed(_));
                if !is_list && (wanted != Wanted::NumberOrPool || !may_be_pool(own)) {
                    return self
                        .spelled(if wanted == Wanted::Quotient { wanted } else { Wanted::Number }, own);
                }
                format!("({})", self.number(Level::Block, own))
            }
            Form::Signed { negative, operand } => match syntax.as_constant() {
                Some(value) => value.to_string(),
                None => {
                    format!("{}{}", if *negative { '-' } else { '+' }, self.number(Level::Signed, operand))
                }
            },
            Form::Power(parts) => {
                let ((base, _), exponent) =
                    (self.spelled(Wanted::Number, &parts[0]), self.number(Level::Signed, &parts[1]));
                let is_atom = base.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"._".contains(&byte));
                let is_call = matches!(parts[0].form, Form::Use(..) | Form::Call(..));

                if is_atom || is_call { format!("{base}^{exponent}") } else { format!("({base})^{exponent}") }
            }
            Form::Keyed(key, value) => format!("{key}: {}", self.number(Level::Block, value)),
            Form::Not(inner) => return (format!("not {}", self.number(Level::Not, inner)), Level::Not),
            Form::Chain(first, rest) => return self.chain(wanted, first, rest),
            Form::Passes(left, test) => return (self.comparison(left, test), Level::Comparison),
            Form::Count(pool, test) => match (&pool.form, &**test) {
                (Form::Group(group), Test::Compare(comparison, right)) if right.as_constant().is_some() => {
                    return self.count(group, *comparison, right.as_constant().unwrap_or_default(), false);
                }
                _ => format!("count({})", self.tested(pool, test)),
            },
            Form::Keep(pool, test) => format!("keep({})", self.tested(pool, test)),
            Form::Each(own) => self.in_loop("each", own, Wanted::Number),
            Form::Filter(own) => self.in_loop("keep", own, Wanted::Number),
            Form::Fold(own) => self.in_loop("fold", own, Wanted::NumberOrPool),
            Form::Several(members) => {
                format!("({})", Vec::from_iter(members.iter().map(|member| self.member(member))).join(", "))
            }
            Form::Range(ends) => match ends.each_ref().map(Syntax::as_constant) {
                [Some(from), Some(to)] if to < from => "{}".to_owned(),
                _ => format!("{{{}}}", ends.each_ref().map(|end| self.number(Level::Sum, end)).join("..")),
            },
            Form::If(parts) => {
                let [then, otherwise] = [1, 2].map(|branch| self.within(Level::If, inner, &parts[branch]));
                return (
                    format!("if {} then {then} else {otherwise}", self.number(Level::Or, &parts[0])),
                    Level::If,
                );
            }
            Form::Lookup(parts, table) => {
                let [key, otherwise] = [0, 1].map(|part| self.number(Level::Block, &parts[part]));
                format!("lookup({key}, {{{}}}, {otherwise})", self.items(table, ", ", ": "))
            }
        };
        (atom, Level::Signed)
    }

    fn in_loop(
        &self,
        word: &str,
        Loop { die: (die, _), pool, carried, body }: &Loop,
        wanted: Wanted,
    ) -> String {
        let value = |syntax| self.within(Level::If, Wanted::NumberOrPool, syntax);
        let carried = carried.iter().map(|((name, _), start)| format!(", {name} = {}", value(start)));
        let (carried, body) = (String::from_iter(carried), self.within(Level::Block, wanted, body));
        format!("{word}({die} in {}{carried}: {body})", value(pool))
    }

    fn member(&self, Member { name, value, .. }: &Member) -> String {
        let value = self.within(Level::Block, Wanted::NumberOrPool, value);
        name.iter().filter(|&name| *name != value).map(|name| format!("{name}: ")).collect::<String>()
            + &value
    }

    fn literal(&self, literal: Literal) -> String {
        match literal {
            Literal::Whole(whole) => whole.to_string(),
            Literal::Decimal(fraction) => fraction.to_string(),
            Literal::Label(label) => quoted(self.scope.labels.text(label)),
        }
    }

    fn items(&self, items: &[Item], comma: &str, colon: &str) -> String {
        let item = |Item { values, is_label, denominator, after_colon, .. }: &Item| {
            let key = match denominator {
                Some(denominator) => Fraction::new(*values.start(), *denominator).to_string(),
                None if *is_label => self.literal(Literal::Label(*values.start())),
                None => range(values),
            };
            after_colon.iter().fold(key, |key, value| format!("{key}{colon}{}", self.literal(*value)))
        };
        Vec::from_iter(items.iter().map(item)).join(comma)
    }

    fn call(&self, function: Function, mut arguments: &[Syntax]) -> String {
        if let (Function::Highest | Function::Lowest, [pool, count]) = (function, arguments)
            && count.as_constant() == Some(1)
        {
            arguments = std::slice::from_ref(pool);
        }
        let wanted = |place| match function {
            Function::Floor | Function::Chance => Wanted::Quotient,
            _ if function.takes_pool(place) => Wanted::NumberOrPool,
            _ => Wanted::Number,
        };
        format!("{}({})", name_of(function), self.list(wanted, arguments))
    }

    fn chain(&self, wanted: Wanted, first: &Syntax, rest: &[(Operator, Syntax)]) -> (String, Level) {
        let (level, tighter) = match rest[0].0 {
            Operator::Or => (Level::Or, Level::And),
            Operator::And => (Level::And, Level::Not),
            Operator::Add | Operator::Subtract => (Level::Sum, Level::Product),
            _ => (Level::Product, Level::Signed),
        };
        // `(x*3)/2` rounds down, where `x*3/2` could be meant as a fraction.
        let mut text = self.number(if level == Level::Product { tighter } else { level }, first);
        for (place, (operator, operand)) in rest.iter().enumerate() {
            let right = self.number(tighter, operand);
            let (symbol, right) = match (operator, right.strip_prefix('-')) {
                (Operator::Add, Some(size)) if operand.as_constant().is_some() => ("-", size),
                (Operator::Subtract, Some(size)) if operand.as_constant().is_some() => ("+", size),
                (Operator::Add, _) => ("+", &*right),
                (Operator::Subtract, _) => ("-", &*right),
                (Operator::Multiply, _) => ("*", &*right),
                (Operator::And, _) => (" and ", &*right),
                (Operator::Or, _) => (" or ", &*right),
                _ => ("/", &*right),
            };
            text.extend([symbol, right]);
            // Parameters round down, where the numbers that stand for them would be a fraction.
            let has_parameter =
                place == 0 && self.written.has_parameter(&(first.span.start..operand.span.end));
            let are_constants = first.as_constant().and(operand.as_constant()).is_some();
            if symbol == "/"
                && has_parameter
                && are_constants
                && (wanted != Wanted::Quotient || rest.len() > 1)
            {
                text = format!("floor({text})");
            }
        }
        (text, level)
    }

    fn comparison(&self, left: &Syntax, test: &Test) -> String {
        let (text, level) = self.spelled(Wanted::Number, left);
        if level < Level::Sum || matches!(test, Test::Compare(..)) && self.ends_in_group(left) {
            format!("({text}) {}", self.test(test))
        } else {
            format!("{text} {}", self.test(test))
        }
    }

    /// Whether a comparison after it could be taken for that group's count.
    fn ends_in_group(&self, syntax: &Syntax) -> bool {
        let last = *operands(syntax).last().expect("there is one");
        match &last.form {
            Form::Brackets(inner) => {
                self.ends_in_group(inner) && (std::ptr::eq(last, syntax) || !self.is_sum(inner))
            }
            Form::Name(name) => {
                matches!(self.scope.parameter(name), Some(Ok((_, body))) if self.ends_in_group(&body))
            }
            form => matches!(form, Form::Group(group) if group.success.is_none()),
        }
    }

    fn is_sum(&self, syntax: &Syntax) -> bool {
        matches!(&syntax.unbracketed().form, Form::Chain(_, rest) if matches!(rest[0].0, Operator::Add | Operator::Subtract))
    }

    fn tested(&self, pool: &Syntax, test: &Test) -> String {
        format!("{} {}", self.pool_as_atom(pool), self.test(test))
    }

    fn pool_as_atom(&self, pool: &Syntax) -> String {
        let (dice, level) = self.spelled(Wanted::NumberOrPool, pool);
        if level < Level::Signed { format!("[{dice}]") } else { dice }
    }

    fn test(&self, test: &Test) -> String {
        match test {
            Test::Compare(comparison, right) => {
                format!("{} {}", comparison.symbol(), self.number(Level::Sum, right))
            }
            Test::In(items) if items[0].is_label || items[0].denominator.is_some() => {
                format!("in {{{}}}", self.items(items, ", ", ": "))
            }
            Test::In(items) => format!("in {}", set(&set_of(items.iter().map(|item| item.values.clone())))),
            Test::InNamed(bet) => format!("in {}", bet.name()),
            Test::InPool(pool) => format!("in {}", self.pool_as_atom(pool)),
            Test::Not(test) => format!("not {}", self.test(test)),
        }
    }

    fn count(
        &self,
        group: &Group,
        comparison: Comparison,
        number: i64,
        is_yes_or_no: bool,
    ) -> (String, Level) {
        let (dice, symbol) = (self.group(group), comparison.symbol());
        let needs_spaces = dice.contains('!') || comparison == Comparison::Differs;
        let runs_together = dice.ends_with('!') && comparison == Comparison::Is(Relation::Equal);
        let becomes_one_die = matches!(&group.count, Count::Bracketed(count) if count.as_constant().is_some_and(|count| count <= 2));
        if is_yes_or_no && needs_spaces {
            (format!("{dice} {symbol} {number}"), Level::Comparison)
        } else if is_yes_or_no
            || group.plainly_counts(comparison, number) && !runs_together && !becomes_one_die
        {
            (format!("{dice}{symbol}{number}"), Level::Comparison)
        } else {
            (format!("count({dice} {symbol} {number})"), Level::Signed)
        }
    }

    /// Without its comparison.
    fn group(&self, group: &Group) -> String {
        let mut keep =
            group.keep.as_ref().map_or((Keep::All, false), |&KeepRule { keep, drops }| (keep, drops));
        let count = match &group.count {
            Count::Literal(count) => Ok(i64::from(*count)),
            Count::Bracketed(count) => {
                let kept =
                    if let (Keep::Highest(kept) | Keep::Lowest(kept), _) = keep { kept.into() } else { 0 };
                count.as_constant().filter(|&count| count > kept).ok_or(count)
            }
        };
        if let (Ok(count), false) = (count, matches!(group.explode, Some(Explode::Joining(_)))) {
            keep = match keep {
                (Keep::Highest(dropped), true) => (Keep::Highest(count as u32 - dropped), false),
                (Keep::Lowest(dropped), true) => (Keep::Lowest(count as u32 - dropped), false),
                _ => keep,
            };
            if matches!(keep.0, Keep::Highest(kept) | Keep::Lowest(kept) if count == 1 && kept == 1) {
                keep.0 = Keep::All;
            }
        }
        let count = match count {
            Ok(1) => String::new(),
            Ok(count) => count.to_string(),
            Err(count) => format!("({})", self.number(Level::Block, count)),
        };
        let sides = match &group.sides {
            Sides::Numbered(sides) => sides.to_string(),
            Sides::Fudge => "F".to_owned(),
            Sides::Listed(items) => format!("{{{}}}", self.items(items, ",", ":")),
            Sides::Bracketed(sides) => match sides.as_constant() {
                Some(sides) => sides.to_string(),
                None => format!("({})", self.number(Level::Block, sides)),
            },
        };
        let reroll = match &group.reroll {
            Some(Reroll::Once(test)) => format!("ro{}", test.comparison.as_rule(test.number)),
            Some(Reroll::Always(test)) => format!("rr{}", test.comparison.as_rule(test.number)),
            None => String::new(),
        };
        let explode = match &group.explode {
            Some(Explode::Adding(_)) => "!".to_owned(),
            Some(Explode::Joining(test)) => format!("e{}", test.comparison.as_rule(test.number)),
            None => String::new(),
        };
        let keep = match keep {
            (Keep::All, _) => String::new(),
            (Keep::Highest(count), false) => format!("kh{count}"),
            (Keep::Lowest(count), false) => format!("kl{count}"),
            (Keep::Highest(count), true) => format!("dl{count}"),
            (Keep::Lowest(count), true) => format!("dh{count}"),
        };
        format!("{count}d{sides}{reroll}{explode}{keep}")
    }
}
