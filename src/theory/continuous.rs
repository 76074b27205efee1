//! The theory of texts that draw continuous values: of what is linear in those, and of what only compares
//! one such sum with constants.

use std::collections::BTreeMap;

use super::{Chance, Law};
use crate::budget::Budget;
use crate::combinations::{Combination, Joint};
use crate::language::tree::{Number, NumberForm, Part, PoolForm, Question, Test};
use crate::language::{Draws, Expression};
use crate::real::{RealOperation, Sampler, finite, float, key};
use crate::stream::Further;
use crate::totals::ByTotal;

/// The terms that may be copied: a tenth of a second's work.
const BUDGET: u64 = 10_000_000;
const MOST_CUTS: usize = 1000;
/// Factors within this share of each other are the same.
const TIE: f64 = 1e-13;

/// A constant, and a multiple of the standard value of each of some draws, by their places.
#[derive(Clone, Default)]
struct Linear {
    constant: f64,
    terms: BTreeMap<usize, (Sampler, f64)>,
}

/// What is known of a part of a text.
#[derive(Clone)]
enum Known {
    Sum(Linear),
    /// The absolute value of one.
    Distance(Linear),
    /// A whole number that changes only where one of these passes 0.
    Steps(Vec<Linear>),
    Pool(Vec<Known>),
}

/// What is known of each result of a text.
pub(super) struct Continuous<'a> {
    dice: &'a Expression,
    results: Vec<Option<Known>>,
}

struct Reader {
    named: Vec<Option<Known>>,
    place: usize,
    budget: Budget,
}

impl<'a> Continuous<'a> {
    pub fn of(dice: &'a Expression) -> Self {
        let mut reader = Reader { named: Vec::new(), place: 0, budget: Budget::new(BUDGET) };
        dice.tree().parts().for_each(|part| reader.bind(part));
        Self { dice, results: reader.named.split_off(dice.tree().bindings.len()) }
    }

    /// Of a real result.
    pub fn law(&self, result: usize) -> Option<Law> {
        let Known::Sum(sum) = self.results[result].as_ref()? else { return None };
        let only = || Law::of_values(&ByTotal::from_iter([(key(sum.constant), Chance::ONE)]));
        if sum.terms.is_empty() { Some(only()) } else { sum.law() }
    }

    /// Of whole results together.
    pub fn ways(&self, results: &[usize]) -> Option<Joint<Chance>> {
        let steps = results.iter().map(|&result| self.results[result].clone()?.into_steps());
        let mut sums = steps.collect::<Option<Vec<_>>>()?.concat();
        sums.retain(|sum| !sum.terms.is_empty());
        let base = Linear { constant: 0.0, ..sums.first().filter(|_| sums.len() <= MOST_CUTS)?.clone() };
        let (law, (&place, &(_, factor))) = (base.law()?, base.terms.first_key_value()?);
        let cuts = sums.iter().map(|sum| Some(-sum.constant / sum.multiple_of(&base)?));
        let mut cuts =
            cuts.chain([f64::NEG_INFINITY, f64::INFINITY].map(Some)).collect::<Option<Vec<_>>>()?;
        cuts.sort_by(f64::total_cmp);
        cuts.dedup_by(|a, b| (*a - *b).abs() <= TIE * a.abs().min(b.abs()));

        let mut ways = Joint::new();
        for (low, high) in cuts.iter().copied().zip(cuts.iter().copied().skip(1)) {
            let (chance, beyond) = (law.between(low, high), |end: f64| law.moments.std_dev + end.abs());
            let inside = if low.is_infinite() {
                high - beyond(high)
            } else if high.is_infinite() {
                low + beyond(low)
            } else {
                low.midpoint(high)
            };
            if !chance.is_zero() {
                let totals = self.dice.results(Placed { place, standard: inside / factor }).ok()?;
                *ways
                    .entry(Combination::from_iter(results.iter().map(|&result| totals[result])))
                    .or_default() += chance;
            }
        }
        Some(ways)
    }
}

impl Linear {
    fn constant(constant: f64) -> Self {
        Self { constant, ..Self::default() }
    }

    fn as_constant(&self) -> Option<f64> {
        self.terms.is_empty().then_some(self.constant)
    }

    fn plus(mut self, factor: f64, other: &Self) -> Self {
        self.constant += factor * other.constant;
        for (&place, &(sampler, more)) in &other.terms {
            let (_, own) = self.terms.entry(place).or_insert((sampler, 0.0));
            *own += factor * more;
            if own.abs() <= TIE * (factor * more).abs() {
                self.terms.remove(&place);
            }
        }
        self
    }

    fn times(&self, factor: f64) -> Self {
        Self::default().plus(factor, self)
    }

