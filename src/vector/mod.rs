//! Rolls an expression a block at a time. The counts equal those of its plain evaluator, roll by roll.
//!
//! The `compiler` reads a tree, and does its arithmetic in a `graph`, which records steps in the
//! place of numbers. A `program` puts the steps in order, and a `machine` runs each over a column
//! that has a lane for every roll of the block.

mod compiled;
mod compiler;
mod counter;
mod graph;
mod lane;
mod loops;
mod machine;
mod marked;
mod program;
mod reals;
mod rolls;
mod step;
#[cfg(test)]
mod tests;
mod varying;

use std::ops::Range;

pub(crate) use compiler::{Compiler, TooLong};
pub(crate) use counter::Counter;
pub(crate) use graph::{Frame, Value};
pub(crate) use lane::{Lane, Width, with_lane};
pub(crate) use loops::{ByteTable, MAX_SHUFFLED};
pub(crate) use machine::Machine;
pub(crate) use marked::Marked;
pub(crate) use program::Program;
pub(crate) use rolls::{EachRoll, bytes_per_thread, count_rolls, rolls_per_block, work_per_roll};

/// The length of a buffer that holds any block of `stretch`. Tiny trials get tiny buffers.
pub(crate) fn buffer_len(stretch: &Range<u64>, block: usize) -> usize {
    (stretch.end - stretch.start).min(block as u64) as usize
}

pub(crate) fn add_counts(counts: &mut [u64], more: &[u64]) {
    for (count, more) in counts.iter_mut().zip(more) {
        *count += more;
    }
}
