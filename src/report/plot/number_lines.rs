//! Answers of a trial, each on a number line of its own with its range.

use super::RANGE;
use crate::document::number;
use crate::document::plot::axis::{Axis, Scale};
use crate::document::plot::canvas::{Anchor, Canvas};
use crate::document::plot::chart::Plot;
use crate::document::plot::legend;
use crate::document::plot::legend::Key;
use crate::document::plot::path::Path;
use crate::document::plot::shorten;
use crate::document::plot::style::{Font, Marker, Pen};
use crate::experiment::TrialResults;
use crate::report::rounding::Rounding;
use crate::report::words;
use crate::statistics::{Ending, Range, Statistic, Value};

/// Of the names beside the number lines, where there is room for them.
const NAMES_WIDTH: f64 = 170.0;

pub(crate) struct NumberLines {
    /// What the answers are, such as `Endings`.
    pub subject: &'static str,
    /// Of the trial, such as `200 spins`.
    pub size: String,
    /// As [`words::measured`].
    pub measured: &'static str,
    pub questions: Vec<Question>,
}

pub(crate) struct Question {
    pub heading: String,
    pub answers: Vec<(String, Statistic)>,
}

impl NumberLines {
    fn has_theory(&self) -> bool {
        self.questions
            .iter()
            .flat_map(|question| &question.answers)
            .any(|(_, statistic)| statistic.theory.is_some())
    }

    /// How often the answer was yes, in named trials of the same size.
    pub fn of_yes<'a>(trials: impl IntoIterator<Item = (&'a str, TrialResults<'a>)>) -> Self {
        let (mut size, mut measured) = (String::new(), "");
        let answer = |(name, trial): (&str, TrialResults)| {
            (size, measured) = (words::kept(trial), words::measured(trial));
            let chance = trial.distribution().map(|exact| exact.by_total().get(1));
            (shorten(name, 24), Ending { name, count: trial.counts().get(1), chance }.statistic(trial.kept))
        };
        let answers = trials.into_iter().map(answer).collect();
        let question = Question { heading: "How often the answer was yes".to_owned(), answers };
        Self { subject: "Answers", size, measured, questions: vec![question] }
    }

    /// How often each of the first labels came.
    pub fn of_labels(trial: TrialResults) -> Self {
        const MOST_LABELS: usize = 12;
        let frequencies = trial.frequencies();
        let labels = frequencies.labels();
        let answers = labels
            .iter()
            .take(MOST_LABELS)
            .map(|label| (shorten(label.name, 24), label.statistic(trial.kept)))
            .collect();
        let which = if labels.len() > MOST_LABELS {
            format!("of the first {MOST_LABELS} labels")
        } else {
            "label".to_owned()
        };
        let question = Question { heading: format!("How often each {which} came"), answers };
        Self {
            subject: "Labels",
            size: words::kept(trial),
            measured: words::measured(trial),
            questions: vec![question],
        }
    }

    fn draw_answer(&self, canvas: &mut Canvas, name: &str, statistic: &Statistic) {
        let left = canvas.left() + if canvas.width.is_wide() { NAMES_WIDTH } else { 0.0 };
        if !canvas.width.is_wide() {
            canvas.write_line(name, Font::LABEL);
        }
        let y = match (statistic.value, statistic.range) {
            (Some(value), Some(range)) => draw_number_line(canvas, left, statistic, value, range),
            (value, _) => {
                let remark = match value {
                    Some(value) if statistic.theory.is_none() => {
                        let whole = |end: Value| number::fixed(end.to_f64(), 0);
                        let interval = statistic.interval.map(|own| {
                            format!(" (95% confidence: {} to {})", whole(own.low), whole(own.high))
                        });
                        Rounding::of(statistic).value(value) + &interval.unwrap_or_default()
                    }
                    Some(value) => {
                        format!("{} (too short a trial for a range)", Rounding::of(statistic).value(value))
                    }
                    None => format!("not seen in {}", self.size),
                };
                let y = canvas.take(24.0) + 11.0;
                canvas.text((left, y + 4.0), Anchor::Start, Font::SMALL, remark);
                y
            }
        };
        if canvas.width.is_wide() {
            canvas.text((canvas.left(), y + 4.0), Anchor::Start, Font::LABEL, name);
        }
    }
}

