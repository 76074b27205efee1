//! Folders in memory, and those of earlier releases in the hands of this one.

mod answers;
mod classes;

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use sha2::{Digest, Sha256};

use super::*;
use crate::engine::{Kernel, KernelChoice};
use crate::plan::{Draft, Overrides};
use crate::store::Item;
use crate::workflow::folder_files;

const HISTOGRAM: &str = "dice_pair.histogram.csv";
const STATISTICS: &str = "dice_pair.statistics.csv";

type Files = BTreeMap<String, String>;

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

fn engine() -> Engine {
    Engine::new(Kernel::choose(KernelChoice::Auto).unwrap(), None)
}

fn verify(files: Vec<(String, Vec<u8>)>) -> Findings {
    let class = class_of(files, Assignment::default());
    class.verifier.verify(&class.hand_ins[0], &mut Silent).unwrap()
}

fn class_of(files: Vec<(String, Vec<u8>)>, assignment: Assignment) -> Class {
    let verifier = Verifier { engine: engine(), quick: false, strict: false, max_draws: None, assignment };
    Class::open(vec![(Default::default(), Item::in_memory(files))], &|_| false, verifier).unwrap()
}

fn verify_kept(layout: u32, change: impl FnOnce(&mut Files)) -> Findings {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/kept/format-1-layout-{layout}"));
    let read = |file: fs::DirEntry| {
        (file.file_name().into_string().unwrap(), fs::read_to_string(file.path()).unwrap())
    };
    let mut files = fs::read_dir(folder).unwrap().flatten().map(read).collect();
    change(&mut files);
    verify(files.into_iter().map(|(name, text)| (name, text.into_bytes())).collect())
}

fn edit(files: &mut Files, name: &str, edit: impl FnOnce(&str) -> String) {
    let after = edit(&files[name]);
    assert_ne!(files.insert(name.to_owned(), after.clone()), Some(after));
}

/// Edits a file, and puts its hash right.
fn forge(files: &mut Files, name: &str, change: impl FnOnce(&str) -> String) {
    let old = hex::encode(Sha256::digest(&files[name]));
    edit(files, name, change);
    let new = hex::encode(Sha256::digest(&files[name]));
    edit(files, MANIFEST, |manifest| manifest.replace(&old, &new));
}

/// The `numbers` cell, and the first reason with its first row.
fn first_fault(layout: u32, change: impl FnOnce(&mut Files)) -> String {
    let findings = verify_kept(layout, change);
    assert_eq!(findings.verdict(), Verdict::Failed);
    let Reason { summary, rows } = findings.reasons().remove(0);
    format!("[{}] {summary}: {}", findings.numbers_cell(), rows.first().map_or("", String::as_str))
}

fn zipped(folder: &str, files: &[(String, Vec<u8>)]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    for (name, bytes) in files {
        zip.start_file(format!("{folder}/{name}"), zip::write::SimpleFileOptions::default()).unwrap();
        std::io::Write::write_all(&mut zip, bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn folder_of(text: &str) -> Vec<(String, Vec<u8>)> {
    let plan = Draft::read("", "", text.as_bytes(), &Overrides::default()).unwrap().seeded().unwrap();
    let (mut ledger, tallies) = (Ledger::of(&plan), engine().tally_all(plan.trials()).unwrap());
    plan.trials().zip(tallies).for_each(|(trial, tally)| ledger.add(&Task::whole(trial), tally));
    folder_files(&plan, ledger).unwrap()
}

#[test]
fn a_folder_made_in_memory_is_verified_loose_or_zipped() {
    let mut files = folder_of("seed = 1\n[[dice_pair]]\nsides = 6\nsteps = 50");
    let zip = ("hw.zip".to_owned(), zipped("hw", &files));
    assert_eq!(verify(vec![zip]).verdict(), Verdict::Verified);
    assert_eq!(verify(files.clone()).verdict(), Verdict::Verified);
    files.retain(|(name, _)| name != HISTOGRAM);
    assert_eq!(verify(files).reasons()[0].summary, format!("{HISTOGRAM} is missing"));
}

#[test]
fn another_last_digit_fails_no_older_folder() {
    let findings = verify_kept(1, |files| {
        forge(files, STATISTICS, |text| text.replace("4.208333333", "4.208333334"));
        forge(files, HISTOGRAM, |text| text.replace("0.2222222222", "0.2222222241"));
    });
    let reason = findings.reasons().remove(0).summary;
    assert_eq!(findings.verdict(), Verdict::PartlyVerified, "{reason}");
    assert!(reason.contains(&format!("as far as that layout goes: {HISTOGRAM}, {STATISTICS}")), "{reason}");
}

#[test]
fn nothing_is_said_for_the_numbers_of_a_report_that_cannot_be_made_again() {
    let findings = verify_kept(1, |files| forge(files, REPORT, |text| text.replace("4.208", "4.008")));
    assert_eq!((findings.verdict(), findings.numbers_cell()), (Verdict::PartlyVerified, ""));
}

#[test]
fn tallies_are_compared_for_what_they_say() {
    let backwards = |text: &str| text.split_inclusive('\n').rev().collect();
    assert_eq!(verify_kept(1, |files| forge(files, TALLIES, backwards)).verdict(), Verdict::PartlyVerified);
}

#[test]
fn what_its_layout_had_must_be_there_and_be_right() {
    let forged = |name, change: &dyn Fn(&str) -> String| first_fault(1, |files| forge(files, name, change));
    let replace = |name, old, new| forged(name, &|text| text.replacen(old, new, 1));
    let without_last_column =
        |text: &str| text.lines().flat_map(|line| [line.rsplit_once(',').unwrap().0, "\n"]).collect();
    let without_file = |layout, name: &str| {
        first_fault(layout, |files| {
            files.remove(name);
            edit(files, MANIFEST, |manifest| manifest.replace(&format!("\"{name}\""), "#"));
        })
    };
    let other_counts = |text: &str| {
        let (record, rest) = text.split_once("\tcheck=").unwrap();
        let record = record.replace("=0 6 10", "=0 7 9");
        format!("{record}\tcheck={}{}", &hex::encode(Sha256::digest(&record))[..16], &rest[16..])
    };
    let faults = [
        replace(HISTOGRAM, ",24,1,3,6,", ",24,1,3,7,"),
        replace(HISTOGRAM, ",24,1,3,6,", ",24,1,3,6.000000001,"),
        replace(STATISTICS, "4.208333333", "4.208333443"),
        replace(STATISTICS, "4.208333333", "4.208"),
        replace(STATISTICS, "2.059261823", "2.059261923"),
        replace(STATISTICS, "dice_pair,2026,24,1,lowest,3,2.059261823,0.2363655349,2,3\n", ""),
        forged(STATISTICS, &without_last_column),
        forged(TALLIES, &other_counts),
        forged(TALLIES, &|text| text.repeat(2)),
        without_file(1, HISTOGRAM),
        without_file(1, "tables.tex"),
        without_file(2, "pig.endings.csv"),
    ];
    insta::assert_snapshot!(faults.join("\n"));
}
