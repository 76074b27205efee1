//! A sweep's curve: in a sentence, a table, a plot and a CSV file.

use std::io::{self, Write};

use super::csv::{ResultCells, heading};
use super::notes;
use super::plot::{Line, Lines, LinesPanel};
use crate::amount::Amount;
use crate::document::csv::{CsvStyle, Rows};
use crate::document::plot::axis::Scale;
use crate::document::plot::style::SERIES;
use crate::document::{Cell, Table, number};
use crate::experiment::{Comparison, Curve, CurveFigure, Point, RunResults};
use crate::language::Parameter;
use crate::phrases::{capitalised, first_few, grouped, some_of};
use crate::theory::Chance;

const MOST_COLUMNS: usize = 24;

/// One figure along one of the curve's lines.
struct Trace<'a> {
    name: String,
    points: Vec<(&'a Parameter, Point)>,
}

fn traces<'a>(curve: &Curve<'a>, most: usize) -> Vec<Trace<'a>> {
    let all = curve.figures.iter().flat_map(|figure| curve.lines.iter().map(move |line| (figure, line)));
    type Runs<'a> = Vec<(&'a Parameter, RunResults<'a>)>;
    let trace = |(figure, (line, runs)): (&CurveFigure, &(String, Runs<'a>))| {
        let own = if let CurveFigure::Ending(name) | CurveFigure::Label(name) = figure {
            name.as_str()
        } else {
            ""
        };
        let name = Vec::from_iter([own, line].into_iter().filter(|part| !part.is_empty())).join(", ");
        Trace {
            name,
            points: runs
                .iter()
                .map(|&(value, run)| (value, curve.point(figure, run, run.leading_trial())))
                .collect(),
        }
    };
    all.take(most).map(trace).collect()
}

/// Such as `chance of yes`. With `names_one`, it says which ending or label comes first.
fn subject(curve: &Curve, names_one: bool) -> String {
    let result = curve.result;
    match &curve.figures[0] {
        CurveFigure::Chance if !result.is_empty() => format!("chance of {result}"),
        CurveFigure::Label(name) if !result.is_empty() && names_one => format!("chance of {result} = {name}"),
        CurveFigure::Label(_) if !result.is_empty() => format!("chance of each {result}"),
        CurveFigure::Chance => "chance of yes".to_owned(),
        CurveFigure::Ending(name) | CurveFigure::Label(name) if names_one => format!("chance of {name}"),
        CurveFigure::Ending(_) => "chance of each ending".to_owned(),
        CurveFigure::Label(_) => "chance of each label".to_owned(),
        CurveFigure::Mean | CurveFigure::MeanTurns => curve.mean_in_words.clone(),
    }
}

fn shown(curve: &Curve, value: Amount, chance: Option<Chance>) -> String {
    if curve.figures[0].is_chance() {
        return number::percent(chance.unwrap_or(Chance::new(value.to_f64())));
    }
    number::mean(value, number::decimals_for(value.to_f64().abs().max(1.0), 5).max(2) + curve.extra_places)
}

/// A point's figure, and that as a chance where theory gives one.
type Height = (Amount, Option<Chance>);

