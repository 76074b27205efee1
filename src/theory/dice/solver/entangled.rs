//! Terms that share rolls: picks the rolls to condition on first, and finds what is asked of them.

use std::ops::RangeInclusive;

use super::Solver;
use super::obstacles::{self, Obstacle};
use crate::budget::{Budgeted, Halt};
use crate::language::tree::{Set, holds, set_of};
use crate::theory::dice::joint::Joint;
use crate::theory::dice::pools::{self, Accumulator, Matching, Questions};
use crate::theory::dice::terms::{Form, Node, Rewrite, Rolls, Term, Terms, entry};

/// From this many comparisons of ranked dice, their pools are walked side by side.
const MANY_COMPARISONS: usize = 3;

impl Solver<'_, '_> {
    pub(super) fn entangled(&mut self, asked: &[Term]) -> Budgeted<Joint> {
        let (rolls, questions) = self.first_rolls(asked)?;
        match obstacles::find(&mut self.terms, &questions) {
            Some(Obstacle::Unknown(number)) => return self.given(&[number], asked),
            Some(Obstacle::Order(roll)) => {
                return match Matching::of(&self.terms, asked) {
                    Some(matching) => matching.sums(self.budget),
                    None => self.given_next_die(roll, asked),
                };
            }
            Some(Obstacle::Mapped(pool)) => return self.without_mapping(pool, asked),
            None => {}
        }
        let parts = self.terms.outermost(asked, |_, node| node.rolls.are_among(&rolls));
        if parts != asked {
            return self.given(&parts, asked);
        }
        let (end, backwards) = obstacles::direction(&self.terms, &questions);
        if let Some(pool) = backwards {
            let turned = obstacles::turned(&mut self.terms, pool);
            let asked =
                Rewrite::new(&mut self.terms, asked, &[pool]).apply(&mut self.terms, [turned]).to_vec();
            return Ok(Joint::clone(&*self.joint(&asked)?));
        }
        let accumulated = self.terms.outermost(asked, Accumulator::can_hold);
        if accumulated != asked {
            return self.given(&accumulated, asked);
        }
        let questions = Questions::new(&mut self.terms, asked, end);
        let dice = questions.dice().map(|die| self.joint(&[die])).collect::<Budgeted<Vec<_>>>()?;
        pools::answers(&self.terms, &questions, &dice, self.budget)
    }

    /// The earliest roll that is shared, with those that are asked about in one breath with it, and the
    /// questions about them all.
    fn first_rolls(&mut self, asked: &[Term]) -> Budgeted<(Rolls, Vec<Term>)> {
        let sharers = match asked {
            &[only] => self.terms.parts(only).map_or(asked, |(_, operands)| operands),
            _ => asked,
        };
        let mut uses: Vec<usize> = sharers
            .iter()
            .filter_map(|&term| self.terms.node(term))
            .flat_map(|node| node.rolls.iter())
            .collect();
        uses.sort_unstable();
        let shared = uses.windows(2).find(|pair| pair[0] == pair[1]).map(|pair| pair[0]);
        let mut rolls: Rolls = shared.or(uses.first().copied()).into_iter().collect();

        let questions = self.terms.outermost(asked, |_, node| node.form.is_question());
        let is_comparison = |terms: &Terms, node: &Node| Accumulator::comparison(terms, node).is_some();
        let mut links =
            self.terms.outermost(asked, |terms, node| is_comparison(terms, node) || node.form.is_question());
        links.retain(|&link| matches!(self.terms.parts(link), Some((Form::In(_), _))));
        if links.len() < MANY_COMPARISONS {
            links.clear();
        }
        links.extend(&questions);
        loop {
            self.budget.spend(10 * (links.len() + uses.len()))?;
            let about = |terms: &[Term]| -> Vec<Term> {
                let meets = |term: &Term| self.terms.node(*term).is_some_and(|node| node.rolls.meets(&rolls));
                terms.iter().copied().filter(meets).collect()
            };
            let linked = self.terms.rolls(&about(&links));
            if linked == rolls {
                return Ok((linked, about(&questions)));
            }
            rolls = linked;
        }
    }

