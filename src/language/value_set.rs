//! An upper bound on how many different totals a tree can give.

use std::ops::RangeInclusive;

use super::Faces;
use super::tree::{Dice, MAX_VALUE, Number, NumberForm, Operator, Part, Pool, PoolForm, Question, Tree};
use crate::totals::greatest_common_divisor as gcd;

/// What is known of the values of a number, or of the dice of a pool.
#[derive(Clone, Copy)]
struct ValueSet {
    count: u64,
    /// Each value is `offset` and a multiple of `stride`.
    offset: i64,
    stride: u64,
}

/// Of each of its results.
pub(super) fn total_counts(tree: &Tree) -> Vec<u64> {
    let mut bound = Vec::new();
    for binding in &tree.bindings {
        bound.push(value_set(binding.value.part(), &bound));
    }
    let of_result = |result| {
        let by_parts = value_set(Part::Number(result), &bound).count;
        // A name has one value, however often it stands in the result.
        let mut sources = Vec::new();
        add_sources(result, &mut sources);
        let counts = sources.into_iter().map(|source| value_set(Part::Number(source), &bound).count);
        by_parts.min(counts.fold(1, u64::saturating_mul))
    };
    tree.results.iter().map(of_result).collect()
}

/// The numbers that `number` is arithmetic on.
fn add_sources<'a>(number: &'a Number, sources: &mut Vec<&'a Number>) {
    if let NumberForm::Named(_)
    | NumberForm::Spin(_)
    | NumberForm::Of(..)
    | NumberForm::Let(_)
    | NumberForm::Chance(..)
    | NumberForm::Sample(..) = number.form
    {
        if number.places > 0 || !sources.contains(&number) {
            sources.push(number);
        }
        return;
    }
    for part in Part::Number(number).parts() {
        if let Part::Number(inner) = part {
            add_sources(inner, sources);
        }
    }
}

fn value_set(part: Part, bound: &[ValueSet]) -> ValueSet {
    if let Some(place) = part.named() {
        return bound[place];
    }
    if let (Some(index), [values @ .., body]) = (part.binds(), &part.parts()[..]) {
        let mut bound = bound[..index].to_vec();
        values.iter().for_each(|&value| bound.push(value_set(value, &bound)));
        let is_filter = matches!(part, Part::Pool(Pool { form: PoolForm::Each { is_filter: true, .. }, .. }));
        return if is_filter { bound[index] } else { value_set(*body, &bound) };
    }
    let inner = Vec::from_iter(part.parts().into_iter().map(|inner| value_set(inner, bound)));
    match part {
        _ if part.is_real() => ValueSet::ANY,
        Part::Number(number) => of_number(number, &inner).within(&number.bounds),
        Part::Pool(pool) => match &pool.form {
            PoolForm::Dice(dice) | PoolForm::Varying { dice, .. } => of_dice(dice),
            PoolForm::Constant(dice) => of_list(dice),
            PoolForm::Draw { .. } => inner[1],
            PoolForm::Sets(_) => ValueSet::ANY,
            PoolForm::If { .. } => inner[1].or(inner[2]),
            PoolForm::Joined(_) => inner.into_iter().reduce(ValueSet::or).unwrap_or(ValueSet::ANY),
            _ => inner[0],
        }
        .within(&pool.die_bounds),
    }
}

fn of_number(number: &Number, inner: &[ValueSet]) -> ValueSet {
    match &number.form {
        NumberForm::Constant(value) => ValueSet::only(*value),
        NumberForm::Negated(_) => inner[0].negated(),
        NumberForm::Abs(_) => ValueSet { count: inner[0].count, ..inner[0].or(inner[0].negated()) },
        NumberForm::Binary(operator, ..) => inner[0].combined(*operator, inner[1]),
        NumberForm::If { .. } => inner[1].or(inner[2]),
        NumberForm::Lookup { table, .. } => {
            table.iter().map(|(_, value)| ValueSet::only(*value)).fold(inner[1], ValueSet::or)
        }
        NumberForm::Of(pool, Question::Total) => inner[0].total(pool),
        NumberForm::Of(_, Question::Nth(_) | Question::At(_)) => inner[0].or(ValueSet::only(0)),
        _ => ValueSet::ANY,
    }
}

