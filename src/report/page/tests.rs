use std::collections::BTreeSet;

use proptest::prelude::*;

use super::*;
use crate::testing::{repeatable, simulate};

fn page(results: &Results) -> String {
    let mut page = Vec::new();
    write(results, &mut page).unwrap();
    String::from_utf8(page).unwrap()
}

fn figures(results: &Results) -> Vec<crate::document::plot::Figure<'_>> {
    plot::galleries(results).into_iter().flat_map(|gallery| gallery.figures).collect()
}

fn file_names(plan: &str) -> BTreeSet<String> {
    figures(&simulate(plan)).into_iter().map(|figure| figure.file_name).collect()
}

/// The SVG file with this name.
fn picture(results: &Results, name: &str) -> String {
    let mut picture = Vec::new();
    figures(results).iter().find(|figure| figure.file_name == name).unwrap().write(&mut picture).unwrap();
    String::from_utf8(picture).unwrap()
}

/// The text between the tags of `markup`, in order.
fn labels(markup: &str) -> Vec<&str> {
    let pieces = markup.split('<').filter_map(|piece| Some(piece.split_once('>')?.1));
    pieces.filter(|text| !text.trim().is_empty()).collect()
}

fn list(items: impl Iterator<Item = impl ToString>) -> String {
    items.map(|item| item.to_string()).collect::<Vec<_>>().join(", ")
}

#[test]
fn each_size_gets_its_figures_and_the_run_those_across_sizes_and_replicates() {
    let dice = file_names("[dice_pair]\nname = 'a'\nsides = 6\nsteps = [50, 600, 50]");
    let topics = ["error", "histogram-50", "histogram-50-2", "histogram-600", "running", "spread-mean"];
    assert_eq!(dice, topics.map(|topic| format!("a.{topic}.svg")).into());

    let wheel = file_names("[roulette]\nname = 'a'\nspins = [10, 200]");
    let topics = ["answers-10", "answers-200", "error", "longest-runs", "pockets-10", "pockets-200"];
    assert_eq!(wheel, topics.map(|topic| format!("a.{topic}.svg")).into());
}

#[test]
fn a_sweep_gets_one_overlay_that_names_its_runs() {
    let results = simulate("[dice_collection]\nname = 'a'\ndice = ['3d6', '8d10>=7']\nrolls = 10");
    let overlay = picture(&results, "a.comparison.svg");
    assert!(["3d6", "8d10&gt;=7"].iter().all(|name| labels(&overlay).contains(name)), "{overlay}");
}

#[test]
fn pockets_stand_in_the_order_of_the_american_wheel() {
    let results = simulate("[roulette]\nname = 'a'\nwheel = 'american'\nspins = 1000");
    let pockets = labels(&picture(&results, "a.pockets-1000.svg")).join(" ");
    let wheel = "0 28 9 26 30 11 7 20 32 17 5 22 34 15 3 24 36 13 1 \
                 00 27 10 25 29 12 8 19 31 18 6 21 33 16 4 23 35 14 2";
    assert!(pockets.contains(wheel), "{pockets}");
}

#[test]
fn an_answer_shows_its_value_its_range_and_its_theory() {
    let results = simulate("[roulette]\nname = 'a'\nspins = 10000");
    let doubles = results.run(0).trials().next().unwrap().statistic(crate::statistics::Measure::DOUBLES);
    let range = doubles.range.unwrap();
    let [value, low, high] = [doubles.value.unwrap(), range.low, range.high].map(|value| value.to_f64());
    let answers = labels(&picture(&results, "a.answers-10000.svg")).join("|");
    assert!(answers.contains(&format!("|{value}|{low}|{high}|270.2|Doubles|")), "{answers}");
}

#[test]
fn bars_are_as_tall_as_their_counts() {
    let results = simulate("[dice_pair]\nname = 'a'\nsides = 8\nsteps = 600");
    let histogram = picture(&results, "a.histogram-600.svg");
    // A bar is `M left base V top H right V base z`, and the bars' path is the longest of that form.
    let bars = histogram.split('"').filter(|path| path.ends_with('z')).max_by_key(|path| path.len()).unwrap();
    let heights = bars.split_terminator('z').map(|bar| {
        let numbers: Vec<f64> = bar.split([' ', 'M', 'V', 'H']).flat_map(str::parse).collect();
        numbers[1] - numbers[2]
    });
    let heights: Vec<f64> = heights.collect();
    let per_step = heights.iter().sum::<f64>() / 600.0;
    let counts: Vec<u64> = heights.iter().map(|height| (height / per_step).round() as u64).collect();
    assert_eq!(counts, results.run(0).trials().next().unwrap().tally.counts().values());
}

