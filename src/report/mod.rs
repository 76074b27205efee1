//! From results to the bytes of each file. Nothing here touches the file system.

#[cfg(feature = "screen")]
pub(crate) mod answer;
mod bins;
pub(crate) mod csv;
pub(crate) mod curve;
mod files;
mod formats;
mod grid;
mod groups;
pub(crate) mod notes;
mod outline;
pub(crate) mod page;
pub(crate) mod plot;
pub(crate) mod quick;
pub(crate) mod records;
pub(crate) mod rounding;
pub(crate) mod table;
#[cfg(test)]
mod tests;
pub(crate) mod watched;
pub(crate) mod words;

#[cfg(feature = "python")]
pub(crate) use files::csv_files;
pub(crate) use files::files;
pub(crate) use formats::write_text;
pub(crate) use outline::write_answer;

/// The version of the layout: which files there are, and their wording.
pub(crate) const LAYOUT: u32 = 4;
