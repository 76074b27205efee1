//! How the work is watched, and stopped.

use std::ops::ControlFlow;

use super::Error;
use crate::engine::{Engine, Task};
use crate::experiment::Plan;
use crate::store::Ledger;

/// Whoever is watching the work.
pub(crate) trait Observer {
    fn note(&mut self, message: String);

    fn warning(&mut self, message: String);

    /// From now until the simulation ends, there is progress that is saved only if the observer asks
    /// for a stop instead of ending the process.
    fn simulation_starts(&mut self, draws: u128);

    /// That many of its draws have been made.
    fn simulation_reaches(&mut self, draws: u128);

    fn simulation_ends(&mut self);

    fn wants_stop(&self) -> bool;
}

impl dyn Observer + '_ {
    /// The whole plan, with nothing stored before or after.
    pub(super) fn simulate<'a>(&mut self, plan: &'a Plan, engine: &Engine) -> Result<Ledger<'a>, Error> {
        let mut ledger = Ledger::of(plan);
        let tasks: Vec<Task> = ledger.gaps().collect();
        self.simulation_starts(tasks.iter().map(Task::draws).sum());
        let progress = engine.run(&tasks, |progress| {
            self.simulation_reaches(progress.draws);
            if self.wants_stop() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        self.simulation_ends();
        if self.wants_stop() {
            return Err(Error::Interrupted);
        }
        tasks.iter().zip(progress?.tallies).for_each(|(task, tally)| ledger.add(task, tally));
        Ok(ledger)
    }
}
