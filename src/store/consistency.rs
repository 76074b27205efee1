//! Whether the numbers of a stored tally agree with each other.
//!
//! Anybody can write a right checksum, and joins and reports rely on these relations. Whether the
//! numbers are the true ones is another matter, which only simulating again can settle.

use crate::combinations::Combination;
use crate::game::rules::WATCHED_TURNS;
use crate::language::tree::MAX_VALUE;
use crate::tally::{Edge, Role, RouletteTally, Rounds, Series, Streaks, Tally};
use crate::totals::Counts;
use crate::wheel::Pocket;

pub(super) fn holds(tally: &Tally, series: &[Series]) -> bool {
    let all = || series.iter().zip(tally.all_counts());
    let turns = all().find(|(own, _)| own.role == Role::Turns).map(|(_, turns)| turns);
    let sum = |counts: &Counts| counts.values().iter().map(|&count| u128::from(count)).sum::<u128>();
    let wanted = |own: &Series| match (own.role, turns) {
        (Role::Visits, Some(turns)) => {
            turns.occurring().map(|(turns, plays)| turns as u128 * u128::from(plays)).sum()
        }
        _ if own.may_skip => sum(tally.counts()).min(tally.plays().into()),
        _ => u128::from(tally.plays()),
    };
    tally.plays() > 0
        && all().all(|(own, counts)| sum(counts) == wanted(own) && u64::try_from(sum(counts)).is_ok())
        && match tally {
            Tally::Rounds(rounds) => {
                rounds.reals.iter().all(|(&index, own)| own.could_be_of(rounds.counts[index].get(0)))
                    && joint_holds(rounds, Series::results(series).len())
                    && turns.is_none_or(|turns| sums_hold(rounds, turns))
            }
            Tally::Sequence(wheel) => {
                edges_hold(wheel)
                    && repeats_hold(wheel)
                    && waits_hold(wheel)
                    && wheel.streaks.iter().all(|streaks| streaks_hold(streaks, wheel))
            }
        }
}

fn joint_holds(Rounds { plays, counts, joint, .. }: &Rounds, results: usize) -> bool {
    let Some(joint) = joint else { return true };
    let is_row =
        |(totals, count): (&Combination, &u64)| totals.len() == results && (1..=*plays).contains(count);
    let alone =
        |result: usize| Counts::from_iter(joint.iter().map(|(totals, &count)| (totals[result], count)));
    joint.iter().all(is_row)
        && joint.values().try_fold(0_u64, |sum, &count| sum.checked_add(count)).is_some()
        && (0..results).all(|result| alone(result) == counts[result])
}

fn sums_hold(Rounds { plays, by_turn, .. }: &Rounds, turns: &Counts) -> bool {
    let listed = turns.span().map_or(0, |span| WATCHED_TURNS.min(*span.end() as usize));
    let most = u128::from(*plays) * MAX_VALUE as u128;
    by_turn.iter().all(|sums| sums.len() == listed && sums.iter().all(|sum| sum.unsigned_abs() <= most))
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
