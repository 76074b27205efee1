//! Totals, gathered into few enough bins to draw or to list.

use std::ops::RangeInclusive;

use crate::document::plot::axis::{Axis, Scale};
use crate::outcome::OutcomeType;
use crate::phrases::Noun;
use crate::real;
use crate::statistics::Frequencies;
use crate::theory::Distribution;
use crate::totals::{ByTotal, greatest_common_divisor, union};

/// So many totals still get a bin each.
const MOST_SINGLE: u64 = 100;
const MOST_GATHERED: u64 = 60;
/// A tail that holds less than this is too flat to see.
const FAINT: f64 = 1e-4;

/// The share of each total.
pub(super) struct Shares {
    /// No total is outside these.
    totals: RangeInclusive<i64>,
    is_endless: bool,
    shares: ByTotal<f64>,
}

/// Equally wide bins, but for the first and the last, which may be narrower; or else bins that double.
#[derive(Debug, Clone, PartialEq)]
pub(super) struct Bins {
    totals: RangeInclusive<i64>,
    /// The distance between totals that can occur: 10 for `3d{0,10}`.
    step: u64,
    /// How many of those totals each bin holds.
    pub gathered: u64,
    /// If so, each bin starts at a power of two.
    pub grow: bool,
    /// Of the amounts that the totals stand for.
    denominator: i64,
    /// Where the totals are themselves bins of reals, their width.
    pub width: Option<f64>,
}

impl Shares {
    /// Those that were seen or, for theory alone, the chances.
    pub fn of(&Frequencies { counts, size, exact, .. }: &Frequencies) -> Self {
        let Some(counts) = counts else { return Self::exact(exact.expect("there are counts or chances")) };
        let possible = exact.and_then(|exact| exact.by_total().span());
        Self {
            is_endless: exact.is_some_and(Distribution::is_endless),
            totals: union(possible.into_iter().chain(counts.span())),
            shares: counts.map(|count| count as f64 / size as f64),
        }
    }

    pub fn exact(distribution: &Distribution) -> Self {
        let chances = distribution.by_total();
        Self {
            is_endless: distribution.is_endless(),
            totals: union(chances.span()),
            shares: chances.map(|chance| chance.to_f64()),
        }
    }

    pub fn totals(&self) -> RangeInclusive<i64> {
        self.totals.clone()
    }

    /// All totals where they are few, and otherwise all but the faint tails.
    pub fn visible(&self) -> RangeInclusive<i64> {
        let (lowest, highest) = self.totals().into_inner();
        if highest.abs_diff(lowest) < MOST_SINGLE && !self.is_endless { self.totals() } else { self.bulk() }
    }

    /// All totals but the faint tails.
    pub fn bulk(&self) -> RangeInclusive<i64> {
        let (lowest, highest) = self.totals().into_inner();
        let past_faint = |mut shares: &mut dyn Iterator<Item = (i64, f64)>| {
            let mut tail = 0.0;
            let is_seen = |&(_, share): &(i64, f64)| {
                tail += share;
                tail >= FAINT
            };
            (&mut shares).find(is_seen).map(|(total, _)| total)
        };
        let shares = self.shares.entries();
        past_faint(&mut shares.clone()).unwrap_or(lowest)..=past_faint(&mut shares.rev()).unwrap_or(highest)
    }

    /// The greatest distance that divides all distances between totals that occur.
    pub fn step(&self) -> u64 {
        let mut occurring = self.shares.occurring().map(|(total, _)| total);
        // Two totals would be drawn as two walls.
        let Some(first) = occurring.next().filter(|_| occurring.clone().count() > 1) else { return 1 };
        occurring.fold(0, |step, total| greatest_common_divisor(total.abs_diff(first), step)).max(1)
    }

    pub fn below(&self, bound: i64) -> f64 {
        self.shares.entries().take_while(|&(total, _)| total < bound).map(|(_, share)| share).sum()
    }

    pub fn in_bins(&self, bins: &Bins) -> Vec<f64> {
        bins.gather(self.shares.entries())
    }
}

impl Bins {
    /// Each bin holds equally many multiples of `step`, or else the bars would look like a comb.
    pub fn new(totals: RangeInclusive<i64>, step: u64) -> Self {
        let count = totals.end().abs_diff(*totals.start()) / step + 1;
        let most = if count <= MOST_SINGLE { MOST_SINGLE } else { MOST_GATHERED };
        let mut round_numbers = (0..).flat_map(|power| [1, 2, 5].map(|digit| digit * 10_u64.pow(power)));
        let gathered = round_numbers.find(|&gathered| count.div_ceil(gathered) <= most).unwrap_or(count);
        Self { totals, step, gathered, grow: false, denominator: 1, width: None }
    }

    /// They grow where equal ones would put most of `shares` in the first.
    pub fn fitted(totals: RangeInclusive<i64>, step: u64, shares: &Shares, of: &OutcomeType) -> Self {
        if let Some(bins) = of.bins() {
            return Self::new(bins.inner(), 1).of_type(of);
        }
        let equal = Self::new(totals.clone(), step).of_type(of);
        let spans_powers =
            *totals.start() >= 0 && totals.end() / 1000 >= *totals.start().max(&1) && equal.gathered > 1;
        Self { grow: spans_powers && shares.below(equal.first(1)) > 0.5, ..equal }
    }

    pub fn of_type(self, of: &OutcomeType) -> Self {
        Self { denominator: of.denominator(), width: of.bins().map(|bins| bins.width()), ..self }
    }

