//! All that can be known of a game without playing it. Its `graph` is valued by the `solver`, which gives
//! the `strategy`. That leaves a `chain` where only chance decides, whose theory is `exact`.

pub(crate) mod caps;
pub(crate) mod chain;
pub(crate) mod exact;
pub(crate) mod graph;
pub(crate) mod solver;
pub(crate) mod strategy;

pub(crate) use strategy::Playable;
