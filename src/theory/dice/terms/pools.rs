//! Simplifies pools and the questions about them. A pool whose dice are all known is a plain list.

use std::collections::BTreeSet;

use super::numbers::{entry, shifted};
use super::{ALL, End, Form, Simpler, Term, Terms};
use crate::language::tree::{holds, set_of};

use Term::Known;

pub(super) fn size(terms: &Terms, form: &Form, operands: &[Term]) -> Option<i64> {
    match (form, operands) {
        (Form::Rolled(_), &[Known(count), die]) if !is_chain(terms, die) => Some(count),
        (Form::Joined, pools) => pools.iter().map(|&pool| terms.size(pool)).sum(),
        (Form::Ranked(_), &[pool, Known(skipped), Known(taken)]) => {
            Some((terms.size(pool)? - skipped).clamp(0, taken))
        }
        (Form::Mapped(_), &[pool]) => terms.size(pool),
        (Form::Copies, &[_, count]) => count.known(),
        _ => None,
    }
}

fn is_chain(terms: &Terms, die: Term) -> bool {
    matches!(terms.parts(die), Some((Form::Chain(_), _)))
}

pub(super) fn simplified(terms: &mut Terms, form: &Form, operands: &[Term]) -> Option<Simpler> {
    let term = match (form, operands) {
        (Form::Joined, _) => {
            let pools: Vec<Term> = operands.iter().flat_map(|&pool| joined(terms, pool)).collect();
            return Some(if let [only] = pools[..] {
                Simpler::Term(only)
            } else {
                Simpler::Node(Form::Joined, pools)
            });
        }
        (Form::Rolled(_), [Known(..=0), _])
        | (Form::First, [_, Known(..=0)])
        | (Form::Ranked(_), [_, _, Known(..=0)]) => terms.list([]),
        (Form::Rolled(_), &[Known(count), Known(die)]) => terms.list((0..count).map(|_| die)),
        (Form::First, &[pool, _]) if terms.size(pool) == Some(0) => pool,
        (Form::First, &[pool, Known(count)]) => first(terms, pool, count)?,
        (Form::Ranked(end), &[pool, Known(skipped), Known(taken)]) => {
            let mut dice = terms.known_dice(pool)?;
            dice.sort_unstable_by_key(|&die| if *end == End::Top { -die } else { die });
            terms.list(dice.into_iter().skip(skipped as usize).take(taken as usize))
        }
        (Form::Without, &[pool, unwanted]) => {
            let (mut dice, mut unwanted) = (terms.known_dice(pool)?, terms.known_dice(unwanted)?);
            terms.unpaid += dice.len() as u64 * unwanted.len() as u64;
            dice.retain(|die| {
                unwanted
                    .iter()
                    .position(|other| other == die)
                    .map(|place| unwanted.swap_remove(place))
                    .is_none()
            });
            terms.list(dice)
        }
        (Form::At, &[pool, Known(n)]) => at(terms, pool, n)?,
        (Form::Kept(set), &[pool, Known(offset)]) if offset != 0 => {
            terms.make(&Form::Kept(shifted(set, offset)), &[pool, Known(0)])
        }
        (Form::Kept(set), &[pool, Known(_)]) => {
            terms.list(terms.known_dice(pool)?.into_iter().filter(|&die| holds(set, die)))
        }
        (Form::Mapped(table), &[Known(die)]) => Known(entry(table, die).unwrap_or_default()),
        (Form::Mapped(_), &[pool]) if matches!(terms.parts(pool), Some((Form::Joined, _))) => {
            let parts = Vec::from_iter(joined(terms, pool).into_iter().map(|part| terms.make(form, &[part])));
            terms.make(&Form::Joined, &parts)
        }
        (Form::Count(_), &[pool, Known(0)]) | (Form::Total, &[pool])
            if matches!(terms.parts(pool), Some((Form::Mapped(_), _))) =>
        {
            counts_before_mapping(terms, form, pool)?
        }
        (Form::Nth, &[pool, Known(n)]) => {
            let die = terms.make(&Form::Ranked(End::Top), &[pool, Known(n - 1), Known(n.min(1))]);
            terms.make(&Form::Total, &[die])
        }
        (Form::Count(set), &[pool, Known(offset)]) if offset != 0 => {
            terms.make(&Form::Count(shifted(set, offset)), &[pool, Known(0)])
        }
        (_, &[pool] | &[pool, Known(_)]) if form.is_question() => {
            Known(answer(form, terms.known_dice(pool)?))
        }
        _ => return None,
    };
    Some(Simpler::Term(term))
}

