//! A strategy whose situations differ in just two numbers, as a map.

use super::decisions::Decisions;
use crate::document::plot::axis::{Axis, Scale, extent};
use crate::document::plot::canvas::Canvas;
use crate::document::plot::chart::Plot;
use crate::document::plot::legend::{self, Key};
use crate::document::plot::panel::Panel;
use crate::document::plot::path::Path;
use crate::document::plot::style::{BLUE, Colour, FAINT_BAR, GREEN, INK, ORANGE, PURPLE, SKY, VERMILION};
use crate::language::Type;

/// Dark and light take turns, so that two choices differ in grey too.
const COLOURS: [Colour; 8] = [BLUE, ORANGE, INK, SKY, VERMILION, FAINT_BAR, GREEN, PURPLE];
/// More would make a large file of lines too thin to see.
const MOST_STRIPS: usize = 5_000;

#[derive(Clone)]
pub(in crate::kinds::game) struct Map {
    names: [String; 2],
    /// For each choice, its strips: a value of the first number, and from where to where of the second.
    choices: Vec<(String, Vec<[f64; 3]>)>,
}

impl Decisions {
    pub fn map(&self) -> Option<Map> {
        let [x, y] = self.varying()[..] else { return None };
        let is_number = |place: usize| {
            self.names[place].1 == Type::Whole && self.rows.iter().all(|row| row.values[place].len() == 1)
        };
        if !is_number(x) || !is_number(y) {
            return None;
        }
        let mut choices: Vec<(String, Vec<_>)> = Vec::new();
        let strips = self.rows.chunk_by(|a, b| {
            a.values[x] == b.values[x] && a.values[y][0] + 1 == b.values[y][0] && a.choice() == b.choice()
        });
        for (count, strip) in strips.enumerate() {
            let (first, last) = (&strip[0], &strip[strip.len() - 1]);
            let place =
                choices.iter().position(|(choice, _)| choice == first.choice()).unwrap_or(choices.len());
            if place == COLOURS.len() || count == MOST_STRIPS {
                return None;
            }
            choices.extend((place == choices.len()).then(|| (first.choice().to_owned(), Vec::new())));
            choices[place].1.push(
                [first.values[x][0], first.values[y][0], last.values[y][0]].map(|number| number as f64),
            );
        }
        Some(Map { names: [x, y].map(|place| self.names[place].0.clone()), choices })
    }
}

impl Plot for Map {
    fn title(&self) -> String {
        "The best choice in each situation".to_owned()
    }

    fn caption(&self) -> String {
        "Each cell is a situation, in the colour of its best choice. Best play doesn't reach the blank ones, or has no choice there."
            .to_owned()
    }

    fn draw(&self, canvas: &mut Canvas) {
        legend::draw(
            canvas,
            self.choices
                .iter()
                .zip(COLOURS)
                .map(|((choice, _), colour)| (Key::Area(colour), choice.as_str())),
        );
        let strips = || self.choices.iter().flat_map(|(_, strips)| strips);
        let axis =
            |name: &String, (low, high): (f64, f64)| Axis::new(name, Scale::Whole, low - 0.5, high + 0.5);
        let x = axis(&self.names[0], extent(strips().map(|strip| strip[0])));
        let y = axis(&self.names[1], extent(strips().flat_map(|strip| [strip[1], strip[2]])));
        let panel = Panel::new(canvas, 280.0, x, y);
        for ((_, strips), colour) in self.choices.iter().zip(COLOURS) {
            let cell = |&[x, from, to]: &[f64; 3]| {
                Path::rectangle(panel.at(x - 0.5, from - 0.5), panel.at(x + 0.5, to + 0.5))
            };
            canvas.fill(&strips.iter().map(cell).collect(), colour);
        }
    }
}
