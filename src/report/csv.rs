//! The CSV files. Their columns are a promise: scripts and spreadsheets depend on them.

use std::collections::HashMap;
use std::io::{self, Write};

use crate::document::csv::{CsvStyle, Rows};
use crate::document::number::decimals_for;
use crate::experiment::{Comparison, Results, RunResults, SummaryRow, TrialResults};
use crate::language::{Cell, Labels, Type};
use crate::outcome::OutcomeType;
use crate::real::float;
use crate::statistics::{
    Ending, Figures, Frequencies, JointRow, JointTable, Measure, Odds, Precision, Value,
};
use crate::statistics::{count_range, interval};
use crate::tally::Role;
use crate::wheel::Pocket;

pub(super) const TRIAL: &str = "run,seed,size,replicate";
const HISTOGRAM: &str =
    "run,seed,size,replicate,outcome,count,frequency,expected,probability,at_most,at_least";
const ENDINGS: &str =
    "run,seed,size,replicate,outcome,count,frequency,expected,probability,low,high,ci_low,ci_high";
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
    /// The dice of a name. One number is no text, so that a spreadsheet can add it up.
    fn dice(&mut self, labels: &Labels, of: Type, dice: &[i64]) -> &mut Self;
    /// The same, but their total where they are numbers.
    fn total(&mut self, labels: &Labels, of: Type, dice: &[i64]) -> &mut Self;
    /// The name of a result, where the table has that column.
    fn result(&mut self, name: Option<&str>) -> &mut Self;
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
            OutcomeType::Real | OutcomeType::Binned(_) => self.exactly(outcome_type.value(number)),
            OutcomeType::Label(_) => self.text(&outcome_type.show(number)),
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
            Cell::Decimal(numerator, denominator) => row.fraction(numerator, denominator),
            Cell::Real(key) => row.exactly(float(key)),
            Cell::Text(text) => row.text(&text),
        })
    }

    fn dice(&mut self, labels: &Labels, of: Type, dice: &[i64]) -> &mut Self {
        match (of, dice) {
            (_, &[die]) => self.face(Some(Cell::of(of.face(), die, labels))),
            _ => self.text(&labels.show_all(of.face(), dice)),
        }
    }

    fn total(&mut self, labels: &Labels, of: Type, dice: &[i64]) -> &mut Self {
        match of {
            Type::Whole => self.whole(dice.iter().map(|&die| i128::from(die)).sum::<i128>()),
            Type::Real | Type::Decimal(_) if dice.len() != 1 => {
                self.real(dice.iter().map(|&die| of.amount(die)).sum())
            }
            _ => self.dice(labels, of, dice),
        }
    }

    fn result(&mut self, name: Option<&str>) -> &mut Self {
        name.into_iter().fold(self, Rows::text)
    }
}

/// A user's name as a heading, after `key` and a dot where it is `taken`. No name has a dot.
pub(crate) fn heading(key: &str, name: &str, taken: &[impl AsRef<str>]) -> String {
    if taken.iter().any(|own| own.as_ref() == name) { format!("{key}.{name}") } else { name.to_owned() }
}

/// Those that only some histograms have.
#[derive(Clone, Copy, Default)]
struct LastColumns {
    has_result: bool,
    has_upper: bool,
}

impl LastColumns {
    fn of<'a>(mut runs: impl Iterator<Item = RunResults<'a>> + Clone) -> Self {
        Self {
            has_result: runs.clone().any(RunResults::has_several_results),
            has_upper: runs.any(RunResults::has_reals),
        }
    }

    fn header(self) -> String {
        with_result(HISTOGRAM, self.has_result) + if self.has_upper { ",upper" } else { "" }
    }

    fn end(self, row: &mut Rows, result: &str, upper: Option<f64>) -> io::Result<()> {
        row.result(self.has_result.then_some(result));
        if self.has_upper { row.optional(upper, Rows::exactly) } else { row }.end()
    }
}

/// A row for each outcome of each result of each trial of these runs.
pub(crate) fn histograms(runs: &[RunResults], style: CsvStyle, out: &mut dyn Write) -> io::Result<()> {
    let columns = LastColumns::of(runs.iter().copied());
    let mut row = start(&columns.header(), style, out)?;
    for trial in runs.iter().flat_map(|run| run.trials()).flat_map(TrialResults::each_result) {
        add_histogram(&mut row, trial, trial.frequencies(), columns)?;
    }
    row.finish()
}

