//! What a report says of a run of dice.

use std::io;

use super::{Dice, Layout, text};
use crate::document::{Document, TheoryIs, number};
use crate::experiment::{Presentation, RunResults, TrialResults};
use crate::phrases::{grouped, shortened};
use crate::report::rounding::Rounded;
use crate::report::{notes, table, words};
use crate::statistics::Measure;
use crate::theory::Chance;

pub(super) fn answer(dice: &Dice, trial: TrialResults, theory: TheoryIs) -> Vec<String> {
    // Without theory, an assignment's report holds its own lines and nothing else.
    if theory == TheoryIs::Hidden && dice.expression.is_plain() {
        return Vec::new();
    }
    let (counts, within) = (trial.tally.counts(), format!("In {},", words::trial_label(trial)));
    let exact = trial.distribution().filter(|_| theory == TheoryIs::Shown).map(|exact| exact.by_total());
    let mean = Rounded::in_trial(&trial.statistic(Measure::MEAN), trial, theory);
    let one_in = |chance: Chance| match chance.is_zero() || chance.to_f64() > 0.99 {
        true => String::new(),
        false => format!(", or {}", number::one_in(chance)),
    };

    if dice.is_yes_or_no() {
        let (yes, share) = (counts.get(1), Chance::new(counts.get(1) as f64 / trial.size as f64));
        let measured = match trial.size {
            1 => format!("{within} the answer was {}.", words::answer(yes as i64)),
            _ => format!("{within} the answer was yes {} of the time{}.", mean.value, one_in(share)),
        };
        let range =
            (trial.size > 1 && mean.range.contains(" to ")).then(|| format!(" (95% range {})", mean.range));
        let expected = exact.map(|exact| {
            format!(
                "The exact chance is {}{}{}.",
                mean.theory,
                one_in(exact.get(1)),
                range.unwrap_or_default()
            )
        });
        return [measured].into_iter().chain(expected).collect();
    }
    let name = Some(dice.label()).filter(|label| *label == shortened(label)).unwrap_or("the roll".to_owned());
    vec![match counts.occurring().next().filter(|_| trial.size == 1) {
        Some((total, _)) => {
            let chance =
                exact.map(|exact| format!(", which has a chance of {}", number::percent(exact.get(total))));
            format!("{within} {name} came to {}{}.", grouped(total), chance.unwrap_or_default())
        }
        None => {
            format!("{within} {name} came to {} on average{}.", mean.value, notes::beside(&mean, theory))
        }
    }]
}

pub(super) fn trial(
    dice: &Dice,
    trial: TrialResults,
    theory: TheoryIs,
    document: &mut dyn Document,
) -> io::Result<()> {
    // The assignment's lines suit a sum of dice, but not a question about a hundred of them.
    let has_own_lines = dice.expression.as_sum().is_some()
        || dice.layout == Layout::Collection { stars: true }
        || trial.size == 1
        || theory == TheoryIs::Hidden;
    if let Some(out) = document.plain_text().filter(|_| has_own_lines) {
        writeln!(out)?;
        return text::write_block(dice, trial, out);
    }
    if trial.size > 1 {
        let noun = if dice.is_yes_or_no() { "Answer" } else { "Total" };
        document.table(&table::of_counts(trial, noun, || trial.histogram()))?;
    }
    if document.plain_text().is_some() {
        return Ok(());
    }
    table::of_statistics(trial).iter().try_for_each(|table| document.table(table))
}

/// In plain text nothing may come between an assignment's own lines, so the statistics follow them.
pub(super) fn close(
    dice: &Dice,
    run: RunResults,
    author: Option<&str>,
    theory: TheoryIs,
    document: &mut dyn Document,
) -> io::Result<()> {
    let Some(out) = document.plain_text() else { return Ok(()) };
    if dice.layout == Layout::Pair {
        writeln!(out)?;
        text::write_closing(author, out)?;
    }
    let mut trials = run
        .shown_trials()
        .filter(|trial| theory == TheoryIs::Shown && (trial.size > 1 || trial.seed.is_none()));
    if trials.clone().nth(1).is_none() {
        let only = trials.clone().filter_map(table::of_statistics).next();
        if let Some(table) = only {
            return document.table(&table);
        }
    }
    trials.try_for_each(|trial| {
        let fit = notes::fit(&format!("The counts of {}", words::trial_label(trial)), trial);
        fit.iter().try_for_each(|fit| document.paragraph(fit))
    })
}
