//! Combines independent numbers: as whole lists where their totals lie close, and else pair by pair.
//!
//! Nothing is taken from a number near its own size, so the rarest total is as accurate as the commonest.

mod addend;
mod keep;
#[cfg(test)]
mod tests;
mod uniform;

use std::borrow::Cow;
use std::cmp::Reverse;

use addend::Addend;

use super::joint::Joint;
use super::limits::MAX_WORDS;
use super::rows::ROW_COST;
use super::terms::{End, FAULT};
use crate::budget::{Budget, Budgeted};
use crate::theory::Chance;
use crate::totals::ByTotal;

/// Never empty.
pub(super) type Chances = ByTotal<Chance>;

/// The longest list of consecutive totals.
const MAX_WIDTH: u64 = MAX_WORDS as u64 / 2;
/// What a pair of totals costs where they aren't in lists.
const PAIR_COST: u64 = 2 * ROW_COST as u64;

pub(super) fn certain(total: i64) -> Chances {
    ByTotal::consecutive(total, vec![Chance::ONE])
}

/// How many whole numbers it spans.
fn width(chances: &Chances) -> u64 {
    match chances.total_at(0) {
        FAULT => u64::MAX,
        lowest => chances.total_at(chances.values().len() - 1).abs_diff(lowest) + 1,
    }
}

fn entries(chances: &Chances) -> u64 {
    chances.values().len() as u64
}

/// One for each whole number that it spans.
fn listed(chances: &Chances) -> Cow<'_, [Chance]> {
    if width(chances) == entries(chances) {
        return chances.values().into();
    }
    let mut list = vec![Chance::ZERO; width(chances) as usize];
    chances.entries().for_each(|(total, chance)| list[(total - chances.total_at(0)) as usize] = chance);
    list.into()
}

pub(super) fn scaled(chances: Chances, factor: i64) -> Chances {
    let scale = |total: i64| total.checked_mul(factor).filter(|_| total != FAULT).unwrap_or(FAULT);
    if factor == 1 {
        chances
    } else {
        chances.entries().map(|(total, chance)| (scale(total), chance)).collect()
    }
}

/// Like dice, or one of any other number.
struct Group {
    die: Chances,
    count: u64,
    /// None where its totals are too far apart for a list.
    addend: Option<Addend>,
}

impl Group {
    fn new((die, count): (Chances, u64)) -> Self {
        Self { addend: (width(&die) <= MAX_WIDTH).then(|| Addend::new(&die)), die, count }
    }

    /// How much wider it makes a sum.
    fn span(&self) -> u64 {
        self.count.saturating_mul(width(&self.die) - 1)
    }

    /// The operations that adding all its dice to a list of this width takes.
    fn cost(&self, width: u64) -> u64 {
        let mean_width = width.saturating_add((self.span() - self.span() / self.count) / 2);
        self.addend.as_ref().map_or(u64::MAX, |addend| addend.cost(mean_width).saturating_mul(self.count))
    }

    fn add_to(mut self, mut sum: Chances, budget: &mut Budget) -> Budgeted<Chances> {
        while self.count > 0 {
            let pairs = (entries(&sum) * entries(&self.die)).saturating_mul(PAIR_COST);
            let fits = width(&sum).saturating_add(self.span()) <= MAX_WIDTH;
            sum = match self.addend.as_ref().filter(|addend| fits && addend.cost(width(&sum)) <= pairs) {
                Some(addend) => {
                    check_in_full(self.cost(width(&sum)), budget)?;
                    budget.spend(addend.cost(width(&sum)))?;
                    let lowest = sum.total_at(0).saturating_add(self.die.total_at(0));
                    let mut list = addend.add_to(&listed(&sum));
                    trim_end(&mut list, Chance::new(budget.least));
                    let skipped =
                        list.iter().take_while(|&&chance| chance < Chance::new(budget.least)).count();
                    list.drain(..skipped);
                    ByTotal::consecutive(lowest.saturating_add(skipped as i64), list)
                }
                None => add_pairs(&sum, &self.die, budget)?,
            };
            self.count -= 1;
        }
        Ok(sum)
    }
}

/// Leaves at least one.
fn trim_end(list: &mut Vec<Chance>, least: Chance) {
    list.truncate(1 + list.iter().rposition(|&chance| chance >= least).unwrap_or(0));
}

fn add_pairs(a: &Chances, b: &Chances, budget: &mut Budget) -> Budgeted<Chances> {
    let (a, b) = (Joint::of_totals(a, budget)?, Joint::of_totals(b, budget)?);
    let sums = a.combine(&b, 1, budget, |a, b, sum| {
        sum[0] = if a[0] == FAULT || b[0] == FAULT { FAULT } else { a[0].saturating_add(b[0]) };
    })?;
    Ok(sums.by_total())
}

