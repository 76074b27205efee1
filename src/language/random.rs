//! Random valid texts, for property tests. Read them with an explode depth of at most 2.

use proptest::prelude::*;

use super::Expression;

const DEPTH: u32 = 2;

/// Of every form, with up to a few dozen dice.
pub(crate) fn text() -> impl Strategy<Value = String> {
    written(4, &["6", "4", "10", "20", "F", "3", "%", "300", "{0,0,1,5}", "{-3..2, 7:2}", "{1,70000,-9}"], 5)
        .prop_filter("valid", |text| Expression::parse(text, DEPTH).is_ok_and(|dice| dice.places() <= 120))
}

/// With no varying place, and at most 20,000 combinations of draws.
pub(crate) fn small_text() -> impl Strategy<Value = String> {
    let combinations = |dice: Expression| {
        dice.sides()
            .map(|sides| if sides == 0 { u64::MAX } else { sides.into() })
            .fold(1, u64::saturating_mul)
    };
    written(3, &["2", "3", "3", "4", "F", "{0,2,2}", "{-2,5}"], 3)
        .prop_filter("valid and small", move |text| {
            Expression::parse(text, DEPTH).is_ok_and(|dice| combinations(dice) <= 20_000)
        })
}

/// Grammatical, but some are refused, as for a divisor that can be 0.
fn written(depth: u32, sides: &'static [&'static str], most_dice: usize) -> impl Strategy<Value = String> {
    // Choices of 0 give the simplest forms, so that failing cases shrink well.
    prop::collection::vec(any::<u8>(), 150).prop_map(move |choices| {
        Writer { choices, sides, most_dice, numbers: Vec::new(), pools: Vec::new() }.text(depth)
    })
}

struct Writer {
    choices: Vec<u8>,
    sides: &'static [&'static str],
    most_dice: usize,
    numbers: Vec<&'static str>,
    pools: Vec<&'static str>,
}

impl Writer {
    fn below(&mut self, count: usize) -> usize {
        usize::from(self.choices.pop().unwrap_or(0)) * count / 256
    }

