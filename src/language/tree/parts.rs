//! Walks a tree without regard to what its parts mean.

use std::iter::{from_fn, once};

use super::{Choice, Number, NumberForm, Pool, PoolForm, Question, Test, Tree, Value};
use crate::language::limits::MAX_BAG;
use crate::real::Sampler;

#[derive(Debug, Clone, Copy)]
pub(crate) enum Part<'a> {
    Number(&'a Number),
    Pool(&'a Pool),
}

impl Tree {
    /// Its bindings, and then its results.
    pub fn parts(&self) -> impl Iterator<Item = Part<'_>> + Clone {
        self.bindings.iter().map(|binding| binding.value.part()).chain(self.results.iter().map(Part::Number))
    }
}

impl Value {
    pub fn part(&self) -> Part<'_> {
        match self {
            Self::Number(number) => Part::Number(number),
            Self::Pool(pool) => Part::Pool(pool),
        }
    }
}

impl Choice {
    pub fn parts(&self) -> impl Iterator<Item = Part<'_>> {
        self.least.iter().map(Part::Number).chain([Part::Pool(&self.pool)])
    }
}

impl Test {
    /// What it compares with.
    pub fn number(&self) -> Option<&Number> {
        match self {
            Self::Compare(_, number) | Self::Differs(number) => Some(number),
            Self::In(_) => None,
        }
    }
}

impl<'a> Part<'a> {
    pub fn places(self) -> usize {
        match self {
            Self::Number(number) => number.places,
            Self::Pool(pool) => pool.places,
        }
    }

    /// What it is made of, in the order of their places.
    pub fn parts(self) -> Vec<Self> {
        match self {
            Self::Number(number) => match &number.form {
                NumberForm::Constant(_)
                | NumberForm::Named(_)
                | NumberForm::State(_)
                | NumberForm::Spin(_) => Vec::new(),
                NumberForm::Negated(inner) | NumberForm::Abs(inner) | NumberForm::Not(inner) => {
                    vec![Self::Number(inner)]
                }
                NumberForm::Let(local) => {
                    local.values.iter().map(Value::part).chain([Self::Number(&local.body)]).collect()
                }
                NumberForm::Binary(_, left, right)
                | NumberForm::Chance(left, right)
                | NumberForm::Lookup { key: left, otherwise: right, .. } => {
                    vec![Self::Number(left), Self::Number(right)]
                }
                NumberForm::Real(_, operands) => operands.iter().map(Self::Number).collect(),
                NumberForm::Sample(_, arguments) => arguments.iter().map(Self::Number).collect(),
                NumberForm::Passes(left, test) => {
                    once(&**left).chain(test.number()).map(Self::Number).collect()
                }
                NumberForm::If { condition, then, otherwise } => {
                    vec![Self::Number(condition), Self::Number(then), Self::Number(otherwise)]
                }
                NumberForm::Of(pool, question) => {
                    let number = match question {
                        Question::Count(test) => test.number(),
                        Question::Nth(rank) | Question::At(rank) => Some(&**rank),
                        Question::Total
                        | Question::RealTotal
                        | Question::Drawn
                        | Question::Size
                        | Question::Matches
                        | Question::Distinct
                        | Question::Straight => None,
                    };
                    once(Self::Pool(pool)).chain(number.map(Self::Number)).collect()
                }
            },
            Self::Pool(pool) => match &pool.form {
                PoolForm::Dice(dice) => Vec::from_iter(dice.rolled_count.as_deref().map(Self::Number)),
                PoolForm::Varying { dice, sides } => {
                    dice.rolled_count.iter().chain([sides]).map(|number| Self::Number(number)).collect()
                }
                PoolForm::Named(_) | PoolForm::Constant(_) | PoolForm::State(_) => Vec::new(),
                PoolForm::Draw { count, pool, .. } => vec![Self::Number(count), Self::Pool(pool)],
                PoolForm::Passing(pool, test) => {
                    once(Self::Pool(pool)).chain(test.number().map(Self::Number)).collect()
                }
                PoolForm::If { condition, then, otherwise } => {
                    vec![Self::Number(condition), Self::Pool(then), Self::Pool(otherwise)]
                }
                PoolForm::Let(local) => {
                    local.values.iter().map(Value::part).chain([Self::Pool(&local.body)]).collect()
                }
                PoolForm::Sets(pool) => vec![Self::Pool(pool)],
                PoolForm::Single(number) | PoolForm::Repeat(_, number) => vec![Self::Number(number)],
                PoolForm::Joined(pools) => pools.iter().map(Self::Pool).collect(),
                PoolForm::Highest(pool, count)
                | PoolForm::Lowest(pool, count)
                | PoolForm::First(pool, count)
                | PoolForm::Each { pool, body: count, .. } => {
                    vec![Self::Pool(pool), Self::Number(count)]
                }
                PoolForm::Without(pool, removed) => vec![Self::Pool(pool), Self::Pool(removed)],
            },
        }
    }

    /// How many times its parts are worked out.
    pub fn repeats(self) -> usize {
        if let Self::Pool(Pool { form: PoolForm::Repeat(times, _), .. }) = self { *times } else { 1 }
    }

    /// Itself and everything in it, each once.
    pub fn descendants(self) -> impl Iterator<Item = Self> {
        let mut waiting = vec![self];
        from_fn(move || waiting.pop().inspect(|part| waiting.extend(part.parts().into_iter().rev())))
    }

