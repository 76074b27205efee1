//! What a player may choose.

use super::{Evaluator, Fault};
use crate::language::tree::Choice;

/// The most options of a choice.
pub(crate) const MAX_OPTIONS: usize = 10_000;

/// The options of a choice in their order, each as its dice. Once it has been used, it allocates nothing.
#[derive(Debug, Default)]
pub(crate) struct Options {
    dice: Vec<i64>,
    ends: Vec<usize>,
    pool: Vec<i64>,
    positions: Vec<usize>,
}

impl Options {
    /// More than [`MAX_OPTIONS`] if they are too many.
    pub fn count(&self) -> usize {
        self.ends.len()
    }

    pub fn get(&self, option: usize) -> &[i64] {
        &self.dice[option.checked_sub(1).map_or(0, |before| self.ends[before])..self.ends[option]]
    }

    /// Lists them, once `evaluator` has bound the names before the choice.
    pub fn list(&mut self, choice: &Choice, evaluator: &mut Evaluator, state: &[i64]) -> Result<(), Fault> {
        let Self { dice, ends, pool, positions } = self;
        let least = choice.least.as_ref().map(|least| evaluator.number(least, state)).transpose()?;
        dice.clear();
        ends.clear();
        pool.clear();
        evaluator.pool(&choice.pool, state, pool)?;
        pool.sort_unstable();
        let Some(least) = least else {
            pool.dedup();
            std::mem::swap(dice, pool);
            ends.extend(1..=dice.len());
            return Ok(());
        };
        for size in least.max(0)..=pool.len() as i64 {
            positions.clear();
            positions.extend(0..size as usize);
            while ends.len() <= MAX_OPTIONS {
                dice.extend(positions.iter().map(|&position| pool[position]));
                ends.push(dice.len());
                if !next_part(pool, positions) {
                    break;
                }
            }
        }
        Ok(())
    }
}

/// Moves `positions` to the next different part of the sorted `dice` that has as many, if there is one.
fn next_part(dice: &[i64], positions: &mut [usize]) -> bool {
    for changed in (0..positions.len()).rev() {
        let higher = dice.partition_point(|&die| die <= dice[positions[changed]]);
        if higher + positions.len() - changed <= dice.len() {
            positions[changed..].iter_mut().zip(higher..).for_each(|(position, next)| *position = next);
            return true;
        }
    }
    false
}
