//! One die, or any other small thing that is added to a sum.

use super::Chances;
use crate::theory::chance::{Chance, RunningSum};

/// The operations for each total that adding a plateau takes, however long that is.
const PLATEAU_COST: usize = 6;

/// Ways, stored as plateaus. A die of any size is one, and an exploding die has one for each depth.
#[derive(Debug, Clone)]
pub(super) struct Addend {
    /// In ascending order, and never empty. Totals that can't occur lie between them.
    pub plateaus: Vec<Plateau>,
}

/// Consecutive totals that have the same number of ways.
#[derive(Debug, Clone, Copy)]
pub(super) struct Plateau {
    pub start: usize,
    pub length: usize,
    pub ways: Chance,
}

impl Addend {
    /// Counts its totals from the lowest.
    pub fn new(die: &Chances) -> Self {
        let mut plateaus = Vec::<Plateau>::new();
        for (total, ways) in die.occurring() {
            let start = (total - die.total_at(0)) as usize;
            match plateaus.last_mut() {
                Some(last) if last.ways == ways && last.start + last.length == start => last.length += 1,
                _ => plateaus.push(Plateau { start, length: 1, ways }),
            }
        }
        Self { plateaus }
    }

    pub fn width(&self) -> usize {
        self.plateaus.last().map_or(1, |last| last.start + last.length)
    }

    pub fn is_uniform(&self) -> bool {
        matches!(self.plateaus[..], [Plateau { start: 0, .. }])
    }

    /// The totals above `total`, counted from it.
    pub fn above(&self, total: usize) -> Self {
        let clip = |plateau: &Plateau| {
            let (start, end) = (plateau.start.max(total + 1), plateau.start + plateau.length);
            (start < end).then(|| Plateau { start: start - total, length: end - start, ways: plateau.ways })
        };
        Self { plateaus: self.plateaus.iter().filter_map(clip).collect() }
    }

    /// The operations for each total of the list that it is added to.
    pub fn passes(&self) -> u64 {
        1 + self.plateaus.iter().map(Plateau::passes).sum::<usize>() as u64
    }

    /// The operations that [`Self::add_to`] takes on a list of this width.
    pub fn cost(&self, width: u64) -> u64 {
        self.passes().saturating_mul(width).saturating_add(2 * self.width() as u64)
    }

    pub fn add_to(&self, ways: &[Chance]) -> Vec<Chance> {
        let mut sum = vec![Chance::ZERO; ways.len() + self.width() - 1];
        for plateau in &self.plateaus {
            let sum = &mut sum[plateau.start..];
            if plateau.length > PLATEAU_COST {
                plateau.add_windows(ways, sum);
            } else {
                plateau.add_each_total(ways, sum);
            }
        }
        sum
    }
}

impl Plateau {
    /// The operations for each total of the list that it is added to.
    pub fn passes(&self) -> usize {
        self.length.min(PLATEAU_COST)
    }

    fn add_each_total(self, ways: &[Chance], sum: &mut [Chance]) {
        for shift in 0..self.length {
            for (sum, &ways) in sum[shift..].iter_mut().zip(ways) {
                *sum += ways * self.ways;
            }
        }
    }

    /// Each new total gathers a window of old ones. Sliding it would subtract, and lose the upper
    /// tail; but cut into blocks of its own length, a window is the end of one and the start of the next.
    fn add_windows(self, ways: &[Chance], sum: &mut [Chance]) {
        for (index, block) in ways.chunks(self.length).enumerate() {
            let (starts, ends) = sum[index * self.length..].split_at_mut(self.length);
            let mut start = RunningSum::EMPTY;
            for (place, sum) in starts.iter_mut().enumerate() {
                *sum += start.push(block.get(place).copied().unwrap_or(Chance::ZERO)) * self.ways;
            }
            let mut end = RunningSum::EMPTY;
            for (sum, &ways) in ends.iter_mut().zip(&block[1..]).rev() {
                *sum += end.push(ways) * self.ways;
            }
        }
    }
}
