//! The caps of counts that depend on a game's state, as in `(left)d6`. Only the whole game can tell them, so it
//! reads its texts with guesses first.

use std::collections::BTreeMap;

use super::tree::{Bindings, Choice};

/// Large enough that no doubt about a text arises from it, and that most games never pass it.
const GUESS: i64 = 30;
const MOST_BY_BOUNDS: i64 = 1000;

/// A count as it is written, and where. All its uses share one cap.
pub(crate) type CountKey = (String, usize);

#[derive(Debug, Clone, Default)]
pub(crate) struct Caps {
    pub known: BTreeMap<CountKey, i64>,
    pub of_others: OtherCaps,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum OtherCaps {
    #[default]
    Refused,
    Guessed,
    /// The upper bound of the count, where the state has been given bounds.
    Bounded,
}

/// One use of such a count.
#[derive(Debug, Clone)]
pub(crate) struct OpenCount {
    pub key: CountKey,
    /// The last is the count itself.
    pub bindings: Bindings,
    /// Where it depends on that.
    pub choice: Option<Choice>,
    pub bound: i64,
}

impl Caps {
    pub fn of(&self, key: &CountKey, bound: i64) -> Option<i64> {
        self.known.get(key).copied().or(match self.of_others {
            OtherCaps::Refused => None,
            OtherCaps::Guessed => Some(GUESS),
            OtherCaps::Bounded => (bound <= MOST_BY_BOUNDS).then_some(bound),
        })
    }
}
