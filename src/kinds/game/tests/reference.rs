//! Seven games whose answers were worked out without croupier.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use super::*;
use crate::tally::Tally;
use crate::testing::simulate;
use crate::theory::testing::assert_close;
use crate::totals::Counts;

fn known_answers() -> Vec<Value> {
    serde_json::from_str(include_str!("../../../../tests/reference/games.json")).unwrap()
}

fn as_json(game: &Game, tally: &Tally) -> Value {
    let counts = |counts: &Counts| {
        BTreeMap::from_iter(counts.occurring().map(|(total, count)| (total.to_string(), count)))
    };
    let endings = game.endings(Some(tally)).into_iter().filter(|ending| ending.count > 0);
    json!({
        "endings": BTreeMap::from_iter(endings.map(|ending| (ending.name, ending.count))),
        "turns": counts(turns(tally)),
        "scores": counts(tally.counts()),
    })
}

#[test]
fn the_plain_twin_and_the_engine_give_the_known_counts() {
    let results = simulate(include_str!("../../../../tests/reference/games.toml"));
    assert_eq!(results.runs().len(), known_answers().len());
    for (run, known) in results.runs().zip(known_answers()) {
        let (game, trial) = (run.run().experiment.of_kind::<Game>().unwrap(), run.trials().next().unwrap());
        let plain =
            plain::tally((&game.rules, None), &trial.simulated().unwrap().stream(), 0..trial.size).unwrap();
        assert_eq!(as_json(game, &plain), known["counts"], "{}", known["name"]);
        assert_eq!(&plain, trial.tally, "{}", known["name"]);
    }
}

#[test]
fn theory_gives_the_known_chances_and_means() {
    for (run, known) in reference_games().runs.iter().zip(known_answers()) {
        let (game, name, known) = (run.experiment.of_kind::<Game>().unwrap(), &run.name, &known["theory"]);
        let exact = game.exact().unwrap();
        assert_close(exact.mean_turns, known["mean_turns"].as_f64().unwrap(), 1e-11, name);
        let mean_score = exact.mean_scores.first().unwrap_or(&exact.mean_turns);
        assert_close(*mean_score, known["mean_score"].as_f64().unwrap(), 1e-11, name);
        for ending in game.endings(None) {
            let chance = ending.chance.unwrap().to_f64();
            match known["endings"][ending.name].as_f64() {
                Some(known) => assert_close(chance, known, 1e-11, (name, ending.name)),
                None => assert!(chance < 1e-8, "{name}: {ending:?}"),
            }
        }
        assert_eq!(slips(game), "", "{name}");
    }
}

#[test]
fn craps_is_won_244_times_in_495_and_takes_557_turns_in_165_plays() {
    let games = reference_games();
    assert_close(game(&games).endings(None)[0].chance.unwrap().to_f64(), 244.0 / 495.0, 1e-14, "win");
    assert_close(game(&games).exact().unwrap().mean_turns, 557.0 / 165.0, 1e-14, "turns");
}
