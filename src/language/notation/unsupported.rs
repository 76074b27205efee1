//! Names the notation of other dice rollers, so that it is refused and never misread.

use super::names::{later_functions, reads_as_die, reserved_words, stands_apart};
use super::pieces::{Piece, pieces};
use super::reader::Reader;
use super::syntax::{Count, Group, Sides};
use crate::language::limits::MAX_CHARACTERS;
use crate::language::remark::{Read, Remark, excerpt, refuse};
use crate::phrases::nearest;

const ORDER: &str = "a group's rules come once each, in this order: reroll, explode, keep or drop, \
                     a comparison, as in `7d10ro1!kh4>=8`";
const ADVANTAGE: &str = "write advantage as `2d20kh1`, and disadvantage as `2d20kl1`";
const COINS: &str = "write a coin as `d{'H', 'T'}`, and count successes as in `repeat(10, chance(50%))`";

const OPPOSITES: [(&str, &str); 4] = [("<", ">="), ("<=", ">"), (">", "<="), (">=", "<")];

/// The first entry that the rest of the text starts with applies.
const SYMBOLS: &[(&[&str], &str)] = &[
    (&["x", "X"], "write `*` to multiply"),
    (&["÷"], "write `/` to divide"),
    (&["%"], "write a remainder as in `mod(d20, 2)`"),
    (&["^", "*"], "powers are not supported: write a square as in `a = d6; a*a`"),
    (&[">", "<"], "write \"at least\" as `>=`, and \"at most\" as `<=`"),
    (&["not "], "`not` comes first, as in `not d6 in {1, 2}`"),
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
        refuse(span, message)
    }

    /// Turns what AnyDice's users type into this language.
    pub fn refuse_anydice(&self) -> Read<()> {
        let all = Vec::from_iter(pieces(self.text).take(MAX_CHARACTERS));
        let word = |at: usize| if let Some((Piece::Word(word), _)) = all.get(at) { word } else { "" };
        let mark = |at: usize, mark| all.get(at).is_some_and(|(piece, _)| *piece == Piece::Mark(mark));
        for (at, (_, span)) in all.iter().enumerate() {
            let (last, fix) = match word(at) {
                "output" if at == 0 && (mark(1, '[') || !word(1).is_empty() && !stands_apart(word(1))) => {
                    let remark = Remark::new(span.clone(), "no `output` is needed: write the dice alone");
                    return Err(remark.offering(span.start..all[1].1.start, ""));
                }
                _ if mark(at + 1, '@') && !word(at).is_empty() && !word(at + 2).is_empty() => {
                    (at + 2, format!("nth({}, {})", word(at + 2), word(at)))
                }
                _ if !mark(at, '[') || !["highest", "lowest"].contains(&word(at + 1)) => continue,
                _ if word(at + 3) == "of" && mark(at + 5, ']') => {
                    (at + 5, format!("{}({}, {})", word(at + 1), word(at + 4), word(at + 2)))
                }
                _ if word(at + 2) == "of" && word(at + 4) == "and" && mark(at + 6, ']') => {
                    let function = if word(at + 1) == "highest" { "max" } else { "min" };
                    (at + 6, format!("{function}({}, {})", word(at + 3), word(at + 5)))
                }
                _ => continue,
            };
            let span = span.start..all[last].1.end;
            let message = format!("this is AnyDice's notation: write `{}`", excerpt(&fix));
            return Err(Remark::new(span.clone(), message).offering(span, fix));
        }
        Ok(())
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
        let message = format!(
            "labels need quotes: write `{{{}}}`; for a number, give it as a parameter",
            excerpt(&fix)
        );
        words.iter().all(is_plain).then(|| Remark::new(span.clone(), message).offering(span, fix))
    }

    /// Refuses letters that follow `group` and aren't an operator. The text that is offered in their
    /// place keeps the group's other rules, or the message says that it doesn't.
    pub fn refuse_foreign_rule(&self, group: &Group) -> Read<()> {
        let (start, mut ahead) = (self.start(), self.tokens);
        let rest = ahead.rest();
        let letters = first_rule(rest);
        (0..letters.len()).for_each(|place| _ = ahead.symbol(letters.as_bytes()[place].into()));
        let comparison = ahead.comparison().map_or("", |comparison| comparison.symbol());
        let number = ahead.digits().map(|digits| self.quote(digits.span));
        let test = |default: &str| format!("{comparison}{}", number.as_deref().unwrap_or(default));
        let relation = if comparison.is_empty() { "=" } else { comparison };

        let (whole, dice) =
            (self.quote(self.since(group.dice_span.start)), self.quote(group.dice_span.clone()));
        let earlier = self.quote(self.since(group.dice_span.end));
        let is_of_rule = |character: char| character.is_ascii_alphanumeric() || "<>=!".contains(character);
        let later =
            excerpt(self.text[ahead.position()..].split(|next| !is_of_rule(next)).next().unwrap_or(""));
        let count = if let Count::Literal(count) = group.count { count } else { 1 };
        let top = if let Sides::Numbered(sides) = group.sides { sides.to_string() } else { "1".to_owned() };
        let (just_exploded, face) = (whole.ends_with('!'), number.as_deref().unwrap_or("1"));
        let (pool, successes) = match &group.success {
            Some(success) => {
                (self.quote(group.dice_span.start..success.span.start), self.quote(success.span.clone()))
            }
            None => (whole.clone(), format!("={top}")),
        };
        // These rewrite the whole group, which leaves no place for its rules.
        let rewritten = |text: String, left_out: &str| match format!("{left_out}{later}") {
            rules if rules.is_empty() => format!("`{text}`"),
            rules => {
                format!("`{text}`, which leaves out `{rules}`; `highest`, `lowest` and `count` take any pool")
            }
        };
        let each = |function: &str| {
            let value = format!(
                "{function}({}, {face})",
                dice.trim_start_matches(|digit: char| digit.is_ascii_digit())
            );
            rewritten(if count == 1 { value } else { format!("repeat({count}, {value})") }, &earlier)
        };

        let message = match letters.to_ascii_lowercase().as_str() {
            "" if just_exploded && comparison.is_empty() && number.is_some() => {
                format!(
                    "`!` explodes on the highest face: write `{}e{face}{later}` for an extra die on each {face}",
                    whole.trim_end_matches('!')
                )
            }
            "" if rest.starts_with('!') && !rest.starts_with("!=") => ORDER.to_owned(),
            "r" => format!(
                "dice rollers disagree on `r`: write `{whole}ro{0}{later}` to reroll once, or `{whole}rr{0}{later}` \
                 to reroll for as long as it takes",
                test("1")
            ),
            "x" if comparison.is_empty() && face.parse::<u64>().ok() > top.parse().ok() => {
                format!("write `{whole}*{face}{later}` to multiply")
            }
            "xo" => format!("write `{whole}e{}{later}` with an explode depth of 1", test(&top)),
            "h" | "l" => {
                format!("write `{whole}k{}{face}{later}` to keep dice", letters.to_ascii_lowercase())
            }
            "x" if comparison.is_empty() && number.is_some() => {
                format!(
                    "write `{whole}*{face}{later}` to multiply, or `{whole}e{face}{later}` for an extra die on each {face}"
                )
            }
            "x" => format!(
                "write `{whole}e{}{later}` for exploding dice, or `{whole}!{later}` to add the extra rolls to their die",
                test(&top)
            ),
            "p" if just_exploded => format!(
                "penetrating dice (`!p`) take 1 off each extra roll: write {}",
                rewritten(
                    format!("p = {dice}e{}; p - count(p > 0) + {count}", test(&top)),
                    earlier.trim_end_matches('!')
                )
            ),
            "p" if !comparison.is_empty() => {
                let opposite =
                    OPPOSITES.iter().find(|(own, _)| *own == comparison).map_or("!=", |(_, other)| other);
                format!(
                    "`p{0}` drops the dice that are {0}: write {1}",
                    test("1"),
                    rewritten(format!("keep({whole} {opposite} {face})"), "")
                )
            }
            "p" | "pl" | "ph" => {
                format!(
                    "write `{whole}dl{face}{later}` to drop the lowest, or `{whole}dh{face}{later}` the highest"
                )
            }
            "cs" | "cf" => format!(
                "in Roll20 `{letters}` only colours the roll, so write `{whole}{later}`; to count such dice as Foundry does, \
                 write `{}{relation}{face}{later}`",
                if letters.eq_ignore_ascii_case("cs") { &whole } else { &pool }
            ),
            "f" | "df" => format!(
                "to take failures off successes, write {}",
                rewritten(format!("p = {pool}; count(p{successes}) - count(p{relation}{face})"), "")
            ),
            "mi" | "min" => format!("write a minimum for each die as {}", each("max")),
            "ma" | "max" => format!("write a maximum for each die as {}", each("min")),
            "s" | "sa" | "sd" => format!("sorting changes no total: write `{whole}{}{later}`", test("")),
            "adv" | "dis" | "advantage" | "disadvantage" => ADVANTAGE.to_owned(),
            "ro" | "rr" | "e" | "k" | "kh" | "kl" | "dh" | "dl" => ORDER.to_owned(),
            _ => return Ok(()),
        };
        refuse(start..start + letters.len().max(1), message)
    }
}

