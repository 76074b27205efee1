//! What takes varying places: dice whose sides vary, and dice that are drawn from a pool.

use super::{Compiler, Die, Pool, TooLong, size};
use crate::language::MAX_SIDES;
use crate::language::tree::{self, Number, PoolForm};
use crate::vector::graph::{Graph, Value};

impl Compiler {
    pub(super) fn varying_die(&mut self, sides: Value, is_rolled: Value) -> Die {
        let is_allowed = self.graph.within(sides, i128::MIN..=MAX_SIDES.into());
        self.only_if(is_rolled, |compiler| compiler.require(is_allowed));
        let (sides, has_sides) = (
            self.graph.min(sides, Value::constant(MAX_SIDES.into())),
            self.graph.within(sides, 1..=i128::MAX),
        );
        let is_present = self.graph.and(is_rolled, has_sides);
        let (place, needed) = (self.take_places(1), self.graph.and(self.needed, is_present));
        Die { value: self.graph.varying_draw(place, sides, needed).plus(1), is_present }
    }

    pub(super) fn drawn(&mut self, count: &Number, pool: &tree::Pool, cap: usize) -> Result<Pool, TooLong> {
        let count = self.number(count)?;
        let listed = if let PoolForm::Constant(dice) = &pool.form { Some(&**dice) } else { None };
        let dice = if listed.is_some() { Vec::new() } else { self.dice_of(pool)? };
        let size =
            listed.map_or_else(|| size(&mut self.graph, &dice), |dice| Value::constant(dice.len() as i128));
        let (first, count) = (self.take_places(cap), self.graph.min(count, size));

        let (mut draws, mut drawn) = (Vec::new(), Vec::new());
        for earlier in 0..count.high.min(cap as i128) {
            let is_present = self.graph.within(count, earlier + 1..=i128::MAX);
            let needed = self.graph.and(self.needed, is_present);
            let draw = self.graph.varying_draw(first + earlier as usize, size.plus(-earlier), needed);
            // A position among the dice that are left is one further on for each that was taken before it.
            let position = draws.iter().rev().fold(draw, |position, &taken| {
                let is_past = self.graph.at_least(position, taken);
                self.graph.add(position, is_past)
            });
            draws.push(draw);
            let value = match listed {
                Some(list) => self.listed(list, position),
                None => die_at(&mut self.graph, &dice, position),
            };
            drawn.push(Die { value, is_present });
            self.spend(0)?;
        }
        Ok(drawn.into_iter().collect())
    }
}

/// The die at `position` among those that are present, counted from 0; or else 0.
pub(super) fn die_at(graph: &mut Graph, dice: &[Die], position: Value) -> Value {
    let (mut before, mut found) = (Value::constant(0), Value::constant(0));
    for die in dice {
        if before.low <= position.high && position.low <= before.high {
            let is_there = graph.equal(before, position);
            let is_it = graph.and(is_there, die.is_present);
            found = graph.select(is_it, die.value, found);
        }
        before = graph.add(before, die.is_present);
    }
    found
}
