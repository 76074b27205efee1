//! Checks an output folder against what its own plan gives. Nothing in the folder is trusted, and
//! nothing is written.

mod assignment;
mod class;
mod compare;
mod findings;
mod rows;
#[cfg(test)]
mod tests;

use std::io::ErrorKind;

pub(crate) use assignment::Assignment;
pub(crate) use class::{Class, Submission};
pub(crate) use findings::{Findings, Reason, Verdict};

use super::estimate::{MUCH_WORK, theory_operations};
use super::simulate::fill_gaps;
use super::{Error, Observer, contents, stored_plan};
use crate::engine::{Engine, Task};
use crate::phrases::counted;
use crate::plan::Plan;
use crate::store::{Folder, Ledger, MANIFEST, Manifest, PLAN, TALLIES};
use compare::{Comparison, Rigour};

/// The one document that every layout has.
const REPORT: &str = "report.txt";

pub(crate) struct Verifier {
    pub engine: Engine,
    /// The layout that this release writes.
    pub layout: u32,
    /// Whether only hashes are checked.
    pub quick: bool,
    /// Folders that would take more draws, counting each operation of theory as one, are refused.
    pub max_draws: Option<u64>,
    pub assignment: Assignment,
}

impl Verifier {
    /// Whatever is wrong with the folder is a finding. An error is a failure of this process.
    pub fn verify(&self, folder: &Folder, observer: &mut dyn Observer) -> Result<Findings, Error> {
        let mut findings = Findings::default();
        let manifest = match folder.manifest() {
            Ok(manifest) => manifest,
            Err(newer) => {
                findings.refuse(newer.to_string());
                return Ok(findings);
            }
        };
        let plan = stored_plan(folder).map_err(|why| findings.fault(why.to_string()));
        let Ok(plan) = plan else { return Ok(findings) };
        let manifest = manifest.map_err(|error| match error.kind() {
            ErrorKind::NotFound => findings.fault(format!("{MANIFEST} is missing")),
            _ => findings.fault(format!("{MANIFEST} is damaged: {error}")),
        });
        let manifest = manifest.ok();
        if let Some(other) = manifest.as_ref().filter(|manifest| manifest.layout != self.layout) {
            findings.other_layout(other.layout, self.layout);
        }
        self.assignment.check_seeds(&plan, &mut findings);
        if !self.assignment.check_runs(&plan, &mut findings) {
            return Ok(findings);
        }

        if self.quick {
            findings.only_hashes();
        } else {
            let Some(ledger) = self.simulate(folder, &plan, &mut findings, observer)? else {
                return Ok(findings);
            };
            self.compare_files(folder, manifest.as_ref(), &plan, ledger, &mut findings);
        }
        if let Some(manifest) = &manifest {
            check_hashes(folder, manifest, &mut findings);
            note_other_files(folder, manifest, &mut findings);
        }
        Ok(findings)
    }

    /// None where the plan is past the bound. The size of a stranger's plan may come as a surprise.
    fn simulate<'a>(
        &self,
        folder: &Folder,
        plan: &'a Plan,
        findings: &mut Findings,
        observer: &mut dyn Observer,
    ) -> Result<Option<Ledger<'a>>, Error> {
        let mut ledger = Ledger::of(plan);
        let (draws, operations) =
            (ledger.tasks().map(Task::draws).sum::<u128>(), theory_operations(&plan.runs));
        let mut work = format!("its plan takes {}", counted(draws, "draw"));
        if operations > 0 {
            work += &format!(" and {} of theory", counted(operations, "operation"));
        }
        if self.max_draws.is_some_and(|most| draws + operations > most.into()) {
            findings.refuse(format!("{work}, more than --max-draws"));
            return Ok(None);
        }
        if draws + operations >= MUCH_WORK {
            observer.note(format!("{}: {work} (--max-draws sets a bound)", folder.path().display()));
        }
        fill_gaps(&mut ledger, &self.engine, None, observer)?;
        Ok(Some(ledger))
    }

    /// A folder without a manifest is taken to have this release's layout.
    fn compare_files(
        &self,
        folder: &Folder,
        manifest: Option<&Manifest>,
        plan: &Plan,
        ledger: Ledger,
        findings: &mut Findings,
    ) {
        let layout = manifest.map_or(self.layout, |manifest| manifest.layout);
        let same_layout = layout == self.layout;
        let mut not_made = manifest.map(|manifest| manifest.sha256.clone()).unwrap_or_default();
        let Ok(()) = contents::for_each_file(plan, ledger, |name, kind, contents| {
            let is_unlisted = manifest.is_some() && not_made.remove(name).is_none();
            let rigour = Rigour::of(name, kind, plan.csv, same_layout);
            let may_lack = layout < self.layout && rigour.may_differ() && is_unlisted && name != REPORT;
            match Comparison::of(folder, name, contents, rigour) {
                Ok(Comparison { differences, .. }) if rigour.may_differ() && !differences.is_empty() => {
                    findings.not_checked(name.to_owned());
                }
                Ok(Comparison { differences, .. }) if !differences.is_empty() => {
                    findings.differs(name, differences)
                }
                Ok(_) if is_unlisted => findings.file_fault(name, format!("is not listed in {MANIFEST}")),
                Ok(Comparison { exact: false, .. }) => findings.not_checked(format!("the theory in {name}")),
                Ok(_) => {}
                Err(_) if may_lack => findings.not_checked(name.to_owned()),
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
    }
}

fn check_hashes(folder: &Folder, manifest: &Manifest, findings: &mut Findings) {
    for name in [PLAN, TALLIES, REPORT].into_iter().filter(|&name| !manifest.sha256.contains_key(name)) {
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

/// A write-up may well be handed in with the results. Hidden files are the system's or Git's.
fn note_other_files(folder: &Folder, manifest: &Manifest, findings: &mut Findings) {
    let mut names = folder.names().unwrap_or_default();
    names.retain(|name| name != MANIFEST && !name.starts_with('.') && !manifest.sha256.contains_key(name));
    findings.other_files(names);
}
