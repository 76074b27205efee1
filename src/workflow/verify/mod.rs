//! Checks an output folder against what its own plan gives. Nothing in the folder is trusted, and
//! nothing is written.

mod answers;
mod assignment;
mod cells;
mod class;
mod expected;
mod files;
mod findings;
mod gradebook;
mod layouts;
mod names;
mod owners;
mod prefixes;
mod roster;
mod search;
mod sites;
mod table;
#[cfg(test)]
mod tests;
mod text;

pub(crate) use answers::Answers;
pub(crate) use assignment::Assignment;
pub(crate) use class::Class;
pub(crate) use findings::{Findings, Reason, Verdict};
#[cfg(feature = "python")]
pub(crate) use gradebook::Gradebook;
pub(crate) use gradebook::write_row;
pub(crate) use roster::{Roster, RosterColumns, Student};
pub(crate) use search::HandIn;

use super::estimate::{ALLOWANCE, MUCH_WORK, Work};
use super::stored::{read_plan, why_outdated};
use super::{Error, Observer, contents};
use crate::budget;
use crate::engine::{self, Engine, Task};
use crate::experiment::{Plan, PlayFault};
use crate::phrases::counted;
use crate::plan::check_rows;
use crate::report::LAYOUT;
use crate::store::{
    Ledger, MANIFEST, Manifest, ManifestError, OpenError, OpenFolder, PLAN, ReadFolder, TALLIES,
};
use files::FileChecker;
use layouts::Age;

/// The one document that every layout has.
const REPORT: &str = "report.txt";

pub(crate) struct Verifier {
    pub engine: Engine,
    /// Whether only hashes are checked.
    pub quick: bool,
    /// Whether a folder fails that is only partly verified.
    pub strict: bool,
    /// Folders that would take more draws, counting each operation of theory or upkeep as one, are refused.
    pub max_draws: Option<u64>,
    pub assignment: Assignment,
}

impl Verifier {
    /// Whatever is wrong with the folder is a finding. An error is a failure of this process.
    fn verify(&self, hand_in: &HandIn, observer: &mut dyn Observer) -> Result<Findings, Error> {
        let mut findings = Findings::default();
        match hand_in.open() {
            Ok(folder) => self.check(&folder, &mut findings, observer)?,
            Err(OpenError::Refused(why)) => findings.refuse(why),
            Err(OpenError::Faulty(why)) => findings.fault(why),
        }
        if self.strict && findings.verdict() == Verdict::PartlyVerified {
            findings.fault("it is only partly verified, which --strict doesn't pass".to_owned());
        }
        Ok(findings)
    }

    fn check(
        &self,
        folder: &OpenFolder,
        findings: &mut Findings,
        observer: &mut dyn Observer,
    ) -> Result<(), Error> {
        let manifest = folder.manifest();
        if let Err(newer @ ManifestError::Newer { .. }) = &manifest {
            findings.refuse(format!("it {newer}"));
            return Ok(());
        }
        let Ok(plan) = read_plan(folder).map_err(|why| findings.fault(why)) else { return Ok(()) };
        let manifest = manifest.map_err(|why| findings.file_fault(MANIFEST, why.to_string())).ok();
        let claimed = manifest.as_ref().map_or(LAYOUT, |manifest| manifest.layout);
        if claimed != LAYOUT {
            findings.other_layout(claimed);
        }
        self.assignment.check_seeds(&plan, findings);
        if !self.assignment.check_runs(&plan, findings) {
            return Ok(());
        }

        if self.quick {
            findings.only_hashes();
        } else {
            let compare = |findings: &mut Findings| {
                if let Err(limit) = check_rows(&plan) {
                    findings.fault(format!("{PLAN} is no valid plan: {limit}"));
                    return Ok(());
                }
                if let Some(why) = why_outdated(folder, &plan)? {
                    findings.refuse(why);
                    return Ok(());
                }
                let ledger = self.simulate(&plan, observer)?;
                let mut checker = FileChecker::new(folder, manifest.as_ref(), Age::of(claimed), findings);
                Age::of(claimed).outdated_tables(&plan).for_each(|name| checker.pass_over(name));
                checker.check_tallies(&plan, &ledger);
                let results = contents::for_each_file(&plan, ledger, |name, contents| {
                    checker.check(name, contents);
                    Ok(())
                })?;
                checker.finish();
                self.assignment.answers.iter().for_each(|answers| answers.check(&results, findings));
                Ok(())
            };
            if self.within_bound(folder, &work_of(&plan), findings, compare)?.is_none() {
                return Ok(());
            }
        }
        if let Some(manifest) = &manifest {
            check_hashes(folder, manifest, findings);
            note_other_files(folder, manifest, findings);
        }
        Ok(())
    }

    /// None where the work is past the bound, beforehand or on the way, or the plan fails in play.
    fn within_bound<T>(
        &self,
        folder: &OpenFolder,
        estimate: &Work,
        findings: &mut Findings,
        work: impl FnOnce(&mut Findings) -> Result<T, Error>,
    ) -> Result<Option<T>, Error> {
        let most = self.max_draws.unwrap_or(u64::MAX);
        if self.max_draws.is_some() && estimate.total() > most.into() {
            findings.refuse(format!(
                "its plan takes {estimate}, more than the limit of {}",
                counted(most, "draw")
            ));
            return Ok(None);
        }
        let (allowed, mut found) = (most.saturating_add(ALLOWANCE as u64), findings.clone());
        match budget::watch(move |done| done <= allowed, || work(&mut found)) {
            Err(Error::Engine(engine::Error::Play(PlayFault::Stopped))) => findings.refuse(format!(
                "it was stopped, as it took more than the limit of {}",
                counted(most, "draw")
            )),
            // Its release cut such plays short, so the folder may well be honest.
            Err(Error::Engine(engine::Error::Play(why))) if folder.has_literal_plan() => {
                findings.refuse(format!("its plan can't be played again: {why}"))
            }
            Err(Error::Engine(engine::Error::Play(why))) => findings.fault(why.to_string()),
            done => {
                *findings = found;
                return done.map(Some);
            }
        }
        Ok(None)
    }

    fn simulate<'a>(&self, plan: &'a Plan, observer: &mut dyn Observer) -> Result<Ledger<'a>, Error> {
        // The size of a stranger's plan may come as a surprise.
        if let Some(work) = Some(work_of(plan)).filter(|work| work.total() >= MUCH_WORK) {
            observer.note(format!("its plan takes {work}"));
        }
        observer.simulate(plan, &self.engine)
    }
}

/// All that verifying a hand-in takes, counted as draws.
#[cfg(feature = "screen")]
pub(crate) fn work_of_hand_in(hand_in: &HandIn) -> u128 {
    hand_in.open().ok().and_then(|folder| read_plan(&folder).ok()).map_or(0, |plan| work_of(&plan).total())
}

fn work_of(plan: &Plan) -> Work {
    Work::of(&plan.runs, Ledger::of(plan).tasks().map(Task::draws).sum())
}

fn check_hashes(folder: &OpenFolder, manifest: &Manifest, findings: &mut Findings) {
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

/// A write-up may well be handed in with the results.
fn note_other_files(folder: &OpenFolder, manifest: &Manifest, findings: &mut Findings) {
    let is_other = |name: &&String| *name != MANIFEST && !manifest.sha256.contains_key(*name);
    findings.other_files(folder.0.keys().filter(is_other).cloned().collect());
}
