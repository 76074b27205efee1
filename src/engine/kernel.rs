//! Chooses the instruction set that tallies a task, and has it prove itself first.

use super::{Task, known_answer};
use crate::budget::Watchers;
use crate::experiment::PlayFault;
use crate::simd::InstructionSet;
use crate::tally::Tally;

/// What the user asks for.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum KernelChoice {
    #[default]
    Auto,
    Avx512,
    Avx2,
    Neon,
    Portable,
}

/// An instruction set that this CPU has, and that gave the known answers.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Kernel(pub(super) InstructionSet);

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum KernelError {
    #[error("this CPU can't run the {0} kernel; `--kernel auto` picks the best one that it can")]
    Missing(&'static str),
    #[error("the {0} kernel gave a wrong answer in its self-check, so it won't be used")]
    Wrong(&'static str),
}

impl KernelChoice {
    pub const ALL: [Self; 5] = [Self::Auto, Self::Avx512, Self::Avx2, Self::Neon, Self::Portable];

    /// As the command line spells it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Auto => "auto",
            Self::Avx512 => "avx512",
            Self::Avx2 => "avx2",
            Self::Neon => "neon",
            Self::Portable => "portable",
        }
    }

    fn allows(self, kernel: Kernel) -> bool {
        self == Self::Auto || kernel.name() == self.name()
    }
}

impl Kernel {
    pub fn choose(choice: KernelChoice) -> Result<Self, KernelError> {
        Self::choose_among(InstructionSet::detect(), choice, |kernel| {
            // It is short, and is never stopped.
            Watchers::default().count(|| known_answer::is_given_by(|task| kernel.tally(task)))
        })
    }

    pub(super) fn choose_among(
        sets: impl Iterator<Item = InstructionSet>,
        choice: KernelChoice,
        is_right: impl Fn(Self) -> bool,
    ) -> Result<Self, KernelError> {
        let mut error = KernelError::Missing(choice.name());
        for kernel in sets.map(Self).filter(|kernel| choice.allows(*kernel)) {
            if is_right(kernel) {
                return Ok(kernel);
            }
            error = KernelError::Wrong(kernel.name());
        }
        Err(error)
    }

    /// Why `choice` led to this kernel and to no better one.
    pub fn passed_over(self, choice: KernelChoice) -> Vec<KernelError> {
        self.passed_over_among(InstructionSet::detect(), choice)
    }

    pub(super) fn passed_over_among(
        self,
        sets: impl Iterator<Item = InstructionSet>,
        choice: KernelChoice,
    ) -> Vec<KernelError> {
        let tried = sets.map(Self).filter(|kernel| choice.allows(*kernel)).map(Self::name);
        tried.take_while(|&name| name != self.name()).map(KernelError::Wrong).collect()
    }

    pub fn name(self) -> &'static str {
        self.0.name()
    }

    #[cfg(feature = "python")]
    pub fn run<W: crate::simd::VectorWork>(self, work: W) -> W::Output {
        self.0.run(work)
    }

    pub fn tally(self, Task { trial, stretch }: &Task) -> Result<Tally, PlayFault> {
        trial.experiment.simulate(self.0, trial.stream(), stretch.clone())
    }
}
