//! The highest value that has any chance, which is how many dice of `(E)d6` have places.

use crate::language::dice_list::DiceList;
use crate::language::evaluate::Evaluator;
use crate::language::tree::{Number, Part};

/// The steps of evaluation that a whole text may take.
const BUDGET: usize = 20_000_000;

#[derive(Default)]
pub(super) struct Search {
    evaluator: Evaluator,
    spent: usize,
}

impl Search {
    /// Of a number that has no names in it. None if the budget doesn't settle it.
    ///
    /// Mostly its upper bound can occur, and one roll that gives it is the proof. Otherwise every
    /// roll is tried.
    pub fn highest(&mut self, number: &Number) -> Option<i64> {
        let sides = DiceList::of_parts([Part::Number(number)]).sides();
        let (bound, cost) = (*number.bounds.end(), Part::Number(number).depth_and_steps().1 + number.places);
        let mut value = |draws: &[u32]| {
            self.spent += cost;
            self.evaluator.rolled(number, draws, 0, &[]).ok().filter(|_| self.spent <= BUDGET)
        };

        let mut draws = Vec::from_iter(sides.iter().map(|sides| sides - 1));
        let mut best = value(&draws)?;
        for (place, &sides) in sides.iter().enumerate() {
            let mut chosen = draws[place];
            for draw in 0..sides {
                if best == bound {
                    return Some(best);
                }
                draws[place] = draw;
                let found = value(&draws)?;
                if found > best {
                    (best, chosen) = (found, draw);
                }
            }
            draws[place] = chosen;
        }

        draws.fill(0);
        while best < bound {
            best = best.max(value(&draws)?);
            let Some(place) = (0..sides.len()).find(|&place| draws[place] + 1 < sides[place]) else { break };
            draws[..place].fill(0);
            draws[place] += 1;
        }
        Some(best)
    }
}
