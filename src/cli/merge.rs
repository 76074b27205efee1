//! `croupier merge`

use super::Failure;
use super::jobs::JobFlags;
use crate::phrases::counted;
use crate::workflow::Observer;

const EXAMPLES: &str = "\
Examples:
  croupier run big.toml --shard 1/2
  croupier run big.toml --shard 2/2
  croupier merge big.toml

Give it the --out and --seed that the shards had.";

/// Join the shards of a plan into the files that one plain run writes
///
/// It simulates nothing, and names any shard that is missing, damaged or from another plan.
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    #[command(flatten)]
    job: JobFlags,
}

impl Args {
    pub fn execute(self) -> Result<(), Failure> {
        let plans = self.job.read_plans()?;
        let jobs = self.job.jobs(&plans)?;
        jobs.iter().try_for_each(|job| job.plan_for_shards().map(drop))?;
        plans.iter().try_for_each(|plan| plan.examine(u64::MAX, !self.job.quiet).map(drop))?;
        for (index, job) in jobs.iter().enumerate() {
            let mut narrator = self.job.narrator(job);
            let shards = counted(job.merge(&mut narrator)?, "shard");
            self.job.print_report(job, index == 0)?;
            narrator.note(format!("{}: merged from {shards}", job.folder().path().display()));
        }
        Ok(())
    }
}
