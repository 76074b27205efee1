//! The longest run of one kind of pocket.

use std::iter::successors;

use crate::theory::Spread;

/// A longer run has a chance below 1e-23, even in 10^15 spins. In more spins than this, all roots
/// but Feller's weigh as little.
const LONGEST: usize = 128;

#[derive(Debug)]
pub(super) struct LongestRun {
    /// That one spin is of the kind. Below a half.
    chance: f64,
    /// For runs of 1, 2... [`LONGEST`].
    roots: Vec<Root>,
}

/// The chance that `n` spins hold no run of some length is `e ^ (ln_factor - n * decay)`, from the
/// dominant root of its generating function (Feller). A matrix power would drift at large `n`.
#[derive(Debug, Clone, Copy)]
struct Root {
    ln_factor: f64,
    decay: f64,
}

impl LongestRun {
    pub fn new(chance: f64) -> Self {
        let roots =
            (1..=LONGEST).zip(powers(chance)).map(|(length, run)| Root::new(chance, length as f64, run));
        Self { chance, roots: roots.collect() }
    }

    pub fn spread(&self, spins: u64) -> Spread {
        let mut at_least = vec![1.0];
        if spins <= LONGEST as u64 {
            let lengths = (1..=spins as usize).zip(powers(self.chance));
            at_least.extend(lengths.map(|(length, run)| self.by_recurrence(length, run, spins as usize)));
        } else {
            at_least.extend(
                self.roots.iter().map(|root| -libm::expm1(root.ln_factor - spins as f64 * root.decay)),
            );
        }
        at_least.push(0.0);
        Spread { start: 0, chances: at_least.windows(2).map(|pair| pair[0] - pair[1]).collect() }
    }

    /// The chance of a run of `length`, which at any one place has the chance `run`. The first ends at
    /// a spin where none had come before it, and a spin of another kind goes just ahead of it.
    fn by_recurrence(&self, length: usize, run: f64, spins: usize) -> f64 {
        let mut seen = [0.0; LONGEST + 1];
        seen[length] = run;
        for spin in length + 1..=spins {
            seen[spin] = seen[spin - 1] + (1.0 - seen[spin - length - 1]) * (1.0 - self.chance) * run;
        }
        seen[spins]
    }
}

fn powers(chance: f64) -> impl Iterator<Item = f64> {
    successors(Some(chance), move |power| Some(power * chance))
}

impl Root {
    /// The root is `1 + small`, where `small = (1 - chance) * run * (1 + small) ^ (length + 1)`.
    fn new(chance: f64, length: f64, run: f64) -> Self {
        let mut small = 0.0;
        // From 0, Newton's method only ever rises to the root.
        loop {
            let right = (1.0 - chance) * run * libm::exp((length + 1.0) * libm::log1p(small));
            let next = small + (right - small) / (1.0 - (length + 1.0) * right / (1.0 + small));
            if next <= small {
                break;
            }
            small = next;
        }
        let decay = libm::log1p(small);
        let ln_factor = libm::log1p(-small * chance / (1.0 - chance)) - libm::log1p(-length * small) - decay;
        Self { ln_factor, decay }
    }
}
