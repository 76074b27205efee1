//! All of the exact theory of a text: that of each result, and of their combinations.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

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
        let of_result =
            |(result, ways): (usize, Option<_>)| Distribution::of_result(dice, result, ways?).map(Arc::new);
        let each = Vec::from_iter(each.into_iter().enumerate().map(of_result));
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
