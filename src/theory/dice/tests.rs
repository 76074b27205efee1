use std::collections::BTreeMap;

use proptest::prelude::*;
use serde::Deserialize;

use super::*;
use crate::language::tree::Tree;
use crate::language::{Context, Scope, random};
use crate::testing::{dice, repeatable};
use crate::theory::testing::{assert_close, for_each_roll};

/// Without falling back on counting every case.
pub(super) fn chances(tree: &Tree, budget: &mut Budget) -> Result<ByTotal<Chance>, Halt> {
    solve(&tree.bindings, &Vec::from_iter(&tree.results), budget).map(|table| table.by_total())
}

/// As the solver gives them, without making them add up to 1.
fn solved(dice: &Expression) -> BTreeMap<i64, f64> {
    let chances = chances(dice.tree(), &mut Budget::new(BUDGET))
        .unwrap_or_else(|_| panic!("{dice} is past the budget"));
    chances.occurring().map(|(total, chance)| (total, chance.to_f64())).collect()
}

fn by_row(table: Budgeted<Joint>) -> BTreeMap<Vec<i64>, f64> {
    table.unwrap().rows().map(|(row, chance)| (row.to_vec(), chance.to_f64())).collect()
}

fn solved_together(dice: &Expression) -> BTreeMap<Vec<i64>, f64> {
    by_row(solve(&dice.tree().bindings, &Vec::from_iter(&dice.tree().results), &mut Budget::new(BUDGET)))
}

fn counted_together(dice: &Expression, needs_order: bool) -> BTreeMap<Vec<i64>, f64> {
    let cases = Cases::new(Vec::from_iter(dice.tree().parts()).into_iter(), needs_order);
    by_row(count(
        &dice.tree().bindings,
        &Vec::from_iter(&dice.tree().results),
        cases,
        &mut Budget::new(BUDGET),
    ))
}

#[track_caller]
fn assert_same<K: Ord + std::fmt::Debug>(
    chances: &BTreeMap<K, f64>,
    expected: &BTreeMap<K, f64>,
    text: &str,
) {
    assert_eq!(Vec::from_iter(chances.keys()), Vec::from_iter(expected.keys()), "{text}");
    for (total, &expected) in expected {
        assert_close(chances[total], expected, 1e-11, (text, total));
    }
}

fn assert_equals_brute_force(text: &str) {
    let dice = Expression::parse(text, 2).unwrap_or_else(|error| panic!("{text}: {error}"));
    let (sides, mut chances) = (Vec::from_iter(dice.sides()), BTreeMap::new());
    for_each_roll(&sides, |draws| *chances.entry(dice.results(draws).unwrap().to_vec()).or_default() += 1.0);
    chances.values_mut().for_each(|ways| *ways /= f64::from(sides.iter().product::<u32>()));
    let solved =
        solve(&dice.tree().bindings, &Vec::from_iter(&dice.tree().results), &mut Budget::new(BUDGET));
    // What is filtered face by face has lost its order, so a question about that is counted.
    let is_counted =
        solved.is_err() && text.contains("keep(x") && dice.tree().parts().any(|part| part.needs_order());
    assert_same(&if is_counted { counted_together(&dice, true) } else { by_row(solved) }, &chances, text);
}

#[test]
fn several_results_loops_and_symbols_have_their_known_chances_in_few_operations() {
    #[derive(Deserialize)]
    struct Known {
        text: String,
        results: Vec<String>,
        chances: BTreeMap<String, f64>,
    }
    let reference: Vec<Known> =
        serde_json::from_str(include_str!("../../../tests/reference/results.json")).unwrap();
    assert_eq!(reference.len(), 16);
    for Known { text, results, chances } in reference {
        let dice = dice(&text);
        assert!(
            dice.outputs().iter().map(|output| &output.name).filter(|name| !name.is_empty()).eq(&results)
        );
        let mut solved = by_row(
            solve(&dice.tree().bindings, &Vec::from_iter(&dice.tree().results), &mut Budget::new(BUDGET / 8))
                .inspect_err(|_| panic!("{text}")),
        );
        solved.retain(|row, _| dice.keeps(row));
        let kept: f64 = solved.values().sum();
        let name = |row: Vec<i64>| Vec::from_iter(row.iter().map(i64::to_string)).join(" ");
        assert_same(
            &solved.into_iter().map(|(row, chance)| (name(row), chance / kept)).collect(),
            &chances,
            &text,
        );
    }
}

