//! The CSV files. Their columns are a promise: scripts and spreadsheets depend on them.

use std::collections::HashMap;
use std::io::{self, Write};

use crate::document::csv::{CsvStyle, Rows};
use crate::document::number::decimals_for;
use crate::experiment::{Comparison, Results, RunResults, SummaryRow, TrialResults};
use crate::language::Cell;
use crate::outcome::OutcomeType;
use crate::statistics::count_range;
use crate::statistics::{Ending, Figures, Measure, Odds, Precision, Value};
use crate::wheel::Pocket;

const HISTOGRAM: &str =
    "run,seed,size,replicate,outcome,count,frequency,expected,probability,at_most,at_least";
const ENDINGS: &str = "run,seed,size,replicate,outcome,count,frequency,expected,probability,low,high";
const STATISTICS: &str = "run,seed,size,replicate,statistic,value,theory,std_error,low,high";
const SUMMARY: &str = "run,size,statistic,trials,mean,std_dev,lowest,median,highest,theory,share_in_range";

/// The cells that hold results.
pub(crate) trait ResultCells {
    /// With the digits that show three of its `error`.
    fn value(&mut self, value: Option<Value>, error: Option<f64>) -> &mut Self;

    fn outcome(&mut self, outcome_type: &OutcomeType, number: i64) -> &mut Self;

    /// An option of a choice. A number is no text, so that a spreadsheet can work with it.
    fn option(&mut self, name: &str) -> &mut Self;

    /// What a place gave, if it was rolled.
    fn face(&mut self, cell: Option<Cell>) -> &mut Self;
}

impl ResultCells for Rows<'_> {
    fn value(&mut self, value: Option<Value>, error: Option<f64>) -> &mut Self {
        self.optional(value, |row, value| match value {
            Value::Whole(whole) => row.whole(whole),
            Value::Fraction(numerator, denominator) => row.fraction(numerator, denominator),
            Value::Mean(mean) => row.precise(mean, error.map_or(0, |error| decimals_for(error, 3)).max(4)),
            Value::Real(real) => row.precise(real.into(), 2),
            Value::Chance(chance) => row.chance(chance),
        })
    }

    fn outcome(&mut self, outcome_type: &OutcomeType, number: i64) -> &mut Self {
        match outcome_type {
            // Spreadsheets would read `00` as 0.
            OutcomeType::Pocket if Pocket(number as u8) == Pocket::DOUBLE_ZERO => self.text("double zero"),
            OutcomeType::Whole | OutcomeType::YesOrNo | OutcomeType::Pocket => self.whole(number),
            OutcomeType::Decimal { denominator } => self.fraction(number, *denominator),
            OutcomeType::Label(names) => self.text(&names[number as usize]),
        }
    }

    fn option(&mut self, name: &str) -> &mut Self {
        match name.parse::<i64>() {
            Ok(number) if number.to_string() == name => self.whole(number),
            _ => self.text(name),
        }
    }

    fn face(&mut self, cell: Option<Cell>) -> &mut Self {
        self.optional(cell, |row, cell| match cell {
            Cell::Number(number) => row.whole(number),
            Cell::Text(text) => row.text(&text),
        })
    }
}

/// A row for each outcome of each trial of these runs, in the series with this index.
pub(crate) fn histograms<'a>(
    runs: impl IntoIterator<Item = RunResults<'a>>,
    series: usize,
    style: CsvStyle,
    out: &mut dyn Write,
) -> io::Result<()> {
    let (mut row, trials) = (start(HISTOGRAM, style, out)?, runs.into_iter().flat_map(RunResults::trials));
    for (trial, frequencies) in trials.filter_map(|trial| Some((trial, trial.all_series().nth(series)?))) {
        pin_trial(&mut row, trial);
        for counted in frequencies.rows() {
            row.outcome(&frequencies.outcome_type, counted.outcome)
                .whole(counted.count)
                .share(counted.frequency());
            row.optional(counted.expected(), Rows::amount);
            add_odds(&mut row, counted.odds).end()?;
        }
    }
    row.finish()
}

/// A row for each ending of each trial, with the range of its count.
pub(crate) fn endings(run: RunResults, style: CsvStyle, out: &mut dyn Write) -> io::Result<()> {
    let (mut row, mut ranges) = (start(ENDINGS, style, out)?, HashMap::new());
    for trial in run.trials() {
        pin_trial(&mut row, trial);
        for Ending { name, count, chance } in trial.endings() {
            row.text(name).whole(count).share(count as f64 / trial.size as f64);
            match chance {
                Some(chance) => {
                    let range = ranges.entry((trial.size, name));
                    let [low, high] = *range.or_insert_with(|| count_range(trial.size, chance.to_f64()));
                    row.amount(chance * trial.size as f64).chance(chance).whole(low).whole(high).end()?;
                }
                None => row.empty(4).end()?,
            }
        }
    }
    row.finish()
}

