//! The chance of being at each node of a chain.

use std::iter::from_fn;
use std::mem;
use std::ops::Range;

use crate::theory::Chance;

/// Floats add up faster, and keep all their digits down to here.
const FAINT: f64 = 1e-280;

#[derive(Default)]
pub(super) struct Spread {
    floats: Vec<f64>,
    /// What is too faint for a float. Most games leave it empty.
    faint: Vec<Chance>,
    /// A bit for each node that has any chance, so that the others cost next to nothing.
    held: Vec<u64>,
    /// The words of `held` that may have a bit set.
    words: Range<usize>,
}

/// Fills an empty spread.
pub(super) struct Adder<'a> {
    floats: &'a mut [f64],
    faint: &'a mut Vec<Chance>,
    held: &'a mut [u64],
    words: &'a mut Range<usize>,
    first: usize,
    last: usize,
}

impl Spread {
    pub fn at_start() -> Self {
        Self { floats: vec![1.0], faint: Vec::new(), held: vec![1], words: 0..1 }
    }

    pub fn is_empty(&self) -> bool {
        self.words.is_empty()
    }

    /// How many a walk through its nodes reads.
    pub fn words(&self) -> usize {
        self.words.len()
    }

    pub fn get(&self, node: usize) -> Chance {
        Chance::new(self.floats[node]) + self.faint.get(node).copied().unwrap_or(Chance::ZERO)
    }

    pub fn total(&self) -> Chance {
        self.nodes_but(&[]).map(|node| self.get(node)).sum()
    }

    /// Those with a chance, unless their bit is set in `others`.
    pub fn nodes_but(&self, others: &[u64]) -> impl Iterator<Item = usize> {
        self.words.clone().flat_map(|word| bits(word, self.held[word] & !others.get(word).unwrap_or(&0)))
    }

    /// Gives each node with its chance, and is left empty.
    #[inline]
    pub fn drain(&mut self, mut visit: impl FnMut(usize, Chance)) {
        for word in mem::take(&mut self.words) {
            for node in bits(word, mem::take(&mut self.held[word])) {
                let mut chance = Chance::new(mem::take(&mut self.floats[node]));
                if let Some(faint) = self.faint.get_mut(node) {
                    chance += mem::take(faint);
                }
                visit(node, chance);
            }
        }
    }

    pub fn adder(&mut self, nodes: usize) -> Adder<'_> {
        let Self { floats, faint, held, words } = self;
        floats.resize(nodes, 0.0);
        held.resize(nodes.div_ceil(64), 0);
        Adder { floats, faint, held, words, first: usize::MAX, last: 0 }
    }
}

impl Adder<'_> {
    /// `exact` gives the same chance, and is asked where the float may have lost digits.
    #[inline]
    pub fn add(&mut self, node: usize, float: f64, exact: impl Fn() -> Chance) {
        if float > FAINT {
            self.floats[node] += float;
        } else {
            if self.faint.len() <= node {
                self.faint.resize(self.floats.len(), Chance::ZERO);
            }
            self.faint[node] += exact();
        }
        self.held[node / 64] |= 1 << (node % 64);
        (self.first, self.last) = (self.first.min(node), self.last.max(node));
    }

    pub fn finish(self) {
        *self.words = self.first / 64..self.last / 64 + 1;
    }
}

/// The nodes of one word.
fn bits(word: usize, mut set: u64) -> impl Iterator<Item = usize> {
    from_fn(move || {
        let bit = (set != 0).then(|| set.trailing_zeros() as usize)?;
        set &= set - 1;
        Some(64 * word + bit)
    })
}