/// The pools that it is joined from, or else itself.
pub(super) fn joined(terms: &Terms, pool: Term) -> Vec<Term> {
    if let Some((Form::Joined, pools)) = terms.parts(pool) { pools.to_vec() } else { vec![pool] }
}

/// None where it depends on the order in which the dice fell. `count` is at least 1.
fn first(terms: &mut Terms, pool: Term, count: i64) -> Option<Term> {
    if terms.size(pool).unwrap_or(ALL) <= count {
        return Some(pool);
    }
    let node = terms.node(pool)?.clone();
    match (&node.form, &node.operands[..]) {
        (Form::Rolled(_), &[Known(_), die]) if !is_chain(terms, die) => {
            Some(terms.make(&node.form, &[Known(count), die]))
        }
        (Form::Ranked(_), &[pool, skipped, Known(taken)]) => {
            Some(terms.make(&node.form, &[pool, skipped, Known(taken.min(count))]))
        }
        (Form::Joined, pools) => {
            let (mut taken, mut left) = (Vec::new(), count);
            for &pool in pools {
                let Some(size) = terms.size(pool).filter(|_| left > 0) else { break };
                taken.push(terms.make(&Form::First, &[pool, Known(left)]));
                left -= size;
            }
            if taken.is_empty() {
                return None;
            }
            let rest = terms.make(&Form::Joined, &pools[taken.len()..]);
            taken.push(terms.make(&Form::First, &[rest, Known(left)]));
            Some(terms.make(&Form::Joined, &taken))
        }
        _ => None,
    }
}

/// None where it depends on the order in which the dice fell.
fn at(terms: &mut Terms, pool: Term, n: i64) -> Option<Term> {
    if n < 1 || terms.size(pool).is_some_and(|size| size < n) {
        return Some(Known(0));
    } else if terms.size(pool) == Some(1) {
        return Some(terms.make(&Form::Total, &[pool]));
    }
    let node = terms.node(pool)?.clone();
    match (&node.form, &node.operands[..]) {
        (Form::Ranked(_), &[pool, Known(skipped), Known(taken)]) => {
            let die = terms.make(&node.form, &[pool, Known(skipped + n - 1), Known((taken - n + 1).min(1))]);
            Some(terms.make(&Form::Total, &[die]))
        }
        (Form::Joined, pools) => {
            let mut n = n;
            for (place, &part) in pools.iter().enumerate() {
                match terms.size(part) {
                    Some(size) if size < n => n -= size,
                    Some(_) => return Some(terms.make(&Form::At, &[part, Known(n)])),
                    None if place == 0 => return None,
                    None => {
                        let rest = terms.make(&Form::Joined, &pools[place..]);
                        return Some(terms.make(&Form::At, &[rest, Known(n)]));
                    }
                }
            }
            None
        }
        _ => None,
    }
}

/// A count or a total of mapped dice, as counts of the dice that they came from.
fn counts_before_mapping(terms: &mut Terms, question: &Form, mapped: Term) -> Option<Term> {
    const MOST_COUNTS: usize = 8;
    let (Form::Mapped(table), &[pool]) = terms.parts(mapped)? else { return None };
    let table = table.clone();
    let mut count = |is_wanted: &dyn Fn(i64) -> bool| {
        let set = set_of(table.iter().filter(|&&(_, value)| is_wanted(value)).map(|(keys, _)| keys.clone()));
        terms.count(pool, set)
    };
    if let Form::Count(set) = question {
        return Some(count(&|value| holds(set, value)));
    }
    let values = BTreeSet::from_iter(table.iter().map(|&(_, value)| value).filter(|&value| value != 0));
    let values = Some(values).filter(|values| values.len() <= MOST_COUNTS)?;
    let addends = Vec::from_iter(values.into_iter().map(|value| (value, count(&|other| other == value))));
    Some(terms.sum(&addends))
}

fn answer(question: &Form, mut dice: Vec<i64>) -> i64 {
    dice.sort_unstable();
    let longest = |dice: &[i64], step: i64| dice.chunk_by(|a, b| a + step == *b).map(<[i64]>::len).max();
    let count = match question {
        Form::Count(set) => dice.iter().filter(|&&die| holds(set, die)).count(),
        Form::Matches => longest(&dice, 0).unwrap_or(0),
        Form::Distinct | Form::Straight => {
            dice.dedup();
            if *question == Form::Distinct { dice.len() } else { longest(&dice, 1).unwrap_or(0) }
        }
        _ => return dice.iter().sum(),
    };
    count as i64
}
