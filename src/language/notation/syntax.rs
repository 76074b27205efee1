//! A text as it was written, with the place of each part. Only parameters have been resolved.

use std::ops::RangeInclusive;
use std::rc::Rc;

use crate::language::remark::{Remark, Span};
use crate::language::tree::{Operator, Set, set_of};
use crate::language::{Fraction, Keep, Relation};
use crate::real::{RealOperation, Sampler};
use crate::wheel::Bet;

pub(in crate::language) struct Text {
    pub bindings: Vec<Binding>,
    /// A game's `roll` has none.
    pub result: Option<Syntax>,
    pub given: Option<Syntax>,
    /// Why it can't be answered, where it has two readings.
    pub doubt: Option<Remark>,
    /// Where it uses a parameter that is a number.
    pub parameters: Vec<Span>,
}

/// In lower case, with where it is written.
pub(in crate::language) type Name = (String, Span);

pub(in crate::language) struct Binding {
    /// With several, it takes as many values apart.
    pub names: Vec<Name>,
    pub value: Rc<Syntax>,
    /// The names of its arguments, if it is a definition.
    pub arguments: Option<Vec<Name>>,
}

/// One of several values in round brackets.
pub(in crate::language) struct Member {
    /// That before its `:`, or its own if it is just a name.
    pub name: Option<String>,
    pub has_colon: bool,
    pub value: Syntax,
}

/// What goes through a pool: `each`, `keep` or `fold`.
pub(in crate::language) struct Loop {
    pub die: Name,
    pub pool: Syntax,
    /// What a `fold` carries, each with its start.
    pub carried: Vec<(Name, Syntax)>,
    pub body: Syntax,
}

pub(in crate::language) struct Syntax {
    pub form: Form,
    pub span: Span,
}

pub(in crate::language) enum Form {
    Constant(i64),
    Decimal(Fraction),
    /// By its number.
    Label(i64),
    /// A constant pool.
    Listed(Vec<Item>),
    /// Names that only the result knows.
    Block(Vec<Binding>, Box<Syntax>),
    /// A definition, with its arguments.
    Use(String, Vec<Syntax>),
    Keep(Box<Syntax>, Box<Test>),
    Each(Box<Loop>),
    Filter(Box<Loop>),
    Fold(Box<Loop>),
    Several(Vec<Member>),
    /// The whole numbers between two ends that are worked out.
    Range(Box<[Syntax; 2]>),
    /// In lower case.
    Name(String),
    Spin,
    Group(Box<Group>),
    Brackets(Box<Syntax>),
    List(Vec<Syntax>),
    Signed {
        negative: bool,
        operand: Box<Syntax>,
    },
    Not(Box<Syntax>),
    /// Operators that bind equally tightly, from left to right.
    Chain(Box<Syntax>, Vec<(Operator, Syntax)>),
    /// The base and the exponent.
    Power(Box<[Syntax; 2]>),
    /// An argument with its name, as in `rate: 0.2`.
    Keyed(String, Box<Syntax>),
    Passes(Box<Syntax>, Box<Test>),
    Count(Box<Syntax>, Box<Test>),
    /// The condition and its two branches.
    If(Box<[Syntax; 3]>),
    Lookup(Box<[Syntax; 2]>, Vec<Item>),
    Call(Function, Vec<Syntax>),
}

pub(in crate::language) enum Test {
    Compare(Comparison, Syntax),
    In(Vec<Item>),
    InNamed(Bet),
    InPool(Syntax),
    /// `not in`
    Not(Box<Test>),
}

#[derive(Clone, Copy, PartialEq)]
pub(in crate::language) enum Comparison {
    Is(Relation),
    Differs,
}

/// A member of `{...}`: `3`, `1..5`, `17..19: 7` or `"land": 24`.
pub(in crate::language) struct Item {
    pub values: RangeInclusive<i64>,
    pub is_label: bool,
    /// Where its list has decimals, they all have this denominator, and `values` is a numerator.
    pub denominator: Option<i64>,
    pub after_colon: Option<Literal>,
    pub span: Span,
}

