//! The totals of one die, as runs of equally likely ones. A die of any size is one run, so its totals
//! are listed only where a question tells them apart.

use crate::budget::{Budget, Budgeted, Halt, require};
use crate::language::Faces;
use crate::language::tree::{Dice, MAX_VALUE, Set, holds};
use crate::real::{CountingLaw, Sampler};
use crate::theory::Chance;
use crate::theory::dice::joint::Joint;
use crate::theory::dice::limits::{MAX_WORDS, following};
use crate::theory::dice::rows::ROW_COST;
use crate::theory::dice::terms::{Form, Terms};
use crate::theory::dice::totals::{self, Chances};
use crate::totals::ByTotal;

#[derive(Debug, Clone, Copy)]
pub(super) struct Run {
    first: i64,
    last: i64,
    /// Of each total.
    chance: Chance,
}

impl Run {
    pub fn single((total, chance): (i64, Chance)) -> Self {
        Self { first: total, last: total, chance }
    }

    fn length(self) -> u64 {
        self.last.abs_diff(self.first) + 1
    }

    fn whole_chance(self) -> Chance {
        self.chance * self.length() as f64
    }
}

/// The values at which being in one of `sets` changes, in ascending order.
pub(super) fn edges<'a>(sets: impl IntoIterator<Item = &'a Set>) -> Vec<i64> {
    let ends = sets.into_iter().flatten().flat_map(|range| [*range.start(), range.end().saturating_add(1)]);
    let mut edges = Vec::from_iter(ends.filter(|edge| (-MAX_VALUE..=MAX_VALUE).contains(edge)));
    edges.sort_unstable();
    edges.dedup();
    edges
}

/// The same totals, in runs that pass no edge.
fn cut(runs: &[Run], edges: &[i64]) -> Vec<Run> {
    let mut pieces = Vec::new();
    for mut run in runs.iter().copied() {
        let later = &edges[edges.partition_point(|&edge| edge <= run.first)..];
        for &edge in &later[..later.partition_point(|&edge| edge <= run.last)] {
            pieces.push(Run { last: edge - 1, ..run });
            run.first = edge;
        }
        pieces.push(run);
    }
    pieces
}

/// The runs outside `set`, and those inside it.
fn split(runs: &[Run], set: Option<&Set>) -> [Vec<Run>; 2] {
    let is_outside = |run: &Run| !set.is_some_and(|set| holds(set, run.first));
    cut(runs, &edges(set)).into_iter().partition(is_outside).into()
}

/// For a die's first roll after any reroll, and for its extra rolls: the faces that end it, and those
/// that explode.
pub(super) fn rolls(dice: &Dice, budget: &mut Budget) -> Budgeted<[[Vec<Run>; 2]; 2]> {
    let sides = Chance::new(dice.faces.sides().into());
    let plain = match &dice.faces {
        Faces::Numbered(last) => vec![Run { first: 1, last: (*last).into(), chance: Chance::ONE / sides }],
        Faces::Listed(faces) => {
            budget.spend(2 * ROW_COST * faces.len())?;
            let ways: ByTotal<Chance> = faces.iter().map(|&face| (face, Chance::ONE)).collect();
            ways.occurring().map(|(face, ways)| Run::single((face, ways / sides))).collect()
        }
    };
    let [kept, replaced] = split(&plain, dice.reroll_once.as_ref());
    let again: Chance = replaced.iter().map(|run| run.whole_chance()).sum();
    let times = |share: Chance| move |run: Run| Run { chance: run.chance * share, ..run };
    let first =
        kept.into_iter().map(times(again + Chance::ONE)).chain(replaced.into_iter().map(times(again)));
    let exploding = dice.explosion.as_ref().map(|explosion| &explosion.on);
    Ok([first.collect(), plain].map(|runs| split(&runs, exploding)))
}

