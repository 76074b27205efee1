//! The cells of one trial's tables.

use super::*;
use crate::theory::testing::assert_close;

fn values<const N: usize>(results: &Results, measures: [Measure; N]) -> [Option<f64>; N] {
    measures.map(|measure| first_trial(results).statistic(measure).value.map(Value::to_f64))
}

/// Each statistic's name, with `v`, `t`, `e` and `r` for its value, theory, error and range.
fn filled_cells(results: &Results) -> String {
    let describe = |statistic: Statistic| {
        let Statistic { measure, figures: Figures { value, theory, std_error, range, .. } } = statistic;
        let cells = [
            (value.is_some(), 'v'),
            (theory.is_some(), 't'),
            (std_error.is_some(), 'e'),
            (range.is_some(), 'r'),
        ];
        let letters: String =
            cells.into_iter().filter_map(|(filled, letter)| filled.then_some(letter)).collect();
        format!("{}:{letters}", measure.name())
    };
    first_trial(results).statistics().into_iter().map(describe).collect::<Vec<_>>().join(" ")
}

#[test]
fn dice_fill_the_cells_that_the_manual_lists() {
    assert_eq!(
        filled_cells(&simulate(&dice("2d8", 50))),
        "lowest:vter highest:vter mean:vter std_dev:vte median:vt mode:vt chi_square:vte degrees_of_freedom:v p_value:v"
    );
    assert_eq!(
        filled_cells(&simulate(&dice("2d8", 1))),
        "lowest:vter highest:vter mean:vter std_dev:t median:vt mode:vt chi_square: degrees_of_freedom: p_value:"
    );
}

#[test]
fn a_wheel_fills_more_cells_as_its_trials_grow() {
    assert_eq!(
        filled_cells(&recorded(&wheel(1), [2])),
        "doubles:vter triples:vter target_doubles:vter spins_per_double:t spins_per_triple:t \
         spins_per_target_double:t waits:vter first_wait:te waited_spins:v mean_wait:t longest_even:vter \
         longest_even_start:v longest_odd:vter longest_odd_start: chi_square: degrees_of_freedom: p_value:"
    );
    let cells = filled_cells(&simulate(&wheel(10_000)));
    assert!(
        cells.contains("spins_per_triple:vtr")
            && cells.contains("first_wait:vter waited_spins:v mean_wait:vt ")
    );
    assert!(filled_cells(&simulate(&wheel(1_000_000))).contains("mean_wait:vter"));
}

#[test]
fn dice_past_the_budget_are_measured_without_theory_and_list_only_the_totals_seen() {
    let results = simulate(&dice("3d500000kh2", 3));
    assert_eq!(
        filled_cells(&results),
        "lowest:v highest:v mean:v std_dev:v median:v mode:v chi_square: degrees_of_freedom: p_value:"
    );
    let trial = first_trial(&results);
    assert_eq!(trial.histogram().map(|row| (row.count, row.odds)).collect::<Vec<_>>(), [(1, None); 3]);
    assert_eq!(trial.verdict(), None);
}

#[test]
fn the_median_and_the_mode_take_the_lowest_of_a_tie() {
    let results = recorded(&dice("d8-d6", 1), [-3, -3, 1, 2, 5, 5]);
    let expected = [-3.0, 5.0, 7.0 / 6.0, 1.0, -3.0].map(Some);
    assert_eq!(
        values(&results, [Measure::LOWEST, Measure::HIGHEST, Measure::MEAN, Measure::MEDIAN, Measure::MODE]),
        expected
    );
    assert_close(
        values(&results, [Measure::STD_DEV])[0].unwrap(),
        (389.0f64 / 30.0).sqrt(),
        1e-15,
        "std_dev",
    );
}

#[test]
fn the_standard_deviation_stays_exact_at_the_largest_size_and_constant() {
    let plan = plan(&dice("d2+1000000000", 1));
    let counts = Counts::consecutive(1_000_000_001, vec![1, 999_999_999_999_999]);
    let results =
        Results::recorded(plan, Tally::of_results(crate::combinations::Counted::of_one(counts))).unwrap();
    assert_close(values(&results, [Measure::STD_DEV])[0].unwrap(), 1e-15f64.sqrt(), 1e-15, "std_dev");
    assert_eq!(first_trial(&results).verdict(), Some(Verdict::DoesNotFit));
    assert!(!first_trial(&results).fit().unwrap().p_value.is_zero());
}

#[test]
fn ratios_divide_the_spins_that_had_the_chance() {
    let results = recorded(&wheel(1), [5, 13, 13, 13, 13]);
    let ratios = values(
        &results,
        [
            Measure::SPINS_PER_DOUBLE,
            Measure::SPINS_PER_TRIPLE,
            Measure::SPINS_PER_TARGET_DOUBLE,
            Measure::FIRST_WAIT,
            Measure::MEAN_WAIT,
        ],
    );
    assert_eq!(ratios, [4.0 / 3.0, 1.5, 4.0 / 3.0, 3.0, 2.5].map(Some));
    let theory = [Measure::SPINS_PER_DOUBLE, Measure::SPINS_PER_TARGET_DOUBLE]
        .map(|measure| first_trial(&results).statistic(measure).theory);
    assert_eq!(theory, [37.0, 1369.0].map(Value::Real).map(Some));
}

#[test]
fn two_d8_for_50_steps_have_6_degrees_of_freedom_and_the_known_p_value() {
    let results = simulate(&dice("2d8", 50));
    let fit = first_trial(&results).fit().unwrap();
    assert_eq!((fit.degrees_of_freedom, fit.p_value.decimal(7)), (6, (9_430_209, -1)));
    assert_eq!(fit.verdict(), Verdict::Fits);
}

#[test]
fn a_class_that_expects_exactly_five_is_closed() {
    let degrees = |spins| first_trial(&simulate(&wheel(spins))).fit().map(|fit| fit.degrees_of_freedom);
    assert_eq!([9, 184, 185].map(degrees), [None, Some(17), Some(36)]);
}

#[test]
fn the_error_of_chi_square_is_its_exact_spread_over_all_short_trials() {
    let (mut mean, mut square, mut std_error) = (0.0, 0.0, 0.0);
    let mut ways = 1.0;
    for heads in 0..=12 {
        let results = recorded(&dice("d2", 1), (0..12).map(|toss| 1 + i64::from(toss < heads)));
        let fit = first_trial(&results).fit().unwrap();
        mean += ways / 4096.0 * fit.chi_square;
        square += ways / 4096.0 * fit.chi_square * fit.chi_square;
        std_error = fit.std_error;
        ways *= f64::from(12 - heads) / f64::from(heads + 1);
    }
    assert_close(std_error, (square - mean * mean).sqrt(), 1e-12, "std_error");
}

#[test]
fn too_few_rolls_and_a_single_total_get_no_test_and_say_why() {
    let verdict = |run: String| first_trial(&simulate(&run)).verdict();
    assert_eq!(verdict(dice("d6", 9)), Some(Verdict::TooFew));
    assert_eq!(verdict(dice("3d1", 1000)), Some(Verdict::OneOutcome));
}

#[test]
fn a_histogram_lists_the_totals_that_can_occur_and_no_others() {
    let results = simulate(&dice("d3!", 2));
    let totals: Vec<String> = first_trial(&results).histogram().map(|row| row.outcome.to_string()).collect();
    assert_eq!(totals[..10].join(" "), "1 2 4 5 7 8 10 11 13 14");
}
