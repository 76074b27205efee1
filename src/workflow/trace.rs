//! The very spins or rolls of a trial, looked up one by one.

use std::io::{self, Write};
use std::ops::Range;

use super::Error;
use super::seeds::seeds_in_words;
use crate::document::csv::{CsvStyle, Rows};
use crate::experiment::{Plan, Run, Trial};
use crate::kinds::game::{Advice, Game};
use crate::phrases::{first_few, grouped};
use crate::stream::Seed;

/// Which trial is meant, and which part of it.
#[derive(Debug)]
pub(crate) struct Choice {
    /// May be left out where there is only one, and so may the size.
    pub run: Option<String>,
    pub size: Option<u64>,
    /// The run's first, if none.
    pub seed: Option<Seed>,
    pub replicate: u64,
    /// Counted from 1.
    pub from: u64,
    /// All the rest, if none.
    pub count: Option<u64>,
}

pub(crate) struct Trace<'a> {
    trial: Trial<'a>,
    positions: Range<u64>,
}

impl<'a> Trace<'a> {
    pub fn of(plan: &'a Plan, choice: &Choice) -> Result<Self, Error> {
        let found =
            find_run(&Vec::from_iter(&plan.runs), choice.run.as_deref()).and_then(|run| choice.trial_in(run));
        let trace = found
            .and_then(|trial| Ok(Self { trial, positions: choice.positions_in(&trial)? }))
            .map_err(Error::BadInput)?;
        trace.trial.experiment.prepare()?;
        Ok(trace)
    }

    pub fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        let mut rows = Rows::new(CsvStyle::Comma, out);
        self.trial.experiment.trace(&self.trial.stream(), self.positions.clone(), &mut rows)?;
        rows.finish()
    }
}

/// The one of this name, which may be left out where there is only one.
pub(crate) fn find_run<'a>(runs: &[&'a Run], name: Option<&str>) -> Result<&'a Run, String> {
    let names = || Vec::from_iter(runs.iter().map(|run| format!("\"{}\"", run.name))).join(", ");
    match (name, runs) {
        (None, [only]) => Ok(only),
        (None, _) => Err(format!("choose a run with --run; the plan has {}", names())),
        (Some(name), _) => (runs.iter().copied().find(|run| run.name == name))
            .ok_or_else(|| format!("no run is named \"{name}\"; the plan has {}", names())),
    }
}

/// On one situation of the run of this name, or of the only one that has a choice.
pub(crate) fn advise(plan: &Plan, run: Option<&str>, at: &[(String, String)]) -> Result<Advice, String> {
    const NO_CHOICE: &str =
        "there is nothing to advise on: a game has a choice where its `roll` has a `choose`";
    let has_choice =
        |run: &Run| run.experiment.of_kind::<Game>().is_some_and(|game| game.rules.choosing.is_some());
    let runs = Vec::from_iter(plan.runs.iter().filter(|own| run.is_some() || has_choice(own)));
    let run = if runs.is_empty() { Err(NO_CHOICE.to_owned()) } else { find_run(&runs, run) }?;
    run.experiment.of_kind::<Game>().and_then(|game| game.advise(at)).ok_or(NO_CHOICE)?
}

impl Choice {
    fn trial_in<'a>(&self, run: &'a Run) -> Result<Trial<'a>, String> {
        let name = &run.name;
        let sizes = || run.sizes.iter().map(u64::to_string).collect::<Vec<_>>();
        let size = match self.size {
            Some(size) if run.sizes.contains(&size) => size,
            Some(size) => {
                return Err(format!("\"{name}\" has no size {size}; it has {}", sizes().join(", ")));
            }
            None if run.sizes.iter().all(|&size| size == run.sizes[0]) => run.sizes[0],
            None => return Err(format!("choose a size with --size; \"{name}\" has {}", first_few(&sizes()))),
        };
        let seed = self.seed.as_ref().unwrap_or(&run.seeds[0]);
        if !run.seeds.contains(seed) {
            return Err(format!("\"{name}\" has no seed \"{seed}\"; it has {}", seeds_in_words(&run.seeds)));
        }
        let replicates = || run.trials().filter(|trial| trial.size == size && trial.seed == seed);
        replicates().find(|trial| trial.replicate == self.replicate).ok_or_else(|| {
            format!("\"{name}\" has no replicate {}; its last is {}", self.replicate, replicates().count())
        })
    }

    fn positions_in(&self, trial: &Trial) -> Result<Range<u64>, String> {
        let (start, size) = (self.from - 1, grouped(trial.size));
        let Some(left @ 1..) = trial.size.checked_sub(start) else {
            return Err(format!("--from is past the end of the trial, whose last position is {size}"));
        };
        match self.count.unwrap_or(left) {
            count if count <= left => Ok(start..start + count),
            _ => {
                Err(format!("the trial ends at position {size}, so --count can be at most {left} from here"))
            }
        }
    }
}
