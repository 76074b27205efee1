use std::ops::Range;

use proptest::prelude::*;
use proptest::sample::select;
use serde_json::Value;

use super::compiler::Compiler;
use super::machine::Machine;
use super::program::Program;
use super::{EachRoll, bytes_per_thread, count_rolls, work_per_roll};
use crate::combinations::{Counted, ResultCounter};
use crate::language::tree::{MAX_VALUE, Number};
use crate::language::{Context, Evaluator, Expression, Scope, StreamDraws, random};
use crate::simd::{InstructionSet, Vector, VectorWork};
use crate::stream::{Dealer, Generator, Stream, VARYING};
use crate::testing::{dice, repeatable};

struct Rolling<'a>(&'a Expression, Stream, Range<u64>);

impl VectorWork for Rolling<'_> {
    type Output = Counted;

    fn run<V: Vector>(self) -> Counted {
        count_rolls::<V>(self.0, self.1, self.2).unwrap()
    }
}

fn stream(dice: &Expression, size: u64, seed: &str, generator: Generator) -> Stream {
    Stream::new(dice.sides().collect(), size, 1, &seed.parse().unwrap(), generator)
}

fn counted_by_the_twin(dice: &Expression, stream: &Stream, stretch: Range<u64>) -> Counted {
    let mut counter = ResultCounter::new(&dice.are_real());
    stretch
        .map(|position| dice.roll_at(stream, position).unwrap())
        .filter(|roll| roll.is_kept)
        .for_each(|roll| counter.add(&roll.totals, 1));
    counter.finish()
}

fn first_totals(dice: &Expression, stream: &Stream, count: u64) -> Vec<Vec<i64>> {
    let of_result = |result: usize| {
        (0..count).map(|position| dice.roll_at(stream, position).unwrap().totals[result]).collect()
    };
    (0..dice.outputs().len()).map(of_result).collect()
}

fn assert_kernels_equal_the_twin(dice: &Expression, generator: Generator, stretch: Range<u64>) {
    assert!(
        super::compiled::compiled(dice).is_some(),
        "{dice} is left to the twin, and would be compared with itself"
    );
    let stream = stream(dice, 1 << 20, "twin", generator);
    let expected = counted_by_the_twin(dice, &stream, stretch.clone());
    for set in InstructionSet::under_test() {
        let counts = set.run(Rolling(dice, stream.clone(), stretch.clone()));
        assert!(counts == expected, "{} differs on {dice} at {stretch:?}", set.name());
    }
    let first = first_totals(dice, &stream, 3);
    assert_eq!(
        InstructionSet::detect().last().unwrap().run(EachRoll(dice, &stream, 0..3)).unwrap(),
        first,
        "{dice}"
    );
}

fn check(text: &str, stretch: Range<u64>) {
    assert_kernels_equal_the_twin(&dice(text), Generator::ChaCha8, stretch);
}

#[test]
fn every_kernel_deals_cards_as_the_twin_does() {
    let known: Vec<Value> = serde_json::from_str(include_str!("../../tests/reference/cards.json")).unwrap();
    known.iter().for_each(|known| check(known["text"].as_str().unwrap(), 3..1500));
}

#[test]
fn every_kernel_rolls_several_results_loops_and_symbols_as_the_twin_does() {
    let known: Vec<Value> = serde_json::from_str(include_str!("../../tests/reference/results.json")).unwrap();
    known.iter().for_each(|known| check(known["text"].as_str().unwrap(), 3..700));
    check("(a: d1000 * 1000000, b: d1000 * 100000000, c: d1000000, e: d3)", 0..500);
}

