//! The exact test of the highest or lowest of many plays. No smooth curve fits where totals double.

use crate::theory::Distribution;

/// For each total that the extreme may be, the chances that it is at least that, and at most that.
pub(crate) struct Extreme(Vec<(i64, [f64; 2])>);

impl Extreme {
    pub fn new(distribution: &Distribution, plays: f64, is_highest: bool) -> Self {
        let tails = distribution.tails();
        let entries =
            distribution.by_total().entries().enumerate().filter(|(_, (_, chance))| !chance.is_zero());
        let mut rows = Vec::from_iter(entries.map(|(place, (total, _))| {
            let reaching = if is_highest { tails.at_least(place) } else { tails.at_most(place) };
            // The logarithm of the chance that no play gets so far.
            (total, [plays * libm::log1p(-reaching.to_f64().min(1.0)); 2])
        }));
        if !is_highest {
            rows.reverse();
        }
        for place in 0..rows.len() {
            let none_further = rows.get(place + 1).map_or(0.0, |(_, [next, _])| *next);
            rows[place].1 = [-libm::expm1(rows[place].1[0]), libm::exp(none_further)];
        }
        Self(rows)
    }

    /// Twice the lesser tail. A total that theory doesn't list is too rare to have been followed.
    pub fn p_value(&self, total: i64) -> f64 {
        self.0
            .iter()
            .find(|row| row.0 == total)
            .map_or(0.0, |(_, [reaches, stays])| (2.0 * reaches.min(*stays)).min(1.0))
    }

    /// The chance of a p-value of at most `level`.
    pub fn chance_of_p_value(&self, level: f64) -> f64 {
        let tails = |side: usize| self.0.iter().map(move |(_, tails)| tails[side]);
        let one_side =
            |side| tails(side).filter(|tail| 2.0 * tail <= level * (1.0 + 1e-9)).fold(0.0, f64::max);
        if level >= 1.0 { 1.0 } else { one_side(0) + one_side(1) }
    }
}
