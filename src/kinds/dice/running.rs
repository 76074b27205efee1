//! The plots of a trial's first rolls: their mean as it settles, and two reals against each other.

use super::Dice;
use crate::document::plot::axis::Scale;
use crate::experiment::TrialResults;
use crate::language::Expression;
use crate::outcome::OutcomeType;
use crate::phrases::grouped;
use crate::report::plot::{Line, Lines, LinesPanel};
use crate::simd::InstructionSet;
use crate::theory::Law;
use crate::vector::EachRoll;

const FEWEST_ROLLS: u64 = 10;
const MOST_ROLLS: u64 = 10_000;
const MOST_POINTS: u64 = 1_000;
/// In steps of the plain evaluator, for which a draw takes as long as 20.
const MOST_WORK: u64 = 4_000_000;

fn rolls(dice: &Expression, trial: TrialResults) -> u64 {
    (MOST_WORK / (20 * dice.places() as u64 + dice.cost())).clamp(FEWEST_ROLLS, MOST_ROLLS).min(trial.size)
}

/// Whether enough of the trial's first rolls are kept to make a line.
pub(super) fn is_worth_drawing(dice: &Expression, trial: TrialResults) -> bool {
    u128::from(rolls(dice, trial)) * u128::from(trial.kept) / u128::from(trial.size) >= FEWEST_ROLLS.into()
}

/// For each result, its amounts in those that are kept.
fn first_rolls(dice: &Expression, trial: TrialResults, rolls: u64) -> Vec<Vec<f64>> {
    let stream = trial.simulated().expect("records have no such plot").stream();
    let portable = InstructionSet::detect().last().expect("every CPU has one");
    // Only a tally that was made up can be of rolls that have a fault.
    let all =
        portable.run(EachRoll(dice, &stream, 0..rolls)).unwrap_or(vec![Vec::new(); dice.outputs().len()]);
    let amounts = |(result, mut totals): (usize, Vec<i64>)| {
        dice.retain_kept(result, &mut totals);
        totals.into_iter().map(|total| dice.outputs()[result].outcome_type.value(total)).collect()
    };
    all.into_iter().enumerate().map(amounts).collect()
}

/// Of the two results with these indices.
pub(super) fn scatter(dice: &Expression, trial: TrialResults, [x, y]: [usize; 2]) -> Lines {
    let rolls = rolls(dice, trial).min(MOST_POINTS);
    let (all, [across, up]) = (first_rolls(dice, trial, rolls), [x, y].map(|own| &dice.outputs()[own].name));
    let points = all[x].iter().zip(&all[y]).map(|(&x, &y)| (x, y, None)).collect();
    let series = vec![Line { name: String::new(), line: Vec::new(), points }];
    Lines {
        tips: Vec::new(),
        title: format!("{across} and {up} together"),
        caption: format!("Each dot is one of the first {} rolls of the largest trial.", grouped(rolls)),
        x: (across.clone(), Scale::Real),
        panels: vec![LinesPanel { series, ..LinesPanel::new(up, Scale::Real) }],
    }
}

pub(super) fn plot(Dice { expression: dice, .. }: &Dice, trial: TrialResults) -> Lines {
    let (rolls, result, frequencies) = (rolls(dice, trial), trial.results.result, trial.frequencies());
    let (amounts, of) = (first_rolls(dice, trial, rolls).swap_remove(result), &frequencies.outcome_type);
    let (mut sum, mut line) = (0.0, Vec::<(f64, f64)>::new());
    for (count, amount) in (1_u32..).zip(amounts) {
        sum += amount / MOST_ROLLS as f64;
        // The axis is logarithmic, and later points crowd.
        if line.last().is_none_or(|&(last, _)| f64::from(count) >= 1.02 * last) || u64::from(count) == rolls {
            line.push((count.into(), sum * (MOST_ROLLS as f64 / f64::from(count))));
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
        let [lowest, highest] =
            frequencies.law().map_or([span.start(), span.end()].map(|&end| of.value(end)), Law::span);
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
