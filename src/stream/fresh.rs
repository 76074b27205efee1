//! Seeds for those who gave none.

use rand::RngExt;

use super::Seed;

/// Without vowels they spell no word or month, and without digits no number or date.
const LETTERS: &[u8] = b"bcdfghjkmnpqrstvwxz";

/// A seed such as `kfzt-mbqw-xhdr`, from a generator that the operating system seeds.
#[cfg(feature = "cli")]
pub(crate) fn fresh_seed() -> Seed {
    drawn_seed(&mut rand::rng())
}

pub(crate) fn drawn_seed(rng: &mut impl RngExt) -> Seed {
    let mut letter = || char::from(LETTERS[rng.random_range(..LETTERS.len())]);
    let parts: [String; 3] = std::array::from_fn(|_| (0..4).map(|_| letter()).collect());
    parts.join("-").parse().expect("letters and dashes make a seed")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn fresh_seeds_differ_and_are_nothing_that_a_spreadsheet_converts() {
        let seed = fresh_seed();
        assert_ne!(seed, fresh_seed());
        assert!(
            seed.as_str()
                .split('-')
                .all(|part| part.len() == 4 && part.bytes().all(|b| b.is_ascii_lowercase()))
        );
    }
}
