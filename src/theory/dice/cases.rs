//! Goes through the ways that dice can fall, one by one. The plain evaluator says what each gives.

use crate::budget::{Budget, Halt};
use crate::language::tree::{NEGLIGIBLE, Part};
use crate::language::{DiceList, Draws, Sequel};
use crate::stream::Further;
use crate::theory::Chance;

/// The draws of one case. A place that the evaluator doesn't ask for is no part of it.
///
/// Where the order of pools makes no difference, only cases with each group's draws in ascending order
/// come, each with the chance of all its orders.
#[derive(Default)]
pub(crate) struct Cases {
    /// Empty where the order is needed.
    sequels: Vec<Sequel>,
    /// The draws that were asked for, in that order.
    path: Vec<Step>,
    asked: usize,
    stays_in_places: bool,
    /// Of working out one case.
    cost: u64,
    /// There are no more cases than this.
    pub most: u64,
}

#[derive(Clone, Copy)]
struct Step {
    place: usize,
    draw: u32,
    /// One more than the last draw to try.
    end: u32,
    /// How many draws of its group there are up to here, and how many of the last of them are equal.
    members: u32,
    equal: u32,
    /// Of the path up to here.
    chance: Chance,
}

impl Cases {
    /// Of `parts`, in the order of their places.
    pub fn new<'a>(parts: impl Iterator<Item = Part<'a>> + Clone, needs_order: bool) -> Self {
        let dice = DiceList::of_parts(parts.clone());
        let sequels = if needs_order { Vec::new() } else { dice.sequels() };
        let cost = 20 + 3 * parts.map(Part::cost).sum::<u64>();
        Self {
            sequels,
            path: Vec::new(),
            asked: 0,
            stays_in_places: false,
            cost,
            most: dice.cases(needs_order),
        }
    }

    /// The most operations that [`Self::for_each`] takes.
    pub fn operations(&self) -> u64 {
        self.most.saturating_mul(self.cost)
    }

    /// `roll` works out a case from its draws, and `take` gets what that gave, with its chance.
    pub fn for_each<S, T, E: From<Halt>>(
        &mut self,
        (state, budget): (&mut S, &mut Budget),
        mut roll: impl FnMut(&mut S, &mut Self) -> T,
        mut take: impl FnMut(&mut S, T, Chance, &mut Budget) -> Result<(), E>,
    ) -> Result<(), E> {
        self.path.clear();
        self.stays_in_places = budget.stays_in_places;
        loop {
            budget.spend(self.cost)?;
            self.asked = 0;
            let rolled = roll(state, self);
            let chance = self.path.last().map_or(Chance::ONE, |step| step.chance);
            if !chance.is_zero() {
                take(state, rolled, chance, budget)?;
            }
            while self.path.pop_if(|step| step.draw + 1 >= step.end).is_some() {}
            let Some(last) = self.path.last_mut() else { return Ok(()) };
            (last.draw, last.members) = (last.draw + 1, 0);
        }
    }

    /// `share` gives the chance of a draw.
    fn draw(&mut self, place: usize, sides: u32, share: impl FnOnce(u32) -> f64) -> u32 {
        let index = self.asked;
        self.asked += 1;
        let known = self.path.get(index).copied();
        if let Some(step) = known.filter(|step| step.members > 0) {
            return step.draw;
        }
        let before = index.checked_sub(1).map(|before| self.path[before]);
        let sequel = self.sequels.get(place).copied().unwrap_or(Sequel::None);
        let group = before.filter(|before| sequel != Sequel::None && before.place + 1 == place);
        // Among the dice that are left, the same position holds the next die of the pool.
        let draw = known.map_or(group.map_or(0, |last| last.draw), |step| step.draw);
        let members = group.map_or(1, |last| last.members + 1);
        let equal = group
            .filter(|last| sequel == Sequel::Rolled && last.draw == draw)
            .map_or(1, |last| last.equal + 1);
        let share = if draw < sides { share(draw) * f64::from(members) / f64::from(equal) } else { 0.0 };
        let chance = before.map_or(Chance::ONE, |before| before.chance) * share;
        self.path.truncate(index);
        self.path.push(Step {
            place,
            draw: draw.min(sides - 1),
            end: if chance.is_zero() { 0 } else { sides },
            members,
            equal,
            chance,
        });
        draw.min(sides - 1)
    }
}

impl Draws for Cases {
    fn fixed(&mut self, place: usize, sides: u32) -> u32 {
        self.draw(place, sides, |_| 1.0 / f64::from(sides))
    }

    fn varying(&mut self, place: usize, sides: u32) -> u32 {
        self.fixed(place, sides)
    }

    /// A case that has become negligible ends here, with no chance.
    fn further(&mut self, _: usize, _: Further, sides: u32) -> Option<u32> {
        const NO_PLACE: usize = usize::MAX - 1;
        if self.stays_in_places {
            return None;
        }
        let is_followed = self.path[..self.asked].last().is_none_or(|step| step.chance.to_f64() > NEGLIGIBLE);
        let draw = self.draw(NO_PLACE, sides, |_| if is_followed { 1.0 / f64::from(sides) } else { 0.0 });
        is_followed.then_some(draw)
    }

    fn chance(&mut self, place: usize, part: u64, whole: u64) -> bool {
        self.draw(place, 2, |draw| [whole - part, part][draw as usize] as f64 / whole as f64) == 1
    }
}
