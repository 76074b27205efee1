//! Puts other terms in the place of some, and simplifies all that stands on them.

use rustc_hash::FxHashMap;

use super::{Form, NODE_COST, Term, Terms};

/// Planned once, and then applied to each row of a table.
#[derive(Debug)]
pub(crate) struct Rewrite {
    /// What was put in, then the terms that stay and what each step makes.
    slots: Vec<Term>,
    /// A form, the slots of its operands, and its own.
    steps: Vec<(Form, Vec<usize>, usize)>,
    result_slots: Vec<usize>,
    scratch: Vec<Term>,
}

impl Rewrite {
    /// Each of `replaced` depends on some roll.
    pub fn new(terms: &mut Terms, within: &[Term], replaced: &[Term]) -> Self {
        let rolls = terms.rolls(replaced);
        let mut slot_of: FxHashMap<Term, usize> = replaced.iter().copied().zip(0..).collect();
        let (mut slots, mut affected, mut open) = (replaced.to_vec(), Vec::new(), within.to_vec());
        while let Some(term) = open.pop() {
            slot_of.entry(term).or_insert_with(|| {
                if let Some(node) = terms.node(term).filter(|node| node.rolls.meets(&rolls)) {
                    affected.push(term);
                    open.extend(&node.operands);
                }
                slots.push(term);
                slots.len() - 1
            });
        }
        terms.unpaid += NODE_COST * slots.len() as u64;

        affected.sort_unstable();
        let slots_of = |terms: &[Term]| terms.iter().map(|term| slot_of[term]).collect();
        let step = |term| {
            terms.parts(term).map(|(form, operands)| (form.clone(), slots_of(operands), slot_of[&term]))
        };
        let steps = affected.into_iter().filter_map(step).collect();
        Self { slots, steps, result_slots: slots_of(within), scratch: Vec::new() }
    }

    /// What `within` becomes, with one of `replacements` for each of `replaced`.
    pub fn apply(&mut self, terms: &mut Terms, replacements: impl IntoIterator<Item = Term>) -> &[Term] {
        self.slots.iter_mut().zip(replacements).for_each(|(slot, term)| *slot = term);
        for (form, operands, own) in &self.steps {
            self.scratch.clear();
            self.scratch.extend(operands.iter().map(|&slot| self.slots[slot]));
            self.slots[*own] = terms.make(form, &self.scratch);
        }
        self.scratch.clear();
        self.scratch.extend(self.result_slots.iter().map(|&slot| self.slots[slot]));
        &self.scratch
    }
}
