//! What is played, how often, and what came of it, whatever the kind of experiment.
//!
//! A [`Presentation`] is handed the results of its own runs, so the interface and those views are one module.
//! [`Results`] holds only tallies and theory. Rows and statistics are worked out when they are asked
//! for, so keep them if you need them twice.

mod assessment;
mod comparison;
mod curve;
mod kind;
#[cfg(feature = "cli")]
mod memo;
mod model;
mod plan;
mod presentation;
mod results;
mod run_results;
mod summary;
#[cfg(test)]
mod tests;
mod trial;
mod trial_results;

pub(crate) use assessment::{Assessment, VERY_UNUSUAL};
pub(crate) use comparison::{Comparison, ComparisonRow};
pub(crate) use curve::{Curve, CurveFigure, Point};
pub(crate) use kind::Experiment;
#[cfg(feature = "cli")]
pub(crate) use memo::Memo;
pub(crate) use model::{Findings, Model, PlayFault, Theory};
pub use plan::Plan;
pub(crate) use plan::{Run, Setting, Sweep};
pub(crate) use presentation::{Presentation, WriteRows};
pub(crate) use results::Results;
pub(crate) use run_results::{MOST_SHOWN_REPLICATES, RunResults};
pub(crate) use summary::{Summary, SummaryRow};
pub(crate) use trial::Trial;
pub(crate) use trial_results::TrialResults;