/// The same for the turns of a game.
pub(super) fn turns(run: RunResults, style: CsvStyle, out: &mut dyn Write) -> io::Result<()> {
    let mut row = start(HISTOGRAM, style, out)?;
    for (trial, turns) in run.trials().filter_map(|trial| Some((trial, trial.series(Role::Turns)?))) {
        add_histogram(&mut row, trial, turns, LastColumns::default())?;
    }
    row.finish()
}

fn add_histogram(
    row: &mut Rows,
    trial: TrialResults,
    frequencies: Frequencies,
    columns: LastColumns,
) -> io::Result<()> {
    pin_trial(row, trial);
    frequencies.rows().try_for_each(|counted| {
        row.outcome(&frequencies.outcome_type, counted.outcome)
            .whole(counted.count)
            .share(counted.frequency());
        row.optional(counted.expected(), Rows::amount);
        columns.end(
            add_odds(row, counted.odds),
            &frequencies.name,
            frequencies.outcome_type.bins().map(|bins| bins.edges(counted.outcome)[1]),
        )
    })
}

/// A row for each combination of results in each trial.
pub(super) fn joint(run: RunResults, style: CsvStyle, out: &mut dyn Write) -> io::Result<()> {
    let mut row = start(&joint_header(run), style, out)?;
    for (trial, joint) in run.trials().filter_map(|trial| Some((trial, trial.joint()?))) {
        pin_trial(&mut row, trial);
        add_joint(&mut row, joint)?;
    }
    row.finish()
}

fn joint_header(run: RunResults) -> String {
    const FIGURES: &str = "count,frequency,expected,probability";
    let taken = Vec::from_iter(TRIAL.split(',').chain(FIGURES.split(',')));
    let names = Vec::from_iter(run.results().iter().map(|result| heading("result", &result.name, &taken)));
    format!("{TRIAL},{},{FIGURES}", names.join(","))
}

fn add_joint(row: &mut Rows, joint: JointTable) -> io::Result<()> {
    joint.rows().try_for_each(|JointRow { totals, count, chance }| {
        joint
            .results
            .iter()
            .zip(totals)
            .for_each(|(result, &total)| _ = row.outcome(&result.outcome_type, total));
        match joint.counts {
            Some(_) => row
                .whole(count)
                .share(count as f64 / joint.size.max(1) as f64)
                .optional(chance, |row, chance| row.amount(chance * joint.size as f64)),
            None => row.empty(3),
        };
        row.optional(chance, Rows::chance).end()
    })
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
                    row.amount(chance * trial.size as f64).chance(chance).whole(low).whole(high)
                }
                None => row.empty(4),
            };
            interval::of_share(count, trial.size).into_iter().fold(&mut row, Rows::share).end()?;
        }
    }
    row.finish()
}

/// Theory alone, so the columns of trials stay empty: the joint table where all runs have one of the same
/// results, and otherwise the histogram's columns, with a game's endings first.
pub(crate) fn odds(results: &Results, out: &mut dyn Write) -> io::Result<()> {
    let (header, columns) = (joint_header(results.run(0)), LastColumns::of(results.runs()));
    let is_joint = results.runs().all(|run| run.joint().is_some() && joint_header(run) == header);
    let mut row = start(&if is_joint { header } else { columns.header() }, results.plan().csv, out)?;
    for run in results.runs() {
        row.clear().text(&run.run().name).empty(3).pin();
        if let Some(joint) = run.joint().filter(|_| is_joint) {
            add_joint(&mut row, joint)?;
            continue;
        }
        for Ending { name, chance, .. } in run.endings() {
            columns.end(row.text(name).empty(3).optional(chance, Rows::chance).empty(2), "", None)?;
        }
        for frequencies in run.each_result().map(RunResults::frequencies) {
            for possible in frequencies.rows() {
                row.outcome(&frequencies.outcome_type, possible.outcome).empty(3);
                columns.end(
                    add_odds(&mut row, possible.odds),
                    &frequencies.name,
                    frequencies.outcome_type.bins().map(|bins| bins.edges(possible.outcome)[1]),
                )?;
            }
        }
    }
    row.finish()
}

