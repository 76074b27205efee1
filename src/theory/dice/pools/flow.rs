//! How the dice that show one face pass from their rolls through the pools that are made of them.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use crate::language::tree::{Set, holds};
use crate::theory::dice::terms::Term::Known;
use crate::theory::dice::terms::{ALL, End, Form, Term, Terms};

/// Like dice that are all in the same pools.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Source {
    pub origin: Origin,
    pub count: usize,
}

#[derive(Debug, Clone, Copy)]
pub(crate) enum Origin {
    Number(Term),
    /// Of the group at this place, as is the next.
    Die(usize),
    Chain(usize),
    Urn(Term),
}

/// The dice of `pool` that are left after skipping some from one end, as far as they are taken.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Window {
    pub pool: Term,
    pub end: End,
    pub skipped: i64,
    pub taken: i64,
}

/// A pool. It refers to the sources and the earlier flows by their places, where the sources come first.
#[derive(Debug)]
pub(super) enum Flow {
    Joined(Vec<usize>),
    /// The state's `slot` holds how many dice have passed.
    Ranked {
        of: usize,
        skipped: i64,
        taken: i64,
        slot: usize,
    },
    Without(usize, usize),
    Kept(usize, Rc<Set>),
}

#[derive(Debug, Default)]
pub(super) struct Flows {
    pub sources: Vec<Source>,
    pub flows: Vec<Flow>,
    pub place_of: BTreeMap<Term, usize>,
}

/// None for a pool that isn't ranked, or that is only sorted.
pub(crate) fn window(terms: &Terms, ranked: Term) -> Option<Window> {
    let (&Form::Ranked(end), &[pool, Known(skipped), Known(taken)]) = terms.parts(ranked)? else {
        return None;
    };
    (skipped > 0 || taken < terms.size(pool).unwrap_or(ALL)).then_some(Window { pool, end, skipped, taken })
}

/// The pools that `questions` are about and those that they are made of, each after its own parts.
pub(crate) fn pools_of(terms: &Terms, questions: &[Term]) -> Vec<Term> {
    let (mut pools, mut open) = (BTreeSet::new(), questions.to_vec());
    while let Some(term) = open.pop() {
        let operands = terms.parts(term).map_or(&[][..], |(_, operands)| operands);
        let is_pool = |term: &Term| terms.node(*term).is_some_and(|node| node.form.is_pool());
        open.extend(operands.iter().copied().filter(is_pool).filter(|&pool| pools.insert(pool)));
    }
    pools.into_iter().collect()
}

impl Flows {
    /// Takes the state's slots that it needs from `slots` on.
    pub fn new(terms: &Terms, questions: &[Term], slots: &mut usize) -> Self {
        let pools = pools_of(terms, questions);
        let parts = || pools.iter().filter_map(|&pool| Some((pool, terms.parts(pool)?)));
        let mut all = Self::default();

        // Pools that are the first dice of one roll share the sources that they have in common.
        let mut cuts = BTreeMap::new();
        for (_, (form, operands)) in parts() {
            match (form, operands) {
                (&Form::Rolled(roll), &[Known(count), die]) => drop(cuts.insert((roll, count), die)),
                (Form::Ranked(_) | Form::Kept(_), _) => {}
                _ => operands.iter().filter(|die| die.known().is_some()).for_each(|&die| all.add_known(die)),
            }
        }
        let first_cut = all.sources.len();
        let mut last = None;
        for (&(roll, count), &die) in &cuts {
            let before = last.filter(|&(earlier, _)| earlier == roll).map_or(0, |(_, count)| count);
            let origin = match terms.parts(die) {
                Some((&Form::Chain(group), _)) => Origin::Chain(group),
                Some((&Form::Die(group), _)) => Origin::Die(group),
                Some((Form::Urn(_), _)) => Origin::Urn(die),
                _ => Origin::Number(die),
            };
            all.sources.push(Source { origin, count: (count - before) as usize });
            last = Some((roll, count));
        }

        for (pool, (form, operands)) in parts() {
            let place = |operand: usize| all.place_of[&operands[operand]];
            let flow = match (form, operands, window(terms, pool)) {
                (.., Some(Window { skipped, taken, .. })) => {
                    *slots += 1;
                    Flow::Ranked { of: place(0), skipped, taken, slot: *slots - 1 }
                }
                (Form::Ranked(_), ..) => Flow::Joined(vec![place(0)]),
                (Form::Kept(set), ..) => Flow::Kept(place(0), Rc::clone(set)),
                (Form::Without, ..) => Flow::Without(place(0), place(1)),
                (&Form::Rolled(roll), &[Known(count), _], _) => {
                    let [from, to] = [0, count].map(|count| first_cut + cuts.range(..=(roll, count)).count());
                    Flow::Joined((from..to).collect())
                }
                _ => Flow::Joined((0..operands.len()).map(place).collect()),
            };
            all.place_of.insert(pool, all.sources.len() + all.flows.len());
            all.flows.push(flow);
        }
        all
    }

    fn add_known(&mut self, die: Term) {
        self.place_of.entry(die).or_insert_with(|| {
            self.sources.push(Source { origin: Origin::Number(die), count: 1 });
            self.sources.len() - 1
        });
    }

    pub fn places(&self) -> usize {
        self.sources.len() + self.flows.len()
    }

    /// From how many dice each source shows, works out the rest of `shown`, and which pools are `full`.
    #[inline]
    pub fn pass(&self, face: i64, state: &mut [i64], shown: &mut [i64], full: &mut [bool]) {
        for (place, flow) in (self.sources.len()..).zip(&self.flows) {
            (shown[place], full[place]) = match *flow {
                Flow::Joined(ref pools) => {
                    pools.iter().fold((0, true), |(sum, all), &pool| (sum + shown[pool], all && full[pool]))
                }
                Flow::Kept(pool, ref set) => (i64::from(holds(set, face)) * shown[pool], full[pool]),
                Flow::Without(pool, unwanted) => ((shown[pool] - shown[unwanted]).max(0), full[pool]),
                Flow::Ranked { of, skipped, taken, slot } => {
                    let (before, end) = (state[slot], skipped + taken);
                    let after = (before + shown[of]).min(end);
                    state[slot] = if taken >= ALL { after.min(skipped) } else { after };
                    (after.max(skipped) - before.max(skipped), after == end || full[of])
                }
            };
        }
    }
}
