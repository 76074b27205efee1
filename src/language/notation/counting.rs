//! Keeps counting a group's dice and comparing a total from being mistaken for each other.

use super::reader::Reader;
use super::syntax::{Form, Syntax, Test};
use crate::language::remark::{Read, Remark, excerpt, refuse};

/// The operands of arithmetic that no brackets hide, from left to right.
fn operands(syntax: &Syntax) -> Vec<&Syntax> {
    match &syntax.form {
        Form::Signed { operand, .. } => operands(operand),
        Form::Chain(first, rest) => {
            operands(first).into_iter().chain(rest.iter().flat_map(|(_, next)| operands(next))).collect()
        }
        _ => vec![syntax],
    }
}

impl Reader<'_> {
    /// `d20+d4>=15` counts the d4.
    pub fn note_loose_counts(&mut self, sum: &Syntax) {
        if self.loose_count.is_some() || sum.as_count().is_some() {
            return;
        }
        let counts = operands(sum).into_iter().filter_map(|operand| Some((operand, operand.as_count()?.1)));
        let counts = Vec::from_iter(counts);
        let Some(&(group, test)) = counts.first() else { return };

        let (mut counted, mut done) = (String::new(), sum.span.start);
        for (Syntax { span, .. }, _) in &counts {
            counted += &format!("{}({})", &self.text[done..span.start], &self.text[span.clone()]);
            done = span.end;
        }
        counted += &self.text[done..sum.span.end];
        let (rule, dice) = (self.quote(test.span.clone()), self.quote(group.span.start..test.span.start));
        let mut remark =
            Remark::new(test.span.clone(), format!("`{rule}` counts the dice of `{dice}` alone: write "));
        if counts.len() == 1 {
            let (left, symbol) =
                (self.text[sum.span.start..test.span.start].trim(), test.comparison.symbol());
            let right = format!("{}{}", test.number, &self.text[test.span.end..sum.span.end]);
            remark.message +=
                &format!("`({}) {symbol} {}` to compare the total, or ", excerpt(left), excerpt(&right));
            remark = remark.offering(sum.span.clone(), format!("({left}) {symbol} {right}"));
        }
        remark.message += &format!("`{}` to count", excerpt(&counted));
        self.loose_count = Some(remark.offering(sum.span.clone(), counted));
    }

    /// The `test` has just been read.
    pub fn check_comparison(&self, left: &Syntax, test: &Test) -> Read<()> {
        let rest = self.quote(self.since(left.span.end));
        if left.as_count().is_some() {
            return self.refuse_compared_count(left);
        }
        self.check_compared_count(test)?;
        if { self.tokens }.comparison().is_some() {
            return refuse(self.tokens.next_character(), format!("comparisons can't be chained: {BETWEEN}"));
        }
        match (operands(left).last(), test) {
            (Some(Syntax { form: Form::Group(group), span }), Test::Compare(..))
                if !group.is_single_die() && group.success.is_none() =>
            {
                let (total, dice) = (self.quote(left.span.clone()), self.quote(span.clone()));
                let (whole, counted) = (&self.text[left.span.clone()], self.since(span.start));
                let count = format!("count({})", &self.text[counted.clone()]);
                if matches!(test, Test::Compare(_, Syntax { form: Form::Label(_), .. })) {
                    let message = format!("labels have no total: write `count({dice} {rest})` to count them");
                    return Err(Remark::new(counted.clone(), message).offering(counted, count));
                }
                let message = format!(
                    "this could compare the total or count the dice: write `({total}) {rest}` or `count({dice} {rest})`"
                );
                let remark =
                    Remark::new(counted.clone(), message).offering(left.span.clone(), format!("({whole})"));
                Err(remark.offering(counted, count))
            }
            _ => Ok(()),
        }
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
            format!("`{written}` counts dice, so write `({written})` to compare that count; {BETWEEN}");
        refuse(count.span.clone(), message)
    }

    /// Programmers mean "not equal" by `!=`, and some rollers "explode on this face".
    pub fn refuse_exploding_equals<T>(&mut self, group: usize, mark: usize) -> Read<T> {
        let (dice, marks) = (self.quote(group..mark), self.since(mark));
        let other = self.nested(Self::sum).map_or("4".to_owned(), |other| self.quote(other.span));
        let message = format!(
            "`!` and `=` after dice could mean \"not equal\" or \"explode\": write `({dice}) != {other}` to compare \
             the total, or name the pool to count its dice: `p = {dice}; count(p != {other})` or \
             `p = {dice}!; count(p = {other})`"
        );
        refuse(marks, message)
    }
}

const BETWEEN: &str = "to test both ends of a range, write as in `d6 in {3..4}` or `a = d6; 2 < a and a < 5`";