#[test]
fn every_kernel_draws_reals_as_the_twin_does() {
    let known: Vec<Value> = serde_json::from_str(include_str!("../../tests/reference/reals.json")).unwrap();
    let more = [
        "x = normal(d3, d2); (x, y: -exp(x) / d4, z: floor(3 * x), big: x > 2) given x < 4",
        "p = repeat(5, uniform(-1, d2)); median(p) + percentile(p, 10) * highest(p, 2) - count(p > 0.5)",
        "if d9 = 1 then ln(exponential(rate: d3)) else cos(d6!) ^ d2 + abs(min(uniform(-1, 1), 0.25))",
        "poisson(uniform(0, 9)) + binomial(d30, d{0.25, 1}) + chance(uniform(0, 1))",
        "variance(resample([normal(0, 1), 2, keep(4d6 > 2)])) + mean(draw(2, repeat(3, normal(0, 1))))",
        "fold(i in {1..4}, t = 1: t * uniform(0.5, 2))",
    ];
    known
        .iter()
        .map(|known| known["text"].as_str().unwrap())
        .chain(more)
        .for_each(|text| check(text, 3..700));
    // Enough for the counter to find its slots.
    check("normal(0, 1)", 0..70_000);
}

#[test]
fn the_first_roll_without_a_value_is_the_one_that_is_named() {
    for text in ["sqrt(normal(3, 1))", "0 * ln(d500 - 1) < 1", "normal(0, normal(3, 1))", "exp(d712)"] {
        let dice = dice(text);
        let stream = stream(&dice, 9000, "twin", Generator::ChaCha8);
        let expected = (0..9000).find_map(|position| dice.results_at(&stream, position).err());
        for set in InstructionSet::under_test() {
            assert_eq!(
                set.run(EachRoll(&dice, &stream, 0..9000)).unwrap_err(),
                *expected.as_ref().unwrap(),
                "{text}"
            );
        }
    }
}

#[test]
fn urns_of_few_kinds_are_drawn_from_as_the_twin_does() {
    for urn in [
        "{1: 3, 0: 4}",
        "{5: 9}",
        "{1: 1, 20: 300, 300: 2}",
        "{7: 2, 1, 7: 250, 1: 3}",
        "{0: 70000, 1: 50000}",
    ] {
        for count in ["1", "7", "11", "d14-2"] {
            check(&format!("p = draw({count}, {urn}); p + 7 * at(p, 1) + 50 * at(p, 7)"), 0..300);
        }
    }
}

/// Rolls a text whose varying places are all dealt the same word.
struct WithWord<'a>(&'a Expression, &'a Stream, u32);

impl VectorWork for WithWord<'_> {
    type Output = Vec<i64>;

    fn run<V: Vector>(self) -> Vec<i64> {
        let (WithWord(dice, stream, word), mut compiler) = (self, Compiler::new());
        let total = compiler.number(&dice.tree().results[0]).unwrap();
        let mut machine = Machine::new(Program::new(compiler.graph, &[(total, total.frame())]).into(), 100);
        let mut deal = |place: usize, _: Option<&[u8]>, out: &mut [u8]| match stream.sides()[place] {
            VARYING => bytemuck::cast_slice_mut(out).fill(word),
            _ => Dealer::<V>::new(stream.clone()).deal(place, 0..100, None, out),
        };
        machine
            .run::<V>(100, &mut deal, &|lane| Some(StreamDraws { stream, turn: 0, position: lane as u64 }));
        let mut totals = Vec::new();
        machine.pick(0, &Vec::from_iter(0..100), &mut totals);
        totals
    }
}

#[test]
fn a_word_that_does_not_settle_its_draw_is_left_to_the_reference() {
    let texts = [
        ("draw(1, {1..52})", 0),
        ("draw(1, {1..300})", 0),
        ("d(n = d6+2; n)", 0),
        ("chance(0.5)", 1 << 31),
        ("chance(d{1,1} / d{2,2})", 1 << 31),
    ];
    for (text, word) in texts {
        let dice = dice(text);
        let stream = stream(&dice, 100, "twin", Generator::ChaCha8);
        let expected =
            Vec::from_iter((0..100).map(|position| dice.roll_at(&stream, position).unwrap().totals[0]));
        for set in InstructionSet::under_test() {
            assert_eq!(set.run(WithWord(&dice, &stream, word)), expected, "{text} on {}", set.name());
        }
    }
}

