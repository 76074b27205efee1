//! One simulation, and everything that its result depends on.

use super::{Experiment, PlayFault};
use crate::stream::{Generator, Seed, Stream};

/// An experiment, played `size` times.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Trial<'a> {
    /// Only for messages.
    pub run_name: &'a str,
    pub experiment: &'a Experiment,
    pub size: u64,
    /// Counted from 1.
    pub replicate: u64,
    pub seed: &'a Seed,
    pub generator: Generator,
}

impl Trial<'_> {
    /// Says which trial `fault` came in.
    pub fn blame(&self, fault: PlayFault) -> PlayFault {
        let Self { run_name, size, replicate, seed, .. } = self;
        fault.reworded(|fault| {
            format!(
                "\"{run_name}\" can't be played: {fault} (size {size}, seed {seed}, replicate {replicate})"
            )
        })
    }

    pub fn stream(&self) -> Stream {
        Stream::new(self.experiment.sides(), self.size, self.replicate, self.seed, self.generator)
    }

    pub fn draws(&self) -> u128 {
        u128::from(self.size) * u128::from(self.experiment.cost().draws)
    }
}
