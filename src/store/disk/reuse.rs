//! Where tallies that were simulated before are found, and how those that a plan drops are kept.

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

use super::workspace::{FORCED_PROGRESS, PROGRESS};
use super::{Context, Error, Journal, Locked, Workspace};
use crate::store::ledger::for_each_record;
use crate::store::{Ledger, TALLIES, disk};

const DISPLACED: &str = "displaced";

/// Reads one file after another, until nothing is wanted any more.
fn complete(ledger: &mut Ledger, files: Vec<PathBuf>) -> Result<(), Error> {
    files
        .iter()
        .try_for_each(|file| if ledger.is_complete() { Ok(()) } else { disk::read_records(file, ledger) })
}

impl Workspace {
    /// Takes what runs and merges have left. Each shard reading every other's files would cost too much.
    pub fn find_tallies_for_shard(&self, ledger: &mut Ledger) -> Result<(), Error> {
        complete(ledger, [self.files_in_use()?, self.displaced()?].concat())
    }

    fn files_in_use(&self) -> Result<Vec<PathBuf>, Error> {
        let checkpoints = |name| Journal::in_directory(self.state.join(name)).files();
        Ok([vec![self.folder.file(TALLIES)], checkpoints(FORCED_PROGRESS)?, checkpoints(PROGRESS)?].concat())
    }

    fn displaced(&self) -> Result<Vec<PathBuf>, Error> {
        disk::list(&self.state.join(DISPLACED))
    }
}

impl Locked<'_> {
    /// Looks wherever tallies may be, until the ledger is complete.
    pub fn find_tallies(&self, ledger: &mut Ledger) -> Result<(), Error> {
        complete(ledger, [self.files_in_use()?, self.shard_records()?, self.displaced()?].concat())
    }

    /// Keeps the records that publishing `ledger` would lose.
    pub(super) fn keep_displaced(&self, ledger: &Ledger, scratch: &Path) -> Result<(), Error> {
        let (sources, displaced) = (self.files_in_use()?, self.state.join(DISPLACED));
        let copy_unwanted = |out: &mut dyn Write| {
            sources.iter().try_for_each(|source| {
                let copied =
                    for_each_record(disk::open_plain(source), |record, line| match ledger.wants(&record) {
                        true => Ok(()),
                        false => out.write_all(line.trim_ascii_end()).and_then(|()| writeln!(out)),
                    });
                copied.map(drop)
            })
        };
        let kept = File::create(scratch).and_then(|file| {
            let hash = disk::fill(&file, copy_unwanted)?;
            if file.metadata()?.len() == 0 {
                return Ok(());
            }
            disk::sync(&file)?;
            drop(file);
            fs::create_dir_all(&displaced)?;
            // Named by its contents, so that going back and forth between plans piles nothing up.
            fs::rename(scratch, displaced.join(format!("{}.txt", &hash[..16])))
        });
        kept.context("write", &displaced)
    }
}
