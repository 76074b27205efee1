//! `each`, `keep` and `fold`. One that rolls dice or carries values is written out, round by round.

use std::rc::Rc;

use super::Checker;
use super::several::Member;
use crate::language::Relation;
use crate::language::limits::{MAX_BAG, MAX_ROUNDS};
use crate::language::names::Meant;
use crate::language::notation::pieces::{Piece, pieces};
use crate::language::notation::syntax::{Form, Loop, Syntax};
use crate::language::remark::{Cause, Read, Remark, Span, excerpt, refuse};
use crate::language::tree::{Number, NumberForm, Part, Pool, PoolForm, Question, Test, Value};
use crate::language::typed::{Type, Typed};
use crate::phrases::grouped;

/// A loop whose body is in hand.
pub(super) struct Round {
    die: String,
    pool: String,
    is_of_repeat: bool,
}

/// The dice of a pool, one by one.
struct Turns {
    /// It has no places.
    pool: Typed<Pool>,
    count: usize,
    size: Number,
}

impl Checker<'_> {
    /// With `is_filter` it is a `keep`, whose body is a condition.
    pub(super) fn each(&mut self, own: &Loop, is_filter: bool) -> Read<Typed<Value>> {
        self.refuse_known(&own.die.0, &own.die.1)?;
        let body = |checker: &mut Self| match is_filter {
            true => Ok(Typed::new(checker.condition(&own.body)?, Type::Whole)),
            false => checker.single(&own.body),
        };
        let pool = self.pool_of_loop(own)?;
        let before =
            (self.names.bound.len(), self.names.visible.clone(), self.places, self.depth, self.loops.len());
        let without_dice = self.for_each_die(pool.clone(), is_filter, |checker, die| {
            checker.in_round(own, &pool.value, die, |checker| checker.without_dice("", body))
        });
        match without_dice {
            Err(remark) if remark.cause == Cause::DiceRefused => {
                self.names.bound.truncate(before.0);
                self.loops.truncate(before.4);
                (self.names.visible, self.places, self.depth) = (before.1, before.2, before.3);
                self.with_locals(|checker| checker.each_with_dice(own, pool, is_filter, body))
            }
            typed => typed,
        }
    }

    /// `body` is given what stands for any die, and rolls none.
    pub(super) fn for_each_die(
        &mut self,
        pool: Typed<Pool>,
        is_filter: bool,
        body: impl FnOnce(&mut Self, Typed<Value>) -> Read<Typed<Number>>,
    ) -> Read<Typed<Value>> {
        let index = self.names.bound.len();
        // So it reads the state if the pool does.
        let any_die = self.bind("", die_at(&pool, 1, false));
        let body = body(self, any_die)?;
        self.names.bound.pop();
        let typed = if is_filter { pool.clone().map(|_| body.value) } else { body };
        Ok(typed.map(|body| match body.form {
            NumberForm::Named(own) if own == index && !is_filter => pool.value.into(),
            _ => {
                let (pool, body) = (Box::new(pool.value), Box::new(body));
                Pool::new(PoolForm::Each { pool, index, body, is_filter }).into()
            }
        }))
    }

    fn each_with_dice(
        &mut self,
        own: &Loop,
        pool: Typed<Pool>,
        is_filter: bool,
        body: impl Fn(&mut Self) -> Read<Typed<Number>>,
    ) -> Read<Typed<Value>> {
        let (turns, mut dice) = (self.turns(own, pool)?, Typed::new(Vec::new(), Type::Any));
        for position in 1..=turns.count {
            let (die, is_there) = self.turn(&turns, position);
            let mut value = self.in_round(own, &turns.pool.value, die.clone(), &body)?;
            let mut conditions = Vec::new();
            if is_filter {
                conditions.push(value.value);
                value = self.as_single(die, &own.pool.span)?;
            }
            (dice.of, dice.rounding) = (value.of, value.rounding);
            let single = Pool::new(PoolForm::Single(Box::new(value.value)));
            dice.value.push(conditions.into_iter().chain(is_there).fold(single, Pool::only_if));
        }
        Ok(dice.map(|dice| Pool::new(PoolForm::Joined(dice)).into()))
    }

    /// The last of each value that it carries. The rounds stay bound.
    pub(super) fn fold(&mut self, own: &Loop) -> Read<Vec<Member>> {
        let pool = self.pool_of_loop(own)?;
        let (turns, mut carried) = (self.turns(own, pool)?, Vec::new());
        let names = Vec::from_iter(own.carried.iter().map(|(name, _)| name.clone()));
        for (_, start) in &own.carried {
            let typed = self.value(start)?;
            carried.push(self.bind("", typed));
        }
        for position in 1..=turns.count {
            let (die, is_there) = self.turn(&turns, position);
            let next = self.guarded(is_there.as_ref(), |checker| {
                checker.refuse_known(&own.die.0, &own.die.1)?;
                checker.in_round(own, &turns.pool.value, die, |checker| {
                    for ((name, span), value) in names.iter().zip(&carried) {
                        checker.refuse_known(name, span)?;
                        checker.names.visible.push((name.clone(), Meant::Value(Rc::new(value.clone()))));
                    }
                    checker.taken_apart(&names, &own.body)
                })
            })?;
            for ((value, mut next), (_, start)) in carried.iter_mut().zip(next).zip(&own.carried) {
                if let Value::Number(_) = value.value {
                    next = self.as_single(next, &own.body.span)?.map(Value::Number);
                }
                if let Some(is_there) = is_there.clone() {
                    next = self.chosen(is_there, [next, value.clone()], [&own.body, start])?;
                }
                *value = self.bind("", next);
            }
        }
        let member = |((name, _), typed)| Member { name: Some(name), has_colon: true, typed };
        Ok(names.into_iter().zip(carried).map(member).collect())
    }

    /// One number would be one round, where so many rounds were most likely meant.
    fn pool_of_loop(&mut self, own: &Loop) -> Read<Typed<Pool>> {
        let (span, written) = (&own.pool.span, self.written(&own.pool).to_owned());
        let refusal = |what: &str| {
            Remark::new(span.clone(), format!("a loop goes through the dice of a pool, and this is {what}"))
                .offering(span.clone(), format!("{{1..{written}}}"), "for so many rounds")
                .offering(span.clone(), format!("[{written}]"), "for one round")
        };
        if let Form::Constant(_) = own.pool.form {
            return Err(refusal("a number"));
        }
        let pool = self.pool(&own.pool)?;
        let is_one_die = matches!(&self.resolved(&pool.value).form, PoolForm::Dice(dice) if dice.count == 1 && dice.has_fixed_size());
        if is_one_die
            && pool.of == Type::Whole
            && matches!(own.pool.form, Form::Name(_))
            && !self.uses_die(own)
        {
            Err(refusal("one die"))
        } else {
            Ok(pool)
        }
    }

    fn uses_die(&self, own: &Loop) -> bool {
        pieces(&self.text[own.body.span.clone()])
            .any(|(piece, _)| matches!(piece, Piece::Word(word) if word.eq_ignore_ascii_case(&own.die.0)))
    }

    /// Checks a body that knows `die` by the loop's name. Each round draws afresh.
    fn in_round<T>(
        &mut self,
        own: &Loop,
        pool: &Pool,
        die: Typed<Value>,
        check: impl FnOnce(&mut Self) -> Read<T>,
    ) -> Read<T> {
        let is_of_repeat = matches!(self.resolved(pool).form, PoolForm::Repeat(..));
        self.loops.push(Round { die: own.die.0.clone(), pool: self.quote(&own.pool.span), is_of_repeat });
        let (visible, hands) = (self.names.visible.len(), self.hands.len());
        self.names.visible.push((own.die.0.clone(), Meant::Value(Rc::new(die))));
        let checked = check(self)?;
        self.names.visible.truncate(visible);
        self.hands.truncate(hands);
        self.loops.pop();
        Ok(checked)
    }

    /// That of a bag is as much as the game can put in it.
    pub(super) fn most_dice(&mut self, pool: &Pool, span: &Span) -> Read<usize> {
        if *pool.sizes.end() < MAX_BAG || !self.names.reads_state(Part::Pool(pool)) {
            return Ok(*pool.sizes.end());
        }
        let example = format!("first({}, 10)", self.quote(span));
        Ok(self.cap_in_game(&pool.clone().asked(Question::Size), span, &example)? as usize)
    }

    fn turns(&mut self, own: &Loop, pool: Typed<Pool>) -> Read<Turns> {
        self.is_plain = false;
        let count = self.most_dice(&pool.value, &own.pool.span)?;
        if count > MAX_ROUNDS {
            let (most, count) = (grouped(MAX_ROUNDS), grouped(count));
            let message =
                format!("the limit is {most} rounds of a loop, and this may have {count}: make it a game");
            return refuse(own.pool.span.clone(), message);
        }
        let pool = self.hold_pool(pool);
        let size = self.held_number(pool.value.clone().asked(Question::Size));
        // A loop with no rounds is still checked.
        Ok(Turns { pool, count: count.max(1), size })
    }

    /// The die at this position, from 1, and whether the pool has it, unless it always does.
    fn turn(&mut self, Turns { pool, size, .. }: &Turns, position: usize) -> (Typed<Value>, Option<Number>) {
        let is_there = (position > *pool.value.sizes.possible().start()).then(|| {
            let test = Test::Compare(Relation::AtLeast, Box::new(Number::constant(position as i64)));
            self.held_number(Number::new(NumberForm::Passes(Box::new(size.clone()), test)))
        });
        let die = match self.resolved(&pool.value) {
            known @ Pool { form: PoolForm::Constant(_), .. } => {
                die_at(&pool.clone().map(|_| known.clone()), position, true)
            }
            _ => die_at(pool, position, false),
        };
        (self.bind("", die), is_there)
    }

    /// Refuses the die of a loop where a pool is needed. In square brackets it would be one, and no answer to anything.
    pub(super) fn refuse_die_of_loop(&self, syntax: &Syntax) -> Read<()> {
        let Form::Name(name) = &syntax.form else { return Ok(()) };
        let Some(Round { pool, is_of_repeat, .. }) = self.loops.iter().rfind(|round| round.die == *name)
        else {
            return Ok(());
        };
        let cause = match is_of_repeat {
            true => {
                "holds totals, as a `repeat` adds up each of its rolls: ask inside it, as in `repeat(4, lowest(3d6))`"
            }
            false => "holds single dice: ask that pool itself",
        };
        let message =
            format!("a pool is needed here, but `{}` is one die of `{pool}`, which {cause}", excerpt(name));
        Err(Remark::new(syntax.span.clone(), message))
    }
}

/// It has the bounds of a die that is there. With `is_exact`, that of a constant pool is a constant.
fn die_at(pool: &Typed<Pool>, position: usize, is_exact: bool) -> Typed<Value> {
    pool.clone().map(|pool| match &pool.form {
        PoolForm::Constant(dice) if is_exact && !pool.die_bounds.are_real() => {
            Number::constant(dice.get(position - 1).copied().unwrap_or(1)).into()
        }
        _ => {
            let (bounds, position) = (pool.die_bounds.clone(), Box::new(Number::constant(position as i64)));
            Number { bounds, ..pool.asked(Question::At(position)) }.into()
        }
    })
}
