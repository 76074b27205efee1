//! The first plays of a trial, turn by turn.

use crate::document::plot::axis::Scale;
use crate::experiment::Trial;
use crate::game::play::plain::Play;
use crate::game::rules::Rules;
use crate::game::solve::Playable;
use crate::language::Type;
use crate::phrases::{counted, grouped};
use crate::report::plot::{Line, Lines, LinesPanel};

const MOST_PLAYS: u64 = 10;
const MOST_PANELS: usize = 6;
/// Of one play, in turns and in steps.
const MOST_TURNS: usize = 10_000;
const MOST_WORK: usize = 300_000;

/// The places of the numbers in the state that a rule sets.
pub(super) fn numbers(rules: &Rules) -> Vec<usize> {
    let is_set = |place| rules.list.iter().flat_map(|rule| &rule.set).any(|(set, _)| *set == place);
    let is_number = |&place: &usize| {
        (rules.types[place] == Type::Whole || rules.types[place].has_fractions())
            && !rules.bags.contains(&place)
            && is_set(place)
    };
    (0..rules.names.len()).filter(is_number).take(MOST_PANELS).collect()
}

pub(super) fn plot(game @ (rules, _): Playable, trial: Trial) -> Lines {
    let (stream, most_turns) = (trial.stream(), (MOST_WORK / rules.size()).clamp(1, MOST_TURNS));
    let (places, mut is_cut) = (numbers(rules), false);
    let mut panels = Vec::from_iter(places.iter().map(|&place| {
        LinesPanel::new(
            &rules.names[place],
            if rules.types[place] == Type::Whole { Scale::Whole } else { Scale::Real },
        )
    }));
    for position in 0..trial.size.min(MOST_PLAYS) {
        let (mut play, mut lines, mut goes_on) =
            (Play::new(game, &stream, position), vec![Vec::new(); places.len()], true);
        loop {
            lines.iter_mut().zip(&places).for_each(|(line, &place)| {
                line.push((f64::from(play.turns), rules.types[place].amount(play.state[place])))
            });
            if !goes_on || play.turns as usize == most_turns {
                break;
            }
            goes_on = matches!(play.turn(), Ok(None));
        }
        is_cut |= goes_on;
        for (panel, line) in panels.iter_mut().zip(lines) {
            panel.series.push(Line {
                points: Vec::from_iter(line.last().filter(|_| !goes_on).map(|&(x, y)| (x, y, None))),
                line,
                name: String::new(),
            });
        }
    }
    let cut =
        is_cut.then(|| format!(" A line with no mark is still going after turn {}.", grouped(most_turns)));
    Lines {
        tips: Vec::new(),
        title: format!("The first {}, turn by turn", counted(trial.size.min(MOST_PLAYS), "play")),
        caption: format!(
            "Each line is one play of the largest trial, and its mark is where it stops.{}",
            cut.unwrap_or_default()
        ),
        x: ("Turn".to_owned(), Scale::Whole),
        panels,
    }
}
