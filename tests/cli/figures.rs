//! Figures and sentences that are true of what they name, also at the edges.

use crate::support::{Finished, Sandbox};

fn croupier(arguments: &[&str]) -> Finished {
    unwrapped(Sandbox::new().croupier(arguments).succeeds())
}

/// Wherever lines are wrapped, and however columns are padded.
fn unwrapped(finished: Finished) -> Finished {
    Finished { stdout: finished.stdout.split_whitespace().collect::<Vec<_>>().join(" "), ..finished }
}

fn roll(text: &str, rolls: &str) -> Finished {
    croupier(&["roll", text, "--rolls", rolls, "--seed", "1"])
}

/// A plan of one run that is named `a`, and its report.
fn run(keys: &str) -> (Sandbox, Finished) {
    let sandbox = Sandbox::with_plan("a", &format!("seed = 1\n[[dice_collection]]\nname = 'a'\n{keys}"));
    let report = unwrapped(sandbox.croupier(&["run"]).succeeds());
    (sandbox, report)
}

#[track_caller]
fn assert_holds(sandbox: &Sandbox, file: &str, part: &str) {
    let text = sandbox.read(&format!("output/a/{file}"));
    assert!(text.contains(part), "no {part:?} in:\n{text}");
}

#[test]
fn the_range_belongs_to_the_simulated_share() {
    roll("d2 = 1", "1000").prints(
        "The exact chance is 50%, or 1 in 2. At least 95% of fair trials of this size have a share of yes from \
         46.9% to 53.1%.",
    );
}

#[test]
fn a_small_chance_or_mean_keeps_three_digits() {
    roll("d211416 = 1", "1000").prints("The exact chance is 0.000473%,");
    roll("d{'rare': 1, 'common': 211415}", "1000").prints("rare (theory 0.000473%");
    let rare = "(d1000000 = 1) * (d1000000 = 1) * 3";
    croupier(&["odds", rare]).prints("Mean 3.00e-12,");
    roll(rare, "1000").prints("(theory 3.00e-12");
    croupier(&["odds", "3 * (d1000 = 1)", "d6"]).prints("Mean 0.003 3.50");
}

#[test]
fn large_amounts_keep_their_decimals() {
    croupier(&["odds", "d6+1000000*100000000"]).prints("Mean 100,000,000,000,003.5,");
    croupier(&["odds", "d6/3.0+1000000*100000000"])
        .prints("100,000,000,000,000.333 16.67%")
        .prints("Mean 100,000,000,000,001.1667,")
        .prints("median 100,000,000,000,001,");
    // The same rolls, with and without a large constant.
    roll("d6", "1000").prints("3.542 on average (theory 3.5, 95% range 3.394 to 3.606)");
    let [value, theory, low, high] = [542, 5, 394, 606].map(|part| format!("100,000,000,000,003.{part}"));
    roll("d6+1000000*100000000", "1000")
        .prints(&format!("{value} on average (theory {theory}, 95% range {low} to {high})"));
    let third = "100,000,000,000,000.333";
    roll("d6/3.0+1000000*100000000", "1000").prints(&format!("Lowest {third} {third} {third}"));
    roll("d6/100.0+1000000000", "1000").prints("Lowest 1,000,000,000.01 1,000,000,000.01 1,000,000,000.01");
}

#[test]
fn csv_files_tell_large_amounts_apart() {
    let (sandbox, report) = run("dice = 'd6/100.0+1000000000+n'\nparameters = { n = [0, 1] }\nrolls = 1000");
    report.prints("highest at n=1 (1,000,000,001.035) and lowest at n=0 (1,000,000,000.035)");
    assert_holds(&sandbox, "a.comparison.csv", "mean,,1000000000.035,1000000001.035\n");
    assert_holds(
        &sandbox,
        "a.comparison.csv",
        "at_least,1000000000.01,1,1\nat_least,1000000000.02,0.8333333333,1\n",
    );
    assert_holds(
        &sandbox,
        "a.curve.csv",
        "0,mean,1,1000,1,1000000000.03542,1000000000.035,1000000000.03394,",
    );
    assert_holds(&sandbox, "a-n-eq-0.statistics.csv", ",mean,1000000000.03542,1000000000.035,");
    assert_holds(&sandbox, "a-n-eq-0.statistics.csv", ",highest,1000000000.06,1000000000.06,");
    croupier(&["odds", "d2/3.0", "d2*0.333"]).prints("At least 0.333 100% 100% At least 0.3333 100% 50.00%");
}