    /// The indices of the bindings around it that it names, each as often as it does.
    pub fn outer_names(self) -> impl Iterator<Item = usize> {
        let first_local = self.descendants().filter_map(Self::binds).min().unwrap_or(usize::MAX);
        self.descendants().filter_map(Self::named).filter(move |&index| index < first_local)
    }

    /// The index of the first local name that it binds.
    pub fn binds(self) -> Option<usize> {
        match self {
            Self::Number(Number { form: NumberForm::Let(local), .. }) => Some(local.index),
            Self::Pool(Pool { form: PoolForm::Let(local), .. }) => Some(local.index),
            Self::Pool(Pool { form: PoolForm::Each { index, .. }, .. }) => Some(*index),
            _ => None,
        }
    }

    /// Whether it holds anything that tells two orders of the same dice apart.
    pub fn needs_order(self) -> bool {
        self.descendants().any(|part| part.taken_in_order().is_some())
    }

    /// The same for the dice of a name. `first(5d6, 3)` asks only for the order of its own.
    pub fn needs_order_of_names(self) -> bool {
        let mut ordered = self.descendants().filter_map(Self::taken_in_order).flat_map(Self::descendants);
        ordered.any(|part| matches!(part, Self::Pool(Pool { form: PoolForm::Named(_), .. })))
    }

    /// The pool that this takes dice from by their position, unless that pool has only one order.
    fn taken_in_order(self) -> Option<Self> {
        let (Self::Number(Number { form: NumberForm::Of(pool, Question::At(_)), .. })
        | Self::Pool(Pool { form: PoolForm::First(pool, _), .. })) = self
        else {
            return None;
        };
        let has_one_order = matches!(
            pool.form,
            PoolForm::Constant(_)
                | PoolForm::State(_)
                | PoolForm::Highest(..)
                | PoolForm::Lowest(..)
                | PoolForm::Sets(_)
        );
        (!has_one_order).then_some(Self::Pool(pool))
    }

    /// About how many steps working it out takes. A bag counts as a pack of cards.
    pub fn cost(self) -> u64 {
        let size = |pool: &Pool| if *pool.sizes.end() >= MAX_BAG { 52 } else { *pool.sizes.end() as u64 };
        let inside = || self.parts().into_iter().map(Self::cost).sum::<u64>();
        1 + match self {
            Self::Pool(pool) => match &pool.form {
                PoolForm::Repeat(times, _) => *times as u64 * inside(),
                PoolForm::Each { pool, body, .. } => {
                    Self::Pool(pool).cost() + size(pool) * Self::Number(body).cost()
                }
                PoolForm::Draw { pool, cap, .. }
                    if matches!(pool.form, PoolForm::Constant(_) | PoolForm::State(_)) =>
                {
                    2 * *cap as u64
                }
                _ => size(pool) + inside(),
            },
            Self::Number(_) => inside(),
        }
    }

    /// Whether it is a real or holds any. Its value may then be undefined, and its bounds tell little.
    pub fn has_reals(self) -> bool {
        self.descendants().any(Self::is_real)
    }

    pub fn is_real(self) -> bool {
        match self {
            Self::Number(number) => number.bounds.are_real(),
            Self::Pool(pool) => pool.die_bounds.are_real(),
        }
    }

    /// The named distribution that it is a draw of.
    pub fn sampler(self) -> Option<Sampler> {
        if let Self::Number(Number { form: NumberForm::Sample(sampler, _), .. }) = self {
            Some(*sampler)
        } else {
            None
        }
    }

    pub fn is_let(self) -> bool {
        matches!(
            self,
            Self::Number(Number { form: NumberForm::Let(_), .. })
                | Self::Pool(Pool { form: PoolForm::Let(_), .. })
        )
    }

    /// The place of the game's state that it is.
    pub fn state(self) -> Option<usize> {
        match self {
            Self::Number(Number { form: NumberForm::State(place), .. })
            | Self::Pool(Pool { form: PoolForm::State(place), .. }) => Some(*place),
            _ => None,
        }
    }

    /// The index of the binding that it names.
    pub fn named(self) -> Option<usize> {
        match self {
            Self::Number(Number { form: NumberForm::Named(place), .. })
            | Self::Pool(Pool { form: PoolForm::Named(place), .. }) => Some(*place),
            _ => None,
        }
    }

    /// How deep it is, and how many parts it has with each `repeat` and `each` written out.
    pub fn depth_and_steps(self) -> (usize, usize) {
        let (mut deepest, mut steps, mut waiting) = (0, 0_usize, vec![(self, 1, 1_usize)]);
        while let Some((part, depth, times)) = waiting.pop() {
            (deepest, steps) = (deepest.max(depth), steps.saturating_add(times));
            if let Self::Pool(Pool { form: PoolForm::Each { pool, body, .. }, sizes, .. }) = part {
                waiting.push((Self::Pool(pool), depth + 1, times));
                waiting.push((Self::Number(body), depth + 1, times.saturating_mul(*sizes.end())));
                continue;
            }
            let times = times.saturating_mul(part.repeats());
            waiting.extend(part.parts().into_iter().map(|inner| (inner, depth + 1, times)));
        }
        (deepest, steps)
    }
}
