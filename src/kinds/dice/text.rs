//! The layouts of the two dice assignments, which are fixed character for character.

use std::io::{self, Write};

use super::{Dice, Layout};
use crate::document::text::write_indented;
use crate::experiment::TrialResults;
use crate::language::{Expression, Roll};
use crate::totals::Counts;

/// An end this far out that only explosions reach comes from the limit of values, and is no real end.
const FAR: i64 = 1_000_000_000;

pub(super) fn write_block(
    Dice { expression: dice, layout, .. }: &Dice,
    trial: TrialResults,
    out: &mut dyn Write,
) -> io::Result<()> {
    let &Layout::Collection { stars } = layout else {
        return write_pair(dice, trial.tally.counts(), out);
    };
    let last_roll = trial.simulated().map(|trial| dice.roll_at(&trial.stream(), trial.size - 1));
    let last_roll = last_roll.transpose().map_err(io::Error::other)?;
    if trial.size > 1 || last_roll.is_none() {
        let came = trial.tally.counts().span().filter(|_| dice.is_endless());
        let rows =
            trial.histogram().filter(|row| came.as_ref().is_none_or(|came| came.contains(&row.outcome)));
        let counts: Vec<_> = rows.map(|row| (row.outcome, row.count)).collect();
        write_counts(&counts, stars, out)?;
    }
    last_roll.map_or(Ok(()), |roll| write_collection(dice, &roll, out))
}

pub(crate) fn write_pair(dice: &Expression, counts: &Counts, out: &mut dyn Write) -> io::Result<()> {
    let (steps, sides) = (counts.values().iter().sum(), dice.totals(0).end() / 2);
    writeln!(out, "Results of a {steps}-step simulation with two {sides}-sided dice:")?;
    for sum in dice.totals(0) {
        let percent = percent(counts.get(sum), steps);
        writeln!(out, "Sum of {sum}:{} ({percent}%)", bar("=", percent))?;
    }
    Ok(())
}

/// The lines that end a run of two dice.
pub(crate) fn write_closing(author: Option<&str>, out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "Programmed by {}.\nEnd of Processing.", author.unwrap_or("[your name here]"))
}

/// A line for each total of a collection.
pub(crate) fn write_counts(counts: &[(i64, u64)], stars: bool, out: &mut dyn Write) -> io::Result<()> {
    if !stars {
        return counts.iter().try_for_each(|(total, count)| writeln!(out, "{total}: {count}"));
    }
    let rolls = counts.iter().map(|(_, count)| count).sum();
    let ends = [counts.first(), counts.last()].into_iter().flatten();
    let total_width = ends.map(|(total, _)| total.to_string().len()).max().unwrap_or(0);
    let count_width = counts.iter().map(|&(_, count)| count).max().unwrap_or(0).to_string().len();
    counts.iter().try_for_each(|&(total, count)| {
        writeln!(out, "{total:>total_width$}:{count:>count_width$}{}", bar("*", percent(count, rolls)))
    })
}

/// The two lines that show the dice as `roll` left them.
pub(crate) fn write_collection(dice: &Expression, roll: &Roll, out: &mut dyn Write) -> io::Result<()> {
    let (likely, possible) = (dice.totals(0), dice.possible_totals(0));
    let [lowest, highest] =
        [(likely.start(), possible.start()), (likely.end(), possible.end())].map(|(likely, end)| {
            if likely == end || end.abs() < FAR { end.to_string() } else { "unlimited".to_owned() }
        });
    let faces = format!("Dice Collection: {}", dice.shown_dice(roll));
    if dice.is_plain() { writeln!(out, "{faces}") } else { write_indented("", &faces, out) }?;
    writeln!(out, "Min={lowest} Max={highest} Current={}", roll.totals[0])
}

/// Rounded half up.
fn percent(count: u64, size: u64) -> usize {
    ((200 * count + size) / (2 * size)) as usize
}

/// A space and then the bar, or nothing where the bar is empty.
fn bar(symbol: &str, length: usize) -> String {
    if length == 0 { String::new() } else { format!(" {}", symbol.repeat(length)) }
}
