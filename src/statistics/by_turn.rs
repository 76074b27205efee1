//! The course of a watched state over the first turns of a trial's plays.

use super::Frequencies;
use crate::amount::Amount;

#[derive(Debug, Clone, Copy)]
pub(crate) struct TurnRow {
    /// Counted from 1.
    pub turn: i64,
    /// The share of the plays that take it.
    pub playing: f64,
    /// Over all plays, of which those that have ended keep their last value. Labels have none.
    pub mean: Option<Amount>,
    pub theory: Option<Amount>,
}

/// A row for each of `sums`, which are over all plays.
pub(crate) fn by_turn(visits: Frequencies, sums: &[i128], turns: Frequencies) -> Vec<TurnRow> {
    let (is_amount, mut playing) = (visits.outcome_type.is_amount(), turns.size);
    let means = visits.theory.map_or(&[][..], |theory| &theory.by_turn);
    let row = |(turn, &sum): (i64, &i128)| {
        let share = playing as f64 / turns.size as f64;
        playing -= turns.counts.map_or(0, |counts| counts.get(turn));
        // What sums leave of a mean of 0 is small beside 1, but not beside itself.
        let theory = means
            .get(turn as usize - 1)
            .map(|&mean| if mean.abs() < 1e-12 { 0.0 } else { visits.outcome_type.amount(mean) }.into());
        TurnRow {
            turn,
            playing: share,
            mean: is_amount.then(|| Amount::ratio(sum, turns.size).over(visits.outcome_type.denominator())),
            theory: theory.filter(|_| is_amount),
        }
    };
    (1..).zip(sums).map(row).collect()
}
