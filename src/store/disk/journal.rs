//! Checkpoints: the progress of a simulation that hasn't been published yet.
//!
//! Each attempt has two files. Finished stretches are appended to one, so that a checkpoint costs
//! only what is new; the stretch that is under way replaces the other.

use std::fs::File;
use std::path::PathBuf;

use super::{Context, Error};
use crate::engine::Task;
use crate::store::{Ledger, disk, record};
use crate::tally::Tally;

pub(crate) struct Journal {
    directory: PathBuf,
    attempt: Option<Attempt>,
}

struct Attempt {
    finished: PathBuf,
    /// How many tasks that file holds.
    finished_tasks: usize,
    under_way: PathBuf,
}

impl Journal {
    pub(super) fn in_directory(directory: PathBuf) -> Self {
        Self { directory, attempt: None }
    }

    /// Oldest first, so that each record joins the one before.
    pub(super) fn files(&self) -> Result<Vec<PathBuf>, Error> {
        let mut files = disk::list(&self.directory)?;
        files.retain(|file| file.extension().is_some_and(|extension| extension == "txt"));
        Ok(files)
    }

    pub fn read(&self, ledger: &mut Ledger) -> Result<(), Error> {
        self.files()?.iter().try_for_each(|file| disk::read_records(file, ledger))
    }

    /// Saves `tallies`, of which each is that of the task in its place, and only the last may be partial.
    pub fn save(&mut self, tasks: &[Task], tallies: &[Tally]) -> Result<(), Error> {
        let Some((last, finished)) = tallies.split_last() else { return Ok(()) };
        let attempt = match &mut self.attempt {
            Some(attempt) => attempt,
            None => self.attempt.insert(self.new_attempt()?),
        };
        if attempt.finished_tasks < finished.len() {
            let mut new = tasks[attempt.finished_tasks..].iter().zip(&finished[attempt.finished_tasks..]);
            let appended = File::options().append(true).open(&attempt.finished).and_then(|file| {
                disk::fill(&file, |out| {
                    new.try_for_each(|(task, tally)| {
                        record::write(&task.trial, task.stretch.start, tally, out)
                    })
                })?;
                disk::sync(&file)
            });
            appended.context("write", &attempt.finished)?;
            attempt.finished_tasks = finished.len();
        }
        let task = &tasks[finished.len()];
        disk::replace(&attempt.under_way, |out| record::write(&task.trial, task.stretch.start, last, out))
    }

    pub fn clear(self) -> Result<(), Error> {
        disk::remove_directory(&self.directory)
    }

    fn new_attempt(&self) -> Result<Attempt, Error> {
        disk::make_directory(&self.directory)?;
        let path = |number: u32, part: &str| self.directory.join(format!("{number:06}-{part}.txt"));
        let mut number = 1;
        while path(number, "finished").exists() {
            number += 1;
        }
        let finished = path(number, "finished");
        File::create_new(&finished).context("create", &finished)?;
        Ok(Attempt { finished, finished_tasks: 0, under_way: path(number, "under-way") })
    }
}
