//! Simplifies pools that are made from numbers, such as how many dice of another pool show each face. What is
//! asked of them becomes arithmetic where it can. Otherwise it keeps only the known dice that still matter, so
//! that rolls which differ in the others become one term.

use std::cmp::Reverse;
use std::rc::Rc;

use super::pools::joined;
use super::{ALL, End, Form, Simpler, Term, Terms};
use crate::language::tree::{Operator, Set};
use Term::Known;

pub(super) fn simplified(terms: &mut Terms, form: &Form, operands: &[Term]) -> Option<Simpler> {
    match (form, operands) {
        (Form::Copies, [_, Known(0)]) => return Some(Simpler::Term(terms.list([]))),
        (Form::Copies, &[Known(die), Known(count)]) => {
            return Some(Simpler::Term(terms.list((0..count).map(|_| die))));
        }
        (Form::Copies | Form::Joined | Form::Rolled(_), _) => return None,
        _ => {}
    }
    let (&pool, rest) = operands.split_first()?;
    let node = terms.node(pool).filter(|node| node.is_derived && node.form.is_pool())?.clone();
    let with_pool = |terms: &mut Terms, pool| terms.make(form, &[&[pool], rest].concat());
    let needs_order =
        matches!(form, Form::First | Form::At | Form::Without | Form::Kept(_) | Form::Mapped(_));
    Some(Simpler::Term(match (form, &node.form, &node.operands[..]) {
        (_, Form::Ranked(_), &[all, Known(0), Known(ALL..)]) if !needs_order => with_pool(terms, all),
        (_, Form::Copies, &[die, count]) => of_copies(terms, form, (die, count), rest)?,
        (Form::Total | Form::Count(_), Form::Joined, pools) => {
            let addends = Vec::from_iter(pools.iter().map(|&pool| (1, with_pool(terms, pool))));
            terms.sum(&addends)
        }
        (Form::Kept(_), Form::Joined, pools) => {
            let kept = Vec::from_iter(pools.iter().map(|&pool| with_pool(terms, pool)));
            terms.make(&Form::Joined, &kept)
        }
        (Form::Matches | Form::Distinct | Form::Straight, Form::Joined, pools) => match by_face(terms, pools)
        {
            Some(counts) => of_counts(terms, form, &counts),
            None => return Some(Simpler::Node(form.clone(), vec![best_known(terms, pool, End::Top, ALL)])),
        },
        (&Form::Ranked(end), Form::Joined, _) => {
            let &[Known(skipped), Known(taken)] = rest else { return None };
            let best = best_known(terms, pool, end, skipped.saturating_add(taken));
            return (skipped >= 0 && taken > 0)
                .then(|| Simpler::Node(form.clone(), [&[best], rest].concat()));
        }
        _ => return None,
    }))
}

fn of_copies(terms: &mut Terms, form: &Form, (die, count): (Term, Term), rest: &[Term]) -> Option<Term> {
    let passing = |terms: &mut Terms, set: &Rc<Set>| {
        let tested = terms.sum(&[(1, die), (-1, rest[0])]);
        let passes = terms.make(&Form::In(set.clone()), &[tested]);
        if count == Known(1) { passes } else { terms.make(&Form::If, &[passes, count, Known(0)]) }
    };
    let (die, count) = match (form, die, count) {
        (Form::Total, Known(factor), other) | (Form::Total, other, Known(factor)) => {
            return Some(terms.sum(&[(factor, other)]));
        }
        (Form::Total, ..) => return Some(terms.make(&Form::Binary(Operator::Multiply), &[die, count])),
        (Form::Count(set), ..) if **set == [i64::MIN..=i64::MAX] => return Some(count),
        (Form::Count(set), ..) => return Some(passing(terms, set)),
        (Form::Kept(set), ..) => (die, passing(terms, set)),
        (Form::Mapped(table), ..) => (terms.make(&Form::Lookup(table.clone()), &[die, Known(0)]), count),
        (Form::First, ..) => {
            let most = terms.make(&Form::Binary(Operator::Max), &[rest[0], Known(0)]);
            (die, terms.make(&Form::Binary(Operator::Min), &[count, most]))
        }
        _ => return None,
    };
    Some(terms.make(&Form::Copies, &[die, count]))
}

/// Each face with its count, the highest first, where only the counts are unknown.
fn by_face(terms: &Terms, pools: &[Term]) -> Option<Vec<(i64, Term)>> {
    let of_pool = |&pool: &Term| match terms.parts(pool)? {
        (Form::Copies, &[Known(face), count]) => Some((face, count)),
        _ => None,
    };
    let mut counts = pools.iter().map(of_pool).collect::<Option<Vec<_>>>()?;
    counts.sort_unstable_by_key(|&(face, _)| Reverse(face));
    counts.windows(2).all(|pair| pair[0].0 > pair[1].0).then_some(counts)
}

/// It starts from the highest face, as a walk does, so that what is known so far is one number.
fn of_counts(terms: &mut Terms, question: &Form, counts: &[(i64, Term)]) -> Term {
    let (mut answer, mut run, mut last) = (Known(0), Known(0), None);
    for &(face, count) in counts {
        let follows = *question == Form::Straight && last.replace(face) == Some(face + 1);
        let longer = terms.sum(&[(follows.into(), run), (1, Known(1))]);
        run = terms.make(&Form::If, &[count, longer, Known(0)]);
        answer = match question {
            Form::Distinct => terms.sum(&[(1, answer), (1, run)]),
            Form::Matches => terms.make(&Form::Binary(Operator::Max), &[answer, count]),
            _ => terms.make(&Form::Binary(Operator::Max), &[answer, run]),
        };
    }
    answer
}

/// `pool` with at most so many of its known dice, sorted from this end.
fn best_known(terms: &mut Terms, pool: Term, end: End, most: i64) -> Term {
    let (mut known, others): (Vec<_>, Vec<_>) =
        joined(terms, pool).into_iter().partition(|die| die.known().is_some());
    known.sort_unstable();
    if end == End::Top {
        known.reverse();
    }
    known.truncate(most.clamp(0, known.len() as i64) as usize);
    terms.make(&Form::Joined, &[known, others].concat())
}