#[test]
fn every_kernel_gives_the_known_counts() {
    let files = [
        (include_str!("../../tests/reference/expressions.json"), ["dice", "size"], 3),
        (include_str!("../../tests/reference/language.json"), ["text", "rolls"], 21),
    ];
    for (file, [text, size], texts) in files {
        let known: Vec<Value> = serde_json::from_str(file).unwrap();
        assert_eq!(known.len(), texts);
        for known in known {
            let (dice, size) = (dice(known[text].as_str().unwrap()), known[size].as_u64().unwrap());
            let stream = stream(&dice, size, known["seed"].as_str().unwrap(), Generator::ChaCha8);
            for set in InstructionSet::under_test() {
                let counts = set.run(Rolling(&dice, stream.clone(), 0..size));
                let counts: Value =
                    counts.each[0].occurring().map(|(total, count)| (total.to_string(), count)).collect();
                assert_eq!(counts, known["counts"], "{dice} on {}", set.name());
            }
        }
    }
}

#[test]
fn lanes_are_wide_enough_on_both_sides_of_each_width() {
    let texts = [
        "highest(repeat(3, D))-7",
        "(D) + d2 - 1",
        "d3 - (D)",
        "(D) * (d3-2)",
        "(D) / -d4 + mod(-(D), d7)",
        "floor(-(D) / (1 + (D))) + mod(D, -3)",
        "max((D) - 1, d2) >= (D)",
        "if d2 = 1 then (D) else -1",
        "p = first(repeat(4, D), d5-1); matches(p) + 5*straight(p) + 25*count(p < (D)) + nth(p, 2)",
        "lowest(without(repeat(4, D), D), 2)",
        "lookup(D, {0: 256, 1: -1}, d6) + ((D) in {1, 3, 5, 255..256})",
    ];
    for edge in [1i64 << 7, 1 << 8, 1 << 16, 1 << 22, 1 << 32, 1 << 46] {
        for top in [edge - 2, edge - 1, edge] {
            let die = format!("lookup(d4, {{1: 0, 2: 1, 3: {}}}, {top})", top - 1);
            texts.iter().for_each(|text| check(&text.replace('D', &die), 0..100));
        }
    }
    // 2^29 eight times over would wrap round to 0 in 32 bits.
    let exploding = Expression::parse("count(9d{0,536870912,536870912,536870912}!kh5 > 0)", 7).unwrap();
    assert_kernels_equal_the_twin(&exploding, Generator::ChaCha8, 0..300);
}

#[test]
fn every_way_of_keeping_agrees_with_the_twin() {
    for pool in ["40d3", "40d20", "33d300", "(d30)d6", "12d4e4", "70d{-9,0,300}"] {
        for count in ["1", "2", "11", "31", "d45-3"] {
            for kept in ["highest", "lowest"].map(|best| format!("{best}({pool}, {count})")) {
                check(&format!("p = {kept}; 50*p + count(p >= 3) - count(p = 2)"), 0..25);
            }
            check(&format!("nth({pool}, {count})"), 0..25);
        }
    }
    check("1000d6kh500", 0..20);
    check("matches(300d2) + 1000*count(300d2 >= d2)", 0..20);
}

#[test]
fn dice_that_few_rolls_need_are_dealt_to_those_on_both_sides_of_a_block() {
    for text in ["if d200 = 1 then d6 + d20 + d1000 + d5000 else 0", "d30!", "d100ro1", "d9000 > 5 or d2 = 1"]
    {
        check(text, 0..8200);
        check(text, 3968..4300);
        check(text, 8101..8300);
    }
}

#[test]
fn totals_that_are_far_apart_take_no_room_between_them() {
    for text in ["3d6*1000000", "7-(d6-d8)*1000", "(d3-2)*1000000000000000", "d1000*d1000*1000+d2"] {
        check(text, 0..500);
    }
    assert!(bytes_per_thread(&dice("3d6*1000000")) < 1 << 20);
}

