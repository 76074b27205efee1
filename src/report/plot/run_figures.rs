//! Puts the figures of one run in the order of how much they matter.

use super::convergence::Convergence;
use super::sizes::chosen_trials;
use super::spread::Spread;
use super::{Histogram, NumberLines, source};
use crate::document::plot::Figure;
use crate::experiment::{RunResults, TrialResults};
use crate::outcome::OutcomeType;
use crate::statistics::Measure;

/// What a kind of experiment draws.
pub(crate) struct RunFigures<'a, OfTrial> {
    /// Is given a trial, and what sets the names of its files apart.
    pub of_trial: OfTrial,
    /// The kind's own figures of the whole run.
    pub of_run: Vec<Figure<'a>>,
    /// The statistics whose spread from trial to trial is drawn, each with its name there.
    pub spreads: Vec<(Measure, String)>,
}

impl<'a, OfTrial: Fn(TrialResults<'a>, &str) -> Vec<Figure<'a>>> RunFigures<'a, OfTrial> {
    /// The last trial's come first, then those of the whole run.
    pub fn arrange(self, results: RunResults<'a>) -> Vec<Figure<'a>> {
        let (run, trials, result) =
            (results.run(), chosen_trials(results), &results.frequencies().series.name);
        let mut by_trial = trials.iter().enumerate().rev().map(|(place, &trial)| {
            let label = match trials[..place].iter().filter(|earlier| earlier.size == trial.size).count() {
                0 => trial.size.to_string(),
                earlier => format!("{}-{}", trial.size, earlier + 1),
            };
            (self.of_trial)(trial, &label).into_iter().map(move |figure| figure.of_part(trial.place))
        });
        let mut figures = Vec::from_iter(by_trial.next().into_iter().flatten().chain(self.of_run));

        let varies = results.distribution().is_none_or(|exact| exact.by_total().occurring().nth(1).is_some());
        let mut with_outcomes = results.trials().filter(|trial| trial.kept > 0).map(|trial| trial.size);
        let has_sizes = with_outcomes.next().is_some_and(|first| with_outcomes.any(|size| size != first));
        if let Some(distribution) = results.distribution().filter(|_| varies && has_sizes) {
            let plot = move || Convergence::new(results, distribution);
            figures.push(Figure::new(&run.file_stem, "error", source::of_run(run), plot).of_result(result));
        }
        for (measure, name) in self
            .spreads
            .into_iter()
            .filter(|_| varies && results.has_summaries() && results.trials().all(|trial| trial.kept > 0))
        {
            let topic = format!("spread-{}", measure.name().replace('_', "-"));
            let plot = move || Spread::new(results, measure, name.clone());
            figures.push(Figure::new(&run.file_stem, &topic, source::of_run(run), plot).of_result(result));
        }
        figures.extend(by_trial.flatten());
        figures
    }
}

/// The figure of how often each outcome of a trial came, unless none was kept.
pub(crate) fn of_outcomes<'a>(trial: TrialResults<'a>, label: &str) -> Option<Figure<'a>> {
    let (stem, topic, source) =
        (&trial.run.file_stem, &format!("histogram-{label}"), source::of_trial(trial));
    let figure = (trial.kept > 0).then(|| match trial.frequencies().outcome_type.clone() {
        OutcomeType::YesOrNo => {
            Figure::new(stem, topic, source, move || NumberLines::of_yes([("Yes", trial)]))
        }
        OutcomeType::Label(_) => Figure::new(stem, topic, source, move || NumberLines::of_labels(trial)),
        _ => Figure::new(stem, topic, source, move || Histogram::new(trial, &trial.frequencies())),
    });
    figure.map(|figure| figure.of_result(&trial.frequencies().name))
}

pub(crate) fn has_several_sizes(run: RunResults<'_>) -> bool {
    run.run().sizes.iter().any(|&size| size != run.run().sizes[0])
}
