//! `roll` and `odds`.

use insta::assert_snapshot;

use crate::support::{Finished, Sandbox};

fn croupier(command: &str) -> Finished {
    Sandbox::new().croupier(&command.split(' ').collect::<Vec<_>>())
}

#[test]
fn one_roll_shows_its_faces_and_writes_no_file() {
    let sandbox = Sandbox::new();
    let finished = sandbox.croupier(&["roll", "3D4 + d6", "--seed", "2026"]).succeeds();
    assert_eq!(finished.stdout, "3d4+d6: d4=1 d4=1 d4=1 d6=2\nTotal: 5\n");
    assert_eq!(sandbox.path(".").read_dir().unwrap().count(), 0);
    croupier("roll 4d6kh3").prints("(dropped)").says("--seed ");
    croupier("roll d6! --explode-depth 7").prints("explode depth 7");
}

#[test]
fn many_rolls_give_the_equal_plans_histogram() {
    let sandbox = Sandbox::with_plan(
        "a",
        "seed = -5\n[dice_collection]\nname = '4d6kh3'\ndice = '4d6kh3'\nrolls = 1e3",
    );
    sandbox.croupier(&["run"]).succeeds();
    let rolled = croupier("roll 4d6kh3 --rolls 1,000 --seed -5 --csv").succeeds();
    assert_eq!(rolled.stdout, sandbox.read("output/a/4d6kh3.histogram.csv"));
}

#[test]
fn bars_are_scaled_to_the_tallest() {
    let tallest = "#".repeat(40);
    let rolled = croupier("roll 3d4+d6 --rolls 1e5 --seed 2026").succeeds();
    rolled
        .prints(&format!("11     14,467    14,583  14.47%  14.58%  {tallest}\n"))
        .prints("4         260     260.4  0.260%  0.260%  #\n");
    let odds = croupier("odds 2d2").succeeds().prints("Total  Chance  At least  At most\n");
    odds.prints(&format!(
        "3      50.00%    75.00%   75.00%  {tallest}\n4      25.00%    25.00%     100%  {}\n",
        &tallest[..20]
    ));
}

#[test]
fn odds_never_round_a_chance_to_0_or_100_percent() {
    croupier("odds 6d6").prints(" 99.998% ");
    let odds = croupier("odds 100d6").prints("414 or more  0.00918%").stdout;
    croupier("odds (100d6)=600").prints("1.53e-76%");
    assert_eq!((odds.matches(" 100%").count(), odds.matches(" 0%").count()), (2, 0));
}

#[test]
fn odds_as_csv_have_the_histograms_columns() {
    let expected = "\
run,seed,size,replicate,outcome,count,frequency,expected,probability,at_most,at_least
d1,,,,1,,,,1,1,1
d2,,,,1,,,,0.5,0.5,1
d2,,,,2,,,,0.5,1,0.5
";
    assert_eq!(croupier("odds d1 d2 --csv").succeeds().stdout, expected);
}

#[test]
fn several_expressions_are_compared() {
    croupier("odds 3d6 4d6kh3 2d6+6").succeeds().prints("10.50   12.24   13.00").prints("At least 18");
}

#[test]
fn dice_may_start_with_a_minus_and_flags_may_follow_them() {
    croupier("roll -d1+5 --seed -1").succeeds().prints("Total: 4");
    croupier("odds -1+d2 -2D1 --csv").succeeds().prints("'-1+d2,,,,0,").prints("'-2d1,,,,-2,");
    croupier("odds -- -d1").succeeds().prints("Mean -1,");
    croupier("odds -(d1+1)*2").succeeds().prints("Mean -4,");
    croupier("odds d6 -q").exits(2).says("unexpected argument '-q'");
    croupier("odds d6 --cvs").exits(2).says("unexpected argument '--cvs'");
}

#[test]
fn an_error_points_at_the_character() {
    let errors = [
        "roll 2d6**3",
        "odds d6 -d6+",
        "odds a=d6;\na+b;\na",
        "odds d6/n --set n=1,0",
        "odds d6+n --set n=1,000",
    ];
    assert_snapshot!(errors.map(|command| croupier(command).exits(2).stderr).concat());
}

