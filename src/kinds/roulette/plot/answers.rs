//! The answers A, B and C of a trial.

use crate::experiment::TrialResults;
use crate::phrases::counted;
use crate::report::plot::{NumberLines, Question};
use crate::report::words::measured;
use crate::statistics::Measure;
use crate::wheel::Roulette;

pub(super) fn plot(trial: TrialResults<'_>, roulette: &Roulette) -> NumberLines {
    let target = roulette.target;
    let answer = |name: &str, measure| (name.to_owned(), trial.statistic(measure));
    let as_in_tables = |measure| answer(&trial.results.heading(measure), measure);
    let repeats = vec![as_in_tables(Measure::DOUBLES), as_in_tables(Measure::TRIPLES)];
    let waits = vec![
        as_in_tables(Measure::TARGET_DOUBLES),
        answer("First wait, in spins", Measure::FIRST_WAIT),
        answer("Mean wait, in spins", Measure::MEAN_WAIT),
    ];
    let runs = roulette.longest.iter().map(|&bet| as_in_tables(Measure::longest(bet))).collect();
    let questions = vec![
        Question { heading: "A. Any number, two or three in a row".to_owned(), answers: repeats },
        Question { heading: format!("B. The wait for {target} twice in a row"), answers: waits },
        Question { heading: "C. The longest runs, in spins".to_owned(), answers: runs },
    ];
    NumberLines {
        subject: "Answers",
        size: counted(trial.size, "spin"),
        measured: measured(trial),
        questions,
    }
}
