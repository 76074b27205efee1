//! What is said of a game that breaks down, can't be solved, or can hardly mean what it says.

use std::cmp::Reverse;
use std::fmt;

use serde::{Deserialize, Serialize};

use super::texts::{Fault, Part};
use crate::budget::Halt;
use crate::experiment::PlayFault;
use crate::game::play::plain::Unplayed;
use crate::game::rules::{Breakdown, Rules};
use crate::game::solve::exact::{Idle, Slip};
use crate::game::solve::graph::{GivenUp, Obstacle};
use crate::game::solve::strategy::MOST_STATES;
use crate::language;
use crate::phrases::{counted, grouped, shortened};

/// Such as `rule 2 divides by 0`.
impl fmt::Display for Breakdown {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (subject, fault) = match *self {
            Self::Roll(fault) => ("`roll`".to_owned(), fault),
            Self::Rule(rule, fault) => (format!("rule {}", rule + 1), fault),
            Self::Score(fault) => ("`score`".to_owned(), fault),
            Self::Opponent(fault) => ("`opponent`".to_owned(), fault),
            Self::NoEnd => return f.write_str("no rule ends the play"),
        };
        let verb = match fault {
            language::Fault::TooLarge => "makes a value past 10^15",
            language::Fault::DivisionByZero => "divides by 0",
            language::Fault::Undefined => "makes a value that is undefined or infinite",
            language::Fault::BadArgument(_) => &format!("has a wrong argument, as {fault},"),
            language::Fault::NothingDrawn => "uses the card of a `draw`, but the deck has run out",
            language::Fault::TooManySides => "rolls a die with more than 1,000,000 sides",
            language::Fault::BagTooLarge => {
                "puts more than 1,000,000 dice in a bag, or more than 10,000 different ones"
            }
        };
        write!(f, "{subject} {verb}")
    }
}

fn part_of(breakdown: Breakdown) -> Part {
    match breakdown {
        Breakdown::Roll(_) => Part::Roll,
        Breakdown::Rule(rule, _) => Part::Rule(rule),
        Breakdown::Score(_) => Part::Score,
        Breakdown::Opponent(_) => Part::Opponent,
        Breakdown::NoEnd => Part::Rules,
    }
}

impl From<Unplayed> for PlayFault {
    fn from(unplayed: Unplayed) -> Self {
        let Unplayed::Broke { breakdown, turn, position } = unplayed else { return Self::Stopped };
        let (turn, play) = (grouped(turn), grouped(position + 1));
        Self::Refused(match breakdown {
            Breakdown::NoEnd => format!(
                "play {play} is still going after {turn} turns, the most that a play may take; see that a rule \
                 ends every play, or give `max_turns` to cut them short"
            ),
            _ => format!("{breakdown} in turn {turn} of play {play}"),
        })
    }
}

/// As a clause.
pub(super) fn why_given_up(rules: &Rules, given_up: &GivenUp) -> String {
    let clause = match &given_up.obstacle {
        Obstacle::Halt(Halt::Stopped) => "it was stopped",
        Obstacle::Halt(Halt::PastBudget) if rules.dice_list().is_continuous() => {
            return "it draws continuous values".to_owned();
        }
        Obstacle::Halt(Halt::PastBudget) => "its states, rolls and turns are too many to work through",
        Obstacle::TooManyStates => "it has too many states",
        Obstacle::Breaks(breakdown) => &format!("there are plays in which {breakdown}"),
        Obstacle::CounterTooLarge => "a counter could pass 10^15",
        Obstacle::Endless | Obstacle::EndlessChoice(..) => "some plays never end",
        Obstacle::TooLong(_) => "some plays are too long to follow",
        Obstacle::NoOption(at) => &format!("there is nothing to choose {}", rules.situation_in_words(at)),
        Obstacle::TooManyOptions(at) => {
            &format!("there are more than 10,000 options {}", rules.situation_in_words(at))
        }
        Obstacle::NoLastScore => {
            "`score` breaks down for some plays that reach `max_turns`; guard it with `if`"
        }
    };
    clause.to_owned() + &largest_variables(rules, given_up)
}

