//! What a game draws, tallies and expects.

use std::collections::BTreeSet;
use std::hash::DefaultHasher;
use std::io;
use std::ops::Range;
use std::sync::Arc;

use super::faults::Finding;
use super::{Game, Unsolved, report, trace};
use crate::budget::Cost;
use crate::document::csv::Rows;
use crate::experiment::{Findings, Model, PlayFault, Theory};
use crate::game::play::Plays;
use crate::game::rules::{Rules, WATCHED_TURNS};
use crate::game::solve::exact::{Exact, Watched};
use crate::language::Output;
use crate::outcome::OutcomeType;
use crate::phrases::Noun;
use crate::simd::InstructionSet;
use crate::statistics::Expected;
use crate::stream::Stream;
use crate::tally::{Role, Series, Tally};

impl Model for Game {
    fn name(&self) -> &'static str {
        "game"
    }

    fn label(&self) -> String {
        self.spelling.roll.clone()
    }

    fn play_noun(&self) -> &'static str {
        "play"
    }

    fn identity(&self) -> Vec<(&'static str, String)> {
        let (spelling, dice) = (&self.spelling, self.rules.dice_list());
        let fields = [
            ("roll", Some(spelling.roll.clone())),
            ("wheel", dice.wheel().map(|wheel| wheel.name().to_owned())),
            ("explode_depth", spelling.explode_depth.map(|depth| depth.to_string())),
            ("state", Some(spelling.start.clone())),
            ("rules", Some(spelling.rules.join("; "))),
            ("score", spelling.score.clone()),
            ("max_turns", self.rules.sets_max_turns.then(|| self.rules.max_turns.to_string())),
        ];
        let choosing = self.rules.choosing.iter().flat_map(|choosing| {
            let key = if choosing.maximises { "maximise" } else { "minimise" };
            [(key, Some(choosing.goal_in_words(&self.rules))), ("opponent", spelling.opponent.clone())]
        });
        let fields = fields.into_iter().chain(choosing).filter_map(|(key, value)| Some((key, value?)));
        let Rules { scores, watched, .. } = &self.rules;
        let watch = Vec::from_iter(watched.iter().map(|state| state.name.as_str())).join(", ");
        let labels = scores.iter().chain(watched).find_map(|output| output.outcome_type.identity());
        let fields = fields
            .chain((!watch.is_empty()).then_some(("watch", watch)))
            .chain(labels)
            .chain(self.texts.data.identity(|name| self.uses(name)));
        fields.map(|(key, value)| (key, self.rules.labels.without_case(&value))).collect()
    }

    fn appearance(&self) -> Vec<(&'static str, String)> {
        self.texts.marks.settings()
    }

    fn fingerprint(&self, state: &mut DefaultHasher) {
        self.rules.fingerprint(state);
    }

    fn list_series(&self) -> Vec<Series> {
        let rules = &self.rules;
        let series = |key, role, noun, of, bounds| Series { key, role, ..Series::result(noun, of, bounds) };
        let (score, ending) =
            (Noun { one: "score", several: "scores" }, Noun { one: "ending", several: "endings" });
        let endings = &rules.endings[..rules.unfinished() + usize::from(rules.sets_max_turns)];

        let outputs = rules.scores.iter().map(|own| (own, "scores", Role::Result, score));
        let outputs =
            outputs.chain(rules.watched.iter().map(|own| (own, "visits", Role::Visits, Noun::VALUE)));
        let mut all =
            Vec::from_iter(outputs.zip(&rules.finals).map(|((own, key, role, noun), number)| Series {
                name: own.name.clone(),
                ..series(key, role, noun, own.outcome_type.clone(), number.bounds.possible().clone())
            }));
        let of_play = [
            series("turns", Role::Turns, Noun::TURNS, OutcomeType::Whole, 1..=rules.max_turns.into()),
            series(
                "endings",
                Role::Ending,
                ending,
                OutcomeType::Label(endings.into()),
                0..=endings.len() as i64 - 1,
            ),
        ];
        all.splice(rules.scores.len()..rules.scores.len(), of_play);
        let results = rules.scores.len().max(1);
        all.into_iter()
            .enumerate()
            .map(|(index, own)| if index < results { own.marked(&self.texts.marks) } else { own })
            .collect()
    }

    fn outcome_count(&self) -> u64 {
        let turns = WATCHED_TURNS.min(self.rules.max_turns as usize);
        (self.rules.endings.len() + self.rules.watched.len() * turns) as u64
    }

    fn sides(&self) -> Vec<u32> {
        self.rules.dice_list().sides()
    }

    fn cost(&self) -> Cost {
        self.costs().0
    }

    fn prepare(&self) -> Result<(), PlayFault> {
        self.playable().map(drop)
    }

    fn simulate(&self, set: InstructionSet, stream: Stream, stretch: Range<u64>) -> Result<Tally, PlayFault> {
        Ok(set.run(Plays { game: self.playable()?, stream, stretch, cost: self.cost() })?)
    }

    fn trace(&self, stream: &Stream, stretch: Range<u64>, rows: &mut Rows) -> io::Result<()> {
        trace::write(self.playable().map_err(io::Error::other)?, stream, stretch, rows)
    }

    fn theory(&self, sizes: &BTreeSet<u64>) -> Result<Theory, PlayFault> {
        let (rules, solution) = (&self.rules, self.solution()?);
        // The reports of trials show the strategy.
        if rules.choosing.is_some() && !sizes.is_empty() {
            self.decisions()?;
        }
        let mut series = solution.exact.as_ref().map_or(Vec::new(), |exact| self.expected(exact, sizes));
        series.resize_with(rules.scores.len() + 2, Expected::default);
        series.extend(solution.watched.iter().cloned().map(|Watched { visits, means }| Expected {
            distribution: visits.map(Arc::new),
            by_turn: means,
            ..Expected::default()
        }));
        series.resize_with(rules.finals.len() + 2, Expected::default);
        let what = if solution.exact.is_some() {
            "Exact theory gives only the endings and the means of this game"
        } else {
            "This game has no exact theory"
        };
        Ok(Theory {
            series,
            joint: solution.exact.as_ref().and_then(|exact| exact.joint.clone()).map(Arc::new),
            opening: solution.value.and_then(|value| report::best_play(self, value)),
            why_missing: solution
                .why_missing
                .as_ref()
                .map(|why| format!("{what}, as {why}."))
                .unwrap_or_default(),
            ..Theory::default()
        })
    }

    fn theory_operations(&self) -> u64 {
        self.costs().1
    }

    #[cfg(feature = "cli")]
    fn memos(&self, run: &crate::experiment::Run) -> Vec<(String, &dyn crate::experiment::Memo)> {
        let key = |what: &str| format!("{what} {:?}", self.texts);
        let paths = key(&format!("paths {:?}", (&run.seeds, &run.sizes, run.generator)));
        vec![
            (key("solution"), &self.solution),
            (key("decisions"), &self.decisions),
            (key("cost"), &self.costs[0]),
            (paths, &self.paths),
        ]
    }

    fn examine(&self) -> Findings {
        let (findings, is_cut_short) = match self.solution() {
            Ok(solution) => (solution.findings.clone(), false),
            Err(Unsolved::Stopped(slips)) => {
                (slips.iter().map(|slip| Finding::of(&self.rules, slip)).collect(), true)
            }
            Err(Unsolved::Refused(fault)) => {
                return Findings { faults: vec![self.locations.locate(&fault)], ..Findings::default() };
            }
        };
        let [warnings, faults] = [false, true].map(|are_faults| {
            let wanted = findings.iter().filter(|finding| finding.is_fault == are_faults);
            wanted.map(|finding| self.locations.locate(&finding.part.fault(&finding.message))).collect()
        });
        Findings { warnings, faults, is_cut_short }
    }
}

impl Game {
    /// Of the scores, the turns and the endings.
    fn expected(&self, exact: &Exact, sizes: &BTreeSet<u64>) -> Vec<Expected> {
        let mut endings = exact.endings.clone();
        let (least_told, unfinished) = (exact.left * 1e11, self.rules.unfinished() as i64);
        let is_finished = endings.by_total().get(unfinished).is_zero() && least_told.is_zero();
        endings.listed = 0..=unfinished - i64::from(is_finished);
        let scores = self.rules.scores.iter().zip(&exact.scores).zip(&exact.mean_scores);
        let scores = scores.map(|((Output { outcome_type: of, .. }, own), &mean)| Expected {
            mean: of.is_ordered().then(|| of.amount(mean)),
            ..Expected::new(own.clone().map(Arc::new), sizes)
        });
        let of_play = [
            Expected {
                mean: Some(exact.mean_turns),
                ..Expected::new(exact.turns.clone().map(Arc::new), sizes)
            },
            Expected { distribution: Some(endings.into()), least_told, ..Expected::default() },
        ];
        scores.chain(of_play).collect()
    }
}
