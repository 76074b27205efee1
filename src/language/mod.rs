//! The dice language: from text to a checked tree, and what a roll of that tree gives.

mod caps;
mod check;
mod context;
mod data;
mod dice_list;
mod evaluate;
mod expression;
mod faces;
mod fingerprint;
mod labels;
mod limits;
mod meaning;
mod names;
mod notation;
mod offers;
mod parameter;
#[cfg(test)]
pub(crate) mod random;
mod relation;
mod remark;
mod scope;
mod simple_sum;
mod spelling;
#[cfg(test)]
mod tests;
pub(crate) mod tree;
mod typed;
mod value_set;
mod words;

pub(crate) use caps::{Caps, CountKey, OpenCount, OtherCaps};
pub(crate) use context::Context;
pub(crate) use data::{Data, Datum};
pub(crate) use dice_list::{Cell, DiceList, Sequel};
pub(crate) use evaluate::{Draws, Evaluator, Fault, MAX_OPTIONS, Options, StreamDraws, Used};
pub(crate) use expression::{Expression, Roll, RollFault};
pub(crate) use faces::Faces;
pub(crate) use labels::Labels;
pub(crate) use limits::{LONGEST_RESULT_NAME, MAX_DICE, MAX_EXPLODE_DEPTH, MAX_SIDES, MAX_TOTALS};
pub(crate) use meaning::Output;
pub(crate) use notation::names::check_name;
pub(crate) use notation::pieces::{split_at, without_comments};
pub(crate) use parameter::{Fraction, Parameter};
pub(crate) use relation::Relation;
#[cfg(any(test, feature = "screen"))]
pub(crate) use remark::Cause;
pub(crate) use remark::{Offer, Remark, Rewrite};
pub(crate) use scope::{Checked, NO_DICE, Scope, Start, Turn};
pub(crate) use tree::Keep;
pub(crate) use typed::Type;
