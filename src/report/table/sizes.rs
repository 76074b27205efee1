//! A run's sizes, side by side.

use crate::document::{Cell, Table};
use crate::experiment::{RunResults, TrialResults};
use crate::report::rounding::Rounded;
use crate::report::{notes, words};
use crate::statistics::{Measure, Nature, Precision};

/// More seeds than this would bury the sizes that the table is there to compare.
const MOST_SEEDS: usize = 5;
const MOST_ENDINGS: usize = 8;

/// A column for each size that has statistics to show. None where those are one trial's.
pub(crate) fn side_by_side(run: RunResults) -> Option<Table> {
    let seeds = &run.run().seeds;
    let is_compared = |measure: Measure| match measure.nature() {
        Nature::Figure | Nature::LongRun | Nature::Ratio => true,
        Nature::Test => measure == Measure::P_VALUE,
        Nature::Position | Nature::TestSize => false,
    };
    let mut measures: Vec<Measure> =
        run.leading_trial()?.shown_statistics().iter().map(|shown| shown.measure).collect();
    measures.retain(|&measure| is_compared(measure));

    let mut sizes = run.trials_by_size();
    sizes.retain(|trials| measures.iter().any(|&measure| run.shows(measure, trials[0].size)));
    let all_trials: usize = sizes.iter().map(Vec::len).sum();
    for trials in &mut sizes {
        trials.retain(|trial| trial.replicate == Some(1));
        trials.truncate(MOST_SEEDS);
    }
    let shown_seeds = sizes.first().map(Vec::len).filter(|shown| shown * sizes.len() > 1)?;

    let caption =
        format!("{}: the {} side by side", run.title(), if sizes.len() > 1 { "sizes" } else { "seeds" });
    let mut table = Table::new(
        caption,
        &["Statistic", ""],
        sizes.iter().map(|trials| words::size(run.run(), trials[0].size)),
    );
    let leading = run.leading_trial()?;
    let mut endings = Vec::from_iter(leading.endings().into_iter().enumerate().take(MOST_ENDINGS));
    endings.retain(|(_, ending)| {
        run.result == 0 && ending.is_worth_a_mention(leading.size) && ending.count < leading.size
    });
    let endings = endings
        .iter()
        .map(|&(place, ending)| (format!("Ending: {}", ending.name), Measure::ENDING, Some(place)));
    let measures = measures.into_iter().map(|measure| (run.heading(measure), measure, None));
    for (heading, measure, ending) in endings.chain(measures) {
        let rounded = |trial: TrialResults| {
            if let Some(place) = ending {
                return Some(Rounded::share(&trial.endings()[place], trial.size));
            }
            let statistic = trial.statistic(measure);
            let is_missed = statistic.value.is_none() && measure.nature() == Nature::Test;
            (run.shows(measure, trial.size) && !is_missed).then(|| Rounded::in_trial(&statistic, trial))
        };
        let by_seed: Vec<Vec<_>> =
            (0..shown_seeds).map(|seed| sizes.iter().map(|trials| rounded(trials[seed])).collect()).collect();
        let mut heading = Some(heading);
        let mut add_row = |label: &str, seed: usize, cell: fn(&Rounded) -> Cell| {
            let cells: Vec<Cell> =
                by_seed[seed].iter().map(|rounded| rounded.as_ref().map(cell).unwrap_or_default()).collect();
            if cells.iter().any(|cell| !cell.text.is_empty()) {
                table.rows.push(
                    [heading.take().unwrap_or_default().into(), label.into()]
                        .into_iter()
                        .chain(cells)
                        .collect(),
                );
            }
        };
        for (place, seed) in seeds.iter().enumerate().take(shown_seeds) {
            let label = match (seeds.len(), run.theory.is_some()) {
                (1, true) => "measured".to_owned(),
                (1, false) => String::new(),
                _ => format!("seed {seed}"),
            };
            add_row(&label, place, |rounded| rounded.value.clone());
            if run.theory.is_some() {
                add_row(notes::INTERVAL, place, |rounded| rounded.interval_cell().into());
            }
        }
        add_row("theory", 0, |rounded| rounded.theory.as_str().into());
        if ending.is_some() || measure.precision() == Precision::Average {
            add_row("95% range", 0, |rounded| rounded.range.as_str().into());
        }
    }
    table.drop_empty_columns();

    if shown_seeds * sizes.len() < all_trials {
        let which = if shown_seeds < seeds.len() {
            format!(" of the first {shown_seeds} seeds")
        } else {
            String::new()
        };
        table
            .notes
            .push(format!("This table shows the first replicate{which}; the summary covers every trial."));
    }
    Some(table)
}
