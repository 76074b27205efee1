//! Tells counting a group's dice from comparing a total, and refuses what could be either.

use std::ops::RangeInclusive;

use super::reader::Reader;
use super::syntax::{
    Comparison, Count, Explode, FaceTest, Form, Group, KeepRule, Literal, Reroll, Sides, Syntax, Test,
};
use crate::language::remark::{Read, Remark, Span, refuse};
use crate::language::tree::{MAX_VALUE, Set, set_of};
use crate::language::{Keep, Relation};

pub(in crate::language) const TO_COMPARE: &str = "to compare the total";
pub(in crate::language) const TO_COUNT: &str = "to count the dice that pass";
const EITHER: &str = "this could compare the total or count the dice";
const BETWEEN: &str = "to test both ends of a range, write as in `d6 in {3..4}` or `a = d6; 2 < a and a < 5`";

/// Where a group stands.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Position {
    /// In `count(...)` or `keep(...)`, whose own test follows it.
    Tested,
    /// At the start of a sum.
    First,
    Later,
}

/// The operands of arithmetic that no brackets hide, from left to right.
pub(in crate::language) fn operands(syntax: &Syntax) -> Vec<&Syntax> {
    match &syntax.form {
        Form::Signed { operand, .. } => operands(operand),
        Form::Power(parts) => parts.iter().flat_map(operands).collect(),
        Form::Chain(first, rest) => {
            operands(first).into_iter().chain(rest.iter().flat_map(|(_, next)| operands(next))).collect()
        }
        _ => vec![syntax],
    }
}

/// Whether the test comes out the same for all of `values`.
fn is_settled(values: &[RangeInclusive<i64>], comparison: Comparison, number: i64) -> bool {
    let fails = |test: Comparison| values.iter().all(|range| test.passing(number, range).is_empty());
    fails(comparison) || fails(comparison.opposite())
}

impl Group {
    /// What a die can come to, where its sides are numbers. Any explosion is taken to have no limit.
    pub fn die_values(&self) -> Option<Set> {
        let mut faces = match &self.sides {
            Sides::Numbered(sides) => vec![1..=i64::from(*sides)],
            Sides::Fudge => vec![-1..=1],
            Sides::Bracketed(sides) => vec![1..=sides.as_constant()?],
            Sides::Listed(items) if items[0].denominator.is_some() => return None,
            Sides::Listed(items) => {
                let listed = items.iter().filter(|item| !matches!(item.after_colon, Some(Literal::Whole(0))));
                listed.map(|item| item.values.clone()).collect()
            }
        };
        if let Some(Reroll::Always(FaceTest { comparison, number, .. })) = self.reroll {
            faces = faces.iter().flat_map(|range| comparison.opposite().passing(number, range)).collect();
        }
        let mut faces = set_of(faces);
        let (bottom, top) = (*faces.first()?.start(), *faces.last()?.end());
        if let Some(Explode::Adding(_)) = self.explode {
            faces.push(if top > 0 { top + bottom..=MAX_VALUE } else { -MAX_VALUE..=top });
        }
        Some(set_of(faces))
    }

    /// Whether no die can pass, or all must, so that counting them would tell nothing.
    fn settles(&self, comparison: Comparison, number: i64) -> bool {
        self.die_values().is_some_and(|values| is_settled(&values, comparison, number))
    }

    /// The same for its total.
    fn total_settles(&self, &FaceTest { comparison, number, .. }: &FaceTest) -> bool {
        let (&Count::Literal(count), Some(values), true) =
            (&self.count, self.die_values(), self.is_written_out)
        else {
            return false;
        };
        let most = if let Some(Explode::Joining(_)) = self.explode { MAX_VALUE } else { count.into() };
        let sizes = [count.into(), most].map(|came: i64| match self.keep {
            Some(KeepRule { keep: Keep::Highest(kept) | Keep::Lowest(kept), drops }) => {
                if drops {
                    (came - i64::from(kept)).max(0)
                } else {
                    came.min(kept.into())
                }
            }
            _ => came,
        });
        let ends = [*values[0].start(), *values[values.len() - 1].end()];
        let mut totals = ends.map(|end| sizes.map(|size| end.saturating_mul(size))).concat();
        totals.sort_unstable();
        is_settled(&[totals[0]..=totals[3]], comparison, number)
    }

