//! What to write for the symbols, functions and words of other languages.

use super::loops::FOLD;
use super::names::{hideable_functions, reads_as_die, reserved_words, unreserved_functions};
use super::reader::Reader;
use crate::language::remark::{Read, Remark, excerpt, refuse};
use crate::phrases::nearest;

const ADVANTAGE: &str = "write advantage as `2d20kh1`, and disadvantage as `2d20kl1`";
const COINS: &str = "write a coin as `d{'H', 'T'}`, and count successes as in `binomial(10, 50%)`";

/// The first entry that the rest of the text starts with applies.
const SYMBOLS: &[(&[&str], &str)] = &[
    (&["x", "X"], "write `*` to multiply"),
    (&["÷"], "write `/` to divide"),
    (&["%"], "write a remainder as in `mod(d20, 2)`"),
    (&["*", "²"], "write a power as in `d6^2`"),
    (&[">", "<"], "write \"at least\" as `>=`, and \"at most\" as `<=`"),
    (&["not "], "`not` comes first, as in `not d6 = 1`, or before `in`"),
    (&["("], "write `*` to multiply, and keep a number of dice that is worked out as in `highest(4d6, k)`"),
    (&["&"], "write `and`"),
    (&["|"], "write `or`"),
    (&["?"], "write a choice as in `if d20 >= 11 then 2d6 else 0`"),
    (&["{"], "write a pool as in `[d8, d6]`, and its best die as `highest([d8, d6])`"),
    (&["["], "take a die from a pool as in `at(p, 1)`, or the second highest as in `nth(p, 2)`"),
    (&["@"], "write the highest die as in `nth(3d6, 1)`"),
    (&["given "], "`given` ends a whole text of dice, and can't stand in brackets or in a game"),
    (&[".."], "a range stands in braces, as in `{1..6}`"),
    (&["."], "a decimal has a digit on each side of its point, as in `0.5`"),
    (
        &["\"", "'", "“", "‘"],
        "a label ends with its quote, on the same line, and needs an operator such as `=` before it",
    ),
];

/// Those that have a counterpart here, which is offered.
const SWAPS: [(&str, &str); 7] =
    [("x", "*"), ("X", "*"), ("÷", "/"), ("&&", " and "), ("&", " and "), ("||", " or "), ("|", " or ")];

impl Reader<'_> {
    /// Refuses whatever comes next, where `expected` should have come.
    pub fn unexpected<T>(&self, expected: &str) -> Read<T> {
        let (span, rest) = (self.tokens.next_character(), self.tokens.rest());
        let known = SYMBOLS.iter().find(|(starts, _)| starts.iter().any(|start| rest.starts_with(start)));
        let message = match known {
            _ if rest.is_empty() => format!("the dice end too soon: expected {expected}"),
            _ if rest.starts_with(',') && self.nesting == 0 => {
                "a comma can't join dice: add them with `+`, or give each expression by itself; write a decimal as in `0.5`".to_owned()
            }
            Some((_, advice)) => format!("expected {expected}; {advice}"),
            None => format!("expected {expected}"),
        };
        let Some((typed, meant)) = SWAPS.into_iter().find(|(typed, _)| rest.starts_with(typed)) else {
            return refuse(span, message);
        };
        let (is_spaced, swapped) =
            (rest[typed.len()..].starts_with(' '), span.start..span.start + typed.len());
        let meant = if is_spaced && self.tokens.position() < span.start { meant.trim() } else { meant };
        Err(Remark::new(span, message).offering(swapped, meant, ""))
    }

    /// Where words come next in `{...}`, as in `d{H,T}`.
    pub fn unquoted_labels(&self) -> Option<Remark> {
        let (start, rest) = (self.start(), self.tokens.rest());
        // Each word with what follows it, such as its weight.
        let items = rest[..rest.find('}')?].split(',').map(str::trim);
        let words = Vec::from_iter(items.map(|item| item.split_at(item.find(':').unwrap_or(item.len()))));
        let is_plain = |(word, _): &(&str, _)| {
            !word.is_empty() && word.trim_end().chars().all(char::is_alphabetic) && !reads_as_die(word)
        };
        let span = start..start + rest.find('}')?;
        let fix =
            Vec::from_iter(words.iter().map(|(word, weight)| format!("\"{}\"{weight}", word.trim_end())))
                .join(", ");
        let remark = Remark::new(
            span.clone(),
            "labels need quotes, as in `{'red': 3}`, and a number that has a name is a parameter",
        );
        words.iter().all(is_plain).then(|| remark.offering(span, fix, ""))
    }
}

