//! The plan behind dice that are given on the command line.

use crate::experiment::{Plan, Sweep, Trial};
use crate::kinds::dice::Dice;
use crate::kinds::dice::sweep::Variation;
use crate::language::{Expression, Roll};
use crate::phrases::grouped;
use crate::plan::MAX_HISTOGRAM_ROWS;
use crate::stream::Seed;

/// A run for each reading, and a sweep of them all where there are several. Theory alone needs no
/// seed and no size.
pub(crate) fn plan(readings: &[Variation], seed: Option<Seed>, size: Option<u64>) -> Result<Plan, String> {
    // At worst, each run has a cell for each total of every run.
    let totals: u64 = readings.iter().map(|reading| reading.expression.total_count()).sum();
    let bounds = readings.iter().map(|reading| reading.expression.totals());
    let (lowest, highest) = bounds.fold((i64::MAX, i64::MIN), |(low, high), totals| {
        (low.min(*totals.start()), high.max(*totals.end()))
    });
    let are_whole = readings.iter().all(|reading| reading.expression.outcome_type().denominator() == 1);
    let cells = totals
        .min(if are_whole { highest.abs_diff(lowest) + 1 } else { totals })
        .saturating_mul(readings.len() as u64);
    if cells > MAX_HISTOGRAM_ROWS {
        let (limit, cells) = (grouped(MAX_HISTOGRAM_ROWS), grouped(cells));
        return Err(format!(
            "the limit is {limit} cells (the expressions times all their totals), not {cells}"
        ));
    }
    let mut plans = readings.iter().map(|Variation { expression, notation, setting }| {
        let dice = Dice::collection(expression.clone()).into();
        let mut plan = Plan::single("Dice", None, dice, seed.clone(), Vec::from_iter(size));
        let run = &mut plan.runs[0];
        (run.name, run.setting) = (setting.after(notation), setting.clone());
        run.notation = readings.iter().any(|other| other.notation != *notation).then(|| notation.clone());
        plan
    });
    let mut plan = plans.next().ok_or("there are no dice")?;
    plan.runs.extend(plans.flat_map(|plan| plan.runs));
    if plan.runs.len() > 1 {
        let name = "Comparison".to_owned();
        plan.sweeps.push(Sweep { file_stem: name.clone(), name, runs: 0..plan.runs.len() });
    }
    Ok(plan)
}

/// The first roll that is kept, of each run of the [`plan`] of `readings`.
pub(crate) fn first_rolls<'a>(
    readings: &'a [Variation],
    plan: &Plan,
) -> Result<Vec<(&'a Expression, Roll)>, String> {
    const MOST_TRIES: u64 = 1_000_000;
    let first = |(Variation { expression: dice, .. }, trial): (&'a Variation, Trial)| {
        let stream = trial.stream();
        let kept = (0..MOST_TRIES).map(|position| dice.roll_at(&stream, position)).find(|roll| roll.is_kept);
        kept.map(|roll| (dice, roll)).ok_or_else(|| {
            format!("none of {} rolls passed the condition after `given`", grouped(MOST_TRIES))
        })
    };
    readings.iter().zip(plan.trials()).map(first).collect()
}
