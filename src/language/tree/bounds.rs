//! Makes the parts of a tree, each with its bounds and places.

use std::ops::RangeInclusive;

use super::reach::ENDLESS;
use super::{
    Bounds, Dice, Local, MAX_VALUE, Number, NumberForm, Operator, Part, Pool, PoolForm, Question, Reach, Test,
};
use crate::language::limits::{MAX_BAG, MAX_BAG_SIZE, MAX_SIDES};
use crate::real::{INFINITY, RealOperation, key};
use crate::wheel::Wheel;

type Range = RangeInclusive<i64>;

/// Bounds stop here, so that no arithmetic on them overflows. The checker refuses or narrows them.
const TOO_LARGE: i64 = MAX_VALUE + 1;

/// That of any real is that of all.
fn hull(values: impl IntoIterator<Item = i64>) -> Range {
    let ends = values.into_iter().map(|value| (value, value)).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)));
    match ends.unwrap_or((0, 0)) {
        (_, INFINITY) => -INFINITY..=INFINITY,
        (low, high) => low.clamp(-TOO_LARGE, TOO_LARGE)..=high.clamp(-TOO_LARGE, TOO_LARGE),
    }
}

fn ends(bounds: &Range) -> [i64; 2] {
    [*bounds.start(), *bounds.end()]
}

fn corners(left: [i64; 2], right: &[i64], combine: fn(i64, i64) -> i64) -> Range {
    hull(left.into_iter().flat_map(|left| right.iter().map(move |&right| combine(left, right))))
}

