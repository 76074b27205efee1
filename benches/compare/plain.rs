//! The loops that a good Rust programmer would write: one `random_range` for each die or spin,
//! and counting without branches. The dice are known at compile time, which favours these loops.

use std::hint::select_unpredictable;

use rand::{Rng, RngExt};

const TARGET: u32 = 13;

#[derive(Debug, Default)]
pub struct Statistics {
    pub counts: Vec<u64>,
    /// Doubles, triples, target doubles, waits, the first wait and all waits; then the longest
    /// even run and its start, and the same for odd.
    pub patterns: Vec<u64>,
}

#[derive(Default)]
struct Streak {
    length: u64,
    longest: u64,
    start: u64,
}

impl Streak {
    #[inline(always)]
    fn count(&mut self, spin: u64, goes_on: bool) {
        self.length = select_unpredictable(goes_on, self.length + 1, 0);
        // Records are rare, so this branch is cheaper than a select.
        if self.length > self.longest {
            (self.longest, self.start) = (self.length, spin + 1 - self.length);
        }
    }
}

pub fn roulette(rng: &mut impl Rng, spins: u64) -> Statistics {
    let mut counts = [0; 37];
    let (mut previous, mut was_double) = (u32::MAX, false);
    let (mut doubles, mut triples, mut target_doubles) = (0, 0, 0);
    let (mut waits, mut first_wait, mut waited) = (0, 0, 0);
    let (mut even, mut odd) = (Streak::default(), Streak::default());
    for spin in 1..spins + 1 {
        let pocket: u32 = rng.random_range(0..37);
        counts[pocket as usize] += 1;
        let double = pocket == previous;
        doubles += u64::from(double);
        triples += u64::from(double & was_double);
        if (pocket ^ TARGET) | (previous ^ TARGET) == 0 {
            target_doubles += 1;
            if waited != spin - 1 {
                (waits, waited) = (waits + 1, spin);
                first_wait = if waits == 1 { spin } else { first_wait };
            }
        }
        even.count(spin, pocket.is_multiple_of(2) & (pocket != 0));
        odd.count(spin, pocket % 2 == 1);
        (previous, was_double) = (pocket, double);
    }
    let patterns = vec![
        doubles,
        triples,
        target_doubles,
        waits,
        first_wait,
        waited,
        even.longest,
        even.start,
        odd.longest,
        odd.start,
    ];
    Statistics { counts: counts.to_vec(), patterns }
}

/// Counts the outcomes of `roll`, which lie below `outcomes`.
#[inline(always)]
fn histogram(rolls: u64, outcomes: u32, mut roll: impl FnMut() -> u32) -> Statistics {
    let mut counts = vec![0; outcomes as usize];
    for _ in 0..rolls {
        counts[roll() as usize] += 1;
    }
    Statistics { counts, patterns: Vec::new() }
}

#[inline(always)]
pub fn sum<const DICE: usize>(rng: &mut impl Rng, rolls: u64, sides: [u32; DICE]) -> Statistics {
    let outcomes = sides.iter().sum::<u32>() - DICE as u32 + 1;
    histogram(rolls, outcomes, || sides.iter().map(|&sides| rng.random_range(0..sides)).sum())
}

pub fn best_three_of_4d6(rng: &mut impl Rng, rolls: u64) -> Statistics {
    histogram(rolls, 16, || {
        let [a, b, c, d]: [u32; 4] = std::array::from_fn(|_| rng.random_range(0..6));
        a + b + c + d - a.min(b).min(c.min(d))
    })
}

pub fn best_of_2d20(rng: &mut impl Rng, rolls: u64) -> Statistics {
    histogram(rolls, 20, || u32::max(rng.random_range(0..20), rng.random_range(0..20)))
}

pub fn sevens_or_more_in_8d10(rng: &mut impl Rng, rolls: u64) -> Statistics {
    histogram(rolls, 9, || (0..8).map(|_| u32::from(rng.random_range(1..11u32) >= 7)).sum())
}
