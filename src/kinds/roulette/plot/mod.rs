//! The figures of a run of the wheel.

mod answers;
mod longest;
mod pockets;

use longest::LongestRuns;
use pockets::Pockets;

use crate::document::plot::Figure;
use crate::experiment::RunResults;
use crate::report::plot::{RunFigures, has_several_sizes, source};
use crate::statistics::Measure;
use crate::wheel::Roulette;

pub(super) fn figures<'a>(roulette: &'a Roulette, run: RunResults<'a>) -> Vec<Figure<'a>> {
    let stem = &run.run().file_stem;
    let of_trial = |trial, label: &str| {
        let (answers, pockets) =
            (move || answers::plot(trial, roulette), move || Pockets::new(trial, roulette.wheel));
        let mut figures =
            vec![Figure::new(stem, &format!("answers-{label}"), source::of_trial(trial), answers)];
        // This one and the longest runs only show how far the spins are from theory.
        figures.extend(
            run.has_theory()
                .then(|| Figure::new(stem, &format!("pockets-{label}"), source::of_trial(trial), pockets)),
        );
        figures
    };
    let longest = roulette.longest.first().map(|&bet| Measure::longest(bet));
    let growth = longest.filter(|_| run.has_theory() && has_several_sizes(run)).map(|_| {
        Figure::new(stem, "longest-runs", source::of_run(run.run()), move || LongestRuns::new(run, roulette))
    });
    let spreads =
        [Measure::DOUBLES].into_iter().chain(longest).map(|measure| (measure, run.heading(measure)));
    RunFigures { of_trial, of_run: growth.into_iter().collect(), spreads: spreads.collect() }.arrange(run)
}
