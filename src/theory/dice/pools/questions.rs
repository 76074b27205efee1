//! All that is asked of some rolls, as a machine that is shown their dice a face at a time.

use super::accumulator::{Accumulator, Contribution, Face};
use super::faces;
use super::flow::{Flow, Flows, Origin, Source};
use crate::theory::dice::terms::{End, Term, Terms};

/// Its state is the value of each accumulator, and then what the pools and the accumulators must remember.
#[derive(Debug)]
pub(crate) struct Questions {
    pub(super) flows: Flows,
    pub(super) accumulators: Vec<Accumulator>,
    pub(super) slots: usize,
    /// Where the walk starts, and every ranked pool counts from.
    pub(super) end: End,
}

/// For each source and then each pool, how many dice show the face, and whether no more can come.
pub(super) struct FaceCounts {
    pub shown: Vec<i64>,
    pub full: Vec<bool>,
}

impl Questions {
    /// [`Accumulator::can_hold`] each of `asked`, and their pools depend on no unknown number.
    pub fn new(terms: &mut Terms, asked: &[Term], end: End) -> Self {
        let questions = terms.outermost(asked, |_, node| node.is_question());
        let mut slots = asked.len();
        let flows = Flows::new(terms, &questions, &mut slots);
        let place_of = |question| flows.place_of[&terms.parts(question).expect("it is a question").1[0]];
        let accumulators =
            asked.iter().map(|&term| Accumulator::new(terms, term, place_of, &mut slots)).collect();
        Self { flows, accumulators, slots, end }
    }

    /// The numbers whose distributions the sources have.
    pub fn dice(&self) -> impl Iterator<Item = Term> {
        self.sources().iter().filter_map(|source| match source.origin {
            Origin::Number(die) => Some(die),
            Origin::Die(_) | Origin::Chain(_) | Origin::Urn(_) => None,
        })
    }

    pub(super) fn sources(&self) -> &[Source] {
        &self.flows.sources
    }

    pub(super) fn caps(&self) -> Vec<i64> {
        self.accumulators.iter().map(|accumulator| accumulator.cap).collect()
    }

    /// The operations that [`Self::show`] takes.
    pub(super) fn cost(&self) -> usize {
        2 * (self.flows.places() + self.contributions().count())
    }

    fn contributions(&self) -> impl Iterator<Item = &(i64, Contribution)> {
        self.accumulators.iter().flat_map(|accumulator| &accumulator.contributions)
    }

    /// Whether what a die adds to the answers is the same whatever the others show.
    pub(super) fn add_up(&self) -> bool {
        self.flows.flows.iter().all(|flow| matches!(flow, Flow::Joined(_) | Flow::Kept(..)))
            && !self.sources().iter().any(|source| matches!(source.origin, Origin::Urn(_)))
            && self.contributions().all(|(_, contribution)| {
                matches!(contribution, Contribution::Total(_) | Contribution::Count(..))
            })
    }

    /// How often a die of this source is in each pool that is looked at. Sources that agree in this can be one.
    pub(super) fn uses(&self, source: usize) -> Vec<i64> {
        let (mut times, mut uses) = (vec![0; self.flows.places()], Vec::new());
        times[source] = 1;
        for (place, flow) in (self.sources().len()..).zip(&self.flows.flows) {
            match *flow {
                Flow::Joined(ref pools) => times[place] = pools.iter().map(|&pool| times[pool]).sum(),
                Flow::Ranked { of: pool, .. } | Flow::Kept(pool, _) => uses.push(times[pool]),
                Flow::Without(pool, unwanted) => uses.extend([times[pool], times[unwanted]]),
            }
        }
        uses.extend(
            self.contributions().flat_map(|(_, contribution)| contribution.pools()).map(|&pool| times[pool]),
        );
        uses
    }

    /// Where dice are only counted, the faces at which what a die counts for changes.
    pub(super) fn edges(&self) -> Option<Vec<i64>> {
        let sets = self.contributions().map(|(_, contribution)| match contribution {
            Contribution::Count(_, set) => Some(&**set),
            _ => None,
        });
        let needs_faces =
            self.flows.flows.iter().any(|flow| matches!(flow, Flow::Without(..) | Flow::Kept(..)))
                || self.sources().iter().any(|source| matches!(source.origin, Origin::Chain(_)));
        sets.collect::<Option<Vec<_>>>().filter(|_| !needs_faces).map(faces::edges)
    }

    /// Whether answers that are final would be the same if more dice showed the face that made them so.
    pub(super) fn stay_final(&self) -> bool {
        !self.flows.flows.iter().any(|flow| matches!(flow, Flow::Without(..)))
            && !self
                .contributions()
                .any(|(_, contribution)| matches!(contribution, Contribution::Comparison { .. }))
    }

    /// Where they [`Self::add_up`], fills in what a die of this source adds for a face.
    pub(super) fn shares(&self, source: usize) -> impl FnMut(i64, &mut [i64]) {
        let mut counts = self.face_counts();
        counts.shown[source] = 1;
        move |value, share| {
            share.fill(0);
            self.show(share, Face { value, ..Face::default() }, &mut counts);
        }
    }

    /// The end and the number of dice, where all that is asked is the total of a roll's best dice.
    pub(super) fn total_of_best(&self) -> Option<(End, i64)> {
        match (&self.flows.flows[..], &Vec::from_iter(self.contributions())[..]) {
            ([Flow::Joined(_), Flow::Ranked { skipped: 0, taken, .. }], [(1, Contribution::Total(2))]) => {
                Some((self.end, *taken))
            }
            _ => None,
        }
    }

    pub(super) fn face_counts(&self) -> FaceCounts {
        FaceCounts { shown: vec![0; self.flows.places()], full: vec![false; self.flows.places()] }
    }

    /// Moves `state` past a face, given what the sources show of it. Says whether the answers are final.
    #[inline]
    pub(super) fn show(&self, state: &mut [i64], face: Face, counts: &mut FaceCounts) -> bool {
        self.flows.pass(face.value, state, &mut counts.shown, &mut counts.full);
        let mut are_final = true;
        for (own, accumulator) in self.accumulators.iter().enumerate() {
            are_final &= accumulator.take(own, state, face, &counts.shown, &counts.full);
        }
        are_final
    }
}