#[test]
fn the_reference_texts_have_their_chances() {
    #[derive(Deserialize)]
    struct Known {
        text: String,
        chances: BTreeMap<i64, f64>,
    }
    let reference: Vec<Known> =
        serde_json::from_str(include_str!("../../../tests/reference/language.json")).unwrap();
    assert_eq!(reference.len(), 21);
    for Known { text, chances } in reference {
        assert_same(&solved(&dice(&text)), &chances, &text);
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 600, ..repeatable(20) })]

    #[test]
    fn the_solver_agrees_with_counting_every_case(text in random::text()) {
        let dice = Expression::parse(&text, 2).unwrap();
        let cases = Cases::new(Vec::from_iter(dice.tree().parts()).into_iter(), true);
        if cases.operations() < 1_000_000 && chances(dice.tree(), &mut Budget::new(PROBE)).is_ok() {
            assert_same(&solved_together(&dice), &counted_together(&dice, true), &text);
        }
    }
}

fn unlimited(text: &str) -> Expression {
    Expression::parse(text, None).unwrap_or_else(|error| panic!("{text}: {error}"))
}

#[test]
fn explosions_without_limit_are_solved_as_the_evaluator_counts_them() {
    let texts = [
        "2d2!",
        "2d3ro1!",
        "max(d3!, d2!)",
        "3d3!kh2",
        "2d3e3>=2",
        "2d2e2dl1",
        "p = 2d3e3; matches(p) + at(p, 2)",
        "(min(d2!, 11))d2",
        "n = d2!; d(n)",
        "draw(d2!, {1..10})",
        "each(x in 2d2!: x > 9)",
    ];
    for text in texts {
        let dice = unlimited(text);
        let (solved, counted) = (solved_together(&dice), counted_together(&dice, text.contains("at(")));
        for total in solved.keys().chain(counted.keys()) {
            let [solved, counted] = [&solved, &counted].map(|all| all.get(total).copied().unwrap_or(0.0));
            assert!(
                (solved - counted).abs() <= 1e-25 + 1e-10 * counted,
                "{text} at {total:?}: {solved}, {counted}"
            );
        }
    }
}

#[test]
fn explosions_without_limit_have_their_means_in_a_part_of_the_budget() {
    let means = [
        ("d2!", 3.0),
        ("6d10e10>=8", 2.0),
        ("(d4!)d6", 35.0 / 3.0),
        ("n = d6!; d(n)", 2.6),
        ("(d6!)d6!", 4.2 * 4.2),
        ("(2d6e6)d6e6", 8.4 * 4.2),
        ("(d20!)d2", 1.5 * 10.5 * 20.0 / 19.0),
        ("100d6!", 420.0),
        ("4d6e>=2", 84.0),
    ];
    for (text, expected) in means {
        let chances = chances(unlimited(text).tree(), &mut Budget::new(BUDGET / 4)).expect(text);
        let mean = chances.occurring().map(|(total, chance)| total as f64 * chance.to_f64()).sum();
        assert_close(mean, expected, 1e-11, text);
    }
}

#[test]
fn tests_of_the_places_of_a_deal_add_up_as_counting_finds() {
    let texts = [
        "h = draw(6, {1..6}); each(i in {1..6}: at(h, i) = i)",
        "h = draw(4, {1..3: 2, 9}); 5 + 3 * (at(h, 4) >= 2) - (at(h, 1) = 9) + (at(h, 4) = 3) + (at(h, 7) = 0)",
        "h = draw(4, {1..5}); each(i in {1..4}: at(h, i) in {1, 2}) + at(h, 1)",
        "h = draw(d4, {1..5}); each(i in {1..4}: at(h, i) > i)",
        "h = draw(3, {1..4}); g = draw(2, {1, 1, 2}); (at(h, 2) = 2) + (at(g, 2) = 2) + (at(h, 3) = 1)",
        "h = draw(3, {1..4}); highest(repeat(2, (at(h, 2) = d2) + (at(h, 3) = 1)))",
    ];
    for text in texts {
        let dice = dice(text);
        assert_same(&solved_together(&dice), &counted_together(&dice, true), text);
    }
}

#[test]
fn a_matching_problem_of_13_places_takes_few_operations() {
    let hats = dice("hats = draw(13, {1..13}); each(i in {1..13}: at(hats, i) = i)");
    let chances = chances(hats.tree(), &mut Budget::new(PROBE)).unwrap();
    // There are 2,290,792,932 derangements of 13 things.
    assert_close(chances.get(0).to_f64(), 2_290_792_932.0 / 6_227_020_800.0, 1e-12, "no match");
}

#[test]
fn repeated_dice_stay_apart_in_a_pool_with_their_own_counts() {
    assert_equals_brute_force(
        "n = (d2); q = repeat(2, d2 + n); matches([[keep(x in [2, [q], n]: x not in [n])], [q]])",
    );
}

#[test]
fn a_number_among_many_dice_takes_few_operations() {
    for pool in ["without(q, [n])", "highest([q, n], 3)", "without([q, n], 2)"] {
        let dice = dice(&format!("n = (d2); q = 30d10; {pool} + lowest(q)"));
        assert!(chances(dice.tree(), &mut Budget::new(BUDGET / 8)).is_ok(), "{pool}");
    }
}

