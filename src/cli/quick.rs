//! What the commands that need no plan share: dice as an argument, a drawn seed, and one simulation.

use std::ffi::OsString;
use std::io::{self, Write};
use std::ops::ControlFlow;

use super::failure::with_flag;
use super::flags::SetFlag;
use super::progress::Bar;
use super::{Failure, terminal};
use crate::document::number;
use crate::engine::{Engine, Task};
use crate::experiment::Trial;
use crate::keys::parse_whole;
use crate::language::{Context, Expression, MAX_EXPLODE_DEPTH};
use crate::stream::{self, Seed};
use crate::tally::Tally;
use crate::wheel::Wheel;
use crate::workflow::ask::{Constants, Question};

#[derive(Debug, clap::Args)]
pub(super) struct DiceFlags {
    /// The most extra rolls of an exploding die [default: no limit]
    #[arg(long, value_name = "N")]
    #[arg(value_parser = |text: &str| parse_whole(text, 0..=MAX_EXPLODE_DEPTH.into()))]
    pub explode_depth: Option<u64>,

    /// Print CSV, with the columns of a run's histogram
    #[arg(long)]
    pub csv: bool,
}

impl DiceFlags {
    /// Reads dice whose parameters have one value each.
    pub fn parse(&self, text: &str, wheel: Option<Wheel>, set: &SetFlag) -> Result<Expression, Failure> {
        let question = ConstantFlags { set: set.clone(), wheel }.read(&[text.to_owned()], self)?;
        question.only().cloned().map_err(Failure::bad_input)
    }
}

/// What a text may refer to.
#[derive(Debug, clap::Args)]
pub(super) struct ConstantFlags {
    #[command(flatten)]
    pub set: SetFlag,

    /// The wheel of `spin` [default: european]
    #[arg(long, ignore_case = true)]
    pub wheel: Option<Wheel>,
}

#[derive(Debug, clap::Args)]
pub(super) struct DigitsFlag {
    /// Show figures to so many significant digits, up to the 12 that are exact
    #[arg(long, value_name = "N", value_parser = |text: &str| parse_whole(text, 1..=1000))]
    digits: Option<u64>,
}

impl DigitsFlag {
    pub fn print(&self, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<(), Failure> {
        number::with_digits(self.digits.map(|digits| digits as u32), || terminal::print(write))
    }
}

impl ConstantFlags {
    /// Reads each text for each combination of parameters.
    pub fn read(&self, texts: &[String], flags: &DiceFlags) -> Result<Question, Failure> {
        self.constants(flags)?.read_arguments(texts, with_flag).map_err(Failure::bad_input)
    }

    /// Refuses `texts` that the shell has split from one expression, as in `2d6 + 3`, `2d6 +d4` or `4d6 kh3`.
    pub fn refuse_pieces(&self, texts: &[String], flags: &DiceFlags) -> Result<(), Failure> {
        let Constants { parameters, context } = self.constants(flags)?;
        let context = Context { parameters: parameters.first().values, ..context };
        let is_dice = |text: &str| Expression::read(text, &context).is_ok();
        let goes_on = |piece: &String| piece.starts_with('+') || piece == "-";
        let is_split =
            |texts: &[String]| !texts.iter().all(|text| is_dice(text)) && is_dice(&texts.join(" "));
        let piece = texts.windows(2).find(|pair| goes_on(&pair[1]) || is_split(pair));
        piece.or(is_split(texts).then_some(texts)).map_or(Ok(()), |pieces| Err(unquoted(&pieces[1])))
    }

    fn constants(&self, flags: &DiceFlags) -> Result<Constants, Failure> {
        let (wheel, explode_depth) =
            (self.wheel.unwrap_or(Wheel::European), flags.explode_depth.map(|depth| depth as u32));
        Constants::new(&self.set.set, Context { explode_depth, wheel, ..Context::default() })
            .map_err(Failure::bad_input)
    }
}

/// The shell has split one expression at its spaces, and `piece` is a later part of it.
pub(super) fn unquoted(piece: &str) -> Failure {
    let advice = "put an expression that holds spaces in quotes, as in '2d6 + 3', \
                  and so too one with any of < > ; * ! ( {, which the shell takes for its own";
    Failure::bad_input(format_args!("`{}` came as an argument of its own: {advice}", piece.trim()))
}

/// Puts a space before dice that start with a minus, such as `-d4+10`, so that clap takes them for
/// no flag. Its own `allow_hyphen_values` would take the flags after a list of dice for more dice.
pub(super) fn shield_minus_signs(mut arguments: Vec<OsString>) -> Vec<OsString> {
    if arguments.get(1).is_some_and(|command| command == "roll" || command == "odds") {
        for place in 2..arguments.len() {
            // A single letter is a flag, or a slip for one.
            let is_dice = match arguments[place].as_encoded_bytes() {
                [b'-', b'-', ..] => false,
                bytes => matches!(bytes, [b'-', b'0'..=b'9'] | [b'-', _, _, ..]),
            };
            if is_dice && arguments[place - 1] != "--seed" {
                arguments[place] = [" ".as_ref(), arguments[place].as_os_str()].into_iter().collect();
            }
        }
    }
    arguments
}

/// A drawn seed is told on standard error, so that the result can be had again.
pub(super) fn given_or_drawn(seed: Option<Seed>) -> Seed {
    seed.unwrap_or_else(|| {
        let seed = stream::fresh_seed();
        terminal::note(format_args!("Drew a seed. For the same numbers again, add: --seed {seed}"));
        seed
    })
}

/// Shows a progress bar if it takes a while.
pub(super) fn simulate(engine: Engine, trial: Trial) -> Result<Tally, Failure> {
    let bar = Bar::new("Simulating");
    let progress = engine.run(&[Task::whole(trial)], |progress| {
        bar.show(progress.draws, trial.draws());
        ControlFlow::Continue(())
    });
    Ok(progress?.tallies.remove(0))
}