#[test]
fn the_deepest_texts_compile_on_a_thread_with_the_usual_stack() {
    check(&format!("2*d2{}", "-d2".repeat(480)), 0..3);
    check(&format!("{}d6{}", "abs(1-".repeat(45), ")".repeat(45)), 0..3);
}

#[test]
fn a_text_of_too_many_steps_is_left_to_the_twin() {
    let long = "p = 200d1000; repeat(100, matches([p, d1000]))";
    assert!(work_per_roll(&dice(long)) > 10 * work_per_roll(&dice("matches(1000d1000)")));
    let (long, set) = (dice(long), InstructionSet::under_test().next().unwrap());
    assert!(super::compiled::compiled(&long).is_none());
    let stream = stream(&long, 9, "twin", Generator::ChaCha8);
    let expected = counted_by_the_twin(&long, &stream, 3..5);
    assert!(set.run(Rolling(&long, stream, 3..5)) == expected);
}

#[test]
fn explosions_without_limit_are_rolled_as_the_twin_does() {
    let texts = [
        "d2!",
        "max(d8!, d6!)",
        "6d10e10>=8",
        "(d2!) >= 12",
        "3d2ro1!kh2 * 7",
        "2d6e>=2",
        "d{0, 1: 30}!",
        "d{-2, -1}!",
        "p = 3d2e2dl1; matches(p) + 50 * at(p, 7)",
        "(d2!)d2!",
        "(min(d2!, 10))d3e3",
        "(d2! - 8)d6",
        "n = d2!; (d2!)d(n)",
        "draw(d2!, {1..12})",
        "if d2 = 1 then repeat(3, d2!) else d3!",
    ];
    for text in texts {
        let dice = Expression::parse(text, None).unwrap();
        assert_kernels_equal_the_twin(&dice, Generator::ChaCha8, 6001..10_500);
        assert_kernels_equal_the_twin(&dice, Generator::ChaCha8, (1 << 40) - 700..(1 << 40) + 700);
        let stream = stream(&dice, 600, "first", Generator::ChaCha12);
        let first = first_totals(&dice, &stream, 600);
        assert_eq!(
            InstructionSet::detect().last().unwrap().run(EachRoll(&dice, &stream, 0..600)).unwrap(),
            first,
            "{text}"
        );
    }
}

#[test]
fn rare_explosions_are_gathered_and_rolled_as_the_twin_does() {
    for text in ["max(d8!, d6!)", "3d6e6>=5", "2d5ro1! + d3000", "n = d6!; d(n) + chance(1 / 3.0) + d100"] {
        let (dice, edge) = (Expression::parse(text, None).unwrap(), 7 << 32);
        assert_kernels_equal_the_twin(&dice, Generator::ChaCha8, edge - 40_000..edge + 40_000);
    }
}

/// The sums were computed in Python, from the specification.
#[test]
fn further_draws_are_the_known_ones() {
    for (text, sum) in [("d2!", 2954), ("(d2!)d6", 10_518)] {
        let dice = Expression::parse(text, None).unwrap();
        let stream = stream(&dice, 1000, "2026", Generator::ChaCha8);
        assert_eq!(
            (0..1000).map(|position| dice.roll_at(&stream, position).unwrap().totals[0]).sum::<i64>(),
            sum
        );
    }
}

#[test]
fn a_roll_that_stays_within_its_places_is_that_of_a_depth_of_3() {
    for text in ["2d2!", "3d3ro1e3kh2", "(d2!)d6", "n = 2d3!; (n)d4!", "draw(d2!, {1..20})", "n = d2!; 2d(n)"]
    {
        let [capped, unlimited] = [Some(3), None].map(|depth| Expression::parse(text, depth).unwrap());
        assert!(capped.sides().eq(unlimited.sides()) && capped.identity() != unlimited.identity(), "{text}");
        let (stream, mut further) = (stream(&capped, 500, "same", Generator::ChaCha8), 0);
        for position in 0..500 {
            let roll = unlimited.roll_at(&stream, position).unwrap();
            match unlimited.trace_cells(&roll).last().unwrap() {
                Some(_) => further += 1,
                None => assert_eq!(roll, capped.roll_at(&stream, position).unwrap(), "{text}"),
            }
        }
        assert!((1..250).contains(&further), "{text}");
    }
}

