//! Works out arithmetic, or simplifies it where an operand is unknown.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::{ALL, Entries, FAULT, Form, Simpler, Term, Terms};
use crate::language::tree::{MAX_VALUE, Operator, Set, holds};

/// The value of an arithmetic form that isn't a choice.
pub(crate) fn evaluate(form: &Form, operand: impl Fn(usize) -> i64) -> i64 {
    let known = |place| Some(operand(place)).filter(|&value| value != FAULT);
    let value = || match form {
        Form::Sum(factors) => (factors.iter().enumerate())
            .try_fold(0i64, |sum, (place, factor)| sum.checked_add(known(place)?.checked_mul(*factor)?)),
        Form::Binary(operator) => operator.apply(known(0)?, known(1)?).ok(),
        Form::Real(operation) => {
            operation.apply([known(0)?, if operation.takes_two() { known(1)? } else { 0 }])
        }
        Form::Checked => known(0).filter(|value| value.abs() <= MAX_VALUE),
        Form::Abs => known(0).map(i64::abs),
        Form::In(set) => known(0).map(|value| holds(set, value).into()),
        _ => unreachable!("{form:?} isn't worked out from values"),
    };
    value().unwrap_or(FAULT)
}

pub(crate) fn entry(table: &Entries, key: i64) -> Option<i64> {
    let row = table.get(table.partition_point(|(keys, _)| *keys.end() < key));
    row.filter(|(keys, _)| keys.contains(&key)).map(|&(_, value)| value)
}

/// What a choice comes to, once its first operand is known.
pub(super) fn chosen_branch(form: &Form, operands: &[Term]) -> Option<Term> {
    Some(match (form, operands.first()?.known()?) {
        (Form::If | Form::Lookup(_), FAULT) => Term::Known(FAULT),
        (Form::If, condition) => operands[if condition == 0 { 2 } else { 1 }],
        (Form::Lookup(table), key) => entry(table, key).map_or(operands[1], Term::Known),
        _ => return None,
    })
}

pub(super) fn simplified(terms: &mut Terms, form: &Form, operands: &[Term]) -> Option<Simpler> {
    match (form, operands) {
        (Form::Sum(factors), _) => Some(flat_sum(terms, factors, operands)),
        (Form::In(set), &[number]) => plain_test(terms, set, number),
        _ => None,
    }
}

/// Opens the sums inside, and gathers like addends. The constant comes first.
fn flat_sum(terms: &Terms, factors: &[i64], operands: &[Term]) -> Simpler {
    let mut gathered = BTreeMap::<Term, i64>::new();
    let mut gather = |factor: i64, addend: Term| {
        let (factor, addend) =
            addend.known().map_or((factor, addend), |value| (factor.saturating_mul(value), Term::Known(1)));
        let sum = gathered.entry(addend).or_default();
        *sum = sum.saturating_add(factor);
    };
    for (&factor, &operand) in factors.iter().zip(operands) {
        match terms.parts(operand) {
            // Multiplying out could take the addends past the limit, where their sum is within it.
            Some((Form::Sum(inner), addends)) if factor.abs() == 1 => {
                inner
                    .iter()
                    .zip(addends)
                    .for_each(|(inner, &addend)| gather(inner.saturating_mul(factor), addend));
            }
            _ => gather(factor, operand),
        }
    }
    let (addends, factors): (Vec<_>, Vec<_>) =
        gathered.into_iter().filter(|&(_, factor)| factor != 0).unzip();
    match (&factors[..], &addends[..]) {
        ([], _) => Simpler::Term(Term::Known(0)),
        (&[constant], [Term::Known(_)]) => Simpler::Term(Term::Known(constant)),
        ([1], &[only]) => Simpler::Term(only),
        _ => Simpler::Node(Form::Sum(factors.into()), addends),
    }
}

/// Moves a constant into the set. An answer that only grows is needed only up to the set's last edge.
fn plain_test(terms: &mut Terms, set: &Rc<Set>, number: Term) -> Option<Simpler> {
    match terms.parts(number)? {
        (Form::Sum(factors), [Term::Known(_), ..]) => {
            let constant = factors[0];
            let rest = terms.sum(&[(1, number), (-1, Term::Known(constant))]);
            Some(Simpler::Term(terms.make(&Form::In(shifted(set, constant.saturating_neg())), &[rest])))
        }
        (question, _) if question.only_grows() => {
            let last = set.last()?;
            let cap = if *last.end() >= ALL { *last.start() } else { last.end() + 1 };
            let capped = terms.make(&Form::Binary(Operator::Min), &[number, Term::Known(cap.clamp(0, ALL))]);
            Some(Simpler::Node(Form::In(set.clone()), vec![capped]))
        }
        _ => None,
    }
}

pub(super) fn shifted(set: &Set, by: i64) -> Rc<Set> {
    Rc::new(
        set.iter().map(|range| range.start().saturating_add(by)..=range.end().saturating_add(by)).collect(),
    )
}
