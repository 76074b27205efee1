//! Arithmetic on the numbers of rolls that are yet to be made. It works out what the bounds settle,
//! and records a step for the rest, but never the same step twice.

mod arithmetic;
mod logic;
mod reals;
mod value;

use std::ops::RangeInclusive;

use rustc_hash::FxHashMap;
pub(crate) use value::{Frame, Value};

use super::lane::Width;
use super::step::{Operation, Step};
use crate::stream::{VARYING, draw_bytes};

/// The most entries of a table that stands in for arithmetic.
pub(super) const MAX_TABULATED: i128 = 4096;

#[derive(Default)]
pub(crate) struct Graph {
    pub(super) steps: Vec<Step>,
    /// The bytes of each table's entries.
    pub(super) tables: Vec<Vec<u8>>,
    /// About how many steps have been asked for, new or not.
    pub(super) effort: usize,
    /// What each step that scales was given: a value and a factor.
    scalings: FxHashMap<usize, (Value, i128)>,
    known_steps: FxHashMap<Step, usize>,
    known_tables: FxHashMap<Vec<u8>, usize>,
}

/// A list of numbers that a graph holds.
#[derive(Clone, Copy)]
pub(crate) struct LookupTable {
    number: usize,
    low: i128,
    high: i128,
}

impl Graph {
    /// A column that the machine's caller fills, in the narrowest frame for `bounds`.
    pub fn input(&mut self, bounds: RangeInclusive<i64>) -> Value {
        let (low, high) = (i128::from(*bounds.start()), i128::from(*bounds.end()));
        let frame = Frame::narrowest(low, high);
        self.steps.push(Step { operation: Operation::Input, inputs: Vec::new(), width: frame.width });
        Value { low, high, frame, step: self.steps.len() - 1 }
    }

    /// The draw of a place, counted from 0. Where it isn't `needed`, it may be anything.
    pub fn draw(&mut self, place: usize, sides: u32, needed: Value) -> Value {
        if needed.high == 0 || sides == 1 {
            return Value::constant(0);
        }
        let (step, width) = self.deal(place, sides, needed);
        Value { low: 0, high: i128::from(sides) - 1, frame: Frame { offset: 0, width }, step }
    }

    /// The same for a varying place. With fewer than 1 side it may be anything.
    pub fn varying_draw(&mut self, place: usize, sides: Value, needed: Value) -> Value {
        if needed.high == 0 || sides.high <= 1 {
            return Value::constant(0);
        }
        let (words, sides) = (self.deal(place, VARYING, needed).0, self.max(sides, Value::YES));
        if let Some(sides @ ..=256) = sides.as_constant() {
            let pick = Operation::PickByte { place, sides: sides as u32 };
            return self.record(pick, vec![words], Width::U8, (0, sides - 1));
        }
        let inputs = vec![words, self.column(sides, Frame { offset: 0, width: Width::U32 })];
        let draw = self.record(Operation::Pick { place }, inputs, Width::U32, (0, sides.high - 1));
        self.framed(draw, Frame::narrowest(draw.low, draw.high))
    }

    /// Whether a varying place says yes to the chance `dividend / divisor`.
    pub fn chance(&mut self, place: usize, [dividend, divisor]: [Value; 2], needed: Value) -> Value {
        let (operation, more) = match dividend.as_constant().zip(divisor.as_constant()) {
            _ if needed.high == 0 => return Value::NO,
            Some((part, whole)) => match (part * whole.signum(), whole.abs()) {
                (..=0, _) => return Value::NO,
                (part, whole) if part >= whole => return Value::YES,
                (part, whole) => {
                    (Operation::Chance { place, part: part as u64, whole: whole as u64 }, Vec::new())
                }
            },
            None => (Operation::VaryingChance { place }, self.signed([dividend, divisor], Width::U64)),
        };
        let inputs = [vec![self.deal(place, VARYING, needed).0], more].concat();
        self.record(operation, inputs, Width::U8, (0, 1))
    }

    fn deal(&mut self, place: usize, sides: u32, needed: Value) -> (usize, Width) {
        let inputs = Vec::from_iter(needed.as_constant().is_none().then(|| self.condition(needed)));
        let width = Width::ALL[draw_bytes(sides).ilog2() as usize];
        (self.step(Operation::Deal { place }, inputs, width), width)
    }

