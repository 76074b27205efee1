//! What all figures have in common.

use maud::Markup;

use super::canvas::{Canvas, Spot, Width};
use super::style::Font;

/// The numbers of one kind of figure, ready to be drawn at any width.
pub(crate) trait Plot {
    fn title(&self) -> String;

    /// How to read it, in whole sentences and with none of the user's text.
    fn caption(&self) -> String;

    fn draw(&self, canvas: &mut Canvas);
}

pub(crate) struct Chart {
    pub(crate) plot: Box<dyn Plot>,
    /// Where the numbers come from, so that the picture can stand alone in a write-up.
    pub(crate) source: String,
}

impl Chart {
    pub fn caption(&self) -> String {
        self.plot.caption()
    }

    pub fn svg(&self, width: Width) -> Markup {
        self.picture(width).0
    }

    pub fn picture(&self, width: Width) -> (Markup, Vec<Spot>) {
        let (mut canvas, title) = (Canvas::new(width), self.plot.title());
        canvas.write_line(&title, Font::TITLE);
        canvas.write_line(&self.source, Font::SMALL);
        self.plot.draw(&mut canvas);
        let spots = std::mem::take(&mut canvas.spots);
        (canvas.finish(&title), spots)
    }
}

/// At most `most` of `items`, evenly spread, with the first and the last among them.
pub(crate) fn thin<T>(items: Vec<T>, most: usize) -> Vec<T> {
    let last = items.len().saturating_sub(1);
    let kept: Vec<usize> = (0..most).map(|place| place * last / (most - 1)).collect();
    items.into_iter().enumerate().filter(|(place, _)| kept.contains(place)).map(|(_, item)| item).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn thinning_keeps_both_ends_and_leaves_short_lists_whole() {
        assert_eq!(thin((0..=100).collect(), 5), [0, 25, 50, 75, 100]);
        for length in 0..=8 {
            assert_eq!(thin((0..length).collect(), 8).len(), length);
        }
    }
}
