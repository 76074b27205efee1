//! The figures that more than one kind of experiment has, and the choice among all of a plan's.

mod chances;
mod close_up;
mod convergence;
mod gallery;
mod heat_map;
mod histogram;
mod lines;
mod number_lines;
mod run_figures;
pub(crate) mod sizes;
pub(crate) mod source;
mod spread;

pub(crate) use chances::{Chances, View};
pub(super) use gallery::{Gallery, galleries};
pub(crate) use heat_map::HeatMap;
pub(crate) use histogram::Histogram;
pub(crate) use lines::{Line, Lines, LinesPanel};
pub(crate) use number_lines::{NumberLines, Question};
pub(crate) use run_figures::{RunFigures, has_several_sizes, of_outcomes};

use crate::document::plot::legend::Key;

pub(crate) const RANGE: (Key, &str) = (Key::Band, "95% of fair trials");
