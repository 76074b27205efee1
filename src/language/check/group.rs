//! A group of like dice, and its rules.

use super::decimals::product;
use super::pools::type_of;
use super::{Checker, is_constant};
use crate::language::limits::{MAX_SIDES, sides_rule};
use crate::language::notation::counting::count_or_total;
use crate::language::notation::syntax::{
    Comparison, Count, Explode, FaceTest, Group, KeepRule, Reroll, Sides,
};
use crate::language::remark::{Read, Remark, Span, refuse};
use crate::language::tree::{Dice, Number, Part, Pool, PoolForm, Question, Set, Value, holds};
use crate::language::typed::{Type, Typed};
use crate::language::{Faces, Keep, Relation};

impl Checker<'_> {
    pub(super) fn group(&mut self, group: &Group, span: &Span) -> Read<Typed<Value>> {
        let (count, rolled_count) = match &group.count {
            Count::Literal(count) => (*count, None),
            Count::Bracketed(syntax) => {
                let mut count = self.boxed(syntax)?;
                (
                    self.places_for(&mut count, &syntax.span)?,
                    Some(count).filter(|count| !is_constant(Part::Number(count))),
                )
            }
        };
        let (mut faces, sides) = self.faces(&group.sides)?;
        if let (Sides::Bracketed(syntax), Some(sides)) = (&group.sides, &sides) {
            self.doubt_sides(group, syntax, sides)?;
        }
        let of = if let Sides::Listed(items) = &group.sides { type_of(items) } else { Type::Whole };
        let rolls_again = group.reroll.is_some() || group.explode.is_some();
        if of == Type::Label && (rolls_again || group.keep.is_some() || group.success.is_some()) {
            return refuse(
                span.clone(),
                "dice of labels take no rules: count one as in `count(3d{\"H\", \"T\"} = \"H\")`",
            );
        } else if of.has_fractions() && rolls_again {
            return refuse(
                span.clone(),
                "dice of decimals can't be rerolled or explode: choose between rolls with `if`",
            );
        } else if sides.is_some() && rolls_again {
            return refuse(
                span.clone(),
                "dice whose sides vary can't be rerolled or explode: choose between dice with `if`",
            );
        }
        let rerolled = group.reroll.iter().map(|(Reroll::Once(test) | Reroll::Always(test))| test);
        let exploding = group
            .explode
            .iter()
            .filter_map(|explode| if let Explode::Joining(test) = explode { Some(test) } else { None });
        rerolled.chain(exploding).try_for_each(|test| self.doubt_end_face(group, test, &faces))?;
        let mut reroll_once = None;
        match &group.reroll {
            Some(Reroll::Once(test)) => reroll_once = Some(passing(test, &faces)?),
            Some(Reroll::Always(test)) => faces = self.rerolled(test, &faces)?,
            None => {}
        }
        let explosion = group.explode.as_ref().map(|explode| self.explosion(explode, &faces)).transpose()?;
        let explosion = explosion.flatten();
        self.has_explosions |= group.explode.is_some();

        let mut dice = Dice {
            count,
            rolled_count,
            faces,
            reroll_once,
            explosion,
            keep: Keep::All,
            drops: false,
            face: of.face(),
        };
        self.add_places(count as usize * dice.places_per_die(), span)?;
        self.check_explosions(&dice, span)?;
        if let Some(rule) = &group.keep {
            (dice.keep, dice.drops) = keep(rule, &dice);
        }
        let pool = Pool::new(match sides {
            Some(sides) => PoolForm::Varying { dice, sides },
            None => PoolForm::Dice(dice),
        });
        let Some(success) = &group.success else { return Ok(Typed::new(pool.into(), of)) };
        let test =
            success.comparison.with(Number::constant(product(success.number, of.denominator(), span)?));
        if !group.is_single_die() && group.die_values().is_none() && test.verdict(&pool.die_bounds).is_some()
        {
            return Err(count_or_total(&self.text, group, success));
        }
        let count = Number { is_yes_or_no: group.is_single_die(), ..pool.asked(Question::Count(test)) };
        Ok(Typed::new(count.into(), Type::Whole))
    }

    /// Nobody writes `ro<2` for `ro1`, but in Roll20 it takes in the 2.
    fn doubt_end_face(&self, group: &Group, test: &FaceTest, faces: &Faces) -> Read<()> {
        let &FaceTest { comparison, number, ref span } = test;
        let passing = comparison.passing(number, &faces.range());
        let is_strict = matches!(comparison, Comparison::Is(Relation::Above | Relation::Below));
        let Some(at) = self.text[span.clone()].find(['<', '>']).filter(|_| is_strict) else { return Ok(()) };
        let has_parameter = self.text[span.start + at..span.end].contains(char::is_alphabetic);
        if has_parameter
            || !faces.has_any(number..=number)
            || passing.iter().any(|range| range.start() < range.end())
        {
            return Ok(());
        }
        let (rule, whole) =
            (&self.text[group.dice_span.start..span.start + at], group.dice_span.start..span.end);
        let (inclusive, strict) = (comparison.inclusive().as_rule(number), comparison.as_rule(number));
        let mut remark =
            Remark::new(span.clone(), format!("dice rollers disagree on whether this takes in the {number}"))
                .offering(whole.clone(), format!("{rule}{inclusive}"), "to take it in, as Roll20 does");
        if let [face] = &passing[..] {
            let face = Comparison::Is(Relation::Equal).as_rule(*face.start());
            remark = remark.offering(whole.clone(), format!("{rule}{face}"), "to leave it out");
        }
        Err(remark.literally(whole, format!("{rule}{strict}"), "to leave it out"))
    }

    /// With the number of sides, where that varies.
    fn faces(&mut self, sides: &Sides) -> Read<(Faces, Option<Box<Number>>)> {
        let syntax = match sides {
            Sides::Numbered(sides) => return Ok((Faces::Numbered(*sides), None)),
            Sides::Fudge => return Ok((Faces::fudge(), None)),
            Sides::Listed(items) => {
                let faces = self.written_out(items, MAX_SIDES as usize, &sides_rule())?;
                return if faces.is_empty() {
                    refuse(items[0].span.clone(), sides_rule())
                } else {
                    Ok((Faces::Listed(faces), None))
                };
            }
            Sides::Bracketed(syntax) => syntax,
        };
        let (number, most) = (self.boxed(syntax)?, i64::from(MAX_SIDES));
        match self.as_constant(&number, &syntax.span)? {
            Some(sides) if (1..=most).contains(&sides) => Ok((Faces::Numbered(sides as u32), None)),
            None if *number.bounds.end() <= most || self.names.reads_state(Part::Number(&number)) => {
                Ok((Faces::Numbered((*number.bounds.end()).clamp(1, most) as u32), Some(number)))
            }
            _ => refuse(syntax.span.clone(), sides_rule()),
        }
    }

    fn rerolled(&mut self, test: &FaceTest, faces: &Faces) -> Read<Faces> {
        let removed = stopping(test, faces)?;
        self.add_listed_faces(faces.sides() as usize, &test.span)?;
        let left = (0..faces.sides()).map(|draw| faces.face(draw)).filter(|&face| !holds(&removed, face));
        Ok(Faces::Listed(left.collect()))
    }
}

