//! The sentences that answer a run of dice.

use super::Dice;
use crate::document::number;
use crate::experiment::{Model, TrialResults};
use crate::keys::MAX_SIZE;
use crate::outcome::OutcomeType;
use crate::phrases::shortened;
use crate::report::rounding::Rounded;
use crate::report::{notes, words};
use crate::statistics::{Ending, Measure};
use crate::tally::Series;
use crate::theory::Chance;

pub(super) fn answer(dice: &Dice, trial: TrialResults) -> Vec<String> {
    // Without theory, an assignment's report holds its own lines and nothing else.
    if !trial.results.has_theory() && dice.expression.is_plain() {
        return Vec::new();
    }
    let label = words::trial_label(trial);
    if !dice.expression.has_given() || trial.seed.is_none() {
        return trial.each_result().flat_map(|own| of_kept(dice, own, &format!("In {label},"))).collect();
    }
    let kept = Rounded::of(&trial.statistic(Measure::KEPT));
    let share =
        || Rounded::share(&Ending { name: "", count: trial.kept, chance: None }, trial.size).confidence();
    let beside = if kept.theory.is_empty() { share() } else { notes::beside(&kept) };
    let first = format!("Of {label}, {} passed the condition after `given`{beside}.", kept.value);
    if trial.kept > 0 {
        return [first]
            .into_iter()
            .chain(trial.each_result().flat_map(|own| of_kept(dice, own, "In those,")))
            .collect();
    }
    // Enough for about a hundred to be kept.
    let enough = trial
        .distribution()
        .and_then(|exact| exact.kept)
        .map_or(100.0 * trial.size as f64, |kept| 100.0 / kept.to_f64());
    let rolls = 10_u64.pow((libm::log10(enough).ceil() as u32).min(MAX_SIZE.ilog10()));
    let advice =
        (enough <= 100.0 * MAX_SIZE as f64).then(|| format!(": try {}", words::size(trial.run, rolls)));
    let theory = Vec::from_iter(trial.results.each_result().flat_map(notes::of_theory_of_result));
    let heading = (!theory.is_empty()).then(|| "In exact theory:".to_owned());
    let second = format!("So nothing was measured{}.", advice.unwrap_or_default());
    [first, second].into_iter().chain(heading).chain(theory).collect()
}

fn of_kept(dice: &Dice, trial: TrialResults, within: &str) -> Vec<String> {
    [of_outcomes(dice, trial, within), notes::of_marks(trial)].concat()
}

fn of_outcomes(dice: &Dice, trial: TrialResults, within: &str) -> Vec<String> {
    let Series { name, outcome_type, .. } = trial.frequencies().series;
    let or = |usual: &str| if name.is_empty() { usual } else { name }.to_owned();
    if let OutcomeType::Label(_) = outcome_type {
        let verb = if name.is_empty() { "were".to_owned() } else { format!("had {name} =") };
        return [vec![format!("{}:", within.trim_end_matches(','))], notes::of_labels(trial, &verb)].concat();
    }
    let counts = trial.counts();
    let exact = trial.distribution().map(|exact| exact.by_total());
    let mean = Rounded::in_trial(&trial.statistic(Measure::MEAN), trial);
    let one_in = |chance: Chance| match chance.is_zero() || chance.to_f64() > 0.99 {
        true => String::new(),
        false => format!(", or {}", number::one_in(chance)),
    };

    if *outcome_type == OutcomeType::YesOrNo {
        let (yes, share) = (counts.get(1), Chance::new(counts.get(1) as f64 / trial.kept as f64));
        let measured = match trial.kept {
            1 => format!("{within} {} was {}.", or("the answer"), outcome_type.show(yes as i64)),
            _ => {
                let rare = match yes {
                    0 => format!("never yes: {}", words::none_in(trial)),
                    _ => format!("yes {} of the time", mean.value),
                };
                let more = if exact.is_some() && yes > 0 { one_in(share) } else { mean.confidence() };
                format!("{within} {} was {rare}{more}.", or("the answer"))
            }
        };
        let expected =
            exact.map(|exact| format!("The exact chance is {}{}.", mean.theory, one_in(exact.get(1))));
        let range = (!mean.range.is_empty()).then(|| {
            format!("At least 95% of fair trials of this size have a share of yes from {}.", mean.range)
        });
        return [measured].into_iter().chain(expected).chain(range).collect();
    }
    let name =
        or(&Some(dice.label()).filter(|label| *label == shortened(label)).unwrap_or("the roll".to_owned()));
    vec![match counts.occurring().next().filter(|_| trial.kept == 1) {
        Some(_) if outcome_type.is_real() => format!("{within} {name} came to {}.", mean.value),
        Some((total, _)) => {
            let chance =
                exact.map(|exact| format!(", which has a chance of {}", number::percent(exact.get(total))));
            format!("{within} {name} came to {}{}.", outcome_type.show(total), chance.unwrap_or_default())
        }
        None => {
            format!("{within} {name} came to {} on average{}.", mean.value, notes::beside(&mean))
        }
    }]
}
