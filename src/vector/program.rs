//! The steps that some outputs need, in an order that keeps few columns in use at a time.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::graph::{Frame, Graph, Value};
use super::lane::Width;
use super::step::{Operation, Step};
use crate::real::RealOperation;

/// The most rolls of a block. Several columns of so many bytes fit in the first-level cache.
const BLOCK_ROLLS: usize = 8192;
/// Programs with many columns get shorter blocks, to stay below this where they can.
const BLOCK_BYTES: usize = 1 << 21;
const FEWEST_BLOCK_ROLLS: usize = 1024;

pub(crate) struct Program {
    /// Each with the column that it fills.
    pub(super) steps: Vec<(Step, usize)>,
    pub(super) tables: Vec<Vec<u8>>,
    /// Of each column. The first are the graph's inputs, which no step changes.
    pub(super) widths: Vec<Width>,
    /// Each with its column, which may also be that of an input or of another output.
    pub(super) outputs: Vec<(usize, Frame)>,
}

impl Program {
    /// Each of `outputs` is left in the frame that comes with it.
    pub fn new(mut graph: Graph, outputs: &[(Value, Frame)]) -> Self {
        let frames = outputs.iter().map(|&(_, frame)| frame);
        let outputs = Vec::from_iter(outputs.iter().map(|&(value, frame)| graph.column(value, frame)));
        let order = schedule(&graph.steps, &outputs);
        let mut readers = vec![0; graph.steps.len()];
        for &step in order.iter().flat_map(|&step| &graph.steps[step].inputs).chain(&outputs) {
            readers[step] += 1;
        }

        let (mut widths, mut columns) = (Vec::new(), vec![0; graph.steps.len()]);
        for (number, step) in graph.steps.iter().enumerate() {
            if step.operation == Operation::Input {
                columns[number] = widths.len();
                readers[number] += 1;
                widths.push(step.width);
            }
        }
        let mut steps = Vec::new();
        let mut free: [Vec<usize>; Width::ALL.len()] = Default::default();
        for number in order.into_iter().filter(|&step| graph.steps[step].operation != Operation::Input) {
            let step = &graph.steps[number];
            columns[number] = free[step.width as usize].pop().unwrap_or_else(|| {
                widths.push(step.width);
                widths.len() - 1
            });
            for &input in &step.inputs {
                readers[input] -= 1;
                if readers[input] == 0 {
                    free[graph.steps[input].width as usize].push(columns[input]);
                }
            }
            let inputs = step.inputs.iter().map(|&input| columns[input]).collect();
            steps.push((Step { inputs, ..*step }, columns[number]));
        }
        Self {
            steps,
            tables: graph.tables,
            widths,
            outputs: outputs.iter().map(|&step| columns[step]).zip(frames).collect(),
        }
    }

    /// The most rolls that a machine should take at a time: a power of two.
    pub fn block(&self) -> usize {
        let most =
            if self.widths.iter().all(|&width| width == Width::U8) { BLOCK_ROLLS } else { BLOCK_ROLLS / 2 };
        1 << (BLOCK_BYTES / self.bytes_per_roll()).clamp(FEWEST_BLOCK_ROLLS, most).ilog2()
    }

    /// About what a roll takes, in units of one plain draw.
    pub fn work_per_roll(&self) -> u64 {
        let sixteenths = |(step, _): &(Step, usize)| match step.operation {
            Operation::Deal { .. } => 16,
            Operation::Sample(sampler) => {
                if sampler.is_continuous() {
                    64
                } else {
                    1600
                }
            }
            Operation::Real(
                RealOperation::Power
                | RealOperation::Exp
                | RealOperation::Ln
                | RealOperation::Sin
                | RealOperation::Cos,
            ) => 480,
            _ => step.inputs.iter().map(|&column| self.widths[column].bytes() as u64).sum(),
        };
        (self.steps.iter().map(sixteenths).sum::<u64>() / 16).max(1)
    }

    /// About the memory that it takes, with a machine that runs it.
    pub fn bytes(&self) -> u64 {
        let steps = self.steps.iter().map(|(step, _)| size_of::<Step>() + size_of_val(&step.inputs[..]));
        let tables = self.tables.iter().map(Vec::len);
        (2 * self.block() * self.bytes_per_roll() + steps.chain(tables).sum::<usize>()) as u64
    }

    fn bytes_per_roll(&self) -> usize {
        self.widths.iter().map(|width| width.bytes()).sum()
    }
}

/// The steps that `outputs` need. No die is dealt while anything can be done with those in hand,
/// so that a large pool passes through a few columns.
fn schedule(steps: &[Step], outputs: &[usize]) -> Vec<usize> {
    let mut readers = vec![Vec::new(); steps.len()];
    let mut ready = BinaryHeap::new();
    let urgency = |number: usize| {
        let can_wait = matches!(steps[number].operation, Operation::Deal { .. } | Operation::Fill(_));
        Reverse((can_wait, number))
    };
    for (number, step) in steps.iter().enumerate().rev() {
        if !readers[number].is_empty() || outputs.contains(&number) {
            step.inputs.iter().for_each(|&input| readers[input].push(number));
            ready.extend(step.inputs.is_empty().then(|| urgency(number)));
        }
    }

    let mut missing = Vec::from_iter(steps.iter().map(|step| step.inputs.len()));
    let mut order = Vec::new();
    while let Some(Reverse((_, number))) = ready.pop() {
        order.push(number);
        for &reader in &readers[number] {
            missing[reader] -= 1;
            ready.extend((missing[reader] == 0).then(|| urgency(reader)));
        }
    }
    order
}
