//! Best play on small random games is held to the best of all their strategies.

use proptest::prelude::*;
use proptest::strategy::Strategy;

use super::*;
use crate::simd::InstructionSet;
use crate::testing::{repeatable, simulate};
use crate::theory::testing::assert_close;

const STATES: usize = 4;
const WIN: usize = STATES;

/// For each state and option, where the faces of a d4 lead: to a state, to a win, or to a loss.
type Moves = [[[usize; 4]; 2]; STATES];

/// The bits of `picks` are the options that are taken.
fn chance_of_winning(moves: &Moves, picks: usize) -> f64 {
    let mut chances = [0.0; STATES + 2];
    chances[WIN] = 1.0;
    for state in (0..STATES).cycle().take(300 * STATES) {
        chances[state] = moves[state][picks >> state & 1].iter().map(|&to| chances[to] / 4.0).sum();
    }
    chances[0]
}

/// The last face always ends the play.
fn moves() -> impl Strategy<Value = Moves> {
    let option = ([0..STATES + 2, 0..STATES + 2, 0..STATES + 2], WIN..WIN + 2)
        .prop_map(|([a, b, c], last)| [a, b, c, last]);
    prop::array::uniform4(prop::array::uniform2(option))
}

/// The keys of the game. Where it has a score, each turn adds its pick to that.
fn keys(moves: &Moves, opponents: usize, goal: &str) -> String {
    let table = moves.as_flattened().as_flattened().iter().zip(1..).map(|(to, key)| format!("{key}: {to}"));
    let theirs = (0..STATES).filter(|state| opponents >> state & 1 == 1).map(|state| format!("{state}, "));
    format!(
        "maximise = '{goal}'\nopponent = 'x in {{{}9}}'\nstate = {{ x = 0, picks = 0 }}\nscore = 'x * x - picks'\n\
         roll = 'pick = choose({{0, 1}}); face = d4'\n\
         rules = [{{ set = {{ x = 'lookup(8 * x + 4 * pick + face, {{{}}}, 0)', picks = 'picks + pick' }} }},\
         {{ when = 'x = {WIN}', end = 'win' }}, {{ when = 'x > {WIN}', end = 'lose' }}]",
        String::from_iter(theirs),
        Vec::from_iter(table).join(", ")
    )
}

/// The worth of each pick, from the whole tree of the turns that are left.
fn worths(game @ (moves, opponents, goal): (&Moves, usize, &str), state: usize, turns_left: u32) -> [f64; 2] {
    let value = |to: usize| match goal {
        _ if to < STATES && turns_left > 1 => {
            let [a, b] = worths(game, to, turns_left - 1);
            if opponents >> to & 1 == 1 { a.min(b) } else { a.max(b) }
        }
        "win" => f64::from(to == WIN),
        "score" => (to * to) as f64,
        _ => 0.0,
    };
    [0, 1].map(|pick| {
        let added = match goal {
            "win" => 0.0,
            "score" => -(pick as f64),
            _ => 1.0,
        };
        added + moves[state][pick].iter().map(|&to| value(to) / 4.0).sum::<f64>()
    })
}

fn advice(game: &Game, at: &[(&str, &str)]) -> Result<Advice, String> {
    game.advise(&Vec::from_iter(at.iter().map(|&(name, value)| (name.to_owned(), value.to_owned())))).unwrap()
}

fn claim(game: &Game) -> f64 {
    game.playable().unwrap().1.unwrap().value()
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 200, ..repeatable(21) })]

    #[test]
    fn no_strategy_does_better(moves in moves(), opponents in prop_oneof![Just(0), 0..1_usize << STATES]) {
        let plan = game_plan(&keys(&moves, opponents, "win").replace("score = 'x * x - picks'", ""));
        let against_the_best = |own: usize| {
            let replies = (0..1 << STATES).map(|reply| chance_of_winning(&moves, own & !opponents | reply & opponents));
            replies.fold(1.0, f64::min)
        };
        let best = (0..1 << STATES).map(against_the_best).fold(0.0, f64::max);
        let won = game(&plan).endings(None)[0].chance.map_or(0.0, |chance| chance.to_f64());
        assert_close(1.0 + won, 1.0 + best, 1e-9, moves);
    }

    #[test]
    fn no_strategy_does_better_in_the_turns_that_there_are(
        moves in prop_oneof![moves(), prop::array::uniform4(prop::array::uniform2(prop::array::uniform4(0..STATES + 2)))],
        opponents in prop_oneof![Just(0), 0..1_usize << STATES],
        goal in prop::sample::select(&["win", "score", "turns"][..]),
        max_turns in 1..6_u32,
    ) {
        let plan = game_plan(&format!("max_turns = {max_turns}\n{}", keys(&moves, opponents, goal)));
        let (game, [a, b]) = (game(&plan), worths((&moves, opponents, goal), 0, max_turns));
        let (best, exact) = (if opponents & 1 == 1 { a.min(b) } else { a.max(b) }, game.exact().unwrap());
        let played = match goal {
            "win" => exact.endings.chances()[0].to_f64(),
            "score" => exact.mean_scores[0],
            _ => exact.mean_turns,
        };
        for found in [claim(game), played] {
            assert_close(10.0 + found, 10.0 + best, 1e-12, (moves, goal));
        }
        for (state, turns_left) in (0..STATES).flat_map(|state| (1..=max_turns).map(move |left| (state, left))) {
            let found = advice(game, &[("x", &state.to_string()), ("turns_left", &turns_left.to_string())]);
            prop_assert!(found.is_ok() || state > 0);
            let expected = worths((&moves, opponents, goal), state, turns_left);
            for (pick, worth, _) in found.iter().flat_map(|advice| &advice.options) {
                assert_close(10.0 + worth, 10.0 + expected[pick.parse::<usize>().unwrap()], 1e-12, (moves, goal));
            }
        }
        let (stream, set) = (plan.trials().next().unwrap().stream(), InstructionSet::under_test().next().unwrap());
        prop_assert_eq!(game.simulate(set, stream.clone(), 0..300).unwrap(), plain::tally(game.playable().unwrap(), &stream, 0..300).unwrap());
    }

    #[test]
    fn a_limit_that_is_far_off_changes_nothing(moves in moves(), goal in prop::sample::select(&["win", "score", "turns"][..])) {
        let plans = ["", "max_turns = 10_000\n"].map(|limit| game_plan(&(limit.to_owned() + &keys(&moves, 0, goal))));
        let [open, limited] = [0, 1].map(|place| game(&plans[place]).playable().unwrap().1.unwrap());
        prop_assert!(!limited.has_stages() && !limited.depends_on_turns_left);
        prop_assert_eq!((open.value(), &open.stages[0].picks), (limited.value(), &limited.stages[0].picks));
    }
}

