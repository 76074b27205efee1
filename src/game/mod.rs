//! Games of many turns, in three floors, each of which uses only those before it: the `rules`, how to
//! `solve` them, and how to `play` them. Their keys and their wording are in `kinds`.

pub(crate) mod play;
pub(crate) mod rules;
pub(crate) mod solve;
