//! From syntax to a tree that can't be invalid: names, types, bounds and limits.

mod cards;
mod decimals;
mod definitions;
mod division;
mod doubts;
mod explosion;
mod functions;
mod given;
mod group;
mod highest;
mod loops;
mod operators;
mod pools;
mod reals;
mod several;
mod summaries;
mod symbols;

use std::rc::Rc;

use super::Scope;
use super::caps::OpenCount;
use super::evaluate::Evaluator;
use super::limits::{MAX_DEPTH, MAX_PLACES, MAX_STEPS};
use super::names::Names;
use super::notation::counting;
use super::notation::syntax::{Form, Syntax};
use super::remark::{Cause, Read, Remark, Span, excerpt, refuse};
use super::tree::{Choice, Number, NumberForm, Part, Pool, PoolForm, Question, Value};
use super::typed::{Type, Typed};
use crate::phrases::grouped;

pub(super) struct Checker<'a> {
    text: Rc<str>,
    scope: &'a Scope,
    pub names: Names,
    /// Why dice are refused here, if they are.
    pub no_dice: Option<&'a str>,
    /// Whether it is a game's score, which unlike the state can be a decimal.
    pub is_score: bool,
    /// Those that it uses, in lower case.
    pub parameters: Vec<String>,
    /// Whether any are written, even if they have no places.
    pub has_dice: bool,
    pub choice: Option<Choice>,
    /// Whether the next value is the whole of a name in a game's `roll`.
    may_choose: bool,
    is_in_parameter: bool,
    /// Whether any are written, even if the run allows no extra rolls.
    pub has_explosions: bool,
    /// Whether no label, card, decimal or loop has been met. The tree then says all that the text does.
    pub is_plain: bool,
    /// The draws so far. A definition has its own, as it draws afresh at each use.
    hands: Vec<doubts::Hand>,
    /// The loops whose bodies are in hand, and the definitions that are being written out.
    loops: Vec<loops::Round>,
    defining: Vec<String>,
    pub open_counts: Vec<OpenCount>,
    places: usize,
    steps: usize,
    /// The parts that have been checked, and how deep the one in hand is. Definitions multiply both.
    effort: usize,
    depth: usize,
    listed_faces: usize,
    search: highest::Search,
}

impl<'a> Checker<'a> {
    pub fn new(text: &str, scope: &'a Scope) -> Self {
        Self {
            text: text.into(),
            scope,
            names: scope.names.clone(),
            no_dice: None,
            is_score: false,
            parameters: Vec::new(),
            has_dice: false,
            choice: None,
            may_choose: false,
            is_in_parameter: false,
            has_explosions: false,
            is_plain: true,
            hands: Vec::new(),
            loops: Vec::new(),
            defining: Vec::new(),
            open_counts: Vec::new(),
            places: 0,
            steps: 0,
            effort: 0,
            depth: 0,
            listed_faces: 0,
            search: highest::Search::default(),
        }
    }

    fn quote(&self, span: &Span) -> String {
        excerpt(&self.text[span.clone()])
    }

    pub fn written(&self, syntax: &Syntax) -> &str {
        &self.text[syntax.span.clone()]
    }

    /// Counts the work of a whole binding or result.
    pub fn add_steps(&mut self, part: Part, span: &Span) -> Read<()> {
        let (depth, steps) = part.depth_and_steps();
        self.steps = self.steps.saturating_add(steps);
        check_size(depth, self.steps, span)
    }

    fn add_places(&mut self, places: usize, span: &Span) -> Read<()> {
        self.places = self.places.saturating_add(places);
        self.has_dice = true;
        if let Some(reason) = self.no_dice {
            return Err(Remark::new(span.clone(), reason).caused_by(Cause::DiceRefused));
        }
        if self.places <= MAX_PLACES {
            return Ok(());
        }
        let cause = format!(", as each exploding die counts as {}", self.extra_places() + 1);
        let rule = format!(
            "the limit is {} dice in a roll, and this makes {}",
            grouped(MAX_PLACES),
            grouped(self.places)
        );
        refuse(span.clone(), rule + if self.has_explosions { &cause } else { "" })
    }

    fn without_dice<T>(&mut self, reason: &'a str, check: impl FnOnce(&mut Self) -> Read<T>) -> Read<T> {
        let outer = self.no_dice.replace(reason);
        let checked = check(self);
        self.no_dice = outer;
        checked
    }

    /// One value of any type. A pool is its total, or its only label.
    pub fn single(&mut self, syntax: &Syntax) -> Read<Typed<Number>> {
        let typed = self.value(syntax)?;
        self.as_single(typed, &syntax.span)
    }

