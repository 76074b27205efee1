//! An SVG picture that is filled from the top down.
//!
//! It uses only paths, text and plain attributes, which word processors and LaTeX converters read too.

use maud::{Markup, PreEscaped, Render, html};

use super::path::{Path, Point, Px};
use super::shorten::shorten;
use super::style::{Colour, Font, Marker, ORANGE, PAPER, Pen};

/// The blank edge of the picture.
const MARGIN: f64 = 8.0;

/// A figure is laid out anew for a phone, as shrinking it would shrink its text too.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Width {
    Wide,
    Narrow,
    /// So many pixels, for a screen.
    #[cfg(feature = "screen")]
    Of(u16),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Anchor {
    Start,
    Middle,
    End,
}

pub(crate) struct Canvas {
    pub width: Width,
    /// The width that is kept for the ticks of upright axes.
    pub tick_room: f64,
    /// For a screen to show when they are pointed at.
    pub spots: Vec<Spot>,
    /// The height that is used so far.
    bottom: f64,
    body: String,
}

/// An upright strip of a picture, with its figures.
#[cfg_attr(not(feature = "screen"), expect(dead_code))]
pub(crate) struct Spot {
    pub left: f64,
    pub right: f64,
    pub lines: Vec<String>,
}

impl Width {
    pub fn is_wide(self) -> bool {
        self.pixels() >= 600.0
    }

    pub fn pixels(self) -> f64 {
        match self {
            Self::Wide => 680.0,
            Self::Narrow => 360.0,
            #[cfg(feature = "screen")]
            Self::Of(pixels) => pixels.into(),
        }
    }
}

impl Canvas {
    pub fn new(width: Width) -> Self {
        Self { width, tick_room: 0.0, spots: Vec::new(), bottom: MARGIN, body: String::new() }
    }

    pub fn left(&self) -> f64 {
        MARGIN
    }

    pub fn right(&self) -> f64 {
        self.width.pixels() - MARGIN
    }

    /// Takes the next strip of the picture, and gives the place of its top.
    pub fn take(&mut self, height: f64) -> f64 {
        self.bottom += height;
        self.bottom - height
    }

    /// Adds a line of text, cut to the picture's width.
    pub fn write_line(&mut self, text: &str, font: Font) {
        let baseline = self.take(font.size + 5.0) + font.size;
        let columns = (self.right() - self.left()) / font.column_width();
        self.text((self.left(), baseline), Anchor::Start, font, shorten(text, columns as usize));
    }

    pub fn text(&mut self, at: Point, anchor: Anchor, font: Font, text: impl Render) {
        self.turned_text(at, anchor, font, text, None);
    }

    pub fn centred_text(&mut self, (x, y): Point, font: Font, text: &str) {
        self.text((self.nearest_centre(x, font.width_of(text)), y), Anchor::Middle, font, text);
    }

    /// The place nearest to `x` where something this wide can be centred and stay in the picture.
    pub fn nearest_centre(&self, x: f64, width: f64) -> f64 {
        x.max(width / 2.0 + 2.0).min(self.width.pixels() - width / 2.0 - 2.0)
    }

    /// Centred text that reads from the bottom up.
    pub fn upright_text(&mut self, (x, y): Point, font: Font, text: &str) {
        self.turned_text((-y, x), Anchor::Middle, font, text, Some("rotate(-90)"));
    }

    fn turned_text(
        &mut self,
        (x, y): Point,
        anchor: Anchor,
        font: Font,
        text: impl Render,
        turn: Option<&str>,
    ) {
        // What most text has in common is set once, on the whole picture.
        let anchor = match anchor {
            Anchor::Start => Some("start"),
            Anchor::Middle => None,
            Anchor::End => Some("end"),
        };
        let size = (font.size != Font::SMALL.size).then_some(Px(font.size));
        let colour = (font.colour != Font::SMALL.colour).then_some(font.colour);
        self.add(html! {
            text x=(Px(x)) y=(Px(y)) transform=[turn] text-anchor=[anchor] font-size=[size]
                font-weight=[font.bold.then_some("bold")] fill=[colour] { (text) }
        });
    }

    pub fn fill(&mut self, path: &Path, colour: Colour) {
        if !path.as_str().is_empty() {
            self.add(html! { path d=(path.as_str()) fill=(colour) {} });
        }
    }

    /// Tints a range, and lets the grid show through.
    pub fn shade(&mut self, path: &Path) {
        self.tint(path, ORANGE, 22);
    }

    pub fn tint(&mut self, path: &Path, colour: Colour, percent: u8) {
        self.add(html! { path d=(path.as_str()) fill=(colour) fill-opacity=(f64::from(percent) / 100.0) {} });
    }

    pub fn stroke(&mut self, path: &Path, pen: Pen) {
        if !path.as_str().is_empty() {
            self.add(html! {
                path d=(path.as_str()) fill="none" stroke=(pen.colour) stroke-width=(Px(pen.width))
                    stroke-dasharray=[pen.dashes] {}
            });
        }
    }

    pub fn mark(&mut self, points: impl IntoIterator<Item = Point>, marker: Marker) {
        let shapes = points.into_iter().map(|point| Path::shape(marker.shape, point, marker.radius));
        self.fill(&shapes.collect(), marker.colour);
    }

    fn add(&mut self, element: Markup) {
        element.render_to(&mut self.body);
        self.body.push('\n');
    }

    /// The `svg` element. `title` is for those who can't see it.
    pub fn finish(self, title: &str) -> Markup {
        let (width, height) = (Px(self.width.pixels()), Px((self.bottom + MARGIN).ceil()));
        html! {
            svg xmlns="http://www.w3.org/2000/svg" width=(width) height=(height)
                viewBox={ "0 0 " (width) " " (height) } role="img"
                font-family="Helvetica, Arial, sans-serif" font-size=(Px(Font::SMALL.size))
                text-anchor="middle" fill=(Font::SMALL.colour) stroke-linejoin="round"
            {
                "\n" title { (title) } "\n"
                rect width=(width) height=(height) fill=(PAPER) {} "\n"
                (PreEscaped(self.body))
            }
            "\n"
        }
    }
}
