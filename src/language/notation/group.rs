//! The notation of one group of dice, such as `7d10!kh4`.

use super::counting::Position;
use super::reader::Reader;
use super::syntax::{Comparison, Count, Explode, FaceTest, Form, Group, KeepRule, Reroll, Sides};
use super::tokens::Digits;
use crate::language::limits::{MAX_DICE, MAX_SIDES, sides_rule};
use crate::language::remark::{Read, Remark, refuse};
use crate::language::{Keep, Relation};

impl Reader<'_> {
    /// The group whose `d` comes next.
    pub fn group(&mut self, start: usize, count: Count, position: Position) -> Read<Form> {
        self.expect('d')?;
        let (parameters, sides) = (self.parameters.len(), self.sides()?);
        let dice_span = self.since(start);
        let (reroll, explode) = (self.reroll(start)?, self.explode(start, &sides)?);
        let fixed_size = match (&count, &explode) {
            (Count::Literal(count), None | Some(Explode::Adding(_))) => Some(*count),
            _ => None,
        };
        let (keep_start, keep) = (self.start(), self.keep(start, fixed_size)?);
        let is_written_out = parameters == self.parameters.len() && !matches!(sides, Sides::Bracketed(_));
        let mut group =
            Group { count, sides, dice_span, reroll, explode, keep, success: None, is_written_out };
        if group.keep.is_some() && self.since(keep_start).len() == 1 && position != Position::Tested {
            self.doubt_bare_keep(&group, self.since(keep_start));
        }
        self.refuse_foreign_rule(&group)?;
        group.success = self.success(&group, position)?;
        Ok(Form::Group(Box::new(group)))
    }

    fn sides(&mut self) -> Read<Sides> {
        if let Some(sides) = self.tokens.digits() {
            sides.within(1..=MAX_SIDES, sides_rule).map(Sides::Numbered)
        } else if self.tokens.symbol('%') {
            Ok(Sides::Numbered(100))
        } else if self.tokens.symbol('f') {
            Ok(Sides::Fudge)
        } else if self.tokens.symbol('{') {
            self.items("a face, which is a number or a label", "d{0,1,1}").map(Sides::Listed)
        } else if self.tokens.symbol('(') {
            self.bracketed().map(Sides::Bracketed)
        } else {
            self.unexpected("the sides after `d`, as in `d6`, `d%`, `dF`, `d{0,1,1}` or `d(sides)`")
        }
    }

    fn reroll(&mut self, group: usize) -> Read<Option<Reroll>> {
        let start = self.start();
        if self.tokens.literal("ro") {
            Ok(Some(Reroll::Once(self.face_test(group, start)?)))
        } else if self.tokens.literal("rr") {
            Ok(Some(Reroll::Always(self.face_test(group, start)?)))
        } else {
            Ok(None)
        }
    }

    fn explode(&mut self, group: usize, sides: &Sides) -> Read<Option<Explode>> {
        let start = self.start();
        let has_labels = matches!(sides, Sides::Listed(items) if items[0].is_label);
        if self.tokens.rest().starts_with("!=") && (has_labels || start > self.tokens.position()) {
            return Ok(None);
        } else if self.tokens.literal("!!") || self.tokens.symbol('!') {
            if self.text[self.tokens.position()..].starts_with('=') && self.tokens.symbol('=') {
                return self.refuse_exploding_equals(group, start);
            }
            return Ok(Some(Explode::Adding(self.since(start))));
        }
        if { self.tokens }.keyword("else") || !self.tokens.symbol('e') {
            return Ok(None);
        }
        Ok(Some(Explode::Joining(self.face_test(group, start)?)))
    }

    /// The test of the rule at `start`.
    fn face_test(&mut self, group: usize, start: usize) -> Read<FaceTest> {
        let so_far = self.quote(self.since(group));
        let comparison = self.tokens.comparison().unwrap_or(Comparison::Is(Relation::Equal));
        let number =
            self.integer(&format!("the faces that the rule is for, as in `{so_far}1` or `{so_far}>=5`"))?;
        Ok(FaceTest { comparison, number, span: self.since(start) })
    }

    /// In a pool of `fixed_size`, dropping is keeping the others.
    fn keep(&mut self, group: usize, fixed_size: Option<u32>) -> Read<Option<KeepRule>> {
        let (start, mut ahead) = (self.start(), self.tokens);
        let drops = ahead.symbol('d');
        if !drops && !ahead.symbol('k') {
            return Ok(None);
        }
        let lowest = ahead.symbol('l');
        if !lowest && !ahead.symbol('h') && drops {
            let Some(digits) = ahead.digits() else { return Ok(None) };
            let (dice, number) = (&self.text[self.since(group)], &self.text[digits.span.clone()]);
            let whole = group..digits.span.end;
            let mut remark = Remark::new(start..start + 1, "a `d` after dice has several readings")
                .offering(whole.clone(), format!("({dice})d{number}"), "to roll so many dice")
                .offering(whole.clone(), format!("{dice}dl{number}"), "to drop the lowest");
            if fixed_size.is_some_and(|size| digits.value < size.into()) {
                remark.offers.reverse();
            }
            return Err(remark.offering(whole, format!("{dice}+d{number}"), "to add a die"));
        }
        self.tokens = ahead;
        let digits = self.tokens.digits();
        let chosen = digits.unwrap_or(Digits { value: 1, span: start..start + 1 });
        let most = fixed_size.unwrap_or(MAX_DICE);
        let number = if drops {
            chosen
                .within(0..=most - 1, || format!("can't drop so many dice: one of the {most} must be left"))?
        } else if chosen.value == 0 {
            return refuse(chosen.span, "can't keep 0 dice: keep at least one");
        } else {
            chosen.within(1..=most, || format!("can't keep more dice than the {most} rolled"))?
        };
        let keep = if lowest == drops { Keep::Highest } else { Keep::Lowest };
        Ok(Some(match fixed_size {
            Some(size) if drops => KeepRule { keep: keep(size - number), drops: false },
            _ => KeepRule { keep: keep(number), drops },
        }))
    }
}