/// A row for each statistic of each trial.
pub(crate) fn statistics(run: RunResults, style: CsvStyle, out: &mut dyn Write) -> io::Result<()> {
    let mut row =
        start(&(with_result(STATISTICS, run.has_several_results()) + ",ci_low,ci_high"), style, out)?;
    for trial in run.trials().flat_map(TrialResults::each_result) {
        pin_trial(&mut row, trial);
        for statistic in trial.statistics() {
            let Figures { value, theory, std_error, range, interval, scale, .. } = statistic.figures;
            let error = telling(statistic.measure, std_error, scale);
            row.text(&trial.results.name_of(statistic.measure))
                .value(value, error)
                .value(theory, error)
                .optional(std_error, Rows::real);
            row.value(range.map(|range| range.low), error).value(range.map(|range| range.high), error);
            row.result(result_of(trial.results, statistic.measure));
            row.value(interval.map(|own| own.low), error).value(interval.map(|own| own.high), error).end()?;
        }
    }
    row.finish()
}

/// A row for each statistic of each size that has several trials.
pub(crate) fn summary(run: RunResults, style: CsvStyle, out: &mut dyn Write) -> io::Result<()> {
    let (mut row, endings) =
        (start(&with_result(SUMMARY, run.has_several_results()), style, out)?, run.endings());
    for (run, summary) in run.each_result().flat_map(|own| own.summaries().map(move |summary| (own, summary)))
    {
        row.clear().text(&run.run().name).whole(summary.size).pin();
        for SummaryRow {
            measure, ending, trials, across, theory, std_error, share_in_range, scale, ..
        } in summary.rows
        {
            let name = ending.map_or(run.name_of(measure), |place| format!("ending:{}", endings[place].name));
            let std_error = telling(measure, std_error, scale);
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
            row.value(theory, std_error)
                .optional(share_in_range, Rows::share)
                .result(result_of(run, measure))
                .end()?;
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
    let are_several = comparison.runs[0].has_several_results();
    row.result(are_several.then_some("result")).end()?;
    for own in comparison.each_result() {
        add_comparison(row.clear(), &own, are_several.then_some(&own.runs[0].frequencies().name))?;
    }
    row.finish()
}

fn add_comparison(row: &mut Rows, comparison: &Comparison, result: Option<&str>) -> io::Result<()> {
    let figures = || comparison.runs.iter().map(|run| run.frequencies().mean_and_spread());
    let means = figures().map(|own| own.map(|(mean, spread)| (Value::Mean(mean), spread)).unzip());
    means
        .fold(row.text("mean").empty(1), |row, (mean, spread)| row.value(mean, spread))
        .result(result)
        .end()?;
    figures()
        .fold(row.text("std_dev").empty(1), |row, own| row.optional(own, |row, own| row.real(own.1)))
        .result(result)
        .end()?;
    for (statistic, rows) in [("ending", comparison.endings()), ("label", comparison.labels())] {
        for (name, chances) in rows {
            let row = row.text(statistic).text(&name);
            chances
                .into_iter()
                .fold(row, |row, chance| row.optional(chance, Rows::chance))
                .result(result)
                .end()?;
        }
    }

    row.text("at_least").pin();
    for compared in comparison.rows() {
        row.precise(compared.total, compared.decimals);
        for chance in compared.at_least {
            row.optional(chance, Rows::chance);
        }
        row.result(result).end()?;
    }
    Ok(())
}

fn with_result(header: &str, are_several: bool) -> String {
    if are_several { format!("{header},result") } else { header.to_owned() }
}

/// What that column holds, where there is one.
fn result_of(run: RunResults<'_>, measure: Measure) -> Option<&str> {
    run.has_several_results()
        .then(|| if measure.pair().is_some() { "" } else { &run.frequencies().series.name })
}

/// An extreme that is all but certain has an error far below the digits that anyone needs. Reals have theirs to
/// a millionth of their `scale`.
fn telling(measure: Measure, std_error: Option<f64>, scale: Option<f64>) -> Option<f64> {
    let std_error = std_error.filter(|_| measure.precision() != Precision::Extreme);
    std_error.into_iter().chain(scale.map(|scale| 1e-5 * scale)).reduce(f64::min)
}

/// Writes the header, and gives the row that follows it.
pub(super) fn start<'a>(header: &str, style: CsvStyle, out: &'a mut dyn Write) -> io::Result<Rows<'a>> {
    let mut row = Rows::new(style, out);
    row.header(header.split(','))?;
    Ok(row)
}

pub(super) fn pin_trial(row: &mut Rows, trial: TrialResults) {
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
