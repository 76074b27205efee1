//! Turns what older releases stored into today's forms.
//!
//! Up to layout 3 and format 1, every text was taken to the letter: `3d6 >= 10` counted dice, and `1/3` was 0.
//! So such a text is read with [`Context::is_literal`](crate::language::Context), and each refusal gives the
//! words that say its meaning today.

mod plan;
mod record;

pub(crate) use plan::upgraded_plan;
pub(super) use record::Matcher;
pub(crate) use record::mean_the_same;

use crate::experiment::{Experiment, PlayFault};
use crate::kinds::game::Game;

/// The last layout, and the last format, whose texts were taken to the letter.
pub(super) const LITERAL_LAYOUT: u32 = 3;
pub(super) const LITERAL_FORMAT: u32 = 1;

/// What older releases did with it that no plan can ask for now. It takes a game's strategy and theory to tell.
pub(crate) fn lost_meaning(experiment: &Experiment) -> Result<Option<&'static str>, PlayFault> {
    let Some(game) = experiment.of_kind::<Game>() else { return Ok(None) };
    Ok(if game.depends_on_turns_left()? {
        Some("was played with a strategy that took no account of `max_turns`")
    } else {
        game.may_run_out()?.then_some("took a card from an empty deck for a 0")
    })
}
