use proptest::prelude::*;

use super::*;
use crate::language::Expression;
use crate::testing::{dice, repeatable};
use crate::theory::dice::limits::BUDGET;
use crate::theory::dice::tests::chances;
use crate::theory::testing::{Census, assert_close, distribution, for_each_roll};

#[test]
fn every_row_of_the_reference_is_matched_to_nine_digits() {
    let reference = include_str!("../../../../tests/reference/dice-theory.csv");
    type Row = (String, i64, i64, f64, f64, i64, f64, f64);
    let rows: Vec<Row> =
        csv::Reader::from_reader(reference.as_bytes()).deserialize().map(Result::unwrap).collect();
    assert_eq!(rows.len(), 14);
    for (text, lowest, highest, mean, std_dev, mode, of_mode, of_lowest) in rows {
        let exact = distribution(text.trim_end_matches(" (explode_depth 3)"));
        let chances = exact.chances();
        assert_eq!(
            (exact.by_total().total_at(0), exact.by_total().total_at(chances.len() - 1), exact.mode),
            (lowest, highest, mode)
        );
        assert_close(exact.mean, mean, 1e-9, &text);
        assert_close(exact.std_dev, std_dev, 1e-9, &text);
        assert_close(chances[(mode - lowest) as usize].to_f64(), of_mode, 1e-9, &text);
        assert_close(chances[0].to_f64(), of_lowest, 1e-9, &text);
    }
}

fn assert_equals_brute_force(expression: &Expression) {
    let mut census = Census::default();
    for_each_roll(&expression.sides().collect::<Vec<_>>(), |draws| {
        census.add(expression.roll(draws).unwrap().totals[0])
    });
    let exact = crate::theory::testing::distribution_of(expression);
    let (tails, what) = (exact.tails(), expression.to_string());
    let share = |ways: u64| ways as f64 / census.cases() as f64;

    assert!(exact.by_total().occurring().map(|(total, _)| total).eq(census.0.keys().copied()), "{what}");
    let mut below = 0;
    for (place, (total, _)) in exact.by_total().entries().enumerate() {
        let ways = census.0.get(&total).copied().unwrap_or(0);
        assert_close(exact.chances()[place].to_f64(), share(ways), 1e-13, (&what, total));
        assert_close(tails.at_least(place).to_f64(), share(census.cases() - below), 1e-13, (&what, total));
        below += ways;
        assert_close(tails.at_most(place).to_f64(), share(below), 1e-13, (&what, total));
    }
    assert_close(exact.mean, census.mean(), 1e-10, &what);
    assert_close(exact.std_dev, census.std_dev(), 1e-11, &what);
    assert_eq!(exact.median, census.quantile(20), "{what}");
    let likeliest = census.0.iter().rev().max_by_key(|&(_, ways)| ways).unwrap();
    assert_eq!(exact.mode, *likeliest.0, "{what}");
}

fn small_group() -> impl Strategy<Value = String> {
    let listed =
        |faces: Vec<i64>| format!("{{{}}}", Vec::from_iter(faces.iter().map(i64::to_string)).join(","));
    let faces = prop_oneof![
        (1..=9u32).prop_map(|sides| sides.to_string()),
        prop::collection::vec(-6..=6i64, 1..=4).prop_map(listed)
    ];
    let one_of = |texts: &'static [&'static str]| prop::sample::select(texts);
    let success = (one_of(&[">=", ">", "<=", "<", "="]), -4..=9i64)
        .prop_map(|(relation, to)| format!("{relation}{to}"));
    let rules =
        (one_of(&["", "", "!"]), one_of(&["kh", "kl"]), 0..12u32, prop::option::weighted(0.3, success));
    (one_of(&["+", "-"]), 1..=4u32, faces, rules).prop_map(
        |(sign, count, faces, (explode, end, kept, success))| {
            format!("{sign}{count}d{faces}{explode}{end}{}{}", 1 + kept % count, success.unwrap_or_default())
        },
    )
}

fn small_expression() -> impl Strategy<Value = Expression> {
    (-5..=5i64, prop::collection::vec(small_group(), 1..=3), 1..=2u32)
        .prop_filter_map("refused", |(constant, groups, depth)| {
            Expression::parse(&format!("{constant}{}", groups.concat()), depth).ok()
        })
        .prop_filter("too many rolls", |dice| dice.sides().map(f64::from).product::<f64>() <= 5000.0)
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 1000, ..repeatable(3) })]

    #[test]
    fn random_small_expressions_equal_brute_force(expression in small_expression()) {
        assert_equals_brute_force(&expression);
    }
}

