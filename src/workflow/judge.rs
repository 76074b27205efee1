//! Gives real rolls and spins the results of a simulated trial.

use std::collections::BTreeSet;
use std::io::Read;
use std::sync::Arc;

use crate::combinations::ResultCounter;
use crate::error::{Message, Remedy};
use crate::experiment::{Experiment, Plan, PlayFault, Results, Run, RunResults, Theory};
use crate::kinds::dice::Dice;
use crate::language::tree::MAX_VALUE;
use crate::outcome::OutcomeType;
use crate::recorded::{Columns, Outcomes, read_counts, read_outcomes, read_results};
use crate::report::records::Records;
use crate::sheet::SheetError;
use crate::statistics::Expected;
use crate::tally::{Role, RouletteTally, Series, Tally};
use crate::theory::{Distribution, Exact, Law};
use crate::wheel::{Bet, Pocket, Roulette, Wheel};

/// What a record can be of.
#[derive(Clone)]
pub(crate) enum Played {
    Dice(Dice),
    Wheel(Roulette),
    /// Some series of a game, with their theory.
    Game(Box<Records>, Experiment, Exact),
}

/// The results of a record of outcomes or of their counts, and what to tell the user of how it was read.
pub(crate) fn judge(
    played: Played,
    record: impl Read,
    columns: &Columns,
    is_counts: bool,
) -> Result<(Results, Vec<Message>), SheetError> {
    let different = BTreeSet::from_iter(columns.outcomes.iter().map(|name| name.trim().to_lowercase()));
    let (names, is_counts) = (played.names(), is_counts || columns.count.is_some());
    let stopped = |fault: PlayFault| SheetError::File(fault.to_string().into());
    if let Played::Dice(dice) = &played
        && !dice.expression.is_plain()
    {
        dice.exact().map_err(stopped)?;
    }
    let outcomes = played.outcomes(0);
    if different.len() < columns.outcomes.len() || is_counts && different.len() > names.len() {
        return Err(SheetError::File(
            "name each column of outcomes once, and only one for each result beside counts".into(),
        ));
    }
    let mut counter = ResultCounter::new(&[outcomes.are_real()]);
    let (tally, notes) = match &played {
        _ if names.len() > 1 => {
            let all = Vec::from_iter(
                names.iter().enumerate().map(|(result, &name)| (name, played.outcomes(result))),
            );
            let joint = played
                .exact()
                .and_then(|exact| exact.joint.as_ref())
                .filter(|joint| joint.of_others.is_zero());
            let is_possible = |totals: &[i64]| joint.is_none_or(|joint| joint.chances.contains_key(totals));
            let (counted, notes) = read_results(record, &all, (columns, is_counts), is_possible)?;
            (Tally::of_results(counted), notes)
        }
        _ if is_counts => {
            let (counts, notes) = read_counts(record, &outcomes, columns)?;
            counts.occurring().for_each(|(total, count)| counter.add(&[total], count));
            (Tally::of_results(counter.finish()), notes)
        }
        Played::Dice(_) | Played::Game(..) => {
            let notes = read_outcomes(record, &outcomes, columns, |total| counter.add(&[total], 1))?;
            (Tally::of_results(counter.finish()), notes)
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
        Played::Game(records, game, Exact { each, joint }) => {
            let series = each
                .into_iter()
                .map(|exact| Expected::new(exact, &BTreeSet::from([tally.plays()])))
                .collect();
            let (plan, own) = (
                plan(records.game.clone(), game),
                (records.series.clone(), Theory { series, joint, ..Theory::default() }),
            );
            return Ok((Results::recorded_series(plan, tally, own, Arc::new(*records)), notes));
        }
    };
    Ok((Results::recorded(plan, tally).map_err(stopped)?, notes))
}

impl Role {
    /// What can be recorded of a game.
    pub const RECORDED: [Self; 3] = [Self::Ending, Self::Result, Self::Turns];

    pub fn name_of_records(self) -> &'static str {
        ["scores", "turns", "endings"][self as usize]
    }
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
        // So a game's own trace is taken for its scores, where those have columns.
        let has_scores = run.has_several_results() && run.results().iter().all(|score| is_named(&score.name));
        let usual = if !has_scores && endings.iter().any(|ending| is_named(ending.name)) {
            Role::Ending
        } else {
            Role::Result
        };
        // Without a `score`, the turns are the score.
        let all = run.series(recorded.unwrap_or(usual)).unwrap_or(run.frequencies());
        let all = if all.role == Role::Result {
            run.each_result().map(RunResults::frequencies).collect()
        } else {
            vec![all]
        };
        let joint = run.theory.and_then(|theory| theory.joint.clone()).filter(|_| all.len() > 1);
        let (mut records, mut each) = (Records { game, series: Vec::new() }, Vec::new());
        for own in all {
            let mut series = Series { role: Role::Result, ..own.series.clone() };
            let mut exact = own.theory.and_then(|theory| theory.distribution.clone()).ok_or_else(|| {
                let why = run.each_result().find_map(RunResults::why_no_theory).unwrap_or_default();
                format!("there is nothing to judge its {} by. {why}", series.noun.several)
            })?;
            if own.role == Role::Ending {
                let chances = endings.iter().map(|ending| ending.chance.unwrap_or_default());
                exact = Distribution::from_ways((0..).zip(chances).collect()).into();
                series.outcome_type =
                    OutcomeType::Label(endings.iter().map(|ending| ending.name.to_owned()).collect());
            }
            records.series.push(series);
            each.push(Some(exact));
        }
        Ok(Self::Game(Box::new(records), experiment.clone(), Exact { each, joint }))
    }

    /// One for each result.
    fn names(&self) -> Vec<&str> {
        match self {
            Self::Wheel(_) => vec![""],
            Self::Dice(dice) => dice.expression.outputs().iter().map(|output| output.name.as_str()).collect(),
            Self::Game(records, ..) => records.series.iter().map(|series| series.name.as_str()).collect(),
        }
    }

    /// Plain dice skip no total, and their theory may be long.
    fn exact(&self) -> Option<&Exact> {
        match self {
            Self::Wheel(_) => None,
            Self::Dice(dice) => {
                (!dice.expression.is_plain()).then(|| dice.exact().expect("`judge` has worked it out"))
            }
            Self::Game(_, _, exact) => Some(exact),
        }
    }

    fn outcomes(&self, result: usize) -> Outcomes {
        let exact = self.exact().and_then(|exact| exact.each[result].as_deref());
        let name = Some(self.names()[result].to_owned()).filter(|name| !name.is_empty());
        let possible = |exact: &Distribution| exact.by_total().occurring().map(|(total, _)| total).collect();
        let span = exact
            .and_then(Distribution::law)
            .filter(|law| law.values().is_none())
            .map_or([f64::MIN, f64::MAX], Law::span);
        match self {
            Self::Wheel(roulette) => Outcomes::Pockets(roulette.wheel),
            Self::Dice(dice) if dice.expression.outputs()[result].outcome_type.is_real() => {
                Outcomes::Reals(span)
            }
            Self::Game(records, ..) if records.series[result].outcome_type.is_real() => Outcomes::Reals(span),
            Self::Dice(Dice { expression: dice, .. }) => {
                let of = dice.outputs()[result].outcome_type.clone();
                let words: &[_] = match dice.wheel() {
                    _ if of == OutcomeType::YesOrNo => &[("no", 0), ("yes", 1)],
                    Some(Wheel::American) if dice.totals(result) == (-1..=36) => &[("00", -1)],
                    _ => &[],
                };
                let advice = dice
                    .explode_depth()
                    .map(|depth| Remedy::ExplodeDepth.of(format!(", with an explode depth of {depth}")));
                let span = exact
                    .and_then(|exact| exact.by_total().span())
                    .filter(|_| dice.has_given() && !dice.is_endless());
                Outcomes::Totals {
                    dice: name.unwrap_or(dice.to_string()),
                    span: span.unwrap_or(dice.possible_totals(result)),
                    followed: exact.map_or(i64::MIN..=i64::MAX, |exact| exact.listed.clone()),
                    possible: exact.map(possible),
                    words,
                    of,
                    advice: advice.unwrap_or_default(),
                }
            }
            Self::Game(records, ..) => {
                let (Series { noun, outcome_type, .. }, exact) =
                    (&records.series[result], exact.expect("a game is judged by theory"));
                let (lowest, highest) = exact.by_total().span().expect("something has a chance").into_inner();
                let [ends_below, ends_above] = exact.beyond().map(|chance| chance.is_zero());
                Outcomes::Totals {
                    dice: name.unwrap_or(records.game.clone()),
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
