//! What the tests of theory and results share.

use std::collections::BTreeMap;

use super::{Distribution, Exact};
use crate::language::Expression;
use crate::testing::dice;

pub(crate) fn distribution(text: &str) -> Distribution {
    distribution_of(&dice(text))
}

pub(crate) fn distribution_of(dice: &Expression) -> Distribution {
    Distribution::clone(
        &Exact::of(dice).unwrap().each.remove(0).unwrap_or_else(|| panic!("{dice} is past the budget")),
    )
}

/// To this share of `expected`, so 0 must be met exactly.
#[track_caller]
pub(crate) fn assert_close(actual: f64, expected: f64, tolerance: f64, what: impl std::fmt::Debug) {
    assert!((actual - expected).abs() <= tolerance * expected.abs(), "{what:?}: {actual} for {expected}");
}

/// Calls `visit` with every list of draws of dice with these sides.
pub(crate) fn for_each_roll(sides: &[u32], mut visit: impl FnMut(&[u32])) {
    let mut draws = vec![0; sides.len()];
    loop {
        visit(&draws);
        let Some(die) = (0..sides.len()).find(|&die| draws[die] + 1 < sides[die]) else { return };
        draws[die] += 1;
        draws[..die].fill(0);
    }
}

/// How often each value came, over all the equally likely cases.
#[derive(Debug, Default)]
pub(crate) struct Census(pub BTreeMap<i64, u64>);

impl Census {
    pub fn add(&mut self, value: i64) {
        *self.0.entry(value).or_default() += 1;
    }

    pub fn cases(&self) -> u64 {
        self.0.values().sum()
    }

    pub fn mean(&self) -> f64 {
        self.0.iter().map(|(&value, &count)| value * count as i64).sum::<i64>() as f64 / self.cases() as f64
    }

    pub fn std_dev(&self) -> f64 {
        let mean = self.mean();
        let square =
            |(&value, &count): (&i64, &u64)| (value as f64 - mean) * (value as f64 - mean) * count as f64;
        (self.0.iter().map(square).sum::<f64>() / self.cases() as f64).sqrt()
    }

    /// The lowest value that at least this many fortieths of the cases don't exceed.
    pub fn quantile(&self, fortieths: u64) -> i64 {
        let (mut so_far, cases) = (0, self.cases());
        let reaches = |&(_, count): &(&i64, &u64)| {
            so_far += count;
            40 * so_far >= fortieths * cases
        };
        *self.0.iter().find(reaches).expect("there is a case").0
    }

    #[track_caller]
    pub fn assert_is(&self, forecast: &super::Forecast, what: impl std::fmt::Debug) {
        assert_close(forecast.mean, self.mean(), 1e-11, &what);
        assert_close(forecast.std_dev, self.std_dev(), 1e-11, &what);
        assert_eq!((forecast.low, forecast.high), (self.quantile(1), self.quantile(39)), "{what:?}");
    }
}
