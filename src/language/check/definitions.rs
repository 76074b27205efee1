//! Names, definitions and parameters that are text. Definitions are written out at each use.

use std::mem;
use std::rc::Rc;

use super::several::Member;
use super::{Checker, is_constant};
use crate::language::names::{Definition, Meant};
use crate::language::notation::names::{HIDEABLE_FUNCTIONS, reserved_words};
use crate::language::notation::syntax::{self, Name, Syntax};
use crate::language::notation::unsupported;
use crate::language::offers::within;
use crate::language::remark::{Cause, Read, Remark, Span, excerpt, refuse};
use crate::language::scope::NO_DICE;
use crate::language::tree::{Binding, Local, Number, NumberForm, Pool, PoolForm, Value};
use crate::language::typed::{Type, Typed};
use crate::language::{Parameter, without_comments};
use crate::phrases::{counted, nearest};
use crate::wheel::Bet;

impl Checker<'_> {
    /// Those of a whole text, or with `may_choose` of a game's `roll`.
    pub fn bindings(&mut self, written: &[syntax::Binding], may_choose: bool) -> Read<()> {
        for binding in written {
            let first = self.names.bound.len();
            self.may_choose = may_choose && binding.arguments.is_none() && binding.names.len() == 1;
            self.binding(binding)?;
            self.add_steps_from(first, &binding.value.span)?;
        }
        Ok(())
    }

    /// Counts the work of the bindings from this one on.
    pub(super) fn add_steps_from(&mut self, first: usize, span: &Span) -> Read<()> {
        let bindings =
            Vec::from_iter(self.names.bound[first..].iter().map(|bound| Rc::clone(&bound.binding)));
        bindings.iter().try_for_each(|binding| self.add_steps(binding.value.part(), span))
    }

    pub(super) fn binding(
        &mut self,
        syntax::Binding { names, value, arguments }: &syntax::Binding,
    ) -> Read<()> {
        let (name, span) = &names[0];
        self.refuse_known(name, span)?;
        let Some(arguments) = arguments else {
            let values =
                if names.len() > 1 { self.taken_apart(names, value)? } else { vec![self.value(value)?] };
            return names.iter().zip(values).try_for_each(|(name, typed)| self.declare(name, typed));
        };
        for (place, (argument, span)) in arguments.iter().enumerate() {
            self.refuse_known(argument, span)?;
            if arguments[..place].iter().any(|(earlier, _)| earlier == argument) {
                return refuse(
                    span.clone(),
                    format!("there are two arguments called `{}`", excerpt(argument)),
                );
            }
        }
        let arguments = arguments.iter().map(|(argument, _)| argument.clone()).collect();
        let (body, text, visible) = (Rc::clone(value), Rc::clone(&self.text), self.names.visible.clone());
        let definition =
            Definition { arguments, body, text, visible, gives_several: self.gives_several(value, &[]) };
        self.names.visible.push((name.clone(), Meant::Definition(Rc::new(definition))));
        Ok(())
    }

    /// Binds a name that the text may use from now on.
    pub(super) fn declare(&mut self, (name, span): &Name, typed: Typed<Value>) -> Read<()> {
        self.refuse_known(name, span)?;
        let mention = self.bind(name, typed);
        self.names.visible.push((name.clone(), Meant::Value(Rc::new(mention))));
        Ok(())
    }

    /// Gives what stands for it.
    pub(super) fn bind(&mut self, name: &str, typed: Typed<Value>) -> Typed<Value> {
        let of = typed.of;
        typed.map(|value| self.names.bind(Binding { name: name.to_owned(), value }, of))
    }

    pub(super) fn refuse_known(&self, name: &str, span: &Span) -> Read<()> {
        if self.names.find(name).is_none() && !self.scope.context.has(name) {
            return Ok(());
        }
        refuse(span.clone(), format!("`{}` already has a value: choose another name", self.quote(span)))
    }

    pub(super) fn block(&mut self, bindings: &[syntax::Binding], result: &Syntax) -> Read<Typed<Value>> {
        self.with_locals(|checker| {
            bindings.iter().try_for_each(|binding| checker.binding(binding))?;
            checker.value(result)
        })
    }

    /// What `check` binds is known only to the value that it gives.
    pub(super) fn with_locals(
        &mut self,
        check: impl FnOnce(&mut Self) -> Read<Typed<Value>>,
    ) -> Read<Typed<Value>> {
        let (index, visible) = (self.names.bound.len(), self.names.visible.clone());
        let typed = check(self)?;
        self.names.visible = visible;
        let bound = self.names.bound.drain(index..).map(|bound| Rc::unwrap_or_clone(bound.binding).value);
        Ok(typed.map(|body| within_locals(index, bound.collect(), body)))
    }

    /// A name, with `arguments` if brackets follow it.
    pub(super) fn mention(
        &mut self,
        name: &str,
        arguments: Option<&[Syntax]>,
        may_choose: bool,
        span: &Span,
    ) -> Read<Typed<Value>> {
        let builtin = HIDEABLE_FUNCTIONS.into_iter().find(|(own, ..)| *own == name);
        match (self.names.find(name), self.scope.context.parameter(name), arguments) {
            (Some(Meant::Definition(_)), ..) | (None, Some(Parameter::Text(_)), None) => {
                let may_choose = may_choose && arguments.is_none_or(<[_]>::is_empty);
                self.with_locals(|checker| {
                    let one = |checker: &mut Self, body: &Syntax| {
                        checker.may_choose = may_choose;
                        Ok(vec![Member::unnamed(checker.value(body)?)])
                    };
                    Ok(checker.write_out(name, arguments.unwrap_or_default(), span, one)?.remove(0).typed)
                })
            }
            (None, None, _) if self.defining.iter().any(|own| own == name) && builtin.is_none() => refuse(
                span.clone(),
                format!(
                    "`{}` can't use itself: go through a pool or a number of rounds with `fold`, roll again on \
                     the highest face with `!`, or go on until something happens in a game",
                    excerpt(name)
                ),
            ),
            (Some(_), _, Some([only])) | (_, Some(_), Some([only])) if builtin.is_none() => {
                let product =
                    format!("{} * ({})", &self.text[span.start..span.start + name.len()], self.written(only));
                let remark =
                    Remark::new(span.clone(), format!("`{}` is a value, and no function", excerpt(name)));
                Err(remark.offering(span.clone(), product, "to multiply"))
            }
            (.., Some(arguments)) => match builtin {
                Some((_, function, wanted, _)) if wanted.contains(&arguments.len()) => {
                    self.is_plain = false;
                    self.call(function, arguments, false, span)
                }
                Some((.., example)) => refuse(span.clone(), format!("`{name}` is written as in `{example}`")),
                None => Err(unsupported::function(name, span.start)),
            },
            (Some(Meant::Value(typed)), ..) => Ok(Typed::clone(&typed)),
            _ if self.scope.context.has(name) => {
                self.parameters.push(name.to_owned());
                self.is_plain = false;
                let pool = self.scope.context.data.pool(name, &self.scope.labels);
                pool.map(|pool| pool.map(Value::Pool)).ok_or_else(|| self.unknown(name, span))
            }
            _ if name == "cards" => Ok(self.pack()),
            _ if name == "pi" => Ok(Typed::new(Number::real(std::f64::consts::PI).into(), Type::Real)),
            _ => Err(self.unknown(name, span)),
        }
    }

    /// As a definition that is made where it is used.
    fn parameter(&mut self, name: &str, text: &str) -> Read<Definition> {
        let (text, (written, body)) =
            (without_comments(text), self.scope.parameter(name).expect("it is text")?);
        written.doubt.map_or(Ok(()), Err)?;
        self.parameters.push(name.to_owned());
        self.parameters.extend(written.parameters.into_iter().map(|span| text[span].to_ascii_lowercase()));
        Ok(Definition {
            arguments: Vec::new(),
            gives_several: self.gives_several(&body, &[]),
            body: Rc::new(body),
            text: text.into(),
            visible: self.names.visible.clone(),
        })
    }

    /// Gives `check` the body of the definition or the parameter `name`. Its arguments stay bound.
    pub(super) fn write_out(
        &mut self,
        name: &str,
        arguments: &[Syntax],
        span: &Span,
        check: impl FnOnce(&mut Self, &Syntax) -> Read<Vec<Member>>,
    ) -> Read<Vec<Member>> {
        let (definition, is_parameter) = match (self.names.find(name), self.scope.context.parameter(name)) {
            (Some(Meant::Definition(definition)), _) => (definition, false),
            (_, Some(Parameter::Text(text))) if !self.is_in_parameter => {
                let definition = self.parameter(name, text);
                (
                    Rc::new(
                        definition.map_err(|remark| within(name, span, &without_comments(text), remark))?,
                    ),
                    true,
                )
            }
            _ => {
                return refuse(
                    span.clone(),
                    format!("a parameter can't use `{}`, which is text too", excerpt(name)),
                );
            }
        };
        if arguments.len() != definition.arguments.len() {
            let wanted = counted(definition.arguments.len(), "argument");
            return refuse(span.clone(), format!("`{}` takes {wanted}", excerpt(name)));
        }
        let mut visible = definition.visible.clone();
        for (name, argument) in definition.arguments.iter().zip(arguments) {
            let typed = self.value(argument)?;
            self.effort += visible.len();
            let part = typed.value.part();
            // The index of a local name would be wrong further in.
            let is_written_out = is_constant(part) && part.descendants().all(|inner| inner.binds().is_none());
            let mention = if is_written_out { typed } else { self.bind(name, typed) };
            visible.push((name.clone(), Meant::Value(Rc::new(mention))));
        }
        let (visible, was_in_parameter) =
            (mem::replace(&mut self.names.visible, visible), self.is_in_parameter);
        let (own, hands) =
            (mem::replace(&mut self.text, Rc::clone(&definition.text)), mem::take(&mut self.hands));
        self.is_in_parameter |= is_parameter;
        self.defining.push(name.to_owned());
        let members = check(self, &definition.body);
        self.defining.pop();
        (self.names.visible, self.text, self.hands, self.is_in_parameter) =
            (visible, own, hands, was_in_parameter);
        if Rc::ptr_eq(&self.text, &definition.text) {
            return members;
        }
        // Remarks on another text are shown where it is used.
        let here = |remark| within(name, span, &definition.text, remark);
        let mut members = members.map_err(here)?;
        for Member { typed, .. } in &mut members {
            typed.rounding = typed.rounding.take().map(|remark| Rc::new(here(Remark::clone(&remark))));
        }
        Ok(members)
    }

    fn unknown(&self, name: &str, span: &Span) -> Remark {
        let parameters = self
            .scope
            .context
            .parameters
            .iter()
            .map(|(name, _)| name.as_str())
            .chain(self.scope.context.data.names());
        // A letter or two are like the start of too many words.
        let sets = Bet::ALL
            .map(Bet::name)
            .into_iter()
            .filter(|_| self.text[..span.start].trim_end().ends_with("in"));
        let words = reserved_words().chain(["cards"]).chain(sets).filter(|_| name.len() > 2);
        let names = self.names.all().chain(parameters).filter(|known| known.len() > 2 || name.len() <= 3);
        let near = nearest(name, words.chain(names));
        let is_last_binding = self.text[span.end..].trim_start().starts_with('=')
            && self.text[..span.start].trim_end().chars().next_back().is_none_or(|before| before == ';');
        let short = excerpt(name);
        let remark = Remark::new(span.clone(), format!("unknown name `{}`", self.quote(span)))
            .caused_by(Cause::UnknownName);
        let advice = match (unsupported::word(name), near) {
            _ if self.scope.labels.number(&self.text[span.clone()]).is_some() => {
                return remark.offering(
                    span.clone(),
                    format!("'{}'", &self.text[span.clone()]),
                    "for the label",
                );
            }
            (Some(advice), _) => advice.to_owned(),
            (None, Some(known)) => return remark.offering(span.clone(), known, ""),
            (None, None) if self.no_dice == Some(NO_DICE) => {
                format!(
                    "it is no parameter, state or roll that is known here; only rules can read a roll, and a label \
                     needs quotes of its own, as in `\"'{short}'\"`"
                )
            }
            (None, None) if is_last_binding => {
                format!("to name a value, put `;` and a result after it, as in `{short} = d6; {short} + 1`")
            }
            (None, None) => {
                format!("make it a parameter, or name a roll first, as in `{short} = d6; {short} + 1`")
            }
        };
        Remark { message: format!("{}: {advice}", remark.message), ..remark }
    }
}

/// `body`, which knows `values` by the indices from this one on.
pub(super) fn within_locals(index: usize, mut values: Vec<Value>, mut body: Value) -> Value {
    while let Some(last) = (index + values.len()).checked_sub(1)
        && let Some(value) =
            values.pop_if(|value| body.part().named() == Some(last) && value.part().places() > 0)
    {
        body = value;
    }
    match body {
        _ if values.is_empty() => body,
        Value::Number(body) => Number::new(NumberForm::Let(Box::new(Local { index, values, body }))).into(),
        Value::Pool(body) => Pool::new(PoolForm::Let(Box::new(Local { index, values, body }))).into(),
    }
}
