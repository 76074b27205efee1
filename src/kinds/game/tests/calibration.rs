//! Fair trials land in their 95% ranges at least 95% of the time, and not much more often.

use crate::experiment::TrialResults;
use crate::statistics::{Measure, Statistic};
use crate::testing::simulate;

const TRIALS: usize = 2000;

/// The share of trials inside the range of the first ending, the mean score and the mean turns.
fn shares_inside(keys: &str) -> [f64; 3] {
    let results = simulate(&format!("[[game]]\nreplicates = {TRIALS}\n{keys}"));
    let share = |statistic: fn(TrialResults) -> Statistic| {
        results.run(0).trials().filter(|&trial| statistic(trial).in_range().unwrap()).count() as f64
            / TRIALS as f64
    };
    [
        share(|trial| trial.endings()[0].statistic(trial.size)),
        share(|trial| trial.statistic(Measure::MEAN)),
        share(|trial| trial.statistic(Measure::MEAN_TURNS)),
    ]
}

/// The shares of 2,000 trials have a standard error of 0.005.
#[track_caller]
fn assert_calibrated(keys: &str) {
    let shares = shares_inside(keys);
    assert!(shares.iter().all(|share| (0.935..0.985).contains(share)), "{shares:?}");
}

#[test]
fn a_go_at_pig_is_calibrated() {
    assert_calibrated(
        r#"plays = 100
        state = { points = 0 }
        roll = "face = d6"
        rules = [
          { when = "face = 1", set = { points = 0 }, end = "pig" },
          { set = { points = "points + face" } },
          { when = "points >= 20", end = "hold" },
        ]
        score = "points""#,
    );
}

/// A trial has about three ruins, so a normal curve would be far off.
#[test]
fn a_martingale_is_calibrated_at_a_size_where_its_mean_is_skewed() {
    assert_calibrated(
        r#"plays = 200
        state = { stake = 1, gain = 0 }
        roll = "won = spin in red"
        rules = [
          { when = "won", set = { gain = "gain + stake" }, end = "ahead" },
          { set = { gain = "gain - stake", stake = "2 * stake" } },
          { when = "gain <= -63", end = "broke" },
        ]
        score = "gain""#,
    );
}

#[test]
fn saint_petersburg_has_a_range_for_its_turns_and_says_why_its_score_has_none() {
    let results = simulate(include_str!("../../../../tests/reference/games.toml"));
    let trial = results.run(6).trials().next().unwrap();
    assert_eq!(trial.statistic(Measure::MEAN).range, None);
    assert!(trial.statistic(Measure::MEAN_TURNS).range.is_some());
    assert!(trial.results.presentation.caveat(trial).unwrap().contains("skew"));
}

#[test]
fn a_lottery_gets_no_range_rather_than_one_that_is_far_too_wide() {
    let results = simulate(
        "seed = 1\n[[game]]\nplays = 1000\nmax_turns = 1\nstate = { prize = 0 }\nscore = 'prize'\nroll = 'ticket = d100000'\n\
         rules = [{ set = { prize = 'lookup(ticket, {1: 100000, 50001..100000: 1}, 0)' } }]",
    );
    assert_eq!(results.run(0).trials().next().unwrap().statistic(Measure::MEAN).range, None);
}
