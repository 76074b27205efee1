//! Games, from a plan to a folder that verifies.

use crate::support::Sandbox;

const PIG: &str = r#"seed = 2026
[[game]]
name = "pig"
plays = 3000
parameters = { hold = [4, 8] }
state = { score = 0 }
roll = "face = d6"
rules = [
  { when = "face = 1", set = { score = 0 }, end = "pig" },
  { set = { score = "score + face" } },
  { when = "score >= hold", end = "hold" },
]
score = "score"
"#;

const FOLDER: &str = "output/hw";

#[test]
fn a_report_opens_with_the_endings_and_the_mean_score() {
    let sandbox = Sandbox::with_plan("hw", PIG);
    sandbox.croupier(&["run"]).succeeds();
    let files = sandbox.files(FOLDER);
    let names = Vec::from_iter(files.keys().map(String::as_str)).join("\n");
    let shown = files.iter().filter(|(name, _)| {
        *name == "report.txt"
            || name.ends_with("comparison.csv")
            || (name.contains('8') && name.ends_with(".csv"))
    });
    insta::assert_snapshot!(shown.fold(names, |all, (name, text)| format!("{all}\n\n--- {name}\n{text}")));
}

#[test]
fn odds_gives_each_ending_and_trace_each_turn() {
    let sandbox = Sandbox::with_plan("hw", &PIG.replace("[4, 8]", "8"));
    let odds = sandbox.croupier(&["odds", "experiments/hw.toml"]).succeeds();
    let trace = sandbox.croupier(&["trace", "experiments/hw.toml", "--from", "2997"]).succeeds();
    insta::assert_snapshot!(odds.stdout + "\n" + &trace.stdout);
}

#[test]
fn threads_kernels_and_shards_give_the_same_bytes_and_those_verify() {
    let sandbox = Sandbox::with_plan("hw", &PIG.replace("3000", "40_001"));
    sandbox.croupier(&["run", "--threads", "1", "--kernel", "portable", "--out", "first"]).succeeds();
    sandbox.croupier(&["run", "--threads", "5", "--out", "second"]).succeeds();
    for shard in ["2/3", "1/3", "3/3"] {
        sandbox.croupier(&["run", "--shard", shard]).succeeds();
    }
    sandbox.croupier(&["merge"]).succeeds();
    assert_eq!(sandbox.files("first/hw"), sandbox.files(FOLDER));
    assert_eq!(sandbox.files("second/hw"), sandbox.files(FOLDER));
    sandbox.croupier(&["run"]).succeeds().says("2 reused");
    sandbox.croupier(&["verify", FOLDER, "--plan", "experiments/hw.toml"]).succeeds();

    sandbox.edit("experiments/hw.toml", "score >= hold", "score > hold");
    sandbox.croupier(&["verify", FOLDER, "--plan", "experiments/hw.toml"]).exits(1).prints("rules");
}

#[test]
fn max_draws_counts_every_turn_of_a_game_that_never_ends() {
    let never = "seed = 1\n[[game]]\nplays = 20\nparameters = { n = 7 }\nroll = 'face = d6'\n\
        rules = [{ when = 'face = n', end = 'never' }]";
    let sandbox = Sandbox::with_plan("hw", never);
    sandbox.croupier(&["run"]).exits(2).says("would go on for ever");
    sandbox.edit("experiments/hw.toml", "plays = 20", "plays = 20\nmax_turns = 10_000");
    sandbox.croupier(&["run"]).succeeds().says("rule 1 can never apply").prints("20 unfinished plays");
    sandbox.croupier(&["verify", FOLDER, "--max-draws", "100000"]).exits(1).prints("200,000 draws");
}

#[test]
fn max_draws_counts_the_work_on_a_bag_of_many_different_dice() {
    let plan = "seed = 1\ntheory = false\n[[game]]\nplays = 2\nmax_turns = 50\nstate = { bag = '{1..9000}' }\n\
        roll = 'x = draw(1, bag); y = d1000000'\nrules = [{ set = { bag = '[without(bag, x), y]' } }]\nscore = 'mod(bag, 2)'";
    for (bag, verdict) in [("{1..9000}", "refused "), ("{1: 4500, 2: 4500}", "failed ")] {
        let sandbox = Sandbox::with_plan("hw", &plan.replace("{1..9000}", bag));
        sandbox.croupier(&["run"]).succeeds();
        sandbox.edit("output/hw/plan.toml", "plays = 2", "plays = 2000");
        sandbox.croupier(&["verify", FOLDER, "--max-draws", "500000"]).exits(1).prints(verdict);
    }
}

#[test]
fn an_answer_opens_with_a_limit_that_shapes_it() {
    let opens_with = |plan: &str, start: &str| {
        let sandbox = Sandbox::with_plan("hw", plan);
        for command in [&["run"][..], &["odds", "experiments/hw.toml"]] {
            let text = sandbox.croupier(command).succeeds().stdout;
            let mut below_heading = text.lines().skip_while(|line| !line.starts_with('=')).skip(2);
            assert!(below_heading.next().unwrap().starts_with(start), "{text}");
        }
    };
    let short = PIG.replace("plays = 3000", "plays = 3000\nmax_turns = 1");
    opens_with(&short.replace("[4, 8]", "4"), "The limit of 1 turn (max_turns) cuts 33.33% of plays short");
    opens_with(&short, "In pig (hold=4): The limit of 1 turn");
    opens_with(
        "seed = 1\n[[game]]\nplays = 100\nmax_turns = 40\nstate = { prize = 1 }\nroll = 'coin = d2'\nscore = 'prize'\n\
         rules = [{ set = { prize = '2 * prize' } }, { when = 'coin = 1', end = 'paid' }]",
        "The limit of 40 turns (max_turns) decides the mean score",
    );
    let far_off = Sandbox::with_plan("hw", &short.replace("max_turns = 1", "max_turns = 100"));
    assert!(!far_off.croupier(&["run"]).succeeds().stdout.contains("The limit"));
}