/// Of a die that adds up its extra rolls. They may overlap.
pub(super) fn totals(dice: &Dice, budget: &mut Budget) -> Budgeted<Vec<Run>> {
    let [first, extra] = rolls(dice, budget)?;
    let (depth, is_capped) = following(dice, budget);
    let (mut ended, mut earned) = (Vec::new(), totals::certain(0));
    for roll in 0..=depth {
        let [ending, exploding] = if roll == 0 { &first } else { &extra };
        let runs = earned.values().len() as u64 * (ending.len() + exploding.len()) as u64;
        budget.spend(ROW_COST as u64 * (runs + 10))?;
        require(4 * (ended.len() as u64 + runs) <= MAX_WORDS as u64)?;
        let added = |runs: &[Run]| {
            let add = |(sum, chance): (i64, Chance)| {
                runs.iter().map(move |run| Run {
                    first: sum + run.first,
                    last: sum + run.last,
                    chance: chance * run.chance,
                })
            };
            Vec::from_iter(earned.occurring().flat_map(add))
        };
        ended.extend(added(ending));
        if roll < depth {
            earned = listed(&added(exploding), budget)?;
        } else if is_capped {
            ended.extend(added(exploding));
        }
    }
    Ok(ended)
}

pub(super) fn listed(runs: &[Run], budget: &mut Budget) -> Budgeted<Chances> {
    let totals: u64 = runs.iter().map(|run| run.length()).sum();
    require(3 * totals <= MAX_WORDS as u64)?;
    budget.spend(4 * totals)?;
    Ok(runs.iter().flat_map(|run| (run.first..=run.last).map(|total| (total, run.chance))).collect())
}

/// One total stands for all between two edges.
pub(super) fn merged(runs: &[Run], edges: &[i64]) -> Chances {
    let stand_in = |total: i64| edges[..edges.partition_point(|&edge| edge <= total)].last().copied();
    cut(runs, edges)
        .iter()
        .map(|run| (stand_in(run.first).unwrap_or(-MAX_VALUE - 1), run.whole_chance()))
        .collect()
}

/// The chances of one die of a roll, whose `operands` are known.
pub(crate) fn one_die(terms: &Terms, die: &Form, operands: &[i64], budget: &mut Budget) -> Budgeted<Joint> {
    let runs = match *die {
        Form::Table(place) => return Ok(terms.tables[place].clone()),
        Form::Die(group) => totals(terms.groups[group], budget)?,
        Form::Spin(wheel) => {
            let pockets = wheel.pocket_count();
            vec![Run {
                first: 37 - i64::from(pockets),
                last: 36,
                chance: Chance::new(1.0 / f64::from(pockets)),
            }]
        }
        Form::Uniform(_) => {
            let last = operands[0].max(1);
            vec![Run { first: 1, last, chance: Chance::new(1.0 / last as f64) }]
        }
        Form::Coin(_) => {
            let whole = operands[1].abs().max(1);
            let part = (operands[0] * operands[1].signum()).clamp(0, whole);
            [(0, whole - part), (1, part)]
                .map(|(answer, ways)| Run::single((answer, Chance::new(ways as f64 / whole as f64))))
                .into()
        }
        Form::Sample(_, sampler) => counted(sampler, [operands[0], operands[1]])
            .ok_or(Halt::PastBudget)?
            .into_iter()
            .map(Run::single)
            .collect(),
        Form::Urn(ref dice) => {
            let size: u64 = dice.iter().map(|&(_, count)| count).sum();
            dice.iter()
                .map(|&(die, count)| Run::single((die, Chance::new(count as f64 / size as f64))))
                .collect()
        }
        _ => unreachable!("{die:?} isn't a die"),
    };
    Joint::of_totals(&listed(&runs, budget)?, budget)
}

/// Each value of a Poisson or a binomial distribution that has a chance. None where the arguments are wrong.
pub(crate) fn counted(sampler: Sampler, arguments: [i64; 2]) -> Option<Vec<(i64, Chance)>> {
    let law = CountingLaw::new(sampler, arguments)?;
    let step = |weight: &mut Chance, (value, factor): (i64, f64)| {
        *weight = *weight * factor;
        (!weight.is_zero()).then_some((value, *weight))
    };
    let below = (0..law.mode).rev().map(|value| (value, 1.0 / law.rise(value)));
    let mut ways = Vec::from_iter(below.scan(Chance::ONE, step));
    ways.reverse();
    ways.push((law.mode, Chance::ONE));
    ways.extend(
        (law.mode..*law.values().end()).map(|value| (value + 1, law.rise(value))).scan(Chance::ONE, step),
    );
    let all: Chance = ways.iter().map(|&(_, own)| own).sum();
    Some(ways.into_iter().map(|(value, own)| (value, own / all)).collect())
}