fn passing(test: &FaceTest, faces: &Faces) -> Read<Set> {
    let passing = test.comparison.passing(test.number, &faces.range());
    if passing.iter().any(|range| faces.has_any(range.clone())) {
        return Ok(passing);
    }
    refuse(test.span.clone(), "no face passes this test, so the rule would never apply")
}

/// The faces that pass a test which is tried until it fails.
pub(super) fn stopping(test: &FaceTest, faces: &Faces) -> Read<Set> {
    let passing = passing(test, faces)?;
    if faces.are_all_in(&passing) {
        return refuse(test.span.clone(), "every face passes this test, so the rolling would never stop");
    }
    Ok(passing)
}

/// A parameter, or an explode depth of 0, may have settled the number of dice only now.
fn keep(rule: &KeepRule, dice: &Dice) -> (Keep, bool) {
    let (keep, number): (fn(u32) -> Keep, _) = match rule.keep {
        Keep::All => return (Keep::All, false),
        Keep::Highest(number) => (Keep::Highest, number),
        Keep::Lowest(number) => (Keep::Lowest, number),
    };
    match (dice.has_fixed_size(), rule.drops) {
        (true, false) if dice.count <= 1 => (Keep::All, false),
        (true, true) if (number, dice.count) == (0, 1) => (Keep::All, false),
        (true, true) if number < dice.count => (keep(dice.count - number), false),
        (true, false) => (keep(number.min(dice.count.max(1))), false),
        _ => (rule.keep, rule.drops),
    }
}
