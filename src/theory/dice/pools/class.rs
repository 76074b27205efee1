//! Like dice of one source, as a walk passes their faces.
//!
//! `n` dice fall on some faces `a`, `b`... times with the chance `n! · pᵃ/a! · qᵇ/b! ...`. A walk starts
//! with the `n!`, so each face brings a weight that doesn't depend on how many dice are left.
//! Dice from an urn that holds `p`, `q`... of those faces have `C(p, a) · C(q, b) ... / C(p + q + ..., n)`.

use crate::budget::{Budget, Budgeted};
use crate::theory::Chance;
use crate::theory::dice::terms::End;

pub(super) struct Class {
    pub source: usize,
    /// Its column in the table of sizes.
    pub column: usize,
    pub most_dice: usize,
    /// If so, its faces have counts in the place of chances.
    is_urn: bool,
    /// The faces to come, from the last to the next. Each has its chance, and that of those after it.
    faces: Vec<(i64, Chance, Chance)>,
    /// The weight of 0, 1, 2... dice showing this face. Just the first, if the class hasn't the face.
    pub here: Vec<Chance>,
    /// The weight of 0, 1, 2... dice showing any later faces.
    later: Vec<Chance>,
    /// The same with this face, if the class has it.
    from_here: Vec<Chance>,
    /// Smaller dice that join it, each lot at its highest face: from then on they are like the others. The next is last.
    pub arrivals: Vec<(i64, usize)>,
}

/// Where the first few counts leave so much of the whole, taking them from it loses just one digit.
const FEW_COUNTS: usize = 4;
const MOST_TAKEN: f64 = 0.9;

/// Fills in `chanceⁿ / n!`, or for an urn `C(chance, n)`, for each `n` up to `most`.
fn weigh(chance: Chance, is_urn: bool, most: usize, weights: &mut Vec<Chance>) {
    weights.truncate(1);
    let mut weight = Chance::ONE;
    weights.extend((1..=most).map(|count| {
        let left = if is_urn { Chance::new((chance.to_f64() - (count - 1) as f64).max(0.0)) } else { chance };
        weight = weight * (left / Chance::new(count as f64));
        weight
    }));
}

impl Class {
    /// `faces` ascend, and their chances add up to 1.
    pub fn new(
        source: usize,
        column: usize,
        (mut faces, is_urn): (Vec<(i64, Chance)>, bool),
        most_dice: usize,
        end: End,
    ) -> Self {
        if end == End::Bottom {
            faces.reverse();
        }
        let all = if is_urn { faces.iter().map(|&(_, count)| count).sum() } else { Chance::ONE };
        let with_later =
            |sum: &mut Chance, (face, chance)| Some((face, chance, std::mem::replace(sum, *sum + chance)));
        let faces = faces.into_iter().scan(Chance::ZERO, with_later).collect();
        let mut later = vec![Chance::ONE];
        weigh(all, is_urn, most_dice, &mut later);
        Self {
            source,
            column,
            most_dice,
            is_urn,
            faces,
            here: vec![Chance::ONE],
            later,
            from_here: vec![Chance::ONE],
            arrivals: Vec::new(),
        }
    }

    pub fn faces(&self) -> impl Iterator<Item = i64> {
        self.faces.iter().map(|face| face.0)
    }

    /// The weight that so many dice start a walk with.
    pub fn start(&self, dice: usize) -> Chance {
        Chance::ONE / self.later[dice]
    }

    /// What changes the weight of so many dice that are `left` as `more` arrive.
    pub fn factor_of_arrival(&self, left: usize, more: usize) -> Chance {
        self.later[left] / self.later[left + more]
    }

    pub fn reach(&mut self, face: i64, budget: &mut Budget) -> Budgeted<()> {
        self.here.truncate(1);
        if let Some((_, chance, later)) = self.faces.pop_if(|next| next.0 == face) {
            budget.spend(8 * self.most_dice)?;
            let most =
                if self.is_urn { self.most_dice.min(chance.to_f64() as usize) } else { self.most_dice };
            weigh(chance, self.is_urn, most, &mut self.here);
            std::mem::swap(&mut self.from_here, &mut self.later);
            weigh(later, self.is_urn, self.most_dice, &mut self.later);
        }
        budget.spend(20)
    }

    /// At its last face, all the dice that are left show it.
    #[inline]
    pub fn is_at_end(&self) -> bool {
        self.faces.is_empty()
    }

    /// The weight of all the ways for `left` dice to go on, with `shown` of them on this face, or else
    /// with that many `or_more`. With it come the operations that this took.
    #[inline]
    pub fn rest(&self, left: usize, shown: usize, or_more: bool) -> (Chance, usize) {
        let (most, mut sum) =
            ((if or_more { left } else { shown.min(left) }).min(self.here.len() - 1), Chance::ZERO);
        if shown <= FEW_COUNTS && most > shown + FEW_COUNTS {
            let fewer: Chance = (0..shown).map(|count| self.here[count] * self.later[left - count]).sum();
            if fewer < self.from_here[left] * MOST_TAKEN {
                return (self.from_here[left] - fewer, shown);
            }
        }
        for more in shown..=most {
            // The weights rise and then fall, so once one is lost in rounding, so are all that follow.
            let before = sum;
            sum += self.here[more] * self.later[left - more];
            if sum == before && !sum.is_zero() {
                return (sum, more - shown);
            }
        }
        (sum, (most + 1).saturating_sub(shown))
    }
}
