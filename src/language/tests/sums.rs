//! Sums of groups, which are spelled with their numbers added up.

use proptest::prelude::*;

use crate::language::Expression;
use crate::testing::{dice, repeatable};

fn read(text: &str) -> String {
    dice(text).to_string()
}

#[test]
fn each_form_reads_as_its_standard_notation() {
    let forms = [
        ("3d6", "3d6"),
        ("1d20", "d20"),
        ("d%", "d100"),
        ("2d6+d4-1", "2d6+d4-1"),
        ("1 + d8 - d6 + 2", "d8-d6+3"),
        ("-d4", "-d4"),
        ("d20−1", "d20-1"),
        ("d6+d6", "2d6"),
        ("4df", "4dF"),
        ("2d{0, 0, +1, -2}", "2d{0,0,1,-2}"),
        ("4D6K3", "4d6kh3"),
        ("2d20k", "2d20kh1"),
        ("2d20kl", "2d20kl1"),
        ("4d6dl1", "4d6kh3"),
        ("4d6dh", "4d6kl3"),
        ("4dFdl2", "4dFkh2"),
        ("4d6kh4", "4d6"),
        ("7d10!kh4", "7d10!kh4"),
        ("8d10 > = 7", "8d10>=7"),
        ("8d10≤7", "8d10<=7"),
        ("count(2d6! = 4)", "count(2d6! = 4)"),
        ("2d6!>7", "2d6!>7"),
        ("4dF=-1", "4dF=-1"),
        ("count(8d10k5 > 7)+1", "(8d10kh5>7)+1"),
        ("1d20 + -1", "d20-1"),
        ("(2d6) + 3", "2d6+3"),
        ("2d6!!", "2d6!"),
        ("d6rr<=1", "d6rr<=1"),
        ("d{0:3, 1..2}", "d{0:3,1..2}"),
    ];
    for (typed, standard) in forms {
        assert_eq!(read(typed), standard);
    }
}

#[test]
fn records_have_a_count_for_each_total_between_the_bounds() {
    let sums = [
        ("5-3d{2,-1}!dh1", -11..=7),
        ("count(3d{1,5} = 3)", 0..=0),
        ("count(2d6! = 6)", 0..=0),
        ("count(2d6! = 24)", 0..=2),
        ("d6-(d4+1)", -4..=4),
    ];
    for (text, totals) in sums {
        assert_eq!((dice(text).totals(0), dice(text).stores_every_count()), (totals, true), "{text}");
    }
    assert!(!dice("x = 2d6; x").stores_every_count() && !dice("2d6ro1").stores_every_count());
}

#[test]
fn dice_at_each_limit_are_accepted() {
    for text in ["1000d6", "250d6!", "2d1000000", "d{0,1999999}", "d{-1000000000}-1000000000"] {
        assert_eq!(read(text), text);
    }
}

#[test]
fn a_sum_of_groups_may_be_of_any_length() {
    let faces = format!("d{{{}1}}", "1000,".repeat(2499));
    assert_eq!(read(&faces), faces);
    assert_eq!(read(&format!("d6{}", "+2-1".repeat(30_000))), "d6+30000");
    let groups = dice(&format!("d4{}", "-d2+d3-d5".repeat(333)));
    assert_eq!(
        (groups.results(&[1; 1000]).unwrap()[0], groups.totals(0)),
        (2 - 2 * 333, 1 - 6 * 333..=4 + 333)
    );
}

/// Well-formed notation, with `_` wherever a space may go.
const NOTATION: &str = concat!(
    r"(_[+-]_([1-9]_|[5-9]_d_([2-9]|[1-9][0-9]|%|F|\{_-?[0-4]_(,_[5-9]_){1,3}\})",
    r"(_!)?(_(k_[1-5]?|k_h|kl_[1-5]|(dh|d_l)_(0|[1-4]?)))?)){0,3}",
    r"_\+_d6_"
);

proptest! {
    #![proptest_config(repeatable(7))]

    #[test]
    fn standard_notation_reads_back_as_the_same_dice(text in NOTATION, depth in 0..4u32) {
        let dice = Expression::parse(&text.replace('_', ""), depth).unwrap();
        prop_assert_eq!(Expression::parse(&dice.to_string(), depth), Ok(dice));
    }

    #[test]
    fn letter_case_and_spaces_between_tokens_change_nothing(text in NOTATION) {
        let spaced = text.replace('_', " \t").to_uppercase();
        prop_assert_eq!(read(&spaced), read(&text.replace('_', "")));
        prop_assert_eq!(Expression::tidy_notation(&spaced), text.replace('_', ""));
    }

    #[test]
    fn a_space_inside_a_number_is_never_skipped(head in "([1-9]?d|d6[+-]|20d6k|d6>|d\\{1,)?[1-9]", tail in "[0-9](d6|\\})?") {
        let text = format!("{head} {tail}");
        prop_assert!(Expression::parse(&text, 3).is_err());
    }
}
