//! Numbers each different row of values, in the order that they first come. Sums over rows are then
//! taken in a fixed order, and no row takes an allocation, as it would in a map.

use std::hash::Hasher;

use hashbrown::HashTable;
use hashbrown::hash_table::Entry;

/// The operations that finding a row takes, beside two for each value.
pub(super) const ROW_COST: usize = 10;
/// More rows than this outgrow the processor's caches, and then cost more.
const CACHED_ROWS: usize = 1 << 16;

#[derive(Debug, Clone)]
pub(super) struct Rows {
    pub width: usize,
    values: Vec<i64>,
    numbers: HashTable<u32>,
}

impl Rows {
    pub fn new(width: usize) -> Self {
        Self { width, values: Vec::new(), numbers: HashTable::new() }
    }

    /// Different values, each a row. They can be read, but not looked up.
    pub fn column(values: Vec<i64>) -> Self {
        Self { values, ..Self::new(1) }
    }

    #[inline]
    pub fn get(&self, number: usize) -> &[i64] {
        &self.values[number * self.width..][..self.width]
    }

    /// The table's own size differs between machines, so it is counted by its rows.
    #[inline]
    pub fn words(&self) -> usize {
        self.values.len() + self.numbers.len()
    }

    /// The operations that [`Self::number`] takes.
    #[inline]
    pub fn cost(&self) -> usize {
        2 * self.width + if self.numbers.len() > CACHED_ROWS { 4 * ROW_COST } else { ROW_COST }
    }

    /// A new row gets the next number.
    #[inline]
    pub fn number(&mut self, row: &[i64]) -> usize {
        let (next, Self { width, values, numbers }) = (self.numbers.len(), self);
        let get = |&number: &u32| &values[number as usize * *width..][..*width];
        match numbers.entry(hash(row), |number| get(number).iter().eq(row), |number| hash(get(number))) {
            Entry::Occupied(known) => *known.get() as usize,
            Entry::Vacant(new) => {
                new.insert(next as u32);
                values.extend_from_slice(row);
                next
            }
        }
    }
}

#[inline]
fn hash(row: &[i64]) -> u64 {
    let mut hasher = rustc_hash::FxHasher::default();
    row.iter().for_each(|&value| hasher.write_i64(value));
    hasher.finish()
}
