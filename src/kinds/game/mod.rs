//! A game of many turns, whose rules the plan declares.

mod caps;
mod faults;
pub(super) mod keys;
mod model;
mod paths;
mod presentation;
mod read;
mod report;
mod strategy;
#[cfg(test)]
mod tests;
mod texts;
mod trace;
mod words;

use faults::Finding;
use once_cell::sync::OnceCell;
use read::{CheckedGame, Spelling};
pub(crate) use strategy::Advice;
use strategy::Decisions;
use texts::{Fault, Locations, Texts};

use serde::{Deserialize, Serialize};

use crate::budget::{Cost, Stopped};
use crate::experiment::PlayFault;
use crate::game::play;
use crate::game::rules::{Breakdown, Rules};
use crate::game::solve::Playable;
use crate::game::solve::exact::{self, Analysis, Exact, Slip, Watched};
use crate::game::solve::graph::Obstacle;
use crate::game::solve::strategy::Strategy;
use crate::language;
use crate::report::plot::Lines;

/// Making one is cheap. What takes work is done when it is first asked for, and kept unless it was stopped.
#[derive(Debug)]
pub(crate) struct Game {
    pub rules: Rules,
    texts: Texts,
    spelling: Spelling,
    /// The parameters and the data that it uses, in lower case.
    used: Vec<String>,
    locations: Locations,
    strategy: OnceCell<Result<Strategy, Fault>>,
    solution: OnceCell<Solution>,
    decisions: OnceCell<Decisions>,
    /// The plot of the first plays of its run.
    paths: OnceCell<Lines>,
    /// Before the strategy is known, and with it. Each has the operations that theory takes at least.
    costs: [OnceCell<(Cost, u64)>; 2],
}

/// All that solving a game shows.
#[derive(Debug, Serialize, Deserialize)]
struct Solution {
    exact: Option<Exact>,
    watched: Vec<Watched>,
    /// Why some or all of the theory is missing, as a clause.
    why_missing: Option<String>,
    findings: Vec<Finding>,
    /// What best play achieves.
    value: Option<f64>,
    /// Whether `max_turns` changes that play.
    depends_on_turns_left: bool,
    /// Whether some play uses the card of an empty `draw`.
    runs_out: bool,
    /// Only the decisions need them.
    #[serde(skip)]
    visits: Option<Vec<f64>>,
}

/// Why a game has no [`Solution`].
enum Unsolved {
    Refused(Fault),
    /// With the slips that were seen by then.
    Stopped(Vec<Slip>),
}

impl From<Unsolved> for PlayFault {
    fn from(unsolved: Unsolved) -> Self {
        if let Unsolved::Refused(fault) = unsolved { Self::Refused(fault.message) } else { Self::Stopped }
    }
}

impl Game {
    fn new(texts: &Texts, locations: Locations) -> Result<Self, Vec<Fault>> {
        let CheckedGame { rules, spelling, used, .. } = caps::read(texts)?;
        let (texts, (strategy, solution, decisions, paths, costs)) = (texts.clone(), Default::default());
        Ok(Self { rules, texts, spelling, used, locations, strategy, solution, decisions, paths, costs })
    }

    fn uses(&self, parameter: &str) -> bool {
        self.used.iter().any(|used| used.eq_ignore_ascii_case(parameter))
    }

    /// None for a game with no choice.
    fn strategy(&self) -> Result<Option<&Strategy>, Unsolved> {
        let Some(choosing) = &self.rules.choosing else { return Ok(None) };
        let found = self.strategy.get_or_try_init(|| match Strategy::of(&self.rules, choosing) {
            Err(given_up) if given_up.obstacle == Obstacle::STOPPED => Err(Unsolved::Stopped(Vec::new())),
            found => Ok(found.map_err(|given_up| faults::refusal(&self.rules, &given_up))),
        })?;
        found.as_ref().map(Some).map_err(|fault| Unsolved::Refused(fault.clone()))
    }

    pub fn playable(&self) -> Result<Playable<'_>, PlayFault> {
        Ok((&self.rules, self.strategy()?))
    }

    fn solution(&self) -> Result<&Solution, Unsolved> {
        self.solution.get_or_try_init(|| {
            let (rules, strategy) = (&self.rules, self.strategy()?);
            let Analysis { exact, watched, given_up, slips, visits } =
                Analysis::of((rules, strategy)).map_err(Unsolved::Stopped)?;
            Ok(Solution {
                exact,
                watched,
                why_missing: given_up.map(|given_up| faults::why_given_up(rules, &given_up)),
                findings: slips.iter().map(|slip| Finding::of(rules, slip)).collect(),
                value: strategy.map(Strategy::value),
                depends_on_turns_left: strategy.is_some_and(|strategy| strategy.depends_on_turns_left),
                runs_out: matches!(
                    slips[..],
                    [Slip::Breaks(
                        Breakdown::Roll(language::Fault::NothingDrawn)
                            | Breakdown::Rule(_, language::Fault::NothingDrawn)
                    )]
                ),
                visits,
            })
        })
    }

    /// Of a game with a choice.
    fn decisions(&self) -> Result<&Decisions, PlayFault> {
        self.decisions.get_or_try_init(|| {
            let strategy = self.strategy()?.expect("it has a choice");
            let visits = match &self.solution()?.visits {
                _ if strategy.has_stages() => Ok::<_, Stopped>(Vec::new()),
                Some(known) => Ok(known.clone()),
                None => exact::visits((&self.rules, Some(strategy))),
            };
            Ok(Decisions::of(&self.rules, strategy, &visits?))
        })
    }

    fn costs(&self) -> (Cost, u64) {
        let strategy = self.strategy.get().and_then(|strategy| strategy.as_ref().ok());
        *self.costs[usize::from(strategy.is_some())].get_or_init(|| play::cost((&self.rules, strategy)))
    }

    /// Whether its plays follow a strategy that `max_turns` changes.
    pub fn depends_on_turns_left(&self) -> Result<bool, PlayFault> {
        Ok(self.rules.sets_max_turns
            && self.strategy()?.is_some_and(|strategy| strategy.depends_on_turns_left))
    }

    /// Whether theory finds a play that uses the card of an empty `draw`.
    pub fn may_run_out(&self) -> Result<bool, PlayFault> {
        Ok(self.spelling.roll.contains("draw(") && self.solution()?.runs_out)
    }

    /// On the situation in which these names have these values. None where it has no choice.
    pub fn advise(&self, at: &[(String, String)]) -> Option<Result<Advice, String>> {
        let choosing = self.rules.choosing.as_ref()?;
        let strategy =
            self.strategy().map_err(|unsolved| PlayFault::from(unsolved).to_string()).transpose()?;
        Some(strategy.and_then(|strategy| strategy.advise(&self.rules, choosing, at)))
    }

    /// The names that [`Self::advise`] takes, each with whether it has a starting value.
    #[cfg(feature = "screen")]
    pub fn situation(&self) -> Vec<(String, bool)> {
        let seen =
            self.rules.named(self.rules.seen()).map(|binding| (self.rules.roll[binding].name.clone(), false));
        let names = self.rules.names.iter().map(String::as_str).chain(self.rules.name_of_turns_left());
        let all = names.map(|name| (name.to_owned(), true)).chain(seen);
        all.filter(|_| self.rules.choosing.is_some()).collect()
    }
}