#[test]
fn a_curve_names_only_the_places_that_it_knows() {
    let birthdays = |values: &str| croupier(&["odds", "matches((n)d365) >= 2", "--set", values]);
    birthdays("n=10,50").prints("It first passes one half between n=10 and n=50.");
    birthdays("n=10,22,23").prints("It first passes one half at n=23.");
    birthdays("n=10,60,100,160,200,365").prints("highest somewhere in n=100 to 365 (>99.9999%)");
    birthdays("n=10,200,365,366").prints("highest at n=366 (100%)");
    croupier(&["odds", "d6 <= n", "--set", "n=0..9"])
        .prints("highest at n=6 to 9 (100%) and lowest at n=0 (0%)");
    let coin = |values: &str| croupier(&["odds", "chance(p)", "--set", values]);
    coin("p=0.4,0.5,0.6").prints("one half at p=0.5.");
    coin("p=0.4,0.6").prints("one half between p=0.4 and p=0.6.");
    assert!(!coin("p=0.5,0.6").stdout.contains("one half"));
}

#[test]
fn runs_that_are_tied_are_all_named() {
    run("dice = ['3d6', 'd20', 'd4']\nrolls = 1")
        .1
        .prints("highest for 3d6 and d20, at 10.5, and lowest for d4");
}

#[test]
fn labels_that_a_text_tells_apart_by_case_are_compared_exactly() {
    croupier(&["odds", "d{'É', 'é': 2, 'x'}", "d{'é', 'X'}"])
        .prints("É 25.00% 0% é 50.00% 50.00% x 25.00% 50.00%");
    croupier(&["odds", "d{'É', 'é': n}", "--set", "n=1..9"]).prints("n É é").prints("9 10.00% 90.00%");
    croupier(&["odds", "d{'É', 'x'}", "d{'é', 'y'}"]).prints("É 50.00% 50.00%");
}

#[test]
fn with_given_titles_count_the_rolls_that_were_kept() {
    let (sandbox, report) = run("dice = 'a = d6; a given a > 2'\nrolls = 1000");
    report.prints("a: totals of 673 rolls kept of 1,000").prints("a: statistics of 673 rolls kept of 1,000");
    assert_holds(&sandbox, "a.histogram-1000.svg", "Totals of 673 kept rolls");
}

#[test]
fn where_no_roll_was_kept_theory_still_answers() {
    let (sandbox, report) = run("dice = 'a = d1000; a given a > 998'\nrolls = 10");
    for answer in [report, roll("a = d1000; a given a > 998", "10")] {
        answer
            .prints("In exact theory: Mean 999.5, standard deviation 0.5,")
            .prints("1,000 50.00% 50.00% 100%");
    }
    assert_holds(&sandbox, "a.statistics.csv", ",mean,,999.5,,,,,\n");
    assert_holds(&sandbox, "tables.md", "| Mean | not seen | 999.5 |");
    roll("a = d1000; a = 1000 given a > 998", "10").prints("The chance of yes is 50.00%");
}

#[test]
fn a_summary_blames_no_skew_for_rolls_that_were_not_kept_and_shows_no_rounding_as_an_error() {
    let (_, report) = run("dice = 'a = d1000; a given a > 990'\nrolls = [10, 100]\nreplicates = 3");
    let report = report.prints("Rolls kept 1 1 0 0 1 1 100%").prints("Mode 993.7 10-way tie 2.52 991 996");
    assert!(!report.stdout.contains("skew"), "{}", report.stdout);
}

