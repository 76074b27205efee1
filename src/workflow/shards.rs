//! Running one shard of a plan, and joining all of them.

use std::collections::{BTreeMap, HashSet};

use super::run::{publish, tell_if_refused, warn_unless_tidied};
use super::simulate::fill_gaps;
use super::{Effort, Error, Job, Observer};
use crate::engine::{self, Engine, Task};
use crate::experiment::Plan;
use crate::store::{Ledger, Shard, ShardFiles};

impl Job {
    /// The plan, which must have its seeds: shards that each drew their own would never fit together.
    pub fn plan_for_shards(&self) -> Result<Plan, Error> {
        self.draft.clone().seeded().ok_or_else(|| {
            let folder = self.workspace.folder.path().display();
            Error::bad_input(format!(
                "the plan for {folder} has no seed, and shards need one; add it or give --seed"
            ))
        })
    }

    /// Leaves the shard's tallies in the working state, and the folder as it is.
    pub fn run_shard(
        &self,
        shard: Shard,
        engine: &Engine,
        force: bool,
        observer: &mut dyn Observer,
    ) -> Result<Effort, Error> {
        let plan = self.plan_for_shards()?;
        // Shards are cut by the length of a play, which may depend on a strategy.
        engine::prepare(&Vec::from_iter(plan.trials().map(Task::whole))).map_err(engine::Error::Play)?;
        let files = self.workspace.shard_files(&Ledger::of(&plan));
        let turn = files.take_turn(shard)?;
        tell_if_refused(&turn, observer);
        let (mut ledger, mut journal) = (Ledger::of_tasks(files.tasks(shard)), files.journal(shard, force));
        journal.read(&mut ledger)?;
        if !force {
            files.read(shard, &mut ledger)?;
            self.workspace.find_tallies_for_shard(&mut ledger)?;
        }
        let effort = fill_gaps(&mut ledger, engine, Some(&mut journal), observer)?;
        files.write(shard, &ledger)?;
        warn_unless_tidied(journal.clear(), observer);
        Ok(effort)
    }

    /// Publishes what the shards found, and returns how many there were. It never simulates.
    pub fn merge(&self, observer: &mut dyn Observer) -> Result<u32, Error> {
        let plan = self.plan_for_shards()?;
        let workspace = self.workspace.lock()?;
        tell_if_refused(&workspace.lock, observer);
        let files = workspace.shard_files(&Ledger::of(&plan));
        let finished = files.finished()?;

        let mut first_faults = None;
        for count in likely_counts(&finished) {
            let mut ledger = Ledger::of(&plan);
            let faults = join(&files, count, &finished, &mut ledger)?;
            if faults.is_empty() {
                publish(&workspace, &plan, ledger, observer)?;
                return Ok(count);
            }
            first_faults.get_or_insert(faults.join("\n  "));
        }
        let faults = first_faults.unwrap_or_else(|| "no shard has finished".to_owned());
        Err(Error::Incomplete(format!(
            "can't merge into {}:\n  {faults}\n`croupier run --shard I/N` makes a shard, and a plain run all that is missing",
            workspace.folder.path().display()
        )))
    }
}

/// The numbers of shards that the plan has been cut into, the one with the fewest absent first.
/// Where it has no shard at all, those of other plans.
fn likely_counts(finished: &[(Shard, bool)]) -> Vec<u32> {
    let has_own = finished.iter().any(|&(_, own)| own);
    let mut absent = BTreeMap::new();
    for (shard, _) in finished.iter().filter(|&&(_, own)| own == has_own) {
        *absent.entry(shard.count).or_insert(i64::from(shard.count)) -= 1;
    }
    let mut counts: Vec<u32> = absent.keys().copied().collect();
    counts.sort_by_key(|count| absent[count]);
    counts
}

/// Adds each of `count` shards to `ledger`, and says what is wrong with those that can't be.
fn join(
    files: &ShardFiles,
    count: u32,
    finished: &[(Shard, bool)],
    ledger: &mut Ledger,
) -> Result<Vec<String>, Error> {
    let finished: HashSet<&(Shard, bool)> = finished.iter().collect();
    let mut faults = Vec::new();
    for shard in (1..=count).map(|number| Shard { number, count }) {
        if finished.contains(&(shard, true)) {
            let mut share = Ledger::of_tasks(files.tasks(shard));
            files.read(shard, &mut share)?;
            if share.is_complete() {
                files
                    .tasks(shard)
                    .zip(share.into_tallies())
                    .for_each(|(task, tally)| ledger.add(&task, tally));
            } else {
                faults.push(format!("shard {shard} is damaged"));
            }
        } else if finished.contains(&(shard, false)) {
            faults.push(format!("shard {shard} is from another plan, or from another seed"));
        } else {
            faults.push(format!("shard {shard} is missing"));
        }
    }
    Ok(faults)
}
