//! The stretches that are wanted, and the tallies of them that have been found so far.

use std::collections::HashMap;
use std::io::{self, ErrorKind, Read, Write};
use std::ops::Range;

use sha2::{Digest, Sha256};

use super::Lines;
use super::past::{LITERAL_FORMAT, Matcher, lost_meaning};
use super::record::{self, Record};
use crate::engine::Task;
use crate::experiment::Plan;
use crate::tally::Tally;

pub(crate) struct Ledger<'a> {
    /// One for each identity: runs that ask for the same trial share its tally.
    entries: Vec<Entry<'a>>,
    /// The place in `entries`, by the hash of the identity.
    places: HashMap<[u8; 32], usize>,
    /// The place in `entries` of each task that was asked for.
    order: Vec<usize>,
    damaged: u64,
    past: Matcher,
    /// Whether it takes the records of experiments that have a [`lost_meaning`].
    pub takes_outdated: bool,
}

struct Entry<'a> {
    wanted: Task<'a>,
    /// In order, and with a gap between neighbours.
    found: Vec<Found>,
}

#[derive(PartialEq)]
struct Found {
    stretch: Range<u64>,
    tally: Tally,
}

/// Shards' files are named after these, so in every format they are those of the first.
fn key(identity: &str) -> [u8; 32] {
    Sha256::new_with_prefix("format=1\t").chain_update(identity).finalize().into()
}

impl<'a> Ledger<'a> {
    pub fn of(plan: &'a Plan) -> Self {
        Self::of_tasks(plan.trials().map(Task::whole))
    }

    pub fn of_tasks(tasks: impl IntoIterator<Item = Task<'a>>) -> Self {
        let (mut entries, mut places) = (Vec::new(), HashMap::new());
        let place = |wanted: Task<'a>| {
            *places.entry(key(&record::identity(&wanted.trial))).or_insert_with(|| {
                entries.push(Entry { wanted, found: Vec::with_capacity(1) });
                entries.len() - 1
            })
        };
        let order = tasks.into_iter().map(place).collect();
        Self { entries, places, order, damaged: 0, past: Matcher::default(), takes_outdated: false }
    }

    /// The wanted stretches, each once.
    pub fn tasks(&self) -> impl ExactSizeIterator<Item = &Task<'a>> {
        self.entries.iter().map(|entry| &entry.wanted)
    }

    /// A short name for the wanted trials and their order.
    pub(super) fn fingerprint(&self) -> String {
        let keys: Vec<[u8; 32]> = self.tasks().map(|task| key(&record::identity(&task.trial))).collect();
        record::short_hash(keys.as_flattened())
    }

    pub(super) fn wants(&self, record: &Record) -> bool {
        !self.places_of(record).is_empty()
    }

    /// In `entries`.
    fn places_of(&self, record: &Record) -> Vec<usize> {
        if record.format > LITERAL_FORMAT {
            return Vec::from_iter(self.places.get(&key(record.identity)).copied());
        }
        let mut places =
            self.past.places(record.identity, self.tasks().map(|task| record::identity(&task.trial)));
        places.retain(|&place| {
            self.takes_outdated || lost_meaning(self.entries[place].wanted.trial.experiment) == Ok(None)
        });
        places
    }

    /// Takes what is wanted from a text of records.
    pub fn read_records(&mut self, text: impl Read) -> io::Result<()> {
        self.read_file(Ok(text))
    }

    pub(super) fn read_file(&mut self, file: io::Result<impl Read>) -> io::Result<()> {
        let damaged = for_each_record(file, |record, _| {
            for place in self.places_of(&record) {
                let entry = &mut self.entries[place];
                match record.tally(&entry.wanted.trial) {
                    Some((start, tally)) => entry.add(start, tally),
                    None => self.damaged += 1,
                }
            }
            Ok(())
        });
        self.damaged += damaged?;
        Ok(())
    }

    /// How many damaged records were passed over.
    pub fn damaged(&self) -> u64 {
        self.damaged
    }

    /// Takes the tally of one of [`Self::gaps`].
    pub fn add(&mut self, gap: &Task, tally: Tally) {
        let place = self.places[&key(&record::identity(&gap.trial))];
        self.entries[place].add(gap.stretch.start, tally);
    }

    /// What remains to be simulated.
    pub fn gaps(&self) -> impl Iterator<Item = Task<'a>> {
        self.entries.iter().flat_map(Entry::gaps)
    }

    pub fn is_complete(&self) -> bool {
        self.gaps().next().is_none()
    }

    /// Those of [`Self::tasks`] that have a gap.
    pub fn unfinished(&self) -> impl Iterator<Item = &Task<'a>> {
        self.entries.iter().filter(|entry| entry.gaps().next().is_some()).map(|entry| &entry.wanted)
    }

    /// For each of [`Self::tasks`], whether `other`, a ledger of the same tasks, has found the same.
    pub fn agreements(&self, other: &Self) -> impl Iterator<Item = bool> {
        self.entries.iter().zip(&other.entries).map(|(own, other)| own.found == other.found)
    }

    pub fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        for Entry { wanted, found } in &self.entries {
            for Found { stretch, tally } in found {
                record::write(&wanted.trial, stretch.start, tally, out)?;
            }
        }
        Ok(())
    }

    /// The tally of each task that was asked for. The ledger must be complete.
    pub fn into_tallies(mut self) -> Vec<Tally> {
        assert!(self.is_complete(), "only whole tallies are reported");
        let mut first_use = Vec::with_capacity(self.entries.len());
        let mut tallies: Vec<Tally> = Vec::with_capacity(self.order.len());
        for place in self.order {
            if let Some(found) = std::mem::take(&mut self.entries[place].found).pop() {
                first_use.push(tallies.len());
                tallies.push(found.tally);
            } else {
                tallies.push(tallies[first_use[place]].clone());
            }
        }
        tallies
    }
}

