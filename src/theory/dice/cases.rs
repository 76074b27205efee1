//! Goes through the ways that dice can fall, one by one. The plain evaluator says what each gives.

use std::ops::Range;

use super::pools::counted;
use crate::budget::{Budget, Halt, require};
use crate::language::tree::{NEGLIGIBLE, NumberForm, Operator, Part, PoolForm};
use crate::language::{DiceList, Draws, Faces, Sequel};
use crate::real::Sampler;
use crate::stream::Further;
use crate::theory::Chance;

/// A distribution with its arguments.
type Named = (Sampler, [i64; 2]);

/// The draws of one case. A place that the evaluator doesn't ask for is no part of it.
///
/// Where the order of pools makes no difference, only cases with each group's draws in ascending order
/// come, each with the chance of all its orders. Draws that give the same die come as one.
#[derive(Default)]
pub(crate) struct Cases {
    /// Empty where the order is needed.
    sequels: Vec<Sequel>,
    /// The draws that were asked for, in that order.
    path: Vec<Step>,
    asked: usize,
    /// Whether the last of those is new to the path.
    is_fresh: bool,
    stays_in_places: bool,
    is_continuous: bool,
    /// The last arguments of a named distribution, with the chance of each of its values.
    law: Option<(Named, Vec<(i64, Chance)>)>,
    /// Of working out one case.
    cost: u64,
    /// There are no more cases than this.
    pub most: u64,
    /// And no fewer than this.
    pub least: u64,
}

#[derive(Clone, Copy)]
struct Step {
    place: usize,
    draw: u32,
    /// How many draws, from that one on, it stands for.
    alike: u32,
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
        let sure = DiceList::of_parts(parts.clone().flat_map(always_rolled));
        let cost = 20 + 3 * parts.map(Part::cost).sum::<u64>();
        Self {
            sequels,
            path: Vec::new(),
            asked: 0,
            is_fresh: false,
            least: sure.cases(needs_order),
            stays_in_places: false,
            is_continuous: dice.is_continuous(),
            law: None,
            cost,
            most: dice.cases(needs_order),
        }
    }

    /// The most operations that [`Self::for_each`] takes.
    pub fn operations(&self) -> u64 {
        self.most.saturating_mul(self.cost)
    }

    /// Whether they are few enough to go through, with so many operations.
    pub(super) fn can_be_counted(&self, operations: u64) -> bool {
        const MOST_CASES: u64 = 100_000_000;
        self.most <= MOST_CASES && self.operations() <= operations
    }

    pub fn least_operations(&self) -> u64 {
        self.least.saturating_mul(self.cost)
    }

    /// `roll` works out a case from its draws, and `take` gets what that gave, with its chance.
    pub fn for_each<S, T, E: From<Halt>>(
        &mut self,
        (state, budget): (&mut S, &mut Budget),
        mut roll: impl FnMut(&mut S, &mut Self) -> T,
        mut take: impl FnMut(&mut S, T, Chance, &mut Budget) -> Result<(), E>,
    ) -> Result<(), E> {
        require(!self.is_continuous)?;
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
            while self.path.pop_if(|step| step.draw + step.alike >= step.end).is_some() {}
            let Some(last) = self.path.last_mut() else { return Ok(()) };
            (last.draw, last.members) = (last.draw + last.alike, 0);
        }
    }

    /// `share` gives the chance of a draw.
    fn draw(&mut self, place: usize, sides: u32, share: impl FnOnce(u32) -> f64) -> u32 {
        let index = self.asked;
        self.asked += 1;
        let known = self.path.get(index).copied();
        self.is_fresh = known.is_none_or(|step| step.members == 0);
        if let Some(step) = known.filter(|_| !self.is_fresh) {
            return step.draw;
        }
        let before = index.checked_sub(1).map(|before| self.path[before]);
        let sequel = self.sequels.get(place).copied().unwrap_or(Sequel::None);
        let group = before.filter(|before| sequel != Sequel::None && before.place + 1 == place);
        // Among the dice that are left, the same position holds the next die of the pool.
        let draw = known.map_or(group.map_or(0, |last| last.draw), |step| step.draw);
        let members = group.map_or(1, |last| last.members + 1);
        let equal = group
            .filter(|last| (sequel == Sequel::Rolled || last.alike > 1) && last.draw == draw)
            .map_or(1, |last| last.equal + 1);
        let share = if draw < sides { share(draw) * f64::from(members) / f64::from(equal) } else { 0.0 };
        let chance = before.map_or(Chance::ONE, |before| before.chance) * share;
        self.path.truncate(index);
        self.path.push(Step {
            place,
            draw: draw.min(sides - 1),
            alike: 1,
            end: if chance.is_zero() { 0 } else { sides },
            members,
            equal,
            chance,
        });
        draw.min(sides - 1)
    }
}

impl Draws for Cases {
    fn sample(&mut self, place: usize, sampler: Sampler, arguments: [i64; 2]) -> Option<i64> {
        let known = self.law.take().filter(|(known, _)| *known == (sampler, arguments));
        let values = known.map(|(_, values)| values).or_else(|| counted(sampler, arguments))?;
        let (value, chance) = values[self.draw(place, values.len() as u32, |_| 1.0) as usize];
        if let Some(step) = self.path.last_mut().filter(|_| self.is_fresh) {
            step.chance = step.chance * chance;
        }
        self.law = Some(((sampler, arguments), values));
        Some(value)
    }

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

    fn alike(&mut self, draws: &dyn Fn() -> Range<u32>) {
        if let Some(step) = self.path.last_mut().filter(|_| self.is_fresh) {
            step.alike = draws().end - step.draw;
            step.chance = step.chance * f64::from(step.alike);
        }
    }

    fn chance(&mut self, place: usize, part: u64, whole: u64) -> bool {
        self.draw(place, 2, |draw| [whole - part, part][draw as usize] as f64 / whole as f64) == 1
    }
}

/// The groups of plain dice in it that every case rolls.
fn always_rolled(part: Part) -> Vec<Part> {
    let mut inner = part.parts();
    match part {
        Part::Pool(pool) => match &pool.form {
            PoolForm::Dice(dice)
                if matches!(dice.faces, Faces::Numbered(_)) && dice.rolled_count.is_none() =>
            {
                return Vec::from_iter(
                    (dice.explosion.is_none() && dice.reroll_once.is_none()).then_some(part),
                );
            }
            PoolForm::If { .. } => inner.truncate(1),
            PoolForm::Repeat(0, _) => inner.clear(),
            _ => {}
        },
        Part::Number(number) => {
            if let NumberForm::If { .. }
            | NumberForm::Lookup { .. }
            | NumberForm::Binary(Operator::And | Operator::Or, ..) = number.form
            {
                inner.truncate(1);
            }
        }
    }
    inner.into_iter().flat_map(always_rolled).collect()
}
