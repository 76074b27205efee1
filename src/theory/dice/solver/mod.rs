//! Finds the joint distribution of terms. Independent parts combine as distributions. Where parts
//! share a roll, the solver conditions on what they ask of it, and so makes them independent.

mod entangled;
mod mapped;
mod obstacles;

use std::collections::{BTreeMap, HashMap};
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::joint::Joint;
use super::limits::MAX_WORDS;
use super::pools::{self, Accumulator};
use super::terms::{End, Form, Rewrite, Term, Terms, evaluate};
use super::totals::{self, Chances};
use crate::budget::{Budget, Budgeted, require};
use crate::language::tree::Operator;

/// The operations that asking for a table takes, even one that is remembered.
const CALL_COST: usize = 60;
/// The most tables that may wait for each other, so that the stack can't overflow.
const MAX_DEPTH: usize = 600;

pub(super) struct Solver<'a, 'b> {
    terms: Terms<'a>,
    budget: &'b mut Budget,
    /// Different values of a roll often leave the same terms, which are then solved once.
    solved: FxHashMap<Vec<Term>, Rc<Joint>>,
    solved_words: usize,
    /// A die, a number of them, and their total. A count that explodes asks for one such total after the other.
    last_total: Option<(Term, u64, Chances)>,
    depth: usize,
}

impl<'a, 'b> Solver<'a, 'b> {
    pub fn new(terms: Terms<'a>, budget: &'b mut Budget) -> Self {
        Self { terms, budget, solved: FxHashMap::default(), solved_words: 0, last_total: None, depth: 0 }
    }

    /// A column for each of `asked`.
    pub fn joint(&mut self, asked: &[Term]) -> Budgeted<Rc<Joint>> {
        self.terms.pay(self.budget)?;
        self.budget.spend(CALL_COST)?;
        if let Some(table) = self.solved.get(asked) {
            return Ok(table.clone());
        }
        self.depth += 1;
        require(self.depth <= MAX_DEPTH)?;
        self.budget.spend(10 * CALL_COST)?;
        let table = match asked {
            &[term] => self.single(term)?,
            _ => self.several(asked)?,
        };
        self.depth -= 1;

        let words = table.words() + 2 * asked.len() + 32;
        self.solved_words += words;
        if self.solved_words > MAX_WORDS {
            self.solved.clear();
            self.solved_words = words;
        }
        let table = Rc::new(table);
        self.solved.insert(asked.to_vec(), table.clone());
        Ok(table)
    }

    fn several(&mut self, asked: &[Term]) -> Budgeted<Joint> {
        let groups = self.independent_groups(asked)?;
        if groups.len() == 1 {
            return self.entangled(asked);
        }
        let mut table = Joint::certain(&vec![0; asked.len()]);
        for columns in groups {
            let group = self.joint(&Vec::from_iter(columns.iter().map(|&column| asked[column])))?;
            table = table.combine(&group, asked.len(), self.budget, |so_far, values, row| {
                row.copy_from_slice(so_far);
                columns.iter().zip(values).for_each(|(&column, &value)| row[column] = value);
            })?;
        }
        Ok(table)
    }

    fn single(&mut self, term: Term) -> Budgeted<Joint> {
        let Some(node) = self.terms.node(term).cloned() else {
            return Ok(Joint::certain(term.known().as_slice()));
        };
        let (form, operands) = (&node.form, &node.operands[..]);
        if let (Form::Total, &[pool], true) = (form, operands, self.budget.least > 0.0)
            && let Some((rolled @ Form::Rolled(_), &[Term::Known(count @ 2..), die])) = self.terms.parts(pool)
            && node.rolls.iter().count() == 1
            && self.terms.urn(die).is_none()
        {
            let one = self.terms.make(&rolled.clone(), &[Term::Known(1), die]);
            let one = self.terms.make(&Form::Total, &[one]);
            return self.total_of_like(one, count as u64);
        }
        let groups = self.independent_groups(operands)?;
        match form {
            Form::Coin(_) | Form::Uniform(_) | Form::Sample(..)
                if operands.iter().any(|operand| operand.known().is_none()) =>
            {
                self.given(operands, &[term])
            }
            Form::Die(_)
            | Form::Spin(_)
            | Form::Coin(_)
            | Form::Uniform(_)
            | Form::Sample(..)
            | Form::Urn(_)
            | Form::Table(_) => pools::one_die(
                &self.terms,
                form,
                &Vec::from_iter(operands.iter().filter_map(|operand| operand.known())),
                self.budget,
            ),
            Form::Sum(factors) if groups.len() > 1 || operands.len() == 1 => {
                self.sum(factors, operands, groups)
            }
            _ if form.is_choice() && groups[0] == [0] => self.given(&operands[..1], &[term]),
            _ if groups.len() < operands.len() || !form.is_arithmetic() => self.entangled(&[term]),
            _ if Accumulator::capped(&self.terms, &node).is_some() => self.entangled(&[term]),
            _ => self.of_independent(form, operands),
        }
    }

