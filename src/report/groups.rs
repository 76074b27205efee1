//! The outcomes of one or several series, in few enough rows to list or to draw. They always cover the whole.

use super::bins::{Bins, Shares};
use crate::document::number;
use crate::outcome::OutcomeType;
use crate::real;
use crate::statistics::alignment::{Aligned, Bin, Share, aligned, by_label};
use crate::statistics::{Frequencies, Odds, shared_bins};
use crate::theory::Chance;
use crate::totals::{greatest_common_divisor, union};

/// With more outcomes than this, each faint tail is one row.
const MOST_WITH_TAILS: usize = 40;
/// With more than this between the tails, neighbours share a row.
const MOST_COUNTED: usize = 100;
/// Both limits for theory alone, where a reader may well be looking for one rare outcome.
const MOST_EXACT: usize = 200;

/// One outcome, or several neighbours.
pub(crate) struct Group {
    pub label: String,
    /// Its lowest and its highest amount. A tail stands at its inner end, and a label at its number. Reals have
    /// the edges of their bin.
    pub span: (f64, f64),
    /// One for each series. None where that has no such label.
    pub shares: Vec<Option<Share>>,
}

/// Whether they share an axis. Otherwise they are matched by their labels.
pub(crate) fn are_amounts(all: &[Frequencies]) -> bool {
    all.iter().all(|own| own.outcome_type.is_ordered()) && all.iter().any(|own| own.outcome_type.is_amount())
}

/// With their bins, where neighbours share a row.
pub(crate) fn groups(all: &[Frequencies]) -> (Vec<Group>, Option<Bins>) {
    if !are_amounts(all) {
        let column = |own: &Frequencies| match own.outcome_type.is_amount() {
            true => groups(&[*own])
                .0
                .into_iter()
                .filter_map(|group| Some((group.label, group.shares[0]?)))
                .collect(),
            false => own
                .rows()
                .map(|row| (own.outcome_type.show(row.outcome), Share { count: row.count, odds: row.odds }))
                .collect(),
        };
        let lists = Vec::from_iter(all.iter().map(|own| own.outcome_type.labels()));
        let rows = (0..).zip(by_label(all.iter().map(column).collect(), &lists));
        return (
            rows.map(|(at, (label, shares))| Group { label, span: (at.into(), at.into()), shares }).collect(),
            None,
        );
    }
    if let [only @ Frequencies { counts: None, .. }] = all
        && let Some(law) = only.law()
        && let Some(values) =
            law.values().map(Vec::from_iter).filter(|values| values.len() <= MOST_WITH_TAILS)
    {
        let group = |(value, probability)| {
            let [at_most, at_least] = law.tails(value).map(Some);
            let share = Share { count: 0, odds: Some(Odds { probability, at_most, at_least }) };
            Group {
                label: real::shown(value, number::digits(6) as usize),
                span: (value, value),
                shares: vec![Some(share)],
            }
        };
        return (values.into_iter().map(group).collect(), None);
    }
    if let Some(bins) = shared_bins(all) {
        let (of, width) = (OutcomeType::Binned(bins), bins.width());
        let group = |bin| {
            let shares = Vec::from_iter(all.iter().map(|own| Some(own.share_in(bins, bin))));
            Group { label: of.show(bin), span: (bin as f64 * width, (bin + 1) as f64 * width), shares }
        };
        let has_any =
            |share: &Share| share.count > 0 || share.odds.is_some_and(|odds| !odds.probability.is_zero());
        let groups = bins.all().map(group).filter(|group| group.shares.iter().flatten().any(has_any));
        return (groups.collect(), Some(Bins::new(bins.inner(), 1).of_type(&of)));
    }
    let is_exact = |own: &Frequencies| own.counts.is_none() && *own.listed().end() == i64::MAX;
    let (most_with_tails, most_single) =
        if all.iter().all(is_exact) { (MOST_EXACT, MOST_EXACT) } else { (MOST_WITH_TAILS, MOST_COUNTED) };
    let alone = |own: &Frequencies, outcome| Bin::Alone(own.amount(outcome));
    if !all.iter().any(is_endless) && aligned(all, alone).nth(most_with_tails).is_none() {
        return (aligned(all, alone).map(|row| Group::of(row, all)).collect(), None);
    }

    // Bins count in the finest unit.
    let unit =
        all.iter().map(|own| &own.outcome_type).max_by_key(|of| of.denominator()).expect("there is one");
    let in_unit = |own: &Frequencies, outcome: i64| {
        let finer = i128::from(outcome) * i128::from(unit.denominator());
        finer.div_euclid(own.outcome_type.denominator().into()).clamp(-(1 << 60), 1 << 60) as i64
    };
    let shares = Vec::from_iter(all.iter().map(Shares::of));
    let bulks = Vec::from_iter(all.iter().zip(&shares).map(|(own, shares)| {
        let (lowest, highest) = shares.bulk().into_inner();
        in_unit(own, lowest)..=in_unit(own, highest)
    }));
    let bulk = &union(bulks.iter().cloned());
    let with_tails = |own: &Frequencies, outcome: i64, bins: Option<&Bins>| match in_unit(own, outcome) {
        low if low < *bulk.start() => Bin::LowTail,
        high if high > *bulk.end() => Bin::HighTail,
        total => bins.map_or_else(|| alone(own, outcome), |bins| Bin::Shared(bins.place_of(total))),
    };
    let singles = aligned(all, |own, outcome| with_tails(own, outcome, None));
    let bins = singles.filter(|row| matches!(row.bin, Bin::Alone(_))).nth(most_single).map(|_| {
        let steps = all.iter().zip(&shares).map(|(own, shares)| in_unit(own, shares.step() as i64) as u64);
        let step = steps
            .chain(bulks.iter().map(|own| own.start().abs_diff(*bulk.start())))
            .fold(0, greatest_common_divisor);
        match &shares[..] {
            [only] => Bins::fitted(bulk.clone(), step, only, unit),
            _ => Bins::new(bulk.clone(), step).of_type(unit),
        }
    });
    let rows = aligned(all, |own, outcome| with_tails(own, outcome, bins.as_ref()));
    (rows.map(|row| Group::of(row, all)).collect(), bins)
}

