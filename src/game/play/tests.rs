//! The table, the compiled rules and the remembered turns each equal the plain evaluator, on every kernel.

use proptest::prelude::*;
use proptest::sample::select;

use super::*;
use crate::experiment::Plan;
use crate::kinds::game::Game;
use crate::simd::InstructionSet;
use crate::testing::{plan, repeatable};

/// What the compiled rules and the remembered turns make of a stretch, and the table if there is one.
struct EveryWay<'a>(&'a Rules, &'a Stream, Range<u64>);

impl VectorWork for EveryWay<'_> {
    type Output = Vec<Result<Tally, Unplayed>>;

    fn run<V: Vector>(self) -> Self::Output {
        let EveryWay(rules, stream, stretch) = self;
        let compiled = CompiledRules::new(rules).tally::<V>(rules, stream, stretch.clone(), 4096).unwrap();
        let remembered = RememberedTurns::new(remembered::MOST_WORDS).tally::<V>(
            (rules, None),
            stream,
            stretch.clone(),
            1024,
        );
        let tabled = TransitionTable::of(rules).map(|table| table.tally::<V>(rules, stream.clone(), stretch));
        [compiled, remembered].into_iter().chain(tabled).collect()
    }
}

/// Gives whether each game has a table.
fn assert_all_ways_equal_the_twin(plan: &Plan, stretch: Range<u64>) -> Vec<bool> {
    let check = |trial: crate::experiment::Trial| {
        let (rules, stream) = (&trial.experiment.of_kind::<Game>().unwrap().rules, trial.stream());
        let expected = plain::tally((rules, None), &stream, stretch.clone());
        let mut ways = 0;
        for set in InstructionSet::under_test() {
            let tallies = set.run(EveryWay(rules, &stream, stretch.clone()));
            ways = tallies.len();
            assert_eq!(tallies, vec![expected.clone(); ways], "{} on {}", trial.run_name, set.name());
        }
        ways == 3
    };
    plan.trials().map(check).collect()
}

fn game(keys: &str) -> Plan {
    plan(&format!("[[game]]\nplays = 1e12\n{keys}"))
}

#[test]
fn the_reference_games_are_played_as_the_twin_plays_them_across_the_edge_of_a_batch() {
    let games = plan(include_str!("../../../tests/reference/games.toml"));
    let edge = batch::MOST_PLAYS as u64;
    let has_table = assert_all_ways_equal_the_twin(&games, edge - 1100..edge + 131);
    // The number of dice in Yahtzee and in Risk depends on the state.
    assert_eq!(has_table, [true, true, true, true, false, false, true]);
}

#[test]
fn dice_of_every_width_are_dealt_to_a_batch_that_thins_out() {
    let games = [
        "roll = 'a = d3; b = d1000'\nrules = [{ when = 'b < 70 * a', end = 'x' }]",
        "roll = 'a = d20; b = d100000'\nrules = [{ when = 'b < 700 * a', end = 'x' }]",
        "roll = 'a = d4000'\nrules = [{ when = 'a < 700', end = 'x' }]",
    ];
    for keys in games {
        for start in [0, 77, (1 << 39) - 500] {
            assert_all_ways_equal_the_twin(&game(keys), start..start + 1500);
        }
    }
}

#[test]
fn turns_that_explode_past_their_places_are_taken_as_the_twin_takes_them() {
    let keys = "state = { x = 0 }\nroll = 'a = d2!; b = (d2!)d3e3'\nmax_turns = 6\nscore = 'x + 1'\n\
                rules = [{ when = 'a > 12', end = 'far' }, { set = { x = 'x + a - b' } }, { when = 'x < -40', end = 'low' }]";
    assert_eq!(assert_all_ways_equal_the_twin(&game(keys), 70..2500), [false]);
}

#[test]
fn reals_in_a_state_are_played_as_the_twin_plays_them() {
    let games = [
        "roll = 'u = uniform(0, 1)'\nrules = [{ set = { x = 'x + u' } }, { when = 'x > 3', end = 'over' }]",
        "roll = 'a = d2'\nrules = [{ set = { x = 'if a = 1 then x * 1.5 else x * 0.6' } }]\nmax_turns = 20",
        "roll = 'a = poisson(x); z = normal(2, 1)'\nrules = [{ set = { x = 'a / 2.0 + sqrt(z)' } }]\nmax_turns = 3",
    ];
    for keys in games {
        assert_all_ways_equal_the_twin(&game(&format!("state = {{ x = 1 }}\nscore = 'x'\n{keys}")), 70..900);
    }
}

