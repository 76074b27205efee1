//! What makes a pool, or makes one from another.

use std::iter::repeat_n;

use super::cards::is_part_of_card;
use super::decimals::{common_type, too_fine};
use super::{Checker, NO_ARITHMETIC};
use crate::language::limits::{MAX_DICE, MAX_FACE, MAX_PLACES, MAX_SIDES, MAX_URN};
use crate::language::notation::syntax::{Form, Function, Item, Literal, Syntax};
use crate::language::remark::{Cause, Read, Remark, Span, refuse};
use crate::language::tree::{Number, Operator, Part, Pool, PoolForm, Test, Value};
use crate::language::typed::{Type, Typed, common_denominator};
use crate::language::{Fraction, Relation};
use crate::phrases::grouped;

pub(super) fn type_of(items: &[Item]) -> Type {
    items.first().map_or(Type::Any, |item| {
        if item.is_label { Type::Label } else { item.denominator.map_or(Type::Whole, Type::Decimal) }
    })
}

impl Checker<'_> {
    /// A bag's size is checked in play.
    pub(super) fn check_pool_size(&self, pool: &Pool, span: &Span) -> Read<()> {
        let has_bag = || self.names.reads_state(Part::Pool(pool));
        match *pool.sizes.end() {
            size if size <= MAX_PLACES || size <= MAX_URN && has_bag() => Ok(()),
            _ => refuse(span.clone(), format!("the limit is {} dice in a pool", grouped(MAX_PLACES))),
        }
    }

    pub(super) fn pool(&mut self, syntax: &Syntax) -> Read<Typed<Pool>> {
        let typed = self.value(syntax)?;
        if let Value::Pool(pool) = typed.value {
            return Ok(Typed { rounding: typed.rounding, ..Typed::new(pool, typed.of) });
        }
        let (inner, written) =
            (if let Form::Brackets(inner) = &syntax.form { inner } else { syntax }, self.quote(&syntax.span));
        if matches!(&inner.form, Form::Name(name) if self.scope.names.state.iter().any(|(own, _)| own == name))
        {
            let message = format!(
                "a pool of dice is needed here, and `{written}` is one number: a bag starts as `{{...}}` or `cards`"
            );
            return refuse(syntax.span.clone(), message);
        }
        self.refuse_die_of_loop(inner)?;
        let offer = match &inner.form {
            // Arithmetic on a pool is on its total.
            Form::Chain(first, rest)
                if rest.iter().all(|(_, term)| matches!(term.form, Form::Constant(_))) =>
            {
                let name = self.fresh_name("x");
                format!(
                    "each({name} in {}: {name}{})",
                    self.written(first),
                    &self.text[first.span.end..inner.span.end]
                )
            }
            Form::Chain(first, rest)
                if std::ptr::eq(inner, syntax)
                    && rest.iter().all(|(operator, _)| *operator == Operator::Add) =>
            {
                let members = [&**first].into_iter().chain(rest.iter().map(|(_, term)| term));
                format!("[{}]", Vec::from_iter(members.map(|member| self.written(member))).join(", "))
            }
            _ => format!("[{}]", self.written(inner)),
        };
        let remark = Remark::new(
            syntax.span.clone(),
            format!("a pool of dice is needed here, and `{written}` is one number"),
        );
        Err(remark.caused_by(Cause::WrongType).offering(syntax.span.clone(), offer, ""))
    }

    /// One of numbers.
    pub(super) fn ordered_pool(&mut self, syntax: &Syntax) -> Read<Typed<Pool>> {
        let pool = self.pool(syntax)?;
        if pool.of == Type::Label { refuse(syntax.span.clone(), NO_ARITHMETIC) } else { Ok(pool) }
    }

    /// Of `[...]`, or what `without` takes out.
    fn member(&mut self, syntax: &Syntax) -> Read<Typed<Pool>> {
        let typed = self.value(syntax)?;
        self.doubt_member(syntax, &typed.value)?;
        Ok(typed.map(Value::into_dice))
    }

    pub(super) fn joined(&mut self, members: &[Syntax], span: &Span) -> Read<Typed<Value>> {
        let mut pools = members.iter().map(|syntax| self.member(syntax)).collect::<Read<Vec<_>>>()?;
        self.doubt_list(members, &pools, span)?;
        if pools.len() == 1 {
            return Ok(pools.remove(0).map(Value::Pool));
        }
        // Numbers among cards or ranks, as in `[rank(hand), 14]`, are more of them.
        let kind = pools.iter().map(|pool| pool.of).find(|of| matches!(of, Type::Card | Type::Rank));
        let mut joined = Typed::new((), Type::Any);
        for (syntax, member) in members.iter().zip(&pools) {
            let is_rank = is_part_of_card(member.of, *member.value.die_bounds.end());
            let of = kind.filter(|&kind| member.of == Type::Whole && is_rank == (kind == Type::Rank));
            joined.of = common_type(joined.of, of.unwrap_or(member.of), &syntax.span)?;
            joined.rounding = joined.rounding.or(member.rounding.clone());
        }
        let pools =
            pools.into_iter().map(|pool| self.converted_pool(pool, joined.of, span)).collect::<Read<_>>()?;
        Ok(joined.map(|()| Pool::new(PoolForm::Joined(pools)).into()))
    }

    pub(super) fn select(
        &mut self,
        function: Function,
        pool: &Syntax,
        count: Option<&Syntax>,
        span: &Span,
    ) -> Read<Typed<Value>> {
        let typed = if function == Function::First { self.pool(pool) } else { self.ordered_pool(pool) }?;
        let number = count.map_or(Ok(Number::constant(1)), |count| self.number(count))?;
        let form = match function {
            Function::Highest => PoolForm::Highest,
            Function::Lowest => PoolForm::Lowest,
            _ => PoolForm::First,
        };
        self.doubt_selection(function, (pool, &typed.value), (count, &number), span)?;
        Ok(typed.map(|pool| Pool::new(form(Box::new(pool), Box::new(number))).into()))
    }

    pub(super) fn without(&mut self, source: &Syntax, removed: &Syntax) -> Read<Typed<Value>> {
        let (pool, unwanted) = (self.pool(source)?, self.member(removed)?);
        let sides = [(source, &pool), (removed, &unwanted)]
            .map(|(syntax, own)| (&syntax.span, own.of, *own.value.die_bounds.end()));
        self.doubt_cards(sides, [true, !matches!(unwanted.value.form, PoolForm::Single(_))])?;
        let (own, both) = (
            Typed { rounding: pool.rounding.clone(), ..Typed::new((), pool.of) },
            self.aligned_pools(pool, unwanted, &removed.span)?,
        );
        let (of, [pool, unwanted]) =
            (if both.of.has_fractions() { both.of } else { own.of }, both.value.map(Box::new));
        Ok(Typed { of, ..own.map(|()| Pool::new(PoolForm::Without(pool, unwanted)).into()) })
    }

    pub(super) fn repeat(&mut self, times: &Syntax, value: &Syntax, span: &Span) -> Read<Typed<Value>> {
        let count = self.constant(times, "the number of repeats")?.max(0);
        if count > MAX_PLACES as i64 {
            return refuse(times.span.clone(), format!("the limit is {} repeats", grouped(MAX_PLACES)));
        }
        let (before, typed) = (self.places, self.single(value)?);
        self.doubt_repeat([times, value], &typed.value, span)?;
        let typed = typed.map(|value| Pool::new(PoolForm::Repeat(count as usize, Box::new(value))));
        self.places = before;
        if typed.value.places > 0 {
            self.add_places(typed.value.places, span)?;
        }
        Ok(typed.map(Value::Pool))
    }

    pub(super) fn draw(&mut self, count: &Syntax, source: &Syntax, span: &Span) -> Read<Typed<Value>> {
        let mut number = self.boxed(count)?;
        let cap = self.places_for(&mut number, &count.span)? as usize;
        let pool = match &source.form {
            Form::Listed(items) => self.constant_pool(items, MAX_URN)?,
            _ => self.pool(source)?,
        };
        self.doubt_second_hand(source, &pool.value, span)?;
        self.add_places(cap, span)?;
        let face = pool.of.face();
        Ok(pool
            .map(|pool| Pool::new(PoolForm::Draw { count: number, pool: Box::new(pool), cap, face }).into()))
    }

    /// The whole numbers between two ends. There are none where the first is the higher.
    pub(super) fn range(&mut self, [from, to]: &[Syntax; 2], span: &Span) -> Read<Typed<Value>> {
        let (first, mut last) = (self.number(from)?, self.number(to)?);
        let (low, high) = (self.as_constant(&first, span)?, self.as_constant(&last, span)?);
        let lowest = low.unwrap_or(*first.bounds.start());
        let mut highest = high.unwrap_or(*last.bounds.end());
        if highest - lowest >= MAX_DICE.into() && self.names.reads_state(Part::Number(&last)) {
            highest = self.cap_in_game(&last, &to.span, &format!("min({}, 10)", self.quote(&to.span)))?;
            last.bounds = last.bounds.clamped(i64::MIN, highest);
        }
        if highest - lowest >= MAX_DICE.into() {
            let advice = "keep its ends closer with `min` and `max`";
            return refuse(
                span.clone(),
                format!("the limit is {} dice in a pool: {advice}", grouped(MAX_DICE)),
            );
        }
        let mut pool = Pool::new(PoolForm::Constant((lowest..=highest).collect()));
        for (end, relation, constant) in [(first, Relation::AtLeast, low), (last, Relation::AtMost, high)] {
            if constant.is_none() {
                pool = Pool::new(PoolForm::Passing(Box::new(pool), Test::Compare(relation, Box::new(end))));
            }
        }
        Ok(Typed::new(pool.into(), Type::Whole))
    }

    /// How many dice it has, where that is always the same. Its bounds don't know that a hand is part of its pack.
    pub(super) fn fixed_size(&self, pool: &Pool) -> Option<usize> {
        match &self.resolved(pool).form {
            _ if pool.sizes.start() == pool.sizes.end() => Some(*pool.sizes.end()),
            PoolForm::Without(whole, part) if self.is_part_of(part, whole) => {
                Some(self.fixed_size(whole)? - self.fixed_size(part)?)
            }
            PoolForm::Highest(inner, count)
            | PoolForm::Lowest(inner, count)
            | PoolForm::First(inner, count)
            | PoolForm::Draw { pool: inner, count, .. } => {
                Some(self.fixed_size(inner)?.min(count.as_constant()?.try_into().ok()?))
            }
            PoolForm::Each { pool, is_filter: false, .. } => self.fixed_size(pool),
            _ => None,
        }
    }

    fn is_part_of(&self, part: &Pool, whole: &Pool) -> bool {
        match &self.resolved(part).form {
            _ if whole.places > 0 => false,
            _ if part == whole => true,
            PoolForm::Highest(inner, _)
            | PoolForm::Lowest(inner, _)
            | PoolForm::First(inner, _)
            | PoolForm::Draw { pool: inner, .. } => self.is_part_of(inner, whole),
            _ => false,
        }
    }

    pub(super) fn resolved<'p>(&'p self, pool: &'p Pool) -> &'p Pool {
        if let Part::Pool(named) = self.names.resolved(Part::Pool(pool)) { named } else { pool }
    }

    /// With at most so many dice.
    pub(super) fn constant_pool(&mut self, items: &[Item], most: usize) -> Read<Typed<Pool>> {
        if let Some(item) = items.iter().find(|item| matches!(item.after_colon, Some(Literal::Decimal(_)))) {
            return refuse(
                item.span.clone(),
                "a pool holds each die a whole number of times; only a die takes shares, as in `d{0: 0.55, 1: 0.45}`",
            );
        }
        let too_many = format!(
            "the limit is {} dice in a pool, and {} in one that stands directly in `draw`",
            grouped(MAX_PLACES),
            grouped(MAX_URN)
        );
        let dice = self.written_out(items, most, &too_many)?;
        Ok(Typed::new(Pool::new(PoolForm::Constant(dice.into())), type_of(items)))
    }

    /// Each face as often as its weight says, once all weights are made whole.
    pub(super) fn written_out(&mut self, items: &[Item], most: usize, too_many: &str) -> Read<Vec<i64>> {
        let weight = |item: &Item| match item.after_colon.unwrap_or(Literal::Whole(1)) {
            Literal::Whole(whole @ 0..) => Ok(Fraction::whole(whole)),
            Literal::Decimal(share) if share.numerator >= 0 => Ok(share),
            _ => refuse(
                item.span.clone(),
                "a weight is how often a face is listed, so it can't be negative or a label",
            ),
        };
        let weights = items.iter().map(weight).collect::<Read<Vec<_>>>()?;
        let scale = weights.iter().zip(items).try_fold(1, |scale, (weight, item)| {
            common_denominator(scale, weight.denominator).ok_or_else(|| too_fine(&item.span))
        })?;
        let mut faces = Vec::new();
        for (Item { values, span, .. }, weight) in items.iter().zip(weights) {
            let weight = weight.numerator.saturating_mul(scale / weight.denominator);
            let added = (values.end() - values.start() + 1).saturating_mul(weight);
            if *values.start() < -MAX_FACE || *values.end() > MAX_FACE {
                return refuse(
                    span.clone(),
                    format!("the limit for faces is -{0} to {0}", grouped(MAX_FACE)),
                );
            } else if added > (most - faces.len()) as i64 {
                return refuse(span.clone(), too_many);
            } else if added > 0 {
                self.add_listed_faces(added as usize - 1, span)?;
                faces.extend(values.clone().flat_map(|face| repeat_n(face, weight as usize)));
            }
        }
        Ok(faces)
    }

    /// A few characters can stand for a million faces, which all take room.
    pub(super) fn add_listed_faces(&mut self, faces: usize, span: &Span) -> Read<()> {
        const MOST: usize = 2 * MAX_SIDES as usize;
        self.listed_faces += faces;
        if self.listed_faces <= MOST {
            return Ok(());
        }
        refuse(
            span.clone(),
            format!("the limit is {} faces in all ranges, weights and `rr` together", grouped(MOST)),
        )
    }
}
