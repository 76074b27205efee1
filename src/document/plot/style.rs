//! Colours and pens. The hues are Okabe and Ito's, which colour-blind readers can tell apart, and
//! nothing is told by hue alone, so the figures also survive a black-and-white printer.

pub(crate) type Colour = &'static str;

pub(crate) const INK: Colour = "#1a1a1a";
pub(crate) const MUTED: Colour = "#595959";
pub(crate) const GRID: Colour = "#e6e6e6";
pub(crate) const PAPER: Colour = "#fff";

pub(crate) const BLUE: Colour = "#0072b2";
pub(crate) const SKY: Colour = "#56b4e9";
pub(crate) const GREEN: Colour = "#009e73";
pub(crate) const ORANGE: Colour = "#e69f00";
pub(crate) const VERMILION: Colour = "#d55e00";
pub(crate) const PURPLE: Colour = "#cc79a7";

/// Simulated bars, which are light so that theory shows on top of them.
pub(crate) const BAR: Colour = "#86bfe6";
pub(crate) const FAINT_BAR: Colour = "#c9c9c9";

#[derive(Debug, Clone, Copy)]
pub(crate) struct Pen {
    pub colour: Colour,
    pub width: f64,
    pub dashes: Option<&'static str>,
}

impl Pen {
    pub const AXIS: Self = Self::solid(MUTED, 1.0);
    pub const GRID: Self = Self::solid(GRID, 1.0);
    pub const THEORY: Self = Self::solid(INK, 1.5);

    pub const fn solid(colour: Colour, width: f64) -> Self {
        Self { colour, width, dashes: None }
    }
}

#[derive(Debug, Clone, Copy)]
pub(crate) enum Shape {
    Circle,
    Square,
    Triangle,
    Diamond,
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct Marker {
    pub shape: Shape,
    pub colour: Colour,
    pub radius: f64,
}

impl Marker {
    pub const SIMULATED: Self = Self { shape: Shape::Circle, colour: BLUE, radius: 4.5 };
    pub const OUTSIDE: Self = Self { shape: Shape::Diamond, colour: VERMILION, radius: 4.5 };
    pub const THEORY: Self = Self { shape: Shape::Circle, colour: INK, radius: 2.5 };
}

/// The looks of curves that share a plot.
pub(crate) const SERIES: [(Pen, Marker); 8] = [
    series(BLUE, Shape::Circle, None),
    series(VERMILION, Shape::Square, Some("7 3")),
    series(GREEN, Shape::Triangle, Some("2 2")),
    series(PURPLE, Shape::Diamond, Some("8 2 2 2")),
    series(INK, Shape::Square, None),
    series(ORANGE, Shape::Circle, Some("4 4")),
    series(SKY, Shape::Diamond, Some("12 3")),
    series("#808080", Shape::Triangle, Some("8 2 2 2 2 2")),
];

const fn series(colour: Colour, shape: Shape, dashes: Option<&'static str>) -> (Pen, Marker) {
    (Pen { colour, width: 1.8, dashes }, Marker { shape, colour, radius: 3.2 })
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct Font {
    pub size: f64,
    pub colour: Colour,
    pub bold: bool,
}

impl Font {
    pub const TITLE: Self = Self { size: 15.0, colour: INK, bold: true };
    pub const HEADING: Self = Self { size: 13.0, colour: INK, bold: true };
    pub const LABEL: Self = Self { size: 13.0, colour: INK, bold: false };
    pub const SMALL: Self = Self { size: 12.0, colour: MUTED, bold: false };

    /// The reader's font is unknown, so this is the width of a wide one.
    pub fn column_width(self) -> f64 {
        self.size * if self.bold { 0.64 } else { 0.62 }
    }

    pub fn width_of(self, text: &str) -> f64 {
        unicode_width::UnicodeWidthStr::width(text) as f64 * self.column_width()
    }
}
