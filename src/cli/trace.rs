//! `croupier trace`

use std::path::PathBuf;

use super::flags::SetFlag;
use super::{Failure, plans, terminal};
use crate::experiment::Plan;
use crate::keys::{MAX_SIZE, parse_whole};
use crate::plan::Overrides;
use crate::store::Folder;
use crate::stream::Seed;
use crate::workflow::stored_plan;
use crate::workflow::trace::{Choice, Trace};

const EXAMPLES: &str = "\
Examples:
  croupier trace experiments/two-dice.toml --size 50
  croupier trace output/roulette --size 1e10 --from 9e9 --count 20";

/// Print the very spins or rolls of a trial, as CSV
///
/// Any position is found at once, without simulating those before it.
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// A plan, or an output folder
    #[arg(value_name = "PLAN")]
    plan: PathBuf,

    /// The run's name; needed where the plan has several
    #[arg(long, value_name = "NAME", allow_hyphen_values = true)]
    run: Option<String>,

    /// The trial's size; needed where the run has several
    #[arg(long, value_name = "N", value_parser = from_one)]
    size: Option<u64>,

    /// The trial's seed: one of a folder's, or any for a plan [default: the run's first]
    #[arg(long, allow_hyphen_values = true)]
    seed: Option<Seed>,

    /// The trial's replicate
    #[arg(long, value_name = "R", default_value = "1", value_parser = from_one)]
    replicate: u64,

    /// The first position to print, counted from 1
    #[arg(long, value_name = "I", default_value = "1", value_parser = from_one)]
    from: u64,

    /// How many to print [default: all the rest]
    #[arg(long, value_name = "K", value_parser = from_one)]
    count: Option<u64>,

    #[command(flatten)]
    set: SetFlag,
}

fn from_one(text: &str) -> Result<u64, String> {
    parse_whole(text, 1..=MAX_SIZE).map_err(|why| why.to_string())
}

impl Args {
    pub fn execute(self) -> Result<(), Failure> {
        let plan = self.read_plan()?;
        let Self { run, size, seed, replicate, from, count, .. } = self;
        let trace = Trace::of(&plan, &Choice { run, size, seed, replicate, from, count })?;
        terminal::print(|out| trace.write(out))
    }

    fn read_plan(&self) -> Result<Plan, Failure> {
        let shown = self.plan.display();
        if self.plan.is_dir() && self.set.set.is_empty() {
            let folder = Folder::at(&self.plan);
            folder.refuse_newer()?;
            return stored_plan(&folder).map_err(|why| Failure::bad_input(format_args!("{shown}: {why}")));
        }
        let file = plans::read(&self.plan, &Overrides { seed: self.seed.clone(), ..self.set.overrides() })?;
        file.draft.seeded().ok_or_else(|| {
            Failure::bad_input(format_args!("{shown} has no seed; give --seed, or trace its output folder"))
        })
    }
}