/// Texts that ask several things of the same few rolls, which is where the solver has most to decide.
fn entangled_text() -> impl Strategy<Value = String> {
    fn one_of(texts: &'static [&'static str]) -> impl Strategy<Value = String> {
        prop::sample::select(texts).prop_map(String::from)
    }
    // A loop's name differs from those of the loops within it.
    let fill = |(form, a, b): (String, String, String)| {
        form.replace('X', &format!("x{}", a.len() + b.len())).replace('A', &a).replace('B', &b)
    };
    let small = || one_of(&["0", "1", "2", "2", "3", "n", "n - 1", "count(p >= 2)", "lowest(q)"]);
    let pool = one_of(&["p", "p", "q", "[n]", "[[p], [q]]", "[2, [q], n]"]).prop_recursive(3, 4, 2, move |pool| {
        let cut = one_of(&["highest(A, B)", "lowest(A, B)", "first(A, B)"]);
        let pair = one_of(&["keep(X in [A]: X not in [B])", "without(A, B)", "[[A], [B]]"]);
        prop_oneof![3 => (cut, pool.clone(), small()).prop_map(fill), 1 => (pair, pool.clone(), pool).prop_map(fill)]
    });
    let question = one_of(&[
        "(A)",
        "count(A > (B))",
        "count(A in {1, 3})",
        "nth(A, B)",
        "matches(A)",
        "distinct(A)",
        "straight(A)",
        "(matches(A) >= 2)",
        "size(keep(x in A: count(p = x) >= 2))",
        "highest(sets(A))",
        "fold(x in descending(A), t = 0: mod(2 * t + x, 5))",
        "(straight(A) = 2)",
        "min(distinct(A), 2)",
        "(count(A = 1) < 2)",
        "(B)",
    ]);
    let number = (question, pool, small()).prop_map(fill).prop_recursive(2, 4, 2, move |number| {
        let pair =
            one_of(&["(A + B)", "(A - B)", "(A * B)", "max(A, B)", "(A > B)", "(if n = 1 then A else B)"]);
        (pair, number.clone(), number).prop_map(fill)
    });
    let p =
        one_of(&["3d3", "2d2e2", "d3ro1e>=2", "(d3-1)d3", "3d{-1,1,2}", "[d2, d4]", "2d2e1dl1", "4d2kl3"]);
    let q = one_of(&["2d3", "[d4]", "d2e2", "repeat(2, d2 + n)", "repeat(2, count(p >= d2))", "2d{1,100}"]);
    (p, q, number).prop_map(|(p, q, number)| format!("n = (d2); p = {p}; q = {q}; {number}"))
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 1000, ..repeatable(11) })]

    #[test]
    fn random_texts_equal_brute_force(text in random::small_text()) {
        assert_equals_brute_force(&text);
    }

    #[test]
    fn random_questions_about_the_same_rolls_equal_brute_force(text in entangled_text()) {
        assert_equals_brute_force(&text);
    }
}

/// Compares the dice of `a` and `b` rank by rank.
fn comparisons(function: &str, relation: &str, count: u32) -> String {
    let comparison = |rank| match function {
        "nth" => format!("(nth(a, {rank}) {relation} nth(b, {rank}))"),
        _ => format!("(highest(lowest(a, {rank})) {relation} highest(lowest(b, {rank})))"),
    };
    Vec::from_iter((1..=count).map(comparison)).join(" + ")
}

#[test]
fn pools_that_are_walked_side_by_side_equal_brute_force() {
    for (function, relation) in
        ["nth", "lowest"].into_iter().flat_map(|it| [">", "<=", "=", "!="].map(|to| (it, to)))
    {
        assert_equals_brute_force(&format!("a = 4d3; b = 3d4; {}", comparisons(function, relation, 4)));
    }
    assert_equals_brute_force(&format!("b = 3d3; a = 3d4; matches(a) * ({})", comparisons("nth", ">=", 3)));
}

#[test]
fn chosen_texts_equal_brute_force() {
    for text in [
        "3d6*1000000 + d4",
        "repeat(3, d{0,1000000000} - d3)",
        "highest(4d{0,5,1000000}, 2)",
        "a = d6 + d4; b = a + d3; if a > 5 then b * a else b - d4",
        "lookup(2d4, {2..3: 7, 8: -1}, d3)",
        "a = spin; if a in red then a else double_zero",
        "min(d8, d6, 2d3) - abs(d4 - 3) + mod(d6, d3) + d6 / (0 - d2)",
        "p = 3d3e3; highest(p) - lowest(p, 2)",
    ] {
        assert_equals_brute_force(text);
    }
}