/// The histogram's columns for theory alone: those of trials stay empty. A game's endings come first.
pub(crate) fn odds(results: &Results, out: &mut dyn Write) -> io::Result<()> {
    let mut row = start(HISTOGRAM, results.plan().csv, out)?;
    for run in results.runs() {
        row.clear().text(&run.run().name).empty(3).pin();
        for Ending { name, chance, .. } in run.endings() {
            row.text(name).empty(3).optional(chance, Rows::chance).empty(2).end()?;
        }
        let frequencies = run.frequencies();
        for possible in frequencies.rows() {
            row.outcome(&frequencies.outcome_type, possible.outcome).empty(3);
            add_odds(&mut row, possible.odds).end()?;
        }
    }
    row.finish()
}

/// A row for each statistic of each trial.
pub(crate) fn statistics(run: RunResults, style: CsvStyle, out: &mut dyn Write) -> io::Result<()> {
    let mut row = start(STATISTICS, style, out)?;
    for trial in run.trials() {
        pin_trial(&mut row, trial);
        for statistic in trial.statistics() {
            let Figures { value, theory, std_error, range, .. } = statistic.figures;
            let error = telling(statistic.measure, std_error);
            row.text(statistic.measure.name())
                .value(value, error)
                .value(theory, error)
                .optional(std_error, Rows::real);
            row.value(range.map(|range| range.low), error).value(range.map(|range| range.high), error);
            row.end()?;
        }
    }
    row.finish()
}

/// A row for each statistic of each size that has several trials.
pub(crate) fn summary(run: RunResults, style: CsvStyle, out: &mut dyn Write) -> io::Result<()> {
    let (mut row, endings) = (start(SUMMARY, style, out)?, run.endings());
    for summary in run.summaries() {
        row.clear().text(&run.run().name).whole(summary.size).pin();
        for SummaryRow { measure, ending, trials, across, theory, std_error, share_in_range, .. } in
            summary.rows
        {
            let name =
                ending.map_or(measure.name().to_owned(), |place| format!("ending:{}", endings[place].name));
            let std_error = telling(measure, std_error);
            row.text(&name).whole(trials);
            match across {
                Some(across) => {
                    row.value(Some(across.mean), std_error).optional(across.std_dev, Rows::real);
                    [across.lowest, across.median, across.highest]
                        .into_iter()
                        .fold(&mut row, |row, value| row.value(Some(value), std_error))
                }
                None => row.empty(5),
            };
            row.value(theory, std_error).optional(share_in_range, Rows::share).end()?;
        }
    }
    row.finish()
}

/// A column for each of a sweep's runs: its mean, its spread, and the chance of at least each total.
pub(crate) fn comparison(comparison: &Comparison, style: CsvStyle, out: &mut dyn Write) -> io::Result<()> {
    let mut row = Rows::new(style, out);
    row.text("statistic").text("outcome");
    for run in &comparison.runs {
        row.text(&run.run().name);
    }
    row.end()?;

    let figures = || comparison.runs.iter().map(|run| run.frequencies().mean_and_spread());
    let means = figures().map(|own| own.map(|(mean, spread)| (Value::Mean(mean), spread)).unzip());
    means.fold(row.text("mean").empty(1), |row, (mean, spread)| row.value(mean, spread)).end()?;
    figures()
        .fold(row.text("std_dev").empty(1), |row, own| row.optional(own, |row, own| row.real(own.1)))
        .end()?;
    for (statistic, rows) in [("ending", comparison.endings()), ("label", comparison.labels())] {
        for (name, chances) in rows {
            let row = row.text(statistic).text(&name);
            chances.into_iter().fold(row, |row, chance| row.optional(chance, Rows::chance)).end()?;
        }
    }

    row.text("at_least").pin();
    for compared in comparison.rows() {
        row.precise(compared.total, compared.decimals);
        for chance in compared.at_least {
            row.optional(chance, Rows::chance);
        }
        row.end()?;
    }
    row.finish()
}

/// An extreme that is all but certain has an error far below the digits that anyone needs.
fn telling(measure: Measure, std_error: Option<f64>) -> Option<f64> {
    std_error.filter(|_| measure.precision() != Precision::Extreme)
}

/// Writes the header, and gives the row that follows it.
fn start<'a>(header: &str, style: CsvStyle, out: &'a mut dyn Write) -> io::Result<Rows<'a>> {
    let mut row = Rows::new(style, out);
    row.header(header.split(','))?;
    Ok(row)
}

fn pin_trial(row: &mut Rows, trial: TrialResults) {
    row.clear().text(&trial.run.name).optional(trial.seed, |row, seed| row.text(seed.as_str()));
    row.whole(trial.size).optional(trial.replicate, Rows::whole).pin();
}

fn add_odds<'a, 'b>(row: &'a mut Rows<'b>, odds: Option<Odds>) -> &'a mut Rows<'b> {
    match odds {
        Some(Odds { probability, at_most, at_least }) => {
            row.chance(probability).optional(at_most, Rows::chance).optional(at_least, Rows::chance)
        }
        None => row.empty(3),
    }
}