    /// The axis along which they stand, with so much room on each side.
    pub fn axis(&self, label: String, room: f64) -> Axis {
        let scale = if self.grow {
            Scale::Logarithmic
        } else if self.denominator > 1 || self.width.is_some() {
            Scale::Real
        } else {
            Scale::Whole
        };
        let (from, to) = self.span();
        Axis::new(label, scale, from - room, to + room)
    }

    pub fn amount(&self, total: f64) -> f64 {
        self.width.map_or(total / self.denominator as f64, |width| (total + 0.5) * width)
    }

    pub fn count(&self) -> usize {
        self.place_of(*self.totals.end()) + 1
    }

    pub fn totals(&self) -> RangeInclusive<i64> {
        self.totals.clone()
    }

    /// For the axis.
    pub fn label(&self, name: &str) -> String {
        let width =
            OutcomeType::Decimal { denominator: self.denominator }.show((self.step * self.gathered) as i64);
        match (self.width, self.gathered) {
            (Some(of_reals), _) => format!("{name}, in bins of {}", real::shown(of_reals, 1)),
            _ if self.grow => format!("{name}, in bins that double"),
            (_, 1) => name.to_owned(),
            _ => format!("{name}, in bins of {width}"),
        }
    }

    pub fn place_of(&self, total: i64) -> usize {
        if self.grow {
            return (bits(total) - bits(*self.totals.start())) as usize;
        }
        (total.abs_diff(self.origin()) / (self.step * self.gathered)) as usize
    }

    /// The lowest total of the bin at this place.
    pub fn first(&self, place: usize) -> i64 {
        if self.grow {
            return 1 << (bits(*self.totals.start()) + place as u32) >> 1;
        }
        (self.origin() + (place as u64 * self.step * self.gathered) as i64).max(*self.totals.start())
    }

    /// Bins start at round numbers, or one step later where the totals do, as those of a die.
    fn origin(&self) -> i64 {
        let (start, step) = (*self.totals.start(), self.step as i64);
        let past_round = start.rem_euclid(step * self.gathered as i64);
        if past_round == step { start } else { start - past_round / step * step }
    }

    /// Where the bin at this place starts and ends on an axis.
    pub fn edges(&self, place: usize) -> (f64, f64) {
        if self.grow {
            return (
                self.amount((self.first(place) as f64).max(0.5)),
                self.amount(self.first(place + 1) as f64),
            );
        }
        let next = self.first(place + 1).min(self.totals.end() + self.step as i64);
        let half = self.step as f64 / 2.0;
        (self.amount(self.first(place) as f64 - half), self.amount(next as f64 - half))
    }

    pub fn middle(&self, place: usize) -> f64 {
        let (from, to) = self.edges(place);
        if self.grow { (from * to).sqrt() } else { (from + to) / 2.0 }
    }

    pub fn span(&self) -> (f64, f64) {
        (self.edges(0).0, self.edges(self.count() - 1).1)
    }

    /// Adds up the amounts of each bin's totals, and leaves out those of no bin.
    fn gather(&self, amounts: impl Iterator<Item = (i64, f64)>) -> Vec<f64> {
        let mut sums = vec![0.0; self.count()];
        for (total, amount) in amounts.filter(|(total, _)| self.totals.contains(total)) {
            sums[self.place_of(total)] += amount;
        }
        sums
    }
}

/// What an axis of outcomes is called. A `text` of dice may well give no total, so it stands for itself.
pub(super) fn axis_name(noun: Noun, text: &str) -> String {
    match text.chars().count() {
        _ if ![Noun::TOTAL, Noun::VALUE].contains(&noun) => noun.heading(),
        1..=32 => text.to_owned(),
        _ => "Result".to_owned(),
    }
}

fn bits(total: i64) -> u32 {
    i64::BITS - total.leading_zeros()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_hundred_totals_get_a_bin_each_and_more_share_round_bins() {
        let shape = |bins: Bins| (bins.count(), bins.gathered);
        assert_eq!(shape(Bins::new(1..=100, 1)), (100, 1));
        assert_eq!(shape(Bins::new(1..=101, 1)), (51, 2));
        assert_eq!(shape(Bins::new(-1_000_000..=999_999, 1)), (40, 50_000));
        assert_eq!(Bins::new(1..=101, 1).edges(50), (100.5, 101.5));
        assert_eq!([0, 1, 2].map(|place| Bins::new(287..=413, 1).first(place)), [287, 290, 295]);
        assert_eq!([0, 1].map(|place| Bins::new(-73..=140, 1).first(place)), [-73, -70]);
    }

    #[test]
    fn totals_with_even_gaps_fill_every_inner_bin_alike() {
        let shares = (0..=597).map(|total| if total % 3 == 0 { 0.25 } else { 0.0 }).collect();
        let shares = Shares { is_endless: false, totals: -7..=590, shares: ByTotal::consecutive(-7, shares) };
        assert_eq!(shares.in_bins(&Bins::new(shares.totals(), shares.step()))[1..40], [1.25; 39]);
    }

    #[test]
    fn faint_tails_are_cut_only_from_many_totals() {
        let peak = |tail: usize| Shares {
            is_endless: false,
            totals: 0..=2 * tail as i64 + 1,
            shares: ByTotal::consecutive(0, [vec![1e-9; tail], vec![0.5; 2], vec![1e-9; tail]].concat()),
        };
        assert_eq!(peak(10).visible(), 0..=21);
        assert_eq!(peak(100).visible(), 100..=101);
    }
}
