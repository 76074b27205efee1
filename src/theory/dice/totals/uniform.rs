//! Sums of ordinary dice, whose ways rise to the middle and fall again as in a mirror.

use crate::budget::{Budget, Budgeted};
use crate::theory::Chance;

pub(super) fn cost(sides: &[usize]) -> u64 {
    let widths = sides.iter().scan(1, |width, &sides| {
        *width += sides as u64 - 1;
        Some(*width)
    });
    widths.sum()
}

/// Works on the rising half alone. There a sliding window only ever grows, so it loses no accuracy.
pub(super) fn ways(sides: &[usize], budget: &mut Budget) -> Budgeted<Vec<Chance>> {
    budget.check(cost(sides))?;
    let mut width = 1;
    let (mut half, mut next) = (vec![Chance::ONE], Vec::new());
    for &sides in sides {
        let next_width = width + sides - 1;
        budget.spend(next_width)?;
        unfold(&mut half, width, next_width.div_ceil(2));

        let mut window = Chance::ZERO;
        let mut slide = |growth: Chance| {
            window += growth;
            window
        };
        let (filling, sliding) = half.split_at(sides.min(half.len()));
        next.clear();
        next.extend(filling.iter().map(|&enters| slide(enters)));
        next.extend(sliding.iter().zip(&half).map(|(&enters, &leaves)| slide(enters - leaves)));

        (half, next, width) = (next, half, next_width);
    }
    unfold(&mut half, width, width);
    Ok(half)
}

/// Continues the first half of a symmetric list of `width` ways, until it has `length` of them.
fn unfold(half: &mut Vec<Chance>, width: usize, length: usize) {
    for place in half.len()..length {
        half.push(if place < width { half[width - 1 - place] } else { Chance::ZERO });
    }
}
