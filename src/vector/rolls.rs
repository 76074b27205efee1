//! Counts the totals of a stretch of rolls.

use std::cell::RefCell;
use std::ops::Range;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::compiler::{Compiler, TooLong};
use super::counter::MAX_OUTCOMES;
use super::graph::Frame;
use super::lane::{Lane, Width, with_lane};
use super::machine::Machine;
use super::program::Program;
use super::{Counter, buffer_len};
use crate::language::{Expression, StreamDraws};
use crate::simd::{Vector, VectorWork};
use crate::stream::{Dealer, Stream, blocks};
use crate::totals::Counts;

/// The most totals, from the lowest to the highest, that are given a counter each.
const MAX_COUNTERS: u64 = 1 << 21;
/// What a draw of the plain evaluator takes, in units of one plain draw.
const PLAIN_WORK: u64 = 1 << 12;
/// What a total takes while it is hashed, and then listed.
const HASHED_BYTES: u64 = 64;

/// Its one output, times `factor` and plus `constant`, is the total.
struct Compiled {
    program: Rc<Program>,
    frame: Frame,
    /// The highest output, less the frame's offset.
    span: u64,
    factor: i128,
    constant: i128,
}

/// About what a roll takes, in units of one plain draw.
pub(crate) fn work_per_roll(dice: &Expression) -> u64 {
    let plain = PLAIN_WORK * (dice.places() as u64 + 1) + 10 * dice.cost();
    compiled(dice).map_or(plain, |compiled| compiled.program.work_per_roll())
}

/// The rolls that are made together. A stretch is best cut at a multiple of them.
pub(crate) fn rolls_per_block(dice: &Expression) -> u64 {
    compiled(dice).map_or(1, |compiled| compiled.program.block() as u64)
}

/// About the most memory that [`count_rolls`] takes.
pub(crate) fn bytes_per_thread(dice: &Expression) -> u64 {
    let hashed = HASHED_BYTES * dice.total_count();
    let Some(compiled) = compiled(dice) else { return hashed };
    let counts = if compiled.is_dense(dice.total_count()) { 8 * (compiled.span + 1) } else { hashed };
    compiled.program.bytes() + counts
}

pub(crate) fn count_rolls<V: Vector>(dice: &Expression, stream: Stream, stretch: Range<u64>) -> Counts {
    let Some(compiled) = compiled(dice) else {
        return plain_totals(dice, &stream, stretch).map(|total| (total, 1)).collect();
    };
    let Compiled { frame, span, factor, constant, .. } = *compiled;
    let is_dense = compiled.is_dense(dice.total_count().min(stretch.end - stretch.start));
    let mut counter = Counter::<V>::new(if is_dense { span as usize + 1 } else { 0 });
    let mut hashed = FxHashMap::<u64, u64>::default();
    compiled.roll::<V>(&stream, stretch, |machine, rolls| {
        with_lane!(frame.width, T => match &machine.output::<T>(0)[..rolls] {
            totals if is_dense => counter.add(totals),
            totals => count_hashed(&mut hashed, totals),
        })
    });
    if is_dense && factor == 1 {
        return Counts::consecutive((frame.offset + constant) as i64, counter.finish());
    }
    let counts = (0_u64..).zip(counter.finish()).chain(hashed).filter(|&(_, count)| count > 0);
    counts.map(|(lane, count)| (compiled.total(lane), count)).collect()
}

/// The totals of a stream's first so many rolls, in order.
pub(crate) struct FirstTotals<'a>(pub &'a Expression, pub &'a Stream, pub u64);

impl VectorWork for FirstTotals<'_> {
    type Output = Vec<i64>;

    fn run<V: Vector>(self) -> Vec<i64> {
        let (Self(dice, stream, count), mut totals) = (self, Vec::new());
        let Some(compiled) = compiled(dice) else { return plain_totals(dice, stream, 0..count).collect() };
        compiled.roll::<V>(stream, 0..count, |machine, rolls| {
            with_lane!(compiled.frame.width, T => {
                totals.extend(machine.output::<T>(0)[..rolls].iter().map(|&lane| compiled.total(lane)))
            })
        });
        totals
    }
}

fn plain_totals(dice: &Expression, stream: &Stream, stretch: Range<u64>) -> impl Iterator<Item = i64> {
    stretch.map(|position| dice.total(StreamDraws { stream, turn: 0, position }))
}

fn count_hashed<T: Lane>(counts: &mut FxHashMap<u64, u64>, totals: &[T]) {
    for &total in totals {
        *counts.entry(total.into()).or_default() += 1;
    }
}

/// None where the program would be too long. The trials of a run follow each other, so each thread
/// remembers the last expression that it met.
fn compiled(dice: &Expression) -> Option<Rc<Compiled>> {
    thread_local! {
        static LAST: RefCell<Option<(Expression, Option<Rc<Compiled>>)>> = const { RefCell::new(None) };
    }
    LAST.with_borrow_mut(|last| {
        let known = last.take().filter(|(known, _)| known == dice).map(|(_, compiled)| compiled);
        let compiled = known.unwrap_or_else(|| Compiled::new(dice).ok().map(Rc::new));
        last.insert((dice.clone(), compiled)).1.clone()
    })
}

impl Compiled {
    fn new(dice: &Expression) -> Result<Self, TooLong> {
        let mut compiler = Compiler::new();
        compiler.bind(&dice.tree().bindings)?;
        let total = compiler.number(&dice.tree().result)?;
        let (lowest, highest) = dice.totals().into_inner();
        let total = compiler.graph.bounded(total, (lowest.into(), highest.into()));
        // Counting before the last multiplication leaves no gaps between the counters.
        let unscaled = compiler.graph.unscaled(total).filter(|(_, factor, _)| factor.abs() > 1);
        let (total, factor, constant) = unscaled.unwrap_or((total, 1, 0));
        let mut frame = Frame::narrowest(total.low, total.high);
        if total.span() >= MAX_OUTCOMES as i128 {
            // Only planes gain by narrower lanes.
            frame.width = frame.width.max(total.frame().width);
        }
        Ok(Self {
            program: Rc::new(Program::new(compiler.graph, &[(total, frame)])),
            frame,
            span: total.span() as u64,
            factor,
            constant,
        })
    }

    /// Shows `take` the machine after each block, with the number of its rolls.
    fn roll<V: Vector>(&self, stream: &Stream, stretch: Range<u64>, mut take: impl FnMut(&Machine, usize)) {
        let mut machine = Machine::new(Rc::clone(&self.program), buffer_len(&stretch, self.program.block()));
        let mut dealer = Dealer::<V>::new(stream.clone());
        for positions in blocks(stretch, self.program.block()) {
            let rolls = (positions.end - positions.start) as usize;
            let reference =
                |lane| Some(StreamDraws { stream, turn: 0, position: positions.start + lane as u64 });
            machine.run::<V>(
                rolls,
                &mut |place, needed, draws| dealer.deal(place, positions.clone(), needed, draws),
                &reference,
            );
            take(&machine, rolls);
        }
    }

    fn total(&self, lane: impl Lane) -> i64 {
        ((self.frame.offset + i128::from(lane.into())) * self.factor + self.constant) as i64
    }

    /// Whether a counter for each total pays, where no more than so many are used.
    fn is_dense(&self, used: u64) -> bool {
        self.span < used.saturating_mul(64).clamp(1 << 12, MAX_COUNTERS)
    }
}
