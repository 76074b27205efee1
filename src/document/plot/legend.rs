//! The key to a figure's marks.

use super::canvas::{Anchor, Canvas};
use super::path::{Path, Point};
use super::shorten::shorten;
use super::style::{Colour, Font, INK, Marker, Pen};

const SAMPLE_WIDTH: f64 = 24.0;
const ROW_HEIGHT: f64 = 18.0;
const LONGEST_LABEL: usize = 42;

/// How a sample of the mark is drawn.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Key {
    Area(Colour),
    Band,
    Whisker,
    Line(Pen),
    Point(Marker),
    Curve(Pen, Marker),
    Upright(Pen),
}

/// Adds the keys side by side, in as many rows as they need.
pub(crate) fn draw<'a>(canvas: &mut Canvas, keys: impl IntoIterator<Item = (Key, &'a str)>) {
    let font = Font { colour: INK, ..Font::SMALL };
    let (mut x, mut y) = (f64::INFINITY, canvas.take(4.0));
    for (key, label) in keys {
        let label = shorten(label, LONGEST_LABEL);
        let width = key.width() + 6.0 + font.width_of(&label);
        if x + width > canvas.right() {
            (x, y) = (canvas.left(), canvas.take(ROW_HEIGHT) + ROW_HEIGHT / 2.0);
        }
        key.draw(canvas, (x, y));
        canvas.text((x + key.width() + 6.0, y + 4.0), Anchor::Start, font, &label);
        x += width + 8.0;
    }
}

impl Key {
    fn width(self) -> f64 {
        match self {
            Self::Line(_) | Self::Curve(..) => SAMPLE_WIDTH,
            _ => SAMPLE_WIDTH / 2.0,
        }
    }

    fn draw(self, canvas: &mut Canvas, (x, y): Point) {
        let (middle, right) = (x + self.width() / 2.0, x + self.width());
        let square = Path::rectangle((x, y - 6.0), (right, y + 6.0));
        let upright = |cap| Path::whisker(middle, y - 7.0, y + 7.0, cap);
        match self {
            Self::Area(colour) => canvas.fill(&square, colour),
            Self::Band => canvas.shade(&square),
            Self::Whisker => canvas.stroke(&upright(4.0), Pen::solid(INK, 1.0)),
            Self::Line(pen) => canvas.stroke(&Path::line((x, y), (right, y)), pen),
            Self::Point(marker) => canvas.mark([(middle, y)], marker),
            Self::Upright(pen) => canvas.stroke(&upright(0.0), pen),
            Self::Curve(pen, marker) => {
                Self::Line(pen).draw(canvas, (x, y));
                canvas.mark([(middle, y)], marker);
            }
        }
    }
}