proptest! {
    #![proptest_config(repeatable(1))]

    #[test]
    fn every_kernel_equals_the_twin_on_any_text_with_no_limit(text in random::text(), start in 0..9000u64) {
        if let Some(dice) = Expression::parse(&text, None).ok().filter(Expression::explodes_without_limit) {
            assert_kernels_equal_the_twin(&dice, Generator::ChaCha8, start..start + 200);
        }
    }

    #[test]
    fn every_kernel_equals_the_twin_on_any_text(
        text in random::text(),
        generator in select(&Generator::ALL[..]),
        start in prop_oneof![Just(0), 3900..4100u64, 8000..8200u64],
        length in 1..200u64,
    ) {
        assert_kernels_equal_the_twin(&Expression::parse(&text, 2).unwrap(), generator, start..start + length);
    }
}

/// Gives the value of a number for each pair of states, or none where it fails.
struct WithState<'a>(&'a Number, &'a [[i64; 2]]);

impl VectorWork for WithState<'_> {
    type Output = Vec<Option<i64>>;

    fn run<V: Vector>(self) -> Self::Output {
        let (WithState(number, states), mut compiler) = (self, Compiler::new());
        compiler.state = [(); 2].map(|()| compiler.graph.input(-MAX_VALUE..=MAX_VALUE)).into();
        let outputs = [compiler.number(number).unwrap(), compiler.has_failed];
        let program = Program::new(compiler.graph, &outputs.map(|value| (value, value.frame())));
        let mut machine = Machine::new(program.into(), states.len());
        for part in 0..2 {
            let lanes = bytemuck::cast_slice_mut::<u8, i64>(machine.input(part));
            lanes.iter_mut().zip(states).for_each(|(lane, state)| *lane = state[part] + MAX_VALUE);
        }
        machine.run::<V>(states.len(), &mut |_, _, _| unreachable!("it has no dice"), &|_| {
            unreachable!("it has no dice")
        });
        let (lanes, mut numbers, mut have_failed) =
            (Vec::from_iter(0..states.len() as u16), Vec::new(), Vec::new());
        machine.pick(0, &lanes, &mut numbers);
        machine.pick(1, &lanes, &mut have_failed);
        numbers
            .into_iter()
            .zip(have_failed)
            .map(|(number, has_failed)| (has_failed == 0).then_some(number))
            .collect()
    }
}

#[test]
fn a_state_makes_a_number_fail_exactly_where_the_twin_does() {
    let edges =
        [0, 1, 7, 1 << 32, MAX_VALUE / 7, MAX_VALUE - 1, MAX_VALUE].map(|edge| [edge, -edge]).concat();
    let states = Vec::from_iter(edges.iter().flat_map(|&x| edges.iter().map(move |&y| [x, y])));
    let scope = Scope::with_state(&Context::default(), &["x", "y"]);
    for text in [
        "x + y - 1",
        "x * y",
        "7 * x / y",
        "mod(x, y) > 3",
        "if y = 0 then 5 else floor(x / y)",
        "y = 0 or floor(x / y) > 1 and x * x > y",
        "lookup(x, {0: 1, 7: 2}, floor(y / x))",
        "highest([x, y, 7, x], y) + nth([x, y, 1], x)",
    ] {
        let number = scope.number(text);
        let expected =
            Vec::from_iter(states.iter().map(|state| Evaluator::default().number(&number, state).ok()));
        for set in InstructionSet::under_test() {
            assert_eq!(set.run(WithState(&number, &states)), expected, "{text} on {}", set.name());
        }
    }
}
