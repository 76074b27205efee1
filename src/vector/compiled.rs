//! The program of a text, and what its outputs mean.
//!
//! The rare rolls that explode too far for the program are gathered, and rolled by a second that goes further.
//! That leaves its own few to the plain evaluator.

use std::cell::{OnceCell, RefCell};
use std::ops::Range;
use std::rc::Rc;

use super::compiler::{Compiler, FurtherDraws, TooLong};
use super::counter::MAX_OUTCOMES;
use super::graph::{Frame, Graph, Value};
use super::lane::{Lane, Width, with_lane};
use super::machine::Machine;
use super::program::Program;
use super::{Marked, buffer_len};
use crate::combinations::Combination;
use crate::language::{Expression, RollFault, StreamDraws};
use crate::simd::Vector;
use crate::stream::{Dealer, Further, Stream, blocks};
use crate::totals::MAX_VALUE;

/// The most lanes, from the lowest to the highest, that are given a counter each.
const MAX_COUNTERS: u64 = 1 << 21;
/// The rolls that are gathered for the second program. Every program takes so many at once.
const GATHERED: usize = 1024;
/// For fewer, it isn't worth compiling.
const FEWEST_GATHERED: usize = 16;

pub(super) struct Compiled {
    pub program: Rc<Program>,
    /// Its first outputs: one that holds all results, or else one for each.
    pub columns: Vec<Column>,
    /// What it deals after the places of the list.
    further: Vec<(usize, Further)>,
    /// If so, a last output marks the rolls that explode too far for it, or have a fault.
    leaves_rolls: bool,
    /// For those rolls, once it has been needed. None where it would be too long.
    second: OnceCell<Option<Box<Self>>>,
}

pub(super) struct Column {
    pub frame: Frame,
    /// Its highest lane.
    pub span: u64,
    digits: Vec<Digit>,
}

/// A result is `lowest` and so many `steps` as this digit of a lane says.
struct Digit {
    worth: u64,
    /// None for the highest digit.
    base: Option<u64>,
    lowest: i64,
    step: i64,
}

impl Column {
    /// Each value has the bounds of its result.
    fn new(graph: &mut Graph, values: &[Value]) -> (Self, Value) {
        let (mut code, mut digits) = (Value::constant(0), Vec::<Digit>::new());
        for &value in values {
            // Counting before the last multiplication leaves no gaps between the counters.
            let unscaled =
                graph.unscaled(value).filter(|(_, factor, _)| (2..=MAX_VALUE.into()).contains(&factor.abs()));
            let (value, step, constant) = unscaled.unwrap_or((value, 1, 0));
            let (base, lowest) = (value.span() + 1, (value.low * step + constant) as i64);
            digits.iter_mut().for_each(|digit| digit.worth *= base as u64);
            let earlier = graph.scale(code, base);
            code = graph.add(earlier, value.plus(-value.low));
            digits.push(Digit {
                worth: 1,
                base: digits.first().map(|_| base as u64),
                lowest,
                step: step as i64,
            });
        }
        let mut frame = Frame::narrowest(0, code.high);
        if code.high >= MAX_OUTCOMES as i128 {
            // Only planes gain by narrower lanes.
            frame.width = frame.width.max(code.frame().width);
        }
        (Self { frame, span: code.high as u64, digits }, code)
    }

    pub fn totals(&self, lane: u64) -> impl Iterator<Item = i64> {
        self.digits.iter().map(move |digit| digit.total(lane))
    }

    /// Where it is one result that goes up by one with the lane, the total of lane 0.
    pub fn lowest(&self) -> Option<i64> {
        if let [Digit { lowest, step: 1, .. }] = self.digits[..] { Some(lowest) } else { None }
    }

    /// Whether a counter for each lane pays, where no more than so many are used.
    pub fn is_dense(&self, used: u64) -> bool {
        self.span < used.saturating_mul(64).clamp(1 << 12, MAX_COUNTERS)
    }
}

impl Digit {
    /// The lanes of rolls that were left may be anything.
    fn total(&self, lane: u64) -> i64 {
        let digit = self.base.map_or(lane / self.worth, |base| lane / self.worth % base);
        self.lowest.wrapping_add(self.step.wrapping_mul(digit as i64))
    }

