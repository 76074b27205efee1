//! What a teacher asks of many folders: the assigned runs, and each a seed of its own.

use std::collections::{BTreeMap, BTreeSet};

use super::Findings;
use crate::games::Seed;
use crate::phrases::first_few;
use crate::plan::{Plan, Run};
use crate::store::Folder;
use crate::workflow::seeds::{seeds_in_words, seeds_of};
use crate::workflow::stored_plan;

/// What was handed out, as far as the teacher has said.
#[derive(Debug, Default)]
pub(crate) struct Assignment {
    pub runs: Option<Vec<Run>>,
    pub seeds: Option<BTreeSet<Seed>>,
}

/// Who handed in what, as the folders themselves say.
pub(crate) struct Class {
    pub submissions: Vec<Submission>,
    /// The places in `submissions` that use each seed.
    users: BTreeMap<Seed, Vec<usize>>,
}

pub(crate) struct Submission {
    pub folder: Folder,
    pub author: Option<String>,
    pub seeds: Vec<Seed>,
}

impl Assignment {
    pub(super) fn check_seeds(&self, plan: &Plan, findings: &mut Findings) {
        let Some(handed_out) = &self.seeds else { return };
        let others: Vec<&Seed> =
            seeds_of(plan).into_iter().filter(|seed| !handed_out.contains(seed)).collect();
        if !others.is_empty() {
            let verb = if others.len() == 1 { "was" } else { "were" };
            findings.fault(format!("{} {verb} not handed out", seeds_in_words(others)));
        }
    }

    /// Whether the plan has the assigned runs, in whatever order, and no others.
    pub(super) fn check_runs(&self, plan: &Plan, findings: &mut Findings) -> bool {
        let Some(assigned) = &self.runs else { return true };
        let mut own: BTreeMap<&str, &Run> = plan.runs.iter().map(|run| (run.name.as_str(), run)).collect();
        let mut faults = Vec::new();
        for run in assigned {
            let name = &run.name;
            match own.remove(name.as_str()).map(|own| differences(run, own).join(" and ")) {
                None => faults.push(format!("the assigned run \"{name}\" is missing")),
                Some(what) if what.is_empty() => {}
                Some(what) => {
                    faults.push(format!("the run \"{name}\" differs from the assigned one in its {what}"))
                }
            }
        }
        faults.extend(own.keys().map(|name| format!("the run \"{name}\" was not assigned")));
        let is_assigned = faults.is_empty();
        faults.into_iter().for_each(|fault| findings.fault(fault));
        is_assigned
    }
}

fn differences(assigned: &Run, own: &Run) -> Vec<&'static str> {
    let Run { name: _, file_stem: _, seeds: _, game, layout, sizes, replicates, generator, histogram } =
        assigned;
    let parts = [
        (*game != own.game, "game"),
        (*sizes != own.sizes, "sizes"),
        (*replicates != own.replicates, "replicates"),
        (*generator != own.generator, "rng"),
        (*layout != own.layout, "kind or stars"),
        (*histogram != own.histogram, "histogram setting"),
    ];
    parts.into_iter().filter_map(|(differs, part)| differs.then_some(part)).collect()
}

impl Class {
    pub fn of(folders: impl IntoIterator<Item = Folder>) -> Self {
        let mut class = Self { submissions: Vec::new(), users: BTreeMap::new() };
        for (place, folder) in folders.into_iter().enumerate() {
            let plan = stored_plan(&folder).ok();
            let seeds: Vec<Seed> = plan.iter().flat_map(seeds_of).cloned().collect();
            for seed in &seeds {
                class.users.entry(seed.clone()).or_default().push(place);
            }
            class.submissions.push(Submission { folder, author: plan.and_then(|plan| plan.author), seeds });
        }
        class
    }

    /// Says with whom the submission in this place shares a seed, if with anybody.
    pub fn sharing(&self, place: usize) -> Option<String> {
        let shared: Vec<&Seed> =
            self.submissions[place].seeds.iter().filter(|&seed| self.users[seed].len() > 1).collect();
        let users: BTreeSet<usize> = shared.iter().flat_map(|&seed| &self.users[seed]).copied().collect();
        let name = |user: usize| self.submissions[user].folder.path().display().to_string();
        let others: Vec<String> = users.into_iter().filter(|&user| user != place).map(name).collect();
        (!others.is_empty()).then(|| format!("shares {} with {}", seeds_in_words(shared), first_few(&others)))
    }

    pub fn not_handed_in<'a>(&self, assignment: &'a Assignment) -> Vec<&'a Seed> {
        assignment.seeds.iter().flatten().filter(|&seed| !self.users.contains_key(seed)).collect()
    }
}
