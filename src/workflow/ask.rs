//! Quick questions about dice, which need no plan: their odds, or one roll.

use unicode_width::UnicodeWidthStr;

use crate::engine::Engine;
use crate::error::{Message, Remedy};
use crate::experiment::{Plan, Results, RunResults, Sweep, Trial};
use crate::kinds::dice::Dice;
use crate::kinds::dice::sweep::{self, Variation};
use crate::kinds::parameters::{Parameters, Taken, Values};
use crate::language::{Context, Expression, Remark, Roll};
use crate::phrases::{first_few, grouped, printable, shortened};
use crate::plan::MAX_HISTOGRAM_ROWS;
use crate::simd::InstructionSet;
use crate::stream::Seed;
use crate::vector::EachRoll;

/// The work of simulating all the texts that have no theory: well under a second.
const SIMULATED_WORK: u64 = 100_000_000;
/// The work of looking for rolls that pass their `given`, and the most rolls of one text that are tried.
const SEARCH_WORK: u64 = 1_000_000_000;
const MOST_TRIES: u64 = 1_000_000;

/// What the texts of a question may refer to.
#[derive(Default)]
pub(crate) struct Constants {
    pub parameters: Parameters,
    /// Only its depth, its wheel and its data count.
    pub context: Context,
}

/// Each text with each combination of its parameters.
pub(crate) struct Question(pub Vec<Variation>);

pub(crate) struct Answer {
    pub results: Results,
    /// For each run that lacks some theory, simulated rolls, if they were asked for.
    #[cfg_attr(not(feature = "screen"), expect(dead_code))]
    pub(super) simulated: Vec<Option<Results>>,
}

impl Constants {
    pub fn new(parameters: &[(String, Vec<Values>)], context: Context) -> Result<Self, String> {
        let mut constants = Self { parameters: Parameters::default(), context };
        parameters
            .iter()
            .try_for_each(|(name, values)| constants.parameters.add(name, values))
            .map(|()| constants)
    }

    /// The error has the fault of each text that has one, with that text's index.
    pub fn read<'a>(
        &self,
        texts: impl IntoIterator<Item = &'a str>,
    ) -> Result<Question, Vec<(usize, Remark)>> {
        let (mut all, mut faults, mut taken) = (Vec::new(), Vec::new(), Taken::default());
        for (index, text) in texts.into_iter().enumerate() {
            match sweep::read(text, &self.context, &self.parameters, &mut taken) {
                Ok(variations) => {
                    all.extend(variations.into_iter().map(|one| Variation {
                        notation: name_of(text).map_or(one.notation, shortened),
                        ..one
                    }))
                }
                Err(fault) => faults.push((index, fault)),
            }
        }
        if faults.is_empty() { Ok(Question(all)) } else { Err(faults) }
    }

    /// The same for texts that stand on no screen, so that the first fault is marked in its message, which `finish` ends.
    pub fn read_arguments(
        &self,
        texts: &[String],
        finish: fn(Message) -> String,
    ) -> Result<Question, String> {
        let question = self.read(texts.iter().map(|text| text.trim()));
        let all = question.map_err(|faults| marked(texts[faults[0].0].trim(), &faults[0].1, finish))?;
        match self.parameters.names().find(|name| !all.uses(name)) {
            Some(name) => Err(finish(Remedy::Parameter.of(format!("nothing uses the parameter `{name}`")))),
            None => Ok(all),
        }
    }
}

/// The message, and under it the line of `text` that it is about, with carets.
fn marked(text: &str, remark: &Remark, finish: fn(Message) -> String) -> String {
    const MAX_BEFORE: usize = 60;
    let (before, rest) = text.split_at(remark.span.start);
    let (before, rest) =
        (before.rsplit('\n').next().unwrap_or_default(), rest.lines().next().unwrap_or_default());
    let before = before
        .char_indices()
        .nth_back(MAX_BEFORE)
        .map_or(before.to_owned(), |(cut, _)| format!("...{}", &before[cut..]));
    let (marked, after) = rest.split_at_checked(remark.span.len()).unwrap_or((rest, ""));
    let [before, marked, after] = [before, shortened(marked), shortened(after)].map(printable);
    let (indent, carets) = (" ".repeat(before.width()), "^".repeat(marked.width().max(1)));
    let message = finish(remark.to_message());
    format!("{message}\n  {before}{marked}{after}\n  {indent}{carets}")
}

/// A first line that is a comment names a text.
pub(super) fn name_of(text: &str) -> Option<&str> {
    let comment = text.trim_start().lines().next()?.strip_prefix('#')?;
    Some(comment.trim_start_matches('#').trim()).filter(|name| !name.is_empty())
}