    #[inline(always)]
    fn extend<T: Lane>(&self, totals: &mut Vec<i64>, lanes: &[T]) {
        let lanes = lanes.iter().map(|&lane| lane.into());
        match *self {
            // Without the divisions, this is vectorized.
            Self { worth: 1, base: None, lowest, step: 1 } => {
                totals.extend(lanes.map(|lane| lowest.wrapping_add(lane as i64)))
            }
            _ => totals.extend(lanes.map(|lane| self.total(lane))),
        }
    }
}

/// None where the program would be too long. The trials of a run follow each other, so each thread
/// remembers the last expression that it met.
pub(super) fn compiled(dice: &Expression) -> Option<Rc<Compiled>> {
    thread_local! {
        static LAST: RefCell<Option<(Expression, Option<Rc<Compiled>>)>> = const { RefCell::new(None) };
    }
    LAST.with_borrow_mut(|last| {
        let known = last.take().filter(|(known, _)| known == dice).map(|(_, compiled)| compiled);
        let compiled = known.unwrap_or_else(|| Compiled::new(dice, false).ok().map(Rc::new));
        last.insert((dice.clone(), compiled)).1.clone()
    })
}

impl Compiled {
    fn new(dice: &Expression, is_second: bool) -> Result<Self, TooLong> {
        let mut compiler = Compiler::new();
        compiler.further = Some(FurtherDraws { places: dice.places(), is_second, listed: Vec::new() });
        compiler.bind(&dice.tree().bindings)?;
        let mut values = Vec::new();
        for (index, result) in dice.tree().results.iter().enumerate() {
            let (value, (lowest, highest)) = (compiler.number(result)?, dice.totals(index).into_inner());
            values.push(compiler.graph.bounded(value, (lowest.into(), highest.into())));
        }
        let codes = values.iter().fold(1_i128, |product, value| product.saturating_mul(value.span() + 1));
        let together = values.chunks(if codes <= MAX_COUNTERS.into() { values.len() } else { 1 });
        let (columns, codes): (Vec<_>, Vec<_>) =
            together.map(|values| Column::new(&mut compiler.graph, values)).unzip();
        if dice.has_reals() {
            compiler.goes_further = compiler.graph.or(compiler.goes_further, compiler.has_failed);
        }
        let leaves_rolls = compiler.goes_further.high > 0;
        let marks = leaves_rolls.then_some((compiler.goes_further, Frame::narrowest(0, 1)));
        let outputs =
            Vec::from_iter(codes.into_iter().zip(columns.iter().map(|column| column.frame)).chain(marks));
        Ok(Self {
            program: Rc::new(Program::new(compiler.graph, &outputs)),
            columns,
            further: compiler.further.map(|further| further.listed).unwrap_or_default(),
            leaves_rolls,
            second: OnceCell::new(),
        })
    }

    /// Of one lane.
    fn results(&self, machine: &Machine, lane: usize) -> Combination {
        let mut totals = Combination::new();
        for (output, column) in self.columns.iter().enumerate() {
            with_lane!(column.frame.width, T => totals.extend(column.totals(Into::<u64>::into(machine.output::<T>(output)[lane]))));
        }
        totals
    }

