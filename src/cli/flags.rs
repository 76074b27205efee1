//! Flags that several commands share, to be taken in with `#[command(flatten)]`.

use std::num::NonZeroUsize;

use clap::builder::{PossibleValue, RangedU64ValueParser};
use clap::{Args, ValueEnum};

use super::{Failure, terminal};
use crate::engine::{Engine, Kernel, KernelChoice, MAX_THREADS};
use crate::keys::parse_text;
use crate::kinds::parameters::Values;
use crate::parallel;
use crate::plan::Overrides;
use crate::stream::Seed;

#[derive(Debug, Clone, Args)]
pub(super) struct PlanFlags {
    /// Replaces every seed in the plans; taken exactly as typed
    #[arg(long, allow_negative_numbers = true)]
    pub seed: Option<Seed>,

    /// Replaces the author in the plans
    #[arg(long, value_name = "NAME", value_parser = parse_text)]
    pub author: Option<String>,

    #[command(flatten)]
    pub set: SetFlag,
}

#[derive(Debug, Clone, Default, Args)]
pub(super) struct SetFlag {
    /// Gives a parameter a value, or several to compare, as in bonus=3,5,7 or n=1..60; may be repeated
    #[arg(long, value_name = "NAME=VALUES", value_parser = Values::parse_setting)]
    pub set: Vec<(String, Vec<Values>)>,
}

impl SetFlag {
    pub fn overrides(&self) -> Overrides {
        Overrides { set: self.set.clone(), ..Overrides::default() }
    }
}

impl PlanFlags {
    pub fn overrides(&self) -> Overrides {
        Overrides { seed: self.seed.clone(), author: self.author.clone(), ..self.set.overrides() }
    }
}

#[derive(Debug, Clone, Args)]
pub(super) struct EngineFlags {
    /// How many threads work; no result depends on it [default: one for each core]
    #[arg(long, value_name = "N")]
    #[arg(value_parser = RangedU64ValueParser::<usize>::new().range(1..=MAX_THREADS as u64))]
    pub threads: Option<usize>,

    /// The instruction set that simulates; no result depends on it
    #[arg(long, default_value = "auto", ignore_case = true)]
    pub kernel: KernelChoice,
}

impl EngineFlags {
    pub fn engine(&self) -> Result<Engine, Failure> {
        let kernel = Kernel::choose(self.kernel).map_err(Failure::bad_input)?;
        for failed in kernel.passed_over(self.kernel) {
            terminal::warning(format_args!("{failed}; the {} kernel gives the results", kernel.name()));
        }
        let engine = Engine::new(kernel, self.threads.and_then(NonZeroUsize::new));
        parallel::limit(self.threads.and_then(NonZeroUsize::new));
        Ok(engine)
    }
}

impl ValueEnum for KernelChoice {
    fn value_variants<'a>() -> &'a [Self] {
        &Self::ALL
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(self.name().into())
    }
}
