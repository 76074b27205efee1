//! Answers questions about pools together, carrying no more of the dice than those questions need.

mod accumulator;
mod chain;
mod class;
mod faces;
mod flow;
mod places;
mod questions;
mod rest;
mod states;
mod walk;

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::rc::Rc;

pub(super) use accumulator::Accumulator;
use chain::Chain;
pub(super) use chain::chains;
use class::Class;
use faces::Run;
pub(super) use faces::{counted, one_die};
use flow::Origin;
pub(super) use flow::{pools_of, window};
pub(super) use places::Matching;
pub(super) use questions::Questions;

pub(super) use rest::Rest;

use super::joint::Joint;
use super::terms::{End, FAULT, Term, Terms};
use super::totals::{self, Chances};
use crate::budget::{Budget, Budgeted, require};
use crate::theory::Chance;

/// The distribution of one die of a source.
enum Die {
    Single(Chances),
    Chain(Chain),
    /// Not chances, but how many the urn holds of each.
    Urn(Chances),
}

/// `solved` has the distribution of each of [`Questions::dice`]. With `rest`, it gives the first of those terms,
/// which follow from the answers to the second.
pub(super) fn answers(
    terms: &mut Terms,
    questions: &Questions,
    rest: Option<[&[Term]; 2]>,
    solved: &[Rc<Joint>],
    budget: &mut Budget,
) -> Budgeted<Joint> {
    require(solved.iter().all(|die| die.rows().all(|(row, _)| row[0] != FAULT)))?;
    let (mut solved, edges) = (solved.iter(), questions.edges());
    let mut die_of = |origin: Origin| {
        let runs = match origin {
            Origin::Chain(group) => return Chain::of(terms.groups[group], budget).map(Die::Chain),
            Origin::Die(group) => faces::totals(terms.groups[group], budget)?,
            Origin::Urn(urn) => {
                let dice = terms.urn(urn).into_iter().flat_map(|dice| dice.iter());
                dice.map(|&(die, count)| Run::single((die, Chance::new(count as f64)))).collect()
            }
            Origin::Number(_) => {
                let rows = solved.next().expect("each die is solved").rows();
                rows.map(|(row, chance)| Run::single((row[0], chance))).collect()
            }
        };
        budget.spend(4 * runs.len())?;
        let die = if let Origin::Urn(_) = origin { Die::Urn } else { Die::Single };
        Ok(die(match &edges {
            Some(edges) => faces::merged(&runs, edges),
            None => faces::listed(&runs, budget)?,
        }))
    };
    let dice =
        questions.sources().iter().map(|source| die_of(source.origin)).collect::<Budgeted<Vec<_>>>()?;

    if let Some([asked, answers]) = rest {
        let rest = Rest::new(terms, asked, answers).expect("that was tried");
        return face_by_face(questions, Some(rest), &dice, budget);
    } else if questions.add_up() {
        return die_by_die(questions, &dice, budget);
    }
    if let (Some((end, kept)), [Die::Single(die)]) = (questions.total_of_best(), &dice[..]) {
        let count = questions.sources()[0].count as u32;
        if let Some(best) = totals::best(die, (count, kept as u32), end, budget)? {
            return Joint::of_totals(&best, budget);
        }
    }
    face_by_face(questions, None, &dice, budget)
}

