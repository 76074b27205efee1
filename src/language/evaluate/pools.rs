//! The dice of a pool, which are put on the evaluator's stack.

use std::cmp::Reverse;
use std::ops::Range;

use super::{Evaluator, Fault, Inputs};
use crate::language::tree::{Dice, Local, Number, Pool, PoolForm, bag, each_die, holds, laps};
use crate::language::{Faces, Keep, MAX_SIDES};
use crate::stream::Further;

impl Evaluator {
    /// Gives where on the stack its dice start.
    pub(super) fn push_pool(
        &mut self,
        pool: &Pool,
        inputs: &mut Inputs,
        place: &mut usize,
    ) -> Result<usize, Fault> {
        let start = self.stack.len();
        match &pool.form {
            PoolForm::Highest(inner, count)
            | PoolForm::Lowest(inner, count)
            | PoolForm::First(inner, count)
                if inner.is_sorted_bag() =>
            {
                let first = self.push_counts(inner, inputs, place)?;
                let count = self.value(count, inputs, place)?.clamp(0, *pool.sizes.possible().end() as i64);
                if let PoolForm::Highest(..) = pool.form {
                    self.counts[first..].reverse();
                }
                self.stack.extend(each_die(&self.counts[first..]).take(count as usize));
                self.counts.truncate(first);
            }
            PoolForm::Dice(dice) => self.push_dice(dice, None, inputs, place)?,
            PoolForm::Varying { dice, sides } => self.push_dice(dice, Some(sides), inputs, place)?,
            PoolForm::Named(binding) => self.stack.extend_from_within(self.bound[*binding].clone()),
            PoolForm::Single(number) => self.push_number(number, inputs, place)?,
            PoolForm::Repeat(times, number) => {
                (0..*times).try_for_each(|_| self.push_number(number, inputs, place))?
            }
            PoolForm::Joined(pools) => {
                pools.iter().try_for_each(|pool| self.push_pool(pool, inputs, place).map(drop))?
            }
            PoolForm::Highest(inner, count)
            | PoolForm::Lowest(inner, count)
            | PoolForm::First(inner, count) => {
                self.push_pool(inner, inputs, place)?;
                let count = self.value(count, inputs, place)?.clamp(0, *pool.sizes.possible().end() as i64);
                match pool.form {
                    PoolForm::Highest(..) => self.stack[start..].sort_unstable_by_key(|&die| Reverse(die)),
                    PoolForm::Lowest(..) => self.stack[start..].sort_unstable(),
                    _ => {}
                }
                self.stack.truncate(start + count as usize);
            }
            PoolForm::Without(inner, removed) => {
                self.push_pool(inner, inputs, place)?;
                let mut end = self.push_pool(removed, inputs, place)?;
                while let Some(unwanted) = (self.stack.len() > end).then(|| self.stack.pop()).flatten() {
                    if let Some(found) = self.stack[start..end].iter().position(|&die| die == unwanted) {
                        self.stack.remove(start + found);
                        end -= 1;
                    }
                }
            }
            PoolForm::Constant(dice) => self.stack.extend(&**dice),
            PoolForm::State(part) => self.stack.extend(each_die(bag(inputs.state, *part))),
            PoolForm::Draw { count, pool, cap, .. } => {
                let count = self.value(count, inputs, place)?.clamp(0, u32::MAX.into());
                let push = if pool.is_sorted_bag() { Self::push_drawn_from_bag } else { Self::push_drawn };
                push(self, (count as usize, *cap), pool, inputs, place)?;
                *place += cap;
            }
            PoolForm::Each { pool, index, body, is_filter } => {
                self.push_pool(pool, inputs, place)?;
                self.with_locals(*index, |this| this.map_dice(start, (body, *is_filter), inputs))?;
            }
            PoolForm::Sets(inner) => {
                let first = self.push_counts(inner, inputs, place)?;
                self.stack.extend(self.counts.drain(first..).map(|[_, count]| count));
                self.stack[start..].sort_unstable_by_key(|&count| Reverse(count));
            }
            PoolForm::Passing(inner, test) => {
                self.push_pool(inner, inputs, place)?;
                let other = self.compared(test, inputs, place)?;
                self.stack.extract_if(start.., |die| !test.passes(*die, other)).for_each(drop);
            }
            PoolForm::If { condition, then, otherwise } => {
                match self.value(condition, inputs, place)? {
                    0 => self.push_pool(otherwise, inputs, &mut (*place + then.places))?,
                    _ => self.push_pool(then, inputs, &mut place.clone())?,
                };
                *place += then.places + otherwise.places;
            }
            PoolForm::Let(local) => {
                let Local { index, values, body } = &**local;
                let end = self.with_locals(*index, |this| {
                    this.push_values(values, inputs, place)?;
                    this.push_pool(body, inputs, place)
                })?;
                self.stack.drain(start..end);
            }
        }
        if pool.may_be_bag() {
            self.work += (self.stack.len() - start) as u64;
        }
        Ok(start)
    }

    /// Works out `body` for each die from `start` on, which the next name stands for.
    fn map_dice(
        &mut self,
        start: usize,
        (body, is_filter): (&Number, bool),
        inputs: &mut Inputs,
    ) -> Result<(), Fault> {
        let mut end = start;
        for die in start..self.stack.len() {
            self.bound.push(die..die + 1);
            let value = self.value(body, inputs, &mut 0)?;
            self.bound.pop();
            self.stack[end] = if is_filter { self.stack[die] } else { value };
            end += usize::from(!is_filter || value != 0);
        }
        self.stack.truncate(end);
        Ok(())
    }

