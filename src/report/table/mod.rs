//! The tables that any kind of run can have.

mod comparison;
mod counts;
mod joint;
mod sizes;
mod summary;
mod trial;

pub(super) use comparison::of_comparison;
pub(crate) use counts::{in_place_of_counts, of_chances, of_counts, with_bars};
pub(super) use joint::of_joint;
pub(super) use sizes::side_by_side;
pub(super) use summary::summaries;
pub(crate) use trial::of_statistics;