    /// Apart from their constants.
    fn multiple_of(&self, base: &Self) -> Option<f64> {
        let factor = self.terms.values().next()?.1 / base.terms.values().next()?.1;
        self.clone().plus(-factor, base).terms.is_empty().then_some(factor)
    }

    fn law(&self) -> Option<Law> {
        let (&(sampler, first), count) = (self.terms.values().next()?, self.terms.len());
        let factors = self
            .terms
            .values()
            .map(|&(own, factor)| (own == sampler).then_some(factor))
            .collect::<Option<Vec<_>>>()?;
        let are_alike = |like: fn(f64) -> f64| {
            factors.iter().all(|&own| (like(own) - like(first)).abs() <= TIE * first.abs())
        };
        match sampler {
            Sampler::Normal => {
                let squares: f64 = factors.iter().map(|own| (own / first) * (own / first)).sum();
                Law::of_sum(sampler, 1, self.constant, first.abs() * squares.sqrt())
            }
            Sampler::Exponential if are_alike(|own| own) => Law::of_sum(sampler, count, self.constant, first),
            // One that is taken away is one that is added, less its width.
            Sampler::Uniform if are_alike(f64::abs) => {
                let taken = factors.iter().filter(|&&own| own < 0.0).count() as f64;
                Law::of_sum(sampler, count, self.constant - taken * first.abs(), first.abs())
            }
            _ => None,
        }
    }
}

impl Known {
    fn into_sum(self) -> Option<Linear> {
        if let Self::Sum(sum) = self { Some(sum) } else { None }
    }

    fn into_steps(self) -> Option<Vec<Linear>> {
        match self {
            Self::Sum(sum) => sum.as_constant().map(|_| Vec::new()),
            Self::Steps(sums) => Some(sums),
            _ => None,
        }
    }

    fn into_pool(self) -> Option<Vec<Self>> {
        if let Self::Pool(dice) = self { Some(dice) } else { None }
    }

    fn size(&self) -> usize {
        match self {
            Self::Sum(sum) | Self::Distance(sum) => 1 + sum.terms.len(),
            Self::Steps(sums) => sums.iter().map(|sum| 1 + sum.terms.len()).sum(),
            Self::Pool(dice) => dice.iter().map(Self::size).sum(),
        }
    }

    fn of_operation(operation: RealOperation, operands: Vec<Self>) -> Option<Self> {
        let sums = operands.into_iter().map(Self::into_sum).collect::<Option<Vec<_>>>()?;
        let mut sums = sums.into_iter();
        let [a, b] = [(); 2].map(|()| sums.next().unwrap_or_default());
        let sum = match (operation, a.as_constant(), b.as_constant()) {
            (_, Some(a), Some(b)) => Linear::constant(operation.of(a, b)),
            (RealOperation::Add, ..) => a.plus(1.0, &b),
            (RealOperation::Subtract, ..) => a.plus(-1.0, &b),
            (RealOperation::Multiply, Some(factor), _) => b.times(factor),
            (RealOperation::Multiply, _, Some(factor)) => a.times(factor),
            (RealOperation::Divide, _, Some(divisor)) if divisor != 0.0 => a.times(1.0 / divisor),
            (RealOperation::Abs, ..) => return Some(Self::Distance(a)),
            _ => return None,
        };
        sum.constant.is_finite().then_some(Self::Sum(sum))
    }

    fn of_comparison(sides: [Self; 2]) -> Option<Self> {
        Some(Self::Steps(match sides {
            [Self::Sum(a), Self::Sum(b)] => vec![a.plus(-1.0, &b)],
            [Self::Distance(a), Self::Sum(b)] | [Self::Sum(b), Self::Distance(a)] => {
                vec![a.clone().plus(-1.0, &b), a.plus(1.0, &b)]
            }
            _ => return None,
        }))
    }
}

impl Reader {
    fn bind(&mut self, part: Part) {
        let known = self.read(part);
        self.named.push(known);
    }

    /// Moves past its places, whatever is known of it.
    fn read(&mut self, part: Part) -> Option<Known> {
        let (end, names) = (self.place + part.places(), self.named.len());
        let known = match (part.named(), &part.parts()[..]) {
            (Some(index), _) => self.named.get(index).cloned().flatten(),
            (_, [values @ .., body]) if part.is_let() => {
                self.named.resize(part.binds()?.max(names), None);
                values.iter().for_each(|&value| self.bind(value));
                self.read(*body).filter(|_| part.binds() >= Some(names))
            }
            (_, parts) => self.read_parts(part, parts),
        };
        self.place = end;
        self.named.truncate(names);
        known.filter(|known| self.budget.spend(known.size()).is_ok())
    }

