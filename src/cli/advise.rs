//! `croupier advise`

use std::path::PathBuf;

use super::flags::SetFlag;
use super::{Failure, plans, terminal};
use crate::document::Document;
use crate::document::text::{PlainText, write_indented};
use crate::plan::Overrides;
use crate::workflow::trace::advise;

const EXAMPLES: &str = "\
Examples:
  croupier advise experiments/best-play.toml --run pig --at banked=20 --at pot=18
  croupier advise threes.toml --at left=3 --at 'dice={2,2,5}' --csv";

/// Print what each option of a game's choice is worth, the best first
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// A plan with a game that has a choice
    #[arg(value_name = "PLAN")]
    plan: PathBuf,

    /// A part of the state, a name that the chooser sees, or turns_left; may be repeated [default: the starting state]
    #[arg(long, value_name = "NAME=VALUE", value_parser = part)]
    at: Vec<(String, String)>,

    /// The run's name; needed where several have a choice
    #[arg(long, value_name = "NAME", allow_hyphen_values = true)]
    run: Option<String>,

    #[command(flatten)]
    set: SetFlag,

    /// Print CSV, with the columns choice and worth
    #[arg(long)]
    csv: bool,
}

fn part(text: &str) -> Result<(String, String), &'static str> {
    let (name, value) = text.split_once('=').ok_or("give a name and its value, as in cash=4")?;
    Ok((name.trim().to_owned(), value.to_owned()))
}

impl Args {
    pub fn execute(self) -> Result<(), Failure> {
        let file = plans::read(&self.plan, &Overrides { is_for_theory: true, ..self.set.overrides() })?;
        let advice = advise(&file.draft.clone().unseeded(), self.run.as_deref(), &self.at);
        // The strategy's states are known by now, and show any slip in the rules.
        file.examine(0, true)?;
        let advice = advice?;
        terminal::print(|out| match self.csv {
            true => advice.write_csv(out),
            false => {
                write_indented("", &advice.sentence, out).and_then(|()| PlainText(out).table(&advice.table()))
            }
        })
    }
}
