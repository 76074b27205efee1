//! The runs of a sweep as overlaid curves: the chance of each total, and of at least that total.

use crate::document::plot::axis::{Axis, Scale};
use crate::document::plot::canvas::Canvas;
use crate::document::plot::chart::Plot;
use crate::document::plot::legend;
use crate::document::plot::legend::Key;
use crate::document::plot::panel::Panel;
use crate::document::plot::path::Path;
use crate::document::plot::style::SERIES;
use crate::experiment::{Comparison, RunResults};
use crate::phrases::{Noun, grouped};
use crate::report::bins::{Bins, Shares, union};

/// Marks that would stand closer than this many pixels are thinned out.
const MARK_ROOM: f64 = 12.0;

pub(super) struct Overlay {
    noun: Noun,
    bins: Bins,
    curves: Vec<Curve>,
    /// All of the sweep's, drawn or not.
    runs: usize,
}

struct Curve {
    name: String,
    exactly: Vec<(f64, f64)>,
    at_least: Vec<(f64, f64)>,
}

impl Overlay {
    /// Its runs' outcomes must be amounts in the same unit, and one must have some to show.
    pub fn can_show(comparison: &Comparison<'_>) -> bool {
        let types = Vec::from_iter(comparison.runs.iter().map(|run| run.frequencies().outcome_type.clone()));
        let has_some =
            |run: &RunResults| run.has_theory() || run.leading_trial().is_some_and(|trial| trial.kept > 0);
        types.iter().all(|of| of.is_ordered() && of.denominator() == types[0].denominator())
            && comparison.runs.iter().take(SERIES.len()).any(has_some)
    }

    pub fn new(comparison: &Comparison<'_>) -> Self {
        let runs: Vec<_> =
            comparison.runs.iter().take(SERIES.len()).filter_map(|&run| named_shares(run)).collect();
        let bins = Bins::new(union(runs.iter().map(|(_, shares)| shares.visible())), 1)
            .of_type(&comparison.runs[0].frequencies().outcome_type.clone());
        let curves = runs.into_iter().map(|(name, shares)| Curve::new(name, &shares, &bins)).collect();
        Self { noun: comparison.noun(), bins, curves, runs: comparison.runs.len() }
    }

    fn draw_panel(
        &self,
        canvas: &mut Canvas,
        x_label: &str,
        y_label: &str,
        points: fn(&Curve) -> &[(f64, f64)],
    ) {
        let heights = self.curves.iter().flat_map(points).map(|&(_, chance)| chance);
        let x = self.bins.axis(x_label.to_owned(), 0.0);
        let panel = Panel::new(canvas, 190.0, x, Axis::from_zero(y_label, Scale::Percent, heights));
        let stride = (MARK_ROOM * self.bins.count() as f64 / (panel.right - panel.left)).ceil() as usize;
        for (curve, (pen, marker)) in self.curves.iter().zip(SERIES) {
            let points = points(curve).iter().map(|&(total, chance)| panel.at(total, chance));
            canvas.stroke(&Path::through(points.clone()), pen);
            canvas.mark(points.step_by(stride), marker);
        }
    }
}

/// Exact where there is theory, and otherwise those of the largest trial.
fn named_shares(run: RunResults<'_>) -> Option<(String, Shares)> {
    let name = &run.run().name;
    Some(match run.distribution() {
        Some(distribution) => (name.clone(), Shares::exact(distribution)),
        None => (
            format!("simulated {name}"),
            Shares::of(&run.leading_trial().filter(|trial| trial.kept > 0)?.frequencies()),
        ),
    })
}

impl Curve {
    fn new(name: String, shares: &Shares, bins: &Bins) -> Self {
        let mut curve = Self { name, exactly: Vec::new(), at_least: Vec::new() };
        let mut rest = 1.0 - shares.below(bins.first(0));
        for (place, chance) in shares.in_bins(bins).into_iter().enumerate() {
            if bins.first(place + 1) > *shares.totals().start() && bins.first(place) <= *shares.totals().end()
            {
                curve.exactly.push((bins.middle(place), chance));
            }
            curve.at_least.push((bins.amount(bins.first(place) as f64), rest));
            rest -= chance;
        }
        curve
    }
}

impl Plot for Overlay {
    fn title(&self) -> String {
        "Chances compared".to_owned()
    }

    fn caption(&self) -> String {
        let Noun { one, several } = self.noun;
        let mut caption = format!(
            "Above, the chance of each {one}. Below, the chance of that {one} or more, so the higher curve is \
             the better bet for meeting a target."
        );
        if self.bins.gathered > 1 {
            caption +=
                &format!(" Each point above gathers {} neighbouring {several}.", grouped(self.bins.gathered));
        }
        if self.runs > self.curves.len() {
            caption += &format!(" It shows the first {} of {} runs.", self.curves.len(), grouped(self.runs));
        }
        caption
    }

    fn draw(&self, canvas: &mut Canvas) {
        let keys = SERIES.into_iter().map(|(pen, marker)| Key::Curve(pen, marker));
        legend::draw(canvas, keys.zip(self.curves.iter().map(|curve| curve.name.as_str())));
        self.draw_panel(canvas, &self.bins.label(self.noun), "Chance of exactly this", |curve| {
            &curve.exactly
        });
        self.draw_panel(canvas, &self.noun.heading(), "Chance of at least this", |curve| &curve.at_least);
    }
}
