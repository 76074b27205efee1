//! A strategy as people are shown it.

mod advice;
mod decisions;
mod map;
mod table;

pub(crate) use advice::Advice;
pub(super) use decisions::Decisions;