#[test]
fn chosen_expressions_equal_brute_force() {
    for text in
        ["3d1", "d3+d5", "d20+d100+d3", "3d20kh2", "4d12kl3-d9", "d12!+d{0,50}", "2d20kh1-2d20kh1", "7d4kh5"]
    {
        assert_equals_brute_force(&dice(text));
    }
}

#[test]
fn successes_of_dice_whose_totals_are_billions_apart_equal_brute_force() {
    for rule in [">=1000000000", "kh2=1000000000", "<0", "kh1>999999999", "kl1=0"] {
        assert_equals_brute_force(&dice(&format!("2d{{-1000000000,0,1000000000}}!{rule}")));
    }
}

#[test]
fn both_tails_of_a_large_sum_keep_their_digits() {
    let exact = distribution("1000d6");
    let (chances, tails) = (exact.chances(), exact.tails());
    assert_eq!(chances[0].decimal(10), (7_059_104_586, -779));
    assert_eq!(chances[4999].decimal(10), (7_059_104_586, -776));
    assert_eq!(tails.at_least(4999).decimal(10), (7_066_163_691, -776));
    assert_eq!((exact.mean, exact.median, exact.mode), (3500.0, 3500, 3500));
}

#[test]
fn the_upper_tail_of_exploding_and_kept_dice_keeps_its_digits() {
    let all_explode = Chance::new(0.1).pow(800).decimal(10);
    assert_eq!(distribution("200d10!").chances().last().unwrap().decimal(10), all_explode);
    // The lowest 30 are all sixes only where every die is.
    let all_sixes = Chance::new(1.0 / 6.0).pow(1000).decimal(10);
    assert_eq!(distribution("1000d6kl30").chances().last().unwrap().decimal(10), all_sixes);
}

#[test]
fn only_what_is_certain_has_the_chance_one() {
    let tails = distribution("6d6").tails();
    assert_eq!(tails.at_least(1).decimal(5), (99_998, -1));
    let tails = distribution("100d6").tails();
    assert!(tails.at_least(0).is_one() && tails.at_most(500).is_one());
    assert!(!tails.at_least(1).is_one() && !tails.at_most(499).is_one());
    assert!(!distribution("1000d6kh1").chances()[5].is_one());
    assert!(distribution("3d1").chances()[0].is_one());
}

#[test]
fn ties_over_a_long_flat_top_go_to_the_lowest_total() {
    let exact = distribution("d200000+d50000+30d6kh29");
    // The top is flat, within the tie, from where all but the rarest rolls of the small dice fit in.
    assert!((50_150..=50_175).contains(&exact.mode), "{}", exact.mode);
    let exact = distribution("d1000000");
    assert_eq!((exact.mode, exact.median, exact.mean), (1, 500_000, 500_000.5));
}

/// What a text is found to need by the time that a twentieth of the budget is gone.
fn needed(text: &str) -> u64 {
    let mut budget = Budget::new(BUDGET / 20);
    assert!(chances(dice(text).tree(), &mut budget).is_err() && budget.left() > 0, "{text}");
    budget.needed()
}

#[test]
fn the_costliest_sums_are_within_the_budget() {
    let growing = Vec::from_iter((1501..=2500).map(|sides| format!("d{sides}"))).join("+");
    for text in ["1000d2000", "500d1999-500d2001", &growing, "250d300!", "400d100kh200"] {
        assert!(needed(text) <= BUDGET - BUDGET / 50, "{text}");
    }
}

#[test]
fn costly_keeps_are_given_up_before_they_are_started() {
    for text in ["1000d2000kh999", "3d500000kh2"] {
        assert!(needed(text) > BUDGET, "{text}");
    }
}

#[test]
fn counting_dice_never_lists_their_faces() {
    for text in
        ["1000d1000000>=7", "100d1000000!kh50>=1500000", "(d1000000>=3) + (d999999>=4) + (d999998>=5)"]
    {
        assert!(chances(dice(text).tree(), &mut Budget::new(3_000_000)).is_ok(), "{text}");
    }
}

#[test]
fn adding_uniform_dice_apart_or_together_gives_the_same_ways() {
    let together = uniform::ways(&[20; 300], &mut Budget::new(BUDGET)).unwrap();
    let group = Group::new((ByTotal::consecutive(1, vec![Chance::ONE; 20]), 300));
    let apart = group.add_to(certain(0), &mut Budget::new(BUDGET)).unwrap();
    assert_eq!(together.len(), apart.values().len());
    for (place, (together, &apart)) in together.into_iter().zip(apart.values()).enumerate() {
        assert_close((together / apart).to_f64(), 1.0, 1e-13, place);
    }
}
