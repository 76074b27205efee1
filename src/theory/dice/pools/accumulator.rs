//! One number that is worked out as the faces go by.

use std::rc::Rc;

use crate::language::tree::{Operator, Set, holds};
use crate::theory::dice::terms::{Form, Node, Term, Terms};

/// The sum of some contributions, each times its factor. It stops at its cap.
#[derive(Debug)]
pub(crate) struct Accumulator {
    pub(super) contributions: Vec<(i64, Contribution)>,
    pub(super) cap: i64,
}

/// What is asked of the pools at these places. A `slot` is the place in the state for what it must remember.
#[derive(Debug)]
pub(super) enum Contribution {
    Total(usize),
    Count(usize, Rc<Set>),
    Distinct(usize),
    /// Never added to another contribution, as its answer so far is its accumulator's. Nor is the next.
    Matches(usize),
    Straight {
        pool: usize,
        slot: usize,
    },
    /// Whether the sign of one die less another is in the set. It is known once either has shown.
    Comparison {
        dice: [usize; 2],
        set: Rc<Set>,
        slot: usize,
    },
}

/// Where a walk has got to.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Face {
    pub value: i64,
    /// Whether the face before it was only one away.
    pub follows: bool,
    /// 1 if the faces still to come are lower, and else -1.
    pub lead: i64,
}

impl Contribution {
    pub fn pools(&self) -> &[usize] {
        match self {
            Self::Total(pool)
            | Self::Count(pool, _)
            | Self::Distinct(pool)
            | Self::Matches(pool)
            | Self::Straight { pool, .. } => std::slice::from_ref(pool),
            Self::Comparison { dice, .. } => dice,
        }
    }
}

impl Accumulator {
    pub fn can_hold(terms: &Terms, node: &Node) -> bool {
        let adds_up = |&term: &Term| {
            terms.node(term).is_some_and(|node| {
                matches!(node.form, Form::Total | Form::Count(_)) && node.is_question()
                    || Self::comparison(terms, node).is_some()
            })
        };
        match node.form {
            Form::Sum(_) => node.operands.len() > 1 && node.operands.iter().all(adds_up),
            _ => {
                node.is_question()
                    || Self::capped(terms, node).is_some()
                    || Self::comparison(terms, node).is_some()
            }
        }
    }

    /// The question and the cap of `min(matches(p), 3)` and the like.
    pub fn capped(terms: &Terms, node: &Node) -> Option<(Term, i64)> {
        let (Form::Binary(Operator::Min), &[question, Term::Known(cap @ 0..)]) =
            (&node.form, &node.operands[..])
        else {
            return None;
        };
        terms
            .node(question)
            .filter(|node| node.form.only_grows() && node.is_question())
            .map(|_| (question, cap))
    }

    /// The two totals that `nth(a, 2) > nth(b, 2)` and the like compare, in that order.
    pub fn comparison(terms: &Terms, node: &Node) -> Option<[Term; 2]> {
        let Form::In(set) = &node.form else { return None };
        let (Form::Sum(factors), &[a, b]) = terms.parts(node.operands[0])? else { return None };
        let is_ranked_die = |total: Term| match terms.parts(total) {
            Some((Form::Total, &[pool])) => {
                terms.size(pool) == Some(1)
                    && terms
                        .node(pool)
                        .is_some_and(|node| matches!(node.form, Form::Ranked(_)) && !node.is_derived)
            }
            _ => false,
        };
        let asks_sign = set
            .iter()
            .all(|range| matches!((*range.start(), *range.end()), (i64::MIN | 0 | 1, -1 | 0 | i64::MAX)));
        match factors[..] {
            _ if !(asks_sign && is_ranked_die(a) && is_ranked_die(b)) => None,
            [1, -1] => Some([a, b]),
            [-1, 1] => Some([b, a]),
            _ => None,
        }
    }