/// With a `simulator`, the texts that have no theory are rolled instead.
pub(crate) fn ask(question: &Question, simulator: Option<Engine>) -> Result<Answer, String> {
    let results = Results::theory_only(question.plan(None, None)?).map_err(|fault| fault.to_string())?;
    let lacks_theory = |run: &RunResults| !run.each_result().all(RunResults::has_theory);
    let share = SIMULATED_WORK / results.runs().filter(lacks_theory).count().max(1) as u64;
    let simulate = |run: RunResults, engine: Engine| {
        let experiment = &run.run().experiment;
        let size = 10_u64.pow((share / experiment.cost().work.max(1)).clamp(100, 1_000_000).ilog10());
        let mut plan = Plan::single("", None, experiment.clone(), "1".parse::<Seed>().ok(), vec![size]);
        plan.runs[0].name.clone_from(&run.run().name);
        let tallies = engine.tally_all(plan.trials()).map_err(|why| why.to_string())?;
        let none_kept = "there is no exact theory, and no simulated roll passed the condition after `given`";
        tallies[0].counts().span().ok_or(none_kept)?;
        Results::new(plan, tallies).map_err(|fault| fault.to_string())
    };
    let simulated = results
        .runs()
        .map(|run| simulator.filter(|_| lacks_theory(&run)).map(|engine| simulate(run, engine)).transpose());
    Ok(Answer { simulated: simulated.collect::<Result<_, _>>()?, results })
}

/// What to say of the runs that have no theory, where `how` tells how to simulate the first. It is an error where none has any.
pub(crate) fn without_theory(
    results: &Results,
    how: impl FnOnce(RunResults) -> String,
) -> Result<Option<String>, String> {
    let without = Vec::from_iter(results.runs().filter(|run| !run.has_any_theory()));
    let Some(&first) = without.first() else { return Ok(None) };
    let names = first_few(&Vec::from_iter(without.iter().map(|run| shortened(&run.run().name))));
    let why = first.why_no_theory().unwrap_or_default();
    let complaint =
        format!("{names} can only be simulated. {why} This estimates the chances:\n  {}", how(first));
    if without.len() == results.runs().len() { Err(complaint) } else { Ok(Some(complaint)) }
}

impl Question {
    pub fn only(&self) -> Result<&Expression, &'static str> {
        if let [only] = &self.0[..] { Ok(&only.expression) } else { Err("give each parameter one value") }
    }

    pub fn uses(&self, parameter: &str) -> bool {
        self.0.iter().any(|one| one.expression.uses(parameter))
    }

    /// A run for each variation, and a sweep of them all where there are several. Theory alone needs no
    /// seed and no size.
    pub fn plan(&self, seed: Option<Seed>, size: Option<u64>) -> Result<Plan, String> {
        let readings = &self.0;
        // At worst, each run has a cell for each total of every run.
        let totals: u64 = readings.iter().map(|reading| reading.expression.total_count()).sum();
        let bounds = readings.iter().map(|reading| reading.expression.totals(0));
        let (lowest, highest) = bounds.fold((i64::MAX, i64::MIN), |(low, high), totals| {
            (low.min(*totals.start()), high.max(*totals.end()))
        });
        let is_whole = |dice: &Expression| {
            dice.outputs().len() == 1 && dice.outcome_type().denominator() == 1 && !dice.has_reals()
        };
        let are_whole = readings.iter().all(|reading| is_whole(&reading.expression));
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
            let mut plan = Plan::single("", None, dice, seed.clone(), Vec::from_iter(size));
            let run = &mut plan.runs[0];
            (run.name, run.setting) = (setting.after(notation), setting.clone());
            run.notation = readings.iter().any(|other| other.notation != *notation).then(|| notation.clone());
            plan
        });
        let mut plan = plans.next().ok_or("there are no dice")?;
        plan.runs.extend(plans.flat_map(|plan| plan.runs));
        plan.runs
            .iter()
            .find_map(|run| plan.runs[0].experiment.mismatch(&run.experiment))
            .map_or(Ok(()), Err)?;
        let mut texts = Vec::from_iter(readings.iter().map(|reading| reading.notation.as_str()));
        texts.dedup();
        plan.title = texts.join(", ");
        if plan.runs.len() > 1 {
            let name = "Comparison".to_owned();
            plan.sweeps.push(Sweep { file_stem: name.clone(), name, runs: 0..plan.runs.len() });
        }
        Ok(plan)
    }

    /// The first roll that is kept of each variation, with its name.
    pub fn rolls(&self, seed: Seed) -> Result<Vec<(String, &Expression, Roll)>, String> {
        let portable = InstructionSet::detect().last().expect("every CPU has one");
        let first_kept = |dice: &Expression, trial: &Trial| {
            let Some(set_aside) = dice.set_aside(0) else { return Ok(0) };
            let most = (SEARCH_WORK / self.0.len() as u64 / trial.experiment.cost().work.max(1))
                .clamp(1, MOST_TRIES);
            for tries in [most / 10_000, most / 100, most] {
                let rolls = portable
                    .run(EachRoll(dice, &trial.stream(), 0..tries))
                    .map_err(|fault| fault.to_string())?;
                if let Some(position) = rolls[0].iter().position(|&total| total != set_aside) {
                    return Ok(position);
                }
            }
            Err(format!("none of {} rolls passed the condition after `given`", grouped(most)))
        };
        let plan = self.plan(Some(seed), Some(1))?;
        let rolls = self.0.iter().zip(plan.trials()).map(|(Variation { expression: dice, .. }, trial)| {
            Ok((
                trial.run_name.to_owned(),
                dice,
                dice.roll_at(&trial.stream(), first_kept(dice, &trial)? as u64)
                    .map_err(|fault| fault.to_string())?,
            ))
        });
        rolls.collect()
    }
}
