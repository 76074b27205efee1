use super::*;
use crate::statistics::Measure;
use crate::testing::simulate;

/// The figures are SciPy's.
#[test]
fn the_ends_are_wilsons_and_students() {
    let is_close = |own: f64, known: f64| (own - known).abs() <= 1e-9 * known;
    for (count, size, ends) in [
        (6313, 10000, [0.621795369155, 0.640703792873]),
        (0, 10000, [0.0, 0.000383998370677]),
        (5, 20, [0.111861701408, 0.468700877619]),
    ] {
        assert!(
            of_share(count, size).into_iter().zip(ends).all(|(own, known)| is_close(own, known)),
            "{count}"
        );
    }
    for (degrees, known) in [
        (1, 12.7062047362),
        (30, 2.0422724563),
        (31, 2.0395134464),
        (100, 1.98397151852),
        (1000000, 1.95996635681),
    ] {
        assert!(is_close(student(degrees), known), "{degrees}");
    }
}

/// Of 1,000 trials of each size, the shares whose interval holds the true mean, and that have one.
fn coverage(text: &str, size: u64, mean: f64) -> (f64, f64) {
    let results =
        simulate(&format!("[[dice_collection]]\ndice = '{text}'\nrolls = {size}\nreplicates = 1000"));
    let all =
        Vec::from_iter(results.run(0).trials().filter_map(|trial| trial.statistic(Measure::MEAN).interval));
    let holding = all.iter().filter(|ends| (ends.low.to_f64()..=ends.high.to_f64()).contains(&mean)).count();
    (holding as f64 / all.len() as f64, all.len() as f64 / 1000.0)
}

#[test]
fn the_intervals_cover_95_percent_for_rare_events_too() {
    let cases = [
        ("chance(30%)", 200, 0.3),
        ("chance(0.1%)", 170, 0.001),
        ("chance(0.1%)", 1000, 0.001),
        ("chance(99.9%)", 5000, 0.999),
        ("normal(5, 2)", 3, 5.0),
        ("exponential(mean: 2)", 400, 2.0),
        ("3d6", 30, 10.5),
    ];
    for (text, size, mean) in cases {
        let (holding, given) = coverage(text, size, mean);
        assert!(
            (0.93..0.995).contains(&holding) && given > 0.99,
            "{text}, {size} times: {holding} of {given}"
        );
    }
}

#[test]
fn heavy_tails_have_no_interval() {
    let (_, given) = coverage("normal(0, 1) / normal(0, 1)", 1000, 0.0);
    assert!(given < 0.1, "{given}");
}
