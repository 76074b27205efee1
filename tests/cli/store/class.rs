//! `croupier verify`, on a whole class.

use super::*;

const FOLDERS: [&str; 5] = ["ada/hw", "broken", "bob/hw", "cy/hw", "dee/hw"];

/// Ada and Cy share a seed, Bob changed the plan, and Dee made a seed up.
fn class() -> Sandbox {
    let sandbox = Sandbox::with_plan("hw", &PLAN.replace("seed = 2026", ""));
    sandbox.write("own/hw.toml", PLAN.replace("5000", "50"));
    for (out, plan, author, seed) in [
        ("ada", PLAN_FILE, "Ada", "s1"),
        ("bob", "own", "Bob", "s2"),
        ("cy", PLAN_FILE, "=Cy, \"C\"", "s1"),
        ("dee", PLAN_FILE, "Dee", "007"),
    ] {
        sandbox.croupier(&["run", plan, "--out", out, "--author", author, "--seed", seed]).succeeds();
    }
    sandbox.write("broken/plan.toml", b"\xff\x00");
    sandbox.write("seeds.txt", "\u{feff}s1\r\n\r\n s2 \r\ns3\r\n7");
    sandbox
}

#[test]
fn each_folder_gets_one_line_and_a_broken_one_stops_nothing() {
    let verified =
        class().croupier(&[&["verify"], &FOLDERS[..]].concat()).exits(1).says("4 of 5 folders pass");
    let lines: Vec<String> =
        verified.stdout.lines().map(|line| line.split_whitespace().collect::<Vec<_>>().join(" ")).collect();
    assert_eq!(lines[0], r#"verified ada/hw Ada s1 shares the seed "s1" with cy/hw"#);
    assert!(lines[1].starts_with("failed broken plan.toml is no valid plan"));
    assert_eq!(lines[2], "verified bob/hw Bob s2");
    assert_eq!(lines.len(), 5);
}

#[test]
fn the_assigned_plan_and_the_seeds_handed_out_are_enforced() {
    let flags = ["verify", "--csv", "--plan", PLAN_FILE, "--seeds", "seeds.txt"];
    let verified = class().croupier(&[&flags[..], &FOLDERS].concat()).exits(1);
    let mut table = csv::ReaderBuilder::new().has_headers(false).from_reader(verified.stdout.as_bytes());
    let rows: Vec<csv::StringRecord> = table.records().map(Result::unwrap).collect();

    assert_eq!(rows[0], vec!["folder", "author", "seed", "verdict", "reason"]);
    let changed = r#"the run "wheel" differs from the assigned one in its sizes"#;
    assert_eq!(rows[3], vec!["bob/hw", "Bob", "s2", "failed", changed]);
    assert_eq!(
        rows[4],
        vec!["cy/hw", "'=Cy, \"C\"", "s1", "verified", r#"shares the seed "s1" with ada/hw"#]
    );
    assert_eq!(rows[5], vec!["dee/hw", "Dee", "007", "failed", r#"the seed "007" was not handed out"#]);
    assert_eq!(rows.len(), 6);
    assert_eq!(verified.says("Nobody handed in the seed \"s3\"").stderr.matches("Nobody").count(), 2);
}

#[test]
fn a_fault_in_the_teachers_own_files_is_bad_input() {
    let sandbox = after_running(PLAN);
    sandbox.write("seeds.txt", "s1\ns2\tAda");
    sandbox.croupier(&["verify", FOLDER, "--seeds", "seeds.txt"]).exits(2).says("line 2");
    sandbox.croupier(&["verify", FOLDER, "--plan", "seeds.txt"]).exits(2).says("seeds.txt:1");
}
