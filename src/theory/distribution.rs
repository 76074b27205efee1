//! The exact chance of each outcome of one play, and the figures that describe it.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::Law;
use super::chance::{Chance, RunningSum};
use super::spread::{Points, first_past};
use crate::amount::Amount;
use crate::language::Expression;
use crate::real::{Moments, RoundBins};
use crate::totals::ByTotal;

/// Chances within this share of each other are tied.
const TIE: f64 = 1e-12;

/// Where dice explode without limit, a chance below this is only said to be less.
pub(crate) const LEAST_TOLD: f64 = 1e-18;

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Distribution {
    pub mean: f64,
    /// The same, with its decimals even where it is large.
    pub precise_mean: Amount,
    pub std_dev: f64,
    pub skew: f64,
    /// The lowest total that at least half of all rolls don't exceed.
    pub median: i64,
    /// The lowest of the likeliest totals.
    pub mode: i64,
    /// The totals that are worth a row even where they didn't come.
    pub listed: RangeInclusive<i64>,
    /// Whether a mean gets a range even where that is far wider than the true one.
    pub keeps_loose_ranges: bool,
    /// With `given`, the chance that a roll is kept. All else is of those rolls.
    pub kept: Option<Chance>,
    chances: ByTotal<Chance>,
    /// Where dice explode without limit.
    unfollowed: Option<Unfollowed>,
    /// Of a real. The totals are then the numbers of these bins, and only the mean, the spread and the skew are its own.
    pub of_real: Option<(Law, RoundBins)>,
}

/// What theory knows of the explosions that it didn't follow.
#[derive(Debug, Clone, Serialize, Deserialize)]
struct Unfollowed {
    /// They change no digit of a chance from this up.
    least: Chance,
    /// Whether they may give a total below those that have a chance, and above.
    ends: [bool; 2],
}

/// The chances of at most and at least each total, by its place in [`Distribution::chances`].
#[derive(Debug)]
pub(crate) struct Tails {
    /// The place of the median.
    middle: usize,
    /// The lesser tail at each cut between totals: of those below it up to `middle`, and then of those above.
    lesser: Vec<Chance>,
}

impl Distribution {
    /// Of one result of some dice. None where `given` keeps too little.
    pub(super) fn of_result(dice: &Expression, result: usize, ways: ByTotal<Chance>) -> Option<Self> {
        let followed = Self::of_kept(dice.set_aside(result), ways)?;
        let own = if dice.is_endless() { followed.opened(dice, result)? } else { followed };
        Some(if dice.outputs()[result].outcome_type.is_real() { own.into_real() } else { own })
    }

    /// Where its totals are keys.
    pub fn into_real(self) -> Self {
        Self { kept: self.kept, ..Self::of_law(Law::of_values(&self.chances)) }
    }

    pub(super) fn of_law(law: Law) -> Self {
        let bins = RoundBins::new(RoundBins::bulk(|share| law.quantile(share)));
        let ways = bins.all().map(|bin| (bin, law.between(bins.cut(bin), bins.cut(bin + 1))));
        let (binned, Moments { mean, std_dev, skew, .. }) = (Self::from_ways(ways.collect()), law.moments);
        // What rounding leaves of a mean of 0.
        let mean = if mean.abs() < 1e-13 * std_dev { 0.0 } else { mean };
        // What lies further out changes no digit of the outer bins' chances.
        let bins = bins.reaching([false, true].map(|is_upper| law.past_tail(LEAST_TOLD, is_upper)));
        Self { mean, precise_mean: mean.into(), std_dev, skew, of_real: Some((law, bins)), ..binned }
    }

    pub fn law(&self) -> Option<&Law> {
        self.of_real.as_ref().map(|(law, _)| law)
    }

    fn of_kept(set_aside: Option<i64>, ways: ByTotal<Chance>) -> Option<Self> {
        let Some(set_aside) = set_aside else { return Some(Self::from_ways(ways)) };
        let (others, ways) = (
            ways.get(set_aside),
            ByTotal::from_iter(ways.occurring().filter(|&(total, _)| total != set_aside)),
        );
        let kept: Chance = ways.values().iter().copied().sum();
        (!kept.is_zero()).then(|| Self { kept: Some(kept / (kept + others)), ..Self::from_ways(ways) })
    }