fn of_list(values: &[i64]) -> ValueSet {
    let mut values = values.to_vec();
    values.sort_unstable();
    values.dedup();
    values.into_iter().map(ValueSet::only).reduce(ValueSet::or).unwrap_or(ValueSet::ANY)
}

fn of_dice(dice: &Dice) -> ValueSet {
    let faces = match &dice.faces {
        Faces::Numbered(sides) => ValueSet { count: (*sides).into(), ..ValueSet::ANY },
        Faces::Listed(faces) => of_list(faces),
    };
    match &dice.explosion {
        Some(explosion) if !explosion.joins_pool => {
            ValueSet { count: faces.count * u64::from(explosion.places() + 1), ..faces.or(ValueSet::only(0)) }
        }
        _ => faces,
    }
}

impl ValueSet {
    const ANY: Self = Self { count: u64::MAX, offset: 0, stride: 1 };

    fn only(value: i64) -> Self {
        Self { count: 1, offset: value, stride: 0 }
    }

    fn within(self, bounds: &RangeInclusive<i64>) -> Self {
        let steps = bounds.end().abs_diff(*bounds.start()).checked_div(self.stride).unwrap_or(0);
        if bounds.start() == bounds.end() {
            return Self::only(*bounds.start());
        }
        Self { count: self.count.min(steps + 1), ..self }
    }

    fn negated(self) -> Self {
        Self { offset: -self.offset, ..self }
    }

    /// Forgets a pattern that is too large to calculate with.
    fn new(count: u64, offset: Option<i64>, stride: Option<u64>) -> Self {
        match offset.filter(|offset| offset.unsigned_abs() <= MAX_VALUE as u64).zip(stride) {
            Some((offset, stride)) => Self { count, offset, stride },
            None => Self { count, ..Self::ANY },
        }
    }

    fn or(self, other: Self) -> Self {
        let stride = gcd(gcd(self.stride, other.stride), self.offset.abs_diff(other.offset));
        Self { count: self.count.saturating_add(other.count), stride, ..self }
    }

    fn combined(self, operator: Operator, other: Self) -> Self {
        let count = self.count.saturating_mul(other.count);
        match operator {
            Operator::Add => {
                Self::new(count, Some(self.offset + other.offset), Some(gcd(self.stride, other.stride)))
            }
            Operator::Subtract => self.combined(Operator::Add, other.negated()),
            Operator::Multiply => {
                let (left, right) = (self.offset.unsigned_abs(), other.offset.unsigned_abs());
                let factors = [(left, other.stride), (right, self.stride), (self.stride, other.stride)];
                let stride =
                    factors.into_iter().try_fold(0, |stride, (a, b)| Some(gcd(stride, a.checked_mul(b)?)));
                Self::new(count, self.offset.checked_mul(other.offset), stride)
            }
            Operator::Min | Operator::Max | Operator::And | Operator::Or => self.or(other),
            Operator::Divide | Operator::Modulo => Self { count, ..Self::ANY },
        }
    }

    /// The order of the dice makes no difference to it.
    fn total(self, pool: &Pool) -> Self {
        let die = if pool.sizes.start() == pool.sizes.end() { self } else { self.or(Self::only(0)) };
        let size = *pool.sizes.end() as u128;
        let multisets = (1..=size).try_fold(1, |ways: u64, taken| {
            u64::try_from(u128::from(ways).checked_mul(u128::from(die.count) - 1 + taken)? / taken).ok()
        });
        Self::new(multisets.unwrap_or(u64::MAX), die.offset.checked_mul(size as i64), Some(die.stride))
    }
}