/// Where each die adds its own share to every answer.
fn die_by_die(questions: &Questions, dice: &[Die], budget: &mut Budget) -> Budgeted<Joint> {
    let caps = questions.caps();
    let (mut total, mut answers) = (Vec::new(), Joint::certain(&vec![0; caps.len()]));
    let is_one_total = caps == [i64::MAX];
    for (source, die) in dice.iter().enumerate() {
        let mut share_of = questions.shares(source);
        let count = questions.sources()[source].count;
        let shares = match die {
            Die::Chain(chain) => chain.sums(&caps, |_, face, share| share_of(face, share), budget)?,
            Die::Urn(_) => unreachable!("drawn dice depend on each other"),
            Die::Single(faces) if is_one_total => {
                budget.spend(questions.cost() as u64 * faces.values().len() as u64)?;
                let mut share = [0];
                let shares = faces.occurring().map(|(face, chance)| {
                    share_of(face, &mut share);
                    (share[0], chance)
                });
                total.push((shares.collect(), count as u64));
                continue;
            }
            Die::Single(faces) => {
                let (mut shares, mut share) = (Joint::new(caps.len()), vec![0; caps.len()]);
                for (face, chance) in faces.occurring() {
                    budget.spend(questions.cost())?;
                    share_of(face, &mut share);
                    shares.add(&share, chance, budget)?;
                }
                shares
            }
        };
        if is_one_total {
            total.push((shares.by_total(), count as u64));
        } else {
            answers = (0..count).try_fold(answers, |answers, _| answers.plus(&shares, &caps, budget))?;
        }
    }
    if is_one_total { Joint::of_totals(&totals::sum(total, budget)?, budget) } else { Ok(answers) }
}

/// A chain's rolls fall into classes whose dice are alike, and how many each class has is itself random.
fn face_by_face<'a>(
    questions: &'a Questions,
    rest: Option<Rest<'a, '_>>,
    dice: &[Die],
    budget: &mut Budget,
) -> Budgeted<Joint> {
    let (mut classes, mut sizes) = (Vec::new(), Joint::certain(&[]));
    for (source, arrivals) in merged_sources(questions, dice, budget)? {
        let die = &dice[source];
        let count = questions.sources()[source].count;
        let (faces, more_sizes): (Vec<Vec<(i64, Chance)>>, _) = match die {
            Die::Single(faces) | Die::Urn(faces) => {
                (vec![faces.occurring().collect()], Joint::certain(&[count as i64]))
            }
            Die::Chain(chain) => chain.classes(count, budget)?,
        };
        for (own, faces) in faces.into_iter().enumerate() {
            let most_dice = more_sizes.rows().map(|(sizes, _)| sizes[own] as usize).max().unwrap_or(0);
            let is_urn = matches!(die, Die::Urn(_));
            let most_dice = most_dice + arrivals.iter().map(|&(_, more)| more).sum::<usize>();
            classes.push(Class::new(source, classes.len(), (faces, is_urn), most_dice, questions.end));
            classes.last_mut().expect("it was just added").arrivals.clone_from(&arrivals);
        }
        sizes = sizes.combine(&more_sizes, classes.len(), budget, |earlier, more, row| {
            row[..earlier.len()].copy_from_slice(earlier);
            row[earlier.len()..].copy_from_slice(more);
        })?;
    }
    walk::walk(questions, rest, classes, &sizes, budget)
}

/// Smaller dice at their highest faces, as [`Class::arrivals`] has them.
type Arrivals = Vec<(i64, usize)>;

/// Once a walk is down to 8, the d12s that are left are like d8s. Gives the sources that others join in that way.
fn merged_sources(
    questions: &Questions,
    dice: &[Die],
    budget: &mut Budget,
) -> Budgeted<BTreeMap<usize, Arrivals>> {
    let span = |source: usize| match &dice[source] {
        Die::Single(faces)
            if questions.end == End::Top && faces.values().iter().all(|&own| own == faces.values()[0]) =>
        {
            faces.span().filter(|span| span.end().abs_diff(*span.start()) + 1 == faces.values().len() as u64)
        }
        _ => None,
    };
    let mut sources = Vec::from_iter((0..dice.len()).map(|source| (source, span(source))));
    sources.sort_by_key(|(_, span)| Reverse(span.as_ref().map(|span| *span.end())));
    let (mut merged, mut leaders) = (BTreeMap::<usize, Arrivals>::new(), BTreeMap::new());
    for (source, span) in sources {
        budget.spend(questions.cost())?;
        let leader = span
            .as_ref()
            .map_or(source, |span| *leaders.entry((*span.start(), questions.uses(source))).or_insert(source));
        let arrival =
            span.filter(|_| leader != source).map(|span| (*span.end(), questions.sources()[source].count));
        merged.entry(leader).or_default().splice(..0, arrival);
    }
    Ok(merged)
}