#[derive(Clone, Copy)]
pub(in crate::language) enum Literal {
    Whole(i64),
    Decimal(Fraction),
    Label(i64),
}

pub(in crate::language) struct Group {
    pub count: Count,
    pub sides: Sides,
    /// From its start to its last side.
    pub dice_span: Span,
    pub reroll: Option<Reroll>,
    pub explode: Option<Explode>,
    pub keep: Option<KeepRule>,
    pub success: Option<FaceTest>,
    /// Whether no parameter or expression stands for its sides, or in its rules.
    pub is_written_out: bool,
}

pub(in crate::language) enum Count {
    Literal(u32),
    Bracketed(Syntax),
}

pub(in crate::language) enum Sides {
    Numbered(u32),
    Fudge,
    Listed(Vec<Item>),
    Bracketed(Syntax),
}

pub(in crate::language) enum Reroll {
    Once(FaceTest),
    Always(FaceTest),
}

pub(in crate::language) enum Explode {
    Adding(Span),
    Joining(FaceTest),
}

/// As in [`crate::language::tree::Dice`].
pub(in crate::language) struct KeepRule {
    pub keep: Keep,
    pub drops: bool,
}

/// A comparison with an integer.
pub(in crate::language) struct FaceTest {
    pub comparison: Comparison,
    pub number: i64,
    pub span: Span,
}

#[derive(Clone, Copy, PartialEq)]
pub(in crate::language) enum Function {
    Min,
    Max,
    Abs,
    Mod,
    Highest,
    Lowest,
    First,
    Without,
    Nth,
    Matches,
    Distinct,
    Straight,
    Repeat,
    Draw,
    Rank,
    Suit,
    Size,
    At,
    Average,
    Floor,
    Ceil,
    Round,
    Chance,
    Choose,
    ChooseSome,
    Ascending,
    Descending,
    Sets,
    Symbols,
    Sample(Sampler),
    Real(RealOperation),
    Variance,
    StandardDeviation,
    Median,
    Percentile,
    Resample,
}

impl Test {
    /// The pool of `in` or `not in`, and whether it is the latter.
    pub fn pool(&self) -> Option<(&Syntax, bool)> {
        match self {
            Self::InPool(pool) => Some((pool, false)),
            Self::Not(inner) => Some((inner.pool()?.0, true)),
            _ => None,
        }
    }
}

impl Function {
    pub fn takes_pool(self, argument: usize) -> bool {
        use Function::*;
        match self {
            Highest | Lowest | First | Nth | At | Matches | Distinct | Straight | Size | Average | Rank
            | Suit | Choose | ChooseSome | Ascending | Descending | Sets | Symbols | Variance
            | StandardDeviation | Median | Percentile | Resample => argument == 0,
            Draw => argument == 1,
            Without => true,
            Min | Max | Abs | Mod | Repeat | Floor | Ceil | Round | Chance | Sample(_) | Real(_) => false,
        }
    }

    pub fn may_give_pool(self) -> bool {
        use Function::*;
        matches!(self, Highest | Lowest | First | Without | Repeat | Draw | Rank | Suit | ChooseSome)
    }
}

impl Text {
    pub fn has_parameter(&self, span: &Span) -> bool {
        self.parameters.iter().any(|own| span.contains(&own.start))
    }

    /// Whether it is just terms that `is_term`, added up.
    pub fn is_sum_of(&self, is_term: impl Fn(&Syntax) -> bool) -> bool {
        let is_first = |term: &Syntax| match &term.form {
            Form::Signed { operand, .. } => is_term(operand),
            _ => is_term(term),
        };
        let is_added = |(operator, term): &(_, _)| {
            matches!(operator, Operator::Add | Operator::Subtract) && is_term(term)
        };
        let sum = self.result.as_ref().filter(|_| self.bindings.is_empty() && self.given.is_none());
        sum.is_some_and(|sum| match &sum.form {
            Form::Chain(first, rest) => is_first(first) && rest.iter().all(is_added),
            _ => is_first(sum),
        })
    }

