//! Sets several series side by side, outcome by outcome or in bins that they share.

use std::iter::from_fn;

use super::{Frequencies, Odds};
use crate::amount::Amount;
use crate::outcome::is_same_label;
use crate::theory::Chance;

/// Where an amount goes, whichever series has it. They ascend.
#[derive(Debug, Clone, Copy, PartialEq, PartialOrd)]
pub(crate) enum Bin {
    /// Too faint for any series to list, and so is the last.
    Below,
    LowTail,
    Alone(Amount),
    Shared(usize),
    HighTail,
    Above,
}

/// A bin that holds an outcome of some series.
pub(crate) struct Aligned {
    pub bin: Bin,
    /// Its lowest and its highest outcome, each with the index of a series that has it.
    pub ends: [(usize, i64); 2],
    /// One for each series.
    pub shares: Vec<Share>,
}

#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Share {
    pub count: u64,
    /// Of the bin, of at least its lowest outcome, and of at most its highest. None without theory.
    pub odds: Option<Odds>,
}

/// `bin_of` is given an outcome with its series. All of the series are ordered.
pub(crate) fn aligned<'a, BinOf: Fn(&Frequencies, i64) -> Bin + Copy + 'a>(
    all: &[Frequencies<'a>],
    bin_of: BinOf,
) -> impl Iterator<Item = Aligned> + use<'a, BinOf> {
    let all = all.to_vec();
    let ends = |one: &Frequencies| <[i64; 2]>::from(one.listed().into_inner()).map(|end| one.amount(end));
    let listed = all
        .iter()
        .map(ends)
        .reduce(|[low, high], [a, b]| [if a < low { a } else { low }, if b > high { b } else { high }]);
    let mut columns = Vec::from_iter(all.iter().copied().map(|one| {
        let [low, high] = listed.expect("there is one");
        let rows = one.rows_within(i64::MIN..=i64::MAX).map(move |row| match one.amount(row.outcome) {
            amount if amount < low => (Bin::Below, row),
            amount if amount > high => (Bin::Above, row),
            _ => (bin_of(&one, row.outcome), row),
        });
        (rows.peekable(), one.exact.map(|exact| exact.beyond()))
    }));
    let bins = from_fn(move || {
        let next = columns.iter_mut().filter_map(|(rows, _)| Some(rows.peek()?.0));
        let bin = next.reduce(|least, next| if next < least { next } else { least })?;
        let (amount, mut ends) =
            (|(index, outcome): (usize, i64)| all[index].amount(outcome), None::<[_; 2]>);
        let shares = columns.iter_mut().enumerate().map(|(index, (rows, tails))| {
            // A bin that it doesn't reach has the chances of its neighbours.
            let at_least = rows.peek().and_then(|(_, next)| next.odds?.at_least);
            let mut share = Share {
                count: 0,
                odds: tails.map(|[at_most, above]| Odds {
                    probability: Chance::ZERO,
                    at_most: Some(at_most),
                    at_least: at_least.or(Some(above)),
                }),
            };
            while let Some((_, row)) = rows.next_if(|next| next.0 == bin) {
                let own = (index, row.outcome);
                let [first, last] = ends.get_or_insert([own; 2]);
                *first = if amount(own) < amount(*first) { own } else { *first };
                *last = if amount(own) > amount(*last) { own } else { *last };
                share.count += row.count;
                share.odds = share.odds.zip(row.odds).map(|(so_far, next)| Odds {
                    probability: match so_far.probability.is_zero() {
                        true => next.probability,
                        false => (so_far.probability + next.probability).below_one(),
                    },
                    at_most: next.at_most,
                    ..so_far
                });
            }
            if let (Some([below, _]), Some(at_most)) = (tails, share.odds.and_then(|odds| odds.at_most)) {
                *below = at_most;
            }
            share
        });
        let shares = shares.collect();
        Some(Aligned { bin, ends: ends?, shares })
    });
    bins.filter(|row| ![Bin::Below, Bin::Above].contains(&row.bin))
}

/// Each label that any column has, with what each has for it. `lists` decide whether letter case counts.
pub(crate) fn by_label<T: Clone>(
    columns: Vec<Vec<(String, T)>>,
    lists: &[&[String]],
) -> Vec<(String, Vec<Option<T>>)> {
    let (mut rows, width) = (Vec::<(String, Vec<_>)>::new(), columns.len());
    for (column, entries) in columns.into_iter().enumerate() {
        for (label, entry) in entries {
            let is_same = |(known, _): &(String, _)| is_same_label(known, &label, lists.iter().copied());
            let row = rows.iter().position(is_same).unwrap_or(rows.len());
            rows.extend((row == rows.len()).then(|| (label, vec![None; width])));
            rows[row].1[column] = Some(entry);
        }
    }
    rows
}
