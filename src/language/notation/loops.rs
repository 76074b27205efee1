//! What goes through the dice of a pool: `each`, `keep` with a condition, and `fold`.

use super::reader::Reader;
use super::syntax::{Form, Loop};
use crate::language::remark::{Read, refuse};

pub(in crate::language) const FOLD: &str = "fold(x in 4d6, t = 0: t + x)";

impl Reader<'_> {
    /// Whether a bracket with a `:` in it comes next.
    pub fn at_loop(&mut self) -> bool {
        let before = self.tokens;
        let is_loop = self.tokens.symbol('(') && self.comes_before_bracket(&[':']);
        self.tokens = before;
        is_loop
    }

    /// What follows its `word`.
    pub fn in_loop(&mut self, word: &str) -> Read<Form> {
        let (form, body, example): (fn(_) -> _, _, _) = match word {
            "each" => (Form::Each, "the value for each die", "each(x in 4d6: x * x)"),
            "keep" => (Form::Filter, "the condition for each die", "keep(x in 4d6: mod(x, 2) = 0)"),
            _ => (Form::Fold, "the next value", FOLD),
        };
        self.expect('(')?;
        let start = self.start();
        let Some(die) = self.name().ok().filter(|_| self.tokens.keyword("in")) else {
            return refuse(self.since(start), format!("expected a name, `in` and a pool, as in `{example}`"));
        };
        let (pool, mut carried) = (self.expression()?, Vec::new());
        while word == "fold" && (carried.is_empty() || self.tokens.rest().starts_with(',')) {
            if !(self.tokens.symbol(',') && self.at_name()) {
                return self.unexpected(&format!("a name with its start, as in `{example}`"));
            }
            let name = self.name()?;
            self.expect('=')?;
            carried.push((name, self.expression()?));
        }
        if !self.tokens.symbol(':') {
            return self.unexpected(&format!("`:` and {body}, as in `{example}`"));
        }
        Ok(form(Box::new(Loop { die, pool, carried, body: self.bracketed()? })))
    }
}