    /// Allows for the explosions that weren't followed. None where `given` keeps so little that they matter.
    fn opened(mut self, dice: &Expression, result: usize) -> Option<Self> {
        // What is left out is under 10^-24 of all rolls, but more of those that are kept.
        let kept = self.kept.map_or(1.0, Chance::to_f64);
        let least = LEAST_TOLD * libm::exp10(libm::log10(1e-6 / kept).ceil().max(0.0));
        if least > 1e-9 {
            return None;
        }
        let (least, possible) = (Chance::new(least), dice.possible_totals(result));
        if !dice.outputs()[result].outcome_type.is_amount() {
            let told = |chance| if chance < least { Chance::less_than(least) } else { chance };
            self.chances = possible.clone().map(|answer| (answer, told(self.chances.get(answer)))).collect();
        }
        if possible.start() < possible.end() {
            self.chances.values_mut().iter_mut().for_each(|chance| *chance = chance.below_one());
        }
        let span = self.chances.span()?;
        self.kept = self.kept.map(Chance::below_one);
        self.open(least, [possible.start() < span.start(), possible.end() > span.end()]);
        Some(self)
    }

    /// The same for a game, where only a tail that fades away shows that it goes on.
    pub fn open_faint_tails(&mut self) {
        if self.of_real.is_some() {
            return;
        }
        let (span, bulk) = (self.chances.span().expect("something has a chance"), self.all_but_tails());
        self.open(Chance::new(LEAST_TOLD), [bulk.start() > span.start(), bulk.end() < span.end()]);
    }

    fn open(&mut self, least: Chance, ends: [bool; 2]) {
        let (span, bulk) = (self.chances.span().expect("something has a chance"), self.all_but_tails());
        let lowest = if ends[0] && bulk.start() > span.start() { bulk.start() } else { self.listed.start() };
        let highest = if ends[1] && bulk.end() < span.end() { bulk.end() } else { self.listed.end() };
        (self.listed, self.unfollowed) = (*lowest..=*highest, Some(Unfollowed { least, ends }));
    }

    /// Whether its tails go on past what theory followed.
    pub fn is_endless(&self) -> bool {
        self.beyond() != [Chance::ZERO; 2] && self.listed != (i64::MIN..=i64::MAX)
    }

    /// A chance of something that can happen, as far as it can be told.
    pub fn told(&self, chance: Chance) -> Chance {
        match &self.unfollowed {
            Some(Unfollowed { least, .. }) if chance < *least => Chance::less_than(*least),
            _ => chance,
        }
    }

    /// The chance of a total below all that have one, and of a total above.
    pub fn beyond(&self) -> [Chance; 2] {
        let ends = self.unfollowed.as_ref().map_or([false; 2], |unfollowed| unfollowed.ends);
        ends.map(|is_open| if is_open { self.told(Chance::ZERO) } else { Chance::ZERO })
    }

    /// The ways are in proportion to the chances, and some total has any.
    pub fn from_ways(mut by_total: ByTotal<Chance>) -> Self {
        let chances = by_total.values_mut();
        let all_ways: Chance = chances.iter().copied().sum();
        if chances.iter().filter(|ways| !ways.is_zero()).count() == 1 {
            chances.iter_mut().filter(|ways| !ways.is_zero()).for_each(|only| *only = Chance::ONE);
        } else {
            chances.iter_mut().for_each(|ways| *ways = (*ways / all_ways).below_one());
        }

        let reaches = |chance: Chance, goal: f64| chance.to_f64() >= goal * (1.0 - TIE);
        let likeliest = chances.iter().map(|chance| chance.to_f64()).fold(0.0, f64::max);
        let below_mode = chances.iter().take_while(|&&chance| !reaches(chance, likeliest)).count();
        let cumulants = points(&by_total).cumulants();
        let terms = points(&by_total).map(|(total, chance)| chance * (total - cumulants.origin).abs() as f64);
        Self {
            mean: cumulants.mean(),
            precise_mean: Amount::near(cumulants.origin as i64, cumulants.offset, terms.sum()),
            std_dev: cumulants.std_dev(),
            skew: cumulants.skew(),
            median: median(&by_total),
            mode: by_total.total_at(below_mode),
            listed: i64::MIN..=i64::MAX,
            keeps_loose_ranges: true,
            kept: None,
            chances: by_total,
            unfollowed: None,
            of_real: None,
        }
    }

