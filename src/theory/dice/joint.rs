//! A joint distribution: rows of values, each with its chance.

use super::limits::MAX_WORDS;
use super::rows::{ROW_COST, Rows};
use crate::budget::{Budget, Budgeted, require};
use crate::theory::Chance;
use crate::totals::ByTotal;

/// Equal rows are merged, and no chance is 0.
#[derive(Debug, Clone)]
pub(super) struct Joint {
    rows: Rows,
    chances: Vec<Chance>,
}

impl Joint {
    pub fn new(width: usize) -> Self {
        Self { rows: Rows::new(width), chances: Vec::new() }
    }

    pub fn certain(row: &[i64]) -> Self {
        let mut rows = Rows::new(row.len());
        rows.number(row);
        Self { rows, chances: vec![Chance::ONE] }
    }

    /// No rows can be added to it.
    pub fn of_totals(totals: &ByTotal<Chance>, budget: &mut Budget) -> Budgeted<Self> {
        budget.spend(2 * totals.values().len())?;
        let (totals, chances) = totals.occurring().unzip();
        Ok(Self { rows: Rows::column(totals), chances })
    }

    /// Of the first column.
    pub fn by_total(&self) -> ByTotal<Chance> {
        let (entries, first) = (self.rows().map(|(row, chance)| (row[0], chance)), self.rows.get(0)[0]);
        if entries.zip(first..).all(|((total, _), next)| total == next) {
            return ByTotal::consecutive(first, self.chances.clone());
        }
        self.rows().map(|(row, chance)| (row[0], chance)).collect()
    }

    pub fn rows(&self) -> impl Iterator<Item = (&[i64], Chance)> {
        self.chances.iter().enumerate().map(|(index, &chance)| (self.rows.get(index), chance))
    }

    pub fn words(&self) -> usize {
        self.rows.words() + 2 * self.chances.len()
    }

    #[inline]
    pub fn add(&mut self, row: &[i64], chance: Chance, budget: &mut Budget) -> Budgeted<()> {
        budget.spend(self.rows.cost())?;
        if !chance.is_zero() && (budget.least == 0.0 || chance.to_f64() > budget.least) {
            match self.chances.get_mut(self.rows.number(row)) {
                Some(sum) => *sum += chance,
                None => self.chances.push(chance),
            }
        }
        require(self.words() <= MAX_WORDS)
    }

    /// Takes in the rows of a case that has this chance.
    pub fn add_scaled(&mut self, case: &Self, chance: Chance, budget: &mut Budget) -> Budgeted<()> {
        case.rows().try_for_each(|(row, within)| self.add(row, chance * within, budget))
    }

    /// The rows of two independent tables, each pair made into one row by `join`.
    pub fn combine(
        &self,
        other: &Self,
        width: usize,
        budget: &mut Budget,
        join: impl Fn(&[i64], &[i64], &mut [i64]),
    ) -> Budgeted<Self> {
        budget.check(self.chances.len() as u64 * other.chances.len() as u64 * ROW_COST as u64)?;
        let (mut combined, mut row) = (Self::new(width), vec![0; width]);
        for (left, chance) in self.rows() {
            for (right, other_chance) in other.rows() {
                join(left, right, &mut row);
                combined.add(&row, chance * other_chance, budget)?;
            }
        }
        Ok(combined)
    }

    /// Adds the rows of two independent tables column by column, each sum stopping at its cap.
    pub fn plus(&self, other: &Self, caps: &[i64], budget: &mut Budget) -> Budgeted<Self> {
        self.combine(other, self.rows.width, budget, |left, right, sum| {
            for column in 0..sum.len() {
                sum[column] = left[column].saturating_add(right[column]).min(caps[column]);
            }
        })
    }
}
