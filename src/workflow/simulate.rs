//! Simulates what a ledger lacks, with checkpoints on the way.

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use super::{Error, Observer};
use crate::engine::{Engine, Task};
use crate::phrases::counted;
use crate::store::{Journal, Ledger};
use crate::tally::Tally;

/// The most work that a kill can lose.
const CHECKPOINT_EVERY: Duration = Duration::from_secs(2);
/// The most numbers that may wait for a checkpoint, as Ctrl-C has to wait for them to be written.
const MAX_UNSAVED: usize = 2_000_000;
/// What a record costs besides its counts, in numbers.
const RECORD_COST: usize = 100;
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
    let (mut schedule, mut saved) = (Schedule { last_saved: started, seen: 0, unsaved: 0 }, Ok(()));
    observer.simulation_starts(effort.simulated_draws);
    let progress = engine.run(&gaps, |progress| {
        observer.simulation_reaches(progress.draws);
        if schedule.is_due(&progress.tallies) {
            saved = save(&progress.tallies);
            (schedule.last_saved, schedule.unsaved) = (Instant::now(), 0);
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
    for (gap, tally) in gaps.iter().zip(progress?.tallies) {
        ledger.add(gap, tally);
    }
    Ok(effort)
}

/// Decides when to make a checkpoint.
struct Schedule {
    last_saved: Instant,
    /// How many tallies have been counted into `unsaved`.
    seen: usize,
    unsaved: usize,
}

impl Schedule {
    fn is_due(&mut self, tallies: &[Tally]) -> bool {
        self.unsaved += tallies[self.seen..].iter().map(|tally| tally.len() + RECORD_COST).sum::<usize>();
        self.seen = tallies.len();
        self.unsaved > MAX_UNSAVED || self.last_saved.elapsed() >= CHECKPOINT_EVERY
    }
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
