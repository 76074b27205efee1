//! Pools whose dice are made from those of another, as `rank` and `each` make them.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use super::Solver;
use crate::budget::{Budgeted, Halt};
use crate::language::tree::{Set, holds, set_of};
use crate::theory::dice::joint::Joint;
use crate::theory::dice::terms::{Form, Node, Rewrite, Term, entry};

impl Solver<'_, '_> {
    /// A pool that is seen in several ways, as cards are by rank and by suit, is counted for each mapped value.
    fn by_counts(&mut self, mapped: Term, roll: usize, asked: &[Term]) -> Budgeted<Joint> {
        const MOST_VALUES: usize = 64;
        let node = self.terms.node(mapped).expect("it is a pool").clone();
        let (Form::Mapped(table), &[pool]) = (&node.form, &node.operands[..]) else {
            unreachable!("it is mapped")
        };
        let urn = self.terms.parts(pool).and_then(|(_, operands)| self.terms.urn(*operands.last()?)).cloned();
        let mut keys = BTreeMap::<i64, Vec<_>>::new();
        for (faces, value) in table.iter() {
            if urn.as_ref().is_none_or(|urn| urn.binary_search_by_key(faces.start(), |&(die, _)| die).is_ok())
            {
                keys.entry(*value).or_default().push(faces.clone());
            }
        }
        let is_ordered =
            |node: &Node| matches!(node.form, Form::First | Form::At) && node.rolls.contains(roll);
        if keys.len() > MOST_VALUES || !self.terms.outermost(asked, |_, node| is_ordered(node)).is_empty() {
            // Counting the hands is far quicker than drawing their cards one by one.
            return if urn.is_some() { Err(Halt::PastBudget) } else { self.given_next_die(roll, asked) };
        }
        let copies = Vec::from_iter(keys.into_iter().map(|(value, faces)| {
            let count = self.terms.count(pool, set_of(faces));
            self.terms.make(&Form::Copies, &[Term::Known(value), count])
        }));
        let counted = self.terms.make(&Form::Joined, &copies);
        let asked =
            Rewrite::new(&mut self.terms, asked, &[mapped]).apply(&mut self.terms, [counted]).to_vec();
        Ok(Joint::clone(&*self.joint(&asked)?))
    }

    /// Where a roll is only ever seen through one mapping, its dice may as well have the mapped faces.
    pub(super) fn without_mapping(&mut self, mapped: Term, asked: &[Term]) -> Budgeted<Joint> {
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
        let Some((&Form::Rolled(_), &[count, die])) = self.terms.parts(pool).filter(|_| uses == [mapped])
        else {
            return self.by_counts(mapped, roll, asked);
        };
        let die = match (self.terms.urn(die).cloned(), self.terms.parts(die)) {
            (Some(urn), _) => self
                .terms
                .urn_of(urn.iter().map(|&(die, count)| (entry(table, die).unwrap_or_default(), count))),
            (_, Some((Form::Chain(_), _))) => return self.by_counts(mapped, roll, asked),
            (_, parts) => {
                // A bare die is a number only once it is rolled, and its roll comes after all of the text's.
                let is_bare = matches!(
                    parts,
                    Some((
                        Form::Die(_)
                            | Form::Spin(_)
                            | Form::Coin(_)
                            | Form::Uniform(_)
                            | Form::Sample(..)
                            | Form::Table(_),
                        _
                    ))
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
            new.push(self.terms.count(plain, set));
        }
        let asked = Rewrite::new(&mut self.terms, asked, &old).apply(&mut self.terms, new).to_vec();
        Ok(Joint::clone(&*self.joint(&asked)?))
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
