//! `A given B`, as a tree that gives a total of its own to the rolls that are set aside.

use super::Checker;
use crate::language::notation::names::is_dice;
use crate::language::notation::pieces::{Piece, pieces};
use crate::language::notation::syntax::Syntax;
use crate::language::remark::{Read, Remark, refuse};
use crate::language::tree::{Binding, MAX_VALUE, Number, NumberForm, Part, Value};
use crate::language::typed::{Type, Typed};
use crate::real;

impl Checker<'_> {
    /// Makes `results`, which are the first syntax, set aside the rolls where the second is no. Gives what each is then.
    pub fn given(&mut self, results: &mut [Number], [result_syntax, syntax]: [&Syntax; 2]) -> Read<Vec<i64>> {
        let (asked, span) = (self.names.needed_by(results.iter().map(Part::Number)), &syntax.span);
        let has_dice = results.iter().any(|result| result.places > 0);
        for result in &mut *results {
            let Value::Number(mention) = self.bind("", Typed::new(result.clone().into(), Type::Whole)).value
            else {
                unreachable!("a number was bound")
            };
            *result = mention;
        }
        let condition = self.condition(syntax)?;
        self.add_steps(Part::Number(&condition), span)?;
        if self.is_never(&condition) {
            return refuse(span.clone(), "this is never so, and every roll would be set aside");
        }
        let is_rolled = |binding: &Binding| binding.value.part().places() > 0;
        let known = self.names.needed_by([Part::Number(&condition)]);
        let is_shared = asked.iter().zip(&known).any(|(asked, known)| is_rolled(asked) && is_rolled(known));
        if !is_shared && (has_dice || asked.iter().any(is_rolled)) {
            return Err(self.separate_rolls(result_syntax, syntax));
        }
        let condition = if results.len() > 1 { self.held_number(condition) } else { condition };
        let guard = |result: &mut Number| {
            let set_aside = if result.bounds.are_real() {
                real::INFINITY
            } else {
                MAX_VALUE.min(result.bounds.end() + 1)
            };
            let [condition, then, otherwise] =
                [condition.clone(), result.clone(), Number::constant(set_aside)].map(Box::new);
            *result = self.bounded(Number::new(NumberForm::If { condition, then, otherwise }), span)?;
            Ok(set_aside)
        };
        results.iter_mut().map(guard).collect()
    }

    fn separate_rolls(&self, result: &Syntax, condition: &Syntax) -> Remark {
        let (whole, name) = (result.span.start..condition.span.end, self.fresh_name("p"));
        let message = "the two sides of `given` are separate rolls, so it would change no chance, and dice that both are about need a name";
        let mut remark = Remark::new(condition.span.clone(), message);
        let words = |syntax: &Syntax| {
            let start = syntax.span.start;
            let words = pieces(self.written(syntax))
                .filter(|(piece, _)| matches!(piece, Piece::Word(word) if is_dice(word)));
            Vec::from_iter(words.map(move |(_, span)| start + span.start..start + span.end))
        };
        if let ([first], [second]) = (&words(result)[..], &words(condition)[..])
            && self.text[first.clone()] == self.text[second.clone()]
        {
            let between = [whole.start..first.start, first.end..second.start, second.end..whole.end]
                .map(|span| &self.text[span]);
            let named = format!("{name} = {}; {}", &self.text[first.clone()], between.join(&name));
            remark = remark.offering(whole.clone(), named, "for one roll");
        }
        let (result, condition) = (self.written(result), self.written(condition));
        remark.literally(
            whole,
            format!("{name} = ({result}); {name} given ({condition}) and {name} = {name}"),
            "",
        )
    }
}
