//! What a report says, and in what order. Every format sets down the same outline.

use std::io;

use super::{curve, notes, table, watched, words};
use crate::document::Document;
use crate::experiment::{Comparison, Results, RunResults, TrialResults};
use crate::stream::Generator;

/// One part of a report.
pub(super) enum Section<'a> {
    Run(RunResults<'a>),
    /// A run for which its sweep's curve speaks. It has files, but no place in a report.
    Folded(RunResults<'a>),
    Comparison(Comparison<'a>),
}

/// The runs in the order written, with each sweep's comparison before its first run.
pub(super) fn sections(results: &Results) -> impl Iterator<Item = Section<'_>> {
    let (mut comparisons, mut folded) = (results.comparisons().peekable(), 0..0);
    results.runs().enumerate().flat_map(move |(place, mut run)| {
        let mut comparison = comparisons.next_if(|comparison| comparison.sweep.runs.start == place);
        for run in comparison.iter_mut().flat_map(|comparison| &mut comparison.runs).chain([&mut run]) {
            // Where nothing was played, theory is what was asked for.
            run.theory = run.theory.filter(|_| results.plan().theory || run.trials().len() == 0);
        }
        comparison
            .iter()
            .filter(|comparison| comparison.is_folded())
            .for_each(|comparison| folded = comparison.sweep.runs.clone());
        let own = if folded.contains(&place) { Section::Folded(run) } else { Section::Run(run) };
        comparison.map(Section::Comparison).into_iter().chain([own])
    })
}

impl<'a> Section<'a> {
    pub fn name(&self) -> &'a str {
        match self {
            Self::Run(run) | Self::Folded(run) => &run.run().name,
            Self::Comparison(comparison) => &comparison.sweep.name,
        }
    }

    pub fn write(&self, author: Option<&str>, document: &mut dyn Document) -> io::Result<()> {
        match self {
            Self::Run(run) => write_run(*run, author, document),
            Self::Folded(_) => Ok(()),
            // It would hold nothing but theory.
            Self::Comparison(comparison)
                if comparison.runs[0].theory.is_none() && !comparison.has_curve() =>
            {
                Ok(())
            }
            Self::Comparison(comparison) => {
                document.section(self.name()).and_then(|()| write_sweep(comparison, document))
            }
        }
    }
}

/// It opens with its curve, if it has one.
pub(super) fn write_sweep(comparison: &Comparison, document: &mut dyn Document) -> io::Result<()> {
    let (each, first) = (Vec::from_iter(comparison.each_result()), comparison.runs[0]);
    let curves = Vec::from_iter(each.iter().map(Comparison::curve));
    notes::proviso_of_sweep(comparison).iter().try_for_each(|proviso| document.paragraph(proviso))?;
    for (result, own) in each.iter().zip(&curves) {
        let sentence = own.as_ref().map_or_else(|| notes::of_comparison(result), curve::sentence);
        sentence.iter().try_for_each(|sentence| document.paragraph(sentence))?;
    }
    let (is_folded, is_simulated) = (comparison.is_folded(), first.trials().len() > 0);
    if comparison.has_curve() {
        document.figures(None, "")?;
    }
    for own in curves.iter().flatten().filter(|_| is_folded || is_simulated) {
        document.table(&curve::table(&comparison.sweep.name, own))?;
    }
    if is_folded {
        notes::of_sweep(comparison).iter().try_for_each(|verdict| document.paragraph(verdict))?;
        document.paragraph(&format!("In {}: {}", first.run().name, notes::introduction(first, true)))?;
        return first.presentation.describe(first, document);
    }
    for (result, own) in each.iter().zip(&curves) {
        if first.theory.is_some() && !(own.is_some() && is_simulated && result.is_yes_or_no()) {
            document.table(&table::of_comparison(result))?;
        }
    }
    if comparison.has_curve() { Ok(()) } else { document.figures(None, "") }
}

fn write_run(run: RunResults, author: Option<&str>, document: &mut dyn Document) -> io::Result<()> {
    let (presentation, is_plain_text) = (run.presentation, document.plain_text().is_some());
    document.section(&if is_plain_text { heading(run) } else { run.run().name.clone() })?;
    write_opening(run, document, |document| document.lead(&|| presentation.own_lines(run, author)))?;
    presentation.describe(run, document)?;
    run.each_result().flat_map(table::summaries).try_for_each(|table| document.table(&table))?;
    notes::hidden_replicates(run).iter().try_for_each(|note| document.paragraph(note))?;
    document.figures(None, "")?;

    let are_several = run.shown_trials().nth(1).is_some();
    // In plain text, an assignment's own lines tell one size from the next.
    let differ_in_size_alone =
        run.run().seeds.len() <= 1 && run.trials().all(|trial| trial.replicate <= Some(1));
    for trial in run.shown_trials() {
        let label = if are_several { words::trial_label(trial) } else { String::new() };
        if document.has_room() {
            if are_several && !(is_plain_text && differ_in_size_alone) {
                document.heading(&label)?;
            }
            trial.each_result().try_for_each(|own| presentation.report_trial(own, document))?;
            write_joint(trial, document)?;
            watched::tables(trial).try_for_each(|table| document.table(&table))?;
            document.figures(Some(trial.place), "")?;
        } else {
            document.figures(Some(trial.place), &label)?;
        }
    }
    run.each_result().try_for_each(|own| presentation.close_report(own, author, document))?;
    if run.trials().any(|trial| trial.seed.is_none()) {
        document.paragraph(notes::NO_PROOF)?;
    }
    Ok(())
}

pub(super) fn write_joint(trial: TrialResults, document: &mut dyn Document) -> io::Result<()> {
    match trial.joint() {
        _ if !trial.results.has_several_results() || trial.kept < 2 => Ok(()),
        Some(joint) => {
            document.table(&table::of_joint(words::caption(&trial.run.name, trial, "joint table"), joint))
        }
        None => notes::no_joint_table(trial.results).iter().try_for_each(|note| document.paragraph(note)),
    }
}

/// What a reader came for: the answer, the sizes side by side, and whether the run looks fair.
pub(crate) fn write_answer(run: RunResults, document: &mut dyn Document) -> io::Result<()> {
    write_opening(run, document, |_| Ok(()))
}

/// `lead` follows the answer's own sentences.
fn write_opening(
    run: RunResults,
    document: &mut dyn Document,
    lead: impl Fn(&mut dyn Document) -> io::Result<()>,
) -> io::Result<()> {
    let answer = run.leading_trial().map(|trial| run.presentation.answer(trial));
    let Some(answer) = answer.filter(|answer| !answer.is_empty()) else { return lead(document) };
    run.presentation.proviso(run).iter().try_for_each(|proviso| document.paragraph(proviso))?;
    run.theory
        .iter()
        .flat_map(|theory| &theory.opening)
        .try_for_each(|opening| document.paragraph(opening))?;
    document.paragraph(&answer.join("\n"))?;
    lead(document)?;
    run.each_result().filter_map(table::side_by_side).try_for_each(|table| document.table(&table))?;
    notes::of_run(run).iter().try_for_each(|note| document.paragraph(note))?;
    let introduction = notes::introduction(run, document.plain_text().is_none());
    document.paragraph(&introduction)
}

fn heading(results: RunResults) -> String {
    let (run, mut heading) = (results.run(), results.run().name.clone());
    if let Some(seed) = words::only_seed(results) {
        heading += &format!(", seed {seed}");
    }
    if run.generator != Generator::default() {
        heading += &format!(", {}", words::generator(run.generator));
    }
    heading
}
