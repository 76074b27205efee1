//! The law of large numbers: the histogram's error shrinks as the size grows.

use super::axis::{Axis, Scale};
use super::canvas::Canvas;
use super::chart::Plot;
use super::legend::{self, Key};
use super::panel::Panel;
use super::path::Path;
use super::sizes::{Sizes, size_axis};
use super::style::{Marker, Pen};
use crate::report::words;
use crate::results::{RunResults, TrialResults};
use crate::theory::Distribution;

const MOST_SIZES: usize = 40;
/// An error that is this much smaller than theory's is a perfect match, but for rounding.
const PERFECT: f64 = 1e-9;

/// The error is the root mean square of share less chance, over all outcomes. Unlike the error
/// of the mean, it suits a wheel too, and is steady enough to show the law in a single trial.
pub(super) struct Convergence {
    play: &'static str,
    errors: Vec<AtSize>,
    remarks: String,
}

struct AtSize {
    size: f64,
    measured: f64,
    theory: f64,
}

impl Convergence {
    /// `distribution` has at least two outcomes.
    pub fn new(run: RunResults<'_>, distribution: &Distribution) -> Self {
        let chances: Vec<f64> = distribution.chances().iter().map(|chance| chance.to_f64()).collect();
        let outcomes = distribution.chances().iter().filter(|chance| !chance.is_zero()).count() as f64;
        let variance = chances.iter().map(|chance| chance * (1.0 - chance)).sum::<f64>() / outcomes;
        let at_size = |trials: &Vec<TrialResults>| {
            let size = trials[0].size as f64;
            let counts = trials.iter().flat_map(|trial| trial.tally.counts().iter().zip(&chances));
            let squares: f64 =
                counts.map(|(&count, chance)| count as f64 / size - chance).map(|gap| gap * gap).sum();
            AtSize {
                size,
                measured: (squares / outcomes / trials.len() as f64).sqrt(),
                theory: (variance / size).sqrt(),
            }
        };
        let sizes = Sizes::of(run, 1, MOST_SIZES);
        let over = if sizes.have_several_trials() { " Each dot pools all trials of its size." } else { "" };
        Self {
            play: words::play(run.run()),
            errors: sizes.trials.iter().map(at_size).collect(),
            remarks: format!("{over}{}", sizes.remark()),
        }
    }

    /// A logarithmic axis has no place for 0.
    fn imperfect(&self) -> impl Iterator<Item = &AtSize> {
        self.errors.iter().filter(|at| at.measured > PERFECT * at.theory)
    }
}

impl Plot for Convergence {
    fn title(&self) -> String {
        "The error shrinks as trials grow".to_owned()
    }

    fn caption(&self) -> String {
        let perfect = self.imperfect().count() < self.errors.len();
        format!(
            "The error is the typical gap (root mean square) between an outcome's share of the {0}s and its \
             exact chance. A hundred times the {0}s make it ten times smaller.{1}{2}",
            self.play,
            self.remarks,
            if perfect { " An error of 0 has no dot." } else { "" }
        )
    }

    fn draw(&self, canvas: &mut Canvas) {
        legend::draw(
            canvas,
            [(Key::Point(Marker::SIMULATED), "Simulated"), (Key::Line(Pen::THEORY), "Theory")],
        );
        let errors = self.errors.iter().map(|at| at.theory).chain(self.imperfect().map(|at| at.measured));
        let y = Axis::around("Error of a share (log scale)", Scale::Logarithmic, errors);
        let panel = Panel::new(canvas, 220.0, size_axis(self.play, self.errors.iter().map(|at| at.size)), y);
        canvas.stroke(&Path::through(self.errors.iter().map(|at| panel.at(at.size, at.theory))), Pen::THEORY);
        canvas.mark(self.imperfect().map(|at| panel.at(at.size, at.measured)), Marker::SIMULATED);
    }
}
