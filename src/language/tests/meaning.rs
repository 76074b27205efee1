use std::collections::BTreeMap;

use crate::experiment::{Experiment, Trial};
use crate::kinds::dice::Dice;
use crate::language::{Context, Evaluator, Expression, Scope};
use crate::stream::Generator;
use crate::testing::dice;
use crate::wheel::Wheel;

#[derive(serde::Deserialize)]
struct Known {
    text: String,
    dice: Vec<u32>,
    seed: String,
    rolls: u64,
    counts: BTreeMap<i64, u64>,
}

#[test]
fn the_reference_texts_have_their_known_dice_and_counts() {
    let known: Vec<Known> =
        serde_json::from_str(include_str!("../../../tests/reference/language.json")).unwrap();
    assert_eq!(known.len(), 21);
    for known in known {
        let expression = dice(&known.text);
        assert_eq!(Vec::from_iter(expression.sides()), known.dice, "{}", known.text);
        let (experiment, seed) =
            (&Experiment::from(Dice::collection(expression.clone())), &known.seed.parse().unwrap());
        let stream = Trial {
            run_name: "",
            experiment,
            size: known.rolls,
            replicate: 1,
            seed,
            generator: Generator::ChaCha8,
        }
        .stream();
        let mut counts = BTreeMap::new();
        (0..known.rolls).for_each(|roll| {
            *counts.entry(expression.results(&stream.draws_at(roll)).unwrap()[0]).or_default() += 1
        });
        assert_eq!(counts, known.counts, "{}", known.text);
    }
}

#[test]
fn each_form_gives_its_value() {
    let values = [
        ("floor(-7/2)", -4),
        ("floor(7/-2)", -4),
        ("mod(-7, 2)", 1),
        ("mod(7, -2)", -1),
        ("2+3×4−1", 13),
        ("not 1 > 2 and 2 ≥ 2 or 1 == 0", 1),
        ("(3 != 4) + (4 in {1..3, 5})", 1),
        ("lookup(18, {4: 14, 17..19: 7}, 0) + lookup(16, {4: 14, 17..19: 7}, 100)", 107),
        ("first(highest([1, 5, 3], 2), 1)", 5),
        ("first(lowest([4, 5, 3], 9), 1)", 3),
        ("first([4, 5, 3], -1)", 0),
        ("first(without([2, 1, 2, 3], [2, 7]), 2)", 3),
        ("without([2, 2, 2], [2, 2])", 2),
        ("nth([4, 6, 5], 2)", 5),
        ("nth([4, 6], 3) + nth([4, 6], 0)", 0),
        ("straight([2, 3, 3, 4, 5, 7])", 4),
        ("matches([2, 3, 2]) * 10 + distinct([2, 3, 2, 9])", 23),
        ("matches(repeat(0, 1)) + straight(repeat(-1, 1))", 0),
        ("count([1, 6, 3] != 3) + count([1, 6, 3] in {6})", 3),
        ("double_zero", -1),
    ];
    for (text, value) in values {
        assert_eq!(
            Evaluator::default().number(&Scope::with_state(&Context::default(), &[]).number(text), &[]),
            Ok(value),
            "{text}"
        );
    }
}

#[test]
fn a_roll_shows_what_became_of_each_die() {
    let rolls: [(&str, &[u32]); 9] = [
        ("a = d6; a + a", &[2]),
        ("2d6ro<=2", &[0, 0, 3, 5]),
        ("d6ro1!", &[0, 5, 1]),
        ("2d6e>=5>=4", &[4, 5, 0, 5]),
        ("2d6e6dl1", &[5, 2, 1, 0]),
        ("first(3d6kh3, 1)", &[0, 4, 2]),
        ("(d3)d6", &[1, 3, 4, 5]),
        ("if d2 = 1 then d4 else d8", &[1, 3, 7]),
        ("repeat(2, spin in red)", &[0, 1]),
    ];
    let shown = rolls.map(|(text, draws)| {
        let dice = Expression::parse(text, 1).unwrap();
        let roll = dice.roll(draws).unwrap();
        let cells = dice.trace_headings().into_iter().zip(dice.trace_cells(&roll));
        let cells = Vec::from_iter(cells.map(|(heading, cell)| {
            format!("{heading}={}", cell.map_or(String::new(), |face| face.to_string()))
        }));
        format!("{text} gives {}\n    {}\n    {}\n", roll.totals[0], dice.shown_dice(&roll), cells.join(" "))
    });
    insta::assert_snapshot!(shown.concat());
}