impl Operator {
    fn bounds(self, left: &Range, right: &Range) -> Range {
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
        let values = values.possible();
        let equals = |other: &Range| match values.start() > other.end() || values.end() < other.start() {
            true => Some(false),
            false => (values == other && values.start() == values.end()).then_some(true),
        };
        match self {
            Self::Compare(super::Relation::Equal, other) => equals(other.bounds.possible()),
            Self::Differs(other) => equals(other.bounds.possible()).map(|equal| !equal),
            Self::Compare(relation, other) => {
                let least = relation.holds(*values.start(), *other.bounds.possible().end());
                (least == relation.holds(*values.end(), *other.bounds.possible().start())).then_some(least)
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

    fn bounds(&self, values: &Bounds) -> Range {
        self.verdict(values).map_or(0..=1, |passes| hull([passes.into()]))
    }
}

impl NumberForm {
    fn range(&self, reach: Reach) -> Range {
        let of = |number: &Number| ends(reach.of(&number.bounds));
        match self {
            Self::Constant(value) => *value..=*value,
            Self::Named(_) | Self::State(_) => -MAX_VALUE..=MAX_VALUE,
            Self::Spin(wheel) => -i64::from(*wheel == Wheel::American)..=36,
            Self::Negated(inner) => hull(of(inner).map(|end| -end)),
            Self::Abs(inner) => hull(
                of(inner).map(i64::abs).into_iter().chain(reach.of(&inner.bounds).contains(&0).then_some(0)),
            ),
            Self::Not(inner) => hull(of(inner).map(|end| 1 - end)),
            Self::Binary(operator, left, right) => {
                operator.bounds(reach.of(&left.bounds), reach.of(&right.bounds))
            }
            Self::Passes(value, test) => test.bounds(&value.bounds),
            Self::If { then, otherwise, .. } => hull([of(then), of(otherwise)].concat()),
            Self::Lookup { table, otherwise, .. } => {
                hull(table.iter().map(|(_, value)| *value).chain(of(otherwise)))
            }
            Self::Of(pool, question) => pool.answers(question, reach),
            Self::Let(local) => reach.of(&local.body.bounds).clone(),
            Self::Chance(..) => 0..=1,
            Self::Real(RealOperation::Floor, _) => -MAX_VALUE..=MAX_VALUE,
            Self::Sample(sampler, _) if !sampler.is_continuous() => 0..=MAX_VALUE,
            Self::Real(..) | Self::Sample(..) => -INFINITY..=INFINITY,
        }
    }

    fn is_yes_or_no(&self) -> bool {
        match self {
            Self::Not(_) | Self::Passes(..) | Self::Chance(..) => true,
            Self::Binary(operator, ..) => matches!(operator, Operator::And | Operator::Or),
            Self::If { then, otherwise, .. } => then.is_yes_or_no && otherwise.is_yes_or_no,
            Self::Let(local) => local.body.is_yes_or_no,
            _ => false,
        }
    }
}

impl Number {
    /// A name or state has no bounds here: whoever knows them sets them.
    pub fn new(form: NumberForm) -> Self {
        let (bounds, is_yes_or_no) = (Bounds::by(|reach| form.range(reach)), form.is_yes_or_no());
        let own_places = match form {
            NumberForm::Spin(_) | NumberForm::Chance(..) => 1,
            NumberForm::Sample(..) => 2,
            _ => 0,
        };
        let number = Self { form, bounds, is_yes_or_no, places: 0 };
        Self { places: own_places + inner_places(Part::Number(&number)), ..number }
    }

    pub fn constant(value: i64) -> Self {
        Self::new(NumberForm::Constant(value))
    }

    pub fn real(value: f64) -> Self {
        Self::new(NumberForm::Real(RealOperation::Constant(key(value)), Vec::new()))
    }

    /// Its key, if it is a real that is known.
    pub fn as_real(&self) -> Option<i64> {
        if let NumberForm::Real(RealOperation::Constant(key), _) = self.form { Some(key) } else { None }
    }

    /// What is known is worked out at once, unless that fails: a roll may never come to it.
    pub fn of_reals<const N: usize>(operation: RealOperation, operands: [Self; N]) -> Self {
        let known =
            |place: usize| operands.get(place).map_or(Some(0), |own| own.as_real().or(own.as_constant()));
        match known(0).zip(known(1)).and_then(|both| operation.apply(both.into())) {
            Some(whole) if operation == RealOperation::Floor => Self::constant(whole),
            Some(key) => Self::new(NumberForm::Real(RealOperation::Constant(key), Vec::new())),
            None => Self::new(NumberForm::Real(operation, operands.into())),
        }
    }

    pub fn as_constant(&self) -> Option<i64> {
        if let NumberForm::Constant(value) = self.form { Some(value) } else { None }
    }

    pub fn negated(self) -> Self {
        match self.form {
            NumberForm::Constant(value) => Self::constant(-value),
            _ if self.bounds.are_real() => Self::of_reals(RealOperation::Subtract, [Self::real(0.0), self]),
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
fn dice_hull<'a>(pools: impl IntoIterator<Item = &'a Pool>, reach: Reach) -> Range {
    let has_dice = |pool: &&Pool| !matches!(&pool.form, PoolForm::Constant(dice) if dice.is_empty() && !pool.die_bounds.are_real());
    hull(pools.into_iter().filter(has_dice).flat_map(|pool| ends(reach.of(&pool.die_bounds))))
}

impl PoolForm {
    fn die_range(&self, reach: Reach) -> Range {
        match self {
            Self::Dice(dice) => dice.die_range(reach),
            Self::Varying { sides, .. } => 1..=(*reach.of(&sides.bounds).end()).clamp(1, MAX_SIDES.into()),
            Self::Named(_) => 0..=0,
            Self::Each { pool, is_filter: true, .. } => reach.of(&pool.die_bounds).clone(),
            Self::Sets(pool) => 1..=(*reach.of(&pool.sizes).end() as i64).max(1),
            Self::Single(die) | Self::Repeat(_, die) | Self::Each { body: die, .. } => {
                reach.of(&die.bounds).clone()
            }
            Self::Joined(pools) => dice_hull(pools, reach),
            Self::Highest(pool, _)
            | Self::Lowest(pool, _)
            | Self::First(pool, _)
            | Self::Without(pool, _)
            | Self::Draw { pool, .. }
            | Self::Passing(pool, _) => reach.of(&pool.die_bounds).clone(),
            Self::Constant(dice) => hull(dice.iter().copied()),
            Self::State(_) => -MAX_VALUE..=MAX_VALUE,
            Self::If { then, otherwise, .. } => dice_hull([&**then, otherwise], reach),
            Self::Let(local) => reach.of(&local.body.die_bounds).clone(),
        }
    }

    fn sizes(&self, reach: Reach) -> RangeInclusive<usize> {
        let of = |pool: &Pool| reach.of(&pool.sizes).clone().into_inner();
        let taken = |count: &Number, (fewest, most): (usize, usize)| {
            let [low, high] = ends(reach.of(&count.bounds));
            (low.clamp(0, fewest as i64) as usize, high.clamp(0, most as i64) as usize)
        };
        let (fewest, most) = match self {
            Self::Dice(dice) => dice.sizes(reach),
            Self::Named(_) => (0, 0),
            Self::Single(_) => (1, 1),
            Self::Repeat(times, _) => (*times, *times),
            Self::Joined(pools) => {
                pools.iter().map(of).fold((0, 0), |sum, own| (sum.0 + own.0, ENDLESS.min(sum.1 + own.1)))
            }
            Self::Highest(pool, count) | Self::Lowest(pool, count) | Self::First(pool, count) => {
                taken(count, of(pool))
            }
            Self::Without(pool, removed) => (of(pool).0.saturating_sub(of(removed).1), of(pool).1),
            Self::Constant(dice) => (dice.len(), dice.len()),
            Self::State(_) => (0, if reach == Reach::Likely { MAX_BAG } else { MAX_BAG_SIZE }),
            Self::Varying { dice, sides } => {
                let (fewest, most) = dice.sizes(reach);
                (if *reach.of(&sides.bounds).start() < 1 { 0 } else { fewest }, most)
            }
            Self::Draw { count, pool, .. } => taken(count, of(pool)),
            Self::Each { pool, is_filter: false, .. } => of(pool),
            Self::Passing(pool, _) | Self::Each { pool, .. } => (0, of(pool).1),
            Self::Sets(pool) => {
                let [fewest, most] = ends(&pool.answers(&Question::Distinct, reach));
                (fewest as usize, most.min(of(pool).1 as i64) as usize)
            }
            Self::If { then, otherwise, .. } => {
                (of(then).0.min(of(otherwise).0), of(then).1.max(of(otherwise).1))
            }
            Self::Let(local) => of(&local.body),
        };
        fewest..=most
    }
}

impl Pool {
    /// A name has no bounds here: whoever knows them sets them.
    pub fn new(form: PoolForm) -> Self {
        let (die_bounds, sizes) =
            (Bounds::by(|reach| form.die_range(reach)), Bounds::by(|reach| form.sizes(reach)));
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

    /// Of the reals with these keys.
    pub fn of_reals(keys: std::sync::Arc<[i64]>) -> Self {
        Self { die_bounds: Bounds::REAL, ..Self::new(PoolForm::Constant(keys)) }
    }

    /// No dice, where `condition` is no.
    pub fn only_if(self, condition: Number) -> Self {
        let [then, otherwise] = [self, Self::new(PoolForm::Constant([].into()))].map(Box::new);
        Self::new(PoolForm::If { condition: Box::new(condition), then, otherwise })
    }

    pub fn asked(self, question: Question) -> Number {
        Number::new(NumberForm::Of(Box::new(self), question))
    }

    pub fn total(self) -> Number {
        match self.form {
            // Its empty branch has no dice to tell that it is of reals.
            PoolForm::If { .. } if self.die_bounds.are_real() => self.asked(Question::RealTotal),
            PoolForm::If { condition, then, otherwise } => {
                let [then, otherwise] = [then, otherwise].map(|branch| Box::new(branch.total()));
                Number::new(NumberForm::If { condition, then, otherwise })
            }
            PoolForm::Let(local) => {
                let Local { index, values, body } = *local;
                Number::new(NumberForm::Let(Box::new(Local { index, values, body: body.total() })))
            }
            _ if self.die_bounds.are_real() => self.asked(Question::RealTotal),
            _ => self.asked(Question::Total),
        }
    }

    fn answers(&self, question: &Question, reach: Reach) -> Range {
        let sizes = [reach.of(&self.sizes).start(), reach.of(&self.sizes).end()];
        let sizes @ [fewest, most] =
            sizes.map(|&size| if size > ENDLESS / 2 { TOO_LARGE } else { size as i64 });
        let dice @ [lowest, highest] = ends(reach.of(&self.die_bounds));
        let values = highest.saturating_sub(lowest).min(4 * TOO_LARGE) + 1;
        match question {
            Question::Total => corners(dice, &sizes, i64::saturating_mul),
            Question::RealTotal => -INFINITY..=INFINITY,
            Question::Count(test) => corners(ends(&test.bounds(&self.die_bounds)), &sizes, |a, b| a * b),
            Question::Drawn => lowest..=highest,
            Question::Size => fewest..=most,
            Question::Nth(rank) | Question::At(rank) => {
                let [first, last] = ends(reach.of(&rank.bounds));
                hull(dice.into_iter().chain((first < 1 || last > fewest).then_some(0)))
            }
            Question::Matches => (fewest + values - 1) / values..=most,
            Question::Distinct | Question::Straight => fewest.min(1)..=most.min(values),
        }
    }
}

impl Dice {
    fn die_range(&self, reach: Reach) -> Range {
        let extras = match &self.explosion {
            Some(explosion) if explosion.joins_pool => 0,
            _ if reach == Reach::Possible && self.explodes_without_limit() => TOO_LARGE,
            _ => self.extra_rolls(1) as i64,
        };
        hull(ends(&self.faces.totals(extras)))
    }

    fn sizes(&self, reach: Reach) -> (usize, usize) {
        let rolled = self.rolled_count.as_ref().map(|rolled| ends(reach.of(&rolled.bounds)));
        let [fewest, most] =
            rolled.unwrap_or([self.count.into(); 2]).map(|end| end.clamp(0, ENDLESS as i64) as usize);
        let extras = match &self.explosion {
            Some(explosion) if !explosion.joins_pool => 0,
            _ if reach == Reach::Possible && self.explodes_without_limit() && most > 0 => ENDLESS as u64,
            _ => self.extra_rolls(most),
        };
        (self.kept(fewest), self.kept((most as u64 + extras).min(ENDLESS as u64) as usize))
    }
}