/// Gives the height at which the line was drawn.
fn draw_number_line(
    canvas: &mut Canvas,
    left: f64,
    statistic: &Statistic,
    value: Value,
    range: Range,
) -> f64 {
    let (low, high) = (range.low.to_f64(), range.high.to_f64());
    // The range takes the middle, unless the answer lies further out than that.
    let (middle, reach) = ((low + high) / 2.0, 0.8 * if low < high { high - low } else { 1.0 });
    let axis = Axis::around("", Scale::Real, [middle - reach, middle + reach, value.to_f64()]);
    let right = canvas.right();
    let x = |value: Value| left + axis.place(value.to_f64()) * (right - left);
    let label = |value: Value| Rounding::of(statistic).value(value);

    let y = canvas.take(50.0) + 24.0;
    canvas.stroke(&Path::line((left, y), (right, y)), Pen::GRID);
    canvas.shade(&Path::rectangle((x(range.low) - 1.0, y - 7.0), (x(range.high) + 1.0, y + 7.0)));
    if let Some(theory) = statistic.theory {
        canvas.stroke(&Path::whisker(x(theory), y - 7.0, y + 7.0, 0.0), Pen::THEORY);
    }
    let marker = if statistic.is_outside() { Marker::OUTSIDE } else { Marker::SIMULATED };
    canvas.mark([(x(value), y)], marker);
    canvas.centred_text((x(value), y - 11.0), Font { colour: marker.colour, ..Font::HEADING }, &label(value));
    let theory =
        statistic.theory.map(|theory| (x(theory), Rounding::of(statistic).theory(statistic.measure, theory)));
    label_apart(
        canvas,
        y + 20.0,
        [range.low, range.high].map(|end| (x(end), label(end))).into_iter().chain(theory),
    );
    y
}

/// Leaves out any label that would run into an earlier one.
fn label_apart(canvas: &mut Canvas, y: f64, labels: impl Iterator<Item = (f64, String)>) {
    let mut taken: Vec<(f64, f64)> = Vec::new();
    for (x, label) in labels {
        let width = Font::SMALL.width_of(&label) + 4.0;
        let x = canvas.nearest_centre(x, width);
        if taken.iter().all(|&(other, other_width)| 2.0 * (x - other).abs() >= width + other_width) {
            canvas.text((x, y), Anchor::Middle, Font::SMALL, &label);
            taken.push((x, width));
        }
    }
}

impl Plot for NumberLines {
    fn title(&self) -> String {
        format!("{} from {}", self.subject, self.size)
    }

    fn caption(&self) -> String {
        if !self.has_theory() {
            return "Each answer is on a scale of its own.".to_owned();
        }
        "Each answer is on a scale of its own. The band is where at least 95% of fair trials of this size \
         land, so about one fair answer in twenty lies outside it."
            .to_owned()
    }

    fn draw(&self, canvas: &mut Canvas) {
        let mut answers = self.questions.iter().flat_map(|question| &question.answers);
        let outside = answers.any(|(_, statistic)| statistic.is_outside());
        let keys =
            [(Key::Point(Marker::SIMULATED), self.measured), (Key::Upright(Pen::THEORY), "Theory"), RANGE];
        legend::draw(
            canvas,
            keys.into_iter()
                .take(if self.has_theory() { 3 } else { 1 })
                .chain(outside.then_some((Key::Point(Marker::OUTSIDE), "Outside the range"))),
        );
        for question in self.questions.iter().filter(|question| !question.answers.is_empty()) {
            canvas.take(12.0);
            canvas.write_line(&question.heading, Font::HEADING);
            for (name, statistic) in &question.answers {
                self.draw_answer(canvas, name, statistic);
            }
        }
    }
}