#[test]
fn a_table_takes_any_number_of_turns_at_once_and_answers_that_leave_gaps() {
    let rolls = [
        "a = spin in red",
        "a = 7 * ((2d6) > 8)",
        "p = 3d6; a = highest(p) * matches(p)",
        "b = d4; a = b * d3",
    ];
    for (roll, max_turns) in rolls.into_iter().flat_map(|roll| [7, 9, 10, 12].map(|turns| (roll, turns))) {
        let keys = format!(
            "state = {{ x = 0 }}\nroll = '{roll}'\nmax_turns = {max_turns}\nscore = 'x'\n\
             rules = [{{ when = 'a = 1 and x = 3', end = 'early' }}, {{ set = {{ x = 'x + a' }} }}, {{ when = 'x > 30', end = 'late' }}]"
        );
        assert_eq!(assert_all_ways_equal_the_twin(&game(&keys), 100..700), [true], "{keys}");
    }
}

#[test]
fn a_tiny_table_plays_to_the_last_turn_in_groups_that_end_one_by_one() {
    for (die, max_turns) in [("d6", 9), ("d20", 31), ("d6", 1000)] {
        let keys = format!(
            "state = {{ x = 3 }}\nroll = 'a = mod({die}, 3) - 1'\nmax_turns = {max_turns}\nscore = 'x'\n\
             rules = [{{ set = {{ x = 'x + a' }} }}, {{ when = 'x = 0', end = 'low' }}, {{ when = 'x = 8', end = 'high' }}]"
        );
        assert_eq!(assert_all_ways_equal_the_twin(&game(&keys), 70..4500), [true], "{keys}");
    }
}

#[test]
fn the_first_play_that_has_no_end_is_named() {
    for die in ["d6", "d1000"] {
        let plan = game(&format!("roll = 'a = {die}'\nrules = [{{ when = 'mod(a, 2) = 0', end = 'even' }}]"));
        let trial = plan.trials().next().unwrap();
        // As if this were the largest limit.
        let rules = Rules { max_turns: 7, ..trial.experiment.of_kind::<Game>().unwrap().rules.clone() };
        let expected = plain::tally((&rules, None), &trial.stream(), 70..4500);
        assert!(
            crate::experiment::PlayFault::from(expected.clone().unwrap_err())
                .to_string()
                .contains("still going after 7 turns")
        );
        for set in InstructionSet::under_test() {
            assert_eq!(set.run(EveryWay(&rules, &trial.stream(), 70..4500)), vec![expected.clone(); 3]);
        }
    }
}

#[test]
fn a_state_leaves_its_bounds_after_other_plays_have_taken_their_turn() {
    let keys = "state = { x = 0, y = 0 }\nroll = 'a = d3000'\nmax_turns = 6\nscore = 'x - y'\n\
                rules = [{ when = 'a = 1', set = { x = '300 * x + 200' } }, { set = { y = 'y - a' } }, { when = 'a > 2900', end = 'z' }]";
    assert_eq!(assert_all_ways_equal_the_twin(&game(keys), 0..9000), [false]);
}

#[test]
fn a_turn_that_needs_no_draw_is_remembered_too() {
    let keys = "state = { x = 0 }\nroll = 'a = if mod(x, 2) = 0 then 1 else d(x + 1) * chance(0.7)'\n\
                rules = [{ set = { x = 'x + a' } }, { when = 'x > 20', end = 'z' }]";
    assert_all_ways_equal_the_twin(&game(keys), 0..600);
}

/// With room for so many words.
struct Remembering<'a>(Playable<'a>, &'a Stream, usize);

impl VectorWork for Remembering<'_> {
    type Output = Result<Tally, Unplayed>;

    fn run<V: Vector>(self) -> Self::Output {
        RememberedTurns::new(self.2).tally::<V>(self.0, self.1, 70..900, 256)
    }
}

#[test]
fn bags_and_choices_are_remembered_and_forgotten_as_the_twin_plays_them() {
    let urn = "state = { urn = '{0: 2, 1}' }\nroll = 'ball = draw(1, urn)'\nscore = 'count(urn = 1)'\n\
               rules = [{ set = { urn = '[urn, ball]' } }, { when = 'size(urn) = 12', end = 'full' }]";
    let deck = "state = { deck = '{1..9}', sum = 0 }\nroll = 'card = draw(1, deck)'\nscore = 'sum'\n\
                rules = [{ set = { deck = 'without(deck, card)', sum = 'sum + card' } }, { when = 'sum > 20', end = 'over' }]";
    let stakes = "state = { cash = 3 }\nroll = 'stake = choose({1..4}); wins = chance(60%)'\nmaximise = 'rich'\n\
                  rules = [{ set = { cash = 'if wins then cash + stake else cash - stake' } }, \
                  { when = 'cash >= 10', end = 'rich' }, { when = 'cash <= 0', end = 'broke' }]";
    // Its states never come again, so remembering is given up.
    let swaps = "state = { bag = '{1..30}' }\nroll = 'a = draw(1, bag); b = d5000'\nscore = 'mod(bag, 7)'\nmax_turns = 9\n\
                 rules = [{ set = { bag = '[without(bag, a), b]' } }, { when = 'b < 400', end = 'low' }]";
    for keys in [urn, deck, swaps, stakes, &format!("{stakes}\nmax_turns = 4")] {
        let plan = game(keys);
        let trial = plan.trials().next().unwrap();
        let (game, stream) =
            (trial.experiment.of_kind::<Game>().unwrap().playable().unwrap(), trial.stream());
        let expected = plain::tally(game, &stream, 70..900).unwrap();
        for set in InstructionSet::under_test() {
            for words in [0, 300, remembered::MOST_WORDS] {
                assert_eq!(
                    set.run(Remembering(game, &stream, words)).unwrap(),
                    expected,
                    "{keys} in {words} words"
                );
            }
        }
    }
}

