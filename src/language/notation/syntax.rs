//! A text as it was written, with the place of each part. Only parameters have been resolved.

use std::ops::RangeInclusive;
use std::rc::Rc;

use crate::language::remark::{Remark, Span};
use crate::language::tree::{Operator, Set, set_of};
use crate::language::{Fraction, Keep, Relation};
use crate::wheel::Bet;

pub(in crate::language) struct Text {
    pub bindings: Vec<Binding>,
    /// A game's `roll` has none.
    pub result: Option<Syntax>,
    pub given: Option<Syntax>,
    /// Whether it is just groups and numbers, added up, in the notation that needs no brackets.
    pub is_simple: bool,
    pub warnings: Vec<Remark>,
    /// Where it uses a parameter that is a number, and that number.
    pub parameters: Vec<(Span, String)>,
}

pub(in crate::language) struct Binding {
    pub name: String,
    pub span: Span,
    pub value: Rc<Syntax>,
    /// The names of its arguments, if it is a definition.
    pub arguments: Option<Vec<(String, Span)>>,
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
    /// The name of each die, the pool, and the value for each.
    Each((String, Span), Box<[Syntax; 2]>),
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
    /// Whether a sum of groups may be written so.
    pub is_simple: bool,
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
    /// Where it is written, if that is a bare `k`.
    pub bare: Option<Span>,
}

/// A comparison with an integer.
pub(in crate::language) struct FaceTest {
    pub comparison: Comparison,
    pub number: i64,
    pub span: Span,
}

/// The first releases had those up to `Repeat`.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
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
}

impl Syntax {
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
