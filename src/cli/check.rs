//! `croupier check`

use std::io::{self, Write};
use std::path::PathBuf;

use super::flags::{EngineFlags, SetFlag};
use super::plans::{self, PlanFile};
use super::{Failure, progress, terminal};
use crate::document::text::write_grid;
use crate::document::{Cell, Column};
use crate::experiment::Run;
use crate::phrases::{as_one_line, counted, grouped, rough_time, shortened};
use crate::workflow::estimate::{self, SEARCH, Work};

const EXAMPLES: &str = "\
Examples:
  croupier check
  croupier check experiments/roulette.toml --threads 1";

/// Check plans, and list their runs with the time that simulating them would take
///
/// Nothing is written. The time is estimated from a short sample of each game, and leaves out
/// theory and the writing of files, which are counted where they will take long.
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// Plans, or folders of plans [default: experiments]
    #[arg(value_name = "PLAN")]
    plans: Vec<PathBuf>,

    #[command(flatten)]
    set: SetFlag,

    #[command(flatten)]
    engine: EngineFlags,
}

impl Args {
    pub fn execute(self) -> Result<(), Failure> {
        let engine = self.engine.engine()?;
        let plans = plans::read_all(&self.plans, &self.set.overrides())?;
        let games = |plan: &PlanFile| {
            plan.draft.runs().iter().filter(|run| run.experiment.has_turns()).count() as u64
        };
        let for_each_game = SEARCH / plans.iter().map(games).sum::<u64>().max(1);
        let cut_short: Result<usize, _> =
            plans.iter().map(|plan| plan.examine(for_each_game * games(plan), true)).sum();
        let cut_short = cut_short?;
        let runs: Vec<&Run> = plans.iter().flat_map(|plan| plan.draft.runs()).collect();
        let seconds = estimate::seconds(&runs, engine, &progress::clock);

        terminal::print(|out| {
            let mut rest = seconds.as_slice();
            for plan in &plans {
                let (own, others) = rest.split_at(plan.draft.runs().len());
                write_plan(plan, own, out)?;
                rest = others;
            }
            if cut_short > 0 {
                let games = counted(cut_short, "game");
                writeln!(
                    out,
                    "The search for warnings stopped early in {games}; `odds` and `run` finish it."
                )?;
            }
            let is_lower_bound = runs.iter().any(|run| run.experiment.cost().is_lower_bound);
            let (at_least, about) = if is_lower_bound { ("at least ", "at least") } else { ("", "about") };
            writeln!(
                out,
                "No faults in {}: {}, {}, {at_least}{} draws.\nSimulating takes {about} {} with the {} kernel on {}.",
                counted(plans.len(), "plan"),
                counted(runs.len(), "run"),
                counted(runs.iter().map(|run| run.trial_count()).sum::<u64>(), "trial"),
                grouped(runs.iter().map(|run| run.draws()).sum::<u128>()),
                rough_time(seconds.iter().sum()),
                engine.kernel.name(),
                counted(engine.threads.get(), "thread"),
            )
        })
    }
}

fn write_plan(plan: &PlanFile, seconds: &[f64], out: &mut dyn Write) -> io::Result<()> {
    let seed = if plan.draft.needs_seed() { " (a seed will be drawn)" } else { "" };
    writeln!(out, "{}{seed}\n", as_one_line(&plan.path.to_string_lossy()))?;
    let columns =
        ["Run", "Game"].map(Column::left).into_iter().chain(["Trials", "Draws", "Time"].map(Column::right));
    let row = |(run, &seconds): (&Run, &f64)| {
        let experiment = shortened(&run.experiment.label());
        let at_least = if run.experiment.cost().is_lower_bound { "at least " } else { "" };
        let cells = [
            run.name.clone(),
            experiment,
            grouped(run.trial_count()),
            format!("{at_least}{}", grouped(run.draws())),
            format!("{at_least}{}", rough_time(seconds)),
        ];
        cells.map(Cell::from).to_vec()
    };
    write_grid(&columns.collect::<Vec<_>>(), || plan.draft.runs().iter().zip(seconds).map(row), out)?;
    let work = Work::of(plan.draft.runs(), 0);
    if work.rules > 0 {
        let at_least = if work.is_lower_bound { "at least" } else { "about" };
        writeln!(
            out,
            "\nBesides the draws, the games' rules take {at_least} {}.",
            counted(work.rules, "operation")
        )?;
    }
    let rest = Work { rules: 0, ..work };
    if rest.total() >= estimate::MUCH_WORK {
        let time = rough_time(rest.total() as f64 / estimate::MUCH_WORK as f64);
        writeln!(out, "\nThese times leave out {rest}, which take very roughly {time}.")?;
    }
    writeln!(out)
}
