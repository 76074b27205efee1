//! Reals, data and confidence intervals, through every command.

use std::collections::BTreeMap;

use croupier::{Measure, Plan, Statistic};
use serde_json::Value;

use crate::support::Sandbox;

fn plan(text: &str, more: &str) -> String {
    format!("seed = 1\n[[dice_collection]]\nname = 'r'\ndice = '''{text}'''\n{more}\n")
}

fn figures(text: &str, rolls: u64) -> [Statistic; 2] {
    let results = Plan::parse(&plan(text, &format!("rolls = {rolls}"))).unwrap().run().unwrap();
    [Measure::MEAN, Measure::STD_DEV].map(|measure| results.trials().next().unwrap().statistic(measure))
}

fn is_close(own: Option<f64>, known: f64) -> bool {
    own.is_some_and(|own| (own - known).abs() <= 1e-9 * known.abs())
}

#[test]
fn the_reference_texts_have_their_means_and_their_theory() {
    let all: Vec<Value> = serde_json::from_str(include_str!("../reference/reals.json")).unwrap();
    assert_eq!(all.len(), 20);
    for known in all {
        let (text, [mean, std_dev]) =
            (known["text"].as_str().unwrap(), ["mean", "std_dev"].map(|key| known[key].as_f64().unwrap()));
        let [own, spread] = figures(text, 40_000);
        assert!((own.value.unwrap() - mean).abs() < 4.0 * std_dev / 200.0, "{text}: {own:?}");
        assert!((spread.value.unwrap() / std_dev - 1.0).abs() < 0.1, "{text}: {spread:?}");
        assert!(
            known["theory"] == false || is_close(own.theory, mean) && is_close(spread.theory, std_dev),
            "{text}"
        );
    }
}

#[test]
fn theory_has_nine_digits_of_mpmath_far_into_the_tails() {
    let known: Value = serde_json::from_str(include_str!("../reference/distributions.json")).unwrap();
    for (text, mean) in serde_json::from_value::<BTreeMap<String, f64>>(known["means"].clone()).unwrap() {
        let [own, _] = figures(&text, 200);
        assert!(is_close(own.theory, mean), "{text}: {own:?}, and not {mean}");
    }
}

const GAME: &str =
    "[[game]]\nname = 'g'\nplays = 30_000\nstate = { total = 0 }\nroll = 'u = uniform(0, 1)'\nscore = 'total'
rules = [{ set = { total = 'total + u' } }, { when = 'total > 1', end = 'over' }]\n";

#[test]
fn threads_kernels_and_shards_give_the_same_folder_which_verifies() {
    let text =
        plan("x = normal(0, 1); (x, y: x / normal(0, 1))", "rolls = 150_000\npercentiles = 90\nobserved = 2")
            + GAME;
    let folders = [
        &[&["run", "--threads", "1", "--kernel", "portable"][..]][..],
        &[&["run", "--shard", "1/2"], &["run", "--shard", "2/2"], &["merge"]],
    ];
    let [first, second] = folders.map(|commands| {
        let sandbox = Sandbox::with_plan("p", &text);
        commands.iter().for_each(|arguments| _ = sandbox.croupier(arguments).succeeds());
        sandbox.croupier(&["verify", "output/p"]).succeeds();
        sandbox.files("output/p")
    });
    assert!(first == second && first["r.joint.svg"].contains("<svg"));
    let head = |file: &str, rows| Vec::from_iter(first[file].lines().take(rows)).join("\n");
    insta::assert_snapshot!(
        [head("r.histogram.csv", 3), head("r.statistics.csv", 12), head("g.endings.csv", 2)].join("\n\n")
    );
}

#[test]
fn data_are_part_of_what_a_tally_stands_for() {
    let keys = "rolls = 2000\ndata = { h = [172.5, 168, 181, 175.25] }\npercentiles = [2.5, 97.5]\nobserved = 'mean(h)'";
    let sandbox = Sandbox::with_plan("p", &plan("mean(resample(h))", keys));
    insta::assert_snapshot!(sandbox.croupier(&["run"]).succeeds().stdout.split("Verdict").next().unwrap());
    sandbox.edit("output/p/plan.toml", "181", "182");
    sandbox.croupier(&["verify", "output/p"]).exits(1);
    sandbox.edit("experiments/p.toml", "181", "281");
    sandbox.croupier(&["run"]).prints("theory 199.19");
    sandbox.croupier(&["verify", "output/p"]).succeeds();
    sandbox.edit("experiments/p.toml", "281", "nan");
    sandbox.croupier(&["run"]).exits(2).says("value 3 of `h` is missing");
}

