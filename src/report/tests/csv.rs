use super::*;

fn csv_names(results: &Results) -> Vec<String> {
    let names = crate::report::files(results).into_iter().map(|file| file.name);
    names.filter(|name| name.ends_with(".csv")).collect()
}

#[test]
fn a_histogram_has_a_row_for_every_possible_total() {
    let results = chosen("[dice_collection]\nname = 'a'\ndice = 'd{0,0,5}'\nrolls = 4", [0; 4]);
    let expected = "\
run,seed,size,replicate,outcome,count,frequency,expected,probability,at_most,at_least
a,2026,4,1,0,4,1,2.666666667,0.6666666667,0.6666666667,1
a,2026,4,1,5,0,0,1.333333333,0.3333333333,1,0.3333333333
";
    assert_eq!(file(&results, "a.histogram.csv"), expected);
}

#[test]
fn double_zero_comes_last_and_in_words() {
    let results = chosen("csv = 'semicolon'\n[roulette]\nwheel = 'american'\nspins = 2", [37, 0]);
    let last = "\nroulette;2026;2;1;double zero;1;0,5;0,05263157895;0,02631578947;;\n";
    assert!(file(&results, "roulette.histogram.csv").ends_with(last));
}

#[test]
fn a_value_that_does_not_exist_is_an_empty_cell() {
    let text = file(&chosen("[roulette]\nspins = 3", [1, 2, 3]), "roulette.statistics.csv");
    assert!(
        text.starts_with(
            "run,seed,size,replicate,statistic,value,theory,std_error,low,high,ci_low,ci_high\n"
        )
    );
    assert_holds(&text, "\nroulette,2026,3,1,first_wait,,1406,1404.525543,,,,\n");
    assert_holds(&text, "\nroulette,2026,3,1,p_value,,,,,,,\n");
}

#[test]
fn recorded_rolls_have_no_seed_and_no_replicate() {
    let results = recorded("[dice_collection]\nname = 'a'\nsides = 6\nrolls = 1", [2, 5]);
    assert_holds(&file(&results, "a.statistics.csv"), "\na,,2,,mean,3.5,3.5,1.207614729,");
}

#[test]
fn a_summary_counts_the_trials_that_have_a_value() {
    let plan = plan("[roulette]\nspins = 3\nreplicates = 3");
    let tallies = [[13, 13, 1], [1, 13, 13], [1, 2, 3]].map(|spins| tally(&plan.runs[0].experiment, spins));
    let results = Results::new(plan, tallies.into()).unwrap();
    let text = file(&results, "roulette.summary.csv");
    assert!(
        text.starts_with(
            "run,size,statistic,trials,mean,std_dev,lowest,median,highest,theory,share_in_range\n"
        )
    );
    assert_holds(&text, "\nroulette,3,first_wait,2,2.5,0.7071067812,2,2,3,1406,\n");
    assert_holds(&text, "\nroulette,3,spins_per_triple,0,,,,,,1369,\n");
    assert_says(
        &report(&results),
        "Trials that had no value: 1 for spins per double, 3 for spins per triple",
    );
}

#[test]
fn a_comparison_has_a_column_for_each_expression() {
    let results = simulate("[dice_collection]\nname = 'a'\ndice = ['d2', '-d2+4']\nrolls = 1");
    let expected = "\
statistic,outcome,d2,'-d2+4
mean,,1.5,2.5
std_dev,,0.5,0.5
at_least,1,1,1
at_least,2,0.5,1
at_least,3,0,0.5
";
    assert_eq!(file(&results, "a.comparison.csv"), expected);
}

#[test]
fn summaries_and_histograms_are_written_only_where_they_apply() {
    let names = |keys| csv_names(&simulate(&format!("[roulette]\nname = 'a'\n{keys}")));
    assert_eq!(names("spins = [1, 2]"), ["a.histogram.csv", "a.statistics.csv"]);
    assert_eq!(names("spins = [1, 1]\nhistogram = false"), ["a.statistics.csv", "a.summary.csv"]);
}
