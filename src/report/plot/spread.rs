//! How one statistic differs between seeds and replicates, size by size.

use super::RANGE;
use super::sizes::Sizes;
use crate::document::plot::axis::{Axis, Scale, extent};
use crate::document::plot::canvas::Canvas;
use crate::document::plot::chart::Plot;
use crate::document::plot::legend;
use crate::document::plot::legend::Key;
use crate::document::plot::panel::Panel;
use crate::document::plot::path::Path;
use crate::document::plot::style::{BAR, Font, INK, Pen};
use crate::experiment::{RunResults, TrialResults};
use crate::phrases::{counted, grouped};
use crate::report::words;
use crate::statistics::{Measure, Precision, Statistic, Value};

const MOST_SIZES: usize = 6;
const MOST_BARS: f64 = 30.0;

pub(super) struct Spread {
    /// Of the statistic.
    name: String,
    scale: Scale,
    sizes: Vec<AtSize>,
    remark: String,
}

/// A histogram of the trials of one size.
struct AtSize {
    heading: String,
    theory: Option<f64>,
    range: Option<(f64, f64)>,
    start: f64,
    bar_width: f64,
    counts: Vec<f64>,
}

impl Spread {
    /// Every trial must have a value for `measure`.
    pub fn new(run: RunResults<'_>, measure: Measure, name: String) -> Self {
        let sizes = Sizes::of(run, 2, MOST_SIZES);
        Self {
            name,
            scale: if measure.precision() == Precision::Average { Scale::Real } else { Scale::Whole },
            sizes: sizes.trials.iter().map(|trials| AtSize::new(trials, measure)).collect(),
            remark: sizes.remark(),
        }
    }
}

impl AtSize {
    fn new(trials: &[TrialResults<'_>], measure: Measure) -> Self {
        let statistics: Vec<Statistic> = trials.iter().map(|trial| trial.statistic(measure)).collect();
        let values = || statistics.iter().filter_map(|statistic| statistic.value).map(Value::to_f64);
        let (theory, range) = (statistics[0].theory, statistics[0].range);
        let range = range.map(|range| (range.low.to_f64(), range.high.to_f64()));
        let (low, high) = extent(values().chain(range.into_iter().flat_map(<[f64; 2]>::from)));

        // Each bar holds equally many of the values that can occur, as far as floats tell them apart.
        let is_average = measure.precision() == Precision::Average;
        let of = &trials[0].frequencies().series.outcome_type;
        let unit = if measure == Measure::MEAN {
            of.bins().map_or(of.amount(1.0), |bins| 1e-3 * bins.width())
        } else {
            1.0
        };
        let step = if is_average { (unit / trials[0].size as f64).max(1e-12 * high.abs()) } else { 1.0 };
        let bars = (2.5 * (trials.len() as f64).sqrt()).clamp(12.0, MOST_BARS);
        let (start, bar_width) =
            (low - step / 2.0, step * (((high - low) / step + 1.0).round() / bars).ceil());
        let place = |value: f64| ((value - start) / bar_width) as usize;
        let mut counts = vec![0.0; place(high) + 1];
        values().for_each(|value| counts[place(value)] += 1.0);

        Self {
            heading: heading(trials, &statistics),
            theory: theory.map(Value::to_f64),
            range: range.map(|(low, high)| (low - step / 2.0, high + step / 2.0)),
            start,
            bar_width,
            counts,
        }
    }

    fn edge(&self, place: usize) -> f64 {
        self.start + place as f64 * self.bar_width
    }

    fn draw(&self, canvas: &mut Canvas, height: f64, name: &str, scale: Scale) {
        canvas.take(10.0);
        canvas.write_line(&self.heading, Font { colour: INK, ..Font::SMALL });
        let x = Axis::around(
            name,
            scale,
            [self.start, self.edge(self.counts.len())].into_iter().chain(self.theory),
        );
        let panel = Panel::new(
            canvas,
            height,
            x,
            Axis::from_zero("Trials", Scale::Whole, self.counts.iter().copied()),
        );
        if let Some((low, high)) = self.range {
            canvas.shade(&Path::rectangle((panel.x(low), panel.top), (panel.x(high), panel.bottom)));
        }
        let seen = self.counts.iter().enumerate().filter(|&(_, &count)| count > 0.0);
        let bars =
            seen.map(|(place, &count)| panel.bar((self.edge(place), self.edge(place + 1)), 0.0, count));
        canvas.fill(&bars.collect(), BAR);
        if let Some(theory) = self.theory {
            canvas.stroke(&Path::whisker(panel.x(theory), panel.top, panel.bottom, 0.0), Pen::THEORY);
        }
    }
}

fn heading(trials: &[TrialResults<'_>], statistics: &[Statistic]) -> String {
    let size = words::size(trials[0].run, trials[0].size);
    let heading = format!("{} of {size}", counted(trials.len(), "trial"));
    let inside = statistics.iter().filter(|statistic| !statistic.is_outside()).count();
    match statistics[0].range {
        Some(_) => format!("{heading}: {} in range", grouped(inside)),
        None => heading,
    }
}

impl Plot for Spread {
    fn title(&self) -> String {
        format!("{}, from trial to trial", self.name)
    }

    fn caption(&self) -> String {
        let scales = if self.sizes.len() > 1 { " Each size has a scale of its own." } else { "" };
        format!(
            "Trials that differ only in their seed or replicate still spread this far.{scales}{}",
            self.remark
        )
    }

    fn draw(&self, canvas: &mut Canvas) {
        let keys = [(Key::Area(BAR), "Simulated"), (Key::Upright(Pen::THEORY), "Exact mean"), RANGE];
        legend::draw(canvas, keys.into_iter().take(if self.sizes[0].theory.is_some() { 3 } else { 1 }));
        let height = (180.0 / self.sizes.len() as f64).max(75.0);
        for at_size in &self.sizes {
            at_size.draw(canvas, height, &self.name, self.scale);
        }
    }
}
