//! A game with no `max_turns` is played to its end.

use super::*;
use crate::simd::InstructionSet;
use crate::theory::testing::assert_close;

/// The gambler's ruin, from halfway.
fn ruin(cash: u32) -> Plan {
    game_plan(&format!(
        "state = {{ cash = {cash} }}\nroll = 'up = chance(50%)'\n\
         rules = [{{ set = {{ cash = 'if up then cash + 1 else cash - 1' }} }},\
         {{ when = 'cash = 2 * {cash}', end = 'win' }}, {{ when = 'cash = 0', end = 'broke' }}]"
    ))
}

fn play(plan: &Plan, plays: u64) -> Result<crate::tally::Tally, PlayFault> {
    let set = InstructionSet::under_test().next().unwrap();
    game(plan).simulate(set, plan.trials().next().unwrap().stream(), 0..plays)
}

#[test]
fn the_gamblers_ruin_is_won_half_the_time_in_ten_thousand_turns() {
    let plan = ruin(100);
    let (game, tally) = (game(&plan), play(&plan, 1000).unwrap());
    let [win, broke] = game.endings(Some(&tally))[..] else { panic!("no play is unfinished") };
    assert_close(win.chance.unwrap().to_f64(), 0.5, 1e-11, "win");
    assert_close(game.exact().unwrap().mean_turns, 10_000.0, 1e-10, "turns");
    assert!(win.count.abs_diff(500) < 50 && win.count + broke.count == 1000);
    assert_eq!((game.cost().draws, game.cost().is_lower_bound, &*slips(game)), (10_000, false, ""));
}

#[test]
fn every_play_of_a_long_walk_ends() {
    let plan = game_plan(
        "state = { a = 0, b = 0, c = 0 }\nroll = 'x = dF; y = dF; z = dF'\n\
         rules = [{ set = { a = 'a + x', b = 'b + y', c = 'c + z' } },\
         { when = 'abs(a) >= 150 or abs(b) >= 150 or abs(c) >= 150', end = 'out' }]",
    );
    let tally = play(&plan, 200).unwrap();
    assert_eq!(game(&plan).endings(Some(&tally))[0].count, 200);
    assert!(*turns(&tally).span().unwrap().end() > 20_000);
}

#[test]
fn a_game_is_refused_where_over_one_play_in_a_million_is_too_long() {
    let until = |sides: u32| {
        game_plan(&format!("roll = 'hit = chance(1 / {sides}.0)'\nrules = [{{ when = 'hit', end = 'hit' }}]"))
    };
    // The chances are e^-10 and e^-20.
    assert!(
        slips(game(&until(100_000)))
            .starts_with("fault: at least 1 play in 22,028 is still going after 1,000,000")
    );
    let rare = until(50_000);
    assert_eq!(slips(game(&rare)), "");
    assert_close(game(&rare).exact().unwrap().mean_turns, 50_000.0, 1e-11, "turns");
    assert!(game(&rare).why_no_theory().contains("only the endings and the means"));
}

#[test]
fn a_game_that_is_too_long_to_follow_is_refused_by_its_equations() {
    let plan = ruin(500);
    let (rules, mut budget) = (&game(&plan).rules, crate::budget::Budget::new(u64::MAX));
    let mut source =
        crate::game::solve::chain::Source::new(rules, crate::game::solve::graph::Counters::default());
    let found = exact::Unlimited::new(&mut source, &mut budget).unwrap().exact(rules);
    // The true share is 4 / pi * cos(pi / 1000)^1,000,000, or 0.92%.
    assert!(matches!(found, Err(Obstacle::TooLong(0.004..0.0092))), "{found:?}");
}

#[test]
fn only_a_play_that_has_stopped_gets_a_mark() {
    let plan = ruin(100);
    let (game, trial) = (game(&plan), plan.trials().next().unwrap());
    let plot = paths::plot((&game.rules, None), trial);
    let stops = |series: &&crate::report::plot::Line| series.line.last().unwrap().1 % 200.0 == 0.0;
    let (stopped, going): (Vec<_>, Vec<_>) = plot.panels[0].series.iter().partition(stops);
    assert!(!stopped.is_empty() && stopped.iter().all(|series| series.points.len() == 1));
    assert!(!going.is_empty() && going.iter().all(|series| series.points.is_empty()));
}
