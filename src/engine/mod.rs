//! Splits work into pieces, runs them on threads, and joins their tallies in order.

mod kernel;
mod known_answer;
mod pieces;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::ops::{ControlFlow, Range};
use std::sync::{Arc, Mutex, mpsc};
use std::time::Duration;
use std::{io, panic, thread};

pub(crate) use kernel::{Kernel, KernelChoice};
pub(crate) use pieces::{Piece, Pieces};

use crate::budget::{self, Watchers};
use crate::experiment::{PlayFault, Trial};
use crate::language::MAX_TOTALS;
use crate::parallel::{self, HAS_THREADS, cores};
use crate::phrases::grouped;
use crate::tally::Tally;
use crate::totals::Counts;

/// The most threads that may be asked for.
pub(crate) const MAX_THREADS: usize = 1024;

/// What all threads together may take. Where tallies are large, fewer threads work than were asked for.
const MAX_BYTES_IN_FLIGHT: u64 = 320 << 20;
/// The most pieces that are handed out but not yet joined.
const PIECES_PER_THREAD: usize = 3;
/// Before the observer is called again, though no piece is done.
const LONGEST_WAIT: Duration = Duration::from_millis(50);

#[derive(Debug, thiserror::Error)]
pub(crate) enum Error {
    #[error("can't start a thread: {0}; try fewer with --threads")]
    Thread(io::Error),
    #[error(transparent)]
    Play(#[from] PlayFault),
}

/// A stretch of one trial: the plays at these positions, counted from 0. Never empty.
#[derive(Debug, Clone)]
pub(crate) struct Task<'a> {
    pub trial: Trial<'a>,
    pub stretch: Range<u64>,
}

/// How far the work has come.
#[derive(Debug, Default)]
pub(crate) struct Progress {
    pub draws: u128,
    /// One for each task that has been started, in order. All but the last are complete; the last
    /// covers the start of its stretch.
    pub tallies: Vec<Tally>,
}

/// What simulates. No choice here can change a result.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Engine {
    pub kernel: Kernel,
    pub threads: NonZeroUsize,
}

impl<'a> Task<'a> {
    pub fn whole(trial: Trial<'a>) -> Self {
        Self { trial, stretch: 0..trial.size }
    }

    pub fn draws(&self) -> u128 {
        u128::from(self.stretch.end - self.stretch.start) * u128::from(self.trial.experiment.cost().draws)
    }
}

impl Engine {
    /// With no number of threads, as many as [`parallel::threads`].
    pub fn new(kernel: Kernel, threads: Option<NonZeroUsize>) -> Self {
        Self { kernel, threads: threads.unwrap_or_else(parallel::threads) }
    }

