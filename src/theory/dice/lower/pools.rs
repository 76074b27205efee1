//! The terms of pools.

use super::{Lowering, is_unfit_for_a_die};
use crate::budget::{Budgeted, Halt, require};
use crate::language::tree::{
    Binding, Dice, NEGLIGIBLE, Number, Operator, Part, Pool, PoolForm, bag, each_die, set_of,
};
use crate::language::{DiceList, Keep, MAX_SIDES};
use crate::theory::dice::terms::Term::Known;
use crate::theory::dice::terms::{ALL, End, Entries, FAULT, Form, Term};
use crate::theory::dice::{Cases, chances};

/// The most values of a die that `each` is worked out for, and the most where they depend on other dice.
const MOST_MAPPED: i64 = 100_000;
const MOST_FACES: i64 = 400;

impl<'a> Lowering<'a, '_> {
    pub(super) fn pool(&mut self, pool: &'a Pool) -> Budgeted<Term> {
        let (form, operands) = match &pool.form {
            _ if pool.die_bounds.are_real() => return Ok(Known(FAULT)),
            PoolForm::Each { pool, .. } | PoolForm::Sets(pool) if pool.die_bounds.are_real() => {
                return Ok(Known(FAULT));
            }
            PoolForm::Dice(dice) => return self.dice(pool, dice, None),
            PoolForm::Varying { dice, sides } => return self.dice(pool, dice, Some(sides)),
            PoolForm::Named(place) => return Ok(self.named[*place]),
            PoolForm::Single(die) => return self.single(die),
            PoolForm::Repeat(count, die) if self.split.contains(&(pool as *const _)) => {
                (Form::Joined, (0..*count).map(|_| self.single(die)).collect::<Budgeted<_>>()?)
            }
            PoolForm::Repeat(count, die) => {
                let (roll, die) = (self.new_roll(), self.repeated(die)?);
                let rolled = self.make(Form::Rolled(roll), &[Known(*count as i64), die])?;
                self.picked.insert(rolled, (pool, 0));
                return Ok(rolled);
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
            PoolForm::Each { pool, index, body, is_filter } => {
                return self.each(pool, *index, body, *is_filter);
            }
            PoolForm::Sets(inner) => (Form::Ranked(End::Top), vec![self.sets(inner)?, Known(0), Known(ALL)]),
            PoolForm::Passing(pool, test) => {
                let (pool, (set, offset)) = (self.pool(pool)?, self.test(test)?);
                (Form::Kept(set), vec![pool, offset])
            }
            PoolForm::If { condition, then, otherwise } => {
                let condition = self.number(condition)?;
                let mut branch = |pool, [yes, no]: [i64; 2]| {
                    let (pool, count) =
                        (self.pool(pool)?, self.make(Form::If, &[condition, Known(yes), Known(no)])?);
                    // All of its dice, or none, are the same in any order.
                    let taken = self.terms.make(&Form::First, &[pool, count]);
                    self.unordered.extend(self.unordered.contains(&pool).then_some(taken));
                    Budgeted::Ok(taken)
                };
                (Form::Joined, vec![branch(then, [ALL, 0])?, branch(otherwise, [0, ALL])?])
            }
            PoolForm::Let(local) => {
                return self.with_locals(local.index, |lowering| {
                    lowering.push_values(&local.values).and_then(|()| lowering.pool(&local.body))
                });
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

    /// A number that depends on other rolls is no die of its own.
    fn single(&mut self, die: &'a Number) -> Budgeted<Term> {
        let (is_unfit, roll, die) = (is_unfit_for_a_die(die), self.new_roll(), self.number(die)?);
        match is_unfit || self.terms.rolls(&[die]).iter().any(|other| other < roll) {
            true => self.make(Form::Copies, &[die, Known(1)]),
            false => self.make(Form::Rolled(roll), &[Known(1), die]),
        }
    }

    /// The die of a `repeat`. One that stands alone and has few cases is solved as a whole text would be.
    fn repeated(&mut self, die: &'a Number) -> Budgeted<Term> {
        let (part, most) = (Part::Number(die), self.budget.left() / 4);
        let as_it_is =
            |own: &mut Self| if is_unfit_for_a_die(die) { Ok(Known(FAULT)) } else { own.number(die) };
        let mut bindings = Vec::new();
        for index in part.outer_names() {
            let Some(dice) = self.terms.known_dice(self.named[index]) else { return as_it_is(self) };
            if dice.contains(&FAULT) {
                return Ok(Known(FAULT));
            }
            let constant = |dice: &[i64]| Binding {
                name: String::new(),
                value: Pool::new(PoolForm::Constant(dice.into())).into(),
            };
            bindings.resize_with(bindings.len().max(index + 1), || constant(&[]));
            bindings[index] = constant(&dice);
        }
        let is_alone = self.state.is_empty() && !DiceList::of_parts([part]).is_endless();
        // A plain group always has theory.
        let is_intricate = part.descendants().nth(3).is_some();
        if !is_alone
            || !is_intricate
            || !Cases::new([part].into_iter(), part.needs_order()).can_be_counted(most)
        {
            return as_it_is(self);
        }
        self.terms.tables.push(chances(&bindings, &[die], (most, most), self.budget)?);
        self.make(Form::Table(self.terms.tables.len() - 1), &[])
    }

    /// Where the body depends on other dice, it is worked out for each face, which counts as often as it shows.
    fn each(&mut self, pool: &'a Pool, index: usize, body: &'a Number, is_filter: bool) -> Budgeted<Term> {
        let (dice, faces) = (self.pool(pool)?, &*pool.die_bounds);
        let known = self.terms.known_dice(dice);
        require(known.is_some() || faces.end() - faces.start() <= MOST_MAPPED)?;
        let mut values = Vec::new();
        for face in known.clone().unwrap_or_else(|| faces.clone().collect()) {
            let value = self.with_locals(index, |lowering| {
                lowering.named.push(Known(face));
                lowering.number(body)
            })?;
            let is_plain = value.known().is_some_and(|value| value != FAULT);
            require(is_plain || known.is_some() || faces.end() - faces.start() < MOST_FACES)?;
            values.push((face, value));
        }
        let entry = |&(face, value): &(i64, Term)| {
            Some((face..=face, value.known().filter(|&value| value != FAULT)?))
        };
        if let (None, Some(table)) = (&known, values.iter().map(entry).collect::<Option<Entries>>()) {
            let passing =
                || set_of(table.iter().filter(|&&(_, passes)| passes == 1).map(|(face, _)| face.clone()));
            return match is_filter {
                true => self.make(Form::Kept(passing().into()), &[dice, Known(0)]),
                false => self.make(Form::Mapped(table), &[dice]),
            };
        }
        let mut pools = Vec::new();
        for (face, value) in values {
            let count = if known.is_some() { Known(1) } else { self.terms.count(dice, vec![face..=face]) };
            let (die, count) = if is_filter {
                (Known(face), self.make(Form::If, &[value, count, Known(0)])?)
            } else {
                (value, count)
            };
            pools.push(self.make(Form::Copies, &[die, count])?);
        }
        let joined = self.make(Form::Joined, &pools)?;
        self.unordered.extend((known.is_none() || self.unordered.contains(&dice)).then_some(joined));
        Ok(joined)
    }

    /// The count of each face that shows.
    fn sets(&mut self, pool: &'a Pool) -> Budgeted<Term> {
        let (dice, faces) = (self.pool(pool)?, &*pool.die_bounds);
        require(faces.end() - faces.start() < MOST_FACES)?;
        let of_face = |face| {
            let count = self.terms.count(dice, vec![face..=face]);
            let shows = self.make(Form::If, &[count, Known(1), Known(0)])?;
            self.make(Form::Copies, &[count, shows])
        };
        let counts = faces.clone().map(of_face).collect::<Budgeted<Vec<_>>>()?;
        self.make(Form::Joined, &counts)
    }

    fn dice(&mut self, group: *const Pool, dice: &'a Dice, sides: Option<&'a Number>) -> Budgeted<Term> {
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
            let (rolls, each) = match count {
                Known(count) if !is_chain && self.split.contains(&group) => (count, Known(1)),
                _ => (1, count),
            };
            let roll = |_| {
                let roll = self.new_roll();
                self.make(Form::Rolled(roll), &[each, die])
            };
            let rolls = (0..rolls).map(roll).collect::<Budgeted<Vec<_>>>()?;
            let rolled = self.make(Form::Joined, &rolls)?;
            self.picked.insert(rolled, (group, 0));
            rolled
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
