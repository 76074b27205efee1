//! What a player may choose.

use super::{Evaluator, Fault};
use crate::language::tree::Choice;

impl Evaluator {
    /// The options of a choice in their order, each as its dice, once the names before it are bound.
    /// None if there are more than `most`.
    pub fn options(
        &mut self,
        Choice { pool, least, .. }: &Choice,
        state: &[i64],
        most: usize,
    ) -> Result<Option<Vec<Vec<i64>>>, Fault> {
        let sizes = match least {
            Some(least) => self.number(least, state)?.max(0)..=i64::MAX,
            None => 1..=1,
        };
        let (mut dice, mut options) = (Vec::new(), Vec::new());
        self.pool(pool, state, &mut dice)?;
        dice.sort_unstable();
        for size in sizes.take_while(|&size| size <= dice.len() as i64) {
            let mut positions = Vec::from_iter(0..size as usize);
            loop {
                if options.len() == most {
                    return Ok(None);
                }
                options.push(positions.iter().map(|&position| dice[position]).collect());
                if !next_part(&dice, &mut positions) {
                    break;
                }
            }
        }
        Ok(Some(options))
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
