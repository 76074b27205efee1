//! Makes the parts of a tree, each with its bounds and places.

use std::ops::RangeInclusive;

use super::{Dice, Local, MAX_VALUE, Number, NumberForm, Operator, Part, Pool, PoolForm, Question, Test};
use crate::language::limits::MAX_BAG;
use crate::wheel::Wheel;

type Bounds = RangeInclusive<i64>;

/// Bounds stop here, so that no arithmetic on them overflows. The checker refuses or narrows them.
const TOO_LARGE: i64 = MAX_VALUE + 1;

fn hull(values: impl IntoIterator<Item = i64>) -> Bounds {
    let values = values.into_iter().map(|value| value.clamp(-TOO_LARGE, TOO_LARGE));
    values
        .map(|value| (value, value))
        .reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))
        .map_or(0..=0, |(low, high)| low..=high)
}

fn ends(bounds: &Bounds) -> [i64; 2] {
    [*bounds.start(), *bounds.end()]
}

fn corners(left: [i64; 2], right: &[i64], combine: fn(i64, i64) -> i64) -> Bounds {
    hull(left.into_iter().flat_map(|left| right.iter().map(move |&right| combine(left, right))))
}

impl Operator {
    fn bounds(self, left: &Bounds, right: &Bounds) -> Bounds {
        // Where a divisor can be 0, play stops there.
        let divisors = || {
            [*right.start(), *right.end(), -1, 1].into_iter().filter(|end| *end != 0 && right.contains(end))
        };
        match self {
            Self::Add => corners(ends(left), &ends(right), |a, b| a + b),
            Self::Subtract => corners(ends(left), &ends(right), |a, b| a - b),
            Self::Multiply => corners(ends(left), &ends(right), i64::saturating_mul),
            Self::Min | Self::And => corners(ends(left), &ends(right), i64::min),
            Self::Max | Self::Or => corners(ends(left), &ends(right), i64::max),
            Self::Divide => corners(ends(left), &Vec::from_iter(divisors()), floor_divide),
            Self::Modulo => {
                let quotients = Self::Divide.bounds(left, right);
                if quotients.start() == quotients.end() && !right.contains(&0) {
                    let taken = Self::Multiply.bounds(&quotients, right);
                    if ends(&taken).iter().all(|end| end.abs() < TOO_LARGE) {
                        return Self::Subtract.bounds(left, &taken);
                    }
                }
                hull(divisors().map(|divisor| divisor - divisor.signum()).chain([0]))
            }
        }
    }
}

/// Rounds down.
pub(crate) fn floor_divide(dividend: i64, divisor: i64) -> i64 {
    (dividend * divisor.signum()).div_euclid(divisor.abs())
}

impl Test {
    /// Whether all of `values` pass, or none; None if that depends on the roll.
    pub fn verdict(&self, values: &Bounds) -> Option<bool> {
        let equals = |other: &Bounds| match values.start() > other.end() || values.end() < other.start() {
            true => Some(false),
            false => (values == other && values.start() == values.end()).then_some(true),
        };
        match self {
            Self::Compare(super::Relation::Equal, other) => equals(&other.bounds),
            Self::Differs(other) => equals(&other.bounds).map(|equal| !equal),
            Self::Compare(relation, other) => {
                let least = relation.holds(*values.start(), *other.bounds.end());
                (least == relation.holds(*values.end(), *other.bounds.start())).then_some(least)
            }
            Self::In(set) => {
                match set.iter().find(|range| range.start() <= values.end() && values.start() <= range.end())
                {
                    Some(range) => {
                        (range.start() <= values.start() && values.end() <= range.end()).then_some(true)
                    }
                    None => Some(false),
                }
            }
        }
    }

    fn bounds(&self, values: &Bounds) -> Bounds {
        self.verdict(values).map_or(0..=1, |passes| hull([passes.into()]))
    }
}