    /// Such a text takes no longer to check than to read, and so has no limit of length.
    pub fn is_sum_of_groups(&self) -> bool {
        let is_group = |syntax: &Syntax| match &syntax.form {
            Form::Group(group) => matches!(group.count, Count::Literal(_)) && group.is_written_out,
            form => matches!(form, Form::Constant(_)),
        };
        self.is_sum_of(|term| match &term.form {
            Form::Count(dice, test) => {
                is_group(dice)
                    && matches!(&**test, Test::Compare(_, number) if number.as_constant().is_some())
            }
            _ => is_group(term.unbracketed()),
        })
    }
}

impl Syntax {
    pub fn unbracketed(&self) -> &Self {
        if let Form::Brackets(inner) = &self.form { inner.unbracketed() } else { self }
    }

    /// A whole number, with any signs and brackets.
    pub fn as_constant(&self) -> Option<i64> {
        match &self.unbracketed().form {
            Form::Constant(value) => Some(*value),
            Form::Signed { negative, operand } => {
                operand.as_constant().map(|size| if *negative { -size } else { size })
            }
            _ => None,
        }
    }

    /// Itself, if it is a group that ends in a comparison.
    pub fn as_count(&self) -> Option<(&Group, &FaceTest)> {
        let Form::Group(group) = &self.form else { return None };
        Some((group, group.success.as_ref()?))
    }
}

impl Group {
    /// Whether counting its dice and comparing its total are the same.
    pub fn is_single_die(&self) -> bool {
        let is_one = matches!(self.count, Count::Literal(1));
        matches!(self.keep, Some(KeepRule { keep: Keep::Highest(1) | Keep::Lowest(1), drops: false, .. }))
            || is_one && !matches!(self.explode, Some(Explode::Joining(_)))
    }
}

impl Comparison {
    pub fn symbol(self) -> &'static str {
        match self {
            Self::Is(relation) => relation.symbol(),
            Self::Differs => "!=",
        }
    }

    pub fn opposite(self) -> Self {
        match self {
            Self::Is(Relation::AtLeast) => Self::Is(Relation::Below),
            Self::Is(Relation::Above) => Self::Is(Relation::AtMost),
            Self::Is(Relation::AtMost) => Self::Is(Relation::Above),
            Self::Is(Relation::Below) => Self::Is(Relation::AtLeast),
            Self::Is(Relation::Equal) => Self::Differs,
            Self::Differs => Self::Is(Relation::Equal),
        }
    }

    /// As it follows `ro`, `rr` or `e`, in a form that every roller reads alike.
    pub fn as_rule(self, number: i64) -> String {
        match self {
            Self::Is(Relation::Equal) if number >= 0 => number.to_string(),
            Self::Is(Relation::Above) => format!(">={}", number + 1),
            Self::Is(Relation::Below) => format!("<={}", number - 1),
            _ => format!("{}{number}", self.symbol()),
        }
    }

    /// Those of `values` that pass, when they are compared with `number`.
    pub fn passing(self, number: i64, values: &RangeInclusive<i64>) -> Set {
        let (low, high) = (*values.start(), *values.end());
        let (below, above) = (low..=high.min(number - 1), low.max(number + 1)..=high);
        let equal = low.max(number)..=high.min(number);
        set_of(match self {
            Self::Is(Relation::AtLeast) => vec![equal, above],
            Self::Is(Relation::Above) => vec![above],
            Self::Is(Relation::AtMost) => vec![below, equal],
            Self::Is(Relation::Below) => vec![below],
            Self::Is(Relation::Equal) => vec![equal],
            Self::Differs => vec![below, above],
        })
    }
}
