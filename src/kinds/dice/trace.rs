//! Rolls as rows of CSV.

use std::io;
use std::ops::Range;

use crate::document::csv::Rows;
use crate::experiment::PlayFault;
use crate::language::Expression;
use crate::report::csv::{ResultCells, heading};
use crate::stream::Stream;

pub(super) fn write(
    dice: &Expression,
    stream: &Stream,
    stretch: Range<u64>,
    rows: &mut Rows,
) -> io::Result<()> {
    rows.header(headings(dice))?;
    for position in stretch {
        let roll =
            dice.roll_at(stream, position).map_err(|fault| io::Error::other(PlayFault::from(fault)))?;
        rows.whole(position + 1);
        for (output, &total) in dice.outputs().iter().zip(&roll.totals) {
            rows.optional(roll.is_kept.then_some(total), |rows, total| {
                rows.outcome(&output.outcome_type, total)
            });
        }
        dice.trace_cells(&roll).into_iter().fold(&mut *rows, Rows::face);
        dice.names()
            .fold(&mut *rows, |rows, (_, binding, of)| rows.total(dice.labels(), of, &roll.named[binding]))
            .end()?;
    }
    Ok(())
}

fn headings(dice: &Expression) -> Vec<String> {
    let mut all = [vec!["position".to_owned()], dice.trace_headings()].concat();
    let result =
        |name: &str| if name.is_empty() { "outcome".to_owned() } else { heading("result", name, &all) };
    let results = Vec::from_iter(dice.outputs().iter().map(|output| result(&output.name)));
    all.splice(1..1, results);
    let names = Vec::from_iter(dice.names().map(|(name, ..)| heading("roll", name, &all)));
    [all, names].concat()
}
