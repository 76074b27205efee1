//! All of the exact theory of a text: that of each result, and of their combinations.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::continuous::Continuous;
use super::{Chance, Distribution, LEAST_TOLD, dice};
use crate::budget::Stopped;
use crate::combinations::{Joint, MAX_COMBINATIONS};
use crate::language::Expression;

/// What is past the budget is None.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Exact {
    pub each: Vec<Option<Arc<Distribution>>>,
    pub joint: Option<Arc<JointDistribution>>,
}

/// The chance of each combination of several results.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct JointDistribution {
    pub chances: Joint<Chance>,
    /// Of one that isn't among them.
    pub of_others: Chance,
}

impl Exact {
    pub fn of(dice: &Expression) -> Result<Self, Stopped> {
        let dice::Ways { each, joint } = dice::ways(dice)?;
        let continuous = dice.is_continuous().then(|| Continuous::of(dice));
        let of_result = |(result, ways): (usize, Option<_>)| match ways {
            Some(ways) => Distribution::of_result(dice, result, ways),
            None if dice.outputs()[result].outcome_type.is_real() => {
                continuous.as_ref()?.law(result).map(Distribution::of_law)
            }
            None => {
                let ways = continuous.as_ref()?.ways(&[result])?.into_iter();
                Distribution::of_result(
                    dice,
                    result,
                    ways.map(|(totals, chance)| (totals[0], chance)).collect(),
                )
            }
        };
        let each = Vec::from_iter(each.into_iter().enumerate().map(of_result).map(|own| own.map(Arc::new)));
        let together = || {
            let mut ways = continuous.as_ref()?.ways(&Vec::from_iter(0..each.len()))?;
            ways.retain(|totals, _| dice.keeps(totals));
            Some(ways)
        };
        let has_table = each.len() > 1 && !dice.are_real().contains(&true);
        let joint = joint.or_else(|| has_table.then(together)?).filter(|_| has_table);
        let least = each[0].as_ref().map(|first| first.told(Chance::ZERO));
        let joint =
            joint.zip(least).and_then(|(ways, least)| JointDistribution::from_ways(ways, !least.is_zero()));
        Ok(Self { each, joint: joint.map(Arc::new) })
    }
}

impl JointDistribution {
    /// The ways are in proportion to the chances. With `is_open`, the rarest weren't followed. None if they are too many.
    pub fn from_ways(mut chances: Joint<Chance>, is_open: bool) -> Option<Self> {
        let (all, is_only): (Chance, _) = (chances.values().copied().sum(), chances.len() == 1 && !is_open);
        chances
            .values_mut()
            .for_each(|ways| *ways = if is_only { Chance::ONE } else { (*ways / all).below_one() });
        let least = Chance::new(if is_open { LEAST_TOLD } else { 0.0 });
        chances.retain(|_, chance| !chance.is_zero() && *chance >= least);
        let of_others = if is_open { Chance::less_than(least) } else { Chance::ZERO };
        (chances.len() <= MAX_COMBINATIONS).then_some(Self { chances, of_others })
    }
}
