//! From a checked tree to terms. Each group of dice becomes a roll with a number of its own, and a name
//! the very term that it is bound to.

use std::rc::Rc;

use super::budget::{Budget, Budgeted};
use super::terms::Term::Known;
use super::terms::{ALL, End, Form, Term, Terms};
use crate::language::tree::{
    Binding, Dice, MAX_VALUE, Number, NumberForm, Operator, Pool, PoolForm, Question, Set, Test, Value,
};
use crate::language::{Keep, Relation};

struct Lowering<'a, 'b> {
    terms: Terms<'a>,
    named: Vec<Term>,
    state: &'b [i64],
    next_roll: usize,
    budget: &'b mut Budget,
}

pub(super) fn lower<'a>(
    bindings: &'a [Binding],
    numbers: &[&'a Number],
    state: &[i64],
    budget: &mut Budget,
) -> Budgeted<(Terms<'a>, Vec<Term>)> {
    let mut lowering = Lowering { terms: Terms::default(), named: Vec::new(), state, next_roll: 0, budget };
    for binding in bindings {
        let term = match &binding.value {
            Value::Number(number) => lowering.named_number(number)?,
            Value::Pool(pool) => lowering.pool(pool)?,
        };
        lowering.named.push(term);
    }
    let asked = numbers.iter().map(|number| lowering.number(number)).collect::<Budgeted<_>>()?;
    Ok((lowering.terms, asked))
}

impl<'a> Lowering<'a, '_> {
    fn make(&mut self, form: Form, operands: &[Term]) -> Budgeted<Term> {
        let term = self.terms.make(&form, operands);
        self.terms.pay(self.budget).map(|()| term)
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
        if self.terms.rolls(&[term]).iter().all(|inner| inner > roll) && self.state.is_empty() {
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
                let (inner, (set, offset)) = (self.number(inner)?, self.test(test)?);
                (Form::In(set), vec![self.terms.sum(&[(1, inner), (-1, offset)])])
            }
            NumberForm::If { condition, then, otherwise } => {
                (Form::If, vec![self.number(condition)?, self.number(then)?, self.number(otherwise)?])
            }
            NumberForm::Lookup { key, table, otherwise } => {
                (Form::Lookup(table[..].into()), vec![self.number(key)?, self.number(otherwise)?])
            }
            NumberForm::Of(pool, question) => self.question(pool, question)?,
            #[allow(unreachable_patterns)]
            _ => return Err(super::PastBudget),
        };
        let adds = matches!(form, Form::Sum(_) | Form::Total);
        let term = self.make(form, &operands)?;
        if adds && may_pass_limit { self.make(Form::Checked, &[term]) } else { Ok(term) }
    }

    fn question(&mut self, pool: &'a Pool, question: &'a Question) -> Budgeted<(Form, Vec<Term>)> {
        let pool = self.pool(pool)?;
        Ok(match question {
            Question::Total => (Form::Total, vec![pool]),
            Question::Count(test) => {
                self.test(test).map(|(set, offset)| (Form::Count(set), vec![pool, offset]))?
            }
            Question::Nth(n) => (Form::Nth, vec![pool, self.number(n)?]),
            Question::Matches => (Form::Matches, vec![pool]),
            Question::Distinct => (Form::Distinct, vec![pool]),
            Question::Straight => (Form::Straight, vec![pool]),
            #[allow(unreachable_patterns)]
            _ => return Err(super::PastBudget),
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

    fn pool(&mut self, pool: &'a Pool) -> Budgeted<Term> {
        let (form, operands) = match &pool.form {
            PoolForm::Dice(dice) => return self.dice(dice),
            PoolForm::Named(place) => return Ok(self.named[*place]),
            PoolForm::Single(die) => (Form::Rolled(self.new_roll()), vec![Known(1), self.number(die)?]),
            PoolForm::Repeat(count, die) => {
                (Form::Rolled(self.new_roll()), vec![Known(*count as i64), self.number(die)?])
            }
            PoolForm::Joined(pools) => {
                (Form::Joined, pools.iter().map(|pool| self.pool(pool)).collect::<Budgeted<_>>()?)
            }
            PoolForm::Highest(pool, n) => {
                (Form::Ranked(End::Top), vec![self.pool(pool)?, Known(0), self.number(n)?])
            }
            PoolForm::Lowest(pool, n) => {
                (Form::Ranked(End::Bottom), vec![self.pool(pool)?, Known(0), self.number(n)?])
            }
            PoolForm::First(pool, n) => (Form::First, vec![self.pool(pool)?, self.number(n)?]),
            PoolForm::Without(pool, unwanted) => {
                (Form::Without, vec![self.pool(pool)?, self.pool(unwanted)?])
            }
            #[allow(unreachable_patterns)]
            _ => return Err(super::PastBudget),
        };
        self.make(form, &operands)
    }

    fn dice(&mut self, dice: &'a Dice) -> Budgeted<Term> {
        let mut count = Known(dice.count.into());
        if let Some(rolled_count) = &dice.rolled_count {
            let rolled_count = self.number(rolled_count)?;
            count = self.make(Form::Binary(Operator::Min), &[rolled_count, count])?;
        }
        let place = self.terms.groups.len();
        self.terms.groups.push(dice);
        let is_chain = dice.explosion.as_ref().is_some_and(|explosion| explosion.joins_pool);
        let die = self.make(if is_chain { Form::Chain(place) } else { Form::Die(place) }, &[])?;
        let roll = self.new_roll();
        let pool = self.make(Form::Rolled(roll), &[count, die])?;

        let (end, number) = match dice.keep {
            Keep::All => return Ok(pool),
            Keep::Highest(number) => (End::Top, Known(number.into())),
            Keep::Lowest(number) => (End::Bottom, Known(number.into())),
        };
        if dice.drops {
            let kept = self.make(Form::Ranked(end.opposite()), &[pool, number, Known(ALL)])?;
            self.make(Form::Ranked(end), &[kept, Known(0), Known(ALL)])
        } else {
            self.make(Form::Ranked(end), &[pool, Known(0), number])
        }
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
