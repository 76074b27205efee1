//! What `run` and `merge` share: which plans, where their results go, and how they are shown.

use std::fs::File;
use std::io;
use std::path::PathBuf;

use super::flags::PlanFlags;
use super::narrator::Narrator;
use super::plans::{self, PlanFile};
use super::{Failure, terminal};
use crate::store::Folder;
use crate::workflow::Job;

#[derive(Debug, Clone, clap::Args)]
pub(super) struct JobFlags {
    /// Plans, or folders of plans [default: experiments]
    #[arg(value_name = "PLAN")]
    pub plans: Vec<PathBuf>,

    /// The results of NAME.toml go to DIR/NAME
    #[arg(long, value_name = "DIR", default_value = "output")]
    pub out: PathBuf,

    #[command(flatten)]
    pub plan: PlanFlags,

    /// Print nothing but errors
    #[arg(long, short)]
    pub quiet: bool,
}

impl JobFlags {
    pub fn read_plans(&self) -> Result<Vec<PlanFile>, Failure> {
        plans::read_all(&self.plans, &self.plan.overrides())
    }

    /// Finds every plan's folder writable, before any work starts.
    pub fn jobs(&self, plans: &[PlanFile]) -> Result<Vec<Job>, Failure> {
        let job = |plan: &PlanFile| {
            let (folder, surprise) = plan.folder(&self.out);
            if !self.quiet {
                surprise.into_iter().for_each(terminal::warning);
            }
            Ok(Job::new(plan.draft.clone(), Folder::at(folder))?)
        };
        plans.iter().map(job).collect()
    }

    pub fn narrator(&self, job: &Job) -> Narrator {
        Narrator::new(job.folder().path().display(), self.quiet)
    }

    /// Copies the published `report.txt` to standard output, with a blank line after any earlier one.
    pub fn print_report(&self, job: &Job, is_first: bool) -> Result<(), Failure> {
        if self.quiet {
            return Ok(());
        }
        let path = job.folder().file("report.txt");
        let mut report = File::open(&path)
            .map_err(|error| Failure::working(format_args!("can't read {}: {error}", path.display())))?;
        terminal::print(|out| {
            out.write_all(if is_first { b"" } else { b"\n" })?;
            io::copy(&mut report, out).map(drop)
        })
    }
}