#[test]
fn the_largest_trials_are_drawn_even_far_outside_their_ranges() {
    let small = simulate("[roulette]\nspins = [9, 900]\n[dice_pair]\nsides = 6\nsteps = [9, 900]");
    let repeated = small.runs().flat_map(|run| run.trials()).map(|trial| {
        let mut tally = trial.tally.clone();
        (0..40).for_each(|_| tally.append(&tally.clone()));
        tally
    });
    let page = page(&Results::new(small.plan().clone(), repeated.collect()).unwrap());
    for title in ["Answers from 989,560,464,998,400 spins", "Totals of 989,560,464,998,400 steps"] {
        assert!(labels(&page).contains(&title), "{title}");
    }
    assert!(labels(&page).contains(&"Outside the range"));
}

#[test]
fn users_text_stays_text() {
    let text = r#""<script>&amp;\"\uffff""#;
    let plan = format!("title = {text}\nauthor = {text}\nseed = {text}\n[dice_collection]\nname = {text}\n");
    let results = simulate(&(plan + "dice = ['d6<3', 'd4']\nrolls = 9"));
    let figures = figures(&results);
    for markup in figures.iter().map(|figure| picture(&results, &figure.file_name)).chain([page(&results)]) {
        assert!(markup.contains("&lt;script&gt;&amp;amp;&quot;"), "{markup}");
        assert!(!["<script", "d6<3", "\u{ffff}"].iter().any(|raw| markup.contains(raw)), "{markup}");
    }
}

#[test]
fn two_million_totals_are_binned() {
    let page = page(&simulate("[dice_collection]\ndice = '2d1000000'\nrolls = 1000"));
    assert!(page.contains("Total, in bins of 50,000"));
    assert!(page.len() < 50_000, "{}", page.len());
}

#[test]
fn large_plans_give_a_page_under_2_mb_that_says_what_it_leaves_out() {
    let quotes = "\"".repeat(290);
    let dice = list((93..101).map(|sides| format!("'d{sides}'")));
    let sweep =
        |run| format!("[[dice_collection]]\nname = '{run}{quotes}'\ndice = [{dice}]\nrolls = [9, 999]\n");
    let seeds = list((0..1_000).map(|seed| format!("'{seed}{quotes}'")));
    let plans = [
        (format!("seeds = [{seeds}]\n[roulette]\nspins = 9"), "some tables are left out"),
        (format!("[roulette]\nspins = [{}]", list(1..2_000)), "It shows 24 of the 1,999 sizes."),
        ("[[roulette]]\nspins = [10, 20]\n".repeat(1_000), "leaves out 960 more runs"),
        (format!("seed = '{quotes}'\n{}", (0..20).map(sweep).collect::<String>()), "it is only in"),
    ];
    for (plan, admission) in plans {
        let results = simulate(&plan);
        let page = page(&results);
        assert!(page.len() < 2_000_000, "{} bytes", page.len());
        assert!(page.contains(admission), "{admission}");
        assert!(figures(&results).len() <= 60);
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 150, ..repeatable(2026) })]

    /// Tests assert every coordinate as it is written, which catches an axis of no length too.
    #[test]
    fn odd_games_and_tiny_trials_are_drawn_on_the_canvas(
        experiment in prop::sample::select(vec![
            "[roulette]\nwheel = 'american'\ntarget = '00'\nlongest = ['red', 'black', 'low', 'high']\nspins",
            "[roulette]\nspins",
            "[dice_pair]\nsides = 1\nsteps",
            "[dice_collection]\ndice = 'd2'\nrolls",
            "[dice_collection]\ndice = ['d1', 'd6>7']\nrolls",
            "[dice_collection]\ndice = ['d{-999,0,999}', 'd6+1000000000', '4dF-1000000000']\nrolls",
            "[dice_collection]\ndice = ['100d6', '2d6!', 'd101']\nrolls",
        ]),
        sizes in prop::collection::vec(prop_oneof![1..4_u64, 1..3_000_u64], 1..4),
        replicates in prop::sample::select(vec![1, 2, 12]),
    ) {
        let results = simulate(&format!("replicates = {replicates}\n{experiment} = {sizes:?}"));
        let (page, figures) = (page(&results), figures(&results));
        prop_assert_eq!(page.matches("<svg").count(), 2 * figures.len());
        let names: BTreeSet<_> = figures.iter().map(|figure| &figure.file_name).collect();
        prop_assert_eq!(names.len(), figures.len());
    }
}