    fn sum(&mut self, factors: &[i64], addends: &[Term], groups: Vec<Vec<usize>>) -> Budgeted<Joint> {
        let mut dice = Vec::new();
        for group in groups {
            dice.push(if let [only] = group[..] {
                self.multiple(factors[only], addends[only])?
            } else {
                let part =
                    self.terms.sum(&Vec::from_iter(group.iter().map(|&at| (factors[at], addends[at]))));
                (self.joint(&[part])?.by_total(), 1)
            });
        }
        Joint::of_totals(&totals::sum(dice, self.budget)?, self.budget)
    }

    fn total_of_like(&mut self, die: Term, count: u64) -> Budgeted<Joint> {
        let chances = self.joint(&[die])?.by_total();
        let dice = match self.last_total.take().filter(|&(same, fewer, _)| same == die && fewer < count) {
            Some((_, fewer, total)) => vec![(total, 1), (chances, count - fewer)],
            None => vec![(chances, count)],
        };
        let total = totals::sum(dice, self.budget)?;
        Joint::of_totals(&self.last_total.insert((die, count, total)).2, self.budget)
    }

    /// `factor` times `addend`, as so many like dice. Those are quicker to add to a sum than their total is.
    fn multiple(&mut self, factor: i64, addend: Term) -> Budgeted<(Chances, u64)> {
        let (die, count) = self.terms.like_dice(addend).filter(|_| factor.abs() == 1).unwrap_or((addend, 1));
        Ok((totals::scaled(self.joint(&[die])?.by_total(), factor), count))
    }

    /// Of one or two operands.
    fn of_independent(&mut self, form: &Form, operands: &[Term]) -> Budgeted<Joint> {
        let (left, right) = (self.joint(&operands[..1])?, self.joint(&operands[1..])?);
        let end = match form {
            Form::Binary(Operator::Max) => End::Top,
            Form::Binary(Operator::Min) => End::Bottom,
            _ => {
                return left.combine(&right, 1, self.budget, |left, right, row| {
                    row[0] = evaluate(form, |place| [left, right][place][0]);
                });
            }
        };
        totals::extreme(&left.by_total(), &right.by_total(), end, self.budget)
    }

    /// Goes through the values of `parts`, and solves what each leaves of `asked`. Where that still
    /// depends on their rolls, it is solved together with them, and only the rows that agree are kept.
    fn given(&mut self, parts: &[Term], asked: &[Term]) -> Budgeted<Joint> {
        let (cases, rolls) = (self.joint(parts)?, self.terms.rolls(parts));
        let mut rewrite = Rewrite::new(&mut self.terms, asked, parts);
        let (mut table, mut values) = (Joint::new(asked.len()), Vec::new());
        let (mut rests, mut place_of) = (Vec::new(), HashMap::new());
        let mut cases = Vec::from_iter(cases.rows());
        if self.budget.least > 0.0 {
            // For the sake of `last_total`.
            cases.sort_unstable_by_key(|&(case, _)| case);
        }
        for (case, chance) in cases {
            let rest = rewrite.apply(&mut self.terms, case.iter().map(|&value| Term::Known(value)));
            self.terms.pay(self.budget)?;
            values.clear();
            values.extend(rest.iter().map_while(|term| term.known()));
            if values.len() == rest.len() {
                table.add(&values, chance, self.budget)?;
            } else if self.terms.rolls(rest).meets(&rolls) {
                for (row, chance) in self.joint(&[parts, rest].concat())?.rows() {
                    self.budget.spend(parts.len())?;
                    row.strip_prefix(case).map_or(Ok(()), |rest| table.add(rest, chance, self.budget))?;
                }
            } else {
                self.budget.spend(CALL_COST * rest.len())?;
                let place = *place_of.entry(rest.to_vec()).or_insert(rests.len());
                match rests.get_mut(place) {
                    Some((_, sum)) => *sum += chance,
                    None => rests.push((rest.to_vec(), chance)),
                }
            }
        }
        for (rest, chance) in rests {
            table.add_scaled(&*self.joint(&rest)?, chance, self.budget)?;
        }
        Ok(table)
    }

    /// The places of `terms`, in groups that share no roll. The first group has the first place.
    fn independent_groups(&mut self, terms: &[Term]) -> Budgeted<Vec<Vec<usize>>> {
        let (mut leaders, mut first_user) = (Vec::from_iter(0..terms.len()), BTreeMap::new());
        for (place, &term) in terms.iter().enumerate() {
            for roll in self.terms.rolls(&[term]).iter() {
                self.budget.spend(CALL_COST / 3)?;
                let (a, b) = (leaders[place], leaders[*first_user.entry(roll).or_insert(place)]);
                if a != b {
                    self.budget.spend(place)?;
                    leaders[..=place].iter_mut().filter(|it| **it == a.max(b)).for_each(|it| *it = a.min(b));
                }
            }
        }
        let mut groups = BTreeMap::<usize, Vec<usize>>::new();
        leaders
            .into_iter()
            .enumerate()
            .for_each(|(place, leader)| groups.entry(leader).or_default().push(place));
        Ok(groups.into_values().collect())
    }
}
