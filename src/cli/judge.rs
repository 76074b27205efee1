//! `croupier judge`

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use clap::builder::PossibleValue;
use clap::{ArgGroup, ValueEnum};

use super::failure::with_flag;
use super::flags::SetFlag;
use super::quick::DiceFlags;
use super::{Failure, plans, terminal};
use crate::document::csv::CsvStyle;
use crate::kinds::dice::Dice;
use crate::plan::Overrides;
use crate::recorded::Columns;
use crate::report;
use crate::sheet::{self, SheetError};
use crate::tally::Role;
use crate::wheel::{Bet, Wheel};
use crate::workflow::judge::{Played, judge};
use crate::workflow::trace::find_run;

const EXAMPLES: &str = "\
Examples:
  croupier judge rolls.txt --dice 2d6
  croupier judge class.csv --dice d20 --column result --delimiter ';'
  croupier judge counts.txt --dice d6 --counts
  croupier judge all.csv --dice d4 --column result --where die=d4
  croupier judge my-output.txt --plan experiments/craps.toml
  croupier judge - --wheel american --csv < spins.txt";

/// Compare the rolls of real dice, or the spins of a real wheel, with exact theory
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES, group = ArgGroup::new("game").required(true).multiple(true))]
#[command(group = ArgGroup::new("table").multiple(true))]
#[command(mut_arg("explode_depth", |depth| depth.requires("dice")))]
#[command(mut_arg("csv", |csv| csv.help("Print the statistics table as CSV, in place of the report")))]
pub(super) struct Args {
    /// Totals or pockets, with white space or commas between them, or a CSV file; `-` is standard input
    file: PathBuf,

    /// The dice that were rolled, such as d20 or 4d6kh3
    #[arg(long, value_name = "EXPR", group = "game", allow_hyphen_values = true)]
    dice: Option<String>,

    /// The wheel that was spun; beside --dice, the wheel of its `spin`
    #[arg(long, group = "game", ignore_case = true)]
    wheel: Option<Wheel>,

    /// A plan whose run was played, as by a program of your own
    #[arg(long, value_name = "PLAN", group = "game", conflicts_with_all = ["dice", "wheel", "target", "longest"])]
    plan: Option<PathBuf>,

    /// The run's name; needed where the plan has several
    #[arg(long, value_name = "NAME", requires = "plan", allow_hyphen_values = true)]
    run: Option<String>,

    /// What a game's records are [default: endings if FILE names one, or else scores]
    #[arg(long, requires = "plan")]
    of: Option<Role>,

    #[command(flatten)]
    set: SetFlag,

    /// The pocket whose doubles are waited for [default: 13]
    #[arg(long, value_name = "POCKET", conflicts_with = "dice")]
    target: Option<String>,

    /// The kinds whose longest runs are wanted [default: even,odd]
    #[arg(long, value_name = "KINDS", value_delimiter = ',', ignore_case = true, conflicts_with = "dice")]
    longest: Vec<Bet>,

    /// FILE says how often each outcome came
    #[arg(long, conflicts_with_all = ["target", "longest"])]
    counts: bool,

    /// FILE is CSV, and the outcomes are under this heading; may be repeated, for a column to each die
    #[arg(long, value_name = "NAME", group = "table")]
    column: Vec<String>,

    /// FILE is CSV, and the counts are under this heading
    #[arg(long, value_name = "NAME", group = "table", conflicts_with_all = ["target", "longest"])]
    count_column: Option<String>,

    /// FILE is CSV, and only rows with VALUE under the heading NAME are read; repeat a NAME for either value
    #[arg(long = "where", value_name = "NAME=VALUE", group = "table", value_parser = condition)]
    conditions: Vec<(String, String)>,

    /// What separates the cells of FILE: one character, or `tab` [default: found from the header]
    #[arg(long, value_name = "CHAR", value_parser = delimiter, requires = "table")]
    delimiter: Option<u8>,

    #[command(flatten)]
    flags: DiceFlags,
}

fn condition(text: &str) -> Result<(String, String), &'static str> {
    let parts = text.split_once('=').filter(|(name, _)| !name.trim().is_empty());
    let (name, value) = parts.ok_or("give a heading and a value, such as die=d4")?;
    Ok((name.trim().to_owned(), value.trim().to_owned()))
}

fn delimiter(text: &str) -> Result<u8, &'static str> {
    match text.as_bytes() {
        b"tab" | br"\t" => Ok(b'\t'),
        &[byte] if !b"\"\r\n".contains(&byte) => Ok(byte),
        _ => Err("give one ASCII character that isn't a quote, or `tab`"),
    }
}

impl Args {
    pub fn execute(self) -> Result<(), Failure> {
        let is_stdin = self.file == Path::new("-");
        let shown = if is_stdin { "standard input".to_owned() } else { self.file.display().to_string() };
        let refusal = |error| match error {
            SheetError::Io(error) => Failure::bad_input(format_args!("can't read {shown}: {error}")),
            error => error.message().reworded(|why| format!("{shown}: {why}")).into(),
        };
        let (played, record) = match &self.plan {
            Some(plan) => {
                let (head, text) = self.open().and_then(sheet::decode).map_err(refusal)?;
                (self.run_of(plan, &head)?, Box::new(text) as Box<dyn Read>)
            }
            None => (self.played()?, self.open().map_err(refusal)?),
        };
        let columns = Columns {
            outcomes: self.column.clone(),
            count: self.count_column.clone(),
            conditions: self.conditions.clone(),
            delimiter: self.delimiter,
        };
        let (results, notes) = judge(played, record, &columns, self.counts).map_err(refusal)?;
        notes.into_iter().for_each(|note| terminal::note(format_args!("{shown}: {}", with_flag(note))));
        terminal::print(|out| match self.flags.csv {
            true => report::csv::statistics(results.run(0), CsvStyle::Comma, out),
            false => report::write_text(&results, out),
        })
    }

    fn played(&self) -> Result<Played, Failure> {
        let Some(text) = &self.dice else {
            let wheel = self.wheel.expect("clap asks for dice or a wheel");
            return Played::of_wheel(wheel, self.target.as_deref(), &self.longest)
                .map_err(Failure::bad_input);
        };
        let dice = self.flags.parse(text, self.wheel, &self.set)?;
        if self.wheel.is_some() && dice.wheel().is_none() {
            return Err(Failure::bad_input(
                "give --dice or --wheel, as these dice have no `spin` of a wheel",
            ));
        }
        Ok(Played::Dice(Dice::collection(dice)))
    }

    fn run_of(&self, plan: &Path, head: &str) -> Result<Played, Failure> {
        let plan =
            plans::read(plan, &Overrides { is_for_theory: true, ..self.set.overrides() })?.draft.unseeded();
        let run = find_run(&Vec::from_iter(&plan.runs), self.run.as_deref())?;
        Played::of_run(run, self.of, head).map_err(Failure::bad_input)
    }

    fn open(&self) -> Result<Box<dyn Read>, SheetError> {
        Ok(if self.file == Path::new("-") {
            Box::new(io::stdin())
        } else {
            Box::new(File::open(&self.file)?)
        })
    }
}

impl ValueEnum for Role {
    fn value_variants<'a>() -> &'a [Self] {
        &Self::RECORDED
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(self.name_of_records().into())
    }
}

impl ValueEnum for Wheel {
    fn value_variants<'a>() -> &'a [Self] {
        &Self::ALL
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(self.name().into())
    }
}

impl ValueEnum for Bet {
    fn value_variants<'a>() -> &'a [Self] {
        &Self::ALL
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(self.name().into())
    }
}
