//! Many plays at once, a turn at a time. The counts and faults equal those of a `plain` play.
//!
//! A `batch` keeps track of the plays that are still going. They step through a `table` where the
//! game has few enough states, and through its `compiled` rules otherwise. Where those can't be had,
//! its turns are `remembered`.

mod batch;
mod columns;
mod compiled;
mod cost;
mod counter;
mod dealt;
pub(crate) mod plain;
mod remembered;
mod small_table;
mod state_column;
mod table;
#[cfg(test)]
mod tests;
mod turn;
mod turn_tree;
mod watch;

use std::cell::RefCell;
use std::ops::Range;

use compiled::CompiledRules;
pub(crate) use cost::cost;
use plain::Unplayed;
use remembered::RememberedTurns;
use table::TransitionTable;

use crate::budget::Cost;
use crate::game::rules::Rules;
use crate::game::solve::Playable;
use crate::simd::{Vector, VectorWork};
use crate::stream::Stream;
use crate::tally::Tally;
use crate::vector::TooLong;

/// For fewer draws than these, making a table takes longer than it saves.
const DRAWS_FOR_A_TABLE: u64 = 1 << 17;

pub(crate) struct Plays<'a> {
    pub game: Playable<'a>,
    pub stream: Stream,
    pub stretch: Range<u64>,
    pub cost: Cost,
}

/// What a thread has worked out for the last game that it met.
struct Prepared {
    rules: Rules,
    /// Once it has been tried.
    table: Option<Option<TransitionTable>>,
    compiled: CompiledRules,
    remembered: RememberedTurns,
}

impl VectorWork for Plays<'_> {
    type Output = Result<Tally, Unplayed>;

    fn run<V: Vector>(self) -> Self::Output {
        thread_local! {
            static LAST: RefCell<Option<Prepared>> = const { RefCell::new(None) };
        }
        let Plays { game: game @ (rules, _), stream, stretch, cost } = self;
        LAST.with_borrow_mut(|last| {
            last.take_if(|last| last.rules != *rules);
            let Prepared { table, compiled, remembered, .. } = last.get_or_insert_with(|| Prepared {
                rules: rules.clone(),
                table: None,
                compiled: CompiledRules::new(rules),
                remembered: RememberedTurns::new(remembered::MOST_WORDS),
            });
            if (stretch.end - stretch.start).saturating_mul(cost.draws) >= DRAWS_FOR_A_TABLE {
                table.get_or_insert_with(|| TransitionTable::of(rules));
            }
            let tally = match table {
                Some(Some(table)) => return table.tally::<V>(rules, stream, stretch),
                _ => compiled.tally::<V>(rules, &stream, stretch.clone(), cost.block as usize),
            };
            tally.unwrap_or_else(|TooLong| remembered.tally::<V>(game, &stream, stretch, cost.block as usize))
        })
    }
}
