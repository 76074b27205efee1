use std::collections::BTreeMap;

use super::*;
use crate::game::play::plain::Play;
use crate::testing::simulate;
use crate::theory::testing::assert_close;

const WEATHER: &str = r#"
max_turns = 30
watch = ["sky", "wet"]
state = { sky = "'rainy'", wet = 1 }
roll = "sun = chance(if sky = 'sunny' then 90% else 50%)"
rules = [{ set = { sky = "if sun then 'sunny' else 'rainy'", wet = "not sun" } }]"#;

/// A table of several turns a look, a large table, compiled rules, a bag, and a choice.
const GAMES: [&str; 6] = [
    WEATHER,
    "watch = 'money'\nstate = { money = 3 }\nroll = 'coin = d2'\nscore = '(money, twice: 2 * money)'
     rules = [{ set = { money = 'money + 2 * coin - 3' } }, { when = 'money in {0, 7}', end = 'over' }]",
    "watch = 'square'\nmax_turns = 40\nstate = { square = 0, laps = 0 }\nroll = 'p = 3d6'\nscore = '(laps, square)'
     rules = [{ set = { square = 'mod(square + p, 97)', laps = 'laps + (square + p >= 97)' } }, { when = 'square = 50', end = 'x' }]",
    "watch = ['top', 'sum']\nmax_turns = 9\nstate = { sum = 0, top = 0 }\nroll = 'step = d2001 - 1001'\nscore = 'sum > 0'
     rules = [{ set = { sum = 'sum + 99 * step' } }, { set = { top = 'max(top, sum)' } }, { when = 'step > 900', end = 'x' }]",
    "watch = 'last'\nstate = { deck = 'without({1..4: 2}, 3)', last = 0 }\nroll = 'card = draw(1, deck)'
     rules = [{ set = { last = 'card', deck = 'without(deck, card)' } }, { when = 'card = 1', end = 'ace' }]",
    r#"watch = 'prize'
     maximise = 'prize'
     state = { left = 3, prize = 0 }
     roll = "face = d6; move = choose(if left = 1 then {'take'} else {'take', 'roll'})"
     rules = [{ when = "move = 'take'", set = { prize = 'face' }, end = 'taken' }, { set = { left = 'left - 1' } }]
     score = '(left, prize)'"#,
];

#[test]
fn every_way_of_playing_counts_what_single_plays_show() {
    for (keys, plays) in GAMES.into_iter().flat_map(|keys| [(keys, 50), (keys, 20_000)]) {
        let plan = plan(&format!("[[game]]\nplays = {plays}\n{keys}"));
        let (game, stream) = (game(&plan), plan.trials().next().unwrap().stream());
        let (rules, mut joint, mut courses) = (&game.rules, BTreeMap::new(), Vec::new());
        for position in 0..plays {
            let (mut play, mut course, mut stop) =
                (Play::new(game.playable().unwrap(), &stream, position), Vec::new(), None);
            while stop.is_none() {
                stop = play.turn().ok().unwrap();
                course.push(rules.watched_in(&play.state, &mut Default::default()));
            }
            *joint.entry(stop.unwrap().finals[..rules.scores.len()].into()).or_insert(0) += 1;
            courses.push(course);
        }
        for set in crate::simd::InstructionSet::under_test() {
            let mut tally = game.simulate(set, stream.clone(), 0..17).unwrap();
            tally.append(&game.simulate(set, stream.clone(), 17..plays).unwrap());
            let rounds = tally.rounds().unwrap();
            assert_eq!(rounds.joint, (rules.scores.len() > 1).then(|| joint.clone()), "{keys}");
            for (state, sums) in rounds.by_turn.iter().enumerate() {
                let visits = courses.iter().flatten().map(|values| (values[state], 1)).collect();
                assert!(rounds.counts[rules.scores.len() + 2 + state] == visits, "{keys}");
                let sum = |turn: usize| {
                    courses.iter().map(|course| i128::from(course[turn.min(course.len() - 1)][state])).sum()
                };
                assert_eq!(
                    *sums,
                    Vec::<i128>::from_iter((0..courses.iter().map(Vec::len).max().unwrap()).map(sum)),
                    "{keys}"
                );
            }
        }
    }
}

#[test]
fn the_weather_forgets_its_start_as_the_formula_says() {
    let results = simulate(&format!("[[game]]\nplays = 10\n{WEATHER}"));
    let (visits, rows) = results.run(0).trials().next().unwrap().watched().nth(1).unwrap();
    let wet = |turn: i64| 1.0 / 6.0 + 5.0 / 6.0 * libm::pow(0.4, turn as f64);
    assert_eq!(rows.len(), 30);
    rows.iter().for_each(|row| assert_close(row.theory.unwrap().to_f64(), wet(row.turn), 1e-12, row.turn));
    assert_close(
        visits.exact.unwrap().by_total().get(1).to_f64(),
        (1..=30).map(wet).sum::<f64>() / 30.0,
        1e-12,
        "visits",
    );
}

#[test]
fn a_fair_gambler_keeps_their_mean_and_visits_as_greens_function_says() {
    let results = simulate(&format!("[[game]]\nplays = 10\n{}", GAMES[1]));
    let (visits, rows) = results.run(0).trials().next().unwrap().watched().next().unwrap();
    rows.iter().for_each(|row| assert_close(row.theory.unwrap().to_f64(), 3.0, 1e-12, row.turn));
    // A play takes 3 * 4 turns, and is at 5 for 2 * 3 * 2 / 7 of them.
    assert_close(visits.exact.unwrap().by_total().get(5).to_f64(), 12.0 / 7.0 / 12.0, 1e-11, "visits");
    let joint = &results.run(0).joint().unwrap().exact.unwrap().chances;
    assert_close(joint[&[7, 14][..]].to_f64(), 3.0 / 7.0, 1e-11, "the goal");
}

#[test]
fn the_goal_may_be_one_of_several_scores() {
    let plan = game_plan(GAMES[5]);
    assert_close(game(&plan).exact().unwrap().mean_scores[1], 14.0 / 3.0, 1e-12, "prize");
}
