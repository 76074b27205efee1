//! From a checked tree to terms. Each group of dice becomes a roll with a number of its own, and a name
//! the very term that it is bound to.

use std::rc::Rc;

use super::terms::Term::Known;
use super::terms::{ALL, End, FAULT, Form, Term, Terms};
use crate::budget::{Budget, Budgeted, Halt, require};
use crate::language::tree::{
    Binding, Dice, MAX_VALUE, NEGLIGIBLE, Number, NumberForm, Operator, Pool, PoolForm, Question, Set, Test,
    Value, bag, each_die,
};
use crate::language::{Keep, MAX_SIDES, Relation};

struct Lowering<'a, 'b> {
    terms: Terms<'a>,
    named: Vec<Term>,
    state: &'b [i64],
    next_roll: usize,
    budget: &'b mut Budget,
}

/// The most values of a die that `each` is worked out for.
const MOST_MAPPED: i64 = 100_000;

/// What an `each` comes to.
enum Each {
    /// One for each die.
    Values(Vec<Term>),
    Pool(Term),
}

pub(super) fn lower<'a>(
    bindings: &'a [Binding],
    numbers: &[&'a Number],
    state: &[i64],
    budget: &mut Budget,
) -> Budgeted<(Terms<'a>, Vec<Term>)> {
    let mut lowering = Lowering { terms: Terms::default(), named: Vec::new(), state, next_roll: 0, budget };
    for binding in bindings {
        let term = lowering.value(&binding.value)?;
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

    fn value(&mut self, value: &'a Value) -> Budgeted<Term> {
        match value {
            Value::Number(number) => self.named_number(number),
            Value::Pool(pool) => self.pool(pool),
        }
    }

    /// Lowers something while the name with this index stands for `term`.
    fn with_local(
        &mut self,
        index: usize,
        term: Term,
        lower: impl FnOnce(&mut Self) -> Budgeted<Term>,
    ) -> Budgeted<Term> {
        let outer = self.named.split_off(index.min(self.named.len()));
        let count = self.named.len();
        self.named.resize(index + 1, term);
        let lowered = lower(self);
        self.named.truncate(count);
        self.named.extend(outer);
        lowered
    }

    /// A pool of so many dice, each with luck of its own.
    fn fresh(&mut self, count: Term, die: fn(usize) -> Form, operands: &[Term]) -> Budgeted<Term> {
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
            NumberForm::Let(local) => {
                let value = self.value(&local.value)?;
                return self.with_local(local.index, value, |lowering| lowering.number(&local.body));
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
        let pool = match (&pool.form, question) {
            (PoolForm::Each { pool, index, body }, _) => match (self.each(pool, *index, body)?, question) {
                (Each::Values(values), Question::Total) => {
                    return Ok((Form::Sum(vec![1; values.len()].into()), values));
                }
                (each, _) => self.pool_of(each)?,
            },
            _ => self.pool(pool)?,
        };
        Ok(match question {
            Question::Total => (Form::Total, vec![pool]),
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
            Question::At(n) => (Form::At, vec![pool, self.number(n)?]),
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
            PoolForm::Dice(dice) => return self.dice(dice, None),
            PoolForm::Varying { dice, sides } => return self.dice(dice, Some(sides)),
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
            PoolForm::Constant(dice) => (Form::Joined, dice.iter().copied().map(Known).collect()),
            PoolForm::State(place) => (Form::Joined, each_die(bag(self.state, *place)).map(Known).collect()),
            PoolForm::Draw { count, pool, .. } => return self.draw(count, pool),
            PoolForm::Each { pool, index, body } => {
                return self.each(pool, *index, body).and_then(|each| self.pool_of(each));
            }
            PoolForm::Passing(pool, test) => {
                let (pool, (set, offset)) = (self.pool(pool)?, self.test(test)?);
                (Form::Kept(set), vec![pool, offset])
            }
            PoolForm::If { condition, then, otherwise } => {
                let condition = self.number(condition)?;
                let mut branch = |pool, [yes, no]: [i64; 2]| {
                    let (pool, count) =
                        (self.pool(pool)?, self.make(Form::If, &[condition, Known(yes), Known(no)])?);
                    self.make(Form::First, &[pool, count])
                };
                (Form::Joined, vec![branch(then, [ALL, 0])?, branch(otherwise, [0, ALL])?])
            }
            PoolForm::Let(local) => {
                let value = self.value(&local.value)?;
                return self.with_local(local.index, value, |lowering| lowering.pool(&local.body));
            }
        };
        self.make(form, &operands)
    }

    /// Only from dice that are known.
    fn draw(&mut self, count: &'a Number, pool: &'a Pool) -> Budgeted<Term> {
        let (most, count) = (*count.bounds.end(), self.number(count)?);
        let dice = match &pool.form {
            PoolForm::Constant(dice) => dice.to_vec(),
            _ => self.pool(pool).and_then(|pool| self.terms.known_dice(pool).ok_or(Halt::PastBudget))?,
        };
        self.budget.spend(4 * dice.len())?;
        let count =
            self.make(Form::Binary(Operator::Min), &[count, Known(most.clamp(0, dice.len() as i64))])?;
        let (roll, urn) = (self.new_roll(), self.terms.urn_of(dice.into_iter().map(|die| (die, 1))));
        self.make(Form::Rolled(roll), &[count, urn])
    }

    /// Only where the dice are known, or the body depends on nothing but its die.
    fn each(&mut self, pool: &'a Pool, index: usize, body: &'a Number) -> Budgeted<Each> {
        let dice = self.pool(pool)?;
        let value_for = |lowering: &mut Self, die| {
            lowering.with_local(index, Known(die), |lowering| lowering.number(body))
        };
        if let Some(dice) = self.terms.known_dice(dice) {
            return dice
                .into_iter()
                .map(|die| value_for(self, die))
                .collect::<Budgeted<_>>()
                .map(Each::Values);
        }
        require(pool.die_bounds.end() - pool.die_bounds.start() <= MOST_MAPPED)?;
        let entry = |die| match value_for(self, die)? {
            Known(value) if value != FAULT => Ok((die..=die, value)),
            _ => Err(Halt::PastBudget),
        };
        let table = (*pool.die_bounds).clone().map(entry).collect::<Budgeted<_>>()?;
        self.make(Form::Mapped(table), &[dice]).map(Each::Pool)
    }

    fn pool_of(&mut self, each: Each) -> Budgeted<Term> {
        let values = match each {
            Each::Values(values) => values,
            Each::Pool(pool) => return Ok(pool),
        };
        let single = |value| {
            let roll = self.new_roll();
            self.make(Form::Rolled(roll), &[Known(1), value])
        };
        let dice = values.into_iter().map(single).collect::<Budgeted<Vec<_>>>()?;
        self.make(Form::Joined, &dice)
    }

    fn dice(&mut self, dice: &'a Dice, sides: Option<&'a Number>) -> Budgeted<Term> {
        let mut count = Known(dice.count.into());
        if let Some(rolled_count) = &dice.rolled_count {
            let operands = [self.number(rolled_count)?, Known(*rolled_count.bounds.end().max(&0))];
            count = self.make(Form::Binary(Operator::Min), &operands)?;
        }
        if dice.explodes_without_limit() && !self.budget.stays_in_places {
            self.budget.least = NEGLIGIBLE;
        }
        let pool = if let Some(sides) = sides {
            let term = self.number(sides)?;
            require(term.known().unwrap_or(*sides.bounds.end()) <= MAX_SIDES.into())?;
            let has_sides = self.make(Form::In(vec![1..=i64::MAX].into()), &[term])?;
            let count = self.make(Form::If, &[has_sides, count, Known(0)])?;
            self.fresh(count, Form::Uniform, &[term])?
        } else {
            let place = self.terms.groups.len();
            self.terms.groups.push(dice);
            let is_chain = dice.explosion.as_ref().is_some_and(|explosion| explosion.joins_pool);
            let die = self.make(if is_chain { Form::Chain(place) } else { Form::Die(place) }, &[])?;
            let roll = self.new_roll();
            self.make(Form::Rolled(roll), &[count, die])?
        };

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
