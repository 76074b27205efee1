//! What a text's meaning depends on, besides the text.

use super::Parameter;
use super::limits::DEFAULT_EXPLODE_DEPTH;
use crate::wheel::Wheel;

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Context {
    pub explode_depth: u32,
    pub wheel: Wheel,
    /// Their names match in any letter case.
    pub parameters: Vec<(String, Parameter)>,
}

impl Default for Context {
    fn default() -> Self {
        Self { explode_depth: DEFAULT_EXPLODE_DEPTH, wheel: Wheel::European, parameters: Vec::new() }
    }
}

impl Context {
    pub(super) fn parameter(&self, name: &str) -> Option<&Parameter> {
        self.parameters.iter().find(|(known, _)| known.eq_ignore_ascii_case(name)).map(|(_, value)| value)
    }

    /// Those parameters that are text.
    pub(super) fn texts(&self) -> impl Iterator<Item = (&str, &str)> {
        self.parameters.iter().filter_map(|(name, value)| match value {
            Parameter::Text(text) => Some((name.as_str(), text.as_str())),
            _ => None,
        })
    }
}
