//! Texts that share their labels and names: those of a game, or just one of dice.

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::caps::{Caps, OpenCount};
use super::check::Checker;
use super::evaluate::Evaluator;
use super::limits::MAX_BAG_SIZE;
use super::names::{Meant, Names};
use super::notation::pieces::without_comments;
use super::notation::syntax::{Form, Syntax, Text};
use super::notation::{self, Shape};
use super::offers::read_or_offer;
use super::remark::{Read, Remark, refuse};
use super::tree::{Bindings, Bounds, Choice, Number, NumberForm, Part, Pool, PoolForm, Question, Value};
use super::typed::{Type, Typed};
use super::{Context, Labels, Output, Parameter, spelling};
use crate::outcome::OutcomeType;

pub(crate) const NO_DICE: &str =
    "dice can only stand in `roll`: name them there, as in `roll = \"total = 2d6\"`";

#[derive(Clone)]
pub(crate) struct Scope {
    pub(super) context: Context,
    pub labels: Arc<Labels>,
    pub(super) names: Names,
    pub caps: Caps,
}

#[derive(Debug, Clone)]
pub(crate) struct Checked<T> {
    pub tree: T,
    /// The standard one, with parameters as constants.
    pub spelling: String,
    /// Whether it has dice that explode, or would if the run allowed extra rolls.
    pub has_explosions: bool,
    /// Those that it uses, in lower case.
    pub parameters: Vec<String>,
}

/// A part of a game's state at the start of a play.
#[derive(Debug, Clone)]
pub(crate) struct Start {
    /// One, unless it is a bag.
    pub dice: Vec<i64>,
    pub is_bag: bool,
    pub of: Type,
}

/// A game's `roll`.
#[derive(Debug, Clone)]
pub(crate) struct Turn {
    pub bindings: Bindings,
    /// Of each binding.
    pub types: Vec<Type>,
    pub choice: Option<Choice>,
    pub open_counts: Vec<OpenCount>,
}

impl Start {
    /// Its dice in a type that holds its own. None where they don't fit that.
    pub fn dice_as(&self, of: Type) -> Option<Vec<i64>> {
        self.dice.iter().map(|&die| self.of.converted(die, of)).collect()
    }
}