/// The operations that adding `groups` in turn to a list of this width takes.
fn cost<'a>(groups: impl IntoIterator<Item = &'a Group>, width: u64) -> u64 {
    let add = |(cost, width): (u64, u64), group: &Group| {
        (cost.saturating_add(group.cost(width)), width.saturating_add(group.span()))
    };
    groups.into_iter().fold((0, width), add).0
}

/// The sum of so many of each die.
pub(super) fn sum(dice: Vec<(Chances, u64)>, budget: &mut Budget) -> Budgeted<Chances> {
    let mut groups = Vec::from_iter(dice.into_iter().filter(|&(_, count)| count > 0).map(Group::new));
    // The narrowest first keeps the list short for longest. But a lone number that is slow to add goes
    // before all, where it has nothing to be added to.
    groups.sort_by_key(|group| width(&group.die));
    let lone = (0..groups.len()).filter(|&place| groups[place].count == 1);
    if let Some(slowest) =
        lone.min_by_key(|&place| Reverse(groups[place].addend.as_ref().map(Addend::passes)))
    {
        groups[..=slowest].rotate_right(1);
    }

    // Uniform dice are much quicker to add up on their own, but that sum may be slow to add to the rest.
    let is_uniform = |group: &Group| group.addend.as_ref().is_some_and(Addend::is_uniform);
    let like_sides = |group: &Group| {
        (0..group.count).map({
            let sides = width(&group.die) as usize;
            move |_| sides
        })
    };
    let mut sides = Vec::from_iter(groups.iter().filter(|group| is_uniform(group)).flat_map(like_sides));
    sides.sort_unstable();
    let uniform_width = 1 + sides.iter().map(|&sides| sides as u64 - 1).sum::<u64>();
    let others = groups.iter().filter(|group| !is_uniform(group));
    let together = uniform::cost(&sides).saturating_add(cost(others, uniform_width));

    let mut sum = certain(0);
    if uniform_width <= MAX_WIDTH && together <= cost(&groups, 1) {
        let (mut lowest, mut each_way) = (0_i64, Chance::ONE);
        for Group { die, count, .. } in groups.extract_if(.., |group| is_uniform(group)) {
            lowest = lowest.saturating_add(die.total_at(0).saturating_mul(count as i64));
            each_way = each_way * die.values()[0].pow(count);
        }
        sum = ByTotal::consecutive(lowest, uniform::ways(&sides, budget)?);
        sum.values_mut().iter_mut().for_each(|ways| *ways = *ways * each_way);
    }
    groups.into_iter().try_fold(sum, |sum, group| group.add_to(sum, budget))
}

/// The sum of the `kept` of `count` such dice that are nearest to `end`. None where their faces are
/// so few and far apart that a walk over them is quicker.
pub(super) fn best(
    die: &Chances,
    (count, kept): (u32, u32),
    end: End,
    budget: &mut Budget,
) -> Budgeted<Option<Chances>> {
    if width(die).saturating_mul(kept.into()) > MAX_WIDTH {
        return Ok(None);
    }
    let sign = if end == End::Top { 1 } else { -1 };
    let die = scaled(die.clone(), sign);
    let addend = Addend::new(&die);
    let cost = keep::cost(&addend, count, kept) as u64;
    if u64::from(kept + 1).saturating_pow(entries(&die) as u32).saturating_mul(PAIR_COST) < cost {
        return Ok(None);
    }
    check_in_full(cost, budget)?;
    let sum = keep::ways(&addend, count, kept, budget)?;
    Ok(Some(scaled(ByTotal::consecutive(die.total_at(0).saturating_mul(kept.into()), sum), sign)))
}

/// Whichever of two numbers is nearer to `end`, or else a fault of either.
pub(super) fn extreme(a: &Chances, b: &Chances, end: End, budget: &mut Budget) -> Budgeted<Joint> {
    let sides = [a, b].into_iter().enumerate();
    let mut worst_first: Vec<_> =
        sides.flat_map(|(side, chances)| chances.occurring().map(move |entry| (side, entry))).collect();
    worst_first.sort_by_key(|&(_, (total, _))| match end {
        _ if total == FAULT => i64::MAX,
        End::Top => total,
        End::Bottom => -total,
    });
    let (mut extreme, mut beaten) = (Joint::new(1), [Chance::ZERO; 2]);
    for (side, (total, chance)) in worst_first {
        extreme.add(&[total], chance * beaten[1 - side], budget)?;
        beaten[side] += chance;
    }
    Ok(extreme)
}

/// For an estimate that counts every total, and so is far too high where some are left out.
fn check_in_full(operations: u64, budget: &mut Budget) -> Budgeted<()> {
    if budget.least == 0.0 { budget.check(operations) } else { Ok(()) }
}