    pub fn table(&mut self, entries: impl Iterator<Item = i128> + Clone) -> LookupTable {
        let (low, high) = (entries.clone().min().unwrap_or(0), entries.clone().max().unwrap_or(0));
        let width = Width::holding(high - low).bytes();
        let bytes =
            Vec::from_iter(entries.flat_map(|entry| (entry - low).to_le_bytes().into_iter().take(width)));
        let number = *self.known_tables.entry(bytes).or_insert_with_key(|bytes| {
            self.tables.push(bytes.clone());
            self.tables.len() - 1
        });
        LookupTable { number, low, high }
    }

    /// The entry of `table` for `key`. Its first entry is for the offset of the key's frame, which
    /// for a draw is 0.
    pub fn entry(&mut self, table: LookupTable, key: Value) -> Value {
        let width = Width::holding(table.high - table.low);
        let key = self.resized(key, Width::holding(key.high - key.frame.offset));
        self.record(Operation::Table(table.number), vec![key], width, (table.low, table.high))
    }

    /// In the narrowest frame that starts at `lowest`, which for a draw is 0. A constant needs none.
    pub fn narrowed(&mut self, value: Value, lowest: i128) -> Value {
        if value.as_constant().is_some() {
            value
        } else {
            self.framed(value, Frame::narrowest(lowest, value.high))
        }
    }

    /// Any function of a value that has few enough possibilities for a table.
    pub fn tabulated(&mut self, key: Value, function: impl Fn(i128) -> i128) -> Option<Value> {
        if key.as_constant().is_some() {
            return Some(Value::constant(function(key.low)));
        }
        (key.high - key.frame.offset < MAX_TABULATED).then(|| {
            self.effort += key.span() as usize / 64;
            let table = self.table((key.frame.offset..=key.high).map(|at| function(at.max(key.low))));
            self.entry(table, key)
        })
    }

    /// `value`, which is known to be within these bounds wherever it matters.
    pub fn bounded(&mut self, value: Value, (low, high): (i128, i128)) -> Value {
        let (low, high) = (low.max(value.low), high.min(value.high));
        let value = Value { low, high, ..value };
        if low >= high {
            Value::constant(low)
        } else if high - value.frame.offset > value.frame.width.most() {
            // It has wrapped on its way here, and only now fits a lane.
            self.framed(value, Frame::narrowest(low, high))
        } else {
            value
        }
    }

    /// Moves `values` into the narrowest frame that they can share, before much is done with them.
    pub fn align(&mut self, values: &mut [Value]) {
        let frame = Frame::common(values, Width::U8);
        for value in values.iter_mut().filter(|value| value.as_constant().is_none()) {
            *value = self.framed(*value, frame);
        }
    }

    fn framed(&mut self, value: Value, frame: Frame) -> Value {
        Value { step: self.column(value, frame), frame, ..value }
    }

    /// The step whose column holds `value` in `frame`.
    pub(super) fn column(&mut self, value: Value, frame: Frame) -> usize {
        match value.as_constant() {
            Some(number) => {
                self.step(Operation::Fill((number - frame.offset) as u64), Vec::new(), frame.width)
            }
            None if value.frame == frame => value.step,
            None => {
                let shift = Operation::Shift((value.frame.offset - frame.offset) as u64);
                self.step(shift, vec![value.step], frame.width)
            }
        }
    }

    /// Narrower lanes lose their high bits, which sums and products can do without.
    fn resized(&mut self, value: Value, width: Width) -> usize {
        self.column(value, Frame { width, ..value.frame })
    }

    fn condition(&mut self, yes_or_no: Value) -> usize {
        self.column(yes_or_no, Frame { offset: 0, width: Width::U8 })
    }

    /// The result of an operation that leaves its lanes less the lower bound.
    fn record(
        &mut self,
        operation: Operation,
        inputs: Vec<usize>,
        width: Width,
        bounds: (i128, i128),
    ) -> Value {
        let (low, high) = bounds;
        if low == high {
            return Value::constant(low);
        }
        Value { low, high, frame: Frame { offset: low, width }, step: self.step(operation, inputs, width) }
    }

    fn step(&mut self, operation: Operation, inputs: Vec<usize>, width: Width) -> usize {
        self.effort += 1 + inputs.len() / 16;
        *self.known_steps.entry(Step { operation, inputs, width }).or_insert_with_key(|step| {
            self.steps.push(step.clone());
            self.steps.len() - 1
        })
    }
}