impl Scope {
    /// That of these `texts`, which are listed for their labels.
    pub fn new<'a>(context: &'a Context, texts: impl IntoIterator<Item = &'a str>) -> Self {
        let others = context.texts().map(|(_, text)| text).chain(context.data.texts());
        let labels = Arc::new(Labels::of(texts.into_iter().chain(others)));
        Self { context: context.clone(), labels, names: Names::default(), caps: Caps::default() }
    }

    /// Checks a text, of which `check` gives the tree.
    pub(super) fn read<'a, T>(
        &'a self,
        text: &str,
        shape: Shape,
        check: impl FnOnce(&mut Checker<'a>, &Text) -> Read<T>,
    ) -> Read<(Checked<T>, Names)> {
        let text = &without_comments(text);
        let mut written = notation::parse(text, &self.context, &self.labels, shape)?;
        written.doubt.take().map_or_else(|| self.doubt_case(text), Err)?;
        let mut checker = Checker::new(text, self);
        let tree = check(&mut checker, &written)?;
        let Checker { names, mut parameters, has_explosions, .. } = checker;
        parameters.extend(written.parameters.iter().map(|span| text[span.clone()].to_ascii_lowercase()));
        Ok((Checked { tree, spelling: spelling::of(&written, self), has_explosions, parameters }, names))
    }

    /// To the letter, labels that differ only in case are one.
    fn doubt_case(&self, text: &str) -> Read<()> {
        let Some(merged) =
            self.context.is_literal.then(|| self.labels.merged(text)).filter(|merged| merged != text)
        else {
            return Ok(());
        };
        Err(Remark::new(0..text.len(), "these labels differ only in case").literally(
            0..text.len(),
            merged,
            "",
        ))
    }

    /// The parameter `name` if it is text, with its syntax as one value.
    pub(super) fn parameter(&self, name: &str) -> Option<Read<(Text, Syntax)>> {
        let Parameter::Text(text) = self.context.parameter(name)? else { return None };
        let text = &without_comments(text);
        let read = |mut written: Text| {
            if let Some(given) = written.given {
                return refuse(given.span, "`given` can't stand in a parameter");
            }
            let mut body = written.result.take().expect("that shape has a result");
            if !written.bindings.is_empty() {
                let form = Form::Block(std::mem::take(&mut written.bindings), Box::new(body));
                body = Syntax { span: 0..text.len(), form };
            }
            self.doubt_case(text).map(|()| (written, body))
        };
        Some(notation::parse(text, &self.context, &self.labels, Shape::Whole).and_then(read))
    }

    /// A text of a game that rolls no dice.
    fn read_value<T>(
        &self,
        text: &str,
        check: impl Fn(&mut Checker, &Syntax) -> Read<T>,
        part: impl Fn(&T) -> Option<Part>,
    ) -> Read<Checked<T>> {
        let check = |checker: &mut Checker, written: &Text| {
            let syntax = written.result.as_ref().expect("that shape has a result");
            checker.no_dice = Some(NO_DICE);
            let tree = check(checker, syntax)?;
            part(&tree).map_or(Ok(()), |part| checker.add_steps(part, &syntax.span)).map(|()| tree)
        };
        Ok(read_or_offer(text, &self.context, |text| self.read(text, Shape::Result, check))?.0)
    }

    /// Call it before any part of the state is declared. A pool is a bag, unless it is one die that was picked.
    pub fn read_start(&self, text: &str) -> Read<Checked<Start>> {
        let check = |checker: &mut Checker, syntax: &Syntax| {
            let (typed, span) = (checker.value(syntax)?, &syntax.span);
            let is_listed = match &syntax.form {
                Form::Name(name) => name == "cards" && self.context.parameter(name).is_none(),
                form => matches!(form, Form::Listed(_)),
            };
            let is_bag =
                |pool: &Pool| is_listed || *pool.sizes != (1..=1) || matches!(syntax.form, Form::List(_));
            if let Value::Pool(pool) = &typed.value
                && is_bag(pool)
            {
                if self.context.is_literal && !is_listed {
                    let remark = Remark::new(span.clone(), "this could be a bag or its total");
                    return Err(remark.literally(span.clone(), format!("({})", checker.written(syntax)), ""));
                }
                checker.add_steps(Part::Pool(pool), span)?;
                let mut dice = Vec::new();
                Evaluator::default()
                    .pool(pool, &[], &mut dice)
                    .or_else(|fault| refuse(span.clone(), fault.to_string()))?;
                dice.sort_unstable();
                return Ok(Start { dice, is_bag: true, of: typed.of });
            }
            let (Typed { value, of, .. }, is_bag) = (checker.as_single(typed, span)?, false);
            let of = if of == Type::Label || of.has_fractions() { of } else { Type::Whole };
            // It may have names of its own, as `sd` does, but no dice.
            let mut parts = Part::Number(&value).descendants();
            if value.places > 0 || parts.any(|part| part.state().is_some()) {
                return refuse(
                    span.clone(),
                    "this must be constant: only numbers and parameters can stand here",
                );
            }
            checker.add_steps(Part::Number(&value), span)?;
            let number = Evaluator::default()
                .number(&value, &[])
                .or_else(|fault| refuse(span.clone(), fault.to_string()));
            Ok(Start { dice: vec![number?], is_bag, of })
        };
        let checked = self.read_value(text, check, |_| None)?;
        let Start { dice, is_bag, of } = &checked.tree;
        let is_plain = !is_bag && *of == Type::Whole;
        Ok(Checked { spelling: if is_plain { dice[0].to_string() } else { checked.spelling }, ..checked })
    }

    /// Adds the next part of the state. It may be taken to stay within `bounds`, which for a bag are of its size.
    pub fn declare(&mut self, name: &str, (is_bag, of): (bool, Type), bounds: Option<&RangeInclusive<i64>>) {
        let place = self.names.state.len();
        let mut value: Value = match is_bag {
            true => Pool::new(PoolForm::State(place)).into(),
            false => Number::new(NumberForm::State(place)).into(),
        };
        match (&mut value, bounds) {
            (Value::Number(number), _) if of == Type::Real => number.bounds = Bounds::REAL,
            (Value::Pool(bag), _) if of == Type::Real => bag.die_bounds = Bounds::REAL,
            (Value::Number(number), Some(bounds)) => number.bounds = bounds.clone().into(),
            (Value::Pool(bag), Some(sizes)) => {
                bag.sizes = bag.sizes.clamped(0, (*sizes.end()).min(MAX_BAG_SIZE as i64) as usize)
            }
            (_, None) => {}
        }
        self.names.state.push((name.to_ascii_lowercase(), Typed::new(value, of)));
    }

    /// Its names are in scope from then on.
    pub fn read_roll(&mut self, text: &str) -> Read<Checked<Turn>> {
        let check = |checker: &mut Checker, written: &Text| {
            checker.bindings(&written.bindings, true)?;
            let ((bindings, types), open_counts) =
                (checker.names.bindings(), std::mem::take(&mut checker.open_counts));
            Ok(Turn { bindings, types, choice: checker.choice.take(), open_counts })
        };
        let (checked, names) =
            read_or_offer(text, &self.context, |text| self.read(text, Shape::Bindings, check))?;
        self.names = names;
        Ok(checked)
    }

    pub fn read_condition(&self, text: &str) -> Read<Checked<Number>> {
        self.read_value(
            text,
            |checker, syntax| checker.condition(syntax),
            |number| Some(Part::Number(number)),
        )
    }

    /// The new value of the part of the state at `place`, in the type that holds both it and the old.
    pub fn read_assignment(&self, place: usize, text: &str) -> Read<Checked<(Value, Type)>> {
        let (name, state) = &self.names.state[place];
        let check = |checker: &mut Checker, syntax: &Syntax| {
            let span = &syntax.span;
            let typed = match state.value {
                Value::Number(_) => checker.single(syntax)?.map(Value::Number),
                Value::Pool(_) => {
                    let typed = checker.value(syntax)?;
                    if matches!(&typed.value, Value::Number(number) if is_from_total_of_bag(number)) {
                        let written = checker.written(syntax);
                        let joined = Vec::from_iter(written.split(['+', '-', ',']).map(str::trim)).join(", ");
                        let remark = Remark::new(
                            span.clone(),
                            format!("`{name}` is a bag, and this is made from a bag's total"),
                        );
                        return Err(match written.contains('-') {
                            true => remark.offering(
                                span.clone(),
                                format!("without({joined})"),
                                "to take dice out",
                            ),
                            false => {
                                remark.offering(span.clone(), format!("[{joined}]"), "to add dice to it")
                            }
                        });
                    }
                    typed.map(|value| Value::Pool(value.into_dice()))
                }
            };
            if (state.of, typed.of) == (Type::Card, Type::Rank) {
                let remark = Remark::new(span.clone(), format!("`{name}` holds cards, and these are ranks"));
                return Err(checker.as_numbers(remark, span, true));
            } else if (typed.of == Type::Label) != (state.of == Type::Label)
                && ![typed.of, state.of].contains(&Type::Any)
            {
                let holds = if state.of == Type::Label { "labels" } else { "numbers" };
                return refuse(span.clone(), format!("`{name}` holds {holds}, as it does at the start"));
            }
            if !typed.of.has_fractions() && !state.of.has_fractions() {
                return Ok((typed.value, typed.of));
            }
            let of = state.of.holding(typed.of).unwrap_or(Type::Real);
            Ok((checker.converted_value(typed, of, span)?, of))
        };
        self.read_value(text, check, |(value, _)| Some(value.part()))
    }

    /// Only the state, and definitions that see no name of the turn.
    pub fn between_turns(&self) -> Self {
        let mut scope = self.clone();
        let definitions =
            scope.names.visible.iter().take_while(|(_, meant)| matches!(meant, Meant::Definition(_)));
        scope.names = Names {
            state: scope.names.state.clone(),
            bound: Vec::new(),
            visible: definitions.cloned().collect(),
        };
        scope
    }

    pub fn read_score(&self, text: &str) -> Read<Checked<Vec<(Output, Number)>>> {
        let check = |checker: &mut Checker, syntax: &Syntax| {
            checker.is_score = true;
            Ok(checker.results(syntax)?.into_iter().map(|result| self.as_output(result)).collect())
        };
        self.read_value(text, check, |_| None)
    }

    /// The part of the state at this place, as a result is counted.
    pub fn watched(&self, place: usize) -> Option<(Output, Number)> {
        let (name, Typed { value: Value::Number(number), of, .. }) = &self.names.state[place] else {
            return None;
        };
        Some(self.as_output((name.clone(), Typed::new(number.clone(), *of))))
    }

    pub(super) fn as_output(
        &self,
        (name, Typed { value, of, .. }): (String, Typed<Number>),
    ) -> (Output, Number) {
        let (number, outcome_type) = match of {
            Type::Label => {
                (self.labels.in_written_order(value), OutcomeType::Label(Arc::clone(&self.labels.written)))
            }
            Type::Decimal(denominator) => (value, OutcomeType::Decimal { denominator }),
            Type::Real => (value, OutcomeType::Real),
            _ => (value, OutcomeType::Whole),
        };
        (Output { name, outcome_type }, number)
    }
}

fn is_from_total_of_bag(number: &Number) -> bool {
    Part::Number(number).descendants().any(|part| match part {
        Part::Number(Number { form: NumberForm::Of(pool, Question::Total), .. }) => {
            matches!(pool.form, PoolForm::State(_))
        }
        _ => false,
    })
}

#[cfg(test)]
impl Scope {
    /// That of a game whose state is these numbers.
    pub fn with_state(context: &Context, state: &[&str]) -> Self {
        let mut scope = Self::new(context, []);
        state.iter().for_each(|name| scope.declare(name, (false, Type::Whole), None));
        scope
    }

    pub fn number(&self, text: &str) -> Number {
        self.read_score(text).unwrap().tree.remove(0).1
    }
}