#[test]
fn no_control_in_a_users_text_reaches_the_terminal_or_a_report() {
    const CONTROLS: [char; 6] = ['\u{202e}', '\u{2028}', '\u{2029}', '\u{2067}', '\u{200f}', '\u{61c}'];
    let odd = format!("x{}y", String::from_iter(CONTROLS));
    let (dice, path) = (format!("d{{'{odd}', 'b'}}"), format!("{odd}.toml"));
    let sandbox = Sandbox::new();
    let top = format!("title = '{odd}'\nauthor = '{odd}'\nseed = '{odd}'\n");
    sandbox.write(&path, format!("{top}[[dice_collection]]\nname = '{odd}'\ndice = \"{dice}\"\nrolls = 9"));
    sandbox.write("faulty.toml", format!("{top}'{odd}' = 1 # {odd}"));
    sandbox.write("record.txt", format!("Rolls of {odd}\n1 2 3"));
    let commands: [&[&str]; 10] = [
        &["run", &path],
        &["check", &path],
        &["odds", &path],
        &["trace", &path],
        &["check", "faulty.toml"],
        &["roll", &dice, "--rolls", "9", "--csv", "--seed", &odd],
        &["odds", &odd],
        &["judge", "record.txt", "--dice", "d6"],
        &["roll", "d6", "--rolls", &odd],
        &[&odd],
    ];
    for command in commands {
        let Finished { stdout, stderr, .. } = sandbox.croupier(command);
        let both = stdout + &stderr;
        assert!(both.contains(r"\u{202e}") && !both.contains(CONTROLS), "{command:?}:\n{both}");
    }
    let folder = sandbox.path("output").read_dir().unwrap().map(|entry| entry.unwrap().file_name());
    let folder = folder.map(|name| name.into_string().unwrap()).find(|name| !name.starts_with('.')).unwrap();
    sandbox.croupier(&["verify", &format!("output/{folder}")]).succeeds();
    for (name, text) in sandbox.files(&format!("output/{folder}")) {
        assert!(!text.contains(CONTROLS) || ["plan.toml", "tallies.txt"].contains(&name.as_str()), "{name}");
    }
}

#[test]
fn a_parameter_that_was_to_change_the_answer_must_be_used() {
    let plan = |parameters: &str| {
        Sandbox::with_plan(
            "a",
            &format!("[[dice_collection]]\ndice = 'd20+5'\nrolls = 1\nparameters = {parameters}"),
        )
    };
    let complaint = "error: nothing uses the parameter `bonus`";
    Sandbox::new().croupier(&["odds", "d20+5", "--set", "bonus=3"]).exits(2).says(complaint);
    plan("{ bonus = '1..5' }").croupier(&["check"]).exits(2).says(complaint);
    plan("{ bonus = 5 }").croupier(&["check", "--set", "bonus=3"]).exits(2).says(complaint);
    plan("{ bonus = 5 }").croupier(&["check"]).succeeds().says("warning: nothing uses");
}

#[test]
fn thousands_with_commas_in_a_list_are_refused_where_spaces_show_them() {
    let check =
        |sizes: &str| Sandbox::with_plan("a", &format!("[[roulette]]\nspins = {sizes}")).croupier(&["check"]);
    check("[1,500, 2,500]").exits(2).says("write `spins = [1_500, 2_500]`, or `spins = [1, 500, 2, 500]`");
    for sizes in ["[1_500, 2_500]", "[1, 500, 2, 500]", "[50,600]", "[10,20, 30]"] {
        check(sizes).succeeds();
    }
}

#[test]
fn labels_that_differ_only_in_case_are_compared_apart() {
    let odds = Sandbox::new().croupier(&["odds", "d{'AA', 'Aa': 2, 'aa'}", "d{'aa'}", "--csv"]).succeeds();
    odds.prints(",Aa,,,,0.5,").prints(",aa,,,,0.25,").prints(",aa,,,,1,");
}