#[test]
fn a_text_is_answered_as_it_is_meant_or_refused_with_offers() {
    assert_eq!(croupier("odds 2d6>=7").succeeds().prints("58.33%").stderr, "");
    croupier("odds d6/n --set n=2.0").succeeds().prints("Mean 1.75,");
    croupier("odds chance(p) --set p=1/4").succeeds().prints("25.00%");
    croupier("odds 2d6>=5").succeeds().prints("(2d6) >= 5");
    croupier("roll 2d6>=5").succeeds().says("(2d6) >= 5");
    let sandbox = Sandbox::with_plan("a", "seed = 1\n[dice_collection]\ndice = '2d12 > 8'\nrolls = 1");
    for command in [&["check"][..], &["run"], &["odds", "experiments/a.toml"]] {
        sandbox.croupier(command).exits(2).says("`count(2d12 > 8)`").says("a.toml:3:9");
    }
}

#[test]
fn parameters_and_the_wheel_are_those_of_the_equal_plan() {
    assert_snapshot!(croupier("odds (d20+bonus)>=goal --set bonus=3,-1 --set goal=15").succeeds().stdout);
    let plan = "seed = 1\n[dice_collection]\nname = 'spin+n'\ndice = 'spin+n'\nwheel = 'american'\n\
                parameters = { n = [1, 2] }\nrolls = 100";
    let sandbox = Sandbox::with_plan("a", plan);
    sandbox.croupier(&["run"]).succeeds();
    let [first, second] = [1, 2].map(|n| sandbox.read(&format!("output/a/spin+n-n-eq-{n}.histogram.csv")));
    let rolled = croupier("roll spin+n --set n=1,2 --wheel american --rolls 100 --seed 1 --csv").succeeds();
    assert_eq!(rolled.stdout, first + second.split_once('\n').unwrap().1);
}

#[test]
fn odds_of_a_plan_need_no_seed_and_write_no_file() {
    let plan = "[[dice_collection]]\ndice = ['d2', 'd3']\nrolls = 1e15\n[[roulette]]\nspins = 1e15\n\
                [[game]]\nplays = 1e15\nroll = 'a = d4'\n\
                rules = [{ when = 'a = 1', end = 'lose' }, { when = 'a > 2', end = 'win' }]";
    let sandbox = Sandbox::with_plan("a", plan);
    assert_snapshot!(sandbox.croupier(&["odds", "experiments/a.toml"]).succeeds().stdout);
    assert!(!sandbox.path("output").exists());
    sandbox.croupier(&["odds", "experiments/a.toml", "--set", "n=1"]).exits(2).says("`n`");
}

#[test]
fn an_expression_that_the_shell_split_gets_the_advice_to_quote_it() {
    let long = ["odds if d6>3 then 1 else 0", "odds a = d6; a + a", "odds d20 + n --set n=1"];
    for command in
        ["odds 2d6 + 3", "odds 2d6 +d4", "odds d8 2d6 - d4", "odds 2d6 -1", "odds 4d6 kh3", "roll 2d6 + 3"]
            .into_iter()
            .chain(long)
    {
        croupier(command).exits(2).says("in quotes, as in '2d6 + 3'");
    }
}

#[test]
fn the_limits_of_a_plan_hold() {
    croupier("roll 10001d6").exits(2).says("10,000");
    croupier("roll d6 --rolls 1e16").exits(2).says("1,000,000,000,000,000");
    croupier("roll d6 --rolls 0").exits(2);
    croupier("odds d6! --explode-depth 10000").exits(2).says("999");
    croupier(&format!("odds{}", " d1000000".repeat(21))).exits(2).says("20,000,000");
}

#[test]
fn odds_past_the_budget_are_refused_and_rolls_go_on_without_theory() {
    croupier("odds 1000d2000kh999").exits(2).says("budget");
    croupier("odds 1000d2000kh999 d6").succeeds().prints("no theory").says("budget");
    croupier("roll 1000d2000kh999 --rolls 5").succeeds().prints("budget");
}

