//! Brings an output folder up to date with its plan.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Once};
use std::time::{Duration, Instant};

use super::simulate::fill_gaps;
use super::stored::why_outdated;
use super::{Effort, Error, Observer, contents, seeding, stored_plan};
use crate::engine::{self, Engine};
use crate::experiment::{Plan, Results};
use crate::phrases::{counted, shell_flag, shell_word};
use crate::plan::{Diagnostics, Draft};
use crate::report::LAYOUT;
use crate::store::{self, Folder, Ledger, Lock, Locked, Notice, ReadFolder, TALLIES, Workspace};
use crate::{budget, parallel};

/// The theory of a quicker run isn't kept.
const WORTH_KEEPING: Duration = Duration::from_millis(50);

/// A plan, and a folder that has been found writable.
pub(crate) struct Job {
    pub(super) draft: Draft,
    pub workspace: Workspace,
}

impl Job {
    pub fn new(draft: Draft, folder: Folder) -> Result<Self, Error> {
        Ok(Self { draft, workspace: Workspace::open(folder)? })
    }

    pub fn folder(&self) -> &Folder {
        &self.workspace.folder
    }

    /// Fails if another process is publishing to the folder at this moment.
    pub fn check_free(&self) -> Result<(), Error> {
        Ok(self.workspace.lock().map(drop)?)
    }

    /// Takes over the theory of the folder's last run, as far as it still holds.
    pub fn recall_theory(&self) {
        self.workspace.recall_theory(self.draft.runs());
    }

    /// Simulates the trials that have no tally yet, or with `force` all of them, and publishes. `warn` gets
    /// the plan's warnings as soon as they are known.
    pub fn run(
        &self,
        engine: &Engine,
        force: bool,
        observer: &mut dyn Observer,
        warn: impl Fn(&Diagnostics) + Sync,
    ) -> Result<Effort, Error> {
        let workspace = self.workspace.lock()?;
        tell_if_refused(&workspace.lock, observer);
        let plan = seeding::settle(&self.draft, &workspace, observer)?;
        let (mut ledger, mut journal) = (Ledger::of(&plan), workspace.journal(force));
        if force {
            journal.read(&mut ledger)?;
        } else {
            workspace.find_tallies(&mut ledger)?;
            if self.draft.needs_seed() {
                workspace.recall_theory(&plan.runs);
            }
        }
        let started = Instant::now();
        let done =
            self.beside_theory(&plan, warn, || fill_gaps(&mut ledger, engine, Some(&mut journal), observer))?;
        let took_long = started.elapsed() >= WORTH_KEEPING;
        publish(&workspace, &plan, ledger, observer)?;
        warn_unless_tidied(workspace.forget_progress(), observer);
        if took_long {
            warn_unless_tidied(workspace.keep_theory(&plan.runs), observer);
        }
        Ok(done)
    }

    /// Works out the theory meanwhile. A fault that it finds stops the simulation, and is told before any of
    /// that's own, so that the message doesn't depend on which was quicker.
    fn beside_theory(
        &self,
        plan: &Plan,
        warn: impl Fn(&Diagnostics) + Sync,
        simulate: impl FnOnce() -> Result<Effort, Error>,
    ) -> Result<Effort, Error> {
        let has_failed = Arc::new(AtomicBool::new(false));
        let goes_on = || {
            let has_failed = Arc::clone(&has_failed);
            move |_| !has_failed.load(Relaxed)
        };
        let theory = || {
            let examined = self.draft.examine(u64::MAX).inspect_err(|_| has_failed.store(true, Relaxed))?;
            examined.warnings.iter().for_each(&warn);
            // The experiments keep it.
            _ = Results::theory_only(plan.clone());
            Ok(())
        };
        let simulation = || {
            let effort = budget::watch(goes_on(), simulate);
            has_failed
                .fetch_or(!matches!(effort, Ok(_) | Err(Error::Engine(engine::Error::Play(_)))), Relaxed);
            effort
        };
        let (examined, effort) = parallel::beside(|| budget::watch(goes_on(), theory), simulation);
        examined.map_err(Error::Plan).and(effort)
    }

