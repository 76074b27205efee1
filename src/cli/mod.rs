//! The command line: one file for each subcommand, and the few things that they share.

mod advise;
mod check;
mod completions;
mod failure;
mod flags;
mod init;
mod jobs;
mod judge;
mod merge;
mod narrator;
mod odds;
mod plans;
mod play;
mod progress;
mod quick;
mod report;
mod roll;
mod run;
mod running;
mod save;
mod schema;
mod signals;
mod slurm;
mod spinner;
mod terminal;
mod trace;
mod verify;
mod watch;

use std::env;
use std::ffi::OsString;
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use crate::phrases::{is_control, printable};
use failure::Failure;

const EXAMPLES: &str = "\
Examples:
  croupier init                  Write example plans to experiments/
  croupier run                   Run them; the results go to output/
  croupier verify output/*       Simulate again, and check every file
  croupier roll 4d6kh3           Roll dice, with no plan and no files
  croupier odds 3d6 2d6+6        Compare exact chances

Exit status:
  0 done, 1 a failure while working, 2 bad input, 130 interrupted";

#[derive(Debug, Parser)]
#[command(name = "croupier", version, about, after_help = EXAMPLES)]
struct CommandLine {
    #[command(subcommand)]
    command: Command,
}

/// In the order of `--help`. Each one's description is the doc comment of its `Args`.
#[derive(Debug, Subcommand)]
enum Command {
    Init(init::Args),
    Check(check::Args),
    Run(run::Args),
    Verify(verify::Args),
    Report(report::Args),
    Trace(trace::Args),
    Merge(merge::Args),
    Play(play::Args),
    Roll(roll::Args),
    Odds(odds::Args),
    Advise(advise::Args),
    Judge(judge::Args),
    Schema(schema::Args),
    Completions(completions::Args),
}

impl Command {
    fn execute(self) -> Result<(), Failure> {
        match self {
            Self::Init(args) => args.execute(),
            Self::Check(args) => args.execute(),
            Self::Run(args) => args.execute(),
            Self::Verify(args) => args.execute(),
            Self::Report(args) => args.execute(),
            Self::Trace(args) => args.execute(),
            Self::Merge(args) => args.execute(),
            Self::Play(args) => args.execute(),
            Self::Roll(args) => args.execute(),
            Self::Odds(args) => args.execute(),
            Self::Advise(args) => args.execute(),
            Self::Judge(args) => args.execute(),
            Self::Schema(args) => args.execute(),
            Self::Completions(args) => args.execute(CommandLine::command()),
        }
    }
}

/// Windows leaves wildcards to the program. In other commands, a `*` or a `?` may be part of dice or of a seed.
fn with_patterns(arguments: Vec<OsString>) -> Vec<OsString> {
    let takes_patterns = arguments.get(1).is_some_and(|name| name == "verify" || name == "report");
    let of_interpreter = env::args_os().len().saturating_sub(arguments.len());
    match cfg!(windows) && takes_patterns {
        true => arguments.into_iter().take(1).chain(wild::args_os().skip(of_interpreter + 1)).collect(),
        false => arguments,
    }
}

/// clap ends the process by itself, but would quote a faulty argument as it came.
fn parse(arguments: &[OsString]) -> Result<CommandLine, Failure> {
    CommandLine::try_parse_from(arguments).map_err(|error| {
        if error.use_stderr() && arguments.iter().any(|one| one.to_string_lossy().contains(is_control)) {
            return Failure::Diagnosed(printable(error.render()));
        }
        error.exit()
    })
}

/// Does what the process's arguments say. This is the binary, and no part of the library's interface.
#[doc(hidden)]
pub fn command_line() -> ExitCode {
    status_of(env::args_os().collect()).into()
}

/// The first argument is the program's name.
pub(crate) fn status_of(arguments: Vec<OsString>) -> u8 {
    let arguments = quick::shield_minus_signs(with_patterns(arguments));
    let done = signals::listen().and_then(|()| spinner::during(|| parse(&arguments)?.command.execute()));
    match done {
        Ok(()) => 0,
        Err(failure) => {
            failure.show();
            signals::pass_on();
            failure.status()
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_command_has_a_description_and_examples() {
        CommandLine::command().debug_assert();
        for command in CommandLine::command().get_subcommands() {
            let name = command.get_name();
            let examples = command.get_after_help().map(ToString::to_string).unwrap_or_default();
            assert!(command.get_about().is_some(), "{name} has no description");
            assert!(examples.contains(&format!("croupier {name}")), "{name} has no examples");
        }
    }

    #[test]
    fn the_manual_names_every_command_and_the_help_explains_every_flag() {
        let manual = include_str!("../../docs/commands.md");
        for command in CommandLine::command().get_subcommands() {
            assert!(
                manual.contains(&format!("`{}`", command.get_name())),
                "docs/commands.md lacks {command}"
            );
            for flag in command.get_subcommands().chain([command]).flat_map(clap::Command::get_arguments) {
                assert!(flag.get_help().is_some() || flag.is_hide_set(), "{command} {flag} has no help");
            }
        }
    }
}
