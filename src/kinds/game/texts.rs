//! A game as it was written, and what may be said of a part of it.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::experiment::Setting;
use crate::keys;
use crate::language::{Offer, Remark, Rewrite};
use crate::wheel::Wheel;

pub(super) const MAX_TURNS: u32 = 1_000_000;

#[derive(Debug, Clone)]
pub(super) struct Texts {
    pub parameters: Vec<(String, crate::language::Parameter)>,
    pub data: crate::language::Data,
    pub marks: crate::tally::Marks,
    pub wheel: Wheel,
    /// As in [`crate::language::Context`].
    pub is_literal: bool,
    pub explode_depth: Option<u32>,
    /// From 1 to [`MAX_TURNS`].
    pub max_turns: Option<u32>,
    /// Each name with its number at the start.
    pub state: Vec<(String, String)>,
    pub roll: String,
    pub rules: Vec<RuleTexts>,
    pub score: Option<String>,
    /// What is wanted, and whether as much of it as can be had.
    pub goal: Option<(String, bool)>,
    pub opponent: Option<String>,
    pub watch: Vec<String>,
}

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(super) struct RuleTexts {
    pub when: Option<String>,
    pub set: Vec<(String, String)>,
    pub end: Option<String>,
}

/// A place in [`Texts`]. A rule's place comes first, and all count from 0.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(super) enum Part {
    Game,
    StateName(usize),
    State(usize),
    Roll,
    Rules,
    Rule(usize),
    When(usize),
    SetName(usize, usize),
    Set(usize, usize),
    End(usize),
    Score,
    Goal,
    Opponent,
    Watch(usize),
}

/// An error or a warning.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) struct Fault {
    pub part: Part,
    /// Within the part's text; None for all of it.
    pub bytes: Option<Range<usize>>,
    pub message: String,
    pub offers: Vec<Offer>,
    pub literal: Option<Box<Rewrite>>,
}

impl Texts {
    /// All that are in the dice language, in the order that their labels are listed in.
    pub fn all(&self) -> impl Iterator<Item = &str> {
        let state = self.state.iter().map(|(_, text)| text);
        let rules =
            self.rules.iter().flat_map(|rule| rule.when.iter().chain(rule.set.iter().map(|(_, text)| text)));
        state.chain([&self.roll]).chain(rules).chain(&self.score).chain(&self.opponent).map(String::as_str)
    }
}

impl Part {
    pub(super) fn fault(self, message: impl Into<String>) -> Fault {
        Fault { part: self, bytes: None, message: message.into(), offers: Vec::new(), literal: None }
    }

    pub(super) fn remark(self, remark: Remark) -> Fault {
        Fault {
            part: self,
            bytes: Some(remark.span),
            message: remark.message,
            offers: remark.offers,
            literal: remark.literal,
        }
    }
}

/// Where the parts stand in the plan, for faults that are found long after it was read.
#[derive(Debug, Clone, Default)]
pub(super) struct Locations {
    pub spans: Arc<HashMap<Part, Range<usize>>>,
    /// Of the parameters, where the game is one of a sweep.
    pub setting: Setting,
}

impl Locations {
    /// Marks the whole of the fault's part.
    pub fn locate(&self, fault: &Fault) -> keys::Fault {
        let span = self.spans.get(&fault.part).or(self.spans.get(&Part::Rules)).cloned();
        keys::Fault {
            span,
            literal: fault.literal.clone(),
            ..keys::Fault::of_file(self.setting.after(&fault.message))
        }
    }
}