    pub fn as_single(&self, typed: Typed<Value>, span: &Span) -> Read<Typed<Number>> {
        let of = match &typed.value {
            Value::Pool(pool) if *pool.sizes.end() > 1 && typed.of == Type::Label => {
                let pool = self.quote(span);
                let message = format!(
                    "labels have no total: count one as in `count({pool} = \"...\")`, or take `at({pool}, 1)`"
                );
                return refuse(span.clone(), message);
            }
            Value::Pool(pool) if *pool.sizes.end() > 1 && typed.of == Type::Card => {
                return Err(self.cards_as_numbers(span, true, "cards have no total", Some(14)));
            }
            Value::Pool(pool) if *pool.sizes.end() > 1 => typed.of.shown(),
            _ => typed.of,
        };
        let typed = typed.map(|value| match value {
            Value::Number(number) => number,
            Value::Pool(pool) if self.may_run_out(&pool) => pool.asked(Question::Drawn),
            Value::Pool(pool) if of == Type::Real => pool.asked(Question::RealTotal),
            Value::Pool(pool) => pool.total(),
        });
        Ok(Typed { value: self.bounded(typed.value, span)?, of, ..typed })
    }

    /// Whether it is one card, which a game draws from what may be empty by then.
    fn may_run_out(&self, pool: &Pool) -> bool {
        fn is_drawn(names: &Names, pool: &Pool) -> bool {
            match &pool.form {
                PoolForm::Draw { .. } => true,
                PoolForm::Named(index) => {
                    matches!(names.bound.get(*index).map(|bound| bound.binding.value.part()), Some(Part::Pool(own)) if is_drawn(names, own))
                }
                PoolForm::Each { pool, .. }
                | PoolForm::Highest(pool, _)
                | PoolForm::Lowest(pool, _)
                | PoolForm::First(pool, _) => is_drawn(names, pool),
                PoolForm::If { then, otherwise, .. } => is_drawn(names, then) && is_drawn(names, otherwise),
                PoolForm::Let(local) => is_drawn(names, &local.body),
                _ => false,
            }
        }
        *pool.sizes == (0..=1) && is_drawn(&self.names, pool) && self.names.reads_state(Part::Pool(pool))
    }

    /// A whole number, a decimal or a real.
    fn amount(&mut self, syntax: &Syntax) -> Read<Typed<Number>> {
        match self.single(syntax)? {
            Typed { of: Type::Label, .. } => refuse(syntax.span.clone(), NO_ARITHMETIC),
            typed if typed.of.has_fractions() => Ok(typed),
            typed => Ok(Typed { of: Type::Whole, ..typed }),
        }
    }

    fn whole(&mut self, syntax: &Syntax) -> Read<Typed<Number>> {
        let typed = self.amount(syntax)?;
        self.refuse_decimal(typed.of, &syntax.span).map(|()| typed)
    }

    pub fn number(&mut self, syntax: &Syntax) -> Read<Number> {
        Ok(self.whole(syntax)?.value)
    }

    fn boxed(&mut self, syntax: &Syntax) -> Read<Box<Number>> {
        self.number(syntax).map(Box::new)
    }

    pub fn condition(&mut self, syntax: &Syntax) -> Read<Number> {
        let (typed, written) = (self.single(syntax)?, self.quote(&syntax.span));
        let advice = match syntax.as_count() {
            _ if typed.value.is_yes_or_no => return Ok(typed.value),
            Some((group, test)) => {
                let mut remark = counting::count_or_total(&self.text, group, test);
                let count = remark.literal.take().expect("it has that reading").offer;
                remark.message = format!("a condition is a yes or no, but `{written}` counts dice");
                return Err(remark.offering(count.span, count.text + " >= 1", "for any die"));
            }
            None if matches!(syntax.form, Form::Count(..)) => {
                let remark = Remark::new(
                    syntax.span.clone(),
                    format!("a condition is a yes or no, but `{written}` is a number"),
                );
                return Err(remark.offering(
                    syntax.span.clone(),
                    format!("{} >= 1", self.written(syntax)),
                    "for any die",
                ));
            }
            None if typed.of == Type::Label => {
                format!("is a label: compare it with one, as in `{written} = \"yes\"`")
            }
            None if matches!(syntax.form, Form::Decimal(_)) => {
                let remark = Remark::new(
                    syntax.span.clone(),
                    format!("a condition is a yes or no, but `{written}` is a number"),
                );
                return Err(remark.offering(syntax.span.clone(), format!("chance({written})"), ""));
            }
            None => format!("is a number: compare it with one, as in `({written}) >= 3`"),
        };
        refuse(syntax.span.clone(), format!("a condition is a yes or no, but `{written}` {advice}"))
    }

    /// `what` must hold only numbers and parameters.
    pub fn constant(&mut self, syntax: &Syntax, what: &str) -> Read<i64> {
        let number = self.number(syntax)?;
        self.needed_constant(&number, &syntax.span, what)
    }

