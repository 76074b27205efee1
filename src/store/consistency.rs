//! Whether the numbers of a stored tally agree with each other.
//!
//! Anybody can write a right checksum, and joins and reports rely on these relations. Whether the
//! numbers are the true ones is another matter, which only simulating again can settle.

use crate::tally::{Edge, RouletteTally, Streaks, Tally};
use crate::totals::Counts;
use crate::wheel::Pocket;

/// With `may_skip`, some plays may be in no count.
pub(super) fn holds(tally: &Tally, may_skip: bool) -> bool {
    let counted =
        |counts: &Counts| counts.values().iter().try_fold(0_u64, |sum, &count| sum.checked_add(count));
    tally.plays() > 0
        && tally.all_counts().iter().all(|counts| {
            counted(counts).is_some_and(|sum| sum == tally.plays() || may_skip && sum < tally.plays())
        })
        && match tally {
            Tally::Rounds(_) => true,
            Tally::Sequence(wheel) => {
                edges_hold(wheel)
                    && repeats_hold(wheel)
                    && waits_hold(wheel)
                    && wheel.streaks.iter().all(|streaks| streaks_hold(streaks, wheel))
            }
        }
}

fn edges_hold(RouletteTally { first, last, spins, counts, .. }: &RouletteTally) -> bool {
    let was_counted = |edge: &Edge| (1..=counts.get(edge.pocket.0.into())).contains(&edge.length);
    let one_run = first == last && first.length == *spins;
    was_counted(first) && was_counted(last) && (one_run || first.length + last.length <= *spins)
}

fn repeats_hold(wheel: &RouletteTally) -> bool {
    let targets = wheel.counts.get(wheel.target.0.into());
    wheel.doubles < wheel.spins
        && wheel.triples <= wheel.doubles.saturating_sub(1)
        && wheel.target_doubles <= wheel.doubles.min(targets.saturating_sub(1))
}

fn waits_hold(wheel: &RouletteTally) -> bool {
    let RouletteTally { waits, first_wait, waited_spins, spins, .. } = *wheel;
    let waits_in = |edge: Edge| if edge.pocket == wheel.target { edge.length / 2 } else { 0 };
    let at_edges = waits_in(wheel.first) + if wheel.first.length < spins { waits_in(wheel.last) } else { 0 };
    let placed = match waits {
        0 => first_wait == 0 && waited_spins == 0,
        1 => first_wait >= 2 && waited_spins == first_wait,
        _ => first_wait >= 2 && waited_spins >= first_wait + 2 * (waits - 1),
    };
    placed
        && waited_spins <= spins
        && waits >= at_edges
        && (waits..=2 * waits).contains(&wheel.target_doubles)
}

fn streaks_hold(streaks: &Streaks, wheel: &RouletteTally) -> bool {
    let Streaks { bet, leading, trailing, longest, before_longest } = *streaks;
    let counts = (0..).map(Pocket).zip(wheel.counts.values());
    let of_kind: u64 = counts.filter(|&(pocket, _)| bet.holds(pocket)).map(|(_, count)| count).sum();
    leading.max(trailing) <= longest
        && (of_kind.min(1)..=of_kind).contains(&longest)
        && before_longest + longest <= wheel.spins
        && (leading == wheel.spins) == (trailing == wheel.spins)
}
