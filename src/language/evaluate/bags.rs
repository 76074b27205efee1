//! Pools that hold a game's bag, kept as a count for each different die. 5,000 balls then cost as much as 2.

use super::{Evaluator, Fault, Inputs};
use crate::language::limits::{MAX_BAG, MAX_BAG_SIZE};
use crate::language::tree::{Pool, PoolForm, as_bag, bag, laps};

impl Pool {
    pub(super) fn may_be_bag(&self) -> bool {
        *self.sizes.end() >= MAX_BAG
    }

    /// Whether its counts also give the order of its dice.
    pub(super) fn is_sorted_bag(&self) -> bool {
        match &self.form {
            PoolForm::State(_) => true,
            PoolForm::Without(inner, _) | PoolForm::Passing(inner, _) => inner.is_sorted_bag(),
            _ => false,
        }
    }
}

impl Evaluator {
    /// Adds to `words` the [`bag`] of a pool that has no places, with the number of its pairs first.
    pub fn bag(&mut self, pool: &Pool, state: &[i64], words: &mut Vec<i64>) -> Result<(), Fault> {
        self.counts.clear();
        self.push_counts(pool, &mut Inputs { draws: &mut &[], state }, &mut 0)?;
        let size: i64 = self.counts.iter().map(|[_, count]| count).sum();
        if self.counts.len() > MAX_BAG || size > MAX_BAG_SIZE as i64 {
            return Err(Fault::BagTooLarge);
        }
        words.push(self.counts.len() as i64);
        words.extend_from_slice(self.counts.as_flattened());
        self.counts.clear();
        Ok(())
    }

    /// Gives where among the counts its own start. They ascend by their dice.
    pub(super) fn push_counts(
        &mut self,
        pool: &Pool,
        inputs: &mut Inputs,
        place: &mut usize,
    ) -> Result<usize, Fault> {
        let start = self.counts.len();
        match &pool.form {
            PoolForm::State(part) => self.counts.extend_from_slice(bag(inputs.state, *part)),
            PoolForm::Joined(pools) if pool.may_be_bag() => {
                for pool in pools {
                    let more = self.push_counts(pool, inputs, place)?;
                    self.merge(start, more, 1);
                }
            }
            PoolForm::Without(inner, removed) if pool.may_be_bag() => {
                self.push_counts(inner, inputs, place)?;
                let removed = self.push_counts(removed, inputs, place)?;
                self.merge(start, removed, -1);
            }
            PoolForm::Passing(inner, test) if pool.may_be_bag() => {
                self.push_counts(inner, inputs, place)?;
                let other = self.compared(test, inputs, place)?;
                self.counts.extract_if(start.., |[die, _]| !test.passes(*die, other)).for_each(drop);
            }
            PoolForm::If { condition, then, otherwise } if pool.may_be_bag() => {
                match self.value(condition, inputs, place)? {
                    0 => self.push_counts(otherwise, inputs, &mut (*place + then.places))?,
                    _ => self.push_counts(then, inputs, &mut place.clone())?,
                };
                *place += then.places + otherwise.places;
            }
            _ => {
                let first = self.push_pool(pool, inputs, place)?;
                self.stack[first..].sort_unstable();
                self.counts.extend(as_bag(&self.stack[first..]));
                self.stack.truncate(first);
            }
        }
        self.work += (self.counts.len() - start) as u64;
        Ok(start)
    }

    /// Adds the counts from `more` on, times `sign`, to those from `start` up to there.
    fn merge(&mut self, start: usize, more: usize, sign: i64) {
        if start == more && sign > 0 {
            return;
        }
        let Self { counts, merged, .. } = self;
        let (mut own, others) = counts[start..].split_at(more - start);
        merged.clear();
        for &[die, count] in others {
            let (lower, rest) = own.split_at(own.partition_point(|&[own, _]| own < die));
            let same = rest.first().filter(|[own, _]| *own == die);
            let left = same.map_or(0, |[_, count]| *count) + sign * count;
            merged.extend_from_slice(lower);
            merged.extend((left > 0).then_some([die, left]));
            own = &rest[usize::from(same.is_some())..];
        }
        merged.extend_from_slice(own);
        counts.truncate(start);
        counts.extend_from_slice(merged);
    }

    /// Draws up to `count` dice from a sorted bag, as [`PoolForm::Draw`] does.
    pub(super) fn push_drawn_from_bag(
        &mut self,
        (count, cap): (usize, usize),
        pool: &Pool,
        inputs: &mut Inputs,
        place: &mut usize,
    ) -> Result<(), Fault> {
        let start = self.push_counts(pool, inputs, place)?;
        let size = self.counts[start..].iter().map(|&[_, count]| count as usize).sum();
        for (drawn, (place, lap)) in laps(*place, cap, 1).take(count.min(size)).enumerate() {
            let Some(position) = inputs.varying(place, lap, (size - drawn) as u32) else { break };
            let mut passed = 0;
            let is_reached = |&[_, count]: &[i64; 2]| {
                passed += count;
                passed > position.into()
            };
            let entry =
                start + self.counts[start..].iter().position(is_reached).expect("the bag has so many");
            let [die, alike] = self.counts[entry];
            inputs.draws.alike(&|| (passed - alike) as u32..passed as u32);
            (self.counts[entry][1], self.work) = (alike - 1, self.work + (entry - start) as u64);
            let die = self.note_any(place, lap, die);
            self.stack.push(die);
        }
        self.counts.truncate(start);
        Ok(())
    }
}
