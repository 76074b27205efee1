//! Fair trials must land where theory says that they do, and a biased die must not.

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::*;
use crate::combinations::ResultCounter;
use crate::real::{key, sampler};

const REPLICATES: &str = "replicates = 2000\n";

/// Every way in which the trials of one size disagree with theory.
fn faults(trials: &[TrialResults]) -> Vec<String> {
    let summary = Summary::of(trials);
    let mut faults: Vec<String> = summary.rows.iter().filter_map(|row| fault_of(row, &summary)).collect();
    let degrees = trials[0].fit().map_or(0, |fit| fit.degrees_of_freedom);
    if degrees >= 10 && summary.size >= 600 && !are_uniform(trials.iter().filter_map(|trial| trial.fit())) {
        faults.push("p_value: not uniform".to_owned());
    }
    faults
}

fn fault_of(row: &SummaryRow, summary: &Summary) -> Option<String> {
    let fault = |what: String| Some(format!("{}: {what}", row.measure.name()));
    let std_error = |measure| summary.row(measure)?.std_error;
    let spread_of_count = match row.measure {
        Measure::MEAN => row.std_error? * summary.size as f64,
        Measure::SPINS_PER_DOUBLE => std_error(Measure::DOUBLES)?,
        Measure::SPINS_PER_TRIPLE => std_error(Measure::TRIPLES)?,
        Measure::SPINS_PER_TARGET_DOUBLE => std_error(Measure::TARGET_DOUBLES)?,
        Measure::MEAN_WAIT => std_error(Measure::WAITS)?,
        // A trial that may end before the wait does leaves the longest waits out.
        Measure::FIRST_WAIT if summary.size < 20_000 => 0.0,
        _ => row.std_error?,
    };
    if let Some(share) = row.share_in_range
        && (share < 0.935 || spread_of_count >= 15.0 && share >= 0.97)
    {
        return fault(format!("{share} in range"));
    }
    let spread = row.across?.std_dev? / row.std_error?;
    let can_be_judged = match row.measure {
        // Its standard error isn't exact: it is too large for a handful of rolls, or of rare events.
        Measure::STD_DEV => summary.size >= 50 && row.theory?.to_f64() >= 1.0,
        _ => spread_of_count >= 2.0,
    };
    if can_be_judged && !(0.9..1.1).contains(&spread) {
        return fault(format!("{spread} times the standard error"));
    }
    None
}

/// By Kolmogorov's test, at a level of about 1 in 1,000.
fn are_uniform(fits: impl Iterator<Item = Fit>) -> bool {
    let mut p_values: Vec<f64> = fits.map(|fit| fit.p_value.to_f64()).collect();
    p_values.sort_by(f64::total_cmp);
    let count = p_values.len() as f64;
    let gap = |(place, p_value): (usize, &f64)| (p_value - (place as f64 + 0.5) / count).abs();
    p_values.iter().enumerate().map(gap).all(|gap| gap < 1.95 / count.sqrt())
}

fn assert_calibrated(runs: &str) {
    for run in simulate(&format!("{REPLICATES}{runs}")).runs() {
        for trials in run.trials_by_size() {
            assert_eq!(faults(&trials), [""; 0], "{} at {}", run.run().name, trials[0].size);
        }
    }
}

#[test]
fn fair_dice_land_in_their_ranges_and_have_uniform_p_values() {
    assert_calibrated(
        "[[dice_collection]]\nrolls = [1, 2, 10, 50, 600, 10_000]\n\
         dice = ['2d6', '3d4+d6', '4d6kh3', '2d6!', '8d10>=7', 'd20+d100+d3', 'd50=1']",
    );
}

#[test]
fn fair_wheels_land_in_their_ranges_and_have_uniform_p_values() {
    assert_calibrated(
        "[[roulette]]\nspins = [1, 3, 200, 600, 10_000, 400_000]\n\
         [[roulette]]\nspins = [200, 10_000, 150_000]\nwheel = 'american'\ntarget = '00'\n\
         longest = ['even', 'odd', 'red', 'black', 'low', 'high']",
    );
}

/// Two dice that are each a byte mod 6, which favours 1 to 4, or that with the bias taken out.
fn rolled_from_bytes(replicates: u64, rolls: u64, biased: bool) -> Results {
    let mut generator = ChaCha8Rng::seed_from_u64(2026);
    let bytes = std::iter::repeat_with(move || generator.next_u64().to_le_bytes()).flatten();
    let mut faces = bytes.filter(|&byte| biased || byte < 252).map(|byte| i64::from(byte % 6 + 1));
    let plan = plan(&format!("replicates = {replicates}\n{}", dice("2d6", rolls)));
    let mut roll = || faces.next().unwrap() + faces.next().unwrap();
    let tallies = plan.trials().map(|trial| tally(trial.experiment, (0..rolls).map(|_| roll()))).collect();
    Results::new(plan, tallies).unwrap()
}

