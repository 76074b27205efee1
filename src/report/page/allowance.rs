//! What keeps the page under 2 MB, whatever the plan.

use maud::Markup;

/// The rest is for what is always shown: up to 50 sections' headings, at under 8 kB each.
pub(super) const FIGURE_BYTES: usize = 900_000;
pub(super) const TABLE_BYTES: usize = 600_000;

/// The bytes that are still free for some part of the page.
pub(super) struct Allowance(pub usize);

impl Allowance {
    /// Gives `markup` back if there is room for it.
    pub fn admit(&mut self, markup: Markup) -> Option<Markup> {
        self.0 = self.0.checked_sub(markup.0.len())?;
        Some(markup)
    }
}
