//! From results to the bytes of each file. Nothing here touches the file system.

pub(crate) mod number;
pub(crate) mod table;

/// The version of the layout: which files there are, and their wording.
pub(crate) const LAYOUT: u32 = 1;
