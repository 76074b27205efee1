//! Tables of each statistic across the seeds and replicates of one size.

use crate::document::{Cell, Table, number};
use crate::experiment::{RunResults, Summary, SummaryRow, TrialResults};
use crate::phrases::{counted, grouped, listed};
use crate::report::rounding::{self, Rounding};
use crate::report::words;
use crate::statistics::{Figures, Measure, Nature, Statistic, Value};
use crate::theory::Chance;

const HEADINGS: [&str; 7] =
    ["Average", "Theory", "Typical error", "Std dev", "Lowest", "Highest", "In range"];

/// One for each size that has several trials.
pub(crate) fn summaries(run: RunResults<'_>) -> impl Iterator<Item = Table> {
    let firsts = run.trials_by_size().into_iter().filter(|trials| trials.len() > 1).map(|trials| trials[0]);
    let mut legend = legend(run).filter(|_| run.result == 0);
    run.summaries().zip(firsts).map(move |(summary, first)| {
        let mut table = of_summary(summary, first);
        table.notes.splice(..0, legend.take());
        table
    })
}

/// What the columns mean, which a run says once.
fn legend(run: RunResults) -> Option<String> {
    const ERRORS: &str = "The typical error is how far one trial is from theory (the root of the mean square). \
        In range is the share of trials inside the 95% range.";
    const POOLING: &str = "A pooled average is the spins of all trials over all their events. The figures \
        of single trials beside it are left out where some trial has none.";
    match (
        run.has_theory(),
        run.trials().take(1).flat_map(TrialResults::statistics).any(|statistic| statistic.measure.is_ratio()),
    ) {
        (true, true) => Some(format!("{ERRORS} {POOLING}")),
        (true, false) => Some(ERRORS.to_owned()),
        (false, true) => Some(POOLING.to_owned()),
        (false, false) => None,
    }
}

/// Single plays have no statistics of their own, but many of them do.
fn of_summary(mut summary: Summary, first: TrialResults) -> Table {
    let run = first.results;
    summary.rows.retain(|row| is_worth_a_row(row) && run.shows(row.measure, summary.size.max(2)));
    let (trials, size) = (counted(summary.trials, "trial"), words::size(first.run, summary.size));
    let mut table =
        Table::new(format!("{}: summary of {trials} of {size}", run.title()), &["Statistic"], HEADINGS);
    for mut row in summary.rows.iter().copied() {
        let mut heading = match row.ending {
            Some(place) => format!("Ending: {}", first.endings()[place].name),
            None => run.heading(row.measure),
        };
        if row.measure.is_ratio() {
            heading += " (pooled)";
            // The trials that have a value are the lucky ones, and would contradict the average of all.
            if row.missing > 0 {
                (row.across, row.error, row.share_in_range) = (None, None, None);
            }
        }
        // Where theory has several modes, none of them is the one that a trial should have.
        let tie = first
            .distribution()
            .filter(|exact| row.measure == Measure::MODE && exact.modes().nth(1).is_some());
        let mut figures = figures(&SummaryRow { error: row.error.filter(|_| tie.is_none()), ..row });
        if let Some(exact) = tie {
            figures[1] = rounding::modes(&first.frequencies().outcome_type, exact.modes());
        }
        table.rows.push([heading].into_iter().chain(figures).map(Cell::from).collect());
    }
    table.drop_empty_columns();
    table.notes.extend(missing(&summary, run));
    table.notes.extend(run.presentation.caveat(first));
    table
}

/// Positions and totals of spins say nothing once they are averaged. The CSV file has them.
fn is_worth_a_row(row: &SummaryRow) -> bool {
    match row.measure.nature() {
        Nature::Figure | Nature::LongRun | Nature::Ratio => true,
        Nature::Test => row.measure == Measure::P_VALUE && row.trials > 0,
        Nature::Position | Nature::TestSize => false,
    }
}

/// In the order of [`HEADINGS`].
fn figures(row: &SummaryRow) -> [String; 7] {
    let SummaryRow { measure, theory, std_error, range, across, scale, .. } = *row;
    let rounding = Rounding::of(&Statistic {
        measure,
        figures: Figures { value: row.average(), theory, std_error, range, scale, ..Figures::default() },
    });
    let value = |value: Option<Value>| value.map(|value| rounding.value(value));
    let spread = |spread: Option<f64>| spread.map(|spread| rounding::spread(measure, spread));
    [
        value(row.average()).or_else(|| Some(words::missing(measure).to_owned())),
        theory.map(|theory| rounding.theory(measure, theory)),
        spread(row.error),
        spread(across.and_then(|across| across.std_dev)),
        value(across.map(|across| across.lowest)),
        value(across.map(|across| across.highest)),
        row.share_in_range.map(|share| number::percent(Chance::new(share))),
    ]
    .map(Option::unwrap_or_default)
}

/// How many trials had no value, for each statistic where some had none.
fn missing(summary: &Summary, run: RunResults) -> Option<String> {
    let count = |row: &SummaryRow| {
        format!("{} for {}", grouped(row.missing), run.heading(row.measure).to_lowercase())
    };
    let counts: Vec<String> = summary.rows.iter().filter(|row| row.missing > 0).map(count).collect();
    (!counts.is_empty()).then(|| format!("Trials that had no value: {}.", listed(&counts, "and")))
}
