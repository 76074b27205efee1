//! Shards: even shares of a plan's draws, and the files that hold their tallies.

use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::{fmt, ops};

use super::workspace::{FORCED_PROGRESS, PROGRESS};
use super::{Error, Journal, Lock, Workspace};
use crate::engine::Task;
use crate::phrases::grouped;
use crate::store::{Ledger, disk};

const SHARDS: &str = "shards";
/// The extension of a finished shard's file.
const FINISHED: &str = "txt";

/// Share `number` of `count`, from 1.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Shard {
    pub count: u32,
    pub number: u32,
}

#[derive(Debug, thiserror::Error)]
#[error(
    "a shard is I/N, such as 3/8, where I is from 1 to N, and N is at most {}",
    grouped(Shard::MAX_COUNT)
)]
pub(crate) struct BadShard;

impl Shard {
    pub const MAX_COUNT: u32 = 100_000;

    /// Its place among the `total` draws of a plan.
    fn draws(self, total: u128) -> ops::Range<u128> {
        let cut = |number: u32| total * u128::from(number) / u128::from(self.count);
        cut(self.number - 1)..cut(self.number)
    }
}

impl FromStr for Shard {
    type Err = BadShard;

    fn from_str(text: &str) -> Result<Self, BadShard> {
        let (number, count) = text.split_once('/').ok_or(BadShard)?;
        match (number.trim().parse(), count.trim().parse()) {
            (Ok(number @ 1..), Ok(count @ ..=Self::MAX_COUNT)) if number <= count => {
                Ok(Self { count, number })
            }
            _ => Err(BadShard),
        }
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.number, self.count)
    }
}

/// The shards of one plan. Their files are named after its trials, so that another plan's are
/// neither replaced nor mistaken for them.
pub(crate) struct ShardFiles<'a> {
    directory: PathBuf,
    fingerprint: String,
    /// Each whole trial, with the number of draws up to its end.
    trials: Vec<(Task<'a>, u128)>,
}

impl Workspace {
    pub fn shard_files<'a>(&self, whole: &Ledger<'a>) -> ShardFiles<'a> {
        let mut draws = 0;
        let with_end = |task: &Task<'a>| {
            draws += task.draws();
            (task.clone(), draws)
        };
        let trials = whole.tasks().map(with_end).collect();
        ShardFiles { directory: self.state.join(SHARDS), fingerprint: whole.fingerprint(), trials }
    }

    /// The tallies and checkpoints of all shards, of whichever plan, with neighbours next to each other.
    pub(super) fn shard_records(&self) -> Result<Vec<PathBuf>, Error> {
        let mut records = Vec::new();
        for (_, _, path) in listed_in(&self.state.join(SHARDS), &[FINISHED, PROGRESS, FORCED_PROGRESS])? {
            if path.is_dir() {
                records.extend(Journal::in_directory(path).files()?);
            } else {
                records.push(path);
            }
        }
        Ok(records)
    }
}

impl<'a> ShardFiles<'a> {
    /// The plays whose first draw falls in the shard's share.
    pub fn tasks(&self, shard: Shard) -> impl Iterator<Item = Task<'a>> {
        let share = shard.draws(self.trials.last().map_or(0, |&(_, end)| end));
        let first = self.trials.partition_point(|&(_, end)| end <= share.start);
        let parts = self.trials[first..].iter().map_while(move |(Task { trial, .. }, end)| {
            let start = end - trial.draws();
            let plays_before = |draw: u128| {
                (draw.clamp(start, *end) - start).div_ceil(trial.experiment.cost().draws.into()) as u64
            };
            let stretch = plays_before(share.start)..plays_before(share.end);
            (start < share.end).then_some(Task { trial: *trial, stretch })
        });
        parts.filter(|task| !task.stretch.is_empty())
    }

    /// Each finished shard in the working state, and whether it is of this plan.
    pub fn finished(&self) -> Result<Vec<(Shard, bool)>, Error> {
        let finished = listed_in(&self.directory, &[FINISHED])?;
        Ok(finished
            .into_iter()
            .map(|(fingerprint, shard, _)| (shard, fingerprint == self.fingerprint))
            .collect())
    }

    /// Waits for any other process that is working on the same shard.
    pub fn take_turn(&self, shard: Shard) -> Result<Lock, Error> {
        disk::make_directory(&self.directory)?;
        Lock::wait_for(&self.path(shard, "lock"))
    }

    pub fn journal(&self, shard: Shard, forced: bool) -> Journal {
        Journal::in_directory(self.path(shard, if forced { FORCED_PROGRESS } else { PROGRESS }))
    }

    pub fn read(&self, shard: Shard, ledger: &mut Ledger) -> Result<(), Error> {
        disk::read_records(&self.path(shard, FINISHED), ledger)
    }

    pub fn write(&self, shard: Shard, ledger: &Ledger) -> Result<(), Error> {
        disk::replace(&self.path(shard, FINISHED), |out| ledger.write(out))
    }

    fn path(&self, Shard { number, count }: Shard, extension: &str) -> PathBuf {
        self.directory.join(format!("{number}-of-{count}.{}.{extension}", self.fingerprint))
    }
}

/// The fingerprint, shard and path of whatever has one of these extensions, in that order.
fn listed_in(directory: &Path, extensions: &[&str]) -> Result<Vec<(String, Shard, PathBuf)>, Error> {
    let named = |path: PathBuf| {
        let (stem, extension) = path.file_name()?.to_str()?.rsplit_once('.')?;
        let (shard, fingerprint) = stem.split_once('.').filter(|_| extensions.contains(&extension))?;
        Some((fingerprint.to_owned(), shard.replace("-of-", "/").parse().ok()?, path))
    };
    let mut listed: Vec<_> = disk::list(directory)?.into_iter().filter_map(named).collect();
    listed.sort();
    Ok(listed)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::plan::{Draft, Overrides};

    #[test]
    fn shards_cover_every_play_once_and_are_even_to_within_a_roll() {
        let text = "seed = 1\n[[roulette]]\nspins = [1, 1000, 3]\n[[dice_collection]]\ndice = '7d6'\nrolls = [90, 2]";
        let plan = Draft::read("", "", text.as_bytes(), &Overrides::default()).unwrap().seeded().unwrap();
        let workspace = Workspace { folder: crate::store::Folder::at(""), state: PathBuf::new() };
        let files = workspace.shard_files(&Ledger::of(&plan));
        let plays = |Task { trial, stretch }: Task| std::iter::repeat(trial.size).zip(stretch);
        let all: Vec<_> = plan.trials().map(Task::whole).flat_map(plays).collect();

        for count in [1, 2, 3, 7, 100, 5000] {
            let shards = (1..=count).map(|number| Shard { number, count });
            let covered: Vec<_> =
                shards.clone().flat_map(|shard| files.tasks(shard)).flat_map(plays).collect();
            assert_eq!(covered, all);
            for shard in shards {
                let draws: u128 = files.tasks(shard).map(|task| task.draws()).sum();
                assert!(draws.abs_diff((1004 + 7 * 92) / u128::from(count)) <= 7, "{shard}");
            }
        }
    }
}
