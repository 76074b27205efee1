//! `croupier run --slurm`: a job array of shards for each plan, and a job that merges them.

mod sbatch;
mod submission;

use std::ffi::OsString;

use super::running::RunFlags;
use super::{Failure, terminal};
use crate::phrases::counted;
use crate::store::Shard;
use submission::Submission;

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Slurm")]
pub(super) struct SlurmFlags {
    /// Submit each plan as N shards, and a job that merges them
    #[arg(long = "slurm", id = "slurm", value_name = "N", conflicts_with_all = ["shard", "watch"])]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=i64::from(Shard::MAX_COUNT)))]
    pub shards: Option<u32>,

    /// Pass one argument to sbatch, such as --sbatch-arg=--time=2:00:00; may be repeated
    #[arg(long = "sbatch-arg", value_name = "ARG", requires = "slurm", allow_hyphen_values = true)]
    sbatch_args: Vec<OsString>,

    /// Wait until the jobs have ended, and report any that failed
    #[arg(long, requires = "slurm")]
    wait: bool,
}

pub(super) fn submit(flags: &RunFlags, slurm: &SlurmFlags, shards: u32) -> Result<(), Failure> {
    sbatch::check_arguments(&slurm.sbatch_args)?;
    let plans = flags.job.read_plans()?;
    let jobs = flags.job.jobs(&plans)?;
    jobs.iter().try_for_each(|job| job.plan_for_shards().map(drop))?;
    plans.iter().try_for_each(|plan| plan.examine(0, !flags.job.quiet).map(drop))?;

    let mut queued = Vec::new();
    for (plan, job) in plans.iter().zip(&jobs) {
        let submission = Submission::prepare(flags, &slurm.sbatch_args, &plan.name, job)?;
        let array = submission.queue_shards(shards)?;
        let merge = submission.queue_merge(&array, slurm.wait)?;
        if !flags.job.quiet {
            let (folder, logs) = (job.folder().path().display(), submission.logs.display());
            let shards = counted(shards, "shard");
            terminal::note(format_args!(
                "{folder}: job {array} runs {shards}, and job {} merges them",
                merge.id
            ));
            terminal::note(format_args!("{folder}: their logs go to {logs}"));
        }
        queued.push((job, submission, merge));
    }
    if !slurm.wait {
        return Ok(());
    }

    // One plan's failure is no reason to stop waiting for the others.
    let mut outcome = Ok(());
    for (index, (job, submission, merge)) in queued.into_iter().enumerate() {
        let folder = job.folder().path().display();
        if let Err(why) = submission.wait_for(merge) {
            Failure::working(format_args!("the jobs for {folder} failed. {why}")).show();
            outcome = Err(Failure::Reported);
        } else if !flags.job.quiet {
            flags.job.print_report(job, index == 0)?;
            terminal::note(format_args!("{folder}: merged from {}", counted(shards, "shard")));
        }
    }
    outcome
}
