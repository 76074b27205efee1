//! Runs a program over a block of rolls.

use std::cell::OnceCell;
use std::mem;
use std::rc::Rc;

use bytemuck::{cast_slice, cast_slice_mut};

use super::graph::Frame;
use super::lane::{Lane, Width, with_lane};
use super::loops::{self, ByteTable, Inputs};
use super::program::Program;
use super::reals;
use super::step::{Operation, Step};
use super::varying::{self, Reference};
use crate::simd::{Aligned, MAX_BYTES, Vector};
use crate::stream::room_for;

pub(crate) struct Machine {
    program: Rc<Program>,
    columns: Vec<Aligned<u8>>,
    /// For each of the program's tables, once a step has shuffled with it.
    byte_tables: Vec<OnceCell<ByteTable>>,
}

impl Machine {
    /// For blocks of at most `rolls`.
    pub fn new(program: Rc<Program>, rolls: usize) -> Self {
        let columns = program.widths.iter().map(|width| Aligned::zeros(room_for(rolls) * width.bytes()));
        let byte_tables = program.tables.iter().map(|_| OnceCell::new()).collect();
        Self { columns: columns.collect(), byte_tables, program }
    }

    /// Makes rolls from the draws that `deal` writes, as [`crate::stream::Dealer::deal`] does.
    pub fn run<V: Vector>(&mut self, rolls: usize, deal: &mut Deal, reference: &Reference) {
        // Whole vectors leave the loops no ends to finish singly.
        let lanes = rolls.next_multiple_of(2 * MAX_BYTES);
        for (step, column) in &self.program.steps {
            let mut out = mem::take(&mut self.columns[*column]);
            let inputs = Inputs { columns: &self.columns, numbers: &step.inputs };
            match step.operation {
                Operation::Deal { place } => {
                    deal(place, step.inputs.first().map(|_| &inputs.get(0)[..lanes]), &mut out);
                }
                Operation::Pick { .. }
                | Operation::PickByte { .. }
                | Operation::Chance { .. }
                | Operation::VaryingChance { .. } => {
                    let reference = |lane| (lane < rolls).then(|| reference(lane)).flatten();
                    varying::settle::<V>(
                        step.operation,
                        &mut out[..lanes * step.width.bytes()],
                        inputs,
                        &reference,
                    );
                }
                _ => self.calculate::<V>(step, inputs, &mut out[..lanes * step.width.bytes()]),
            }
            self.columns[*column] = out;
        }
    }

    /// The lanes of an input, in its frame.
    pub fn input(&mut self, input: usize) -> &mut [u8] {
        &mut self.columns[input]
    }

    /// In its frame. The lanes beyond the block hold anything.
    pub fn output<T: Lane>(&self, output: usize) -> &[T] {
        cast_slice(&self.columns[self.program.outputs[output].0])
    }

    pub fn frame(&self, output: usize) -> Frame {
        self.program.outputs[output].1
    }

    /// Replaces `numbers` by an output of these rolls.
    pub fn pick(&self, output: usize, rolls: &[u16], numbers: &mut Vec<i64>) {
        let Frame { offset, width } = self.frame(output);
        numbers.clear();
        with_lane!(width, T => {
            let lanes = self.output::<T>(output);
            numbers.extend(rolls.iter().map(|&roll| (offset + i128::from(lanes[usize::from(roll)])) as i64));
        });
    }

    fn calculate<V: Vector>(&self, step: &Step, inputs: Inputs, out: &mut [u8]) {
        let from = step.inputs.first().map_or(step.width, |&column| self.program.widths[column]);
        match step.operation {
            Operation::Shift(shift) => with_lane!(from, A => with_lane!(step.width, T => {
                loops::shift::<V, A, T>(cast_slice_mut(out), inputs.get(0), shift)
            })),
            Operation::Table(number) => {
                let table = &self.program.tables[number][..];
                if V::FAST_LOOKUP && from.max(step.width) == Width::U8 && table.len() <= loops::MAX_SHUFFLED {
                    let table = self.byte_tables[number].get_or_init(|| ByteTable::new(table));
                    return loops::shuffle::<V>(out, inputs.get(0), table);
                }
                with_lane!(from, A => with_lane!(step.width, T => {
                    loops::gather::<A, T>(cast_slice_mut(out), inputs.get(0), table)
                }))
            }
            Operation::CountWithin { .. } | Operation::CountAtLeast | Operation::CountEqual => {
                with_lane!(from, T => loops::count::<V, T>(step.operation, out, inputs))
            }
            Operation::Real(operation) => reals::calculate::<V>(operation, cast_slice_mut(out), inputs),
            Operation::Sample(sampler) => reals::sample::<V>(sampler, cast_slice_mut(out), inputs),
            Operation::Divide(shift) => loops::divide::<V>(step.width, out, inputs, shift),
            operation => {
                with_lane!(step.width, T => loops::combine::<V, T>(operation, cast_slice_mut(out), inputs))
            }
        }
    }
}

/// Takes a place, whether each roll needs it, and the column for its draws.
pub(crate) type Deal<'a> = dyn FnMut(usize, Option<&[u8]>, &mut [u8]) + 'a;
