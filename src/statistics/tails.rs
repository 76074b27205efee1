//! Where in a series of amounts a share or an amount lies, whatever their type: percentiles, and tails.

use super::alignment::Share;
use super::{Ending, Figures, Frequencies, Measure, Odds, Sheet, Value};
use crate::real::RoundBins;
use crate::theory::Chance;

impl Frequencies<'_> {
    /// Those that its plan asks for.
    pub(super) fn measure_marks(&self, sheet: &mut Sheet) {
        for (index, &percent) in self.marks.percentiles.iter().enumerate() {
            sheet.add(Measure::PERCENTILE.nth(index), || self.percentile(percent));
        }
        for measure in Measure::TAILS.into_iter().filter(|_| self.marks.observed.is_some()) {
            sheet.add(measure, || self.tail(measure).expect("a value was observed").share(self.size));
        }
    }

    /// The plays that this measure counts, if it is one of the two tails of the observed value.
    pub fn tail(&self, measure: Measure) -> Option<Ending<'static>> {
        let side =
            [Measure::SHARE_AT_MOST, Measure::SHARE_AT_LEAST].iter().position(|&own| own == measure)?;
        let observed = self.marks.observed?;
        let is_inside = |amount: f64| if side == 0 { amount <= observed } else { amount >= observed };
        let count =
            self.reals.map_or_else(|| self.count_where(is_inside), |reals| reals.tails(observed)[side]);
        let chance = self.law().map(|law| law.tails(observed)[side]).or_else(|| self.chance_where(is_inside));
        Some(Ending { name: "", count, chance })
    }

    pub fn percentile(&self, percent: f64) -> Figures {
        Figures {
            theory: self.exact_quantile(percent / 100.0).map(Value::at),
            ..Figures::measured(self.quantile(percent / 100.0).map(Value::at))
        }
    }

    /// Of what came, with linear interpolation.
    pub fn quantile(&self, share: f64) -> Option<f64> {
        let (counts, position) = (self.counts?, share * self.size.checked_sub(1)? as f64);
        let ranked = |mut rank: u64| match self.reals {
            Some(reals) => Some(reals.ranked(rank)),
            None => counts
                .occurring()
                .find(|&(_, count)| rank.checked_sub(count).map(|rest| rank = rest).is_none())
                .map(|(total, _)| self.outcome_type.value(total)),
        };
        let (low, high) = (ranked(position as u64)?, ranked(position.ceil() as u64)?);
        Some(low + (high / 2.0 - low / 2.0) * (2.0 * position.fract()))
    }

    /// The lowest amount that at least this share of all plays don't exceed.
    pub fn exact_quantile(&self, share: f64) -> Option<f64> {
        if let Some(law) = self.law() {
            return Some(law.quantile(share));
        }
        let mut so_far = 0.0;
        let (total, _) = self.exact?.by_total().occurring().find(|(_, chance)| {
            so_far += chance.to_f64();
            so_far >= share * (1.0 - 1e-12)
        })?;
        Some(self.outcome_type.value(total))
    }

    /// Of the amounts in one of any `bins`.
    pub fn share_in(&self, bins: RoundBins, bin: i64) -> Share {
        let [low, high] = [bin, bin + 1].map(|bin| bins.cut(bin));
        let is_inside = |amount| (low..high).contains(&amount);
        let count = self.reals.map_or_else(|| self.count_where(is_inside), |reals| reals.in_bin(bins, bin));
        let odds = match self.law() {
            Some(law) => Some([law.between(low, high), law.sides(high, false)[0], law.sides(low, false)[1]]),
            None => self.chance_where(is_inside).and_then(|own| {
                Some([own, self.chance_where(|it| it < high)?, self.chance_where(|it| it >= low)?])
            }),
        };
        let odds = odds.map(|[probability, at_most, at_least]| Odds {
            probability,
            at_most: Some(at_most),
            at_least: Some(at_least),
        });
        Share { count, odds }
    }

    fn count_where(&self, is_inside: impl Fn(f64) -> bool) -> u64 {
        let all = self.counts.into_iter().flat_map(|counts| counts.occurring());
        all.filter(|&(total, _)| is_inside(self.outcome_type.value(total))).map(|(_, count)| count).sum()
    }

    fn chance_where(&self, is_inside: impl Fn(f64) -> bool) -> Option<Chance> {
        let exact = self.exact?;
        let all =
            exact.by_total().occurring().map(|(total, chance)| (self.outcome_type.value(total), chance));
        let all = all.chain([f64::MIN, f64::MAX].into_iter().zip(exact.beyond()));
        let [inside, outside] = [true, false]
            .map(|side| all.clone().filter(|own| is_inside(own.0) == side).map(|own| own.1).sum::<Chance>());
        Some(if outside.is_zero() {
            Chance::ONE
        } else if inside.is_zero() {
            inside
        } else {
            exact.told(inside).below_one()
        })
    }
}

/// Where any of these series is of reals: the bins that they all go in.
pub(crate) fn shared_bins(all: &[Frequencies]) -> Option<RoundBins> {
    let first = all.iter().find_map(|own| own.outcome_type.bins())?;
    let bulks = all.iter().filter(|own| own.exact.is_some() || own.size > 0).map(|own| {
        RoundBins::bulk(|share| own.exact_quantile(share).or_else(|| own.quantile(share)).unwrap_or_default())
    });
    let bulk = bulks.filter(|_| all.len() > 1).reduce(|[low, high], [a, b]| [low.min(a), high.max(b)]);
    Some(bulk.map_or(first, RoundBins::new))
}