impl<'a> Entry<'a> {
    /// Tallies can be joined but not cut, so one that overlaps another is only of use if it covers it.
    fn add(&mut self, start: u64, tally: Tally) {
        let new = start..start + tally.plays();
        let covers =
            |outer: &Range<u64>, inner: &Range<u64>| outer.start <= inner.start && inner.end <= outer.end;
        let apart = |old: &Found| old.stretch.end <= new.start || new.end <= old.stretch.start;
        let fits = |old: &Found| apart(old) || (covers(&new, &old.stretch) && new != old.stretch);
        if !covers(&self.wanted.stretch, &new) || !self.found.iter().all(fits) {
            return;
        }
        self.found.retain(apart);
        let place = self.found.partition_point(|old| old.stretch.start < start);
        self.found.insert(place, Found { stretch: new, tally });
        self.found.dedup_by(|next, found| {
            let neighbours = found.stretch.end == next.stretch.start;
            if neighbours {
                found.tally.append(&next.tally);
                found.stretch.end = next.stretch.end;
            }
            neighbours
        });
    }

    fn gaps(&self) -> impl Iterator<Item = Task<'a>> {
        let Task { trial, ref stretch } = self.wanted;
        let starts = [stretch.start].into_iter().chain(self.found.iter().map(|found| found.stretch.end));
        let ends = self.found.iter().map(|found| found.stretch.start).chain([stretch.end]);
        starts
            .zip(ends)
            .filter(|(start, end)| start < end)
            .map(move |(start, end)| Task { trial, stretch: start..end })
    }
}

/// Shows `visit` each intact record of a file with its line, and counts the others. A file that isn't
/// there has none, and one that is no text counts as a damaged record.
pub(super) fn for_each_record(
    file: io::Result<impl Read>,
    mut visit: impl FnMut(Record, &[u8]) -> io::Result<()>,
) -> io::Result<u64> {
    let mut damaged = 0;
    let read = file.map(Lines::of).and_then(|mut lines| {
        while let Some(line) = lines.next_line()? {
            match Record::parse(line) {
                Some(record) => visit(record, line)?,
                None => damaged += u64::from(!line.trim_ascii().is_empty()),
            }
        }
        Ok(damaged)
    });
    match read.as_ref().map_err(io::Error::kind) {
        Err(ErrorKind::NotFound) => Ok(0),
        Err(ErrorKind::InvalidData) => Ok(damaged + 1),
        _ => read,
    }
}

#[cfg(test)]
mod tests;
