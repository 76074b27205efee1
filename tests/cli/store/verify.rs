//! `croupier verify`, on one folder.

use std::fs;

use insta::assert_snapshot;

use super::*;
use crate::support::Finished;

const HISTOGRAM: &str = "pair.histogram.csv";
const ROW: &str = "pair,2026,50,1,4,3,";
const FORGED_ROW: &str = "pair,2026,50,1,4,4,";

fn verify(sandbox: &Sandbox) -> Finished {
    sandbox.croupier(&["verify", FOLDER])
}

#[test]
fn a_copy_of_the_folder_alone_is_verified_and_nothing_is_written() {
    let (sandbox, files) = (Sandbox::new(), first_run(PLAN));
    files.iter().for_each(|(name, text)| sandbox.write(&format!("handed in/{name}"), text));
    let verified = sandbox.croupier(&["verify", "handed in"]).succeeds();
    assert_eq!(verified.stdout, "verified         handed in  Zoë Example  2026\n");
    assert_eq!(sandbox.files("handed in"), files);
    assert_eq!(fs::read_dir(sandbox.path(".")).unwrap().count(), 1);
}

#[test]
fn a_forgery_that_agrees_with_itself_passes_only_the_quick_check() {
    let sandbox = after_running(PLAN);
    forge(&sandbox, "tallies.txt", "counts=0 0 3 7", "counts=0 0 4 6");
    sandbox.croupier(&["report", FOLDER]).succeeds();
    sandbox
        .croupier(&["verify", "--quick", FOLDER])
        .succeeds()
        .prints("hashes match")
        .prints("doesn't prove");
    (verify(&sandbox).exits(1).prints("tallies.txt differs").prints("report.txt differs"))
        .prints("line 1: dice 2d8, size 50, replicate 1, seed 2026: the stored tally")
        .prints("line 4: run pair, seed 2026, size 50, replicate 1, outcome 4: count is 4, and should be 3")
        .prints("outcome 5: count is 6, and should be 7");
}

#[test]
fn a_change_to_any_file_or_its_loss_is_named_by_both_checks() {
    let sandbox = after_running(PLAN);
    for (name, text) in sandbox.files(FOLDER) {
        let path = in_folder(&name);
        let assert_named = || {
            verify(&sandbox).exits(1).prints(&name);
            sandbox.croupier(&["verify", "--quick", FOLDER]).exits(1).prints(&name);
        };
        sandbox.write(&path, format!("{text}x"));
        assert_named();
        fs::remove_file(sandbox.path(&path)).unwrap();
        assert_named();
        sandbox.write(&path, text);
    }
}

#[test]
fn a_missing_or_an_added_row_does_not_put_the_later_ones_at_fault() {
    let sandbox = after_running(PLAN);
    let histogram = sandbox.read(&in_folder(HISTOGRAM));
    let rows: Vec<&str> = histogram.split_inclusive('\n').collect();
    forge(&sandbox, HISTOGRAM, rows[3], "");
    forge(&sandbox, HISTOGRAM, rows[9], &rows[9].repeat(2));
    assert_snapshot!(verify(&sandbox).exits(1).stdout);
}

#[test]
fn a_file_cannot_be_dropped_from_the_manifest_or_smuggled_into_it() {
    let sandbox = after_running(PLAN);
    let entry = format!("\"{HISTOGRAM}\"");
    sandbox.edit("output/hw/manifest.toml", &entry, "\"better.histogram.csv\"");
    fs::rename(sandbox.path(&in_folder(HISTOGRAM)), sandbox.path("output/hw/better.histogram.csv")).unwrap();
    assert_snapshot!(verify(&sandbox).exits(1).stdout);
}

#[test]
fn crlf_and_a_write_up_are_pointed_out_and_pass() {
    let sandbox = after_running(PLAN);
    convert_to_crlf(&sandbox);
    sandbox.write("output/hw/essay.txt", "My findings");
    verify(&sandbox).succeeds().prints("to CRLF").prints("not checked: essay.txt");
    sandbox.croupier(&["verify", "--quick", FOLDER]).succeeds().prints("to CRLF");
}

#[test]
fn claiming_another_layout_passes_no_forged_report() {
    for (layout, verdict, reason) in [(0, "failed", "no layout 0"), (999, "refused", "install a newer")] {
        let sandbox = after_running(PLAN);
        claim_layout(&sandbox, layout);
        forge(&sandbox, "report.txt", "Homework", "HOMEWORK");
        verify(&sandbox).exits(1).prints(verdict).prints(reason).prints("report.txt");
        sandbox.croupier(&["verify", "--quick", FOLDER]).exits(1).prints(verdict);
    }
}

#[test]
fn a_newer_layout_hides_no_measured_number_and_excuses_no_missing_file() {
    let sandbox = after_running(PLAN);
    claim_layout(&sandbox, 999);
    forge(&sandbox, HISTOGRAM, ROW, FORGED_ROW);
    forge(&sandbox, "tallies.txt", "=0 0 3 7", "=0 0 4 6");
    sandbox.edit("output/hw/manifest.toml", "\"tables.md\"", "#");
    fs::remove_file(sandbox.path("output/hw/tables.md")).unwrap();
    (verify(&sandbox).exits(1).prints("failed").prints("tables.md is missing"))
        .prints("tallies.txt differs")
        .prints("count is 4, and should be 3");
}

