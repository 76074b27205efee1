//! Running plans, and saying what it took.

use std::time::Instant;

use super::flags::EngineFlags;
use super::jobs::JobFlags;
use super::plans::{PlanFile, show_warnings};
use super::save::Save;
use super::{Failure, spinner};
use crate::engine::Engine;
use crate::phrases::{counted, grouped, rough_time};
use crate::store::Shard;
use crate::workflow::{Effort, Job, Observer};

/// The operations in which most games show their faults, before any plan is run. The others go on beside their simulation.
const FIRST_LOOK: u64 = 10_000_000;

// What every way to run takes: at once, at each save, or through Slurm.
#[derive(Debug, clap::Args)]
pub(super) struct RunFlags {
    #[command(flatten)]
    pub job: JobFlags,

    #[command(flatten)]
    pub engine: EngineFlags,

    /// Simulate everything again, whatever is stored
    #[arg(long)]
    pub force: bool,
}

impl RunFlags {
    /// Brings the folder of each plan up to date. It holds nothing afterwards, and may be called again.
    /// It is interrupted once `watched` is no longer the latest save.
    pub fn run(&self, plans: &[PlanFile], engine: &Engine, watched: Option<&Save>) -> Result<(), Failure> {
        let _quiet = self.job.quiet.then(spinner::pause);
        let jobs = self.job.jobs(plans)?;
        jobs.iter().try_for_each(Job::check_free)?;
        jobs.iter().filter(|_| !self.force).for_each(Job::recall_theory);
        let first_looks =
            plans.iter().map(|plan| plan.draft.examine(FIRST_LOOK)).collect::<Result<Vec<_>, _>>()?;
        let finished = first_looks.iter().filter(|look| look.cut_short == 0 && !self.job.quiet);
        finished.for_each(|look| show_warnings(look.warnings.as_ref()));
        for (index, (job, look)) in jobs.iter().zip(&first_looks).enumerate() {
            let (started, mut narrator) = (Instant::now(), self.job.narrator(job));
            narrator.watched = watched.cloned();
            let warn = |late: &_| show_warnings(Some(late).filter(|_| look.cut_short > 0 && !self.job.quiet));
            let effort = job.run(engine, self.force, &mut narrator, warn)?;
            let summary = summary(&effort, started, engine);
            self.job.print_report(job, index == 0)?;
            narrator.note(format!("{}: {summary}", job.folder().path().display()));
        }
        jobs.iter().for_each(|job| job.finish(&mut self.job.narrator(job)));
        Ok(())
    }

    pub fn run_shard(&self, shard: Shard, plans: &[PlanFile], engine: &Engine) -> Result<(), Failure> {
        let _quiet = self.job.quiet.then(spinner::pause);
        let jobs = self.job.jobs(plans)?;
        jobs.iter().try_for_each(|job| job.plan_for_shards().map(drop))?;
        plans.iter().try_for_each(|plan| plan.examine(0, !self.job.quiet).map(drop))?;
        for job in &jobs {
            let (started, mut narrator) = (Instant::now(), self.job.narrator(job));
            let effort = job.run_shard(shard, engine, self.force, &mut narrator)?;
            let folder = job.folder().path().display();
            narrator.note(format!("{folder}, shard {shard}: {}", summary(&effort, started, engine)));
        }
        Ok(())
    }
}

fn summary(effort: &Effort, started: Instant, engine: &Engine) -> String {
    let Effort { simulated_trials, reused_trials, simulated_draws, resumed_draws } = *effort;
    let resumed = if resumed_draws > 0 {
        format!(", resumed after {}", counted(resumed_draws, "draw"))
    } else {
        String::new()
    };
    format!(
        "{} in {} ({}, {}); {} simulated, {} reused{resumed}",
        counted(simulated_draws, "draw"),
        rough_time(started.elapsed().as_secs_f64()),
        engine.kernel.name(),
        counted(engine.threads.get(), "thread"),
        counted(simulated_trials, "trial"),
        grouped(reused_trials),
    )
}
