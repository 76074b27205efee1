//! The labels of some texts, and the numbers that stand for them in a tree.

use std::collections::{BTreeMap, BTreeSet};
use std::iter::repeat_n;
use std::sync::Arc;

use super::Fraction;
use super::limits::MAX_BAG;
use super::notation::pieces::{Piece, pieces, quoted, split_at};
use super::tree::{Face, Number, NumberForm};
use crate::outcome::{BLANK, OutcomeType, shown_label};
use crate::real;

/// What an empty pool of labels gives. Its number is 0, as an empty pool's total is.
const NONE: &str = "none";

/// Their numbers ascend with the bytes of their lower case, so a bag sorts them like any dice.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Labels {
    /// As they were first written, and in that order.
    pub written: Arc<[String]>,
    /// Each by its key, with its place in `written`, sorted.
    sorted: Vec<(Key, usize)>,
    /// In lower case, those whose case counts.
    with_case: BTreeSet<String>,
    /// The place of [`NONE`] in `sorted`.
    zero: usize,
    /// How often each of `written` stands in the texts, other than after `=` or `!=`.
    mentions: Vec<usize>,
}

/// A label in lower case, and as it is written if its case counts.
type Key = (String, String);

fn key(label: &str, with_case: &BTreeSet<String>) -> Key {
    let lower = label.to_ascii_lowercase();
    let exact = if with_case.contains(&lower) { label } else { "" };
    (lower, exact.to_owned())
}

/// Case must count between the members of one list, and between the results of a text's `if`s.
fn differing_in_case(text: &str) -> BTreeSet<String> {
    let (mut seen, mut differing) = (BTreeMap::new(), BTreeSet::new());
    let (mut lists, mut last) = (Vec::new(), Piece::Comment);
    for (piece, span) in pieces(text).filter(|&(piece, _)| piece != Piece::Mark('(')) {
        let list = match (last, piece) {
            (_, Piece::Mark('{' | '[')) => {
                lists.push(span.end);
                None
            }
            (_, Piece::Mark('}' | ']')) => lists.pop().and(None),
            (Piece::Mark('{' | '[' | ',' | ':'), _) => lists.last().copied(),
            (Piece::Word(word), _) => {
                ["then", "else"].iter().any(|own| own.eq_ignore_ascii_case(word)).then_some(0)
            }
            _ => None,
        };
        if let (Some(list), Piece::Label(label)) = (list, piece)
            && *seen.entry((list, label.to_ascii_lowercase())).or_insert(label) != label
        {
            differing.insert(label.to_ascii_lowercase());
        }
        last = piece;
    }
    differing
}

