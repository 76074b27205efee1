//! From the text of a plan to a typed plan that can't be invalid, or to diagnostics.

mod diagnostics;
mod draft;
mod examples;
mod hints;
mod limits;
mod names;
mod syntax;
mod tables;
#[cfg(test)]
mod tests;
mod top;
mod write;

pub(crate) use diagnostics::Diagnostics;
#[cfg(feature = "python")]
pub(crate) use draft::Examined;
pub(crate) use draft::{Draft, Overrides};
pub(crate) use examples::examples;
pub(crate) use limits::{MAX_BYTES, MAX_HISTOGRAM_ROWS, MAX_TRIALS, check_rows};
pub(crate) use names::folder_name;
pub(crate) use top::schema;
#[cfg(feature = "screen")]
pub(crate) use top::sections;
