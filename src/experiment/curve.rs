//! How the answer of a sweep depends on a number.

use super::{Comparison, RunResults, TrialResults};
use crate::amount::Amount;
use crate::language::Parameter;
use crate::outcome::{OutcomeType, is_same_label};
use crate::statistics::{Ending, Figures, Measure, Statistic, Value};
use crate::tally::Role;
use crate::theory::Chance;

/// With more runs than this, reports give no section to each.
const MOST_SECTIONS: usize = 8;

#[derive(Debug, Clone)]
pub(crate) struct Curve<'a> {
    /// The first of the swept parameters that is a number.
    pub parameter: &'a str,
    pub figures: Vec<CurveFigure>,
    /// The name of the result, where the runs have several.
    pub result: &'a str,
    pub mean_in_words: String,
    /// One for each setting of all else that is swept, with its name. Its runs ascend by the parameter.
    pub lines: Vec<(String, Vec<(&'a Parameter, RunResults<'a>)>)>,
    /// That its means need.
    pub extra_places: u32,
    /// Of each run.
    outcome_types: Vec<OutcomeType>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum CurveFigure {
    Chance,
    Mean,
    MeanTurns,
    Ending(String),
    Label(String),
}

/// A figure of one trial, or of theory alone. Chances are shares from 0 to 1.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Point {
    pub value: Option<Amount>,
    pub theory: Option<Amount>,
    /// The theory of a chance, which may be too small for a float.
    pub chance: Option<Chance>,
    pub range: Option<(Amount, Amount)>,
    pub interval: Option<(Amount, Amount)>,
}

impl<'a> Comparison<'a> {
    /// Where every run has a value of some swept number, and all give the same sort of answer.
    pub fn curve(&self) -> Option<Curve<'a>> {
        let value = |run: RunResults<'a>, name: &str| {
            run.run()
                .setting
                .0
                .iter()
                .find(|(own, value)| own == name && value.as_f64().is_some())
                .map(|(_, value)| value)
        };
        let mut names = self.runs[0].run().setting.0.iter().map(|(name, _)| name.as_str());
        let parameter = names.find(|name| self.runs.iter().all(|&run| value(run, name).is_some()))?;
        let mut lines: Vec<(String, Vec<_>)> = Vec::new();
        for &run in &self.runs {
            let others = run
                .run()
                .setting
                .0
                .iter()
                .filter(|(name, _)| name != parameter)
                .map(|(name, value)| format!("{name}={value}"));
            let name = Vec::from_iter(run.run().notation.clone().into_iter().chain(others))
                .join(", ")
                .replace(char::is_control, " ");
            let place = lines.iter().position(|(known, _)| *known == name).unwrap_or(lines.len());
            lines.extend((place == lines.len()).then(|| (name, Vec::new())));
            // A command may be given the same text twice.
            let (value, runs) = (value(run, parameter)?, &mut lines[place].1);
            runs.extend(runs.iter().all(|&(known, _)| known != value).then_some((value, run)));
        }
        lines.iter_mut().for_each(|(_, runs)| {
            runs.sort_by(|a, b| a.0.as_f64().partial_cmp(&b.0.as_f64()).expect("they are numbers"))
        });
        Some(Curve {
            parameter,
            figures: self.figures()?,
            result: &self.runs[0].frequencies().series.name,
            mean_in_words: self.mean_in_words(),
            lines,
            extra_places: self.extra_places(),
            outcome_types: self.outcome_types(),
        })
    }

    /// Of any result.
    pub fn has_curve(&self) -> bool {
        self.each_result().any(|own| own.curve().is_some())
    }

    /// Whether the curve stands in for the runs' own sections.
    pub fn is_folded(&self) -> bool {
        self.runs.len() > MOST_SECTIONS && self.each_result().all(|own| own.curve().is_some())
    }

    fn figures(&self) -> Option<Vec<CurveFigure>> {
        let types = self.outcome_types();
        let (mut figures, first) = (Vec::new(), self.runs[0]);
        let mut add = |all: &[Ending], figure: fn(String) -> CurveFigure, least: f64| {
            let matters =
                |one: &&Ending| one.count > 0 || one.chance.is_some_and(|chance| chance.to_f64() > least);
            for Ending { name, .. } in all.iter().filter(matters) {
                let own = figure((*name).to_owned());
                let is_same = |known: &CurveFigure| match (known, &own) {
                    (CurveFigure::Label(known), CurveFigure::Label(_)) => {
                        is_same_label(known, name, types.iter().map(OutcomeType::labels))
                    }
                    (CurveFigure::Ending(known), CurveFigure::Ending(_)) => is_same_label(known, name, []),
                    _ => false,
                };
                figures.extend((!figures.iter().any(is_same)).then_some(own));
            }
        };
        let is_of_turns = first.series(Role::Result).is_none();
        for &run in &self.runs {
            let trial = run.leading_trial();
            add(
                &trial.map_or_else(|| run.frequencies(), TrialResults::frequencies).labels(),
                CurveFigure::Label,
                0.0,
            );
            if is_of_turns {
                add(&trial.map_or_else(|| run.endings(), TrialResults::endings), CurveFigure::Ending, 1e-6);
            }
        }
        match figures.len() {
            _ if self.is_yes_or_no() => Some(vec![CurveFigure::Chance]),
            0 | 1 if is_of_turns => Some(vec![CurveFigure::MeanTurns]),
            1.. => {
                (is_of_turns || types.iter().all(|of| matches!(of, OutcomeType::Label(_)))).then_some(figures)
            }
            0 => types.iter().all(OutcomeType::is_ordered).then(|| vec![CurveFigure::Mean]),
        }
    }
}