    /// `place_of` finds the pool of a question. Takes the state's slots that it needs from `slots` on.
    pub(super) fn new(
        terms: &Terms,
        term: Term,
        place_of: impl Fn(Term) -> usize,
        slots: &mut usize,
    ) -> Self {
        let node = |term| terms.node(term).expect("what is measured isn't known");
        let (measured, cap) = Self::capped(terms, node(term)).unwrap_or((term, i64::MAX));
        let addends = match &node(measured).form {
            Form::Sum(factors) => factors.iter().copied().zip(node(measured).operands.clone()).collect(),
            _ => vec![(1, measured)],
        };
        let mut new_slot = || std::mem::replace(slots, *slots + 1);
        let mut contribution = |term| match (&node(term).form, Self::comparison(terms, node(term))) {
            (Form::In(set), Some(dice)) => {
                Contribution::Comparison { dice: dice.map(&place_of), set: set.clone(), slot: new_slot() }
            }
            (Form::Total, _) => Contribution::Total(place_of(term)),
            (Form::Count(set), _) => Contribution::Count(place_of(term), set.clone()),
            (Form::Distinct, _) => Contribution::Distinct(place_of(term)),
            (Form::Matches, _) => Contribution::Matches(place_of(term)),
            (Form::Straight, _) => Contribution::Straight { pool: place_of(term), slot: new_slot() },
            (form, _) => unreachable!("{form:?} can't be measured"),
        };
        Self {
            contributions: addends.into_iter().map(|(factor, term)| (factor, contribution(term))).collect(),
            cap,
        }
    }

    /// Whether no face after this one can change it.
    pub(super) fn ends_by(&self, face: Face) -> bool {
        self.contributions.iter().all(|(_, contribution)| match contribution {
            Contribution::Count(_, set) if face.lead > 0 => {
                set.first().is_none_or(|range| *range.start() >= face.value)
            }
            Contribution::Count(_, set) => set.last().is_none_or(|range| *range.end() <= face.value),
            _ => false,
        })
    }

    /// Clears all that it has in the state, where its value is at `own`.
    pub(super) fn forget(&self, own: usize, state: &mut [i64]) {
        state[own] = 0;
        for (_, contribution) in &self.contributions {
            if let Contribution::Straight { slot, .. } | Contribution::Comparison { slot, .. } = *contribution
            {
                state[slot] = 0;
            }
        }
    }

    /// Takes in the dice that each pool has `shown` of `face`, and says whether its value is final.
    #[inline]
    pub(super) fn take(
        &self,
        own: usize,
        state: &mut [i64],
        face: Face,
        shown: &[i64],
        full: &[bool],
    ) -> bool {
        let (mut value, mut is_final) = (state[own], true);
        for (factor, contribution) in &self.contributions {
            let (gain, is_over) = match *contribution {
                Contribution::Total(pool) => (face.value.wrapping_mul(shown[pool]), full[pool]),
                Contribution::Count(pool, ref set) => {
                    (if shown[pool] > 0 && holds(set, face.value) { shown[pool] } else { 0 }, full[pool])
                }
                Contribution::Distinct(pool) => (shown[pool].min(1), full[pool]),
                Contribution::Matches(pool) => ((shown[pool] - value).max(0), full[pool]),
                Contribution::Straight { pool, slot } => {
                    let run = if shown[pool] > 0 { 1 + i64::from(face.follows) * state[slot] } else { 0 };
                    state[slot] = if value < self.cap { run } else { 0 };
                    ((run - value).max(0), full[pool])
                }
                Contribution::Comparison { dice: [a, b], ref set, slot } => {
                    let is_now = state[slot] == 0 && shown[a] + shown[b] > 0;
                    state[slot] |= i64::from(is_now);
                    (i64::from(is_now && holds(set, face.lead * (shown[a] - shown[b]))), state[slot] == 1)
                }
            };
            value = value.wrapping_add(factor.wrapping_mul(gain));
            is_final &= is_over;
        }
        state[own] = value.min(self.cap);
        is_final || value >= self.cap
    }
}
