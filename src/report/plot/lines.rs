//! Lines and marks over one axis, in one or more panels: a sweep's curve, a game's paths, a running mean.

use serde::{Deserialize, Serialize};

use super::RANGE;
use crate::document::plot::axis::{Axis, Scale};
use crate::document::plot::canvas::{Canvas, Spot};
use crate::document::plot::chart::Plot;
use crate::document::plot::legend::{self, Key};
use crate::document::plot::panel::Panel;
use crate::document::plot::path::Path;
use crate::document::plot::shorten;
use crate::document::plot::style::{INK, Marker, Pen, SERIES};

/// A longer line keeps only the lowest and the highest point of each stretch.
const MOST_POINTS: usize = 400;

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Lines {
    pub title: String,
    pub caption: String,
    /// The label and the scale of the axis that the panels share.
    pub x: (String, Scale),
    pub panels: Vec<LinesPanel>,
    /// The figures at each `x`, for a screen to show.
    pub tips: Vec<(f64, Vec<String>)>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct LinesPanel {
    pub label: String,
    pub scale: Scale,
    /// Where fair trials land: `x`, the low and the high end.
    pub band: Vec<(f64, f64, f64)>,
    pub series: Vec<Line>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Line {
    /// Empty for one that needs no key.
    pub name: String,
    pub line: Vec<(f64, f64)>,
    /// Each may have a range.
    pub points: Vec<(f64, f64, Option<Interval>)>,
}

type Interval = (f64, f64);

impl LinesPanel {
    pub fn new(label: &str, scale: Scale) -> Self {
        Self { label: shorten(label, 26), scale, band: Vec::new(), series: Vec::new() }
    }

    fn coordinates(&self) -> impl Iterator<Item = (f64, f64)> {
        let marks = self.series.iter().flat_map(|series| &series.points);
        let marks = marks.flat_map(|&(x, y, range)| {
            [y].into_iter().chain(range.into_iter().flat_map(<[f64; 2]>::from)).map(move |y| (x, y))
        });
        let band = self.band.iter().flat_map(|&(x, low, high)| [(x, low), (x, high)]);
        self.series.iter().flat_map(|series| series.line.iter().copied()).chain(marks).chain(band)
    }

    fn axis(&self) -> Axis {
        let heights = || self.coordinates().map(|(_, y)| y);
        match self.scale {
            Scale::Percent if heights().all(|share| Some(share) == heights().next()) => {
                Axis::around(&self.label, self.scale, [0.0, 1.0])
            }
            _ => Axis::around(&self.label, self.scale, heights()),
        }
    }

    fn draw(&self, canvas: &mut Canvas, panel: &Panel) {
        if !self.band.is_empty() {
            canvas.shade(&panel.band(&self.band));
        }
        for (series, (pen, marker)) in self.series.iter().zip(SERIES.into_iter().cycle()) {
            let pen = if series.name.is_empty() && self.series.len() > 1 {
                Pen::solid(pen.colour, 1.1)
            } else {
                pen
            };
            canvas.stroke(&Path::through(thinned(&series.line).map(|(x, y)| panel.at(x, y))), pen);
            let ranges = series.points.iter().filter_map(|&(x, _, range)| {
                Some(Path::whisker(panel.x(x), panel.y(range?.0), panel.y(range?.1), 0.0))
            });
            canvas.stroke(&ranges.collect(), Pen::solid(marker.colour, 1.0));
            // The marks shrink as they crowd.
            let radius = (0.3 * (panel.right - panel.left) / series.points.len().max(1) as f64)
                .clamp(1.2, marker.radius);
            canvas.mark(series.points.iter().map(|&(x, y, _)| panel.at(x, y)), Marker { radius, ..marker });
        }
    }
}

fn thinned(line: &[(f64, f64)]) -> impl Iterator<Item = (f64, f64)> {
    let length = if line.len() <= MOST_POINTS { 1 } else { line.len().div_ceil(MOST_POINTS / 2) };
    let extremes = line.chunks(length).flat_map(|stretch| {
        let by_height = |a: &&(f64, f64), b: &&(f64, f64)| a.1.total_cmp(&b.1);
        let mut ends = Vec::from_iter(
            stretch.iter().min_by(by_height).into_iter().chain(stretch.iter().max_by(by_height)).copied(),
        );
        ends.sort_by(|a, b| a.0.total_cmp(&b.0));
        ends.dedup();
        ends
    });
    extremes.chain(line.last().copied().filter(|_| length > 1))
}

impl Plot for Lines {
    fn title(&self) -> String {
        self.title.clone()
    }

    fn caption(&self) -> String {
        self.caption.clone()
    }

    fn draw(&self, canvas: &mut Canvas) {
        let panels = Vec::from_iter(self.panels.iter().filter(|panel| panel.coordinates().next().is_some()));
        let Some(first) = panels.first() else { return };
        let keys = first.series.iter().zip(SERIES).filter(|(series, _)| !series.name.is_empty());
        let keys = keys.map(|(series, (pen, marker))| {
            (
                if series.points.is_empty() { Key::Line(pen) } else { Key::Curve(pen, marker) },
                series.name.as_str(),
            )
        });
        // Lines that have no name of their own have the first colour.
        let both = first.series.iter().find(|series| !series.line.is_empty() && series.points.len() > 1);
        let kinds = both.into_iter().flat_map(|series| {
            let (pen, marker) = SERIES[0];
            let colour = if series.name.is_empty() { pen.colour } else { INK };
            [
                (Key::Line(Pen { colour, ..pen }), "Exact theory"),
                (Key::Point(Marker { colour, ..marker }), "Simulated"),
            ]
        });
        legend::draw(canvas, keys.chain(kinds).chain((!first.band.is_empty()).then_some(RANGE)));
        let height = if panels.len() > 1 { 130.0 } else { 240.0 };
        panels.iter().for_each(|panel| Panel::make_room(canvas, height, &panel.axis()));
        let x = Axis::around(
            &self.x.0,
            self.x.1,
            panels.iter().flat_map(|panel| panel.coordinates()).map(|(x, _)| x),
        );
        for own in panels {
            let panel = Panel::new(canvas, height, x.clone(), own.axis());
            own.draw(canvas, &panel);
            let spot = |(x, lines): &(f64, Vec<String>)| Spot {
                left: panel.x(*x) - 2.0,
                right: panel.x(*x) + 2.0,
                lines: lines.clone(),
            };
            canvas.spots = self.tips.iter().map(spot).collect();
        }
    }
}