    /// Adds the totals of a block to those of each result.
    pub fn extend<V: Vector>(&self, machine: &Machine, rolls: usize, all: &mut [Vec<i64>]) {
        let mut all = all.iter_mut();
        for (output, column) in self.columns.iter().enumerate() {
            for (digit, own) in column.digits.iter().zip(&mut all) {
                with_lane!(column.frame.width, T => {
                    V::vectorize(#[inline(always)] || digit.extend(own, &machine.output::<T>(output)[..rolls]))
                });
            }
        }
    }

    /// Shows `take` the machine after each block, the number of its rolls, and the lanes that it left. `take_late`
    /// gets the position and the results of each of those. The error is that of the first roll with a fault.
    pub fn roll<V: Vector>(
        &self,
        dice: &Expression,
        stream: &Stream,
        stretch: Range<u64>,
        mut take: impl FnMut(&Machine, usize, &[u16]),
        mut take_late: impl FnMut(u64, Combination),
    ) -> Result<(), RollFault> {
        let mut machine = Machine::new(Rc::clone(&self.program), buffer_len(&stretch, self.program.block()));
        let (mut dealer, end) = (Dealer::<V>::new(stream.clone()), stretch.end);
        let (mut marked, mut gathered) = (Marked::default(), Vec::new());
        for positions in blocks(stretch, self.program.block()) {
            let rolls = (positions.end - positions.start) as usize;
            let draws = |lane| Some(StreamDraws { stream, turn: 0, position: positions.start + lane as u64 });
            let mut deal = |place, needed: Option<&[u8]>, out: &mut [u8]| match self.draw_at(dice, place) {
                (place, None) => dealer.deal(place, positions.clone(), needed, out),
                (place, Some(further)) => {
                    dealer.further(further, |dealer| dealer.deal(place, positions.clone(), needed, out))
                }
            };
            machine.run::<V>(rolls, &mut deal, &draws);
            let left = self.left::<V>(&machine, rolls, &mut marked);
            take(&machine, rolls, left);

            gathered.extend(left.iter().map(|&lane| (positions.start + u64::from(lane)) as u32));
            let is_last = positions.end == end || positions.end.is_multiple_of(1 << 32);
            if gathered.len() >= 4 * GATHERED || is_last && !gathered.is_empty() {
                self.roll_left(
                    dice,
                    (stream, &mut dealer),
                    positions.start >> 32 << 32,
                    &gathered,
                    &mut take_late,
                )?;
                gathered.clear();
            }
        }
        Ok(())
    }

    /// The rolls at `offsets` after `first`.
    fn roll_left<V: Vector>(
        &self,
        dice: &Expression,
        (stream, dealer): (&Stream, &mut Dealer<V>),
        first: u64,
        offsets: &[u32],
        take: &mut impl FnMut(u64, Combination),
    ) -> Result<(), RollFault> {
        let draws = |offset: u32| StreamDraws { stream, turn: 0, position: first + u64::from(offset) };
        let plain = |offset: u32| dice.results_at(stream, draws(offset).position);
        let compile = || self.second.get_or_init(|| Self::new(dice, true).ok().map(Box::new)).as_deref();
        let Some(second) = (offsets.len() >= FEWEST_GATHERED).then(compile).flatten() else {
            return offsets
                .iter()
                .try_for_each(|&offset| plain(offset).map(|totals| take(draws(offset).position, totals)));
        };
        let (mut machine, mut marked) =
            (Machine::new(Rc::clone(&second.program), GATHERED), Marked::default());
        for offsets in offsets.chunks(GATHERED) {
            let mut deal = |place, needed: Option<&[u8]>, out: &mut [u8]| {
                let (place, further) = second.draw_at(dice, place);
                dealer.further(further.unwrap_or_default(), |dealer| {
                    dealer.deal_scattered(place, first, offsets, needed, out)
                });
            };
            machine.run::<V>(offsets.len(), &mut deal, &|lane| Some(draws(offsets[lane])));
            let mut left = second.left::<V>(&machine, offsets.len(), &mut marked).iter().peekable();
            for (lane, &offset) in (0..).zip(offsets) {
                let totals = match left.next_if_eq(&&lane) {
                    Some(_) => plain(offset)?,
                    None => second.results(&machine, lane.into()),
                };
                take(draws(offset).position, totals);
            }
        }
        Ok(())
    }

    /// What the program means by a place.
    fn draw_at(&self, dice: &Expression, place: usize) -> (usize, Option<Further>) {
        let past = place.checked_sub(dice.places()).map(|past| self.further[past]);
        past.map_or((place, None), |(place, further)| (place, Some(further)))
    }

    /// The lanes of a block that exploded too far.
    fn left<'a, V: Vector>(&self, machine: &Machine, rolls: usize, marked: &'a mut Marked) -> &'a [u16] {
        if self.leaves_rolls { marked.among::<V>(machine.output(self.columns.len()), rolls) } else { &[] }
    }
}
