//! The results of one run: its trials, and its theory.

use std::collections::HashMap;
use std::sync::OnceLock;

use super::{Assessment, Run, Summary, Theory, TrialResults};
use crate::statistics::{Ending, Fit, Frequencies};
use crate::tally::Tally;
use crate::theory::Distribution;

/// With more replicates than this, reports show only the first of each seed and size.
pub(crate) const MOST_SHOWN_REPLICATES: u64 = 10;

#[derive(Debug, Clone, Copy)]
pub(crate) struct RunResults<'a> {
    pub(super) run: &'a Run,
    pub(super) theory: &'a dyn Theory,
    pub(super) trials: &'a [TrialData],
    pub(super) overall: &'a Overall,
    /// Where this is false, every figure of theory is None, as though there were none.
    pub shows_theory: bool,
}

/// What takes a pass over all of a run's trials, and is asked for by every format.
#[derive(Debug, Default)]
pub(super) struct Overall {
    /// Without theory, and with it.
    summaries: [OnceLock<Vec<Summary>>; 2],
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
        self.overall.summaries[usize::from(self.shows_theory)]
            .get_or_init(|| sizes().map(|trials| Summary::of(&trials)).collect())
            .iter()
            .cloned()
    }

    /// Of the figures that reports show, over all of its trials.
    pub fn assessment(self) -> Assessment {
        if !self.shows_theory {
            return Assessment::default();
        }
        *self.overall.assessment.get_or_init(|| {
            let (sizes, mut several) = (self.trials_by_size(), self.summaries());
            Assessment::of(sizes.iter().map(|trials| {
                let mut summary = (trials.len() > 1)
                    .then(|| several.next())
                    .flatten()
                    .unwrap_or_else(|| Summary::of(trials));
                summary.rows.retain(|row| {
                    row.ending.is_some() || self.run.experiment.shows(row.measure, summary.size)
                });
                (summary, &trials[..])
            }))
        })
    }

    /// The one that a report answers with: the first of the largest size.
    pub fn leading_trial(self) -> Option<TrialResults<'a>> {
        self.trials().min_by_key(|trial| std::cmp::Reverse(trial.size))
    }

    /// False only where exact theory is past the budget, which reports must say.
    pub fn has_theory(self) -> bool {
        self.distribution().is_some()
    }

    /// The exact distribution of one play's outcome.
    pub fn distribution(self) -> Option<&'a Distribution> {
        self.theory.distribution().filter(|_| self.shows_theory)
    }

    /// Its theory alone.
    pub fn frequencies(self) -> Frequencies<'a> {
        let (outcome_type, noun) = (self.run.experiment.outcome_type(), self.run.experiment.noun());
        Frequencies { counts: None, size: 0, exact: self.distribution(), outcome_type, noun }
    }

    /// Of its turns, where they aren't the histogram already.
    pub fn exact_turns(self) -> Option<&'a Distribution> {
        self.run.experiment.exact_turns().filter(|_| self.shows_theory)
    }

    /// With their counts in `tally`.
    pub fn endings(self, tally: Option<&Tally>) -> Vec<Ending<'a>> {
        let shown =
            |ending: Ending<'a>| Ending { chance: ending.chance.filter(|_| self.shows_theory), ..ending };
        self.run.experiment.endings(tally).into_iter().map(shown).collect()
    }
}
