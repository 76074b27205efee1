//! Simulates what a ledger lacks, with checkpoints on the way.

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use super::{Error, Observer};
use crate::engine::{Engine, Task};
use crate::report::number::counted;
use crate::store::{Journal, Ledger};

/// The most work that a kill can lose.
const CHECKPOINT_EVERY: Duration = Duration::from_secs(2);
/// A simulation that finishes sooner is not saved before its reports are written: doing it again is cheap.
const WORTH_SAVING: Duration = Duration::from_millis(250);

/// How the tallies of a plan or a shard came about.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Effort {
    pub simulated_trials: usize,
    pub reused_trials: usize,
    pub simulated_draws: u128,
    /// The draws that an earlier run had made of trials that it didn't finish.
    pub resumed_draws: u128,
}

pub(super) fn fill_gaps(
    ledger: &mut Ledger,
    engine: &Engine,
    mut journal: Option<&mut Journal>,
    observer: &mut dyn Observer,
) -> Result<Effort, Error> {
    let gaps: Vec<Task> = ledger.gaps().collect();
    let effort = Effort::of(ledger, &gaps);
    if gaps.is_empty() {
        return Ok(effort);
    }
    if ledger.damaged() > 0 {
        let damaged = counted(ledger.damaged(), "damaged record");
        observer.warning(format!("passed over {damaged} among the stored tallies; simulating again"));
    }

    let mut save = |tallies: &[_]| journal.as_mut().map_or(Ok(()), |journal| journal.save(&gaps, tallies));
    let started = Instant::now();
    let (mut last_saved, mut saved) = (started, Ok(()));
    observer.simulation_starts(effort.simulated_draws);
    let progress = engine.run(&gaps, |progress| {
        observer.simulation_reaches(progress.draws);
        if last_saved.elapsed() >= CHECKPOINT_EVERY {
            saved = save(&progress.tallies);
            last_saved = Instant::now();
        }
        if saved.is_err() || observer.wants_stop() {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    });
    if let (Ok(progress), Ok(())) = (&progress, &saved)
        && (observer.wants_stop() || started.elapsed() >= WORTH_SAVING)
    {
        saved = save(&progress.tallies);
    }
    observer.simulation_ends();

    saved?;
    if observer.wants_stop() {
        return Err(Error::Interrupted);
    }
    for (gap, tally) in gaps.iter().zip(progress.map_err(Error::Thread)?.tallies) {
        ledger.add(gap, tally);
    }
    Ok(effort)
}

impl Effort {
    fn of(ledger: &Ledger, gaps: &[Task]) -> Self {
        let simulated_draws = gaps.iter().map(Task::draws).sum();
        let unfinished_draws: u128 = ledger.unfinished().map(Task::draws).sum();
        Self {
            simulated_trials: ledger.unfinished().count(),
            reused_trials: ledger.tasks().len() - ledger.unfinished().count(),
            simulated_draws,
            resumed_draws: unfinished_draws - simulated_draws,
        }
    }
}