/// Why `name`, which starts at `start`, and a bracket are no function.
pub(in crate::language) fn function(name: &str, start: usize) -> Remark {
    let span = start..start + name.len();
    let meant = match name {
        "avg" => Some("average"),
        "std" | "stdev" | "stddev" | "std_dev" => Some("sd"),
        "var" => Some("variance"),
        "gauss" | "gaussian" | "norm" | "rnorm" => Some("normal"),
        "unif" | "runif" => Some("uniform"),
        "bootstrap" => Some("resample"),
        "len" | "length" => Some("size"),
        "sort" | "sorted" => Some("ascending"),
        "filter" => Some("keep"),
        _ => nearest(name, reserved_words().chain(unreserved_functions()).chain(hideable_functions())),
    };
    let advice = match (name, meant) {
        ("random" | "rand" | "randint", _) => {
            "write `d6` for a whole number from 1 to 6, `chance(30%)` for a yes or no, or `uniform(0, 1)` for a fraction".to_owned()
        }
        ("shuffle" | "sample" | "deal", _) => "`draw(5, cards)` takes from a pool at random, without replacement".to_owned(),
        ("flip" | "toss" | "coin" | "bernoulli", _) => COINS.to_owned(),
        ("quantile", _) => "write it in percent, as in `percentile(10d6, 25)`".to_owned(),
("tan", _) => "write `sin(x) / cos(x)`".to_owned(),
        ("p" | "pr" | "prob" | "probability", _) => {
            "for a chance, write the condition alone, as in `(2d6) > 7`".to_owned()
        }
        ("log" | "log2" | "log10", _) => "`ln(x)` is the natural logarithm, and `ln(x) / ln(10)` that to the base 10".to_owned(),
("pow" | "power", _) => "write a power as in `d6^2`".to_owned(),
("fold", _) => return Remark::new(span, format!("`fold` is written as in `{FOLD}`")),
        ("reduce" | "loop" | "for" | "while", _) => format!("a loop is written as in `{FOLD}`, or as a game"),
        ("sum" | "total", _) => "round brackets alone make a pool its total".to_owned(),
        (_, Some(word)) => {
            let message = format!("there is no function `{}`", excerpt(name));
            return Remark::new(span.clone(), message).offering(span, word, "");
        }
        _ => format!("define it first, as in `def {0}(x) = x * x; {0}(d6)`", excerpt(name)),
    };
    Remark::new(span, format!("there is no function `{}`: {advice}", excerpt(name)))
}

/// What to write for a word that is no name.
pub(in crate::language) fn word(name: &str) -> Option<&'static str> {
    match name {
        "adv" | "dis" | "advantage" | "disadvantage" => Some(ADVANTAGE),
        "d" => Some("a die needs its sides, as in `d6`, `d%`, `dF` or `d{0,1,1}`"),
        "coin" | "flip" | "heads" | "tails" => Some(COINS),
        "e" => Some("write powers of e as in `exp(1)`, and small numbers as in `0.001` or `10^-3`"),
        "deck" | "pack" => Some("the pack of 52 is `cards`, and another is written as in `{1..10: 4}`"),
        "turn" | "turns" => Some(
            "to count turns, put `turn = 0` in a game's `state`, and set it to `turn + 1` in a first rule",
        ),
        "red" | "black" | "even" | "odd" | "low" | "high" => {
            Some("a set comes after `in`, as in `spin in red`")
        }
        _ => card(name).filter(|_| name.len() > 1),
    }
}

/// What to write for a rank, a suit or a card that is given by its name.
pub(in crate::language) fn card(name: &str) -> Option<&'static str> {
    const WORDS: [&str; 12] =
        ["j", "q", "k", "a", "jack", "queen", "king", "ace", "club", "diamond", "heart", "spade"];
    let word = name.trim_matches(|letter: char| !letter.is_alphabetic()).to_ascii_lowercase();
    (name.contains(['♣', '♦', '♥', '♠']) || WORDS.contains(&word.strip_suffix('s').unwrap_or(&word))).then_some(
        "cards are numbers: `rank` gives 11 to 14 for J, Q, K and A, `suit` gives 1 to 4 for ♣, ♦, ♥ and ♠, \
         and a card is `10 * rank + suit`",
    )
}
