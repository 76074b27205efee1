//! The names that are in scope, and what is known of each.

use std::rc::Rc;

use super::notation::syntax::Syntax;
use super::tree::{Binding, Number, NumberForm, Part, Pool, PoolForm, Question, Set, Value, set_of};
use super::typed::{Type, Typed};
use crate::real::RealOperation;
use crate::wheel::{Bet, Pocket};

/// All are in lower case.
#[derive(Clone, Default)]
pub(super) struct Names {
    /// Each part of a game's state, with what stands for it in a tree.
    pub state: Vec<(String, Typed<Value>)>,
    /// By their indices in the tree. A definition's body doesn't see all of them.
    pub bound: Vec<Bound>,
    pub visible: Visible,
}

pub(super) type Visible = Vec<(String, Meant)>;

/// What a name stands for.
#[derive(Clone)]
pub(super) enum Meant {
    Value(Rc<Typed<Value>>),
    Definition(Rc<Definition>),
}

pub(super) struct Definition {
    pub arguments: Vec<String>,
    pub body: Rc<Syntax>,
    /// The text that the body's spans are of.
    pub text: Rc<str>,
    pub visible: Visible,
    pub gives_several: bool,
}

#[derive(Clone)]
pub(super) struct Bound {
    pub binding: Rc<Binding>,
    pub of: Type,
    is_pocket: bool,
    pub reads_state: bool,
    has_reals: bool,
    is_continuous: bool,
}

pub(super) fn pockets(bet: Bet) -> Set {
    set_of((1..=36).filter(|&number| bet.holds(Pocket(number))).map(|number| number.into()..=number.into()))
}

impl Names {
    /// Gives what stands for it in a tree.
    pub fn bind(&mut self, binding: Binding, of: Type) -> Value {
        let (index, part) = (self.bound.len(), binding.value.part());
        let mention = match part {
            Part::Number(Number { bounds, is_yes_or_no, .. }) => Value::Number(Number {
                form: NumberForm::Named(index),
                bounds: bounds.clone(),
                is_yes_or_no: *is_yes_or_no,
                places: 0,
            }),
            Part::Pool(Pool { die_bounds, sizes, .. }) => Value::Pool(Pool {
                form: PoolForm::Named(index),
                die_bounds: die_bounds.clone(),
                sizes: sizes.clone(),
                places: 0,
            }),
        };
        let (is_pocket, reads_state) = (self.is_pocket(part), self.reads_state(part));
        let (has_reals, is_continuous) = (self.has_reals(part), self.is_continuous(part));
        self.bound.push(Bound {
            binding: Rc::new(binding),
            of,
            is_pocket,
            reads_state,
            has_reals,
            is_continuous,
        });
        mention
    }

    pub fn all(&self) -> impl Iterator<Item = &str> {
        let state = self.state.iter().map(|(name, _)| name);
        state.chain(self.visible.iter().map(|(name, _)| name)).map(String::as_str)
    }

    pub fn find(&self, name: &str) -> Option<Meant> {
        let state = self.state.iter().find(|(known, _)| known == name);
        let state = state.map(|(_, mention)| Meant::Value(Rc::new(mention.clone())));
        state.or_else(|| Some(self.visible.iter().find(|(known, _)| known == name)?.1.clone()))
    }

    /// Whether the named sets are for it, or for each of its dice.
    pub fn is_pocket(&self, part: Part) -> bool {
        match (part, part.named()) {
            (_, Some(index)) => self.bound.get(index).is_some_and(|bound| bound.is_pocket),
            (Part::Number(Number { form: NumberForm::Of(pool, Question::At(_)), .. }), _) => {
                self.is_pocket(Part::Pool(pool))
            }
            (Part::Number(number), _) => matches!(number.form, NumberForm::Spin(_) | NumberForm::State(_)),
            (Part::Pool(Pool { form, .. }), _) => match form {
                PoolForm::Joined(pools) => pools.iter().all(|pool| self.is_pocket(Part::Pool(pool))),
                PoolForm::Draw { pool, .. } => self.is_pocket(Part::Pool(pool)),
                PoolForm::State(_) => true,
                PoolForm::Single(_)
                | PoolForm::Repeat(..)
                | PoolForm::Highest(..)
                | PoolForm::Lowest(..)
                | PoolForm::First(..)
                | PoolForm::Without(..)
                | PoolForm::Passing(..)
                | PoolForm::Each { is_filter: true, .. } => self.is_pocket(part.parts()[0]),
                _ => false,
            },
        }
    }

    /// Whether it reads the state or the choice.
    pub fn reads_state(&self, part: Part) -> bool {
        part.descendants().any(|part| part.state().is_some())
            || part.outer_names().any(|index| self.bound[index].reads_state)
    }

    /// Whether it is made from a real, other than by a test or a draw of a whole number, which have bounds.
    fn has_reals(&self, part: Part) -> bool {
        let is_rounded = |part| {
            matches!(part, Part::Number(Number { form: NumberForm::Real(RealOperation::Floor, _), .. }))
        };
        part.descendants().any(is_rounded) || part.outer_names().any(|index| self.bound[index].has_reals)
    }

    /// Whether its bounds tell so little that its limits are checked as it is worked out.
    pub fn is_unbounded(&self, part: Part) -> bool {
        self.reads_state(part) || self.has_reals(part)
    }

    /// Whether it is a real that is made from a continuous draw.
    pub fn is_continuous(&self, part: Part) -> bool {
        part.is_real()
            && (part.sampler().is_some()
                || part
                    .named()
                    .is_some_and(|index| self.bound.get(index).is_some_and(|bound| bound.is_continuous))
                || part.parts().into_iter().any(|inner| self.is_continuous(inner)))
    }

    /// For each binding, whether any of `parts` depends on it.
    pub fn needs<'a>(&self, parts: impl IntoIterator<Item = Part<'a>>) -> Vec<bool> {
        let mut is_needed = vec![false; self.bound.len()];
        parts.into_iter().flat_map(Part::outer_names).for_each(|index| is_needed[index] = true);
        for (index, bound) in self.bound.iter().enumerate().rev() {
            if is_needed[index] {
                bound.binding.value.part().outer_names().for_each(|index| is_needed[index] = true);
            }
        }
        is_needed
    }

    /// Those bindings, with 0 in the place of the others.
    pub fn needed_by<'a>(&self, parts: impl IntoIterator<Item = Part<'a>>) -> Vec<Binding> {
        let binding = |(bound, is_needed): (&Bound, bool)| match is_needed {
            true => Binding::clone(&bound.binding),
            false => Binding { name: String::new(), value: Value::Number(Number::constant(0)) },
        };
        self.bound.iter().zip(self.needs(parts)).map(binding).collect()
    }

    /// What a name stands for, through any number of other names.
    pub fn resolved<'a>(&'a self, mut part: Part<'a>) -> Part<'a> {
        while let Some(bound) = part.named().and_then(|index| self.bound.get(index)) {
            part = bound.binding.value.part();
        }
        part
    }

    /// All that are bound, as a whole text has them, and their types.
    pub fn bindings(&self) -> (Vec<Binding>, Vec<Type>) {
        self.bound.iter().map(|bound| (Binding::clone(&bound.binding), bound.of.shown())).unzip()
    }
}