    fn one_of(&mut self, options: &[&'static str]) -> &'static str {
        options[self.below(options.len())]
    }

    /// Fills each capital of a pattern: a Number, Condition, Pool, Test, Relation or Integer.
    fn fill(&mut self, patterns: &[&'static str], depth: u32) -> String {
        let pattern = self.one_of(patterns);
        let filled = pattern.chars().map(|character| match character {
            'N' => self.number(depth.saturating_sub(1)),
            'C' => self.condition(depth.saturating_sub(1)),
            'P' => self.pool(depth.saturating_sub(1)),
            'T' => self.fill(&["R N", "R I", "in {I, 2..3}"], depth),
            'R' => self.one_of(&[">=", "=", "<", "!=", ">", "<="]).to_owned(),
            'I' => self.one_of(&["1", "2", "3", "0", "-1", "5"]).to_owned(),
            other => other.to_string(),
        });
        filled.collect()
    }

    fn text(&mut self, depth: u32) -> String {
        let mut text = String::new();
        for name in ["a", "b"].into_iter().take(self.below(3)) {
            if self.below(2) == 0 {
                text += &format!("{name} = {}; ", self.pool(depth - 2));
                self.pools.push(name);
            } else {
                text += &format!("{name} = {}; ", self.number(depth - 2));
            }
            self.numbers.push(name);
        }
        match self.below(8) {
            ..5 => text + &self.number(depth),
            _ => text + &self.fill(&["(x: N, y: N)", "(x: N, y: C, z: N)", "(x: N, y: N) given C"], depth),
        }
    }

    fn number(&mut self, depth: u32) -> String {
        match self.below(if depth == 0 { 4 } else { 16 }) {
            0 => self.fill(&["I"], 0),
            1 | 2 if !self.numbers.is_empty() => self.one_of(&self.numbers.clone()).to_owned(),
            1..=4 => format!("({})", self.pool(depth)),
            5..=8 => self.fill(
                &[
                    "(N + N)",
                    "(N - N)",
                    "(N * N)",
                    "(N - N + N)",
                    "-N",
                    "floor(N / 2)",
                    "floor(N / -d3)",
                    "floor(N / (abs(N) + 1))",
                    "mod(N, 3)",
                    "mod(N, -d2)",
                    "min(N, N)",
                    "max(N, N, I)",
                    "abs(N)",
                    "(N * 100000)",
                    "(N / 2)",
                    "round(N * 1.5)",
                    "floor((N + 0.25) / 0.5)",
                    "(def f(x) = x * d2; f(N) - f(I))",
"fold(x in P, t = I: mod(t * 2 + x, 7))",
"fold(x in P, t = N: if x > t then x else t - d2)",
"fold(i in {1..2}, k = 0: k + count((2 - k)d2 = 2))",
"((u, v) = fold(x in P, s = 0, t = I: if x T then (s + 1, t) else (s, t + d2)); 3 * u - v)",
"((u, v) = if C then (N, I) else (I, N); u * 2 - v)",
"symbols(2d{'', '+', '-'}, '+')",
                ],
                depth,
            ),
            9 | 10 => self.fill(
                &["(if C then N else N)", "lookup(N, {1: 9, 3..4: -2}, N)", "(if C then I else spin)"],
                depth,
            ),
            11 => self.condition(depth),
            _ => self.fill(
                &[
                    "count(P T)",
                    "nth(P, N)",
                    "matches(P)",
                    "distinct(P)",
                    "straight(P)",
                    "count(P T)",
                    "size(P)",
                    "at(P, N)",
                ],
                depth,
            ),
        }
    }

    fn condition(&mut self, depth: u32) -> String {
        match self.below(if depth == 0 { 3 } else { 5 }) {
            0..=2 => self.fill(&["(N T)", "(N T)", "(N T)", "(d3>=I)", "(2d2kl1RI)", "(spin in red)"], depth),
            _ => self.fill(
                &[
                    "(C and C)",
                    "(C or C)",
                    "(not C)",
                    "(N in [P])",
                    "(N not in [P])",
                    "(N not in {1, 3})",
                    "(if C then C else C)",
                    "chance(30%)",
                    "chance(N / 4)",
                    "((if C then '+' else '-') = d{'+', '-'})",
                ],
                depth,
            ),
        }
    }

    fn pool(&mut self, depth: u32) -> String {
        match self.below(if depth == 0 { 3 } else { 5 }) {
            0 | 1 if !self.pools.is_empty() => self.one_of(&self.pools.clone()).to_owned(),
            0..=2 => self.group(),
            _ => self.fill(
                &[
                    "[P, P]",
                    "[N, P]",
                    "highest(P)",
                    "highest(P, N)",
                    "lowest(P, 2)",
                    "lowest(P, N)",
                    "first(P, N)",
                    "first(P, 2)",
                    "without(P, P)",
                    "without(P, N)",
                    "repeat(2, N)",
                    "repeat(I, N)",
                    "draw(2, P)",
                    "draw(I, {1..3, 5: 2})",
                    "keep(P T)",
                    "keep(x in P: x > N)",
                    "keep(x in P: mod(x, 2) = 1)",
                    "ascending(P)",
                    "descending(P)",
                    "sets(P)",
                    "[{1..(d3)}]",
                    "each(x in P: x + d2)",
                    "fold(i in {1..2}, q = [P]: highest([q, d3], 2))",
                    "each(x in P: x * x - I)",
                    "2d(n = d3 - I; n)",
                ],
                depth,
            ),
        }
    }

    fn group(&mut self) -> String {
        let count = match self.below(8) {
            7 => self.one_of(&["(d2)", "(d3-1)", "(0)", "(2*d2-2)"]).to_owned(),
            _ => (1 + self.below(self.most_dice)).to_string(),
        };
        let sides = self.one_of(self.sides);
        let reroll = self.one_of(&["", "", "", "", "", "", "", "", "ro<=1", "ro!=2", "rr>=3"]);
        let explode = self.one_of(&["", "", "", "", "", "", "", "!", "e>=2", "e<=1"]);
        let keep =
            if count == "1" { "" } else { self.one_of(&["", "", "", "", "", "kh1", "kl2", "dl1", "dh1"]) };
        format!("{count}d{sides}{reroll}{explode}{keep}")
    }
}
