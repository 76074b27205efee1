//! What is left to work out from a walk's answers. Each answer is put in as soon as it is final, so that the walk
//! carries only what the rest of the text needs of it: a sum so far, say, and not the count of each face.

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::accumulator::Face;
use super::questions::{FaceCounts, Questions};
use crate::budget::{Budget, Budgeted};
use crate::theory::dice::terms::{Form, Rewrite, Term, Terms};

/// The roll that the first answer counts as. No text has so many.
const FIRST_PENDING: usize = 3 << 30;

pub(crate) struct Rest<'t, 'a> {
    pub terms: &'t mut Terms<'a>,
    pending: Vec<Term>,
    /// What has been left of the asked terms, in the order met.
    versions: IndexSet<Vec<Term>, FxBuildHasher>,
    /// For each version, the answers that it still needs.
    needs: Vec<Vec<usize>>,
    /// By version and answer: how to put that in, and the version that each of its values gives.
    steps: FxHashMap<(usize, usize), (Rewrite, FxHashMap<i64, usize>)>,
    settled: Vec<(usize, i64)>,
}

impl<'t, 'a> Rest<'t, 'a> {
    /// None where `asked` needs more of the dice than `answers`.
    pub fn new(terms: &'t mut Terms<'a>, asked: &[Term], answers: &[Term]) -> Option<Self> {
        let pending = Vec::from_iter(
            (0..answers.len()).map(|answer| terms.make(&Form::Pending(FIRST_PENDING + answer), &[])),
        );
        let first = Rewrite::new(terms, asked, answers).apply(terms, pending.iter().copied()).to_vec();
        if terms.rolls(&first).iter().any(|roll| roll < FIRST_PENDING) {
            return None;
        }
        let (versions, needs, steps, settled) = Default::default();
        let mut rest = Self { terms, pending, versions, needs, steps, settled };
        rest.version_of(first);
        Some(rest)
    }

    pub(super) fn width(&self) -> usize {
        self.versions[0].len()
    }

    fn version_of(&mut self, terms: Vec<Term>) -> usize {
        let (version, is_new) = self.versions.insert_full(terms);
        if is_new {
            self.needs.push(
                self.terms.rolls(&self.versions[version]).iter().map(|roll| roll - FIRST_PENDING).collect(),
            );
        }
        version
    }

    /// As [`Questions::show`], for a state whose version is in the slot after theirs. With no face, the walk is over.
    pub(super) fn show(
        &mut self,
        questions: &Questions,
        state: &mut [i64],
        face: Option<Face>,
        counts: &mut FaceCounts,
        budget: &mut Budget,
    ) -> Budgeted<bool> {
        let (before, accumulators) = (state[questions.slots] as usize, &questions.accumulators);
        face.iter()
            .for_each(|face| questions.flows.pass(face.value, state, &mut counts.shown, &mut counts.full));
        self.settled.clear();
        for &own in &self.needs[before] {
            let is_final = |face| {
                accumulators[own].take(own, state, face, &counts.shown, &counts.full)
                    || accumulators[own].ends_by(face)
            };
            if face.is_none_or(is_final) {
                self.settled.push((own, state[own]));
            }
        }
        let mut version = before;
        for place in 0..self.settled.len() {
            version = self.put_in(version, self.settled[place], budget)?;
        }
        if version != before {
            let mut still = self.needs[version].iter().peekable();
            let dropped = self.needs[before].iter().filter(|own| still.next_if_eq(own).is_none());
            dropped.for_each(|&own| accumulators[own].forget(own, state));
            state[questions.slots] = version as i64;
        }
        Ok(self.needs[version].is_empty())
    }

    fn put_in(
        &mut self,
        version: usize,
        (answer, value): (usize, i64),
        budget: &mut Budget,
    ) -> Budgeted<usize> {
        budget.spend(20)?;
        if self.needs[version].binary_search(&answer).is_err() {
            return Ok(version);
        }
        let Self { terms, pending, versions, steps, .. } = self;
        let plan = || (Rewrite::new(terms, &versions[version], &[pending[answer]]), FxHashMap::default());
        let (rewrite, known) = steps.entry((version, answer)).or_insert_with(plan);
        if let Some(&next) = known.get(&value) {
            return Ok(next);
        }
        let left = rewrite.apply(terms, [Term::Known(value)]).to_vec();
        terms.pay(budget)?;
        let next = self.version_of(left);
        self.steps.entry((version, answer)).and_modify(|(_, known)| _ = known.insert(value, next));
        Ok(next)
    }

    /// Of a version that needs no more answers.
    pub(super) fn values(&self, version: i64) -> impl Iterator<Item = i64> {
        self.versions[version as usize].iter().map(|term| term.known().expect("a term with no roll is known"))
    }
}