/// Where its first figure is highest and lowest, and where a chance first passes one half.
pub(crate) fn sentence(curve: &Curve) -> Option<String> {
    let traces = traces(curve, curve.lines.len());
    let is_exact = traces.iter().flat_map(|trace| &trace.points).all(|(_, point)| point.theory.is_some());
    let height = |point: &Point| {
        if is_exact { Some((point.theory?, point.chance)) } else { Some((point.value?, None)) }
    };
    let lines = Vec::from_iter(traces.iter().zip(&curve.lines).map(|(trace, (name, _))| {
        (
            name.as_str(),
            Vec::from_iter(trace.points.iter().filter_map(|(value, point)| Some((*value, height(point)?)))),
        )
    }));
    let all = || lines.iter().flat_map(|(_, points)| points).map(|&(_, height)| height);
    let lowest = all().reduce(|least, next| if next < least { next } else { least })?;
    let highest = all().reduce(|most, next| if next > most { next } else { most })?;
    let text = |(value, chance): Height| shown(curve, value, chance);
    let start = format!(
        "{}, the {}",
        if is_exact { "In exact theory" } else { "As simulated" },
        subject(curve, true)
    );
    if text(lowest) == text(highest) {
        return Some(format!("{start} is {} throughout.", text(lowest)));
    }

    let [high, low] = [highest, lowest].map(|extreme| {
        let is_tied = |height: Height| height.0.gap(extreme.0) == 0.0 && text(height) == text(extreme);
        // Chances that are all but 1 differ by less than floats show, so no place among them can be named.
        let is_blurred =
            text(extreme).starts_with('>') && all().filter(|&height| is_tied(height)).count() > 1;
        let is_there =
            |height: Height| if is_blurred { text(height) == text(extreme) } else { is_tied(height) };
        let places =
            lines.iter().flat_map(|(line, points)| stretches(curve.parameter, line, points, is_there));
        let word = if is_blurred { "somewhere in" } else { "at" };
        format!("{word} {} ({})", some_of(&Vec::from_iter(places), "and"), text(extreme))
    });
    let crossings = lines.iter().filter(|_| curve.figures[0].is_chance()).filter_map(|(line, points)| {
        Some(
            crossing(curve.parameter, points)?
                + &if line.is_empty() { String::new() } else { format!(" for {line}") },
        )
    });
    let crossings = Vec::from_iter(crossings);
    let half =
        (!crossings.is_empty()).then(|| format!(" It first passes one half {}.", first_few(&crossings)));
    Some(format!("{start} is highest {high} and lowest {low}.{}", half.unwrap_or_default()))
}

/// Each stretch of a line's `points` that are wanted: `n=3`, or `n=7 to 9`.
fn stretches(
    name: &str,
    line: &str,
    points: &[(&Parameter, Height)],
    is_wanted: impl Fn(Height) -> bool,
) -> Vec<String> {
    let line = if line.is_empty() { String::new() } else { format!(", {line}") };
    let places = |stretch: &[(&Parameter, Height)]| match stretch {
        [(first, _), _, .., (last, _)] => vec![format!("{name}={first} to {last}{line}")],
        few => few.iter().map(|(value, _)| format!("{name}={value}{line}")).collect(),
    };
    points.split(|&(_, height)| !is_wanted(height)).flat_map(places).collect()
}

/// `at n=23` where no value lies between that and the one before, and otherwise `between n=10 and n=50`.
fn crossing(name: &str, points: &[(&Parameter, Height)]) -> Option<String> {
    // What is exactly a half is on neither side, whatever rounding says.
    let side = |(_, (height, _)): &(&Parameter, Height)| {
        Some(height.to_f64() - 0.5).filter(|gap| gap.abs() > 1e-12).map(|gap| gap > 0.0)
    };
    let first_side = points.iter().find_map(side)?;
    let pair = points.windows(2).find(|pair| side(&pair[1]) == Some(!first_side))?;
    Some(match (pair[0].0, pair[1].0) {
        (Parameter::Whole(before), Parameter::Whole(after)) if before + 1 == *after => {
            format!("at {name}={after}")
        }
        (before @ Parameter::Decimal(_), _) if side(&pair[0]).is_none() => format!("at {name}={before}"),
        (before, after) => format!("between {name}={before} and {name}={after}"),
    })
}

