use super::*;

const WHEEL: &str = "[roulette]\nspins = 1";

#[test]
fn chosen_spins_are_answered_in_sentences() {
    assert_snapshot!(report(&chosen(&format!("theory = false\n{WHEEL}"), [5, 13, 13, 13, 13, 2, 4])));
}

#[test]
fn one_spin_reads_in_the_singular() {
    assert_snapshot!(report(&chosen(WHEEL, [8])));
}

#[test]
fn theory_stands_with_each_answer() {
    let results = simulate("[roulette]\nspins = 10_000");
    assert_snapshot!(report(&results) + &file(&results, "tables.md"));
}

#[test]
fn a_short_trial_says_why_it_misses_the_long_run_wait() {
    let text = report(&simulate("[roulette]\nspins = 200"));
    assert_says(&text, "A trial of 200 spins is too short to reach the long-run wait: only 13.");
    assert_says(&text, "averages 99 spins");
    assert_lacks(&report(&simulate("[roulette]\nspins = 1e6")), "too short");
}

#[test]
fn the_american_wheel_names_its_target_and_kinds() {
    let plan = "[roulette]\nspins = 1\nwheel = 'american'\ntarget = '00'\nlongest = ['high', 'red']";
    assert_snapshot!(report(&chosen(plan, [37, 37, 0, 0, 19, 20])));
}

#[test]
fn a_run_opens_with_one_table_of_its_sizes_for_all_its_seeds() {
    let text = report(&simulate("[roulette]\nspins = [1e4, 1e6]\nseeds = ['a', 'b']"));
    assert_snapshot!(text.split("Results of").next().unwrap());
}

#[test]
fn the_trace_command_points_at_the_record_run_and_quotes_what_needs_it() {
    let plain = report(&chosen(WHEEL, [2, 1, 3, 5, 4]));
    assert_holds(&plain, "   croupier trace . --run roulette --size 5 --from 2 --count 3\n");

    let awkward = "[roulette]\nname = \"-it's $HOME\"\nspins = 20\nseeds = [1, 'a b']\nreplicates = 2";
    let command = r"croupier trace . --run='-it'\''s $HOME' --size 20 --seed 'a b' --replicate 2 --from ";
    assert_holds(&report(&simulate(awkward)), command);
}

#[test]
fn recorded_spins_have_no_command_to_trace_them() {
    assert_snapshot!(report(&recorded(WHEEL, [2, 4, 7, 7])));
}

#[test]
fn a_bet_whose_rate_has_no_range_is_judged_by_its_count() {
    let text = report(&recorded(WHEEL, [13; 200]));
    assert_says(
        &text,
        "won 199 times*: 1 in 1. Theory: 1 in 1,369, or 0.1454 wins on average (95% range 0 to 1).",
    );
    let never = report(&recorded(WHEEL, (0..10_000).map(|spin| spin % 37)));
    assert_says(&never, "13 to come twice in a row never won* in 10,000 spins. Theory: 1 in 1,369 (95%");
}

#[test]
fn a_few_recorded_spins_are_too_few_for_each_pocket() {
    let text = report(&recorded(WHEEL, (0..72).map(|spin| spin % 12 * 3)));
    assert_says(
        &text,
        "too few to judge each pocket; about 185 spins would do. They were pooled into 12 groups",
    );
}

#[test]
fn a_pooled_ratio_has_no_figures_of_single_trials_where_some_have_none() {
    let plan = plan("replicates = 2\n[roulette]\nspins = 3");
    let tallies = [[13, 13, 1], [2, 2, 2]].map(|spins| tally(&plan.runs[0].experiment, spins));
    let text = report(&Results::new(plan, tallies.into()).unwrap());
    assert_says(&text, "Spins per double (pooled) 1.333 37 35.5 0.707 1 2 Spins");
    assert_says(&text, "Spins per double of 13 (pooled) 4 1,369 Waits completed");
}