    /// All of the likeliest totals.
    pub fn modes(&self) -> impl Iterator<Item = i64> + Clone {
        let least = self.chances.get(self.mode).to_f64() * (1.0 - TIE);
        self.chances.entries().filter(move |(_, chance)| chance.to_f64() >= least).map(|(total, _)| total)
    }

    pub fn by_total(&self) -> &ByTotal<Chance> {
        &self.chances
    }

    /// The totals past which, at each end, less than 10^-12 of the chance is left.
    pub fn all_but_tails(&self) -> RangeInclusive<i64> {
        first_past(self.points(), 1e-12) as i64..=first_past(self.points().rev(), 1e-12) as i64
    }

    /// One for each entry of [`Self::by_total`]; 0 for totals that can't occur.
    pub fn chances(&self) -> &[Chance] {
        self.chances.values()
    }

    pub(super) fn points(&self) -> impl Points {
        points(&self.chances)
    }

    /// Takes a pass over all the totals, so keep it while you need it.
    pub fn tails(&self) -> Tails {
        let chances = self.chances();
        let middle = self.chances.entries().take_while(|&(total, _)| total < self.median).count();
        let mut lesser = Vec::with_capacity(chances.len() + 1);
        let [below, above] = self.beyond();
        lesser.push(below);
        lesser.extend(
            running_sums(chances[..middle].iter()).map(|sum| if sum.is_zero() { below } else { sum }),
        );
        lesser.push(above);
        lesser.extend(
            running_sums(chances[middle + 1..].iter().rev())
                .map(|sum| if sum.is_zero() { above } else { sum }),
        );
        lesser[middle + 1..].reverse();
        Tails { middle, lesser }
    }
}

fn median(chances: &ByTotal<Chance>) -> i64 {
    let sums = running_sums(chances.values().iter()).map(Chance::to_f64);
    let mut from_half = chances.entries().zip(sums).skip_while(|&(_, sum)| sum < 0.5 * (1.0 - TIE));
    let ((first, _), sum) = from_half.next().expect("the chances add up to 1");
    // A sum that only creeps towards a half, by less than rounding shows, has not reached it.
    let mut later = from_half.map(|(entry, _)| entry).filter(|(_, chance)| !chance.is_zero()).peekable();
    let creeping = std::iter::from_fn(|| later.next_if(|(_, chance)| chance.to_f64() < TIE)).last();
    match (creeping, later.next()) {
        (Some((last, _)), Some((next, _))) if sum <= 0.5 * (1.0 + TIE) && next == last + 1 => next,
        (Some((last, _)), Some(_)) if sum <= 0.5 * (1.0 + TIE) => last,
        _ => first,
    }
}

fn points(chances: &ByTotal<Chance>) -> impl Points {
    chances.entries().map(|(total, chance)| (total.into(), chance.to_f64()))
}

fn running_sums<'a>(chances: impl Iterator<Item = &'a Chance>) -> impl Iterator<Item = Chance> {
    chances.scan(RunningSum::EMPTY, |sum, &chance| Some(sum.push(chance)))
}

impl Tails {
    pub fn at_most(&self, place: usize) -> Chance {
        let lesser = self.lesser[place + 1];
        if place < self.middle { lesser } else { complement(lesser) }
    }

    pub fn at_least(&self, place: usize) -> Chance {
        let lesser = self.lesser[place];
        if place > self.middle { lesser } else { complement(lesser) }
    }
}

fn complement(chance: Chance) -> Chance {
    if chance.is_zero() { Chance::ONE } else { (Chance::ONE - chance).below_one() }
}