impl Labels {
    pub fn of<'a>(texts: impl IntoIterator<Item = &'a str>) -> Self {
        let texts = Vec::from_iter(texts);
        let with_case = texts.iter().flat_map(|text| differing_in_case(text)).collect();
        let (mut written, mut places, mut mentions) = (Vec::new(), BTreeMap::new(), Vec::new());
        for text in texts.into_iter().chain([quoted(NONE).as_str()]) {
            for (piece, span) in pieces(text) {
                let Piece::Label(label) = piece else { continue };
                let place = *places.entry(key(label, &with_case)).or_insert_with(|| {
                    written.push(label.to_owned());
                    mentions.push(0);
                    written.len() - 1
                });
                let is_compared = text[..span.start].trim_end().ends_with('=')
                    && !text[span.end..].trim_start().starts_with(';');
                mentions[place] += usize::from(!is_compared);
            }
        }
        let zero = places.keys().take_while(|own| **own != key(NONE, &with_case)).count();
        Self { written: written.into(), sorted: places.into_iter().collect(), with_case, zero, mentions }
    }

    pub fn number(&self, label: &str) -> Option<i64> {
        let place = self.sorted.binary_search_by_key(&&key(label, &self.with_case), |(key, _)| key);
        place.ok().map(|place| place as i64 - self.zero as i64)
    }

    pub(super) fn mentions(&self, number: i64) -> usize {
        self.mentions[self.place(number)]
    }

    /// `text` with its labels in lower case, but for those whose case counts.
    pub fn without_case(&self, text: &str) -> String {
        rewritten(text, |label| match key(label, &self.with_case) {
            _ if self.number(label).is_none() => label.to_owned(),
            (lower, exact) if exact.is_empty() => lower,
            (_, exact) => exact,
        })
    }

    /// `text` with one label for all that differ only in case.
    pub(super) fn merged(&self, text: &str) -> String {
        let first = |label: &str| self.written.iter().find(|own| own.eq_ignore_ascii_case(label)).cloned();
        rewritten(text, |label| {
            first(label)
                .filter(|own| self.with_case.contains(&own.to_ascii_lowercase()))
                .unwrap_or(label.to_owned())
        })
    }

    /// In [`Self::written`].
    fn place(&self, number: i64) -> usize {
        self.sorted[(number + self.zero as i64) as usize].1
    }

    /// As it was first written.
    pub(super) fn text(&self, number: i64) -> &str {
        &self.written[self.place(number)]
    }

    /// Each with its number, in ascending order.
    pub(super) fn numbered(&self) -> impl Iterator<Item = (i64, &str)> {
        (-(self.zero as i64)..).zip(&self.sorted).map(|(number, &(_, place))| (number, &*self.written[place]))
    }

    /// A die as people read it.
    pub fn show(&self, face: Face, number: i64) -> String {
        const RANKS: [&str; 13] = ["2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A"];
        match (face, number / 10, number % 10) {
            (Face::Label, ..) => shown_label(self.text(number)).to_owned(),
            (Face::Decimal(denominator), ..) => OutcomeType::Decimal { denominator }.show(number),
            (Face::Real, ..) => OutcomeType::Real.show(number),
            (Face::Card, rank @ 2..=14, suit @ 1..=4) => {
                format!("{}{}", RANKS[rank as usize - 2], ['♣', '♦', '♥', '♠'][suit as usize - 1])
            }
            _ => number.to_string(),
        }
    }

    /// With spaces between them.
    pub fn show_all(&self, face: Face, dice: &[i64]) -> String {
        Vec::from_iter(dice.iter().map(|&die| self.show(face, die))).join(" ")
    }

    /// Reads what [`Self::show_all`] writes, or a constant pool such as `{2, 2, 5}` or `{1: 4, 0: 48}`.
    pub fn read_dice(&self, face: Face, text: &str) -> Option<Vec<i64>> {
        let die = |word: &str| match (face, word.trim()) {
            (Face::Label, word) => self
                .number(word.trim_matches(['"', '\'']))
                .or_else(|| self.number("").filter(|_| word == BLANK)),
            (Face::Real, word) => word.parse().ok().and_then(real::finite),
            (Face::Decimal(unit), word) => Fraction::parse(word)
                .filter(|own| unit % own.denominator == 0)
                .and_then(|own| own.numerator.checked_mul(unit / own.denominator)),
            (_, "yes") => Some(1),
            (_, "no") => Some(0),
            (_, word) => word.parse().ok().or_else(|| (21..=144).find(|&card| self.show(face, card) == word)),
        };
        let list = text.trim().trim_start_matches(['{', '[']).trim_end_matches(['}', ']']).trim();
        let items = match split_at(',', list) {
            whole if whole.len() == 1 && die(list).is_none() && !list.contains(':') => {
                list.split_whitespace().collect()
            }
            items => items,
        };
        let mut dice = Vec::new();
        for item in items {
            let weighted = item
                .rsplit_once(':')
                .and_then(|(values, weight)| Some((values, weight.trim().parse().ok()?)));
            let (values, weight) = weighted.unwrap_or((item, 1));
            let (from, to) =
                values.split_once("..").filter(|_| face != Face::Label).unwrap_or((values, values));
            dice.extend(
                (die(from)?..=die(to)?)
                    .take(MAX_BAG + 1)
                    .flat_map(|value| repeat_n(value, weight))
                    .take(MAX_BAG + 1),
            );
        }
        Some(dice)
    }

    /// From a label's number to its place in [`Self::written`], which is what results count.
    pub(super) fn in_written_order(&self, label: Number) -> Number {
        let numbers = (-(self.zero as i64)..).zip(&self.sorted);
        let table = numbers.map(|(number, &(_, place))| (number..=number, place as i64)).collect();
        Number::new(NumberForm::Lookup {
            key: Box::new(label),
            table,
            otherwise: Box::new(Number::constant(0)),
        })
    }
}

/// `change` keeps a label's length.
fn rewritten(text: &str, change: impl Fn(&str) -> String) -> String {
    let mut changed = text.to_owned();
    for (piece, span) in pieces(text) {
        if let Piece::Label(label) = piece {
            let start = span.start + text[span].chars().next().map_or(0, char::len_utf8);
            changed.replace_range(start..start + label.len(), &change(label));
        }
    }
    changed
}

impl Default for Labels {
    fn default() -> Self {
        Self::of([])
    }
}
