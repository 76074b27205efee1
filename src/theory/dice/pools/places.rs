//! Matching problems: a sum of tests, each of the die at one place of a deal.
//!
//! The dice are drawn place by place. Those that no later test tells apart, such as the hats of guests who
//! have had their turn, are one kind from then on.

use std::collections::BTreeMap;

use crate::budget::{Budget, Budgeted};
use crate::language::tree::{Set, holds};
use crate::theory::dice::joint::Joint;
use crate::theory::dice::terms::{Form, Term, Terms};

pub(crate) struct Matching<'a> {
    urn: &'a [(i64, u64)],
    constant: i64,
    /// Of each place that has any, each with its factor.
    tests: BTreeMap<i64, Vec<(i64, &'a Set)>>,
}

impl<'a> Matching<'a> {
    /// None unless `asked` is such a sum, of one deal.
    pub fn of(terms: &'a Terms, asked: &[Term]) -> Option<Self> {
        let (&[_], Some((Form::Sum(factors), addends))) = (asked, terms.parts(asked[0])) else { return None };
        let mut matching = Self { urn: &[], constant: 0, tests: BTreeMap::new() };
        for (&factor, &addend) in factors.iter().zip(addends) {
            let (set, pool, place) = match terms.parts(addend) {
                Some((Form::In(set), &[die])) => match terms.parts(die)? {
                    (Form::At, &[pool, Term::Known(place)]) => (set, pool, place),
                    (Form::Total, &[pool]) if terms.size(pool) == Some(1) => (set, pool, 1),
                    _ => return None,
                },
                _ => {
                    matching.constant += factor * addend.known()?;
                    continue;
                }
            };
            let (Form::Rolled(_), &[Term::Known(_), urn]) = terms.parts(pool)? else { return None };
            matching.urn = terms.urn(urn)?;
            matching.tests.entry(place).or_default().push((factor, set));
        }
        (terms.rolls(asked).iter().count() == 1).then_some(matching)
    }

    /// The places that aren't tested are left out, as any dice of a deal are as random as its first.
    pub fn sums(&self, budget: &mut Budget) -> Budgeted<Joint> {
        budget.spend(
            10 * self.urn.len() as u64 * self.tests.values().map(|tests| tests.len() as u64).sum::<u64>(),
        )?;
        let gain = |tests: &[(i64, &Set)], die| {
            tests.iter().map(|(factor, set)| factor * i64::from(holds(set, die))).sum()
        };
        // How many dice would gain so much at each place.
        let mut kinds = BTreeMap::<Vec<i64>, i64>::new();
        for &(die, count) in self.urn {
            *kinds.entry(self.tests.values().map(|tests| gain(tests, die)).collect()).or_default() +=
                count as i64;
        }
        // A state is the dice that are left of each kind, and the sum so far.
        let mut states = Joint::certain(&Vec::from_iter(kinds.values().copied().chain([self.constant])));
        let (mut left, mut gains) =
            (kinds.values().sum::<i64>(), Vec::from_iter(kinds.keys().map(Vec::as_slice)));
        for _ in 0..self.tests.len() {
            let mut later_gains = Vec::from_iter(gains.iter().map(|gains| &gains[1..]));
            later_gains.sort_unstable();
            later_gains.dedup();
            let later_kinds =
                Vec::from_iter(gains.iter().flat_map(|gains| later_gains.binary_search(&&gains[1..])));
            let (mut next, mut after) = (Joint::new(later_gains.len() + 1), vec![0; later_gains.len() + 1]);
            for (state, chance) in states.rows() {
                after.fill(0);
                later_kinds.iter().zip(state).for_each(|(&kind, count)| after[kind] += count);
                for (kind, &count) in state[..gains.len()].iter().enumerate().filter(|&(_, &count)| count > 0)
                {
                    after[later_gains.len()] = state[gains.len()] + gains[kind][0];
                    after[later_kinds[kind]] -= 1;
                    next.add(&after, chance * (count as f64 / left as f64), budget)?;
                    after[later_kinds[kind]] += 1;
                }
            }
            (states, gains, left) = (next, later_gains, left - 1);
        }
        let mut sums = Joint::new(1);
        states.rows().try_for_each(|(state, chance)| sums.add(&state[1..], chance, budget))?;
        Ok(sums)
    }
}
