//! The chances of a run's results or endings, and whether they are the model's.

use std::collections::{BTreeMap, BTreeSet};

use crate::experiment::{RunResults, TrialResults};
use crate::outcome::OutcomeType;
use crate::phrases::{first_few, grouped};
use crate::real::{self, RealCounts};
use crate::theory::Law;

/// Two chances agree to nine digits.
const TOLERANCE: f64 = 1e-9;
/// Theory doesn't follow smaller chances to nine digits: of a game, and of dice that explode without limit.
const NEGLIGIBLE: f64 = 1e-12;
const UNFOLLOWED: f64 = 1e-17;
/// The most chance that the counts of a right run are called far from theory.
const FALSE_ALARM: f64 = 1e-6;

#[derive(Debug)]
pub(super) struct Chances {
    /// Those that occur.
    outcomes: Vec<Outcome>,
    /// Not labels, endings, or yes and no.
    pub are_amounts: bool,
    /// Without theory the chances are the shares of so many plays.
    plays: Option<u64>,
    /// Smaller differences don't count.
    floor: f64,
    /// Where the outcomes are only bins.
    reals: Option<Reals>,
}

#[derive(Debug)]
enum Reals {
    Continuous(Law),
    Counted(RealCounts),
}

#[derive(Debug)]
struct Outcome {
    name: String,
    /// No is 0, and yes is 1.
    amount: Option<f64>,
    chance: f64,
}

pub(super) enum Agreement {
    Right,
    /// Each reason goes on from the name of the run.
    Unchecked(String),
    Wrong {
        why: String,
        gap: f64,
    },
}

/// The model's outcome and the student's. One of them may be lacking.
type Pair<'a> = [Option<&'a Outcome>; 2];

impl Agreement {
    /// The graver of the two.
    pub fn and(self, other: Self) -> Self {
        match (self, other) {
            (Self::Right, other) | (Self::Unchecked(_), other @ Self::Wrong { .. }) => other,
            (own, _) => own,
        }
    }

    /// The largest difference of two chances.
    pub fn gap(&self) -> f64 {
        if let Self::Wrong { gap, .. } = self { *gap } else { 0.0 }
    }
}

impl Chances {
    pub fn of_results(run: RunResults) -> Self {
        let (experiment, trial) = (&run.run().experiment, run.leading_trial());
        let of = &run.frequencies().series.outcome_type;
        let is_endless = run.distribution().is_some_and(|exact| exact.is_endless());
        // Reals that are the same may differ in their last digits.
        let rounded = |amount: f64| {
            if amount.fract() == 0.0 {
                amount
            } else {
                real::shown(amount, 12).parse().expect("it is a number")
            }
        };
        let outcome = |total: i64, chance| Outcome {
            name: of.show(total),
            amount: of
                .is_ordered()
                .then(|| rounded(of.bins().map_or(of.value(total), |bins| bins.cut(total)))),
            chance,
        };
        let law = run.frequencies().law();
        let outcomes: Vec<_> = match (run.distribution(), law.and_then(Law::values)) {
            (_, Some(values)) => {
                let mut all = Vec::from_iter(values.map(|(value, chance)| Outcome {
                    name: real::shown(value, 10),
                    amount: Some(rounded(value)),
                    chance: chance.to_f64(),
                }));
                all.dedup_by(|next, own| {
                    (next.amount == own.amount).then(|| own.chance += next.chance).is_some()
                });
                all
            }
            (Some(exact), _) => {
                exact.by_total().occurring().map(|(total, chance)| outcome(total, chance.to_f64())).collect()
            }
            _ => trial
                .iter()
                .flat_map(|trial| trial.histogram())
                .map(|row| outcome(row.outcome, row.frequency()))
                .collect(),
        };
        let reals = match law {
            Some(law) => law.values().is_none().then(|| Reals::Continuous(law.clone())),
            None => trial.and_then(|trial| trial.frequencies().reals).cloned().map(Reals::Counted),
        };
        Self {
            outcomes,
            reals,
            are_amounts: !matches!(of, OutcomeType::Label(_) | OutcomeType::YesOrNo),
            plays: (!run.has_theory()).then(|| trial.map_or(0, |trial| trial.kept)),
            floor: if experiment.has_turns() { NEGLIGIBLE } else { UNFOLLOWED * f64::from(is_endless) },
        }
    }

