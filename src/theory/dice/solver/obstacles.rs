//! What must be settled before pools can be walked a face at a time.

use crate::language::tree::Operator;
use crate::theory::dice::pools::{pools_of, window};
use crate::theory::dice::terms::{End, Form, Node, Rolls, Term, Terms};

pub(super) enum Obstacle {
    /// A number that a pool or a question depends on, such as how many dice are kept.
    Unknown(Term),
    /// The dice of this roll are needed one by one.
    Order(usize),
    /// A pool whose dice are made from those of another.
    Mapped(Term),
}

pub(super) fn find(terms: &mut Terms, questions: &[Term]) -> Option<Obstacle> {
    let (mut in_order, mut mapped, mut urns) = (Vec::new(), None, Vec::new());
    for term in [questions, &pools_of(terms, questions)].concat() {
        let node = terms.node(term)?.clone();
        let mut numbers = &node.operands[..];
        if let (&Form::Rolled(roll), &[_, die]) = (&node.form, numbers) {
            // What a repeated number takes from outside is the same for all its dice.
            let outer = node.rolls.iter().filter(|&outer| outer < roll).collect();
            let is_outer = |_: &Terms, node: &Node| !node.form.is_pool() && node.rolls.are_among(&outer);
            if let Some(&number) = terms.outermost(&[die], is_outer).first() {
                return Some(Obstacle::Unknown(number));
            }
            in_order.extend(outer.iter().next());
            // Two deals from the top of one urn aren't independent sources.
            if terms.urn(die).is_some() {
                in_order.extend(urns.contains(&roll).then_some(roll));
                urns.push(roll);
            }
            numbers = &numbers[..1];
        }
        if let Some(&number) = numbers.iter().find(|&&it| terms.node(it).is_some_and(|it| !it.form.is_pool()))
        {
            return Some(Obstacle::Unknown(number));
        } else if matches!(node.form, Form::First | Form::At) {
            in_order.extend(node.rolls.iter().next());
        } else if let Form::Mapped(_) = node.form {
            mapped.get_or_insert(term);
        }
    }
    mapped.map(Obstacle::Mapped).or(in_order.into_iter().min().map(Obstacle::Order))
}

/// A number that shares a pool with dice that are still to be rolled, and must be known before that pool is walked.
pub(super) fn number_among_dice(terms: &mut Terms, asked: &[Term], rolls: &Rolls) -> Option<Term> {
    let rolls_of = |terms: &Terms, term: Term| terms.node(term).map_or(0, |node| node.rolls.iter().count());
    let mixed = terms.outermost(asked, |terms, node| {
        let is_of_dice = |&it: &Term| {
            terms.node(it).is_some_and(|it| it.form.is_pool() && !it.is_derived) && rolls_of(terms, it) > 0
        };
        node.is_derived && node.operands.iter().any(is_of_dice)
    });
    // What a repeated die asks of its own rolls would be taken for one answer, the same for all such dice.
    let repeats = terms.outermost(&mixed, |terms, node| {
        matches!(node.form, Form::Rolled(_)) && rolls_of(terms, node.operands[1]) > 0
    });
    let copies = terms.outermost(&mixed, |_, node| node.form == Form::Copies);
    let is_walked = terms.rolls(&mixed).meets(rolls);
    let is_obstacle = |(place, number): &(usize, &Term)| {
        // A count of these same dice comes out of their walk.
        let comes_first = |node: &Node| is_walked && (*place == 0 || !node.rolls.are_among(rolls));
        terms.node(**number).is_some_and(|node| !repeats.is_empty() || comes_first(node))
    };
    let mut numbers =
        copies.iter().filter_map(|&pool| terms.parts(pool)).flat_map(|(_, own)| own.iter().enumerate());
    numbers.find(is_obstacle).map(|(_, &number)| number)
}

/// The end to walk from, and a pool that is ranked from the other. Turning one is costly where its size
/// isn't certain.
pub(super) fn direction(terms: &Terms, questions: &[Term]) -> (End, Option<Term>) {
    let windows =
        pools_of(terms, questions).into_iter().filter_map(|pool| Some((pool, window(terms, pool)?)));
    let (top, bottom): (Vec<_>, Vec<_>) = windows.partition(|(_, window)| window.end == End::Top);
    let [top, bottom] =
        [top, bottom].map(|windows| Vec::from_iter(windows.into_iter().map(|(pool, _)| pool)));
    let cost =
        |pools: &[Term]| (pools.iter().filter(|&&pool| terms.size(pool).is_none()).count(), pools.len());
    if cost(&bottom) <= cost(&top) {
        (End::Top, bottom.first().copied())
    } else {
        (End::Bottom, top.first().copied())
    }
}

/// The same dice as a ranked pool has, counted from the other end.
pub(super) fn turned(terms: &mut Terms, pool: Term) -> Term {
    let Some(window) = window(terms, pool) else { return pool };
    let every_die = Form::Count(vec![i64::MIN..=i64::MAX].into());
    let size = match terms.size(window.pool) {
        Some(size) => Term::Known(size),
        None => terms.make(&every_die, &[window.pool, Term::Known(0)]),
    };
    let [beyond_start, beyond_end] = [window.skipped, window.skipped + window.taken].map(|passed| {
        let left = terms.sum(&[(1, size), (-1, Term::Known(passed))]);
        terms.make(&Form::Binary(Operator::Max), &[left, Term::Known(0)])
    });
    let taken = terms.make(&Form::Binary(Operator::Min), &[beyond_start, Term::Known(window.taken)]);
    terms.make(&Form::Ranked(window.end.opposite()), &[window.pool, beyond_end, taken])
}
