//! The mean of a trial's first rolls, as it settles.

use super::Dice;
use crate::document::plot::axis::Scale;
use crate::experiment::TrialResults;
use crate::language::Expression;
use crate::outcome::OutcomeType;
use crate::phrases::grouped;
use crate::report::plot::{Line, Lines, LinesPanel};
use crate::simd::InstructionSet;
use crate::vector::FirstTotals;

const FEWEST_ROLLS: u64 = 10;
const MOST_ROLLS: u64 = 10_000;
/// In steps of the plain evaluator, for which a draw takes as long as 20.
const MOST_WORK: u64 = 4_000_000;

fn rolls(dice: &Expression, trial: TrialResults) -> u64 {
    (MOST_WORK / (20 * dice.places() as u64 + dice.cost())).clamp(FEWEST_ROLLS, MOST_ROLLS).min(trial.size)
}

/// Whether enough of the trial's first rolls are kept to make a line.
pub(super) fn is_worth_drawing(dice: &Expression, trial: TrialResults) -> bool {
    u128::from(rolls(dice, trial)) * u128::from(trial.kept) / u128::from(trial.size) >= FEWEST_ROLLS.into()
}

pub(super) fn plot(Dice { expression: dice, .. }: &Dice, trial: TrialResults) -> Lines {
    let stream = trial.simulated().expect("records have no such plot").stream();
    let rolls = rolls(dice, trial);
    let portable = InstructionSet::detect().last().expect("every CPU has one");
    let (result, frequencies) = (trial.results.result, trial.frequencies());
    let totals = portable.run(FirstTotals(dice, &stream, rolls)).swap_remove(result).into_iter();
    let denominator = frequencies.outcome_type.denominator() as f64;
    let (mut sum, mut line) = (0, Vec::<(f64, f64)>::new());
    for (count, total) in (1_u32..).zip(totals.filter(|&total| Some(total) != dice.set_aside(result))) {
        sum += i128::from(total);
        // The axis is logarithmic, and later points crowd.
        if line.last().is_none_or(|&(last, _)| f64::from(count) >= 1.02 * last) || u64::from(count) == rolls {
            line.push((count.into(), sum as f64 / f64::from(count) / denominator));
        }
    }

    let (label, scale) = if frequencies.outcome_type == OutcomeType::YesOrNo {
        ("Share of yes", Scale::Percent)
    } else {
        ("Mean", Scale::Real)
    };
    let mut panel = LinesPanel::new(&format!("{label} so far"), scale);
    let mut theory = None;
    if let Some(((mean, spread), span)) =
        frequencies.mean_and_spread().zip(frequencies.exact.and_then(|exact| exact.by_total().span()))
    {
        let [lowest, highest] = [span.start(), span.end()].map(|&end| end as f64 / denominator);
        let mean = mean.to_f64();
        let reach = |count: f64| 1.96 * spread / count.sqrt();
        panel.band = line
            .iter()
            .map(|&(count, _)| (count, (mean - reach(count)).max(lowest), (mean + reach(count)).min(highest)))
            .collect();
        theory = Some(line.first().into_iter().chain(line.last()).map(|&(count, _)| (count, mean)).collect());
    }
    let range = if theory.is_some() {
        " The band is 1.96 standard errors on each side of theory, and narrows with the root of the rolls."
    } else {
        ""
    };
    let lines = [("Simulated", line)].into_iter().chain(theory.map(|line| ("Theory", line)));
    panel.series =
        lines.map(|(name, line)| Line { name: name.to_owned(), line, points: Vec::new() }).collect();
    Lines {
        tips: Vec::new(),
        title: format!("{label} over the first {} rolls", grouped(rolls)),
        caption: format!("The line follows the largest trial, roll by roll.{range}"),
        x: (
            format!("Rolls {}so far (log scale)", if dice.has_given() { "kept " } else { "" }),
            Scale::Logarithmic,
        ),
        panels: vec![panel],
    }
}
