//! Texts that share their labels and names: those of a game, or just one of dice.

use std::sync::Arc;

use super::check::Checker;
use super::names::{Meant, Names};
use super::notation::pieces::{respelled, without_comments};
use super::notation::syntax::{Form, Syntax, Text};
use super::notation::{self, Shape};
use super::remark::{Read, Remark, refuse};
use super::tree::{Bindings, Choice, Face, Number, NumberForm, Part, Pool, PoolForm, Question, Value};
use super::typed::{Type, Typed};
use super::{Context, Labels};
use crate::outcome::OutcomeType;

pub(super) const NO_DICE: &str =
    "dice can only stand in `roll`: name them there, as in `roll = \"total = 2d6\"`";

#[derive(Clone)]
pub(crate) struct Scope {
    pub(super) context: Context,
    pub labels: Arc<Labels>,
    /// Whether texts are read as the first releases read them.
    pub is_released: bool,
    pub(super) names: Names,
}

#[derive(Debug, Clone)]
pub(crate) struct Checked<T> {
    pub tree: T,
    /// The standard one, with parameters as constants.
    pub spelling: String,
    pub warnings: Vec<Remark>,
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
}

impl Scope {
    /// Gives `read` the scope of these `texts`. Texts that the first releases accept must keep their tree and
    /// their spelling, so all are tried in that way first: with an `if` never a pool, and no later form.
    pub fn read_all<'a, T, E>(
        context: &'a Context,
        texts: impl IntoIterator<Item = &'a str>,
        mut read: impl FnMut(Self) -> Result<T, E>,
    ) -> Result<T, E> {
        let labels = Arc::new(Labels::of(texts.into_iter().chain(context.texts().map(|(_, text)| text))));
        let scope = Self { context: context.clone(), labels, is_released: true, names: Names::default() };
        read(scope.clone()).or_else(|_| read(Self { is_released: false, ..scope }))
    }

    /// Checks a text. `check` gives its tree, and spells that as the first releases did.
    pub(super) fn read<'a, T>(
        &'a self,
        text: &str,
        shape: Shape,
        check: impl FnOnce(&mut Checker<'a>, &Text) -> Read<T>,
        spell: impl FnOnce(&Names, &T) -> String,
    ) -> Read<(Checked<T>, Names)> {
        let text = &without_comments(text);
        if shape != Shape::Whole || !self.is_released {
            notation::check_length(text)?;
        }
        let written = notation::parse(text, &self.context, &self.labels, shape)?;
        let mut checker = Checker::new(text, self, written.warnings.clone());
        let tree = check(&mut checker, &written)?;
        let Checker { names, mut warnings, mut parameters, .. } = checker;
        // A definition's warnings come once for each use.
        warnings.dedup();
        parameters.extend(written.parameters.iter().map(|(span, _)| text[span.clone()].to_ascii_lowercase()));
        let spelling = match self.is_released {
            true => spell(&names, &tree),
            false => self.spell_parameters(&parameters) + &respelled(text, &written.parameters),
        };
        Ok((Checked { tree, spelling, warnings, parameters }, names))
    }

    /// Those of `used` that are text, as the definitions that they act as.
    fn spell_parameters(&self, used: &[String]) -> String {
        let texts = self.context.texts().filter(|(name, _)| used.contains(&name.to_ascii_lowercase()));
        let spell = |(name, text): (&str, &str)| {
            let text = without_comments(text);
            let written =
                notation::parse(&text, &self.context, &self.labels, Shape::Whole).expect("it has been read");
            let (name, body) = (name.to_ascii_lowercase(), respelled(&text, &written.parameters));
            if written.bindings.is_empty() {
                format!("def {name} = {body}; ")
            } else {
                format!("def {name} = ({body}); ")
            }
        };
        texts.map(spell).collect()
    }

    /// A text of a game that rolls no dice.
    fn read_value<T>(
        &self,
        text: &str,
        check: impl FnOnce(&mut Checker, &Syntax) -> Read<T>,
        part: impl Fn(&T) -> Option<Part>,
    ) -> Read<Checked<T>> {
        let check = |checker: &mut Checker, written: &Text| {
            let syntax = written.result.as_ref().expect("that shape has a result");
            checker.no_dice = Some(NO_DICE);
            let tree = check(checker, syntax)?;
            part(&tree).map_or(Ok(()), |part| checker.add_steps(part, &syntax.span)).map(|()| tree)
        };
        let spell = |names: &Names, tree: &T| match part(tree) {
            Some(Part::Number(number)) => names.spell(number),
            _ => String::new(),
        };
        Ok(self.read(text, Shape::Result, check, spell)?.0)
    }

    /// Call it before any part of the state is declared. `{...}` or `cards` alone is a bag.
    pub fn read_start(&self, text: &str) -> Read<Checked<Start>> {
        let check = |checker: &mut Checker, syntax: &Syntax| {
            let is_bag = match &syntax.form {
                Form::Name(name) => name == "cards" && self.context.parameter(name).is_none(),
                form => matches!(form, Form::Listed(_)),
            };
            if is_bag
                && let Typed { value: Value::Pool(Pool { form: PoolForm::Constant(dice), .. }), of, .. } =
                    checker.value(syntax)?
            {
                let mut dice = dice.to_vec();
                dice.sort_unstable();
                return Ok(Start { dice, is_bag, of });
            }
            let Typed { value, of, .. } = checker.single(syntax)?;
            checker.refuse_decimal(of, &syntax.span)?;
            let of = if of == Type::Label { of } else { Type::Whole };
            Ok(Start { dice: vec![checker.needed_constant(&value, &syntax.span, "this")?], is_bag, of })
        };
        let checked = self.read_value(text, check, |_| None)?;
        let Start { dice, is_bag, of } = &checked.tree;
        let is_plain = !is_bag && of.face() == Face::Number;
        Ok(Checked { spelling: if is_plain { dice[0].to_string() } else { checked.spelling }, ..checked })
    }

    /// Adds the next part of the state.
    pub fn declare(&mut self, name: &str, is_bag: bool, of: Type) {
        let place = self.names.state.len();
        let value = match is_bag {
            true => Pool::new(PoolForm::State(place)).into(),
            false => Number::new(NumberForm::State(place)).into(),
        };
        let is_later = is_bag || of == Type::Label;
        self.names.state.push((name.to_ascii_lowercase(), Typed { is_later, ..Typed::new(value, of) }));
    }

    /// Its names are in scope from then on.
    pub fn read_roll(&mut self, text: &str) -> Read<Checked<Turn>> {
        let check = |checker: &mut Checker, written: &Text| {
            let bindings = checker.bindings(&written.bindings, true)?;
            let visible = checker.names.visible.iter();
            let types = visible
                .filter_map(|(_, meant)| if let Meant::Value(typed) = meant { Some(typed.of) } else { None });
            Ok(Turn { bindings, types: types.collect(), choice: checker.choice.take() })
        };
        let spell = |names: &Names, turn: &Turn| names.spell_bindings(&turn.bindings).join("; ");
        let (checked, names) = self.read(text, Shape::Bindings, check, spell)?;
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

    /// The new value of the part of the state at `place`, with its type.
    pub fn read_assignment(&self, place: usize, text: &str) -> Read<Checked<(Value, Type)>> {
        let (name, state) = &self.names.state[place];
        let check = |checker: &mut Checker, syntax: &Syntax| {
            let span = &syntax.span;
            let typed = match state.value {
                Value::Number(_) => checker.single(syntax)?.map(Value::Number),
                Value::Pool(_) => {
                    let typed = checker.value(syntax)?;
                    if matches!(&typed.value, Value::Number(number) if is_from_total_of_bag(number)) {
                        let joined = Vec::from_iter(text.split(['+', '-', ',']).map(str::trim)).join(", ");
                        let advice = match text.contains('-') {
                            true => format!("to take dice out, write `without({joined})`"),
                            false => format!("to add dice to it, write `[{joined}]`"),
                        };
                        return refuse(
                            span.clone(),
                            format!("`{name}` is a bag, and this is made from a bag's total: {advice}"),
                        );
                    }
                    checker.as_dice(typed, span)?.map(Value::Pool)
                }
            };
            checker.refuse_decimal(typed.of, span)?;
            if (typed.of == Type::Label) != (state.of == Type::Label)
                && ![typed.of, state.of].contains(&Type::Any)
            {
                let holds = if state.of == Type::Label { "labels" } else { "numbers" };
                return refuse(span.clone(), format!("`{name}` holds {holds}, as it does at the start"));
            }
            Ok((typed.value, typed.of))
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

    pub fn read_score(&self, text: &str) -> Read<Checked<(Number, OutcomeType)>> {
        let check = |checker: &mut Checker, syntax: &Syntax| Ok(self.as_result(checker.single(syntax)?));
        self.read_value(text, check, |(number, _)| Some(Part::Number(number)))
    }

    pub(super) fn as_result(&self, Typed { value, of, .. }: Typed<Number>) -> (Number, OutcomeType) {
        match of {
            Type::Label => {
                (self.labels.in_written_order(value), OutcomeType::Label(Arc::clone(&self.labels.written)))
            }
            Type::Decimal(denominator) => (value, OutcomeType::Decimal { denominator }),
            _ => (value, OutcomeType::Whole),
        }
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
        let mut scope = Self { is_released: false, ..Self::read_all(context, [], Ok::<_, ()>).unwrap() };
        state.iter().for_each(|name| scope.declare(name, false, Type::Whole));
        scope
    }

    pub fn number(&self, text: &str) -> Number {
        self.read_score(text).unwrap().tree.0
    }
}