    fn read_parts(&mut self, part: Part, parts: &[Part]) -> Option<Known> {
        let mut inner = (0..part.repeats()).flat_map(|_| parts).map(|&inner| self.read(inner));
        let pool = match part {
            Part::Number(number) => {
                let inner = inner.collect::<Option<_>>()?;
                return Self::of_number(number, inner, self.place);
            }
            Part::Pool(pool) => pool,
        };
        let constant =
            |&die: &i64| Known::Sum(Linear::constant(if part.is_real() { float(die) } else { die as f64 }));
        match &pool.form {
            PoolForm::Single(_) | PoolForm::Repeat(..) => inner.collect::<Option<_>>(),
            PoolForm::Constant(dice) => Some(dice.iter().map(constant).collect()),
            PoolForm::Joined(_) => {
                inner.try_fold(Vec::new(), |all, own| Some([all, own?.into_pool()?].concat()))
            }
            PoolForm::Each { index, body, is_filter: false, .. } => {
                let dice = inner.next()??.into_pool().filter(|_| *index >= self.named.len())?;
                let of_die = |die| {
                    self.named.resize(*index, None);
                    self.named.push(Some(die));
                    self.read(Part::Number(body))
                };
                dice.into_iter().map(of_die).collect()
            }
            _ => None,
        }
        .map(Known::Pool)
    }

    /// A draw of its own would be at this place.
    fn of_number(number: &Number, mut inner: Vec<Known>, place: usize) -> Option<Known> {
        let constant = |known: &Known| known.clone().into_sum()?.as_constant();
        let whole = |value: i64| Some(Known::Sum(Linear::constant(value as f64)));
        match &number.form {
            NumberForm::Constant(value) => whole(*value),
            NumberForm::Real(operation, _) => Known::of_operation(*operation, inner),
            NumberForm::Sample(sampler, _) if sampler.is_continuous() => {
                let (b, a) = (inner.pop()?.into_sum()?, inner.pop()?.into_sum()?);
                let (shift, scale) = match sampler {
                    Sampler::Uniform => (a.clone(), b.plus(-1.0, &a)),
                    Sampler::Normal => (a, b),
                    _ => (b, a),
                };
                let standard = Linear { constant: 0.0, terms: [(place, (*sampler, 1.0))].into() };
                Some(Known::Sum(shift.plus(scale.as_constant().filter(|&scale| scale >= 0.0)?, &standard)))
            }
            NumberForm::Of(_, Question::Size) => whole(inner.pop()?.into_pool()?.len() as i64),
            NumberForm::Of(_, Question::Total | Question::RealTotal) => {
                let mut dice = inner.pop()?.into_pool()?.into_iter();
                dice.try_fold(Linear::default(), |sum, die| Some(sum.plus(1.0, &die.into_sum()?)))
                    .map(Known::Sum)
            }
            NumberForm::Of(_, Question::At(_)) => {
                let position = constant(&inner.pop()?)? as usize;
                inner.pop()?.into_pool()?.into_iter().nth(position.checked_sub(1)?)
            }
            NumberForm::Passes(left, Test::Compare(..)) if left.bounds.are_real() => {
                Known::of_comparison(inner.try_into().ok()?)
            }
            NumberForm::Binary(operator, ..) if inner.iter().all(|own| constant(own).is_some()) => {
                whole(operator.apply(constant(&inner[0])? as i64, constant(&inner[1])? as i64).ok()?)
            }
            NumberForm::Negated(_) if constant(&inner[0]).is_some() => whole(-constant(&inner[0])? as i64),
            NumberForm::Spin(_) | NumberForm::Chance(..) | NumberForm::Sample(..) => None,
            _ if number.bounds.are_real() => None,
            _ => Some(Known::Steps(
                inner.into_iter().map(Known::into_steps).collect::<Option<Vec<_>>>()?.concat(),
            )),
        }
    }
}

/// The draw at this place has this standard value, and all others have their first.
struct Placed {
    place: usize,
    standard: f64,
}

impl Draws for Placed {
    fn sample(&mut self, place: usize, sampler: Sampler, arguments: [i64; 2]) -> Option<i64> {
        if !sampler.is_continuous() {
            return sampler.value(arguments, 0.5);
        }
        let (shift, scale) = sampler.shift_and_scale(arguments.map(float))?;
        finite(shift + if place == self.place { scale * self.standard } else { 0.0 })
    }

    fn fixed(&mut self, _: usize, _: u32) -> u32 {
        0
    }

    fn varying(&mut self, _: usize, _: u32) -> u32 {
        0
    }

    fn further(&mut self, _: usize, _: Further, _: u32) -> Option<u32> {
        None
    }

    fn chance(&mut self, _: usize, _: u64, _: u64) -> bool {
        false
    }
}