impl Number {
    /// A name or state has no bounds here: whoever knows them sets them.
    pub fn new(form: NumberForm) -> Self {
        let (bounds, is_yes_or_no) = match &form {
            NumberForm::Constant(value) => (*value..=*value, false),
            NumberForm::Named(_) | NumberForm::State(_) => (-MAX_VALUE..=MAX_VALUE, false),
            NumberForm::Spin(wheel) => (-i64::from(*wheel == Wheel::American)..=36, false),
            NumberForm::Negated(inner) => (hull(ends(&inner.bounds).map(|end| -end)), false),
            NumberForm::Abs(inner) => (
                hull(
                    ends(&inner.bounds)
                        .map(i64::abs)
                        .into_iter()
                        .chain(inner.bounds.contains(&0).then_some(0)),
                ),
                false,
            ),
            NumberForm::Not(inner) => (hull(ends(&inner.bounds).map(|end| 1 - end)), true),
            NumberForm::Binary(operator, left, right) => (
                operator.bounds(&left.bounds, &right.bounds),
                matches!(operator, Operator::And | Operator::Or),
            ),
            NumberForm::Passes(value, test) => (test.bounds(&value.bounds), true),
            NumberForm::If { then, otherwise, .. } => (
                hull([ends(&then.bounds), ends(&otherwise.bounds)].concat()),
                then.is_yes_or_no && otherwise.is_yes_or_no,
            ),
            NumberForm::Lookup { table, otherwise, .. } => {
                (hull(table.iter().map(|(_, value)| *value).chain(ends(&otherwise.bounds))), false)
            }
            NumberForm::Of(pool, question) => (pool.answers(question), false),
            NumberForm::Let(local) => (local.body.bounds.clone(), local.body.is_yes_or_no),
            NumberForm::Chance(..) => (0..=1, true),
        };
        let own_places = usize::from(matches!(form, NumberForm::Spin(_) | NumberForm::Chance(..)));
        let number = Self { form, bounds, is_yes_or_no, places: 0 };
        Self { places: own_places + inner_places(Part::Number(&number)), ..number }
    }

    pub fn constant(value: i64) -> Self {
        Self::new(NumberForm::Constant(value))
    }

    pub fn as_constant(&self) -> Option<i64> {
        if let NumberForm::Constant(value) = self.form { Some(value) } else { None }
    }

    pub fn negated(self) -> Self {
        match self.form {
            NumberForm::Constant(value) => Self::constant(-value),
            _ => Self::new(NumberForm::Negated(Box::new(self))),
        }
    }

    /// `d20 + -1` is `d20-1`.
    pub fn combined(self, operator: Operator, right: Self) -> Self {
        match (operator.opposite(), right.form) {
            (Some(opposite), NumberForm::Negated(inner)) => self.combined(opposite, *inner),
            (Some(opposite), NumberForm::Constant(value @ ..0)) => {
                self.combined(opposite, Self::constant(-value))
            }
            (_, form) => {
                Self::new(NumberForm::Binary(operator, Box::new(self), Box::new(Self { form, ..right })))
            }
        }
    }

    /// From left to right. A long sum is bracketed in stretches, so that its tree is shallow.
    pub fn chain(first: Self, mut rest: Vec<(Operator, Self)>) -> Self {
        const LONGEST: usize = 200;
        const STRETCH: usize = 64;
        while rest.len() > LONGEST && rest.iter().all(|(operator, _)| operator.opposite().is_some()) {
            let mut terms = std::mem::take(&mut rest).into_iter();
            while let Some((outer, first)) = terms.next() {
                let stretch = terms.by_ref().take(STRETCH).fold(first, |sum, (sign, term)| {
                    sum.combined(if sign == outer { Operator::Add } else { Operator::Subtract }, term)
                });
                rest.push((outer, stretch));
            }
        }
        rest.into_iter().fold(first, |left, (operator, right)| left.combined(operator, right))
    }
}

impl Operator {
    fn opposite(self) -> Option<Self> {
        match self {
            Self::Add => Some(Self::Subtract),
            Self::Subtract => Some(Self::Add),
            _ => None,
        }
    }
}

fn inner_places(part: Part) -> usize {
    part.parts().into_iter().map(Part::places).sum::<usize>() * part.repeats()
}

/// `{}` has no dice to bound.
fn dice_hull<'a>(pools: impl IntoIterator<Item = &'a Pool>) -> Bounds {
    let has_dice = |pool: &&Pool| !matches!(&pool.form, PoolForm::Constant(dice) if dice.is_empty());
    hull(pools.into_iter().filter(has_dice).flat_map(|pool| ends(&pool.die_bounds)))
}

