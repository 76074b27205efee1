use std::collections::BTreeMap;

use proptest::prelude::*;
use proptest::sample::select;
use proptest::strategy::Strategy;

use super::*;
use crate::game::rules::Referee;
use crate::testing::repeatable;
use crate::theory::testing::{assert_close, for_each_roll};

const UNTIL_A_SIX: &str = r#"
    roll = "face = d6"
    rules = [{ when = "face = 6", end = "six" }]"#;

/// Adds the chance of each way to finish from here to the endings, the turns and the scores.
fn follow_every_roll(
    rules: &Rules,
    state: &[i64],
    turn: u32,
    chance: f64,
    all: &mut [BTreeMap<i64, f64>; 3],
) {
    let sides = rules.dice_list().sides();
    let chance = chance / f64::from(sides.iter().product::<u32>());
    let mut referee = Referee::default();
    for_each_roll(&sides, |draws| {
        let mut state = state.to_vec();
        referee.evaluator.bind(&rules.roll, draws, &state).unwrap();
        let ending = referee.apply(&rules.list, &[], &mut state, |_, _| {}).unwrap();
        match ending.or((turn == rules.max_turns).then(|| rules.unfinished())) {
            Some(ending) => {
                let outcomes = [ending as i64, turn.into(), referee.finals(rules, &state).unwrap()[0]];
                all.iter_mut()
                    .zip(outcomes)
                    .for_each(|(all, outcome)| *all.entry(outcome).or_default() += chance);
            }
            None => follow_every_roll(rules, &state, turn + 1, chance, all),
        }
    });
}

fn rule() -> impl Strategy<Value = String> {
    let when = select(vec![
        "1 = 1",
        "(p) > 3",
        "n = x",
        "count(p >= x) = 1",
        "matches(p) = 2 or y > 2",
        "x != 0 and 6 / x > n",
        "n + y != 0 and mod(7, n + y) = 1",
        "nth(p, y) = 2",
    ]);
    let set = select(vec![
        "x = \"x + n\"",
        "x = \"y\", y = \"x\"",
        "y = \"highest(p, x)\"",
        "y = \"first(p, 1) - y\"",
        "x = \"if n > y then 0 else distinct(p)\"",
        "x = \"lookup(n, {1: 5}, y)\"",
    ]);
    let end = select(vec!["", "", ", end = \"a\"", ", end = \"b\""]);
    (when, set, end).prop_map(|(when, set, end)| format!("{{ when = \"{when}\", set = {{ {set} }}{end} }}"))
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 150, ..repeatable(12) })]

    #[test]
    fn random_games_equal_brute_force(
        roll in select(vec!["p = 2d3; n = d2 - 1", "p = first(3d2, x + 1); n = lowest(p) - y", "n = d2 + x; p = [d3, n]"]),
        rules in prop::collection::vec(rule(), 1..5),
    ) {
        let plan = game_plan(&format!(
            "max_turns = 3\nstate = {{ x = 1, y = 0 }}\nscore = \"x - 2 * y\"\nroll = \"{roll}\"\nrules = [{}]",
            rules.join(", ")
        ));
        let (game, mut all) = (game(&plan), Default::default());
        follow_every_roll(&game.rules, &game.rules.start, 1, 1.0, &mut all);
        let exact = game.exact().unwrap();
        for (ending, name) in game.rules.endings.iter().enumerate() {
            let expected = all[0].get(&(ending as i64)).copied().unwrap_or(0.0);
            assert_close(exact.endings.chances()[ending].to_f64(), expected, 1e-11, name);
        }
        for (exact, all) in [&exact.turns, &exact.scores[0]].map(|exact| exact.as_ref().unwrap()).into_iter().zip(&all[1..]) {
            prop_assert_eq!(exact.by_total().occurring().count(), all.len());
            all.iter().for_each(|(&total, &chance)| assert_close(exact.by_total().get(total).to_f64(), chance, 1e-11, total));
        }
    }
}

#[test]
fn a_cheap_game_is_followed_to_its_last_turn_and_its_rows_stop_where_little_is_left() {
    let plan = game_plan(&format!("max_turns = 10_000{UNTIL_A_SIX}"));
    let unfinished = game(&plan).endings(None)[1].chance.unwrap();
    assert_eq!(unfinished.decimal(9), crate::theory::Chance::new(5.0 / 6.0).pow(10_000).decimal(9));
    // (5/6)^152 is the first power below 10^-12.
    assert_eq!(game(&plan).exact().unwrap().turns.as_ref().unwrap().listed, 1..=152);
}

#[test]
fn a_game_with_no_end_of_states_is_followed_until_the_rest_cannot_matter() {
    let plan = game_plan(
        r#"max_turns = 1_000_000
        state = { ones = 0, twos = 0 }
        roll = "face = d4"
        rules = [{ when = "face > 2", end = "out" }, { set = { ones = "ones + (face = 1)", twos = "twos + (face = 2)" } }]
        score = "ones * twos""#,
    );
    assert_close(game(&plan).exact().unwrap().scores[0].as_ref().unwrap().mean, 0.5, 1e-12, "mean");
    let endings = game(&plan).endings(None);
    assert!(!endings[0].chance.unwrap().is_one());
    assert_eq!((endings[1].name, endings[1].chance), ("unfinished", None));
}

#[test]
fn a_game_that_can_break_has_no_theory_and_says_why() {
    let plan = game_plan(
        r#"state = { prize = 1 }
        roll = "coin = d2"
        rules = [{ set = { prize = "2 * prize" } }, { when = "coin = 1", end = "paid" }]"#,
    );
    assert_eq!(
        game(&plan).why_no_theory(),
        "This game has no exact theory, as there are plays in which rule 1 makes a value past 10^15."
    );
}

#[test]
fn a_game_with_too_many_states_names_the_widest_and_its_work_is_a_lower_bound() {
    let plan = game_plan(
        r#"state = { sum = 0, turn = 0 }
        roll = "face = d1000"
        rules = [{ set = { sum = "1000 * mod(sum, 1000) + face", turn = "turn + 1" } }, { when = "turn = 20", end = "done" }]"#,
    );
    assert!(game(&plan).solution.get().is_none(), "reading works out no theory");
    assert_eq!((game(&plan).cost().draws, game(&plan).cost().is_lower_bound), (20, true));
    assert!(crate::budget::watch(|done| done < 1_000_000, || game(&plan).examine()).is_cut_short);
    assert!(game(&plan).why_no_theory().contains("`sum` takes the most values"));
}

#[test]
fn the_work_of_a_play_counts_its_rare_long_ones_and_those_that_never_end() {
    let draws = |keys: &str| game(&game_plan(keys)).cost().draws;
    assert_eq!(draws(UNTIL_A_SIX), 6);
    assert_eq!(
        draws("max_turns = 50_000\nroll = 'p = 3d6'\nrules = [{ when = '(p) = 2', end = 'never' }]"),
        150_000
    );
    let rarely_long = "max_turns = 10_000\nstate = { long = 0 }\nroll = 'face = d1000'\n\
        rules = [{ when = 'face = 1', set = { long = 1 } }, { when = 'long = 0', end = 'short' }]";
    assert_eq!(draws(rarely_long), 11);
}
