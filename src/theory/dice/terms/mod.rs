//! Numbers and pools as a graph in which equal parts are one node, and each knows the rolls that it
//! depends on. Making a node simplifies it, so putting in a roll's value leaves only what is still open.

mod copies;
mod form;
mod numbers;
mod pools;
mod rewrite;

use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

pub(crate) use form::FAULT;
pub(super) use form::{ALL, End, Entries, Form, Rolls, Term};
pub(super) use numbers::{entry, evaluate};
pub(super) use rewrite::Rewrite;

use super::joint::Joint;
use super::limits::MAX_WORDS;
use crate::budget::{Budget, Budgeted, require};
use crate::language::tree::{Dice, Set};
use crate::totals::Counts;

/// The operations that making a node takes, beside a few for each operand.
const NODE_COST: u64 = 120;
/// So that following the operands of a term can't overflow the stack.
const MAX_DEPTH: usize = 1_200;

#[derive(Debug)]
pub(super) struct Node {
    pub form: Form,
    pub operands: Vec<Term>,
    pub rolls: Rolls,
    /// How many dice a pool has, where that is certain.
    size: Option<i64>,
    /// Whether it is a pool that holds [`Form::Copies`], or is asked of one. It then follows from other answers.
    pub is_derived: bool,
    /// Whether it follows from counts of dice alone.
    pub is_of_counts: bool,
    depth: usize,
}

impl Node {
    /// Whether it has to be asked of the dice themselves.
    pub fn is_question(&self) -> bool {
        self.form.is_question() && !self.is_derived
    }
}

#[derive(Debug, Default)]
pub(super) struct Terms<'a> {
    /// Each comes after its operands.
    nodes: Vec<Rc<Node>>,
    by_content: FxHashMap<(Form, Vec<Term>), Term>,
    /// The groups that [`Form::Die`] and [`Form::Chain`] refer to.
    pub groups: Vec<&'a Dice>,
    /// Those that [`Form::Table`] refers to.
    pub tables: Vec<Joint>,
    unpaid: u64,
    words: usize,
    depth: usize,
}

/// For the simplest term that is equal to a form of some operands.
enum Simpler {
    Term(Term),
    Node(Form, Vec<Term>),
}

