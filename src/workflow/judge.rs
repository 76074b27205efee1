//! Gives real rolls and spins the results of a simulated trial.

use std::collections::BTreeMap;
use std::io::Read;

use crate::experiment::{Experiment, Plan, Results};
use crate::kinds::dice::Dice;
use crate::language::Expression;
use crate::recorded::{Columns, Outcomes, read_counts, read_outcomes};
use crate::sheet::SheetError;
use crate::tally::{RouletteTally, Tally};
use crate::theory::Distribution;
use crate::wheel::{Pocket, Roulette, Wheel};

/// What a record can be of.
pub(crate) enum Played {
    Dice(Expression),
    Wheel(Roulette),
}

/// The results of a record of outcomes or of their counts, and what to tell the user of how it was read.
pub(crate) fn judge(
    played: Played,
    record: impl Read,
    columns: &Columns,
    is_counts: bool,
) -> Result<(Results, Vec<String>), SheetError> {
    let outcomes = played.outcomes();
    let (tally, notes) = match &played {
        _ if is_counts => {
            let (counts, notes) = read_counts(record, &outcomes, columns)?;
            (Tally::of_counts(counts), notes)
        }
        Played::Dice(_) => {
            let mut counts = BTreeMap::new();
            let notes =
                read_outcomes(record, &outcomes, columns, |total| *counts.entry(total).or_insert(0) += 1)?;
            (Tally::of_counts(counts.into_iter().collect()), notes)
        }
        Played::Wheel(roulette) => {
            let mut spins = RouletteTally::empty(roulette);
            let notes = read_outcomes(record, &outcomes, columns, |draw| spins.push(Pocket(draw as u8)))?;
            (Tally::Sequence(spins), notes)
        }
    };
    let (name, experiment): (_, Experiment) = match played {
        Played::Dice(dice) => (dice.to_string(), Dice::collection(dice).into()),
        Played::Wheel(roulette) => (format!("{} wheel", roulette.wheel.name()), roulette.into()),
    };
    let title = format!("Recorded {}s", experiment.play_noun());
    let mut plan = Plan::single(&title, None, experiment, None, vec![tally.plays()]);
    plan.runs[0].name = name;
    Ok((Results::recorded(plan, tally), notes))
}

impl Played {
    fn outcomes(&self) -> Outcomes {
        match self {
            Self::Wheel(roulette) => Outcomes::Pockets(roulette.wheel),
            Self::Dice(dice) => {
                // Plain dice skip no total, and their theory may be long.
                let exact = (!dice.is_plain()).then(|| Distribution::of(dice)).flatten();
                let possible =
                    exact.map(|exact| exact.by_total().occurring().map(|(total, _)| total).collect());
                let words: &[_] = match dice.wheel() {
                    _ if dice.is_yes_or_no() => &[("no", 0), ("yes", 1)],
                    Some(Wheel::American) if dice.totals() == (-1..=36) => &[("00", -1)],
                    _ => &[],
                };
                Outcomes::Totals { dice: dice.to_string(), span: dice.totals(), possible, words }
            }
        }
    }
}
