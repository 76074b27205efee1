//! The command that lets a reader see a trial's record run with their own eyes.

use std::cmp::Reverse;
use std::io::{self, Write};

use crate::report::words;
use crate::results::TrialResults;
use crate::tally::Tally;

/// Writes nothing for recorded spins, which no seed can bring back.
pub(super) fn write_command(trial: TrialResults, out: &mut dyn Write) -> io::Result<()> {
    let (Tally::Wheel(tally), Some(seed), Some(replicate)) = (trial.tally, trial.seed, trial.replicate)
    else {
        return Ok(());
    };
    let record = tally.streaks.iter().min_by_key(|streaks| Reverse(streaks.longest));
    let Some((record, from)) = record.and_then(|record| Some((record, record.longest_start()?))) else {
        return Ok(());
    };

    writeln!(
        out,
        "\nTo see the longest run of {}, type this in the report's folder:",
        words::pockets(record.kind)
    )?;
    write!(out, "   croupier trace . {} --size {}", flag("run", &trial.run.name), trial.size)?;
    if trial.run.seeds.len() > 1 {
        write!(out, " {}", flag("seed", seed.as_str()))?;
    }
    if replicate > 1 {
        write!(out, " --replicate {replicate}")?;
    }
    writeln!(out, " --from {from} --count {}", record.longest)
}

/// A flag with its value, as a POSIX shell must be given it.
fn flag(name: &str, value: &str) -> String {
    // After a space, a value that starts with a hyphen would be taken for another flag.
    let joint = if value.starts_with('-') { '=' } else { ' ' };
    if value.chars().all(|character| character.is_ascii_alphanumeric() || "-_.".contains(character)) {
        format!("--{name}{joint}{value}")
    } else {
        format!("--{name}{joint}'{}'", value.replace('\'', r"'\''"))
    }
}