fn is_endless(own: &Frequencies) -> bool {
    own.exact.is_some_and(|exact| exact.is_endless())
}

impl Group {
    fn of(Aligned { bin, ends, mut shares }: Aligned, all: &[Frequencies]) -> Self {
        // Such a tail has more outcomes than are listed.
        let endless = shares.iter_mut().zip(all).filter(|(_, own)| is_endless(own));
        for odds in endless.filter_map(|(share, _)| share.odds.as_mut()) {
            let (tail, whole) = match bin {
                Bin::LowTail => (odds.at_most, &mut odds.at_least),
                Bin::HighTail => (odds.at_least, &mut odds.at_most),
                _ => break,
            };
            (odds.probability, *whole) = (tail.unwrap_or(odds.probability), Some(Chance::ONE));
        }
        let [low, high] = ends.map(|(series, outcome)| all[series].outcome_type.amount(outcome as f64));
        let [first, last] = ends.map(|(series, outcome)| match &all[series].outcome_type {
            OutcomeType::YesOrNo => outcome.to_string(),
            of => of.show(outcome),
        });
        let (label, span) = match bin {
            Bin::HighTail if ends[0] != ends[1] || all.iter().any(is_endless) => {
                (format!("{first} or more"), (low, low))
            }
            _ if ends[0] == ends[1] => (first, (low, low)),
            Bin::LowTail => (format!("{last} or less"), (high, high)),
            _ => (format!("{first} to {last}"), (low, high)),
        };
        Self { label, span, shares: shares.into_iter().map(Some).collect() }
    }
}
