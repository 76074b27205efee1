//! The kinds of experiment, each in a folder of its own.

mod declaration;
pub(crate) mod dice;
pub(crate) mod game;
mod inference;
pub(crate) mod parameters;
pub(crate) mod roulette;

pub(crate) use declaration::{Declaration, Form, Variant};

/// Every kind of run that a plan may hold.
pub(crate) fn all() -> Vec<Form> {
    vec![
        Form::of::<dice::keys::PairKeys>(),
        Form::of::<dice::keys::CollectionKeys>(),
        Form::of::<roulette::keys::RouletteKeys>(),
        Form::of::<game::keys::GameKeys>(),
    ]
}