    /// The highest face, where a die that shows it passes or fails whatever `!` adds to it.
    fn idle_explosion(&self, comparison: Comparison, number: i64) -> Option<i64> {
        let (Some(Explode::Adding(_)), Some(values)) = (&self.explode, self.die_values()) else {
            return None;
        };
        let top = match &self.sides {
            Sides::Numbered(sides) => i64::from(*sides),
            Sides::Bracketed(sides) => sides.as_constant()?,
            Sides::Listed(items) => items.iter().map(|item| *item.values.end()).max()?,
            Sides::Fudge => return None,
        };
        (*values[0].start() >= 0 && is_settled(&[top..=MAX_VALUE], comparison, number)).then_some(top)
    }

    /// Whether this test, straight after it, counts its dice and is refused for nothing.
    pub fn plainly_counts(&self, comparison: Comparison, number: i64) -> bool {
        !self.is_single_die()
            && comparison != Comparison::Differs
            && self.die_values().is_some()
            && !self.settles(comparison, number)
            && self.idle_explosion(comparison, number).is_none()
    }
}

impl Reader<'_> {
    /// The comparison that comes next, if it counts the dice of `group`. Any other is left for the operators.
    pub fn success(&mut self, group: &Group, position: Position) -> Read<Option<FaceTest>> {
        let (start, mut ahead) = (self.start(), self.tokens);
        let Some(comparison) = ahead.comparison().filter(|_| position != Position::Tested) else {
            return Ok(None);
        };
        let sign = if ahead.sign() == Some(true) { -1 } else { 1 };
        let digits = ahead.decimal().is_none().then(|| ahead.digits()).flatten();
        let Some(digits) = digits.filter(|_| !ahead.at_die()) else { return Ok(None) };
        let number = sign * self.constant(&digits)?;
        let compares = match group.is_single_die() {
            true => position != Position::First || ahead.at_arithmetic(),
            false => group.is_written_out && group.settles(comparison, number),
        };
        if compares && !self.context.is_literal {
            return Ok(None);
        }
        self.tokens = ahead;
        Ok(Some(FaceTest { comparison, number, span: self.since(start) }))
    }

    /// Notes the first count in `sum` that may not be meant as one.
    pub fn doubt_counts(&mut self, sum: &Syntax) {
        if self.doubt.is_none() {
            self.doubt = match sum.as_count() {
                Some((group, test)) => self.lone_count(group, test),
                None => self.loose_count(sum),
            };
        }
    }

    fn lone_count(&self, group: &Group, test: &FaceTest) -> Option<Remark> {
        let is_spaced = self.text[..test.span.start].ends_with(char::is_whitespace);
        let is_single = group.is_single_die();
        match group.idle_explosion(test.comparison, test.number) {
            _ if !is_single && group.settles(test.comparison, test.number) => {
                Some(count_or_total(self.text, group, test))
            }
            Some(top) if !(is_single && is_spaced) => Some(self.idle_explosion(group, test, top)),
            _ => (!is_single && is_spaced && !group.total_settles(test))
                .then(|| count_or_total(self.text, group, test)),
        }
    }

    fn idle_explosion(&self, group: &Group, test: &FaceTest, top: i64) -> Remark {
        let whole = group.dice_span.start..test.span.end;
        let (dice, rule) = parts(self.text, group, test);
        let (before, after) =
            dice.rsplit_once('!').map_or((dice, ""), |(head, tail)| (head.trim_end_matches('!'), tail));
        let mut remark =
            Remark::new(test.span.clone(), "`!` adds extra rolls to their die, which can't change this test");
        remark = match group.is_single_die() {
            true => remark.offering(whole.clone(), format!("({dice}) {rule}"), TO_COMPARE),
            false => {
                let extra_dice = format!("{before}e{top}{after}{}", rule.replace(' ', ""));
                remark.offering(whole.clone(), extra_dice, "for extra dice that count by themselves")
            }
        };
        if after.is_empty() && test.comparison != Comparison::Differs {
            let faces = format!("{before}e{}{}", test.comparison.inclusive().symbol(), test.number);
            remark = remark.offering(whole.clone(), faces, "to explode on those faces, as in Roll20");
        }
        match group.is_single_die() {
            true => remark.literally(whole, format!("{dice} {rule}"), ""),
            false => remark.offering(whole.clone(), format!("({dice}) {rule}"), TO_COMPARE).literally(
                whole,
                format!("count({dice} {rule})"),
                "",
            ),
        }
    }

    /// Such as `d20+2d6>=5`.
    fn loose_count(&self, sum: &Syntax) -> Option<Remark> {
        let counts = Vec::from_iter(operands(sum).into_iter().filter_map(Syntax::as_count));
        let &(group, test) = counts.first()?;
        let (mut counted, mut done) = (String::new(), sum.span.start);
        for &(group, test) in &counts {
            let (dice, rule) = parts(self.text, group, test);
            let function = if group.is_single_die() { "" } else { "count" };
            counted += &format!("{}{function}({dice} {rule})", &self.text[done..group.dice_span.start]);
            done = test.span.end;
        }
        counted += &self.text[done..sum.span.end];
        let dice = self.quote(group.dice_span.start..test.span.start);
        let mut remark = Remark::new(
            test.span.clone(),
            format!("this could compare the total or count the dice of `{dice}` alone"),
        );
        if counts.len() == 1 {
            let (left, right) =
                (self.text[sum.span.start..test.span.start].trim(), &self.text[test.span.end..sum.span.end]);
            let compared = format!("({left}) {} {}{right}", test.comparison.symbol(), test.number);
            remark = remark.offering(sum.span.clone(), compared, TO_COMPARE);
        }
        Some(remark.literally(sum.span.clone(), counted, TO_COUNT))
    }

    /// Some rollers keep the dice that pass by `4d6k>3`. `mark` is that of the `k`.
    pub fn doubt_bare_keep(&mut self, group: &Group, mark: Span) {
        let mut ahead = self.tokens;
        let Some(comparison) = ahead.comparison() else { return };
        let Some(number) = ahead.digits().filter(|_| !ahead.at_die()) else { return };
        let dice = self.text[group.dice_span.start..mark.start].trim();
        let (whole, rule) = (group.dice_span.start..number.span.end, &self.text[mark.end..number.span.end]);
        let kept = format!("keep({dice} {} {})", comparison.symbol(), number.value);
        let remark =
            Remark::new(mark.start..whole.end, "`k` keeps the highest die, and the test is of that one")
                .offering(whole.clone(), kept, "to keep the dice that pass")
                .literally(whole, format!("{dice}kh1{rule}"), "to test the highest");
        self.doubt.get_or_insert(remark);
    }

    /// The `test` has just been read.
    pub fn check_comparison(&self, left: &Syntax, test: &Test) -> Read<()> {
        if left.as_count().is_some() {
            return self.refuse_compared_count(left);
        }
        self.check_compared_count(test)?;
        if { self.tokens }.comparison().is_some() {
            return refuse(self.tokens.next_character(), format!("comparisons can't be chained: {BETWEEN}"));
        }
        let (Some(Syntax { form: Form::Group(group), span }), Test::Compare(comparison, right)) =
            (operands(left).pop(), test)
        else {
            return Ok(());
        };
        let is_a_total = group.is_written_out && self.settled_by(group, *comparison, right);
        if group.is_single_die()
            || group.success.is_some()
            || is_a_total
            || matches!(right.form, Form::Listed(_))
        {
            return Ok(());
        }
        let (whole, counted) = (self.since(left.span.start), self.since(span.start));
        let rule = format!("{} {}", comparison.symbol(), &self.text[right.span.clone()]);
        let count = format!("count({} {rule})", &self.text[span.clone()]);
        let message = if let Form::Label(_) = right.form { "labels have no total" } else { EITHER };
        let total = format!("({}) {rule}", &self.text[left.span.clone()]);
        Err(Remark::new(counted.clone(), message)
            .offering(whole, total, TO_COMPARE)
            .offering(counted, count, TO_COUNT))
    }

    /// Whether `right` starts with a written number that no die of `group` can pass, or all must.
    fn settled_by(&self, group: &Group, comparison: Comparison, right: &Syntax) -> bool {
        let first = operands(right)[0];
        let sign =
            if self.text[right.span.start..first.span.start].contains(['-', '−', '–']) { -1 } else { 1 };
        let neighbours = match first.form {
            _ if self.parameters.contains(&first.span) => return false,
            Form::Constant(number) => [number; 2],
            Form::Decimal(number) => {
                [0, number.denominator - 1].map(|up| (number.numerator + up) / number.denominator)
            }
            _ => return false,
        };
        neighbours.iter().all(|number| group.settles(comparison, sign * number))
    }

    pub fn check_compared_count(&self, test: &Test) -> Read<()> {
        match test {
            Test::Compare(_, right) if right.as_count().is_some() => self.refuse_compared_count(right),
            _ => Ok(()),
        }
    }

    fn refuse_compared_count(&self, count: &Syntax) -> Read<()> {
        let written = self.quote(count.span.clone());
        let message =
            format!("`{written}` counts dice, and needs brackets if that count is to be compared; {BETWEEN}");
        refuse(count.span.clone(), message)
    }

    /// Programmers mean "not equal" by `!=`, and some rollers "explode on this face".
    pub fn refuse_exploding_equals<T>(&mut self, group: usize, mark: usize) -> Read<T> {
        let (dice, marks) = (self.text[group..mark].trim(), self.since(mark));
        let remark = Remark::new(marks, "`!=` straight after dice could mean \"not equal\" or \"explode\"");
        let Ok(other) = self.nested(Self::sum) else { return Err(remark) };
        let (whole, other) = (self.since(group), &self.text[other.span]);
        Err(remark
            .offering(whole.clone(), format!("({dice}) != {other}"), TO_COMPARE)
            .offering(whole.clone(), format!("count({dice} != {other})"), TO_COUNT)
            .offering(whole.clone(), format!("{dice} != {other}"), TO_COUNT)
            .offering(whole, format!("{dice}e{other}"), "to explode on that face"))
    }
}

/// The refusal of a group that counts its dice, and may be meant to compare its total.
pub(in crate::language) fn count_or_total(text: &str, group: &Group, test: &FaceTest) -> Remark {
    let (whole, (dice, rule)) = (group.dice_span.start..test.span.end, parts(text, group, test));
    Remark::new(whole.clone(), EITHER)
        .offering(whole.clone(), format!("({dice}) {rule}"), TO_COMPARE)
        .literally(whole, format!("count({dice} {rule})"), TO_COUNT)
}

/// Such as `4d6kh3` and `>= 5`.
fn parts<'a>(text: &'a str, group: &Group, test: &FaceTest) -> (&'a str, String) {
    (
        text[group.dice_span.start..test.span.start].trim(),
        format!("{} {}", test.comparison.symbol(), test.number),
    )
}

impl Comparison {
    /// As Roll20 reads it, where `>` and `<` take in the number itself.
    pub(in crate::language) fn inclusive(self) -> Self {
        match self {
            Self::Is(Relation::Above) => Self::Is(Relation::AtLeast),
            Self::Is(Relation::Below) => Self::Is(Relation::AtMost),
            _ => self,
        }
    }
}
