//! A worker's part in running a plan. All cut what is left into the same pieces, and each tallies some.

use std::iter::Peekable;

use super::{Plan, engine, written};
use crate::engine::{self, Pieces, Task};
use crate::experiment::Run;
use crate::phrases::counted;
use crate::plan::{check_rows, folder_name};
use crate::store::Ledger;
use crate::workflow::{estimate, folder_files};

/// A worker ends with its run, so what it borrows is never freed. Tallies come and go as stored records.
pub(crate) struct OpenRun {
    /// Of its folder.
    pub name: String,
    plan: &'static Plan,
    pieces: Peekable<Pieces<'static>>,
    next_piece: usize,
}

/// What is left to do.
pub(crate) struct Outlook {
    /// On one core.
    pub seconds: f64,
    pub draws: u128,
    /// Those that a run which was stopped has made of the same trials.
    pub resumed: u128,
    /// What to say once it is done.
    pub summary: String,
}

fn ledger_of<'a>(plan: &'a Plan, tallies: &str) -> Result<Ledger<'a>, String> {
    let mut ledger = Ledger::of(plan);
    ledger.read_records(tallies.as_bytes()).map_err(|why| why.to_string())?;
    Ok(ledger)
}

impl OpenRun {
    pub fn new(name: &str, plan: Plan, tallies: &str) -> Result<Self, String> {
        let (plan, name) = (&*Box::leak(Box::new(plan)), folder_name(name));
        let gaps = &*Vec::from_iter(ledger_of(plan, tallies)?.gaps()).leak();
        engine::prepare(gaps).map_err(|fault| fault.to_string())?;
        let name = Some(name.trim_start_matches('.')).filter(|name| !name.is_empty()).unwrap_or("plan");
        Ok(Self { name: name.to_owned(), plan, pieces: Pieces::of(gaps, 1).peekable(), next_piece: 0 })
    }

    /// With the `tallies` that it was opened with. The `clock` gives seconds.
    pub fn outlook(&self, tallies: &str, clock: &dyn Fn() -> f64) -> Result<Outlook, String> {
        let plan = self.plan;
        plan.refusal().map_or(Ok(()), Err)?;
        let ledger = ledger_of(plan, tallies)?;
        let draws: u128 = ledger.gaps().map(|gap| gap.draws()).sum();
        let seconds: f64 = estimate::seconds(&Vec::from_iter(&plan.runs), engine()?, clock).iter().sum();
        let (new, all_draws) = (ledger.unfinished().count(), plan.runs.iter().map(Run::draws).sum::<u128>());
        let resumed = ledger.unfinished().map(Task::draws).sum::<u128>().saturating_sub(draws);
        let summary = [
            Some(format!("Simulated {}", counted(new, "trial"))),
            (new < ledger.tasks().len()).then(|| format!(", and reused {}", ledger.tasks().len() - new)),
            (resumed > 0).then(|| format!(". It went on from {}", counted(resumed, "draw"))),
        ];
        let summary = String::from_iter(summary.into_iter().flatten()) + ".";
        Ok(Outlook { seconds: seconds * draws as f64 / all_draws.max(1) as f64, draws, resumed, summary })
    }

    /// Gives their tallies, their draws, and whether no piece follows. No call may ask for a piece before
    /// those of the last call.
    pub fn tally(&mut self, first: usize, count: usize) -> Result<(String, u128, bool), String> {
        let pieces = self.pieces.by_ref().skip(first - self.next_piece).take(count);
        let parts = Vec::from_iter(pieces.flat_map(|piece| piece.parts));
        self.next_piece = first + count;
        let (mut ledger, kernel) =
            (Ledger::of_tasks(parts.iter().map(|part| Task::whole(part.trial))), engine()?.kernel);
        for part in &parts {
            ledger.add(part, kernel.tally(part).map_err(|fault| fault.to_string())?);
        }
        Ok((
            written(|out| ledger.write(out))?,
            parts.iter().map(Task::draws).sum(),
            self.pieces.peek().is_none(),
        ))
    }

    pub fn join(&self, tallies: &str) -> Result<String, String> {
        let ledger = ledger_of(self.plan, tallies)?;
        written(|out| ledger.write(out))
    }

    /// The name and the bytes of each file of its folder.
    pub fn finish(&self, tallies: &str) -> Result<Vec<(String, Vec<u8>)>, String> {
        let ledger = ledger_of(self.plan, tallies)?;
        check_rows(self.plan).map_err(|fault| fault.to_string())?;
        folder_files(self.plan, ledger).map_err(|why| why.to_string())
    }
}
