//! From a text to its syntax. The grammar is in docs/language-reference.md.

mod atom;
pub(super) mod counting;
mod group;
pub(super) mod idioms;
pub(super) mod loops;
pub(super) mod names;
mod operators;
pub(super) mod pieces;
mod reader;
mod rollers;
pub(super) mod syntax;
mod tokens;
pub(super) mod unsupported;

use std::rc::Rc;

use self::names::{check_name, reserved_words, unreserved_functions};
use self::reader::Reader;
use self::syntax::{Binding, Form, Name, Syntax, Text};
use self::tokens::Tokens;
use super::limits::MAX_CHARACTERS;
use super::remark::{Read, refuse};
use super::{Context, Labels};
use crate::phrases::grouped;

/// What a text is made of.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Shape {
    /// Any named values, and then a result.
    Whole,
    Bindings,
    Result,
}

/// The `text` has no comments.
pub(super) fn parse(text: &str, context: &Context, labels: &Labels, shape: Shape) -> Read<Text> {
    read(text, context, labels, shape).map_err(|remark| {
        // `d6>=4 + d6>=4` is no comparison of sums, but can be offered as a sum of counts.
        let literal = read(text, &Context { is_literal: true, ..context.clone() }, labels, shape);
        literal.ok().and_then(|written| written.doubt).unwrap_or(remark)
    })
}

fn read(text: &str, context: &Context, labels: &Labels, shape: Shape) -> Read<Text> {
    if text.contains(';') {
        check_length(text)?;
    }
    let (tokens, parameters) = (Tokens::new(text), Vec::new());
    let mut reader =
        Reader { text, tokens, context, labels, parameters, nesting: 0, sum_start: 0, doubt: None };
    let mut bindings = Vec::new();
    while reader.at_binding(shape, bindings.is_empty()) {
        bindings.push(reader.binding()?);
    }
    let result = (shape != Shape::Bindings).then(|| reader.expression()).transpose()?;
    let given =
        (shape == Shape::Whole && reader.tokens.keyword("given")).then(|| reader.expression()).transpose()?;
    let has_semicolon = reader.tokens.symbol(';');
    if has_semicolon && !reader.tokens.rest().is_empty() {
        let advice = match shape {
            Shape::Whole => "only a named value, such as `a = d20`, can come before a `;`",
            _ => "this is one expression: values are named in a game's `roll`",
        };
        return refuse(reader.tokens.position() - 1..reader.tokens.position(), advice);
    } else if !reader.tokens.rest().is_empty() {
        return reader.unexpected("an operator such as `+`, or the end of the dice");
    }

    let written = Text { bindings, result, given, doubt: reader.doubt, parameters: reader.parameters };
    if !written.is_sum_of_groups() {
        check_length(text)?;
    }
    Ok(written)
}

pub(super) fn check_length(text: &str) -> Read<()> {
    let Some((start, character)) = text.char_indices().nth(MAX_CHARACTERS) else { return Ok(()) };
    refuse(
        start..start + character.len_utf8(),
        format!("the limit is {} characters", grouped(MAX_CHARACTERS)),
    )
}

impl Reader<'_> {
    /// Any names, and a result that knows them.
    fn block(&mut self) -> Read<Syntax> {
        let (start, mut bindings) = (self.start(), Vec::new());
        while self.at_binding(Shape::Whole, false) {
            bindings.push(self.binding()?);
        }
        let result = self.expression()?;
        Ok(if bindings.is_empty() {
            result
        } else {
            self.node(start, Form::Block(bindings, Box::new(result)))
        })
    }

    /// Without a `;` and more after it, `a = 6` is a comparison.
    fn at_binding(&self, shape: Shape, is_first: bool) -> bool {
        let rest = self.tokens.rest();
        match shape {
            Shape::Whole if self.at_name() => {
                let end = pieces::outermost(rest).find(|(mark, _)| [';', ','].contains(mark));
                end.is_some_and(|(mark, span)| mark == ';' && !rest[span.end..].trim().is_empty())
            }
            Shape::Whole => self.at_definition() || self.at_names(),
            Shape::Bindings => is_first || !rest.is_empty(),
            Shape::Result => false,
        }
    }

    fn at_name(&self) -> bool {
        let mut ahead = self.tokens;
        ahead.word().is_some() && ahead.symbol('=') && !ahead.symbol('=')
    }

    /// Whether `(x, y) =` comes next.
    fn at_names(&self) -> bool {
        let mut ahead = self.tokens;
        let has_two = ahead.symbol('(') && ahead.word().is_some() && { ahead }.symbol(',');
        while has_two && ahead.symbol(',') && ahead.word().is_some() {}
        has_two && ahead.symbol(')') && ahead.symbol('=') && !ahead.symbol('=')
    }

    fn at_definition(&self) -> bool {
        let mut ahead = self.tokens;
        let is_name =
            |word: &str| !reserved_words().chain(["given"]).any(|other| other.eq_ignore_ascii_case(word));
        ahead.keyword("def") && ahead.word().is_some_and(is_name)
    }

    fn name(&mut self) -> Read<Name> {
        let start = self.start();
        let Some(name) = self.tokens.word() else { return self.unexpected("a name") };
        check_name(name).or_else(|message| refuse(self.since(start), message))?;
        Ok((name.to_ascii_lowercase(), self.since(start)))
    }

    fn binding(&mut self) -> Read<Binding> {
        let is_definition = self.at_definition() && self.tokens.keyword("def");
        let are_several = !is_definition && self.at_names();
        if !is_definition && !are_several && !self.at_name() {
            return refuse(
                self.tokens.next_character(),
                "expected a name and its value, as in `total = 2d6`",
            );
        }
        let (names, mut arguments) =
            (if are_several { self.names()? } else { vec![self.name()?] }, Vec::new());
        if is_definition && self.tokens.rest().starts_with('(') {
            let (name, span) = names[0].clone();
            if unreserved_functions().any(|function| function == name) {
                return refuse(span, format!("`{name}` is a function already: try `my_{name}`"));
            }
            arguments = self.names()?;
        }
        self.expect('=')?;
        let value = Rc::new(self.expression()?);
        if !self.tokens.rest().is_empty() {
            self.expect(';')?;
        }
        Ok(Binding { names, value, arguments: is_definition.then_some(arguments) })
    }

    /// In round brackets.
    fn names(&mut self) -> Read<Vec<Name>> {
        let mut names = Vec::new();
        while self.tokens.symbol(if names.is_empty() { '(' } else { ',' }) {
            names.push(self.name()?);
        }
        self.expect(')').map(|()| names)
    }
}
