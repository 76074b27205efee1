//! Simplifies pools and the questions about them. A pool whose dice are all known is a plain list.

use super::numbers::shifted;
use super::{End, Form, Simpler, Term, Terms};
use crate::language::tree::holds;

use Term::Known;

pub(super) fn size(terms: &Terms, form: &Form, operands: &[Term]) -> Option<i64> {
    match (form, operands) {
        (Form::Rolled(_), &[Known(count), die]) if !is_chain(terms, die) => Some(count),
        (Form::Joined, pools) => pools.iter().map(|&pool| terms.size(pool)).sum(),
        (Form::Ranked(_), &[pool, Known(skipped), Known(taken)]) => {
            Some((terms.size(pool)? - skipped).clamp(0, taken))
        }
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
        | (Form::Ranked(_), [_, _, Known(..=0)]) => list(terms, []),
        (Form::Rolled(_), &[Known(count), Known(die)]) => list(terms, (0..count).map(|_| die)),
        (Form::First, &[pool, Known(count)]) => first(terms, pool, count)?,
        (Form::Ranked(end), &[pool, Known(skipped), Known(taken)]) => {
            let mut dice = known_dice(terms, pool)?;
            dice.sort_unstable_by_key(|&die| if *end == End::Top { -die } else { die });
            list(terms, dice.into_iter().skip(skipped as usize).take(taken as usize))
        }
        (Form::Without, &[pool, unwanted]) => {
            let (mut dice, mut unwanted) = (known_dice(terms, pool)?, known_dice(terms, unwanted)?);
            terms.unpaid += dice.len() as u64 * unwanted.len() as u64;
            dice.retain(|die| {
                unwanted
                    .iter()
                    .position(|other| other == die)
                    .map(|place| unwanted.swap_remove(place))
                    .is_none()
            });
            list(terms, dice)
        }
        (Form::Nth, &[pool, Known(n)]) => {
            let die = terms.make(&Form::Ranked(End::Top), &[pool, Known(n - 1), Known(n.min(1))]);
            terms.make(&Form::Total, &[die])
        }
        (Form::Count(set), &[pool, Known(offset)]) if offset != 0 => {
            terms.make(&Form::Count(shifted(set, offset)), &[pool, Known(0)])
        }
        (_, &[pool] | &[pool, Known(_)]) if form.is_question() => {
            Known(answer(form, known_dice(terms, pool)?))
        }
        _ => return None,
    };
    Some(Simpler::Term(term))
}

/// The pools that it is joined from, or else itself.
fn joined(terms: &Terms, pool: Term) -> Vec<Term> {
    if let Some((Form::Joined, pools)) = terms.parts(pool) { pools.to_vec() } else { vec![pool] }
}

fn known_dice(terms: &Terms, pool: Term) -> Option<Vec<i64>> {
    joined(terms, pool).into_iter().map(Term::known).collect()
}

fn list(terms: &mut Terms, dice: impl IntoIterator<Item = i64>) -> Term {
    terms.make(&Form::Joined, &Vec::from_iter(dice.into_iter().map(Known)))
}

/// None where it depends on the order in which the dice fell. `count` is at least 1.
fn first(terms: &mut Terms, pool: Term, count: i64) -> Option<Term> {
    if terms.size(pool).is_some_and(|size| size <= count) {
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
