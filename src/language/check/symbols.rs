//! Dice whose faces carry symbols, which are the words of their labels.

use super::Checker;
use super::cards::mapped;
use crate::language::notation::pieces::quoted;
use crate::language::notation::syntax::{Form, Syntax};
use crate::language::remark::{Read, Remark, excerpt, refuse};
use crate::language::tree::{Number, NumberForm, Value};
use crate::language::typed::{Type, Typed};
use crate::phrases::nearest;

fn words(label: &str) -> impl Iterator<Item = &str> {
    label.split(|mark: char| mark.is_whitespace() || mark == ',').filter(|word| !word.is_empty())
}

impl Checker<'_> {
    /// How often a word stands in the labels of a pool's dice.
    pub(super) fn symbols(&mut self, dice: &Syntax, symbol: &Syntax) -> Read<Typed<Value>> {
        let (pool, typed, labels) = (self.pool(dice)?, self.single(symbol)?, &self.scope.labels);
        if ![Type::Label, Type::Any].contains(&pool.of) {
            return refuse(dice.span.clone(), "symbols are words in labels, as in `d{'', 'hit', 'hit hit'}`");
        }
        let number = self.as_constant(&typed.value, &symbol.span)?.filter(|_| typed.of == Type::Label);
        let Some(word) = number.map(|number| labels.text(number)).filter(|&word| words(word).eq([word]))
        else {
            return refuse(symbol.span.clone(), "a symbol is one word in quotes, such as `'hit'`");
        };
        let times = |label| words(label).filter(|own| own.to_lowercase() == word.to_lowercase()).count();
        let table = Vec::from_iter(labels.numbered().filter(|&(_, label)| times(label) > 0));
        // The symbol is a label itself. Another value of a parameter may bring it too.
        let is_alone = table.iter().map(|&(number, _)| labels.mentions(number)).sum::<usize>() == 1;
        if is_alone && matches!(symbol.form, Form::Label(_)) && self.scope.context.texts().next().is_none() {
            let remark =
                Remark::new(symbol.span.clone(), format!("no label has the word \"{}\"", excerpt(word)));
            let others = labels.written.iter().flat_map(|label| words(label)).filter(|&other| other != word);
            let near = nearest(word, others).into_iter();
            return Err(
                near.fold(remark, |remark, near| remark.offering(symbol.span.clone(), quoted(near), ""))
            );
        }
        let table = table.into_iter().map(|(number, label)| (number..=number, times(label) as i64)).collect();
        let counts = mapped(pool.value, self.names.bound.len(), |die| {
            Number::new(NumberForm::Lookup {
                key: Box::new(die),
                table,
                otherwise: Box::new(Number::constant(0)),
            })
        });
        Ok(Typed::new(counts.total().into(), Type::Whole))
    }
}