impl Pool {
    /// A name has no bounds here: whoever knows them sets them.
    pub fn new(form: PoolForm) -> Self {
        let taken = |count: &Number, pool: &Pool| {
            let taken = |wanted: i64, size: usize| wanted.clamp(0, size as i64) as usize;
            taken(*count.bounds.start(), *pool.sizes.start())..=taken(*count.bounds.end(), *pool.sizes.end())
        };
        let (die_bounds, sizes) = match &form {
            PoolForm::Dice(dice) => (dice.die_bounds(), dice.sizes()),
            PoolForm::Named(_) => (0..=0, 0..=0),
            PoolForm::Single(number) => (number.bounds.clone(), 1..=1),
            PoolForm::Repeat(times, number) => (number.bounds.clone(), *times..=*times),
            PoolForm::Joined(pools) => (
                dice_hull(pools),
                pools.iter().map(|pool| pool.sizes.start()).sum()
                    ..=pools.iter().map(|pool| pool.sizes.end()).sum(),
            ),
            PoolForm::Highest(pool, count) | PoolForm::Lowest(pool, count) | PoolForm::First(pool, count) => {
                (pool.die_bounds.clone(), taken(count, pool))
            }
            PoolForm::Without(pool, removed) => (
                pool.die_bounds.clone(),
                pool.sizes.start().saturating_sub(*removed.sizes.end())..=*pool.sizes.end(),
            ),
            PoolForm::Constant(dice) => (hull(dice.iter().copied()), dice.len()..=dice.len()),
            PoolForm::State(_) => (-MAX_VALUE..=MAX_VALUE, 0..=MAX_BAG),
            PoolForm::Varying { dice, sides } => {
                let (fewest, most) = dice.sizes().into_inner();
                (dice.die_bounds(), if *sides.bounds.start() < 1 { 0 } else { fewest }..=most)
            }
            PoolForm::Draw { count, pool, cap, .. } => {
                let (fewest, most) = taken(count, pool).into_inner();
                (pool.die_bounds.clone(), fewest.min(*cap)..=most.min(*cap))
            }
            PoolForm::Each { pool, body, .. } => (body.bounds.clone(), pool.sizes.clone()),
            PoolForm::Passing(pool, _) => (pool.die_bounds.clone(), 0..=*pool.sizes.end()),
            PoolForm::If { then, otherwise, .. } => (
                dice_hull([&**then, otherwise]),
                *then.sizes.start().min(otherwise.sizes.start())
                    ..=*then.sizes.end().max(otherwise.sizes.end()),
            ),
            PoolForm::Let(local) => (local.body.die_bounds.clone(), local.body.sizes.clone()),
        };
        let own_places = match &form {
            PoolForm::Dice(dice) | PoolForm::Varying { dice, .. } => {
                dice.count as usize * dice.places_per_die()
            }
            PoolForm::Draw { cap, .. } => *cap,
            _ => 0,
        };
        let pool = Self { form, die_bounds, sizes, places: 0 };
        Self { places: own_places + inner_places(Part::Pool(&pool)), ..pool }
    }

    pub fn asked(self, question: Question) -> Number {
        Number::new(NumberForm::Of(Box::new(self), question))
    }

    pub fn total(self) -> Number {
        match self.form {
            PoolForm::If { condition, then, otherwise } => {
                let [then, otherwise] = [then, otherwise].map(|branch| Box::new(branch.total()));
                Number::new(NumberForm::If { condition, then, otherwise })
            }
            PoolForm::Let(local) => {
                let Local { index, value, body } = *local;
                Number::new(NumberForm::Let(Box::new(Local { index, value, body: body.total() })))
            }
            _ => self.asked(Question::Total),
        }
    }

    fn answers(&self, question: &Question) -> Bounds {
        let sizes @ [fewest, most] = [*self.sizes.start() as i64, *self.sizes.end() as i64];
        let values = self.die_bounds.end() - self.die_bounds.start() + 1;
        match question {
            Question::Total => corners(ends(&self.die_bounds), &sizes, i64::saturating_mul),
            Question::Count(test) => corners(ends(&test.bounds(&self.die_bounds)), &sizes, |a, b| a * b),
            Question::Size => fewest..=most,
            Question::Nth(rank) | Question::At(rank) => {
                let may_miss = *rank.bounds.start() < 1 || *rank.bounds.end() > fewest;
                hull(ends(&self.die_bounds).into_iter().chain(may_miss.then_some(0)))
            }
            Question::Matches => (fewest + values - 1) / values..=most,
            Question::Distinct | Question::Straight => fewest.min(1)..=most.min(values),
        }
    }
}

impl Dice {
    fn die_bounds(&self) -> Bounds {
        let adding = self.explosion.as_ref().filter(|explosion| !explosion.joins_pool);
        self.faces.totals(adding.map_or(0, |explosion| explosion.depth))
    }

    fn sizes(&self) -> RangeInclusive<usize> {
        let count = self.count as usize;
        let fewest = self
            .rolled_count
            .as_ref()
            .map_or(count, |rolled| (*rolled.bounds.start()).clamp(0, count as i64) as usize);
        let extras = self
            .explosion
            .as_ref()
            .filter(|explosion| explosion.joins_pool)
            .map_or(0, |explosion| explosion.depth);
        self.kept(fewest)..=self.kept(count * (1 + extras as usize))
    }
}