#[test]
fn each_form_has_a_standard_spelling_and_words() {
    let texts = [
        "d20+5 >= 15",
        "A = 1d20;\nif a == 20 then 4d6+3 else if a+5 ≥ 15 then 2d6+3 else 0;",
        "8d6 / (if d20+2 >= 15 then 2 else 1)",
        "2d6ro<3",
        "max(d8!, d6!, d6+d6)",
        "6d10e10>=8",
        "4d6e>4dl",
        "p = 6d10; count(p >= 7) - count(p = 1)",
        "highest(repeat(6, 4d6dl1), 1)",
        "p = 5d6; matches(p) = 3 and distinct(p) = 2",
        "matches(23d365) >= 2",
        "repeat(24, (2d6) = 12) >= 1",
        "repeat(100, if spin in red then 1 else -1)",
        "spin in {double_zero, 0}",
        "(d4)d6",
        "(1+1)d(2*3)*2",
        "d20 + (d4>=3)",
        "d20 > d20",
        "t = (2d6); not t in {7, 11}",
        "d{1..20:2, 0}",
        "lookup(2d6, {12: 30, 2..3: 7}, -1)",
        "nth(without([2d6, (2d4)], 1), 2) + straight(first(5d6, d4))",
        "mod(abs(d6-d6), 2)",
    ];
    insta::assert_snapshot!(texts.map(|text| format!("{text:?}\n    {}\n", dice(text).in_words())).concat());
}

#[test]
fn a_yes_or_no_is_told_from_a_number() {
    for text in ["d20>=15", "2d20kh1>=15", "(2d6) >= 7", "a = d6>3; a", "if d2=1 then d6>3 else d4>3"] {
        assert!(dice(text).outcome_type().eq(&crate::outcome::OutcomeType::YesOrNo), "{text}");
    }
    for text in ["2d6>=5", "d6e6>=5", "(1)d6>=5", "count(d6 >= 5)", "if d2=1 then d6>3 else 0", "d{0,1}"] {
        assert!(!dice(text).outcome_type().eq(&crate::outcome::OutcomeType::YesOrNo), "{text}");
    }
}

#[test]
fn a_rolled_count_has_places_for_its_highest_value_that_has_any_chance() {
    let counts = [
        ("(mod(2*d6, 4))d7", 2),
        ("(10d6-10d6)d7", 50),
        ("(count(20d6 = 3))d7", 20),
        ("(-d4)d7", 0),
        ("(if (d6) = 7 then 9 else 2)d7", 2),
    ];
    for (text, count) in counts {
        assert_eq!(dice(text).sides().filter(|&sides| sides == 7).count(), count, "{text}");
    }
}

#[test]
fn totals_that_cannot_occur_are_not_counted() {
    let counts = [
        ("3d6*1000000", 16),
        ("repeat(100, d6*1000000) + 100d6*1000000", 1001),
        ("repeat(100, if spin = 7 then 35000000 else -1)", 101),
        ("a = d1000; a*a*a", 1000),
        ("2d{0,1,1000000000}", 6),
    ];
    for (text, count) in counts {
        assert_eq!(dice(text).total_count(), count, "{text}");
    }
}

#[test]
fn the_identity_holds_the_parameters_and_just_what_else_the_rolls_depend_on() {
    let context = Context {
        explode_depth: Some(5),
        wheel: Wheel::American,
        data: Default::default(),
        is_literal: false,
        parameters: vec![("Bonus".to_owned(), crate::language::Parameter::Whole(-2))],
    };
    let identity = |text| {
        let settings = Expression::read(text, &context).unwrap().identity();
        Vec::from_iter(settings.iter().map(|(key, value)| format!("{key}={value}"))).join(" | ")
    };
    assert_eq!(identity("d20 + bonus"), "dice=d20-2");
    assert_eq!(identity("d20\t>= BONUS"), "dice=(d20) >= -2");
    assert_eq!(identity("d6e6 + spin"), "dice=d6e6+spin | explode_depth=5 | wheel=american");
    assert_eq!(Expression::read("spin", &context).unwrap().results(&[37]).unwrap()[0], -1);
}
