//! Texts that have one plain meaning get that, and no other.

use crate::language::{Context, Expression, Parameter};

fn mean_in(text: &str, context: &Context) -> f64 {
    let dice = Expression::read(text, context).unwrap_or_else(|remark| panic!("{text}: {remark}"));
    dice.outcome_type().amount(crate::theory::testing::distribution_of(&dice).mean)
}

#[track_caller]
fn assert_means(known: &[(&str, f64)]) {
    for &(text, mean) in known {
        let found = mean_in(text, &Context::default());
        assert!((found - mean).abs() < 1e-9, "{text} has the mean {found}, not {mean}");
    }
}

#[test]
fn a_test_that_no_die_can_pass_or_all_must_is_of_the_total() {
    assert_means(&[
        ("3d6 >= 10", 0.625),
        ("2d6>=7", 7.0 / 12.0),
        ("3d6<=10", 0.5),
        ("3d6 > 10.5", 0.5),
        ("2d6 = 7", 1.0 / 6.0),
        ("2d6 != 7", 5.0 / 6.0),
        ("2d{1,5}=3", 0.0),
        ("d20+d4>=15", 0.425),
        ("5+d20>=15", 0.55),
        ("d20>=10+2", 0.45),
        ("2*d6>=4", 5.0 / 6.0),
        ("2d6+2d4 >= 12", 326.0 / 576.0),
        ("if 2d6>=7 then 12 else 0", 7.0),
        ("d6 != d6", 5.0 / 6.0),
        ("d6! >= 4", 0.5),
    ]);
}

#[test]
fn dice_are_counted_where_only_that_can_be_meant() {
    assert_means(&[
        ("8d10>=7", 3.2),
        ("2d6>=5", 2.0 / 3.0),
        ("10d6 >= 5", 10.0 / 3.0),
        ("5d6 = 1", 5.0 / 6.0),
        ("count(3d6 >= 10)", 0.0),
        ("count(3d6 != 4)", 2.5),
        ("count(2d{\"hit\",\"miss\"} != \"miss\")", 1.0),
    ]);
}

#[test]
fn a_written_fraction_is_exact_and_halves_round_down() {
    assert_means(&[
        ("d6 + 1/3", 3.5 + 1.0 / 3.0),
        ("-1/2 * d6", -1.75),
        ("k = count(10d2 = 1); k/10.0 >= 1/2", 638.0 / 1024.0),
        ("d6 + floor(1/3) + 4/2", 5.5),
        ("8d6 / 2", 13.75),
        ("damage = 2d6; damage / 2", 3.25),
        ("(2d6 + 3) / 2", 4.75),
    ]);
    let with = |value| Context { parameters: vec![("p".to_owned(), value)], ..Context::default() };
    assert_eq!(mean_in("chance(p)", &with(Parameter::Text("1/4".to_owned()))), 0.25);
    for text in ["d6 * (1 / p)", "d6 * (3 / p)"] {
        assert!(Expression::read(text, &with(Parameter::Whole(2))).is_err(), "{text}");
    }
    for (damage, half) in [(1, 0.0), (7, 3.0)] {
        let context = with(Parameter::Whole(damage));
        assert_eq!(mean_in("d1 * 0 + p / 2", &context), half);
        let spelling = Expression::read("d1 * 0 + p / 2", &context).unwrap().to_string();
        assert_eq!(mean_in(&spelling, &Context::default()), half);
    }
}

#[test]
fn an_ace_is_high_or_low_in_a_straight() {
    let hands = 2_598_960.0;
    assert_means(&[
        ("straight(rank(draw(5, cards))) = 5", 10_240.0 / hands),
        ("straight(draw(5, cards)) = 5", 10_240.0 / hands),
        ("straight(rank(draw(13, cards))) >= 13", 67_108_864.0 / 635_013_559_600.0),
        ("straight([rank(draw(1, cards)), 14, 3]) = 3", 1.0 / 13.0),
        ("straight(draw(5, {2..14: 4})) = 5", 9_216.0 / hands),
    ]);
}

#[test]
fn the_case_of_labels_counts_only_where_it_must() {
    assert_means(&[
        ("d{\"AA\", \"Aa\": 2, \"aa\"} = \"Aa\"", 0.5),
        ("(if d4 = 1 then 'AA' else 'aa') = 'aa'", 0.75),
        ("d{'Hi', 'Lo'} = 'HI'", 0.5),
    ]);
}

#[test]
fn an_if_between_pools_is_a_pool_everywhere() {
    assert_means(&[
        ("size([if d2 = 1 then 3d6 else d6, d8])", 3.0),
        ("size(without({1: 3}, if d2 = 1 then 2d1 else d1))", 1.5),
    ]);
}

#[test]
fn what_is_said_plainly_is_not_refused() {
    for text in [
        "a = draw(2, cards); b = draw(2, without(cards, a)); highest(a) > highest(b)",
        "def card = draw(1, cards); a = card; a > card",
        "if d2 = 1 then draw(1, cards) else draw(1, cards)",
        "at(draw(d2 - 1, {'a'}), 1) = 'none'",
        "a = 2d6; b = 2d6; matches([a, b]) + highest([a, b], 3)",
        "p = 4d6; wild = d8; highest([p, wild])",
        "n = d6; d(n)",
        "highest([2d6, 2d8])",
        "n = d6; 100 * count((n)d2 = 1) / n",
    ] {
        Expression::parse(text, None).expect(text);
    }
}

#[test]
fn texts_that_differ_only_in_form_have_one_identity() {
    for [first, second] in [
        ["1d6+0.5", "d6 + 50%"],
        ["d{'hi', 'lo'}", "1d{\"Hi\",\"LO\"}"],
        ["highest(rank(draw((2), cards)), 1) == 14", "highest(rank(draw(2, cards))) = 14"],
        ["average(4d6dl1) + (d%)", "average(4d6k3)+d100"],
        ["3d6 >= 10", "(3d6)>=10"],
        ["count(8d10 >= 7)", "8d10>=7"],
    ] {
        let identity = |text| Expression::parse(text, None).unwrap().identity();
        assert_eq!(identity(first), identity(second));
    }
}
