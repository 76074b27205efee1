//! The results of one run: its trials, and its theory.

use std::collections::HashMap;
use std::sync::OnceLock;

use super::{Assessment, Presentation, Run, Summary, Theory, TrialResults};
use crate::statistics::{Ending, Fit, Frequencies};
use crate::tally::{Role, Series, Tally};
use crate::theory::Distribution;

/// With more replicates than this, reports show only the first of each seed and size.
pub(crate) const MOST_SHOWN_REPLICATES: u64 = 10;

#[derive(Debug, Clone, Copy)]
pub(crate) struct RunResults<'a> {
    pub(super) run: &'a Run,
    /// None in a report that leaves theory out.
    pub theory: Option<&'a Theory>,
    pub presentation: &'a dyn Presentation,
    pub(super) series: &'a [Series],
    pub(super) trials: &'a [TrialData],
    /// Without theory, and with it.
    pub(super) overall: &'a [Overall; 2],
}

/// What takes a pass over all of a run's trials, and is asked for by every format.
#[derive(Debug, Default)]
pub(super) struct Overall {
    summaries: OnceLock<Vec<Summary>>,
    assessment: OnceLock<Assessment>,
}

#[derive(Debug)]
pub(super) struct TrialData {
    /// The seed's place among the run's seeds, and the replicate. Recorded rolls have neither.
    origin: Option<(usize, u64)>,
    tally: Tally,
    pub kept: u64,
    /// It takes a pass over all outcomes, and is asked for again and again.
    fit: OnceLock<Option<Fit>>,
}

impl TrialData {
    pub fn new(origin: Option<(usize, u64)>, tally: Tally) -> Self {
        Self { origin, kept: tally.counts().values().iter().sum(), tally, fit: OnceLock::new() }
    }
}

impl<'a> RunResults<'a> {
    pub fn run(self) -> &'a Run {
        self.run
    }

    fn overall(self) -> &'a Overall {
        &self.overall[usize::from(self.theory.is_some())]
    }

    /// By seed, then size, then replicate.
    pub fn trials(self) -> impl ExactSizeIterator<Item = TrialResults<'a>> + Clone {
        self.trials.iter().enumerate().map(move |(place, trial)| TrialResults {
            place,
            size: trial.tally.plays(),
            kept: trial.kept,
            seed: trial.origin.map(|(seed, _)| &self.run.seeds[seed]),
            replicate: trial.origin.map(|(_, replicate)| replicate),
            tally: &trial.tally,
            run: self.run,
            results: self,
            fit: &trial.fit,
        })
    }

    /// Whether [`Self::shown_trials`] leaves some out, which reports must say.
    pub fn hides_replicates(self) -> bool {
        self.run.replicates > MOST_SHOWN_REPLICATES
    }

    /// The trials that reports show in full: at least one for each seed and size that is listed.
    pub fn shown_trials(self) -> impl Iterator<Item = TrialResults<'a>> + Clone {
        self.trials().step_by(if self.hides_replicates() { self.run.replicates as usize } else { 1 })
    }

    /// The trials of each different size, in the order that the sizes are first listed.
    pub fn trials_by_size(self) -> Vec<Vec<TrialResults<'a>>> {
        let mut places = HashMap::new();
        let mut sizes: Vec<Vec<TrialResults>> = Vec::new();
        for trial in self.trials() {
            let place = *places.entry(trial.size).or_insert(sizes.len());
            sizes.resize_with(sizes.len().max(place + 1), Vec::new);
            sizes[place].push(trial);
        }
        sizes
    }

    /// Whether any size has several trials.
    pub fn has_summaries(self) -> bool {
        self.trials_by_size().len() < self.trials.len()
    }

    /// One for each size that has several trials.
    pub fn summaries(self) -> impl Iterator<Item = Summary> {
        let sizes = || self.trials_by_size().into_iter().filter(|trials| trials.len() > 1);
        self.overall()
            .summaries
            .get_or_init(|| sizes().map(|trials| Summary::of(&trials)).collect())
            .iter()
            .cloned()
    }

    /// Of the figures that reports show, over all of its trials.
    pub fn assessment(self) -> Assessment {
        *self.overall().assessment.get_or_init(|| {
            let (sizes, mut several) = (self.trials_by_size(), self.summaries());
            Assessment::of(sizes.iter().map(|trials| {
                let mut summary = (trials.len() > 1)
                    .then(|| several.next())
                    .flatten()
                    .unwrap_or_else(|| Summary::of(trials));
                summary
                    .rows
                    .retain(|row| row.ending.is_some() || self.presentation.shows(row.measure, summary.size));
                (summary, &trials[..])
            }))
        })
    }

    /// The one that a report answers with: the first of the largest size.
    pub fn leading_trial(self) -> Option<TrialResults<'a>> {
        self.trials().min_by_key(|trial| std::cmp::Reverse(trial.size))
    }

    pub fn has_theory(self) -> bool {
        self.distribution().is_some()
    }

    /// Whether any series has some, as a game's endings may where its scores have none.
    pub fn has_any_theory(self) -> bool {
        self.all_series().any(|series| series.exact.is_some())
    }

    /// What a report must say where theory is past the budget.
    pub fn why_no_theory(self) -> Option<&'a str> {
        self.theory.filter(|_| !self.has_theory()).map(|theory| theory.why_missing.as_str())
    }

    /// Of its histogram.
    pub fn distribution(self) -> Option<&'a Distribution> {
        self.frequencies().exact
    }

    /// The theory of each series.
    pub fn all_series(self) -> impl Iterator<Item = Frequencies<'a>> + Clone {
        self.series.iter().enumerate().map(move |(index, series)| {
            let theory = self.theory.map(|theory| &theory.series[index]);
            let exact = theory.and_then(|theory| theory.distribution.as_deref());
            Frequencies { series, counts: None, size: 0, theory, exact }
        })
    }

    /// The first of those, which is its histogram.
    pub fn frequencies(self) -> Frequencies<'a> {
        self.all_series().next().expect("a play gives something")
    }

    pub fn series(self, role: Role) -> Option<Frequencies<'a>> {
        self.all_series().find(|series| series.role == role)
    }

    pub fn endings(self) -> Vec<Ending<'a>> {
        self.series(Role::Ending).map(|endings| endings.labels()).unwrap_or_default()
    }
}
