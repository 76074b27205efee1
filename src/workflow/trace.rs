//! The very spins or rolls of a trial, looked up one by one.

use std::io::{self, Write};
use std::ops::Range;

use super::seeds::seeds_in_words;
use crate::document::csv::{CsvStyle, Rows};
use crate::error::{Message, Remedy};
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
    pub fn of(plan: &'a Plan, choice: &Choice) -> Result<Self, Message> {
        let trial = choice.trial_in(find_run(&Vec::from_iter(&plan.runs), choice.run.as_deref())?)?;
        let positions = choice.positions_in(&trial)?;
        trial.experiment.prepare().map_err(|fault| fault.to_string())?;
        Ok(Self { trial, positions })
    }

    pub fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        let mut rows = Rows::new(CsvStyle::Comma, out);
        self.trial.experiment.trace(&self.trial.stream(), self.positions.clone(), &mut rows)?;
        rows.finish()
    }
}

/// The one of this name, which may be left out where there is only one.
pub(crate) fn find_run<'a>(runs: &[&'a Run], name: Option<&str>) -> Result<&'a Run, Message> {
    let names = || Vec::from_iter(runs.iter().map(|run| format!("\"{}\"", run.name))).join(", ");
    match (name, runs) {
        (None, [only]) => Ok(only),
        (None, _) => Err(Remedy::Run.of(format!("the plan has the runs {}", names()))),
        (Some(name), _) => (runs.iter().copied().find(|run| run.name == name))
            .ok_or_else(|| format!("no run is named \"{name}\"; the plan has {}", names()).into()),
    }
}

/// On one situation of the run of this name, or of the only one that has a choice.
pub(crate) fn advise(plan: &Plan, run: Option<&str>, at: &[(String, String)]) -> Result<Advice, Message> {
    const NO_CHOICE: &str =
        "there is nothing to advise on: a game has a choice where its `roll` has a `choose`";
    let has_choice =
        |run: &Run| run.experiment.of_kind::<Game>().is_some_and(|game| game.rules.choosing.is_some());
    let runs = Vec::from_iter(plan.runs.iter().filter(|own| run.is_some() || has_choice(own)));
    let run = if runs.is_empty() { Err(NO_CHOICE.into()) } else { find_run(&runs, run) }?;
    Ok(run.experiment.of_kind::<Game>().and_then(|game| game.advise(at)).ok_or(NO_CHOICE)??)
}

impl Choice {
    fn trial_in<'a>(&self, run: &'a Run) -> Result<Trial<'a>, Message> {
        let name = &run.name;
        let sizes = || run.sizes.iter().map(u64::to_string).collect::<Vec<_>>();
        let size = match self.size {
            Some(size) if run.sizes.contains(&size) => size,
            Some(size) => {
                return Err(format!("\"{name}\" has no size {size}; it has {}", sizes().join(", ")).into());
            }
            None if run.sizes.iter().all(|&size| size == run.sizes[0]) => run.sizes[0],
            None => return Err(Remedy::Size.of(format!("\"{name}\" has the sizes {}", first_few(&sizes())))),
        };
        let seed = self.seed.as_ref().unwrap_or(&run.seeds[0]);
        if !run.seeds.contains(seed) {
            return Err(
                format!("\"{name}\" has no seed \"{seed}\"; it has {}", seeds_in_words(&run.seeds)).into()
            );
        }
        let replicates = || run.trials().filter(|trial| trial.size == size && trial.seed == seed);
        replicates().find(|trial| trial.replicate == self.replicate).ok_or_else(|| {
            format!("\"{name}\" has no replicate {}; its last is {}", self.replicate, replicates().count())
                .into()
        })
    }

    fn positions_in(&self, trial: &Trial) -> Result<Range<u64>, String> {
        let (start, size) = (self.from - 1, grouped(trial.size));
        let Some(left @ 1..) = trial.size.checked_sub(start) else {
            return Err(format!("that is past the end of the trial, whose last position is {size}"));
        };
        match self.count.unwrap_or(left) {
            count if count <= left => Ok(start..start + count),
            _ => Err(format!("the trial ends at position {size}, so at most {left} can be shown from here")),
        }
    }
}
