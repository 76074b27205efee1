//! The answers to quick questions: one roll, a histogram beside theory, and exact odds.

use std::io::{self, Write};

use super::outline::{Section, sections, write_joint, write_sweep};
use super::{notes, table, words};
use crate::document::number::{self, percent};
use crate::document::text::{PlainText, write_indented};
use crate::document::{Cell, Document, Table};
use crate::experiment::{Comparison, Results, RunResults};
use crate::language::{Expression, Roll};
use crate::outcome::OutcomeType;
use crate::phrases::listed;
use crate::real;
use crate::statistics::Ending;
use crate::tally::Role;

/// The faces of one roll, and its total.
pub(crate) fn write_roll(dice: &Expression, roll: &Roll, out: &mut dyn Write) -> io::Result<()> {
    let depth = dice.explode_depth().map(|depth| format!(" (explode depth {depth})")).unwrap_or_default();
    writeln!(out, "{dice}{depth}: {}", dice.shown_dice(roll))?;
    dice.outputs().iter().zip(&roll.totals).try_for_each(|(output, &total)| match &output.outcome_type {
        OutcomeType::Whole => writeln!(out, "{}: {total}", output.heading()),
        OutcomeType::Real => writeln!(
            out,
            "{}: {}",
            output.heading(),
            real::shown(real::float(total), number::digits(10) as usize)
        ),
        other => writeln!(out, "{}: {}", output.heading(), other.show(total)),
    })
}

/// The histogram of one expression, or that of each run of a sweep after their comparison.
pub(crate) fn write_histograms(results: &Results, out: &mut dyn Write) -> io::Result<()> {
    if results.runs().len() == 1 {
        return write_histogram(results.run(0), out);
    }
    sections(results).try_for_each(|section| match &section {
        Section::Comparison(comparison) => write_sweep(comparison, &mut PlainText(out)),
        Section::Folded(_) => Ok(()),
        Section::Run(run) => PlainText(out).section(section.name()).and_then(|()| write_histogram(*run, out)),
    })
}

/// The answer of a run's only trial, and its histogram with the exact chance of each total.
fn write_histogram(run: RunResults, out: &mut dyn Write) -> io::Result<()> {
    write_meaning(run, out)?;
    let (presentation, mut document) = (run.presentation, PlainText(out));
    for trial in run.trials() {
        document.paragraph(&presentation.answer(trial).join("\n"))?;
        notes::of_run(run).iter().try_for_each(|note| document.paragraph(note))?;
        run.each_result()
            .find_map(RunResults::why_no_theory)
            .iter()
            .try_for_each(|why| document.paragraph(why))?;
        for trial in trial.each_result() {
            let frequencies = trial.frequencies();
            if frequencies.outcome_type != OutcomeType::YesOrNo && trial.kept > 0 {
                document.table(&table::with_bars(table::of_counts(trial, &frequencies), &frequencies))?;
                table::of_statistics(trial).iter().try_for_each(|table| document.table(table))?;
            }
            table::in_place_of_counts(trial).iter().try_for_each(|table| document.table(table))?;
        }
        write_joint(trial, &mut document)?;
    }
    Ok(())
}

/// The exact table of one expression, or the comparison of several.
pub(crate) fn write_odds(results: &Results, out: &mut dyn Write) -> io::Result<()> {
    let comparison = results.comparisons().next();
    results
        .runs()
        .filter(|_| !comparison.as_ref().is_some_and(Comparison::is_folded))
        .try_for_each(|run| write_meaning(run, out))?;
    match comparison {
        Some(comparison) if comparison.has_curve() => write_sweep(&comparison, &mut PlainText(out)),
        Some(comparison) => {
            comparison.each_result().try_for_each(|own| PlainText(out).table(&table::of_comparison(&own)))
        }
        None => write_chances(results.run(0), &mut PlainText(out)),
    }
}

/// The theory of each table of a plan: that of a run, or the comparison of a sweep.
pub(crate) fn write_odds_of_plan(results: &Results, out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "{}", results.plan().title)?;
    write_theory(results, &mut PlainText(out))
}

