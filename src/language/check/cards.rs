//! Cards are numbers to the later stages, but mostly their ranks or suits are meant.

use super::{Checker, NO_ARITHMETIC};
use crate::language::notation::syntax::Syntax;
use crate::language::remark::{Read, Remark, Span, refuse};
use crate::language::tree::{Local, Number, NumberForm, Operator, Pool, PoolForm, Question, Test, Value};
use crate::language::typed::{Type, Typed};

const ACE: i64 = 14;
/// The two of clubs.
const LOWEST_CARD: i64 = 21;

/// Whether a value of this type, which is at most `highest`, is no card but may well be a rank or a suit.
pub(super) fn is_part_of_card(of: Type, highest: i64) -> bool {
    of == Type::Rank || of == Type::Whole && (1..LOWEST_CARD).contains(&highest)
}

impl Checker<'_> {
    pub(super) fn pack(&self) -> Typed<Value> {
        let cards = (2..=ACE).flat_map(|rank| (1..=4).map(move |suit| 10 * rank + suit));
        Typed::new(Pool::new(PoolForm::Constant(cards.collect())).into(), Type::Card)
    }

    /// `rank` or `suit`.
    pub(super) fn of_each_card(&mut self, operator: Operator, syntax: &Syntax) -> Read<Typed<Value>> {
        let typed = self.value(syntax)?;
        self.refuse_decimal(typed.of, &syntax.span)?;
        let of_card = |card: Number| card.combined(operator, Number::constant(10));
        let value = match typed.value {
            _ if typed.of == Type::Label => return refuse(syntax.span.clone(), NO_ARITHMETIC),
            Value::Number(card) => of_card(card).into(),
            Value::Pool(pool) => mapped(pool, self.names.bound.len(), of_card).into(),
        };
        Ok(Typed::new(value, if operator == Operator::Divide { Type::Rank } else { Type::Whole }))
    }

    /// Of cards or their ranks, the ace is high or low.
    pub(super) fn straight(&mut self, syntax: &Syntax) -> Read<Number> {
        let (Typed { value: mut pool, of, .. }, index) = (self.ordered_pool(syntax)?, self.names.bound.len());
        self.refuse_decimal(of, &syntax.span)?;
        if !matches!(of, Type::Card | Type::Rank) {
            return Ok(pool.asked(Question::Straight));
        } else if self.scope.context.is_literal {
            return Err(self.as_numbers(
                Remark::new(syntax.span.clone(), "these could be cards or numbers"),
                &syntax.span,
                true,
            ));
        } else if of == Type::Card {
            pool = mapped(pool, index, |card| card.combined(Operator::Divide, Number::constant(10)));
        }
        let ranks = Pool { form: PoolForm::Named(index), places: 0, ..pool.clone() };
        let has = |rank| {
            let count = ranks.clone().asked(Question::Count(Test::In(vec![rank..=rank])));
            Box::new(Number::new(NumberForm::Passes(
                Box::new(count),
                Test::Differs(Box::new(Number::constant(0))),
            )))
        };
        // Counts, unlike a second mapping, leave theory its one walk over the faces.
        let longest = (*pool.sizes.end() as i64).min(ACE - 1);
        let from_the_ace = (1..=longest).rfold(Number::constant(longest), |longer, length| {
            let (condition, otherwise) =
                (has(if length == 1 { ACE } else { length }), Box::new(Number::constant(length - 1)));
            Number::new(NumberForm::If { condition, then: Box::new(longer), otherwise })
        });
        let body = ranks.asked(Question::Straight).combined(Operator::Max, from_the_ace);
        Ok(Number::new(NumberForm::Let(Box::new(Local { index, values: vec![pool.into()], body }))))
    }

    /// The refusal of the cards at `span` for this `reason`. `other` is the highest value that they meet.
    pub(super) fn cards_as_numbers(
        &self,
        span: &Span,
        is_pool: bool,
        reason: &str,
        other: Option<i64>,
    ) -> Remark {
        let cards = &self.text[span.clone()];
        let mut remark =
            Remark::new(span.clone(), reason).offering(span.clone(), format!("rank({cards})"), "for ranks");
        if other.is_none_or(|other| other <= 4) {
            remark = remark.offering(span.clone(), format!("suit({cards})"), "for suits");
        }
        self.as_numbers(remark, span, is_pool)
    }

    /// Arithmetic makes a plain number of a card or a rank.
    pub(in crate::language) fn as_numbers(&self, remark: Remark, span: &Span, is_pool: bool) -> Remark {
        let (cards, name) = (&self.text[span.clone()], self.fresh_name("c"));
        let numbers =
            if is_pool { format!("each({name} in {cards}: +{name})") } else { format!("+({cards})") };
        remark.literally(span.clone(), numbers, "")
    }

    /// Each side is given by its place, its type and its highest value.
    pub(super) fn doubt_cards(&self, sides: [(&Span, Type, i64); 2], are_pools: [bool; 2]) -> Read<()> {
        for (own, other) in [(0, 1), (1, 0)] {
            let ((span, of, _), (_, other, highest)) = (sides[own], sides[other]);
            if of == Type::Card && is_part_of_card(other, highest) {
                let reason = "a card is never a rank or a suit, so name the card itself or take one of those";
                return Err(self.cards_as_numbers(span, are_pools[own], reason, Some(highest)));
            }
        }
        Ok(())
    }
}

/// `body` names each die by `index`.
pub(super) fn mapped(pool: Pool, index: usize, body: impl FnOnce(Number) -> Number) -> Pool {
    let die = Number { bounds: pool.die_bounds.clone(), ..Number::new(NumberForm::Named(index)) };
    Pool::new(PoolForm::Each { pool: Box::new(pool), index, body: Box::new(body(die)), is_filter: false })
}
