//! Counts the results of a stretch of rolls.

use std::cell::RefCell;
use std::ops::Range;

use rustc_hash::FxHashMap;

use super::Counter;
use super::compiled::compiled;
use super::lane::{Lane, Width, with_lane};
use super::machine::Machine;
use crate::combinations::{Combination, Counted, MAX_COMBINATIONS, ResultCounter};
use crate::language::{Expression, RollFault};
use crate::simd::{Vector, VectorWork};
use crate::stream::Stream;
use crate::totals::Counts;

/// What a draw of the plain evaluator takes, in units of one plain draw.
const PLAIN_WORK: u64 = 1 << 12;
/// The same for hashing the results of a roll.
const HASHING_WORK: u64 = 200;
/// What a total takes while it is hashed, and then listed.
const HASHED_BYTES: u64 = 64;

/// About what a roll takes, in units of one plain draw.
pub(crate) fn work_per_roll(dice: &Expression) -> u64 {
    let plain = PLAIN_WORK * (dice.places() as u64 + 1) + 10 * dice.cost();
    compiled(dice)
        .map_or(plain, |own| own.program.work_per_roll() + HASHING_WORK * (own.columns.len() as u64 - 1))
}

/// The rolls that are made together. A stretch is best cut at a multiple of them.
pub(crate) fn rolls_per_block(dice: &Expression) -> u64 {
    let block = compiled(dice).map_or(1, |compiled| compiled.program.block() as u64);
    // Each stretch of reals takes a few milliseconds to find its buckets.
    let for_reals = ((1 << 29) / work_per_roll(dice)).clamp(1, 1 << 24).next_power_of_two();
    if dice.are_real().contains(&true) { block.max(for_reals) } else { block }
}

/// About the most memory that [`count_rolls`] takes.
pub(crate) fn bytes_per_thread(dice: &Expression) -> u64 {
    let joint =
        if dice.outputs().len() > 1 { dice.combination_count().min(MAX_COMBINATIONS as u64) } else { 0 };
    let reals = dice.are_real().into_iter().map(u64::from).sum::<u64>();
    let hashed = HASHED_BYTES * (dice.total_count() + 2 * joint) + reals * (16 << 20);
    let Some(compiled) = compiled(dice) else { return hashed };
    compiled.program.bytes()
        + match &compiled.columns[..] {
            [only] if only.is_dense(dice.combination_count()) => {
                8 * (only.span + 1) + 2 * HASHED_BYTES * joint
            }
            _ => hashed,
        }
}

/// Of the rolls that are kept.
pub(crate) fn count_rolls<V: Vector>(
    dice: &Expression,
    stream: Stream,
    stretch: Range<u64>,
) -> Result<Counted, RollFault> {
    let are_real = dice.are_real();
    let mut results = ResultCounter::new(&are_real);
    let add = |results: &mut ResultCounter, totals: &[i64], rolls| {
        _ = dice.keeps(totals).then(|| results.add(totals, rolls))
    };
    let Some(compiled) = compiled(dice) else {
        stretch.into_iter().try_for_each(|position| {
            dice.results_at(&stream, position).map(|totals| add(&mut results, &totals, 1))
        })?;
        return Ok(results.finish());
    };
    let ([column], false) = (&compiled.columns[..], are_real.contains(&true)) else {
        let (mut all, results) = (vec![Vec::new(); are_real.len()], RefCell::new(results));
        let take = |machine: &Machine, rolls, left: &[u16]| {
            all.iter_mut().for_each(Vec::clear);
            compiled.extend::<V>(machine, rolls, &mut all);
            for (result, own) in all.iter_mut().enumerate() {
                left.iter().rev().for_each(|&lane| _ = own.swap_remove(lane.into()));
                dice.retain_kept(result, own);
            }
            V::vectorize(
                #[inline(always)]
                || results.borrow_mut().add_columns(&all),
            );
        };
        compiled.roll::<V>(dice, &stream, stretch, take, |_, totals| {
            add(&mut results.borrow_mut(), &totals, 1)
        })?;
        return Ok(results.into_inner().finish());
    };
    let is_dense = column.is_dense(dice.combination_count().min(stretch.end - stretch.start));
    let mut counter = Counter::<V>::new(if is_dense { column.span as usize + 1 } else { 0 });
    // Taking a few lanes back is quicker than keeping them out.
    let [mut hashed, mut wrong] = [(); 2].map(|()| FxHashMap::<u64, u64>::default());
    let take = |machine: &Machine, rolls, left: &[u16]| {
        with_lane!(column.frame.width, T => {
            let lanes = &machine.output::<T>(0)[..rolls];
            if is_dense { counter.add(lanes) } else { count_hashed(&mut hashed, lanes.iter().copied()) }
            count_hashed(&mut wrong, left.iter().map(|&lane| lanes[usize::from(lane)]));
        })
    };
    compiled.roll::<V>(dice, &stream, stretch, take, |_, totals| add(&mut results, &totals, 1))?;
    if let Some(lowest) = column.lowest().filter(|_| is_dense && wrong.is_empty() && !dice.has_given()) {
        return Ok(Counted::of_one(Counts::consecutive(lowest, counter.finish())));
    }
    let counts = (0..).zip(counter.finish()).chain(hashed).filter(|&(_, count)| count > 0);
    let counts = counts.map(|(lane, count)| (column.totals(lane), count - wrong.get(&lane).unwrap_or(&0)));
    if dice.outputs().len() > 1 {
        counts.for_each(|(totals, count)| add(&mut results, &Combination::from_iter(totals), count));
        return Ok(results.finish());
    }
    // An only result may have millions of totals, which are all different already.
    let counts = counts.flat_map(|(totals, count)| totals.map(move |total| (total, count)));
    let late = results.finish().each.remove(0);
    let counts = counts.filter(|&(total, _)| dice.keeps(&[total])).chain(late.occurring());
    Ok(Counted::of_one(counts.collect()))
}

/// For each result, its totals in a stretch of rolls. Those that are set aside are among them.
pub(crate) struct EachRoll<'a>(pub &'a Expression, pub &'a Stream, pub Range<u64>);

impl VectorWork for EachRoll<'_> {
    type Output = Result<Vec<Vec<i64>>, RollFault>;

    fn run<V: Vector>(self) -> Self::Output {
        let Self(dice, stream, stretch) = self;
        let (mut all, mut late) = (vec![Vec::new(); dice.outputs().len()], Vec::new());
        let Some(compiled) = compiled(dice) else {
            for position in stretch {
                all.iter_mut()
                    .zip(dice.results_at(stream, position)?)
                    .for_each(|(own, total)| own.push(total));
            }
            return Ok(all);
        };
        let first = stretch.start;
        let take = |machine: &Machine, rolls, _: &[u16]| compiled.extend::<V>(machine, rolls, &mut all);
        compiled.roll::<V>(dice, stream, stretch, take, |position, totals| late.push((position, totals)))?;
        for (position, totals) in late {
            all.iter_mut().zip(totals).for_each(|(own, total)| own[(position - first) as usize] = total);
        }
        Ok(all)
    }
}

fn count_hashed<T: Lane>(counts: &mut FxHashMap<u64, u64>, lanes: impl Iterator<Item = T>) {
    lanes.for_each(|lane| *counts.entry(lane.into()).or_default() += 1);
}
