//! The states that a game watches: their tables, their plots and their CSV files.

use std::io::{self, Write};

use super::csv::{ResultCells, TRIAL, pin_trial, start};
use super::plot::{Chances, Line, Lines, LinesPanel, source};
use super::{table, words};
use crate::amount::Amount;
use crate::document::csv::{CsvStyle, Rows};
use crate::document::plot::Figure;
use crate::document::plot::axis::Scale;
use crate::document::{Table, number};
use crate::experiment::{RunResults, TrialResults};
use crate::statistics::TurnRow;
use crate::theory::Chance;

/// With more turns than this, marks would crowd.
const MOST_MARKS: usize = 60;

/// Where each state spent the most turns.
pub(crate) fn sentences(trial: TrialResults) -> impl Iterator<Item = String> {
    trial.watched().filter_map(|(visits, _)| {
        let most = visits.rows().max_by_key(|row| (row.count, -row.outcome))?;
        let theory = most.odds.map(|odds| format!(" (theory {})", number::percent(odds.probability)));
        let (value, share) =
            (visits.outcome_type.show(most.outcome), number::percent(Chance::new(most.frequency())));
        Some(format!(
            "Most often {} was {value}, after {share} of the turns{}.",
            visits.name,
            theory.unwrap_or_default()
        ))
    })
}

pub(super) fn tables(trial: TrialResults) -> impl Iterator<Item = Table> {
    trial.watched().map(move |(visits, _)| {
        let mut table = table::of_counts(trial, &visits);
        // Theory doesn't say how many turns this trial has.
        table.rows.iter_mut().filter(|_| visits.exact.is_some()).for_each(|row| row[2].text.clear());
        table.drop_empty_columns();
        table.caption = words::caption(&visits.title(&trial.run.name), trial, "visits in all turns");
        table
            .notes
            .push("The turns of one play depend on each other, so visits get no test of fit.".to_owned());
        table
    })
}

pub(super) fn figures(trial: TrialResults<'_>) -> impl Iterator<Item = Figure<'_>> {
    trial.watched().flat_map(move |(visits, rows)| {
        let (stem, source, name) = (&trial.run.file_stem, source::of_trial(trial), &visits.series.name);
        let bars = Figure::new(stem, "visits", source.clone(), move || Chances::of_visits(visits));
        let has_course = visits.outcome_type.is_amount() && rows.len() > 1;
        let course = has_course.then(|| Figure::new(stem, "by-turn", source, move || course(name, &rows)));
        [bars].into_iter().chain(course).map(move |figure| figure.of_result(name).of_part(trial.place))
    })
}

fn course(name: &str, rows: &[TurnRow]) -> Lines {
    let points = |mean: fn(&TurnRow) -> Option<Amount>| {
        rows.iter().filter_map(move |row| Some((row.turn as f64, mean(row)?.to_f64())))
    };
    let marks = points(|row| row.mean)
        .step_by(rows.len().div_ceil(MOST_MARKS))
        .map(|(turn, mean)| (turn, mean, None));
    let line =
        Line { name: String::new(), line: points(|row| row.theory).collect(), points: marks.collect() };
    Lines {
        title: "The mean after each turn".to_owned(),
        caption: "The mean is over all plays of the largest trial. One that has ended keeps its last value."
            .to_owned(),
        x: ("Turn".to_owned(), Scale::Whole),
        panels: vec![LinesPanel {
            series: vec![line],
            ..LinesPanel::new(&format!("Mean of {name}"), Scale::Real)
        }],
        tips: Vec::new(),
    }
}

pub(super) fn write_visits(run: RunResults, style: CsvStyle, out: &mut dyn Write) -> io::Result<()> {
    let mut row = start(&format!("{TRIAL},result,outcome,count,frequency,probability"), style, out)?;
    for trial in run.trials() {
        pin_trial(&mut row, trial);
        for (visits, _) in trial.watched() {
            for counted in visits.rows() {
                row.text(&visits.name).outcome(&visits.outcome_type, counted.outcome).whole(counted.count);
                row.share(counted.frequency())
                    .optional(counted.odds, |row, odds| row.chance(odds.probability))
                    .end()?;
            }
        }
    }
    row.finish()
}

pub(super) fn write_by_turn(run: RunResults, style: CsvStyle, out: &mut dyn Write) -> io::Result<()> {
    let mut row = start(&format!("{TRIAL},result,turn,playing,mean,theory"), style, out)?;
    for trial in run.trials() {
        pin_trial(&mut row, trial);
        for (visits, rows) in trial.watched() {
            for TurnRow { turn, playing, mean, theory } in rows {
                row.text(&visits.name).whole(turn).share(playing);
                [mean, theory]
                    .into_iter()
                    .fold(&mut row, |row: &mut Rows, mean| {
                        row.optional(mean, |row, mean| row.precise(mean, 4))
                    })
                    .end()?;
            }
        }
    }
    row.finish()
}
