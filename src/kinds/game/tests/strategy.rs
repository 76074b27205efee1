//! Best play on small random games is held to the best of all their strategies.

use proptest::prelude::*;
use proptest::strategy::Strategy;

use super::*;
use crate::experiment::Model;
use crate::testing::repeatable;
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

proptest! {
    #![proptest_config(ProptestConfig { cases: 200, ..repeatable(21) })]

    #[test]
    fn no_strategy_does_better(moves in moves(), opponents in prop_oneof![Just(0), 0..1_usize << STATES]) {
        let table = moves.as_flattened().as_flattened().iter().zip(1..).map(|(to, key)| format!("{key}: {to}"));
        let theirs = String::from_iter((0..STATES).filter(|state| opponents >> state & 1 == 1).map(|state| format!("{state}, ")));
        let plan = game_plan(&format!(
            "maximise = 'win'\nopponent = 'x in {{{theirs}9}}'\nstate = {{ x = 0 }}\n\
             roll = 'pick = choose({{0, 1}}); face = d4'\n\
             rules = [{{ set = {{ x = 'lookup(8 * x + 4 * pick + face, {{{}}}, 0)' }} }},\
             {{ when = 'x = {WIN}', end = 'win' }}, {{ when = 'x > {WIN}', end = 'lose' }}]",
            Vec::from_iter(table).join(", ")
        ));
        let against_the_best = |own: usize| {
            let replies = (0..1 << STATES).map(|reply| chance_of_winning(&moves, own & !opponents | reply & opponents));
            replies.fold(1.0, f64::min)
        };
        let best = (0..1 << STATES).map(against_the_best).fold(0.0, f64::max);
        assert_close(1.0 + game(&plan).endings(None)[0].chance.unwrap().to_f64(), 1.0 + best, 1e-9, moves);
    }
}
