use super::*;
use crate::testing::dice;
use crate::theory::testing::{Census, assert_close, distribution, for_each_roll};

fn forecast(text: &str, rolls: u64) -> RollsForecast {
    RollsTheory::new(&distribution(text)).forecast(rolls)
}

#[test]
fn short_trials_equal_brute_force() {
    for (text, most_rolls) in
        [("d6", 6), ("2d3", 5), ("d40", 3), ("d{-7,0,0,0,0,0,0,0,2,100}", 4), ("d1", 3), ("2dF", 4)]
    {
        let expression = dice(text);
        let sides: Vec<u32> = expression.sides().collect();
        for rolls in 1..=most_rolls {
            let [mut lowest, mut highest, mut sum] = <[Census; 3]>::default();
            for_each_roll(&sides.repeat(rolls), |draws| {
                let totals: Vec<i64> = draws
                    .chunks(sides.len())
                    .map(|draws| expression.roll(draws).unwrap().totals[0])
                    .collect();
                lowest.add(*totals.iter().min().unwrap());
                highest.add(*totals.iter().max().unwrap());
                sum.add(totals.iter().sum());
            });
            let forecast = forecast(text, rolls as u64);
            lowest.assert_is(&forecast.lowest, (text, rolls));
            highest.assert_is(&forecast.highest, (text, rolls));
            assert_eq!(
                forecast.sum,
                Some(sum.quantile(1).into()..=sum.quantile(39).into()),
                "{text} {rolls}"
            );
        }
    }
}

#[test]
fn the_extremes_of_the_largest_trial_feel_a_chance_of_one_in_as_many() {
    // All 50 coins fall tails once in 2^50 rolls.
    let never = libm::exp(-1e15 / (1u64 << 50) as f64);
    let forecast = forecast("50d{0,1}", 1_000_000_000_000_000);
    assert_close(forecast.lowest.mean, never, 1e-12, "lowest");
    assert_close(forecast.lowest.std_dev, (never * (1.0 - never)).sqrt(), 1e-12, "lowest");
    assert_close(forecast.highest.mean, 50.0 - never, 1e-12, "highest");
    assert_eq!((forecast.lowest.low, forecast.lowest.high, forecast.highest.low), (0, 1, 49));
}

#[test]
fn the_error_of_the_standard_deviation_comes_from_the_fourth_moment() {
    let (variance, fourth_moment, rolls): (f64, f64, f64) = (35.0 / 12.0, 707.0 / 48.0, 50.0);
    let of_variance = (fourth_moment - variance * variance * (rolls - 3.0) / (rolls - 1.0)) / rolls;
    assert_close(
        forecast("d6", 50).std_dev_error.unwrap(),
        (of_variance / variance).sqrt() / 2.0,
        1e-12,
        "d6",
    );
    assert_eq!(forecast("d6", 1).std_dev_error, None);
    assert_eq!(forecast("d1", 50).std_dev_error, Some(0.0));
}

#[test]
fn dice_that_all_but_always_give_one_total_have_that_for_a_range() {
    for (text, total) in [("1000d6kh1", 6), ("1000d1000kl1=1000", 0), ("1000d1000kh1>1", 1)] {
        let rolls = 1_000_000_000_000_000;
        let forecast = forecast(text, rolls);
        assert_eq!(forecast.sum, Some(total * i128::from(rolls)..=total * i128::from(rolls)), "{text}");
        assert_eq!((forecast.lowest.low, forecast.highest.high), (total as i64, total as i64), "{text}");
        assert!(forecast.std_dev_error.unwrap() < 1e-30, "{text}");
    }
}

#[test]
fn totals_that_are_far_apart_only_scale_the_forecast() {
    const SCALE: i64 = 10_000_000_000_000;
    let near = distribution("3d6");
    let far = Distribution::from_ways(
        near.by_total().entries().map(|(total, ways)| (total * SCALE, ways)).collect(),
    );
    assert_eq!((far.median, far.mode), (10 * SCALE, 10 * SCALE));
    assert_close(far.std_dev, near.std_dev * SCALE as f64, 1e-14, "std dev");
    let [near, far] = [near, far].map(|exact| RollsTheory::new(&exact).forecast(50));
    assert_close(far.highest.mean, near.highest.mean * SCALE as f64, 1e-14, "highest");
    assert_eq!((far.lowest.low, far.lowest.high), (near.lowest.low * SCALE, near.lowest.high * SCALE));
    assert_eq!(*far.sum.unwrap().end(), near.sum.unwrap().end() * i128::from(SCALE));
}
