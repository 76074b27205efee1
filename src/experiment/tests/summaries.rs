//! What is taken over several trials or runs.

use super::*;
use crate::experiment::summary::Across;
use crate::theory::testing::assert_close;

#[test]
fn a_summary_counts_trials_without_a_value_and_pools_ratios() {
    let plan = plan(&format!("replicates = 3\n{}", wheel(6)));
    let spins = [[13, 13, 13, 13, 13, 13], [1, 2, 3, 4, 5, 6], [1, 2, 3, 4, 13, 13]];
    let tallies = spins.map(|spins| tally(&plan.runs[0].experiment, spins)).to_vec();
    let summary = Results::new(plan, tallies).unwrap().run(0).summaries().next().unwrap();

    let mean_wait = summary.row(Measure::MEAN_WAIT).unwrap();
    assert_eq!((mean_wait.trials, mean_wait.missing, mean_wait.pooled), (2, 1, Some(3.0)));
    assert_eq!(mean_wait.across.unwrap().mean.to_f64(), 4.0);
    assert_eq!(summary.row(Measure::SPINS_PER_DOUBLE).unwrap().pooled, Some(2.5));

    let doubles = summary.row(Measure::DOUBLES).unwrap();
    let [lowest, median, highest] = [0, 1, 5].map(Value::Whole);
    let across =
        Across { mean: Value::Mean(2.0.into()), std_dev: Some(7f64.sqrt()), lowest, median, highest };
    assert_eq!((doubles.across, doubles.share_in_range), (Some(across), Some(2.0 / 3.0)));
    let theory: f64 = 5.0 / 37.0;
    assert_close(
        doubles.error.unwrap(),
        (14.0 / 3.0 + (2.0 - theory) * (2.0 - theory)).sqrt(),
        1e-12,
        "error",
    );
}

#[test]
fn a_size_is_summarised_over_its_seeds_and_over_each_time_that_it_is_listed() {
    let sizes = |results: Results| -> Vec<_> {
        results.run(0).summaries().map(|summary| (summary.size, summary.trials)).collect()
    };
    assert_eq!(sizes(simulate("[[roulette]]\nspins = [9, 5, 9]")), [(9, 2)]);
    let plan = Plan::parse("seeds = [1, 2]\n[[roulette]]\nspins = [2, 1]").unwrap();
    let tallies = plan.trials().map(|trial| tally(trial.experiment, 0..trial.size as i64)).collect();
    assert_eq!(sizes(Results::new(plan, tallies).unwrap()), [(2, 2), (1, 2)]);
}

#[test]
fn above_ten_replicates_only_the_first_of_each_listed_size_is_shown() {
    let shown = |replicates: u64| -> Vec<_> {
        let results = simulate(&format!("[[roulette]]\nspins = [9, 5, 9]\nreplicates = {replicates}"));
        results.run(0).shown_trials().map(|trial| (trial.size, trial.replicate.unwrap())).collect()
    };
    assert_eq!(shown(10).len(), 30);
    assert_eq!(shown(11), [(9, 1), (5, 1), (9, 12)]);
}

#[test]
fn a_comparison_has_a_row_for_each_total_that_any_run_can_give() {
    let results =
        Results::theory_only(plan("[[dice_collection]]\ndice = ['d2', 'd{2,9}']\nrolls = 1")).unwrap();
    let rows: Vec<(f64, Vec<f64>)> = (results.comparisons().flat_map(|comparison| comparison.rows()))
        .map(|row| {
            (row.total.to_f64(), row.at_least.iter().flatten().map(|chance| chance.to_f64()).collect())
        })
        .collect();
    assert_eq!(rows, [(1.0, vec![1.0, 1.0]), (2.0, vec![0.5, 1.0]), (9.0, vec![0.0, 0.5])]);
}
