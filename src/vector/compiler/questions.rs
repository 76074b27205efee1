//! What is asked of a pool.

use std::ops::RangeInclusive;

use super::draws::die_at;
use super::order::{nth_highest, sorted, total, total_of_best};
use super::{Best, Compiler, Die, Pool, TooLong, hull, size, values_or, widened};
use crate::language::Relation;
use crate::language::tree::{Question, Test};
use crate::vector::graph::{Graph, Value};

impl Compiler {
    pub(super) fn answer(&mut self, pool: Pool, question: &Question) -> Result<Value, TooLong> {
        let graph = &mut self.graph;
        Ok(match question {
            Question::Total => match pool.kept {
                Some((best, count)) => total_of_best(graph, &pool.dice, best, count),
                None => total(graph, &pool.dice),
            },
            Question::RealTotal => self.real_total(pool),
            // Its fault is left to the evaluator.
            Question::Drawn => return Err(TooLong),
            Question::Count(test) => self.count(pool, test)?,
            Question::Nth(rank) => {
                let rank = self.number(rank)?;
                nth(&mut self.graph, pool, rank)
            }
            Question::Matches => longest_run(graph, pool, 0),
            Question::Straight => longest_run(graph, pool, 1),
            Question::Distinct => {
                let dice = descending(graph, pool);
                let (all, repeats) = (size(graph, &dice), steps_down(graph, &dice, 0));
                let repeats = graph.sum(repeats);
                graph.subtract(all, repeats)
            }
            Question::Size => pool.kept.map_or_else(|| size(graph, &pool.dice), |(_, count)| count),
            Question::At(position) => {
                let (dice, position) = (pool.into_dice(graph), self.number(position)?);
                die_at(&mut self.graph, &dice, position.plus(-1))
            }
        })
    }

    pub(super) fn count(&mut self, pool: Pool, test: &Test) -> Result<Value, TooLong> {
        let other = self.compared(test)?;
        Ok(count(&mut self.graph, pool, test, other))
    }

    /// The number of a test, if it has one.
    pub(super) fn compared(&mut self, test: &Test) -> Result<Value, TooLong> {
        test.number().map_or(Ok(Value::NO), |number| self.number(number))
    }
}

/// `other` is the value of the test's number.
pub(super) fn count(graph: &mut Graph, pool: Pool, test: &Test, other: Value) -> Value {
    // Every comparison is `>=` or `=`, or the opposite.
    let (is_equality, raised_by, is_opposite) = match test {
        Test::In(set) => return count_in(graph, pool, &Vec::from_iter(set.iter().map(widened))),
        Test::Differs(_) => (true, 0, true),
        Test::Compare(Relation::Equal, _) => (true, 0, false),
        Test::Compare(Relation::AtLeast, _) => (false, 0, false),
        Test::Compare(Relation::Above, _) => (false, 1, false),
        Test::Compare(Relation::Below, _) => (false, 0, true),
        Test::Compare(Relation::AtMost, _) => (false, 1, true),
    };
    let other = other.plus(raised_by);
    if let Some(other) = other.as_constant() {
        let set: &[_] = match (is_equality, is_opposite) {
            (true, false) => &[other..=other],
            (true, true) => &[i128::MIN..=other - 1, other + 1..=i128::MAX],
            (false, false) => &[other..=i128::MAX],
            (false, true) => &[i128::MIN..=other - 1],
        };
        return count_in(graph, pool, set);
    }
    let dice = pool.into_dice(graph);
    let values = values_or(graph, &dice, other.low - 1);
    let count =
        if is_equality { graph.count_equal(&values, other) } else { graph.count_at_least(&values, other) };
    let size = size(graph, &dice);
    if is_opposite { graph.subtract(size, count) } else { count }
}

fn count_in(graph: &mut Graph, pool: Pool, set: &[RangeInclusive<i128>]) -> Value {
    let (Some((best, kept)), [range]) = (pool.kept, set) else {
        let dice = pool.into_dice(graph);
        return count_present(graph, &dice, set);
    };
    // The kept dice that are at least as good as the range's worse end, less those beyond it.
    let (least, most) = (*range.start(), *range.end());
    let [reaching, beyond] = match best {
        Best::Highest => [least..=i128::MAX, most.saturating_add(1)..=i128::MAX],
        Best::Lowest => [i128::MIN..=most, i128::MIN..=least.saturating_sub(1)],
    }
    .map(|range| {
        let count = count_present(graph, &pool.dice, &[range]);
        graph.min(count, kept)
    });
    graph.subtract(reaching, beyond)
}

fn count_present(graph: &mut Graph, dice: &[Die], set: &[RangeInclusive<i128>]) -> Value {
    // Where it can be, the stand-in is the 0 that explosions and totals have put there already.
    let low = hull(dice).0;
    let stand_in = if (1..8).contains(&low) { 0 } else { low - 1 };
    let values = values_or(graph, dice, stand_in);
    let set =
        set.iter().filter(|range| *range.end() >= low).map(|range| low.max(*range.start())..=*range.end());
    graph.count_in(&values, &Vec::from_iter(set))
}

fn nth(graph: &mut Graph, pool: Pool, rank: Value) -> Value {
    let dice = pool.into_dice(graph);
    let (value, size) = (nth_highest(graph, &dice, rank), size(graph, &dice));
    let (is_positive, is_in_pool) = (graph.within(rank, 1..=i128::MAX), graph.at_least(size, rank));
    let exists = graph.and(is_positive, is_in_pool);
    graph.select(exists, value, Value::constant(0))
}

fn descending(graph: &mut Graph, pool: Pool) -> Vec<Die> {
    if matches!(pool.kept, Some((Best::Highest, _))) {
        return pool.into_dice(graph);
    }
    let dice = pool.into_dice(graph);
    let size = size(graph, &dice);
    sorted(graph, &dice, Best::Highest, size)
}

/// For each die but the first, whether it is present and `step` below the one before it.
fn steps_down(graph: &mut Graph, dice: &[Die], step: i128) -> Vec<Value> {
    let follows = |pair: &[Die]| {
        let is_step = graph.equal(pair[0].value, pair[1].value.plus(step));
        graph.and(is_step, pair[1].is_present)
    };
    dice.windows(2).map(follows).collect()
}

/// The most dice that go down by `step` each. Equal dice between them break no run.
fn longest_run(graph: &mut Graph, pool: Pool, step: i128) -> Value {
    let dice = descending(graph, pool);
    let [mut run, mut longest] = [Value::constant(0); 2];
    for (goes_on, is_equal) in steps_down(graph, &dice, step).into_iter().zip(steps_down(graph, &dice, 0)) {
        let otherwise = graph.select(if step == 0 { Value::NO } else { is_equal }, run, Value::constant(0));
        run = graph.select(goes_on, run.plus(1), otherwise);
        longest = graph.max(longest, run);
    }
    graph.add(longest, dice.first().map_or(Value::NO, |die| die.is_present))
}

/// The length of each run of equal dice, the longest first.
pub(super) fn sets(graph: &mut Graph, pool: Pool) -> Pool {
    let (dice, mut length) = (descending(graph, pool), Value::YES);
    let goes_on = steps_down(graph, &dice, 0).into_iter().chain([Value::NO]);
    let lengths = dice.iter().zip(goes_on).map(|(die, goes_on)| {
        let (value, is_last) = (length, graph.select(goes_on, Value::NO, die.is_present));
        length = graph.select(goes_on, length.plus(1), Value::YES);
        Die { value, is_present: is_last }
    });
    Pool::from_iter(lengths).keep(graph, Best::Highest, Value::constant(dice.len() as i128))
}
