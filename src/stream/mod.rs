//! Stream 1: every draw is a pure function of its trial, its die and its position.
//!
//! `reference` is the definition, written to be read. The vector path must equal it.

mod fresh;
mod reference;

pub(crate) use fresh::fresh_seed;
pub(crate) use reference::Stream;
