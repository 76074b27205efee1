//! The values of one component's states, once the options are fixed: `v = P v + c`.
//!
//! Elimination is exact, and quick where states have few neighbours, as on a long walk. Iteration is quick
//! where plays mix or leave soon, and stops only once bounds from both sides meet. They take turns, with
//! growing allowances, so a component costs a few times what the better of them takes.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::budget::{Budget, Halt};
use crate::game::solve::graph::Lists;

/// How far apart the bounds may be, as a share of the value.
const PRECISION: f64 = 1e-15;
/// The most terms that elimination may keep.
const MOST_TERMS: usize = 20_000_000;
/// The first allowance, in passes over the equations.
const FIRST_PASSES: u64 = 32;

/// One row for each state of the component, by their places in it.
#[derive(Default)]
pub(super) struct Equations {
    /// The chance of each move within the component.
    pub terms: Lists<(u32, f64)>,
    pub rests: Vec<Rest>,
}

/// What a row has besides its terms.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Rest {
    pub constant: f64,
    /// The chance of leaving the component. It is added up, as `1 - staying` would lose its digits.
    pub leaving: f64,
}

impl Rest {
    pub fn add(&mut self, share: f64, other: Self) {
        self.constant += share * other.constant;
        self.leaving += share * other.leaving;
    }
}

impl Equations {
    /// Every play must leave the component in the end. Values below `unit` need only its precision.
    pub fn solve(&self, unit: f64, budget: &mut Budget) -> Result<Vec<f64>, Halt> {
        let mut allowance = FIRST_PASSES * self.size() as u64;
        loop {
            if let Some(values) = self.eliminate(allowance, budget)? {
                return Ok(values);
            }
            if let Some(values) = self.iterate(allowance, unit, budget)? {
                return Ok(values);
            }
            allowance *= 4;
        }
    }

    fn size(&self) -> usize {
        self.rests.len() + self.terms.item_count()
    }

    /// Gaussian elimination in the form of Grassmann, Taksar and Heyman, which never subtracts chances.
    pub fn eliminate(&self, mut allowance: u64, budget: &mut Budget) -> Result<Option<Vec<f64>>, Halt> {
        // These rows name only later states.
        let mut solved = Self::default();
        let mut row = Row { chances: vec![None; self.rests.len()], ..Row::default() };
        for (state, mut rest) in (0..).zip(self.rests.iter().copied()) {
            let mut work = row.add(state, 1.0, &self.terms[state]);
            while let Some(Reverse(earlier)) = row.earlier.pop() {
                let share = row.take(earlier);
                rest.add(share, solved.rests[earlier as usize]);
                work += row.add(state, share, &solved.terms[earlier]);
            }
            let later = std::mem::take(&mut row.later);
            let moving_on = rest.leaving + later.iter().flat_map(|&to| row.chances[to as usize]).sum::<f64>();
            solved.terms.push(later.iter().map(|&to| (to, row.take(to) / moving_on)));
            solved
                .rests
                .push(Rest { constant: rest.constant / moving_on, leaving: rest.leaving / moving_on });
            row.later = later;
            row.later.clear();

            budget.spend(2 * work)?;
            match allowance.checked_sub(work as u64) {
                Some(left) if solved.terms.item_count() <= MOST_TERMS => allowance = left,
                _ => return Ok(None),
            }
        }
        let mut values = Vec::from_iter(solved.rests.iter().map(|rest| rest.constant));
        for state in (0..solved.terms.len()).rev() {
            let later: f64 =
                solved.terms[state].iter().map(|&(to, chance)| chance * values[to as usize]).sum();
            values[state as usize] += later;
        }
        Ok(Some(values))
    }

    /// Sound value iteration (Quatmann and Katoen). A state's value is what has been collected so far, plus
    /// the chance of still being in the component times the value of some state in it. And every such value
    /// lies between the lowest and the highest ratio of what has been collected to the chance of having left.
    pub fn iterate(&self, allowance: u64, unit: f64, budget: &mut Budget) -> Result<Option<Vec<f64>>, Halt> {
        let mut so_far = vec![(Rest::default(), 1.0); self.rests.len()];
        for _ in 0..allowance / self.size() as u64 {
            budget.spend(2 * self.size())?;
            let (mut low, mut high, mut all_leave) = (f64::INFINITY, f64::NEG_INFINITY, true);
            for (state, mut rest) in (0..).zip(self.rests.iter().copied()) {
                let mut staying = 0.0;
                for &(to, chance) in &self.terms[state] {
                    rest.add(chance, so_far[to as usize].0);
                    staying += chance * so_far[to as usize].1;
                }
                so_far[state as usize] = (rest, staying);
                let ratio = rest.constant / rest.leaving;
                (low, high, all_leave) = (low.min(ratio), high.max(ratio), all_leave && rest.leaving > 0.0);
            }
            let value = |&(rest, staying): &(Rest, f64)| rest.constant + staying * (low + high) / 2.0;
            let is_precise =
                |row: &(Rest, f64)| row.1 * (high - low) <= PRECISION * value(row).abs().max(unit);
            if all_leave && so_far.iter().all(is_precise) {
                return Ok(Some(so_far.iter().map(value).collect()));
            }
        }
        Ok(None)
    }
}

/// The row that is being eliminated.
#[derive(Default)]
struct Row {
    chances: Vec<Option<f64>>,
    /// The states that have a chance, on each side of its own.
    earlier: BinaryHeap<Reverse<u32>>,
    later: Vec<u32>,
}

impl Row {
    /// Gives the work. A move back to the `own` state changes nothing but the scale, and is left out.
    fn add(&mut self, own: u32, share: f64, terms: &[(u32, f64)]) -> usize {
        for &(to, chance) in terms.iter().filter(|&&(to, _)| to != own) {
            *self.chances[to as usize].get_or_insert_with(|| {
                if to < own {
                    self.earlier.push(Reverse(to))
                } else {
                    self.later.push(to)
                }
                0.0
            }) += share * chance;
        }
        2 + terms.len()
    }

    fn take(&mut self, state: u32) -> f64 {
        self.chances[state as usize].take().unwrap_or_default()
    }
}
