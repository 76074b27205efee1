//! The tallies of a whole plan, with its theory.

use std::collections::{BTreeSet, HashMap};

use super::run_results::{Overall, TrialData};
use super::{Comparison, Plan, RunResults, Theory};
use crate::parallel;
use crate::tally::Tally;

/// Everything that is known about a plan once it has been run.
#[derive(Debug)]
pub(crate) struct Results {
    plan: Plan,
    /// One for each of the plan's runs.
    runs: Vec<RunData>,
    /// One for each different identity.
    theories: Vec<Box<dyn Theory>>,
}

#[derive(Debug)]
struct RunData {
    /// Its place in [`Results::theories`].
    theory: usize,
    trials: Vec<TrialData>,
    overall: Overall,
}

impl Results {
    /// `tallies` are whole, and in the order of [`Plan::trials`].
    pub fn new(plan: Plan, tallies: Vec<Tally>) -> Self {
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
    pub fn recorded(plan: Plan, tally: Tally) -> Self {
        Self::with_theory(plan, vec![vec![TrialData::new(None, tally)]])
    }

    /// Runs with no trials, for their odds and comparisons. Seeds and sizes aren't used.
    pub fn theory_only(plan: Plan) -> Self {
        let no_trials = plan.runs.iter().map(|_| Vec::new()).collect();
        Self::with_theory(plan, no_trials)
    }

    fn with_theory(plan: Plan, trials_by_run: Vec<Vec<TrialData>>) -> Self {
        let mut places = HashMap::new();
        let mut experiments = Vec::new();
        let mut runs = Vec::new();
        for (run, trials) in plan.runs.iter().zip(trials_by_run) {
            let theory = *places.entry(run.experiment.stored_identity()).or_insert_with(|| {
                experiments.push((&run.experiment, BTreeSet::new()));
                experiments.len() - 1
            });
            experiments[theory].1.extend(trials.iter().map(|trial| trial.kept));
            runs.push(RunData { theory, trials, overall: Overall::default() });
        }
        let theories = parallel::map(&experiments, |(experiment, sizes)| experiment.theory(sizes));
        Self { plan, runs, theories }
    }

    pub fn plan(&self) -> &Plan {
        &self.plan
    }

    /// The run at this place in [`Plan::runs`].
    pub fn run(&self, place: usize) -> RunResults<'_> {
        let RunData { theory, trials, overall } = &self.runs[place];
        RunResults {
            run: &self.plan.runs[place],
            theory: &*self.theories[*theory],
            trials,
            overall,
            shows_theory: true,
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
