//! What may be asked of a folder that claims another layout than this release's.

use std::cmp::Ordering;

use crate::experiment::{Plan, Run};
use crate::report::LAYOUT;

/// The tables that plans of earlier layouts have gained, each with the layout that brought it.
const LATER_TABLES: [(&str, u32); 1] = [(".curve.csv", 3)];
/// The same for the columns at the end of a table.
const LATER_COLUMNS: [(&str, u32); 2] = [("ci_low", 4), ("ci_high", 4)];

/// A folder's layout, as seen from this release's.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Age {
    Older(u32),
    Same,
    /// It has all that this release's has, and perhaps more.
    Newer,
}

impl Age {
    pub fn of(layout: u32) -> Self {
        match layout.cmp(&LAYOUT) {
            Ordering::Less => Self::Older(layout),
            Ordering::Equal => Self::Same,
            Ordering::Greater => Self::Newer,
        }
    }

    /// The tables that name texts of parameters as they were, before [`crate::store::upgraded_plan`] rewrote them.
    pub fn outdated_tables(self, plan: &Plan) -> impl Iterator<Item = String> {
        let is_renamed = |run: &Run| !run.name.contains(&run.setting.after(""));
        let sweeps = plan.sweeps.iter().filter(move |_| matches!(self, Self::Older(_)));
        sweeps
            .filter(move |sweep| plan.runs[sweep.runs.clone()].iter().any(is_renamed))
            .map(|sweep| format!("{}.curve.csv", sweep.file_stem))
    }

    pub fn had_column(self, name: &str) -> bool {
        let Self::Older(layout) = self else { return true };
        LATER_COLUMNS.iter().all(|&(later, first)| layout >= first || name != later)
    }

    /// Asked of a file that this release makes. An older folder needs just the plots that its manifest names.
    pub fn had_file(self, name: &str) -> bool {
        let Self::Older(layout) = self else { return true };
        !name.ends_with(".svg")
            && LATER_TABLES.iter().all(|&(ending, first)| layout >= first || !name.ends_with(ending))
    }
}