    /// Moves `place` to the first of the varying places.
    fn push_drawn(
        &mut self,
        (count, cap): (usize, usize),
        pool: &Pool,
        inputs: &mut Inputs,
        place: &mut usize,
    ) -> Result<(), Fault> {
        let start = self.stack.len();
        // This can be large, so it is read where it is.
        let listed = match &pool.form {
            PoolForm::Constant(dice) => Some(&**dice),
            _ => self.push_pool(pool, inputs, place).map(|_| None)?,
        };
        let end = self.stack.len();
        let size = listed.map_or(end - start, <[i64]>::len);
        self.taken.clear();
        for (drawn, (place, lap)) in laps(*place, cap, 1).take(count.min(size)).enumerate() {
            let Some(position) = inputs.varying(place, lap, (size - drawn) as u32) else { break };
            let mut position = position as usize;
            let mut passed = 0;
            while self.taken.get(passed).is_some_and(|&taken| taken <= position) {
                (position, passed) = (position + 1, passed + 1);
            }
            let dice = listed.unwrap_or(&self.stack[start..end]);
            let among_left =
                |position| (position - self.taken.partition_point(|&taken| taken < position)) as u32;
            inputs.draws.alike(&|| {
                let alike = alike(dice, position);
                among_left(alike.start)..among_left(alike.end)
            });
            self.taken.insert(passed, position);
            let die = self.note_any(place, lap, dice[position]);
            self.stack.push(die);
        }
        self.stack.drain(start..end);
        Ok(())
    }

    /// Varying dice have `sides`.
    fn push_dice(
        &mut self,
        dice: &Dice,
        sides: Option<&Number>,
        inputs: &mut Inputs,
        place: &mut usize,
    ) -> Result<(), Fault> {
        let (start, count, stride) = (self.stack.len(), i64::from(dice.count), dice.places_per_die());
        let rolled =
            dice.rolled_count.as_ref().map_or(Ok(count), |rolled| self.value(rolled, inputs, place))?;
        let sides = sides.map(|sides| self.value(sides, inputs, place)).transpose()?;
        for (place, lap) in
            laps(*place, count as usize, stride).take(rolled.clamp(0, u32::MAX.into()) as usize)
        {
            match sides {
                None => _ = self.push_die(dice, inputs, place, lap),
                Some(..=0) => {}
                Some(sides) if sides > MAX_SIDES.into() => return Err(Fault::TooManySides),
                Some(sides) => {
                    let Some(draw) = inputs.varying(place, lap, sides as u32) else { break };
                    let face = self.note_any(place, lap, i64::from(draw) + 1);
                    self.stack.push(face);
                }
            }
        }
        *place += count as usize * stride;
        match dice.keep {
            Keep::All => {}
            Keep::Highest(_) => self.stack[start..].sort_unstable_by_key(|&die| Reverse(die)),
            Keep::Lowest(_) => self.stack[start..].sort_unstable(),
        }
        self.stack.truncate(start + dice.kept(self.stack.len() - start));
        Ok(())
    }

    #[inline]
    fn roll(&mut self, faces: &Faces, inputs: &mut Inputs, place: usize, further: Further) -> Option<i64> {
        let draw = match further == Further::default() {
            true => inputs.draws.fixed(place, faces.sides()),
            false => inputs.draws.further(place, further, faces.sides())?,
        };
        if let Faces::Listed(faces) = faces {
            inputs.draws.alike(&|| {
                let alike = alike(faces, draw as usize);
                alike.start as u32..alike.end as u32
            });
        }
        Some(self.note_any(place, further, faces.face(draw)))
    }

    /// None where the draws have no such die.
    fn push_die(&mut self, dice: &Dice, inputs: &mut Inputs, place: usize, lap: Further) -> Option<()> {
        let mut last = self.roll(&dice.faces, inputs, place, lap)?;
        if dice.reroll_once.as_ref().is_some_and(|replaced| holds(replaced, last)) {
            last = self.roll(&dice.faces, inputs, place + 1, lap)?;
        }
        let mut die = last;
        if let Some(explosion) = &dice.explosion {
            for (place, further) in dice.extra_draws(place, lap) {
                let rolled =
                    holds(&explosion.on, last).then(|| self.roll(&dice.faces, inputs, place, further));
                let Some(face) = rolled.flatten() else { break };
                last = face;
                if explosion.joins_pool {
                    self.stack.push(std::mem::take(&mut die));
                }
                die += last;
            }
        }
        self.stack.push(die);
        Some(())
    }
}

impl Inputs<'_> {
    #[inline]
    pub(super) fn varying(&mut self, place: usize, lap: Further, sides: u32) -> Option<u32> {
        match lap == Further::default() {
            true => Some(self.draws.varying(place, sides)),
            false => self.draws.further(place, lap, sides),
        }
    }
}

/// The positions of the equal dice round this one.
fn alike(dice: &[i64], position: usize) -> Range<usize> {
    let is_same = |die: &&i64| **die == dice[position];
    position - dice[..position].iter().rev().take_while(is_same).count()
        ..position + dice[position..].iter().take_while(is_same).count()
}
