//! A strategy as a table that a person could follow.

use super::decisions::{Decision, Decisions};
use crate::document::{Cell, Table, number};
use crate::kinds::game::rules::Rules;
use crate::language::Type;
use crate::phrases::{counted, grouped, shortened};
use crate::theory::Chance;

const MOST_ROWS: usize = 60;

/// For each name the first and the last of some neighbouring values, and the choice in all of them.
type Row<'a> = (Vec<[&'a [i64]; 2]>, &'a str);

impl Decisions {
    pub fn table(&self, rules: &Rules, caption: String) -> Table {
        let (varying, no_figures): (_, [&str; 0]) = (self.varying(), []);
        let headings =
            Vec::from_iter(varying.iter().map(|&place| self.names[place].0.as_str()).chain(["Choose"]));
        let (mut table, rows) =
            (Table::new(caption, &headings, no_figures), self.merged(&self.rows, &varying));
        for (spans, choice) in rows.iter().take(MOST_ROWS) {
            let cells = varying.iter().zip(spans).map(|(&place, ends)| {
                match ends.map(|end| shortened(&rules.show(self.names[place].1, end))) {
                    [first, _] if ends[0] == ends[1] => first,
                    ends => ends.join(" to "),
                }
            });
            table.rows.push(
                cells
                    .chain([shortened(if choice.is_empty() { "no dice" } else { choice })])
                    .map(Cell::from)
                    .collect(),
            );
        }
        let all = counted(self.rows.len(), "situation");
        let cover = self.share.map(|share| {
            format!(
                ", the most visited, which cover {} of all decisions",
                number::percent(Chance::new(share))
            )
        });
        let cut = (rows.len() > MOST_ROWS)
            .then(|| format!("These are the first {MOST_ROWS} of {} rows. ", grouped(rows.len())));
        table.notes.push(format!(
            "{}Only situations that best play reaches are listed. The strategy's CSV file has {all}{}.",
            cut.unwrap_or_default(),
            cover.unwrap_or_default()
        ));
        table
    }

    /// Neighbouring values of the first name share their rows where all that follows is the same.
    fn merged<'a>(&self, decisions: &'a [Decision], names: &[usize]) -> Vec<Row<'a>> {
        let Some((&name, later)) = names.split_first() else {
            return Vec::from_iter(decisions.first().map(|only| (Vec::new(), only.options[0].0.as_str())));
        };
        let mut groups: Vec<([&[i64]; 2], Vec<Row>)> = Vec::new();
        for same in decisions.chunk_by(|a, b| a.values[name] == b.values[name]) {
            let (value, rows) = (&same[0].values[name][..], self.merged(same, later));
            let is_number = |value: &[i64]| value.len() == 1 && self.names[name].1 != Type::Label;
            match groups.last_mut() {
                Some((ends, earlier)) if *earlier == rows && is_number(ends[0]) && is_number(value) => {
                    ends[1] = value
                }
                _ => groups.push(([value; 2], rows)),
            }
        }
        let with_ends = |(ends, rows): (_, Vec<Row<'a>>)| {
            rows.into_iter().map(move |(spans, choice)| ([vec![ends], spans].concat(), choice))
        };
        groups.into_iter().flat_map(with_ends).collect()
    }
}
