//! Folders of an older layout, which a verifier of the next layout makes of today's.

use std::fs;

use sha2::{Digest, Sha256};
use tempfile::TempDir;

use super::*;
use crate::engine::{Kernel, KernelChoice};
use crate::plan::{Draft, Overrides};
use crate::report::LAYOUT;
use crate::workflow::Job;

const HISTOGRAM: &str = "pair.histogram.csv";

struct Silent;

impl Observer for Silent {
    fn note(&mut self, _: String) {}
    fn warning(&mut self, _: String) {}
    fn simulation_starts(&mut self, _: u128) {}
    fn simulation_reaches(&mut self, _: u128) {}
    fn simulation_ends(&mut self) {}
    fn wants_stop(&self) -> bool {
        false
    }
}

/// The verdict, and the reasons in one line.
fn verify_in_next_layout(change: impl FnOnce(&Folder)) -> (Verdict, String) {
    let out = TempDir::new().unwrap();
    let folder = Folder::at(out.path().join("hw"));
    let plan = b"seed = 2026\n[[dice_pair]]\nname = 'pair'\nsides = 8\nsteps = 50";
    let draft = Draft::read("hw.toml", "hw", plan, &Overrides::default()).unwrap();
    let engine = Engine::new(Kernel::choose(KernelChoice::Auto).unwrap(), None);
    Job::new(draft, folder.clone()).unwrap().run(&engine, false, &mut Silent).unwrap();
    change(&folder);

    let assignment = Assignment::default();
    let verifier = Verifier { engine, layout: LAYOUT + 1, quick: false, max_draws: None, assignment };
    let findings = verifier.verify(&folder, &mut Silent).unwrap();
    let reasons: Vec<String> = findings.reasons().into_iter().map(|reason| reason.summary).collect();
    (findings.verdict(), reasons.join("; "))
}

/// Returns the file's hash before and after.
fn replace(folder: &Folder, name: &str, old: &str, new: &str) -> [String; 2] {
    let before = fs::read_to_string(folder.file(name)).unwrap();
    assert!(before.contains(old), "no {old:?} in {name}");
    let after = before.replacen(old, new, 1);
    fs::write(folder.file(name), &after).unwrap();
    [before, after].map(|text| hex::encode(Sha256::digest(text)))
}

fn forge(folder: &Folder, name: &str, old: &str, new: &str) {
    let [old_hash, new_hash] = replace(folder, name, old, new);
    replace(folder, MANIFEST, &old_hash, &new_hash);
}

fn drop_file(folder: &Folder, name: &str) {
    fs::remove_file(folder.file(name)).unwrap();
    replace(folder, MANIFEST, &format!("\"{name}\""), "#");
}

#[test]
fn other_wording_and_theory_and_absent_documents_are_named_as_not_checked() {
    let (verdict, reasons) = verify_in_next_layout(|folder| {
        forge(folder, REPORT, "Results", "RESULTS");
        forge(folder, HISTOGRAM, ",0.015625,", ",0.0156,");
        drop_file(folder, "tables.tex");
    });
    assert_eq!(verdict, Verdict::PartlyVerified);
    assert!(reasons.contains("an older layout"), "{reasons}");
    assert!(reasons.ends_with("not checked: report.txt, tables.tex, the theory in pair.histogram.csv"));
}

#[test]
fn an_older_layout_hides_no_measured_number() {
    for (name, old, new) in [(HISTOGRAM, ",50,1,4,3,", ",50,1,4,4,"), (TALLIES, "=0 0 3 7", "=0 0 4 6")] {
        let (verdict, reasons) = verify_in_next_layout(|folder| forge(folder, name, old, new));
        assert_eq!(verdict, Verdict::Failed);
        assert!(reasons.starts_with(&format!("{name} differs")), "{reasons}");
    }
}

#[test]
fn no_layout_may_lack_the_report_or_a_table_of_measurements() {
    for name in [REPORT, HISTOGRAM] {
        let (verdict, reasons) = verify_in_next_layout(|folder| drop_file(folder, name));
        assert_eq!(verdict, Verdict::Failed);
        assert!(reasons.starts_with(&format!("{name} is missing")), "{reasons}");
    }
}
