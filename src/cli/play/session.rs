//! A dialogue is a run whose sizes arrive one at a time.

use std::collections::HashMap;

use super::conversation::Answer;
use crate::engine::Engine;
use crate::experiment::{Experiment, Plan, Trial};
use crate::keys::number_or_text;
use crate::phrases::grouped;
use crate::plan::{Draft, MAX_HISTOGRAM_ROWS, MAX_TRIALS, Overrides};
use crate::stream::{Generator, Seed};

pub(super) struct Session {
    pub engine: Engine,
    pub author: Option<String>,
    /// The run as a plan declares it, up to the key of its sizes.
    pub keys: String,
    seed: Seed,
    will_be_saved: bool,
    /// The title and what is played, from the first trial on.
    played: Option<(&'static str, Experiment)>,
    sizes: Vec<u64>,
    /// How often each size has been played.
    replicates: HashMap<u64, u64>,
}

impl Session {
    pub fn new(engine: Engine, seed: Seed, author: Option<String>, will_be_saved: bool) -> Self {
        Self {
            engine,
            author,
            keys: String::new(),
            seed,
            will_be_saved,
            played: None,
            sizes: Vec::new(),
            replicates: HashMap::new(),
        }
    }

    /// Refuses one more trial of `game` where the saved plan would be past a plan's limits.
    pub fn has_room(&self, experiment: &Experiment) -> Answer<()> {
        let most = MAX_TRIALS.min(MAX_HISTOGRAM_ROWS / experiment.outcome_count());
        if self.will_be_saved && self.sizes.len() as u64 >= most {
            return Err(format!("the saved plan can hold only {} such trials, so end here", grouped(most)));
        }
        Ok(())
    }

    /// Adds a trial to the run. Every call must name the same title and experiment.
    pub fn next_trial(&mut self, title: &'static str, experiment: &Experiment, size: u64) -> Trial<'_> {
        self.sizes.push(size);
        let replicate = self.replicates.entry(size).or_default();
        *replicate += 1;
        let (_, experiment) = self.played.get_or_insert_with(|| (title, experiment.clone()));
        Trial {
            run_name: "",
            experiment,
            size,
            replicate: *replicate,
            seed: &self.seed,
            generator: Generator::default(),
        }
    }

    /// The plan that gives the same numbers. None before the first trial.
    pub fn plan(&self) -> Option<Plan> {
        self.plan_of(&self.sizes)
    }

    /// The text of that plan.
    pub fn saved_plan(&self) -> Option<String> {
        let plan = self.plan()?;
        let seed = number_or_text(self.seed.as_str());
        let typed = format!("seed = {seed}\n{} = {:?}\n", self.keys, self.sizes);
        let overrides = Overrides { author: self.author.clone(), ..Overrides::default() };
        let draft = Draft::read("", &plan.title, typed.as_bytes(), &overrides);
        // One that is too long to be read is still saved, so that nothing is lost.
        Some(draft.ok().and_then(Draft::seeded).map_or(typed, |plan| plan.to_toml()))
    }

    /// The plan of the same game with other sizes.
    pub fn plan_of(&self, sizes: &[u64]) -> Option<Plan> {
        let (title, experiment) = self.played.clone()?;
        Some(Plan::single(title, self.author.clone(), experiment, self.seed.clone(), sizes.to_vec()))
    }
}
