//! Two results against each other, in few enough rows and columns to list or to draw.

use std::collections::BTreeMap;

use crate::outcome::OutcomeType;
use crate::statistics::JointTable;
use crate::theory::Chance;

/// Where there are too many outcomes, a tail that holds less than this joins its neighbours.
const FAINT: f64 = 1e-3;

pub(super) struct Grid {
    /// Of the rows, which are the first result's, and of the columns.
    pub labels: [Vec<String>; 2],
    /// Row by row, each with its count, and its chance unless theory has none or rules it out.
    pub cells: Vec<Vec<(u64, Option<Chance>)>>,
}

impl Grid {
    /// Of the first two results.
    pub fn of(joint: JointTable, most: usize) -> Self {
        let [rows, columns] = [0, 1].map(|result| {
            let mut shares = BTreeMap::new();
            joint.rows().for_each(|row| *shares.entry(row.totals[result]).or_default() += joint.share(row));
            classes(&Vec::from_iter(shares), &joint.results[result].outcome_type, most)
        });
        let place =
            |classes: &[(i64, String)], total| classes.partition_point(|(first, _)| *first <= total) - 1;
        let mut cells = vec![vec![(0, None); columns.len()]; rows.len()];
        for row in joint.rows() {
            let (count, chance) = &mut cells[place(&rows, row.totals[0])][place(&columns, row.totals[1])];
            *count += row.count;
            *chance = row.chance.map(|own| chance.map_or(own, |sum| own + sum));
        }
        Self {
            labels: [rows, columns].map(|classes| classes.into_iter().map(|(_, label)| label).collect()),
            cells,
        }
    }
}

/// Each with its lowest total. `shares` ascend by their totals.
fn classes(shares: &[(i64, f64)], of: &OutcomeType, most: usize) -> Vec<(i64, String)> {
    let faint = |end: &mut dyn Iterator<Item = &(i64, f64)>| {
        let mut tail = 0.0;
        end.take_while(|(_, share)| {
            tail += share;
            tail < FAINT
        })
        .count()
    };
    let mut starts = match shares.len() {
        all if all <= most || !of.is_amount() => Vec::from_iter(0..all.min(most)),
        all => {
            let bulk = faint(&mut shares.iter())..all - faint(&mut shares.iter().rev());
            bulk.clone().step_by(bulk.len().div_ceil(most)).collect()
        }
    };
    starts[0] = 0;
    starts.push(shares.len());
    let class = |ends: &[usize]| {
        let (first, last) = (shares[ends[0]].0, shares[ends[1] - 1].0);
        let label = match () {
            () if first == last => of.show(first),
            () if !of.is_amount() => "others".to_owned(),
            () if ends[0] == 0 => format!("{} or less", of.show(last)),
            () if ends[1] == shares.len() => format!("{} or more", of.show(first)),
            () => format!("{} to {}", of.show(first), of.show(last)),
        };
        (first, label)
    };
    starts.windows(2).map(class).collect()
}
