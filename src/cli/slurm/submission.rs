//! The two jobs of one plan.
//!
//! Paths reach the jobs as their scripts' arguments, so no shell ever reads them as code.

use std::ffi::{OsStr, OsString};
use std::path::{self, Path, PathBuf};
use std::process::Command;
use std::{fs, io};

use super::sbatch::{self, JobId, Queued, option};
use crate::cli::Failure;
use crate::cli::running::RunFlags;
use crate::workflow::Job;

/// The merge job leaves this file once it has succeeded. The status of `sbatch --wait` won't do,
/// as it can be 0 for a job that was cancelled before it started.
const MERGED: &str = "merged";
/// Of the shards' logs, when the jobs have failed.
const MOST_QUOTED_LOGS: usize = 5;

pub(super) struct Submission<'a> {
    flags: &'a RunFlags,
    sbatch_args: &'a [OsString],
    name: &'a OsStr,
    /// A folder of this submission's own, where its jobs run.
    pub logs: PathBuf,
    program: Vec<OsString>,
    /// The arguments that `run` and `merge` have in common.
    plan_arguments: [OsString; 3],
}

impl<'a> Submission<'a> {
    /// Takes a snapshot of the plan, which may be edited while its jobs wait in the queue.
    pub fn prepare(
        flags: &'a RunFlags,
        sbatch_args: &'a [OsString],
        name: &'a OsStr,
        job: &Job,
    ) -> Result<Self, Failure> {
        let snapshot = job.workspace.snapshot(&job.plan_for_shards()?, name)?;
        let all_logs = job.workspace.logs()?;
        let prepare = || {
            let out = option("out", path::absolute(&flags.job.out)?);
            let plan_arguments = [path::absolute(snapshot)?.into(), out, "--quiet".into()];
            let logs =
                path::absolute(tempfile::Builder::new().prefix("slurm-").tempdir_in(all_logs)?.keep())?;
            Ok(Self {
                flags,
                sbatch_args,
                name,
                logs,
                program: crate::installation::current()?.command,
                plan_arguments,
            })
        };
        prepare().map_err(cannot_prepare)
    }

    pub fn queue_shards(&self, shards: u32) -> Result<JobId, Failure> {
        let engine = &self.flags.engine;
        let threads =
            engine.threads.map_or("${SLURM_CPUS_ON_NODE:-1}".to_owned(), |threads| threads.to_string());
        let script = format!(r#"exec "$@" --shard="$SLURM_ARRAY_TASK_ID/{shards}" --threads="{threads}""#);
        let mut sbatch = self.sbatch("shard", "shard-%a.log");
        sbatch.arg(option("array", format!("1-{shards}")));
        self.add_script(&mut sbatch, "run", &script)?;
        sbatch.arg(option("kernel", engine.kernel.name())).args(self.flags.force.then_some("--force"));
        let mut queued = sbatch::queue(&mut sbatch)?;
        queued.sbatch.wait().map_err(Failure::working)?;
        Ok(queued.id)
    }

    pub fn queue_merge(&self, shards: &JobId, wait: bool) -> Result<Queued, Failure> {
        let mut sbatch = self.sbatch("merge", "merge.log");
        sbatch.args(shards.followed()).args(wait.then_some("--wait"));
        self.add_script(&mut sbatch, "merge", &format!(r#""$@" && touch {MERGED}"#))?;
        sbatch::queue(&mut sbatch).map_err(|failure| {
            failure.show();
            Failure::working(format_args!(
                "the shards are queued as job {shards}, but no merge is; \
                 run `croupier merge` once they have ended"
            ))
        })
    }

    /// An `sbatch` with the options of every job. Of two that clash, the later counts.
    fn sbatch(&self, role: &str, log: &str) -> Command {
        let mut sbatch = sbatch::command();
        sbatch.arg(option("job-name", format!("{}-{role}", self.name.display())));
        sbatch.args(self.sbatch_args);
        sbatch.args(["--parsable", "--open-mode=append"]).arg(option("chdir", &self.logs));
        sbatch.arg(option("output", format!("{}/{log}", sbatch::literal(&self.logs.to_string_lossy()))));
        sbatch
    }

    /// Ends the options with a script of one `line`, whose arguments are croupier's `subcommand`.
    fn add_script(&self, sbatch: &mut Command, subcommand: &str, line: &str) -> Result<(), Failure> {
        let script = self.logs.join(format!("{subcommand}.sh"));
        fs::write(&script, format!("#!/bin/sh\n{line}\n")).map_err(cannot_prepare)?;
        sbatch.arg(script).args(&self.program).arg(subcommand).args(&self.plan_arguments);
        Ok(())
    }

    /// Where the jobs fail, the error is what their logs say.
    pub fn wait_for(&self, mut merge: Queued) -> Result<(), String> {
        let status = merge.sbatch.wait().map_err(|error| format!("Lost track of sbatch: {error}"))?;
        if self.logs.join(MERGED).exists() {
            return Ok(());
        }
        let entries = fs::read_dir(&self.logs).into_iter().flatten().flatten();
        let mut logs: Vec<PathBuf> = entries.map(|entry| entry.path()).collect();
        logs.retain(|log| log.extension() == Some("log".as_ref()));
        logs.sort();
        let quoted: String = logs.iter().filter_map(|log| quote(log)).take(1 + MOST_QUOTED_LOGS).collect();
        Err(format!(
            "Job {} merged nothing (sbatch ended with {status}).\n{quoted}The logs are in {}.\n\
             The same command does what is still missing.",
            merge.id,
            self.logs.display()
        ))
    }
}

/// None for an empty log: the jobs print nothing but errors.
fn quote(log: &Path) -> Option<String> {
    let text = String::from_utf8_lossy(&fs::read(log).ok()?).into_owned();
    let lines: String = text.lines().map(|line| format!("    {line}\n")).collect();
    (!lines.is_empty()).then_some(format!("{}:\n{lines}", log.file_name()?.display()))
}

fn cannot_prepare(error: io::Error) -> Failure {
    Failure::working(format_args!("can't prepare the jobs for Slurm: {error}"))
}