#[test]
fn the_likeliest_result_is_never_unusual() {
    for dice in ["(10d6)=60", "(d1000)=1", "d1", "d6*0"] {
        croupier(&format!("roll {dice} --rolls 10 --seed 1")).succeeds().prints("nothing unusual");
    }
}

#[test]
fn a_yes_or_no_is_answered_in_words() {
    croupier("roll (2d6)>1 --seed 1").succeeds().prints("Answer: yes");
}

#[test]
fn a_small_mean_is_never_rounded_to_0() {
    croupier("odds d3*0.00001").prints("Mean 0.00002,");
    croupier("odds floor(count(3d100=1)/3)").prints("Mean 0.000001,");
    croupier("odds 4dF").prints("Mean 0,");
    croupier("odds d2*0.001 d3*0.001").prints(" 0.00150 ").prints(" 0.00200\n");
    croupier("odds d2*p --set p=0.00001,0.00003").prints("p=0.00003 (0.000045)");
    let game = "[[game]]\nplays = 9\nstate = { m = 0 }\nroll = 'x = d6'\nscore = 'm * 0.000001'\n\
                rules = [{ set = { m = 'x' }, end = 'done' }]";
    Sandbox::with_plan("a", game)
        .croupier(&["odds", "experiments/a.toml"])
        .prints("1 turn and scores 0.0000035.");
}

#[test]
fn a_text_that_is_given_twice_has_one_curve() {
    let twice = croupier("odds d6+a d6+a d8+a --set a=1..9").succeeds();
    assert_eq!(twice.stdout, croupier("odds d6+a d8+a --set a=1..9").stdout);
}

#[test]
fn labels_that_differ_in_letter_case_are_compared_as_one() {
    let odds = croupier("odds d{'a','b'} d{'B','c'}").succeeds();
    let rows = Vec::from_iter(odds.stdout.lines().map(|line| Vec::from_iter(line.split_whitespace())));
    assert!(rows.contains(&vec!["b", "50.00%", "50.00%"]), "{}", odds.stdout);
    let curve = croupier("odds d{'a','b':n} d{'B':n,'c'} --set n=1..9").succeeds().prints("b, d{");
    assert!(!curve.stdout.contains("B, d{"), "{}", curve.stdout);
}

#[test]
fn the_means_of_a_poll_spread_over_many_bars() {
    let plan = "seed = 1\n[[dice_collection]]\nname = 'poll'\ndice = 'average(repeat(1000, chance(0.5)))'\n\
                rolls = 100\nreplicates = 100";
    let sandbox = Sandbox::with_plan("a", plan);
    sandbox.croupier(&["run"]).succeeds();
    let picture = sandbox.read("output/a/poll.spread-mean.svg");
    let bars = picture
        .split("<path")
        .filter(|path| path.contains("fill=\"#"))
        .map(|path| path.matches('M').count())
        .max();
    assert!(bars >= Some(15), "{picture}");
}

#[test]
fn a_roll_that_is_hardly_ever_kept_is_sought_for_fewer_tries_the_more_dice_it_has() {
    let tries = |text: &str| -> u64 {
        let said = Sandbox::new().croupier(&["roll", text, "--seed", "1"]).exits(2).stderr;
        said.split(' ').find_map(|word| word.replace(',', "").parse().ok()).unwrap()
    };
    assert!(tries("x = 5000d6; x given x > 29000") * 5 < tries("x = 500d6; x given x > 2900"));
}

#[test]
fn a_comment_names_a_text_and_a_dash_is_no_range() {
    let sandbox = Sandbox::new();
    sandbox.croupier(&["odds", "# fireball\n8d6", "d6", "--csv"]).succeeds().prints("\nfireball,");
    sandbox.croupier(&["odds", "d6 + n", "--set", "n=2-6"]).exits(2).says("the range `2..6`");
    sandbox.croupier(&["odds", "d6 + n", "--set", "n=(2-6)"]).succeeds().prints("Mean -0.5");
}
