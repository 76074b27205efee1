//! `/` between whole numbers. It rounds down, but not where that would spoil a share, a mean or a fraction.

use std::cell::LazyCell;
use std::rc::Rc;

use super::Checker;
use crate::language::notation::syntax::{Form, Syntax};
use crate::language::remark::{Read, Remark, Span};
use crate::language::tree::{Bounds, Number, NumberForm, Operator, Part, Question};

/// One `/` of a chain.
pub(super) struct Division<'a> {
    /// Of all that stands before it.
    pub left: Span,
    /// The operand just before it, unless that is a divisor itself.
    pub factor: Option<&'a Syntax>,
    pub right: &'a Syntax,
}

fn largest(bounds: &Bounds) -> i64 {
    bounds.possible().start().abs().max(bounds.possible().end().abs())
}

impl Checker<'_> {
    /// Whether it is two written numbers with a quotient between -1 and 1, such as `1/3`.
    pub(super) fn is_fraction(&self, division: &Division) -> bool {
        self.written_numbers(division).is_some_and(|(part, whole)| part != 0 && part.abs() < whole.abs())
            && !self.scope.context.is_literal
    }

    fn written_numbers(&self, Division { left, factor, right, .. }: &Division) -> Option<(i64, i64)> {
        let has_names = self.text[left.start..right.span.end].contains(char::is_alphabetic);
        factor.filter(|factor| factor.span == *left && !has_names)?.as_constant().zip(right.as_constant())
    }

    /// Refuses a division that is probably not meant to round down.
    pub(super) fn doubt_division(
        &mut self,
        division: &Division,
        dividend: &Number,
        divisor: &Number,
    ) -> Read<()> {
        let constants =
            self.as_constant(dividend, &division.left)?.zip(self.as_constant(divisor, &division.right.span)?);
        let factor =
            division.factor.filter(|factor| factor.span != division.left).and_then(Syntax::as_constant);
        let is_inexact = |(part, whole): (i64, i64)| part % whole != 0;
        let is_fraction = self
            .written_numbers(division)
            .or(factor.zip(division.right.as_constant()))
            .is_some_and(is_inexact);
        let is_doubtful = match constants {
            Some((part, whole)) => {
                let is_part_of_name = division.right.as_constant().is_some()
                    && self.text[division.left.clone()].contains(char::is_alphabetic)
                    && (whole == 2 || part.abs() > whole.abs());
                part % whole != 0 && (is_fraction || !is_part_of_name)
            }
            None => {
                largest(&divisor.bounds) > 1
                    && (is_fraction
                        || self.is_share(dividend, divisor)
                        || self.is_mean(dividend, divisor)
                        || self.is_rate(dividend, divisor))
            }
        };
        if is_doubtful { Err(Rc::unwrap_or_clone(self.rounding(division))) } else { Ok(()) }
    }

    /// Whether the dividend can't pass the divisor, or never gets as high.
    fn is_share(&self, dividend: &Number, divisor: &Number) -> bool {
        let (part, whole) = (largest(&dividend.bounds), largest(&divisor.bounds));
        let is_fixed = divisor.bounds.start() == divisor.bounds.end();
        (part < whole || part == whole && is_fixed)
            && part > 0
            && !self.names.reads_state(Part::Number(divisor))
    }

    /// Whether it may be a share or a mean that no bounds show: the dividend is made from the divisor, or
    /// is counted up in a game's state. A product is taken to be in small units already.
    fn is_rate(&self, dividend: &Number, divisor: &Number) -> bool {
        let [part, whole] = [dividend, divisor].map(Part::Number);
        let needed = LazyCell::new(|| self.names.needs([part]));
        let is_divided_up =
            self.names.reads_state(whole) || self.is_score && divisor.as_constant() != Some(2);
        !matches!(dividend.form, NumberForm::Binary(Operator::Multiply, ..))
            && (self.names.reads_state(part) && is_divided_up
                || whole.outer_names().any(|index| needed[index]))
    }

    /// Whether it adds up as many values as it is divided by. Half of a name is half of a total.
    fn is_mean(&self, dividend: &Number, divisor: &Number) -> bool {
        let is_name =
            Part::Number(dividend).descendants().take(2).last().is_some_and(|part| part.named().is_some())
                && !matches!(dividend.form, NumberForm::Binary(..));
        let is_size =
            |part| matches!(part, Part::Number(Number { form: NumberForm::Of(_, Question::Size), .. }));
        let is_count =
            |count: usize| *divisor.bounds == (count as i64..=count as i64) && !(is_name && count == 2);
        self.addends(dividend).is_some_and(is_count) || Part::Number(divisor).descendants().any(is_size)
    }

    /// How many values it is the sum of. None where it adds a constant, or their number varies.
    fn addends(&self, number: &Number) -> Option<usize> {
        match &number.form {
            NumberForm::Constant(_) => None,
            NumberForm::Binary(Operator::Add, left, right) => {
                Some(self.addends(left)? + self.addends(right)?)
            }
            NumberForm::Of(pool, Question::Total) => {
                (pool.sizes.start() == pool.sizes.end()).then(|| *pool.sizes.end())
            }
            NumberForm::Named(index) => match self.names.bound[*index].binding.value.part() {
                Part::Number(
                    sum @ Number { form: NumberForm::Binary(Operator::Add, ..) | NumberForm::Of(..), .. },
                ) if sum.places > 0 => self.addends(sum).or(Some(1)),
                _ => Some(1),
            },
            _ => Some(1),
        }
    }

    /// The refusal of a `/` that rounds down.
    pub(super) fn rounding(&self, Division { left, right, .. }: &Division) -> Rc<Remark> {
        let span = left.start..right.span.end;
        let whole = &self.text[span.clone()];
        let pool = &self.text[left.clone()];
        let exact = match right.form {
            _ if self.written(right) == format!("size({pool})") => format!("average({pool})"),
            Form::Constant(value) if self.written(right) == value.to_string() => format!("{whole}.0"),
            _ => format!("1.0 * {whole}"),
        };
        let remark = Remark::new(span.clone(), "this `/` would round down, which may not be meant");
        Rc::new(remark.offering(span.clone(), exact, "for the exact value").literally(
            span,
            format!("floor({whole})"),
            "to round down",
        ))
    }
}
