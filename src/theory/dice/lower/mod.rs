//! From a checked tree to terms. Each group of dice becomes a roll with a number of its own, and a name
//! the very term that it is bound to.

mod pools;

use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use super::terms::Term::Known;
use super::terms::{FAULT, Form, Term, Terms};
use crate::budget::{Budget, Budgeted, require};
use crate::language::Relation;
use crate::language::tree::{
    Binding, MAX_VALUE, NEGLIGIBLE, Number, NumberForm, Operator, Part, Pool, Question, Set, Test, Value,
};
use crate::real::{RealOperation, Sampler};

struct Lowering<'a, 'b> {
    terms: Terms<'a>,
    named: Vec<Term>,
    state: &'b [i64],
    next_roll: usize,
    budget: &'b mut Budget,
    /// Pools that were put together face by face, and so have lost their order.
    unordered: HashSet<Term>,
    /// Each roll of several like dice, with its place in the tree and how often a die is taken by its position.
    picked: HashMap<Term, (*const Pool, usize)>,
    /// Those whose dice are each a roll of their own.
    split: &'b HashSet<*const Pool>,
}

/// A pool of which so many dice are taken by their positions, as in a `fold`, is better rolled die by die.
const MANY_PICKS: usize = 4;

pub(super) fn lower<'a>(
    bindings: &'a [Binding],
    numbers: &[&'a Number],
    state: &[i64],
    budget: &mut Budget,
) -> Budgeted<(Terms<'a>, Vec<Term>)> {
    let mut split = HashSet::new();
    loop {
        let (terms, named, unordered, picked) = Default::default();
        let mut lowering =
            Lowering { terms, named, state, next_roll: 0, budget, unordered, picked, split: &split };
        lowering.push_values(bindings.iter().map(|binding| &binding.value))?;
        let asked = numbers.iter().map(|number| lowering.number(number)).collect::<Budgeted<_>>()?;
        let Lowering { terms, picked, .. } = lowering;
        let before = split.len();
        split.extend(picked.into_values().filter(|&(_, picks)| picks >= MANY_PICKS).map(|(pool, _)| pool));
        if split.len() == before {
            return Ok((terms, asked));
        }
    }
}