    pub fn of_endings(run: RunResults) -> Self {
        let trial = run.leading_trial();
        let plays = (!run.has_any_theory()).then(|| trial.map_or(0, |trial| trial.size));
        let outcomes =
            trial.map_or_else(|| run.endings(), TrialResults::endings).into_iter().map(|ending| Outcome {
                name: ending.name.to_owned(),
                amount: None,
                chance: match plays {
                    Some(plays) => ending.count as f64 / plays.max(1) as f64,
                    None => ending.chance.map_or(0.0, |chance| chance.to_f64()),
                },
            });
        let outcomes = outcomes.filter(|ending| ending.chance > NEGLIGIBLE).collect();
        Self { outcomes, are_amounts: false, plays, floor: NEGLIGIBLE, reals: None }
    }

    /// Of the same run's combinations of results, each in words.
    pub fn of_combinations(&self, all: impl Iterator<Item = (String, f64)>, plays: Option<u64>) -> Self {
        let outcomes = all.map(|(name, chance)| Outcome { name, amount: None, chance }).collect();
        Self { outcomes, are_amounts: false, plays, floor: self.floor, reals: None }
    }

    pub fn is_exact(&self) -> bool {
        self.plays.is_none()
    }

    pub fn is_certain(&self) -> bool {
        self.outcomes.len() == 1
    }

    pub fn has_outcomes_of(&self, other: &Self) -> bool {
        self.paired(other).iter().flatten().all(Option::is_some)
    }

    /// Holds a student's chances to these of the model.
    pub fn compare(&self, own: &Self) -> Agreement {
        let wrong = |why: &str| Agreement::Wrong { why: why.to_owned(), gap: 1.0 };
        match (&self.reals, &own.reals) {
            (None, Some(Reals::Continuous(_))) => wrong("has continuous results, and should not"),
            (Some(_), None) if own.is_exact() || !own.are_amounts => {
                wrong("should have continuous results, and has not")
            }
            (Some(_), _) | (_, Some(_)) if self.are_amounts => {
                self.compare_outcomes(&own.in_classes_of(self))
            }
            _ => self.compare_outcomes(own),
        }
    }

    /// Each of the model's outcomes takes all amounts from its own up to the next.
    fn in_classes_of(&self, model: &Self) -> Self {
        let cuts = model.outcomes.iter().skip(1).filter_map(|own| own.amount);
        let cuts = Vec::from_iter([f64::NEG_INFINITY].into_iter().chain(cuts).chain([f64::INFINITY]));
        let class = |(outcome, ends): (&Outcome, &[f64])| {
            let chance = match &self.reals {
                Some(Reals::Continuous(law)) => law.between(ends[0], ends[1]).to_f64(),
                Some(Reals::Counted(reals)) => {
                    let [low, high] = [ends[0], ends[1]]
                        .map(|end| reals.tails(end.min(end * (1.0 - 1e-11)).min(end * (1.0 + 1e-11)))[1]);
                    (low - high) as f64 / reals.size().max(1) as f64
                }
                None => self
                    .outcomes
                    .iter()
                    .filter(|own| own.amount.is_some_and(|amount| (ends[0]..ends[1]).contains(&amount)))
                    .map(|own| own.chance)
                    .sum(),
            };
            Outcome { name: outcome.name.clone(), amount: outcome.amount, chance }
        };
        Self {
            outcomes: model.outcomes.iter().zip(cuts.windows(2)).map(class).collect(),
            reals: None,
            ..*self
        }
    }