impl CurveFigure {
    /// As the CSV file spells it.
    pub fn name(&self) -> String {
        match self {
            Self::Chance => "chance".to_owned(),
            Self::Mean => "mean".to_owned(),
            Self::MeanTurns => "mean_turns".to_owned(),
            Self::Ending(name) => format!("ending:{name}"),
            Self::Label(name) => format!("label:{name}"),
        }
    }

    pub fn is_chance(&self) -> bool {
        !matches!(self, Self::Mean | Self::MeanTurns)
    }
}

impl Curve<'_> {
    pub fn point(&self, figure: &CurveFigure, run: RunResults, trial: Option<TrialResults>) -> Point {
        let frequencies = trial.map_or_else(|| run.frequencies(), TrialResults::frequencies);
        let named = |all: Vec<Ending>, name: &str, among: &[OutcomeType]| {
            let never = (0, run.has_theory().then_some(Chance::ZERO));
            all.iter()
                .find(|one| is_same_label(one.name, name, among.iter().map(OutcomeType::labels)))
                .map_or(never, |one| (one.count, one.chance))
        };
        let (count, chance) = match figure {
            CurveFigure::Chance => (
                frequencies.counts.map_or(0, |counts| counts.get(1)),
                frequencies.exact.map(|exact| exact.by_total().get(1)),
            ),
            CurveFigure::Ending(name) => {
                named(trial.map_or_else(|| run.endings(), TrialResults::endings), name, &[])
            }
            CurveFigure::Label(name) => named(frequencies.labels(), name, &self.outcome_types),
            CurveFigure::Mean | CurveFigure::MeanTurns => {
                // What a game's sums leave of a mean of 0 is small beside 1, but not beside itself.
                let of_game = frequencies.mean().map(|mean| Amount::near(0, mean, mean.abs().max(1.0)));
                let theory = frequencies.mean_and_spread().map(|(mean, _)| mean).or(of_game);
                return Point { theory, ..Point::of(trial.map(|trial| trial.statistic(Measure::MEAN)), 1) };
            }
        };
        let counted = Some(frequencies.size)
            .filter(|&size| size > 0)
            .map(|size| Ending { name: "", count, chance }.statistic(size));
        Point {
            theory: chance.map(|chance| chance.to_f64().into()),
            chance,
            ..Point::of(counted, frequencies.size)
        }
    }
}

impl Point {
    fn of(statistic: Option<Statistic>, whole: u64) -> Self {
        let Figures { value, range, interval, .. } =
            statistic.map(|statistic| statistic.figures).unwrap_or_default();
        let share = |value: Value| value.amount().over(whole as i64);
        let [range, interval] =
            [range, interval].map(|ends| ends.map(|ends| (share(ends.low), share(ends.high))));
        Self { value: value.map(share), theory: None, chance: None, range, interval }
    }
}