#[test]
fn without_a_sound_manifest_the_files_are_still_compared() {
    let sandbox = after_running(PLAN);
    forge(&sandbox, HISTOGRAM, ROW, FORGED_ROW);
    sandbox.write("output/hw/manifest.toml", "?");
    verify(&sandbox).exits(1).prints("manifest.toml is damaged").prints("count is 4, and should be 3");
    fs::remove_file(sandbox.path("output/hw/manifest.toml")).unwrap();
    assert_snapshot!(verify(&sandbox).exits(1).stdout);
}

#[test]
fn theory_counts_towards_the_bound_and_check_warns_of_it() {
    let sandbox = after_running(PLAN);
    assert!(!sandbox.croupier(&["check"]).succeeds().stdout.contains("theory"));
    let run = |constant| format!("[[dice_collection]]\ndice = '60d500kh30+{constant}'\nrolls = 1\n");
    sandbox.write("output/hw/plan.toml", format!("seed = 1\n{}", (1..=1000).map(run).collect::<String>()));
    (sandbox.croupier(&["verify", FOLDER, "--max-draws", "2e10"]).exits(1).prints("refused"))
        .prints("60,000 draws, ")
        .prints("operations of theory");
    sandbox.croupier(&["check", "output/hw/plan.toml"]).succeeds().prints("operations of theory");
}

#[test]
fn long_texts_many_trials_and_many_sizes_count_towards_the_bound() {
    let sandbox = after_running(PLAN);
    let long = format!("dice = 'd{{{}1}}'\nrolls = 1\nreplicates = 1000", "1,2,".repeat(50_000));
    let sizes = format!("sides = 6\nrolls = {:?}", Vec::from_iter(1..=2000));
    for keys in [&long, &sizes, "sides = 6\nrolls = 1\nreplicates = 200_000"] {
        sandbox.write("output/hw/plan.toml", format!("seed = 1\n[[dice_collection]]\n{keys}"));
        let bounded = sandbox.croupier(&["verify", FOLDER, "--max-draws", "1e9"]).exits(1);
        bounded.prints("refused").prints("for its trials and files");
        sandbox.croupier(&["check", "output/hw/plan.toml"]).succeeds().prints("for its trials and files");
    }
}

#[test]
fn a_plan_past_a_limit_fails_and_one_past_the_teachers_bound_is_refused() {
    let sandbox = after_running(PLAN);
    sandbox.croupier(&["verify", FOLDER, "--max-draws", "10,000"]).succeeds();
    sandbox.croupier(&["verify", FOLDER, "--max-draws", "7,699"]).exits(1).prints("7,700 draws");
    forge(&sandbox, "plan.toml", "rolls = 300", "rolls = 1e15");
    let bounded = sandbox.croupier(&["verify", FOLDER, "--max-draws", "1e10"]).exits(1);
    bounded.prints("refused").prints("4,000,000,000,006,500 draws");
    forge(&sandbox, "plan.toml", "1e15", "1e16");
    verify(&sandbox).exits(1).prints("plan.toml is no valid plan");
}

#[test]
fn a_path_in_the_manifest_is_damage() {
    let sandbox = after_running(PLAN);
    let entry = format!("[sha256]\n\"../../{PLAN_FILE}\" = \"{}\"", sha256(PLAN));
    sandbox.edit("output/hw/manifest.toml", "[sha256]", &entry);
    sandbox.croupier(&["verify", "--quick", FOLDER]).exits(1).prints("not the name of a file in the folder");
}

#[test]
fn a_strangers_cell_cannot_steer_the_terminal() {
    let sandbox = after_running(PLAN);
    forge(&sandbox, HISTOGRAM, ROW, "pair,2026,50,1,4,\x1b[2J\x08\u{202e},");
    verify(&sandbox).exits(1).prints(r"count is \u{1b}[2J\u{8}\u{202e}, and");
}

#[cfg(unix)]
#[test]
fn links_pipes_and_endless_lines_are_not_read() {
    let sandbox = after_running(PLAN);
    for (name, text) in sandbox.files(FOLDER).iter().filter(|(name, _)| name.contains(".t")) {
        let path = sandbox.path(&in_folder(name));
        sandbox.write("outside", text);
        fs::remove_file(&path).unwrap();
        std::os::unix::fs::symlink("../../outside", &path).unwrap();
        verify(&sandbox).exits(1).prints(name).prints("not a plain file");
        fs::remove_file(&path).unwrap();
        assert!(std::process::Command::new("mkfifo").arg(&path).status().unwrap().success());
        verify(&sandbox).exits(1).prints(name).prints("not a plain file");
        fs::remove_file(&path).and_then(|()| fs::write(&path, text)).unwrap();
    }
    fs::File::create(sandbox.path("output/hw/report.txt")).unwrap().set_len(100 << 20).unwrap();
    verify(&sandbox).exits(1).prints("a line of more than 32 MiB");
}
