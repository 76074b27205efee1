//! Several values at once. The tree has no such thing: each is bound to a name of its own, which nobody sees.

use std::rc::Rc;

use super::definitions::within_locals;
use super::{Checker, check_size};
use crate::language::limits::{LONGEST_RESULT_NAME, MAX_RESULTS};
use crate::language::names::Meant;
use crate::language::notation::syntax::{self, Form, Name, Syntax};
use crate::language::remark::{Read, Remark, Span, excerpt, refuse};
use crate::language::tree::{Number, NumberForm, Part, Pool, Value};
use crate::language::typed::{Type, Typed};
use crate::phrases::counted;

/// One of several values. It has no places.
pub(super) struct Member {
    pub name: Option<String>,
    /// Whether it was given that name, and doesn't just happen to be one.
    pub has_colon: bool,
    pub typed: Typed<Value>,
}

impl Member {
    pub fn unnamed(typed: Typed<Value>) -> Self {
        Self { name: None, has_colon: false, typed }
    }
}

impl Checker<'_> {
    /// Those of a whole text or a game's score, each with its name. An only one has none.
    pub fn results(&mut self, syntax: &Syntax) -> Read<Vec<(String, Typed<Number>)>> {
        let (span, first) = (&syntax.span, self.names.bound.len());
        let mut members = self.members(syntax)?;
        if let Form::Several(written) = &syntax.unbracketed().form {
            self.check_names(written, span)?;
        } else if members.len() == 1 {
            members[0].name = Some(String::new());
        }
        self.add_steps_from(first, span)?;
        if members.len() > MAX_RESULTS {
            return refuse(span.clone(), format!("the limit is {MAX_RESULTS} results"));
        }
        let mut results: Vec<(String, _)> = Vec::new();
        for Member { name, mut typed, .. } in members {
            let Some(name) = name else {
                return refuse(span.clone(), "each result needs a name, as in `(x, y) = ...; (x, y)`");
            };
            if name.len() > LONGEST_RESULT_NAME {
                return refuse(
                    span.clone(),
                    format!("a result's name has at most {LONGEST_RESULT_NAME} characters"),
                );
            } else if results.iter().any(|(earlier, _)| *earlier == name) {
                return refuse(span.clone(), format!("there are two results called `{name}`"));
            }
            // A text may end with a hand of cards, which `roll` shows.
            if typed.of == Type::Card && !self.is_score {
                typed.of = Type::Whole;
            }
            // A score has no bindings, and no dice that a copy of them would roll again.
            let own = self.names.bound[first..].iter().filter(|_| self.is_score);
            let own = own.map(|bound| bound.binding.value.clone()).collect();
            let typed =
                self.as_single(typed, span)?.map(|number| match within_locals(first, own, number.into()) {
                    Value::Number(number) => number,
                    Value::Pool(_) => unreachable!("it was a number"),
                });
            self.add_steps(Part::Number(&typed.value), span)?;
            results.push((name, typed));
        }
        Ok(results)
    }

    fn check_names(&self, written: &[syntax::Member], span: &Span) -> Read<()> {
        let value = |member: &syntax::Member| self.written(&member.value);
        if let [only] = written {
            let remark = Remark::new(span.clone(), "only several results have names");
            return Err(remark.offering(span.clone(), value(only), ""));
        } else if written.iter().all(|member| member.name.is_some()) {
            return Ok(());
        }
        let named = written.iter().zip('a'..='z').map(|(member, letter)| match &member.name {
            Some(_) if !member.has_colon => value(member).to_owned(),
            name => {
                format!("{}: {}", name.clone().unwrap_or(self.fresh_name(&letter.to_string())), value(member))
            }
        });
        let named = format!("({})", Vec::from_iter(named).join(", "));
        Err(Remark::new(span.clone(), "each result needs a name").offering(span.clone(), named, ""))
    }

    /// Whether it gives several values. `local` are the bindings of the blocks round it that aren't checked yet.
    pub(super) fn gives_several(&self, syntax: &Syntax, local: &[&syntax::Binding]) -> bool {
        match &syntax.form {
            Form::Several(_) => true,
            Form::Fold(own) => own.carried.len() > 1,
            Form::Brackets(inner) => self.gives_several(inner, local),
            Form::If(parts) => self.gives_several(&parts[1], local),
            Form::Block(bindings, result) => {
                self.gives_several(result, &Vec::from_iter(local.iter().copied().chain(bindings)))
            }
            Form::Name(name) | Form::Use(name, _) => {
                match (local.iter().rposition(|binding| binding.names[0].0 == *name), self.names.find(name)) {
                    (Some(at), _) => {
                        local[at].arguments.is_some() && self.gives_several(&local[at].value, &local[..at])
                    }
                    (_, Some(meant)) => {
                        matches!(meant, Meant::Definition(definition) if definition.gives_several)
                    }
                    _ => {
                        matches!(self.scope.parameter(name), Some(Ok((_, body))) if ends_with_several(&body))
                    }
                }
            }
            _ => false,
        }
    }

    /// One for each of `names`.
    pub(super) fn taken_apart(&mut self, names: &[Name], syntax: &Syntax) -> Read<Vec<Typed<Value>>> {
        let members = self.guarded(None, |checker| checker.members(syntax))?;
        if members.len() != names.len() {
            let (given, wanted) = (counted(members.len(), "value"), counted(names.len(), "name"));
            return refuse(syntax.span.clone(), format!("this gives {given}, and that is for {wanted}"));
        }
        check_order(&members, &Vec::from_iter(names.iter().map(|(name, _)| Some(name))), &syntax.span)?;
        Ok(members.into_iter().map(|member| member.typed).collect())
    }

    /// Its values, be that one or several. What they are made from stays bound.
    fn members(&mut self, syntax: &Syntax) -> Read<Vec<Member>> {
        if !self.gives_several(syntax, &[]) {
            return Ok(vec![Member::unnamed(self.value(syntax)?)]);
        }
        (self.is_plain, self.may_choose, self.effort, self.depth) =
            (false, false, self.effort + 1, self.depth + 1);
        check_size(self.depth, self.effort, &syntax.span)?;
        let members = match &syntax.form {
            Form::Several(written) => written.iter().map(|member| self.listed_member(member)).collect(),
            Form::Fold(own) => self.fold(own),
            Form::Brackets(inner) => self.members(inner),
            Form::If(parts) => self.members_of_branches(parts),
            Form::Block(bindings, result) => self.guarded(None, |checker| {
                bindings.iter().try_for_each(|binding| checker.binding(binding))?;
                checker.members(result)
            }),
            Form::Use(name, arguments) => {
                self.guarded(None, |checker| checker.write_out(name, arguments, &syntax.span, Self::members))
            }
            Form::Name(name) => self.write_out(name, &[], &syntax.span, Self::members),
            _ => unreachable!("nothing else gives several values"),
        };
        self.depth -= 1;
        members
    }

    /// The later ones, and a `given` after them, know it by its name, unless that is taken.
    fn listed_member(&mut self, syntax::Member { name, has_colon, value }: &syntax::Member) -> Read<Member> {
        let typed = self.value(value)?;
        let typed = self.held(typed);
        if let Some(name) =
            name.as_ref().filter(|name| *has_colon && self.refuse_known(name, &value.span).is_ok())
        {
            self.names.visible.push((name.clone(), Meant::Value(Rc::new(typed.clone()))));
        }
        Ok(Member { name: name.clone(), has_colon: *has_colon, typed })
    }

    fn members_of_branches(&mut self, [condition, first, second]: &[Syntax; 3]) -> Read<Vec<Member>> {
        let holds = self.condition(condition)?;
        let holds = self.held_number(holds);
        // Only one of the branches draws.
        let (before, then) =
            (self.hands.len(), self.guarded(Some(&holds), |checker| checker.members(first))?);
        let (drawn, fails) =
            (self.hands.split_off(before), Number::new(NumberForm::Not(Box::new(holds.clone()))));
        let otherwise = self.guarded(Some(&fails), |checker| checker.members(second))?;
        self.hands.extend(drawn);
        if then.len() != otherwise.len() {
            let message = format!(
                "this gives {}, and the other branch {}",
                counted(otherwise.len(), "value"),
                then.len()
            );
            return refuse(second.span.clone(), message);
        }
        let names =
            Vec::from_iter(then.iter().map(|member| member.name.as_ref().filter(|_| member.has_colon)));
        check_order(&otherwise, &names, &second.span)?;
        let either = |(then, otherwise): (Member, Member)| {
            let has_colon = then.has_colon || otherwise.has_colon;
            let name = match (then.name, otherwise.name) {
                (own, other) if own == other => own,
                (own, _) if !otherwise.has_colon => own.filter(|_| then.has_colon),
                (_, other) => other.filter(|_| !then.has_colon),
            };
            let typed = self.chosen(holds.clone(), [then.typed, otherwise.typed], [first, second])?;
            Ok(Member { name, has_colon, typed: self.held(typed) })
        };
        then.into_iter().zip(otherwise).map(either).collect()
    }

    /// What `check` binds stays bound, but out of sight. It is worked out only where `guard` holds.
    pub(super) fn guarded<T>(
        &mut self,
        guard: Option<&Number>,
        check: impl FnOnce(&mut Self) -> Read<T>,
    ) -> Read<T> {
        let (first, visible) = (self.names.bound.len(), self.names.visible.clone());
        let checked = check(self)?;
        self.names.visible = visible;
        let reads_state = guard.is_some_and(|guard| self.names.reads_state(Part::Number(guard)));
        for bound in &mut self.names.bound[first..] {
            let binding = Rc::make_mut(&mut bound.binding);
            binding.name.clear();
            let Some(guard) = guard.cloned() else { continue };
            bound.reads_state |= reads_state;
            binding.value = match std::mem::replace(&mut binding.value, Number::constant(0).into()) {
                Value::Pool(pool) => pool.only_if(guard).into(),
                Value::Number(number) => {
                    let stand_in = Number::constant(0.clamp(*number.bounds.start(), *number.bounds.end()));
                    let [condition, then, otherwise] = [guard, number, stand_in].map(Box::new);
                    Number::new(NumberForm::If { condition, then, otherwise }).into()
                }
            };
        }
        Ok(checked)
    }

    /// What stands for it, so that it is worked out once, and here.
    pub(super) fn held(&mut self, typed: Typed<Value>) -> Typed<Value> {
        let is_constant = matches!(&typed.value, Value::Number(number) if number.as_constant().or(number.as_real()).is_some());
        if is_constant || typed.value.part().named().is_some() { typed } else { self.bind("", typed) }
    }

    pub(super) fn held_number(&mut self, number: Number) -> Number {
        let Value::Number(held) = self.held(Typed::new(number.into(), Type::Whole)).value else {
            unreachable!("a number was bound")
        };
        held
    }

    pub(super) fn hold_pool(&mut self, pool: Typed<Pool>) -> Typed<Pool> {
        self.held(pool.map(Value::Pool)).map(|held| {
            let Value::Pool(held) = held else { unreachable!("a pool was bound") };
            held
        })
    }

    pub(super) fn held_pool(&mut self, syntax: &Syntax) -> Read<Typed<Pool>> {
        self.pool(syntax).map(|pool| self.hold_pool(pool))
    }

    /// The refusal of several values where one is needed.
    pub(super) fn not_one_value(&self, syntax: &Syntax) -> Remark {
        let message = "several values can only end a text, or be taken apart as in `(x, y) = ...; x + y`";
        let remark = Remark::new(syntax.span.clone(), message);
        match &syntax.form {
            Form::Several(members) if members.iter().all(|member| !member.has_colon) => {
                let inner = &self.text[syntax.span.start + 1..syntax.span.end - 1];
                remark.offering(syntax.span.clone(), format!("[{inner}]"), "for a pool")
            }
            _ => remark,
        }
    }
}

/// The same for the text of a parameter, which can't be followed through other parameters.
fn ends_with_several(syntax: &Syntax) -> bool {
    match &syntax.form {
        Form::Brackets(inner) | Form::Block(_, inner) => ends_with_several(inner),
        Form::If(parts) => ends_with_several(&parts[1]),
        Form::Fold(own) => own.carried.len() > 1,
        form => matches!(form, Form::Several(_)),
    }
}

/// Values are taken in their order. One that was given the name of another would be taken for the wrong one.
fn check_order(members: &[Member], names: &[Option<&String>], span: &Span) -> Read<()> {
    let given = members.iter().zip(names).filter(|(member, _)| member.has_colon);
    let mut moved = given.filter_map(|(member, name)| member.name.as_ref().filter(|own| Some(*own) != *name));
    moved.find(|own| names.contains(&Some(own))).map_or(Ok(()), |own| {
        refuse(
            span.clone(),
            format!("values are taken in their order, and `{}` is out of its place", excerpt(own)),
        )
    })
}