#[test]
fn the_same_checks_catch_a_die_with_modulo_bias_and_pass_it_once_the_bias_is_gone() {
    let faults = |biased| faults(&rolled_from_bytes(2000, 10_000, biased).run(0).trials_by_size()[0]);
    let caught = faults(true);
    assert!(
        caught[0].starts_with("mean: ") && caught.contains(&"p_value: not uniform".to_owned()),
        "{caught:?}"
    );
    assert_eq!(faults(false), [""; 0]);
}

#[test]
fn one_long_trial_of_a_die_with_modulo_bias_is_marked_and_does_not_fit() {
    let results = rolled_from_bytes(1, 1_000_000, true);
    assert_eq!(first_trial(&results).verdict(), Some(Verdict::DoesNotFit));
    assert!(first_trial(&results).statistic(Measure::MEAN).is_outside());
    assert!(results.run(0).assessment().is_unusual());
}

#[test]
fn the_verdict_keeps_its_rate_for_games_labels_conditions_and_reals() {
    const RUNS: u32 = 500;
    let runs = [
        "[[game]]\nplays = 1000\nmax_turns = 40\nstate = { pot = 1 }\nroll = 'a = d2'\nscore = 'pot'\n\
         rules = [{ when = 'a = 1', end = 'tails' }, { set = { pot = '2 * pot' } }]",
        "[[game]]\nplays = 1000\nroll = 'a = d6'\nrules = [{ when = 'a > 4', end = 'win' }, { end = 'lose' }]",
        "[[dice_collection]]\nrolls = 1000\ndice = \"d{'a': 3, 'b': 2, 'c'}\"",
        "[[dice_collection]]\nrolls = 1000\ndice = 'p = 2d6; p given count(p = 6) >= 1'",
        "[[dice_collection]]\nrolls = 300\ndice = 'exponential(mean: 2)'",
    ];
    for run in runs {
        let results = simulate(&(0..RUNS).map(|seed| format!("{run}\nseed = {seed}\n")).collect::<String>());
        let unusual = results.runs().filter(|run| run.assessment().is_unusual()).count();
        assert!((10..=42).contains(&unusual), "{run}: {unusual} of {RUNS}");
    }
}

#[test]
fn the_verdict_on_recorded_reals_keeps_its_rate_and_allows_for_rounding() {
    let (mut generator, plan) = (ChaCha8Rng::seed_from_u64(2026), plan(&dice("normal(0, 1)", 40)));
    let mut unusual = |recorded: fn(f64) -> f64| {
        let mut is_unusual = || {
            let mut counter = ResultCounter::new(&[true]);
            let mut draw = || sampler::normal(sampler::fraction(generator.next_u32(), generator.next_u32()));
            (0..40).for_each(|_| counter.add(&[key(recorded(draw()))], 1));
            let results = Results::recorded(plan.clone(), Tally::of_results(counter.finish())).unwrap();
            results.run(0).assessment().is_unusual()
        };
        (0..1000).filter(|_| is_unusual()).count()
    };
    let [exact, rounded, shifted] = [unusual(|real| real), unusual(f64::round), unusual(|real| real + 0.7)];
    assert!((30..=70).contains(&exact) && rounded <= 70 && shifted > 900, "{exact}, {rounded}, {shifted}");
}

#[test]
fn the_verdict_keeps_its_rate_for_sweeps() {
    let sweep = "[[dice_collection]]\nrolls = 500\ndice = 'd20 >= n'\nparameters = { n = '6..15' }";
    let is_unusual = |seed: &u32| {
        let results = simulate(&format!("seed = {seed}\n{sweep}"));
        results.comparisons().all(|sweep| sweep.assessment().is_unusual())
    };
    let unusual = (0..500).filter(is_unusual).count();
    assert!((10..=42).contains(&unusual), "{unusual} of 500");
}

/// Each seed and size stands for one student's run.
#[test]
fn about_one_fair_run_in_twenty_is_called_unusual() {
    const RUNS: u32 = 1000;
    let runs = [
        "[[dice_pair]]\nsides = 8\nsteps = [50, 600]",
        "[[dice_collection]]\nsides = [4, 4, 4, 6]\nrolls = [1, 10_000]",
        "[[dice_collection]]\ndice = '2d6!'\nrolls = 300\nreplicates = 12",
        "[[roulette]]\nspins = [200, 10_000, 200_000]",
    ];
    for run in runs {
        let results = simulate(&(0..RUNS).map(|seed| format!("{run}\nseed = {seed}\n")).collect::<String>());
        let mean = |of: fn(Assessment) -> f64| {
            results.runs().map(|run| of(run.assessment())).sum::<f64>() / f64::from(RUNS)
        };
        let unusual = mean(|assessment| assessment.is_unusual().into());
        let outside =
            mean(|assessment| assessment.outside as f64) / mean(|assessment| assessment.outside_by_chance);
        println!(
            "{run:?}: {unusual} unusual, and {outside:.2} times the figures outside that chance should give"
        );
        assert!(
            (0.03..=0.07).contains(&unusual) && (0.7..=1.4).contains(&outside),
            "{run}: {unusual}, {outside}"
        );
    }
}
