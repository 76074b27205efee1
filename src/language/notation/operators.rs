//! The grammar from `if`, which binds loosest, to the signs.

use super::counting::Position;
use super::reader::Reader;
use super::syntax::{Form, Syntax, Test};
use super::tokens::Tokens;
use crate::language::remark::{Read, refuse};
use crate::language::tree::Operator;
use crate::wheel::Bet;

impl Reader<'_> {
    pub fn expression(&mut self) -> Read<Syntax> {
        let start = self.start();
        if !self.tokens.keyword("if") {
            return self.chain(Self::conjunction, |tokens| tokens.keyword("or").then_some(Operator::Or));
        }
        let condition = self.nested(Self::expression)?;
        let branches = [self.branch("then", "`then`")?, self.branch("else", "`else`, as in `else 0`")?];
        let [then, otherwise] = branches;
        Ok(self.node(start, Form::If(Box::new([condition, then, otherwise]))))
    }

    fn branch(&mut self, keyword: &str, expected: &str) -> Read<Syntax> {
        if self.tokens.keyword(keyword) { self.nested(Self::expression) } else { self.unexpected(expected) }
    }

    fn chain(
        &mut self,
        operand: fn(&mut Self) -> Read<Syntax>,
        operator: fn(&mut Tokens) -> Option<Operator>,
    ) -> Read<Syntax> {
        let (first, mut rest) = (operand(self)?, Vec::new());
        while let Some(operator) = operator(&mut self.tokens) {
            rest.push((operator, operand(self)?));
        }
        Ok(if rest.is_empty() {
            first
        } else {
            self.node(first.span.start, Form::Chain(Box::new(first), rest))
        })
    }

    fn conjunction(&mut self) -> Read<Syntax> {
        self.chain(Self::negation, |tokens| tokens.keyword("and").then_some(Operator::And))
    }

    fn negation(&mut self) -> Read<Syntax> {
        let start = self.start();
        if self.tokens.keyword("not") {
            let operand = self.nested(Self::negation)?;
            return Ok(self.node(start, Form::Not(Box::new(operand))));
        }
        let left = self.sum()?;
        let Some(test) = self.test()? else { return Ok(left) };
        self.check_comparison(&left, &test)?;
        Ok(self.node(start, Form::Passes(Box::new(left), Box::new(test))))
    }

    pub fn test(&mut self) -> Read<Option<Test>> {
        if let Some(comparison) = self.tokens.comparison() {
            return Ok(Some(Test::Compare(comparison, self.sum()?)));
        }
        let mut ahead = self.tokens;
        let is_negated = ahead.keyword("not");
        if !ahead.keyword("in") {
            return Ok(None);
        }
        self.tokens = ahead;
        self.set().map(|set| Some(if is_negated { Test::Not(Box::new(set)) } else { set }))
    }

    fn set(&mut self) -> Read<Test> {
        if let Some(bet) = Bet::ALL.into_iter().find(|bet| self.tokens.keyword(bet.name())) {
            return Ok(Test::InNamed(bet));
        }
        let pool = self.atom(Position::Tested)?;
        match pool.form {
            Form::Listed(items)
                if !items.is_empty() && items.iter().all(|item| item.after_colon.is_none()) =>
            {
                Ok(Test::In(items))
            }
            Form::Constant(_) => refuse(pool.span, "expected a pool, or a set such as `{1..5, 8}`"),
            _ => Ok(Test::InPool(pool)),
        }
    }

    pub fn sum(&mut self) -> Read<Syntax> {
        let sign =
            |tokens: &mut Tokens| Some(if tokens.sign()? { Operator::Subtract } else { Operator::Add });
        self.sum_start = self.start();
        let sum = self.chain(Self::product, sign)?;
        self.doubt_counts(&sum);
        Ok(sum)
    }

    fn product(&mut self) -> Read<Syntax> {
        self.chain(Self::signed, |tokens| {
            let is_times = tokens.symbol('*') || tokens.symbol('×');
            is_times.then_some(Operator::Multiply).or_else(|| tokens.symbol('/').then_some(Operator::Divide))
        })
    }

    fn signed(&mut self) -> Read<Syntax> {
        let start = self.start();
        let position = if start == self.sum_start { Position::First } else { Position::Later };
        let Some(negative) = self.tokens.sign() else { return self.power(position) };
        // The sign of a number is no level of its own.
        let operand = if { self.tokens }.sign().is_some() {
            self.nested(Self::signed)?
        } else {
            self.power(Position::Later)?
        };
        Ok(self.node(start, Form::Signed { negative, operand: Box::new(operand) }))
    }

    /// It binds to the right, and tighter than a sign before it.
    fn power(&mut self, position: Position) -> Read<Syntax> {
        let base = self.atom(position)?;
        if !self.tokens.symbol('^') {
            return Ok(base);
        }
        let exponent = self.nested(Self::signed)?;
        Ok(self.node(base.span.start, Form::Power(Box::new([base, exponent]))))
    }
}
