//! Pools. Each has room for the most dice that it may hold, and knows which are present.

use super::order::sorted;
use super::questions::{count, sets};
use super::{Best, Compiler, Die, Pool, TooLong, hull, size, values_or};
use crate::language::tree::{self, Number, PoolForm};
use crate::vector::graph::{Graph, Value};

impl Compiler {
    pub(super) fn pool(&mut self, pool: &tree::Pool) -> Result<Pool, TooLong> {
        let pool = match &pool.form {
            PoolForm::Dice(group) => self.group(group, None)?,
            PoolForm::Varying { dice, sides } => self.group(dice, Some(sides))?,
            PoolForm::Named(place) => self.named[*place].clone(),
            PoolForm::Single(number) => Pool::of([self.number(number)?]),
            PoolForm::Joined(pools) => {
                let parts: Vec<_> = pools.iter().map(|pool| self.dice_of(pool)).collect::<Result<_, _>>()?;
                parts.into_iter().flatten().collect()
            }
            PoolForm::Highest(pool, count) => self.best(pool, Best::Highest, count)?,
            PoolForm::Lowest(pool, count) => self.best(pool, Best::Lowest, count)?,
            PoolForm::First(pool, count) => {
                let (dice, count) = (self.dice_of(pool)?, self.number(count)?);
                first(&mut self.graph, &dice, count)
            }
            PoolForm::Without(pool, removed) => self.without(pool, removed)?,
            PoolForm::Repeat(times, number) => {
                Pool::of((0..*times).map(|_| self.number(number)).collect::<Result<Vec<_>, _>>()?)
            }
            PoolForm::Constant(dice) => Pool::of(dice.iter().map(|&die| Value::constant(die.into()))),
            // A bag would need a column for each of 10,000 dice.
            PoolForm::State(_) => return Err(TooLong),
            PoolForm::Draw { count, pool, cap, .. } => self.drawn(count, pool, *cap)?,
            PoolForm::Each { pool, index, body, is_filter } => {
                let dice = self.dice_of(pool)?.into_iter().map(|die| {
                    let value = self.only_if(die.is_present, |compiler| {
                        compiler.with_locals(*index, |compiler| {
                            compiler.named.push(Pool::of([die.value]));
                            compiler.number(body)
                        })
                    })?;
                    Ok(match is_filter {
                        true => Die { is_present: self.graph.and(die.is_present, value), ..die },
                        false => Die { value, ..die },
                    })
                });
                dice.collect::<Result<_, _>>()?
            }
            PoolForm::Sets(pool) => {
                let pool = self.pool(pool)?;
                sets(&mut self.graph, pool)
            }
            PoolForm::Passing(pool, test) => {
                let (dice, other) = (self.dice_of(pool)?, self.compared(test)?);
                let passing = |die: Die| {
                    let passes = count(&mut self.graph, Pool::of([die.value]), test, other);
                    Die { is_present: self.graph.and(die.is_present, passes), ..die }
                };
                dice.into_iter().map(passing).collect()
            }
            PoolForm::If { condition, then, otherwise } => {
                let holds = self.number(condition)?;
                let mut dice = Vec::new();
                for (is_taken, branch) in [(holds, then), (self.graph.not(holds), otherwise)] {
                    let own = self.only_if(is_taken, |compiler| compiler.dice_of(branch))?;
                    dice.extend(
                        own.into_iter()
                            .map(|die| Die { is_present: self.graph.and(die.is_present, is_taken), ..die }),
                    );
                }
                dice.into_iter().collect()
            }
            PoolForm::Let(local) => self.with_locals(local.index, |compiler| {
                compiler.push_values(&local.values).and_then(|()| compiler.pool(&local.body))
            })?,
        };
        self.spend(pool.dice.len() / 16)?;
        Ok(pool)
    }

    pub(super) fn dice_of(&mut self, pool: &tree::Pool) -> Result<Vec<Die>, TooLong> {
        Ok(self.pool(pool)?.into_dice(&mut self.graph))
    }

    fn best(&mut self, pool: &tree::Pool, best: Best, count: &Number) -> Result<Pool, TooLong> {
        let (pool, count) = (self.pool(pool)?, self.number(count)?);
        Ok(pool.keep(&mut self.graph, best, count))
    }

    /// A die stays once the equal dice before it have made up for all that are removed.
    fn without(&mut self, pool: &tree::Pool, removed: &tree::Pool) -> Result<Pool, TooLong> {
        let (dice, removed) = (self.dice_of(pool)?, self.dice_of(removed)?);
        let mut values = values_or(&mut self.graph, &[&dice[..], &removed].concat(), hull(&dice).0 - 1);
        self.graph.align(&mut values);
        let (values, removed) = values.split_at(dice.len());
        let left = |(place, die): (usize, &Die)| {
            self.spend(0)?;
            let before = self.graph.count_equal(&values[..place], values[place]);
            let to_remove = self.graph.count_equal(removed, values[place]);
            let stays = self.graph.at_least(before, to_remove);
            Ok(Die { is_present: self.graph.and(die.is_present, stays), ..*die })
        };
        dice.iter().enumerate().map(left).collect()
    }
}

impl Pool {
    pub(super) fn keep(self, graph: &mut Graph, best: Best, count: Value) -> Self {
        let (dice, size) = match self.kept {
            Some((kept_best, kept)) if kept_best == best => (self.dice, kept),
            _ => {
                let dice = self.into_dice(graph);
                let size = size(graph, &dice);
                (dice, size)
            }
        };
        let count = graph.max(count, Value::constant(0));
        Self { dice, kept: Some((best, graph.min(count, size))) }
    }

    /// Just the dice that it may hold, in their order.
    pub(super) fn into_dice(self, graph: &mut Graph) -> Vec<Die> {
        match self.kept {
            Some((best, count)) => sorted(graph, &self.dice, best, count),
            None => self.dice,
        }
    }
}

fn first(graph: &mut Graph, dice: &[Die], count: Value) -> Pool {
    let mut before = Value::constant(0);
    let among_first = |die: &Die| {
        let has_room = graph.at_least(count, before.plus(1));
        before = graph.add(before, die.is_present);
        Die { is_present: graph.and(die.is_present, has_room), ..*die }
    };
    dice.iter().map(among_first).collect()
}
