//! How often two results come together.

use crate::document::number;
use crate::document::plot::axis::{Axis, Scale};
use crate::document::plot::canvas::{Anchor, Canvas};
use crate::document::plot::chart::Plot;
use crate::document::plot::panel::Panel;
use crate::document::plot::path::Path;
use crate::document::plot::shorten;
use crate::document::plot::style::{BLUE, Font, INK};
use crate::report::grid::Grid;
use crate::statistics::JointTable;
use crate::theory::Chance;

const MOST_CLASSES: usize = 24;
/// The darkest is so many percent, which text still shows on.
const SHADES: [u8; 10] = [5, 11, 18, 25, 32, 39, 46, 53, 60, 67];
const LONGEST_LABEL: usize = 14;

pub(crate) struct HeatMap {
    names: [String; 2],
    labels: [Vec<String>; 2],
    /// Each cell that has one, with its row and its column.
    shares: Vec<(f64, f64, f64)>,
    is_exact: bool,
}

impl HeatMap {
    /// Of the first two results, as counted or, for theory alone, exact.
    pub fn new(joint: JointTable) -> Self {
        let (Grid { labels, cells }, is_exact) = (Grid::of(joint, MOST_CLASSES), joint.counts.is_none());
        let share = |(count, chance): (u64, Option<Chance>)| match is_exact {
            true => chance.map_or(0.0, Chance::to_f64),
            false => count as f64 / joint.size as f64,
        };
        let cells = (0..).zip(cells).flat_map(|(row, cells)| {
            (0..).zip(cells).map(move |(column, cell)| (f64::from(row), f64::from(column), share(cell)))
        });
        Self {
            names: [0, 1].map(|result| shorten(&joint.results[result].name, 26)),
            labels: labels.map(|all| all.iter().map(|label| shorten(label, LONGEST_LABEL)).collect()),
            shares: cells.filter(|&(.., share)| share > 0.0).collect(),
            is_exact,
        }
    }
}

impl Plot for HeatMap {
    fn title(&self) -> String {
        format!("{} and {} together", self.names[0], self.names[1])
    }

    fn caption(&self) -> String {
        let (what, never) =
            if self.is_exact { ("its exact chance", "can't come") } else { ("its share", "never came") };
        format!(
            "The bluer a cell, the higher {what}. Any figures are in percent, and a cell with no colour {never}."
        )
    }

    fn draw(&self, canvas: &mut Canvas) {
        let [rows, columns] = &self.labels;
        let [tallest, widest] = [rows, columns]
            .map(|all| all.iter().map(|label| Font::SMALL.width_of(label)).fold(0.0, f64::max));
        let [y, x] =
            [0, 1].map(|own| Axis::new(&self.names[own], Scale::Bare, 0.0, self.labels[own].len() as f64));
        canvas.tick_room = tallest;
        let panel = Panel::without_x_axis(canvas, (28.0 * rows.len() as f64).clamp(110.0, 408.0), x, y);
        let (most, room) =
            (self.shares.iter().map(|cell| cell.2).fold(0.0, f64::max), panel.x(1.0) - panel.left);
        for (level, percent) in (1..).zip(SHADES) {
            let own = self
                .shares
                .iter()
                .filter(|cell| (cell.2 / most * SHADES.len() as f64).ceil() == f64::from(level));
            let cells = own.map(|&(row, column, _)| {
                Path::rectangle(panel.at(column, row), panel.at(column + 1.0, row + 1.0))
            });
            canvas.tint(&cells.collect(), BLUE, percent);
        }
        for &(row, column, share) in self.shares.iter().filter(|cell| room > 32.0 && cell.2 >= 5e-4) {
            let (x, y) = panel.at(column + 0.5, row + 0.5);
            canvas.text(
                (x, y + 4.0),
                Anchor::Middle,
                Font { colour: INK, ..Font::SMALL },
                number::fixed(100.0 * share, 1),
            );
        }
        for (row, label) in (0..).zip(rows) {
            canvas.text(
                (panel.left - 6.0, panel.y(f64::from(row) + 0.5) + 4.0),
                Anchor::End,
                Font::SMALL,
                label,
            );
        }
        let line = canvas.take(22.0) + 17.0;
        for (column, label) in (0..).zip(columns).step_by(((widest + 6.0) / room).ceil() as usize) {
            canvas.centred_text((panel.x(f64::from(column) + 0.5), line), Font::SMALL, label);
        }
        panel.draw_x_label(canvas);
    }
}
