//! Which figures a plan gets. However large it is, they are few.

use super::number_lines::NumberLines;
use super::sizes::chosen_trials;
use super::{Chances, HeatMap, View, source};
use crate::document::plot::Figure;
use crate::experiment::{Comparison, Results, RunResults};
use crate::report::groups::are_amounts;
use crate::report::outline::{Section, sections};
use crate::report::{curve, watched};
use crate::statistics::Frequencies;

const MOST_RUNS: usize = 40;
const MOST_SWEEPS: usize = 10;
const MOST_FIGURES: usize = 60;
/// Of a sweep of a yes or no.
const MOST_ANSWERS: usize = 20;

/// The figures of one section of the report.
pub(in crate::report) struct Gallery<'a> {
    pub section: Section<'a>,
    pub figures: Vec<Figure<'a>>,
    /// Whether figures were left out to keep their number down.
    pub lacks_figures: bool,
}

/// Of a plan's first runs and sweeps.
pub(in crate::report) fn galleries(results: &Results) -> Vec<Gallery<'_>> {
    let (mut runs, mut folded, mut sweeps) = (0..MOST_RUNS, 0..MOST_RUNS, 0..MOST_SWEEPS);
    let mut galleries: Vec<_> = sections(results)
        .filter_map(|section| match section {
            Section::Run(run) => runs.next().map(|_| Gallery::of_run(run)),
            Section::Folded(run) => {
                folded.next().map(|_| Gallery { section: Section::Folded(run), ..Gallery::of_run(run) })
            }
            Section::Comparison(comparison) => sweeps.next().map(|_| Gallery::of_sweep(comparison)),
        })
        .collect();

    // Folded runs are on no page, so they take no room from those that are.
    let (folded, shown): (Vec<_>, _) =
        galleries.iter_mut().partition(|gallery| matches!(gallery.section, Section::Folded(_)));
    for galleries in [folded, shown] {
        let total =
            |share: usize| galleries.iter().map(|gallery| gallery.figures.len().min(share)).sum::<usize>();
        let share = (1..=MOST_FIGURES).rfind(|&share| total(share) <= MOST_FIGURES).unwrap_or(1);
        for gallery in galleries {
            gallery.lacks_figures |= gallery.figures.len() > share;
            gallery.figures.truncate(share);
        }
    }
    galleries
}

impl<'a> Gallery<'a> {
    fn of_sweep(comparison: Comparison<'a>) -> Self {
        let figures = comparison.each_result().flat_map(Self::compare).collect();
        Self { section: Section::Comparison(comparison), figures, lacks_figures: false }
    }

    /// The figures of one result of a sweep.
    fn compare(comparison: Comparison<'a>) -> impl Iterator<Item = Figure<'a>> {
        let (stem, source, own) =
            (&comparison.sweep.file_stem, source::of_sweep(&comparison), comparison.clone());
        let mut figures = Vec::from_iter(
            comparison
                .curve()
                .map(|own| Figure::new(stem, "curve", source.clone(), move || curve::plot(&own))),
        );
        let side_by_side = match comparison.is_yes_or_no() {
            true => Some(Figure::new(stem, "comparison", source, move || {
                let runs = own.runs.iter().take(MOST_ANSWERS);
                NumberLines::of_yes(runs.filter_map(|&run| Some((own.short_name(run), run.leading_trial()?))))
            })),
            false => {
                let (named, all) =
                    (Vec::from_iter(own.runs.iter().filter_map(named_series)), own.runs.iter());
                let can_show =
                    !named.is_empty() && are_amounts(&Vec::from_iter(all.map(|run| run.frequencies())));
                let plot = move || Chances::new(&named, &[View::Exactly, View::AtLeast]);
                can_show.then(|| Figure::new(stem, "comparison", source, plot))
            }
        };
        // Beside a curve it says little more, and is only a file.
        let is_aside = !figures.is_empty() && (comparison.is_folded() || comparison.is_yes_or_no());
        figures.extend(side_by_side.map(|figure| if is_aside { figure.of_part(0) } else { figure }));
        figures.into_iter().map(move |figure| figure.of_result(&comparison.runs[0].frequencies().name))
    }

    fn of_run(run: RunResults<'a>) -> Self {
        let lacks_figures = chosen_trials(run).len() < run.run().seeds.len() * run.run().sizes.len();
        let leading = run.leading_trial().filter(|trial| trial.kept > 0);
        let joint = leading.filter(|_| run.results().len() == 2).and_then(|trial| {
            let joint = trial.joint()?;
            Some(
                Figure::new(&trial.run.file_stem, "joint", source::of_trial(trial), move || {
                    HeatMap::new(joint)
                })
                .of_part(trial.place),
            )
        });
        let mut figures =
            Vec::from_iter(joint.into_iter().chain(leading.into_iter().flat_map(watched::figures)));
        // Each result's first figure comes before any second one, as the last may be left out.
        let mut ranked = Vec::from_iter(
            run.each_result().flat_map(|own| run.presentation.figures(own).into_iter().enumerate()),
        );
        ranked.sort_by_key(|&(rank, _)| rank);
        figures.extend(ranked.into_iter().map(|(_, figure)| figure));
        Self { section: Section::Run(run), figures, lacks_figures }
    }
}

/// Exact where there is theory, and otherwise that of the largest trial.
fn named_series<'a>(run: &RunResults<'a>) -> Option<(String, Frequencies<'a>)> {
    let (name, trial) = (&run.run().name, run.leading_trial().filter(|trial| trial.kept > 0));
    Some(if run.has_theory() {
        (name.clone(), run.frequencies())
    } else {
        (format!("simulated {name}"), trial?.frequencies())
    })
}
