//! What a text's meaning depends on, besides the text.

use super::{Data, Parameter};
use crate::wheel::Wheel;

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Context {
    /// The most extra rolls of a die, where the rules have a cap.
    pub explode_depth: Option<u32>,
    pub wheel: Wheel,
    /// Their names match in any letter case.
    pub parameters: Vec<(String, Parameter)>,
    pub data: Data,
    /// Whether a text is also refused where its plain meaning isn't its literal one, as for `3d6 >= 10`.
    pub is_literal: bool,
}

impl Default for Context {
    fn default() -> Self {
        Self {
            explode_depth: None,
            wheel: Wheel::European,
            parameters: Vec::new(),
            data: Data::default(),
            is_literal: false,
        }
    }
}

impl Context {
    pub(super) fn parameter(&self, name: &str) -> Option<&Parameter> {
        self.parameters.iter().find(|(known, _)| known.eq_ignore_ascii_case(name)).map(|(_, value)| value)
    }

    /// Whether a parameter or a pool of `data` has this name.
    pub(super) fn has(&self, name: &str) -> bool {
        self.parameter(name).is_some() || self.data.names().any(|own| own == name)
    }

    /// Those parameters that are text.
    pub(super) fn texts(&self) -> impl Iterator<Item = (&str, &str)> {
        self.parameters.iter().filter_map(|(name, value)| match value {
            Parameter::Text(text) => Some((name.as_str(), text.as_str())),
            _ => None,
        })
    }
}
