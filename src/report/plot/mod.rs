//! The figures, as SVG. `gallery` chooses them, each kind has a file of its own, and all are
//! drawn with `panel` and `legend` on a `canvas`.

mod answers;
mod axis;
mod bins;
mod canvas;
mod chart;
mod close_up;
mod convergence;
mod figure;
mod gallery;
mod histogram;
mod legend;
mod longest;
mod overlay;
mod panel;
mod path;
mod pockets;
mod shorten;
mod sizes;
mod source;
mod spread;
mod style;

pub(crate) use canvas::Width;
pub(crate) use figure::Figure;
pub(super) use gallery::{Gallery, galleries};
pub(crate) use shorten::shorten;

use crate::results::Results;

/// Every figure that the page shows. Nothing is drawn yet.
pub(crate) fn figures(results: &Results) -> Vec<Figure<'_>> {
    galleries(results).into_iter().flat_map(|gallery| gallery.figures).collect()
}
