//! Several results and watched states, through every command.

use crate::support::Sandbox;

const TEXT: &str = "p = 3d6; (hits: count(p >= 5), botch: count(p = 1) >= 2)";
const RING: &str = "seed = 1\n[[game]]\nname = 'ring'\nplays = 300\nmax_turns = 3\nwatch = 'square'\nstate = { square = 0, laps = 0 }
roll = 'step = d2'\nrules = [{ set = { square = 'mod(square + step, 3)', laps = 'laps + (square + step >= 3)' } }]\nscore = '(laps, square)'";

fn plan(text: &str) -> String {
    format!("seed = 1\n[[dice_collection]]\nname = 'pool'\nrolls = 2000\nreplicates = 2\ndice = '{text}'")
}

#[test]
fn the_files_name_each_result_and_the_folder_verifies() {
    let sandbox = Sandbox::with_plan("pool", &plan(TEXT));
    sandbox.write("experiments/ring.toml", RING);
    sandbox.croupier(&["run", "-q"]).succeeds();
    let head = |file: &str| {
        Vec::from_iter(sandbox.read(&format!("output/{file}.csv")).lines().take(3).map(str::to_owned))
            .join("\n")
    };
    let files = ["histogram", "statistics", "summary", "joint"].map(|table| format!("pool/pool.{table}"));
    let files =
        files.into_iter().chain(["visits", "by-turn", "joint"].map(|table| format!("ring/ring.{table}")));
    insta::assert_snapshot!(Vec::from_iter(files.map(|file| head(&file))).join("\n\n"));
    // Of 216 rolls, 16 botch and 6 of those have a hit, where the mean is 1.
    let statistics = sandbox.read("output/pool/pool.statistics.csv");
    let covariance = statistics.lines().find(|line| line.contains("covariance:hits:botch")).unwrap();
    assert!(covariance.contains(",-0.0462962963,") && covariance.ends_with(','), "{covariance}");
    for name in ["pool", "ring"] {
        let (folder, before) = (format!("output/{name}"), sandbox.files(&format!("output/{name}")));
        sandbox.croupier(&["verify", &folder]).succeeds();
        sandbox.croupier(&["report", &folder]).succeeds();
        assert_eq!(sandbox.files(&folder), before);
    }
    sandbox.edit("output/pool/pool.joint.csv", "pool,1,2000,1,3,0,", "pool,1,2000,1,3,0,1");
    sandbox.croupier(&["verify", "output/pool"]).exits(1).prints("hits 3, botch 0");
}

#[test]
fn quick_questions_give_each_result_and_their_joint_table() {
    let sandbox = Sandbox::new();
    insta::assert_snapshot!(sandbox.croupier(&["odds", TEXT]).succeeds().stdout);
    sandbox
        .croupier(&["odds", "--csv", "a = d2; (a, size: a + d2)"])
        .prints("a,result.size,count,frequency,expected,probability\n")
        .prints(",2,4,,,,0.25\n");
    sandbox.croupier(&["roll", "(a: d1, b: d1 = 1)"]).prints("\na: 1\nb: yes\n");
    sandbox.croupier(&["odds", "(a: d1000, b: d1000)"]).prints("each result stands alone");
    sandbox.croupier(&["odds", TEXT, "d6"]).exits(2).says("one gives (hits, botch) and another one result");
    sandbox.croupier(&["odds", "p = 5d6; average(without(p, draw(2, p)))"]).prints("Mean 3.5,");
}

#[test]
fn a_trace_has_each_result_and_name_and_can_be_judged() {
    let sandbox = Sandbox::with_plan("pool", &plan(TEXT));
    sandbox.write("ring.toml", RING);
    let trace = sandbox
        .croupier(&["trace", "experiments/pool.toml"])
        .prints("position,hits,botch,die_1,die_2,die_3,p\n")
        .stdout;
    sandbox
        .croupier_with_input(&["judge", "-", "--dice", TEXT], trace)
        .succeeds()
        .says("read 2,000 rolls")
        .prints("joint table");
    let trace = sandbox
        .croupier(&["trace", "ring.toml"])
        .prints(",square,laps,ending,score.laps,score.square\n")
        .stdout;
    sandbox
        .croupier_with_input(&["judge", "-", "--plan", "ring.toml", "--of", "scores"], trace)
        .succeeds()
        .says("read 300 ");
}

#[test]
fn records_that_fit_one_by_one_but_not_together_are_unusual() {
    let (sandbox, judge) = (Sandbox::new(), ["judge", "-", "--dice", "(a: d2, b: d2)"]);
    let with =
        |flags: &[&str], records: &str| sandbox.croupier_with_input(&[&judge, flags].concat(), records);
    with(&[], &format!("B;A\n{}", "1;1\n2;2\n".repeat(40)))
        .prints("very unusual")
        .prints("joint table is here");
    with(&["--counts"], "a,b,count\n1,1,20\n1,2,22\n2,1,17\n2,2,21\n")
        .says("read 80 rolls")
        .prints("nothing unusual");
    with(&[], "a,b,count\n1,1,20\n1,2,22\n").exits(2).says("--counts");
    with(&[], "a,b\n1,1\n2,\n1,2\n").exits(2).says("line 3").says("only some of the results");
    with(&["--column", "x"], "x,y\n1,1\n").exits(2).says("one column for each");
    sandbox
        .croupier_with_input(&["judge", "-", "--dice", TEXT], "hits,botch\n3,yes\n")
        .exits(2)
        .says("never come together");
}

#[test]
fn an_answer_must_be_right_for_each_result_and_for_all_together() {
    for (text, status) in [("y = d2; x = d2; (b: x + y, a: y)", 0), ("(a: d2, b: 2d2)", 1), ("d2", 1)] {
        let sandbox = Sandbox::with_plan("pool", &plan(text));
        sandbox.write("model.toml", plan("a = d2; (a, b: a + d2)"));
        sandbox.croupier(&["run", "-q"]).succeeds();
        sandbox.croupier(&["verify", "output/pool", "--answers", "model.toml"]).exits(status);
    }
}
