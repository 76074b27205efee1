//! How far each pocket's count is from its fair share, in the order and colours of the wheel.

use crate::document::number::rounded;
use crate::document::plot::axis::{Axis, Scale};
use crate::document::plot::canvas::{Anchor, Canvas};
use crate::document::plot::chart::Plot;
use crate::document::plot::legend;
use crate::document::plot::legend::Key;
use crate::document::plot::panel::Panel;
use crate::document::plot::path::Path;
use crate::document::plot::style::{Colour, Font, INK, PAPER, Pen};
use crate::experiment::TrialResults;
use crate::phrases::counted;
use crate::report::plot::RANGE;
use crate::statistics::count_range;
use crate::wheel::{Bet, Pocket, Wheel};

const STRIP_HEIGHT: f64 = 18.0;
/// Light enough to be told from black by those who see no red, and dark enough under white digits.
const POCKET_RED: Colour = "#d63c1e";
const POCKET_GREEN: Colour = "#00856a";

/// Counts are kept less the expected count, as whole bars would all look alike in a large trial.
pub(super) struct Pockets {
    spins: u64,
    expected: f64,
    range: [f64; 2],
    excesses: Vec<(Pocket, f64)>,
}

impl Pockets {
    pub fn new(trial: TrialResults<'_>, wheel: Wheel) -> Self {
        let pockets = f64::from(wheel.pocket_count());
        let expected = trial.size as f64 / pockets;
        let excess = |count: u64| count as f64 - expected;
        let range = count_range(trial.size, 1.0 / pockets).map(excess);
        let counts = trial.tally.counts();
        let excesses = wheel.order().map(|pocket| (pocket, excess(counts.get(pocket.0.into())))).collect();
        Self { spins: trial.size, expected, range, excesses }
    }

    /// Draws a part of the wheel on an axis that is `places` pockets long.
    fn draw_arc(&self, canvas: &mut Canvas, arc: &[(Pocket, f64)], places: usize, height: f64) -> Panel {
        let x = Axis::new("Pocket, in the order of the wheel", Scale::Bare, 0.0, places as f64);
        let all = self.excesses.iter().map(|&(_, excess)| excess).chain(self.range.map(|end| 1.15 * end));
        let panel =
            Panel::without_x_axis(canvas, height, x, Axis::around("Count − expected", Scale::Whole, all));
        let [low, high] = self.range;
        canvas.shade(&Path::rectangle(panel.at(0.0, low), panel.at(arc.len() as f64, high)));

        let strip = canvas.take(STRIP_HEIGHT + 4.0) + 4.0;
        let places = || (0..).map(f64::from).zip(arc);
        for colour in [POCKET_RED, INK, POCKET_GREEN] {
            let own = places().filter(|(_, (pocket, _))| colour_of(*pocket) == colour);
            let shapes = own.flat_map(|(place, &(_, excess))| {
                let cell =
                    Path::rectangle((panel.x(place), strip), (panel.x(place + 1.0), strip + STRIP_HEIGHT));
                [panel.bar((place + 0.1, place + 0.9), 0.0, excess), cell]
            });
            canvas.fill(&shapes.collect(), colour);
        }
        canvas.stroke(&panel.level(0.0), Pen::AXIS);
        let font = Font { size: 10.5, colour: PAPER, bold: false };
        for (place, (pocket, _)) in places() {
            canvas.text((panel.x(place + 0.5), strip + 13.0), Anchor::Middle, font, pocket.to_string());
        }
        panel
    }
}

fn colour_of(pocket: Pocket) -> Colour {
    match (Bet::Red.holds(pocket), Bet::Black.holds(pocket)) {
        (true, _) => POCKET_RED,
        (_, true) => INK,
        _ => POCKET_GREEN,
    }
}

impl Plot for Pockets {
    fn title(&self) -> String {
        format!("Pockets in {}", counted(self.spins, "spin"))
    }

    fn caption(&self) -> String {
        format!(
            "Each pocket's expected count is {}, and its bar shows by how much it came more or less often. \
             Even on a fair wheel, a bar or two may well end outside the band.",
            rounded(self.expected)
        )
    }

    fn draw(&self, canvas: &mut Canvas) {
        let expected = format!("Expected count: {}", rounded(self.expected));
        legend::draw(canvas, [(Key::Line(Pen::AXIS), expected.as_str()), RANGE]);
        // On a phone, only half of the numbers fit side by side.
        let (places, height) = match canvas.width.is_wide() {
            true => (self.excesses.len(), 190.0),
            false => (self.excesses.len().div_ceil(2), 125.0),
        };
        let panels: Vec<_> =
            self.excesses.chunks(places).map(|arc| self.draw_arc(canvas, arc, places, height)).collect();
        panels[0].draw_x_label(canvas);
    }
}
