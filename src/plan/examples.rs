//! The plans of `experiments/`, built in so that an installed binary has them too.

use super::draft::Overrides;
use crate::keys::{number_or_text, quoted};

macro_rules! shipped {
    ($($file:literal),*) => { [$(($file, include_str!(concat!("../../experiments/", $file)))),*] };
}

const SHIPPED: [(&str, &str); 16] = shipped![
    "two-dice.toml",
    "dice-collection.toml",
    "roulette.toml",
    "law-of-large-numbers.toml",
    "tabletop.toml",
    "tabletop-questions.toml",
    "classroom.toml",
    "american-roulette.toml",
    "craps.toml",
    "pig.toml",
    "betting-systems.toml",
    "cards.toml",
    "inference.toml",
    "best-play.toml",
    "chains.toml",
    "continuous.toml"
];

/// The file name and the text of each, with the user's seed and name filled in.
pub(crate) fn examples(overrides: &Overrides) -> impl Iterator<Item = (&'static str, String)> {
    let fill_in = move |line: &str| match (line, &overrides.seed, &overrides.author) {
        (_, Some(seed), _) if line.starts_with("seed = ") => {
            format!("seed = {}\n", number_or_text(seed.as_str()))
        }
        ("# author = \"Your Name\"", _, Some(author)) => format!("author = {}\n", quoted(author)),
        _ => format!("{line}\n"),
    };
    SHIPPED.into_iter().map(move |(file, text)| (file, text.lines().map(fill_in).collect()))
}
