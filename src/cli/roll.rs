//! `croupier roll`

use std::slice;

use super::flags::EngineFlags;
use super::quick::{self, ConstantFlags, DiceFlags, DigitsFlag};
use super::{Failure, terminal};
use crate::experiment::Results;
use crate::keys::parse_size;
use crate::report::{self, csv};
use crate::stream::Seed;

const EXAMPLES: &str = "\
Examples:
  croupier roll 4d6kh3                     One roll, with its faces
  croupier roll 2d6+3 --rolls 10,000       A histogram beside exact theory
  croupier roll '8d10>=7' --seed 2026      Quote all but letters, digits, + and -
  croupier roll 'd20+bonus >= 15' --set bonus=3,5,7 --rolls 1e6";

/// Roll dice once or many times, with no plan and no files
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// The dice, such as 3d6, 4d6kh3 or 2d20kl1+5
    #[arg(value_name = "EXPR")]
    notation: String,

    /// Taken only to be refused with advice.
    #[arg(hide = true)]
    stray_pieces: Vec<String>,

    /// How many times to roll them
    #[arg(long, value_name = "N", default_value = "1", value_parser = parse_size)]
    rolls: u64,

    /// The same seed gives the same rolls [default: drawn, and told on standard error]
    #[arg(long, allow_negative_numbers = true)]
    seed: Option<Seed>,

    #[command(flatten)]
    flags: DiceFlags,
    #[command(flatten)]
    digits: DigitsFlag,

    #[command(flatten)]
    constants: ConstantFlags,

    #[command(flatten)]
    engine: EngineFlags,
}

impl Args {
    pub fn execute(self) -> Result<(), Failure> {
        if let Some(piece) = self.stray_pieces.first() {
            return Err(quick::unquoted(piece));
        }
        let engine = self.engine.engine()?;
        let question = self.constants.read(slice::from_ref(&self.notation), &self.flags)?;
        let seed = quick::given_or_drawn(self.seed);
        if self.rolls == 1 && !self.flags.csv {
            question.0[0].expression.advice().into_iter().for_each(|advice| terminal::note(&advice.message));
            let rolls = question.rolls(seed).map_err(Failure::bad_input)?;
            return self.digits.print(|out| {
                rolls.iter().try_for_each(|(_, dice, roll)| report::quick::write_roll(dice, roll, out))
            });
        }
        let plan = question.plan(Some(seed), Some(self.rolls)).map_err(Failure::bad_input)?;
        let tallies = plan.trials().map(|trial| quick::simulate(engine, trial)).collect::<Result<_, _>>()?;
        let results = Results::new(plan, tallies)?;
        self.digits.print(|out| match self.flags.csv {
            true => csv::histograms(&Vec::from_iter(results.runs()), results.plan().csv, out),
            false => report::quick::write_histograms(&results, out),
        })
    }
}