/// A row for each value of the parameter. Several lines or figures make a grid.
pub(crate) fn table(name: &str, curve: &Curve) -> Table {
    let traces = traces(curve, MOST_COLUMNS);
    let figures = |point: &Point| {
        let is_none = |value: Amount| curve.figures[0].is_chance() && value.to_f64() == 0.0;
        let value = point
            .value
            .map(|value| if is_none(value) { "none".to_owned() } else { shown(curve, value, None) })
            .unwrap_or_default();
        let marked =
            point.value.zip(point.range).is_some_and(|(value, (low, high))| !(low..=high).contains(&value));
        (
            Cell { text: value, marked },
            point.theory.map(|theory| shown(curve, theory, point.chance)).unwrap_or_default(),
        )
    };
    let caption = format!("{name}: the {} by {}", subject(curve, false), curve.parameter);
    let mut table = match &traces[..] {
        [_] => Table::new(caption, &[curve.parameter], ["Simulated", "Theory", "95% range", notes::INTERVAL]),
        _ => Table::new(caption, &[curve.parameter], traces.iter().map(|trace| trace.name.as_str())),
    };
    let span = |(low, high)| [low, high].map(|end| shown(curve, end, None)).join(" to ");
    let (mut has_both, mut has_intervals) = (false, false);
    for (row, (value, only)) in traces[0].points.iter().enumerate() {
        let mut cells = vec![Cell::from(value.to_string())];
        if traces.len() == 1 {
            let (value, theory) = figures(only);
            let ends = [only.range, only.interval.filter(|_| only.theory.is_none())];
            cells.extend(
                [value, theory.into()]
                    .into_iter()
                    .chain(ends.map(|ends| Cell::from(ends.map(span).unwrap_or_default()))),
            );
        } else {
            cells.extend(traces.iter().map(|trace| match figures(&trace.points[row].1) {
                (value, theory) if value.text.is_empty() => theory.into(),
                (value, theory) if theory.is_empty() => {
                    let interval = trace.points[row].1.interval.map(|ends| format!(" ({})", span(ends)));
                    has_intervals |= interval.is_some();
                    Cell::from(value.text + &interval.unwrap_or_default())
                }
                (value, theory) => {
                    has_both = true;
                    Cell { text: format!("({theory}) {}", value.text), ..value }
                }
            }));
        }
        table.rows.push(cells);
    }
    table.drop_empty_columns();
    table.notes.extend(
        has_both.then(|| "Each cell has the theory in brackets, and then what was simulated.".to_owned()),
    );
    table.notes.extend(
        has_intervals.then(|| "Brackets after a figure hold its 95% confidence interval.".to_owned()),
    );
    let all = curve.figures.len() * curve.lines.len();
    table.notes.extend((all > traces.len()).then(|| {
        format!("These are {} of {} columns; the curve's CSV file has all.", traces.len(), grouped(all))
    }));
    table
}

pub(crate) fn plot(curve: &Curve) -> Lines {
    let x = |value: &Parameter| value.as_f64().expect("it is a number");
    let series = |Trace { name, points }: Trace| Line {
        name,
        line: points.iter().filter_map(|(value, point)| Some((x(value), point.theory?.to_f64()))).collect(),
        points: points
            .iter()
            .filter_map(|(value, point)| {
                Some((
                    x(value),
                    point.value?.to_f64(),
                    point
                        .range
                        .or(point.interval.filter(|_| point.theory.is_none()))
                        .map(|(low, high)| (low.to_f64(), high.to_f64())),
                ))
            })
            .collect(),
    };
    let scale = if curve.figures[0].is_chance() { Scale::Percent } else { Scale::Real };
    let panel = LinesPanel {
        series: traces(curve, SERIES.len()).into_iter().map(series).collect(),
        ..LinesPanel::new(&capitalised(&subject(curve, false)), scale)
    };
    let has = |part: fn(&Line) -> bool| panel.series.iter().any(part);
    let all = curve.figures.len() * curve.lines.len();
    let caption = [
        has(|series| !series.line.is_empty()).then(|| "Lines are exact theory.".to_owned()),
        has(|series| !series.points.is_empty())
            .then(|| "Marks are the largest trial of each run.".to_owned()),
        has(|series| !series.line.is_empty() && series.points.iter().any(|point| point.2.is_some()))
            .then(|| "Upright bars hold 95% of fair trials.".to_owned()),
        has(|series| series.line.len() < series.points.len())
            .then(|| "Marks with no line have their 95% confidence intervals.".to_owned()),
        (all > SERIES.len())
            .then(|| format!("It shows the first {} of {} curves.", SERIES.len(), grouped(all))),
    ];
    let is_whole = curve.lines[0].1.iter().all(|(value, _)| matches!(value, Parameter::Whole(_)));
    Lines {
        tips: Vec::new(),
        title: format!("{} by {}", capitalised(&subject(curve, false)), curve.parameter),
        caption: Vec::from_iter(caption.into_iter().flatten()).join(" "),
        x: (curve.parameter.to_owned(), if is_whole { Scale::Whole } else { Scale::Real }),
        panels: vec![panel],
    }
}

