//! The plan that is stored in an output folder.

use std::io::{ErrorKind, Read};

use crate::experiment::{Plan, PlayFault, Run};
use crate::plan::{Draft, MAX_BYTES, Overrides};
use crate::store::{PLAN, ReadFolder, lost_meaning, upgraded_plan};

/// It obeys the same limits as any other plan.
pub(super) fn read_plan(folder: &impl ReadFolder) -> Result<Plan, String> {
    let mut bytes = Vec::new();
    let read = folder.open(PLAN).and_then(|file| file.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes));
    read.map_err(|error| match error.kind() {
        ErrorKind::NotFound => format!("{PLAN} is missing"),
        _ => format!("{PLAN} can't be read: {error}"),
    })?;
    let draft = match folder.has_literal_plan() {
        true => upgraded_plan(&bytes),
        false => Draft::read(PLAN, "plan", &bytes, &Overrides::default()),
    };
    let draft = draft.map_err(|faults| {
        let faults = faults.to_string();
        let first = faults.lines().next().unwrap_or_default().trim_start_matches("error: ");
        format!("{PLAN} is no valid plan: {first}")
    })?;
    draft.seeded().ok_or_else(|| format!("{PLAN} records no seed"))
}

/// Why the results that `folder` holds of its `plan` can't be made again.
pub(super) fn why_outdated(folder: &impl ReadFolder, plan: &Plan) -> Result<Option<String>, PlayFault> {
    for Run { name, experiment, .. } in if folder.has_literal_plan() { &plan.runs[..] } else { &[] } {
        if let Some(what) = lost_meaning(experiment)? {
            return Ok(Some(format!(
                "in the release that wrote it, the run \"{name}\" {what}; run the plan again for right results"
            )));
        }
    }
    Ok(None)
}

/// Where the path is no output folder, the error says what to name instead.
#[cfg(feature = "cli")]
pub(crate) fn stored_plan(folder: &crate::store::Folder) -> Result<Plan, super::Error> {
    let advised = |why: String| {
        let inner =
            Vec::from_iter(folder.inner_folders().iter().map(|inner| inner.path().display().to_string()));
        match inner.len() {
            _ if folder.has(PLAN) => why,
            _ if !folder.path().exists() => "there is no such folder".to_owned(),
            _ if !folder.path().is_dir() => "this is a file, not an output folder".to_owned(),
            0 => format!("{why}; an output folder, such as output/roulette, has one"),
            1 => format!("{why}; the output folder is one level down: {}", inner[0]),
            _ => {
                format!("{why}; the output folders are one level down: {}", crate::phrases::first_few(&inner))
            }
        }
    };
    read_plan(folder).map_err(|why| super::Error::bad_input(advised(why)))
}