#[test]
fn estimates_have_their_intervals_and_quick_questions_their_digits() {
    let sandbox = Sandbox::new();
    let roll = |text| sandbox.croupier(&["roll", text, "--rolls", "1e4", "--seed", "1"]).succeeds();
    let darts = "uniform(0, 1)^2 + uniform(0, 1)^2";
    let texts = [&format!("{darts} <= 1"), &format!("{darts} > 1.9999"), "normal(0, 1) / normal(0, 1)"];
    let answers = texts.map(|text| Vec::from_iter(roll(text).stdout.lines().take(9)).join("\n"));
    insta::assert_snapshot!(answers.join("\n\n"));
    sandbox.croupier(&["odds", "normal(100, 15) >= 130", "--digits", "9"]).prints("2.27501319%");
    sandbox.croupier(&["odds", "d6", "--digits", "40"]).prints(" 16.6666666667%");
}

#[test]
fn what_has_no_value_or_two_meanings_is_refused() {
    let sandbox = Sandbox::new();
    let refusals = [
        ("exponential(5)", "exponential(rate: 5)"),
        ("normal(0, 1) = 0", "never equals"),
        ("percentile(9d6, 0.975)", "100 * 0.975"),
        ("normal(0, 1) in {1..2}", "both ends"),
        ("normal(0, -1)", "standard deviation of 0 or more"),
        ("sqrt(normal(3, 1))", "in roll "),
        ("mean(keep(3d6 > 5))", "in roll "),
    ];
    for (text, words) in refusals {
        sandbox.croupier(&["roll", text, "--rolls", "1e5", "--seed", "1"]).exits(2).says(words);
    }
}

#[test]
fn a_trace_of_reals_is_judged_by_its_distance_from_theory() {
    let sandbox = Sandbox::with_plan("p", &plan("normal(10, 2)", "rolls = 500"));
    let trace = sandbox.croupier(&["trace", "experiments/p.toml", "--count", "500"]).succeeds().stdout;
    let judge = |text| sandbox.croupier_with_input(&["judge", "-", "--dice", text], &trace).succeeds();
    judge("normal(10, 2)").prints("Kolmogorov").prints("onsistent with");
    assert!(!judge("normal(10, 3)").stdout.contains("onsistent with"));
}

#[test]
fn what_would_give_another_p_value_or_interval_than_was_meant_is_refused() {
    let read = |keys: &str| Plan::parse(&plan("mean(3d6)", &format!("rolls = 10\n{keys}")));
    for (keys, words) in [
        ("observed = 3.333", "\"10 / 3.0\""),
        ("observed = 'd6'", "nothing in it is rolled"),
        ("percentiles = [0.025, 0.975]", "look like shares"),
        ("data = { h = 'heights.csv' }", "no file is read"),
        ("data = { h = ['1.5', '2'] }", "without quotes"),
    ] {
        assert!(read(keys).unwrap_err().to_string().contains(words), "{keys}");
    }
    for (keys, share) in [
        ("observed = '10 / 3.0'", 0.5),
        ("observed = '1 * 3.333'\npercentiles = '0.5%'", 0.375),
        ("data = { h = [1, 2, 3] }\nobserved = 'sd(h) + median(h) / variance(h)'", 0.375),
    ] {
        let results = read(keys).unwrap().run().unwrap();
        assert!(
            is_close(results.trials().next().unwrap().statistic(Measure::SHARE_AT_MOST).theory, share),
            "{keys}"
        );
    }
    let sandbox = Sandbox::with_plan("p", &plan("mean(3d6)", "rolls = 10\nobserved = 2"));
    sandbox.write("model.toml", plan("mean(3d6)", "rolls = 10\nobserved = 4"));
    sandbox.croupier(&["run"]).succeeds();
    sandbox.croupier(&["verify", "output/p", "--answers", "model.toml"]).exits(1).prints("`observed = 4`");
    sandbox.croupier(&["verify", "output/p", "--answers", "experiments/p.toml"]).succeeds();
    let judge = |records| sandbox.croupier_with_input(&["judge", "-", "--dice", "normal(1100, 99)"], records);
    judge("980.4\n1,250.5\n1,190.2").exits(2).says("comma within a number");
    judge("980.4,998.5,975").succeeds().says("3 rolls");
    let table = "who,h\nAnn,980.4\nBob,998.5\nMean,989.45";
    sandbox
        .croupier_with_input(&["judge", "-", "--dice=normal(999, 9)", "--column=h"], table)
        .exits(2)
        .says("sums up");
}

#[test]
fn reals_that_come_from_dice_are_compared_without_their_rounding() {
    for (text, chance) in [("sqrt(d6)^2 = 2", 1.0 / 6.0), ("sqrt(d6)^2 <= 2", 1.0 / 3.0)] {
        let [own, _] = figures(text, 6000);
        assert!(is_close(own.theory, chance) && (own.value.unwrap() - chance).abs() < 0.03, "{text}");
    }
}

#[test]
fn a_mean_within_its_range_is_not_unusual_however_skewed() {
    let game = "seed = 1\n[[game]]\nplays = 1e4\nstate = { cash = 100 }\nroll = 'w = chance(0.5)'\nmax_turns = 30\nscore = 'cash'
rules = [{ set = { cash = 'if w then cash * 1.5 else cash * 0.6' } }]";
    Sandbox::with_plan("p", game).croupier(&["run"]).prints("Verdict: nothing unusual");
}
