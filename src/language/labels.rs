//! The labels of some texts, and the numbers that stand for them in a tree.

use std::collections::BTreeMap;
use std::iter::repeat_n;
use std::sync::Arc;

use super::limits::MAX_BAG;
use super::notation::pieces::{Piece, pieces, split_at_commas};
use super::tree::{Face, Number, NumberForm};

/// What an empty pool of labels gives. Its number is 0, as an empty pool's total is.
const NONE: &str = "none";

/// Their numbers ascend with the bytes of their lower case, so a bag sorts them like any dice.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Labels {
    /// As they were first written, and in that order.
    pub written: Arc<[String]>,
    /// Each in lower case with its place in `written`, sorted.
    sorted: Vec<(String, usize)>,
    /// The place of [`NONE`] in `sorted`.
    zero: usize,
    /// How often each of `written` stands in the texts.
    mentions: Vec<usize>,
}

impl Labels {
    pub fn of<'a>(texts: impl IntoIterator<Item = &'a str>) -> Self {
        let all = texts.into_iter().flat_map(pieces);
        let all =
            all.filter_map(|(piece, _)| if let Piece::Label(label) = piece { Some(label) } else { None });
        let (mut written, mut places, mut mentions) = (Vec::new(), BTreeMap::new(), Vec::new());
        for label in all.chain([NONE]) {
            let place = *places.entry(label.to_ascii_lowercase()).or_insert_with(|| {
                written.push(label.to_owned());
                mentions.push(0);
                written.len() - 1
            });
            mentions[place] += 1;
        }
        let zero = places.keys().take_while(|label| *label != NONE).count();
        Self { written: written.into(), sorted: places.into_iter().collect(), zero, mentions }
    }

    pub fn number(&self, label: &str) -> Option<i64> {
        let place = self.sorted.binary_search_by_key(&&label.to_ascii_lowercase(), |(lower, _)| lower);
        place.ok().map(|place| place as i64 - self.zero as i64)
    }

    pub(super) fn is_written_once(&self, number: i64) -> bool {
        self.mentions[self.place(number)] == 1
    }

    /// In [`Self::written`].
    fn place(&self, number: i64) -> usize {
        self.sorted[(number + self.zero as i64) as usize].1
    }

    /// A die as people read it.
    pub fn show(&self, face: Face, number: i64) -> String {
        const RANKS: [&str; 13] = ["2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A"];
        match (face, number / 10, number % 10) {
            (Face::Label, ..) => self.written[self.place(number)].clone(),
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
            (Face::Label, word) => self.number(word.trim_matches(['"', '\''])),
            (_, "yes") => Some(1),
            (_, "no") => Some(0),
            (_, word) => word.parse().ok().or_else(|| (21..=144).find(|&card| self.show(face, card) == word)),
        };
        let list = text.trim().trim_start_matches(['{', '[']).trim_end_matches(['}', ']']).trim();
        let items = match split_at_commas(list) {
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

impl Default for Labels {
    fn default() -> Self {
        Self::of([])
    }
}
