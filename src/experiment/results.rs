//! The tallies of a whole plan, with its theory.

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

use super::run_results::{Overall, TrialData};
use super::{Comparison, Plan, PlayFault, Presentation, RunResults, Theory};
use crate::outcome::OutcomeType;
use crate::parallel;
use crate::real::RoundBins;
use crate::tally::{Series, Tally};

/// Everything that is known about a plan once it has been run.
#[derive(Debug)]
pub(crate) struct Results {
    plan: Plan,
    /// One for each of the plan's runs.
    runs: Vec<RunData>,
    theories: Vec<Theory>,
}

#[derive(Debug)]
struct RunData {
    /// Its place in [`Results::theories`].
    theory: usize,
    series: Vec<Series>,
    presentation: Arc<dyn Presentation>,
    trials: Vec<TrialData>,
    /// One for each result.
    overall: Vec<[Overall; 2]>,
}

impl RunData {
    /// All trials get the same bins: those of theory, or else those that suit the largest.
    fn bin_reals(&mut self, theory: &Theory) {
        for (index, series) in
            self.series.iter_mut().enumerate().filter(|(_, own)| own.outcome_type.is_real())
        {
            let largest =
                self.trials.iter().filter(|trial| trial.kept > 0).rev().max_by_key(|trial| trial.kept);
            let bins = match (
                theory.series[index].distribution.as_ref().and_then(|own| own.of_real.as_ref()),
                largest,
            ) {
                (Some(&(_, bins)), _) => bins,
                (None, Some(trial)) => RoundBins::new(RoundBins::bulk(|share| {
                    trial.reals(index).ranked((share * trial.kept as f64) as u64)
                })),
                (None, None) => RoundBins::new([0.0; 2]),
            };
            let bins = self
                .trials
                .iter()
                .filter_map(|trial| trial.reals(index).span())
                .fold(bins, RoundBins::reaching);
            self.trials.iter_mut().for_each(|trial| trial.put_in_bins(index, bins));
            series.outcome_type = OutcomeType::Binned(bins);
        }
    }
}

impl Results {
    /// `tallies` are whole, and in the order of [`Plan::trials`].
    pub fn new(plan: Plan, tallies: Vec<Tally>) -> Result<Self, PlayFault> {
        let mut tallies = tallies.into_iter();
        let trials_by_run = (plan.runs.iter())
            .map(|run| {
                let per_seed = run.sizes.len() * run.replicates as usize;
                (run.trials().enumerate().zip(&mut tallies))
                    .map(|((place, trial), tally)| {
                        TrialData::new(Some((place / per_seed, trial.replicate)), tally)
                    })
                    .collect()
            })
            .collect();
        Self::with_theory(plan, trials_by_run)
    }

    /// Real rolls or spins, at least one, of the experiment of `plan`'s only run. Its seeds aren't used.
    pub fn recorded(plan: Plan, tally: Tally) -> Result<Self, PlayFault> {
        Self::with_theory(plan, vec![vec![TrialData::new(None, tally)]])
    }

    /// The same for some series of that experiment's plays, which stand by themselves.
    pub fn recorded_series(
        plan: Plan,
        tally: Tally,
        (series, theory): (Vec<Series>, Theory),
        presentation: Arc<dyn Presentation>,
    ) -> Self {
        let (trials, overall) = (vec![TrialData::new(None, tally)], Overall::of_each(&series));
        let mut run = RunData { theory: 0, series, presentation, trials, overall };
        run.bin_reals(&theory);
        Self { plan, runs: vec![run], theories: vec![theory] }
    }

    /// Runs with no trials, for their odds and comparisons. Seeds and sizes aren't used.
    pub fn theory_only(plan: Plan) -> Result<Self, PlayFault> {
        let no_trials = plan.runs.iter().map(|_| Vec::new()).collect();
        Self::with_theory(plan, no_trials)
    }

    fn with_theory(plan: Plan, trials_by_run: Vec<Vec<TrialData>>) -> Result<Self, PlayFault> {
        let mut places = HashMap::new();
        let mut experiments = Vec::new();
        let mut runs = Vec::new();
        for (index, (run, trials)) in plan.runs.iter().zip(trials_by_run).enumerate() {
            // The same dice share their theory. A game keeps its own, in its own words.
            let (experiment, overall) = (&run.experiment, Overall::of_each(run.experiment.series()));
            let key = (experiment.stored_identity(), experiment.has_turns().then_some(index));
            let theory = *places.entry(key).or_insert_with(|| {
                experiments.push((run, BTreeSet::new()));
                experiments.len() - 1
            });
            experiments[theory].1.extend(trials.iter().map(|trial| trial.kept));
            let (series, presentation) = (experiment.series().to_vec(), experiment.presentation());
            runs.push(RunData { theory, series, presentation, trials, overall });
        }
        let theories = parallel::map(&experiments, |(run, sizes)| {
            let blame = |why| format!("\"{}\" can't be played: {why}", run.name);
            run.experiment.theory(sizes).map_err(|fault| fault.reworded(blame))
        });
        let theories = theories.into_iter().collect::<Result<Vec<_>, _>>()?;
        runs.iter_mut().for_each(|run| run.bin_reals(&theories[run.theory]));
        Ok(Self { theories, plan, runs })
    }

    pub fn plan(&self) -> &Plan {
        &self.plan
    }

    /// The run at this place in [`Plan::runs`].
    pub fn run(&self, place: usize) -> RunResults<'_> {
        let RunData { theory, series, presentation, trials, overall } = &self.runs[place];
        RunResults {
            run: &self.plan.runs[place],
            theory: Some(&self.theories[*theory]),
            presentation: &**presentation,
            series,
            trials,
            overall,
            result: 0,
        }
    }

    pub fn runs(&self) -> impl ExactSizeIterator<Item = RunResults<'_>> + Clone {
        (0..self.runs.len()).map(|place| self.run(place))
    }

    /// One for each sweep.
    pub fn comparisons(&self) -> impl ExactSizeIterator<Item = Comparison<'_>> {
        (self.plan.sweeps.iter()).map(|sweep| Comparison {
            sweep,
            runs: sweep.runs.clone().map(|place| self.run(place)).collect(),
        })
    }
}
