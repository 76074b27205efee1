//! The table of what one trial measured.

use crate::document::Table;
use crate::experiment::TrialResults;
use crate::outcome::OutcomeType;
use crate::report::rounding::{self, Rounded};
use crate::report::{notes, words};
use crate::statistics::{Nature, Precision};

/// A row for each statistic, and the test of fit underneath. None where none is worth showing.
pub(crate) fn of_statistics(trial: TrialResults) -> Option<Table> {
    let caption = words::caption(&trial.results.title(), trial, "statistics");
    let mut table = Table::new(
        caption,
        &["Statistic"],
        ["Measured", "Theory", "Standard error", "95% range", notes::INTERVAL],
    );
    for statistic in trial.shown_statistics() {
        let measure = statistic.measure;
        if matches!(measure.nature(), Nature::Figure | Nature::LongRun | Nature::Ratio | Nature::Position) {
            let rounded = Rounded::in_trial(&statistic, trial);
            let (interval, Rounded { value, theory, range, .. }) = (rounded.interval_cell(), rounded);
            let tells = measure.precision() != Precision::Extreme
                && trial.frequencies().outcome_type != OutcomeType::YesOrNo
                && trial.frequencies().tail(measure).is_none();
            let std_error =
                statistic.std_error.filter(|_| tells).map(|error| rounding::spread(measure, error));
            let heading = trial.results.heading(measure);
            table.rows.push(vec![
                heading.into(),
                value,
                theory.into(),
                std_error.unwrap_or_default().into(),
                range.into(),
                interval.into(),
            ]);
        }
    }
    table.drop_empty_columns();
    table.notes.extend(notes::fit("The fit of the counts", trial));
    table.notes.extend(trial.results.presentation.caveat(trial));
    (!table.rows.is_empty()).then_some(table)
}