pub(super) fn write_theory(results: &Results, document: &mut dyn Document) -> io::Result<()> {
    let mut sections = sections(results);
    while let Some(section) = sections.next() {
        document.section(section.name())?;
        match section {
            Section::Comparison(comparison) => {
                write_sweep(&comparison, document)?;
                sections.nth(comparison.runs.len() - 1);
            }
            Section::Run(run) | Section::Folded(run) => {
                let presentation = run.presentation;
                presentation.proviso(run).iter().try_for_each(|proviso| document.paragraph(proviso))?;
                match document.plain_text() {
                    Some(out) => write_meaning(run, out)?,
                    None => document.paragraph(&presentation.in_words())?,
                }
                run.theory
                    .iter()
                    .flat_map(|theory| &theory.opening)
                    .try_for_each(|opening| document.paragraph(opening))?;
                write_endings(run, document)?;
                write_chances(run, document)?;
            }
        }
    }
    Ok(())
}

fn write_endings(run: RunResults, document: &mut dyn Document) -> io::Result<()> {
    let endings = run.endings();
    let Some(turns) = run.series(Role::Turns).and_then(|turns| turns.mean()) else { return Ok(()) };
    let mut table = Table::new(String::new(), &["Ending"], ["Chance", "That is"]);
    for Ending { name, chance, .. } in endings {
        let chance = chance.filter(|&chance| Ending::is_likely_enough(chance));
        let row = |chance| [name.to_owned(), percent(chance), number::one_in(chance)].map(Cell::from).into();
        table.rows.extend(chance.map(row));
    }
    // An only ending tells nothing.
    if table.rows.len() > 1 {
        document.table(&table)?;
    }
    let turns = number::trimmed(turns, 4);
    let turns = format!("On average, a play takes {turns} {}", if turns == "1" { "turn" } else { "turns" });
    let score = |own: RunResults| {
        let score = own.series(Role::Result).filter(|score| score.outcome_type.is_amount())?;
        let (places, rough) = (4 + score.extra_places(), score.mean()?);
        let precise = score.mean_and_spread().map(|(mean, _)| number::mean(mean, places));
        Some(precise.unwrap_or_else(|| number::trimmed(rough, places)) + &words::for_result(own))
    };
    match &Vec::from_iter(run.each_result().filter_map(score))[..] {
        [] if run.has_theory() => Ok(()),
        [] => document.paragraph(&format!("{turns}.")),
        scores => document.paragraph(&format!("{turns} and scores {}.", listed(scores, "and"))),
    }
}

fn write_chances(run: RunResults, document: &mut dyn Document) -> io::Result<()> {
    let is_plain = document.plain_text().is_some();
    let chances = |frequencies| {
        let table = table::of_chances(&frequencies);
        if is_plain { table::with_bars(table, &frequencies) } else { table }
    };
    for own in run.each_result().filter(|own| own.has_theory()) {
        if !matches!(own.frequencies().outcome_type, OutcomeType::Pocket | OutcomeType::YesOrNo) {
            document.table(&chances(own.frequencies()))?;
        }
        notes::of_theory_of_result(own).iter().try_for_each(|sentence| document.paragraph(sentence))?;
    }
    match (run.each_result().find_map(RunResults::why_no_theory), run.joint()) {
        (Some(why), _) => document.paragraph(why)?,
        (None, Some(joint)) => document.table(&table::of_joint("Together".to_owned(), joint))?,
        (None, None) => notes::no_joint_table(run).iter().try_for_each(|note| document.paragraph(note))?,
    }
    let mut watched = run.all_series().filter(|series| series.role == Role::Visits && series.exact.is_some());
    watched.try_for_each(|visits| {
        document.table(&Table { caption: "Where the turns end".to_owned(), ..chances(visits) })
    })
}

fn write_meaning(run: RunResults, out: &mut dyn Write) -> io::Result<()> {
    let presentation = run.presentation;
    let advice = presentation.advice().map(|advice| format!(" {advice}")).unwrap_or_default();
    write_indented("", &(presentation.in_words() + &advice), out)
}
