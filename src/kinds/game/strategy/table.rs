//! A strategy as a table that a person could follow.

use std::collections::HashMap;

use super::decisions::{Decision, Decisions};
use crate::document::{Cell, Table, number};
use crate::game::rules::Rules;
use crate::language::Type;
use crate::phrases::{counted, grouped, listed, shortened};
use crate::theory::Chance;

const MOST_ROWS: usize = 60;

struct Row<'a> {
    /// The first and the last of some neighbouring values of each name, up to the last name that matters here.
    spans: Vec<[&'a [i64]; 2]>,
    choice: &'a str,
    visits: f64,
}

impl Decisions {
    pub fn table(&self, rules: &Rules, caption: String) -> Table {
        let name = |place: usize| (self.names[place].0.as_str(), self.names[place].1);
        let (columns, needless) = self.columns();
        let mut decisions = Vec::from_iter(&self.rows);
        decisions.sort_by_cached_key(|row| row.values_at(&columns));
        let pools = columns.iter().filter(|&&place| self.most_dice(place) > 1).count();
        let rows = self.merged(&decisions, &columns, pools);

        let (headings, no_figures): (_, [&str; 0]) =
            (Vec::from_iter(columns.iter().map(|&place| name(place).0).chain(["Choose"])), []);
        let (mut table, shown) = (Table::new(caption, &headings, no_figures), most_used(&rows));
        for Row { spans, choice, .. } in &shown {
            let cells = columns.iter().enumerate().map(|(column, &place)| match spans.get(column) {
                Some([first, last]) if first == last => rules.show_briefly(name(place), first),
                Some(ends) => ends.map(|end| rules.show_briefly(name(place), end)).join(" to "),
                None => "any".to_owned(),
            });
            let choice = shortened(if choice.is_empty() { "no dice" } else { choice });
            table.rows.push(cells.chain([choice]).map(Cell::from).collect());
        }

        let cut = (rows.len() > MOST_ROWS)
            .then(|| format!("These are the {MOST_ROWS} most used of {} rows. ", grouped(rows.len())));
        let needless = (!needless.is_empty()).then(|| {
            let names = listed(needless.iter().map(|&place| name(place).0), "or");
            format!(", and in them the choice doesn't depend on {names}")
        });
        let cover = self.share.map(|share| {
            format!(
                ", the most visited, which cover {} of all decisions",
                number::percent(Chance::new(share))
            )
        });
        let more =
            self.most_turns_left.map(|most| format!(" {} = {most} stands for any more too.", name(0).0));
        let [cut, needless, cover, more] = [cut, needless, cover, more].map(Option::unwrap_or_default);
        table.notes.push(format!(
            "{cut}Only situations that best play reaches are listed{needless}. The strategy's CSV file has {}{cover}.{more}",
            counted(self.rows.len(), "situation")
        ));
        table
    }

    /// The places of the names to show, and of the pools that the others make needless. Pools come last and the
    /// largest at the end, as they often don't matter once the rest is known.
    fn columns(&self) -> (Vec<usize>, Vec<usize>) {
        let (mut columns, mut needless) = (self.varying(), Vec::new());
        columns.sort_by_cached_key(|&place| self.most_dice(place));
        for pool in columns.clone().into_iter().rev().filter(|&place| self.most_dice(place) > 1) {
            let (others, mut choices) =
                (Vec::from_iter(columns.iter().copied().filter(|&place| place != pool)), HashMap::new());
            if self
                .rows
                .iter()
                .all(|row| *choices.entry(row.values_at(&others)).or_insert(row.choice()) == row.choice())
            {
                columns = others;
                needless.push(pool);
            }
        }
        (columns, needless)
    }

    fn most_dice(&self, place: usize) -> usize {
        self.rows.iter().map(|row| row.values[place].len()).max().unwrap_or(0)
    }

    /// Neighbouring values of the first name share their rows where all that follows is the same. The last
    /// `pools` names are left out where the choice is settled without them.
    fn merged<'a>(&self, decisions: &[&'a Decision], names: &[usize], pools: usize) -> Vec<Row<'a>> {
        let is_settled =
            names.len() <= pools && decisions.iter().all(|row| row.choice() == decisions[0].choice());
        let Some((&name, later)) = names.split_first().filter(|_| !is_settled) else {
            let visits = decisions.iter().map(|row| row.visits).sum();
            return Vec::from_iter(decisions.first().map(|any| Row {
                spans: Vec::new(),
                choice: any.choice(),
                visits,
            }));
        };
        let is_number = |value: &[i64]| value.len() == 1 && self.names[name].1 != Type::Label;
        let are_alike = |a: &[Row], b: &[Row]| {
            a.len() == b.len() && a.iter().zip(b).all(|(a, b)| a.spans == b.spans && a.choice == b.choice)
        };
        let mut groups: Vec<([&[i64]; 2], Vec<Row>)> = Vec::new();
        for same in decisions.chunk_by(|a, b| a.values[name] == b.values[name]) {
            let (value, rows) = (&same[0].values[name][..], self.merged(same, later, pools));
            match groups.last_mut() {
                Some((ends, earlier))
                    if are_alike(earlier, &rows) && is_number(ends[0]) && is_number(value) =>
                {
                    ends[1] = value;
                    earlier.iter_mut().zip(rows).for_each(|(earlier, row)| earlier.visits += row.visits);
                }
                _ => groups.push(([value; 2], rows)),
            }
        }
        let with_ends = |(ends, rows): (_, Vec<Row<'a>>)| {
            rows.into_iter().map(move |row| Row { spans: [vec![ends], row.spans].concat(), ..row })
        };
        groups.into_iter().flat_map(with_ends).collect()
    }
}

/// In the order that they have.
fn most_used<'a, 'b>(rows: &'b [Row<'a>]) -> Vec<&'b Row<'a>> {
    let mut places = Vec::from_iter(0..rows.len());
    places.sort_by(|&a, &b| rows[b].visits.total_cmp(&rows[a].visits));
    places.truncate(MOST_ROWS);
    places.sort_unstable();
    places.into_iter().map(|place| &rows[place]).collect()
}
