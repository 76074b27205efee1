//! What a screen needs besides the rest of `workflow`: it has fields where a command has flags, and bytes
//! where that has files.

pub(crate) mod anydice;
pub(crate) mod editing;
pub(crate) mod fields;
pub(crate) mod pieces;
pub(crate) mod verdict;

use std::io::{self, Write};
use std::num::NonZeroUsize;

// What the calls of `workflow` take and give.
use crate::document::Printable;
pub(crate) use crate::document::plot::Width;
pub(crate) use crate::document::plot::chart::Chart;
pub(crate) use crate::document::{Align, Table};
use crate::engine::{Engine, Kernel, KernelChoice};
pub(crate) use crate::error::{Message, Remedy};
pub(crate) use crate::experiment::Plan;
pub(crate) use crate::keys::Fault;
pub(crate) use crate::language::{Cause, Remark};
pub(crate) use crate::phrases::{counted, first_few, printable};
pub(crate) use crate::recorded::Columns;
pub(crate) use crate::report::answer::{Headline, Summary};
pub(crate) use crate::report::plot::View;

/// A screen has a worker for each core, and each has one of these.
pub(crate) fn engine() -> Result<Engine, String> {
    Ok(Engine::new(
        Kernel::choose(KernelChoice::Auto).map_err(|why| why.to_string())?,
        Some(NonZeroUsize::MIN),
    ))
}

pub(crate) fn written(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<String, String> {
    let mut bytes = Vec::new();
    write(&mut Printable::new(&mut bytes)).map_err(|why| why.to_string())?;
    String::from_utf8(bytes).map_err(|why| why.to_string())
}

/// None for a field that was left empty.
pub(crate) fn filled(field: &str) -> Option<&str> {
    Some(field.trim()).filter(|text| !text.is_empty())
}