    /// To be called once all of a command's plans have run. Until then, an interrupted forced run
    /// goes on without simulating the finished plans a second time. A folder that another process has
    /// taken meanwhile is left to it.
    pub fn finish(&self, observer: &mut dyn Observer) {
        match self.workspace.lock() {
            Err(store::Error::Busy(_)) => {}
            locked => warn_unless_tidied(locked.and_then(|locked| locked.journal(true).clear()), observer),
        }
    }
}

/// Writes the folder's tables and reports again, from its plan and its stored tallies alone.
pub(crate) fn report(folder: Folder, observer: &mut dyn Observer) -> Result<(), Error> {
    folder.refuse_newer()?;
    let read_plan = || {
        stored_plan(&folder).map_err(|why| Error::bad_input(format!("{}: {why}", folder.path().display())))
    };
    // No working state is made beside something that isn't an output folder.
    read_plan()?;
    let workspace = Workspace::open(folder.clone())?;
    let workspace = workspace.lock()?;
    tell_if_refused(&workspace.lock, observer);

    let plan = read_plan()?;
    let (mut ledger, outdated) = (Ledger::of(&plan), why_outdated(&folder, &plan)?);
    ledger.takes_outdated = outdated.is_some();
    folder.read_tallies(&mut ledger)?;
    if !ledger.is_complete() {
        let (snapshot, out) = workspace.rerun_of(&plan)?;
        return Err(Error::Incomplete(format!(
            "in {}, the tally of {} is {}; this simulates what is needed:\n  croupier run {} {}",
            folder.file(TALLIES).display(),
            counted(ledger.unfinished().count(), "trial"),
            if ledger.damaged() > 0 { "damaged" } else { "missing" },
            shell_word(&snapshot.to_string_lossy()),
            shell_flag("out", &out.to_string_lossy()),
        )));
    }
    let Some(why) = outdated else { return publish(&workspace, &plan, ledger, observer) };
    // In today's layout its tallies would pass for right ones.
    observer.warning(format!(
        "{} keeps its layout, and gets only the files that it has lost: {why}",
        folder.path().display()
    ));
    let listed = folder.manifest().map(|manifest| manifest.sha256).unwrap_or_default();
    let restore =
        |name: &str, contents: contents::Contents| match listed.contains_key(name) && !folder.has(name) {
            true => Ok(folder.add(name, contents)?),
            false => Ok(()),
        };
    contents::for_each_file(&plan, ledger, restore).map(drop)
}

pub(super) fn publish(
    workspace: &Locked,
    plan: &Plan,
    ledger: Ledger,
    observer: &mut dyn Observer,
) -> Result<(), Error> {
    let mut staging = workspace.stage(&ledger, LAYOUT)?;
    contents::for_each_file(plan, ledger, |name, contents| Ok(staging.add(name, contents)?))?;
    seeding::tell_replacements(plan, &workspace.folder, observer);
    staging.publish(|notice| {
        observer.warning(match notice {
            Notice::Stays(file) => {
                format!("the plan no longer makes {}, which stays because it was edited", file.display())
            }
            Notice::Copied { file, copy } => {
                format!("{} was edited, and is replaced; a copy is in {}", file.display(), copy.display())
            }
            Notice::NewerLayout(layout) => format!(
                "{} had layout {layout}, from a newer croupier, and is written again in layout {LAYOUT}",
                workspace.folder.path().display()
            ),
        });
    })?;
    warn_unless_tidied(workspace.forget_unfinished(), observer);
    Ok(())
}

pub(super) fn warn_unless_tidied(removed: Result<(), store::Error>, observer: &mut dyn Observer) {
    if let Err(error) = removed {
        observer.warning(format!("{error}; the results are whole, and it can be deleted"));
    }
}

/// Once for the process, however many plans it runs.
pub(super) fn tell_if_refused(lock: &Lock, observer: &mut dyn Observer) {
    static TOLD: Once = Once::new();
    if let Some(refusal) = &lock.refusal {
        TOLD.call_once(|| {
            observer.warning(format!(
                "the output's drive gives no lock: {refusal}; going on without one, so don't run the same plan \
                 twice at once"
            ));
        });
    }
}
