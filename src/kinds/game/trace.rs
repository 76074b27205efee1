//! Plays as rows of CSV, one for each turn.

use std::io;
use std::ops::Range;

use crate::document::csv::Rows;
use crate::experiment::PlayFault;
use crate::game::play::plain::Play;
use crate::game::rules::Rules;
use crate::game::solve::Playable;
use crate::language::{DiceList, Evaluator, Type};
use crate::outcome::OutcomeType;
use crate::report::csv::ResultCells;
use crate::stream::Stream;

/// A play that is at fault ends the rows, with an error that holds its [`PlayFault`].
pub(super) fn write(
    game @ (rules, _): Playable,
    stream: &Stream,
    stretch: Range<u64>,
    rows: &mut Rows,
) -> io::Result<()> {
    let dice = DiceList::of(&rules.roll);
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
            for (place, &of) in rules.roll_types.iter().enumerate() {
                let dice = evaluator.bound(place);
                match of {
                    Type::Whole if place != rules.seen() => {
                        _ = rows.whole(dice.iter().map(|&die| i128::from(die)).sum::<i128>())
                    }
                    _ => rules.write_cell(of, dice, rows),
                }
            }
            rows.text(&Vec::from_iter(play.applied.iter().map(|rule| (rule + 1).to_string())).join(" "));
            for (place, &of) in rules.types.iter().enumerate() {
                rules.write_cell(of, &rules.dice(&play.state, place), rows);
            }
            rows.optional(stop, |rows, stop| rows.text(&rules.endings[stop.ending]));
            rows.optional(stop, |rows, stop| {
                rows.outcome(&rules.outcome_type, stop.score.unwrap_or(play.turns.into()))
            })
            .end()?;
        }
    }
    Ok(())
}

impl Rules {
    /// The dice of a name. One number is no text, so that a spreadsheet can add it up.
    pub fn write_cell(&self, of: Type, dice: &[i64], rows: &mut Rows) {
        match (of, dice) {
            (Type::Whole, &[number]) => rows.whole(number),
            (Type::Decimal(denominator), &[number]) => {
                rows.outcome(&OutcomeType::Decimal { denominator }, number)
            }
            _ => rows.text(&self.show(of, dice)),
        };
    }
}

fn headings(rules: &Rules, dice: Vec<String>) -> Vec<String> {
    let [before, applied, after] = [&["position", "turn"][..], &["rules"], &["ending", "score"]]
        .map(|headings| Vec::from_iter(headings.iter().map(|&heading| heading.to_owned())));
    // No name has a dot, so no two columns get the same heading.
    let own = |key: &str, name: &String| {
        let is_taken = [&before, &dice, &applied, &after].iter().any(|taken| taken.contains(name));
        if is_taken { format!("{key}.{name}") } else { name.clone() }
    };
    let rolled = rules.roll.iter().map(|binding| own("roll", &binding.name)).collect();
    let state = rules.names.iter().map(|name| own("state", name)).collect();
    [before, dice, rolled, applied, state, after].concat()
}