    pub fn needed_constant(&mut self, number: &Number, span: &Span, what: &str) -> Read<i64> {
        let message = format!("{what} must be constant: only numbers and parameters can stand here");
        self.as_constant(number, span)?.ok_or_else(|| Remark::new(span.clone(), message))
    }

    fn as_constant(&mut self, number: &Number, span: &Span) -> Read<Option<i64>> {
        if !is_constant(Part::Number(number)) {
            return Ok(None);
        }
        self.add_steps(Part::Number(number), span)?;
        Evaluator::default()
            .number(number, &[])
            .map(Some)
            .or_else(|fault| refuse(span.clone(), fault.to_string()))
    }

    pub fn value(&mut self, syntax: &Syntax) -> Read<Typed<Value>> {
        let span = &syntax.span;
        (self.effort, self.depth) = (self.effort + 1, self.depth + 1);
        check_size(self.depth, self.effort, span)?;
        let mut typed = self.unchecked(syntax)?;
        self.depth -= 1;
        self.is_plain &= typed.of == Type::Whole;
        match &mut typed.value {
            Value::Number(number) => self.narrow(number, span)?,
            Value::Pool(pool) => self.check_pool_size(pool, span)?,
        }
        Ok(typed)
    }

    fn unchecked(&mut self, syntax: &Syntax) -> Read<Typed<Value>> {
        let (span, may_choose) = (&syntax.span, std::mem::take(&mut self.may_choose));
        let number = |typed: Typed<Number>| typed.map(Value::Number);
        let constant = |value, of| Typed::new(Number::constant(value).into(), of);
        match &syntax.form {
            Form::Constant(value) => Ok(constant(*value, Type::Whole)),
            Form::Decimal(value) => Ok(constant(value.numerator, Type::Decimal(value.denominator))),
            Form::Label(label) => Ok(constant(*label, Type::Label)),
            Form::Name(name) => self.mention(name, None, may_choose, span),
            Form::Use(name, arguments) => self.mention(name, Some(arguments), may_choose, span),
            Form::Block(bindings, result) => self.block(bindings, result),
            Form::Group(group) => self.group(group, span),
            Form::Spin => {
                self.add_places(1, span).map(|()| NumberForm::Spin(self.scope.context.wheel).into())
            }
            Form::Call(function, arguments) => self.call(*function, arguments, may_choose, span),
            Form::List(members) => self.joined(members, span),
            Form::Listed(items) => self.constant_pool(items, MAX_PLACES).map(|pool| pool.map(Value::Pool)),
            Form::Brackets(inner) => self.single(inner).map(number),
            Form::Signed { negative: false, operand } => self.amount(operand).map(number),
            Form::Signed { operand, .. } => {
                self.amount(operand).map(|typed| number(typed.map(Number::negated)))
            }
            Form::Chain(first, rest) => self.chain(first, rest, false).map(number),
            Form::Power(parts) => self.power(parts),
            Form::Keyed(..) => refuse(span.clone(), "give this argument without a name, in its place"),
            Form::Not(inner) => self.condition(inner).map(|inner| NumberForm::Not(Box::new(inner)).into()),
            Form::Passes(left, test) => self.passes(left, test, span),
            Form::Count(pool, test) => self.count(pool, test),
            Form::Keep(pool, test) => self.keep(pool, test),
            Form::Each(own) => self.each(own, false),
            Form::Filter(own) => self.each(own, true),
            Form::Fold(own) if own.carried.len() == 1 => {
                self.with_locals(|checker| Ok(checker.fold(own)?.remove(0).typed))
            }
            Form::Fold(_) | Form::Several(_) => Err(self.not_one_value(syntax)),
            Form::Range(ends) => self.range(ends, span),
            Form::If(parts) => self.branches(parts),
            Form::Lookup(parts, table) => self.lookup(parts, table).map(number),
        }
    }
}

const NO_ARITHMETIC: &str = "a label has no arithmetic and no order: test it with `=`, `!=` or `in`, or turn it into \
    a number as in `lookup(x, {\"hit\": 1}, 0)`";

fn check_size(depth: usize, steps: usize, span: &Span) -> Read<()> {
    if depth > MAX_DEPTH {
        refuse(
            span.clone(),
            format!("the limit is {MAX_DEPTH} operations inside each other: name some of the parts"),
        )
    } else if steps > MAX_STEPS {
        let most = grouped(MAX_STEPS);
        refuse(
            span.clone(),
            format!(
                "the limit is {most} operations in a roll, with each `repeat`, `each` and definition written out"
            ),
        )
    } else {
        Ok(())
    }
}

fn has_names(part: Part) -> bool {
    part.descendants().any(|part| part.state().is_some()) || part.outer_names().next().is_some()
}

fn is_constant(part: Part) -> bool {
    part.places() == 0 && !has_names(part) && part.descendants().all(|inner| !inner.is_let())
}