/// Such as ``; `pot` takes the most values (at least 99)``.
fn largest_variables(rules: &Rules, given_up: &GivenUp) -> String {
    let mut counts =
        Vec::from_iter(rules.names.iter().zip(&given_up.values).filter(|&(_, &count)| count > 2));
    counts.sort_by_key(|&(_, count)| Reverse(count));
    let words = counts.iter().take(3).enumerate().map(|(rank, &(name, &count))| match rank {
        0 => format!("; `{name}` takes the most values (at least {})", grouped(count)),
        _ => format!(", then `{name}` ({})", grouped(count)),
    });
    words.collect()
}

/// Of a game whose strategy can't be found.
pub(super) fn refusal(rules: &Rules, given_up: &GivenUp) -> Fault {
    let (cause, why) = ("the best strategy can't be found, as", why_given_up(rules, given_up));
    match &given_up.obstacle {
        &Obstacle::Breaks(breakdown) => part_of(breakdown).fault(format!("{cause} {why}; guard it with `if` or `when`")),
        Obstacle::NoLastScore => Part::Score.fault(format!("{cause} {why}")),
        Obstacle::EndlessChoice(at, option) => Part::Rules.fault(format!(
            "a game with a choice must end however it is played, but this one can go on for ever, as by \
             choosing `{}` {}; add a rule that ends it, or give `max_turns`",
            shortened(&rules.show(rules.roll_types[rules.seen()], option)),
            rules.situation_in_words(at)
        )),
        obstacle if obstacle.is_of_size() && !rules.dice_list().is_continuous() => Part::Rules.fault(format!(
            "{cause} the game is too large ({} states were reached{}; the limits are {} states and about a minute's work){}",
            grouped(given_up.states),
            if rules.sets_max_turns { ", which count again for each turn where `max_turns` matters" } else { "" },
            grouped(MOST_STATES),
            largest_variables(rules, given_up)
        )),
        _ => Part::Roll.fault(format!("{cause} {why}")),
    }
}

/// A slip in words.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(super) struct Finding {
    pub part: Part,
    pub message: String,
    /// Whether the slip is plain, and keeps a plan from being run. A stored folder that has one still opens.
    pub is_fault: bool,
}

impl Finding {
    pub fn of(rules: &Rules, slip: &Slip) -> Self {
        let turns = counted(rules.max_turns, "turn");
        let (part, is_fault, message) = match *slip {
            Slip::Breaks(breakdown) => (
                part_of(breakdown),
                false,
                format!(
                    "in some plays {breakdown}, so the game has no exact theory, and a run stops if one of them comes; \
                 guard it with `if` or `when`, or end plays sooner with `max_turns`"
                ),
            ),
            Slip::Idle(rule, idle) => {
                let why = match idle {
                    Idle::Always => {
                        ", as its `when` never holds or an earlier rule ends the play first; correct it, move it up, or take it out"
                    }
                    Idle::WithTheseParameters => " with these parameters",
                    Idle::WithinMaxTurns => &format!(" within {turns}"),
                };
                (Part::Rule(rule), idle == Idle::Always, format!("rule {} can never apply{why}", rule + 1))
            }
            Slip::Undone { rule, index, later, is_plain } => (
                Part::SetName(rule, index),
                is_plain,
                format!(
                    "rule {} undoes this change to `{}` every time, as later rules see the new state; to choose between \
                 values, use one rule with `if`, and for a value that lasts one turn, a name in `roll`",
                    later + 1,
                    rules.names[rules.list[rule].set[index].0]
                ),
            ),
            Slip::Stuck(ref at) => {
                let since = at.as_ref().map(|at| rules.situation_in_words(at).replacen("at", "once", 1));
                let outcome = match rules.sets_max_turns {
                    true => "runs on to `max_turns`",
                    false => {
                        "would go on for ever; add a rule that ends it, or give `max_turns` to cut it short"
                    }
                };
                let since = since.as_deref().unwrap_or("from its start");
                (
                    Part::Rules,
                    !rules.sets_max_turns,
                    format!("no rule can end a play {since}, so it {outcome}"),
                )
            }
            Slip::TooLong(share) => {
                let plays = match share {
                    0.01.. => format!("{}% of the plays are", (100.0 * share + 1e-6).floor()),
                    _ => format!("1 play in {} is", grouped((1.0 / share).ceil() as u64)),
                };
                (
                    Part::Rules,
                    true,
                    format!(
                        "at least {plays} still going after {turns}, the most that a play may take; make the game shorter, \
                     or give `max_turns` to cut it short"
                    ),
                )
            }
        };
        Self { part, message, is_fault }
    }
}