/// The birthdays are by formula, and the rest from icepool 2.1.3.
#[test]
fn large_pools_have_their_known_chances() {
    let known: [(&str, &[(i64, f64)]); 6] = [
        ("matches(100d365) >= 3", &[(1, 0.6458645065451722)]),
        ("straight(12d20)", &[(1, 0.006464621930241699), (7, 0.00949080229453125), (12, 1.05249375e-6)]),
        (
            "highest(repeat(24, 3d6), 6)",
            &[(18, 9.399612981435465e-57), (63, 4.547985703577586e-6), (108, 1.2338119112435187e-9)],
        ),
        (
            "p = 30d10e10; count(p >= 8) - count(p = 1)",
            &[(-30, 1e-30), (45, 1.0661735956839506e-18), (120, 2.05891132094649e-106)],
        ),
        (
            "a = 10d10; b = 10d10; count(a > highest(b))",
            &[(0, 0.7446139512701244), (5, 0.005987148320973872), (10, 2.29538361105285e-6)],
        ),
        (
            &format!("a = 10d10; b = 10d10; {}", comparisons("nth", ">", 10)),
            &[(0, 0.19434971443213675), (5, 0.08645654198435533), (10, 0.02509740012322063)],
        ),
    ];
    for (text, expected) in known {
        let chances = solved(&dice(text));
        expected
            .iter()
            .for_each(|(total, chance)| assert_close(chances[total], *chance, 1e-11, (text, total)));
    }
}

#[test]
fn a_chance_below_any_double_is_still_not_zero() {
    let ways = ways(&dice("(1000d6) = 6000")).unwrap().each.remove(0).unwrap();
    assert_eq!(ways.get(1).decimal(10), (7_059_104_586, -779));
}

#[test]
fn the_operations_are_those_spent_or_known_to_be_needed() {
    let easy = dice("straight(5d6)");
    let budget = |operations| chances(easy.tree(), &mut Budget::new(operations));
    assert!(budget(operations(&easy)).is_ok() && budget(operations(&easy) - 1).is_err());
    assert!((PROBE..2 * PROBE).contains(&operations(&dice("matches(100d365)"))));
    assert!((1_000_000_000..=BUDGET).contains(&operations(&dice("1000d2000"))));
}

#[test]
fn what_is_sure_to_be_too_much_is_given_up_at_once() {
    let mut budget = Budget::new(BUDGET);
    assert!(chances(dice("mod(d100000, d100000)").tree(), &mut budget).is_err());
    assert!(budget.spent() < BUDGET / 10);
}

#[test]
fn a_long_chain_of_names_is_solved_or_given_up_without_overflowing_the_stack() {
    let text = |names: usize| {
        let steps = (1..=names).map(|name| format!("a{name}=abs(a{}-d2);", name - 1));
        let all = Vec::from_iter((0..=names).map(|name| format!("a{name}"))).join("+");
        dice(&format!("a0=d2;{}{all}", String::from_iter(steps)))
    };
    assert_close(solved(&text(30)).values().sum(), 1.0, 1e-12, "30 names");
    assert!(chances(text(150).tree(), &mut Budget::new(BUDGET / 10)).is_err());
}

fn rows_of_game(roll: &str, numbers: &[&str], kept: i64) -> Vec<(Vec<i64>, f64)> {
    let mut scope = Scope::with_state(&Context::default(), &["kept"]);
    let bindings = scope.read_roll(roll).unwrap().tree.bindings;
    let numbers = Vec::from_iter(numbers.iter().map(|text| scope.number(text)));
    let rows = joint(&bindings, &Vec::from_iter(&numbers), &[kept], &mut Budget::new(BUDGET)).unwrap();
    rows.into_iter().map(|(values, chance)| (values, chance.to_f64())).collect()
}

#[test]
fn several_numbers_have_a_joint_distribution_for_a_given_state() {
    let rows =
        rows_of_game("thrown = first(5d2, 5 - kept)", &["matches(thrown)", "kept", "count(thrown = 1)"], 3);
    assert_eq!(rows, [(vec![1, 3, 1], 0.5), (vec![2, 3, 0], 0.25), (vec![2, 3, 2], 0.25)]);
}

#[test]
fn a_fault_marks_only_the_values_that_need_it() {
    let numbers = ["6 / (face - kept)", "if face = kept then 0 else 6 / (face - kept)"];
    assert_eq!(rows_of_game("face = d2", &numbers, 1), [(vec![FAULT, 0], 0.5), (vec![6, 6], 0.5)]);
    let most = 1_000_000_000_000_000;
    let rows = rows_of_game("face = d2", &["kept + face - 1 - 5", "kept * face"], most - 1);
    assert_eq!(rows, [(vec![FAULT, FAULT], 0.5), (vec![most - 6, most - 1], 0.5)]);
}