impl<'a> Lowering<'a, '_> {
    fn make(&mut self, form: Form, operands: &[Term]) -> Budgeted<Term> {
        let is_unordered = operands.iter().any(|operand| self.unordered.contains(operand));
        require(!is_unordered || !matches!(form, Form::At | Form::First))?;
        let term = self.terms.make(&form, operands);
        if is_unordered && form.is_pool() && !matches!(form, Form::Ranked(_)) {
            self.unordered.insert(term);
        }
        self.terms.pay(self.budget).map(|()| term)
    }

    /// Binds each to the next name.
    fn push_values(&mut self, values: impl IntoIterator<Item = &'a Value>) -> Budgeted<()> {
        for value in values {
            let term = match value {
                Value::Number(number) => self.named_number(number),
                Value::Pool(pool) => self.pool(pool),
            }?;
            self.named.push(term);
        }
        Ok(())
    }

    /// The names that `lower` binds get the indices from this one on, and are forgotten after it.
    fn with_locals(
        &mut self,
        index: usize,
        lower: impl FnOnce(&mut Self) -> Budgeted<Term>,
    ) -> Budgeted<Term> {
        let outer = self.named.split_off(index.min(self.named.len()));
        let count = self.named.len();
        self.named.resize(index, Known(0));
        let lowered = lower(self);
        self.named.truncate(count);
        self.named.extend(outer);
        lowered
    }

    /// A pool of so many dice, each with luck of its own.
    fn fresh(&mut self, count: Term, die: impl Fn(usize) -> Form, operands: &[Term]) -> Budgeted<Term> {
        let (roll, own) = (self.new_roll(), self.new_roll());
        let die = self.make(die(own), operands)?;
        self.make(Form::Rolled(roll), &[count, die])
    }

    fn new_roll(&mut self) -> usize {
        self.next_roll += 1;
        self.next_roll - 1
    }

    /// One that depends on no other name is a single die, however many dice went into it. With a state
    /// it isn't, as it may be a fault, and a die may not.
    fn named_number(&mut self, number: &'a Number) -> Budgeted<Term> {
        let roll = self.new_roll();
        let term = self.number(number)?;
        if self.terms.rolls(&[term]).iter().all(|inner| inner > roll)
            && self.state.is_empty()
            && !is_unfit_for_a_die(number)
        {
            let pool = self.make(Form::Rolled(roll), &[Known(1), term])?;
            self.make(Form::Total, &[pool])
        } else if let Some((Form::Sum(_), _)) = self.terms.parts(term) {
            self.make(Form::Checked, &[term])
        } else {
            Ok(term)
        }
    }

    fn number(&mut self, number: &'a Number) -> Budgeted<Term> {
        let may_pass_limit = *number.bounds.start() <= -MAX_VALUE || *number.bounds.end() >= MAX_VALUE;
        let (form, operands) = match &number.form {
            NumberForm::Constant(value) => return Ok(Known(*value)),
            NumberForm::Named(place) => return Ok(self.named[*place]),
            NumberForm::State(place) => return Ok(Known(self.state[*place])),
            NumberForm::Spin(wheel) => {
                let (roll, die) = (self.new_roll(), self.make(Form::Spin(*wheel), &[])?);
                (Form::Total, vec![self.make(Form::Rolled(roll), &[Known(1), die])?])
            }
            NumberForm::Negated(inner) => (Form::Sum([-1].into()), vec![self.number(inner)?]),
            NumberForm::Abs(inner) => (Form::Abs, vec![self.number(inner)?]),
            NumberForm::Not(inner) => (Form::In(vec![0..=0].into()), vec![self.number(inner)?]),
            NumberForm::Binary(operator, left, right) => {
                binary(*operator, self.number(left)?, self.number(right)?, may_pass_limit)
            }
            NumberForm::Passes(inner, test) => {
                let (own, (set, offset)) = (self.number(inner)?, self.test(test)?);
                let difference = match inner.bounds.are_real() {
                    true => self.make(Form::Real(RealOperation::Subtract), &[own, offset])?,
                    false => self.terms.sum(&[(1, own), (-1, offset)]),
                };
                (Form::In(set), vec![difference])
            }
            NumberForm::If { condition, then, otherwise } => {
                (Form::If, vec![self.number(condition)?, self.number(then)?, self.number(otherwise)?])
            }
            NumberForm::Lookup { key, table, otherwise } => {
                (Form::Lookup(table[..].into()), vec![self.number(key)?, self.number(otherwise)?])
            }
            NumberForm::Of(pool, _) if pool.die_bounds.are_real() => return Ok(Known(FAULT)),
            NumberForm::Of(pool, question) => self.question(pool, question)?,
            NumberForm::Let(local) => {
                return self.with_locals(local.index, |lowering| {
                    lowering.push_values(&local.values).and_then(|()| lowering.number(&local.body))
                });
            }
            NumberForm::Real(RealOperation::Constant(key), _) => return Ok(Known(*key)),
            NumberForm::Real(operation, operands) => (
                Form::Real(*operation),
                operands.iter().map(|own| self.number(own)).collect::<Budgeted<_>>()?,
            ),
            NumberForm::Sample(sampler, _) if sampler.is_continuous() => return Ok(Known(FAULT)),
            NumberForm::Sample(sampler, arguments) => {
                if *sampler == Sampler::Poisson && !self.budget.stays_in_places {
                    self.budget.least = NEGLIGIBLE;
                }
                let operands = [self.number(&arguments[0])?, self.number(&arguments[1])?];
                (Form::Total, vec![self.fresh(Known(1), |roll| Form::Sample(roll, *sampler), &operands)?])
            }
            NumberForm::Chance(dividend, divisor) => {
                let operands = [self.number(dividend)?, self.number(divisor)?];
                (Form::Total, vec![self.fresh(Known(1), Form::Coin, &operands)?])
            }
        };
        let adds = matches!(form, Form::Sum(_) | Form::Total);
        let term = self.make(form, &operands)?;
        if adds && may_pass_limit { self.make(Form::Checked, &[term]) } else { Ok(term) }
    }

    fn question(&mut self, pool: &'a Pool, question: &'a Question) -> Budgeted<(Form, Vec<Term>)> {
        let pool = self.pool(pool)?;
        Ok(match question {
            Question::Total | Question::RealTotal => (Form::Total, vec![pool]),
            Question::Drawn => {
                let size = self.make(Form::Count(vec![i64::MIN..=i64::MAX].into()), &[pool, Known(0)])?;
                (Form::If, vec![size, self.make(Form::Total, &[pool])?, Known(FAULT)])
            }
            Question::Count(test) => {
                self.test(test).map(|(set, offset)| (Form::Count(set), vec![pool, offset]))?
            }
            Question::Nth(n) => (Form::Nth, vec![pool, self.number(n)?]),
            Question::Matches => (Form::Matches, vec![pool]),
            Question::Distinct => (Form::Distinct, vec![pool]),
            Question::Straight => (Form::Straight, vec![pool]),
            Question::Size => (Form::Count(vec![i64::MIN..=i64::MAX].into()), vec![pool, Known(0)]),
            Question::At(n) => {
                self.picked.entry(pool).and_modify(|(_, picks)| *picks += 1);
                (Form::At, vec![pool, self.number(n)?])
            }
        })
    }

    /// A value passes where, less the term, it is in the set.
    fn test(&mut self, test: &'a Test) -> Budgeted<(Rc<Set>, Term)> {
        let (set, offset) = match test {
            Test::In(set) => (set.clone(), Known(0)),
            Test::Differs(number) => (vec![i64::MIN..=-1, 1..=i64::MAX], self.number(number)?),
            Test::Compare(relation, number) => {
                let differences = match relation {
                    Relation::AtLeast => 0..=i64::MAX,
                    Relation::Above => 1..=i64::MAX,
                    Relation::AtMost => i64::MIN..=0,
                    Relation::Below => i64::MIN..=-1,
                    Relation::Equal => 0..=0,
                };
                (vec![differences], self.number(number)?)
            }
        };
        Ok((set.into(), offset))
    }
}

fn binary(operator: Operator, left: Term, right: Term, may_pass_limit: bool) -> (Form, Vec<Term>) {
    match (operator, left, right) {
        (Operator::Add, ..) => (Form::Sum([1, 1].into()), vec![left, right]),
        (Operator::Subtract, ..) => (Form::Sum([1, -1].into()), vec![left, right]),
        (Operator::Multiply, Known(factor), other) | (Operator::Multiply, other, Known(factor))
            if !may_pass_limit && factor > 0 =>
        {
            (Form::Sum([factor].into()), vec![other])
        }
        (Operator::And, ..) => (Form::If, vec![left, right, Known(0)]),
        (Operator::Or, ..) => (Form::If, vec![left, Known(1), right]),
        _ => (Form::Binary(operator), vec![left, right]),
    }
}

/// A die is a whole number, and is never undefined.
fn is_unfit_for_a_die(number: &Number) -> bool {
    let is_worked_out = |part| matches!(part, Part::Number(own @ Number { form: NumberForm::Real(..), .. }) if own.as_real().is_none());
    number.bounds.are_real() || Part::Number(number).descendants().any(is_worked_out)
}
