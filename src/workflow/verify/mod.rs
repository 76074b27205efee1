//! Checks an output folder against what its own plan gives. Nothing in the folder is trusted, and
//! nothing is written.

mod class;
mod compare;
mod findings;
mod rows;

use std::io::ErrorKind;

pub(crate) use class::{Assignment, Class, Submission};
pub(crate) use findings::{Findings, Reason, Verdict};

use super::simulate::fill_gaps;
use super::{Error, Observer, contents, stored_plan};
use crate::engine::{Engine, Task};
use crate::phrases::grouped;
use crate::plan::Plan;
use crate::report::LAYOUT;
use crate::store::{Folder, Ledger, MANIFEST, Manifest, PLAN, TALLIES};
use compare::{Comparison, Rigour};

pub(crate) struct Verifier {
    pub engine: Engine,
    /// Whether only hashes are checked.
    pub quick: bool,
    /// Folders that would take more draws are refused.
    pub max_draws: Option<u64>,
    pub assignment: Assignment,
}

impl Verifier {
    /// Whatever is wrong with the folder is a finding. An error is a failure of this process.
    pub fn verify(&self, folder: &Folder, observer: &mut dyn Observer) -> Result<Findings, Error> {
        let mut findings = Findings::default();
        let manifest = match folder.manifest() {
            Ok(manifest) => manifest,
            Err(newer) => return Ok(findings.refused(newer.to_string())),
        };
        let plan = stored_plan(folder).map_err(|why| findings.fault(why.to_string()));
        let Ok(plan) = plan else { return Ok(findings) };
        let manifest = manifest.map_err(|error| match error.kind() {
            ErrorKind::NotFound => findings.fault(format!("{MANIFEST} is missing")),
            _ => findings.fault(format!("{MANIFEST} is damaged: {error}")),
        });
        self.assignment.check_seeds(&plan, &mut findings);
        let is_assigned = self.assignment.check_runs(&plan, &mut findings);
        let (Ok(manifest), true) = (manifest, is_assigned) else { return Ok(findings) };

        let mut ledger = Ledger::of(&plan);
        let draws: u128 = ledger.tasks().map(Task::draws).sum();
        if self.quick {
            check_hashes(folder, &manifest, &mut findings);
            findings.only_hashes();
        } else if self.max_draws.is_some_and(|most| draws > most.into()) {
            return Ok(
                findings.refused(format!("its plan takes {} draws, more than --max-draws", grouped(draws)))
            );
        } else {
            fill_gaps(&mut ledger, &self.engine, None, observer)?;
            compare_files(folder, &manifest, &plan, ledger, &mut findings);
            check_hashes(folder, &manifest, &mut findings);
        }
        note_other_files(folder, &manifest, &mut findings);
        Ok(findings)
    }
}

fn check_hashes(folder: &Folder, manifest: &Manifest, findings: &mut Findings) {
    for name in [PLAN, TALLIES].into_iter().filter(|&name| !manifest.sha256.contains_key(name)) {
        findings.file_fault(name, format!("is not listed in {MANIFEST}"));
    }
    for (name, listed) in &manifest.sha256 {
        match folder.lines(name).and_then(|mut lines| Ok((lines.hash()?, lines.saw_crlf()))) {
            Ok((hash, _)) if hash != *listed => {
                findings.file_fault(name, format!("doesn't match its hash in {MANIFEST}"));
            }
            Ok((_, true)) => findings.has_crlf(name),
            Ok((_, false)) => {}
            Err(error) => findings.unreadable(name, &error),
        }
    }
}

fn compare_files(folder: &Folder, manifest: &Manifest, plan: &Plan, ledger: Ledger, findings: &mut Findings) {
    let same_layout = manifest.layout == LAYOUT;
    let mut not_made = manifest.sha256.clone();
    let Ok(()) = contents::for_each_file(plan, ledger, |name, kind, contents| {
        let is_listed = not_made.remove(name).is_some();
        let rigour = Rigour::of(name, kind, plan.csv, same_layout);
        match Comparison::of(folder, name, contents, rigour) {
            Ok(Comparison { differences, .. }) if rigour.may_differ() && !differences.is_empty() => {
                findings.not_checked(name.to_owned());
            }
            Ok(Comparison { differences, .. }) if !differences.is_empty() => {
                findings.differs(name, differences)
            }
            Ok(_) if !is_listed => findings.file_fault(name, format!("is not listed in {MANIFEST}")),
            Ok(Comparison { exact: false, .. }) => findings.not_checked(format!("the theory in {name}")),
            Ok(_) => {}
            Err(_) if rigour.may_differ() && !is_listed => findings.not_checked(name.to_owned()),
            Err(error) => findings.unreadable(name, &error),
        }
        Ok::<(), std::convert::Infallible>(())
    });
    for name in not_made.into_keys() {
        if same_layout {
            findings.file_fault(&name, format!("is listed in {MANIFEST}, but the plan doesn't make it"));
        } else {
            findings.not_checked(name);
        }
    }
    if !same_layout {
        findings.other_layout(manifest.layout);
    }
}

/// A write-up may well be handed in with the results. Hidden files are the system's or Git's.
fn note_other_files(folder: &Folder, manifest: &Manifest, findings: &mut Findings) {
    let mut names = folder.names().unwrap_or_default();
    names.retain(|name| name != MANIFEST && !name.starts_with('.') && !manifest.sha256.contains_key(name));
    findings.other_files(names);
}
