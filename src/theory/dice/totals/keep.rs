//! The sum of the highest few of some like dice.
//!
//! Rolls are sorted by the total of the worst die that is kept, the cut, and by how many dice beat
//! it. Those are a plain sum of dice that only have the higher totals, and the rest of the kept dice
//! all show the cut.

use super::addend::Addend;
use super::trim_end;
use crate::budget::{Budget, Budgeted};
use crate::theory::Chance;

pub(super) fn cost(die: &Addend, count: u32, kept: u32) -> f64 {
    let added = f64::from(kept - 1);
    let (mut cost, mut passes) = (0.0, 1.0);
    for plateau in die.plateaus.iter().rev() {
        passes += plateau.passes() as f64;
        let mean_span = (die.width() - plateau.start) as f64 - plateau.length as f64 / 2.0;
        let sums = added * (passes * (1.0 + mean_span * (added - 1.0) / 2.0) + 4.0 * mean_span);
        cost += plateau.length as f64 * (sums + 3.0 * f64::from(count) + 30.0);
    }
    cost
}

/// Takes about its [`cost`], or less where the budget leaves out small chances.
pub(super) fn ways(die: &Addend, count: u32, kept: u32, budget: &mut Budget) -> Budgeted<Vec<Chance>> {
    let choose = binomials(count);
    let mut ways = vec![Chance::ZERO; kept as usize * (die.width() - 1) + 1];
    let mut below_plateau = Chance::ZERO;
    for plateau in &die.plateaus {
        for step in 0..plateau.length {
            budget.spend(3 * count + 30)?;
            let cut = plateau.start + step;
            let below = below_plateau + plateau.ways * step as f64;
            let excess =
                excess_over(cut, die, &ways_by_dice_above(&choose, kept, plateau.ways, below), budget)?;
            for (ways, excess) in ways[kept as usize * cut..].iter_mut().zip(excess) {
                *ways += excess;
            }
        }
        below_plateau += plateau.ways * plateau.length as f64;
    }
    trim_end(&mut ways, Chance::new(budget.least));
    Ok(ways)
}

/// The ways to choose 0, 1, ... `count` dice out of `count`.
fn binomials(count: u32) -> Vec<Chance> {
    let mut row = vec![Chance::ONE];
    for chosen in 0..count {
        row.push(row[chosen as usize] * f64::from(count - chosen) / Chance::new(f64::from(chosen + 1)));
    }
    row
}

/// For 0 to `kept - 1` dice above the cut: the ways to pick them, and for the others to make that
/// the cut. One die has `at` ways to show it, and `below` ways to show less.
fn ways_by_dice_above(choose: &[Chance], kept: u32, at: Chance, below: Chance) -> Vec<Chance> {
    let count = choose.len() - 1;
    let dropped = count - kept as usize;

    // No more of the others may be below the cut than are dropped.
    let (mut allowed, mut all_below) = (Chance::ZERO, Chance::ONE);
    for &choices in &choose[..=dropped] {
        allowed = allowed * at + choices * all_below;
        all_below = all_below * below;
    }
    let all_at = at.pow(kept.into());
    allowed = allowed * all_at;

    // With one die fewer, the ways that it alone had ruled out are allowed again.
    let mut ruled_out = choose[dropped] * all_below * all_at;
    let mut ways = vec![allowed];
    for (above, &choices) in choose.iter().enumerate().take(kept as usize).skip(1) {
        let others = count - above + 1;
        ruled_out = ruled_out * (others - dropped) as f64 / (at * others as f64);
        allowed = (allowed + ruled_out) / (at + below);
        ways.push(choices * allowed);
    }
    ways
}

/// The ways that the kept dice together exceed the cut by 0, 1, 2..., by Horner's rule.
fn excess_over(
    cut: usize,
    die: &Addend,
    ways_by_dice_above: &[Chance],
    budget: &mut Budget,
) -> Budgeted<Vec<Chance>> {
    let (&most, fewer) = ways_by_dice_above.split_last().expect("at least one die is kept");
    if fewer.is_empty() {
        return Ok(vec![most]);
    }
    let higher = die.above(cut);
    let above: Chance = higher.plateaus.iter().map(|plateau| plateau.ways * plateau.length as f64).sum();
    fewer.iter().enumerate().rev().try_fold(vec![most], |excess, (still_to_add, &ways)| {
        budget.spend(higher.cost(excess.len() as u64))?;
        let mut excess = higher.add_to(&excess);
        excess[0] += ways;
        if budget.least > 0.0 && !above.is_zero() {
            trim_end(&mut excess, Chance::new(budget.least) / above.pow(still_to_add as u64));
        }
        Ok(excess)
    })
}