#[test]
fn a_tail_that_theory_did_not_follow_is_only_said_to_be_small() {
    let sandbox = Sandbox::with_plan(
        "hw",
        "seed = 1\n[[game]]\nname = 't'\nplays = 10\nparameters = { p = [2, 6] }\nstate = { a = 0, b = 0 }\n\
         roll = 'face = d(p); c = d2'\nscore = 'max(a, b) + min(a, b)'\n\
         rules = [{ when = 'face = 1', end = 'out' }, { set = { a = 'a + (c = 1)', b = 'b + (c = 2)' } }]",
    );
    sandbox.croupier(&["run"]).succeeds();
    let rows = sandbox.read("output/hw/t.comparison.csv");
    // The chances are 2^-n and (5/6)^n.
    for row in ["at_least,50,8.88178", "at_least,150,<1e-18,1.32"] {
        assert!(rows.contains(row), "{rows}");
    }
}

#[test]
fn a_fault_in_play_leaves_the_folder_as_it_was_and_trace_shows_the_turns_before_it() {
    let sandbox = Sandbox::with_plan("hw", &PIG.replace("[4, 8]", "8"));
    sandbox.croupier(&["run"]).succeeds();
    let before = sandbox.files(FOLDER);
    sandbox.edit("experiments/hw.toml", "score + face", "score + face + 0 * (1 / (score - 7))");
    let run = sandbox.croupier(&["run"]).exits(2).says("rule 2 divides by 0");
    assert_eq!(sandbox.files(FOLDER), before);
    let trace = sandbox.croupier(&["trace", "experiments/hw.toml"]).exits(2);
    let last_row = trace.stdout.lines().last().unwrap();
    insta::assert_snapshot!(format!("{}{last_row}\n{}", run.stderr, trace.stderr));
}

#[test]
fn a_warning_that_takes_long_to_find_is_told_though_a_play_then_fails() {
    let plan = "seed = 1\n[[game]]\nplays = 1e4\nmax_turns = 40\nstate = { x = 0, y = 0 }\nroll = 'a = d20; c = d20'\n\
        score = 'x * y'\nrules = [{ set = { x = 'x + a', y = 'y + c' } }, \
        { when = 'x > 130', set = { y = 'floor(y / (x - 140))' } }, { when = 'x > 150 or y > 150', end = 'e' }]";
    Sandbox::with_plan("hw", plan).croupier(&["run"]).exits(2).says("in some plays rule 2 divides by 0");
}

#[test]
fn endings_are_summarised_compared_across_sizes_and_listed_by_odds() {
    let sandbox = Sandbox::with_plan(
        "coin",
        "seed = 1\n[[game]]\nplays = [40, 400]\nreplicates = 20\nroll = 'face = d4'\n\
         rules = [{ when = 'face = 1', end = 'win' }, { end = 'lose' }]",
    );
    sandbox.croupier(&["run"]).succeeds();
    let summary = sandbox.read("output/coin/game.summary.csv");
    let wins = summary.lines().find(|line| line.starts_with("game,400,ending:win,20,")).unwrap();
    assert_eq!(wins.split(',').nth(9), Some("100"));
    assert_eq!(sandbox.read("output/coin/report.txt").matches("Ending: win").count(), 3);
    sandbox.croupier(&["odds", "experiments/coin.toml", "--csv"]).succeeds().prints("game,,,,win,,,,0.25,,");
}

#[test]
fn a_rank_is_no_card_and_a_fraction_no_state() {
    let game = |state: &str, roll: &str, rules: &str| {
        Sandbox::with_plan(
            "game",
            &format!("[[game]]\nstate = {{ {state} }}\nroll = '{roll}'\nrules = [{rules}]\n"),
        )
    };
    let odds = |sandbox: Sandbox| sandbox.croupier(&["odds", "experiments/game.toml"]);
    let until_an_ace = |taken| {
        format!("{{ when = 'r = 14', end = 'ace' }}, {{ set = {{ deck = 'without(deck, {taken})' }} }}")
    };
    let roll = "card = draw(1, deck); r = rank(card)";
    odds(game("deck = 'cards'", roll, &until_an_ace("r"))).exits(2).says("a card is never a rank");
    odds(game("deck = '{14: 4, 2: 48}'", "r = draw(1, deck)", &until_an_ace("r"))).succeeds().prints("10.6");
    let payout = "{ set = { cash = 'if win then 3/2 else -1' }, end = 'done' }";
    odds(game("cash = 0", "win = chance(40%)", payout)).exits(2).says("would round down");
}

#[test]
fn a_share_of_the_state_is_not_rounded_down_unasked() {
    let odds = |score: &str| {
        let rules = "[{ set = { h = 'h + u', n = 'n + 1' } }, { when = 'n = 10', end = 'e' }]";
        let game = format!(
            "[[game]]\nplays = 9\nstate = {{ h = 0, n = 0 }}\nroll = 'u = chance(50%)'\nrules = {rules}"
        );
        Sandbox::with_plan("g", &format!("{game}\nscore = '{score}'"))
            .croupier(&["odds", "experiments/g.toml"])
    };
    odds("h / 10").exits(2).says("`h / 10.0` for the exact value");
    odds("h / n").exits(2).says("would round down");
    odds("h / 10.0").succeeds().prints("Mean 0.5,");
    odds("100 * h / n").succeeds().prints("Mean 50,");
}
