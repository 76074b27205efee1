//! What the whole numbers of a result stand for. Tallies and theory know only the numbers; tables, plots
//! and sentences ask here how to show them.

use std::sync::Arc;

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(crate) enum OutcomeType {
    Whole,
    /// 1 and 0.
    YesOrNo,
    /// The number is the draw that gives the pocket.
    Pocket,
    /// The number is the numerator.
    Decimal {
        denominator: i64,
    },
    /// The number is a place in this list.
    Label(Arc<[String]>),
}