    /// The tally of each trial.
    pub fn tally_all<'a>(&self, trials: impl IntoIterator<Item = Trial<'a>>) -> Result<Vec<Tally>, Error> {
        let tasks: Vec<Task> = trials.into_iter().map(Task::whole).collect();
        let mut went_on = Ok(());
        let progress = self.run(&tasks, |_| {
            went_on = budget::report(0);
            went_on.map_or(ControlFlow::Break(()), ControlFlow::Continue)
        });
        went_on.map_err(PlayFault::from)?;
        Ok(progress?.tallies)
    }

    /// Works through `tasks` until they are done or `observe` says to stop. It is called on this
    /// thread, every few milliseconds. Of several plays that are at fault, the first is the error.
    pub fn run(
        &self,
        tasks: &[Task],
        mut observe: impl FnMut(&Progress) -> ControlFlow<()>,
    ) -> Result<Progress, Error> {
        prepare(tasks)?;
        if !HAS_THREADS {
            let mut progress = Progress::default();
            for piece in Pieces::of(tasks, 1) {
                progress.add(&piece, self.tally_piece(&piece)?)?;
                if observe(&progress).is_break() {
                    break;
                }
            }
            return Ok(progress);
        }
        let threads = self.threads.get().min(most_threads(tasks));
        let pieces = || Pieces::of(tasks, threads.div_ceil(cores().get()));
        let workers = pieces().take(threads).count();
        let (hand_out, queue) = mpsc::channel::<(usize, Piece)>();
        let queue = Mutex::new(queue);
        let next_piece = || queue.lock().ok()?.recv().ok();

        thread::scope(|scope| {
            // Once these are dropped, the workers neither wait for more nor finish what they have.
            let (hand_out, is_wanted) = (hand_out, Arc::new(()));
            let wanted = Arc::downgrade(&is_wanted);
            let watchers = Watchers::current().and(move |_| wanted.strong_count() > 0);
            let (sender, receiver) = mpsc::channel();
            for _ in 0..workers {
                let (sender, watchers) = (sender.clone(), watchers.clone());
                let work = move || {
                    while let Some((number, piece)) = next_piece() {
                        let tallies = watchers.count(|| panic::catch_unwind(|| self.tally_piece(&piece)));
                        // Nobody receives once the work has been stopped.
                        if sender.send((number, (piece, tallies))).is_err() {
                            break;
                        }
                    }
                };
                thread::Builder::new().spawn_scoped(scope, work).map_err(Error::Thread)?;
            }

            let (mut progress, mut unjoined) = (Progress::default(), BTreeMap::new());
            let (mut pieces, mut handed_out, mut joined) = (pieces().enumerate(), 0, 0);
            loop {
                // However slow one piece is, only a few that follow it can pile up.
                for piece in pieces.by_ref().take(joined + PIECES_PER_THREAD * workers - handed_out) {
                    hand_out.send(piece).expect("the queue outlives the work");
                    handed_out += 1;
                }
                if joined == handed_out {
                    return Ok(progress);
                }
                unjoined.extend(receiver.recv_timeout(LONGEST_WAIT));
                while let Some((piece, tallies)) = unjoined.remove(&joined) {
                    progress.add(&piece, tallies.unwrap_or_else(|panic| panic::resume_unwind(panic))?)?;
                    joined += 1;
                }
                if observe(&progress).is_break() {
                    return Ok(progress);
                }
            }
        })
    }

    fn tally_piece(&self, piece: &Piece) -> Result<Vec<Tally>, PlayFault> {
        piece
            .parts
            .iter()
            .map(|part| self.kernel.tally(part).map_err(|fault| part.trial.blame(fault)))
            .collect()
    }
}

/// Works out what the tasks' experiments need before they can be played. A second call costs nothing.
pub(crate) fn prepare(tasks: &[Task]) -> Result<(), PlayFault> {
    let mut trials = Vec::from_iter(tasks.iter().map(|task| task.trial));
    trials.dedup_by(|a, b| std::ptr::eq(a.experiment, b.experiment));
    let prepared =
        parallel::map(&trials, |trial| trial.experiment.prepare().map_err(|fault| trial.blame(fault)));
    prepared.into_iter().collect()
}

/// How many threads have room for their buffers, and for the tallies that wait to be joined.
fn most_threads(tasks: &[Task]) -> usize {
    let bytes = |Task { trial, stretch }: &Task| {
        let counts = trial.experiment.outcome_count().min(stretch.end - stretch.start);
        trial.experiment.cost().bytes + PIECES_PER_THREAD as u64 * 8 * counts
    };
    (MAX_BYTES_IN_FLIGHT / tasks.iter().map(bytes).max().unwrap_or(1)).max(2) as usize
}

impl Progress {
    fn add(&mut self, piece: &Piece, tallies: Vec<Tally>) -> Result<(), PlayFault> {
        self.draws += piece.parts.iter().map(Task::draws).sum::<u128>();
        for ((task, tally), part) in (piece.first_task..).zip(tallies).zip(&piece.parts) {
            match self.tallies.get_mut(task) {
                Some(started) => started.append(&tally),
                None => self.tallies.push(tally),
            }
            // Dice are held to this before any work, but a game's scores can't be foreseen.
            let is_past = |counts: &Counts| {
                counts.values().len() as u64 > MAX_TOTALS && counts.occurring().count() as u64 > MAX_TOTALS
            };
            if let Some(series) = self.tallies[task].all_counts().iter().position(is_past) {
                let (most, noun) = (grouped(MAX_TOTALS), part.trial.experiment.series()[series].noun.several);
                return Err(part.trial.blame(PlayFault::Refused(format!(
                    "it has more than {most} different {noun}, which is the limit"
                ))));
            }
        }
        Ok(())
    }
}