/// A row for each figure of each trial. Where nothing was played, one for each run.
pub(crate) fn write_csv(comparison: &Comparison, style: CsvStyle, out: &mut dyn Write) -> io::Result<()> {
    const OWN: [&str; 8] = ["figure", "seed", "size", "replicate", "value", "theory", "low", "high"];
    let mut names: Vec<&str> = Vec::new();
    for (name, _) in comparison.runs.iter().flat_map(|run| &run.run().setting.0) {
        names.extend((!names.contains(&name.as_str())).then_some(name.as_str()));
    }
    let (mut row, has_texts) = (Rows::new(style, out), comparison.runs[0].run().notation.is_some());
    let curves = Vec::from_iter(comparison.each_result().map(|own| own.curve()));
    let [before, after] = [has_texts.then_some("dice"), (curves.len() > 1).then_some("result")];
    let taken = Vec::from_iter(before.into_iter().chain(OWN).chain(after).chain(["ci_low", "ci_high"]));
    let mut headings = Vec::from_iter(taken.iter().map(|&own| own.to_owned()));
    headings.splice(
        usize::from(has_texts)..usize::from(has_texts),
        names.iter().map(|name| heading("parameters", name, &taken)),
    );
    row.header(headings)?;
    for &run in &comparison.runs {
        row.clear();
        run.run().notation.iter().for_each(|text| _ = row.text(text));
        for name in &names {
            row.optional(run.run().setting.0.iter().find(|(own, _)| own == name), |row, (_, value)| {
                match value {
                    Parameter::Whole(number) => row.whole(*number),
                    Parameter::Decimal(number) => row.fraction(number.numerator, number.denominator),
                    Parameter::Text(_) => row.text(&value.to_string()),
                }
            });
        }
        row.pin();
        let results = run.each_result().zip(&curves).filter_map(|(run, curve)| Some((run, curve.as_ref()?)));
        for (run, curve, figure) in
            results.flat_map(|(run, curve)| curve.figures.iter().map(move |figure| (run, curve, figure)))
        {
            for trial in run.trials().map(Some).chain((run.trials().len() == 0).then_some(None)) {
                let Point { value, theory, chance, range, interval } = curve.point(figure, run, trial);
                let width = range.map(|(low, high)| high.minus(low) / 4.0).filter(|_| !figure.is_chance());
                let decimals =
                    width.map_or(0, |width| number::decimals_for(width, 3)).max(4 + curve.extra_places);
                row.text(&figure.name())
                    .optional(trial.and_then(|trial| trial.seed), |row, seed| row.text(seed.as_str()));
                row.optional(trial.map(|trial| trial.size), Rows::whole)
                    .optional(trial.and_then(|trial| trial.replicate), Rows::whole);
                let add = |row: &mut Rows, figure: Option<Amount>| {
                    _ = row.optional(figure, |row, figure| row.precise(figure, decimals))
                };
                add(&mut row, value);
                match chance {
                    Some(chance) => _ = row.chance(chance),
                    None => add(&mut row, theory),
                }
                add(&mut row, range.map(|range| range.0));
                add(&mut row, range.map(|range| range.1));
                row.result(after.map(|_| curve.result));
                add(&mut row, interval.map(|interval| interval.0));
                add(&mut row, interval.map(|interval| interval.1));
                row.end()?;
            }
        }
    }
    row.finish()
}
