//! What the figures that go across a run's sizes share.

use crate::document::plot::axis::{Axis, Scale};
use crate::document::plot::chart::thin;
use crate::experiment::{RunResults, TrialResults};
use crate::phrases::grouped;

/// Of one run's trials, those that get figures of their own.
const MOST_TRIALS: usize = 8;

/// The trials of some of a run's sizes, from the smallest size up.
pub(crate) struct Sizes<'a> {
    pub trials: Vec<Vec<TrialResults<'a>>>,
    /// How many sizes there were to choose from.
    all: usize,
}

impl<'a> Sizes<'a> {
    /// At most `most` of the sizes that have `least_trials` or more.
    pub fn of(run: RunResults<'a>, least_trials: usize, most: usize) -> Self {
        let mut trials = run.trials_by_size();
        trials.retain(|trials| trials.len() >= least_trials);
        trials.sort_by_key(|trials| trials[0].size);
        Self { all: trials.len(), trials: thin(trials, most) }
    }

    pub fn have_several_trials(&self) -> bool {
        self.trials.iter().any(|trials| trials.len() > 1)
    }

    /// A sentence to end a caption with, where sizes were left out.
    pub fn remark(&self) -> String {
        match self.trials.len() {
            shown if shown < self.all => {
                format!(" It shows {shown} of the {} sizes.", grouped(self.all))
            }
            _ => String::new(),
        }
    }
}

pub(crate) fn size_axis(play: &str, sizes: impl Iterator<Item = f64>) -> Axis {
    Axis::around(format!("Number of {play}s (log scale)"), Scale::Logarithmic, sizes)
}

/// The first replicate of each seed and size or, where those are many, some sizes of the first seed.
pub(super) fn chosen_trials(run: RunResults<'_>) -> Vec<TrialResults<'_>> {
    let listed = run.trials().step_by(run.run().replicates as usize);
    let count = if listed.len() <= MOST_TRIALS { listed.len() } else { run.run().sizes.len() };
    thin(listed.take(count).collect(), MOST_TRIALS)
}
