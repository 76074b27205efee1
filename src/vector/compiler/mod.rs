//! Reads a tree as its plain evaluator does, but for all rolls at once. Both sides of every choice are
//! worked out, and the choice selects.

mod dice;
mod draws;
mod numbers;
mod order;
mod pools;
mod questions;
mod reals;

use std::ops::RangeInclusive;

use rustc_hash::FxHashMap;

use super::graph::{Graph, LookupTable, Value};
use crate::language::tree::{self, Binding};
use crate::stream::Further;

/// Bounds the time and the memory that compiling takes. Sorting 1,000 dice takes a fifth of it.
const MAX_EFFORT: usize = 1 << 18;

/// The text needs too many steps, and is left to the plain evaluator.
#[derive(Debug)]
pub(crate) struct TooLong;

pub(crate) struct Compiler {
    pub graph: Graph,
    /// What the tree's `State` stands for.
    pub state: Vec<Value>,
    /// Whether a roll needs what is being compiled. Only those that do are dealt dice, or can fail.
    pub needed: Value,
    /// Whether a roll has a fault, such as a division by 0.
    pub has_failed: Value,
    /// Whether a roll explodes further than was compiled. Its result then means nothing.
    pub goes_further: Value,
    /// Where further draws can be dealt too.
    pub further: Option<FurtherDraws>,
    /// A number is a pool of one die.
    named: Vec<Pool>,
    next_place: usize,
    /// By the address of their faces or dice, which a `repeat` comes back to.
    tables: FxHashMap<*const i64, LookupTable>,
}

/// A program asks for them as if they were places after the last.
pub(crate) struct FurtherDraws {
    /// Of the list of dice.
    pub places: usize,
    /// Whether the program is for the rolls that an earlier one has left.
    pub is_second: bool,
    pub listed: Vec<(usize, Further)>,
}

#[derive(Clone, Default)]
struct Pool {
    /// Every die that it may hold.
    dice: Vec<Die>,
    /// Where it holds only so many of them, sorted. A total or a count can do without the sorting.
    kept: Option<(Best, Value)>,
}

#[derive(Clone, Copy)]
struct Die {
    /// It may be anything where the die isn't present.
    value: Value,
    is_present: Value,
}

#[derive(Clone, Copy, PartialEq)]
enum Best {
    Highest,
    Lowest,
}

impl Compiler {
    pub fn new() -> Self {
        Self {
            graph: Graph::default(),
            state: Vec::new(),
            needed: Value::YES,
            has_failed: Value::NO,
            goes_further: Value::NO,
            further: None,
            named: Vec::new(),
            next_place: 0,
            tables: FxHashMap::default(),
        }
    }

    /// Each call rolls the places after those of the last, and forgets its names.
    pub fn bind(&mut self, bindings: &[Binding]) -> Result<(), TooLong> {
        self.named.clear();
        self.push_values(bindings.iter().map(|binding| &binding.value))
    }

    /// Binds each to the next name.
    fn push_values<'a>(&mut self, values: impl IntoIterator<Item = &'a tree::Value>) -> Result<(), TooLong> {
        for value in values {
            let pool = match value {
                tree::Value::Number(number) => Pool::of([self.number(number)?]),
                tree::Value::Pool(pool) => self.pool(pool)?,
            };
            self.named.push(pool);
        }
        Ok(())
    }

    /// The names that `compile` binds get the indices from this one on, and are forgotten after it.
    fn with_locals<T>(&mut self, index: usize, compile: impl FnOnce(&mut Self) -> T) -> T {
        let count = self.named.len();
        let hidden = self.named.split_off(index.min(count));
        self.named.resize_with(index, Pool::default);
        let compiled = compile(self);
        self.named.truncate(index.min(count));
        self.named.extend(hidden);
        compiled
    }

    /// Compiles what only the rolls need in which `condition` holds.
    pub fn only_if<T>(&mut self, condition: Value, compile: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.needed;
        self.needed = self.graph.and(outer, condition);
        let compiled = compile(self);
        self.needed = outer;
        compiled
    }

    /// Leaves the rolls in which `count` is above `most` to others.
    fn go_no_further(&mut self, count: Value, most: usize) {
        let is_mark = most == 0 && count.is_within(&(0..=1));
        let is_above = if is_mark { count } else { self.graph.within(count, most as i128 + 1..=i128::MAX) };
        let is_left = self.graph.and(self.needed, is_above);
        self.goes_further = self.graph.or(self.goes_further, is_left);
    }

    /// Gives the first of them.
    fn take_places(&mut self, count: usize) -> usize {
        self.next_place += count;
        self.next_place - count
    }

    /// The number at `position` of `list`, counted from 0.
    fn listed(&mut self, list: &[i64], position: Value) -> Value {
        if let Some(position) = position.as_constant() {
            return Value::constant(list.get(position as usize).map_or(0, |&number| number.into()));
        }
        let table = self.tables.entry(list.as_ptr());
        let table = *table.or_insert_with(|| self.graph.table(list.iter().map(|&number| number.into())));
        self.graph.entry(table, position)
    }

    fn spend(&mut self, effort: usize) -> Result<(), TooLong> {
        self.graph.effort += effort;
        if self.graph.effort > MAX_EFFORT { Err(TooLong) } else { Ok(()) }
    }
}

impl Pool {
    fn of(values: impl IntoIterator<Item = Value>) -> Self {
        values.into_iter().map(|value| Die { value, is_present: Value::YES }).collect()
    }
}

impl FromIterator<Die> for Pool {
    fn from_iter<I: IntoIterator<Item = Die>>(dice: I) -> Self {
        Self { dice: dice.into_iter().filter(|die| die.is_present.high > 0).collect(), kept: None }
    }
}

/// The value of each die, or `stand_in` where it isn't present.
fn values_or(graph: &mut Graph, dice: &[Die], stand_in: i128) -> Vec<Value> {
    dice.iter().map(|die| graph.select(die.is_present, die.value, Value::constant(stand_in))).collect()
}

fn size(graph: &mut Graph, dice: &[Die]) -> Value {
    graph.sum(dice.iter().map(|die| die.is_present))
}

/// The lowest and the highest that any of `dice` can be.
fn hull(dice: &[Die]) -> (i128, i128) {
    Value::hull(&Vec::from_iter(dice.iter().map(|die| die.value)))
}

fn widened(range: &RangeInclusive<i64>) -> RangeInclusive<i128> {
    (*range.start()).into()..=(*range.end()).into()
}