    fn compare_outcomes(&self, own: &Self) -> Agreement {
        let mut pairs = self.paired(own);
        let renamed =
            if self.are_amounts && own.are_amounts { Vec::new() } else { pair_the_rest(&mut pairs) };
        let mut figures = Vec::from_iter(pairs.iter().map(|[model, own]| {
            let name = own.or(*model).map(|outcome| outcome.name.clone()).unwrap_or_default();
            (name, [model, own].map(|outcome| outcome.map_or(0.0, |outcome| outcome.chance)))
        }));
        if self.are_amounts && own.are_amounts && own.plays.is_some() {
            // A shift may show in no single one of many totals.
            let mut sums = [0.0; 2];
            figures.extend(figures.clone().into_iter().map(|(name, chances)| {
                sums = [0, 1].map(|side| sums[side] + chances[side]);
                (format!("{name} or less"), sums)
            }));
        }
        let differs = |&&(_, [model, found]): &&(String, [f64; 2])| match own.plays {
            Some(plays) => {
                plays as f64 * divergence(found, model) > libm::log(2.0 * figures.len() as f64 / FALSE_ALARM)
            }
            None => (model - found).abs() > TOLERANCE * model.max(found) + self.floor.max(own.floor),
        };
        let gap = |[model, found]: [f64; 2]| (model - found).abs();
        let gap_in_digits = |chances| (gap(chances) / NEGLIGIBLE).round() as u64;
        let worst = figures.iter().filter(differs).rev().max_by_key(|(_, chances)| gap_in_digits(*chances));
        match (worst, own.plays) {
            (Some((name, chances @ [model, found])), plays) => {
                let what =
                    if self.are_amounts { format!("the result {name}") } else { format!("\"{name}\"") };
                let gives = match plays {
                    Some(plays) => {
                        format!("has no exact theory, but in {} plays gives {what} the share", grouped(plays))
                    }
                    None => format!("gives {what} the chance"),
                };
                let why = format!("{gives} {}, and should give {}", digits(*found), digits(*model));
                Agreement::Wrong { why, gap: gap(*chances) }
            }
            (None, Some(_)) => {
                Agreement::Unchecked("has no exact theory, and its counts can't show it right".to_owned())
            }
            (None, None) if renamed.is_empty() => Agreement::Right,
            (None, None) => {
                Agreement::Unchecked(format!("has the model's chances only if {}", first_few(&renamed)))
            }
        }
    }

    /// By amount and in that order where both have amounts, and otherwise by name.
    fn paired<'a>(&'a self, own: &'a Self) -> Vec<Pair<'a>> {
        let sides = [&self.outcomes, &own.outcomes];
        let by_amount = sides.iter().copied().flatten().all(|outcome| outcome.amount.is_some());
        let mut with_case = BTreeSet::new();
        for side in sides.iter().filter(|_| !by_amount) {
            let mut seen = BTreeSet::new();
            with_case.extend(
                side.iter()
                    .map(|outcome| outcome.name.to_lowercase())
                    .filter(|name| !seen.insert(name.clone())),
            );
        }
        let key = |outcome: &Outcome| match (outcome.amount, outcome.name.to_lowercase()) {
            (Some(amount), _) if by_amount => amount.to_string(),
            (_, lower) if with_case.contains(&lower) => outcome.name.clone(),
            (_, lower) => lower,
        };
        let mut pairs: BTreeMap<String, Pair> = BTreeMap::new();
        for (side, outcomes) in sides.into_iter().enumerate() {
            outcomes.iter().for_each(|outcome| pairs.entry(key(outcome)).or_default()[side] = Some(outcome));
        }
        let mut pairs = Vec::from_iter(pairs.into_values());
        let amount = |[model, own]: &Pair| model.or(*own).and_then(|outcome| outcome.amount).unwrap_or(0.0);
        pairs.sort_by(|a, b| amount(a).total_cmp(&amount(b)));
        pairs
    }
}

/// Pairs the names that only one side has, from the likeliest down, and says how.
fn pair_the_rest(pairs: &mut Vec<Pair>) -> Vec<String> {
    let [model, own] = [0, 1].map(|side| {
        let mut rest = Vec::from_iter(
            pairs.iter().filter(|pair| pair[1 - side].is_none()).filter_map(|pair| pair[side]),
        );
        rest.sort_by(|a, b| b.chance.total_cmp(&a.chance));
        rest
    });
    pairs.retain(|pair| pair.iter().all(Option::is_some));
    pairs.extend(
        (0..model.len().max(own.len())).map(|place| [&model, &own].map(|side| side.get(place).copied())),
    );
    own.iter().zip(model).map(|(own, model)| format!("\"{}\" is \"{}\"", own.name, model.name)).collect()
}

/// By Chernoff's bound, a `share` so far from its `chance` comes in n plays with at most e^-n times this.
fn divergence(share: f64, chance: f64) -> f64 {
    let term = |share: f64, chance: f64| {
        if share > 0.0 { share * libm::log(share / chance.max(NEGLIGIBLE)) } else { 0.0 }
    };
    term(share, chance) + term(1.0 - share, 1.0 - chance)
}

/// Ten significant ones, so that two chances that don't agree never look alike.
fn digits(chance: f64) -> String {
    let rounded: f64 = format!("{chance:.9e}").parse().expect("it is a number");
    if rounded == 0.0 || rounded >= 1e-4 { rounded.to_string() } else { format!("{rounded:e}") }
}
