//! `croupier run`

use std::time::Instant;

use super::Failure;
use super::flags::EngineFlags;
use super::jobs::JobFlags;
use super::plans::PlanFile;
use super::progress::rough_time;
use super::slurm::{self, SlurmFlags};
use super::watch::{self, Save};
use crate::engine::Engine;
use crate::phrases::{counted, grouped};
use crate::store::Shard;
use crate::workflow::{Effort, Job, Observer};

const EXAMPLES: &str = "\
Examples:
  croupier run                                  Every plan in experiments/
  croupier run experiments/two-dice.toml        One plan; the results go to output/two-dice/
  croupier run --seed s1234567 --author 'Your Name'
  croupier run --watch                          Again whenever a plan is saved
  croupier run big.toml --shard 3/8             One of eight shares; `croupier merge` joins them
  croupier run big.toml --slurm 100 --sbatch-arg=--time=1:00:00 --wait";

/// Run plans, and write their reports and tables
///
/// Only trials that have no stored tally are simulated, so editing a plan and running it again is
/// quick. An interrupted run goes on from where it was.
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    #[command(flatten)]
    pub job: JobFlags,

    #[command(flatten)]
    pub engine: EngineFlags,

    /// Simulate everything again, whatever is stored
    #[arg(long)]
    pub force: bool,

    /// Simulate share I of N, and keep it for `croupier merge`
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,

    /// Keep going, and run each plan again when it is saved
    #[arg(long, conflicts_with = "shard")]
    watch: bool,

    #[command(flatten)]
    pub slurm: SlurmFlags,
}

impl Args {
    pub fn execute(self) -> Result<(), Failure> {
        if let Some(shards) = self.slurm.shards {
            return slurm::submit(&self, shards);
        }
        let engine = self.engine.engine()?;
        if self.watch {
            return watch::watch(&self, &engine);
        }
        let plans = self.job.read_plans()?;
        match self.shard {
            Some(shard) => self.run_shard(shard, &plans, &engine),
            None => self.run(&plans, &engine, None),
        }
    }

    /// Brings the folder of each plan up to date. It holds nothing afterwards, and may be called again.
    /// It is interrupted once `watched` is no longer the latest save.
    pub fn run(&self, plans: &[PlanFile], engine: &Engine, watched: Option<&Save>) -> Result<(), Failure> {
        let jobs = self.job.jobs(plans)?;
        jobs.iter().try_for_each(Job::check_free)?;
        for (index, job) in jobs.iter().enumerate() {
            let (started, mut narrator) = (Instant::now(), self.job.narrator(job));
            narrator.watched = watched.cloned();
            let effort = job.run(engine, self.force, &mut narrator)?;
            let summary = summary(&effort, started, engine);
            self.job.print_report(job, index == 0)?;
            narrator.note(format!("{}: {summary}", job.folder().path().display()));
        }
        Ok(jobs.iter().try_for_each(Job::finish)?)
    }

    fn run_shard(&self, shard: Shard, plans: &[PlanFile], engine: &Engine) -> Result<(), Failure> {
        let jobs = self.job.jobs(plans)?;
        jobs.iter().try_for_each(|job| job.plan_for_shards().map(drop))?;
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
