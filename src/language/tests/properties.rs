use std::collections::BTreeSet;

use proptest::prelude::*;

use crate::language::{Expression, random};
use crate::testing::repeatable;

/// Pieces of the language, and of others.
const PIECES: &str = r"([0-9dekhlrxF%!<>={}(),;:+ −é*/\[\]-]|d6|2d6|\.\.|ro|rr|a|a=|if | then | else | in |spin|count\(|max\(|repeat\(|999999999999999){0,12}";

fn every_total(dice: &Expression) -> BTreeSet<i64> {
    let draws = |mut roll: u32| {
        dice.sides().map(move |sides| {
            let draw = roll % sides;
            roll /= sides;
            draw
        })
    };
    (0..dice.sides().product()).map(|roll| dice.results(&Vec::from_iter(draws(roll))).unwrap()[0]).collect()
}

proptest! {
    #![proptest_config(repeatable(11))]

    #[test]
    fn the_standard_spelling_reads_back_as_the_same_tree(text in random::text(), depth in 1..3u32) {
        let dice = Expression::parse(&text, depth).unwrap();
        prop_assert_eq!(Expression::parse(&dice.to_string(), depth), Ok(dice.clone()), "{}", dice);
        prop_assert_eq!(Expression::parse(&text.to_uppercase().replace(' ', "\n"), depth), Ok(dice));
    }

    #[test]
    fn no_total_is_past_the_bounds_or_their_count(text in random::small_text()) {
        let dice = Expression::parse(&text, 2).unwrap();
        let totals = every_total(&dice);
        prop_assert!(totals.iter().all(|total| dice.totals(0).contains(total)));
        prop_assert!(totals.len() as u64 <= dice.total_count());
    }

    #[test]
    fn a_roll_depends_on_just_the_places_that_it_shows(text in random::text(), seeds: [u16; 2]) {
        let dice = Expression::parse(&text, 2).unwrap();
        let [draws, others] = seeds.map(|seed| Vec::from_iter(dice.sides().zip(7..).map(|(sides, place)| u32::from(seed) / place % sides.max(1))));
        let roll = dice.roll(&draws).unwrap();
        let cells = dice.trace_cells(&roll);
        let changed = Vec::from_iter((0..cells.len()).map(|place| cells[place].as_ref().map_or(others[place], |_| draws[place])));
        prop_assert_eq!(dice.trace_headings().len(), dice.places());
        prop_assert_eq!(dice.results(&changed).unwrap()[0], roll.totals[0]);
        prop_assert_eq!(dice.shown_dice(&dice.roll(&changed).unwrap()), dice.shown_dice(&roll));
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 5000, ..repeatable(12) })]

    #[test]
    fn any_text_gives_dice_or_an_error_that_points_into_it(text in PIECES) {
        match Expression::parse(&text, 3) {
            Ok(dice) => prop_assert_eq!(Expression::parse(&dice.to_string(), 3), Ok(dice)),
            Err(error) => prop_assert!(error.offers.iter().map(|offer| &offer.span).chain([&error.span]).all(|span| text.get(span.clone()).is_some())),
        }
    }
}
