//! The table of `croupier trace`: a row for each roll or spin.

use std::io::{self, Write};

use super::{Row, add_outcome};
use crate::games::{Expression, Game, Pocket};
use crate::plan::CsvStyle;
use crate::results::Outcome;

/// Each of `plays` is a position, counted from 1, and the draws at it.
pub(crate) fn trace(
    game: &Game,
    plays: impl Iterator<Item = (u64, Vec<u32>)>,
    out: &mut dyn Write,
) -> io::Result<()> {
    let mut row = Row::new(CsvStyle::Comma);
    row.text("position").text("outcome");
    if let Game::Dice(dice) = game {
        add_dice_headings(&mut row, dice);
    }
    row.end(out)?;
    for (position, draws) in plays {
        row.whole(position);
        match game {
            Game::Dice(dice) => add_roll(&mut row, dice, &draws),
            Game::Roulette(_) => add_outcome(&mut row, Outcome::Pocket(Pocket(draws[0] as u8))),
        };
        row.end(out)?;
    }
    Ok(())
}

/// One column for each die, and one more for each time that it may explode.
fn add_dice_headings(row: &mut Row, dice: &Expression) {
    let depths = dice.groups().iter().flat_map(|group| (0..group.count).map(|_| group.explode_depth));
    for (die, depth) in (1..).zip(depths) {
        row.text(&format!("die_{die}"));
        for extra in 1..=depth {
            row.text(&format!("die_{die}_extra_{extra}"));
        }
    }
}

fn add_roll<'a>(row: &'a mut Row, dice: &Expression, draws: &[u32]) -> &'a mut Row {
    let roll = dice.roll(draws);
    row.whole(roll.total);
    for (group, rolled) in dice.groups().iter().zip(&roll.groups) {
        for die in rolled {
            for &face in &die.faces {
                row.whole(face);
            }
            row.empty(group.places_per_die() - die.faces.len());
        }
    }
    row
}
