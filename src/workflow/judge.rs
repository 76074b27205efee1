//! Gives real rolls and spins the results of a simulated trial.

use std::collections::{BTreeMap, BTreeSet};
use std::io::Read;
use std::sync::Arc;

use crate::error::{Message, Remedy};
use crate::experiment::{Experiment, Plan, Results, Run, Theory};
use crate::kinds::dice::Dice;
use crate::language::tree::MAX_VALUE;
use crate::outcome::OutcomeType;
use crate::recorded::{Columns, Outcomes, read_counts, read_outcomes};
use crate::report::records::Records;
use crate::sheet::SheetError;
use crate::statistics::Expected;
use crate::tally::{Role, RouletteTally, Series, Tally};
use crate::theory::Distribution;
use crate::wheel::{Bet, Pocket, Roulette, Wheel};

/// What a record can be of.
#[derive(Clone)]
pub(crate) enum Played {
    Dice(Dice),
    Wheel(Roulette),
    /// One series of a game, with its distribution.
    Game(Box<Records>, Experiment, Arc<Distribution>),
}

/// The results of a record of outcomes or of their counts, and what to tell the user of how it was read.
pub(crate) fn judge(
    played: Played,
    record: impl Read,
    columns: &Columns,
    is_counts: bool,
) -> Result<(Results, Vec<Message>), SheetError> {
    let different = BTreeSet::from_iter(columns.outcomes.iter().map(|name| name.trim().to_lowercase()));
    let (outcomes, is_counts) = (played.outcomes(), is_counts || columns.count.is_some());
    if different.len() < columns.outcomes.len() || is_counts && different.len() > 1 {
        return Err(SheetError::File("name each column of outcomes once, and only one beside counts".into()));
    }
    let (tally, notes) = match &played {
        _ if is_counts => {
            let (counts, notes) = read_counts(record, &outcomes, columns)?;
            (Tally::of_counts(counts), notes)
        }
        Played::Dice(_) | Played::Game(..) => {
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
    let plan = |name, experiment: Experiment| {
        let title = format!("Recorded {}s", experiment.play_noun());
        let mut plan = Plan::single(&title, None, experiment, None, vec![tally.plays()]);
        plan.runs[0].name = name;
        plan
    };
    let plan = match played {
        Played::Dice(dice) => plan(dice.expression.to_string(), dice.into()),
        Played::Wheel(roulette) => plan(format!("{} wheel", roulette.wheel.name()), roulette.into()),
        Played::Game(records, game, exact) => {
            let series = vec![Expected::new(Some(exact), &BTreeSet::from([tally.plays()]))];
            let (plan, own) = (
                plan(records.game.clone(), game),
                (records.series.clone(), Theory { series, ..Theory::default() }),
            );
            return Ok((Results::recorded_series(plan, tally, own, Arc::new(*records)), notes));
        }
    };
    Ok((Results::recorded(plan, tally).expect("only a game is refused, and nobody stops a judge"), notes))
}

impl Played {
    pub fn of_wheel(wheel: Wheel, target: Option<&str>, longest: &[Bet]) -> Result<Self, String> {
        let mut roulette = Roulette::new(wheel);
        if let Some(label) = target {
            let lacking = || format!("the {} wheel has no pocket `{label}`", wheel.name());
            roulette.target = wheel.pocket(label.trim()).ok_or_else(lacking)?;
        }
        if !longest.is_empty() {
            roulette.longest = longest.to_vec();
        }
        if roulette.sorted_bets().len() < roulette.longest.len() {
            return Err("the longest runs list a kind twice".to_owned());
        }
        Ok(Self::Wheel(roulette))
    }

    /// Without `recorded`, a game's records are endings if the `head` of the file names one, and otherwise scores.
    pub fn of_run(run: &Run, recorded: Option<Role>, head: &str) -> Result<Self, String> {
        let (experiment, game) = (&run.experiment, run.name.clone());
        if recorded.is_some() && !experiment.has_turns() {
            return Err(format!("only a game has endings, scores and turns, and \"{game}\" is none"));
        } else if let Some(roulette) = experiment.wheel() {
            return Ok(Self::Wheel(roulette.clone()));
        } else if let Some(dice) = experiment.of_kind::<Dice>() {
            return Ok(Self::Dice(Dice::collection(dice.expression.clone())));
        }
        experiment.refusal().map_or(Ok(()), Err)?;
        let results = Results::theory_only(Plan::single("", None, experiment.clone(), None, Vec::new()));
        let results = results.map_err(|fault| fault.to_string())?;
        let (run, head) = (results.run(0), head.to_lowercase());
        let endings = run.endings();
        let is_named = |name: &str| {
            let is_apart = |side: Option<char>| !side.is_some_and(char::is_alphanumeric);
            head.match_indices(&name.to_lowercase()).any(|(at, name)| {
                is_apart(head[..at].chars().last()) && is_apart(head[at + name.len()..].chars().next())
            })
        };
        let usual =
            if endings.iter().any(|ending| is_named(ending.name)) { Role::Ending } else { Role::Result };
        // Without a `score`, the turns are the score.
        let all = run.series(recorded.unwrap_or(usual)).unwrap_or(run.frequencies());
        let (mut series, why) = (Series { role: Role::Result, ..all.series.clone() }, run.why_no_theory());
        let mut exact = all.theory.and_then(|theory| theory.distribution.clone()).ok_or_else(|| {
            format!("there is nothing to judge its {} by. {}", series.noun.several, why.unwrap_or_default())
        })?;
        if all.role == Role::Ending {
            let chances = endings.iter().map(|ending| ending.chance.unwrap_or_default());
            exact = Distribution::from_ways((0..).zip(chances).collect()).into();
            series.outcome_type =
                OutcomeType::Label(endings.iter().map(|ending| ending.name.to_owned()).collect());
        }
        Ok(Self::Game(Box::new(Records { game, series }), experiment.clone(), exact))
    }

    fn outcomes(&self) -> Outcomes {
        let possible = |exact: &Distribution| exact.by_total().occurring().map(|(total, _)| total).collect();
        match self {
            Self::Wheel(roulette) => Outcomes::Pockets(roulette.wheel),
            Self::Dice(own @ Dice { expression: dice, .. }) => {
                // Plain dice skip no total, and their theory may be long.
                let exact = (!dice.is_plain()).then(|| own.exact().expect("nobody stops a judge")).flatten();
                let words: &[_] = match dice.wheel() {
                    _ if dice.is_yes_or_no() => &[("no", 0), ("yes", 1)],
                    Some(Wheel::American) if dice.totals() == (-1..=36) => &[("00", -1)],
                    _ => &[],
                };
                let advice = dice
                    .explode_depth()
                    .map(|depth| Remedy::ExplodeDepth.of(format!(", with an explode depth of {depth}")));
                let span = exact
                    .as_ref()
                    .and_then(|exact| exact.by_total().span())
                    .filter(|_| dice.set_aside().is_some() && !dice.explodes_without_limit());
                Outcomes::Totals {
                    dice: dice.to_string(),
                    span: span.unwrap_or(dice.possible_totals()),
                    followed: exact.as_ref().map_or(i64::MIN..=i64::MAX, |exact| exact.listed.clone()),
                    possible: exact.as_deref().map(possible),
                    words,
                    of: dice.outcome_type().clone(),
                    advice: advice.unwrap_or_default(),
                }
            }
            Self::Game(records, _, exact) => {
                let Records { game, series: Series { noun, outcome_type, .. } } = &**records;
                let (lowest, highest) = exact.by_total().span().expect("something has a chance").into_inner();
                let [ends_below, ends_above] = exact.beyond().map(|chance| chance.is_zero());
                Outcomes::Totals {
                    dice: game.clone(),
                    span: if ends_below { lowest } else { -MAX_VALUE }..=if ends_above {
                        highest
                    } else {
                        MAX_VALUE
                    },
                    possible: Some(possible(exact)),
                    followed: lowest..=highest,
                    words: &[],
                    of: outcome_type.clone(),
                    advice: Remedy::Series.of(format!(". The records were taken for {}", noun.several)),
                }
            }
        }
    }
}
