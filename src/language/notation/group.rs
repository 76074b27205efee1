//! The notation of one group of dice, such as `7d10!kh4`.

use super::pieces::is_quote;
use super::reader::Reader;
use super::syntax::{Comparison, Count, Explode, FaceTest, Form, Group, KeepRule, Reroll, Sides};
use super::tokens::Digits;
use crate::language::limits::{MAX_DICE, MAX_SIDES, sides_rule};
use crate::language::remark::{Read, Remark, refuse};
use crate::language::{Keep, Relation};

impl Reader<'_> {
    /// The group whose `d` comes next.
    pub fn group(&mut self, start: usize, count: Count, may_count: bool) -> Read<Form> {
        self.expect('d')?;
        let sides = self.sides()?;
        let dice_span = self.since(start);
        let (reroll, explode) = (self.reroll(start)?, self.explode(start)?);
        let fixed_size = match (&count, &explode) {
            (Count::Literal(count), None | Some(Explode::Adding(_))) => Some(*count),
            _ => None,
        };
        let keep = self.keep(start, fixed_size)?;
        let success = if may_count { self.success()? } else { None };

        let written = &self.text[dice_span.start..self.tokens.position()];
        let is_simple = fixed_size.is_some()
            && reroll.is_none()
            && !written.contains(is_quote)
            && !["(", "..", ":", "!!", "==", "!=", "_"].iter().any(|mark| written.contains(mark));
        let group = Group { count, sides, dice_span, reroll, explode, keep, success, is_simple };
        self.refuse_foreign_rule(&group)?;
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
            self.items("a face, which is a whole number or a label", "d{0,1,1}").map(Sides::Listed)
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

    fn explode(&mut self, group: usize) -> Read<Option<Explode>> {
        let start = self.start();
        if self.tokens.literal("!!") || self.tokens.symbol('!') {
            let marks = self.since(start);
            if self.tokens.symbol('=') || marks.len() == 1 && self.tokens.literal("!=") {
                return self.refuse_exploding_equals(group, start);
            }
            return Ok(Some(Explode::Adding(marks)));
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
            let (dice, number) = (self.quote(self.since(group)), self.quote(digits.span));
            let advice = format!(
                "write `({dice})d{number}` to roll so many dice, `{dice}dl{number}` to drop the lowest, or `{dice}+d{number}` to add a die"
            );
            let whole = self.since(group);
            let fix = format!("({})", &self.text[whole.clone()]);
            let remark = Remark::new(start..start + 1, advice).offering(whole, fix);
            return Err(remark.offering(start..start + 1, "dl").offering(start..start, "+"));
        }
        self.tokens = ahead;
        let digits = self.tokens.digits();
        let bare = Some(self.since(start)).filter(|span| span.len() == 1);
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
            Some(size) if drops => KeepRule { keep: keep(size - number), drops: false, bare },
            _ => KeepRule { keep: keep(number), drops, bare },
        }))
    }

    /// A comparison with anything but an integer is left for the operators.
    fn success(&mut self) -> Read<Option<FaceTest>> {
        let (start, mut ahead) = (self.start(), self.tokens);
        let Some(comparison) = ahead.comparison() else { return Ok(None) };
        let after_comparison = ahead;
        ahead.sign();
        if ahead.decimal().is_some() || ahead.digits().is_none() || ahead.at_die() {
            return Ok(None);
        }
        self.tokens = after_comparison;
        let number = self.integer("a whole number")?;
        Ok(Some(FaceTest { comparison, number, span: self.since(start) }))
    }
}
