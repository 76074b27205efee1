//! The longest runs against theory, as the size grows.

use crate::document::plot::axis::{Axis, Scale};
use crate::document::plot::canvas::Canvas;
use crate::document::plot::chart::Plot;
use crate::document::plot::legend;
use crate::document::plot::legend::Key;
use crate::document::plot::panel::Panel;
use crate::document::plot::path::Path;
use crate::document::plot::style::{Marker, Pen, SERIES};
use crate::experiment::{RunResults, TrialResults};
use crate::report::plot::RANGE;
use crate::report::plot::sizes::{Sizes, size_axis};
use crate::statistics::{Measure, Statistic};
use crate::wheel::{Bet, Roulette};

const MOST_SIZES: usize = 24;
/// Kinds stand this many pixels apart, so that equal lengths don't hide each other.
const APART: f64 = 5.0;

pub(super) struct LongestRuns {
    bets: Vec<Bet>,
    sizes: Vec<AtSize>,
    remarks: String,
}

struct AtSize {
    size: f64,
    /// Its theory is that of every bet.
    first: Statistic,
    /// For each kind, the mean over this size's trials.
    lengths: Vec<f64>,
}

impl LongestRuns {
    pub fn new(run: RunResults<'_>, roulette: &Roulette) -> Self {
        let sizes = Sizes::of(run, 1, MOST_SIZES);
        let at_size = |trials: &Vec<TrialResults>| AtSize {
            size: trials[0].size as f64,
            first: trials[0].statistic(Measure::longest(roulette.longest[0])),
            lengths: roulette.longest.iter().map(|&bet| mean_length(trials, bet)).collect(),
        };
        let pooled = if sizes.have_several_trials() {
            " Each mark is the mean over all trials of its size."
        } else {
            ""
        };
        Self {
            bets: roulette.longest.clone(),
            sizes: sizes.trials.iter().map(at_size).collect(),
            remarks: format!("{pooled}{}", sizes.remark()),
        }
    }
}

fn mean_length(trials: &[TrialResults<'_>], bet: Bet) -> f64 {
    let lengths = trials.iter().filter_map(|trial| trial.statistic(Measure::longest(bet)).value);
    lengths.map(|length| length.to_f64()).sum::<f64>() / trials.len() as f64
}

impl Plot for LongestRuns {
    fn title(&self) -> String {
        "The longest runs grow slowly".to_owned()
    }

    fn caption(&self) -> String {
        // Each kind holds 18 pockets, and log(10) / log(37 / 18) is 3.2; with 38 it is 3.1.
        format!(
            "In long trials, ten times the spins add only about three to the longest run.{}",
            self.remarks
        )
    }

    fn draw(&self, canvas: &mut Canvas) {
        let markers = SERIES.map(|(_, marker)| Marker { radius: 4.0, ..marker });
        let bets = markers.iter().zip(&self.bets).map(|(&marker, bet)| (Key::Point(marker), bet.name()));
        legend::draw(canvas, bets.chain([(Key::Line(Pen::THEORY), "Exact mean"), RANGE]));

        let ranges: Vec<_> = self
            .sizes
            .iter()
            .filter_map(|at| at.first.range.map(|range| (at.size, range.low.to_f64(), range.high.to_f64())))
            .collect();
        let lengths = self.sizes.iter().flat_map(|at| at.lengths.iter().copied());
        let y = Axis::from_zero(
            "Longest run, in spins",
            Scale::Whole,
            lengths.chain(ranges.iter().map(|range| range.2)),
        );
        let panel = Panel::new(canvas, 230.0, size_axis("spin", self.sizes.iter().map(|at| at.size)), y);
        canvas.shade(&panel.band(&ranges));
        canvas.stroke(
            &Path::through(
                self.sizes.iter().filter_map(|at| Some(panel.at(at.size, at.first.theory?.to_f64()))),
            ),
            Pen::THEORY,
        );
        for (place, &marker) in markers.iter().enumerate().take(self.bets.len()) {
            let shift = APART * (place as f64 - (self.bets.len() - 1) as f64 / 2.0);
            canvas.mark(
                self.sizes.iter().map(|at| (panel.x(at.size) + shift, panel.y(at.lengths[place]))),
                marker,
            );
        }
    }
}
