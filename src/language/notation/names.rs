//! The words of the language, and which others may be names.

use std::ops::RangeInclusive;

use super::syntax::Function;
use crate::language::remark::excerpt;
use crate::real::{RealOperation, Sampler};

const KEYWORDS: [&str; 11] =
    ["if", "then", "else", "and", "or", "not", "in", "spin", "double_zero", "count", "lookup"];

/// Each with how many arguments it takes, and an example.
pub(super) const FUNCTIONS: [(&str, Function, RangeInclusive<usize>, &str); 13] = [
    ("min", Function::Min, 1..=usize::MAX, "min(d6, 4)"),
    ("max", Function::Max, 1..=usize::MAX, "max(d8, d6)"),
    ("abs", Function::Abs, 1..=1, "abs(d6-d6)"),
    ("mod", Function::Mod, 2..=2, "mod(d6, 2)"),
    ("highest", Function::Highest, 1..=2, "highest([d8, 2d6], 2)"),
    ("lowest", Function::Lowest, 1..=2, "lowest([d8, 2d6], 2)"),
    ("first", Function::First, 2..=2, "first(5d6, 3)"),
    ("without", Function::Without, 2..=2, "without(5d6, [1, 1])"),
    ("nth", Function::Nth, 2..=2, "nth(3d6, 2)"),
    ("matches", Function::Matches, 1..=1, "matches(5d6)"),
    ("distinct", Function::Distinct, 1..=1, "distinct(5d6)"),
    ("straight", Function::Straight, 1..=1, "straight(5d6)"),
    ("repeat", Function::Repeat, 2..=2, "repeat(6, 4d6kh3)"),
];

/// These are functions only before a `(`, as they make good names too.
pub(super) const UNRESERVED_FUNCTIONS: [(&str, Function, RangeInclusive<usize>, &str); 12] = [
    ("draw", Function::Draw, 2..=2, "draw(5, cards)"),
    ("rank", Function::Rank, 1..=1, "rank(draw(5, cards))"),
    ("suit", Function::Suit, 1..=1, "suit(draw(5, cards))"),
    ("size", Function::Size, 1..=1, "size(keep(5d6 >= 4))"),
    ("at", Function::At, 2..=2, "at(3d6, 1)"),
    ("average", Function::Average, 1..=1, "average(10d6)"),
    ("floor", Function::Floor, 1..=1, "floor(d6 * 1.5)"),
    ("ceil", Function::Ceil, 1..=1, "ceil(d6 / 2.0)"),
    ("round", Function::Round, 1..=1, "round(d6 * 1.5)"),
    ("chance", Function::Chance, 1..=1, "chance(45%)"),
    ("choose", Function::Choose, 1..=1, "choose({1..5})"),
    ("choose_some", Function::ChooseSome, 1..=2, "choose_some(dice, 1)"),
];

/// These are functions only where no name or definition hides them, which the checker alone can tell.
pub(in crate::language) const HIDEABLE_FUNCTIONS: [(&str, Function, RangeInclusive<usize>, &str); 20] = [
    ("ascending", Function::Ascending, 1..=1, "ascending(4d6)"),
    ("descending", Function::Descending, 1..=1, "descending(4d6)"),
    ("sets", Function::Sets, 1..=1, "sets(8d10)"),
    ("symbols", Function::Symbols, 2..=2, "symbols(3d{'', 'hit', 'hit hit'}, 'hit')"),
    ("uniform", Function::Sample(Sampler::Uniform), 2..=2, "uniform(0, 1)"),
    ("normal", Function::Sample(Sampler::Normal), 2..=2, "normal(175, 15)"),
    ("exponential", Function::Sample(Sampler::Exponential), 1..=1, "exponential(mean: 5)"),
    ("poisson", Function::Sample(Sampler::Poisson), 1..=1, "poisson(3.5)"),
    ("binomial", Function::Sample(Sampler::Binomial), 2..=2, "binomial(20, 30%)"),
    ("sqrt", Function::Real(RealOperation::Sqrt), 1..=1, "sqrt(d6)"),
    ("exp", Function::Real(RealOperation::Exp), 1..=1, "exp(normal(0, 1))"),
    ("ln", Function::Real(RealOperation::Ln), 1..=1, "ln(d6)"),
    ("sin", Function::Real(RealOperation::Sin), 1..=1, "sin(uniform(0, pi))"),
    ("cos", Function::Real(RealOperation::Cos), 1..=1, "cos(uniform(0, pi))"),
    ("mean", Function::Average, 1..=1, "mean(10d6)"),
    ("variance", Function::Variance, 1..=1, "variance(10d6)"),
    ("sd", Function::StandardDeviation, 1..=1, "sd(10d6)"),
    ("median", Function::Median, 1..=1, "median(5d6)"),
    ("percentile", Function::Percentile, 2..=2, "percentile(10d6, 25)"),
    ("resample", Function::Resample, 1..=1, "resample({2.5, 4.1, 7})"),
];

pub(in crate::language) fn hideable_functions<'a>() -> impl Iterator<Item = &'a str> {
    HIDEABLE_FUNCTIONS.map(|(name, ..)| name).into_iter()
}

pub(in crate::language) fn unreserved_functions<'a>() -> impl Iterator<Item = &'a str> {
    UNRESERVED_FUNCTIONS.map(|(name, ..)| name).into_iter().chain(["keep", "each"])
}

/// Whether it stands between other parts of a text.
pub(super) fn stands_apart(word: &str) -> bool {
    KEYWORDS[..7].iter().chain(&["given"]).any(|keyword| keyword.eq_ignore_ascii_case(word))
}

pub(in crate::language) fn name_of(function: Function) -> &'static str {
    let mut all = FUNCTIONS.into_iter().chain(UNRESERVED_FUNCTIONS).chain(HIDEABLE_FUNCTIONS);
    all.find(|(_, own, ..)| *own == function).expect("each is listed").0
}

pub(in crate::language) fn reserved_words<'a>() -> impl Iterator<Item = &'a str> {
    KEYWORDS.into_iter().chain(FUNCTIONS.map(|(name, ..)| name))
}

pub(super) fn reads_as_die(word: &str) -> bool {
    matches!(word.as_bytes(), [b'd' | b'D', b'0'..=b'9' | b'f' | b'F', ..]) && !word.contains('_')
}

/// Such as `d6` or `4d6kh3`.
pub(in crate::language) fn is_dice(word: &str) -> bool {
    reads_as_die(word.trim_start_matches(|digit: char| digit.is_ascii_digit()))
}

/// Why `name` can't be that of a roll, a parameter or a game's state.
pub(crate) fn check_name(name: &str) -> Result<(), String> {
    let shown = excerpt(name);
    let is_word = name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
    if !is_word || name.bytes().next().is_none_or(|first| first.is_ascii_digit()) {
        Err(format!(
            "`{shown}` can't be a name: use the letters a to z, digits and `_`, and start with a letter"
        ))
    } else if reads_as_die(name) {
        Err(format!("`{shown}` reads as a die, so it can't be a name: try `die{}`", &shown[1..]))
    } else if reserved_words().any(|word| word.eq_ignore_ascii_case(name)) {
        Err(format!("`{shown}` is a word of the dice language, so it can't be a name: try `my_{shown}`"))
    } else {
        Ok(())
    }
}
