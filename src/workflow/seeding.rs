//! Which seed a plan without one gets, and what a run replaces in its folder.

use std::collections::HashSet;

use super::seeds::{seeds_in_words, seeds_of};
use super::{Error, Observer, stored_plan};
use crate::experiment::Plan;
use crate::keys::number_or_text;
use crate::phrases::shell_flag;
use crate::plan::Draft;
use crate::store::{Folder, Locked};
use crate::stream::{Seed, fresh_seed};

/// The plan with its seeds: its own, else the one that the folder recorded, else a new one.
pub(super) fn settle(draft: &Draft, workspace: &Locked, observer: &mut dyn Observer) -> Result<Plan, Error> {
    if let Some(plan) = draft.clone().seeded() {
        return Ok(plan);
    }
    let kept = stored_seed(draft, &workspace.folder)?.or_else(|| workspace.drawn_seed());
    let origin = if kept.is_some() { "keeps the one from its last run" } else { "was given a new one" };
    let seed = match kept {
        Some(seed) => seed,
        None => {
            let seed = fresh_seed();
            workspace.keep_drawn_seed(&seed)?;
            seed
        }
    };
    observer.note(format!(
        "The plan for {} has no seed, and {origin}. To fix it, add this line at the top of the plan:\nseed = {}",
        workspace.folder.path().display(),
        number_or_text(seed.as_str())
    ));
    Ok(draft.clone().with_seed(&seed))
}

/// The seed that a run without one had last time. Where such runs have been renamed, it is one that
/// the plan doesn't spell out for the others.
fn stored_seed(draft: &Draft, folder: &Folder) -> Result<Option<Seed>, Error> {
    let spelled_out: HashSet<&Seed> = draft.runs().iter().flat_map(|run| &run.seeds).collect();
    let Ok(stored) = stored_plan(folder) else {
        return Ok(folder.tallied_seeds()?.into_iter().find(|seed| !spelled_out.contains(seed)));
    };
    let unseeded: HashSet<&str> =
        draft.runs().iter().filter(|run| run.seeds.is_empty()).map(|run| run.name.as_str()).collect();
    let same_runs = stored.runs.iter().filter(|run| unseeded.contains(run.name.as_str()));
    let others = stored.runs.iter().flat_map(|run| &run.seeds).filter(|seed| !spelled_out.contains(seed));
    Ok(same_runs.flat_map(|run| &run.seeds).chain(others).next().cloned())
}

/// Says so where `plan` drops a seed or the author that the folder has.
pub(super) fn tell_replacements(plan: &Plan, folder: &Folder, observer: &mut dyn Observer) {
    let Ok(stored) = stored_plan(folder) else { return };
    let folder = folder.path().display();
    let (old, new) = (seeds_of(&stored), seeds_of(plan));
    if !old.is_subset(&new) {
        let way_back = match Vec::from_iter(&old)[..] {
            [seed] => format!("run with {}", shell_flag("seed", seed.as_str())),
            _ => "put the old seeds in the plan".to_owned(),
        };
        observer.warning(format!(
            "in {folder}, {} replaces {}; the old tallies are kept, and to go back to them, {way_back}",
            seeds_in_words(new.iter().copied()),
            seeds_in_words(old.iter().copied()),
        ));
    }
    match (&stored.author, &plan.author) {
        (Some(old), Some(new)) if old != new => {
            observer.warning(format!("in {folder}, the author \"{new}\" replaces the author \"{old}\""));
        }
        (Some(old), None) => observer.warning(format!("in {folder}, the author \"{old}\" is removed")),
        _ => {}
    }
}
