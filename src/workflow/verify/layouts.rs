//! What may be asked of a folder that claims another layout than this release's.

use std::cmp::Ordering;

use crate::report::LAYOUT;

/// The tables that plans of earlier layouts have gained, each with the layout that brought it.
const LATER_TABLES: [(&str, u32); 1] = [(".curve.csv", 3)];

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

    /// Asked of a file that this release makes. An older folder needs just the plots that its manifest names.
    pub fn had_file(self, name: &str) -> bool {
        let Self::Older(layout) = self else { return true };
        !name.ends_with(".svg")
            && LATER_TABLES.iter().all(|&(ending, first)| layout >= first || !name.ends_with(ending))
    }
}