#[test]
fn the_first_play_at_fault_is_named_though_a_later_one_fails_in_an_earlier_turn() {
    let plan =
        game("state = { n = 1 }\nroll = 'a = d100'\nrules = [{ set = { n = 'n * a' } }]\nmax_turns = 40");
    assert_eq!(assert_all_ways_equal_the_twin(&plan, 5..3000), [false]);
}

#[test]
fn a_state_of_many_growing_parts_ends_up_in_the_widest_lanes() {
    let names = Vec::from_iter((0..MANY).map(|part| format!("part{part}")));
    let state = Vec::from_iter(names.iter().map(|name| format!("{name} = 0"))).join(", ");
    let rule = |(turn, name)| format!("{{ when = 'turn >= {turn}', set = {{ {name} = '{name} + a' }} }}");
    let rules = Vec::from_iter(names.iter().enumerate().map(rule)).join(", ");
    let keys = format!(
        "state = {{ turn = 0, {state} }}\nroll = 'a = d6'\nmax_turns = 60\nscore = 'part0 - part45'\n\
         rules = [{rules}, {{ set = {{ turn = 'turn + 1' }} }}]"
    );
    const MANY: usize = 50;
    assert_all_ways_equal_the_twin(&game(&keys), 0..20);
}

const ROLLS: [&str; 6] = [
    "p = 2d3; a = (p); b = highest(p)",
    "p = 3d4; a = matches(p); b = d{-2,0,5}",
    "p = first(3d3, x); a = (p); b = y + d2",
    "p = 1d4!; a = (p); b = if x > y then d6 else -1",
    "p = 2d6; a = mod(spin, 5); b = count(p > x)",
    "p = 5d10e10; a = count(p >= 8); b = 12 / (y + d20)",
];

fn number() -> impl Strategy<Value = String> {
    let leaves = ["x", "y", "x", "y", "a", "b", "1", "3", "-7", "300", "100000", "count(p = y)", "nth(p, x)"];
    select(leaves.to_vec()).prop_map(str::to_owned).prop_recursive(2, 6, 2, |inner| {
        (inner.clone(), inner, 0..10).prop_map(|(a, b, form)| match form {
            0 | 1 => format!("({a} + {b})"),
            2 => format!("({a} - {b})"),
            3 => format!("({a} * {b})"),
            4 => format!("floor({a} / (x + {b}))"),
            5 => format!("mod({a}, 7)"),
            6 => format!("min({a}, {b})"),
            7 => format!("(if a > x or y = 2 then {a} else {b})"),
            8 => format!("lookup({a}, {{0: 2, 3: -1}}, {b})"),
            _ => format!("abs({a})"),
        })
    })
}

fn rule() -> impl Strategy<Value = String> {
    let when = proptest::option::weighted(0.8, (number(), select(&["<", "=", ">=", "!="][..]), number()));
    (when, number(), number(), 0..6).prop_map(|(when, x, y, form)| {
        let when = when.map_or(String::new(), |(a, test, b)| format!("when = '(x + {a}) {test} ({b})', "));
        match form {
            0 => format!("{{ {when}end = 'one' }}"),
            1 => format!("{{ {when}set = {{ y = '{y}' }}, end = 'two' }}"),
            2 => format!("{{ {when}set = {{ x = 'y', y = 'x' }} }}"),
            3 => format!("{{ {when}set = {{ x = 'x + a' }} }}"),
            _ => format!("{{ {when}set = {{ x = '{x}', y = '{y}' }} }}"),
        }
    })
}

proptest! {
    #![proptest_config(repeatable(1))]

    #[test]
    fn any_game_gives_the_counts_or_the_fault_of_the_twin(
        roll in select(&ROLLS[..]),
        rules in proptest::collection::vec(rule(), 1..5),
        score in select(&["", "score = 'x'", "score = 'x * y - 4'", "score = '100 / x'"][..]),
        max_turns in 1..7,
        start in 0..300u64,
    ) {
        let rules = rules.join(", ");
        let keys = format!("state = {{ x = 1, y = 0 }}\nroll = '{roll}'\nrules = [{rules}]\nmax_turns = {max_turns}\n{score}");
        assert_all_ways_equal_the_twin(&game(&keys), start..start + 150);
    }
}