/// The letters that `text` starts with, up to a keep, a drop or a count that follows them, as in `xkh`.
fn first_rule(text: &str) -> &str {
    let letters = text[..text.bytes().take_while(u8::is_ascii_alphabetic).count()].to_ascii_lowercase();
    let starts_rule =
        |&at: &usize| ["k", "dh", "dl", "cs"].iter().any(|rule| letters[at..].starts_with(rule));
    &text[..(1..letters.len()).find(starts_rule).unwrap_or(letters.len())]
}

/// Why `name`, which starts at `start`, and a bracket are no function.
pub(in crate::language) fn function(name: &str, start: usize) -> Remark {
    let span = start..start + name.len();
    let meant = match name {
        "mean" | "avg" => Some("average"),
        "len" | "length" => Some("size"),
        _ => nearest(name, reserved_words().chain(later_functions())),
    };
    let advice = match (name, meant) {
        ("random" | "rand" | "randint" | "uniform", _) => {
            "write `d6` for a whole number from 1 to 6, `chance(30%)` for a yes or no, or `d1000 / 1000.0` for a fraction".to_owned()
        }
        ("shuffle" | "sample" | "deal", _) => "`draw(5, cards)` takes from a pool at random, without replacement".to_owned(),
        ("flip" | "toss" | "coin" | "bernoulli" | "binomial", _) => COINS.to_owned(),
        ("median", _) => "take the middle die as in `nth(5d6, 3)`".to_owned(),
        ("p" | "pr" | "prob" | "probability", _) => {
            "for a chance, write the condition alone, as in `(2d6) > 7`; to multiply, write `*`".to_owned()
        }
        ("sqrt" | "log" | "ln" | "exp" | "pow", _) => {
            "values are exact, so there are no roots or logarithms; write a square as in `a = d6; a*a`, or a table with `lookup`".to_owned()
        }
        ("sum" | "total", _) => "round brackets alone make a pool its total".to_owned(),
        (_, Some(word)) => {
            let message = format!("there is no function `{}`: did you mean `{word}`?", excerpt(name));
            return Remark::new(span.clone(), message).offering(span, word);
        }
        _ => "to multiply, write `*`".to_owned(),
    };
    Remark::new(span, format!("there is no function `{}`: {advice}", excerpt(name)))
}

/// What to write for a word that is no name.
pub(in crate::language) fn word(name: &str) -> Option<&'static str> {
    match name {
        "adv" | "dis" | "advantage" | "disadvantage" => Some(ADVANTAGE),
        "d" => Some("a die needs its sides, as in `d6`, `d%`, `dF` or `d{0,1,1}`"),
        "coin" | "flip" | "heads" | "tails" => Some(COINS),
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