fn stakes(cash: u32, most: u32, goal: u32, chance: &str) -> String {
    format!(
        "maximise = 'win'\nstate = {{ cash = {cash} }}\n\
         roll = 'stake = choose(keep({{1..{most}}} <= min(cash, {goal} - cash))); up = chance({chance})'\n\
         rules = [{{ set = {{ cash = 'if up then cash + stake else cash - stake' }} }},\
         {{ when = 'cash = {goal}', end = 'win' }}, {{ when = 'cash = 0', end = 'broke' }}]"
    )
}

#[test]
fn best_play_wins_what_it_claims() {
    let games = [
        (format!("max_turns = 3\n{}", stakes(1, 4, 8, "60%")), 0.216, true),
        (stakes(100, 100, 200, "50%"), 0.5, false),
        // All stakes are as good until the turns get few.
        (format!("max_turns = 200\n{}", stakes(20, 20, 40, "50%")), 0.5, true),
    ];
    for (keys, chance, depends) in games {
        let results = simulate(&format!("seed = 1\n[[game]]\nplays = 1000\n{keys}"));
        let (run, trial) = (results.run(0), results.run(0).trials().next().unwrap());
        let (game, won) = (run.run().experiment.of_kind::<Game>().unwrap(), trial.endings()[0]);
        assert_close(claim(game), chance, 1e-12, &keys);
        assert_close(won.chance.unwrap().to_f64(), chance, 1e-7, &keys);
        assert!((won.count as f64 - 1000.0 * chance).abs() < 50.0, "{won:?}");
        assert_eq!(game.depends_on_turns_left(), Ok(depends));
    }
}

#[test]
fn a_game_that_only_max_turns_ends_has_a_strategy_though_its_states_have_no_end() {
    let plan = game_plan(
        "maximise = 'score'\nmax_turns = 4\nstate = { cash = 0, rate = 1 }\nscore = 'cash'\n\
         roll = 'invest = choose({0, 1}); coin = d2'\n\
         rules = [{ when = 'invest = 1', set = { rate = 'rate + coin' } }, { when = 'invest = 0', set = { cash = 'cash + rate' } }]",
    );
    // After a first gain of 1 invest again, for 2 * 3.5; after one of 2 stop, for 3 * 3.
    assert_eq!([claim(game(&plan)), game(&plan).exact().unwrap().mean_scores[0]], [8.0; 2]);
    let last = advice(game(&plan), &[("rate", "3"), ("cash", "10"), ("turns_left", "1")]).unwrap();
    assert_eq!(last.sentence, "The best choice at rate = 3, with 1 turn left, is 0.");
    assert_eq!(Vec::from_iter(last.options.iter().map(|option| option.1)), [13.0, 10.0]);
    assert!(advice(game(&plan), &[("rate", "3")]).unwrap_err().contains("`turns_left` isn't given"));
}

#[test]
fn advice_is_for_the_value_that_was_asked_and_puts_the_best_worth_first() {
    let plan = game_plan(
        "maximise = 'score'\nstate = { prize = 0 }\nscore = 'prize'\nroll = 'x = d4 / 2.0; y = choose({1, 5})'\n\
         rules = [{ set = { prize = '100000 * 100000 + y' }, end = 'paid' }]",
    );
    assert!(advice(game(&plan), &[("x", "1.3")]).unwrap_err().contains("no value that `x` can have"));
    let advice = advice(game(&plan), &[("x", "1.5")]).unwrap();
    assert!(advice.sentence.contains("x = 1.5 is 5. Plays take 1,"), "{}", advice.sentence);
    assert_eq!(Vec::from_iter(advice.options.iter().map(|option| option.1)), [1e10 + 5.0, 1e10 + 1.0]);
}
