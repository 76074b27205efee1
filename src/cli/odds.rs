//! `croupier odds`

use std::path::Path;

use super::quick::{ConstantFlags, DiceFlags, DigitsFlag};
use super::{Failure, plans, terminal};
use crate::experiment::{Plan, Results, RunResults};
use crate::phrases::shell_word;
use crate::plan::Overrides;
use crate::report::{self, csv};
use crate::workflow::ask::{ask, without_theory};

const EXAMPLES: &str = "\
Examples:
  croupier odds 2d6                        The chance of each total, at least and at most
  croupier odds 3d6 4d6kh3 2d6+6           Several dice side by side
  croupier odds '2d6!' --explode-depth 5   Quote all but letters, digits, + and -
  croupier odds 'd20+bonus >= 15' --set bonus=3,5,7
  croupier odds experiments/craps.toml     The theory of every run of a plan";

/// Print the exact chances of dice or of a plan, with no simulation
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// The dice, such as 3d6, 4d6kh3 or 2d20kl1+5; several are compared. Or one PLAN.toml
    #[arg(value_name = "EXPR", required = true)]
    notations: Vec<String>,

    #[command(flatten)]
    flags: DiceFlags,
    #[command(flatten)]
    digits: DigitsFlag,

    #[command(flatten)]
    constants: ConstantFlags,
}

impl Args {
    pub fn execute(self) -> Result<(), Failure> {
        let path = self
            .notations
            .iter()
            .map(Path::new)
            .find(|path| crate::workflow::inputs::has_plan_extension(path));
        let results =
            path.map_or_else(|| self.ask(), |path| Ok(Results::theory_only(self.read_plan(path)?)?))?;
        let how = |run: RunResults| match path {
            Some(path) => format!("croupier run {}", shell_word(&path.to_string_lossy())),
            None => {
                let wheel = self.constants.wheel.map(|wheel| format!(" --wheel {}", wheel.name()));
                let depth = self.flags.explode_depth.map(|depth| format!(" --explode-depth {depth}"));
                let flags = String::from_iter(wheel.into_iter().chain(depth));
                format!("croupier roll {} --rolls 1e6{flags}", shell_word(&run.run().experiment.label()))
            }
        };
        without_theory(&results, how).map_err(Failure::bad_input)?.into_iter().for_each(terminal::warning);
        let lacks_joint =
            results.runs().filter(|run| self.flags.csv && run.has_theory() && run.joint().is_none());
        lacks_joint.filter_map(report::notes::no_joint_table).take(1).for_each(terminal::note);
        self.digits.print(|out| match path {
            _ if self.flags.csv => csv::odds(&results, out),
            Some(_) => report::quick::write_odds_of_plan(&results, out),
            None => report::quick::write_odds(&results, out),
        })
    }

    fn ask(&self) -> Result<Results, Failure> {
        self.constants.refuse_pieces(&self.notations, &self.flags)?;
        let question = self.constants.read(&self.notations, &self.flags)?;
        Ok(ask(&question, None).map_err(Failure::bad_input)?.results)
    }

    fn read_plan(&self, path: &Path) -> Result<Plan, Failure> {
        if self.notations.len() > 1 || self.constants.wheel.is_some() || self.flags.explode_depth.is_some() {
            return Err(Failure::bad_input("a plan stands alone: it has its own dice, wheel and depth"));
        }
        let file = plans::read(path, &Overrides { is_for_theory: true, ..self.constants.set.overrides() })?;
        file.examine(u64::MAX, true)?;
        Ok(file.draft.unseeded())
    }
}
