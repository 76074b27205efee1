//! From the text of a plan to a typed plan that can't be invalid, or to diagnostics.

mod model;

pub use model::Plan;
pub(crate) use model::{CsvStyle, Layout, Run, Sweep};
