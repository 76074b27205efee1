//! Dice that explode.

use super::Checker;
use super::group::stopping;
use crate::error::Remedy;
use crate::language::notation::syntax::Explode;
use crate::language::remark::{Read, Remark, Span, refuse};
use crate::language::tree::{Dice, Explosion, Number, Part};
use crate::language::{DiceList, Faces, MAX_DICE};
use crate::phrases::grouped;

impl Checker<'_> {
    pub(super) fn extra_places(&self) -> u32 {
        Explosion::places_at(self.scope.context.explode_depth)
    }

    /// How many dice of `(count)d6` or of a `draw` have places. Only explosions can make more, and otherwise
    /// `count` gets that bound.
    pub(super) fn places_for(&mut self, count: &mut Number, span: &Span) -> Read<u32> {
        let cap = self.cap(count, span)?;
        if *count.bounds.possible().end() > cap.into() && self.is_unlimited(count) {
            return Ok(cap.max(1));
        }
        count.bounds = count.bounds.clamped(i64::MIN, cap.into());
        Ok(cap)
    }

    /// Explosions may yet make a condition hold that no place's draw does.
    pub(super) fn is_never(&mut self, condition: &Number) -> bool {
        let highest = if self.is_unlimited(condition) {
            Some(*condition.bounds.end())
        } else {
            self.highest(condition)
        };
        highest == Some(0)
    }

    /// Refuses dice whose explosions aren't all but sure to stay within the limit of dice.
    pub(super) fn check_explosions(&self, dice: &Dice, span: &Span) -> Read<()> {
        let most = dice.rolled_count.as_ref().map_or(dice.count.into(), |rolled| *rolled.bounds.end()).max(0);
        let joins_pool = dice.explosion.as_ref().is_some_and(|explosion| explosion.joins_pool);
        let (limit, dice_in_a_row) =
            (grouped(MAX_DICE), if joins_pool { most.min(MAX_DICE.into()) } else { 1 });
        let (advice, remedy) = if most > MAX_DICE.into() {
            (format!("put the number of dice in `min(..., {MAX_DICE})`"), None)
        } else if dice.explodes_without_limit()
            && dice_in_a_row as u64 + dice.extra_rolls(dice_in_a_row as usize) > MAX_DICE.into()
        {
            (
                "say how many extra rolls a die has at most, as a plan's `explode_depth` does".to_owned(),
                Some(Remedy::ExplodeDepth),
            )
        } else {
            return Ok(());
        };
        refuse(
            span.clone(),
            format!("the limit is {limit} dice, and these explosions can bring more: {advice}"),
        )
        .map_err(|remark| Remark { remedy, ..remark })
    }

    /// Whether it depends on dice that explode without limit.
    fn is_unlimited(&self, number: &Number) -> bool {
        let bindings = self.names.needed_by([Part::Number(number)]);
        let parts = bindings.iter().map(|binding| binding.value.part()).chain([Part::Number(number)]);
        DiceList::of_parts(parts).explodes_without_limit()
    }

    /// None where the run allows no extra rolls.
    pub(super) fn explosion(&self, explode: &Explode, faces: &Faces) -> Read<Option<Explosion>> {
        let (top, depth) = (*faces.range().end(), self.scope.context.explode_depth);
        let explosion = match explode {
            Explode::Joining(test) => Explosion { on: stopping(test, faces)?, depth, joins_pool: true },
            Explode::Adding(mark) if faces.second_highest().is_none() => {
                return refuse(
                    mark.clone(),
                    "a die that always shows its highest face can't explode: it would never stop",
                );
            }
            Explode::Adding(_) => Explosion { on: vec![top..=top], depth, joins_pool: false },
        };
        Ok((depth != Some(0)).then_some(explosion))
    }
}
