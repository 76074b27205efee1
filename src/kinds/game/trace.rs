//! Plays as rows of CSV, one for each turn.

use std::io;
use std::ops::Range;

use crate::document::csv::Rows;
use crate::experiment::PlayFault;
use crate::game::play::plain::Play;
use crate::game::rules::Rules;
use crate::game::solve::Playable;
use crate::language::Evaluator;

use crate::report::csv::{ResultCells, heading};
use crate::stream::Stream;

/// A play that is at fault ends the rows, with an error that holds its [`PlayFault`].
pub(super) fn write(
    game @ (rules, _): Playable,
    stream: &Stream,
    stretch: Range<u64>,
    rows: &mut Rows,
) -> io::Result<()> {
    let dice = rules.dice_list();
    rows.header(headings(rules, dice.trace_headings()))?;
    for position in stretch {
        let mut play = Play::new(game, stream, position);
        let mut stop = None;
        while stop.is_none() {
            play.referee.evaluator = Evaluator::watching(dice.sides().len());
            stop = play.turn().map_err(|unplayed| io::Error::other(PlayFault::from(unplayed)))?;
            let evaluator = &play.referee.evaluator;

            rows.whole(position + 1).whole(play.turns);
            dice.trace_cells(evaluator.used(), &rules.labels)
                .into_iter()
                .for_each(|cell| _ = rows.face(cell));
            for binding in rules.named(rules.roll.len()) {
                let (of, dice) = (rules.roll_types[binding], evaluator.bound(binding));
                if binding == rules.seen() {
                    rows.dice(&rules.labels, of, dice)
                } else {
                    rows.total(&rules.labels, of, dice)
                };
            }
            rows.text(&Vec::from_iter(play.applied.iter().map(|rule| (rule + 1).to_string())).join(" "));
            for (place, &of) in rules.types.iter().enumerate() {
                rows.dice(&rules.labels, of, &rules.dice(&play.state, place));
            }
            rows.optional(stop.as_ref(), |rows, stop| rows.text(&rules.endings[stop.ending]));
            for (index, score) in rules.scores.iter().enumerate() {
                rows.optional(stop.as_ref(), |rows, stop| {
                    rows.outcome(&score.outcome_type, stop.finals[index])
                });
            }
            if !rules.has_score() {
                rows.optional(stop.as_ref(), |rows, _| rows.whole(play.turns));
            }
            rows.end()?;
        }
    }
    Ok(())
}

fn headings(rules: &Rules, dice: Vec<String>) -> Vec<String> {
    let [before, applied, mut after] = [&["position", "turn"][..], &["rules"], &["ending", "score"]]
        .map(|headings| Vec::from_iter(headings.iter().map(|&heading| heading.to_owned())));
    let taken = [&before[..], &dice, &applied, &after].concat();
    if rules.scores.len() > 1 {
        after.splice(1.., rules.scores.iter().map(|score| format!("score.{}", score.name)));
    }
    let rolled = rules
        .named(rules.roll.len())
        .map(|binding| heading("roll", &rules.roll[binding].name, &taken))
        .collect();
    let state = rules.names.iter().map(|name| heading("state", name, &taken)).collect();
    [before, dice, rolled, applied, state, after].concat()
}
