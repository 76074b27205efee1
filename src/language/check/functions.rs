//! `if`, `lookup` and the functions.

use super::Checker;
use super::decimals::common_type;
use super::pools::type_of;
use super::reals::real;
use crate::language::notation::names::name_of;
use crate::language::notation::syntax::{Function, Item, Literal, Syntax};
use crate::language::remark::{Read, Remark, Span, refuse};
use crate::language::tree::{
    Bounds, Choice, MAX_VALUE, Number, NumberForm, Operator, Pool, PoolForm, Question, Value,
};
use crate::language::typed::{Type, Typed};
use crate::real::RealOperation;

impl Checker<'_> {
    pub(super) fn branches(&mut self, [condition, first, second]: &[Syntax; 3]) -> Read<Typed<Value>> {
        let condition = self.condition(condition)?;
        // Only one of the branches draws.
        let (before, then) = (self.hands.len(), self.value(first)?);
        let (drawn, otherwise) = (self.hands.split_off(before), self.value(second)?);
        self.hands.extend(drawn);
        self.chosen(condition, [then, otherwise], [first, second])
    }

    /// One of two values, each with its syntax.
    pub(super) fn chosen(
        &self,
        condition: Number,
        [then, otherwise]: [Typed<Value>; 2],
        [first, second]: [&Syntax; 2],
    ) -> Read<Typed<Value>> {
        let condition = Box::new(condition);

        Ok(match (then, otherwise) {
            (
                Typed { value: Value::Pool(then), of, rounding },
                Typed { value: Value::Pool(otherwise), of: other, rounding: second_rounding },
            ) => {
                let otherwise = Typed { value: otherwise, of: other, rounding: second_rounding };
                self.aligned_pools(Typed { value: then, of, rounding }, otherwise, &second.span)?.map(
                    |both| {
                        let [then, otherwise] = both.map(Box::new);
                        Pool::new(PoolForm::If { condition, then, otherwise }).into()
                    },
                )
            }
            (then, otherwise) => {
                let (then, otherwise) =
                    (self.as_single(then, &first.span)?, self.as_single(otherwise, &second.span)?);
                self.aligned(then, otherwise, &second.span)?.map(|both| {
                    let [then, otherwise] = both.map(Box::new);
                    Number::new(NumberForm::If { condition, then, otherwise }).into()
                })
            }
        })
    }

    pub(super) fn lookup(&mut self, [key, last]: &[Syntax; 2], items: &[Item]) -> Read<Typed<Number>> {
        let keys = type_of(items);
        let mut items = Vec::from_iter(items);
        items.sort_by_key(|item| *item.values.start());
        if let Some(pair) = items.windows(2).find(|pair| pair[1].values.start() <= pair[0].values.end()) {
            let key = self.scope.labels.show(keys.face(), *pair[1].values.start());
            return refuse(pair[1].span.clone(), format!("the key {key} is listed twice"));
        }
        let (number, otherwise) = (self.single(key)?, self.single(last)?);
        let highest = items.last().map_or(0, |item| *item.values.end());
        self.doubt_cards([(&key.span, number.of, 0), (&key.span, keys, highest)], [false; 2])?;
        self.refuse_decimal(common_type(number.of, keys, &key.span)?, &key.span)?;

        let value = |item: &Item| match item.after_colon.expect("each key has a value") {
            Literal::Whole(whole) => Typed::new(Number::constant(whole), Type::Whole),
            Literal::Decimal(value) => {
                Typed::new(Number::constant(value.numerator), Type::Decimal(value.denominator))
            }
            Literal::Label(label) => Typed::new(Number::constant(label), Type::Label),
        };
        let of =
            items.iter().try_fold(otherwise.of, |of, item| common_type(of, value(item).of, &item.span))?;
        let row = |item: &&Item| {
            let number = self.converted(value(item), of, &item.span)?;
            Ok((item.values.clone(), number.as_real().unwrap_or(*number.bounds.start())))
        };
        let (table, rounding) = (items.iter().map(row).collect::<Read<_>>()?, otherwise.rounding.clone());
        let otherwise = Box::new(self.converted(otherwise, of, &last.span)?);
        let number = Number::new(NumberForm::Lookup { key: Box::new(number.value), table, otherwise });
        Ok(Typed { rounding, ..Typed::new(number, of) })
    }

    /// There are as many `arguments` as the function takes.
    pub(super) fn call(
        &mut self,
        function: Function,
        arguments: &[Syntax],
        may_choose: bool,
        span: &Span,
    ) -> Read<Typed<Value>> {
        let (first, rest) = (&arguments[0], &arguments[1..]);
        if let [second] = rest
            && function.takes_pool(0) != function.takes_pool(1)
            && let [pool, number] = if function.takes_pool(0) { [first, second] } else { [second, first] }
            && pool.as_constant().is_some()
            && number.as_constant().is_none()
        {
            let order = if function.takes_pool(0) { "first" } else { "second" };
            let swapped = format!("{}({}, {})", name_of(function), self.written(second), self.written(first));
            let remark = Remark::new(span.clone(), format!("`{}` takes its pool {order}", name_of(function)));
            return Err(remark.offering(span.clone(), swapped, ""));
        }
        match function {
            Function::Min | Function::Max if rest.is_empty() => {
                let meant = if function == Function::Min { "lowest" } else { "highest" };
                let remark = Remark::new(span.clone(), "this needs two or more numbers");
                Err(remark.offering(
                    span.clone(),
                    format!("{meant}({})", self.written(first)),
                    format!("for the {meant} die of a pool"),
                ))
            }
            Function::Min => self.combine(Operator::Min, first, rest),
            Function::Max => self.combine(Operator::Max, first, rest),
            Function::Mod => self.combine(Operator::Modulo, first, rest),
            Function::Abs => Ok(self.amount(first)?.map(|inner| match inner.bounds.are_real() {
                true => Number::of_reals(RealOperation::Abs, [inner]).into(),
                false => Number::new(NumberForm::Abs(Box::new(inner))).into(),
            })),
            Function::Highest | Function::Lowest | Function::First => {
                self.select(function, first, rest.first(), span)
            }
            Function::Without => self.without(first, &rest[0]),
            Function::Nth | Function::At => {
                let is_ranked = function == Function::Nth;
                let pool = if is_ranked { self.ordered_pool(first) } else { self.pool(first) }?;
                let question = if is_ranked { Question::Nth } else { Question::At }(self.boxed(&rest[0])?);
                Ok(pool.map(|pool| pool.asked(question).into()))
            }
            Function::Matches | Function::Distinct | Function::Sets => {
                let pool = self.pool(first)?;
                if pool.of == Type::Card {
                    return Err(self.cards_as_numbers(
                        &first.span,
                        true,
                        "no two cards of a pack are equal",
                        None,
                    ));
                }
                Ok(match function {
                    Function::Sets => {
                        Typed::new(Pool::new(PoolForm::Sets(Box::new(pool.value))).into(), Type::Whole)
                    }
                    Function::Matches => asked(pool, Question::Matches),
                    _ => asked(pool, Question::Distinct),
                })
            }
            Function::Ascending | Function::Descending => {
                let form = if function == Function::Ascending { PoolForm::Lowest } else { PoolForm::Highest };
                let all = Box::new(Number::constant(MAX_VALUE));
                Ok(self.ordered_pool(first)?.map(|pool| Pool::new(form(Box::new(pool), all)).into()))
            }
            Function::Symbols => self.symbols(first, &rest[0]),
            Function::Size => self.pool(first).map(|pool| asked(pool, Question::Size)),
            Function::Straight => self.straight(first).map(|length| Typed::new(length.into(), Type::Whole)),
            Function::Repeat => self.repeat(first, &rest[0], span),
            Function::Draw => self.draw(first, &rest[0], span),
            Function::Rank => self.of_each_card(Operator::Divide, first),
            Function::Suit => self.of_each_card(Operator::Modulo, first),
            Function::Average
            | Function::Variance
            | Function::StandardDeviation
            | Function::Median
            | Function::Percentile => self.summary(function, first, rest),
            Function::Resample => self.resample(first, span),
            Function::Sample(sampler) => self.sample(sampler, arguments, span),
            Function::Real(operation) => Ok(real(operation, [self.real(first)?]).map(Value::Number)),
            Function::Floor | Function::Ceil | Function::Round => {
                self.rounded(function, first).map(|number| Typed::new(number.into(), Type::Whole))
            }
            Function::Chance => self.chance(first, span),
            Function::Choose | Function::ChooseSome if !may_choose => refuse(
                span.clone(),
                "a choice is the whole value of a name in a game's `roll`, as in `stake = choose({1..5})`",
            ),
            Function::Choose | Function::ChooseSome => self.choose(function, first, rest.first(), span),
        }
    }

    fn combine(&mut self, operator: Operator, first: &Syntax, rest: &[Syntax]) -> Read<Typed<Value>> {
        let operand = if operator == Operator::Modulo { Self::whole } else { Self::amount };
        let left = operand(self, first)?;
        let folded = rest.iter().try_fold(left, |left, syntax| {
            let right = operand(self, syntax)?;
            self.arithmetic(operator, left, right, syntax, first.span.start)
        });
        Ok(folded?.map(Value::Number))
    }

    fn choose(
        &mut self,
        function: Function,
        pool: &Syntax,
        least: Option<&Syntax>,
        span: &Span,
    ) -> Read<Typed<Value>> {
        if self.choice.is_some() {
            return refuse(
                span.clone(),
                "a turn has at most one choice: keep a phase in the state, and choose in turns",
            );
        }
        let (pool, least) = self.without_dice("a choice rolls no dice: name them before it", |checker| {
            Ok((checker.pool(pool)?, least.map_or(Ok(Number::constant(0)), |least| checker.number(least))?))
        })?;
        let (place, Pool { die_bounds, sizes, .. }) = (self.names.state.len(), pool.value.clone());
        let chosen = match function {
            Function::Choose => Number { bounds: die_bounds, ..Number::new(NumberForm::State(place)) }.into(),
            _ => Pool {
                form: PoolForm::State(place),
                die_bounds,
                sizes: Bounds::by(|reach| 0..=*reach.of(&sizes).end()),
                places: 0,
            }
            .into(),
        };
        let least = (function == Function::ChooseSome).then_some(least);
        self.choice = Some(Choice { binding: self.names.bound.len(), pool: pool.value, least });
        Ok(Typed::new(chosen, pool.of))
    }
}

fn asked(pool: Typed<Pool>, question: Question) -> Typed<Value> {
    Typed::new(pool.value.asked(question).into(), Type::Whole)
}
