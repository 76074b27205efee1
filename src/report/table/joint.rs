//! The table of several results together: a grid for two, and a list for more.

use crate::document::{Cell, Table, number};
use crate::phrases::grouped;
use crate::report::grid::Grid;
use crate::report::notes;
use crate::report::rounding::Rounded;
use crate::statistics::{JointRow, JointTable, Measure, Statistic, pairs};
use crate::theory::Chance;

const MOST_CLASSES: usize = 20;
const MOST_ROWS: usize = 60;

pub(crate) fn of_joint(caption: String, joint: JointTable) -> Table {
    if joint.results.len() == 2 { grid(caption, joint) } else { list(caption, joint) }
}

fn grid(caption: String, joint: JointTable) -> Table {
    let (Grid { labels: [rows, columns], cells }, [first, second]) =
        (Grid::of(joint, MOST_CLASSES), [0, 1].map(|own| &joint.results[own].name));
    let mut table = Table::new(caption, &[&format!("{first} \\ {second}")], columns);
    let cell = |(count, chance): (u64, Option<Chance>)| match (joint.counts, chance) {
        (None, Some(chance)) => number::percent(chance),
        (Some(_), Some(chance)) => {
            format!("({}) {}", number::fixed(chance.to_f64() * joint.size as f64, 1), grouped(count))
        }
        (_, None) if count > 0 => grouped(count),
        (_, None) => String::new(),
    };
    for (label, cells) in rows.into_iter().zip(cells) {
        table.rows.push([label].into_iter().chain(cells.into_iter().map(cell)).map(Cell::from).collect());
    }
    let both = joint
        .counts
        .and(joint.exact)
        .map(|_| " Each cell has the expected count in brackets, and then the count.");
    table.notes.push(format!("Rows are {first}, and columns {second}.{}", both.unwrap_or_default()));
    table.notes.extend(pairs(joint.results).filter_map(|pair| dependence(joint, pair)));
    table
}

fn dependence(joint: JointTable, pair: [usize; 2]) -> Option<String> {
    let figure = |measure, figures| {
        let statistic = Statistic { measure, figures };
        let rounded = Rounded::of(&statistic);
        match joint.counts {
            Some(_) => statistic.value.map(|_| format!("{}{}", rounded.value, notes::beside(&rounded))),
            None => statistic.theory.map(|_| rounded.theory),
        }
    };
    let correlation =
        figure(Measure::CORRELATION, joint.correlation(pair)).map(|own| format!(", correlation {own}"));
    Some(format!(
        "Covariance {}{}.",
        figure(Measure::COVARIANCE, joint.covariance(pair))?,
        correlation.unwrap_or_default()
    ))
}

fn list(caption: String, joint: JointTable) -> Table {
    let names = Vec::from_iter(joint.results.iter().map(|result| result.name.as_str()));
    let (mut table, mut rows) =
        (Table::new(caption, &names, ["Count", "Share", "Chance"]), Vec::from_iter(joint.rows()));
    if rows.len() > MOST_ROWS {
        table.notes.push(format!(
            "These are the {MOST_ROWS} likeliest of {} combinations; the CSV has them all.",
            grouped(rows.len())
        ));
        rows.sort_by(|&a, &b| joint.share(b).total_cmp(&joint.share(a)));
        rows.truncate(MOST_ROWS);
        rows.sort_by_key(|row| row.totals);
    }
    for JointRow { totals, count, chance } in rows {
        let outcomes =
            joint.results.iter().zip(totals).map(|(result, &total)| result.outcome_type.show(total));
        let share = joint.counts.map(|_| number::percent(Chance::new(count as f64 / joint.size as f64)));
        let figures = [joint.counts.map(|_| grouped(count)), share, chance.map(number::percent)];
        table.rows.push(outcomes.chain(figures.map(Option::unwrap_or_default)).map(Cell::from).collect());
    }
    table.drop_empty_columns();
    table
}
