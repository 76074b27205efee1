//! What an experiment draws, tallies and expects.

use std::any::Any;
use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Debug;
use std::hash::{DefaultHasher, Hash};
use std::io;
use std::ops::Range;
use std::panic::RefUnwindSafe;
use std::sync::Arc;

use super::TrialResults;
use crate::budget::{Cost, Stopped};
use crate::document::csv::Rows;
use crate::keys::Fault;
use crate::simd::InstructionSet;
use crate::statistics::{Expected, Sheet};
use crate::stream::Stream;
use crate::tally::{Series, Tally};
use crate::theory::{JointDistribution, RouletteForecast};

/// One experiment of some kind, with all of its rules. Each folder of `kinds` implements it.
pub(crate) trait Model: Any + Debug + Send + Sync + RefUnwindSafe {
    // What it is.

    /// As the header of a run spells it.
    fn name(&self) -> &'static str;

    /// A few words that stand for it, such as `4d6kh3`. They may be long.
    fn label(&self) -> String;

    /// What one play is called, such as `roll`.
    fn play_noun(&self) -> &'static str;

    /// Everything about it that a tally depends on, as stored records spell it: no tab or line break.
    fn identity(&self) -> Vec<(&'static str, String)>;

    /// What an assignment fixes besides the identity, by its name in messages.
    fn appearance(&self) -> Vec<(&'static str, String)> {
        Vec::new()
    }

    /// Hashes what the identity means, whatever its spelling.
    fn fingerprint(&self, state: &mut DefaultHasher) {
        self.identity().hash(state);
    }

    /// What each play gives.
    fn list_series(&self) -> Vec<Series>;

    /// The rows of a trial's tables, as far as is known without theory.
    fn outcome_count(&self) -> u64;

    // How it is played.

    /// The list of dice that the stream draws.
    fn sides(&self) -> Vec<u32>;

    fn cost(&self) -> Cost;

    /// Works out, once, what playing needs and reading the plan left undone, such as a strategy.
    /// Whoever simulates or traces calls it first, after the guards.
    fn prepare(&self) -> Result<(), PlayFault> {
        Ok(())
    }

    /// Draws and counts the plays at the positions in `stretch`.
    fn simulate(&self, set: InstructionSet, stream: Stream, stretch: Range<u64>) -> Result<Tally, PlayFault>;

    /// Writes a header, and the plays at the positions in `stretch` die by die.
    fn trace(&self, stream: &Stream, stretch: Range<u64>, rows: &mut Rows) -> io::Result<()>;

    // What is expected of it.

    /// For trials of these sizes.
    fn theory(&self, sizes: &BTreeSet<u64>) -> Result<Theory, PlayFault>;

    /// At least how many operations [`Self::theory`] takes. It is cheap to tell.
    fn theory_operations(&self) -> u64;

    /// What it keeps of that work as the experiment of this run, each with all that it depends on.
    #[cfg(feature = "cli")]
    fn memos(&self, _: &super::Run) -> Vec<(String, &dyn super::Memo)> {
        Vec::new()
    }

    /// Looks for what is wrong with it and takes work to find, until that work is stopped.
    fn examine(&self) -> Findings {
        Findings::default()
    }

    /// Adds the statistics that its series don't give, in the order of the tables.
    fn measure(&self, _: TrialResults, _: &mut Sheet) {}
}

#[derive(Debug, Default)]
pub(crate) struct Theory {
    /// One for each series.
    pub series: Vec<Expected>,
    /// Of several results.
    pub joint: Option<Arc<JointDistribution>>,
    /// Of the order of spins, by the size of the trial.
    pub sequences: BTreeMap<u64, RouletteForecast>,
    /// What it has to say before any trial.
    pub opening: Option<String>,
    /// For a report to say, where a result has no distribution.
    pub why_missing: String,
}

/// What [`Model::examine`] found, with places in the plan.
#[derive(Debug, Default)]
pub(crate) struct Findings {
    pub warnings: Vec<Fault>,
    /// Why it is refused. Stored folders aren't examined, so they open all the same.
    pub faults: Vec<Fault>,
    /// Whether it was stopped, and might have found more.
    pub is_cut_short: bool,
}

/// Why plays, or their theory, can't be finished.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub(crate) enum PlayFault {
    /// The plan is at fault, as with a division by 0.
    #[error("{0}")]
    Refused(String),
    #[error("{}", Stopped)]
    Stopped,
}

impl PlayFault {
    pub fn reworded(self, words: impl FnOnce(String) -> String) -> Self {
        if let Self::Refused(why) = self { Self::Refused(words(why)) } else { self }
    }
}

impl From<Stopped> for PlayFault {
    fn from(_: Stopped) -> Self {
        Self::Stopped
    }
}
