//! Arithmetic and tests.

use super::decimals::{common_type, refuse_rounding};
use super::division::Division;
use super::pools::type_of;
use super::reals::real_arithmetic;
use super::{Checker, NO_ARITHMETIC, check_size};
use crate::language::Relation;
use crate::language::limits::VALUE_RULE;
use crate::language::names::pockets;
use crate::language::notation::syntax::{self, Comparison, Form, Syntax};
use crate::language::notation::unsupported;
use crate::language::remark::{Read, Span, refuse};
use crate::language::tree::{
    MAX_VALUE, Number, NumberForm, Operator, Part, Pool, PoolForm, Question, Test, Value, outside, set_of,
};
use crate::language::typed::{Type, Typed};
use crate::phrases::grouped;
use crate::real::RealOperation;
use crate::wheel::Bet;

impl Checker<'_> {
    /// What depends on a game's state or on a real is checked as it is worked out.
    pub(super) fn bounded(&self, mut number: Number, span: &Span) -> Read<Number> {
        self.narrow(&mut number, span).map(|()| number)
    }

    pub(super) fn narrow(&self, number: &mut Number, span: &Span) -> Read<()> {
        if number.bounds.are_real() {
            return Ok(());
        }
        let narrowed = number.bounds.clamped(-MAX_VALUE, MAX_VALUE);
        if *number.bounds != *narrowed && !self.names.is_unbounded(Part::Number(number)) {
            return refuse(span.clone(), format!("this can be too large: {VALUE_RULE}"));
        }
        number.bounds = narrowed;
        Ok(())
    }

    /// With `is_floored`, it stands in `floor`, which says that a last `/` rounds down.
    pub(super) fn chain(
        &mut self,
        first: &Syntax,
        rest: &[(Operator, Syntax)],
        is_floored: bool,
    ) -> Read<Typed<Number>> {
        let is_logic = matches!(rest[0].0, Operator::And | Operator::Or);
        let mut operand = |syntax| match is_logic {
            true => self.condition(syntax).map(|condition| Typed::new(condition, Type::Whole)),
            false => self.amount(syntax),
        };
        let mut left = operand(first)?;
        let operands = rest.iter().map(|(_, syntax)| operand(syntax)).collect::<Read<Vec<_>>>()?;
        let has_decimals = operands.iter().chain([&left]).any(|typed| typed.of != Type::Whole);
        let steps = rest.iter().zip(operands);
        if has_decimals || rest.iter().any(|(operator, _)| *operator == Operator::Divide) {
            let (mut end, mut factor) = (first.span.end, Some(first));
            for (place, ((operator, syntax), right)) in steps.enumerate() {
                if *operator == Operator::Divide && [left.of, right.of] == [Type::Whole; 2] {
                    let division = Division { left: first.span.start..end, factor, right: syntax };
                    self.check_divisor(*operator, &right.value, syntax)?;
                    let says_so = is_floored && place + 1 == rest.len();
                    if !says_so && self.is_fraction(&division) {
                        left.of = Type::Decimal(1);
                    } else if !says_so {
                        self.doubt_division(&division, &left.value, &right.value)?;
                        left.rounding.get_or_insert_with(|| self.rounding(&division));
                    }
                }
                left = self.arithmetic(*operator, left, right, syntax, first.span.start)?;
                (end, factor) = (syntax.span.end, (*operator == Operator::Multiply).then_some(syntax));
                check_size(place, 0, &syntax.span)?;
            }
            return Ok(left);
        }

        let (mut rounding, end, mut operands) = (left.rounding, rest[rest.len() - 1].1.span.end, Vec::new());
        for ((operator, _), right) in steps {
            rounding = rounding.or(right.rounding);
            operands.push((*operator, right.value));
        }
        let mut chain = Number::chain(left.value, operands);
        // Each step on the way has to be within the limit too.
        let mut steps = vec![&mut chain];
        while let Some(step) = steps.pop() {
            self.narrow(step, &(first.span.start..end))?;
            if let NumberForm::Binary(_, left, right) = &mut step.form {
                steps.extend([&mut **left, right]);
            }
        }
        Ok(Typed { rounding, ..Typed::new(chain, Type::Whole) })
    }

    /// One step. `syntax` is that of its right side, and its left side starts at `start` of the text.
    pub(super) fn arithmetic(
        &mut self,
        operator: Operator,
        left: Typed<Number>,
        right: Typed<Number>,
        syntax: &Syntax,
        start: usize,
    ) -> Read<Typed<Number>> {
        let (span, are_whole) = (&syntax.span, left.of == Type::Whole && right.of == Type::Whole);
        if [left.of, right.of].contains(&Type::Real) {
            return real_arithmetic(operator, self.settled(left)?, self.settled(right)?);
        } else if matches!(operator, Operator::Multiply | Operator::Divide) && !are_whole {
            return self.exact(operator, left, right, span);
        }
        self.check_divisor(operator, &right.value, syntax)?;
        let combined = self.aligned(left, right, span)?.map(|[left, right]| left.combined(operator, right));
        Ok(Typed { value: self.bounded(combined.value, &(start..span.end))?, ..combined })
    }

    fn check_divisor(&self, operator: Operator, number: &Number, syntax: &Syntax) -> Read<()> {
        let divides = matches!(operator, Operator::Divide | Operator::Modulo);
        if !divides || !number.bounds.possible().contains(&0) || self.names.is_unbounded(Part::Number(number))
        {
            return Ok(());
        }
        let divisor =
            self.quote(if let Form::Brackets(inner) = &syntax.form { &inner.span } else { &syntax.span });
        let message = match number.bounds.possible().clone().into_inner() {
            (0, 0) => "nothing can be divided by 0".to_owned(),
            (low, high) => format!(
                "a divisor must stay on one side of 0, and this one may be from {} to {}: keep it there as in `max({divisor}, 1)`",
                grouped(low),
                grouped(high),
            ),
        };
        refuse(syntax.span.clone(), message)
    }

    pub(super) fn passes(&mut self, left: &Syntax, test: &syntax::Test, span: &Span) -> Read<Typed<Value>> {
        if let Some((pool, is_negated)) = test.pool() {
            return self.with_locals(|checker| {
                let tested = checker.single(left)?.map(Value::Number);
                let tested = checker.held(tested);
                let tested = checker.as_single(tested, &left.span)?;
                let (pool, span) = (checker.pool(pool).map(|own| (own, pool.span.clone()))?, &left.span);
                checker
                    .is_in_pool((tested, span), pool, is_negated)
                    .map(|answer| Typed::new(answer.into(), Type::Whole))
            });
        }
        self.doubt_set(left, test, false)?;
        let tested = self.single(left)?;
        let (number, test) = match test {
            syntax::Test::Compare(comparison, right) => {
                let other = self.compared(*comparison, tested.of, right)?;
                let sides = [(left, &tested), (right, &other)]
                    .map(|(syntax, own)| (&syntax.span, own.of, *own.value.bounds.end()));
                self.doubt_cards(sides, [false; 2])?;
                let [number, other] = self.aligned(tested, other, span)?.value;
                if comparison.is_of_equality() {
                    self.refuse_continuous([&number, &other].map(Part::Number), span)?;
                }
                // Reals that come from dice can be equal, and `sqrt(2)^2` must then be 2.
                let may_tie = [&number, &other]
                    .map(Part::Number)
                    .iter()
                    .all(|&side| side.is_real() && !self.names.is_continuous(side));
                let [number, other] = [number, other]
                    .map(|side| if may_tie { Number::of_reals(RealOperation::Tidy, [side]) } else { side });
                (number, comparison.with(other))
            }
            _ => {
                let test = self.set(test, Part::Number(&tested.value), tested.of, &left.span)?;
                (tested.value, test)
            }
        };
        Ok(NumberForm::Passes(Box::new(number), test).into())
    }

    /// Whether a die of the pool equals `tested`, which has no places.
    fn is_in_pool(
        &self,
        (tested, own): (Typed<Number>, &Span),
        (pool, span): (Typed<Pool>, Span),
        is_negated: bool,
    ) -> Read<Number> {
        self.comparable(tested.of, pool.of, &span)?;
        self.refuse_continuous([Part::Number(&tested.value), Part::Pool(&pool.value)], own)?;
        let sides =
            [(own, tested.of, *tested.value.bounds.end()), (&span, pool.of, *pool.value.die_bounds.end())];
        self.doubt_cards(sides, [false, true])?;
        let of = common_type(tested.of, pool.of, &span)?;
        let test = Comparison::Is(Relation::Equal).with(self.converted(tested, of, own)?);
        let count = self.converted_pool(pool, of, &span)?.asked(Question::Count(test));
        let relation = if is_negated { Relation::Equal } else { Relation::Above };
        Ok(Number::new(NumberForm::Passes(
            Box::new(count),
            Comparison::Is(relation).with(Number::constant(0)),
        )))
    }

    pub(super) fn count(&mut self, dice: &Syntax, test: &syntax::Test) -> Read<Typed<Value>> {
        if test.pool().is_some() {
            let Value::Pool(kept) = self.keep(dice, test)?.value else { unreachable!("`keep` gives a pool") };
            return Ok(NumberForm::Of(Box::new(kept), Question::Size).into());
        }
        let (pool, test) = self.tested_pool(dice, test)?;
        Ok(NumberForm::Of(Box::new(pool.value), Question::Count(test)).into())
    }

    pub(super) fn keep(&mut self, dice: &Syntax, test: &syntax::Test) -> Read<Typed<Value>> {
        let Some((other, is_negated)) = test.pool() else {
            let (pool, test) = self.tested_pool(dice, test)?;
            return Ok(pool.map(|pool| Pool::new(PoolForm::Passing(Box::new(pool), test)).into()));
        };
        self.with_locals(|checker| {
            let (pool, others) = (checker.held_pool(dice)?, checker.held_pool(other)?);
            checker.for_each_die(pool, true, |checker, die| {
                let die = (checker.as_single(die, &dice.span)?, &dice.span);
                Ok(Typed::new(
                    checker.is_in_pool(die, (others, other.span.clone()), is_negated)?,
                    Type::Whole,
                ))
            })
        })
    }

    fn tested_pool(&mut self, dice: &Syntax, test: &syntax::Test) -> Read<(Typed<Pool>, Test)> {
        self.doubt_set(dice, test, true)?;
        let pool = self.pool(dice)?;
        let syntax::Test::Compare(comparison, right) = test else {
            let test = self.set(test, Part::Pool(&pool.value), pool.of, &dice.span)?;
            self.doubt_tested_list(dice, &pool.value, &test)?;
            return Ok((pool, test));
        };
        let other = self.compared(*comparison, pool.of, right)?;
        let highest = [*pool.value.die_bounds.end(), *other.value.bounds.end()];
        self.doubt_cards(
            [(&dice.span, pool.of, highest[0]), (&right.span, other.of, highest[1])],
            [true, false],
        )?;
        if pool.of.has_fractions() || other.of == Type::Real {
            if comparison.is_of_equality() {
                self.refuse_continuous([Part::Pool(&pool.value), Part::Number(&other.value)], &right.span)?;
            }
            let of = common_type(pool.of, other.of, &right.span)?;
            let test = comparison.with(self.converted(other, of, &right.span)?);
            return Ok((Typed::new(self.converted_pool(pool, of, &dice.span)?, of), test));
        }
        let denominator = other.of.denominator();
        if let Type::Decimal(_) = other.of {
            refuse_rounding(&pool)?;
        }
        // Dice are whole, so a decimal does what the whole number beside it does.
        let number = match comparison {
            _ if denominator == 1 => other.value,
            Comparison::Is(Relation::Above | Relation::AtMost) => {
                other.value.combined(Operator::Divide, Number::constant(denominator))
            }
            Comparison::Is(Relation::AtLeast | Relation::Below) => {
                other.value.negated().combined(Operator::Divide, Number::constant(denominator)).negated()
            }
            _ => self.refuse_decimal(other.of, &right.span).map(|()| other.value)?,
        };
        let test = comparison.with(number);
        self.doubt_tested_list(dice, &pool.value, &test).map(|()| (pool, test))
    }

    /// What a value of the type `tested` is compared with.
    fn compared(&mut self, comparison: Comparison, tested: Type, right: &Syntax) -> Read<Typed<Number>> {
        let other = self.single(right)?;
        if !comparison.is_of_equality() && [tested, other.of].contains(&Type::Label) {
            return refuse(right.span.clone(), NO_ARITHMETIC);
        }
        self.comparable(tested, other.of, &right.span)?;
        if let Form::Label(label) = right.unbracketed().form {
            self.doubt_label(label, false, &right.unbracketed().span)?;
        }
        Ok(other)
    }

    /// `span` is that of the `other`.
    fn comparable(&self, tested: Type, other: Type, span: &Span) -> Read<()> {
        if let (Type::Whole | Type::Card | Type::Rank, Type::Label) = (tested, other)
            && let Some(advice) = unsupported::card(&self.quote(span))
        {
            return refuse(span.clone(), format!("a label can't be compared with a number; {advice}"));
        }
        common_type(tested, other, span).map(|_| ())
    }

    fn set(&mut self, test: &syntax::Test, tested: Part, of: Type, span: &Span) -> Read<Test> {
        if let syntax::Test::In(items) = test
            && (matches!(of, Type::Decimal(_)) || items[0].denominator.is_some())
            && of != Type::Real
        {
            // A member that falls between two values of that type is never met.
            let (unit, listed) = (i128::from(of.denominator()), i128::from(type_of(items).denominator()));
            if items.iter().any(|item| item.values.start() < item.values.end()) {
                self.refuse_decimal(of, span)?;
            }
            self.comparable(of, type_of(items), &items[0].span)?;
            let members = items.iter().map(|item| i128::from(*item.values.start()) * unit);
            let members = members.filter(|own| own % listed == 0 && (own / listed).abs() <= MAX_VALUE.into());
            return Ok(Test::In(set_of(members.map(|own| (own / listed) as i64).map(|own| own..=own))));
        }
        if of == Type::Real && matches!(test, syntax::Test::In(_)) {
            return refuse(
                span.clone(),
                "a real is in no list: name it, and compare it with both ends, as in `x >= 1 and x <= 2`",
            );
        }
        if !matches!((test, of), (syntax::Test::Not(_), Type::Decimal(_))) {
            self.refuse_decimal(of, span)?;
        }
        match test {
            syntax::Test::In(items) => {
                let listed = type_of(items);
                self.comparable(of, listed, &items[0].span)?;
                let highest = items.iter().map(|item| *item.values.end()).max().unwrap_or(0);
                self.doubt_cards(
                    [(span, of, 0), (span, listed, highest)],
                    [matches!(tested, Part::Pool(_)), false],
                )?;
                for item in items.iter().filter(|item| item.is_label) {
                    self.doubt_label(*item.values.start(), true, &item.span)?;
                }
                Ok(Test::In(set_of(items.iter().map(|item| item.values.clone()))))
            }
            syntax::Test::InNamed(bet)
                if !self.names.is_pocket(tested) && self.names.find(bet.name()).is_some() =>
            {
                let name = bet.name();
                refuse(
                    span.clone(),
                    format!("after `in`, `{name}` is a set of pockets: write `in [{name}]` for your pool"),
                )
            }
            syntax::Test::InNamed(bet) if self.names.is_pocket(tested) && of != Type::Label => {
                Ok(Test::In(pockets(*bet)))
            }
            syntax::Test::InNamed(bet) => {
                let advice = match (bet, tested) {
                    (Bet::Even | Bet::Odd, Part::Number(_)) => {
                        format!(
                            "test it as in `mod({}, 2) = {}`",
                            self.quote(span),
                            u8::from(*bet == Bet::Odd)
                        )
                    }
                    _ => "list the numbers, as in `in {1, 3, 5}`".to_owned(),
                };
                refuse(
                    span.clone(),
                    format!("`{}` holds pockets, and is only for `spin`: {advice}", bet.name()),
                )
            }
            syntax::Test::Not(inner) => match self.set(inner, tested, of, span)? {
                Test::In(set) => {
                    self.is_plain = false;
                    Ok(Test::In(outside(&set)))
                }
                _ => unreachable!("a set was checked"),
            },
            syntax::Test::Compare(..) | syntax::Test::InPool(_) => unreachable!("it is no set"),
        }
    }
}

impl Comparison {
    fn is_of_equality(self) -> bool {
        matches!(self, Self::Is(Relation::Equal) | Self::Differs)
    }

    pub(super) fn with(self, number: Number) -> Test {
        match self {
            Self::Is(relation) => Test::Compare(relation, Box::new(number)),
            Self::Differs => Test::Differs(Box::new(number)),
        }
    }
}