impl Terms<'_> {
    pub fn node(&self, term: Term) -> Option<&Rc<Node>> {
        match term {
            Term::Known(_) => None,
            Term::Node(index) => Some(&self.nodes[index]),
        }
    }

    /// None for a known value.
    pub fn parts(&self, term: Term) -> Option<(&Form, &[Term])> {
        self.node(term).map(|node| (&node.form, &node.operands[..]))
    }

    pub fn rolls(&self, terms: &[Term]) -> Rolls {
        terms.iter().filter_map(|&term| self.node(term)).flat_map(|node| node.rolls.iter()).collect()
    }

    /// The outermost nodes in `terms` that are `wanted`, each once, from left to right.
    pub fn outermost(&mut self, terms: &[Term], wanted: impl Fn(&Self, &Node) -> bool) -> Vec<Term> {
        let (mut found, mut seen) = (Vec::new(), FxHashSet::default());
        let mut open: Vec<Term> = terms.iter().rev().copied().collect();
        while let Some(term) = open.pop() {
            match self.node(term).filter(|_| seen.insert(term)) {
                Some(node) if wanted(self, node) => found.push(term),
                Some(node) => open.extend(node.operands.iter().rev()),
                None => {}
            }
        }
        self.unpaid += NODE_COST / 3 * seen.len() as u64;
        found
    }

    pub fn make(&mut self, form: &Form, operands: &[Term]) -> Term {
        self.unpaid += 4 + 2 * operands.len() as u64;
        if let Some(chosen) = numbers::chosen_branch(form, operands) {
            return chosen;
        } else if operands.contains(&Term::Known(FAULT)) && !form.is_choice() {
            return Term::Known(FAULT);
        } else if form.is_arithmetic() && operands.iter().all(|operand| operand.known().is_some()) {
            return Term::Known(evaluate(form, |place| operands[place].known().unwrap_or(FAULT)));
        }
        self.unpaid += NODE_COST;
        let simpler = if form.is_arithmetic() {
            numbers::simplified(self, form, operands)
        } else {
            copies::simplified(self, form, operands).or_else(|| pools::simplified(self, form, operands))
        };
        match simpler.unwrap_or_else(|| Simpler::Node(form.clone(), operands.to_vec())) {
            Simpler::Term(term) => term,
            Simpler::Node(form, operands) => self.find_or_add(form, operands),
        }
    }

    /// The sum of each term times its factor.
    pub fn sum(&mut self, addends: &[(i64, Term)]) -> Term {
        let (factors, operands): (Vec<_>, Vec<_>) = addends.iter().copied().unzip();
        self.make(&Form::Sum(factors.into()), &operands)
    }

    /// How many dice a pool has, where that is certain.
    pub fn size(&self, pool: Term) -> Option<i64> {
        self.node(pool).map_or(Some(1), |node| node.size)
    }

    /// The die and the count, where `total` just adds up independent dice.
    pub fn like_dice(&self, total: Term) -> Option<(Term, u64)> {
        let (Form::Total, &[pool]) = self.parts(total)? else { return None };
        let Node { form: Form::Rolled(_), operands, rolls, size, .. } = &**self.node(pool)? else {
            return None;
        };
        (rolls.iter().count() == 1 && self.urn(operands[1]).is_none())
            .then_some((operands[1], (*size)? as u64))
    }

    pub fn urn(&self, die: Term) -> Option<&Rc<[(i64, u64)]>> {
        if let (Form::Urn(dice), _) = self.parts(die)? { Some(dice) } else { None }
    }

    /// Of these dice, each so many times.
    pub fn urn_of(&mut self, dice: impl IntoIterator<Item = (i64, u64)>) -> Term {
        let dice = Vec::from_iter(Counts::from_iter(dice).occurring());
        (self.unpaid, self.words) = (self.unpaid + 20 * dice.len() as u64, self.words + 2 * dice.len());
        self.make(&Form::Urn(dice.into()), &[])
    }

    /// The dice of a pool, if all are known.
    pub fn known_dice(&self, pool: Term) -> Option<Vec<i64>> {
        pools::joined(self, pool).into_iter().map(Term::known).collect()
    }

    pub fn list(&mut self, dice: impl IntoIterator<Item = i64>) -> Term {
        self.make(&Form::Joined, &Vec::from_iter(dice.into_iter().map(Term::Known)))
    }

    /// How many dice of `pool` show one of these values.
    pub fn count(&mut self, pool: Term, set: Set) -> Term {
        self.make(&Form::Count(set.into()), &[pool, Term::Known(0)])
    }

    /// Pays for the work since the last payment.
    pub fn pay(&mut self, budget: &mut Budget) -> Budgeted<()> {
        budget.spend(std::mem::take(&mut self.unpaid))?;
        require(self.words <= MAX_WORDS && self.depth <= MAX_DEPTH)
    }

    fn find_or_add(&mut self, form: Form, operands: Vec<Term>) -> Term {
        self.unpaid += 20 * operands.len() as u64;
        let content = (form, operands);
        if let Some(&term) = self.by_content.get(&content) {
            return term;
        }
        let (form, operands) = content.clone();
        let mut rolls = self.rolls(&operands);
        if let Form::Rolled(roll) = form {
            rolls = rolls.iter().filter(|&outer| outer < roll).chain([roll]).collect();
        } else if let Form::Coin(roll) | Form::Uniform(roll) | Form::Sample(roll, _) | Form::Pending(roll) =
            form
        {
            rolls = rolls.iter().chain([roll]).collect();
        }
        let depths = operands.iter().filter_map(|&operand| self.node(operand)).map(|node| node.depth);
        let (depth, size) = (1 + depths.max().unwrap_or(0), pools::size(self, &form, &operands));
        let words = 32 + 5 * operands.len() + rolls.iter().count();
        self.unpaid += 4 * words as u64;
        self.words += words;
        self.depth = self.depth.max(depth);

        let mut nodes = operands.iter().filter_map(|&operand| self.node(operand));
        let is_derived =
            form == Form::Copies || nodes.clone().any(|node| node.is_derived && node.form.is_pool());
        let is_of_counts = match form {
            Form::Count(_) => !is_derived,
            _ => (form.is_arithmetic() || form == Form::Copies) && nodes.all(|node| node.is_of_counts),
        };
        let term = Term::Node(self.nodes.len());
        self.nodes.push(Rc::new(Node { form, operands, rolls, size, is_derived, is_of_counts, depth }));
        self.by_content.insert(content, term);
        term
    }
}
