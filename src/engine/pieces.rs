//! Cuts large tasks and bundles small ones into pieces of a few milliseconds each.

use super::Task;
use crate::budget::Cost;

/// The work of one piece, in units of about one plain draw.
pub(super) const PIECE_WORK: u64 = 1 << 24;
/// What it takes to start a die or a wheel, however few draws follow.
const START_WORK: u64 = 1 << 11;

/// Parts of neighbouring tasks, one of each.
pub(crate) struct Piece<'a> {
    pub first_task: usize,
    pub parts: Vec<Task<'a>>,
}

pub(crate) struct Pieces<'a> {
    tasks: &'a [Task<'a>],
    /// The work of each piece.
    work: u64,
    task: usize,
    /// The plays of that task that earlier pieces took.
    taken: u64,
}

impl<'a> Pieces<'a> {
    /// Stopping waits for the piece of every thread, so threads that share a core get smaller ones.
    pub fn of(tasks: &'a [Task<'a>], threads_per_core: usize) -> Self {
        Self { tasks, work: PIECE_WORK / threads_per_core as u64, task: 0, taken: 0 }
    }
}

impl<'a> Iterator for Pieces<'a> {
    type Item = Piece<'a>;

    fn next(&mut self) -> Option<Piece<'a>> {
        let mut piece = Piece { first_task: self.task, parts: Vec::new() };
        let mut room = self.work;
        while room > 0
            && let Some(Task { trial, stretch }) = self.tasks.get(self.task)
        {
            let start = stretch.start + self.taken;
            let Cost { draws, work: per_play, block, .. } = trial.experiment.cost();
            let end = (start + room.div_ceil(per_play)).next_multiple_of(block).min(stretch.end);
            piece.parts.push(Task { trial: *trial, stretch: start..end });

            let fixed = START_WORK * draws + trial.experiment.outcome_count();
            room = room.saturating_sub(fixed + (end - start) * per_play);
            if end == stretch.end {
                (self.task, self.taken) = (self.task + 1, 0);
            } else {
                self.taken = end - stretch.start;
            }
        }
        (!piece.parts.is_empty()).then_some(piece)
    }
}
