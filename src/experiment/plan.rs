//! A plan once it has been read, checked and given its seeds.

use std::collections::HashMap;
use std::ops::Range;

use super::{Experiment, Trial};
use crate::document::csv::CsvStyle;
use crate::language::Parameter;
use crate::stream::{Generator, Seed};

/// A checked plan: the runs of one TOML file, in the order written.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Plan {
    pub(crate) title: String,
    pub(crate) author: Option<String>,
    pub(crate) csv: CsvStyle,
    /// Whether `report.txt` shows theory.
    pub(crate) theory: bool,
    /// Whether plots are written as files of their own.
    pub(crate) plots: bool,
    pub(crate) runs: Vec<Run>,
    pub(crate) sweeps: Vec<Sweep>,
    /// The text of `plan.toml`. Empty for a plan that was never read from text.
    pub(crate) toml: String,
}

/// One game, with one trial for each seed, size and replicate.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Run {
    pub name: String,
    /// The safe form of the name, which starts the names of the run's files.
    pub file_stem: String,
    pub experiment: Experiment,
    pub seeds: Vec<Seed>,
    /// As listed: a size may come twice.
    pub sizes: Vec<u64>,
    pub replicates: u64,
    pub generator: Generator,
    /// Whether the histogram CSV is written.
    pub histogram: bool,
    /// What tells it from the other runs of its sweep.
    pub setting: Setting,
    /// Its text, where its sweep lists several.
    pub notation: Option<String>,
}

/// The parameters of a run that have several values in its sweep, each with its own.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(crate) struct Setting(pub Vec<(String, Parameter)>);

impl Setting {
    /// A run's name, or a message that holds for one run: `attack (bonus=3)`.
    pub fn after(&self, text: &str) -> String {
        let values = Vec::from_iter(self.0.iter().map(|(name, value)| format!("{name}={value}"))).join(", ");
        let values = values.replace(char::is_control, " ");
        if values.is_empty() { text.to_owned() } else { format!("{text} ({values})") }
    }
}

/// Runs that came from one list of expressions, and are compared with each other.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Sweep {
    pub name: String,
    pub file_stem: String,
    /// Its places in [`Plan::runs`].
    pub runs: Range<usize>,
}

impl Plan {
    /// A plan of one run, which is never stored. Theory and recorded rolls need no seed.
    pub(crate) fn single(
        title: &str,
        author: Option<String>,
        experiment: Experiment,
        seed: impl Into<Option<Seed>>,
        sizes: Vec<u64>,
    ) -> Self {
        let (name, file_stem) = (experiment.name().to_owned(), "run".to_owned());
        let (seeds, generator) = (Vec::from_iter(seed.into()), Generator::default());
        let (setting, notation) = Default::default();
        let run = Run {
            name,
            file_stem,
            experiment,
            seeds,
            sizes,
            replicates: 1,
            generator,
            histogram: true,
            setting,
            notation,
        };
        let (title, csv) = (title.to_owned(), CsvStyle::default());
        Self {
            title,
            author,
            csv,
            theory: true,
            plots: true,
            runs: vec![run],
            sweeps: Vec::new(),
            toml: String::new(),
        }
    }

    /// The plan as resolved, with its title and seeds.
    pub(crate) fn to_toml(&self) -> String {
        self.toml.clone()
    }

    /// Why one of its games is refused, for callers that have no text to point into.
    pub(crate) fn refusal(&self) -> Option<String> {
        self.runs.iter().find_map(|run| run.experiment.refusal())
    }

    /// Every trial, in the order of the reports.
    pub(crate) fn trials(&self) -> impl Iterator<Item = Trial<'_>> {
        self.runs.iter().flat_map(Run::trials)
    }
}

impl Run {
    /// A run of a draft that still lacks its seed counts as having one.
    pub fn trial_count(&self) -> u64 {
        self.seeds.len().max(1) as u64 * self.sizes.len() as u64 * self.replicates
    }

    /// Of all its trials together.
    pub fn draws(&self) -> u128 {
        let plays: u128 = self.sizes.iter().map(|&size| u128::from(size)).sum();
        let repeats = self.seeds.len().max(1) as u64 * self.replicates;
        plays * u128::from(repeats) * u128::from(self.experiment.cost().draws)
    }

    /// About how many bytes its files spend on saying again what the plan says once: the experiment
    /// in each trial's record, and the name and the seed in each row.
    pub fn repeated_bytes(&self) -> u128 {
        const STATISTICS: u64 = 30;
        let rows = STATISTICS + if self.histogram { self.experiment.outcome_count() } else { 0 };
        let seed = self.seeds.iter().map(|seed| seed.as_str().len()).max().unwrap_or(Seed::DRAWN.len());
        let in_rows = u128::from(rows) * (self.name.len() + seed) as u128;
        u128::from(self.trial_count()) * (self.experiment.stored_identity().len() as u128 + in_rows)
    }

    /// The trials by seed, then size, then replicate.
    pub fn trials(&self) -> impl Iterator<Item = Trial<'_>> {
        self.seeds.iter().flat_map(move |seed| {
            // A size that is listed again goes on with its replicate numbers.
            let mut used = HashMap::new();
            self.sizes.iter().flat_map(move |&size| {
                let used = used.entry(size).or_insert(0);
                let replicates = *used + 1..=*used + self.replicates;
                *used += self.replicates;
                replicates.map(move |replicate| Trial {
                    run_name: &self.name,
                    experiment: &self.experiment,
                    size,
                    replicate,
                    seed,
                    generator: self.generator,
                })
            })
        })
    }
}