    /// Where a roll is only ever seen through one mapping, its dice may as well have the mapped faces.
    fn without_mapping(&mut self, mapped: Term, asked: &[Term]) -> Budgeted<Joint> {
        let node = self.terms.node(mapped).expect("it is a pool").clone();
        let (Form::Mapped(table), &[pool]) = (&node.form, &node.operands[..]) else {
            unreachable!("it is mapped")
        };
        let roll = node.rolls.iter().next().expect("known dice are mapped at once");
        let is_mapping = |other: &Node| other.form == node.form && other.operands == node.operands;
        let mapped_set = |other: &Node| match (&other.form, &other.operands[..]) {
            (Form::Count(set), &[own, Term::Known(0)]) if own == pool => image(table, set),
            _ => None,
        };
        let is_use = |other: &Node| {
            other.form == Form::Rolled(roll) || is_mapping(other) || mapped_set(other).is_some()
        };
        let mut uses = self.terms.outermost(asked, |_, other| is_use(other));
        // A count that the mapping leaves as it is can be asked of the mapped dice.
        let counts =
            Vec::from_iter(uses.iter().filter_map(|&term| Some((term, mapped_set(self.terms.node(term)?)?))));
        uses.retain(|term| counts.iter().all(|(count, _)| count != term));
        let Some((&Form::Rolled(_), &[count, die])) = self.terms.parts(pool) else {
            return self.given_next_die(roll, asked);
        };
        let die = match (self.terms.urn(die).cloned(), self.terms.parts(die)) {
            // Counting the hands is far quicker than drawing their cards one by one.
            (Some(_), _) if uses != [mapped] => return Err(Halt::PastBudget),
            (Some(urn), _) => self
                .terms
                .urn_of(urn.iter().map(|&(die, count)| (entry(table, die).unwrap_or_default(), count))),
            (_, Some((Form::Chain(_), _))) => return self.given_next_die(roll, asked),
            _ if uses != [mapped] => return self.given_next_die(roll, asked),
            (_, parts) => {
                // A bare die is a number only once it is rolled, and its roll comes after all of the text's.
                let is_bare = matches!(
                    parts,
                    Some((Form::Die(_) | Form::Spin(_) | Form::Coin(_) | Form::Uniform(_), _))
                );
                let one = self.terms.make(&Form::Rolled(usize::MAX / 2 + roll), &[Term::Known(1), die]);
                let face = if is_bare { self.terms.make(&Form::Total, &[one]) } else { die };
                self.terms.make(&Form::Lookup(table.clone()), &[face, Term::Known(0)])
            }
        };
        let plain = self.terms.make(&Form::Rolled(roll), &[count, die]);
        let (mut old, mut new) = (vec![mapped], vec![plain]);
        for (count, set) in counts {
            old.push(count);
            new.push(self.terms.make(&Form::Count(set.into()), &[plain, Term::Known(0)]));
        }
        let asked = Rewrite::new(&mut self.terms, asked, &old).apply(&mut self.terms, new).to_vec();
        Ok(Joint::clone(&*self.joint(&asked)?))
    }

    /// The last resort: goes through the values of the roll's first die.
    fn given_next_die(&mut self, roll: usize, asked: &[Term]) -> Budgeted<Joint> {
        let pools = self.terms.outermost(asked, |_, node| node.form == Form::Rolled(roll));
        let rolled: Vec<(Term, Term)> =
            pools.iter().filter_map(|&pool| self.terms.parts(pool)).map(|(_, it)| (it[0], it[1])).collect();
        let cases = match self.terms.parts(rolled[0].1) {
            Some((&Form::Chain(group), _)) => pools::chains(self.terms.groups[group], self.budget)?,
            _ => self.joint(&[rolled[0].1])?.rows().map(|(row, chance)| (row.to_vec(), chance)).collect(),
        };

        let mut rewrite = Rewrite::new(&mut self.terms, asked, &pools);
        let (mut table, urn) = (Joint::new(asked.len()), self.terms.urn(rolled[0].1).cloned());
        for (dice, chance) in cases {
            let rest_of_urn = urn.as_ref().map(|urn| {
                self.terms.urn_of(urn.iter().map(|&(die, count)| (die, count - u64::from(die == dice[0]))))
            });
            let join = |&(count, die): &(Term, Term)| {
                let fewer = self.terms.sum(&[(1, count), (-1, Term::Known(1))]);
                let later = self.terms.make(&Form::Rolled(roll), &[fewer, rest_of_urn.unwrap_or(die)]);
                let pools = dice.iter().map(|&die| Term::Known(die)).chain([later]);
                self.terms.make(&Form::Joined, &Vec::from_iter(pools))
            };
            let spelled: Vec<Term> = rolled.iter().map(join).collect();
            let rest = rewrite.apply(&mut self.terms, spelled);
            table.add_scaled(&*self.joint(rest)?, chance, self.budget)?;
        }
        Ok(table)
    }
}

/// What `table` makes of the keys in `set`, if it makes that of no other key.
fn image(table: &[(RangeInclusive<i64>, i64)], set: &Set) -> Option<Set> {
    let is_inside = |keys: &RangeInclusive<i64>| holds(set, *keys.start());
    let image = set_of(table.iter().filter(|(keys, _)| is_inside(keys)).map(|&(_, value)| value..=value));
    table
        .iter()
        .all(|(keys, value)| keys.start() == keys.end() && is_inside(keys) == holds(&image, *value))
        .then_some(image)
}
