//! The law of large numbers: the histogram's error shrinks as the size grows.

use super::sizes::{Sizes, size_axis};
use crate::document::plot::axis::{Axis, Scale};
use crate::document::plot::canvas::Canvas;
use crate::document::plot::chart::Plot;
use crate::document::plot::legend;
use crate::document::plot::legend::Key;
use crate::document::plot::panel::Panel;
use crate::document::plot::path::Path;
use crate::document::plot::style::{Marker, Pen};
use crate::experiment::{RunResults, TrialResults};
use crate::report::words;
use crate::statistics::histogram;
use crate::theory::Distribution;

const MOST_SIZES: usize = 40;
/// An error that is this much smaller than theory's is a perfect match, but for rounding.
const PERFECT: f64 = 1e-9;

/// The error is the root mean square of share less chance, over all outcomes. Unlike the error
/// of the mean, it suits a wheel too, and is steady enough to show the law in a single trial.
pub(super) struct Convergence {
    play: String,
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
        let at_size = |trials: &Vec<TrialResults>| {
            let counts: Vec<_> =
                trials.iter().filter(|trial| trial.kept > 0).map(|trial| trial.counts()).collect();
            let kept: f64 = trials.iter().map(|trial| trial.kept as f64).sum();
            (kept > 0.0).then(|| {
                let (measured, theory) = histogram::share_errors(&counts, distribution);
                AtSize { size: kept / counts.len() as f64, measured, theory }
            })
        };
        let sizes = Sizes::of(run, 1, MOST_SIZES);
        let over = if sizes.have_several_trials() { " Each dot pools all trials of its size." } else { "" };
        Self {
            play: run.leading_trial().map(words::kept_play).unwrap_or_default(),
            errors: sizes.trials.iter().filter_map(at_size).collect(),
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
        let panel = Panel::new(canvas, 220.0, size_axis(&self.play, self.errors.iter().map(|at| at.size)), y);
        canvas.stroke(&Path::through(self.errors.iter().map(|at| panel.at(at.size, at.theory))), Pen::THEORY);
        canvas.mark(self.imperfect().map(|at| panel.at(at.size, at.measured)), Marker::SIMULATED);
    }
}
